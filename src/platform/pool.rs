//! Threads for work that splits into independent items. Without the feature `parallel`, as in the
//! browser, the work is done on the caller's thread.

#[cfg(feature = "parallel")]
use rayon::prelude::*;

/// For work that uses rayon itself, and so needs a pool even of one thread. Zero is one for each core.
#[cfg(feature = "parallel")]
pub fn rayon_pool(threads: usize) -> Result<rayon::ThreadPool, rayon::ThreadPoolBuildError> {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build()
}

#[derive(Default)]
pub struct Pool {
    #[cfg(feature = "parallel")]
    threads: Option<rayon::ThreadPool>,
}

impl Pool {
    /// A pool of `threads`, or `None` if the system refuses them. Zero is one for each core, and one is the caller's.
    pub fn new(threads: usize) -> Option<Self> {
        match threads {
            #[cfg(feature = "parallel")]
            0 | 2.. => Some(Self { threads: Some(rayon_pool(threads).ok()?) }),
            _ => Some(Self::default()),
        }
    }

    pub fn threads(&self) -> usize {
        #[cfg(feature = "parallel")]
        if let Some(threads) = &self.threads {
            return threads.current_num_threads();
        }
        1
    }

    /// Does `work` on each item until one fails, and returns the results in order.
    pub fn try_map<T: Sync, R: Send, E: Send>(
        &self,
        items: &[T],
        work: impl Fn(&T) -> Result<R, E> + Sync,
    ) -> Result<Vec<R>, E> {
        #[cfg(feature = "parallel")]
        if let Some(threads) = &self.threads {
            return threads.install(|| items.par_iter().with_max_len(1).map(&work).collect());
        }
        items.iter().map(work).collect()
    }

    /// Does `work` on each item, and returns the results in order.
    pub fn map<T: Sync, R: Send>(&self, items: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
        let Ok(results) = self.try_map(items, |item| Ok::<_, std::convert::Infallible>(work(item)));
        results
    }
}
