//! Balanced openings for matches: random walks that a quick search keeps near level, and that longer searches confirm.
//!
//! Both functions take the search as a closure. It is given a game and a number of nodes, and returns the score for the
//! side to move, or `None` if the game is over.
//!
//! ```
//! use crossroads::openings::balanced::random_walk;
//! use crossroads::{Limits, Searcher};
//!
//! let mut searcher = Searcher::new();
//! let mut rng = fastrand::Rng::with_seed(1);
//! let opening = random_walk(2, &mut rng, &mut |game, nodes| {
//!     searcher.search(game, &Limits::nodes(nodes)).map(|report| report.score())
//! });
//! assert_eq!(opening.map(|game| game.moves().len()), Some(2));
//! ```

use crate::rules::{Game, Score};

/// A search of a game with a number of nodes. It returns the score, unless the game is over.
pub type Search<'a> = dyn FnMut(&Game, u64) -> Option<Score> + 'a;

/// A search whose score must be near zero.
struct BalanceTest {
    nodes: u64,
    /// The greatest advantage that either side may have, in centipawns.
    margin: i32,
}

/// The test of each move of a walk.
const STEP_TEST: BalanceTest = BalanceTest { nodes: 300, margin: 120 };
/// The tests of a walk's last position. The cheap ones come first, and spare the costly one most of its work.
const FINAL_TESTS: [BalanceTest; 3] = [
    BalanceTest { nodes: 2_000, margin: 70 },
    BalanceTest { nodes: 12_000, margin: 55 },
    BalanceTest { nodes: 60_000, margin: 45 },
];

impl BalanceTest {
    fn accepts(&self, game: &Game, search: &mut Search<'_>) -> bool {
        matches!(search(game, self.nodes), Some(Score::Centipawns(centipawns)) if centipawns.abs() <= self.margin)
    }
}

/// Plays `plies` random moves from the start, each of which keeps the game roughly level and repeats no position.
/// Returns `None` if the walk reaches a position without such a move.
pub fn random_walk(plies: u8, rng: &mut fastrand::Rng, search: &mut Search<'_>) -> Option<Game> {
    let mut game = Game::default();
    for _ in 0..plies {
        game = random_step(&game, rng, search)?;
    }
    Some(game)
}

fn random_step(game: &Game, rng: &mut fastrand::Rng, search: &mut Search<'_>) -> Option<Game> {
    let mut moves = game.position().legal_moves().to_vec();
    rng.shuffle(&mut moves);
    for mv in moves {
        let next = game.after(mv);
        let repeats = next.repeatable_keys().contains(&next.position().key());
        if !repeats && STEP_TEST.accepts(&next, search) {
            return Some(next);
        }
    }
    None
}

/// Whether ever longer searches all find the game nearly level.
pub fn is_balanced(game: &Game, search: &mut Search<'_>) -> bool {
    FINAL_TESTS.iter().all(|test| test.accepts(game, search))
}
