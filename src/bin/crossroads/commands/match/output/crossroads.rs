//! Our own output, whose report is that of `crossroads report`.

use super::format::{Format, PairCounting, View};
use super::ranking;
use crate::arena::referee::Wording;
use crate::summary::summary;

pub const FORMAT: Format = Format {
    score: |view, fixture| view.score_of_duel(fixture),
    report,
    closing: |view, _| view.champion_line(),
    wording: Wording::Full,
    score_interval: 0,
    rating_interval: 0,
    pairs: PairCounting::WherePossible,
    is_for_people: true,
    scores_last_game: false,
    warns_for_scripts: false,
};

fn report(view: &View) -> String {
    let table = view.choices.columns.as_ref().map(|columns| format!("\n{}", ranking::table(view, columns)));
    format!("\n{}{}", summary(&view.progress.standings, view.tournament.sprt), table.unwrap_or_default())
}
