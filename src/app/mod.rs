//! The `crossroads` program: one file or folder a subcommand, and all that touches files, processes and terminals.

mod analyse;
pub mod arena;
mod bench;
mod completions;
#[cfg(feature = "train")]
mod datagen;
mod files;
#[cfg(feature = "train")]
mod fit;
mod gui;
mod openings;
mod page;
pub mod perft;
mod perftree;
mod play;
mod protocol;
mod puzzles;
mod report;
mod shard;
mod solve;
mod tablebase;
mod tablebase_flag;
mod terminal;
mod threads;
mod tournament;
#[cfg(feature = "train")]
mod train;
#[cfg(feature = "train")]
pub mod training;
#[cfg(feature = "tune")]
mod tune;

use std::io;
use std::process::ExitCode;

use clap::{CommandFactory, Parser};

/// The exit status for input that cannot be used, which is also clap's.
const BAD_INPUT: u8 = 2;
/// The shell's status for a command whose reader left. Its work may be unfinished, or may have found a fault.
const OUTPUT_CLOSED: u8 = 141;

/// An engine for Crossroads Chess. With no command, it reads UCI, USI or XBoard from standard input.
#[derive(Parser)]
#[command(name = "crossroads", version)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(clap::Subcommand)]
enum Command {
    #[command(flatten)]
    Protocol(protocol::Start),
    Gui(gui::Args),
    Play(play::Args),
    #[command(visible_alias = "analyze")]
    Analyse(analyse::Args),
    Bench(bench::Args),
    Match(tournament::Args),
    #[cfg(feature = "train")]
    Datagen(datagen::Args),
    #[cfg(feature = "train")]
    Train(train::Args),
    #[cfg(feature = "train")]
    Fit(fit::Args),
    #[cfg(feature = "tune")]
    Tune(tune::Args),
    Openings(openings::Args),
    Tablebase(tablebase::Args),
    Perft(perft::Args),
    Report(report::Args),
    Solve(solve::Args),
    Puzzles(puzzles::Args),
    Perftree(perftree::Args),
    Completions(completions::Args),
}

/// Runs the `crossroads` binary. Not part of the library's stable interface.
#[doc(hidden)]
pub fn run_command_line() -> ExitCode {
    let command = parse().command.unwrap_or(Command::Protocol(protocol::Start::Plain));
    // A host ends an engine by leaving.
    let on_closed_output = if matches!(command, Command::Protocol(_)) { 0 } else { OUTPUT_CLOSED };
    let result = match command {
        Command::Protocol(start) => protocol::run(start),
        Command::Gui(args) => gui::run(args),
        Command::Play(args) => play::run(args),
        Command::Analyse(args) => analyse::run(args),
        Command::Bench(args) => bench::run(args),
        Command::Match(args) => tournament::run(args),
        #[cfg(feature = "train")]
        Command::Datagen(args) => datagen::run(args),
        #[cfg(feature = "train")]
        Command::Train(args) => train::run(args),
        #[cfg(feature = "train")]
        Command::Fit(args) => fit::run(args),
        #[cfg(feature = "tune")]
        Command::Tune(args) => tune::run(args),
        Command::Openings(args) => openings::run(args),
        Command::Tablebase(args) => tablebase::run(args),
        Command::Perft(args) => perft::run(args),
        Command::Report(args) => report::run(args),
        Command::Solve(args) => solve::run(args),
        Command::Puzzles(args) => puzzles::run(args),
        Command::Perftree(args) => perftree::run(args),
        Command::Completions(args) => completions::run(args, Cli::command()),
    };
    result.unwrap_or_else(|error| {
        let reader_left = error.downcast_ref::<io::Error>().is_some_and(|e| e.kind() == io::ErrorKind::BrokenPipe);
        if reader_left {
            return on_closed_output.into();
        }
        terminal::complain(format_args!("error: {error:#}"));
        ExitCode::from(BAD_INPUT)
    })
}

fn parse() -> Cli {
    let words: Vec<_> = std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned()).collect();
    if let Some(args) = tournament::Args::by_link(std::env::args_os().next().unwrap_or_default().as_ref(), &words) {
        return Cli { command: Some(Command::Match(args)) };
    }
    // An engine starts sooner without building the parser.
    if words.is_empty() {
        return Cli { command: None };
    }
    Cli::try_parse().unwrap_or_else(|error| {
        if let Some(start) = protocol::Start::from_arguments(&words) {
            return Cli { command: Some(Command::Protocol(start)) };
        }
        // At a terminal, clap would echo a bad argument's escape codes along with its own.
        if error.use_stderr() && words.iter().any(|word| word.contains(char::is_control)) {
            terminal::complain(error);
            std::process::exit(BAD_INPUT.into());
        }
        error.exit()
    })
}
