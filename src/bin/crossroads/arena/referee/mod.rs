//! Plays one game, by our own rules and our own clocks.

pub mod adjudication;
mod checks;
mod finish;
mod notes;

use std::sync::Arc;

use anyhow::{Result, bail};
use crossroads::notation::parse_typed_move;
use crossroads::notation::pgn::{Comment, Ply, Record};
use crossroads::notation::text::excerpt;
use crossroads::replies::Reply;
use crossroads::results::Termination;
use crossroads::rules::{ByColor, Color, Game, GameResult, Move, Position, Rules};

use self::adjudication::{Adjudication, Adjudicator};
pub use self::checks::Checks;
use self::checks::Statement;
pub use self::finish::{Finish, Wording};
pub use self::notes::{FIGURES, Notes};
use super::clock::{Clock, ClockRules};
use super::engine::{Answer, Engine, Failure, StartError, Turn};
use super::player::Player;
use super::supervisor::Supervisor;

/// A player at the board, with its process if one is still fit to use.
pub struct Seat<'a> {
    pub player: &'a Player,
    pub engine: Option<Engine>,
}

/// A move that has just been played.
#[derive(Clone)]
pub struct PlayedMove {
    pub mv: Move,
    /// Both clocks after it.
    pub clocks: ByColor<Clock>,
    /// The engine's score, depth and line, for the position before the move.
    pub reply: Reply,
}

pub struct FinishedGame {
    pub opening: Box<Game>,
    /// The moves with their comments, and the result. The referee gives it no tags.
    pub record: Record,
    pub finish: Finish,
}

/// All that is the same for every game of a run.
pub struct Referee {
    pub rules: Rules,
    pub clock_rules: ClockRules,
    pub adjudication: Adjudication,
    pub checks: Checks,
    pub notes: Notes,
    /// How a game's last comment tells its end.
    pub wording: Wording,
    pub supervisor: Arc<Supervisor>,
}

impl Referee {
    /// Plays on from `opening`. An engine that forfeits, or that needs a new process, is dropped from its seat.
    ///
    /// It returns `None` if the run is cancelled, and an error if an engine cannot be started as it was before.
    pub fn play(
        &self,
        seats: &mut ByColor<Seat>,
        opening: &Game,
        on_move: &mut dyn FnMut(PlayedMove),
    ) -> Result<Option<FinishedGame>> {
        let game = Game::replay(opening.start().clone().with_rules(self.rules), opening.moves().iter().copied());
        let mut record = Record::from(&game);
        for ply in &mut record.main_line.plies {
            ply.comments.push(Comment::Book.to_string());
        }
        let finish = match self.prepare(seats)? {
            Some(forfeit) => forfeit,
            None => self.play_moves(seats, game, &mut record.main_line.plies, on_move),
        };
        // A scheduler that cancels a job signals the engines along with us, which is no fault of theirs.
        if self.supervisor.is_cancelled() && (finish.is_breakdown() || finish.termination == Termination::Time) {
            return Ok(None);
        }

        let reason = finish.reason(self.wording);
        for color in Color::ALL {
            let Seat { player, engine: Some(engine) } = &mut seats[color] else { continue };
            let restarts = player.restart.unwrap_or(engine.description.needs_restart);
            let has_forfeited = finish.termination.is_forfeit() && finish.result == GameResult::Win(!color);
            if engine.end_game(finish.result, &reason).is_err() || restarts || has_forfeited {
                seats[color].engine = None;
            }
        }
        match record.main_line.plies.last_mut().and_then(|ply| ply.comments.last_mut()) {
            Some(comment) => *comment += &format!(", {reason}"),
            None => record.main_line.comments.push(reason),
        }
        record.result = Some(finish.result);
        Ok(Some(FinishedGame { opening: Box::new(opening.clone()), record, finish }))
    }

    /// Gives each seat an engine that is ready for a new game, or returns the forfeit of one that is not.
    fn prepare(&self, seats: &mut ByColor<Seat>) -> Result<Option<Finish>> {
        for color in Color::ALL {
            let Seat { player, engine: seated } = &mut seats[color];
            let engine = match seated.take().map_or_else(|| Engine::start(&player.launch, &self.supervisor), Ok) {
                Ok(engine) => seated.insert(engine),
                Err(StartError::Handshake { failure, last_words, .. }) => {
                    return Ok(Some(self.breakdown(color, player, failure, &last_words)));
                }
                Err(error) => bail!("{} {error}", player.name),
            };
            if let Err(failure) = engine.new_game() {
                return Ok(Some(self.breakdown(color, player, failure, &engine.last_words(failure))));
            }
        }
        Ok(None)
    }

    fn play_moves(
        &self,
        seats: &mut ByColor<Seat>,
        mut game: Game,
        plies: &mut Vec<Ply>,
        on_move: &mut dyn FnMut(PlayedMove),
    ) -> Finish {
        let mut clocks = ByColor::from_fn(|color| {
            let moved_first = color == game.start().side_to_move();
            let book_moves = (game.moves().len() + usize::from(moved_first)) / 2;
            Clock::after_opening(seats[color].player.limits.time, self.clock_rules, book_moves)
        });
        let mut adjudicator = Adjudicator::new(self.adjudication);
        let mut opponents_score = None;
        loop {
            let side = game.position().side_to_move();
            let player = seats[side].player;
            let opponent = seats[!side].player;
            let engine = seats[side].engine.as_mut().expect("both seats are prepared");

            let mut lines = Vec::new();
            let listen = |line: &str, _: &Reply| {
                if self.checks.wants(line) || self.notes.wants(line) {
                    lines.push(line.to_owned());
                }
            };
            let reply = match engine.think(Turn { game: &game, clocks: &clocks, limits: &player.limits }, listen) {
                Ok(reply) => reply,
                Err(Failure::TimedOut) if clocks[side].left.is_some() => {
                    return Finish::forfeit(side, Termination::Time, "loses on time");
                }
                Err(failure) => return self.breakdown(side, player, failure, &engine.last_words(failure)),
            };
            let statement = Statement { player, game: &game, lines: &lines, reply: &reply, opponent, opponents_score };
            self.checks.check(&statement, &self.supervisor);
            opponents_score = reply.score;

            let mv = match engine.interpret(game.position(), &reply) {
                Answer::Move(mv) => mv,
                Answer::Claim(result) if player.is_trusted => return Finish::new(result, Termination::Adjudication),
                // By the rules the game is not over, so an engine that says otherwise gives it up.
                Answer::Claim(_) | Answer::Resignation => {
                    return Finish::new(GameResult::Win(!side), Termination::Resignation);
                }
                Answer::Illegal(text) => return self.illegal_move(player, game.position(), &reply.mv, &text),
            };
            clocks[side].charge(reply.time);
            clocks[!side].wait(player.limits.time, reply.time);
            game.play_unchecked(mv);
            let mut ply = Ply::from(mv);
            ply.comments.push(self.notes.comment(&reply, &lines, clocks[side].left));
            plies.push(ply);

            let finish = match game.outcome() {
                Some(outcome) => Some(Finish::new(outcome.into(), Termination::Rule(outcome.ending))),
                None => adjudicator.judge(game.position(), plies.len(), &reply, player.is_trusted),
            };
            if finish.is_none() {
                engine.ponder(Turn { game: &game, clocks: &clocks, limits: &player.limits }, &reply);
            }
            on_move(PlayedMove { mv, clocks, reply });
            if let Some(finish) = finish {
                return finish;
            }
        }
    }

    /// The loss of an engine that has ended or stopped answering.
    fn breakdown(&self, loser: Color, player: &Player, failure: Failure, last_words: &str) -> Finish {
        if !self.supervisor.is_cancelled() {
            if !last_words.is_empty() {
                self.supervisor.warn(format_args!("{} has ended{last_words}", player.name));
            }
            if self.checks.for_scripts {
                self.supervisor.warn_for_scripts(format_args!("Engine {} is not responsive", player.name));
            }
        }
        let termination = if matches!(failure, Failure::Exited(_)) { Termination::Crash } else { Termination::Stall };
        Finish::forfeit(loser, termination, failure)
    }

    /// The loss of an engine that has answered with `given`, which is `coordinates` in the usual spelling.
    fn illegal_move(&self, player: &Player, position: &Position, given: &str, coordinates: &str) -> Finish {
        let given = excerpt(given);
        let rule = parse_typed_move(position, coordinates).err().unwrap_or("the protocol has no such spelling".into());
        let offence = format!("makes an illegal move: {given} in {position}: {rule}");
        if self.checks.for_scripts {
            self.supervisor.warn_for_scripts(format_args!("Illegal move {given} played by {}", player.name));
        }
        self.supervisor.warn(format_args!("{} {offence}", player.name));
        Finish::forfeit(position.side_to_move(), Termination::IllegalMove, offence).with_remark(&given)
    }
}
