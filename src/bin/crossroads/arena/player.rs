//! An engine in a tournament, and one turn of its thinking.

use std::time::{Duration, Instant};

use crossroads::protocol::uci::Dialect;
use crossroads::replies::Reply;
use crossroads::rules::{ByColor, Color, Game};

use super::clock::{Clock, TimeControl};
use super::driver::{Driver, Launch, position_command};
use super::like::Like;
use super::process::Failure;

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
    /// The control as it was given, where that differs from how it prints.
    pub time_tag: Option<String>,
    /// How late a move may be.
    pub margin: Option<Duration>,
    pub nodes: Option<u64>,
    pub depth: Option<u32>,
    /// Each game gets a fresh process.
    pub restart: bool,
    /// The engine's scores are White's, whoever is to move.
    pub white_pov: bool,
    /// A win that the engine announces, or a result that it claims, is adjudicated at once.
    pub is_trusted: bool,
    /// Whose way it is to read its scores.
    pub like: Like,
    /// Its options `Threads` and `Hash`, as given or by its defaults, once it has been started.
    pub resources: [Option<String>; 2],
}

impl Player {
    pub fn new(launch: Launch) -> Self {
        let (name, time, time_tag, margin, nodes, depth, restart, white_pov, is_trusted, like, resources) =
            Default::default();
        Self { name, launch, time, time_tag, margin, nodes, depth, restart, white_pov, is_trusted, like, resources }
    }

    /// Asks for a move, and returns it unchecked. `listen` hears of each line that comes before it.
    pub fn think(
        &self,
        engine: &mut Driver,
        game: &Game,
        clocks: &ByColor<Clock>,
        mut listen: impl FnMut(&str, &Reply),
    ) -> Result<Reply, Failure> {
        let (Launch { dialect, is_xboard, timeout, .. }, side) = (&self.launch, game.position().side_to_move());
        let usual_margin = if matches!(self.time, TimeControl::PerMove(_)) { PER_MOVE_MARGIN } else { Duration::ZERO };
        let commands = if *is_xboard {
            engine.cecp_turn(game, clocks, self.depth)
        } else if engine.pondering.take_if(|expected| game.moves().last() == Some(expected)).is_some() {
            "ponderhit".into()
        } else {
            engine.stop_pondering()?;
            format!("{}\n{}", position_command(game, *dialect), self.go(side, clocks))
        };
        let start = Instant::now();
        let flag = clocks[side].left.map(|left| start + left + self.margin.unwrap_or(usual_margin));
        engine.send(&commands);

        let (mut reply, negate) = (Reply::new(self.like.bound_policy()), self.white_pov && side == Color::Black);
        let mut awaits_pong = false;
        loop {
            if flag.is_none() && start.elapsed() > timeout.saturating_mul(LONGEST_MOVE) {
                return Err(Failure::NoMove);
            }
            let line = match engine.read_line(flag.or_else(|| Instant::now().checked_add(*timeout))) {
                // In XBoard's protocol, a pong waits for the move.
                Err(Failure::TimedOut) if flag.is_none() && *is_xboard => continue,
                Err(Failure::TimedOut) if flag.is_none() && !awaits_pong => {
                    awaits_pong = true;
                    engine.send("isready");
                    continue;
                }
                line => line?,
            };
            awaits_pong = false;
            let mut words = line.split_ascii_whitespace();
            let mv = match (words.next(), is_xboard) {
                (Some("bestmove"), false) | (Some("move"), true) => Some(words.next().unwrap_or_default()),
                (Some(claim @ ("1-0" | "0-1" | "1/2-1/2")), true) if self.is_trusted => Some(claim),
                // Our referee has not ended the game, so any other claim of a result gives it up.
                (Some("resign" | "1-0" | "0-1" | "1/2-1/2" | "Illegal"), true) => Some("resign"),
                (Some("info"), false) => {
                    reply.note(words.by_ref(), *dialect, negate);
                    None
                }
                (_, true) => {
                    reply.note_thinking(&line, negate);
                    None
                }
                _ => None,
            };
            if let Some(mv) = mv {
                let ponder = words.next().filter(|&word| word == "ponder").and(words.next()).map(String::from);
                let time = engine.arrival().saturating_duration_since(start);
                (reply.mv, reply.ponder, reply.time) = (mv.into(), ponder, time);
                return Ok(reply);
            }
            listen(&line, &reply);
        }
    }

    /// Lets the engine think on the reply that it expects to the last move of `game`, if it may and that is legal.
    pub fn ponder(&self, engine: &mut Driver, game: &Game, clocks: &ByColor<Clock>, reply: &Reply) {
        let Launch { dialect, ponder, .. } = self.launch;
        let name = reply.ponder.as_ref().filter(|_| ponder);
        let Some(mv) = name.and_then(|name| dialect.parse_move(game.position(), name).ok()) else { return };
        let mut expected = game.clone();
        expected.play_unchecked(mv);
        if expected.outcome().is_none() {
            let go = self.go(expected.position().side_to_move(), clocks).replacen("go", "go ponder", 1);
            engine.send(&format!("{}\n{go}", position_command(&expected, dialect)));
            engine.pondering = Some(mv);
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
            TimeControl::Periods { .. } | TimeControl::Hourglass(_) => {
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
        let failure = player.think(&mut engine, &Game::default(), &clocks, |_, _| {}).unwrap_err();
        assert!(matches!(failure, Failure::NoMove | Failure::TimedOut), "{failure}");
    }
}
