//! The evaluation as a table for people.

use std::fmt::{self, Display};

use super::{Value, classical};
use crate::board::Position;
use crate::types::Color;

/// The classical terms of `position`, in pawns, and the verdict from White's side.
pub fn explain(position: &Position) -> impl Display {
    Explanation { position }
}

struct Explanation<'a> {
    position: &'a Position,
}

fn pawns(value: Value) -> f64 {
    f64::from(value) / 100.0
}

impl Display for Explanation<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [white, red] = classical::terms(self.position).0;
        writeln!(f, "{:<16}{:>8}{:>8}{:>8}", "Term", Color::White, Color::Black, "Total")?;
        for (name, (white, red)) in classical::TERM_NAMES.iter().zip(white.0.into_iter().zip(red.0)) {
            writeln!(f, "{name:<16}{:>8.2}{:>8.2}{:>+8.2}", pawns(white), pawns(red), pawns(white - red))?;
        }
        write!(f, "\nFinal evaluation {:+.2} (white side)", pawns(white.total() - red.total()))
    }
}
