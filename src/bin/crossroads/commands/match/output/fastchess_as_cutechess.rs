//! What fastchess prints for `format=cutechess`, which has other digits and columns than Cute Chess itself.

use super::fastchess::{self, Figures, last_lines, table};
use super::format::{End, Format, PairCounting, View, as_in_c};

pub const FORMAT: Format = Format {
    score: |view, fixture| view.score_line(fixture, as_in_c),
    report,
    closing,
    score_interval: 1,
    pairs: PairCounting::Never,
    scores_last_game: true,
    ..fastchess::FORMAT
};

fn report(view: &View) -> String {
    if !view.is_duel() {
        return table(view, false);
    }
    let figures = Figures::new(view, 0);
    let [elo, margin, ..] = figures.ratings();
    let superiority = figures.superiority();
    let level = figures.level();
    let mut text = format!("Elo difference: {elo} +/- {margin}, LOS: {superiority} %, DrawRatio: {level:.2} %\n");
    if let Some((sprt, llr)) = view.test() {
        let [lower, upper] = sprt.bounds();
        let share = 100.0 * llr / if llr < 0.0 { lower } else { upper };
        text += &format!("SPRT: llr {llr:.2} ({share:.1}%), lbound {lower:.2}, ubound {upper:.2}");
        text.extend(view.verdict().map(|verdict| format!(" - {verdict}")));
        text.push('\n');
    }
    text
}

fn closing(view: &View, end: &End) -> String {
    let first_line = if view.verdict().is_some() && end.is_whole { "Tournament finished\n" } else { "" };
    format!("{first_line}{}", last_lines(end))
}
