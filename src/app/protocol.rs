//! `crossroads` with no arguments, or with `uci`, `usi`, `xboard` or `load`: the engine, on standard input and output.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Error;

use crate::protocol;
use crate::protocol::NAME;

/// The first command of the conversation, given as an argument.
#[derive(clap::Subcommand)]
pub enum Start {
    #[command(skip)]
    Plain,
    /// Answer `uci`, then read commands from standard input
    #[command(after_help = "Example:\n  echo \"go depth 10\" | crossroads uci")]
    Uci,
    /// Answer `usi`, then read commands from standard input
    #[command(after_help = "Example:\n  echo \"go byoyomi 1000\" | crossroads usi")]
    Usi,
    /// Read XBoard commands from standard input
    #[command(after_help = "Example:\n  echo \"protover 2\" | crossroads xboard")]
    Xboard,
    /// Start as Fairy-Stockfish does with a variant file, then read commands from standard input
    #[command(after_help = "Example:\n  echo \"go depth 10\" | crossroads load variants.ini")]
    Load {
        /// Not read, and need not exist: the rules are built in
        file: PathBuf,
    },
}

pub fn run(start: Start) -> Result<ExitCode, Error> {
    let first_command = match start {
        Start::Uci => "uci",
        Start::Usi => "usi",
        Start::Xboard => "xboard",
        Start::Load { .. } => "load",
        Start::Plain => "",
    };
    if first_command.is_empty() && io::stdin().is_terminal() {
        writeln!(
            io::stdout(),
            "{NAME}, an engine for Crossroads Chess that speaks UCI, USI and XBoard.\n\
             Type `d` for the board, `go movetime 1000` for a move, or `quit`. `crossroads --help` lists the tools."
        )?;
    }
    protocol::run(first_command, io::stdin(), io::stdout())?;
    Ok(ExitCode::SUCCESS)
}
