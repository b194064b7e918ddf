//! What the engine's work reports to a frontend.

use crate::protocol::refusal::Refusal;
use crate::rules::Move;
use crate::search::Report;

/// Something for a frontend to print.
pub enum Event {
    /// A search has new lines.
    Thinking { report: Report, show_wdl: bool },
    /// A search has ended, with no report if there was no legal move.
    SearchDone(Option<Report>),
    /// A perft has ended, with the count below each move.
    PerftDone { moves: Vec<(Move, u64)>, total: u64 },
    /// A perft was stopped, so its counts mean nothing.
    PerftStopped,
    /// A perft was too deep, or its threads could not start.
    PerftFailed(Refusal),
    /// A bench has ended, with this text.
    BenchDone(String),
    /// A request could not be read, or there was no game to run it on.
    Refused(Refusal),
    /// A change of `Hash` or `Threads` failed, and the searcher stays as it was.
    ChangeFailed(Refusal),
    /// A search had to do without an endgame table.
    TablebaseFailed(Refusal),
}
