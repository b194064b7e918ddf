//! What the referee remarks on, beside the moves. The words are those by which fishtest knows fastchess's warnings.

use super::log::{self, Level};
use super::player::Player;
use super::reply::{Info, Reply};
use crate::terminal::complain;
use crossroads::notation::text::excerpt;
use crossroads::protocol::uci::Dialect;
use crossroads::rules::{Ending, Game, Position, Score};

#[derive(Clone, Copy, Debug, Default)]
pub struct Checks {
    /// Moves, lines and scores are checked as by fastchess.
    pub as_fastchess: bool,
    /// So are the lines, and that of a forced result must be whole.
    pub mate_lines: bool,
    /// Each warning stays on one line.
    pub on_one_line: bool,
    pub latency: bool,
}

impl Checks {
    /// Whether [`Self::check`] wants this line of an engine's.
    pub fn wants(self, line: &str) -> bool {
        (self.as_fastchess || self.mate_lines) && line.trim_start().starts_with("info") && line.contains(" score ")
    }

    /// Warns of what is wrong with the `reply` to `game`, and with the `lines` before it. `last` is the opponent's name
    /// and last score.
    pub fn check(self, player: &Player, game: &Game, lines: &[String], reply: &Reply, last: Option<(&str, Score)>) {
        let (name, dialect) = (&player.name, player.launch.dialect);
        let warn = |fault: &str, line: &str| {
            let start =
                if *game.start() == Position::default() { "startpos".into() } else { format!("fen {}", game.start()) };
            let moves: Vec<_> = game.moves().iter().map(ToString::to_string).collect();
            let parts = [
                fault.into(),
                format!("Info; {line:.2000}"),
                format!("Position; {start}"),
                format!("Moves; {}", moves.join(" ")),
            ];
            log::warn_as_fastchess(parts.join(if self.on_one_line { " :: " } else { "\n" }));
        };
        let mut best = None;
        for line in lines {
            let info = Info::read(line.split_ascii_whitespace(), dialect, false);
            let promise = info.score.filter(|_| self.mate_lines && info.is_exact && !info.pv.is_empty());
            if let Some(fault) = fault_of_pv(game, &info.pv, dialect, promise) {
                warn(&format!("{fault} from {name}"), line);
            }
            if info.is_best && info.score.is_some() {
                best = Some((info, line));
            }
        }
        if self.as_fastchess && !player.launch.is_xboard {
            match &best {
                None => {
                    log::warn_as_fastchess(format_args!("No info line available to extract score from engine {name}"))
                }
                Some((info, line)) if info.is_exact && info.pv.first().is_some_and(|first| *first != reply.mv) => {
                    let mv = excerpt(&reply.mv);
                    warn(&format!("Bestmove does not match beginning of last PV - move {mv} from {name}"), line);
                }
                _ => {}
            }
            if let (Some((opponent, theirs)), Some(ours), Some((_, line))) = (last, reply.score, &best)
                && matches!((theirs, ours), (Score::WinIn(_), Score::WinIn(_)) | (Score::LossIn(_), Score::LossIn(_)))
            {
                warn(&format!("Sign mismatch in mate scores from {opponent} and {name}"), line);
            }
        }
        if self.latency {
            let (elapsed, reported) = (reply.time.as_millis() as i128, i128::from(reply.reported_milliseconds()));
            let line =
                format!("Engine {name} latency: {}ms (elapsed: {elapsed}, reported: {reported})", elapsed - reported);
            log::write(Level::Info, &line);
            if !self.as_fastchess {
                complain(line);
            }
        }
    }
}

/// What is wrong with a line, if anything. If `promise` is a forced result, the line must lead to it.
pub fn fault_of_pv(game: &Game, pv: &[String], dialect: Dialect, promise: Option<Score>) -> Option<String> {
    let mut game = game.clone();
    for name in pv {
        let ending = game.outcome().map(|outcome| match outcome.ending {
            Ending::Race => "the race",
            Ending::Checkmate => "checkmate",
            Ending::Stalemate => "stalemate",
            Ending::Repetition => "threefold repetition",
            Ending::FiftyMoves => "fifty-move rule",
        });
        match (ending, dialect.parse_move(game.position(), name)) {
            (Some(ending), _) => return Some(format!("PV continues after {ending} - move {name:.20}")),
            (None, Err(_)) => return Some(format!("Illegal PV move - move {name:.20}")),
            (None, Ok(mv)) => game.play_unchecked(mv),
        }
    }
    let (Score::WinIn(plies) | Score::LossIn(plies)) = promise? else { return None };
    // A repetition is lost by the move that completes it, which is one ply from what a mate score says.
    let slack = usize::from(game.outcome().is_some_and(|outcome| outcome.ending != Ending::Checkmate));
    let fault = match pv.len().abs_diff(plies as usize) > slack {
        true if pv.len() < plies as usize => "Incomplete mating PV",
        true => "Too long mating PV",
        false if game.outcome().is_none_or(|outcome| outcome.ending == Ending::FiftyMoves) => {
            "Mating PV does not end with checkmate"
        }
        false => return None,
    };
    Some(format!("{fault} -"))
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
