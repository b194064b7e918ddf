//! The evaluation by explicit terms, which needs no network.

use super::race::Runner;
use super::{MAX_EVAL, Value};
use crate::platform::cpu::{Cpu, dispatch};
use crate::rules::{Bitboard, ByColor, Color, Piece, Position, attacks};

/// What each piece is worth, in the order of [`Piece::ALL`].
pub const MATERIAL: [Value; Piece::COUNT] = [100, 70, 240, 320, 290, 270, 540, 950, 0];
/// The worth of each safe square that a piece attacks.
const MOBILITY: [Value; Piece::COUNT] = [0, 0, 7, 6, 6, 2, 4, 2, 0];
const CENTRE: Bitboard = Bitboard(0x0000_0c1e_1e0c_0000);
const IN_CENTRE: Value = 12;
const UNDEVELOPED: Value = -12;
const STEP_PAST_THIRD_RANK: Value = 6;
const SOLDIER_ACROSS: Value = 55;
/// On the last rank a soldier can no longer go forward, and guards little.
const SOLDIER_ON_LAST_RANK: Value = -45;
const PASSED_PAWN: [Value; 8] = [0, 5, 10, 25, 55, 105, 190, 0];
const CANNON_TARGET: Value = 14;
/// A cannon facing the king with no screen forbids every square between them.
const CANNON_FACING_KING: Value = 25;
const BLOCKED_HORSE_MOVE: Value = -4;
const KING_SQUARE_ATTACKED: Value = -9;
const TEMPO: Value = 18;

/// One part of the evaluation.
#[derive(Clone, Copy)]
pub enum Term {
    Material,
    Placement,
    Soldiers,
    PassedPawns,
    Mobility,
    CannonScreens,
    BlockedHorses,
    KingSafety,
    KingAdvance,
    OpenRoad,
    RaceLead,
    Tempo,
}

/// The name of each [`Term`], in order.
pub const TERM_NAMES: [&str; 12] = [
    "Material",
    "Placement",
    "Soldiers across",
    "Passed pawns",
    "Mobility",
    "Cannon screens",
    "Blocked horses",
    "King safety",
    "Race: advance",
    "Race: open road",
    "Race: lead",
    "Tempo",
];

/// One side's value for each [`Term`].
#[derive(Clone, Copy, Default)]
pub struct Terms(pub [Value; TERM_NAMES.len()]);

impl Terms {
    #[inline(always)]
    fn add(&mut self, term: Term, value: Value) {
        self.0[term as usize] += value;
    }

    #[inline(always)]
    fn add_each(&mut self, term: Term, value: Value, squares: Bitboard) {
        self.add(term, value * squares.len() as Value);
    }

    /// The sum of the terms.
    pub fn total(&self) -> Value {
        self.0.iter().sum()
    }
}

/// The position's worth to the side to move.
pub fn evaluate(position: &Position) -> Value {
    let (terms, mover) = (terms(position), position.side_to_move());
    (terms[mover].total() - terms[!mover].total()).clamp(-MAX_EVAL, MAX_EVAL)
}

/// Each side's terms.
pub fn terms(position: &Position) -> ByColor<Terms> {
    dispatch!(|cpu| {
        let (mut white, white_runner) = side(cpu, position, Color::White);
        let (mut black, black_runner) = side(cpu, position, Color::Black);
        let white_moves = position.side_to_move() == Color::White;
        white.add(Term::RaceLead, white_runner.lead(black_runner, white_moves));
        black.add(Term::RaceLead, black_runner.lead(white_runner, !white_moves));
        ByColor([white, black])
    })
}

#[inline(always)]
fn side(cpu: impl Cpu, position: &Position, color: Color) -> (Terms, Runner) {
    let (us, them) = (position.side(color), position.side(!color));
    let held = them.attacks(cpu, !color, position.occupied() ^ us[Piece::King]);
    let mut terms = Terms::default();
    for piece in Piece::ALL {
        terms.add_each(Term::Material, MATERIAL[piece as usize], us[piece]);
    }
    infantry(&mut terms, position, color);
    officers(cpu, &mut terms, position, color);
    terms.add_each(Term::KingSafety, KING_SQUARE_ATTACKED, attacks::king(us.king()) & held);

    let runner = Runner::new(position, color, held);
    terms.add(Term::KingAdvance, runner.advance());
    terms.add(Term::OpenRoad, runner.road());
    terms.add(Term::Tempo, if color == position.side_to_move() { TEMPO } else { 0 });
    (terms, runner)
}

/// Pawns and soldiers.
#[inline(always)]
fn infantry(terms: &mut Terms, position: &Position, color: Color) {
    let (us, them) = (position.side(color), position.side(!color));
    let (pawns, soldiers) = (us[Piece::Pawn], us[Piece::Soldier]);
    let unadvanced = Bitboard::rank(color, 1) | Bitboard::rank(color, 2);
    terms.add_each(Term::Placement, STEP_PAST_THIRD_RANK, (pawns | soldiers) - unadvanced);
    terms.add_each(Term::Soldiers, SOLDIER_ACROSS, soldiers & Bitboard::across_river(color));
    terms.add_each(Term::Soldiers, SOLDIER_ON_LAST_RANK, soldiers & Bitboard::goal(color));

    // A soldier stops a pawn on its own file; a pawn also on the two beside it.
    let back = -color.forward();
    let mut stopped = (them[Piece::Soldier] | them[Piece::Pawn] | them[Piece::Pawn].sideways()).shift(back);
    for ranks in [1, 2, 4] {
        stopped |= stopped.shift(back * ranks);
    }
    for pawn in pawns - stopped {
        terms.add(Term::PassedPawns, PASSED_PAWN[usize::from(pawn.relative_to(color).rank())]);
    }
}

/// Every piece but the king and the infantry.
#[inline(always)]
fn officers(cpu: impl Cpu, terms: &mut Terms, position: &Position, color: Color) {
    let (us, them, occupied) = (position.side(color), position.side(!color), position.occupied());
    let minors = us[Piece::Horse] | us[Piece::Knight] | us[Piece::Bishop];
    terms.add_each(Term::Placement, IN_CENTRE, minors & CENTRE);
    terms.add_each(Term::Placement, UNDEVELOPED, minors & Bitboard::rank(color, 0));

    let safe = !us.all() - attacks::pawns(!color, them[Piece::Pawn]) - attacks::soldiers(!color, them[Piece::Soldier]);
    for piece in [Piece::Horse, Piece::Knight, Piece::Bishop, Piece::Chariot, Piece::Queen] {
        for square in us[piece] {
            terms.add_each(
                Term::Mobility,
                MOBILITY[piece as usize],
                attacks::of(cpu, color, piece, square, occupied) & safe,
            );
        }
    }
    for horse in us[Piece::Horse] {
        terms.add_each(
            Term::BlockedHorses,
            BLOCKED_HORSE_MOVE,
            attacks::knight(horse) ^ attacks::horse(horse, occupied),
        );
    }
    for cannon in us[Piece::Cannon] {
        let reach = attacks::straight(cpu, cannon, occupied);
        terms.add_each(Term::Mobility, MOBILITY[Piece::Cannon as usize], (reach.slides - occupied) & safe);
        terms.add_each(Term::CannonScreens, CANNON_TARGET, reach.hops & them.all());
        terms.add_each(Term::CannonScreens, CANNON_FACING_KING, reach.slides & them[Piece::King]);
    }
}
