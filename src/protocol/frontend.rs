//! The interface between the event loop and a protocol.

use super::engine::{Engine, Event};
use super::options::{Effect, Setting};
use super::output::Output;
use super::refusal::Refusal;

/// One protocol's side of the conversation: it reads the host's commands and words the engine's replies.
pub trait Frontend {
    /// Obeys one line from the host.
    fn handle_line(&mut self, line: &str, context: &mut Context) -> Next;
    /// Refuses a line that was too long, of which only `head` was kept.
    fn refuse_long_line(&mut self, head: &str, refusal: Refusal, context: &mut Context);
    /// Passes on news of the engine's work.
    fn handle_event(&mut self, event: Event, context: &mut Context);
    /// Reports an error that is not the direct reply to a line.
    fn print_error(&self, refusal: &Refusal, out: &mut Output);
}

/// What the event loop does after a line.
pub enum Next {
    Continue,
    /// Offers the same line again, once the search that it stopped has answered.
    Retry,
    /// Offers the same line to a new UCI frontend.
    SwitchToUci,
    /// Offers the same line to a new XBoard frontend.
    SwitchToXBoard,
    Quit,
}

/// What a frontend acts on. It lasts for the whole conversation, even if the protocol changes.
pub struct Context {
    pub engine: Engine,
    pub out: Output,
}

impl Context {
    /// Changes an option.
    pub fn set(&mut self, setting: Setting) -> Result<(), Refusal> {
        let effect = setting.effect;
        self.engine.set(setting)?;
        if effect == Effect::OpenLog {
            self.out.set_log(self.engine.options().log_file.as_deref())?;
        }
        Ok(())
    }
}
