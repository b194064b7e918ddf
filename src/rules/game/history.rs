use super::{Ending, Outcome};
use crate::rules::board::Position;
use crate::rules::movegen::IllegalMove;
use crate::rules::types::Move;

/// The halfmove clock at which the game is drawn.
pub const FIFTY_MOVES: u32 = 100;

/// A position together with the moves that led to it, which the repetition rule needs.
///
/// ```
/// use crossroads::{Color, Ending, Game};
///
/// let mut game = Game::new("6/4K1/k5/6/6/6/P5/6 w".parse()?);
/// game.play(game.position().parse_move("e7e8")?)?;
/// let outcome = game.outcome().expect("the king is home");
/// assert_eq!((outcome.winner, outcome.ending), (Some(Color::White), Ending::Race));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game {
    start: Position,
    position: Position,
    moves: Vec<Move>,
    /// The keys of the earlier positions that could still occur again, oldest first.
    repeatable: Vec<u64>,
}

impl Game {
    /// A game that begins at `start`, under that position's [rules](Position::rules).
    pub fn new(start: Position) -> Self {
        Self { position: start.clone(), start, moves: Vec::new(), repeatable: Vec::new() }
    }

    /// The game of `moves`, which are known to be legal, from `start`.
    pub fn replay(start: Position, moves: impl IntoIterator<Item = Move>) -> Self {
        let mut game = Self::new(start);
        moves.into_iter().for_each(|mv| game.play_unchecked(mv));
        game
    }

    /// The game's first position.
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// The position after the last move.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The moves played so far.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The first position, and the one after each move.
    pub(crate) fn positions(&self) -> Vec<Position> {
        let mut positions = vec![self.start.clone()];
        self.moves.iter().enumerate().for_each(|(ply, &mv)| positions.push(positions[ply].after(mv)));
        positions
    }

    /// Plays `mv`, or leaves the game as it is if the move is illegal.
    ///
    /// Play may go on after a repetition or fifty moves, because another referee may count those differently.
    pub fn play(&mut self, mv: Move) -> Result<(), IllegalMove> {
        self.position.check_legal(mv)?;
        self.play_unchecked(mv);
        Ok(())
    }

    pub fn play_unchecked(&mut self, mv: Move) {
        if self.position.is_irreversible(mv) {
            self.repeatable.clear();
        } else {
            self.repeatable.push(self.position.key());
        }
        self.position.play_unchecked(mv);
        self.moves.push(mv);
    }

    /// The game after a move that is known to be legal.
    pub(crate) fn after(&self, mv: Move) -> Self {
        let mut next = self.clone();
        next.play_unchecked(mv);
        next
    }

    /// Takes back the last move and returns it. The cost is that of replaying the game.
    pub fn undo(&mut self) -> Option<Move> {
        let last = self.moves.pop()?;
        *self = Self::replay(self.start.clone(), self.moves.iter().copied());
        Some(last)
    }

    /// How the game has ended, judged by its last position, or `None` while it goes on.
    pub fn outcome(&self) -> Option<Outcome> {
        let position = &self.position;
        let (mover, opponent) = (!position.side_to_move(), position.side_to_move());
        let (winner, ending) = if position.is_home(mover) {
            (Some(mover), Ending::Race)
        } else if position.is_lost() {
            (Some(mover), if position.in_check() { Ending::Checkmate } else { Ending::Stalemate })
        } else if self.repeatable.iter().filter(|&&key| key == position.key()).count() >= 2 {
            (Some(opponent), Ending::Repetition)
        } else if position.halfmove_clock() >= FIFTY_MOVES {
            (None, Ending::FiftyMoves)
        } else {
            return None;
        };
        Some(Outcome { winner, ending })
    }

    pub fn repeatable_keys(&self) -> &[u64] {
        &self.repeatable
    }
}

impl Default for Game {
    fn default() -> Self {
        Self::new(Position::default())
    }
}
