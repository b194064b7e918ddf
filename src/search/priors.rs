//! The prior of a quiet move: what it looks worth before any search, on the scale of the histories. The histories
//! cannot learn this, because it changes with every position.

use arrayvec::ArrayVec;

use super::threats::QuietThreats;
use super::tunables::ordering::{policy_favourite, policy_weight};
use crate::eval::policy::{LOGIT_ONE, Policy, Weights};
use crate::platform::cpu::Cpu;
use crate::rules::{MAX_MOVES, Move, PositionWithAttacks};

/// A logit that is further than this below the highest is treated as this far below it.
const MAX_GAP: i32 = 8 * LOGIT_ONE;

/// A prior for each move of a list.
pub type Priors = ArrayVec<i32, MAX_MOVES>;

/// Fills `priors`, which must be empty, for all the quiet `moves` of `position`.
#[inline(always)]
pub fn estimate(cpu: impl Cpu, position: &PositionWithAttacks, moves: &[u16], priors: &mut Priors) {
    // The policy's training data has no checks or race threats.
    if position.in_check() || position.faces_race() {
        let threats = QuietThreats::new(cpu, position);
        for &bits in moves {
            let mv = Move::from_nonzero_bits(bits);
            priors.push(threats.score(position.kind_on(mv.from()), mv));
        }
        return;
    }

    let policy = Policy::new(cpu, Weights::embedded(), position);
    let mut highest = i32::MIN;
    for &bits in moves {
        let logit = policy.logit(cpu, Move::from_nonzero_bits(bits));
        highest = highest.max(logit);
        priors.push(logit);
    }
    for prior in priors {
        let gap = (highest - *prior).min(MAX_GAP);
        *prior = policy_favourite() - gap * policy_weight() / LOGIT_ONE;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::platform::cpu::Portable;

    /// The quiet move with the highest prior.
    fn favourite(fen: &str) -> String {
        let position = PositionWithAttacks::new(Portable, fen.parse().unwrap());
        let quiet_moves = position.legal_moves().into_iter().filter(|&mv| position.is_quiet(mv));
        let moves: Vec<_> = quiet_moves.map(Move::to_bits).collect();
        let mut priors = Priors::new();
        estimate(Portable, &position, &moves, &mut priors);
        let best = priors.iter().position(|&prior| prior == policy_favourite()).unwrap();
        assert!(priors.iter().all(|&prior| prior <= policy_favourite()));
        Move::from_nonzero_bits(moves[best]).to_string()
    }

    #[test]
    fn the_policy_runs_with_the_king_and_saves_an_attacked_officer() {
        assert!(favourite("k5/p5/6/4K1/6/6/O5/6 w").ends_with('6'));
        assert!(favourite("bknhcv/pp1ooo/2p3/3N2/6/6/OOOPPP/VCH1KB w").starts_with("d5"));
    }
}
