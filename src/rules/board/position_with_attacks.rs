//! A position with the attack maps of both sides, which a search computes once at each node and then shares among move
//! generation, evaluation and pruning.

use std::ops::Deref;

use super::{AttackMap, PieceSet, Position};
use crate::platform::cpu::{Cpu, dispatch};
use crate::rules::attacks;
use crate::rules::types::{Bitboard, ByColor, Color, Move, Piece};

/// A position together with what each side attacks. It dereferences to its [`Position`].
#[derive(Clone)]
pub struct PositionWithAttacks {
    position: Position,
    attacks: Attacks,
}

/// All that is computed afresh after each move.
#[derive(Clone, Default)]
struct Attacks {
    maps: ByColor<AttackMap>,
    /// The squares of its goal rank onto which each king could safely step.
    steps_home: ByColor<Bitboard>,
    /// The officers that each side stands to lose.
    en_prise: ByColor<Bitboard>,
}

impl Attacks {
    #[inline(always)]
    fn new(cpu: impl Cpu, position: &Position) -> Self {
        let white = position.side(Color::White);
        let black = position.side(Color::Black);
        let white_map = AttackMap::new(cpu, Color::White, white, black);
        let black_map = AttackMap::new(cpu, Color::Black, black, white);
        Self {
            maps: ByColor([white_map, black_map]),
            steps_home: ByColor([
                steps_home(Color::White, white, &black_map),
                steps_home(Color::Black, black, &white_map),
            ]),
            en_prise: ByColor([en_prise(white, &white_map, &black_map), en_prise(black, &black_map, &white_map)]),
        }
    }
}

impl Deref for PositionWithAttacks {
    type Target = Position;

    #[inline(always)]
    fn deref(&self) -> &Position {
        &self.position
    }
}

impl PositionWithAttacks {
    /// Computes both sides' attacks in `position`, with the best instructions that this processor has.
    pub fn of(position: &Position) -> Self {
        dispatch!(|cpu| Self::new(cpu, position.clone()))
    }

    /// Computes both sides' attacks in `position`, with the instructions of `cpu`.
    #[inline(always)]
    pub(crate) fn new(cpu: impl Cpu, position: Position) -> Self {
        let attacks = cpu.run_scalar(
            #[inline(always)]
            || Attacks::new(cpu, &position),
        );
        Self { position, attacks }
    }

    /// An empty board, as room for [`Self::set_after`].
    #[inline(always)]
    pub(crate) fn blank() -> Self {
        Self { position: Position::from_parts([], Color::White, 0, 0), attacks: Attacks::default() }
    }

    /// Makes this the position after `mv`, which must be legal in `parent`. It works in place, because a whole
    /// position is slow to return.
    #[inline(always)]
    pub(crate) fn set_after(&mut self, cpu: impl Cpu, parent: &Position, mv: Move) {
        cpu.run_scalar(
            #[inline(always)]
            move || {
                self.position.clone_from(parent);
                self.position.play_unchecked(mv);
                self.attacks = Attacks::new(cpu, &self.position);
            },
        );
    }

    /// Plays a null move, which changes no attack. The side to move must not be in check.
    #[inline(always)]
    pub(crate) fn pass(&mut self) {
        self.position.pass();
    }

    /// What `color` attacks.
    #[inline(always)]
    pub(crate) fn attacks(&self, color: Color) -> &AttackMap {
        &self.attacks.maps[color]
    }

    /// What the side to move attacks.
    #[inline(always)]
    pub(crate) fn ours(&self) -> &AttackMap {
        self.attacks(self.side_to_move())
    }

    /// What the side that is not to move attacks.
    #[inline(always)]
    pub(crate) fn theirs(&self) -> &AttackMap {
        self.attacks(!self.side_to_move())
    }

    /// The officers of `color` that are attacked by a cheaper piece, or attacked and not defended.
    #[inline(always)]
    pub(crate) fn en_prise(&self, color: Color) -> Bitboard {
        self.attacks.en_prise[color]
    }

    /// A quick test of whether the piece that `mv` moves could be captured on its new square. `false` is certain, and
    /// `true` may be a false alarm.
    ///
    /// The move can open a new attack only through the square that it leaves. The maps also miss the attacks of a
    /// cannon that uses our king as its screen.
    #[inline(always)]
    pub(crate) fn may_be_taken_after(&self, mv: Move) -> bool {
        let enemy = self.theirs();
        let horses = self.them()[Piece::Horse];
        let horse_legs = horses.sideways() | horses.up_and_down();
        let enemy_paths =
            enemy.bishops | enemy.chariots | enemy.queens | enemy.cannons.hops | enemy.cannons.slides | horse_legs;
        let already_attacked = enemy.all.contains(mv.to());
        let may_open_a_path = enemy_paths.contains(mv.from());
        let king_is_a_screen = enemy.cannons.slides.intersects(self.us()[Piece::King]);
        already_attacked | may_open_a_path | king_is_a_screen
    }

    /// Whether the king of the side to move is attacked. The map answers sooner than [`Position::in_check`].
    #[inline(always)]
    pub(crate) fn in_check(&self) -> bool {
        self.theirs().all.intersects(self.us()[Piece::King])
    }

    /// A king move onto the goal rank, by which the side to move wins the race at once.
    #[inline(always)]
    pub(crate) fn winning_step(&self) -> Option<Move> {
        let steps = self.attacks.steps_home[self.side_to_move()];
        (!steps.is_empty()).then(|| Move::new(self.us().king(), steps.first(), false))
    }

    /// Whether the opponent's king threatens to step onto its goal rank on the next move.
    #[inline(always)]
    pub(crate) fn faces_race(&self) -> bool {
        !self.attacks.steps_home[!self.side_to_move()].is_empty()
    }
}

/// The squares of `color`'s goal rank onto which its king could step without being in check.
#[inline(always)]
fn steps_home(color: Color, side: &PieceSet, enemy: &AttackMap) -> Bitboard {
    (attacks::king(side.king()) & Bitboard::goal(color)) - side.all() - enemy.all
}

#[inline(always)]
fn en_prise(side: &PieceSet, own: &AttackMap, enemy: &AttackMap) -> Bitboard {
    let undefended = enemy.all - own.all;
    (side.officers() & (enemy.infantry | undefended))
        | (side.straight_sliders() & enemy.minors())
        | (side[Piece::Queen] & enemy.chariots)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::platform::cpu::Portable;

    #[test]
    fn an_officer_is_en_prise_to_a_cheaper_piece_or_without_a_defender() {
        let count = |fen: &str| PositionWithAttacks::new(Portable, fen.parse().unwrap()).en_prise(Color::White).len();
        assert_eq!(count("k5/6/3p2/2N3/1P4/6/6/5K w"), 1);
        assert_eq!(count("k1v3/6/6/2N3/6/6/6/5K w"), 1);
        assert_eq!(count("k1v3/6/6/2N3/1P4/6/6/5K w"), 0);
    }

    #[test]
    fn the_maps_agree_with_looking_for_attackers() {
        let mut rng = fastrand::Rng::with_seed(8);
        for _ in 0..100 {
            let mut mapped = PositionWithAttacks::new(Portable, Position::default());
            while let Some(&next) = rng.choice(mapped.legal_moves().iter()) {
                let position = &mapped.position;
                let color = position.side_to_move();
                assert_eq!(mapped.in_check(), position.in_check(), "{position}");

                let moves = position.legal_moves();
                let can_win_race = moves.iter().any(|&mv| position.after(mv).is_home(color));
                assert_eq!(mapped.winning_step().is_some(), can_win_race);

                for mv in moves {
                    if !mapped.may_be_taken_after(mv) {
                        assert!(position.after(mv).attackers(!color, mv.to()).is_empty(), "{mv} in {position}");
                    }
                }
                mapped.set_after(Portable, &position.clone(), next);
            }
        }
    }
}
