//! What the referee remarks on, beside the moves. The words are those by which fishtest knows fastchess's warnings.

use crossroads::notation::text::excerpt;
use crossroads::replies::{Info, Reply, fault_of_pv};
use crossroads::rules::{Game, Position, Score};

use super::log::{self, Level};
use super::player::Player;
use crate::terminal::complain;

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
