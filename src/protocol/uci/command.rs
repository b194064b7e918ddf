//! One line of UCI or USI as a command.

use super::{Dialect, position};
use crate::notation::text::quoted;
use crate::protocol::engine::{Refusal, Setting};
use crate::protocol::option;
use crate::protocol::words::Words;
use crate::rules::{Game, VARIANTS};
use crate::search::{BENCH_DEPTH, Searcher};

pub enum Command<'a> {
    Handshake(Dialect),
    XBoard,
    IsReady,
    Set(Setting),
    NewGame,
    Position(Result<Box<Game>, Refusal>),
    /// The arguments of these two mean nothing without the position.
    Go(Words<'a>),
    BanMoves(Words<'a>),
    Stop,
    PonderHit,
    Flip,
    Board,
    Eval,
    /// `as_usual` is false if another table size or thread count was asked for.
    Bench {
        depth: u32,
        as_usual: bool,
    },
    /// `load FILE`, or `load <<END` with the word that ends the text to skip.
    Load {
        until: Option<&'a str>,
    },
    Quit,
    Nothing,
    Refused(Refusal),
}

impl<'a> Command<'a> {
    pub fn parse(line: &'a str, dialect: Dialect) -> Self {
        let words = Words::new(line);
        let Some(first) = words.peek() else { return Self::Nothing };
        words
            .find_command(|name, arguments| Self::named(name, arguments, dialect))
            .unwrap_or_else(|| Self::Refused(Refusal::new(format_args!("unknown command {}", quoted(first)))))
    }

    fn named(name: &str, mut words: Words<'a>, dialect: Dialect) -> Option<Self> {
        let position = |words: Words<'_>| Self::Position(position::parse(words, dialect).map(Box::new));
        Some(match name {
            "uci" => Self::Handshake(Dialect::Uci),
            "usi" => Self::Handshake(Dialect::Usi),
            "xboard" => Self::XBoard,
            "isready" => Self::IsReady,
            "setoption" => option::parse_setoption(words).map_or_else(Self::Refused, Self::Set),
            "ucinewgame" | "usinewgame" => Self::NewGame,
            "position" => position(words),
            // Fairy-Stockfish takes these without `position`. They also catch a line in which it is mistyped.
            "startpos" | "fen" | "sfen" => position(Words::new(&format!("{name} {}", words.rest()))),
            "go" => Self::Go(words),
            "banmoves" => Self::BanMoves(words),
            "stop" | "gameover" => Self::Stop,
            "ponderhit" => Self::PonderHit,
            "flip" => Self::Flip,
            "d" => Self::Board,
            "eval" => Self::Eval,
            "bench" => bench(words).unwrap_or_else(Self::Refused),
            "load" => Self::Load { until: words.rest().strip_prefix("<<").map(str::trim) },
            "debug" => match words.next() {
                Some(word) if !word.eq_ignore_ascii_case("on") && !word.eq_ignore_ascii_case("off") => return None,
                _ => Self::Nothing,
            },
            "quit" => Self::Quit,
            _ => return None,
        })
    }
}

/// Reads Fairy-Stockfish's `bench [VARIANT] [HASH [THREADS [DEPTH [default [depth]]]]]`.
fn bench(mut words: Words<'_>) -> Result<Command<'_>, Refusal> {
    /// A deeper bench takes minutes.
    const MAX_DEPTH: f64 = 24.0;
    words.next_if(|word| VARIANTS.iter().any(|name| name.eq_ignore_ascii_case(word)));
    let mut number = |name, default: f64| if words.peek().is_some() { words.number(name) } else { Ok(default) };
    let hash = Searcher::DEFAULT_HASH_MIB as f64;
    let as_usual = [number("bench's table size", hash)?, number("bench's thread count", 1.0)?] == [hash, 1.0];
    let depth = number("bench's depth", BENCH_DEPTH.into())?;
    words.eat("default");
    words.eat("depth");
    match words.next() {
        Some(word) => Err(Refusal::new(format_args!("bench takes only a depth as its limit, not {}", quoted(word)))),
        None if depth > MAX_DEPTH => Err(Refusal::new(format_args!("bench's depth must be at most {MAX_DEPTH}"))),
        None => Ok(Command::Bench { depth: depth as u32, as_usual }),
    }
}
