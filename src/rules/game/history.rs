//! A position with the moves that led to it, and the rules that end a game.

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
/// assert_eq!(outcome.winner, Some(Color::White));
/// assert_eq!(outcome.ending, Ending::Race);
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
    ///
    /// ```
    /// # use crossroads::{Color, Game};
    /// let game = Game::new("k5/6/6/6/6/6/6/K5 b".parse()?);
    /// assert_eq!(game.position().side_to_move(), Color::Black);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn new(start: Position) -> Self {
        Self { position: start.clone(), start, moves: Vec::new(), repeatable: Vec::new() }
    }

    /// The game that `moves` make from `start`. They must be legal, as for [`Game::play_unchecked`].
    ///
    /// ```
    /// # use crossroads::Game;
    /// let mut game = Game::default();
    /// game.play(game.position().parse_move("d2d4")?)?;
    /// let copy = Game::replay(game.start().clone(), game.moves().iter().copied());
    /// assert_eq!(copy.position(), game.position());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn replay(start: Position, moves: impl IntoIterator<Item = Move>) -> Self {
        let mut game = Self::new(start);
        for mv in moves {
            game.play_unchecked(mv);
        }
        game
    }

    /// The game's first position.
    ///
    /// ```
    /// # use crossroads::{Game, Position};
    /// let mut game = Game::default();
    /// game.play(game.position().parse_move("d2d4")?)?;
    /// assert_eq!(game.start(), &Position::default());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// The position after the last move.
    ///
    /// ```
    /// # use crossroads::{Color, Game};
    /// let mut game = Game::default();
    /// game.play(game.position().parse_move("d2d4")?)?;
    /// assert_eq!(game.position().side_to_move(), Color::Black);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The moves played so far.
    ///
    /// ```
    /// # use crossroads::Game;
    /// let mut game = Game::default();
    /// let mv = game.position().parse_move("d2d4")?;
    /// game.play(mv)?;
    /// assert_eq!(game.moves(), [mv]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The first position, and the one after each move.
    pub(crate) fn positions(&self) -> Vec<Position> {
        let mut positions = vec![self.start.clone()];
        for (ply, &mv) in self.moves.iter().enumerate() {
            positions.push(positions[ply].after(mv));
        }
        positions
    }

    /// Plays `mv`, or leaves the game as it is if the move is illegal.
    ///
    /// Play may go on after a repetition or fifty moves, because another referee may count those differently.
    ///
    /// ```
    /// # use crossroads::Game;
    /// let mut game = Game::default();
    /// let mv = game.position().parse_move("d2d4")?;
    /// assert!(game.play(mv).is_ok());
    /// assert!(game.play(mv).is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn play(&mut self, mv: Move) -> Result<(), IllegalMove> {
        self.position.check_legal(mv)?;
        self.play_unchecked(mv);
        Ok(())
    }

    /// Plays `mv` without checking it.
    ///
    /// The move must be legal in the current position. [`Position::play_unchecked`] says what happens if it is not.
    ///
    /// ```
    /// # use crossroads::Game;
    /// let mut game = Game::default();
    /// let mv = game.position().legal_moves()[0];
    /// game.play_unchecked(mv);
    /// assert_eq!(game.moves(), [mv]);
    /// ```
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
    ///
    /// ```
    /// # use crossroads::Game;
    /// let mut game = Game::default();
    /// game.play(game.position().parse_move("d2d4")?)?;
    /// assert!(game.undo().is_some());
    /// assert_eq!(game.position(), game.start());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn undo(&mut self) -> Option<Move> {
        let last = self.moves.pop()?;
        *self = Self::replay(self.start.clone(), self.moves.iter().copied());
        Some(last)
    }

    /// How the game has ended, judged by its last position, or `None` while it goes on.
    ///
    /// ```
    /// # use crossroads::{Ending, Game};
    /// let mut game = Game::new("k5/pp4/6/6/6/6/6/K4V w".parse()?);
    /// assert_eq!(game.outcome(), None);
    /// game.play(game.position().parse_move("f1f8")?)?;
    /// assert_eq!(game.outcome().map(|outcome| outcome.ending), Some(Ending::Checkmate));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn outcome(&self) -> Option<Outcome> {
        let position = &self.position;
        let to_move = position.side_to_move();
        let last_mover = !to_move;
        if position.is_home(last_mover) {
            return Some(Outcome { winner: Some(last_mover), ending: Ending::Race });
        }
        if position.is_lost() {
            let ending = if position.in_check() { Ending::Checkmate } else { Ending::Stalemate };
            return Some(Outcome { winner: Some(last_mover), ending });
        }
        if self.earlier_occurrences() >= 2 {
            return Some(Outcome { winner: Some(to_move), ending: Ending::Repetition });
        }
        if position.halfmove_clock() >= FIFTY_MOVES {
            return Some(Outcome { winner: None, ending: Ending::FiftyMoves });
        }
        None
    }

    /// How often the last position has occurred before.
    ///
    /// ```
    /// # use crossroads::Game;
    /// let mut game = Game::default();
    /// for san in ["Nc3", "Nd6", "Nd1", "Nc8"] {
    ///     game.play(game.position().parse_san(san)?)?;
    /// }
    /// assert_eq!(game.earlier_occurrences(), 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn earlier_occurrences(&self) -> usize {
        self.repeatable.iter().filter(|&&key| key == self.position.key()).count()
    }

    /// The [keys](Position::key) of the earlier positions that could still occur again, oldest first. A capture, or a
    /// step forward by a pawn or a soldier, empties the list.
    ///
    /// ```
    /// # use crossroads::Game;
    /// let mut game = Game::default();
    /// game.play(game.position().parse_san("Nc3")?)?;
    /// assert_eq!(game.repeatable_keys(), [game.start().key()]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn repeatable_keys(&self) -> &[u64] {
        &self.repeatable
    }
}

impl Default for Game {
    fn default() -> Self {
        Self::new(Position::default())
    }
}
