//! `crossroads perftree`: the script that the `perftree` debugger calls.

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Error;
use crossroads::perft::divide;
use crossroads::rules::Position;

use super::perft::{play, read_depth, read_position};

/// Print the count below each move, as the perftree debugger expects
#[derive(clap::Args)]
#[command(after_help = "Example:\n  crossroads perftree 3 'bknhcv/pppooo/6/6/6/6/OOOPPP/VCHNKB w - - 0 1' 'd2d4 c7c5'")]
pub struct Args {
    /// The length of the sequences, in plies: 0 to 15
    #[arg(value_parser = read_depth)]
    depth: u32,
    /// The position to count from, or startpos
    #[arg(value_parser = read_position)]
    fen: Position,
    /// Moves to play first
    moves: Vec<String>,
}

pub fn run(args: Args) -> Result<ExitCode, Error> {
    let position = play(args.fen, &args.moves)?;
    let lines = divide(&position, args.depth)?;
    let total = if args.depth == 0 { 1 } else { lines.iter().map(|&(_, nodes)| nodes).sum::<u64>() };
    let mut out = io::stdout().lock();
    for (mv, nodes) in lines {
        writeln!(out, "{mv} {nodes}")?;
    }
    writeln!(out, "\n{total}")?;
    Ok(ExitCode::SUCCESS)
}
