//! Shares a stream of work among threads, and hands back the results in the stream's order.

use std::io;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::{Arc, Mutex};
use std::thread;

use crossroads::platform::STACK_BYTES;

/// How many results may wait for each thread, so that one slow item does not hold up the other threads.
const RESULTS_AHEAD: usize = 16;

/// The items that no thread has taken yet, and a queue with a place for the result of each item that one has.
///
/// A place is a channel for one result. Places join the queue in the items' order, and are filled in any order.
struct Source<I, R> {
    items: I,
    places: SyncSender<Receiver<R>>,
}

/// Applies `work` to each item, on a thread for each of `workers`.
///
/// A result comes as soon as it and all before it are ready, so a program can send one item and wait for its answer.
/// Only a bounded number of items are read ahead. The threads end when the items do, or when the results are dropped.
pub fn map_in_order<I, W, R>(
    items: I,
    workers: Vec<W>,
    work: fn(&mut W, I::Item) -> R,
) -> io::Result<impl Iterator<Item = R>>
where
    I: Iterator + Send + 'static,
    W: Send + 'static,
    R: Send + 'static,
{
    let (places, results) = mpsc::sync_channel(RESULTS_AHEAD * workers.len());
    let source = Arc::new(Mutex::new(Source { items: items.fuse(), places }));
    for mut worker in workers {
        let source = Arc::clone(&source);
        thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
            while let Some((item, place)) = take(&source) {
                // Sending fails only if the results are no longer wanted.
                let _ = place.send(work(&mut worker, item));
            }
        })?;
    }
    Ok(results.into_iter().map(|place| place.recv().expect("a thread answers each item that it takes")))
}

/// Takes the next item, and reserves the place of its result.
fn take<I: Iterator, R>(source: &Mutex<Source<I, R>>) -> Option<(I::Item, SyncSender<R>)> {
    let mut source = source.lock().expect("reading an item does not panic");
    let item = source.items.next()?;
    let (sender, receiver) = mpsc::sync_channel(1);
    source.places.send(receiver).ok()?;
    Some((item, sender))
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering};

    use super::*;

    #[test]
    fn an_endless_stream_comes_back_in_order_and_is_read_only_a_little_ahead() {
        static READ: AtomicUsize = AtomicUsize::new(0);
        let items = (0..).inspect(|&item| READ.store(item, Ordering::Relaxed));
        let results = map_in_order(items, vec![(); 3], |(), item| 2 * item).unwrap();
        for (index, result) in results.take(1000).enumerate() {
            assert_eq!(result, 2 * index);
            assert!(READ.load(Ordering::Relaxed) <= index + 3 * RESULTS_AHEAD + 1);
        }
    }
}
