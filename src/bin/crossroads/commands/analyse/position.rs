//! The best lines of one position.

use std::io::{self, Write};

use crate::terminal::table;
use crossroads::notation::prose;
use crossroads::review::Evaluation;
use crossroads::rules::{Color, Game, Move, Position};
use crossroads::search::{Limits, Searcher};

pub fn analyse(position: Position, searcher: &mut Searcher, limits: &Limits) -> io::Result<()> {
    let (game, mut out) = (Game::new(position), io::stdout().lock());
    if let Some(outcome) = game.outcome() {
        return writeln!(out, "{}", prose::announcement(outcome));
    }
    let report = searcher.search(&game, limits).expect("a position has a move or an outcome");
    let position = game.position();
    let rows = (1..).zip(&report.lines).map(|(rank, line): (u32, _)| {
        let evaluation = Evaluation { score: line.score, side: position.side_to_move() };
        let chances = format!("{:.0}%", f64::from(evaluation.chances(Color::White)) / 10.0);
        vec![
            rank.to_string(),
            Evaluation::text_of(line, evaluation.side),
            chances,
            numbered(position.clone(), &line.pv),
        ]
    });
    let titles = ["", "Score", "White", "Line"].map(String::from).to_vec();
    writeln!(out, "{}", table([titles].into_iter().chain(rows), &[3]))?;
    writeln!(out, "Depth {}, {} nodes. Scores and chances are White's.", report.depth, report.nodes)
}

fn numbered(mut position: Position, moves: &[Move]) -> String {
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
