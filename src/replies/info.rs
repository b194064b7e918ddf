//! The `info` lines that a UCI or USI engine prints while it searches.

use crate::protocol::uci::Dialect;
use crate::rules::Score;

/// What one `info` line says.
///
/// ```
/// use crossroads::Score;
/// use crossroads::protocol::uci::Dialect;
/// use crossroads::replies::Info;
///
/// let info = Info::read("depth 5 score mate 2 nodes 900 pv d2d4 c7c5".split(' '), Dialect::Uci, false);
/// assert_eq!(info.score, Some(Score::WinIn(3)));
/// assert_eq!(info.figures.nodes, Some(900));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Info {
    /// The score, with the distance to a mate in plies.
    pub score: Option<Score>,
    /// False if the score is only a lower or an upper bound.
    pub is_exact: bool,
    /// False if the line is about the second or a later move of a MultiPV search.
    pub is_best: bool,
    /// The principal variation, as the engine spells its moves.
    pub pv: Vec<String>,
    /// The depth of the search.
    pub depth: Option<u32>,
    /// The other numbers on the line.
    pub figures: Figures,
}

/// The numbers that an engine reports about its search. Each is `None` if it was not given.
#[derive(Clone, Copy, Debug, Default)]
pub struct Figures {
    /// The milliseconds that the search has taken.
    pub time: Option<u64>,
    /// The nodes searched.
    pub nodes: Option<u64>,
    /// The length of the longest line searched.
    pub seldepth: Option<u64>,
    /// The nodes searched in a second.
    pub nps: Option<u64>,
    /// How full the transposition table is, in thousandths.
    pub hashfull: Option<u64>,
    /// The positions found in endgame tables.
    pub tbhits: Option<u64>,
}

impl Figures {
    /// Takes over each figure that `newer` has.
    pub(super) fn update(&mut self, newer: Self) {
        self.time = newer.time.or(self.time);
        self.nodes = newer.nodes.or(self.nodes);
        self.seldepth = newer.seldepth.or(self.seldepth);
        self.nps = newer.nps.or(self.nps);
        self.hashfull = newer.hashfull.or(self.hashfull);
        self.tbhits = newer.tbhits.or(self.tbhits);
    }
}

impl Info {
    /// Reads the words of a line, and skips those that it does not know. `negate` changes the sign of the score, for
    /// an engine that scores from the other side's point of view.
    pub fn read<'a>(mut words: impl Iterator<Item = &'a str>, dialect: Dialect, negate: bool) -> Self {
        let mut info = Self { is_exact: true, is_best: true, ..Self::default() };
        let mut is_in_pv = false;
        let signed = |score: i32| if negate { score.saturating_neg() } else { score };
        while let Some(word) = words.next() {
            match word {
                "string" => break,
                "lowerbound" | "upperbound" => info.is_exact = false,
                "multipv" => info.is_best = number(words.next()).is_none_or(|rank| rank <= 1),
                "depth" => info.depth = number(words.next()).map(i32::unsigned_abs),
                "cp" => info.score = number(words.next()).map(|score| Score::Centipawns(signed(score))),
                "mate" => info.score = number(words.next()).map(|distance| mate_score(signed(distance), dialect)),
                "time" => info.figures.time = Some(count_or_zero(words.next())),
                "nodes" => info.figures.nodes = Some(count_or_zero(words.next())),
                "seldepth" => info.figures.seldepth = Some(count_or_zero(words.next())),
                "nps" => info.figures.nps = Some(count_or_zero(words.next())),
                "hashfull" => info.figures.hashfull = Some(count_or_zero(words.next())),
                "tbhits" => info.figures.tbhits = Some(count_or_zero(words.next())),
                "pv" => is_in_pv = true,
                "currmove" | "refutation" | "currline" => is_in_pv = false,
                // Some engines put the variation before the score, so not every word after `pv` is a move.
                _ if is_in_pv && looks_like_move(word) => info.pv.push(word.into()),
                _ => {}
            }
        }
        info
    }
}

fn number(word: Option<&str>) -> Option<i32> {
    word?.parse().ok()
}

fn count_or_zero(word: Option<&str>) -> u64 {
    word.and_then(|word| word.parse().ok()).unwrap_or(0)
}

/// Of the words on an `info` line, only a move has both a digit and a letter.
fn looks_like_move(word: &str) -> bool {
    word.contains(char::is_numeric) && word.contains(char::is_alphabetic)
}

/// The score for `mate DISTANCE`. UCI counts the distance in moves, and USI in plies.
pub(super) fn mate_score(distance: i32, dialect: Dialect) -> Score {
    let length = distance.unsigned_abs();
    let is_win = distance > 0;
    match dialect {
        Dialect::Uci | Dialect::Ucci if is_win => Score::WinIn(2 * length - 1),
        Dialect::Uci | Dialect::Ucci => Score::LossIn(length.saturating_mul(2)),
        Dialect::Usi if is_win => Score::WinIn(length),
        Dialect::Usi => Score::LossIn(length),
    }
}
