//! `crossroads solve`: runs a suite of test positions on our engine or another.

use std::collections::BTreeMap;
use std::fmt;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, ensure};
use clap::{ValueHint, value_parser};

use super::perft::other_engine::launch_with_options;
use crate::arena::clock::{Clock, TimeControl};
use crate::arena::driver::Driver;
use crate::arena::player::Player;
use crate::files;
use crossroads::notation::epd::{self, Epd};
use crossroads::notation::text::{Line, Lines, excerpt};
use crossroads::puzzles::SUITE;
use crossroads::replies::Reply;
use crossroads::rules::{ByColor, Game, Move, Position, Score};

/// A suite is held whole, in many times its size.
const MAX_BYTES: u64 = 16 << 20;

/// Run a suite of EPD positions with `bm`, `am` or `dm`, and print what was solved and how fast
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  crossroads solve --movetime 200\n  \
                        crossroads solve suite.epd --engine ./my-engine --nodes 100000\n\n\
                        The exit status is 0 if all are solved, 1 if some are not and 2 for bad input.")]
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
}

struct Problem {
    name: String,
    theme: Option<String>,
    position: Position,
    best: Vec<Move>,
    avoided: Vec<Move>,
    /// The moves within which the engine must announce a win.
    mate_in: Option<u32>,
}

impl Problem {
    fn read(Line { number, text }: &Line) -> Result<Self> {
        let epd: Epd = text.parse()?;
        let moves = |opcode| -> Result<Vec<_>> {
            let read =
                |name: &String| epd.position.parse_san(name).with_context(|| format!("{opcode} {}", excerpt(name)));
            epd.operands(opcode).unwrap_or_default().iter().map(read).collect()
        };
        let (best, avoided) = (moves("bm")?, moves("am")?);
        let mate_in =
            epd.operands("dm").map(|words| words.concat().parse().context("dm needs a number of moves")).transpose()?;
        ensure!(!best.is_empty() || !avoided.is_empty() || mate_in.is_some(), "the position has no bm, am or dm");
        ensure!(Game::new(epd.position.clone()).outcome().is_none(), "the game is over");
        let text = |opcode| epd.operands(opcode).map(|words| excerpt(&words.join(" ")));
        let (name, theme) = (text("id").unwrap_or_else(|| format!("line {number}")), text("theme"));
        Ok(Self { name, theme, position: epd.position, best, avoided, mate_in })
    }

    fn is_solved_by(&self, name: &str, score: Option<Score>) -> bool {
        let is_in_time = |moves| matches!(score, Some(Score::WinIn(plies)) if plies.div_ceil(2) <= moves);
        self.position.parse_move(name).is_ok_and(|mv| {
            (self.best.is_empty() || self.best.contains(&mv))
                && !self.avoided.contains(&mv)
                && self.mate_in.is_none_or(is_in_time)
        })
    }
}

#[derive(Default)]
struct Tally {
    posed: usize,
    solved: usize,
    time: Duration,
}

impl Tally {
    fn add(&mut self, solved_after: Option<Duration>) {
        self.posed += 1;
        self.solved += usize::from(solved_after.is_some());
        self.time += solved_after.unwrap_or_default();
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} of {} solved, in {:.3} s together", self.solved, self.posed, self.time.as_secs_f64())
    }
}

pub fn run(args: Args) -> Result<ExitCode> {
    let problems = match &args.file {
        Some(path) => files::lines(path).map_err(Into::into).and_then(read).with_context(|| path.display().to_string()),
        None => read(Lines::new(SUITE.as_bytes())),
    }?;
    let command = args.engine.map_or_else(|| std::env::current_exe().map(|path| path.display().to_string()), Ok)?;
    let launch = launch_with_options(&command, &args.option);
    let movetime = args.movetime.or((args.nodes.is_none() && args.depth.is_none()).then_some(1000));
    let time = movetime.map_or(TimeControl::Unlimited, |ms| TimeControl::PerMove(Duration::from_millis(ms.into())));
    // No game is at stake, so an engine may be late.
    let player =
        Player { time, margin: Some(launch.timeout), nodes: args.nodes, depth: args.depth, ..Player::new(launch) };
    let mut engine = Driver::start(&player.launch).map_err(|error| anyhow!("{command} {error}"))?;

    let (mut out, mut total, mut themes) = (io::stdout(), Tally::default(), BTreeMap::<_, Tally>::new());
    for problem in &problems {
        let (reply, since) =
            attempt(problem, &player, &mut engine).with_context(|| format!("{}: {command}", problem.name))?;
        let played =
            problem.position.parse_move(&reply.mv).map_or(excerpt(&reply.mv), |mv| problem.position.san_unchecked(mv));
        let theme = problem.theme.as_ref().map(|theme| themes.entry(theme).or_default());
        theme.into_iter().chain([&mut total]).for_each(|tally| tally.add(since.map(|(time, _)| time)));
        if let Some((time, nodes)) = since {
            writeln!(out, "solved  {}: {played} after {:.3} s and {nodes} nodes", problem.name, time.as_secs_f64())?;
        } else {
            writeln!(out, "missed  {}: {played} {{{reply}}}", problem.name)?;
        }
    }
    themes.iter().try_for_each(|(theme, tally)| writeln!(out, "{theme}: {tally}"))?;
    writeln!(out, "{total}")?;
    Ok(if total.solved == total.posed { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn read(lines: Lines) -> Result<Vec<Problem>> {
    let read = |line: io::Result<Line>| {
        let line = line?;
        Problem::read(&line).with_context(|| format!("line {}", line.number))
    };
    let problems: Vec<_> = epd::records(lines.at_most(MAX_BYTES)).map(read).collect::<Result<_>>()?;
    ensure!(!problems.is_empty(), "the suite has no positions");
    Ok(problems)
}

/// The engine's answer and, if that is right, the time and nodes from which it stayed so.
fn attempt(problem: &Problem, player: &Player, engine: &mut Driver) -> Result<(Reply, Option<(Duration, u64)>)> {
    engine.new_game()?;
    let (game, clocks) = (Game::new(problem.position.clone()), ByColor([Clock::new(player.time); 2]));
    let (start, mut since) = (Instant::now(), None);
    let reply = player.think(engine, &game, &clocks, |_, reply| {
        let is_right = reply.pv.first().is_some_and(|name| problem.is_solved_by(name, reply.score));
        since = is_right.then(|| since.unwrap_or((start.elapsed(), reply.nodes())));
    })?;
    let since = problem.is_solved_by(&reply.mv, reply.score).then(|| since.unwrap_or((reply.time, reply.nodes())));
    Ok((reply, since))
}
