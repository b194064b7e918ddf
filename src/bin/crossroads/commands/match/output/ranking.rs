//! Cute Chess's table of players, whose columns `-resultformat` chooses.

use std::cmp::Reverse;

use anyhow::{Context, Result};
use crossroads::results::{ResultCounts, Sample, Standing, Termination, rank};
use crossroads::rules::Color;

use super::format::{View, as_in_qt, count_games, margin};
use crate::arena::clock::TimeControl;

pub const DEFAULT: [&str; 7] = ["Rank", "Name", "Elo", "Error", "Games", "Score", "DScore"];

/// Each field, and its title where that differs.
const FIELDS: &str = "Rank Name TC Elo Error=+/- Games W=Wins L=Losses D=Draws Points Score DScore=Draw \
    wW=WWins wL=WLoss. wD=WDraws wScore=White wDScore=WDraw bW=BWins bL=BLoss. bD=BDraws bScore=Black bDScore=BDraw \
    Time Illegal Discon Stall WrClaim RegulL RegulW OtherW DStale DMater DRepet DMoves DCount DAdj DAgree OtherD";
/// Cute Chess takes these, and prints nothing for them.
const SILENT: [&str; 9] = ["wPoints", "bPoints", "LOS", "wElo", "wError", "wLOS", "bElo", "bError", "bLOS"];
/// The names that stand for several fields.
pub const FORMATS: [(&str, &str); 16] = [
    ("minimal", "Rank,Name"),
    ("small", "minimal,Games,Points"),
    ("short", "minimal,Elo,Games"),
    ("concise", "minimal,Elo,Error,Games"),
    ("default", "concise,Score,DScore"),
    ("with-points", "concise,Points,Score,DScore"),
    ("wide", "concise,W,L,D,Points,Score,DScore"),
    ("wide2", "wide,wScore,bScore"),
    ("wide3", "minimal,TC,Elo,Error,Games,WLDStats,DrawStats,Terminations"),
    ("per-color", "concise,W,L,D,Points,wW,wL,wD,bW,bL,bD"),
    ("ordo", "minimal,Elo,Points,Games,Score"),
    ("term", "concise,Score,Terminations"),
    ("draws", "wide,DStale,DMater,DRepet,DMoves,DAdj,DAgree,OtherD"),
    ("WLDStats", "W,L,D,Points,Score,wW,wL,wD,wScore,bW,bL,bD,bScore"),
    ("DrawStats", "DScore,DStale,DMater,DRepet,DMoves,DAdj,DAgree,OtherD"),
    ("Terminations", "Time,Illegal,Discon,Stall,WrClaim"),
];

fn field(name: &str) -> Option<(&'static str, &'static str)> {
    FIELDS.split(' ').map(|entry| entry.split_once('=').unwrap_or((entry, entry))).find(|field| field.0 == name)
}

pub fn columns(format: &str) -> Result<Vec<&'static str>> {
    let mut all = Vec::new();
    for name in format.split(',').map(str::trim).filter(|name| !name.is_empty() && !SILENT.contains(name)) {
        match FORMATS.iter().find(|known| known.0 == name) {
            Some((_, fields)) => all.extend(columns(fields)?),
            None => all.push(
                field(name).with_context(|| format!("{name} is no field or format; `help` lists the formats"))?.0,
            ),
        }
    }
    Ok(all)
}

/// A player's losses, draws and wins with one colour.
pub fn games_as(player: &Standing, color: Color) -> ResultCounts {
    let games =
        [0, 1, 2].map(|points| count_games(player, |ending| ending.color == color && ending.half_points == points));
    ResultCounts { games, ..ResultCounts::default() }
}

/// Elo and its margin, for which Cute Chess approximates the 1.960 standard errors of a 95% interval.
pub fn elo(games: &[u64; 3]) -> [f64; 2] {
    let elo = Sample(games).elo_within(1.957_162);
    [elo.value, margin(&elo, Sample(games))]
}

pub fn table(view: &View, columns: &[&str]) -> String {
    let players = &view.tournament.players;
    // A gauntlet's seeds head the table from rank 0. Ties go to the later player.
    let seeds = view.choices.gauntlet_seeds.map_or(0, |seeds| seeds.clamp(1, players.len() - 1));
    let score = |player| if player < seeds { f64::INFINITY } else { view.played(player).total.score() };
    let ranking = rank(players.len(), score, Reverse);

    let row = |cell: &dyn Fn(&str) -> String| {
        let pad = |&name: &&str| match name {
            "Name" => format!("{:<25} ", cell(name)),
            "Rank" => format!("{:>4} ", cell(name)),
            "Points" => format!("{:>8} ", cell(name)),
            "TC" => format!("{:>14} ", cell(name)),
            _ => format!("{:>7} ", cell(name)),
        };
        columns.iter().map(pad).collect::<String>() + "\n"
    };
    let mut text = row(&|name| field(name).map_or(name, |field| field.1).into());
    for (rank, player) in (usize::from(seeds == 0)..).zip(ranking) {
        let [elo, margin] = elo(&view.distinct(player).games);
        text += &row(&|name| match name {
            "Rank" => rank.to_string(),
            "Name" => view.name(player).into(),
            "TC" if players[player].limits.time == TimeControl::Unlimited => "inf".into(),
            "TC" => players[player].limits.time.to_string(),
            "Elo" => as_in_qt(elo, 0),
            "Error" => as_in_qt(margin, 0),
            _ => cell(view.played(player), name),
        });
    }
    text
}

/// One of a player's counts. A field that starts with `w` or `b` takes only the games with White or with Red.
fn cell(player: &Standing, name: &str) -> String {
    let (counts, name) = match name.split_at(1) {
        ("w", rest) => (games_as(player, Color::White), rest),
        ("b", rest) => (games_as(player, Color::Black), rest),
        _ => (player.total, name),
    };
    let [losses, draws, wins] = counts.games;
    let percent = |part: f64| as_in_qt(100.0 * part / counts.played() as f64, 1) + "%";
    let ended = |points, test: &dyn Fn(Termination) -> bool| {
        count_games(player, |ending| ending.half_points == points && test(ending.termination))
    };
    let number = match name {
        "Points" => return as_in_qt(player.total.points(), 1),
        "Score" => return percent(counts.points()),
        "DScore" => return percent(draws as f64),
        "Games" => counts.played(),
        "W" => wins,
        "L" => losses,
        "D" => draws,
        "Time" => ended(0, &|way| way == Termination::Time),
        "Illegal" => ended(0, &|way| way == Termination::IllegalMove),
        "Discon" => ended(0, &|way| way == Termination::Crash),
        "Stall" => ended(0, &|way| way == Termination::Stall),
        "RegulL" => ended(0, &|way| !way.is_forfeit()),
        "RegulW" => ended(2, &|way| !way.is_forfeit()),
        "OtherW" => ended(2, &Termination::is_forfeit),
        "DMoves" => ended(1, &|way| way != Termination::Adjudication),
        "DAdj" => ended(1, &|way| way == Termination::Adjudication),
        // This game has no other draws, and no claims.
        _ => 0,
    };
    number.to_string()
}
