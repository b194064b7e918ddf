//! Checking another engine's principal variation against the rules.

use crate::protocol::uci::Dialect;
use crate::rules::{Ending, Game, Score};

/// What is wrong with playing `pv` at the end of `game`, if anything. If `promise` is a forced win or loss, the
/// variation must also reach it, in as many plies as promised.
///
/// The answer is worded like fastchess's warnings, because fishtest recognises them by their words.
///
/// ```
/// use crossroads::Game;
/// use crossroads::protocol::uci::Dialect;
/// use crossroads::replies::fault_of_pv;
///
/// let fault = fault_of_pv(&Game::default(), &["d2d8".into()], Dialect::Uci, None);
/// assert_eq!(fault.as_deref(), Some("Illegal PV move - move d2d8"));
/// ```
pub fn fault_of_pv(game: &Game, pv: &[String], dialect: Dialect, promise: Option<Score>) -> Option<String> {
    let mut game = game.clone();
    for name in pv {
        if let Some(outcome) = game.outcome() {
            return Some(format!("PV continues after {} - move {name:.20}", ending_name(outcome.ending)));
        }
        let Ok(mv) = dialect.parse_move(game.position(), name) else {
            return Some(format!("Illegal PV move - move {name:.20}"));
        };
        game.play_unchecked(mv);
    }

    let (Score::WinIn(plies) | Score::LossIn(plies)) = promise? else { return None };
    let ending = game.outcome().map(|outcome| outcome.ending);
    fault_of_mating_pv(pv.len(), plies as usize, ending).map(|fault| format!("{fault} -"))
}

/// What is wrong with a legal variation of `length` plies that leads to `ending`, if a win or loss was promised.
fn fault_of_mating_pv(length: usize, promised_length: usize, ending: Option<Ending>) -> Option<&'static str> {
    // Only a checkmate must come at the exact ply. Other endings may be one ply off: a repetition, for one, ends on the
    // loser's move, whereas a mate score counts to the winner's.
    let slack = usize::from(ending.is_some_and(|ending| ending != Ending::Checkmate));
    if length.abs_diff(promised_length) > slack {
        return Some(if length < promised_length { "Incomplete mating PV" } else { "Too long mating PV" });
    }
    match ending {
        None | Some(Ending::FiftyMoves) => Some("Mating PV does not end with checkmate"),
        Some(_) => None,
    }
}

fn ending_name(ending: Ending) -> &'static str {
    match ending {
        Ending::Race => "the race",
        Ending::Checkmate => "checkmate",
        Ending::Stalemate => "stalemate",
        Ending::Repetition => "threefold repetition",
        Ending::FiftyMoves => "fifty-move rule",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_fault_of_a_line_has_its_words() {
        let game = Game::new("6/4K1/k5/6/6/6/P5/6 w".parse().unwrap());
        for (pv, plies, fault) in [
            ("e7e8", 1, ""),
            ("e7e5", 1, "Illegal PV move - move e7e5"),
            ("e7e8 a6a5", 1, "PV continues after the race - move a6a5"),
            ("a2a3", 3, "Incomplete mating PV -"),
            ("a2a3 a6a5 e7e8", 1, "Too long mating PV -"),
            ("a2a3", 1, "Mating PV does not end with checkmate -"),
        ] {
            let pv: Vec<_> = pv.split(' ').map(String::from).collect();
            assert_eq!(fault_of_pv(&game, &pv, Dialect::Uci, Some(Score::WinIn(plies))).unwrap_or_default(), fault);
        }
    }
}
