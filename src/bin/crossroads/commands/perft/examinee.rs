//! The other engine as the generator of a diagnosis. It is restarted after a crash, and held to the time limit.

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
    /// What is added to the deadline once the next question is asked.
    grace: Duration,
}

impl<'a> Examinee<'a> {
    pub fn start(command: &'a str, args: &'a Args) -> Result<Self, Error> {
        let engine = Some(OtherEngine::start(command, args)?);
        Ok(Self { command, args, engine, patience: args.timeout(), deadline: None, grace: Duration::ZERO })
    }

    /// Sets the limits for the next count, and for the questions that follow if it is wrong.
    pub fn limit(&mut self, patience: Duration, deadline: Option<Instant>) {
        self.patience = patience;
        self.deadline = deadline;
        self.grace = GRACE;
    }

    fn time_left(&self) -> Duration {
        self.deadline.map_or(Duration::MAX, |deadline| deadline.saturating_duration_since(Instant::now()))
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
        self.deadline = self.deadline.map(|deadline| deadline + std::mem::take(&mut self.grace));

        let start = Instant::now();
        engine.timeout = wait;
        match engine.ask(root, moves, depth) {
            Ok(answer) => {
                self.engine = Some(engine);
                Ok(answer)
            }
            Err(error) if start.elapsed() < wait => Err(NoAnswer::Failed(error.to_string())),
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
