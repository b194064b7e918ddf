//! `crossroads play`: a game against the engine in the terminal.

mod command;
mod drawing;
mod input;
mod save;
mod seat;
mod session;

use std::io;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anstream::{AutoStream, ColorChoice};
use anyhow::{Context, Error};
use crossroads::notation::pgn::Record;
use crossroads::rules::{Color, Position};
use crossroads::search::Limits;

use self::drawing::Look;
use self::input::Input;
use self::save::SaveFile;
use self::seat::Seat;
use self::session::Session;
use crate::tablebase_flag::{TablebaseFlag, warn_of_damage};

/// Play a game against the engine
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  crossroads play --side red --level 8\n  crossroads play --resume game.pgn")]
pub struct Args {
    /// Your side [default: the side to move, or as saved]
    #[arg(long, ignore_case = true)]
    side: Option<Side>,
    /// The engine's level, from -20 to 20 [default: 2, or as saved]
    #[arg(long, allow_negative_numbers = true, value_parser = clap::value_parser!(i32).range(-20..=20))]
    level: Option<i32>,
    /// The position to start from
    #[arg(long, conflicts_with = "resume")]
    fen: Option<Position>,
    /// Go on with a game saved as PGN or as a list of moves
    #[arg(long, value_name = "FILE")]
    resume: Option<PathBuf>,
    /// The most that the engine spends on a move or a hint, in milliseconds
    #[arg(long, value_name = "MS", default_value_t = 1000)]
    movetime: u32,
    #[command(flatten)]
    tablebase: TablebaseFlag,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Side {
    White,
    #[value(alias = "black")]
    Red,
    Random,
}

/// Starts or resumes a game, and plays until the player leaves.
pub fn run(args: Args) -> Result<ExitCode, Error> {
    let (file, record) = match &args.resume {
        Some(path) => SaveFile::load(path).with_context(|| format!("cannot resume {}", path.display()))?,
        None => {
            let mut record = Record::default();
            record.start = args.fen.unwrap_or_default();
            (SaveFile::default(), record)
        }
    };
    let saved = Seat::of(&record);
    let side = match args.side {
        Some(Side::White) => Color::White,
        Some(Side::Red) => Color::Black,
        Some(Side::Random) => Color::ALL[fastrand::usize(..Color::ALL.len())],
        None => saved.side,
    };
    let seat = Seat { side, level: args.level.unwrap_or(saved.level) };
    let limits = Limits::movetime(Duration::from_millis(args.movetime.into()));
    let look = if AutoStream::choice(&io::stdout()) == ColorChoice::Never { Look::Plain } else { Look::Colour };
    let tablebase = args.tablebase.open()?;
    let session = Session::new(record, file, seat, limits, tablebase.clone(), look, anstream::stdout());
    session.run(Input::open())?;
    warn_of_damage(tablebase.as_deref());
    Ok(ExitCode::SUCCESS)
}
