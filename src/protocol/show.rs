//! The replies meant for people, which are the same in every protocol.

use std::fmt::Display;

use super::engine::Engine;
use super::output::Output;
use super::refusal::Refusal;
use crate::eval;
use crate::notation::{diagram, usi};
use crate::rules::Move;
use crate::search::Report;

/// The engine's name and version, as hosts show it.
pub const NAME: &str = concat!("Crossroads ", env!("CARGO_PKG_VERSION"));

/// The note for a host that offers a variant file.
pub const RULES_ARE_BUILT_IN: &str = "the rules are built in, so no variant file is read";

/// The reply to `d`.
pub fn board(engine: &Engine, out: &mut Output) -> Result<(), Refusal> {
    let game = engine.game()?;
    let position = game.position();
    let checkers: Vec<_> = position.checkers().into_iter().map(|square| square.to_string()).collect();
    out.line(format_args!("\n{}\n", diagram(position)));
    out.line(format_args!("Fen: {position}"));
    out.line(format_args!("Sfen: {}", usi::sfen(position)));
    out.line(format_args!("Key: {:016X}", position.key()));
    out.line(format_args!("Checkers: {}", checkers.join(" ")));
    match game.outcome() {
        Some(outcome) => out.line(format_args!("Result: {outcome}")),
        None => out.line("Result: * playing"),
    }
    Ok(())
}

/// The reply to `eval`.
pub fn evaluation(engine: &Engine, out: &mut Output) -> Result<(), Refusal> {
    let position = engine.game()?.position();
    let network = engine.options().network();
    out.line(eval::explain(position, network.as_deref()));
    Ok(())
}

/// The result of a perft: the count below each move, and then the total.
pub fn perft_counts<T: Display>(moves: &[(Move, u64)], total: u64, write_move: impl Fn(Move) -> T, out: &mut Output) {
    for &(mv, count) in moves {
        out.line(format_args!("{}: {count}", write_move(mv)));
    }
    out.line(format_args!("\nNodes searched: {total}\n"));
}

pub fn nodes_per_second(report: &Report) -> u128 {
    u128::from(report.nodes) * 1_000_000 / report.elapsed.as_micros().max(1)
}
