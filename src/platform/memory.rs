//! The memory of a hash table that threads share without locks.

use std::ops::Deref;
use std::sync::atomic::AtomicU64;

use system::Words;

/// The size of a huge page on x86-64, and on most Arm systems.
pub const HUGE_PAGE_MIB: usize = 2;

/// The size of a cache line on x86-64, and on most Arm systems.
const CACHE_LINE: usize = 64;

/// Starts loading the cache lines of `value`, so that a later read does not wait for memory.
#[inline(always)]
pub fn prefetch<T>(value: &T) {
    for offset in (0..size_of::<T>()).step_by(CACHE_LINE) {
        prefetch_line(std::ptr::from_ref(value).cast::<i8>().wrapping_add(offset));
    }
}

#[inline(always)]
fn prefetch_line(_address: *const i8) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: SSE is part of x86-64, and a prefetch has no effect that a program can see.
    unsafe {
        std::arch::x86_64::_mm_prefetch(_address, std::arch::x86_64::_MM_HINT_T0);
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: a prefetch never faults, and has no effect that a program can see.
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) _address, options(nostack, preserves_flags, readonly));
    }
}

/// Buckets of `WORDS` atomic words, which start as zeros.
pub struct Buckets<const WORDS: usize> {
    words: Words,
}

impl<const WORDS: usize> Buckets<WORDS> {
    /// `mib` MiB of buckets, at least 1, or `None` if the memory cannot be had.
    pub fn new(mib: usize) -> Option<Self> {
        system::zeroed(mib.max(1).checked_mul(1 << 20)?).map(|words| Self { words })
    }

    /// Asks the system for huge pages. They take longer to touch first, but cause far fewer page faults and TLB misses.
    pub fn prefer_huge_pages(&self) {
        #[cfg(target_os = "linux")]
        let _ = self.words.0.advise(memmap2::Advice::HugePage);
    }

    /// Moves the `index`th [`HUGE_PAGE_MIB`] of the table, contents and all, onto a huge page if the system
    /// allows. Returns false if the table is too small to have such a part.
    pub fn promote_page(&self, index: usize) -> bool {
        const HUGE_PAGE_WORDS: usize = (HUGE_PAGE_MIB << 20) / size_of::<AtomicU64>();
        let first = self.words.as_ptr().align_offset(HUGE_PAGE_WORDS * size_of::<AtomicU64>());
        let page = self.words.get(first..).and_then(|aligned| aligned.chunks_exact(HUGE_PAGE_WORDS).nth(index));
        #[cfg(target_os = "linux")]
        if let Some(page) = page {
            /// `MADV_COLLAPSE`, which the `libc` crate lacks for some C libraries.
            const COLLAPSE: libc::c_int = 25;
            // A range that was never touched has nothing to collapse.
            page[0].fetch_or(0, std::sync::atomic::Ordering::Relaxed);
            // SAFETY: the range lies within our mapping, and this advice leaves its contents as they are.
            unsafe { libc::madvise(page.as_ptr().cast_mut().cast(), size_of_val(page), COLLAPSE) };
        }
        page.is_some()
    }

    /// The bucket that the high bits of `key` choose.
    #[inline(always)]
    pub fn of(&self, key: u64) -> &[AtomicU64; WORDS] {
        self.of_first(self.len(), key)
    }

    /// The bucket that the high bits of `key` choose among the first `count`.
    #[inline(always)]
    pub fn of_first(&self, count: usize, key: u64) -> &[AtomicU64; WORDS] {
        &self[((u128::from(key) * count as u128) >> 64) as usize]
    }
}

impl<const WORDS: usize> Deref for Buckets<WORDS> {
    type Target = [[AtomicU64; WORDS]];

    #[inline(always)]
    fn deref(&self) -> &Self::Target {
        self.words.as_chunks().0
    }
}

#[cfg(not(target_family = "wasm"))]
mod system {
    use super::{AtomicU64, Deref};

    /// Pages straight from the system, which cost nothing until they are touched.
    pub struct Words(pub memmap2::MmapRaw);

    pub fn zeroed(bytes: usize) -> Option<Words> {
        Some(Words(memmap2::MmapMut::map_anon(bytes).ok()?.into()))
    }

    impl Deref for Words {
        type Target = [AtomicU64];

        #[inline(always)]
        fn deref(&self) -> &[AtomicU64] {
            // SAFETY: the mapping is page-aligned, writable and owned by `self`, any bits are valid atomics, and it is
            // reached in no other way.
            unsafe { std::slice::from_raw_parts(self.0.as_mut_ptr().cast(), self.0.len() / size_of::<AtomicU64>()) }
        }
    }
}

#[cfg(target_family = "wasm")]
mod system {
    use super::AtomicU64;

    pub type Words = Box<[AtomicU64]>;

    pub fn zeroed(bytes: usize) -> Option<Words> {
        bytemuck::try_zeroed_slice_box(bytes / size_of::<AtomicU64>()).ok()
    }
}
