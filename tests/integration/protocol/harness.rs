//! Runs the binary and talks to it.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use crossroads::Game;

pub const START: &str = "bknhcv/pppooo/6/6/6/6/OOOPPP/VCHNKB w - - 0 1";
/// White's king steps home.
pub const WIN_IN_ONE: &str = "6/4K1/k5/6/6/6/P5/6 w";
/// White's king is home.
pub const RACE_WON: &str = "4K1/6/k5/6/6/6/P5/6 b";
/// White can promote on e8.
pub const PROMOTION: &str = "6/4P1/k5/6/6/6/6/4K1 w";
/// Four plies that lead from the start back to it.
pub const SHUFFLE: &str = "d1c3 c8d6 c3d1 d6c8";

/// Only a hang takes this long, however busy the machine.
const PATIENCE: Duration = Duration::from_secs(120);

pub fn command(args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_crossroads"));
    command.args(args).stdin(Stdio::piped()).stdout(Stdio::piped());
    command
}

/// A running engine process, which is killed when this is dropped.
pub struct Engine {
    child: Child,
    input: Option<ChildStdin>,
    lines: Receiver<String>,
}

impl Engine {
    pub fn start(args: &[&str]) -> Self {
        Self::spawn(&mut command(args))
    }

    pub fn spawn(command: &mut Command) -> Self {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let output = BufReader::new(child.stdout.take().unwrap());
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || {
            for line in output.lines() {
                if sender.send(line.unwrap()).is_err() {
                    break;
                }
            }
        });
        Self { input: child.stdin.take(), child, lines }
    }

    #[cfg(target_os = "linux")]
    pub fn id(&self) -> u32 {
        self.child.id()
    }

    pub fn write(&mut self, bytes: &[u8]) {
        self.input.as_mut().unwrap().write_all(bytes).unwrap();
    }

    /// Sends `commands`, and returns the reply up to and including the first line that starts with `last`.
    pub fn ask(&mut self, commands: &str, last: &str) -> Reply {
        self.write(format!("{commands}\n").as_bytes());
        let reply = self.read_until(|line| line.starts_with(last));
        assert!(reply.last().starts_with(last), "the engine exited: {reply:?}");
        reply
    }

    /// Returns the rest of the output, with the input still open, and checks that the process ends well.
    pub fn wait(mut self) -> Reply {
        let reply = self.read_until(|_| false);
        assert!(self.child.wait().unwrap().success(), "{reply:?}");
        reply
    }

    /// Ends the input, and returns the rest of the output.
    pub fn finish(mut self) -> Reply {
        self.input = None;
        self.wait()
    }

    fn read_until(&self, is_last: impl Fn(&str) -> bool) -> Reply {
        let mut reply: Vec<String> = Vec::new();
        let deadline = Instant::now() + PATIENCE;
        while !reply.last().is_some_and(|line| is_last(line)) {
            match self.lines.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
                Ok(line) => reply.push(line),
                Err(RecvTimeoutError::Disconnected) => break,
                Err(RecvTimeoutError::Timeout) => panic!("the engine hangs after {reply:?}"),
            }
        }
        Reply { lines: reply }
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// Everything that a new process says to `input`.
pub fn run(input: impl AsRef<[u8]>) -> Reply {
    let mut engine = Engine::start(&[]);
    engine.write(input.as_ref());
    engine.finish()
}

/// What the engine printed.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Reply {
    pub lines: Vec<String>,
}

impl Reply {
    /// What follows `prefix`, in each line that starts with it.
    pub fn all(&self, prefix: &str) -> Vec<&str> {
        self.lines.iter().filter_map(|line| line.strip_prefix(prefix)).collect()
    }

    /// What follows `prefix`, in the one line that starts with it.
    #[track_caller]
    pub fn only(&self, prefix: &str) -> &str {
        let found = self.all(prefix);
        assert_eq!(found.len(), 1, "{prefix:?} in {self:?}");
        found[0]
    }

    /// The number of the first line that starts with `prefix`.
    #[track_caller]
    pub fn index(&self, prefix: &str) -> usize {
        self.lines
            .iter()
            .position(|line| line.starts_with(prefix))
            .unwrap_or_else(|| panic!("no {prefix:?} in {self:?}"))
    }

    pub fn last(&self) -> &str {
        self.lines.last().map_or("", String::as_str)
    }

    pub fn errors(&self) -> Vec<&str> {
        self.all("info string error: ")
    }

    pub fn best_moves(&self) -> Vec<&str> {
        self.all("bestmove ").into_iter().map(|rest| rest.split(' ').next().unwrap()).collect()
    }

    /// The move of the only search, which must have come with no complaint.
    #[track_caller]
    pub fn best_move(&self) -> &str {
        assert!(self.errors().is_empty() && self.best_moves().len() == 1, "{self:?}");
        self.best_moves()[0]
    }

    /// The last line of thinking about the best move.
    #[track_caller]
    pub fn last_info(&self) -> &str {
        self.lines.iter().rfind(|line| line.contains(" multipv 1 ")).unwrap_or_else(|| panic!("no info in {self:?}"))
    }
}

/// The words after `name` in an `info` line.
#[track_caller]
pub fn after<'a>(line: &'a str, name: &str) -> Vec<&'a str> {
    let words: Vec<_> = line.split(' ').skip_while(|&word| word != name).skip(1).collect();
    assert!(!words.is_empty(), "no {name:?} in {line:?}");
    words
}

/// The number after `name` in an `info` line.
#[track_caller]
pub fn number(line: &str, name: &str) -> i64 {
    after(line, name)[0].parse().unwrap()
}

/// The game after `moves`, which must be legal.
#[track_caller]
pub fn game(fen: &str, moves: &str) -> Game {
    let mut game = Game::new(fen.parse().unwrap());
    for text in moves.split_whitespace() {
        let mv = game.position().parse_move(text).unwrap_or_else(|error| panic!("{text} in {fen} {moves}: {error}"));
        game.play(mv).unwrap();
    }
    game
}

#[track_caller]
pub fn assert_legal(fen: &str, moves: &str) {
    assert!(!game(fen, moves).moves().is_empty());
}

/// A game of up to `plies` random moves that has not ended.
pub fn random_game(rng: &mut fastrand::Rng, plies: usize) -> Game {
    let mut game = Game::default();
    for _ in 0..plies {
        let moves = game.position().legal_moves();
        game.play(moves[rng.usize(..moves.len())]).unwrap();
        if game.outcome().is_some() {
            game.undo();
        }
    }
    game
}

pub fn move_list(game: &Game) -> String {
    game.moves().iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
}
