//! `crossroads` with no arguments, or with `uci`, `usi`, `ucci`, `xboard` or `load`: the engine, on standard input and
//! output.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Error;
use crossroads::protocol::uci::{Command, Dialect};
use crossroads::protocol::{self, NAME};

/// The UCI commands that may be given as the program's arguments, apart from `bench` and `load`.
const COMMANDS_AS_ARGUMENTS: [&str; 13] = [
    "go",
    "d",
    "eval",
    "flip",
    "position",
    "setoption",
    "isready",
    "ucinewgame",
    "usinewgame",
    "uccinewgame",
    "check",
    "stop",
    "quit",
];

/// The first command of the conversation, given as an argument.
#[derive(clap::Subcommand)]
pub enum Start {
    /// No first command: the program was started without arguments.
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
    /// Answer `ucci`, then read commands from standard input
    #[command(after_help = "Example:\n  echo \"go time 2000 increment 0\" | crossroads ucci")]
    Ucci,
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
    /// Reads arguments that fit no subcommand as one UCI command, which is how Fairy-Stockfish treats its arguments.
    pub fn from_arguments(arguments: &[String]) -> Option<Self> {
        let line = arguments.join(" ");
        let words: Vec<_> = line.split_whitespace().collect();
        let is_command = match words[..] {
            ["load", file, _, ..] if !file.starts_with('-') => return Some(Self::Load { file: file.into() }),
            // This keeps Fairy-Stockfish from loading the variant file that its environment names. We load none anyway.
            ["noautoload", ..] => return Some(Self::Plain),
            ["bench", ..] => !matches!(Command::parse(&line, Dialect::Uci), Command::Refused(_)),
            [first, ..] => COMMANDS_AS_ARGUMENTS.contains(&first),
            [] => false,
        };
        // A lone `-` is a field of a FEN. Any other leading dash marks a flag, which no UCI command has.
        let has_flag = arguments.iter().any(|argument| argument.starts_with('-') && argument != "-");
        (is_command && !has_flag).then_some(Self::Once(line))
    }
}

pub fn run(start: Start) -> Result<ExitCode, Error> {
    let first_command = match start {
        Start::Uci => "uci",
        Start::Usi => "usi",
        Start::Ucci => "ucci",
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
            "{NAME}, an engine for Crossroads Chess that speaks UCI, USI, UCCI and XBoard.\n\
             Type `d` for the board, `go movetime 1000` for a move, or `quit`. `crossroads --help` lists the tools."
        )?;
    }
    protocol::run(first_command, io::stdin(), io::stdout())?;
    Ok(ExitCode::SUCCESS)
}
