//! The reports of cutechess-cli.

use std::collections::BTreeMap;
use std::f64::consts::SQRT_2;

use crossroads::results::{Sample, Standings};
use crossroads::rules::Color;

use super::{Printer, ranking, with_margin};
use crate::arena::knockout::{Bracket, Encounter};
use crate::arena::schedule::Fixture;
use crate::arena::tournament::Progress;

/// Elo and its margin, for which Cute Chess approximates the 1.960 standard errors of a 95% interval.
pub fn elo(games: &[u64; 3]) -> [f64; 2] {
    with_margin(Sample(games).elo_within(1.957_162), Sample(games))
}

/// Qt rounds a tie away from zero.
pub fn fixed(number: f64, decimals: usize) -> String {
    super::fixed(number.abs().next_up().copysign(number), decimals)
}

/// `3 - 1 - 0  [0.750] 4`.
fn record(fixed: fn(f64, usize) -> String, [losses, draws, wins]: [u64; 3]) -> String {
    let games = wins + losses + draws;
    format!("{wins} - {losses} - {draws}  [{}] {games}\n", fixed((wins as f64 + draws as f64 / 2.0) / games as f64, 3))
}

/// The score between the players of a game.
pub fn score(printer: &Printer, standings: &Standings, fixture: Fixture) -> String {
    let [white, black] = fixture.players.0;
    let (first, second) = (printer.standing(standings, white.min(black)), printer.name(white.max(black)));
    let against = first.against.iter().find(|&(&index, _)| standings.players[index].name == second);
    let fixed = if printer.is_fastchess() { super::fixed } else { fixed };
    format!(
        "Score of {} vs {second}: {}",
        first.name,
        record(fixed, against.map_or([0; 3], |(_, counts)| counts.games))
    )
}

pub fn report(printer: &Printer, progress: &Progress) -> String {
    if let Some(bracket) = printer.tournament.bracket(progress, &BTreeMap::new()) {
        return tree(printer, &bracket);
    }
    let standings = &progress.standings;
    let Some([first, _]) = standings.duel().filter(|_| printer.tournament.players.len() == 2) else {
        let columns = printer.settings.columns.as_deref().unwrap_or(&ranking::DEFAULT);
        return ranking::table(printer, standings, columns) + "\n";
    };
    let mut text = String::new();
    for (color, name) in Color::ALL.into_iter().zip(["White", "Black"]) {
        let games = ranking::games_as(first, color);
        if games != [0; 3] {
            text += &format!("...      {} playing {name}: {}", first.name, record(fixed, games));
        }
    }
    text += &format!("...      White vs Black: {}", record(fixed, standings.white.games));
    let games @ [losses, draws, wins] = first.total.games.map(|count| count as f64);
    let [elo, margin] = elo(&first.total.games);
    let superiority = 50.0 * libm::erfc((losses - wins) / (wins + losses).sqrt() / SQRT_2);
    let [elo, margin, superiority, drawn] =
        [elo, margin, superiority, 100.0 * draws / games.iter().sum::<f64>()].map(|figure| fixed(figure, 1));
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

/// As C's `%.3g`.
fn three_digits(number: f64) -> String {
    let rounded = format!("{number:.2e}");
    let Some((digits, Ok(exponent))) = rounded.split_once('e').map(|(digits, rest)| (digits, rest.parse::<i32>()))
    else {
        return fixed(number, 0);
    };
    let short = |text: &str| text.parse().unwrap_or(number);
    if (-4..3).contains(&exponent) { short(&rounded).to_string() } else { format!("{}e{exponent:+03}", short(digits)) }
}

/// A knockout, with each winner to the right of its two players and midway between them.
fn tree(printer: &Printer, bracket: &Bracket) -> String {
    let places =
        printer.tournament.schedule.field.iter().map(|place| place.map_or("bye", |player| printer.name(player)));
    let mut lines: Vec<_> = places.flat_map(|name| [name.to_owned(), String::new()]).collect();
    lines.pop();
    let has_begun = |round: &[Encounter]| round.iter().any(|encounter| encounter.half_points != [0; 2]);
    for (depth, round) in (1..).zip(&bracket.rounds).filter(|(_, round)| has_begun(round)) {
        for (place, Encounter { half_points, winner, .. }) in round.iter().enumerate() {
            let line = &mut lines[((2 * place + 1) << depth) - 1];
            line.extend(["\t".repeat(2 * depth).as_str(), winner.map_or("...", |player| printer.name(player))]);
            let [first, second] = half_points.map(|points| f64::from(points) / 2.0);
            line.extend((first + second > 0.0).then(|| format!(" ({first}-{second})")));
        }
    }
    lines.join("\n") + "\n"
}

/// How each player's games ended.
pub fn outcomes(printer: &Printer) -> String {
    let mut text = String::new();
    for (player, counts) in printer.outcomes.iter().enumerate() {
        text += &format!("\nPlayer: {}", printer.name(player));
        text.extend(counts.iter().map(|(way, count)| format!("\n   \"{way}\": {count}")));
    }
    text + "\n"
}

#[cfg(test)]
mod tests {
    #[test]
    fn figures_are_those_that_cute_chess_printed() {
        assert_eq!(super::elo(&[3, 1, 2]).map(|figure| super::fixed(figure, 1)), ["-58.5", "349.5"]);
        assert_eq!(super::fixed(0.5625, 3), "0.563");
    }

    #[test]
    fn three_digits_are_written_as_by_c() {
        let numbers = [0.0, -0.001_694, 2.944, 99.96, -4.98e-7, 1200.0, f64::INFINITY];
        assert_eq!(numbers.map(super::three_digits), ["0", "-0.00169", "2.94", "100", "-4.98e-07", "1.2e+03", "inf"]);
    }
}
