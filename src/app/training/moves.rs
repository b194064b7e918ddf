//! The moves of self-play, which its data does not hold, worked out from one sample and the next.

use super::sample::Sample;
use crate::platform::cpu::Portable;
use crate::rules::{Move, Position, State};

/// The most plies between two samples that are bridged.
const MAX_GAP: u32 = 7;
/// Past this score nearly any move wins or loses, so the one played teaches nothing.
const DECIDED: u16 = 1200;

/// Replaces the score of each of these consecutive samples by the move played there, where that is known.
pub fn label(samples: &mut [Sample]) {
    for index in 0..samples.len() {
        let sample = samples[index];
        let next =
            samples.get(index + 1).filter(|next| sample.score().unsigned_abs() < DECIDED && next.could_follow(&sample));
        samples[index].set_move(next.and_then(|next| played(&sample.position(), &next.position())));
    }
}

/// The quiet move that begins the way from `start` to `end`.
fn played(start: &Position, end: &Position) -> Option<Move> {
    let moves = start.legal_moves();
    let candidates = || moves.iter().copied().filter(|&mv| start.is_quiet(mv) && leaves_its_square(start, mv, end));
    [0, MAX_GAP - 1].into_iter().find_map(|plies| candidates().find(|&mv| leads_to(start.after(mv), end, plies)))
}

/// Self-play leaves a position out only if its move is noisy or answers a threat, so there are few ways to try.
fn leads_to(position: Position, end: &Position, plies: u32) -> bool {
    if position.key() == end.key() {
        return true;
    }
    let arrivals = (end.occupied() - position.occupied()).len();
    let captures = position.occupied().len().checked_sub(end.occupied().len());
    if plies == 0 || captures.is_none_or(|captures| captures + arrivals > plies) {
        return false;
    }
    let state = State::new(Portable, position);
    let defends = state.in_check() || state.faces_race();
    state.legal_moves().into_iter().any(|mv| {
        (defends || !state.is_quiet(mv))
            && leaves_its_square(&state, mv, end)
            && leads_to(state.after(mv), end, plies - 1)
    })
}

/// A piece that comes back between two samples is too rare to look for.
fn leaves_its_square(position: &Position, mv: Move, end: &Position) -> bool {
    position.piece_at(mv.from()) != end.piece_at(mv.from())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_move_is_found_across_the_checks_and_captures_that_follow_it() {
        let start: Position = "2k1v1/6/3p2/6/6/6/V3P1/1N2K1 w".parse().unwrap();
        let first_of = |line: &str, score| {
            let end =
                line.split(' ').fold(start.clone(), |position, mv| position.after(position.parse_move(mv).unwrap()));
            let mut samples = [Sample::new(&start, score), Sample::new(&end, 0)];
            label(&mut samples);
            assert_eq!(samples[1].played(), None);
            samples[0].played().map(|mv| mv.to_string())
        };
        for line in ["b1c3", "a2c2 c8b7", "a2a8 c8b7 a8e8", "a2b2 e8e2 b2e2"] {
            assert_eq!(first_of(line, 0).as_deref(), Some(&line[..4]));
        }
        assert_eq!(first_of("b1c3 d6d5", 0), None, "self-play would have kept the position between");
        assert_eq!(first_of("b1c3", -2000), None);
    }
}
