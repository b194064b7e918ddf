//! The engine under test, as a diagnosis uses it: restarted after a crash, and held to the time limit.

use std::time::{Duration, Instant};

use anyhow::Error;
use crossroads::perft::Divided;
use crossroads::perft::diagnosis::{Generator, NoAnswer};
use crossroads::rules::{Move, Position};

use super::args::Args;
use super::other_engine::OtherEngine;

/// How long past the time limit a wrong count may still be examined. That takes many questions, but small ones.
const GRACE: Duration = Duration::from_secs(2);

pub struct Examinee<'a> {
    command: &'a str,
    args: &'a Args,
    /// The running engine. There is none between a failure and the next question.
    engine: Option<OtherEngine>,
    /// How long an answer may take before the engine is taken to hang.
    patience: Duration,
    deadline: Option<Instant>,
    /// Whether the next question is the first since [`Examinee::limit`]. The later ones examine a wrong count.
    is_first_question: bool,
}

impl<'a> Examinee<'a> {
    pub fn start(command: &'a str, args: &'a Args) -> Result<Self, Error> {
        let engine = Some(OtherEngine::start(command, args)?);
        Ok(Self { command, args, engine, patience: args.timeout(), deadline: None, is_first_question: true })
    }

    /// Sets the limits for the next count, and for the questions that follow if it is wrong.
    pub fn limit(&mut self, patience: Duration, deadline: Option<Instant>) {
        self.patience = patience;
        self.deadline = deadline;
        self.is_first_question = true;
    }

    fn time_left(&self) -> Duration {
        let Some(deadline) = self.deadline else { return Duration::MAX };
        let grace = if self.is_first_question { Duration::ZERO } else { GRACE };
        (deadline + grace).saturating_duration_since(Instant::now())
    }
}

impl Generator for Examinee<'_> {
    fn divide(&mut self, root: &Position, moves: &[Move], depth: u32) -> Result<Divided, NoAnswer> {
        let mut engine = match self.engine.take() {
            Some(engine) => engine,
            None => OtherEngine::start(self.command, self.args).map_err(|error| NoAnswer::Lost(error.to_string()))?,
        };
        let wait = self.patience.min(self.time_left());
        if wait.is_zero() {
            return Err(NoAnswer::OutOfTime);
        }
        self.is_first_question = false;

        let start = Instant::now();
        engine.timeout = wait;
        match engine.ask(root, moves, depth) {
            Ok(answer) => {
                self.engine = Some(engine);
                Ok(answer)
            }
            // An error before the wait is over is a crash or a refusal.
            Err(error) if start.elapsed() < wait => Err(NoAnswer::Failed(error.to_string())),
            // The deadline cut the wait short, so the engine is not to blame.
            Err(_) if wait < self.patience => Err(NoAnswer::OutOfTime),
            Err(error) => {
                let seconds = wait.as_secs();
                Err(NoAnswer::Lost(format!(
                    "{error}: it seems to hang, after {seconds} s; --timeout sets a longer wait"
                )))
            }
        }
    }
}
