//! Where UCI and USI spell the same thing differently.

use crate::notation::text::quoted;
use crate::notation::usi;
use crate::protocol::engine::Refusal;
use crate::rules::{Color, Move, ParseMoveError, Position, Score};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Dialect {
    #[default]
    Uci,
    Usi,
}

impl Dialect {
    fn pick<T>(self, uci: T, usi: T) -> T {
        if self == Self::Uci { uci } else { usi }
    }

    /// The command that opens the conversation.
    pub fn name(self) -> &'static str {
        self.pick("uci", "usi")
    }

    pub fn no_move(self) -> &'static str {
        self.pick("(none)", "resign")
    }

    /// The side that `wtime` and `winc` belong to. In shogi, White moves second.
    pub fn white(self) -> Color {
        self.pick(Color::White, Color::Black)
    }

    pub fn option_name(self, name: &str) -> String {
        match name.strip_prefix("UCI_") {
            _ if self == Self::Uci => name.into(),
            Some(rest) => format!("USI_{rest}"),
            None if matches!(name, "Hash" | "Ponder" | "MultiPV") => format!("USI_{name}"),
            None => name.replace(' ', "_"),
        }
    }

    pub fn write_move(self, mv: Move) -> String {
        match self {
            Self::Uci => mv.to_string(),
            Self::Usi => usi::write_move(mv),
        }
    }

    /// Reads a legal move. The refusal starts with the move's text.
    pub fn parse_move(self, position: &Position, text: &str) -> Result<Move, Refusal> {
        let parsed = match self {
            Self::Uci => position.parse_move(text),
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

    /// UCI counts a win in moves, USI in plies.
    pub fn write_score(self, score: Score) -> String {
        let distance = |plies: u32| i64::from(self.pick(plies.div_ceil(2), plies));
        match score {
            Score::Centipawns(centipawns) => format!("cp {centipawns}"),
            Score::WinIn(plies) => format!("mate {}", distance(plies)),
            Score::LossIn(plies) => format!("mate {}", -distance(plies)),
        }
    }
}
