//! One line of UCI or its dialects as a command.

use super::dialect::Dialect;
use super::go::TimeUnit;
use super::position;
use crate::notation::text::quoted;
use crate::protocol::options::{Setting, parse_check, parse_setoption};
use crate::protocol::refusal::Refusal;
use crate::protocol::words::Words;
use crate::rules::{Game, VARIANTS};
use crate::search::{BENCH_DEPTH, Searcher};

/// The greatest depth for `bench`. A deeper one would take minutes.
const MAX_BENCH_DEPTH: f64 = 24.0;

/// What a line of UCI, USI or UCCI asks for.
pub enum Command<'a> {
    /// `uci`, `usi` or `ucci`.
    Handshake(Dialect),
    /// `xboard`, which changes the protocol.
    XBoard,
    /// `isready`.
    IsReady,
    /// `setoption`.
    SetOption(Setting),
    /// UCCI's `setoption usemillisec`, which chooses the unit of the times in `go`.
    SetTimeUnit(TimeUnit),
    /// `ucinewgame`, `usinewgame` or `uccinewgame`.
    NewGame,
    /// `position`, with the game that it describes or the reason why there is none.
    Position(Result<Box<Game>, Refusal>),
    /// `go`, with its arguments. [`go::parse`](super::go::parse) reads them once the position is known.
    Go(Words<'a>),
    /// `banmoves`, with the moves to keep out of the search.
    BanMoves(Words<'a>),
    /// `stop`, or USI's `gameover`.
    Stop,
    /// `ponderhit`.
    PonderHit,
    /// `flip`, which swaps the sides.
    Flip,
    /// `d`, which shows the board.
    Board,
    /// `eval`, which explains the static evaluation.
    Eval,
    /// `bench`.
    Bench {
        /// The depth to search each position to.
        depth: u32,
        /// Whether the line asked for another table size or thread count than the ones that a bench always uses.
        asks_for_other_resources: bool,
    },
    /// Fairy-Stockfish's `load FILE` or `load <<END`, which offer a description of variants, or its `check`, which
    /// takes the same arguments.
    Load {
        /// For `load <<END`, the line that ends the description.
        until: Option<&'a str>,
    },
    /// `quit`.
    Quit,
    /// A blank line, a comment, or a command that needs no action.
    Nothing,
    /// A line that cannot be obeyed.
    Refused(Refusal),
}

impl<'a> Command<'a> {
    /// Reads one line. Letter case does not matter, and unknown words before the command are skipped.
    pub fn parse(line: &'a str, dialect: Dialect) -> Self {
        let words = Words::new(line);
        let Some(first_word) = words.peek() else { return Self::Nothing };
        match words.find_command(|name, arguments| Self::from_name(name, arguments, dialect)) {
            Some(command) => command,
            None => Self::Refused(Refusal::new(format_args!("unknown command {}", quoted(first_word)))),
        }
    }

    /// Reads the command called `name`, or returns `None` if there is no such command.
    fn from_name(name: &str, mut words: Words<'a>, dialect: Dialect) -> Option<Self> {
        let position = |words: Words<'_>| Self::Position(position::parse(words, dialect).map(Box::new));
        let command = match name {
            "uci" => Self::Handshake(Dialect::Uci),
            "usi" => Self::Handshake(Dialect::Usi),
            "ucci" => Self::Handshake(Dialect::Ucci),
            "xboard" => Self::XBoard,
            "isready" => Self::IsReady,
            "setoption" => parse_option(words, dialect).unwrap_or_else(Self::Refused),
            "ucinewgame" | "usinewgame" | "uccinewgame" => Self::NewGame,
            "position" => position(words),
            // Fairy-Stockfish takes these without `position`. Unknown words are skipped, so `positon fen` works too.
            "startpos" | "fen" | "sfen" => position(Words::new(&format!("{name} {}", words.rest()))),
            "go" => Self::Go(words),
            "banmoves" => Self::BanMoves(words),
            "stop" | "gameover" => Self::Stop,
            "ponderhit" => Self::PonderHit,
            "flip" => Self::Flip,
            "d" => Self::Board,
            "eval" => Self::Eval,
            "bench" => parse_bench(words).unwrap_or_else(Self::Refused),
            "load" | "check" => Self::Load { until: words.rest().strip_prefix("<<").map(str::trim) },
            "debug" if words.next().is_none_or(is_on_or_off) => Self::Nothing,
            "quit" => Self::Quit,
            _ => return None,
        };
        Some(command)
    }
}

fn is_on_or_off(word: &str) -> bool {
    word.eq_ignore_ascii_case("on") || word.eq_ignore_ascii_case("off")
}

/// Reads the arguments of `setoption`. UCCI's `usemillisec` is a setting of the dialect, and not of the engine.
fn parse_option(words: Words<'_>, dialect: Dialect) -> Result<Command<'_>, Refusal> {
    let mut rest = words.clone();
    rest.skip_keyword("name");
    if dialect != Dialect::Ucci || !rest.skip_keyword("usemillisec") {
        return parse_setoption(words).map(Command::SetOption);
    }
    rest.skip_keyword("value");
    let is_on = parse_check("usemillisec", &rest.unquoted_text())?;
    Ok(Command::SetTimeUnit(if is_on { TimeUnit::Milliseconds } else { TimeUnit::Seconds }))
}

/// Reads Fairy-Stockfish's `bench [VARIANT] [HASH [THREADS [DEPTH [default [depth]]]]]`.
fn parse_bench(mut words: Words<'_>) -> Result<Command<'_>, Refusal> {
    words.next_if(|word| VARIANTS.iter().any(|name| name.eq_ignore_ascii_case(word)));
    let usual_hash_mib = Searcher::DEFAULT_HASH_MIB as f64;
    let hash_mib = optional_number(&mut words, "bench's table size", usual_hash_mib)?;
    let threads = optional_number(&mut words, "bench's thread count", 1.0)?;
    let depth = optional_number(&mut words, "bench's depth", BENCH_DEPTH.into())?;
    words.skip_keyword("default");
    words.skip_keyword("depth");

    if let Some(word) = words.next() {
        return Err(Refusal::new(format_args!("bench takes only a depth as its limit, not {}", quoted(word))));
    }
    if depth > MAX_BENCH_DEPTH {
        return Err(Refusal::new(format_args!("bench's depth must be at most {MAX_BENCH_DEPTH}")));
    }
    Ok(Command::Bench { depth: depth as u32, asks_for_other_resources: hash_mib != usual_hash_mib || threads != 1.0 })
}

fn optional_number(words: &mut Words<'_>, name: &str, default: f64) -> Result<f64, Refusal> {
    if words.peek().is_some() { words.number(name) } else { Ok(default) }
}
