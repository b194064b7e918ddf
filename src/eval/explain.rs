//! The table of terms that the `eval` command prints.

use std::fmt::{self, Display};

use super::classical;
use super::classical::tables::Term;
use super::nnue::Network;
use crate::rules::{Color, Position};

/// A table of the classical terms of `position` in pawns, followed by the evaluation from White's side.
///
/// The final evaluation is the network's if one is given, and the classical one otherwise.
pub(crate) fn explain<'a>(position: &'a Position, network: Option<&'a Network>) -> impl Display {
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
        let terms = classical::terms(self.position);
        writeln!(f, "{:<16}{:>8}{:>8}{:>8}", "Term", Color::White, Color::Black, "Total")?;
        for term in Term::ALL {
            let name = term.name();
            let white = terms[Color::White][term as usize];
            let red = terms[Color::Black][term as usize];
            writeln!(f, "{name:<16}{:>8.2}{:>8.2}{:>+8.2}", pawns(white), pawns(red), pawns(white - red))?;
        }

        let sign = if self.position.side_to_move() == Color::White { 1 } else { -1 };
        let mut value = sign * classical::evaluate(self.position);
        writeln!(f, "\nClassical evaluation {:+.2} (white side)", pawns(value))?;
        if let Some(network) = self.network {
            value = sign * network.value(self.position);
            writeln!(f, "NNUE evaluation {:+.2} (white side)", pawns(value))?;
        }
        write!(f, "Final evaluation {:+.2} (white side)", pawns(value))
    }
}
