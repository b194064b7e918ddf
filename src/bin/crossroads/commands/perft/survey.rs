//! `--suite` with `--against`: checks another engine depth by depth, and reports each cause of its wrong counts once.

use std::io::{self, Write};

use anyhow::{Error, anyhow};
use crossroads::perft::Counter;
use crossroads::perft::diagnosis::{Check, Failure, NoAnswer, Survey};
use serde_json::json;

use super::args::Args;
use super::entries::{Entries, WrongCount};
use super::examinee::Examinee;
use super::mistakes;
use super::schedule::Schedule;
use crate::json;
use crate::terminal::{complain, progress_bar};

/// How far the checks of one depth came.
struct Round {
    depth: u32,
    checked: usize,
    planned: usize,
    /// Why the round was cut short, if it was.
    stop: Option<NoAnswer>,
}

/// Returns whether every count that was checked is right.
pub fn run(args: &Args, counter: &Counter, command: &str) -> Result<bool, Error> {
    let entries = Entries::read(args)?;
    let mut engine = Examinee::start(command, args)?;
    let mut schedule = Schedule::start(args);
    let mut survey = Survey::new(counter, entries.list.iter().map(|entry| &entry.case).collect());
    let mut text: Box<dyn Write> = if args.json { Box::new(io::sink()) } else { Box::new(io::stdout()) };

    let mut causes = Vec::new();
    let mut crash = None;
    let mut full_depth = 0;
    let mut cut_round = None;
    for depth in 0..=survey.max_depth() {
        let checks = survey.checks(depth)?;
        if checks.is_empty() {
            continue;
        }
        let known_failures = survey.failures().len();
        let round = run_round(&mut survey, &mut engine, &mut schedule, &checks);

        let failures = &survey.failures()[known_failures..];
        let seconds = schedule.elapsed().as_secs_f64();
        writeln!(text, "Depth {depth}: {} checked, {} wrong, after {seconds:.1} s", round.checked, failures.len())?;
        for failure in failures.iter().filter(|failure| !failure.is_explained) {
            writeln!(text, "{}", wrong_count(&entries, failure))?;
        }
        let new_causes = survey.new_causes();
        for cause in &new_causes {
            mistakes::write(&mut text, cause)?;
            causes.push(mistakes::to_json(cause));
            if cause.is_failure_to_answer() {
                crash = Some(anyhow!("{command} does not answer every count"));
            }
        }
        if !new_causes.is_empty() {
            writeln!(text)?;
        }
        if round.stop.is_some() {
            cut_round = Some(round);
            break;
        }
        full_depth = depth;
    }

    let failures: Vec<_> = survey.failures().iter().map(|failure| wrong_count(&entries, failure)).collect();
    let passed = survey.passed();
    if args.json {
        let mut report = entries.to_json(passed, &failures);
        report["causes"] = causes.into();
        report["depth"] = full_depth.into();
        report["unfinished"] =
            json!(cut_round.as_ref().map(|round| {
                json!({ "depth": round.depth, "checked": round.checked, "positions": round.planned })
            }));
        json::print(report)?;
    }
    writeln!(text, "{}", entries.summary(passed))?;
    writeln!(text, "{}", depth_reached(full_depth, cut_round.as_ref()))?;

    // Running out of time is the normal end, unless some position was never checked.
    let trouble = match cut_round.and_then(|round| round.stop) {
        Some(NoAnswer::OutOfTime) if passed + failures.len() < entries.list.len() => {
            Some(anyhow!("the time ran out before {command} had answered once for every position"))
        }
        Some(NoAnswer::OutOfTime) | None => crash,
        Some(other) => Some(other.into()),
    };
    // A wrong count gives the exit status for a difference, even if the engine also crashed or hung.
    let has_difference = failures.iter().any(|failure| failure.found.is_some());
    match trouble {
        Some(trouble) if !has_difference => return Err(trouble),
        Some(trouble) => complain(trouble),
        None => {}
    }
    Ok(failures.is_empty())
}

/// Runs the checks of one depth, of which there must be some, for as long as the schedule allows.
fn run_round(survey: &mut Survey, engine: &mut Examinee, schedule: &mut Schedule, checks: &[Check]) -> Round {
    let mut round = Round { depth: checks[0].count.depth, checked: 0, planned: checks.len(), stop: None };
    let bar = progress_bar(checks.len() as u64, &format!("positions at depth {}", round.depth));
    for &check in checks {
        engine.limit(schedule.begin_count(check.count.nodes), schedule.deadline());
        if let Err(stop) = survey.run(engine, check) {
            round.stop = Some(stop);
            break;
        }
        if survey.has_mistakes() {
            schedule.shorten_for_a_mistake();
        }
        round.checked += 1;
        bar.inc(1);
    }
    round
}

fn wrong_count<'a>(entries: &'a Entries, failure: &Failure) -> WrongCount<'a> {
    WrongCount { entry: &entries.list[failure.check.case], expected: failure.check.count, found: failure.found }
}

/// The sentence that says how deep the check got.
fn depth_reached(full_depth: u32, cut_round: Option<&Round>) -> String {
    let Some(Round { depth, checked, planned, stop }) = cut_round else {
        return format!("Reached depth {full_depth}, with nothing left to check");
    };
    let advice = if matches!(stop, Some(NoAnswer::OutOfTime)) { "; --time SECONDS goes deeper" } else { "" };
    format!("Reached depth {full_depth}, and depth {depth} in {checked} of {planned} positions{advice}")
}
