//! The evaluation as a table for people.

use std::fmt::{self, Display};

use super::classical;
use super::classical::tables::Term;
use super::nnue::{Accumulators, Network};
use crate::rules::{Color, Position};

/// The classical terms of `position`, in pawns, and the verdict from White's side: the network's, if there is one.
pub fn explain<'a>(position: &'a Position, network: Option<&'a Network>) -> impl Display {
    Explanation { position, network }
}

struct Explanation<'a> {
    position: &'a Position,
    network: Option<&'a Network>,
}

fn pawns(value: impl Into<f64>) -> f64 {
    value.into() / 100.0
}

impl Display for Explanation<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [white, red] = classical::terms(self.position).0;
        writeln!(f, "{:<16}{:>8}{:>8}{:>8}", "Term", Color::White, Color::Black, "Total")?;
        for (name, (white, red)) in Term::ALL.map(Term::name).into_iter().zip(white.into_iter().zip(red)) {
            writeln!(f, "{name:<16}{:>8.2}{:>8.2}{:>+8.2}", pawns(white), pawns(red), pawns(white - red))?;
        }
        let sign = if self.position.side_to_move() == Color::White { 1 } else { -1 };
        let mut verdict = sign * classical::evaluate(self.position);
        writeln!(f, "\nClassical evaluation {:+.2} (white side)", pawns(verdict))?;
        if let Some(network) = self.network {
            verdict = sign * Accumulators::new(network).evaluate(self.position, 0);
            writeln!(f, "NNUE evaluation {:+.2} (white side)", pawns(verdict))?;
        }
        write!(f, "Final evaluation {:+.2} (white side)", pawns(verdict))
    }
}
