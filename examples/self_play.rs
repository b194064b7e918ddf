//! Plays one game between two skill levels, and prints it as PGN with the mover's winning chances.
//!
//!     cargo run --release --example self_play -- 20 8

use std::error::Error;

use crossroads::pgn::Record;
use crossroads::{Game, Limits, Searcher};

fn main() -> Result<(), Box<dyn Error>> {
    let level = |index| std::env::args().nth(index).map_or(Ok(10), |text| text.parse());
    let levels = [level(1)?, level(2)?];
    let mut players = levels.map(|level| {
        let mut searcher = Searcher::new();
        searcher.set_skill_level(level);
        searcher
    });

    let (mut game, mut chances) = (Game::default(), Vec::new());
    while game.outcome().is_none() {
        let player = &mut players[game.moves().len() % 2];
        let report = player.search(&game, &Limits::nodes(20_000)).ok_or("no legal move")?;
        chances.push(report.score().wdl());
        game.play(report.best_move())?;
    }

    let mut record = Record::from(&game);
    for (tag, level) in ["White", "Black"].into_iter().zip(levels) {
        record.tags.set(tag, format!("Level {level}"));
    }
    for (ply, chances) in record.main_line.plies.iter_mut().zip(chances) {
        ply.comments.push(format!("{}%", chances.win / 10));
    }
    print!("{record}");
    Ok(())
}
