//! What is settled about a tournament's games before any is played.

use crossroads::rules::ByColor;

/// One game of a tournament. All numbers count from zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fixture {
    pub index: u64,
    pub round: u64,
    /// Shared by two consecutive games between the same players.
    pub pair: u64,
    pub opening: u64,
    /// The players, by their places on the command line.
    pub players: ByColor<usize>,
}

/// When the next opening is taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rotation {
    /// After two players have had it this many times.
    Repeats(u32),
    Encounter,
    Round,
}

/// How each encounter is played. An encounter is a series of games between two players.
#[derive(Clone, Copy, Debug)]
pub struct Series {
    pub games: u32,
    pub rotation: Rotation,
    /// The players change colours after each game.
    pub swap: bool,
    /// The second player has White first.
    pub reverse: bool,
}
