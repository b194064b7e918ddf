//! Cute Chess's table of players, whose columns `-resultformat` chooses.

use anyhow::{Context, Result};
use crossroads::results::{GameEnd, Standing, Standings, Termination};
use crossroads::rules::Color;

use super::Printer;
use super::cutechess::{elo, fixed};
use crate::arena::clock::TimeControl;
use crate::commands::r#match::settings::Kind;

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
pub fn games_as(player: &Standing, color: Color) -> [u64; 3] {
    [0, 1, 2].map(|points| count(player, |ending| ending.color == color && ending.half_points == points))
}

fn count(player: &Standing, test: impl Fn(GameEnd) -> bool) -> u64 {
    player.endings.iter().filter(|&(&ending, _)| test(ending)).map(|(_, count)| count).sum()
}

pub fn table(printer: &Printer, standings: &Standings, columns: &[&str]) -> String {
    let (players, is_gauntlet) = (&printer.tournament.players, printer.settings.kind == Kind::Gauntlet);
    // A gauntlet's seeds head the table from rank 0, and players without a game end it. Ties go to the later player.
    let seeds = if is_gauntlet { printer.settings.seeds.unwrap_or(1).clamp(1, players.len() - 1) } else { 0 };
    let share = |player: usize| {
        let total = printer.standing(standings, player).total;
        if player < seeds { 2.0 } else { (total.points() / total.played() as f64).max(-1.0) }
    };
    let mut ranking: Vec<_> = (0..players.len()).rev().collect();
    ranking.sort_by(|&a, &b| share(b).total_cmp(&share(a)));

    let row = |cell: &dyn Fn(&str) -> String| {
        let pad = |&name: &&str| match name {
            "Name" => format!("{:<25} ", cell(name)),
            _ => format!(
                "{:>1$} ",
                cell(name),
                match name {
                    "Rank" => 4,
                    "Points" => 8,
                    "TC" => 14,
                    _ => 7,
                }
            ),
        };
        columns.iter().map(pad).collect::<String>() + "\n"
    };
    let mut text = row(&|name| field(name).map_or(name, |field| field.1).into());
    for (rank, player) in (usize::from(!is_gauntlet)..).zip(ranking) {
        text += &row(&|name| match name {
            "Rank" => rank.to_string(),
            "Name" => printer.name(player).into(),
            "TC" if players[player].time == TimeControl::Unlimited => "inf".into(),
            "TC" => players[player].time.to_string(),
            _ => cell(printer.standing(standings, player), name),
        });
    }
    text
}

fn cell(player: &Standing, name: &str) -> String {
    let (games, name) = match name.split_at(1) {
        ("w", rest) => (games_as(player, Color::White), rest),
        ("b", rest) => (games_as(player, Color::Black), rest),
        _ => (player.total.games, name),
    };
    let ([losses, draws, wins], played) = (games, games.iter().sum::<u64>());
    let percent = |part: f64| fixed(100.0 * part / played as f64, 1) + "%";
    let ended = |points, test: &dyn Fn(Termination) -> bool| {
        count(player, |ending| ending.half_points == points && test(ending.termination))
    };
    let number = match name {
        "Elo" => return fixed(elo(&games)[0], 0),
        "Error" => return fixed(elo(&games)[1], 0),
        "Points" => return fixed(player.total.points(), 1),
        "Score" => return percent(wins as f64 + draws as f64 / 2.0),
        "DScore" => return percent(draws as f64),
        "Games" => played,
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
