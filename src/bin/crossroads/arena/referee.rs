//! Plays one game, by our own rules and our own clocks.

use std::io;

use crossroads::notation::pgn::{Ply, Record};
use crossroads::notation::text::excerpt;
use crossroads::replies::Reply;
use crossroads::results::Termination;
use crossroads::rules::{ByColor, Color, Game, GameResult};

use super::adjudication::Adjudicator;
use super::checks::Checks;
use super::clock::Clock;
use super::driver::{Driver, StartError};
use super::like::{Like, usual_reason};
use super::log;
use super::player::Player;
use super::process::{self, Failure};
use super::reply::{Quotes, comment};
use super::tournament::Tournament;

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
    /// What Cute Chess puts after its own sentence.
    remark: String,
}

impl Finish {
    /// The reason in the words of another runner.
    pub fn reason_like(&self, like: Like) -> String {
        let usual = usual_reason(self.result, self.termination);
        match like {
            Like::Crossroads => self.reason.clone(),
            Like::Cutechess if !self.remark.is_empty() => format!("{usual}: {}", self.remark),
            _ => usual,
        }
    }

    fn new(result: GameResult, termination: Termination) -> Self {
        let reason = match result {
            GameResult::Win(winner) => format!("{winner} wins by {termination}"),
            GameResult::Draw => format!("Draw by {termination}"),
        };
        Self { result, termination, reason, remark: String::new() }
    }

    fn forfeit(loser: Color, termination: Termination, deed: impl std::fmt::Display) -> Self {
        Self { result: GameResult::Win(!loser), termination, reason: format!("{loser} {deed}"), remark: String::new() }
    }

    fn failure(loser: Color, player: &Player, failure: Failure, last_words: &str) -> Self {
        if !last_words.is_empty() && !process::is_interrupted() {
            log::warn(format_args!("{} has ended{last_words}", player.name));
        }
        let termination = if matches!(failure, Failure::Exited(_)) { Termination::Crash } else { Termination::Stall };
        Self::forfeit(loser, termination, failure)
    }
}

/// Plays on from `opening`. The record has comments but no tags. An engine that forfeits is dropped from its seat.
pub fn play(seats: &mut ByColor<Seat>, opening: &Game, tournament: &Tournament) -> Result<(Record, Finish), Abort> {
    let opening = Game::replay(opening.start().clone().with_rules(tournament.rules), opening.moves().iter().copied());
    let mut record = Record::from(&opening);
    record.main_line.plies.iter_mut().for_each(|ply| ply.comments.push("book".into()));
    let mut finish = play_moves(seats, opening, tournament, &mut record.main_line.plies)?;
    // In a game's comment, fastchess too names an illegal move.
    let names_move = tournament.schedule.like == Like::Fastchess && finish.termination == Termination::IllegalMove;
    finish.reason = finish.reason_like(if names_move { Like::Cutechess } else { tournament.schedule.like });
    if let (GameResult::Win(winner), true) = (finish.result, finish.termination.is_forfeit()) {
        // A scheduler that cancels a job signals the engines along with us.
        seats[!winner].engine = None;
        if process::is_interrupted() {
            return Err(Abort::Interrupted);
        } else if tournament.checks.as_fastchess
            && matches!(finish.termination, Termination::Crash | Termination::Stall)
        {
            log::warn_as_fastchess(format_args!("Engine {} is not responsive", seats[!winner].player.name));
        }
    }
    seats.0.iter_mut().for_each(|seat| _ = seat.engine.take_if(|engine| engine.end_game().is_err()));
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
    tournament: &Tournament,
    plies: &mut Vec<Ply>,
) -> Result<Finish, Abort> {
    let mut clocks = ByColor::from_fn(|color| Clock::new(seats[color].player.time));
    let mut ready = Vec::new();
    for (color, Seat { player, engine }) in Color::ALL.into_iter().zip(&mut seats.0) {
        let engine = match engine.take().filter(|_| !player.restart).map_or_else(|| Driver::start(&player.launch), Ok) {
            Ok(started) => engine.insert(started),
            Err(StartError::Spawn(error)) => return Err(Abort::Spawn(player.name.clone(), error)),
            Err(StartError::Handshake { failure, last_words, .. }) => {
                return Ok(Finish::failure(color, player, failure, &last_words));
            }
            Err(error) => return Ok(Finish::forfeit(color, Termination::Crash, error)),
        };
        if let Err(failure) = engine.new_game() {
            return Ok(Finish::failure(color, player, failure, &engine.last_words(failure)));
        }
        ready.push((*player, engine));
    }

    let mut adjudicator = Adjudicator::new(tournament.adjudication, tournament.schedule.like);
    let (checks, mut last) = (tournament.checks, None);
    loop {
        let side = game.position().side_to_move();
        let (player, engine) = &mut ready[side as usize];
        let (player, mut lines) = (*player, Vec::new());
        let mut quotes = Quotes::default();
        let listen = |line: &str, _: &Reply| {
            quotes.add_if_wanted(line, &tournament.notes);
            lines.extend(checks.wants(line).then(|| line.to_owned()));
        };
        let reply = match player.think(engine, &game, &clocks, listen) {
            Ok(reply) => reply,
            Err(Failure::TimedOut) if clocks[side].left.is_some() => {
                return Ok(Finish::forfeit(side, Termination::Time, "loses on time"));
            }
            Err(failure) => return Ok(Finish::failure(side, player, failure, &engine.last_words(failure))),
        };
        checks.check(player, &game, &lines, &reply, last);
        last = reply.score.map(|score| (player.name.as_str(), score));
        let in_san = || game.position().parse_san(&reply.mv).ok().filter(|_| player.launch.is_xboard);
        let Some(mv) = player.launch.dialect.parse_move(game.position(), &reply.mv).ok().or_else(in_san) else {
            return Ok(without_move(side, player, &reply.mv, checks));
        };
        clocks[side].charge(reply.time);
        clocks[!side].wait(player.time, reply.time);
        game.play_unchecked(mv);
        let mut ply = Ply::from(mv);
        ply.comments.push(comment(&reply, &quotes, &tournament.notes, clocks[side].left));
        plies.push(ply);
        if let Some(outcome) = game.outcome() {
            return Ok(Finish::new(outcome.into(), Termination::Rule(outcome.ending)));
        }
        if let Some((result, remark)) = adjudicator.adjudicate(game.position(), plies.len(), &reply, player.is_trusted)
        {
            return Ok(Finish { remark: remark.into(), ..Finish::new(result, Termination::Adjudication) });
        }
        player.ponder(engine, &game, &clocks, &reply);
    }
}

/// The end of a game in which `side` has answered with `text`, which is no legal move.
fn without_move(side: Color, player: &Player, text: &str, checks: Checks) -> Finish {
    let results = [GameResult::Win(Color::White), GameResult::Win(Color::Black), GameResult::Draw];
    if let Some(claim) = results.into_iter().find(|result| player.is_trusted && result.to_string() == text) {
        return Finish::new(claim, Termination::Adjudication);
    } else if text == "resign" {
        return Finish::new(GameResult::Win(!side), Termination::Resignation);
    }
    let text = excerpt(text);
    if checks.as_fastchess {
        log::warn_as_fastchess(format_args!("Illegal move {text} played by {}", player.name));
    }
    let finish = Finish::forfeit(side, Termination::IllegalMove, format!("makes an illegal move: {text}"));
    Finish { remark: text, ..finish }
}
