//! The `crossroads` program. It knows flags, files, terminals and other processes, and leaves the game to the library.

mod arena;
mod commands;
mod files;
mod json;
mod page;
mod shard;
mod summary;
mod system;
mod tablebase_flag;
mod terminal;
mod threads;

use std::io;
use std::process::ExitCode;

use commands::{BAD_INPUT, Command};

/// The exit status when standard output is closed early, as for a death by SIGPIPE. It is not 0, because the work may
/// be unfinished or may have found a fault.
const OUTPUT_CLOSED: u8 = 141;

fn main() -> ExitCode {
    let command = Command::from_arguments();
    let is_engine = matches!(command, Command::Protocol(_));
    match command.run() {
        Ok(status) => status,
        // Closing the pipe is an ordinary way for a host to end an engine.
        Err(error) if is_broken_pipe(&error) && is_engine => ExitCode::SUCCESS,
        Err(error) if is_broken_pipe(&error) => ExitCode::from(OUTPUT_CLOSED),
        Err(error) => {
            terminal::complain(format_args!("error: {error:#}"));
            ExitCode::from(BAD_INPUT)
        }
    }
}

fn is_broken_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
