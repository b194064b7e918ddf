//! The tables of weights, and the terms under which people see them.

macro_rules! tables {
    ($($term:ident $name:literal { $($(#[$doc:meta])* $table:ident: $rows:literal by $columns:literal,)* })*) => {
        /// One part of the evaluation.
        #[derive(Clone, Copy)]
        pub enum Term { $($term,)* }

        impl Term {
            pub const ALL: [Self; [$($name,)*].len()] = [$(Self::$term,)*];

            pub fn name(self) -> &'static str {
                [$($name,)*][self as usize]
            }
        }

        /// "The move" is whether the side that the weight counts for has it.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Table { $($($(#[$doc])* $table,)*)* }

        impl Table {
            pub const ALL: &[Self] = &[$($(Self::$table,)*)*];

            pub const fn term(self) -> Term {
                [$($({ let _ = Self::$table; Term::$term },)*)*][self as usize]
            }

            pub const fn shape(self) -> (usize, usize) {
                [$($(($rows, $columns),)*)*][self as usize]
            }
        }
    };
}

tables! {
    Material "Material" {
        Material: 1 by 8,
    }
    Placement "Placement" {
        /// By piece and rank, and by file from the king's edge.
        Squares: 64 by 6,
        /// By piece, and by the steps from its king.
        NearOwnKing: 8 by 6,
        /// Those side by side, and those that are defended.
        Infantry: 1 by 2,
    }
    Soldiers "Soldiers across" {
        SoldiersAcross: 1 by 1,
    }
    PassedPawns "Passed pawns" {
        /// By the move and the rank, and by what hinders it.
        PassedPawn: 16 by 4,
    }
    Mobility "Mobility" {
        /// By officer, and by the squares that it reaches and no enemy infantry holds.
        Mobility: 6 by 12,
        /// The pawns and soldiers that can advance, and so put off a zugzwang.
        SpareMoves: 1 by 6,
        /// The squares that only one side holds, on its own half and across the river.
        Space: 1 by 2,
    }
    Threats "Threats" {
        /// By the move and the victim, and by its cheapest attacker and its defence.
        Threatened: 16 by 8,
    }
    CannonScreens "Cannon screens" {
        /// The pieces that a cannon could take, and a cannon that faces the king with no screen.
        Cannon: 1 by 2,
    }
    BlockedHorses "Blocked horses" {
        BlockedHorseMoves: 1 by 1,
    }
    KingSafety "King safety" {
        /// By the number of attacked squares beside the king.
        KingRing: 1 by 9,
        /// By the move, and by the number of the king's steps.
        KingSteps: 2 by 5,
        /// By the move and the king's stage, and by the way in which it can be checked safely.
        SafeCheck: 8 by 5,
        /// By piece and by the ranks from two behind the enemy king to four before it, and by the files between them.
        NearEnemyKing: 56 by 3,
    }
    Advance "Race: advance" {
        /// By rank, and by file from the edge.
        KingSquare: 8 by 3,
        /// By the king's rank, and by the enemy's officers, or its infantry that is still before the king.
        Guards: 8 by 7,
    }
    OpenRoad "Race: open road" {
        /// By the king's rank, and by the furthest that it reaches.
        Road: 8 by 8,
        /// By the move and the enemy's guard, and by the moves to the goal.
        OpenRoad: 6 by 8,
        /// By the move and the king's rank, and by its steps forward.
        StepsForward: 16 by 4,
    }
    Lead "Race: lead" {
        /// With an open road, by the enemy's guard, and by the moves that it is ahead, counting the tempo.
        Lead: 3 by 4,
    }
    Tempo "Tempo" {
        Tempo: 1 by 1,
    }
}

/// The number of weights.
pub const WEIGHT_COUNT: usize = FIRSTS[Table::ALL.len()];

const FIRSTS: [usize; Table::ALL.len() + 1] = {
    let (mut firsts, mut index) = ([0; Table::ALL.len() + 1], 0);
    while index < Table::ALL.len() {
        firsts[index + 1] = firsts[index] + Table::ALL[index].len();
        index += 1;
    }
    firsts
};

impl Table {
    pub const fn len(self) -> usize {
        self.shape().0 * self.shape().1
    }

    /// Where it starts among all the weights.
    #[inline(always)]
    pub const fn first(self) -> usize {
        FIRSTS[self as usize]
    }

    /// The index within it of a row and a column. The last column stands for all beyond it.
    #[inline(always)]
    pub fn at(self, row: usize, column: usize) -> usize {
        row * self.shape().1 + column.min(self.shape().1 - 1)
    }
}
