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

// What the messages that wait behind a search will do, as the bits that `poll` returns.
const STOP: u32 = 1;
const PONDERHIT: u32 = 2;
const NEW_WORK: u32 = 4;

#[link(wasm_import_module = "crossroads")]
unsafe extern "C" {
    /// Takes whole lines of UTF-8.
    safe fn emit(text: *const u8, length: usize);
    /// Which of the `wanted` signals have been given.
    safe fn poll(wanted: u32) -> u32;
}

static API: LazyLock<Api> = LazyLock::new(|| Api::new(1, HASH_MIB, None));

thread_local! {
    static MESSAGE: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
    static ENGINE: RefCell<Threadless> = RefCell::new(Threadless::new(Host, POLLS));
}

const POLLS: Polls =
    Polls { bounded: |signals| obey(signals, STOP), endless: |signals| obey(signals, STOP | NEW_WORK) };

fn obey(signals: &Signals, stopped_by: u32) {
    let given = poll(if signals.is_pondering() { STOP | PONDERHIT | NEW_WORK } else { stopped_by });
    if given & PONDERHIT != 0 {
        signals.ponderhit();
    } else if given != 0 {
        signals.stop();
    }
}

struct Host;

impl Write for Host {
    fn write(&mut self, text: &[u8]) -> io::Result<usize> {
        emit(text.as_ptr(), text.len());
        Ok(text.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Room for the next message.
#[unsafe(no_mangle)]
extern "C" fn reserve(length: usize) -> *mut u8 {
    MESSAGE.with_borrow_mut(|message| {
        *message = vec![0; length];
        message.as_mut_ptr()
    })
}

/// Answers the message as one of the page's.
#[unsafe(no_mangle)]
extern "C" fn ask() {
    API.answer(&MESSAGE.take(), &Arc::new(Signals::polled(POLLS.bounded)), &|reply| emit(reply.as_ptr(), reply.len()));
}

/// Obeys the message as lines of UCI.
#[unsafe(no_mangle)]
extern "C" fn uci() {
    ENGINE.with_borrow_mut(|engine| engine.obey(&MESSAGE.take())).expect("the host takes all output");
}
