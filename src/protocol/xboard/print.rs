//! What the engine says to XBoard.

use crate::notation::START_FEN;
use crate::protocol::engine::{Kind, OPTIONS};
use crate::protocol::output::Output;
use crate::protocol::show;
use crate::protocol::show::NAME;
use crate::rules::{Position, Score, Square, VARIANTS};
use crate::search::{Bound, Report};

/// Options that have commands of their own, or no use here.
const UNLISTED: [&str; 6] = ["Threads", "Hash", "Ponder", "UCI_ShowWDL", "UCI_AnalyseMode", "VariantPath"];

/// XBoard's score for a win in zero moves.
const MATE: i64 = 100_000;

pub fn features(out: &mut Output) {
    out.line(format_args!("feature myname=\"{NAME}\" variants=\"{}\"", VARIANTS.join(",")));
    out.line("feature setboard=1 usermove=1 ping=1 memory=1 smp=1 highlight=1 analyze=1 playother=1 time=1");
    out.line("feature colors=0 draw=0 name=0 nps=0 sigint=0");
    for (name, kind) in OPTIONS.iter().filter(|(name, _)| !UNLISTED.contains(name)) {
        let kind = match *kind {
            Kind::Spin { default, min, max, .. } => format!("spin {default} {min} {max}"),
            Kind::Check { default, .. } => format!("check {}", u8::from(default)),
            Kind::Path(_) => "file ".into(),
            Kind::Button(_) => "button".into(),
            Kind::Variant => continue,
        };
        out.line(format_args!("feature option=\"{name} -{kind}\""));
    }
    out.line("feature done=1");
}

/// Describes the game: which of XBoard's glyphs each letter takes, the board, and the moves in Betza's notation.
pub fn setup(out: &mut Output) {
    out.line(format_args!("setup (PNBVQ.....OC........HKpnbvq.....oc........hk) 6x8+0_fairy {START_FEN}"));
    for piece in ["P& fmWfcFifmnD", "O& fsW", "C& mRcpR", "H& nN", "V& R"] {
        out.line(format_args!("piece {piece}"));
    }
}

pub fn thinking(report: &Report, out: &mut Output) {
    let Report { depth, nodes, .. } = report;
    let (centiseconds, nps) = (report.elapsed.as_millis() / 10, show::nodes_per_second(report));
    for line in &report.lines {
        let score = match line.score {
            Score::Centipawns(centipawns) => centipawns.into(),
            Score::WinIn(plies) => MATE + i64::from(plies.div_ceil(2)),
            Score::LossIn(plies) => -MATE - i64::from(plies.div_ceil(2)),
        };
        let pv: Vec<_> = line.pv.iter().map(ToString::to_string).collect();
        // The protocol's marks for a fail high and a fail low.
        let mark = match line.bound {
            Bound::Exact => "",
            Bound::Lower => " !",
            Bound::Upper => " ?",
        };
        let (seldepth, pv) = (line.seldepth, pv.join(" "));
        out.line(format_args!("{depth} {score} {centiseconds} {nodes} {seldepth} {nps} 0\t{pv}{mark}"));
    }
}

/// Marks the targets of the piece on `from`: yellow for a step, red for a capture, magenta for a promotion.
pub fn highlight(position: &Position, from: Square, out: &mut Output) {
    let mut marks = [[b'1'; Square::FILES as usize]; Square::RANKS as usize];
    for mv in position.legal_moves().iter().filter(|mv| mv.from() == from) {
        marks[usize::from(mv.to().rank())][usize::from(mv.to().file())] = match position.piece_at(mv.to()) {
            _ if mv.is_promotion() => b'M',
            Some(_) => b'R',
            None => b'Y',
        };
    }
    let run = |run: &[u8]| char::from(if run[0] == b'1' { b'0' + run.len() as u8 } else { run[0] });
    let rows: Vec<String> =
        marks.iter().rev().map(|row| row.chunk_by(|&a, &b| a == b'1' && b == b'1').map(run).collect()).collect();
    out.line(format_args!("highlight {}", rows.join("/")));
}
