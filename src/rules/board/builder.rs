//! Setting up a position, and what makes one valid.

use super::{Position, Rules};
use crate::rules::types::{Bitboard, Color, Piece, Square};

/// The most pieces that one side may have, its king included.
const MAX_PIECES: u32 = 16;

/// Why some pieces are not a valid position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PositionError {
    /// A side has this many kings, instead of one.
    #[error("{0} has {1} kings, but must have one")]
    Kings(Color, u32),
    /// A side has this many pieces, which is over 16.
    #[error("{0} has {1} pieces, but may have at most {MAX_PIECES}")]
    TooManyPieces(Color, u32),
    /// A pawn stands on the first or the last rank.
    #[error("a pawn stands on {0}, but none can be on rank 1 or 8")]
    PawnOnEdgeRank(Square),
    /// This side is in check, and it is the other's turn.
    #[error("{0} is in check but is not the side to move")]
    OpponentInCheck(Color),
    /// This side is to move, but has already won the race.
    #[error("{0} is to move but its king is already home on the far rank")]
    AlreadyHome(Color),
}

/// A position being set up, which need not be valid until it is built.
///
/// ```
/// use crossroads::{Color, Piece, PositionBuilder, PositionError};
///
/// let lone_king = PositionBuilder::new().piece(Color::White, Piece::King, "e1".parse()?);
/// assert_eq!(lone_king.build(), Err(PositionError::Kings(Color::Black, 0)));
///
/// let two_kings = lone_king.piece(Color::Black, Piece::King, "b8".parse()?);
/// let position = two_kings.side_to_move(Color::Black).build()?;
/// assert_eq!(position.to_string(), "1k4/6/6/6/6/6/6/4K1 b - - 0 1");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct PositionBuilder {
    squares: [Option<(Color, Piece)>; Square::SLOTS],
    side_to_move: Color,
    halfmove_clock: u32,
    fullmove_number: u32,
    rules: Rules,
}

impl PositionBuilder {
    /// An empty board, with White to play the first move under the published rules.
    ///
    /// ```
    /// # use crossroads::{Color, PositionBuilder, PositionError};
    /// assert_eq!(PositionBuilder::new().build(), Err(PositionError::Kings(Color::White, 0)));
    /// ```
    pub fn new() -> Self {
        Self {
            squares: [None; Square::SLOTS],
            side_to_move: Color::White,
            halfmove_clock: 0,
            fullmove_number: 1,
            rules: Rules::empty(),
        }
    }

    /// Puts a piece on `square`, in place of whatever stood there.
    ///
    /// ```
    /// # use crossroads::{Color, Piece, Position, PositionBuilder};
    /// let builder = PositionBuilder::from(&Position::default());
    /// let a1 = "a1".parse()?;
    /// let position = builder.piece(Color::White, Piece::Queen, a1).build()?;
    /// assert_eq!(position.piece_at(a1), Some((Color::White, Piece::Queen)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn piece(mut self, color: Color, piece: Piece, square: Square) -> Self {
        self.squares[square.index()] = Some((color, piece));
        self
    }

    /// Empties `square`.
    ///
    /// ```
    /// # use crossroads::{Position, PositionBuilder};
    /// let builder = PositionBuilder::from(&Position::default());
    /// let position = builder.remove("a1".parse()?).build()?;
    /// assert_eq!(position.occupied().len(), 23);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn remove(mut self, square: Square) -> Self {
        self.squares[square.index()] = None;
        self
    }

    /// Sets whose turn it is.
    ///
    /// ```
    /// # use crossroads::{Color, Position, PositionBuilder};
    /// let builder = PositionBuilder::from(&Position::default());
    /// assert_eq!(builder.side_to_move(Color::Black).build()?.side_to_move(), Color::Black);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn side_to_move(self, side_to_move: Color) -> Self {
        Self { side_to_move, ..self }
    }

    /// Sets the plies counted towards the fifty-move draw.
    ///
    /// ```
    /// # use crossroads::{Position, PositionBuilder};
    /// let builder = PositionBuilder::from(&Position::default());
    /// assert_eq!(builder.halfmove_clock(40).build()?.halfmove_clock(), 40);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn halfmove_clock(self, halfmove_clock: u32) -> Self {
        Self { halfmove_clock, ..self }
    }

    /// Sets the number of the move. Zero is taken as 1.
    ///
    /// ```
    /// # use crossroads::{Position, PositionBuilder};
    /// let builder = PositionBuilder::from(&Position::default());
    /// assert_eq!(builder.fullmove_number(0).build()?.fullmove_number(), 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn fullmove_number(self, number: u32) -> Self {
        Self { fullmove_number: number.max(1), ..self }
    }

    /// The position, if it is valid.
    ///
    /// ```
    /// # use crossroads::{Color, Position, PositionBuilder, PositionError};
    /// let builder = PositionBuilder::from(&Position::default());
    /// assert!(builder.build().is_ok());
    /// let no_king = builder.remove("e1".parse()?);
    /// assert_eq!(no_king.build(), Err(PositionError::Kings(Color::White, 0)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn build(&self) -> Result<Position, PositionError> {
        let pieces = Square::all().filter_map(|square| {
            let (color, piece) = self.squares[square.index()]?;
            Some((color, piece, square))
        });
        let position = Position::from_parts(pieces, self.side_to_move, self.halfmove_clock, self.fullmove_number);
        validate(&position)?;
        Ok(position.with_rules(self.rules))
    }
}

impl Position {
    /// The position with `pieces` on distinct squares, if it is valid. It is quicker than a builder.
    pub(crate) fn from_pieces(
        pieces: impl Iterator<Item = (Color, Piece, Square)>,
        side_to_move: Color,
    ) -> Result<Self, PositionError> {
        let position = Self::from_parts(pieces, side_to_move, 0, 1);
        validate(&position)?;
        Ok(position)
    }
}

impl Default for PositionBuilder {
    fn default() -> Self {
        Self::new()
    }
}

/// Starts from an existing position, with its counters and rules.
impl From<&Position> for PositionBuilder {
    fn from(position: &Position) -> Self {
        let mut builder = Self { rules: position.rules(), ..Self::new() };
        for (color, piece, square) in position.iter() {
            builder = builder.piece(color, piece, square);
        }
        builder
            .side_to_move(position.side_to_move())
            .halfmove_clock(position.halfmove_clock())
            .fullmove_number(position.fullmove_number())
    }
}

fn validate(position: &Position) -> Result<(), PositionError> {
    for color in Color::ALL {
        let side = position.side(color);
        if side[Piece::King].len() != 1 {
            return Err(PositionError::Kings(color, side[Piece::King].len()));
        }
        if side.all().len() > MAX_PIECES {
            return Err(PositionError::TooManyPieces(color, side.all().len()));
        }
        let misplaced_pawns = side[Piece::Pawn] & (Bitboard::goal(color) | Bitboard::goal(!color));
        if !misplaced_pawns.is_empty() {
            return Err(PositionError::PawnOnEdgeRank(misplaced_pawns.first()));
        }
    }
    let mover = position.side_to_move();
    if !position.attackers(mover, position.king(!mover)).is_empty() {
        return Err(PositionError::OpponentInCheck(!mover));
    }
    if position.is_home(mover) {
        return Err(PositionError::AlreadyHome(mover));
    }
    Ok(())
}
