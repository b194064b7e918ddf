//! The rules written as plainly as possible, on a grid of letters. It shares nothing with the engine.

/// A file and a rank, counted from zero.
pub type Square = (i8, i8);
pub type Move = (Square, Square);

pub fn squares() -> impl Iterator<Item = Square> {
    (0..48).map(|index| (index % 6, index / 6))
}

#[derive(Clone, Copy, Default)]
pub struct Board {
    /// FEN letters, by rank and file.
    pub cells: [[Option<u8>; 6]; 8],
    pub white_to_move: bool,
}

impl Board {
    pub fn start() -> Self {
        let ranks = [b"VCHNKB", b"OOOPPP", b"......", b"......", b"......", b"......", b"pppooo", b"bknhcv"];
        Self { cells: ranks.map(|rank| rank.map(|letter| (letter != b'.').then_some(letter))), white_to_move: true }
    }

    pub fn at(&self, (file, rank): Square) -> Option<u8> {
        self.cells[rank as usize][file as usize]
    }

    pub fn set(&mut self, (file, rank): Square, letter: Option<u8>) {
        self.cells[rank as usize][file as usize] = letter;
    }

    fn holds(&self, square: Square, white: bool) -> bool {
        self.at(square).is_some_and(|letter| letter.is_ascii_uppercase() == white)
    }

    fn king(&self, white: bool) -> Square {
        squares().find(|&square| self.at(square) == Some(if white { b'K' } else { b'k' })).unwrap()
    }

    fn pieces_between(&self, from: Square, to: Square) -> usize {
        let (files, ranks) = (to.0 - from.0, to.1 - from.1);
        (1..files.abs().max(ranks.abs()))
            .filter(|step| self.at((from.0 + step * files.signum(), from.1 + step * ranks.signum())).is_some())
            .count()
    }

    /// Whether the piece on `from` moves that way, whatever becomes of its king.
    fn reaches(&self, from: Square, to: Square) -> bool {
        let letter = self.at(from).unwrap();
        let white = letter.is_ascii_uppercase();
        if self.holds(to, white) {
            return false;
        }
        let captures = self.at(to).is_some();
        let (files, ranks) = (to.0 - from.0, to.1 - from.1);
        let (aside, ahead, own_rank) =
            if white { (files.abs(), ranks, from.1 + 1) } else { (files.abs(), -ranks, 8 - from.1) };
        let (straight, diagonal, leap) = (files == 0 || ranks == 0, aside == ranks.abs(), aside * ranks.abs() == 2);
        let between = || self.pieces_between(from, to);
        match letter.to_ascii_uppercase() {
            b'K' => aside <= 1 && ranks.abs() <= 1,
            b'Q' => (straight || diagonal) && between() == 0,
            b'B' => diagonal && between() == 0,
            b'V' => straight && between() == 0,
            b'C' => straight && between() == usize::from(captures),
            b'N' => leap,
            b'H' => leap && self.at((from.0 + files / 2, from.1 + ranks / 2)).is_none(),
            b'O' => (aside, ahead) == (0, 1) || ((aside, ahead) == (1, 0) && own_rank >= 5),
            b'P' if captures => (aside, ahead) == (1, 1),
            b'P' => aside == 0 && (ahead == 1 || (ahead == 2 && own_rank == 2 && between() == 0)),
            other => panic!("no piece has the letter {}", other as char),
        }
    }

    pub fn in_check(&self, white: bool) -> bool {
        let king = self.king(white);
        squares().any(|from| self.holds(from, !white) && self.reaches(from, king))
    }

    pub fn is_home(&self, white: bool) -> bool {
        self.king(white).1 == if white { 7 } else { 0 }
    }

    pub fn legal_moves(&self) -> Vec<Move> {
        let white = self.white_to_move;
        if self.is_home(!white) {
            return Vec::new();
        }
        squares()
            .filter(|&from| self.holds(from, white))
            .flat_map(|from| squares().map(move |to| (from, to)))
            .filter(|&(from, to)| self.reaches(from, to) && !self.after((from, to)).in_check(white))
            .collect()
    }

    pub fn promotes(&self, (from, to): Move) -> bool {
        matches!((self.at(from), to.1), (Some(b'P'), 7) | (Some(b'p'), 0))
    }

    pub fn after(mut self, (from, to): Move) -> Self {
        let queen = if self.white_to_move { b'Q' } else { b'q' };
        self.set(to, if self.promotes((from, to)) { Some(queen) } else { self.at(from) });
        self.set(from, None);
        self.white_to_move = !self.white_to_move;
        self
    }

    pub fn perft(&self, depth: u32) -> u64 {
        match depth {
            0 => 1,
            _ => self.legal_moves().into_iter().map(|mv| self.after(mv).perft(depth - 1)).sum(),
        }
    }

    pub fn coordinates(&self, (from, to): Move) -> String {
        let name = |(file, rank): Square| [b'a' + file as u8, b'1' + rank as u8].map(char::from);
        name(from).into_iter().chain(name(to)).chain(self.promotes((from, to)).then_some('q')).collect()
    }

    /// The first two fields of the FEN.
    pub fn fen(&self) -> String {
        let mut fen = Vec::new();
        for rank in self.cells.iter().rev() {
            for &cell in rank {
                match (cell, fen.last_mut()) {
                    (None, Some(gap @ b'1'..=b'5')) => *gap += 1,
                    _ => fen.push(cell.unwrap_or(b'1')),
                }
            }
            fen.push(b'/');
        }
        fen.pop();
        String::from_utf8(fen).unwrap() + if self.white_to_move { " w" } else { " b" }
    }
}
