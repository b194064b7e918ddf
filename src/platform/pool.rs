//! Threads for work that splits into independent items. Without the feature `parallel`, as in the
//! browser, the work is done on the caller's thread.

#[cfg(feature = "parallel")]
use rayon::prelude::*;

/// Starts a pool for work that uses rayon itself, and so needs one even for a single thread. Zero `threads` means one
/// for each core.
#[cfg(feature = "parallel")]
pub fn rayon_pool(threads: usize) -> Result<rayon::ThreadPool, rayon::ThreadPoolBuildError> {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build()
}

/// Threads that share a list of items. The default pool has none, and works on the caller's thread.
///
/// ```
/// use crossroads::platform::Pool;
///
/// let pool = Pool::new(2).expect("the system has two threads to give");
/// assert_eq!(pool.map(&[1, 2, 3], |number| number * number), [1, 4, 9]);
/// ```
#[derive(Default)]
pub struct Pool {
    #[cfg(feature = "parallel")]
    threads: Option<rayon::ThreadPool>,
}

#[cfg(feature = "parallel")]
impl From<rayon::ThreadPool> for Pool {
    fn from(threads: rayon::ThreadPool) -> Self {
        Self { threads: Some(threads) }
    }
}

impl Pool {
    /// Starts a pool of `threads`, or returns `None` if the system refuses them. Zero means one for each core, and one
    /// means the caller's own thread.
    pub fn new(threads: usize) -> Option<Self> {
        match threads {
            #[cfg(feature = "parallel")]
            0 | 2.. => rayon_pool(threads).ok().map(Self::from),
            _ => Some(Self::default()),
        }
    }

    /// The number of threads that do the work.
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

    /// Like [`Pool::map`], but hands each item over, so that the items can be mutable parts of one buffer.
    pub(crate) fn map_owned<T: Send, R: Send>(&self, items: Vec<T>, work: impl Fn(T) -> R + Sync) -> Vec<R> {
        #[cfg(feature = "parallel")]
        if let Some(threads) = &self.threads {
            return threads.install(|| items.into_par_iter().with_max_len(1).map(&work).collect());
        }
        items.into_iter().map(work).collect()
    }
}
