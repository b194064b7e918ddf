//! What the engine says in UCI and USI.

use std::fmt::Display;

use super::Dialect;
use crate::eval::Wdl;
use crate::protocol::engine::{Event, Kind, OPTIONS, Refusal};
use crate::protocol::option::EMPTY;
use crate::protocol::output::Output;
use crate::protocol::show;
use crate::protocol::show::NAME;
use crate::rules::{Score, VARIANTS};
use crate::search::{Bound, Line, Report};
use crate::search::{Tunable, tunables};

pub fn note(text: impl Display, out: &mut Output) {
    out.line(format_args!("info string {text}"));
}

pub fn error(refusal: &Refusal, out: &mut Output) {
    note(format_args!("error: {refusal}"), out);
}

pub fn handshake(dialect: Dialect, out: &mut Output) {
    out.line(format_args!("id name {NAME}\nid author the Crossroads developers\n"));
    for (name, kind) in OPTIONS {
        let kind = match kind {
            Kind::Spin { default, min, max, .. } => format!("spin default {default} min {min} max {max}"),
            Kind::Check { default, .. } => format!("check default {default}"),
            Kind::Path(_) => format!("string default {EMPTY}"),
            Kind::Button(_) => "button".into(),
            Kind::Variant => format!("combo default {} var {}", VARIANTS[0], VARIANTS.join(" var ")),
        };
        out.line(format_args!("option name {} type {kind}", dialect.option_name(name)));
    }
    for Tunable { name, default, range, .. } in tunables() {
        let (min, max) = (range.start(), range.end());
        out.line(format_args!("option name {name} type spin default {default} min {min} max {max}"));
    }
    out.line(format_args!("{}ok", dialect.name()));
}

pub fn event(event: Event, dialect: Dialect, out: &mut Output) {
    match event {
        Event::Thinking { report, show_wdl } => thinking(&report, show_wdl, dialect, out),
        Event::Searched(Some(report)) => {
            let moves: Vec<_> = report.lines[0].pv.iter().take(2).map(|&mv| dialect.write_move(mv)).collect();
            out.line(format_args!("bestmove {}", moves.join(" ponder ")));
        }
        Event::Searched(None) => out.line(format_args!("info depth 0 score mate 0\nbestmove {}", dialect.no_move())),
        Event::Refused(refusal) | Event::CountFailed(refusal) => {
            error(&refusal, out);
            out.line(format_args!("bestmove {}", dialect.no_move()));
        }
        Event::Counted { moves, total } => show::counts(&moves, total, |mv| dialect.write_move(mv), out),
        Event::CountStopped => note("perft stopped", out),
        Event::Benched(text) => out.line(text.trim_end()),
        Event::ChangeFailed(refusal) | Event::TableFailed(refusal) => error(&refusal, out),
    }
}

/// The answer to USI's `go mate`. A win by any rule counts, and only a proven loss rules one out.
pub fn checkmate(event: &Event, out: &mut Output) {
    let answer = match event {
        Event::Searched(Some(report)) => match &report.lines[0] {
            Line { score: Score::WinIn(_), bound: Bound::Exact, pv, .. } => {
                pv.iter().map(|&mv| Dialect::Usi.write_move(mv)).collect::<Vec<_>>().join(" ")
            }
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

fn thinking(report: &Report, show_wdl: bool, dialect: Dialect, out: &mut Output) {
    let Report { depth, nodes, hashfull, .. } = report;
    let (nps, time) = (show::nodes_per_second(report), report.elapsed.as_millis());
    let tbhits = report.tbhits.map(|hits| format!(" tbhits {hits}")).unwrap_or_default();
    for (rank, line) in (1..).zip(&report.lines) {
        let (seldepth, mut score) = (line.seldepth, dialect.write_score(line.score));
        score += match line.bound {
            Bound::Exact => "",
            Bound::Lower => " lowerbound",
            Bound::Upper => " upperbound",
        };
        if show_wdl {
            let Wdl { win, draw, loss } = line.score.wdl();
            score += &format!(" wdl {win} {draw} {loss}");
        }
        let pv: Vec<_> = line.pv.iter().map(|&mv| dialect.write_move(mv)).collect();
        out.line(format_args!(
            "info depth {depth} seldepth {seldepth} multipv {rank} score {score} nodes {nodes} nps {nps} \
             hashfull {hashfull}{tbhits} time {time} pv {}",
            pv.join(" ")
        ));
    }
}
