//! Where a command line would mean something else to Cute Chess or fastchess.

use super::settings::{Kind, Settings};
use super::words::Flag;
use crate::arena::like::Like;
use crate::arena::schedule::Schedule;
use crate::arena::tournament::Tournament;

/// Neither program has these, so a line with one was written for us.
const OUR_FLAGS: [&str; 4] = ["like", "resume", "shard", "soldier-resets-clock"];
/// The games that are compared.
const SAMPLE: u64 = 1000;

pub fn warnings(flags: &[Flag], ours: &Settings, tournament: &Tournament) -> Vec<String> {
    let has = |name| flags.iter().any(|flag| flag.name == name);
    if ours.like != Like::Crossroads || !has("engine") || OUR_FLAGS.into_iter().any(has) {
        return Vec::new();
    }
    let compare = |like: Like| {
        let differences = differences(flags, ours, tournament, like).filter(|list| !list.is_empty())?;
        let name = like.name();
        Some(format!(
            "in {name}, {}. -like {name} does the same, and -like crossroads drops this warning",
            differences.join("; ")
        ))
    };
    [Like::Cutechess, Like::Fastchess].into_iter().filter_map(compare).collect()
}

/// `None` if that program would refuse the line.
fn differences(flags: &[Flag], ours: &Settings, tournament: &Tournament, like: Like) -> Option<Vec<String>> {
    let theirs = Settings::read(flags, like).ok()?;
    if like == Like::Fastchess && matches!(theirs.kind, Kind::Knockout | Kind::Pyramid) {
        return None;
    }
    let (schedule, their_schedule) = (&tournament.schedule, theirs.schedule(tournament.players.len()).ok()?);
    let games = |schedule: &Schedule| {
        let fixtures = (0..schedule.game_count().min(SAMPLE)).map(|index| schedule.fixture(index));
        fixtures.map(|game| (game.players.0, ours.book.as_ref().map(|_| game.opening))).collect::<Vec<_>>()
    };
    let each_first = Settings { like: Like::Crossroads, ..theirs.clone() }.players(flags).ok()?;
    let is_overridden = theirs.players(flags).ok()?.iter().zip(&each_first).any(|(theirs, ours)| {
        let [theirs, ours] = [theirs, ours].map(|player| {
            let mut options = player.launch.options.clone();
            options.sort();
            let launch = &player.launch;
            (player.time, player.nodes, player.depth, &launch.command, &launch.dir, launch.dialect, options)
        });
        theirs != ours
    });
    let (count, their_count) = (schedule.game_count(), their_schedule.game_count());
    let (has_moves, starts_late) = tournament.openings.lengths();
    let (draw, is_fastchess) = (ours.adjudication.draw, like == Like::Fastchess);
    let has_model =
        flags.iter().any(|flag| flag.name == "sprt" && flag.words.iter().any(|word| word.starts_with("model=")));
    let count_differs = format!("this would be {their_count} games, not {count}");
    let list = [
        (is_overridden, "-each overrides an engine's own settings"),
        (count != their_count, &count_differs),
        (
            count == their_count && games(schedule) != games(&their_schedule),
            "the games would have other colours, openings or opponents",
        ),
        (
            ours.seed.is_some() && ours.book.as_ref().is_some_and(|book| book.shuffle),
            "this -srand gives the openings another order",
        ),
        (schedule.knockout.is_some() && tournament.players.len() > 2, "a knockout has another draw"),
        (
            is_fastchess
                && schedule.encounters.len() > 1
                && tournament.openings.count() > their_schedule.rounds as usize,
            "only as many openings are used as there are rounds",
        ),
        (!is_fastchess && tournament.openings.has_clocks(), "the clocks of the book's FENs start from zero"),
        (ours.book.is_none(), "every game starts from the first position without -openings"),
        (is_fastchess && ours.sprt.is_some() && !has_model, "the bounds of -sprt are normalized Elo"),
        (is_fastchess && has_moves && ours.adjudication.max_moves > 0, "-maxmoves leaves out the opening's moves"),
        (
            is_fastchess && starts_late && draw.is_some_and(|draw| draw.after > 0),
            "-draw movenumber counts from the FEN's move number",
        ),
        (!is_fastchess && draw.is_some_and(|draw| draw.after == 0), "-draw does nothing with a movenumber of 0"),
    ];
    Some(list.into_iter().filter(|&(differs, _)| differs).map(|(_, text)| text.into()).collect())
}
