//! The order of a table of players.

/// The indices of so many players, with the best score first. Among equal scores, the least `tie_break` comes first.
/// A player without a game, whose score is NaN, comes last.
///
/// ```
/// let scores = [0.5, f64::NAN, 0.0, 0.5];
/// let later_first = |player| std::cmp::Reverse(player);
/// assert_eq!(crossroads::results::rank(4, |player| scores[player], later_first), [3, 0, 2, 1]);
/// ```
pub fn rank<K: Ord>(players: usize, score: impl Fn(usize) -> f64, tie_break: impl Fn(usize) -> K) -> Vec<usize> {
    // `max` ignores a NaN.
    let score = |player| score(player).max(f64::NEG_INFINITY);
    let mut ranking: Vec<usize> = (0..players).collect();
    ranking.sort_by(|&a, &b| score(b).total_cmp(&score(a)).then_with(|| tie_break(a).cmp(&tie_break(b))));
    ranking
}
