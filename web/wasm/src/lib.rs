//! The library as a WebAssembly module. `web/page/engine/worker.js` is its host.
//!
//! The host calls [`reserve`], writes a message there, and calls [`ask`] or [`uci`], which return when the work is done.
//! Meanwhile they pass their replies to the import `emit`.

#![cfg(target_family = "wasm")]

use std::cell::RefCell;
use std::io::{self, Write};
use std::sync::{Arc, LazyLock};

use crossroads::Signals;
use crossroads::api::Api;
use crossroads::protocol::{Polls, Threadless};

/// A phone has little memory to spare.
const HASH_MIB: usize = 32;

// The bits that `poll` takes and returns. Each stands for a kind of message that may be waiting behind a search.
const STOP: u32 = 1;
const PONDERHIT: u32 = 2;
const NEW_WORK: u32 = 4;

#[link(wasm_import_module = "crossroads")]
unsafe extern "C" {
    /// Hands the host whole lines of UTF-8.
    safe fn emit(text: *const u8, length: usize);
    /// Returns those of the `wanted` bits for which a message is waiting.
    safe fn poll(wanted: u32) -> u32;
}

static API: LazyLock<Api> = LazyLock::new(|| Api::new(1, HASH_MIB, None));

thread_local! {
    static MESSAGE: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
    static ENGINE: RefCell<Threadless> = RefCell::new(Threadless::new(HostOutput, POLLS));
}

const POLLS: Polls = Polls {
    bounded: |signals| relay_signals(signals, STOP),
    endless: |signals| relay_signals(signals, STOP | NEW_WORK),
};

/// Asks the host what is waiting, and signals the search. `stopped_by` is what stops it unless it is pondering.
fn relay_signals(signals: &Signals, stopped_by: u32) {
    let wanted = if signals.is_pondering() { STOP | PONDERHIT | NEW_WORK } else { stopped_by };
    let waiting = poll(wanted);
    if waiting & PONDERHIT != 0 {
        signals.ponderhit();
    } else if waiting != 0 {
        signals.stop();
    }
}

/// The engine's output, which goes to the host.
struct HostOutput;

impl Write for HostOutput {
    fn write(&mut self, text: &[u8]) -> io::Result<usize> {
        emit(text.as_ptr(), text.len());
        Ok(text.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Makes room for a message of `length` bytes, and returns the address at which the host is to write it.
#[unsafe(no_mangle)]
extern "C" fn reserve(length: usize) -> *mut u8 {
    MESSAGE.with_borrow_mut(|message| {
        *message = vec![0; length];
        message.as_mut_ptr()
    })
}

/// Answers the message as a request of the page's API.
#[unsafe(no_mangle)]
extern "C" fn ask() {
    let signals = Arc::new(Signals::polled(POLLS.bounded));
    API.answer(&MESSAGE.take(), &signals, &|reply| emit(reply.as_ptr(), reply.len()));
}

/// Obeys the message as lines of UCI.
#[unsafe(no_mangle)]
extern "C" fn uci() {
    ENGINE.with_borrow_mut(|engine| engine.obey(&MESSAGE.take())).expect("the host takes all output");
}
