//! `crossroads analyse --fen`: prints the best lines of one position.

use std::io::{self, Write};

use crossroads::notation::prose;
use crossroads::review::Evaluation;
use crossroads::rules::{Color, Game, Move, Position};
use crossroads::search::{Limits, Report, Searcher};

use super::objects::PositionObject;
use crate::json;
use crate::terminal::table;

/// The column of the table that holds the moves. It is aligned to the left, and the figures to the right.
const MOVES_COLUMN: usize = 3;

pub fn analyse(position: Position, searcher: &mut Searcher, limits: &Limits, prints_json: bool) -> io::Result<()> {
    let game = Game::new(position);
    let report = search(&game, searcher, limits);
    if prints_json {
        json::print(PositionObject::new(&game, report.as_ref()))
    } else {
        writeln!(io::stdout(), "{}", describe(&game, report.as_ref()))
    }
}

/// Searches the game's last position, unless the game is over.
pub fn search(game: &Game, searcher: &mut Searcher, limits: &Limits) -> Option<Report> {
    if game.outcome().is_some() { None } else { searcher.search(game, limits) }
}

/// A table of the lines that [`search`] found, or else how the game ended.
pub fn describe(game: &Game, report: Option<&Report>) -> String {
    let Some(report) = report else {
        return prose::announcement(game.outcome().expect("a position has a move or an outcome"));
    };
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
    let table = table(rows, &[MOVES_COLUMN]);
    format!("{table}\nDepth {}, {} nodes. Scores and chances are White's.", report.depth, report.nodes)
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
