//! The search's tuned constants. With the feature `tune` each is also an option, which `crossroads tune` varies.
//!
//! Their names are stored in tuning runs, so they must not change. When you remove one, add its name to `RETIRED` in
//! the command's `spsa.rs`.

use std::ops::RangeInclusive;
use std::sync::atomic::AtomicI32;
use std::sync::atomic::Ordering::Relaxed;

/// A constant of the search that a build with the feature `tune` can change as it runs.
#[derive(Debug)]
pub struct Tunable {
    /// The name of its group. The constants of one group are tuned together.
    pub group: &'static str,
    /// Its name, which is also that of its engine option.
    pub name: &'static str,
    /// The value that other builds use.
    pub default: i32,
    /// The values that tuning may give it.
    pub range: RangeInclusive<i32>,
    value: AtomicI32,
}

impl PartialEq for Tunable {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for Tunable {}

impl Tunable {
    /// Changes it for every search in the process.
    pub fn set(&self, value: i32) {
        self.value.store(value, Relaxed);
    }
}

/// Defines a module for each group, with a function for each constant, and the list `ALL` of them all.
macro_rules! tunables {
    ($($(#[$about:meta])* $group:ident { $($(#[$doc:meta])* $name:ident = $default:literal in $range:expr;)* })*) => {
        $(
            $(#[$about])*
            pub mod $group {
                $(
                    $(#[$doc])*
                    #[inline(always)]
                    pub fn $name() -> i32 {
                        if cfg!(feature = "tune") { super::current(super::Index::$name) } else { $default }
                    }
                )*
            }
        )*

        #[allow(non_camel_case_types)]
        enum Index { $($($name,)*)* }

        static ALL: [Tunable; [$($($default,)*)*].len()] = [$($(Tunable {
            group: stringify!($group),
            name: stringify!($name),
            default: $default,
            range: $range,
            value: AtomicI32::new($default),
        },)*)*];
    };
}

#[inline(always)]
fn current(index: Index) -> i32 {
    ALL[index as usize].value.load(Relaxed)
}

/// The constants that can be set in this build: all of them with the feature `tune`, and otherwise none.
pub fn tunables() -> &'static [Tunable] {
    if cfg!(feature = "tune") { &ALL } else { &[] }
}

tunables! {
    /// The margins of pruning, on the scale of the evaluation.
    pruning {
        /// The margin of reverse futility pruning: a base, a part for each ply, and a part for the depth squared.
        reverse_futility_base = 12 in -40..=120;
        reverse_futility_depth = 34 in 10..=100;
        reverse_futility_growth = 7 in 0..=14;
        /// Taken off that margin if the position is improving.
        reverse_futility_improving = 22 in 0..=120;
        /// Added to it if an officer of ours is en prise, and taken off if one of theirs is.
        reverse_futility_threatened = 17 in -30..=100;
        reverse_futility_threatening = 34 in -30..=100;
        /// Added to it for each 64 of `Node::doubt`.
        reverse_futility_doubt = 32 in 0..=100;
        /// The margin of razoring: at depth one, and for each further ply.
        razoring_base = 165 in 40..=400;
        razoring_depth = 200 in 50..=450;
        /// How far above beta the evaluation must be for a null move: a base, less a part for each ply.
        null_move_base = 65 in -60..=240;
        null_move_depth = 18 in 0..=50;
        /// The margin of futility pruning: a base, a part for each ply, and a part for a move's score of 4096.
        futility_base = 10 in -20..=200;
        futility_depth = 82 in 30..=200;
        futility_score = 42 in 0..=80;
        /// The limit of late move pruning, in sixteenths of a move: a base, and a part for the depth squared.
        late_move_base = 60 in 10..=400;
        late_move_depth = 16 in 4..=36;
        /// History pruning skips a move whose score is this far below zero for each ply.
        score_per_depth = 8000 in 2000..=14000;
        /// What SEE pruning lets a noisy move lose for each ply.
        noisy_exchange_depth = 240 in 20..=400;
        /// The margin of delta pruning in the quiescence search.
        capture_margin = 240 in 0..=400;
        /// What it costs to come back to a position of the line.
        cycle_penalty = 300 in 0..=600;
    }

    /// Reductions, in 256ths of a ply, and the margins of extensions and aspiration windows.
    depth {
        /// The reduction after a null move: a base, and a part for each ply.
        null_move_reduction = 1250 in 512..=1700;
        null_move_reduction_depth = 62 in 20..=140;
        /// The late move reduction: a base, and the weight of its logarithms. The terms below adjust it.
        reduction_base = 10 in -200..=500;
        reduction_logs = 56 in 30..=120;
        /// For a move's score of 4096.
        reduction_score = 120 in 0..=240;
        /// For an evaluation that is 128 short of alpha.
        reduction_shortfall = 80 in -40..=200;
        /// Taken off for each 16 of `Node::doubt`.
        reduction_doubt = 40 in 0..=120;
        /// Taken off for each captured piece beyond ten, and added for each one short of ten.
        reduction_ending = 15 in -15..=45;
        /// Each of these applies under a condition that `Node::late_move_reduction` explains.
        reduction_cut_node = 260 in 0..=750;
        reduction_not_improving = 133 in -100..=350;
        reduction_cutoffs = 153 in -50..=450;
        reduction_noisy_table_move = 260 in -150..=500;
        reduction_noisy = 400 in -100..=650;
        reduction_pv = 170 in -200..=450;
        reduction_was_pv = 350 in -150..=600;
        reduction_deep_pv = 200 in -150..=500;
        reduction_root = 250 in -150..=600;
        reduction_race_threat = 410 in -100..=700;
        reduction_check = 230 in -100..=600;
        reduction_defence = 200 in -200..=600;
        reduction_racing = 160 in -200..=550;
        /// How far a reduced move must beat alpha to be searched again a ply deeper than usual.
        deeper_margin = 45 in 0..=160;
        /// How far below the TT value the other moves must stay for a singular extension, in sixteenths for each ply.
        singular_margin = 35 in 8..=70;
        /// How much further below they must stay for a second ply of extension, and for a third.
        double_extension_margin = 28 in 0..=80;
        triple_extension_margin = 90 in 30..=200;
        /// Half the width of the first window around the last iteration's value.
        aspiration = 27 in 8..=50;
    }

    /// Move ordering, on the scale of the histories, each of which stays within 8192.
    ordering {
        /// The history bonus: a part for each ply, a base and a limit.
        bonus_depth = 476 in 100..=700;
        bonus_base = 73 in -100..=400;
        bonus_limit = 2680 in 1000..=4500;
        /// In 64ths of the bonus: the malus of a failed move, and the bonus for causing a fail low.
        malus_share = 68 in 15..=100;
        refutation_share = 26 in 0..=90;
        /// The weight, in sixteenths, and the offset of a move's gain in static evaluation.
        gain_weight = 45 in 0..=160;
        gain_offset = 59 in 0..=160;
        /// For the move that was last best with the opponent's pieces on the same squares, and with our own.
        their_placement_score = 5500 in 0..=14000;
        our_placement_score = 2000 in 0..=12000;
        /// The weight of the victim's value in ordering captures.
        victim_weight = 12 in 3..=24;
        /// What a capture may lose and still be tried early, in 1024ths of its score.
        sacrifice_share = 42 in 0..=90;
        /// The prior of the move with the highest logit, and what is subtracted for each 1.0 of logit below it.
        policy_favourite = 12500 in 0..=25000;
        policy_weight = 5000 in 1000..=10000;
        /// What a defence's prior gains or loses if it races, saves an officer, puts one where it can be won, or makes
        /// a threat.
        racing_score = 7030 in 0..=14000;
        escape_score = 5700 in 0..=18000;
        unsafe_score = 5138 in 0..=18000;
        threat_score = 7625 in 0..=16000;
    }

    /// The weight of each table of the correction history, in 1024ths.
    correction {
        correction_infantry = 47 in 0..=140;
        correction_officers = 61 in 0..=140;
        correction_material = 50 in 0..=140;
        correction_threats = 53 in 0..=140;
        correction_reply = 92 in 0..=180;
        correction_follow_up = 41 in 0..=140;
        /// In 256ths of the error for each ply.
        correction_rate = 55 in 15..=100;
    }

    /// Time management, in percent unless a comment says otherwise.
    time {
        /// The thousandths of the clock for a move in the opening, and in the ending.
        time_opening = 25 in 10..=60;
        time_ending = 135 in 30..=200;
        /// The part of the increment that a move takes.
        time_increment = 56 in 20..=100;
        /// The hard limit, as a share of the soft limit.
        time_overrun = 480 in 200..=700;
        /// Taken off for each iteration that the best move has stood.
        time_stability = 11 in 2..=17;
        /// Taken off if the best move took all the nodes.
        time_effort = 150 in 60..=175;
        /// Added if the score fell by 100.
        time_fall = 67 in 0..=170;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_default_is_in_its_range() {
        for Tunable { name, default, range, .. } in &ALL {
            assert!(range.contains(default), "{name}");
        }
    }
}
