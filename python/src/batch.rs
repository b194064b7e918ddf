//! Many games that step together, for `crossroads/learning.py`.
//!
//! Arrays cross as bytes, which NumPy wraps without a copy, so this crate does not depend on NumPy's own interface.

use crossroads::{Color, Game, Move, Position};
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use crate::arguments::Integer;
use crate::board::{Board, read_fen};
use crate::encoding::{ACTIONS, OBSERVATION_BYTES, action_of, move_of, write_mask, write_observation};
use crate::errors::{IllegalMoveError, about, value_error};
use crate::moves::PyMove;
use crate::outcome::termination_number;
use crate::pieces::read_color;

const MAX_GAMES: usize = 1 << 20;

type Bytes<'py> = PyResult<Bound<'py, PyByteArray>>;

/// A row of `width` bytes for each of `items`. A row is all zeros until `write` has filled it.
fn rows<'py, T>(py: Python<'py>, items: &[T], width: usize, mut write: impl FnMut(&T, &mut [u8])) -> Bytes<'py> {
    PyByteArray::new_with(py, items.len() * width, |bytes| {
        for (item, row) in items.iter().zip(bytes.chunks_exact_mut(width)) {
            write(item, row);
        }
        Ok(())
    })
}

/// The legal move that `action` stands for, or else the error's message.
fn read_action(position: &Position, action: i64) -> Result<Move, String> {
    let mv = usize::try_from(action).ok().and_then(|action| move_of(position, action));
    mv.ok_or_else(|| format!("action {action} is illegal in {position}"))
}

/// What the last step brought about in one game.
#[derive(Clone, Copy, Default)]
struct Effect {
    /// The reward of the side that moved.
    reward: f32,
    /// The number of the game's termination, or 0 if it goes on.
    ending: u8,
}

/// Games that each start again as soon as they end, so that every one always has a legal move.
#[pyclass(module = "crossroads._native")]
pub struct Batch {
    start: Position,
    games: Vec<Game>,
    effects: Vec<Effect>,
    rng: fastrand::Rng,
}

#[pymethods]
impl Batch {
    #[new]
    fn new(size: Integer, fen: &str, seed: Option<Integer>) -> PyResult<Self> {
        let size = size.within("size", 1..=MAX_GAMES)?;
        let start = read_fen(fen)?;
        let game = Game::new(start.clone());
        if let Some(outcome) = game.outcome() {
            return Err(value_error(about(fen, format_args!("the game is already over: {outcome}"))));
        }
        let rng = match seed {
            Some(seed) => fastrand::Rng::with_seed(seed.within("seed", 0..=i64::MAX as u64)?),
            None => fastrand::Rng::new(),
        };
        Ok(Self { start, games: vec![game; size], effects: vec![Effect::default(); size], rng })
    }

    fn __len__(&self) -> usize {
        self.games.len()
    }

    /// Starts every game again.
    fn reset(&mut self) {
        self.games.fill(Game::new(self.start.clone()));
        self.effects.fill(Effect::default());
    }

    /// Plays a move in each game, given as a 64-bit action. If one is illegal, none is played.
    fn step(&mut self, actions: &[u8]) -> PyResult<()> {
        let (actions, _) = actions.as_chunks();
        if actions.len() != self.games.len() {
            return Err(value_error(format!("{} games need as many actions, not {}", self.games.len(), actions.len())));
        }
        let mut moves = Vec::with_capacity(actions.len());
        for (index, (game, &action)) in self.games.iter().zip(actions).enumerate() {
            let mv = read_action(game.position(), i64::from_ne_bytes(action));
            moves.push(mv.map_err(|cause| IllegalMoveError::new_err(format!("game {index}: {cause}")))?);
        }
        for (index, mv) in moves.into_iter().enumerate() {
            self.effects[index] = self.play(index, mv);
        }
        Ok(())
    }

    /// A copy of one game.
    fn board(&self, index: usize) -> PyResult<Board> {
        let game = self.games.get(index).ok_or_else(|| PyIndexError::new_err("there is no such game"))?;
        Ok(Board { game: game.clone() })
    }

    /// What the side to move sees in each game.
    fn observations<'py>(&self, py: Python<'py>) -> Bytes<'py> {
        rows(py, &self.games, OBSERVATION_BYTES, |game, row| {
            write_observation(game, game.position().side_to_move(), row);
        })
    }

    /// A byte for each action in each game, which is 1 if the action is legal.
    fn masks<'py>(&self, py: Python<'py>) -> Bytes<'py> {
        rows(py, &self.games, ACTIONS, |game, row| write_mask(game.position(), row))
    }

    /// A byte for each game, which is 1 if White is to move.
    fn turns<'py>(&self, py: Python<'py>) -> Bytes<'py> {
        rows(py, &self.games, 1, |game, row| row[0] = u8::from(game.position().side_to_move() == Color::White))
    }

    /// The reward for each game's last move, as a 32-bit float.
    fn rewards<'py>(&self, py: Python<'py>) -> Bytes<'py> {
        rows(py, &self.effects, size_of::<f32>(), |effect, row| row.copy_from_slice(&effect.reward.to_ne_bytes()))
    }

    /// A byte for each game: the termination that its last move brought about, or 0.
    fn endings<'py>(&self, py: Python<'py>) -> Bytes<'py> {
        rows(py, &self.effects, 1, |effect, row| row[0] = effect.ending)
    }

    /// A legal action for each game, drawn at random, in 64 bits.
    fn random_actions<'py>(&mut self, py: Python<'py>) -> Bytes<'py> {
        rows(py, &self.games, size_of::<i64>(), |game, row| {
            let moves = game.position().legal_moves();
            let action = action_of(game.position(), moves[self.rng.usize(..moves.len())]) as i64;
            row.copy_from_slice(&action.to_ne_bytes());
        })
    }
}

impl Batch {
    /// Plays a legal move in one game, and starts that game again if the move ends it.
    fn play(&mut self, index: usize, mv: Move) -> Effect {
        let game = &mut self.games[index];
        let mover = game.position().side_to_move();
        game.play_unchecked(mv);
        let Some(outcome) = game.outcome() else { return Effect::default() };
        *game = Game::new(self.start.clone());
        let reward = match outcome.winner {
            Some(winner) if winner == mover => 1.0,
            Some(_) => -1.0,
            None => 0.0,
        };
        Effect { reward, ending: termination_number(outcome.ending) }
    }
}

/// What the side `color` sees on one board.
#[pyfunction]
pub fn observation<'py>(py: Python<'py>, board: &Board, color: bool) -> Bytes<'py> {
    rows(py, &[&board.game], OBSERVATION_BYTES, |game, row| write_observation(game, read_color(color), row))
}

/// A byte for each action on one board, which is 1 if the action is legal. A finished game has none.
#[pyfunction]
pub fn action_mask<'py>(py: Python<'py>, board: &Board) -> Bytes<'py> {
    rows(py, &[&board.game], ACTIONS, |game, row| {
        if game.outcome().is_none() {
            write_mask(game.position(), row);
        }
    })
}

/// The action that stands for a legal move.
#[pyfunction]
pub fn move_to_action(board: &Board, r#move: &PyMove) -> PyResult<usize> {
    Ok(action_of(board.position(), board.legal(r#move)?))
}

/// The legal move that an action stands for.
#[pyfunction]
pub fn action_to_move(board: &Board, action: Integer) -> PyResult<PyMove> {
    let action = action.within("an action", 0..=ACTIONS as i64 - 1)?;
    Ok(PyMove { mv: read_action(board.position(), action).map_err(IllegalMoveError::new_err)? })
}
