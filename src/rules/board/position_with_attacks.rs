//! A position with what each side attacks, which a search works out once and uses for everything.

use std::ops::Deref;

use super::{PieceSet, Position};
use crate::platform::cpu::{Cpu, dispatch};
use crate::rules::attacks::{self, Reach};
use crate::rules::types::{Bitboard, ByColor, Color, Move, Piece, Square};

/// What one side attacks with the enemy king lifted, so that the king cannot hide behind itself. The sets may spill into
/// the padding files.
#[derive(Clone, Copy, Default)]
pub struct AttackMap {
    pub all: Bitboard,
    /// Pawns and soldiers.
    pub infantry: Bitboard,
    pub horses: Bitboard,
    pub knights: Bitboard,
    pub bishops: Bitboard,
    /// Cannons attack where they hop, and move where they slide.
    pub cannons: Reach,
    pub chariots: Bitboard,
    pub queens: Bitboard,
}

impl AttackMap {
    #[inline(always)]
    fn new(cpu: impl Cpu, color: Color, us: &PieceSet, them: &PieceSet) -> Self {
        let occupied = (us.all() | them.all()) ^ them[Piece::King];
        let infantry = attacks::pawns(color, us[Piece::Pawn]) | attacks::soldiers(color, us[Piece::Soldier]);
        let horses = union(cpu, color, Piece::Horse, us[Piece::Horse], occupied);
        let knights = union(cpu, color, Piece::Knight, us[Piece::Knight], occupied);
        let bishops = union(cpu, color, Piece::Bishop, us[Piece::Bishop], occupied);
        let chariots = union(cpu, color, Piece::Chariot, us[Piece::Chariot], occupied);
        let hops = union(cpu, color, Piece::Cannon, us[Piece::Cannon], occupied);
        let slides = union(cpu, color, Piece::Chariot, us[Piece::Cannon], occupied);
        let queens = us.attacks_by(cpu, color, Piece::Queen, occupied);
        let all = infantry | horses | knights | bishops | hops | chariots | queens | attacks::king(us.king());
        Self { all, infantry, horses, knights, bishops, cannons: Reach { slides, hops }, chariots, queens }
    }

    /// The squares that two kinds of piece attack, for the side whose king is on `king`.
    #[inline(always)]
    pub fn twice(&self, king: Square) -> Bitboard {
        let (mut once, mut twice, majors) = (attacks::king(king), Bitboard::EMPTY, self.chariots | self.queens);
        for set in [self.infantry, self.horses, self.knights, self.bishops, self.cannons.hops, majors] {
            (once, twice) = (once | set, twice | (once & set));
        }
        twice
    }
}

/// What a `piece` on each of `squares` attacks. Games have one of a kind or none, and no branch has to guess which: in
/// place of none stands one in a padding file, which reaches no real square.
#[inline(always)]
fn union(cpu: impl Cpu, color: Color, piece: Piece, squares: Bitboard, occupied: Bitboard) -> Bitboard {
    let mut attacked = attacks::of(cpu, color, piece, (squares | Bitboard(1 << 63)).first(), occupied);
    for square in squares.without_first() {
        attacked |= attacks::of(cpu, color, piece, square, occupied);
    }
    attacked
}

/// It derefs to its position.
#[derive(Clone)]
pub struct PositionWithAttacks {
    position: Position,
    attacks: ByColor<AttackMap>,
    /// The goal squares onto which each king could step.
    steps_home: ByColor<Bitboard>,
}

impl Deref for PositionWithAttacks {
    type Target = Position;

    #[inline(always)]
    fn deref(&self) -> &Position {
        &self.position
    }
}

impl PositionWithAttacks {
    /// Works out both sides' attacks in `position`.
    pub fn of(position: &Position) -> Self {
        dispatch!(|cpu| Self::new(cpu, position.clone()))
    }

    #[inline(always)]
    pub fn new(cpu: impl Cpu, position: Position) -> Self {
        let (attacks, steps_home) = survey(cpu, &position);
        Self { position, attacks, steps_home }
    }

    /// A copy on which to [`play`](PositionWithAttacks::play), and good for nothing else: it leaves out the attacks.
    #[inline(always)]
    pub fn fork(&self) -> Self {
        Self { position: self.position.clone(), attacks: ByColor::default(), steps_home: ByColor::default() }
    }

    /// Plays a legal move. `on_key` hears the new key before the attacks are worked out.
    #[inline(always)]
    pub fn play(&mut self, cpu: impl Cpu, mv: Move, on_key: impl FnOnce(u64)) {
        self.position.play_unchecked(mv);
        on_key(self.position.key());
        (self.attacks, self.steps_home) = survey(cpu, &self.position);
    }

    /// Hands the turn over without a move. The side to move must not be in check.
    #[inline(always)]
    pub fn pass(&mut self) {
        self.position.pass();
    }

    #[inline(always)]
    pub fn attacks(&self, color: Color) -> &AttackMap {
        &self.attacks[color]
    }

    /// What the side to move attacks.
    #[inline(always)]
    pub fn ours(&self) -> &AttackMap {
        self.attacks(self.side_to_move())
    }

    #[inline(always)]
    pub fn theirs(&self) -> &AttackMap {
        self.attacks(!self.side_to_move())
    }

    /// False only if no enemy attacks the target of `mv` once it is played. An attack that is not there yet must pass
    /// through the square that is left, or use the king as a screen.
    #[inline(always)]
    pub fn may_be_taken_after(&self, mv: Move) -> bool {
        let (by, horses) = (self.theirs(), self.them()[Piece::Horse]);
        let legs = horses.sideways() | horses.shift(8) | horses.shift(-8);
        let in_the_way = by.bishops | by.chariots | by.queens | by.cannons.hops | by.cannons.slides | legs;
        by.all.contains(mv.to()) | in_the_way.contains(mv.from()) | by.cannons.slides.intersects(self.us()[Piece::King])
    }

    #[inline(always)]
    pub fn in_check(&self) -> bool {
        self.theirs().all.intersects(self.us()[Piece::King])
    }

    /// A step by which the side to move wins the race.
    #[inline(always)]
    pub fn winning_step(&self) -> Option<Move> {
        let steps = self.steps_home[self.side_to_move()];
        (!steps.is_empty()).then(|| Move::new(self.us().king(), steps.first(), false))
    }

    /// Whether the opponent's king steps home next unless this move prevents it.
    #[inline(always)]
    pub fn faces_race(&self) -> bool {
        !self.steps_home[!self.side_to_move()].is_empty()
    }
}

#[inline(always)]
fn steps_home(color: Color, side: &PieceSet, enemy: &AttackMap) -> Bitboard {
    (attacks::king(side.king()) & Bitboard::goal(color)) - side.all() - enemy.all
}

#[inline(always)]
fn survey(cpu: impl Cpu, position: &Position) -> (ByColor<AttackMap>, ByColor<Bitboard>) {
    let (white, black) = (position.side(Color::White), position.side(Color::Black));
    let maps = [AttackMap::new(cpu, Color::White, white, black), AttackMap::new(cpu, Color::Black, black, white)];
    (ByColor(maps), ByColor([steps_home(Color::White, white, &maps[1]), steps_home(Color::Black, black, &maps[0])]))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::platform::cpu::Portable;

    #[test]
    fn the_maps_agree_with_looking_for_attackers() {
        let mut rng = fastrand::Rng::with_seed(8);
        for _ in 0..100 {
            let mut state = PositionWithAttacks::new(Portable, Position::default());
            while let Some(&next) = rng.choice(state.legal_moves().iter()) {
                let (position, enemy) = (&state.position, !state.side_to_move());
                assert_eq!(state.in_check(), position.in_check(), "{position}");
                let moves = position.legal_moves();
                assert_eq!(state.winning_step().is_some(), moves.iter().any(|&mv| position.after(mv).is_home(!enemy)));
                for mv in moves.into_iter().filter(|&mv| !state.may_be_taken_after(mv)) {
                    assert!(position.after(mv).attackers(enemy, mv.to()).is_empty(), "{mv} in {position}");
                }
                state.play(Portable, next, |_| {});
            }
        }
    }
}
