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
    #[must_use]
    pub fn with_rules(self, rules: Rules) -> Self {
        Self { rules, ..self }
    }

    /// The rules under which moves are played.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// Whose turn it is.
    #[inline]
    pub fn side_to_move(&self) -> Color {
        self.side_to_move
    }

    /// The plies counted towards the fifty-move draw.
    #[inline]
    pub fn halfmove_clock(&self) -> u32 {
        self.halfmove_clock
    }

    /// The number of the move, which starts at 1 and grows after each move of Red's.
    pub fn fullmove_number(&self) -> u32 {
        self.fullmove_number
    }

    /// The piece on `square`, if any.
    pub fn piece_at(&self, square: Square) -> Option<(Color, Piece)> {
        let color = if self.sides[Color::White].all().contains(square) { Color::White } else { Color::Black };
        self.piece_on(square).map(|piece| (color, piece))
    }

    /// The square of `color`'s king.
    #[inline]
    pub fn king(&self, color: Color) -> Square {
        self.sides[color].king()
    }

    /// Whether the king of the side to move is attacked.
    #[inline]
    pub fn in_check(&self) -> bool {
        !self.checkers().is_empty()
    }

    /// The squares of `color`'s pieces of one kind.
    pub fn pieces(&self, color: Color, piece: Piece) -> Bitboard {
        self.sides[color][piece]
    }

    /// The squares of all of `color`'s pieces.
    pub fn by_color(&self, color: Color) -> Bitboard {
        self.sides[color].all()
    }

    /// The squares of both sides' pieces of one kind.
    pub fn by_piece(&self, piece: Piece) -> Bitboard {
        self.pieces(Color::White, piece) | self.pieces(Color::Black, piece)
    }

    /// The pieces of `color` that attack `target`, whatever stands there and whether or not they are pinned.
    pub fn attackers(&self, color: Color, target: Square) -> Bitboard {
        self.attackers_among(color, target, self.occupied())
    }

    /// Every square that `color` attacks.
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
    /// assert!(position.is_same_position(&Position::default()) && position != Position::default());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn is_same_position(&self, other: &Self) -> bool {
        (self.sides, self.side_to_move) == (other.sides, other.side_to_move)
    }

    /// A Zobrist hash of the placement and the side to move. A later version may hash differently.
    #[inline]
    pub fn key(&self) -> u64 {
        self.key
    }

    #[inline(always)]
    pub(crate) fn side(&self, color: Color) -> &PieceSet {
        &self.sides[color]
    }

    #[inline(always)]
    pub(crate) fn us(&self) -> &PieceSet {
        &self.sides[self.side_to_move]
    }

    #[inline(always)]
    pub(crate) fn them(&self) -> &PieceSet {
        &self.sides[!self.side_to_move]
    }

    /// The squares of all the pieces.
    #[inline(always)]
    pub fn occupied(&self) -> Bitboard {
        self.sides[Color::White].all() | self.sides[Color::Black].all()
    }

    #[inline(always)]
    pub fn piece_on(&self, square: Square) -> Option<Piece> {
        self.mailbox[square.index()]
    }

    /// The kind on `square` as an index, with [`Piece::COUNT`] for none. It costs no more than a load.
    #[inline(always)]
    pub(crate) fn kind_on(&self, square: Square) -> usize {
        self.piece_on(square).map_or(Piece::COUNT, |piece| piece as usize)
    }

    /// The piece that a legal move moves.
    #[inline(always)]
    pub fn mover(&self, mv: Move) -> Piece {
        self.piece_on(mv.from()).unwrap_or(Piece::Pawn)
    }

    /// Every piece, rank by rank from a1.
    pub fn iter(&self) -> impl Iterator<Item = (Color, Piece, Square)> {
        self.occupied().into_iter().filter_map(|square| self.piece_at(square).map(|(c, piece)| (c, piece, square)))
    }

    /// The pieces of `color` that attack `target`, were only `occupied` occupied.
    #[inline]
    pub(crate) fn attackers_among(&self, color: Color, target: Square, occupied: Bitboard) -> Bitboard {
        self.sides[color].attackers(Portable, color, target, occupied)
    }

    /// The pieces that give check.
    #[inline]
    pub fn checkers(&self) -> Bitboard {
        self.attackers_among(!self.side_to_move, self.us().king(), self.occupied())
    }

    /// Whether `color`'s king stands on its goal rank.
    #[inline(always)]
    pub(crate) fn is_home(&self, color: Color) -> bool {
        self.sides[color][Piece::King].intersects(Bitboard::goal(color))
    }

    /// Plays a move that is known to be legal.
    #[inline(always)]
    pub fn play_unchecked(&mut self, mv: Move) {
        let (color, piece, captured) = (self.side_to_move, self.mover(mv), self.piece_on(mv.to()));
        let (key, landed) = (self.key_after(mv), if mv.is_promotion() { Piece::Queen } else { piece });
        // With no victim nothing is toggled, which is quicker than a branch that cannot be predicted.
        let taken = self.sides[!color].all() & mv.to().bitboard();
        self.sides[!color].toggle(captured.unwrap_or(Piece::King), taken);
        self.sides[color].toggle(piece, mv.from().bitboard());
        self.sides[color].toggle(landed, mv.to().bitboard());
        (self.mailbox[mv.from().index()], self.mailbox[mv.to().index()]) = (None, Some(landed));

        let soldier_resets = (piece == Piece::Soldier) & self.rules.contains(Rules::SOLDIER_RESETS_CLOCK);
        let resets_clock = captured.is_some() | (piece == Piece::Pawn) | soldier_resets;
        self.halfmove_clock = select_unpredictable(resets_clock, 0, self.halfmove_clock.saturating_add(1));
        self.fullmove_number = self.fullmove_number.saturating_add(u32::from(color == Color::Black));
        (self.side_to_move, self.key) = (!color, key);
    }

    /// The key after a legal move, without playing it.
    #[inline(always)]
    fn key_after(&self, mv: Move) -> u64 {
        let (color, piece) = (self.side_to_move, self.mover(mv));
        let landed = if mv.is_promotion() { Piece::Queen } else { piece };
        let captured = KEYS.kind(!color, self.kind_on(mv.to()), mv.to());
        self.key ^ KEYS.turn ^ KEYS.piece(color, piece, mv.from()) ^ KEYS.piece(color, landed, mv.to()) ^ captured
    }

    /// The position after a move that is known to be legal.
    #[inline(always)]
    pub fn after(&self, mv: Move) -> Self {
        let mut next = self.clone();
        next.play_unchecked(mv);
        next
    }

    /// Whether no position before `mv` can occur again after it. The fifty-move count cannot tell: a soldier never
    /// comes back from a step forward, but does from a step sideways, under either reading of the count.
    #[inline(always)]
    pub(crate) fn is_irreversible(&self, mv: Move) -> bool {
        let advances = matches!(self.mover(mv), Piece::Pawn | Piece::Soldier) & (mv.from().rank() != mv.to().rank());
        advances | self.piece_on(mv.to()).is_some()
    }

    /// Hands the turn over without a move. The side to move must not be in check.
    #[inline]
    pub(crate) fn pass(&mut self) {
        self.side_to_move = !self.side_to_move;
        self.key ^= KEYS.turn;
    }

    pub(crate) fn reset_halfmove_clock(&mut self) {
        self.halfmove_clock = 0;
    }

    /// The position with the ranks reversed and the colours swapped.
    #[must_use]
    pub fn flipped(&self) -> Self {
        let pieces = self.iter().map(|(color, piece, square)| (!color, piece, square.relative_to(Color::Black)));
        Self::from_parts(pieces, !self.side_to_move, self.halfmove_clock, self.fullmove_number).with_rules(self.rules)
    }

    #[inline(always)]
    fn put(&mut self, color: Color, piece: Piece, square: Square) {
        self.sides[color].toggle(piece, square.bitboard());
        self.mailbox[square.index()] = Some(piece);
        self.key ^= KEYS.piece(color, piece, square);
    }
}

impl Clone for Position {
    /// Each side alone is small enough to be copied in registers. Both at once take a call to `memcpy`.
    #[inline(always)]
    fn clone(&self) -> Self {
        Self { sides: ByColor([self.sides[Color::White], self.sides[Color::Black]]), ..*self }
    }
}

impl Default for Position {
    fn default() -> Self {
        use Piece::*;
        let white = [Chariot, Cannon, Horse, Knight, King, Bishop, Soldier, Soldier, Soldier, Pawn, Pawn, Pawn];
        // Red's side is White's, turned half way round.
        let pieces = white.into_iter().zip(Square::all()).flat_map(|(piece, square)| {
            [(Color::White, piece, square), (Color::Black, piece, square.relative_to(Color::Black).mirrored())]
        });
        Self::from_parts(pieces, Color::White, 0, 1)
    }
}
