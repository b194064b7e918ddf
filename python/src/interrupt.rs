//! Long work that leaves Python's other threads running, and that Ctrl-C stops.

use std::panic::resume_unwind;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use crossroads::platform::STACK_BYTES;
use pyo3::prelude::*;

/// The time between two runs of Python's signal handlers.
const POLL_INTERVAL: Duration = Duration::from_millis(20);

/// Does `work` without the GIL. If a signal handler raises an exception meanwhile, this calls `stop`, which must make
/// the work end soon, and returns the exception.
///
/// The work has a thread of its own. The caller's thread may have too little stack for a search, and it must stay free
/// to run the signal handlers.
pub fn interruptibly<T: Send>(py: Python<'_>, stop: impl Fn() + Send, work: impl FnOnce() -> T + Send) -> PyResult<T> {
    py.detach(move || {
        thread::scope(|scope| {
            // Nothing is sent. The wait ends when the worker drops its end, which it does on a panic too.
            let (working, finished) = mpsc::channel::<()>();
            let worker = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, move || {
                let _working = working;
                work()
            })?;
            while finished.recv_timeout(POLL_INTERVAL) == Err(RecvTimeoutError::Timeout) {
                // An interpreter that is shutting down has no more handlers to run.
                if let Some(Err(exception)) = Python::try_attach(|py| py.check_signals()) {
                    stop();
                    return Err(exception);
                }
            }
            Ok(worker.join().unwrap_or_else(|panic| resume_unwind(panic)))
        })
    })
}
