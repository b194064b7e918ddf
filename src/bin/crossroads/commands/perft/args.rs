//! The flags of `crossroads perft`.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Error};
use clap::ValueHint;
use crossroads::perft::check_depth;
use crossroads::rules::Position;

use crate::shard::Shard;
use crate::threads::Threads;

/// How long another engine may take over one count, unless a suite gives a better idea.
const DEFAULT_TIMEOUT_SECONDS: u32 = 600;

const EXAMPLES: &str = "\
Examples:
  crossroads perft 6
  crossroads perft 3 --moves d2d4 c7c5 --divide
  crossroads perft 11 --threads 8 --hash 4096 --checkpoint depth11.txt
  crossroads perft --suite horse-legs
  crossroads perft --suite --against ./my-engine
  crossroads perft 5 --against ./my-engine

The exit status is 0 for agreement, 1 for a difference and 2 for bad input.";

/// Count legal move sequences, or check a suite or another engine
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("threads", |flag| flag.help("Threads to count on [default: 1]")))]
pub struct Args {
    /// The length of the sequences, in plies: 0 to 15
    #[arg(required_unless_present = "suite", value_parser = read_depth, allow_negative_numbers = true)]
    pub depth: Option<u32>,
    /// The position to count from [default: the start]
    #[arg(long, value_parser = read_position)]
    pub fen: Option<Position>,
    /// Moves to play first, such as d2d4 c7c5
    #[arg(long, num_args = 0.., value_name = "MOVE")]
    pub moves: Vec<String>,
    /// Print the count below each move
    #[arg(long)]
    pub divide: bool,
    /// Print the captures, checks, mates and so on at each depth
    #[arg(long, conflicts_with_all = ["shard", "checkpoint"])]
    pub stats: bool,
    /// Print one JSON object in place of text
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub threads: Threads,
    /// Mebibytes for a table of the counts already made; 0 for none
    #[arg(long, default_value_t = 0, value_name = "MB")]
    pub hash: usize,

    /// Draw the table's keys from this number, to confirm a count with other keys
    #[arg(long, default_value_t = 0, value_name = "N", requires = "hash", help_heading = "Deep counts")]
    pub seed: u64,
    /// Keep the finished parts in this file, and resume from it
    #[arg(long, value_name = "FILE", help_heading = "Deep counts")]
    pub checkpoint: Option<PathBuf>,
    /// Count only share I of N, from 1/N to N/N; the shares add up to the whole
    #[arg(long, value_name = "I/N", help_heading = "Deep counts")]
    pub shard: Option<Shard>,
    /// Cut the count into parts this many plies deep [default: up to 30,000 parts]
    #[arg(long, value_name = "PLIES", value_parser = clap::value_parser!(u32).range(1..), help_heading = "Deep counts")]
    pub split: Option<u32>,

    /// Check the counts of these EPD files or built-in suites [default: all the built-in ones]
    #[arg(
        long, num_args = 0.., value_name = "FILE", help_heading = "Checking",
        conflicts_with_all = ["depth", "fen", "moves", "divide", "stats", "checkpoint", "shard", "split"],
    )]
    pub suite: Option<Vec<PathBuf>>,
    /// Skip a suite's counts above this [default: 10000000 for the built-in suites, none for files]
    #[arg(long, value_name = "N", conflicts_with = "depth", help_heading = "Checking")]
    pub max_nodes: Option<u64>,
    /// Compare with the `go perft` of the UCI engine that this command starts
    #[arg(
        long, value_name = "CMD", value_hint = ValueHint::CommandString, help_heading = "Checking",
        conflicts_with_all = ["divide", "stats", "checkpoint", "shard", "split"],
    )]
    pub against: Option<String>,
    /// Set an option of that engine; may be repeated
    #[arg(long, value_name = "NAME=VALUE", requires = "against", help_heading = "Checking")]
    pub option: Vec<String>,
    /// How long to check that engine on a suite; 0 for no limit [default: 60, or none with --max-nodes]
    #[arg(long, value_name = "SECONDS", requires = "against", conflicts_with = "depth", help_heading = "Checking")]
    pub time: Option<u32>,
    /// How long that engine may take over one count [default: 600, or by its pace in a suite]
    #[arg(
        long, value_name = "SECONDS", requires = "against", help_heading = "Checking",
        value_parser = clap::value_parser!(u32).range(1..),
    )]
    pub timeout: Option<u32>,
}

impl Args {
    /// How long the other engine may take over one count.
    pub fn timeout(&self) -> Duration {
        Duration::from_secs(self.timeout.unwrap_or(DEFAULT_TIMEOUT_SECONDS).into())
    }

    /// The position after `--moves`.
    pub fn root(&self) -> Result<Position, Error> {
        play(self.fen.clone().unwrap_or_default(), &self.moves)
    }
}

pub fn read_depth(text: &str) -> Result<u32, Error> {
    let depth = text.trim().parse().ok().context("not a whole number from 0 to 15")?;
    Ok(check_depth(depth)?)
}

/// Reads a FEN, or the word `startpos`.
pub fn read_position(text: &str) -> Result<Position, Error> {
    if text.trim().eq_ignore_ascii_case("startpos") {
        return Ok(Position::default());
    }
    Ok(text.parse()?)
}

/// Plays the moves of the command line. An argument may hold several, separated by spaces or commas.
pub fn play(mut position: Position, moves: &[String]) -> Result<Position, Error> {
    let names = moves.iter().flat_map(|list| list.split(|c: char| c.is_whitespace() || c == ','));
    for (number, name) in (1..).zip(names.filter(|name| !name.is_empty())) {
        let mv = position.parse_move(name).with_context(|| format!("move {number}, \"{name:.24}\""))?;
        position.play_unchecked(mv);
    }
    Ok(position)
}
