//! The three kinds of reply to a message: progress, a result and an error.

use std::fmt::Display;

use serde::Serialize;

/// Why a request has no result, in words for the user.
#[derive(Clone, Debug)]
pub(super) struct Refusal {
    cause: String,
}

impl<E: std::error::Error> From<E> for Refusal {
    fn from(error: E) -> Self {
        Self { cause: error.to_string() }
    }
}

/// Fails a request for the given cause.
pub(super) fn refuse<T>(cause: impl Display) -> Result<T, Refusal> {
    Err(Refusal { cause: cause.to_string() })
}

/// Sends the replies to one message, each as a line of JSON.
#[derive(Clone, Copy)]
pub(super) struct Replies<'a> {
    pub send_line: &'a (dyn Fn(String) + Sync),
}

impl Replies<'_> {
    pub fn progress(self, value: impl Serialize) {
        self.send("progress", value);
    }

    pub fn result(self, value: impl Serialize) {
        self.send("result", value);
    }

    pub fn error(self, refusal: Refusal) {
        self.send("error", refusal.cause);
    }

    fn send(self, kind: &str, value: impl Serialize) {
        let value = serde_json::to_string(&value).expect("every key is a string");
        (self.send_line)(format!("{{\"{kind}\":{value}}}\n"));
    }
}
