//! An engine in a tournament, and one turn of its thinking.

use std::fmt;
use std::time::{Duration, Instant};

use super::clock::{Clock, TimeControl};
use super::driver::{Driver, Launch, position_command};
use super::process::Failure;
use crate::protocol::uci::Dialect;
use crate::rules::{ByColor, Color, Game, Score};

/// Engines aim at a fixed time rather than under it, so they always arrive a little late.
const PER_MOVE_MARGIN: Duration = Duration::from_millis(500);
/// Without a clock, a move may take this many times the engine's timeout, however much it says meanwhile.
const LONGEST_MOVE: u32 = 120;

#[derive(Clone, Debug)]
pub struct Player {
    /// Empty until the engine has said what it is called.
    pub name: String,
    pub launch: Launch,
    pub time: TimeControl,
    /// How late a move may be.
    pub margin: Option<Duration>,
    pub nodes: Option<u64>,
    pub depth: Option<u32>,
    /// Each game gets a fresh process.
    pub restart: bool,
    /// The engine's scores are White's, whoever is to move.
    pub white_pov: bool,
}

impl Player {
    pub fn new(launch: Launch) -> Self {
        let (name, time) = Default::default();
        Self { name, launch, time, margin: None, nodes: None, depth: None, restart: false, white_pov: false }
    }

    /// Asks for a move, and returns it unchecked.
    pub fn think(&self, engine: &mut Driver, game: &Game, clocks: &ByColor<Clock>) -> Result<Reply, Failure> {
        let (dialect, side) = (self.launch.dialect, game.position().side_to_move());
        let usual_margin = if matches!(self.time, TimeControl::PerMove(_)) { PER_MOVE_MARGIN } else { Duration::ZERO };
        let commands = format!("{}\n{}", position_command(game, dialect), self.go(side, clocks));
        let start = Instant::now();
        let flag = clocks[side].left.map(|left| start + left + self.margin.unwrap_or(usual_margin));
        engine.send(&commands);

        let mut reply = Reply::default();
        let mut awaits_pong = false;
        loop {
            if flag.is_none() && start.elapsed() > self.launch.timeout.saturating_mul(LONGEST_MOVE) {
                return Err(Failure::NoMove);
            }
            let line = match engine.read_line(flag.or_else(|| Instant::now().checked_add(self.launch.timeout))) {
                Err(Failure::TimedOut) if flag.is_none() && !awaits_pong => {
                    awaits_pong = true;
                    engine.send("isready");
                    continue;
                }
                line => line?,
            };
            awaits_pong = false;
            let mut words = line.split_ascii_whitespace();
            match words.next() {
                Some("bestmove") => {
                    reply.mv = words.next().unwrap_or_default().into();
                    reply.time = engine.arrival().saturating_duration_since(start);
                    return Ok(reply);
                }
                Some("info") => reply.note(words, dialect, self.white_pov && side == Color::Black),
                _ => {}
            }
        }
    }

    fn go(&self, side: Color, clocks: &ByColor<Clock>) -> String {
        let usi = self.launch.dialect == Dialect::Usi;
        let mut command = String::from("go");
        let mut add = |prefix: &str, name: &str, value: u128| command += &format!(" {prefix}{name} {value}");
        match self.time {
            TimeControl::Unlimited => {}
            TimeControl::PerMove(time) if usi => add("btime 0 wtime 0 ", "byoyomi", time.as_millis()),
            TimeControl::PerMove(time) => add("", "movetime", time.as_millis()),
            TimeControl::Periods { .. } => {
                for (color, prefix) in Color::ALL.into_iter().zip(if usi { ["b", "w"] } else { ["w", "b"] }) {
                    // Some engines take a time of zero for no limit.
                    add(prefix, "time", clocks[color].left.unwrap_or_default().as_millis().max(1));
                    if let TimeControl::Periods { increment, .. } = clocks[color].control {
                        add(prefix, "inc", increment.as_millis());
                    }
                }
                if clocks[side].moves_to_go > 0 {
                    add("", "movestogo", clocks[side].moves_to_go.into());
                }
            }
        }
        self.depth.inspect(|&depth| add("", "depth", depth.into()));
        self.nodes.inspect(|&nodes| add("", "nodes", nodes.into()));
        command
    }
}

/// What an engine said on its turn. It prints as the move's comment: `+0.35/12 0.102s`, with mates in plies.
#[derive(Debug, Default)]
pub struct Reply {
    pub mv: String,
    pub score: Option<Score>,
    depth: u32,
    pub time: Duration,
}

impl Reply {
    /// Takes the exact score and the depth of the best line from the rest of an `info` line.
    pub fn note<'a>(&mut self, mut words: impl Iterator<Item = &'a str>, dialect: Dialect, negate: bool) {
        let (mut score, mut depth) = (None, self.depth);
        while let Some(word) = words.next() {
            let mut number = || words.next().and_then(|word| word.parse::<i32>().ok());
            let signed = |number: i32| if negate { number.saturating_neg() } else { number };
            match word {
                "string" => break,
                "lowerbound" | "upperbound" => return,
                "multipv" if number().is_some_and(|rank| rank > 1) => return,
                "depth" => depth = number().map_or(depth, i32::unsigned_abs),
                "cp" => score = number().map(signed).map(Score::Centipawns),
                "mate" => score = number().map(signed).map(|distance| mate(distance, dialect)),
                _ => {}
            }
        }
        if score.is_some() {
            (self.score, self.depth) = (score, depth);
        }
    }
}

fn mate(distance: i32, dialect: Dialect) -> Score {
    let length = distance.unsigned_abs();
    match (dialect, distance > 0) {
        (Dialect::Uci, true) => Score::WinIn(2 * length - 1),
        (Dialect::Uci, false) => Score::LossIn(length.saturating_mul(2)),
        (Dialect::Usi, true) => Score::WinIn(length),
        (Dialect::Usi, false) => Score::LossIn(length),
    }
}

impl fmt::Display for Reply {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.score {
            Some(Score::Centipawns(score)) => write!(f, "{:+.2}/{} ", f64::from(score) / 100.0, self.depth)?,
            Some(Score::WinIn(plies)) => write!(f, "+M{plies}/{} ", self.depth)?,
            Some(Score::LossIn(plies)) => write!(f, "-M{plies}/{} ", self.depth)?,
            None => {}
        }
        write!(f, "{:.3}s", self.time.as_secs_f64())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_dialect_gives_each_side_its_own_clock() {
        let clocks = ByColor(["40/2+0.1", "3"].map(|text| Clock::new(text.parse().unwrap())));
        let mut player = Player { time: clocks[Color::White].control, nodes: Some(7), ..Player::new(Launch::new("")) };
        assert_eq!(player.go(Color::White, &clocks), "go wtime 2000 winc 100 btime 3000 binc 0 movestogo 40 nodes 7");
        player.launch.dialect = Dialect::Usi;
        assert_eq!(player.go(Color::White, &clocks), "go btime 2000 binc 100 wtime 3000 winc 0 movestogo 40 nodes 7");
    }

    #[cfg(unix)]
    #[test]
    fn talk_is_no_substitute_for_a_move() {
        let script = "while read line; do case $line in uci) echo uciok;; isready) echo readyok;; \
                      go*) while sleep 0.01; do echo info depth 1; done;; esac; done";
        let launch = Launch { args: vec!["-c".into(), script.into()], ..Launch::new("sh") };
        let mut engine = Driver::start(&launch).unwrap();
        let player = Player::new(Launch { timeout: Duration::from_millis(20), ..launch });
        let clocks = ByColor([Clock::new(TimeControl::Unlimited); 2]);
        // On a busy machine the engine may also be too slow to answer `isready`.
        let failure = player.think(&mut engine, &Game::default(), &clocks).unwrap_err();
        assert!(matches!(failure, Failure::NoMove | Failure::TimedOut), "{failure}");
    }

    #[test]
    fn only_an_exact_score_of_the_best_line_is_noted() {
        let mut reply = Reply::default();
        for (line, dialect, negate, comment) in [
            ("depth 3 multipv 1 score cp -5 pv d2d4", Dialect::Uci, false, "-0.05/3"),
            ("depth 4 multipv 2 score cp 9", Dialect::Uci, false, "-0.05/3"),
            ("depth 4 score mate 5 lowerbound pv d2d4", Dialect::Uci, false, "-0.05/3"),
            ("depth 4 score upperbound cp -900", Dialect::Usi, false, "-0.05/3"),
            ("string score cp 9", Dialect::Uci, false, "-0.05/3"),
            ("depth 5 score mate 3", Dialect::Uci, false, "+M5/5"),
            ("depth 5 score mate 3", Dialect::Usi, true, "-M3/5"),
            ("score mate -2147483648", Dialect::Uci, false, "-M4294967295/5"),
        ] {
            reply.note(line.split(' '), dialect, negate);
            assert_eq!(reply.to_string(), format!("{comment} 0.000s"));
        }
    }
}
