//! Checks the games on standard input: that every move is legal, and that each result is the one that the rules give.
//!
//!     cargo run --example check_pgn < games.pgn

use std::error::Error;
use std::io;
use std::process::ExitCode;

use crossroads::pgn::{self, Reader, Record};

fn main() -> ExitCode {
    let mut games = 0;
    let mut faults = 0;
    for record in Reader::new(io::stdin()) {
        games += 1;
        if let Err(fault) = check(record) {
            println!("game {games}: {fault}");
            faults += 1;
        }
    }
    println!("{games} games, {faults} with a fault");
    if faults == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn check(record: Result<Record, pgn::Error>) -> Result<(), Box<dyn Error>> {
    let record = record?;
    let game = record.game()?;
    if let Some(outcome) = game.outcome()
        && let Some(given) = record.result
        && given != outcome.into()
    {
        return Err(format!("it is given as {given}, but by the rules it is {outcome}").into());
    }
    Ok(())
}
