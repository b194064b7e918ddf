//! Measures what each piece is worth: plays games from starts with random pieces missing, and fits their results to the
//! material by logistic regression. The unit is that of the engine's scores: 1 multiplies the odds of a win by e.
//!
//!     cargo run --release --example piece_values -- 2500

use std::error::Error;
use std::ops::RangeInclusive;

use crossroads::{Color, Game, Limits, Piece, Position, PositionBuilder, Searcher};

/// There is a feature for each kind of piece, and after those one for the side to move.
const SIDE_TO_MOVE: usize = Piece::ALL.len();
const FEATURES: usize = SIDE_TO_MOVE + 1;
/// The games are dealt into this many groups, whose separate fits give the confidence interval.
const GROUPS: usize = 10;
/// Student's t for a 95% interval from that many groups.
const STUDENTS_T: f64 = 2.26;
/// How many times a fit improves each weight.
const SWEEPS: usize = 40;

/// A quiet position, as White sees it.
struct Sample {
    /// White's lead in each kind of piece (for the king, in ranks advanced), and then 1 or -1 for the side to move.
    features: [f64; FEATURES],
    /// White's result in the game: 1, 0.5 or 0.
    points: f64,
    /// The number of pieces on the board.
    pieces: u32,
    group: usize,
}

fn main() -> Result<(), Box<dyn Error>> {
    let games = std::env::args().nth(1).map_or(Ok(2500), |count| count.parse())?;
    let mut rng = fastrand::Rng::with_seed(1);
    let mut searcher = Searcher::new();
    searcher.set_hash(1)?;
    let mut samples = Vec::new();
    for number in 0..games {
        samples.extend(play_game(&mut searcher, uneven_start(&mut rng), number % GROUPS)?);
    }
    print_values(&samples, 13..=24);
    print_values(&samples, 2..=12);
    Ok(())
}

/// Plays a game from `start`, and returns a sample for each of its quiet positions.
fn play_game(searcher: &mut Searcher, start: Position, group: usize) -> Result<Vec<Sample>, Box<dyn Error>> {
    let mut game = Game::new(start);
    let mut quiet_positions = Vec::new();
    let outcome = loop {
        if let Some(outcome) = game.outcome() {
            break outcome;
        }
        let mv = searcher.search(&game, &Limits::soft_nodes(1000)).ok_or("no move")?.best_move();
        let position = game.position();
        if !position.in_check() && position.piece_at(mv.to()).is_none() && !mv.is_promotion() {
            quiet_positions.push(position.clone());
        }
        game.play(mv)?;
    };
    let points = match outcome.winner {
        Some(Color::White) => 1.0,
        Some(Color::Black) => 0.0,
        None => 0.5,
    };
    let mut samples = Vec::new();
    for position in quiet_positions {
        samples.push(Sample { features: features(&position), points, pieces: position.occupied().len(), group });
    }
    Ok(samples)
}

/// Fits and prints the values for the positions that have this many pieces on the board.
fn print_values(samples: &[Sample], pieces: RangeInclusive<u32>) {
    let phase: Vec<&Sample> = samples.iter().filter(|sample| pieces.contains(&sample.pieces)).collect();
    let values = fit(&phase);
    let mut values_by_group = Vec::new();
    for group in 0..GROUPS {
        let members: Vec<&Sample> = phase.iter().copied().filter(|sample| sample.group == group).collect();
        values_by_group.push(fit(&members));
    }

    println!("{} to {} pieces on the board, {} positions", pieces.start(), pieces.end(), phase.len());
    for (kind, piece) in Piece::ALL.into_iter().enumerate() {
        let sum_of_squares: f64 = values_by_group.iter().map(|group| (group[kind] - values[kind]).powi(2)).sum();
        let standard_error = (sum_of_squares / (GROUPS * (GROUPS - 1)) as f64).sqrt();
        let name = if piece == Piece::King { "a king's step".into() } else { piece.to_string() };
        println!("{name:>15} {:5.2} ± {:.2}", values[kind], STUDENTS_T * standard_error);
    }
}

/// The start, with one piece in five missing and one chariot in four made a queen.
fn uneven_start(rng: &mut fastrand::Rng) -> Position {
    loop {
        let mut builder = PositionBuilder::new();
        for (color, piece, square) in Position::default().iter() {
            if piece == Piece::King || rng.u8(..5) > 0 {
                let promoted = piece == Piece::Chariot && rng.u8(..4) == 0;
                builder = builder.piece(color, if promoted { Piece::Queen } else { piece }, square);
            }
        }
        if let Ok(position) = builder.build() {
            return position;
        }
    }
}

fn features(position: &Position) -> [f64; FEATURES] {
    let amount = |color, piece| match piece {
        Piece::King => f64::from(position.king(color).relative_to(color).rank()),
        _ => f64::from(position.pieces(color, piece).len()),
    };
    let mut features = [0.0; FEATURES];
    for (kind, piece) in Piece::ALL.into_iter().enumerate() {
        features[kind] = amount(Color::White, piece) - amount(Color::Black, piece);
    }
    features[SIDE_TO_MOVE] = if position.side_to_move() == Color::White { 1.0 } else { -1.0 };
    features
}

/// Maximises the likelihood by Newton's method, one weight at a time.
fn fit(samples: &[&Sample]) -> [f64; FEATURES] {
    let mut weights = [0.0; FEATURES];
    for _ in 0..SWEEPS {
        for index in 0..FEATURES {
            weights[index] += newton_step(samples, &weights, index);
        }
    }
    weights
}

/// The change that Newton's method makes to the weight at `index`.
fn newton_step(samples: &[&Sample], weights: &[f64; FEATURES], index: usize) -> f64 {
    let mut slope = 0.0;
    // Starting above zero avoids a division by zero if the feature never occurs.
    let mut curvature = f64::EPSILON;
    for Sample { features, points, .. } in samples {
        let log_odds: f64 = features.iter().zip(weights).map(|(feature, weight)| feature * weight).sum();
        let expected = 1.0 / (1.0 + (-log_odds).exp());
        slope += (points - expected) * features[index];
        curvature += expected * (1.0 - expected) * features[index].powi(2);
    }
    slope / curvature
}
