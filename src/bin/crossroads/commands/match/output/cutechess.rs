//! The output of cutechess-cli.

use std::f64::consts::SQRT_2;

use crossroads::rules::Color;

use super::format::{End, Format, PairCounting, View, as_in_qt, record};
use super::ranking;
use crate::arena::pairings::knockout::{Knockout, Pairing};
use crate::arena::referee::Wording;

pub const FORMAT: Format = Format {
    score: |view, fixture| view.score_of_duel(fixture),
    report,
    closing,
    wording: Wording::StockWithRemark,
    score_interval: 1,
    rating_interval: 0,
    pairs: PairCounting::Never,
    is_for_people: false,
    scores_last_game: false,
    warns_for_scripts: false,
};

fn report(view: &View) -> String {
    match view.progress.pairings.knockout() {
        Some(knockout) => tree(view, knockout),
        None if view.is_duel() => head_to_head(view),
        None => ranking::table(view, view.choices.columns.as_deref().unwrap_or(&ranking::DEFAULT)) + "\n",
    }
}

fn closing(_: &View, end: &End) -> String {
    end.outcomes.map(ToString::to_string).unwrap_or_default() + "Finished match\n"
}

fn head_to_head(view: &View) -> String {
    let first = view.played(0);
    let mut text = String::new();
    for (color, name) in Color::ALL.into_iter().zip(["White", "Black"]) {
        let games = ranking::games_as(first, color);
        if games.played() > 0 {
            text += &format!("...      {} playing {name}: {}", first.name, record(&games, as_in_qt));
        }
    }
    text += &format!("...      White vs Black: {}", record(&view.progress.scores.white, as_in_qt));

    let distinct = view.distinct(0);
    let [losses, _, wins] = distinct.games.map(|count| count as f64);
    let [elo, margin] = ranking::elo(&distinct.games).map(|figure| as_in_qt(figure, 1));
    let superiority = as_in_qt(50.0 * libm::erfc((losses - wins) / (wins + losses).sqrt() / SQRT_2), 1);
    let [_, draws, _] = first.total.games;
    let drawn = as_in_qt(100.0 * draws as f64 / first.total.played() as f64, 1);
    text += &format!("Elo difference: {elo} +/- {margin}, LOS: {superiority} %, DrawRatio: {drawn} %\n");
    if let Some((sprt, llr)) = view.test() {
        let [lower, upper] = sprt.bounds();
        let decision = view.verdict().map(|verdict| format!(" - {verdict}")).unwrap_or_default();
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
        return as_in_qt(number, 0);
    };
    let short = |text: &str| text.parse().unwrap_or(number);
    if (-4..3).contains(&exponent) { short(&rounded).to_string() } else { format!("{}e{exponent:+03}", short(digits)) }
}

/// A knockout, with each winner to the right of its two players and midway between them.
fn tree(view: &View, knockout: &Knockout) -> String {
    let places = knockout.field.iter().map(|place| place.map_or("bye", |player| view.name(player)));
    let mut lines: Vec<_> = places.flat_map(|name| [name.to_owned(), String::new()]).collect();
    lines.pop();
    let has_begun = |round: &[Pairing]| round.iter().any(|pairing| pairing.half_points != [0; 2]);
    for (depth, round) in (1..).zip(&knockout.rounds()).filter(|(_, round)| has_begun(round)) {
        for (place, Pairing { half_points, winner, .. }) in round.iter().enumerate() {
            let line = &mut lines[((2 * place + 1) << depth) - 1];
            line.extend(["\t".repeat(2 * depth).as_str(), winner.map_or("...", |player| view.name(player))]);
            let [first, second] = half_points.map(|points| f64::from(points) / 2.0);
            line.extend((first + second > 0.0).then(|| format!(" ({first}-{second})")));
        }
    }
    lines.join("\n") + "\n"
}

#[cfg(test)]
mod tests {
    #[test]
    fn figures_are_those_that_cute_chess_printed() {
        assert_eq!(super::ranking::elo(&[3, 1, 2]).map(|figure| super::as_in_qt(figure, 1)), ["-58.5", "349.5"]);
        assert_eq!(super::as_in_qt(0.5625, 3), "0.563");
    }

    #[test]
    fn three_digits_are_written_as_by_c() {
        let numbers = [0.0, -0.001_694, 2.944, 99.96, -4.98e-7, 1200.0, f64::INFINITY];
        assert_eq!(numbers.map(super::three_digits), ["0", "-0.00169", "2.94", "100", "-4.98e-07", "1.2e+03", "inf"]);
    }
}
