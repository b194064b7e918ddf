//! One count, in full or by shards, and its report.

use std::collections::BTreeMap;
use std::io::{self, Write};

use anyhow::{Context, Error};
use serde_json::{Map, json};

use super::args::{Args, JSON_FORMAT};
use super::checkpoint::Checkpoint;
use crate::terminal::{progress_bar, table};
use crossroads::perft;
use crossroads::perft::{Counter, Part, Stats};
use crossroads::rules::Position;

pub fn run(args: &Args, counter: &Counter, depth: u32) -> Result<(), Error> {
    let root = args.root()?;
    let mut parts = perft::split(&root, depth, args.split)?;
    if let Some(shard) = args.shard {
        parts = (0..).zip(parts).filter(|&(index, _)| shard.owns(index)).map(|(_, part)| part).collect();
    }
    let counts = count_parts(args, counter, &root, depth, &parts)?;
    let nodes = counts.iter().copied().try_fold(0, perft::add)?;

    // A move that ends the game early is in no part, yet has a line.
    let moves = root.legal_moves().into_iter().filter(|_| depth > 0);
    let mut divide: BTreeMap<_, _> = moves.map(|mv| (mv.to_string(), 0)).collect();
    for (first, count) in parts.iter().zip(counts).filter_map(|(part, count)| Some((part.moves().first()?, count))) {
        *divide.entry(first.to_string()).or_default() += count;
    }
    let stats: Vec<_> =
        (1..=depth).filter(|_| args.stats).map(|depth| stats_at(counter, &root, depth)).collect::<Result<_, _>>()?;

    let mut out = io::stdout().lock();
    if args.json {
        let mut report = json!({ "format": JSON_FORMAT, "fen": root.to_string(), "depth": depth, "nodes": nodes });
        if let Some(shard) = args.shard {
            report["shard"] = shard.to_string().into();
        }
        if args.divide {
            report["divide"] = json!(divide);
        }
        if args.stats {
            report["stats"] = (1..).zip(&stats).map(|(depth, stats)| stats_object(depth, stats)).collect();
        }
        return Ok(writeln!(out, "{report}")?);
    }
    if args.stats {
        write_stats(&mut out, &stats)?;
    }
    if args.divide {
        divide.iter().try_for_each(|(mv, count)| writeln!(out, "{mv}: {count}"))?;
        writeln!(out)?;
    }
    let label = if args.divide || args.stats { "Nodes searched: " } else { "" };
    Ok(writeln!(out, "{label}{nodes}")?)
}

fn count_parts(args: &Args, counter: &Counter, root: &Position, depth: u32, parts: &[Part]) -> Result<Vec<u64>, Error> {
    let name = || format!("checkpoint {}", args.checkpoint.clone().unwrap_or_default().display());
    let checkpoint =
        args.checkpoint.as_ref().map(|path| Checkpoint::open(path, root, depth)).transpose().with_context(name)?;
    let saved = |part: &Part| checkpoint.as_ref()?.get(part);
    let bar = progress_bar(parts.iter().filter(|part| saved(part).is_none()).count() as u64, "parts");
    counter.map(parts, |part| {
        if let Some(nodes) = saved(part) {
            return Ok(nodes);
        }
        let (position, depth) = part.subtree(root, depth);
        let nodes = counter.count(&position, depth)?;
        checkpoint.iter().try_for_each(|checkpoint| checkpoint.record(part, nodes)).with_context(name)?;
        bar.inc(1);
        Ok(nodes)
    })
}

fn stats_at(counter: &Counter, root: &Position, depth: u32) -> Result<Stats, Error> {
    // The last move must be left to the parts.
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

fn stats_object(depth: u32, stats: &Stats) -> Map<String, serde_json::Value> {
    let counts = Stats::NAMES.iter().zip(stats.0).map(|(name, count)| (name.replace(' ', "_"), count.into()));
    counts.chain([("depth".into(), depth.into())]).collect()
}

fn write_stats(out: &mut impl Write, rows: &[Stats]) -> io::Result<()> {
    let titles = ["depth"].into_iter().chain(Stats::NAMES).map(String::from).collect();
    let rows = (1..).zip(rows).map(|(depth, row)| [depth].iter().chain(&row.0).map(u64::to_string).collect());
    writeln!(out, "{}\n", table([titles].into_iter().chain(rows), &[]))
}
