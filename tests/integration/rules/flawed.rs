//! The naive generator, with mistakes planted in it.

use crossroads::perft::Divided;
use crossroads::perft::diagnosis::{Generator, NoAnswer};
use crossroads::{Color, Position};

use super::naive::{Board, Move, Square, squares};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Flaw {
    StepsBeforeBareCannon,
    MovesOneOfTwoScreens,
    TakesLoneScreen,
    KingIsItsOwnScreen,
    LegBesideKing,
    NoLeg,
    NoLegPin,
    NoFillingTheLeg,
    OnlyKingInDoubleCheck,
    KeepsOnePin,
    SidewaysBeforeRiver,
    SoldierPromotes,
    SoldierStops,
    EnPassant,
    Underpromotion,
    PromotesTwice,
    PromotesToChariot,
    RepliesAfterRace,
    GoalAlwaysFree,
    Palace,
    KingsMayNotFace,
    NoKingSafety,
    CannonTakesScreenToo,
    CrashesOnQueen,
}

pub struct Flawed<'a>(pub &'a [Flaw]);

/// A board, with the square that a pawn has just passed.
#[derive(Clone, Copy)]
struct State {
    board: Board,
    passed: Option<Square>,
}

fn kind(board: &Board, square: Square) -> u8 {
    board.at(square).map_or(0, |letter| letter.to_ascii_uppercase())
}

/// The squares between two on a line, or the leg of a horse on `from`.
fn path(from: Square, to: Square) -> Vec<Square> {
    let files = to.file - from.file;
    let ranks = to.rank - from.rank;
    if (files * ranks).abs() == 2 {
        return vec![from.offset(files / 2, ranks / 2)];
    }
    (1..files.abs().max(ranks.abs())).map(|step| from.offset(step * files.signum(), step * ranks.signum())).collect()
}

fn is_far(square: Square, white: bool) -> bool {
    square.rank == if white { 7 } else { 0 }
}

impl Flawed<'_> {
    fn has(&self, flaw: Flaw) -> bool {
        self.0.contains(&flaw)
    }

    fn reaches(&self, board: &Board, from: Square, to: Square) -> bool {
        let white = board.holds(from, true);
        let files = (to.file - from.file).abs();
        let ranks = (to.rank - from.rank).abs();
        match kind(board, from) {
            _ if board.holds(to, white) => false,
            b'H' if self.has(Flaw::NoLeg) => files * ranks == 2,
            b'O' if self.has(Flaw::SoldierStops) && is_far(from, white) => false,
            b'O' if self.has(Flaw::SidewaysBeforeRiver) && files == 1 && ranks == 0 => true,
            _ => board.reaches(from, to),
        }
    }

    fn checkers(&self, board: &Board, white: bool) -> Vec<Square> {
        let king = board.king(white);
        let attacks = |from: Square| match kind(board, from) {
            b'H' if self.has(Flaw::LegBesideKing) => {
                let is_leap = ((from.file - king.file) * (from.rank - king.rank)).abs() == 2;
                is_leap && board.at(path(king, from)[0]).is_none()
            }
            _ => self.reaches(board, from, king),
        };
        squares().filter(|&from| board.holds(from, !white) && attacks(from)).collect()
    }

    fn allows_king_step(&self, board: &Board, mv: Move) -> bool {
        let white = board.white_to_move;
        let mut after = board.after(mv);
        if self.has(Flaw::KingIsItsOwnScreen) {
            after.set(mv.from, Some(if white { b'N' } else { b'n' }));
        }
        if self.has(Flaw::Palace) && !matches!(mv.to.file, 2 | 3) {
            return false;
        }
        (self.has(Flaw::GoalAlwaysFree) && is_far(mv.to, white)) || self.checkers(&after, white).is_empty()
    }

    fn allows_other_move(&self, board: &Board, mv: Move) -> bool {
        let white = board.white_to_move;
        let king = board.king(white);
        let before = self.checkers(board, white);
        let fills_leg = before.iter().any(|&from| kind(board, from) == b'H' && from != mv.to);
        if (self.has(Flaw::OnlyKingInDoubleCheck) && before.len() > 1) || (self.has(Flaw::NoFillingTheLeg) && fills_leg)
        {
            return false;
        }
        let mut lifted = *board;
        lifted.set(mv.from, None);
        let mut pinners = self.checkers(&lifted, white);
        pinners.retain(|from| !before.contains(from));

        let is_overlooked = |from: Square| {
            let screens: Vec<_> = path(from, king).into_iter().filter(|&square| board.at(square).is_some()).collect();
            let flaw = match (kind(board, from), &screens[..]) {
                _ if self.has(Flaw::KeepsOnePin) && pinners.iter().skip(1).any(|&other| other == from) => return true,
                (b'C', []) => Flaw::StepsBeforeBareCannon,
                (b'C', &[screen]) if screen == mv.to => Flaw::TakesLoneScreen,
                (b'C', [_, _]) => Flaw::MovesOneOfTwoScreens,
                (b'H', [_]) => Flaw::NoLegPin,
                _ => return false,
            };
            self.has(flaw)
        };
        self.checkers(&board.after(mv), white).into_iter().all(is_overlooked)
    }

    fn allows(&self, board: &Board, mv: Move) -> bool {
        let after = board.after(mv);
        let (one, other) = (after.king(true), after.king(false));
        let kings_face = one.file == other.file && path(one, other).iter().all(|&square| after.at(square).is_none());
        match kind(board, mv.from) {
            _ if self.has(Flaw::NoKingSafety) => true,
            _ if self.has(Flaw::KingsMayNotFace) && kings_face => false,
            b'K' => self.allows_king_step(board, mv),
            _ => self.allows_other_move(board, mv),
        }
    }

    fn moves(&self, State { board, passed }: &State) -> Vec<(String, Move)> {
        let white = board.white_to_move;
        let mut moves = Vec::new();
        if board.is_home(!white) && !self.has(Flaw::RepliesAfterRace) {
            return moves;
        }
        let mut with_ghost = *board;
        if let Some(square) = passed.filter(|_| self.has(Flaw::EnPassant)) {
            with_ghost.set(square, Some(if white { b'p' } else { b'P' }));
        }
        for from in squares().filter(|&from| board.holds(from, white)) {
            for to in squares().filter(|&to| kind(board, to) != b'K') {
                let mv = Move { from, to };
                let is_en_passant = kind(board, from) == b'P' && with_ghost.reaches(from, to);
                if !(is_en_passant || self.reaches(board, from, to)) || !self.allows(board, mv) {
                    continue;
                }
                let name = board.coordinates(mv);
                if board.promotes(mv) && self.has(Flaw::Underpromotion) {
                    moves.push((name.replace('q', "n"), mv));
                }
                if board.promotes(mv) && self.has(Flaw::PromotesTwice) {
                    moves.push((name.clone(), mv));
                }
                moves.push((name, mv));
            }
        }
        moves
    }

    fn after(&self, board: &Board, mv: Move) -> State {
        let white = board.white_to_move;
        let mover = kind(board, mv.from);
        let mut after = board.after(mv);
        let mut turn_into =
            |letter: u8| after.set(mv.to, Some(if white { letter } else { letter.to_ascii_lowercase() }));
        if self.has(Flaw::SoldierPromotes) && mover == b'O' && is_far(mv.to, white) {
            turn_into(b'Q');
        }
        if self.has(Flaw::PromotesToChariot) && board.promotes(mv) {
            turn_into(b'V');
        }
        let path = path(mv.from, mv.to);
        if self.has(Flaw::CannonTakesScreenToo) && mover == b'C' {
            path.iter().filter(|&&square| kind(board, square) != b'K').for_each(|&square| after.set(square, None));
        }
        State { board: after, passed: path.first().copied().filter(|_| mover == b'P') }
    }

    fn count(&self, state: &State, depth: u32) -> u64 {
        match depth {
            0 => 1,
            _ => self.moves(state).iter().map(|&(_, mv)| self.count(&self.after(&state.board, mv), depth - 1)).sum(),
        }
    }
}

fn naive_square(square: crossroads::Square) -> Square {
    Square { file: square.file() as i8, rank: square.rank() as i8 }
}

impl Generator for Flawed<'_> {
    fn divide(&mut self, root: &Position, moves: &[crossroads::Move], depth: u32) -> Result<Divided, NoAnswer> {
        let mut board = Board { white_to_move: root.side_to_move() == Color::White, ..Board::default() };
        for (color, piece, square) in root.iter() {
            board.set(naive_square(square), Some(piece.letter(color) as u8));
        }
        if self.has(Flaw::CrashesOnQueen) && squares().any(|square| kind(&board, square) == b'Q') {
            return Err(NoAnswer::Failed("it has no table for the queen".into()));
        }
        let mut state = State { board, passed: None };
        for mv in moves {
            state = self.after(&state.board, Move { from: naive_square(mv.from()), to: naive_square(mv.to()) });
        }
        let count = |(name, mv)| (name, self.count(&self.after(&state.board, mv), depth - 1));
        let lines: Vec<_> = self.moves(&state).into_iter().map(count).collect();
        Ok(Divided { total: lines.iter().map(|(_, nodes)| nodes).sum(), lines })
    }
}
