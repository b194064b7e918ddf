//! The list of subcommands. Each has a file or a folder here, which reads its flags and prints its output.

mod analyse;
mod bench;
mod completions;
#[cfg(feature = "train")]
mod datagen;
#[cfg(feature = "train")]
mod fit;
mod gui;
mod r#match;
mod openings;
mod perft;
mod perftree;
mod play;
mod protocol;
mod puzzles;
#[cfg(feature = "train")]
mod relabel;
mod report;
mod solve;
mod tablebase;
#[cfg(feature = "train")]
mod train;
#[cfg(feature = "tune")]
mod tune;

use std::env;
use std::ffi::OsString;
use std::process::{self, ExitCode};

use clap::{CommandFactory, Parser};

use crate::terminal;

/// The exit status for input that cannot be used, which is also clap's.
pub const BAD_INPUT: u8 = 2;

/// Each subcommand that not every build has, with the feature that adds it.
const OPTIONAL_COMMANDS: [(&str, &str); 5] =
    [("datagen", "train"), ("train", "train"), ("relabel", "train"), ("fit", "train"), ("tune", "tune")];

/// An engine for Crossroads Chess. With no command, it reads UCI, USI, UCCI or XBoard from standard input.
#[derive(Parser)]
#[command(name = "crossroads", version)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(clap::Subcommand)]
pub enum Command {
    #[command(flatten)]
    Protocol(protocol::Start),
    Gui(gui::Args),
    Play(play::Args),
    #[command(visible_alias = "analyze")]
    Analyse(analyse::Args),
    Bench(bench::Args),
    Match(r#match::Args),
    #[cfg(feature = "train")]
    Datagen(datagen::Args),
    #[cfg(feature = "train")]
    Train(train::Args),
    #[cfg(feature = "train")]
    Relabel(relabel::Args),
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

impl Command {
    /// The command that the program's arguments name. It ends the program if they ask for help or cannot be read.
    pub fn from_arguments() -> Self {
        let mut arguments: Vec<OsString> = env::args_os().collect();
        let program = arguments.first().cloned().unwrap_or_default();
        let words: Vec<_> = arguments.iter().skip(1).map(|word| word.to_string_lossy().into_owned()).collect();
        // Under the name of another match runner, the program stands in for that runner.
        if let Some(args) = r#match::Args::by_link(program.as_ref(), &words) {
            return Self::Match(args);
        }
        // This is how a GUI starts an engine, and it starts sooner if clap's parser is never built.
        if words.is_empty() {
            return Self::Protocol(protocol::Start::Plain);
        }
        if words[0] == "report" {
            report::respell_sprt_flag(&mut arguments);
        }
        let error = match Cli::try_parse_from(arguments) {
            Ok(cli) => return cli.command.unwrap_or(Self::Protocol(protocol::Start::Plain)),
            Err(error) => error,
        };
        // What is not a subcommand may be a command of the protocol, such as `go depth 5`.
        if let Some(start) = protocol::Start::from_arguments(&words) {
            return Self::Protocol(start);
        }
        if let Some(message) = explain_missing_command(&Cli::command(), &words) {
            terminal::complain(format_args!("error: {message}"));
            process::exit(BAD_INPUT.into());
        }
        // At a terminal, clap would echo a bad argument's escape codes along with its own.
        if error.use_stderr() && words.iter().any(|word| word.contains(char::is_control)) {
            terminal::complain(error);
            process::exit(BAD_INPUT.into());
        }
        error.exit()
    }

    /// Runs the command, and returns the program's exit status.
    pub fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Self::Protocol(start) => protocol::run(start),
            Self::Gui(args) => gui::run(args),
            Self::Play(args) => play::run(args),
            Self::Analyse(args) => analyse::run(args),
            Self::Bench(args) => bench::run(args),
            Self::Match(args) => r#match::run(args),
            #[cfg(feature = "train")]
            Self::Datagen(args) => datagen::run(args),
            #[cfg(feature = "train")]
            Self::Train(args) => train::run(args),
            #[cfg(feature = "train")]
            Self::Relabel(args) => relabel::run(args),
            #[cfg(feature = "train")]
            Self::Fit(args) => fit::run(args),
            #[cfg(feature = "tune")]
            Self::Tune(args) => tune::run(args),
            Self::Openings(args) => openings::run(args),
            Self::Tablebase(args) => tablebase::run(args),
            Self::Perft(args) => perft::run(args),
            Self::Report(args) => report::run(args),
            Self::Solve(args) => solve::run(args),
            Self::Puzzles(args) => puzzles::run(args),
            Self::Perftree(args) => perftree::run(args),
            Self::Completions(args) => completions::run(args, Cli::command()),
        }
    }
}

/// Says how to get the subcommand that the arguments ask for, if `program` was built without it.
fn explain_missing_command(program: &clap::Command, arguments: &[String]) -> Option<String> {
    let asked = arguments.iter().find(|word| *word != "help")?;
    let (name, feature) = OPTIONAL_COMMANDS.into_iter().find(|(name, _)| name == asked)?;
    if program.find_subcommand(name).is_some() {
        return None;
    }
    Some(format!(
        "this build lacks `{name}`, which needs `--features {feature}`\n\
         In the folder of the source, run: cargo install --locked --path . --features {feature}"
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_missing_subcommand_names_its_feature() {
        let program = clap::Command::new("crossroads").subcommand(clap::Command::new("fit"));
        let explain = |line: &str| {
            let arguments: Vec<_> = line.split(' ').map(String::from).collect();
            explain_missing_command(&program, &arguments)
        };
        assert!(explain("datagen out.bin").unwrap().contains("`datagen`, which needs `--features train`"));
        assert!(explain("help tune").unwrap().contains("`tune`, which needs `--features tune`"));
        assert_eq!(explain("fit --unknown"), None);
        assert_eq!(explain("openings train"), None);
    }
}
