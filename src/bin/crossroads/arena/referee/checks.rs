//! What the referee remarks on, beside the moves. The words are those that fishtest looks for.

use crossroads::notation::text::excerpt;
use crossroads::replies::{Info, Reply, fault_of_pv};
use crossroads::rules::{Game, Position, Score};

use crate::arena::engine::Protocol;
use crate::arena::log::Level;
use crate::arena::player::Player;
use crate::arena::supervisor::Supervisor;
use crate::terminal::complain;

#[derive(Clone, Copy, Debug, Default)]
pub struct Checks {
    /// Each move, line and score is checked, and all warnings about engines are worded for scripts.
    pub for_scripts: bool,
    /// Each line is checked, and one with a mate score must be as long as the score says.
    pub mate_lines: bool,
    /// Each warning stays on one line.
    pub on_one_line: bool,
    pub latency: bool,
}

/// What a player has said on its turn at the end of `game`.
pub struct Statement<'a> {
    pub player: &'a Player,
    pub game: &'a Game,
    /// Its lines, or at least those that the checks [want](Checks::wants).
    pub lines: &'a [String],
    pub reply: &'a Reply,
    pub opponent: &'a Player,
    pub opponents_score: Option<Score>,
}

impl Checks {
    /// Whether [`Self::check`] wants this line of an engine's.
    pub fn wants(self, line: &str) -> bool {
        (self.for_scripts || self.mate_lines) && line.trim_start().starts_with("info") && line.contains(" score ")
    }

    pub fn check(self, statement: &Statement, supervisor: &Supervisor) {
        self.check_lines(statement, supervisor);
        if self.latency {
            let name = &statement.player.name;
            let elapsed = statement.reply.time.as_millis() as i128;
            let reported = i128::from(statement.reply.reported_milliseconds());
            let latency = elapsed - reported;
            let line = format!("Engine {name} latency: {latency}ms (elapsed: {elapsed}, reported: {reported})");
            supervisor.log(Level::Info, &line);
            if !self.for_scripts {
                complain(line);
            }
        }
    }

    fn check_lines(self, statement: &Statement, supervisor: &Supervisor) {
        let Statement { player, game, lines, reply, opponent, opponents_score } = *statement;
        let Protocol::Uci(dialect) = player.launch.protocol else { return };
        let name = &player.name;
        let warn = |fault: String, line: &str| supervisor.warn_for_scripts(self.describe(&fault, line, game));
        let mut best = None;
        for line in lines.iter().filter(|line| self.wants(line)) {
            let info = Info::read(line.split_ascii_whitespace(), dialect, false);
            let claimed_score = info.score.filter(|_| self.mate_lines && info.is_exact && !info.pv.is_empty());
            if let Some(fault) = fault_of_pv(game, &info.pv, dialect, claimed_score) {
                warn(format!("{fault} from {name}"), line);
            }
            if info.is_best && info.score.is_some() {
                best = Some((info, line));
            }
        }
        if !self.for_scripts {
            return;
        }
        let Some((info, line)) = best else {
            return supervisor.warn_for_scripts(format!("No info line available to extract score from engine {name}"));
        };
        if info.is_exact && info.pv.first().is_some_and(|first| *first != reply.mv) {
            let mv = excerpt(&reply.mv);
            warn(format!("Bestmove does not match beginning of last PV - move {mv} from {name}"), line);
        }
        let scores = opponents_score.zip(reply.score);
        if matches!(scores, Some((Score::WinIn(_), Score::WinIn(_)) | (Score::LossIn(_), Score::LossIn(_)))) {
            warn(format!("Sign mismatch in mate scores from {} and {name}", opponent.name), line);
        }
    }

    fn describe(self, fault: &str, line: &str, game: &Game) -> String {
        let start = game.start();
        let start = if *start == Position::default() { "startpos".into() } else { format!("fen {start}") };
        let moves: Vec<_> = game.moves().iter().map(ToString::to_string).collect();
        let gap = if self.on_one_line { " :: " } else { "\n" };
        format!("{fault}{gap}Info; {line:.2000}{gap}Position; {start}{gap}Moves; {}", moves.join(" "))
    }
}
