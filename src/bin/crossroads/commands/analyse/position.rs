//! `crossroads analyse --fen`: prints the best lines of one position.

use std::io::{self, Write};

use crossroads::notation::prose;
use crossroads::review::Evaluation;
use crossroads::rules::{Color, Game, Move, Position};
use crossroads::search::{Limits, Searcher};

use crate::terminal::table;

/// The column of the table that holds the moves. It is aligned to the left, and the figures to the right.
const MOVES_COLUMN: usize = 3;

pub fn analyse(position: Position, searcher: &mut Searcher, limits: &Limits) -> io::Result<()> {
    let mut out = io::stdout().lock();
    let game = Game::new(position);
    if let Some(outcome) = game.outcome() {
        return writeln!(out, "{}", prose::announcement(outcome));
    }
    let report = searcher.search(&game, limits).expect("a position has a move or an outcome");

    let side = game.position().side_to_move();
    let titles = ["", "Score", "White", "Line"].map(String::from);
    let mut rows = vec![titles.to_vec()];
    for (index, line) in report.lines.iter().enumerate() {
        let thousandths = Evaluation { score: line.score, side }.chances(Color::White);
        rows.push(vec![
            (index + 1).to_string(),
            Evaluation::text_of(line, side),
            format!("{:.0}%", f64::from(thousandths) / 10.0),
            numbered_san(game.position().clone(), &line.pv),
        ]);
    }
    writeln!(out, "{}", table(rows, &[MOVES_COLUMN]))?;
    writeln!(out, "Depth {}, {} nodes. Scores and chances are White's.", report.depth, report.nodes)
}

/// Writes the moves in SAN with their numbers, such as `1... b6 2. d4`.
fn numbered_san(mut position: Position, moves: &[Move]) -> String {
    let mut words = Vec::new();
    for &mv in moves {
        if words.is_empty() || position.side_to_move() == Color::White {
            words.push(position.move_number());
        }
        words.push(position.san_unchecked(mv));
        position.play_unchecked(mv);
    }
    words.join(" ")
}
