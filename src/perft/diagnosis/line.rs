//! A position as a generator is given it: a FEN, and the moves to play from it.

use super::generator::{Generator, NoAnswer};
use crate::perft::Divided;
use crate::rules::{Move, Position};

/// A position, and legal moves from it.
#[derive(Clone)]
pub struct Line {
    pub root: Position,
    pub moves: Vec<Move>,
}

impl Line {
    /// A line with no moves.
    pub fn at(root: Position) -> Self {
        Self { root, moves: Vec::new() }
    }

    /// The position after all the moves.
    pub fn end(&self) -> Position {
        self.skip(self.moves.len()).root
    }

    /// The rest of the line, from the position after its first `plies`.
    pub fn skip(&self, plies: usize) -> Self {
        let (played, rest) = self.moves.split_at(plies);
        let root = played.iter().fold(self.root.clone(), |position, &mv| position.after(mv));
        Self { root, moves: rest.to_vec() }
    }

    /// The same moves from another position, if they are legal there.
    pub fn with_root(&self, root: Position) -> Option<Self> {
        let mut position = root.clone();
        for &mv in &self.moves {
            position.play(mv).ok()?;
        }
        Some(Self { root, moves: self.moves.clone() })
    }

    /// The number of pieces before the first move.
    pub fn pieces(&self) -> u32 {
        self.root.occupied().len()
    }

    /// The generator's counts from the end of the line, or `None` if it crashes or refuses.
    pub fn ask(&self, generator: &mut dyn Generator, depth: u32) -> Result<Option<Divided>, NoAnswer> {
        match generator.divide(&self.root, &self.moves, depth) {
            Ok(answer) => Ok(Some(answer)),
            Err(NoAnswer::Failed(_)) => Ok(None),
            Err(other) => Err(other),
        }
    }
}
