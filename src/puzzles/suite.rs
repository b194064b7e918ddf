//! The puzzles that ship with the engine.

use super::puzzle::Puzzle;

/// The built-in suite in EPD, as `crossroads puzzles find` printed it.
pub const SUITE: &str = include_str!("suite.epd");

/// The puzzles of the built-in suite, ordered by theme and then by distance.
pub fn suite() -> impl Iterator<Item = Puzzle> {
    let records = SUITE.lines().filter(|line| !line.starts_with('#'));
    records.map(|record| Puzzle::read(record).expect("the tests read every record"))
}
