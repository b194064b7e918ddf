//! What a protocol must be able to do for a game.

use std::time::Duration;

use crossroads::protocol::option_key;
use crossroads::replies::{EngineOption, Reply};
use crossroads::rules::{ByColor, Game, GameResult, Move, Position};

use super::connection::Connection;
use super::process::Failure;
use crate::arena::clock::{Clock, Limits};

/// An engine that lists more options or features than this is taken to flood its output.
pub const MAX_LISTED: usize = 10_000;

/// What an engine says of itself in the handshake.
#[derive(Default)]
pub struct Description {
    pub name: Option<String>,
    pub options: Vec<EngineOption>,
    /// The games that it plays, if it offers a choice.
    pub variants: Option<Vec<String>>,
    /// Its process can play only one game.
    pub needs_restart: bool,
}

impl Description {
    /// The option with this name, in the spelling of either dialect.
    pub fn option(&self, name: &str) -> Option<&EngineOption> {
        let exact = self.options.iter().find(|option| option.name.eq_ignore_ascii_case(name));
        exact.or_else(|| self.options.iter().find(|option| option_key(&option.name) == option_key(name)))
    }
}

/// A request for a move at the end of `game`.
#[derive(Clone, Copy)]
pub struct Turn<'a> {
    pub game: &'a Game,
    pub clocks: &'a ByColor<Clock>,
    pub limits: &'a Limits,
}

/// What an engine means by its answer to a turn.
pub enum Answer {
    Move(Move),
    Resignation,
    /// It says that the game is over.
    Claim(GameResult),
    /// It is no legal move. The text is in the usual coordinates, if the engine's own can be read.
    Illegal(String),
}

pub trait Driver: Send {
    /// The command that starts the handshake, for messages.
    fn handshake_command(&self) -> &'static str;

    fn handshake(&mut self, connection: &mut Connection) -> Result<Description, Failure>;

    /// Switches on pondering and debugging where they are wanted, unless that is done for each game.
    fn set_modes(&mut self, _connection: &mut Connection, _description: &Description) {}

    /// The command that sets an option or, without a value, presses a button.
    fn option_command(&self, name: &str, value: Option<&str>) -> String;

    fn select_variant(&mut self, connection: &mut Connection, variant: &str);

    /// Waits until the engine has dealt with all that it was sent.
    fn synchronize(&mut self, connection: &mut Connection, timeout: Duration) -> Result<(), Failure>;

    fn new_game(&mut self, connection: &mut Connection);

    /// The commands that make the engine move. Its clock starts when they are sent.
    fn turn_commands(&mut self, connection: &mut Connection, turn: Turn) -> Result<String, Failure>;

    /// A command that the engine must answer even while it thinks, if the protocol has one.
    fn probe_command(&self) -> Option<&'static str> {
        None
    }

    /// Adds a line of a turn to `reply`, and returns whether it ends the turn. `negate` turns the score around.
    fn read_reply(&self, line: &str, negate: bool, reply: &mut Reply) -> bool;

    fn interpret(&self, position: &Position, text: &str) -> Answer;

    /// Lets the engine think on `expected`, the opponent's answer to its move, unless it does so by itself.
    fn ponder(&mut self, _connection: &mut Connection, _turn: Turn, _expected: &str) {}

    /// Leaves the engine idle.
    fn end_game(&mut self, connection: &mut Connection, result: GameResult, reason: &str) -> Result<(), Failure>;
}
