//! Standard algebraic notation: written in one form, and read in every form that people use.

use super::shape::{plain_move, without_capture_sign};
use crate::rules::{Color, IllegalMove, Move, Piece, Position, Square};

/// Why a text names no single legal move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SanError {
    /// The text is no move on this board.
    #[error("not a move such as d4, Oa3 or d2d4 on files a to f")]
    Unreadable,
    /// The text promotes to something other than a queen.
    #[error("a pawn promotes only to a queen")]
    Underpromotion,
    /// No legal move fits the text.
    #[error("illegal in this position")]
    Illegal,
    /// These two legal moves both fit it.
    #[error("ambiguous, as it could be {0} or {1}")]
    Ambiguous(Move, Move),
}

/// What a text says about its move. `file` and `rank` are those of the square that the piece leaves.
#[derive(Clone, Copy)]
struct Pattern {
    piece: Option<Piece>,
    file: Option<u8>,
    rank: Option<u8>,
    to: Square,
    promotion: bool,
}

/// How much of the square that a piece leaves is written.
#[derive(Clone, Copy)]
pub(crate) enum Disambiguation {
    None,
    File,
    Rank,
    Square,
}

impl Position {
    /// `3.` before White's third move, and `3...` before Red's.
    pub fn move_number(&self) -> String {
        let dots = if self.side_to_move() == Color::White { "." } else { "..." };
        format!("{}{dots}", self.fullmove_number())
    }

    /// Writes a legal move in SAN: `d4`, `Obxc5+`, `e8=Q#`.
    ///
    /// ```
    /// use crossroads::Position;
    ///
    /// let position = Position::default();
    /// let mv = position.parse_san("Oa3")?;
    /// assert_eq!(mv.to_string(), "a2a3");
    /// assert_eq!(position.san(mv)?, "Oa3");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn san(&self, mv: Move) -> Result<String, IllegalMove> {
        self.check_legal(mv).map(|()| self.san_unchecked(mv))
    }

    /// Writes a move in SAN without checking it. The move must be legal.
    pub fn san_unchecked(&self, mv: Move) -> String {
        self.spell(mv, self.disambiguation(mv))
    }

    /// How much of its origin `mv` must name, to differ from the moves of other pieces of its kind to the same square.
    /// A pawn's capture always names its file.
    fn disambiguation(&self, mv: Move) -> Disambiguation {
        let piece = self.mover(mv);
        if piece == Piece::Pawn {
            return if self.piece_on(mv.to()).is_some() { Disambiguation::File } else { Disambiguation::None };
        }
        let from = mv.from();
        let pattern = Pattern { piece: Some(piece), file: None, rank: None, to: mv.to(), promotion: false };
        let rivals = || self.matching(pattern).map(Move::from).filter(|&rival| rival != from);
        if rivals().next().is_none() {
            Disambiguation::None
        } else if rivals().all(|rival| rival.file() != from.file()) {
            Disambiguation::File
        } else if rivals().all(|rival| rival.rank() != from.rank()) {
            Disambiguation::Rank
        } else {
            Disambiguation::Square
        }
    }

    /// Writes a legal move in algebraic notation, with the given part of the square that it leaves.
    pub(crate) fn spell(&self, mv: Move, disambiguation: Disambiguation) -> String {
        let mut san = String::new();
        let piece = self.mover(mv);
        if piece != Piece::Pawn {
            san.push(piece.letter(Color::White));
        }
        if matches!(disambiguation, Disambiguation::File | Disambiguation::Square) {
            san.push(char::from(b'a' + mv.from().file()));
        }
        if matches!(disambiguation, Disambiguation::Rank | Disambiguation::Square) {
            san.push(char::from(b'1' + mv.from().rank()));
        }
        if self.piece_on(mv.to()).is_some() {
            san.push('x');
        }
        san += &mv.to().to_string();
        if mv.is_promotion() {
            san += "=Q";
        }
        let after = self.after(mv);
        if after.in_check() {
            let mate = !after.is_home(self.side_to_move()) && after.is_lost();
            san.push(if mate { '#' } else { '+' });
        }
        san
    }

    /// Reads a legal move in SAN, long algebraic notation or coordinates, whatever its marks for captures and checks,
    /// and with figurines too. A small `b` or `c` is a pawn's file if that gives a legal move, and otherwise a piece.
    pub fn parse_san(&self, text: &str) -> Result<Move, SanError> {
        if !text.is_ascii() {
            let plain = plain_move(text);
            return if plain.is_ascii() { self.parse_san(&plain) } else { Err(SanError::Unreadable) };
        }
        let has_small_letters = text.bytes().any(|byte| byte.is_ascii_lowercase());
        let has_capitals = text.bytes().any(|byte| byte.is_ascii_uppercase());
        if has_capitals && !has_small_letters {
            return self.parse_san(&text.to_ascii_lowercase());
        }
        let text = text.trim_end_matches(['+', '#', '!', '?']);
        let as_piece = || {
            let piece = text.chars().next().and_then(Piece::from_letter).ok_or(SanError::Unreadable)?;
            self.only_match(Pattern::read(Some(piece), &text[1..])?)
        };
        if !text.starts_with(|c| matches!(c, 'a'..='f')) {
            return as_piece();
        }
        let pattern = Pattern::read(None, text)?;
        // In coordinates, such as `d2d4`, any piece may move.
        if pattern.rank.is_some() {
            return self.only_match(pattern);
        }
        let file = pattern.file.or(Some(pattern.to.file()));
        match self.only_match(Pattern { piece: Some(Piece::Pawn), file, ..pattern }) {
            // A pawn's step is not written `cc3`, so that is first tried as the cannon's move.
            Ok(mv) if pattern.file == Some(pattern.to.file()) => as_piece().or(Ok(mv)),
            Err(error) => as_piece().map_err(|_| error),
            found => found,
        }
    }

    fn only_match(&self, pattern: Pattern) -> Result<Move, SanError> {
        let mut moves = self.matching(pattern);
        let first = moves.next().ok_or(SanError::Illegal)?;
        match moves.next() {
            None => Ok(first),
            Some(second) => Err(SanError::Ambiguous(first, second)),
        }
    }

    /// The legal moves that fit `pattern`. A pawn that reaches the far rank promotes, whether or not the text says so.
    fn matching(&self, pattern: Pattern) -> impl Iterator<Item = Move> {
        let on_far_rank = pattern.to.relative_to(self.side_to_move()).rank() == Square::RANKS - 1;
        let candidates = pattern.piece.map_or(self.us().all(), |piece| self.us()[piece]);
        candidates.into_iter().filter_map(move |from| {
            let fits_file = pattern.file.is_none_or(|file| file == from.file());
            let fits_rank = pattern.rank.is_none_or(|rank| rank == from.rank());
            let must_promote = on_far_rank && self.us()[Piece::Pawn].contains(from);
            let mv = Move::new(from, pattern.to, pattern.promotion || must_promote);
            (fits_file && fits_rank && self.is_legal(mv)).then_some(mv)
        })
    }
}

impl Pattern {
    /// Reads what follows the piece's letter.
    fn read(piece: Option<Piece>, text: &str) -> Result<Self, SanError> {
        let end = text.rfind(|c: char| c.is_ascii_digit()).ok_or(SanError::Unreadable)? + 1;
        let (squares, suffix) = text.as_bytes().split_at(end);
        let [origin @ .., file, rank] = squares else { return Err(SanError::Unreadable) };
        let to = Square::new(file.wrapping_sub(b'a'), rank.wrapping_sub(b'1')).ok_or(SanError::Unreadable)?;
        let (file, rank) = match *without_capture_sign(origin) {
            [] => (None, None),
            [file @ b'a'..=b'f'] => (Some(file - b'a'), None),
            [rank @ b'1'..=b'8'] => (None, Some(rank - b'1')),
            [file @ b'a'..=b'f', rank @ b'1'..=b'8'] => (Some(file - b'a'), Some(rank - b'1')),
            _ => return Err(SanError::Unreadable),
        };
        let suffix = match suffix {
            [b'=' | b'/', rest @ ..] => rest,
            _ => suffix,
        };
        let promotion = match suffix {
            [] => false,
            [b'Q' | b'q'] | [b'+', b'P' | b'p'] => true,
            [letter] if letter.is_ascii_alphabetic() => return Err(SanError::Underpromotion),
            _ => return Err(SanError::Unreadable),
        };
        Ok(Self { piece, file, rank, to, promotion })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const BUSY: &str = "k5/4P1/6/1OpO2/6/2C3/1B1P1K/2C3 w";

    #[test]
    fn moves_are_written_with_just_enough_detail() {
        for (fen, mv, san) in [
            (BUSY, "d2d4", "d4"),
            (BUSY, "b5c5", "Obxc5"),
            (BUSY, "b5b6", "Ob6"),
            (BUSY, "c1c2", "C1c2"),
            (BUSY, "c1c5", "Cxc5"),
            (BUSY, "e7e8", "e8=Q+"),
            ("k5/4P1/1K4/6/6/6/6/6 w", "e7e8", "e8=Q#"),
            ("5k/6/6/6/Q1Q3/6/Q5/K5 w", "a4b3", "Qa4b3"),
            ("k5/6/6/2p3/3P2/6/6/K5 w", "d4c5", "dxc5"),
        ] {
            let position: Position = fen.parse().unwrap();
            assert_eq!(position.san_unchecked(position.parse_move(mv).unwrap()), san);
        }
    }

    #[test]
    fn loose_spellings_are_read_and_faults_named() {
        let position: Position = BUSY.parse().unwrap();
        let read = |text| position.parse_san(text).map_or_else(|error| error.to_string(), |mv| mv.to_string());
        for (texts, expected) in [
            ("d4 D4 Pd4 d2d4 D2-D4 d4!? ♙d4 d2–d4 d4⁉", "d2d4"),
            ("e8 e8Q e8=q+ e7e8+ e8=+P E8/Q e8=♕†", "e7e8q"),
            ("Cxc5 Cc5 cxc5 Cc1xc5 c1c5 C:c5 C×c5", "c1c5"),
            ("Ba3 ba3 BA3 ♗a3 ♝\u{fe0e}a3", "b2a3"),
            ("Oc5", "ambiguous, as it could be b5c5 or d5c5"),
            ("e8=N", "a pawn promotes only to a queen"),
            ("b6 d4=Q Nc3 c3c5", "illegal in this position"),
            ("g4 é4 Oé 4 + O-O", "not a move such as d4, Oa3 or d2d4 on files a to f"),
        ] {
            for text in texts.split(' ') {
                assert_eq!(read(text), expected, "{text}");
            }
        }
    }

    #[test]
    fn every_written_move_is_read_back() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..40 {
            let mut position = Position::default();
            for _ in 0..200 {
                let moves = position.legal_moves();
                for &mv in moves.iter() {
                    assert_eq!(position.parse_san(&position.san_unchecked(mv)), Ok(mv), "{position}");
                }
                let Some(&mv) = rng.choice(&moves) else { break };
                position.play_unchecked(mv);
            }
        }
    }
}
