//! The games that a match is playing at this moment.

use std::time::Duration;

use serde::Serialize;

use super::position::Snapshot;
use super::score::ScoreView;
use crate::notation::usi;
use crate::review::Evaluation;
use crate::rules::{ByColor, Color, Game, GameResult, Move, Position, Score};

/// A game in progress.
#[derive(Clone)]
pub struct LiveGame {
    /// The game's number in the schedule, counted from one.
    pub number: u64,
    /// The moves so far.
    pub game: Game,
    /// The two engines.
    pub players: ByColor<LivePlayer>,
    /// Whether the game has just ended, or was cancelled.
    pub is_over: bool,
    /// The result, if it has ended.
    pub result: Option<GameResult>,
}

/// An engine in a game in progress.
#[derive(Clone)]
pub struct LivePlayer {
    /// The engine's name.
    pub name: String,
    /// The time that it has left now, if it has a clock.
    pub clock: Option<Duration>,
    /// What it said of its last move, once it has made one.
    pub thought: Option<Thought>,
}

/// What an engine said of the search for one of its moves.
#[derive(Clone)]
pub struct Thought {
    /// The position that it searched.
    pub position: Position,
    /// The score for the side to move there.
    pub score: Option<Score>,
    /// The depth in plies.
    pub depth: u32,
    /// The line that it expects, as it spelled the moves.
    pub pv: Vec<String>,
}

impl Thought {
    /// The line in SAN, as far as it is legal.
    fn line(&self) -> Vec<String> {
        let mut position = self.position.clone();
        let mut line = Vec::new();
        for text in &self.pv {
            // An XBoard engine may number its moves.
            if text.ends_with('.') {
                continue;
            }
            let Some(mv) = parse_any_spelling(&position, text) else { break };
            line.push(position.san_unchecked(mv));
            position.play_unchecked(mv);
        }
        line
    }
}

fn parse_any_spelling(position: &Position, text: &str) -> Option<Move> {
    let from_usi = usi::to_coordinates(text);
    position.parse_san(from_usi.as_deref().unwrap_or(text)).ok()
}

/// A game in progress, as the page's type `LiveGame`.
#[derive(Serialize)]
pub(super) struct LiveView {
    number: u64,
    white: PlayerView,
    red: PlayerView,
    /// In UCI.
    last_move: Option<String>,
    position: Snapshot,
    /// It is `None` while the game goes on, and `*` if it was cancelled.
    result: Option<String>,
}

#[derive(Serialize)]
struct PlayerView {
    name: String,
    /// The seconds left.
    clock: Option<f64>,
    score: Option<ScoreView>,
    depth: Option<u32>,
    line: Vec<String>,
}

impl LiveView {
    pub fn new(LiveGame { number, game, players, is_over, result }: &LiveGame) -> Self {
        Self {
            number: *number,
            white: PlayerView::new(&players[Color::White], Color::White),
            red: PlayerView::new(&players[Color::Black], Color::Black),
            last_move: game.moves().last().map(Move::to_string),
            position: Snapshot::new(game),
            result: is_over.then(|| result.map_or("*".into(), |result| result.to_string())),
        }
    }
}

impl PlayerView {
    fn new(player: &LivePlayer, side: Color) -> Self {
        let thought = player.thought.as_ref();
        let score = thought.and_then(|thought| thought.score);
        Self {
            name: player.name.clone(),
            clock: player.clock.map(|clock| clock.as_secs_f64()),
            score: score.map(|score| Evaluation { score, side }.into()),
            depth: thought.map(|thought| thought.depth),
            line: thought.map(Thought::line).unwrap_or_default(),
        }
    }
}
