//! Finds puzzles in games, and in short variations where a game was close. Only the prover looks at a position, so the
//! same games always give the same puzzles.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::fmt;

use super::MOVE_NODES;
use super::prover::{Prover, is_kings_advance};
use super::puzzle::{Puzzle, names};
use super::theme::Theme;
use crate::rules::{Color, Game, Move, Position};

/// With fewer legal moves there is little to find.
const MIN_CHOICES: usize = 4;
const MAX_VARIATION_PLIES: usize = 8;
/// The variations that a game gets for each position of a close race, and the most for those.
const TRIES_PER_CLOSE: usize = 100;
const MAX_CLOSE_TRIES: usize = 1000;
/// The further ones for each sharp position, and the most in all.
const TRIES_PER_SHARP: usize = 50;
const MAX_TRIES: usize = 6000;

/// Which positions the prover is given, and its nodes for them.
struct Effort {
    /// The most ranks that the defender's king may be from its goal. Further off, it seldom wins after a slip.
    threat: u8,
    /// For refuting a first move. Each refutation adds as many for the next.
    refutation: u64,
    win: u64,
}

const IN_GAME: Effort = Effort { threat: 3, refutation: 60, win: 15_000 };
const IN_VARIATION: Effort = Effort { threat: 2, refutation: 25, win: 2000 };

impl Effort {
    /// Whether both kings are across the river, and the defender's is near its goal.
    fn is_close(&self, position: &Position) -> bool {
        let ranks_left = |color: Color| position.king(color).relative_to(!color).rank();
        ranks_left(position.side_to_move()) <= 3 && ranks_left(!position.side_to_move()) <= self.threat
    }
}

/// A puzzle, and where it is from. It prints as its record.
#[derive(Clone)]
pub struct Find {
    pub puzzle: Puzzle,
    game: usize,
    /// The plies of the game before it.
    ply: usize,
    variation: Vec<String>,
}

impl Find {
    /// Whether a player gets a verdict on any first move.
    fn is_playable(&self) -> bool {
        let game = Game::new(self.puzzle.position.clone());
        game.position().legal_moves().into_iter().all(|mv| Prover::new(MOVE_NODES).prove_move(&game, mv).is_some())
    }

    /// The nearest to its game comes first, and then the longest.
    fn rank(&self) -> impl Ord + use<> {
        (self.variation.len(), Reverse(self.puzzle.distance()), self.game)
    }
}

impl fmt::Display for Find {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let then =
            if self.variation.is_empty() { String::new() } else { format!(", then {}", self.variation.join(" ")) };
        write!(f, "{} c0 \"game {} after {} plies{then}\";", self.puzzle, self.game, self.ply)
    }
}

/// A way into a position: some plies of the game, and then other moves.
#[derive(Clone)]
struct Path {
    ply: usize,
    variation: Vec<Move>,
}

/// At most one puzzle of each theme from a game, whose `number` also seeds the choice of variations.
pub fn find(game: &Game, number: usize) -> Vec<Find> {
    let (positions, prover) = (game.positions(), Prover::new(0));
    let mut finder = Finder { number, positions, prover, seen: HashSet::new(), finds: Vec::new() };
    let plies = (0..game.moves().len()).filter(|&ply| IN_GAME.is_close(&finder.positions[ply]));
    let close: Vec<_> = plies.map(|ply| Path { ply, variation: Vec::new() }).collect();
    let mut sharp: Vec<_> = close.iter().filter(|path| finder.is_sharp(path, &IN_GAME)).cloned().collect();

    // Where one move decides between winning and losing, the positions nearby are often as sharp.
    let (mut rng, tries) =
        (fastrand::Rng::with_seed(number as u64), MAX_CLOSE_TRIES.min(TRIES_PER_CLOSE * close.len()));
    for tried in 0..MAX_TRIES {
        if tried >= tries + TRIES_PER_SHARP * sharp.len() {
            break;
        }
        let origins = if sharp.is_empty() || tried % 4 == 0 { &close } else { &sharp };
        let origin = origins[rng.u32(..origins.len() as u32) as usize].clone();
        sharp.extend(finder.vary(origin, &mut rng).filter(|path| finder.is_sharp(path, &IN_VARIATION)));
    }
    finder.finds.sort_by_key(|find| (find.puzzle.theme, find.rank()));
    finder.finds.dedup_by_key(|find| find.puzzle.theme);
    finder.finds
}

/// Up to `count` of each theme, spread over the distances, and ordered by theme and distance.
pub fn select(mut finds: Vec<Find>, count: usize) -> Vec<Find> {
    finds.sort_by_key(Find::rank);
    let mut ids = HashSet::new();
    finds.retain(|find| ids.insert(find.puzzle.id()));
    finds.sort_by_key(|find| (find.puzzle.theme, find.puzzle.distance()));
    let of_theme = |finds: &[Find]| {
        let distances = finds.chunk_by(|a, b| a.puzzle.distance() == b.puzzle.distance());
        let mut chosen: Vec<_> = distances.flat_map(|finds| finds.iter().cloned().enumerate()).collect();
        chosen.sort_by_key(|&(place, _)| place);
        let mut chosen: Vec<_> =
            chosen.into_iter().map(|(_, find)| find).filter(Find::is_playable).take(count).collect();
        chosen.sort_by_key(|find| find.puzzle.distance());
        chosen
    };
    finds.chunk_by(|a, b| a.puzzle.theme == b.puzzle.theme).flat_map(of_theme).collect()
}

struct Finder {
    number: usize,
    /// The game's.
    positions: Vec<Position>,
    prover: Prover,
    seen: HashSet<u64>,
    finds: Vec<Find>,
}

impl Finder {
    fn position(&self, path: &Path) -> Position {
        path.variation.iter().fold(self.positions[path.ply].clone(), |position, &mv| position.after(mv))
    }

    /// Takes back up to two moves, and plays up to three at random.
    fn vary(&self, mut path: Path, rng: &mut fastrand::Rng) -> Option<Path> {
        for _ in 0..rng.u8(0..=2) {
            if path.variation.pop().is_none() {
                path.ply = path.ply.checked_sub(1)?;
            }
        }
        for _ in 0..rng.u8(1..=3) {
            let mut moves = self.position(&path).legal_moves().to_vec();
            moves.sort_by_key(|mv| mv.to_bits());
            path.variation.push(rng.choice(moves)?);
        }
        (path.variation.len() <= MAX_VARIATION_PLIES).then_some(path)
    }

    /// Whether the position is new, and has one move that wins while the others lose. It is kept if it makes a puzzle.
    fn is_sharp(&mut self, path: &Path, effort: &Effort) -> bool {
        let position = self.position(path);
        if !effort.is_close(&position) || !self.seen.insert(position.key()) {
            return false;
        }
        let Some(solution) = self.solve(&position, effort) else { return false };
        let advances = position.legal_moves().into_iter().filter(|&mv| is_kings_advance(&position, mv));
        // A king that takes its only step forward makes no puzzle.
        let is_plain_run = advances.eq([solution[0]]);
        if let Some(theme) = Theme::of(&position, &solution).filter(|&theme| theme != Theme::Race || !is_plain_run) {
            let (puzzle, variation) =
                (Puzzle { position, solution, theme }, names(&self.positions[path.ply], &path.variation));
            self.finds.push(Find { puzzle, game: self.number, ply: path.ply, variation });
        }
        true
    }

    fn solve(&mut self, position: &Position, effort: &Effort) -> Option<Vec<Move>> {
        let (game, mut moves) = (Game::new(position.clone()), position.legal_moves().to_vec());
        if moves.len() < MIN_CHOICES || game.outcome().is_some() || position.winning_move(&moves).is_some() {
            return None;
        }
        moves.sort_by_key(|mv| mv.to_bits());
        let (winner, prover, mut refuted) = (position.side_to_move(), &mut self.prover, 0);
        let mut unrefuted = moves.into_iter().filter(|&mv| {
            prover.nodes = (1 + refuted) * effort.refutation;
            let loses = matches!(prover.quickest(&game.after(mv), &[!winner]), Ok(Some(_)));
            refuted += u64::from(loses);
            !loses
        });
        let (Some(best), None) = (unrefuted.next(), unrefuted.next()) else { return None };

        let next = game.after(best);
        prover.nodes = effort.win;
        let win = prover.quickest(&next, &Color::ALL).ok()?.filter(|win| win.winner == winner)?;
        prover.nodes = 4 * effort.win;
        Some([vec![best], prover.line(&next, win).ok()?].concat())
    }
}
