//! Positions and their moves.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::explorer::Knowledge;
use super::score::Verdict;
use super::{Refusal, refuse};
use crate::notation::pgn::limits;
use crate::notation::text::excerpt;
use crate::notation::{START_FEN, parse_typed_move, prose};
use crate::rules::{Color, Game, Move, Piece, Position};
use crate::tablebase::Tablebase;

/// A position, with the moves that led to it.
#[derive(Deserialize)]
pub struct Line {
    start: String,
    moves: Vec<String>,
}

impl Line {
    pub fn game(&self) -> Result<Game, Refusal> {
        check_length(self.moves.len())?;
        let mut game = Game::new(self.start.parse()?);
        for text in &self.moves {
            game.play_unchecked(legal_move(game.position(), text)?);
        }
        Ok(game)
    }
}

/// A line may be as long as PGN's, since judging a repetition scans it.
pub fn check_length(plies: usize) -> Result<(), Refusal> {
    if plies > limits::PLIES { refuse(format_args!("a line has over {} plies", limits::PLIES)) } else { Ok(()) }
}

pub fn legal_move(position: &Position, text: &str) -> Result<Move, Refusal> {
    position.parse_move(text).or_else(|cause| refuse(format_args!("move {}: {cause}", excerpt(text))))
}

/// What the board shows of a game's last position.
#[derive(Serialize)]
pub struct Snapshot {
    fen: String,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    check: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    outcome: Option<Verdict>,
}

impl Snapshot {
    pub fn of(game: &Game) -> Self {
        let position = game.position();
        Self { fen: position.to_string(), check: position.in_check(), outcome: game.outcome().map(Verdict::from) }
    }
}

/// A move, and where it leads.
#[derive(Serialize)]
pub struct Step {
    uci: String,
    san: String,
    #[serde(flatten)]
    after: Snapshot,
}

impl Step {
    /// Plays a legal move.
    pub fn play(game: &mut Game, mv: Move) -> Self {
        let san = game.position().san_unchecked(mv);
        game.play_unchecked(mv);
        Self { uci: mv.to_string(), san, after: Snapshot::of(game) }
    }

    pub fn of(game: &Game, mv: Move) -> Self {
        Self::play(&mut game.clone(), mv)
    }

    pub fn line(game: &Game, moves: &[Move]) -> Vec<Self> {
        let mut game = game.clone();
        moves.iter().map(|&mv| Self::play(&mut game, mv)).collect()
    }
}

#[derive(Serialize)]
pub struct PositionView {
    #[serde(flatten)]
    snapshot: Snapshot,
    /// None once the game is over.
    moves: Vec<Step>,
    known: Option<Knowledge>,
}

pub fn view(game: &Game, tablebase: Option<&Tablebase>) -> PositionView {
    let legal = game.position().legal_moves();
    let moves = legal.iter().filter(|_| game.outcome().is_none()).map(|&mv| Step::of(game, mv)).collect();
    let known = Knowledge::of(game.position(), tablebase).filter(|_| game.outcome().is_none());
    PositionView { snapshot: Snapshot::of(game), moves, known }
}

pub fn named_move(game: &Game, text: &str) -> Result<Step, Refusal> {
    if game.outcome().is_some() {
        return refuse("the game is over");
    }
    parse_typed_move(game.position(), text).map(|mv| Step::of(game, mv)).or_else(refuse)
}

/// The first position, and how each piece moves.
pub fn rules() -> Value {
    let piece = |piece: Piece| json!({ "letter": piece.letter(Color::White), "name": piece.to_string(), "movement": prose::movement(piece) });
    json!({ "start": START_FEN, "pieces": Piece::ALL.map(piece), "endings": prose::ENDINGS })
}
