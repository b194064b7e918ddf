//! Measures what each piece is worth: plays games from starts with random pieces missing, and fits their results to the
//! material by logistic regression. The unit is that of the engine's scores: 1 multiplies the odds of a win by e.
//!
//!     cargo run --release --example piece_values -- 2500

use std::error::Error;

use crossroads::{Color, Game, Limits, Piece, Position, PositionBuilder, Searcher};

const KINDS: usize = Piece::ALL.len();
/// The games are dealt into this many groups, whose separate fits give the interval.
const GROUPS: usize = 10;
/// Student's t for a 95% interval from that many.
const T: f64 = 2.26;

/// A quiet position, as White sees it.
struct Sample {
    /// The lead in each kind of piece (for the king, in ranks advanced), and then 1 or -1 for the side to move.
    leads: [f64; KINDS + 1],
    points: f64,
    pieces: u32,
    group: usize,
}

fn main() -> Result<(), Box<dyn Error>> {
    let games = std::env::args().nth(1).map_or(Ok(2500), |count| count.parse())?;
    let (mut searcher, mut rng) = (Searcher::new(), fastrand::Rng::with_seed(1));
    searcher.set_hash(1)?;
    let mut samples = Vec::new();
    for number in 0..games {
        let mut game = Game::new(uneven_start(&mut rng));
        let mut quiet = Vec::new();
        while game.outcome().is_none() {
            let mv = searcher.search(&game, &Limits::soft_nodes(1000)).ok_or("no move")?.best_move();
            let position = game.position();
            if !position.in_check() && position.piece_at(mv.to()).is_none() && !mv.is_promotion() {
                quiet.push((leads(position), position.occupied().len()));
            }
            game.play(mv)?;
        }
        let points = game.outcome().and_then(|end| end.winner).map_or(0.5, |winner| f64::from(winner == Color::White));
        samples.extend(quiet.into_iter().map(|(leads, pieces)| Sample {
            leads,
            points,
            pieces,
            group: number % GROUPS,
        }));
    }

    for pieces in [13..=24, 2..=12] {
        let phase = || samples.iter().filter(|sample| pieces.contains(&sample.pieces));
        let values = fit(phase());
        let by_group: Vec<_> = (0..GROUPS).map(|group| fit(phase().filter(|sample| sample.group == group))).collect();
        println!("{} to {} pieces on the board, {} positions", pieces.start(), pieces.end(), phase().count());
        for (kind, piece) in Piece::ALL.into_iter().enumerate() {
            let squares: f64 = by_group.iter().map(|group| (group[kind] - values[kind]).powi(2)).sum();
            let margin = T * (squares / (GROUPS * (GROUPS - 1)) as f64).sqrt();
            let name = if piece == Piece::King { "a king's step".into() } else { piece.to_string() };
            println!("{name:>15} {:5.2} ± {margin:.2}", values[kind]);
        }
    }
    Ok(())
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

fn leads(position: &Position) -> [f64; KINDS + 1] {
    let amount = |color, piece| match piece {
        Piece::King => f64::from(position.king(color).relative_to(color).rank()),
        _ => f64::from(position.pieces(color, piece).len()),
    };
    let turn = if position.side_to_move() == Color::White { 1.0 } else { -1.0 };
    let lead = |&piece| amount(Color::White, piece) - amount(Color::Black, piece);
    std::array::from_fn(|kind| Piece::ALL.get(kind).map_or(turn, lead))
}

/// Maximises the likelihood by Newton's method, one weight at a time.
fn fit<'a>(samples: impl Iterator<Item = &'a Sample>) -> [f64; KINDS + 1] {
    let samples: Vec<_> = samples.collect();
    let mut weights = [0.0; KINDS + 1];
    for kind in (0..40).flat_map(|_| 0..=KINDS) {
        let (mut slope, mut curvature) = (0.0, f64::EPSILON);
        for Sample { leads, points, .. } in &samples {
            let log_odds: f64 = leads.iter().zip(weights).map(|(lead, weight)| lead * weight).sum();
            let expected = 1.0 / (1.0 + (-log_odds).exp());
            slope += (points - expected) * leads[kind];
            curvature += expected * (1.0 - expected) * leads[kind].powi(2);
        }
        weights[kind] += slope / curvature;
    }
    weights
}
