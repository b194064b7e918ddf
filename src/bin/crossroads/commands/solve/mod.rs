//! `crossroads solve`: runs a suite of test positions on our engine or another.

mod conditions;
mod problem;

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::{Duration, Instant};
use std::{env, fmt};

use anyhow::{Context, Result};
use clap::{ValueHint, value_parser};
use crossroads::notation::text::{Lines, excerpt};
use crossroads::puzzles::SUITE;
use crossroads::replies::Reply;
use crossroads::rules::{ByColor, Game};
use serde_json::{Value, json};

use self::problem::{Problem, read_suite};
use super::perft::other_engine::{launch_with_options, start_engine};
use crate::arena::clock::{Clock, Limits, TimeControl};
use crate::arena::engine::{Engine, Launch, Turn};
use crate::files;
use crate::json::{self, UciScore};

/// The time for each position when no limit is given.
const DEFAULT_MOVETIME: Duration = Duration::from_secs(1);

const EXAMPLES: &str = "\
Examples:
  crossroads solve --movetime 200
  crossroads solve suite.epd --engine ./my-engine --nodes 100000

The exit status is 0 if all are solved, 1 if some are not and 2 for bad input.";

/// Run a suite of EPD positions with `bm`, `am` or `dm`, and print what was solved and how fast
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The suite; `-` is standard input [default: the built-in puzzles]
    file: Option<PathBuf>,
    /// The UCI engine to start [default: this one]
    #[arg(long, value_name = "CMD", value_hint = ValueHint::CommandString)]
    engine: Option<String>,
    /// Set an option of the engine; may be repeated
    #[arg(long, value_name = "NAME=VALUE")]
    option: Vec<String>,
    /// The milliseconds for each position [default: 1000, unless another limit is given]
    #[arg(long, value_name = "MS", value_parser = value_parser!(u32).range(1..))]
    movetime: Option<u32>,
    /// The nodes for each position
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// The depth for each position
    #[arg(long, value_name = "PLIES", value_parser = value_parser!(u32).range(1..))]
    depth: Option<u32>,
    /// Print a line of JSON for each position
    #[arg(long)]
    json: bool,
}

impl Args {
    fn time_control(&self) -> TimeControl {
        if let Some(milliseconds) = self.movetime {
            TimeControl::PerMove(Duration::from_millis(milliseconds.into()))
        } else if self.nodes.is_some() || self.depth.is_some() {
            TimeControl::Unlimited
        } else {
            TimeControl::PerMove(DEFAULT_MOVETIME)
        }
    }

    fn limits(&self, launch: &Launch) -> Limits {
        // There is no loss on time here, so the engine gets a wide margin.
        Limits { time: self.time_control(), margin: launch.timeouts.ping, nodes: self.nodes, depth: self.depth }
    }
}

pub fn run(args: Args) -> Result<ExitCode> {
    let problems = match &args.file {
        Some(path) => read_suite_file(path).with_context(|| path.display().to_string())?,
        None => read_suite(Lines::new(SUITE.as_bytes()))?,
    };
    let command = match &args.engine {
        Some(command) => command.clone(),
        None => env::current_exe()?.display().to_string(),
    };
    let launch = launch_with_options(&command, &args.option);
    let limits = args.limits(&launch);
    let mut engine = start_engine(&launch)?;

    let mut out = io::stdout();
    let mut total = Tally::default();
    let mut by_theme: BTreeMap<&str, Tally> = BTreeMap::new();
    for problem in &problems {
        let attempt =
            attempt(problem, &limits, &mut engine).with_context(|| format!("{}: {command}", problem.name()))?;
        total.add(&attempt);
        if let Some(theme) = &problem.theme {
            by_theme.entry(theme).or_default().add(&attempt);
        }
        if args.json {
            json::print(to_json(problem, &attempt))?;
        } else {
            writeln!(out, "{}", describe(problem, &attempt))?;
        }
    }
    if !args.json {
        for (theme, tally) in by_theme {
            writeln!(out, "{}: {tally}", excerpt(theme))?;
        }
        writeln!(out, "{total}")?;
    }
    Ok(if total.solved == total.posed { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn read_suite_file(path: &Path) -> Result<Vec<Problem>> {
    read_suite(files::lines(path)?)
}

/// An engine's answer to one problem.
struct Attempt {
    reply: Reply,
    /// If the answer is right, the point of the search from which it stayed right.
    solved_after: Option<Effort>,
}

/// How far a search has come.
#[derive(Clone, Copy)]
struct Effort {
    time: Duration,
    nodes: u64,
}

fn attempt(problem: &Problem, limits: &Limits, engine: &mut Engine) -> Result<Attempt> {
    engine.new_game()?;
    let game = Game::new(problem.position.clone());
    let clocks = ByColor([Clock::new(limits.time); 2]);
    let start = Instant::now();
    let mut right_since = None;
    let reply = engine.think(Turn { game: &game, clocks: &clocks, limits }, |_, reply| {
        let is_right = reply.pv.first().is_some_and(|name| problem.is_solved_by(name, reply.score));
        if !is_right {
            right_since = None;
        } else if right_since.is_none() {
            right_since = Some(Effort { time: start.elapsed(), nodes: reply.nodes() });
        }
    })?;

    let whole_search = Effort { time: reply.time, nodes: reply.nodes() };
    let is_solved = problem.is_solved_by(&reply.mv, reply.score);
    Ok(Attempt { reply, solved_after: is_solved.then_some(right_since.unwrap_or(whole_search)) })
}

/// The line that is printed for one problem.
fn describe(problem: &Problem, attempt: &Attempt) -> String {
    let name = problem.name();
    let position = &problem.position;
    let reply = &attempt.reply;
    let played = match position.parse_move(&reply.mv) {
        Ok(mv) => position.san_unchecked(mv),
        Err(_) => excerpt(&reply.mv),
    };
    match attempt.solved_after {
        Some(Effort { time, nodes }) => {
            format!("solved  {name}: {played} after {:.3} s and {nodes} nodes", time.as_secs_f64())
        }
        None => format!("missed  {name}: {played} {{{reply}}}"),
    }
}

/// The object that `--json` prints for one problem.
fn to_json(problem: &Problem, attempt: &Attempt) -> Value {
    let reply = &attempt.reply;
    let best_move = problem.position.parse_move(&reply.mv).ok();
    let effort_json = |Effort { time, nodes }| json!({ "seconds": time.as_secs_f64(), "nodes": nodes });
    json!({
        "line": problem.line,
        "id": problem.id,
        "theme": problem.theme,
        "fen": problem.position.to_string(),
        "solved": attempt.solved_after.is_some(),
        "solved_after": attempt.solved_after.map(effort_json),
        "bestmove": best_move.map(|mv| mv.to_string()),
        "score": reply.score.map(UciScore::from),
        "depth": reply.depth,
        "nodes": reply.nodes(),
        "seconds": reply.time.as_secs_f64(),
    })
}

/// The score over a group of problems.
#[derive(Default)]
struct Tally {
    posed: usize,
    solved: usize,
    /// The time taken to find the solutions. Problems that were missed add nothing.
    time: Duration,
}

impl Tally {
    fn add(&mut self, attempt: &Attempt) {
        self.posed += 1;
        if let Some(effort) = attempt.solved_after {
            self.solved += 1;
            self.time += effort.time;
        }
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} of {} solved, in {:.3} s together", self.solved, self.posed, self.time.as_secs_f64())
    }
}
