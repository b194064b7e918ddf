//! Our own output, whose report is that of `crossroads report`.

use super::format::{End, Format, View};
use super::ranking;
use crate::summary::summary;

pub struct Crossroads;

impl Format for Crossroads {
    fn report(&self, view: &View) -> String {
        let table = view.choices.columns.as_ref().map(|columns| format!("\n{}", ranking::table(view, columns)));
        format!("\n{}{}", summary(&view.progress.standings, view.tournament.sprt), table.unwrap_or_default())
    }

    fn closing(&self, view: &View, _: &End) -> String {
        view.champion_line()
    }

    fn is_for_people(&self) -> bool {
        true
    }
}
