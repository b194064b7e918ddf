//! A plain count, of the whole tree or of one shard, and its report.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Error};
use crossroads::perft::{self, Checkpoint, Counter, Part, Stats};
use crossroads::rules::Position;
use serde_json::{Map, Value, json};

use super::args::Args;
use crate::terminal::{progress_bar, table};
use crate::{files, json};

/// What a count found.
struct Report {
    nodes: u64,
    /// The count below each legal move, by the move's name.
    divide: BTreeMap<String, u64>,
    /// The breakdown at each depth from 1 on. It is empty without `--stats`.
    stats: Vec<Stats>,
}

pub fn run(args: &Args, counter: &Counter, depth: u32) -> Result<(), Error> {
    let root = args.root()?;
    let parts = our_parts(args, &root, depth)?;
    let counts = count_parts(args, counter, &root, depth, &parts)?;
    let nodes = counts.iter().copied().try_fold(0, perft::add)?;
    let divide = sum_by_first_move(&root, depth, &parts, &counts);
    let mut stats = Vec::new();
    if args.stats {
        for ply in 1..=depth {
            stats.push(stats_at(counter, &root, ply)?);
        }
    }
    let report = Report { nodes, divide, stats };

    let mut out = io::stdout().lock();
    if args.json {
        json::print(report_json(args, &root, depth, &report))?;
    } else {
        write_report(&mut out, args, &report)?;
    }
    Ok(())
}

/// The parts of the count that fall to this run: all of them, unless `--shard` is given.
fn our_parts(args: &Args, root: &Position, depth: u32) -> Result<Vec<Part>, Error> {
    let shard = args.shard.unwrap_or_default();
    let mut parts = Vec::new();
    for (index, part) in (0..).zip(perft::split(root, depth, args.split)?) {
        if shard.owns(index) {
            parts.push(part);
        }
    }
    Ok(parts)
}

/// The count of each part. Those in the checkpoint are read from it, and the others are added to it as they finish.
fn count_parts(args: &Args, counter: &Counter, root: &Position, depth: u32, parts: &[Part]) -> Result<Vec<u64>, Error> {
    let checkpoint_name = || format!("checkpoint {}", args.checkpoint.clone().unwrap_or_default().display());
    let checkpoint = match &args.checkpoint {
        Some(path) => Some(open_checkpoint(path, root, depth).with_context(checkpoint_name)?),
        None => None,
    };
    let saved = |part: &Part| checkpoint.as_ref()?.get(part);
    let unfinished = parts.iter().filter(|part| saved(part).is_none()).count();
    let bar = progress_bar(unfinished as u64, "parts");
    counter.map(parts, |part| {
        if let Some(nodes) = saved(part) {
            return Ok(nodes);
        }
        let (position, depth) = part.subtree(root, depth);
        let nodes = counter.count(&position, depth)?;
        if let Some(checkpoint) = &checkpoint {
            checkpoint.record(part, nodes).with_context(checkpoint_name)?;
        }
        bar.inc(1);
        Ok(nodes)
    })
}

/// Opens or creates the checkpoint, and keeps other runs from writing to it.
fn open_checkpoint(path: &Path, root: &Position, depth: u32) -> Result<Checkpoint, Error> {
    let file = files::open_locked(path)?;
    Ok(Checkpoint::new(file, root, depth)?)
}

/// Adds up the parts' counts by their first move.
fn sum_by_first_move(root: &Position, depth: u32, parts: &[Part], counts: &[u64]) -> BTreeMap<String, u64> {
    let mut divide = BTreeMap::new();
    if depth > 0 {
        // A move that ends the game early begins no part, but still gets a line.
        for mv in root.legal_moves() {
            divide.insert(mv.to_string(), 0);
        }
    }
    for (part, count) in parts.iter().zip(counts) {
        if let Some(first) = part.moves().first() {
            *divide.entry(first.to_string()).or_default() += count;
        }
    }
    divide
}

/// The breakdown of the last moves of the sequences of length `depth`.
fn stats_at(counter: &Counter, root: &Position, depth: u32) -> Result<Stats, Error> {
    // The split stops a ply short, so that each part still has a last move to tally.
    let parts = perft::split(root, depth - 1, None)?;
    let bar = progress_bar(parts.len() as u64, &format!("parts of the breakdown at depth {depth}"));
    let stats = counter.map(&parts, |part| {
        let (position, depth) = part.subtree(root, depth);
        let stats = perft::stats(&position, depth);
        bar.inc(1);
        Ok::<_, Error>(stats)
    })?;
    Ok(stats.into_iter().sum())
}

fn report_json(args: &Args, root: &Position, depth: u32, report: &Report) -> Value {
    let mut object = json!({ "fen": root.to_string(), "depth": depth, "nodes": report.nodes });
    if let Some(shard) = args.shard {
        object["shard"] = shard.to_string().into();
    }
    if args.divide {
        object["divide"] = json!(report.divide);
    }
    if args.stats {
        object["stats"] = (1..).zip(&report.stats).map(|(depth, stats)| stats_json(depth, stats)).collect();
    }
    object
}

fn stats_json(depth: u32, stats: &Stats) -> Map<String, Value> {
    let mut object = Map::new();
    for (name, count) in stats.columns() {
        object.insert(name.replace(' ', "_"), count.into());
    }
    object.insert("depth".into(), depth.into());
    object
}

fn write_report(out: &mut impl Write, args: &Args, report: &Report) -> io::Result<()> {
    if args.stats {
        write_stats(out, &report.stats)?;
    }
    if args.divide {
        for (mv, count) in &report.divide {
            writeln!(out, "{mv}: {count}")?;
        }
        writeln!(out)?;
    }
    let label = if args.divide || args.stats { "Nodes searched: " } else { "" };
    writeln!(out, "{label}{}", report.nodes)
}

fn write_stats(out: &mut impl Write, by_depth: &[Stats]) -> io::Result<()> {
    let mut titles = vec!["depth".to_owned()];
    titles.extend(Stats::default().columns().map(|(name, _)| name.to_owned()));
    let mut rows = vec![titles];
    for (depth, stats) in (1u32..).zip(by_depth) {
        let mut row = vec![depth.to_string()];
        row.extend(stats.columns().map(|(_, count)| count.to_string()));
        rows.push(row);
    }
    writeln!(out, "{}\n", table(rows, &[]))
}
