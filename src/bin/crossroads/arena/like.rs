//! The match runners that we stand in for.

use crossroads::replies::BoundPolicy;
use crossroads::results::Termination;
use crossroads::rules::{Color, Ending, GameResult};

/// Whose meanings, defaults or output apply.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Like {
    #[default]
    Crossroads,
    Cutechess,
    Fastchess,
}

impl Like {
    pub const ALL: [Self; 3] = [Self::Crossroads, Self::Cutechess, Self::Fastchess];

    pub fn name(self) -> &'static str {
        ["crossroads", "cutechess", "fastchess"][self as usize]
    }

    /// What this runner does with a score that is only a bound.
    pub fn bound_policy(self) -> BoundPolicy {
        match self {
            Self::Crossroads => BoundPolicy::Ignore,
            Self::Cutechess => BoundPolicy::Accept,
            Self::Fastchess => BoundPolicy::AcceptUntilExact,
        }
    }
}

/// Why a game ended, in the words that scripts look for in the output of the other two.
pub fn usual_reason(result: GameResult, termination: Termination) -> String {
    let GameResult::Win(winner) = result else {
        let is_rule = matches!(termination, Termination::Rule(_));
        return if is_rule { "Draw by fifty moves rule" } else { "Draw by adjudication" }.into();
    };
    let (side, deed) = match termination {
        Termination::Rule(Ending::Race) => (winner, " wins the race"),
        Termination::Rule(Ending::Checkmate) => (winner, " mates"),
        Termination::Rule(Ending::Stalemate) => (winner, " wins by stalemate"),
        Termination::Rule(_) => (winner, " wins by 3-fold repetition"),
        Termination::Adjudication => (winner, " wins by adjudication"),
        Termination::Unknown => (winner, " wins"),
        Termination::Resignation => (!winner, " resigns"),
        Termination::Time => (!winner, " loses on time"),
        Termination::IllegalMove => (!winner, " makes an illegal move"),
        Termination::Crash => (!winner, " disconnects"),
        Termination::Stall => (!winner, "'s connection stalls"),
    };
    [if side == Color::White { "White" } else { "Black" }, deed].concat()
}
