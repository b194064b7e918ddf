//! What a dialect is, and what it acts on.

use super::engine::{Engine, Event, Refusal, Setting};
use super::output::Output;

/// A dialect's side of the conversation.
pub trait Frontend {
    fn command(&mut self, line: &str, host: &mut Host) -> Next;
    /// Refuses a line of which only `head` was read.
    fn overlong(&mut self, head: &str, refusal: Refusal, host: &mut Host);
    fn event(&mut self, event: Event, host: &mut Host);
    fn error(&self, refusal: &Refusal, out: &mut Output);
}

/// What the loop does after a command.
pub enum Next {
    Continue,
    /// Offers the same line again, once the search that it stopped has answered.
    Retry,
    /// Offers the same line to the other frontend.
    SwitchToUci,
    SwitchToXBoard,
    Quit,
}

/// What a frontend acts on.
pub struct Host {
    pub engine: Engine,
    pub out: Output,
}

impl Host {
    pub fn set(&mut self, setting: Setting) -> Result<(), Refusal> {
        match setting {
            Setting::LogFile(path) => self.out.set_log(path.as_deref()),
            setting => self.engine.set(setting),
        }
    }
}
