//! The reports of cutechess-cli.

use std::collections::BTreeMap;
use std::f64::consts::SQRT_2;

use super::{Printer, fixed, ranking};
use crate::app::arena::like::usual_reason;
use crate::results::{Sample, Standings};
use crate::rules::{Color, GameResult};

/// `3 - 1 - 0  [0.750] 4`.
fn record([losses, draws, wins]: [u64; 3]) -> String {
    let games = wins + losses + draws;
    format!("{wins} - {losses} - {draws}  [{:.3}] {games}\n", (wins as f64 + draws as f64 / 2.0) / games as f64)
}

pub fn score(standings: &Standings) -> String {
    let Some([first, second]) = standings.duel() else { return String::new() };
    format!("Score of {} vs {}: {}", first.name, second.name, record(first.total.games))
}

pub fn report(printer: &Printer, standings: &Standings) -> String {
    let Some([first, _]) = standings.duel().filter(|_| printer.tournament.players.len() == 2) else {
        let columns = printer.settings.columns.as_deref().unwrap_or(&ranking::DEFAULT);
        return ranking::table(printer, standings, columns) + "\n";
    };
    let mut text = String::new();
    for (color, name) in Color::ALL.into_iter().zip(["White", "Black"]) {
        let games = ranking::games_as(first, color);
        if games != [0; 3] {
            text += &format!("...      {} playing {name}: {}", first.name, record(games));
        }
    }
    text += &format!("...      White vs Black: {}", record(standings.white.games));
    let (games @ [losses, draws, wins], elo) =
        (first.total.games.map(|count| count as f64), Sample(&first.total.games).elo());
    let superiority = 50.0 * libm::erfc((losses - wins) / (wins + losses).sqrt() / SQRT_2);
    let [elo, margin, superiority, drawn] =
        [Some(elo.value), elo.margin, Some(superiority), Some(100.0 * draws / games.iter().sum::<f64>())]
            .map(|figure| fixed(figure, 1));
    text += &format!("Elo difference: {elo} +/- {margin}, LOS: {superiority} %, DrawRatio: {drawn} %\n");
    if let Some(sprt) = printer.tournament.sprt {
        let (llr, [lower, upper]) = (sprt.llr(&first.total), sprt.bounds());
        let decision = sprt.decision(llr).map(|hypothesis| format!(" - {hypothesis} was accepted")).unwrap_or_default();
        let share = 100.0 * llr / upper;
        let [llr, lower, upper] = [llr, lower, upper].map(three_digits);
        text += &format!("SPRT: llr {llr} ({share:.1}%), lbound {lower}, ubound {upper}{decision}\n");
    }
    text
}

fn three_digits(number: f64) -> f64 {
    format!("{number:.2e}").parse().unwrap_or(number)
}

/// How each player's games ended.
pub fn outcomes(standings: &Standings) -> String {
    let mut text = String::new();
    for player in &standings.players {
        let mut counts = BTreeMap::<String, u64>::new();
        for (&(color, points, termination), count) in &player.endings {
            let (prefix, result) =
                [("Loss: ", GameResult::Win(!color)), ("", GameResult::Draw), ("Win: ", GameResult::Win(color))]
                    [points];
            *counts.entry(format!("{prefix}{}", usual_reason(result, termination))).or_default() += count;
        }
        text += &format!("\nPlayer: {}", player.name);
        text.extend(counts.iter().map(|(way, count)| format!("\n   \"{way}\": {count}")));
    }
    text + "\n"
}
