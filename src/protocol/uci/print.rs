//! What the engine says in UCI and its dialects.

use std::fmt::Display;

use super::dialect::Dialect;
use crate::eval::Wdl;
use crate::notation::START_FEN;
use crate::protocol::engine::Event;
use crate::protocol::options::{EMPTY, OPTIONS, OptionKind};
use crate::protocol::output::Output;
use crate::protocol::refusal::Refusal;
use crate::protocol::show::{self, NAME};
use crate::rules::{Score, Square};
use crate::search::{Bound, Line, Report, Tunable, tunables};

pub fn note(text: impl Display, out: &mut Output) {
    out.line(format_args!("info string {text}"));
}

pub fn error(refusal: &Refusal, out: &mut Output) {
    note(format_args!("error: {refusal}"), out);
}

/// Says why there is no game to search, in the form that Fairy-Stockfish uses when it cannot search at all. Some hosts,
/// such as variantfishtest, show their users no other message.
pub fn alarm(refusal: &Refusal, out: &mut Output) {
    note(format_args!("ERROR: {refusal}"), out);
}

/// The reply to `uci`, `usi` or `ucci`.
pub fn handshake(dialect: Dialect, out: &mut Output) {
    out.line(format_args!("id name {NAME}"));
    out.line("id author the Crossroads developers");
    out.line("");
    let prefix = dialect.option_prefix();
    for option in OPTIONS.iter() {
        out.line(format_args!("{prefix} {} type {}", dialect.option_name(option), describe_kind(&option.kind)));
    }
    for Tunable { name, default, range, .. } in tunables() {
        out.line(format_args!("{prefix} {name} type spin default {default} min {} max {}", range.start(), range.end()));
    }
    if dialect == Dialect::Ucci {
        out.line("option usemillisec type check default true");
    }
    out.line(format_args!("{}ok", dialect.name()));
}

fn describe_kind(kind: &OptionKind) -> String {
    match kind {
        OptionKind::Spin { default, range, .. } => {
            format!("spin default {default} min {} max {}", range.start(), range.end())
        }
        OptionKind::Check { default, .. } => format!("check default {default}"),
        OptionKind::Path { .. } => format!("string default {EMPTY}"),
        OptionKind::Combo { default, choices, .. } => format!("combo default {default} var {}", choices.join(" var ")),
        OptionKind::Button => "button".into(),
    }
}

/// Describes the game in the form that Fairy-Stockfish uses when a variant is chosen.
pub fn variant(name: &str, out: &mut Output) {
    let board = format!("files {} ranks {}", Square::FILES, Square::RANKS);
    note(format_args!("variant {name} {board} pocket 0 template fairy startpos {START_FEN}"), out);
}

pub fn event(event: Event, dialect: Dialect, out: &mut Output) {
    match event {
        Event::Thinking { report, show_wdl } => thinking(&report, show_wdl, dialect, out),
        Event::SearchDone(Some(report)) => {
            let best_move = dialect.write_move(report.best_move());
            match report.lines[0].pv.get(1) {
                Some(&reply) => out.line(format_args!("bestmove {best_move} ponder {}", dialect.write_move(reply))),
                None => out.line(format_args!("bestmove {best_move}")),
            }
        }
        Event::SearchDone(None) => {
            out.line("info depth 0 score mate 0");
            out.line(format_args!("bestmove {}", dialect.no_move()));
        }
        Event::Refused(refusal) | Event::PerftFailed(refusal) => {
            error(&refusal, out);
            out.line(format_args!("bestmove {}", dialect.no_move()));
        }
        Event::PerftDone { moves, total } => show::perft_counts(&moves, total, |mv| dialect.write_move(mv), out),
        Event::PerftStopped => note("perft stopped", out),
        Event::BenchDone(text) => out.line(text.trim_end()),
        Event::ChangeFailed(refusal) | Event::TablebaseFailed(refusal) => error(&refusal, out),
    }
}

/// The answer to USI's `go mate`. A win by any rule counts, and only a proven loss rules one out.
pub fn checkmate(event: &Event, out: &mut Output) {
    let answer = match event {
        Event::SearchDone(Some(report)) => match &report.lines[0] {
            Line { score: Score::WinIn(_), bound: Bound::Exact, pv, .. } => Dialect::Usi.write_moves(pv),
            Line { score: Score::LossIn(_), bound: Bound::Exact | Bound::Upper, .. } => "nomate".into(),
            _ => "timeout".into(),
        },
        Event::Refused(refusal) => {
            error(refusal, out);
            "timeout".into()
        }
        _ => "nomate".into(),
    };
    out.line(format_args!("checkmate {answer}"));
}

/// Prints an `info` line for each of the report's principal variations.
fn thinking(report: &Report, show_wdl: bool, dialect: Dialect, out: &mut Output) {
    let Report { depth, nodes, hashfull, .. } = report;
    let nps = show::nodes_per_second(report);
    let time = report.elapsed.as_millis();
    let tbhits = match report.tbhits {
        Some(hits) => format!(" tbhits {hits}"),
        None => String::new(),
    };
    for (index, line) in report.lines.iter().enumerate() {
        let multipv = index + 1;
        let seldepth = line.seldepth;
        let score = describe_score(line, show_wdl, dialect);
        let pv = dialect.write_moves(&line.pv);
        out.line(format_args!(
            "info depth {depth} seldepth {seldepth} multipv {multipv} score {score} nodes {nodes} nps {nps} \
             hashfull {hashfull}{tbhits} time {time} pv {pv}"
        ));
    }
}

fn describe_score(line: &Line, show_wdl: bool, dialect: Dialect) -> String {
    let mut text = dialect.write_score(line.score);
    text += match line.bound {
        Bound::Exact => "",
        Bound::Lower => " lowerbound",
        Bound::Upper => " upperbound",
    };
    if show_wdl {
        let Wdl { win, draw, loss } = line.score.wdl();
        text += &format!(" wdl {win} {draw} {loss}");
    }
    text
}
