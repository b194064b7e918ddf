//! What a player can type.

use std::env;
use std::path::{Path, PathBuf};

pub const HELP: &str = "\
A move is SAN (d4, Oa3, Cxb7) or coordinates (d2d4). The commands are:
  hint         the engine's choice for you
  eval         the engine's score, and your chances
  moves        your legal moves
  undo         take back your last move
  board        draw the board again
  flip         turn the board around
  fen          the position as FEN
  rules        the pieces, and how a game ends
  save [FILE]  write the game as PGN
  resign       give up the game
  quit         leave";

/// The commands that Tab completes.
pub const NAMES: [&str; 12] =
    ["hint", "eval", "moves", "undo", "board", "flip", "fen", "rules", "save", "resign", "help", "quit"];

pub enum Command<'a> {
    Hint,
    Eval,
    Moves,
    Undo,
    Board,
    Flip,
    Fen,
    Rules,
    Save(Option<PathBuf>),
    Resign,
    Help,
    Quit,
    /// Anything else, which should be a move.
    Move(&'a str),
}

impl<'a> Command<'a> {
    /// Reads a line, unless it is blank.
    pub fn parse(line: &'a str) -> Option<Self> {
        let line = line.trim();
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let argument = rest.trim_start().trim_matches(['"', '\'']);
        Some(match (word.to_ascii_lowercase().as_str(), argument) {
            ("", _) => return None,
            ("hint", "") => Self::Hint,
            ("eval", "") => Self::Eval,
            ("moves", "") => Self::Moves,
            ("undo", "") => Self::Undo,
            ("board", "") => Self::Board,
            ("flip", "") => Self::Flip,
            ("fen", "") => Self::Fen,
            ("rules", "") => Self::Rules,
            ("save", "") => Self::Save(None),
            ("save", file) => Self::Save(Some(expand_home(file.as_ref()))),
            ("resign", "") => Self::Resign,
            ("help" | "?", _) => Self::Help,
            ("quit" | "exit", "") => Self::Quit,
            _ => Self::Move(line),
        })
    }
}

/// Replaces a leading `~` with the home folder, as a shell would.
fn expand_home(path: &Path) -> PathBuf {
    match (path.strip_prefix("~"), env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => path.into(),
    }
}
