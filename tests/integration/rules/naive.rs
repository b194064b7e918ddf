//! The rules written as plainly as possible, on a grid of letters. It shares nothing with the engine.

/// A file and a rank, counted from zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Square {
    pub file: i8,
    pub rank: i8,
}

impl Square {
    pub fn offset(self, files: i8, ranks: i8) -> Self {
        Self { file: self.file + files, rank: self.rank + ranks }
    }

    fn name(self) -> String {
        format!("{}{}", char::from(b'a' + self.file as u8), self.rank + 1)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Move {
    pub from: Square,
    pub to: Square,
}

pub fn squares() -> impl Iterator<Item = Square> {
    (0..48).map(|index| Square { file: index % 6, rank: index / 6 })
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
        let cells = ranks.map(|rank| rank.map(|letter| (letter != b'.').then_some(letter)));
        Self { cells, white_to_move: true }
    }

    pub fn at(&self, square: Square) -> Option<u8> {
        self.cells[square.rank as usize][square.file as usize]
    }

    pub fn set(&mut self, square: Square, letter: Option<u8>) {
        self.cells[square.rank as usize][square.file as usize] = letter;
    }

    pub fn holds(&self, square: Square, white: bool) -> bool {
        self.at(square).is_some_and(|letter| letter.is_ascii_uppercase() == white)
    }

    pub fn king(&self, white: bool) -> Square {
        let king = if white { b'K' } else { b'k' };
        squares().find(|&square| self.at(square) == Some(king)).unwrap()
    }

    fn pieces_between(&self, from: Square, to: Square) -> usize {
        let files = to.file - from.file;
        let ranks = to.rank - from.rank;
        let distance = files.abs().max(ranks.abs());
        (1..distance)
            .filter(|step| self.at(from.offset(step * files.signum(), step * ranks.signum())).is_some())
            .count()
    }

    /// Whether the piece on `from` moves that way, whatever becomes of its king.
    pub fn reaches(&self, from: Square, to: Square) -> bool {
        let letter = self.at(from).unwrap();
        let white = letter.is_ascii_uppercase();
        if self.holds(to, white) {
            return false;
        }
        let captures = self.at(to).is_some();
        let files = to.file - from.file;
        let ranks = to.rank - from.rank;
        let aside = files.abs();
        let ahead = if white { ranks } else { -ranks };
        // This rank is counted from 1, on the piece's own side of the board.
        let own_rank = if white { from.rank + 1 } else { 8 - from.rank };
        let straight = files == 0 || ranks == 0;
        let diagonal = aside == ranks.abs();
        let leap = aside * ranks.abs() == 2;
        let between = || self.pieces_between(from, to);
        match letter.to_ascii_uppercase() {
            b'K' => aside <= 1 && ranks.abs() <= 1,
            b'Q' => (straight || diagonal) && between() == 0,
            b'B' => diagonal && between() == 0,
            b'V' => straight && between() == 0,
            b'C' => straight && between() == usize::from(captures),
            b'N' => leap,
            b'H' => leap && self.at(from.offset(files / 2, ranks / 2)).is_none(),
            b'O' => (aside == 0 && ahead == 1) || (aside == 1 && ahead == 0 && own_rank >= 5),
            b'P' if captures => aside == 1 && ahead == 1,
            b'P' => aside == 0 && (ahead == 1 || (ahead == 2 && own_rank == 2 && between() == 0)),
            other => panic!("no piece has the letter {}", other as char),
        }
    }

    pub fn in_check(&self, white: bool) -> bool {
        let king = self.king(white);
        squares().any(|from| self.holds(from, !white) && self.reaches(from, king))
    }

    pub fn is_home(&self, white: bool) -> bool {
        self.king(white).rank == if white { 7 } else { 0 }
    }

    pub fn legal_moves(&self) -> Vec<Move> {
        let white = self.white_to_move;
        if self.is_home(!white) {
            return Vec::new();
        }
        let mut moves = Vec::new();
        for from in squares().filter(|&from| self.holds(from, white)) {
            for to in squares() {
                let mv = Move { from, to };
                if self.reaches(from, to) && !self.after(mv).in_check(white) {
                    moves.push(mv);
                }
            }
        }
        moves
    }

    pub fn promotes(&self, mv: Move) -> bool {
        match self.at(mv.from) {
            Some(b'P') => mv.to.rank == 7,
            Some(b'p') => mv.to.rank == 0,
            _ => false,
        }
    }

    pub fn after(mut self, mv: Move) -> Self {
        let queen = if self.white_to_move { b'Q' } else { b'q' };
        let landed = if self.promotes(mv) { Some(queen) } else { self.at(mv.from) };
        self.set(mv.to, landed);
        self.set(mv.from, None);
        self.white_to_move = !self.white_to_move;
        self
    }

    pub fn perft(&self, depth: u32) -> u64 {
        match depth {
            0 => 1,
            _ => self.legal_moves().into_iter().map(|mv| self.after(mv).perft(depth - 1)).sum(),
        }
    }

    pub fn coordinates(&self, mv: Move) -> String {
        let suffix = if self.promotes(mv) { "q" } else { "" };
        format!("{}{}{suffix}", mv.from.name(), mv.to.name())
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
