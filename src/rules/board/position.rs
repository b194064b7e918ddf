//! A position: what can be asked of it, and how a move changes it.

use std::hint::select_unpredictable;

use super::zobrist::KEYS;
use super::{PieceSet, Rules};
use crate::platform::cpu::Portable;
use crate::rules::types::{Bitboard, ByColor, Color, Move, Piece, Square};

/// A valid position: the pieces, the side to move and the move counters.
///
/// It parses from and prints as FEN, and the default is the start of the game. It has no memory of earlier
/// positions; [`Game`](crate::Game) adds that.
///
/// ```
/// use crossroads::Position;
///
/// let mut position = Position::default();
/// assert_eq!(position.legal_moves().len(), 12);
/// position.play(position.parse_move("d2d4")?)?;
/// assert_eq!(position.to_string(), "bknhcv/pppooo/6/6/3P2/6/OOO1PP/VCHNKB b - - 0 1");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(PartialEq, Eq, Hash)]
pub struct Position {
    sides: ByColor<PieceSet>,
    /// The kind of piece on each square.
    mailbox: [Option<Piece>; Square::SLOTS],
    key: u64,
    halfmove_clock: u32,
    fullmove_number: u32,
    side_to_move: Color,
    rules: Rules,
}

impl Position {
    /// Builds a position without checking it, from pieces on distinct squares.
    #[inline(always)]
    pub(crate) fn from_parts(
        pieces: impl IntoIterator<Item = (Color, Piece, Square)>,
        side_to_move: Color,
        halfmove_clock: u32,
        fullmove_number: u32,
    ) -> Self {
        let mut position = Self {
            sides: ByColor::default(),
            mailbox: [None; Square::SLOTS],
            key: if side_to_move == Color::Black { KEYS.turn } else { 0 },
            halfmove_clock,
            fullmove_number,
            side_to_move,
            rules: Rules::empty(),
        };
        for (color, piece, square) in pieces {
            position.put(color, piece, square);
        }
        position
    }

    /// The same position, played on under `rules`.
    ///
    /// ```
    /// # use crossroads::{Position, Rules};
    /// let position: Position = "k5/6/6/4O1/6/6/6/2K3 w - - 30 60".parse()?;
    /// let mut position = position.with_rules(Rules::SOLDIER_RESETS_CLOCK);
    /// position.play(position.parse_move("e5e6")?)?;
    /// assert_eq!(position.halfmove_clock(), 0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn with_rules(self, rules: Rules) -> Self {
        Self { rules, ..self }
    }

    /// The rules under which moves are played.
    ///
    /// ```
    /// # use crossroads::{Position, Rules};
    /// assert_eq!(Position::default().rules(), Rules::empty());
    /// ```
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// Whose turn it is.
    ///
    /// ```
    /// # use crossroads::{Color, Position};
    /// assert_eq!(Position::default().side_to_move(), Color::White);
    /// ```
    #[inline]
    pub fn side_to_move(&self) -> Color {
        self.side_to_move
    }

    /// The plies counted towards the fifty-move draw.
    ///
    /// ```
    /// # use crossroads::Position;
    /// let position: Position = "k5/6/6/6/6/6/6/K5 w - - 7 31".parse()?;
    /// assert_eq!(position.halfmove_clock(), 7);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn halfmove_clock(&self) -> u32 {
        self.halfmove_clock
    }

    /// The number of the move, which starts at 1 and grows after each move of Red's.
    ///
    /// ```
    /// # use crossroads::Position;
    /// let position: Position = "k5/6/6/6/6/6/6/K5 w - - 7 31".parse()?;
    /// assert_eq!(position.fullmove_number(), 31);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn fullmove_number(&self) -> u32 {
        self.fullmove_number
    }

    /// The piece on `square`, if any.
    ///
    /// ```
    /// # use crossroads::{Color, Piece, Position};
    /// let position = Position::default();
    /// assert_eq!(position.piece_at("e8".parse()?), Some((Color::Black, Piece::Cannon)));
    /// assert_eq!(position.piece_at("e4".parse()?), None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn piece_at(&self, square: Square) -> Option<(Color, Piece)> {
        let color = if self.sides[Color::White].all().contains(square) { Color::White } else { Color::Black };
        self.piece_on(square).map(|piece| (color, piece))
    }

    /// The square of `color`'s king.
    ///
    /// ```
    /// # use crossroads::{Color, Position};
    /// assert_eq!(Position::default().king(Color::Black).to_string(), "b8");
    /// ```
    #[inline]
    pub fn king(&self, color: Color) -> Square {
        self.sides[color].king()
    }

    /// Whether the king of the side to move is attacked.
    ///
    /// ```
    /// # use crossroads::Position;
    /// // The cannon gives check over Red's own pawn.
    /// let position: Position = "k5/6/6/p5/6/6/C5/K5 b".parse()?;
    /// assert!(position.in_check());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn in_check(&self) -> bool {
        !self.checkers().is_empty()
    }

    /// The squares of `color`'s pieces of one kind.
    ///
    /// ```
    /// # use crossroads::{Color, Piece, Position};
    /// assert_eq!(Position::default().pieces(Color::White, Piece::Pawn).len(), 3);
    /// ```
    pub fn pieces(&self, color: Color, piece: Piece) -> Bitboard {
        self.sides[color][piece]
    }

    /// The squares of all of `color`'s pieces.
    ///
    /// ```
    /// # use crossroads::{Color, Position};
    /// assert_eq!(Position::default().by_color(Color::White).len(), 12);
    /// ```
    pub fn by_color(&self, color: Color) -> Bitboard {
        self.sides[color].all()
    }

    /// The squares of both sides' pieces of one kind.
    ///
    /// ```
    /// # use crossroads::{Piece, Position};
    /// assert_eq!(Position::default().by_piece(Piece::Cannon).len(), 2);
    /// ```
    pub fn by_piece(&self, piece: Piece) -> Bitboard {
        self.pieces(Color::White, piece) | self.pieces(Color::Black, piece)
    }

    /// The pieces of `color` that attack `target`, whatever stands there and whether or not they are pinned.
    ///
    /// ```
    /// # use crossroads::{Color, Position};
    /// let position = Position::default();
    /// let attackers = position.attackers(Color::White, "a3".parse()?);
    /// assert!(attackers.contains("a2".parse()?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn attackers(&self, color: Color, target: Square) -> Bitboard {
        self.attackers_among(color, target, self.occupied())
    }

    /// Every square that `color` attacks.
    ///
    /// ```
    /// # use crossroads::{Color, Position};
    /// let position: Position = "k5/6/6/6/6/6/6/K5 w".parse()?;
    /// assert_eq!(position.attacked_by(Color::White).len(), 3);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn attacked_by(&self, color: Color) -> Bitboard {
        self.sides[color].attacks(Portable, color, self.occupied()) & Bitboard::BOARD
    }

    /// Whether the two count as the same for repetition: the placement and the side to move are equal. `==` also
    /// compares the counters and the rules.
    ///
    /// ```
    /// use crossroads::Position;
    ///
    /// let mut position = Position::default();
    /// for san in ["Nc3", "Nd6", "Nd1", "Nc8"] {
    ///     position.play(position.parse_san(san)?)?;
    /// }
    /// assert!(position.is_same_position(&Position::default()));
    /// assert_ne!(position, Position::default());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn is_same_position(&self, other: &Self) -> bool {
        self.sides == other.sides && self.side_to_move == other.side_to_move
    }

    /// A Zobrist hash of the placement and the side to move. A later version may hash differently.
    ///
    /// ```
    /// # use crossroads::Position;
    /// let later: Position = "bknhcv/pppooo/6/6/6/6/OOOPPP/VCHNKB w - - 8 5".parse()?;
    /// assert_eq!(later.key(), Position::default().key());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn key(&self) -> u64 {
        self.key
    }

    /// `color`'s pieces.
    #[inline(always)]
    pub(crate) fn side(&self, color: Color) -> &PieceSet {
        &self.sides[color]
    }

    /// The pieces of the side to move.
    #[inline(always)]
    pub(crate) fn us(&self) -> &PieceSet {
        &self.sides[self.side_to_move]
    }

    /// The pieces of the side that is not to move.
    #[inline(always)]
    pub(crate) fn them(&self) -> &PieceSet {
        &self.sides[!self.side_to_move]
    }

    /// The squares of all the pieces.
    ///
    /// ```
    /// # use crossroads::Position;
    /// assert_eq!(Position::default().occupied().len(), 24);
    /// ```
    #[inline(always)]
    pub fn occupied(&self) -> Bitboard {
        self.sides[Color::White].all() | self.sides[Color::Black].all()
    }

    /// The kind of piece on `square`, of either colour. [`Position::piece_at`] gives the colour too.
    ///
    /// ```
    /// # use crossroads::{Piece, Position};
    /// assert_eq!(Position::default().piece_on("c1".parse()?), Some(Piece::Horse));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline(always)]
    pub fn piece_on(&self, square: Square) -> Option<Piece> {
        self.mailbox[square.index()]
    }

    /// The kind of piece on `square` as an index into a table, with [`Piece::COUNT`] for an empty square. It compiles
    /// to a single load.
    #[inline(always)]
    pub(crate) fn kind_on(&self, square: Square) -> usize {
        self.piece_on(square).map_or(Piece::COUNT, |piece| piece as usize)
    }

    /// The kind of piece that `mv` moves. The answer is meaningless if its origin is empty.
    ///
    /// ```
    /// # use crossroads::{Piece, Position};
    /// let position = Position::default();
    /// assert_eq!(position.mover(position.parse_move("d1c3")?), Piece::Knight);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline(always)]
    pub fn mover(&self, mv: Move) -> Piece {
        self.piece_on(mv.from()).unwrap_or(Piece::Pawn)
    }

    /// Every piece, rank by rank from a1.
    ///
    /// ```
    /// # use crossroads::{Color, Piece, Position};
    /// let position = Position::default();
    /// assert_eq!(position.iter().next(), Some((Color::White, Piece::Chariot, "a1".parse()?)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn iter(&self) -> impl Iterator<Item = (Color, Piece, Square)> {
        self.occupied().into_iter().filter_map(|square| {
            let (color, piece) = self.piece_at(square)?;
            Some((color, piece, square))
        })
    }

    /// The pieces of `color` that would attack `target` if only the squares in `occupied` held pieces.
    #[inline]
    pub(crate) fn attackers_among(&self, color: Color, target: Square, occupied: Bitboard) -> Bitboard {
        self.sides[color].attackers(Portable, color, target, occupied)
    }

    /// The pieces that give check.
    ///
    /// ```
    /// # use crossroads::{Color, Piece, Position};
    /// let position: Position = "k5/6/6/p5/6/6/C5/K5 b".parse()?;
    /// assert_eq!(position.checkers(), position.pieces(Color::White, Piece::Cannon));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn checkers(&self) -> Bitboard {
        self.attackers_among(!self.side_to_move, self.us().king(), self.occupied())
    }

    /// Whether `color`'s king stands on its goal rank.
    #[inline(always)]
    pub(crate) fn is_home(&self, color: Color) -> bool {
        self.sides[color][Piece::King].intersects(Bitboard::goal(color))
    }

    /// Plays `mv` without checking it, which is quicker than [`Position::play`].
    ///
    /// The move must be legal here, as those from [`Position::legal_moves`] and [`Position::parse_move`] are. An
    /// illegal move may leave the position invalid, and later calls may then give wrong answers or panic. It never
    /// causes undefined behaviour.
    ///
    /// ```
    /// # use crossroads::Position;
    /// let position = Position::default();
    /// let mut replies = 0;
    /// for mv in position.legal_moves() {
    ///     let mut child = position.clone();
    ///     child.play_unchecked(mv);
    ///     replies += child.legal_moves().len();
    /// }
    /// assert_eq!(replies, 144);
    /// ```
    #[inline(always)]
    pub fn play_unchecked(&mut self, mv: Move) {
        let color = self.side_to_move;
        let piece = self.mover(mv);
        let captured = self.piece_on(mv.to());
        let key = self.key_after(mv);
        let landed = if mv.is_promotion() { Piece::Queen } else { piece };

        // If nothing is captured, `taken` is empty and toggling it changes nothing. That is quicker than a branch
        // that the processor cannot predict.
        let taken = self.sides[!color].all() & mv.to().bitboard();
        self.sides[!color].toggle(captured.unwrap_or(Piece::King), taken);
        self.sides[color].toggle(piece, mv.from().bitboard());
        self.sides[color].toggle(landed, mv.to().bitboard());
        self.mailbox[mv.from().index()] = None;
        self.mailbox[mv.to().index()] = Some(landed);

        let soldier_resets = (piece == Piece::Soldier) & self.rules.contains(Rules::SOLDIER_RESETS_CLOCK);
        let resets_clock = captured.is_some() | (piece == Piece::Pawn) | soldier_resets;
        self.halfmove_clock = select_unpredictable(resets_clock, 0, self.halfmove_clock.saturating_add(1));
        self.fullmove_number = self.fullmove_number.saturating_add(u32::from(color == Color::Black));
        self.side_to_move = !color;
        self.key = key;
    }

    /// The key after a legal move, without playing it.
    #[inline(always)]
    pub(crate) fn key_after(&self, mv: Move) -> u64 {
        let color = self.side_to_move;
        let piece = self.mover(mv);
        let landed = if mv.is_promotion() { Piece::Queen } else { piece };
        let captured = KEYS.kind(!color, self.kind_on(mv.to()), mv.to());
        self.key ^ KEYS.turn ^ KEYS.piece(color, piece, mv.from()) ^ KEYS.piece(color, landed, mv.to()) ^ captured
    }

    /// The position after `mv`, which must be legal, as for [`Position::play_unchecked`].
    ///
    /// ```
    /// # use crossroads::{Color, Position};
    /// let position = Position::default();
    /// let next = position.after(position.parse_move("d2d4")?);
    /// assert_eq!(next.side_to_move(), Color::Black);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline(always)]
    pub fn after(&self, mv: Move) -> Self {
        let mut next = self.clone();
        next.play_unchecked(mv);
        next
    }

    /// Whether no position before `mv` can occur again after it.
    ///
    /// The halfmove clock cannot tell this under either reading of the rules, because a soldier's step forward is
    /// irreversible and its step sideways is not.
    #[inline(always)]
    pub(crate) fn is_irreversible(&self, mv: Move) -> bool {
        let advances = matches!(self.mover(mv), Piece::Pawn | Piece::Soldier) & (mv.from().rank() != mv.to().rank());
        advances | self.piece_on(mv.to()).is_some()
    }

    /// Whether `mv` neither captures nor promotes.
    #[inline(always)]
    pub(crate) fn is_quiet(&self, mv: Move) -> bool {
        self.piece_on(mv.to()).is_none() & !mv.is_promotion()
    }

    /// Plays a null move: the turn passes to the other side. The side to move must not be in check.
    #[inline]
    pub(crate) fn pass(&mut self) {
        self.side_to_move = !self.side_to_move;
        self.key ^= KEYS.turn;
    }

    /// Starts the count towards the fifty-move draw again.
    pub(crate) fn reset_halfmove_clock(&mut self) {
        self.halfmove_clock = 0;
    }

    /// The position with the ranks reversed and the colours swapped.
    ///
    /// ```
    /// # use crossroads::Position;
    /// let position: Position = "k5/6/6/6/6/6/P5/4K1 w".parse()?;
    /// assert_eq!(position.flipped().to_string(), "4k1/p5/6/6/6/6/6/K5 b - - 0 1");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn flipped(&self) -> Self {
        let pieces = self.iter().map(|(color, piece, square)| (!color, piece, square.relative_to(Color::Black)));
        Self::from_parts(pieces, !self.side_to_move, self.halfmove_clock, self.fullmove_number).with_rules(self.rules)
    }

    /// Puts a piece on an empty square.
    #[inline(always)]
    fn put(&mut self, color: Color, piece: Piece, square: Square) {
        self.sides[color].toggle(piece, square.bitboard());
        self.mailbox[square.index()] = Some(piece);
        self.key ^= KEYS.piece(color, piece, square);
    }
}

impl Clone for Position {
    /// Copies the sides one at a time. Each is small enough to go through registers, whereas a derived `clone` would
    /// copy both with a call to `memcpy`.
    #[inline(always)]
    fn clone(&self) -> Self {
        Self { sides: ByColor([self.sides[Color::White], self.sides[Color::Black]]), ..*self }
    }

    /// Copies each field straight to its place. The default would make a clone first, and then copy that.
    #[inline(always)]
    fn clone_from(&mut self, source: &Self) {
        let Self { sides, mailbox, key, halfmove_clock, fullmove_number, side_to_move, rules } = source;
        self.sides[Color::White] = sides[Color::White];
        self.sides[Color::Black] = sides[Color::Black];
        self.mailbox = *mailbox;
        self.key = *key;
        self.halfmove_clock = *halfmove_clock;
        self.fullmove_number = *fullmove_number;
        self.side_to_move = *side_to_move;
        self.rules = *rules;
    }
}

impl Default for Position {
    fn default() -> Self {
        use Piece::*;
        let white = [Chariot, Cannon, Horse, Knight, King, Bishop, Soldier, Soldier, Soldier, Pawn, Pawn, Pawn];
        // Red's pieces stand as White's do with the board turned through 180 degrees.
        let mut position = Self::from_parts([], Color::White, 0, 1);
        for (piece, square) in white.into_iter().zip(Square::all()) {
            position.put(Color::White, piece, square);
            position.put(Color::Black, piece, square.relative_to(Color::Black).mirrored());
        }
        position
    }
}
