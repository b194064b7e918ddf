//! How a game ended, and the words for that.

use std::fmt::Display;

use crossroads::results::Termination;
use crossroads::rules::{Color, Ending, GameResult};

/// The words in which the end of a game is told.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Wording {
    /// This game's own terms, with all that is known.
    #[default]
    Full,
    /// The stock phrases that scripts look for.
    Stock,
    /// Those, with an illegal move named after a colon.
    StockWithMove,
    /// Those, with any remark after a colon.
    StockWithRemark,
}

pub struct Finish {
    pub result: GameResult,
    pub termination: Termination,
    /// A sentence such as `Red loses on time`.
    sentence: String,
    /// The illegal move, or the cause of an adjudication.
    remark: String,
}

impl Finish {
    pub fn new(result: GameResult, termination: Termination) -> Self {
        let sentence = match result {
            GameResult::Win(winner) => format!("{winner} wins by {termination}"),
            GameResult::Draw => format!("Draw by {termination}"),
        };
        Self { result, termination, sentence, remark: String::new() }
    }

    pub fn forfeit(loser: Color, termination: Termination, offence: impl Display) -> Self {
        Self { sentence: format!("{loser} {offence}"), ..Self::new(GameResult::Win(!loser), termination) }
    }

    pub fn with_remark(self, remark: &str) -> Self {
        Self { remark: remark.into(), ..self }
    }

    /// Whether the loser's process has ended or stopped answering.
    pub fn is_breakdown(&self) -> bool {
        matches!(self.termination, Termination::Crash | Termination::Stall)
    }

    pub fn reason(&self, wording: Wording) -> String {
        let has_remark = match wording {
            Wording::Full => return self.sentence.clone(),
            Wording::Stock => false,
            Wording::StockWithMove => self.termination == Termination::IllegalMove,
            Wording::StockWithRemark => !self.remark.is_empty(),
        };
        if has_remark { format!("{}: {}", self.stock_phrase(), self.remark) } else { self.stock_phrase() }
    }

    fn stock_phrase(&self) -> String {
        let GameResult::Win(winner) = self.result else {
            let is_rule = matches!(self.termination, Termination::Rule(_));
            return if is_rule { "Draw by fifty moves rule" } else { "Draw by adjudication" }.into();
        };
        let name = |color| if color == Color::White { "White" } else { "Black" };
        let loser = name(!winner);
        let winner = name(winner);
        match self.termination {
            Termination::Rule(Ending::Race) => format!("{winner} wins the race"),
            Termination::Rule(Ending::Checkmate) => format!("{winner} mates"),
            Termination::Rule(Ending::Stalemate) => format!("{winner} wins by stalemate"),
            Termination::Rule(_) => format!("{winner} wins by 3-fold repetition"),
            Termination::Adjudication => format!("{winner} wins by adjudication"),
            Termination::Unknown => format!("{winner} wins"),
            Termination::Resignation => format!("{loser} resigns"),
            Termination::Time => format!("{loser} loses on time"),
            Termination::IllegalMove => format!("{loser} makes an illegal move"),
            Termination::Crash => format!("{loser} disconnects"),
            Termination::Stall => format!("{loser}'s connection stalls"),
        }
    }
}
