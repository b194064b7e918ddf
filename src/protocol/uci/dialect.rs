//! Where UCI, USI and UCCI spell the same thing differently.

use crate::notation::text::quoted;
use crate::notation::usi;
use crate::protocol::options::EngineOption;
use crate::protocol::refusal::Refusal;
use crate::rules::{Color, Move, ParseMoveError, Position, Score};

/// One of three protocols that differ only in spelling.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Dialect {
    /// The Universal Chess Interface, with moves such as `d2d4`.
    #[default]
    Uci,
    /// The Universal Shogi Interface, with moves such as `3g3e`.
    Usi,
    /// The Universal Chinese Chess Interface. On this board its moves are those of UCI.
    Ucci,
}

impl Dialect {
    /// The command that opens the conversation: `uci`, `usi` or `ucci`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Uci => "uci",
            Self::Usi => "usi",
            Self::Ucci => "ucci",
        }
    }

    /// What follows `bestmove` when there is no move to play.
    pub(crate) fn no_move(self) -> &'static str {
        match self {
            Self::Uci | Self::Ucci => "(none)",
            Self::Usi => "resign",
        }
    }

    /// The side that `wtime` and `winc` belong to. In shogi, White moves second.
    pub(crate) fn wtime_side(self) -> Color {
        match self {
            Self::Uci | Self::Ucci => Color::White,
            Self::Usi => Color::Black,
        }
    }

    /// The words that start each line of the list of options.
    pub(super) fn option_prefix(self) -> &'static str {
        match self {
            Self::Uci | Self::Usi => "option name",
            Self::Ucci => "option",
        }
    }

    pub(super) fn option_name(self, option: &EngineOption) -> String {
        match self {
            Self::Uci => option.name.into(),
            Self::Usi => option.usi_name.clone(),
            Self::Ucci if option.name == "Hash" => "hashsize".into(),
            Self::Ucci => option.name.replace(' ', "_"),
        }
    }

    /// Writes a move in this dialect's coordinates.
    pub fn write_move(self, mv: Move) -> String {
        match self {
            Self::Uci | Self::Ucci => mv.to_string(),
            Self::Usi => usi::write_move(mv),
        }
    }

    /// Writes moves with a space between them.
    pub(super) fn write_moves(self, moves: &[Move]) -> String {
        let written: Vec<_> = moves.iter().map(|&mv| self.write_move(mv)).collect();
        written.join(" ")
    }

    /// Reads a legal move. The refusal starts with the move's text.
    pub fn parse_move(self, position: &Position, text: &str) -> Result<Move, Refusal> {
        let parsed = match self {
            Self::Uci | Self::Ucci => position.parse_move(text),
            Self::Usi => usi::parse_move(position, text),
        };
        parsed.map_err(|error| {
            let cause = match error {
                ParseMoveError::Unreadable if text == "0000" => "the game has no null move".into(),
                ParseMoveError::Unreadable if self == Self::Usi => "not a move such as 3g3e on files 1 to 6".into(),
                ParseMoveError::Illegal if position.is_lost() => "illegal, as the game is over".into(),
                error => error.to_string(),
            };
            Refusal::new(format_args!("{}: {cause}", quoted(text)))
        })
    }

    /// Writes what follows `score` in an `info` line. USI counts a mate in plies, and the others in moves.
    pub(super) fn write_score(self, score: Score) -> String {
        let distance = |plies: u32| match self {
            Self::Uci | Self::Ucci => i64::from(plies.div_ceil(2)),
            Self::Usi => i64::from(plies),
        };
        match score {
            Score::Centipawns(centipawns) if self == Self::Ucci => centipawns.to_string(),
            Score::Centipawns(centipawns) => format!("cp {centipawns}"),
            Score::WinIn(plies) => format!("mate {}", distance(plies)),
            Score::LossIn(plies) => format!("mate {}", -distance(plies)),
        }
    }
}
