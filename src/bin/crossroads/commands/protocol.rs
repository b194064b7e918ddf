//! `crossroads` with no arguments, or with `uci`, `usi`, `xboard` or `load`: the engine, on standard input and output.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Error;

use crossroads::protocol;
use crossroads::protocol::NAME;
use crossroads::protocol::uci::{Command, Dialect};

/// The first command of the conversation, given as an argument.
#[derive(clap::Subcommand)]
pub enum Start {
    #[command(skip)]
    Plain,
    /// The only command, after which the program ends.
    #[command(skip)]
    Once(String),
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

impl Start {
    /// Fairy-Stockfish runs its arguments as a command. So do we, with those that fit none of our subcommands.
    pub fn from_arguments(words: &[String]) -> Option<Self> {
        let line = words.join(" ");
        let is_command = match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["load", file, _, ..] if !file.starts_with('-') => return Some(Self::Load { file: file.into() }),
            ["bench", ..] => !matches!(Command::parse(&line, Dialect::Uci), Command::Refused(_)),
            [first, ..] => matches!(
                first,
                "go" | "d"
                    | "eval"
                    | "flip"
                    | "position"
                    | "setoption"
                    | "isready"
                    | "ucinewgame"
                    | "usinewgame"
                    | "stop"
                    | "quit"
            ),
            [] => false,
        };
        (is_command && !words.iter().any(|word| word.starts_with('-') && word != "-")).then_some(Self::Once(line))
    }
}

pub fn run(start: Start) -> Result<ExitCode, Error> {
    let first_command = match start {
        Start::Uci => "uci",
        Start::Usi => "usi",
        Start::Xboard => "xboard",
        Start::Load { .. } => "load",
        Start::Plain => "",
        Start::Once(line) => {
            protocol::run(&line, io::empty(), io::stdout())?;
            return Ok(ExitCode::SUCCESS);
        }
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
