//! The `crossroads` program: one file or folder a subcommand, and all that touches files, processes and terminals.

mod analyse;
mod arena;
mod bench;
mod completions;
#[cfg(feature = "train")]
mod datagen;
mod files;
mod openings;
mod perft;
mod perftree;
mod play;
mod protocol;
mod report;
mod shard;
mod tablebase;
mod terminal;
mod tournament;
#[cfg(feature = "train")]
mod train;
#[cfg(feature = "train")]
mod training;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser};

/// The exit status for input that cannot be used, which is also clap's.
const BAD_INPUT: u8 = 2;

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
    Play(play::Args),
    #[command(visible_alias = "analyze")]
    Analyse(analyse::Args),
    Bench(bench::Args),
    Match(tournament::Args),
    #[cfg(feature = "train")]
    Datagen(datagen::Args),
    #[cfg(feature = "train")]
    Train(train::Args),
    Openings(openings::Args),
    Tablebase(tablebase::Args),
    Perft(perft::Args),
    Report(report::Args),
    Perftree(perftree::Args),
    Completions(completions::Args),
}

/// Runs the `crossroads` binary. Not part of the library's stable interface.
#[doc(hidden)]
pub fn run_command_line() -> ExitCode {
    let result = match Cli::parse().command.unwrap_or(Command::Protocol(protocol::Start::Plain)) {
        Command::Protocol(start) => protocol::run(start),
        Command::Play(args) => play::run(args),
        Command::Analyse(args) => analyse::run(args),
        Command::Bench(args) => bench::run(args),
        Command::Match(args) => tournament::run(args),
        #[cfg(feature = "train")]
        Command::Datagen(args) => datagen::run(args),
        #[cfg(feature = "train")]
        Command::Train(args) => train::run(args),
        Command::Openings(args) => openings::run(args),
        Command::Tablebase(args) => tablebase::run(args),
        Command::Perft(args) => perft::run(args),
        Command::Report(args) => report::run(args),
        Command::Perftree(args) => perftree::run(args),
        Command::Completions(args) => completions::run(args, Cli::command()),
    };
    result.unwrap_or_else(|error| {
        let reader_left = error.downcast_ref::<io::Error>().is_some_and(|e| e.kind() == io::ErrorKind::BrokenPipe);
        if reader_left {
            return ExitCode::SUCCESS;
        }
        let _ = writeln!(io::stderr(), "error: {error:#}");
        ExitCode::from(BAD_INPUT)
    })
}
