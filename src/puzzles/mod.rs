//! Positions with one winning move: proving them, finding them in games, and the suite that ships.

pub mod finder;
mod prover;
mod puzzle;
#[cfg(test)]
mod tests;
mod theme;

pub use prover::Prover;
pub use puzzle::Puzzle;
pub use theme::Theme;

/// The output of `crossroads puzzles find`.
pub const SUITE: &str = include_str!("suite.epd");

/// Enough to prove what any first move of the suite leads to.
pub const MOVE_NODES: u64 = 400_000;

pub fn suite() -> impl Iterator<Item = Puzzle> {
    let records = SUITE.lines().filter(|line| !line.starts_with('#'));
    records.map(|record| Puzzle::read(record).expect("the tests read every record"))
}
