//! Which weights a position calls for.

use super::tables::Table;
use crate::eval::race::{Road, stage};
use crate::eval::side::Side;
use crate::platform::cpu::Cpu;
use crate::rules::Piece::{Bishop, Cannon, Chariot, Horse, King, Knight, Pawn, Queen, Soldier};
use crate::rules::{Bitboard, Color, Piece, PositionWithAttacks, Square, attacks};

const OFFICERS: [Piece; 6] = [Horse, Knight, Bishop, Cannon, Chariot, Queen];

/// Reports each weight that counts for a side: its table, its index there, and how many times.
#[inline(always)]
pub fn count(cpu: impl Cpu, state: &PositionWithAttacks, mut report: impl FnMut(Color, Table, usize, i32)) {
    let (white, red) = (Side::new(state, Color::White), Side::new(state, Color::Black));
    let roads = Road::find([white.king(), red.king()], [white.open(&red), red.open(&white)]);
    for (us, them) in [(&white, &red), (&red, &white)] {
        let has_move = usize::from(us.color == state.side_to_move());
        let mut counter = Counter { state, us, them, has_move, report: &mut report };
        counter.add(Table::Tempo, 0, 0, has_move as u32);
        counter.placement();
        counter.infantry();
        counter.officers();
        counter.threats();
        counter.king_safety(cpu);
        counter.race(roads[us.color as usize], roads[them.color as usize]);
    }
}

struct Counter<'a, R> {
    state: &'a PositionWithAttacks,
    us: &'a Side<'a>,
    them: &'a Side<'a>,
    has_move: usize,
    report: &'a mut R,
}

impl<R: FnMut(Color, Table, usize, i32)> Counter<'_, R> {
    #[inline(always)]
    fn add(&mut self, table: Table, row: usize, column: usize, times: u32) {
        (self.report)(self.us.color, table, table.at(row, column), times as i32);
    }

    #[inline(always)]
    fn placement(&mut self) {
        let Side { color, pieces, .. } = *self.us;
        let (king, enemy_king) = (self.us.king(), self.them.pieces.king().relative_to(color));
        let from_edge =
            |file: u8| usize::from(if king.file() < Square::FILES / 2 { file } else { Square::FILES - 1 - file });
        for square in pieces.all() ^ pieces[King] {
            let (kind, seen) = (self.state.kind_on(square), square.relative_to(color));
            let (rank, file) = (seen.rank(), seen.file());
            self.add(Table::Material, 0, kind, 1);
            self.add(Table::Squares, 8 * kind + usize::from(rank), from_edge(file), 1);
            let steps = rank.abs_diff(king.rank()).max(file.abs_diff(king.file()));
            self.add(Table::NearOwnKing, kind, usize::from(steps - 1), 1);
            let before = (enemy_king.rank() + 2).saturating_sub(rank).min(6);
            self.add(Table::NearEnemyKing, 7 * kind + usize::from(before), file.abs_diff(enemy_king.file()).into(), 1);
        }
        self.add(Table::KingSquare, king.rank().into(), from_edge(king.file()), 1);
    }

    #[inline(always)]
    fn infantry(&mut self) {
        let Side { color, pieces, attacks } = *self.us;
        let infantry = pieces[Pawn] | pieces[Soldier];
        self.add(Table::Infantry, 0, 0, (infantry & infantry.shift(1)).len());
        self.add(Table::Infantry, 0, 1, (infantry & attacks.infantry).len());
        self.add(Table::SoldiersAcross, 0, 0, (pieces[Soldier] & Bitboard::across_river(color)).len());
        let free = (infantry.shift(color.forward()) & Bitboard::BOARD) - self.state.occupied();
        self.add(Table::SpareMoves, 0, free.len() as usize, 1);
        for pawn in self.us.passed_pawns(self.them) {
            let row = 8 * self.has_move + usize::from(pawn.rank());
            self.add(Table::PassedPawn, row, self.us.hindrances(self.them, pawn), 1);
        }
    }

    #[inline(always)]
    fn officers(&mut self) {
        let (Side { color, pieces, attacks: by }, enemy) = (*self.us, self.them);
        let safe = Bitboard::BOARD - pieces.all() - enemy.attacks.infantry;
        let reach = [by.horses, by.knights, by.bishops, by.cannons.slides - enemy.pieces.all(), by.chariots, by.queens];
        for (row, piece) in OFFICERS.into_iter().enumerate() {
            self.add(Table::Mobility, row, (reach[row] & safe).len() as usize, u32::from(!pieces[piece].is_empty()));
        }
        let held = (by.all & Bitboard::BOARD) - enemy.attacks.all;
        self.add(Table::Space, 0, 0, (held - Bitboard::across_river(color)).len());
        self.add(Table::Space, 0, 1, (held & Bitboard::across_river(color)).len());
        self.add(Table::Cannon, 0, 0, (by.cannons.hops & enemy.pieces.all()).len());
        self.add(Table::Cannon, 0, 1, (by.cannons.slides & enemy.pieces[King]).len());
        let blocked = (attacks::knights(pieces[Horse]) & Bitboard::BOARD) - by.horses;
        self.add(Table::BlockedHorseMoves, 0, 0, blocked.len());
    }

    #[inline(always)]
    fn threats(&mut self) {
        let threats = self.us.threats(self.them);
        for square in threats.attacked {
            self.add(Table::Threatened, 8 * self.has_move + self.state.kind_on(square), threats.class(square), 1);
        }
    }

    #[inline(always)]
    fn king_safety(&mut self, cpu: impl Cpu) {
        let (ring, held) = (attacks::king(self.us.pieces.king()), self.them.attacks.all);
        self.add(Table::KingRing, 0, (ring & held).len() as usize, 1);
        self.add(Table::KingSteps, self.has_move, (ring - held - self.us.pieces.all()).len() as usize, 1);
        let (checks, row) = (self.us.safe_checks(cpu, self.them), 4 * self.has_move + stage(self.us.king()));
        for way in 0..Table::SafeCheck.shape().1 {
            self.add(Table::SafeCheck, row, way, (checks >> way & 1) as u32);
        }
    }

    #[inline(always)]
    fn race(&mut self, road: Road, rival: Road) {
        let (enemy, rank) = (self.them.pieces, usize::from(self.us.king().rank()));
        // Against a king at home, a guard is only material.
        if rank > 0 {
            for (column, piece) in OFFICERS.into_iter().enumerate() {
                self.add(Table::Guards, rank, column, enemy[piece].len());
            }
            let infantry = (enemy[Pawn] | enemy[Soldier]).relative_to(self.us.color);
            self.add(Table::Guards, rank, OFFICERS.len(), (infantry & Bitboard(!0xff << (8 * rank))).len());
        }

        self.add(Table::Road, rank, road.end, 1);
        let forward = (self.us.open_steps(self.them) & 7).count_ones() as usize;
        self.add(Table::StepsForward, 8 * self.has_move + rank, forward, 1);
        if road.is_open() {
            // A chariot or a queen fences a whole rank by itself.
            let officers = enemy.all() ^ enemy[Pawn] ^ enemy[Soldier] ^ enemy[King];
            let guard = usize::from(!officers.is_empty()) + usize::from(!enemy.straight_sliders().is_empty());
            self.add(Table::OpenRoad, 3 * self.has_move + guard, road.moves, 1);
            let theirs = if rival.is_open() { rival.moves + self.has_move } else { usize::MAX };
            self.add(Table::Lead, guard, theirs.saturating_sub(road.moves), 1);
        }
    }
}
