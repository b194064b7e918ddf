//! The layout of the classical weights: their tables, and the terms under which the `eval` command shows them.

/// Declares the enums `Term` and `WeightTable` from one list, in which each term holds its tables and their sizes.
macro_rules! tables {
    ($($term:ident $name:literal { $($(#[$doc:meta])* $table:ident: $rows:literal by $columns:literal,)* })*) => {
        /// A group of tables that the `eval` command shows as one line.
        #[derive(Clone, Copy)]
        pub enum Term { $($term,)* }

        impl Term {
            pub const ALL: [Self; [$($name,)*].len()] = [$(Self::$term,)*];

            pub fn name(self) -> &'static str {
                [$($name,)*][self as usize]
            }
        }

        /// A table of weights. "The turn" means whether it is the move of the side that a weight counts for.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum WeightTable { $($($(#[$doc])* $table,)*)* }

        impl WeightTable {
            pub const ALL: &[Self] = &[$($(Self::$table,)*)*];

            pub const fn term(self) -> Term {
                match self { $($(Self::$table => Term::$term,)*)* }
            }

            pub const fn rows(self) -> usize {
                [$($($rows,)*)*][self as usize]
            }

            pub const fn columns(self) -> usize {
                [$($($columns,)*)*][self as usize]
            }
        }
    };
}

tables! {
    Material "Material" {
        /// Columns: the piece.
        Material: 1 by 8,
    }
    Placement "Placement" {
        /// The piece-square tables. Rows: the piece and its rank. Columns: its file, from the edge nearer to its king.
        Squares: 64 by 6,
        /// Rows: the piece. Columns: its distance from its own king.
        NearOwnKing: 8 by 6,
        /// Columns: infantry that stands side by side, and infantry that other infantry defends.
        Infantry: 1 by 2,
    }
    Soldiers "Soldiers across" {
        /// A soldier that has crossed the river.
        SoldiersAcross: 1 by 1,
    }
    PassedPawns "Passed pawns" {
        /// Rows: the turn and the pawn's rank. Columns: whether its path is attacked, and whether it is blocked.
        PassedPawn: 16 by 4,
    }
    Mobility "Mobility" {
        /// Rows: the kind of officer. Columns: how many squares it reaches that no enemy infantry attacks.
        Mobility: 6 by 12,
        /// Columns: how many pawns and soldiers can advance, and so put off a zugzwang.
        SpareMoves: 1 by 6,
        /// Columns: a square that only this side attacks, on its own half and across the river.
        Space: 1 by 2,
    }
    Threats "Threats" {
        /// Rows: the turn and the attacked piece. Columns: its cheapest attacker, and whether it is defended.
        Threatened: 16 by 8,
    }
    CannonScreens "Cannon screens" {
        /// Columns: a piece that a cannon could take, and a cannon that faces the king with no screen.
        Cannon: 1 by 2,
    }
    BlockedHorses "Blocked horses" {
        /// A square that a horse would reach if it were not blocked.
        BlockedHorseMoves: 1 by 1,
    }
    KingSafety "King safety" {
        /// Columns: how many squares next to the king are attacked.
        KingRing: 1 by 9,
        /// Rows: the turn. Columns: how many squares the king can step to.
        KingSteps: 2 by 5,
        /// Rows: the turn and the king's stage. Columns: the way in which the enemy can give a safe check.
        SafeCheck: 8 by 5,
        /// Rows: the piece, and its rank from two behind the enemy king to four in front. Columns: the files apart.
        NearEnemyKing: 56 by 3,
    }
    Advance "Race: advance" {
        /// Rows: the king's rank. Columns: its file, from the nearer edge.
        KingSquare: 8 by 3,
        /// Rows: the king's rank. Columns: each kind of enemy officer, and enemy infantry ahead of the king.
        Guards: 8 by 7,
    }
    OpenRoad "Race: open road" {
        /// Rows: the king's rank. Columns: the rank on which its road ends.
        Road: 8 by 8,
        /// Rows: the turn and the strength of the enemy's guard. Columns: the moves to the goal.
        OpenRoad: 6 by 8,
        /// Rows: the turn and the king's rank. Columns: how many steps forward it has.
        StepsForward: 16 by 4,
    }
    Lead "Race: lead" {
        /// For a king with an open road. Rows: the strength of the enemy's guard. Columns: its lead in moves.
        Lead: 3 by 4,
    }
    Tempo "Tempo" {
        /// Having the move.
        Tempo: 1 by 1,
    }
}

/// The number of weights in all the tables.
pub const WEIGHT_COUNT: usize = OFFSETS[WeightTable::ALL.len()];

/// Where each table starts among all the weights, followed by where the last one ends.
const OFFSETS: [usize; WeightTable::ALL.len() + 1] = {
    let mut offsets = [0; WeightTable::ALL.len() + 1];
    let mut index = 0;
    while index < WeightTable::ALL.len() {
        offsets[index + 1] = offsets[index] + WeightTable::ALL[index].len();
        index += 1;
    }
    offsets
};

impl WeightTable {
    /// The number of weights in the table.
    pub const fn len(self) -> usize {
        self.rows() * self.columns()
    }

    /// Where the table starts among all the weights.
    #[inline(always)]
    pub const fn offset(self) -> usize {
        OFFSETS[self as usize]
    }

    /// The index of a weight within the table. A column past the last one counts as the last.
    #[inline(always)]
    pub fn index(self, row: usize, column: usize) -> usize {
        row * self.columns() + column.min(self.columns() - 1)
    }
}
