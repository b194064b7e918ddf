//! What the flags mean to us, to Cute Chess and to fastchess. A profile is only data, and `-like` chooses one.

use std::time::Duration;

use crossroads::replies::BoundPolicy;

use super::output::{self, Format};
use crate::arena::clock::ClockRules;
use crate::arena::pairings::fixed::Conventions;
use crate::arena::pairings::knockout::Seeding;
use crate::arena::referee::Wording;
use crate::arena::referee::adjudication::Counting;
use crate::arena::shuffle::Generator;

pub const PROFILES: [&Profile; 3] = [&CROSSROADS, &CUTECHESS, &FASTCHESS];

pub struct Profile {
    pub name: &'static str,
    /// The other program and the version whose ways are followed.
    pub follows: Option<&'static str>,

    // The command line.
    pub each_overrides_engine: bool,
    /// `-variant standard` is this game, as a script has no other word for what its engines play.
    pub takes_standard_variant: bool,
    /// `nodes=0` and `depth=0` are no limit, and `-rounds 0` leaves the length to the SPRT.
    pub zero_is_unlimited: bool,
    pub least_move_count: u8,
    pub resign_score: Option<u32>,
    pub sprt_model: &'static str,

    // The schedule.
    pub rounds: u32,
    pub games: u32,
    pub repeat: Repeat,
    pub uses_circle_method: bool,
    pub gauntlet_seeds: GauntletSeeds,
    pub conventions: Conventions,
    pub seeding: Seeding,

    // The openings.
    /// Without a book the openings are balanced ones, and not the start position.
    pub has_default_openings: bool,
    pub generator: Generator,
    pub resets_fen_counters: bool,
    /// Only as many openings are used as there are rounds.
    pub limits_book_to_rounds: bool,

    // The engines.
    /// An engine is named after its file, and a second of that name is `NAME_2`.
    pub names_by_file: bool,
    pub sends_unlisted_options: bool,
    pub ping_timeout: Duration,
    /// `None` stands for the ping timeout.
    pub startup_timeout: Option<Duration>,
    pub new_game_timeout: Option<Duration>,
    pub bound_policy: BoundPolicy,

    // The games and the run.
    pub clock_rules: ClockRules,
    /// How late a move may be under `st`.
    pub per_move_margin: Duration,
    pub counting: Counting,
    pub always_recovers: bool,
    /// A run plays all its games even if they only repeat earlier ones, unless it is a test.
    pub plays_all_games: bool,

    // What is written.
    pub event: &'static str,
    pub pgn_wording: Wording,
    pub writes_epd_counters: bool,
    pub always_saves_state: bool,
    /// Each move is checked, and the warnings go to standard output, whatever the format.
    pub warns_on_output: bool,
    pub announces_shuffle: bool,
    pub format: &'static Format,
    /// What `-output format=cutechess` stands for.
    pub cutechess_format: &'static Format,
}

/// How often an opening is played.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Repeat {
    /// As `-repeat` says, or else twice if `-games` is even.
    InPairs,
    /// As `-repeat` says, or else once.
    Once,
    /// For a whole encounter, of one or two games. `-repeat` sets `-games`, and more games are taken for rounds.
    WholeEncounter,
}

/// Whom the seeds of a gauntlet meet.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum GauntletSeeds {
    /// The rest, of whom there must be some.
    MeetTheRest,
    /// The rest, to whom the last engine always belongs.
    LeaveOneOpponent,
    MeetEveryone,
}

pub const CROSSROADS: Profile = Profile {
    name: "crossroads",
    follows: None,
    each_overrides_engine: false,
    takes_standard_variant: false,
    zero_is_unlimited: false,
    least_move_count: 1,
    resign_score: None,
    sprt_model: "logistic",
    rounds: 1,
    games: 2,
    repeat: Repeat::InPairs,
    uses_circle_method: false,
    gauntlet_seeds: GauntletSeeds::MeetTheRest,
    conventions: Conventions::OURS,
    seeding: Seeding::BestMeetsWorst,
    has_default_openings: true,
    generator: Generator::Wyrand,
    resets_fen_counters: false,
    limits_book_to_rounds: false,
    names_by_file: false,
    sends_unlisted_options: true,
    ping_timeout: Duration::from_secs(30),
    startup_timeout: None,
    new_game_timeout: None,
    bound_policy: BoundPolicy::Ignore,
    clock_rules: ClockRules { starts_with_increment: false, counts_book_moves: false },
    // Engines aim at a fixed time rather than under it, so they always arrive a little late.
    per_move_margin: Duration::from_millis(500),
    counting: Counting::OURS,
    always_recovers: true,
    plays_all_games: false,
    event: "Crossroads match",
    pgn_wording: Wording::Full,
    writes_epd_counters: false,
    always_saves_state: false,
    warns_on_output: false,
    announces_shuffle: false,
    format: &output::crossroads::FORMAT,
    cutechess_format: &output::cutechess::FORMAT,
};

/// Where the other two agree with each other, and not with us.
const SHARED: Profile = Profile {
    each_overrides_engine: true,
    least_move_count: 0,
    has_default_openings: false,
    sends_unlisted_options: false,
    per_move_margin: Duration::ZERO,
    always_recovers: false,
    plays_all_games: true,
    announces_shuffle: true,
    ..CROSSROADS
};

pub const CUTECHESS: Profile = Profile {
    name: "cutechess",
    follows: Some("cutechess-cli 1.5.1"),
    sprt_model: "cutechess",
    games: 1,
    repeat: Repeat::Once,
    uses_circle_method: true,
    gauntlet_seeds: GauntletSeeds::LeaveOneOpponent,
    conventions: Conventions { follows_change_of_players: true, ..Conventions::OURS },
    seeding: Seeding::HalfMeetsHalf,
    generator: Generator::LowBitTwister,
    resets_fen_counters: true,
    ping_timeout: Duration::from_secs(15),
    startup_timeout: Some(Duration::from_secs(35)),
    bound_policy: BoundPolicy::Accept,
    clock_rules: ClockRules { starts_with_increment: true, counts_book_moves: true },
    counting: Counting {
        needs_depth: true,
        prefers_draw: true,
        zero_switches_off: true,
        reset_starts_streak: true,
        ..Counting::OURS
    },
    event: "?",
    pgn_wording: Wording::StockWithRemark,
    format: &output::cutechess::FORMAT,
    ..SHARED
};

pub const FASTCHESS: Profile = Profile {
    name: "fastchess",
    follows: Some("fastchess 1.8.2"),
    takes_standard_variant: true,
    zero_is_unlimited: true,
    resign_score: Some(0),
    sprt_model: "normalized",
    rounds: 2,
    repeat: Repeat::WholeEncounter,
    gauntlet_seeds: GauntletSeeds::MeetEveryone,
    conventions: Conventions { swaps_by_game_number: true, round_per_encounter: true, ..Conventions::OURS },
    generator: Generator::Twister64,
    limits_book_to_rounds: true,
    names_by_file: true,
    ping_timeout: Duration::from_secs(60),
    startup_timeout: Some(Duration::from_secs(10)),
    new_game_timeout: Some(Duration::from_secs(60)),
    bound_policy: BoundPolicy::AcceptUntilExact,
    clock_rules: ClockRules { starts_with_increment: true, counts_book_moves: false },
    counting: Counting { ignores_signs: true, reset_starts_streak: true, ignores_book_length: true, ..Counting::OURS },
    event: "Fastchess Tournament",
    pgn_wording: Wording::StockWithMove,
    writes_epd_counters: true,
    always_saves_state: true,
    warns_on_output: true,
    format: &output::fastchess::FORMAT,
    cutechess_format: &output::fastchess_as_cutechess::FORMAT,
    ..SHARED
};

impl Default for &'static Profile {
    fn default() -> Self {
        &CROSSROADS
    }
}
