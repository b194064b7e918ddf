//! Plays one game between two skill levels, and prints it as PGN with the mover's winning chances.
//!
//!     cargo run --release --example self_play -- 20 8

use std::error::Error;
use std::num::ParseIntError;

use crossroads::pgn::Record;
use crossroads::{Color, Game, Limits, Searcher};

fn main() -> Result<(), Box<dyn Error>> {
    let white_level = level_argument(1)?;
    let red_level = level_argument(2)?;
    let mut white = Searcher::new();
    white.set_skill_level(white_level);
    let mut red = Searcher::new();
    red.set_skill_level(red_level);

    let mut game = Game::default();
    let mut chances = Vec::new();
    while game.outcome().is_none() {
        let player = match game.position().side_to_move() {
            Color::White => &mut white,
            Color::Black => &mut red,
        };
        let report = player.search(&game, &Limits::nodes(20_000)).ok_or("no legal move")?;
        chances.push(report.score().wdl());
        game.play(report.best_move())?;
    }

    let mut record = Record::from(&game);
    record.tags.set("White", format!("Level {white_level}"));
    record.tags.set("Black", format!("Level {red_level}"));
    for (ply, chances) in record.main_line.plies.iter_mut().zip(chances) {
        // The chances are in thousandths.
        ply.comments.push(format!("{}%", chances.win / 10));
    }
    print!("{record}");
    Ok(())
}

/// The skill level that this argument of the command line gives, or 10 if it is missing.
fn level_argument(index: usize) -> Result<i32, ParseIntError> {
    std::env::args().nth(index).map_or(Ok(10), |text| text.parse())
}
