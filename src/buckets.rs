//! The memory of a hash table that threads share without locks.

use std::ops::Deref;
use std::slice;
use std::sync::atomic::AtomicU64;

use memmap2::{MmapMut, MmapRaw};

/// Buckets of `WORDS` atomic words. They come straight from the system, so they start as zeros and cost nothing until
/// they are touched.
pub struct Buckets<const WORDS: usize>(MmapRaw);

impl<const WORDS: usize> Buckets<WORDS> {
    /// `mib` MiB of buckets, at least 1, or `None` if the memory cannot be had.
    pub fn new(mib: usize) -> Option<Self> {
        let memory = MmapMut::map_anon(mib.max(1).checked_mul(1 << 20)?).ok()?;
        Some(Self(memory.into()))
    }

    /// Trades a dearer first touch for far fewer faults and TLB misses, where the system is willing.
    pub fn prefer_huge_pages(&self) {
        #[cfg(target_os = "linux")]
        let _ = self.0.advise(memmap2::Advice::HugePage);
    }

    /// Moves the `index`th 2 MiB of the table, contents and all, onto a huge page where the system is willing. Returns
    /// whether the table has that much.
    pub fn promote_page(&self, index: usize) -> bool {
        const HUGE_PAGE: usize = 2 << 20;
        let offset = self.0.as_ptr().align_offset(HUGE_PAGE) + index * HUGE_PAGE;
        let exists = offset + HUGE_PAGE <= self.0.len();
        #[cfg(target_os = "linux")]
        if exists {
            /// `MADV_COLLAPSE`, which the `libc` crate lacks for some C libraries.
            const COLLAPSE: libc::c_int = 25;
            // A range that was never touched has nothing to collapse.
            self.as_flattened()[offset / size_of::<AtomicU64>()].fetch_or(0, std::sync::atomic::Ordering::Relaxed);
            // SAFETY: the range lies within our mapping, and this advice leaves its contents as they are.
            unsafe { libc::madvise(self.0.as_mut_ptr().add(offset).cast(), HUGE_PAGE, COLLAPSE) };
        }
        exists
    }

    /// The bucket that the high bits of `key` choose.
    #[inline]
    pub fn of(&self, key: u64) -> &[AtomicU64; WORDS] {
        &self[((u128::from(key) * self.len() as u128) >> 64) as usize]
    }
}

impl<const WORDS: usize> Deref for Buckets<WORDS> {
    type Target = [[AtomicU64; WORDS]];

    #[inline]
    fn deref(&self) -> &Self::Target {
        // SAFETY: the mapping is page-aligned, writable and owned by `self`, any bits are valid atomics, and it is
        // reached in no other way.
        unsafe { slice::from_raw_parts(self.0.as_mut_ptr().cast(), self.0.len() / size_of::<[AtomicU64; WORDS]>()) }
    }
}
