//! A mistake planted in the naive generator is named once, on a small board.

use crossroads::notation::text::Lines;
use crossroads::perft::diagnosis::Survey;
use crossroads::perft::{Counter, suite};

use super::flawed::Flaw::{self, *};
use super::flawed::Flawed;

/// Larger counts are left out, to keep the tests quick.
const MAX_NODES: u64 = 200;

struct Named {
    rule: String,
    pieces: u32,
}

/// The causes that the built-in suites find.
fn diagnose(flaws: &[Flaw]) -> Vec<Named> {
    let parse = |built_in: &suite::BuiltIn| suite::parse(Lines::new(built_in.text.as_bytes())).unwrap();
    let cases: Vec<_> = suite::BUILT_IN.iter().flat_map(parse).collect();
    let counter = Counter::new(1, None).unwrap();
    let mut survey = Survey::new(&counter, cases.iter().collect());
    let mut named = Vec::new();
    for depth in 1..=3 {
        for check in survey.checks(depth).unwrap().into_iter().filter(|check| check.count.nodes <= MAX_NODES) {
            survey.run(&mut Flawed(flaws), check).unwrap();
        }
        for cause in survey.new_causes() {
            named.push(Named { rule: cause.rule.clone(), pieces: cause.position.occupied().len() });
        }
    }
    assert!(survey.failures().iter().all(|failure| failure.is_explained), "{flaws:?}");
    named
}

fn rules(named: &[Named]) -> Vec<(&str, u32)> {
    named.iter().map(|cause| (cause.rule.as_str(), cause.pieces)).collect()
}

#[test]
fn a_sound_generator_has_no_mistake() {
    assert_eq!(rules(&diagnose(&[])), []);
}

#[test]
fn each_mistake_is_named_once_on_a_small_board() {
    let mut wrong = Vec::new();
    for (flaw, words) in [
        (StepsBeforeBareCannon, "become the screen"),
        (MovesOneOfTwoScreens, "one of two screens"),
        (TakesLoneScreen, "takes the only screen"),
        (KingIsItsOwnScreen, "not its own screen"),
        (LegBesideKing, "the leg is the square beside the horse"),
        (NoLeg, "is illegal: the horse's leg"),
        (NoLegPin, "pinned on the leg"),
        (NoFillingTheLeg, "filling the leg"),
        (OnlyKingInDoubleCheck, "double check need not force a king move"),
        (KeepsOnePin, "pinned twice"),
        (SidewaysBeforeRiver, "sideways only once it is across the river"),
        (SoldierPromotes, "a soldier never promotes"),
        (SoldierStops, "on the far rank does not promote or stop"),
        (EnPassant, "no en passant"),
        (Underpromotion, "only to a queen"),
        (PromotesTwice, "listed twice"),
        (PromotesToChariot, "the pawn promotes to a queen"),
        (RepliesAfterRace, "has won the race"),
        (GoalAlwaysFree, "attacked goal square"),
        (Palace, "no palace"),
        (KingsMayNotFace, "kings may face each other"),
        (NoKingSafety, "may not step into check"),
        (CannonTakesScreenToo, "the cannon's screen stays"),
        (CrashesOnQueen, "no table for the queen"),
    ] {
        let named = diagnose(&[flaw]);
        if !matches!(&named[..], [cause] if cause.rule.contains(words) && cause.pieces <= 5) {
            wrong.push(format!("{flaw:?}: {:#?}", rules(&named)));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn several_causes_are_each_named_once() {
    let named =
        diagnose(&[SidewaysBeforeRiver, SoldierStops, TakesLoneScreen, MovesOneOfTwoScreens, NoLegPin, EnPassant]);
    let words =
        ["only once it is across", "or stop", "one of two screens", "the only screen", "on the leg", "en passant"];
    assert_eq!(named.len(), words.len(), "{:#?}", rules(&named));
    for words in words {
        assert!(named.iter().any(|cause| cause.rule.contains(words)), "{words}: {:#?}", rules(&named));
    }
}
