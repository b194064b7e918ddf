//! Plays one game, by our own rules and our own clocks.

use std::io;

use super::adjudication::{Adjudication, Adjudicator};
use super::clock::Clock;
use super::driver::{Driver, StartError};
use super::player::Player;
use super::process::{self, Failure};
use crate::notation::pgn::{Ply, Record};
use crate::notation::text::excerpt;
use crate::results::Termination;
use crate::rules::{ByColor, Color, Game, GameResult};

/// A player at the board, with its process if one is still fit to use.
pub struct Seat<'a> {
    pub player: &'a Player,
    pub engine: Option<Driver>,
}

/// Why a game has no result.
pub enum Abort {
    Interrupted,
    /// The system would not start this engine, which is not the engine's fault.
    Spawn(String, io::Error),
}

/// How a game ended.
pub struct Finish {
    pub result: GameResult,
    pub termination: Termination,
    /// A sentence such as `Red loses on time`.
    pub reason: String,
}

impl Finish {
    fn new(result: GameResult, termination: Termination) -> Self {
        let reason = match result {
            GameResult::Win(winner) => format!("{winner} wins by {termination}"),
            GameResult::Draw => format!("Draw by {termination}"),
        };
        Self { result, termination, reason }
    }

    fn forfeit(loser: Color, termination: Termination, deed: impl std::fmt::Display) -> Self {
        Self { result: GameResult::Win(!loser), termination, reason: format!("{loser} {deed}") }
    }

    fn failure(loser: Color, failure: Failure) -> Self {
        let termination = if matches!(failure, Failure::Exited(_)) { Termination::Crash } else { Termination::Stall };
        Self::forfeit(loser, termination, failure)
    }
}

/// Plays on from `opening`. The record has comments but no tags. An engine that forfeits is dropped from its seat.
pub fn play(seats: &mut ByColor<Seat>, opening: Game, rules: Adjudication) -> Result<(Record, Finish), Abort> {
    let mut record = Record::from(&opening);
    record.main_line.plies.iter_mut().for_each(|ply| ply.comments.push("book".into()));
    let finish = play_moves(seats, opening, rules, &mut record.main_line.plies)?;
    if let (GameResult::Win(winner), true) = (finish.result, finish.termination.is_forfeit()) {
        // A scheduler that cancels a job signals the engines along with us.
        seats[!winner].engine = None;
        if process::is_interrupted() {
            return Err(Abort::Interrupted);
        }
    }
    match record.main_line.plies.last_mut().and_then(|ply| ply.comments.last_mut()) {
        Some(comment) => *comment += &format!(", {}", finish.reason),
        None => record.main_line.comments.push(finish.reason.clone()),
    }
    record.result = Some(finish.result);
    Ok((record, finish))
}

fn play_moves(
    seats: &mut ByColor<Seat>,
    mut game: Game,
    rules: Adjudication,
    plies: &mut Vec<Ply>,
) -> Result<Finish, Abort> {
    let mut clocks = ByColor::from_fn(|color| Clock::new(seats[color].player.time));
    let mut ready = Vec::new();
    for (color, Seat { player, engine }) in Color::ALL.into_iter().zip(&mut seats.0) {
        let engine = match engine.take().filter(|_| !player.restart).map_or_else(|| Driver::start(&player.launch), Ok) {
            Ok(started) => engine.insert(started),
            Err(StartError::Spawn(error)) => return Err(Abort::Spawn(player.name.clone(), error)),
            Err(StartError::Handshake { failure, .. }) => return Ok(Finish::failure(color, failure)),
            Err(error) => return Ok(Finish::forfeit(color, Termination::Crash, error)),
        };
        if let Err(failure) = engine.new_game() {
            return Ok(Finish::failure(color, failure));
        }
        ready.push((*player, engine));
    }

    let mut adjudicator = Adjudicator::new(rules);
    loop {
        let side = game.position().side_to_move();
        let (player, engine) = &mut ready[side as usize];
        let reply = match player.think(engine, &game, &clocks) {
            Ok(reply) => reply,
            Err(Failure::TimedOut) if clocks[side].left.is_some() => {
                return Ok(Finish::forfeit(side, Termination::Time, "loses on time"));
            }
            Err(failure) => return Ok(Finish::failure(side, failure)),
        };
        let Ok(mv) = player.launch.dialect.parse_move(game.position(), &reply.mv) else {
            return Ok(match reply.mv.as_str() {
                "resign" => Finish::new(GameResult::Win(!side), Termination::Resignation),
                text => {
                    Finish::forfeit(side, Termination::IllegalMove, format!("makes an illegal move: {}", excerpt(text)))
                }
            });
        };
        clocks[side].charge(reply.time);
        game.play_unchecked(mv);
        plies.push(Ply { comments: vec![reply.to_string()], ..mv.into() });
        if let Some(outcome) = game.outcome() {
            return Ok(Finish::new(outcome.into(), Termination::Rule(outcome.ending)));
        }
        if let Some(result) = adjudicator.adjudicate(game.position(), plies.len(), reply.score) {
            return Ok(Finish::new(result, Termination::Adjudication));
        }
    }
}
