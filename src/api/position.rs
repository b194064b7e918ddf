//! Positions and moves, as the page names them and shows them.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::reply::{Refusal, refuse};
use super::score::Verdict;
use crate::notation::pgn::{Tags, limits};
use crate::notation::text::excerpt;
use crate::notation::{START_FEN, parse_typed_move, prose};
use crate::rules::{Color, Game, Move, Piece, Position};

/// A position, with the moves that led to it.
#[derive(Deserialize)]
pub(super) struct Line {
    /// The FEN of the first position.
    start: String,
    /// The moves from there, in UCI notation.
    moves: Vec<String>,
    /// The names and values of the game's tags, which say by which rules it is played.
    #[serde(default)]
    tags: Vec<(String, String)>,
}

impl Line {
    /// Checks the moves and plays them out.
    pub fn game(&self) -> Result<Game, Refusal> {
        check_length(self.moves.len())?;
        let mut tags = Tags::default();
        for (name, value) in self.tags.iter().take(limits::TAGS) {
            tags.set(name, value);
        }
        let start: Position = self.start.parse()?;
        let mut game = Game::new(start.with_rules(tags.rules()));
        for text in &self.moves {
            let mv = legal_move(game.position(), text)?;
            game.play_unchecked(mv);
        }
        Ok(game)
    }
}

/// Holds a line to the same length as PGN does, because every check for a repetition scans it.
pub(super) fn check_length(plies: usize) -> Result<(), Refusal> {
    if plies > limits::PLIES {
        return refuse(format_args!("a line has over {} plies", limits::PLIES));
    }
    Ok(())
}

/// Reads a move in UCI notation, and checks that it is legal.
pub(super) fn legal_move(position: &Position, text: &str) -> Result<Move, Refusal> {
    position.parse_move(text).or_else(|cause| refuse(format_args!("move {}: {cause}", excerpt(text))))
}

/// What the board shows of a game's last position.
#[derive(Serialize)]
pub(super) struct Snapshot {
    fen: String,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    check: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    outcome: Option<Verdict>,
}

impl Snapshot {
    pub fn new(game: &Game) -> Self {
        let position = game.position();
        Self { fen: position.to_string(), check: position.in_check(), outcome: game.outcome().map(Verdict::from) }
    }
}

/// A move, and where it leads.
#[derive(Serialize)]
pub(super) struct Step {
    uci: String,
    san: String,
    #[serde(flatten)]
    after: Snapshot,
}

impl Step {
    /// Plays a legal move, and returns its step.
    pub fn play(game: &mut Game, mv: Move) -> Self {
        let san = game.position().san_unchecked(mv);
        game.play_unchecked(mv);
        Self { uci: mv.to_string(), san, after: Snapshot::new(game) }
    }

    /// The step of a legal move, which is not played.
    pub fn new(game: &Game, mv: Move) -> Self {
        Self::play(&mut game.clone(), mv)
    }

    /// The steps of legal moves that follow one another.
    pub fn line(game: &Game, moves: &[Move]) -> Vec<Self> {
        let mut game = game.clone();
        moves.iter().map(|&mv| Self::play(&mut game, mv)).collect()
    }
}

/// A position, with all that can be played in it.
#[derive(Serialize)]
pub(super) struct PositionView {
    #[serde(flatten)]
    snapshot: Snapshot,
    /// The legal moves. There are none once the game is over.
    moves: Vec<Step>,
}

impl PositionView {
    /// The view of a game's last position.
    pub fn new(game: &Game) -> Self {
        let snapshot = Snapshot::new(game);
        if game.outcome().is_some() {
            return Self { snapshot, moves: Vec::new() };
        }
        let moves = game.position().legal_moves().iter().map(|&mv| Step::new(game, mv)).collect();
        Self { snapshot, moves }
    }
}

/// The move that the user typed, in any notation that people use.
pub(super) fn named_move(game: &Game, text: &str) -> Result<Step, Refusal> {
    if game.outcome().is_some() {
        return refuse("the game is over");
    }
    match parse_typed_move(game.position(), text) {
        Ok(mv) => Ok(Step::new(game, mv)),
        Err(cause) => refuse(cause),
    }
}

/// The first position, how each piece moves and how a game ends, as the page's type `Rules`.
pub fn rules() -> Value {
    let pieces = Piece::ALL.map(|piece| {
        json!({
            "letter": piece.letter(Color::White),
            "name": piece.to_string(),
            "movement": prose::movement(piece),
        })
    });
    json!({ "start": START_FEN, "pieces": pieces, "endings": prose::ENDINGS })
}
