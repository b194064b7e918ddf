//! Why a game cannot be read.

use std::io;

use super::limits;
use crate::notation::{FenError, SanError};
use crate::rules::GameResult;

/// Why a [`Reader`](super::Reader) has no game to give.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The input failed, changes its encoding, or has a line or a game of many megabytes. No game follows.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// One game is unusable, and the reader has moved on to the next.
    #[error(transparent)]
    Game(#[from] BadGame),
}

/// A game that cannot be read. It prints as `line 12: move 3... Nf9: illegal in this position`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {fault}")]
pub struct BadGame {
    pub(super) line: usize,
    pub(super) fault: Fault,
}

/// What is wrong with a game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Fault {
    #[error("move {number} {text}: {cause}")]
    Move { number: String, text: String, cause: SanError },
    #[error("move {0} is a null move, which only a variation may hold")]
    NullMove(String),
    #[error("there are neither tags nor moves")]
    Empty,
    #[error("the game is over {} plies long", limits::PLIES)]
    Plies,
    #[error("the game and its variations have over {} moves", limits::MOVES)]
    Moves,
    #[error("{0} is not a tag such as [White \"Name\"]")]
    Tag(String),
    #[error("a tag is over {} KiB long", limits::TAG_BYTES >> 10)]
    LongTag,
    #[error("the game has over {} tags", limits::TAGS)]
    Tags,
    #[error("FEN tag: {0}")]
    Fen(FenError),
    #[error("the variant is {0}, not crossroads")]
    Variant(String),
    #[error("the tags Red and Black both name the second player; the first is White")]
    RedAndBlack,
    #[error("a comment is never closed")]
    UnclosedComment,
    #[error("a comment is over {} MiB long, or is never closed", limits::COMMENT_BYTES >> 20)]
    LongComment,
    #[error("a variation is never closed")]
    UnclosedVariation,
    #[error("a parenthesis is out of place")]
    Parenthesis,
    #[error("variations are nested over {} deep", limits::NESTING)]
    Nesting,
    #[error("the Result tag says {0}, which is not 1-0, 0-1, 1/2-1/2 or *")]
    ResultTag(String),
    #[error("the moves end in {after_moves}, but the Result tag says {in_tag}")]
    ResultsDiffer { after_moves: GameResult, in_tag: GameResult },
}
