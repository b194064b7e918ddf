//! `crossroads perft`: counts move sequences.

use std::process::ExitCode;

use super::Error;
use crate::board::{Position, START_FEN};

/// Count the legal move sequences of a given length
#[derive(clap::Args)]
#[command(after_help = "Example:\n  crossroads perft 6")]
pub struct Args {
    /// The length of the sequences, in plies
    #[arg(value_parser = clap::value_parser!(u32).range(..=14))]
    depth: u32,
    /// The position to count from
    #[arg(long, default_value = START_FEN)]
    fen: Position,
}

pub fn run(args: Args) -> Result<ExitCode, Error> {
    println!("{}", crate::perft::perft(&args.fen, args.depth)?);
    Ok(ExitCode::SUCCESS)
}
