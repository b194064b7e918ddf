//! Finds which of the classical weights apply to a position. The evaluation and the fitting both use this.

use super::tables::WeightTable;
use crate::eval::race::{Road, STAGES, stage};
use crate::eval::side::{Side, ranks_above};
use crate::platform::cpu::Cpu;
use crate::rules::Piece::{Bishop, Cannon, Chariot, Horse, King, Knight, Pawn, Queen, Soldier};
use crate::rules::{Bitboard, Color, Piece, PositionWithAttacks, Square, attacks};

/// The officers, in the order in which the tables list them.
const OFFICERS: [Piece; 6] = [Horse, Knight, Bishop, Cannon, Chariot, Queen];
const RANKS: usize = Square::RANKS as usize;
/// The kinds of piece apart from the king.
const KINDS: usize = Piece::COUNT - 1;
/// [`WeightTable::NearEnemyKing`] tells this many ranks apart, of which two are behind that king.
const RANKS_NEAR_KING: u8 = 7;
const RANKS_BEHIND_KING: u8 = 2;
/// The number of values that [`Counter::guard_strength`] returns.
const GUARD_STRENGTHS: usize = 3;

/// Calls `report` for each weight that applies, with the side that it counts for, its table, its index in that table,
/// and how many times it counts.
#[inline(always)]
pub fn count(cpu: impl Cpu, position: &PositionWithAttacks, mut report: impl FnMut(Color, WeightTable, usize, i32)) {
    let white = Side::new(position, Color::White);
    let red = Side::new(position, Color::Black);
    let roads = Road::find([white.king(), red.king()], [white.open_squares(&red), red.open_squares(&white)]);
    for (us, them) in [(&white, &red), (&red, &white)] {
        let has_move = usize::from(us.color == position.side_to_move());
        let mut counter = Counter { position, us, them, has_move, report: &mut report };
        counter.add(WeightTable::Tempo, 0, 0, has_move as u32);
        counter.placement();
        counter.infantry();
        counter.mobility();
        counter.space();
        counter.cannons_and_horses();
        counter.threats();
        counter.king_safety(cpu);
        counter.guards();
        counter.race(roads[us.color as usize], roads[them.color as usize]);
    }
}

/// Counts the weights of one side, `us`.
struct Counter<'a, R> {
    position: &'a PositionWithAttacks,
    us: &'a Side<'a>,
    them: &'a Side<'a>,
    /// 1 if it is our move, and 0 otherwise.
    has_move: usize,
    report: &'a mut R,
}

impl<R: FnMut(Color, WeightTable, usize, i32)> Counter<'_, R> {
    #[inline(always)]
    fn add(&mut self, table: WeightTable, row: usize, column: usize, times: u32) {
        (self.report)(self.us.color, table, table.index(row, column), times as i32);
    }

    #[inline(always)]
    fn placement(&mut self) {
        let Side { color, pieces, .. } = *self.us;
        let king = self.us.king();
        let enemy_king = self.them.pieces.king().relative_to(color);
        let king_is_on_left = king.file() < Square::FILES / 2;
        let from_kings_edge = |file: u8| usize::from(if king_is_on_left { file } else { Square::FILES - 1 - file });

        for square in pieces.all() ^ pieces[King] {
            let kind = self.position.kind_on(square);
            let relative = square.relative_to(color);
            let rank = relative.rank();
            let file = relative.file();
            self.add(WeightTable::Material, 0, kind, 1);
            self.add(WeightTable::Squares, RANKS * kind + usize::from(rank), from_kings_edge(file), 1);

            let distance = rank.abs_diff(king.rank()).max(file.abs_diff(king.file()));
            self.add(WeightTable::NearOwnKing, kind, usize::from(distance - 1), 1);

            let rank_near_king = (enemy_king.rank() + RANKS_BEHIND_KING).saturating_sub(rank).min(RANKS_NEAR_KING - 1);
            let row = usize::from(RANKS_NEAR_KING) * kind + usize::from(rank_near_king);
            self.add(WeightTable::NearEnemyKing, row, file.abs_diff(enemy_king.file()).into(), 1);
        }
        self.add(WeightTable::KingSquare, king.rank().into(), from_kings_edge(king.file()), 1);
    }

    #[inline(always)]
    fn infantry(&mut self) {
        let Side { color, pieces, attacks } = *self.us;
        let infantry = pieces[Pawn] | pieces[Soldier];
        let side_by_side = infantry & infantry.shift(1);
        let defended = infantry & attacks.infantry;
        self.add(WeightTable::Infantry, 0, 0, side_by_side.len());
        self.add(WeightTable::Infantry, 0, 1, defended.len());
        self.add(WeightTable::SoldiersAcross, 0, 0, (pieces[Soldier] & Bitboard::across_river(color)).len());

        let pushes = (infantry.shift(color.forward()) & Bitboard::BOARD) - self.position.occupied();
        self.add(WeightTable::SpareMoves, 0, pushes.len() as usize, 1);
        for pawn in self.us.passed_pawns(self.them) {
            let row = RANKS * self.has_move + usize::from(pawn.rank());
            self.add(WeightTable::PassedPawn, row, self.us.hindrances(self.them, pawn), 1);
        }
    }

    #[inline(always)]
    fn mobility(&mut self) {
        let Side { pieces, attacks: by, .. } = *self.us;
        let safe = Bitboard::BOARD - pieces.all() - self.them.attacks.infantry;
        // A cannon cannot capture the piece at the end of its slide.
        let cannon_moves = by.cannons.slides - self.them.pieces.all();
        let moves = [by.horses, by.knights, by.bishops, cannon_moves, by.chariots, by.queens];
        for (row, piece) in OFFICERS.into_iter().enumerate() {
            let is_on_board = !pieces[piece].is_empty();
            self.add(WeightTable::Mobility, row, (moves[row] & safe).len() as usize, u32::from(is_on_board));
        }
    }

    #[inline(always)]
    fn space(&mut self) {
        let controlled = (self.us.attacks.all & Bitboard::BOARD) - self.them.attacks.all;
        let enemy_half = Bitboard::across_river(self.us.color);
        self.add(WeightTable::Space, 0, 0, (controlled - enemy_half).len());
        self.add(WeightTable::Space, 0, 1, (controlled & enemy_half).len());
    }

    #[inline(always)]
    fn cannons_and_horses(&mut self) {
        let Side { pieces, attacks: by, .. } = *self.us;
        self.add(WeightTable::Cannon, 0, 0, (by.cannons.hops & self.them.pieces.all()).len());
        self.add(WeightTable::Cannon, 0, 1, (by.cannons.slides & self.them.pieces[King]).len());
        let blocked = (attacks::knights(pieces[Horse]) & Bitboard::BOARD) - by.horses;
        self.add(WeightTable::BlockedHorseMoves, 0, 0, blocked.len());
    }

    #[inline(always)]
    fn threats(&mut self) {
        let threats = self.us.threats(self.them);
        for square in threats.attacked {
            let row = KINDS * self.has_move + self.position.kind_on(square);
            self.add(WeightTable::Threatened, row, threats.class(square), 1);
        }
    }

    #[inline(always)]
    fn king_safety(&mut self, cpu: impl Cpu) {
        let ring = attacks::king(self.us.pieces.king());
        let attacked = self.them.attacks.all;
        let steps = ring - attacked - self.us.pieces.all();
        self.add(WeightTable::KingRing, 0, (ring & attacked).len() as usize, 1);
        self.add(WeightTable::KingSteps, self.has_move, steps.len() as usize, 1);

        let checks = self.us.safe_checks(cpu, self.them);
        let row = STAGES * self.has_move + stage(self.us.king());
        for column in 0..WeightTable::SafeCheck.columns() {
            self.add(WeightTable::SafeCheck, row, column, ((checks >> column) & 1) as u32);
        }
    }

    /// Counts the guards, which are the enemy pieces that could stop our king.
    #[inline(always)]
    fn guards(&mut self) {
        let rank = self.us.king().rank();
        // While the king is on its first rank, the enemy's pieces count only as material.
        if rank == 0 {
            return;
        }
        let enemy = self.them.pieces;
        for (column, piece) in OFFICERS.into_iter().enumerate() {
            self.add(WeightTable::Guards, rank.into(), column, enemy[piece].len());
        }
        let infantry = (enemy[Pawn] | enemy[Soldier]).relative_to(self.us.color);
        self.add(WeightTable::Guards, rank.into(), OFFICERS.len(), (infantry & ranks_above(rank)).len());
    }

    #[inline(always)]
    fn race(&mut self, our_road: Road, their_road: Road) {
        let rank = usize::from(self.us.king().rank());
        self.add(WeightTable::Road, rank, our_road.end, 1);
        let steps_forward = (self.us.open_steps(self.them) & Side::FORWARD_STEPS).count_ones() as usize;
        self.add(WeightTable::StepsForward, RANKS * self.has_move + rank, steps_forward, 1);

        if our_road.is_open() {
            let guard = self.guard_strength();
            self.add(WeightTable::OpenRoad, GUARD_STRENGTHS * self.has_move + guard, our_road.moves, 1);
            let their_moves = if their_road.is_open() { their_road.moves + self.has_move } else { usize::MAX };
            self.add(WeightTable::Lead, guard, their_moves.saturating_sub(our_road.moves), 1);
        }
    }

    /// 0 if the enemy has no officer, 2 if it has a chariot or a queen, which can close a whole rank, and otherwise 1.
    #[inline(always)]
    fn guard_strength(&self) -> usize {
        let enemy = self.them.pieces;
        usize::from(!enemy.officers().is_empty()) + usize::from(!enemy.straight_sliders().is_empty())
    }
}
