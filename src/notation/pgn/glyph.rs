//! Numeric annotation glyphs, and the symbols that people write for them.

use crate::notation::shape::DASHES;

/// A numeric annotation glyph: `$2`, which people write `?`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Glyph(pub u8);

/// The marks that are joined to a move, from `$1` on.
const SUFFIXES: [&str; 6] = ["!", "?", "!!", "??", "!?", "?!"];

impl Glyph {
    /// The most bytes in a symbol.
    pub(super) const LONGEST: usize = 9;

    /// The glyph for a symbol such as `!?`, `+=` or `$14`.
    pub(super) fn from_symbol(symbol: &str) -> Option<Self> {
        if symbol.len() > Self::LONGEST {
            return None;
        }
        let number = match symbol.replace(DASHES, "-").as_str() {
            "‼" | "!!!" => 3,
            "⁇" | "???" => 4,
            "⁉" => 5,
            "⁈" => 6,
            "□" => 7,
            "=" => 10,
            "∞" | "~" => 13,
            "+=" | "+/=" | "⩲" => 14,
            "=+" | "=/+" | "⩱" => 15,
            "+/-" | "±" => 16,
            "-/+" | "∓" => 17,
            "+-" => 18,
            "-+" => 19,
            "+--" => 20,
            "--+" => 21,
            "⨀" | "⊙" => 22,
            "○" => 26,
            "⟳" => 32,
            "↑" => 36,
            "→" => 40,
            "=/∞" | "=∞" | "⯹" => 44,
            "⇆" | "⇄" => 132,
            "⊕" | "⨁" => 138,
            "∆" | "Δ" => 140,
            "⌓" => 142,
            "TN" => 146,
            _ => match symbol.strip_prefix('$') {
                Some(number) => number.parse().ok()?,
                None => 1 + SUFFIXES.iter().position(|&suffix| suffix == symbol)? as u8,
            },
        };
        Some(Self(number))
    }

    /// The mark, if this is one of the six that judge a move.
    pub fn suffix(self) -> Option<&'static str> {
        let index = usize::from(self.0).checked_sub(1)?;
        SUFFIXES.get(index).copied()
    }
}
