//! What the engine says to XBoard.

use crate::notation::START_FEN;
use crate::protocol::options::{OPTIONS, OptionKind};
use crate::protocol::output::Output;
use crate::protocol::show::{self, NAME};
use crate::rules::{Position, Score, Square, VARIANTS};
use crate::search::{Bound, Report};

/// XBoard's score for a win in zero moves.
const MATE: i64 = 100_000;

/// The reply to `protover`.
pub fn features(out: &mut Output) {
    out.line(format_args!("feature myname=\"{NAME}\" variants=\"{}\"", VARIANTS.join(",")));
    out.line("feature setboard=1 usermove=1 ping=1 memory=1 smp=1 highlight=1 analyze=1 playother=1 time=1");
    out.line("feature colors=0 draw=0 name=0 nps=0 sigint=0");
    for option in OPTIONS.iter().filter(|option| option.is_listed_in_xboard) {
        let kind = match &option.kind {
            OptionKind::Spin { default, range, .. } => format!("spin {default} {} {}", range.start(), range.end()),
            OptionKind::Check { default, .. } => format!("check {}", u8::from(*default)),
            OptionKind::Path { .. } => "file ".into(),
            OptionKind::Button => "button".into(),
            // The only combo is the variant, which is a feature of its own above.
            OptionKind::Combo { .. } => continue,
        };
        out.line(format_args!("feature option=\"{} -{kind}\"", option.name));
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

/// Prints a line of thinking output for each of the report's principal variations.
pub fn thinking(report: &Report, out: &mut Output) {
    let Report { depth, nodes, .. } = report;
    let centiseconds = report.elapsed.as_millis() / 10;
    let nps = show::nodes_per_second(report);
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
        let seldepth = line.seldepth;
        let pv = pv.join(" ");
        // The 0 is the column for tablebase hits.
        out.line(format_args!("{depth} {score} {centiseconds} {nodes} {seldepth} {nps} 0\t{pv}{mark}"));
    }
}

/// Marks the targets of the piece on `from`: yellow for a step, red for a capture, magenta for a promotion.
pub fn highlight(position: &Position, from: Square, out: &mut Output) {
    let mut marks = [[None; Square::FILES as usize]; Square::RANKS as usize];
    for mv in position.legal_moves().iter().filter(|mv| mv.from() == from) {
        let to = mv.to();
        let colour = if mv.is_promotion() {
            'M'
        } else if position.piece_at(to).is_some() {
            'R'
        } else {
            'Y'
        };
        marks[usize::from(to.rank())][usize::from(to.file())] = Some(colour);
    }
    let ranks: Vec<_> = marks.iter().rev().map(|rank| write_rank(rank)).collect();
    out.line(format_args!("highlight {}", ranks.join("/")));
}

/// Writes a rank as a FEN does, with a number for each run of unmarked squares.
fn write_rank(marks: &[Option<char>]) -> String {
    let mut text = String::new();
    for run in marks.chunk_by(|left, right| left.is_none() && right.is_none()) {
        match run[0] {
            Some(colour) => text.push(colour),
            None => text += &run.len().to_string(),
        }
    }
    text
}
