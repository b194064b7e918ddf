//! A plain count, and the reports that it can print.

use serde_json::json;

use super::{Run, crossroads, perft};

const RACE: &str = "6/4K1/6/6/6/6/1k4/6 w";

#[test]
fn threads_and_tables_change_no_count() {
    for flags in ["", "--threads 3", "--hash 1", "--hash 1 --seed 7 --threads 4 --split 1"] {
        assert_eq!(perft(&format!("6 {flags}")).count(), 6_681_443, "{flags}");
        assert_eq!(perft(&format!("7 --fen '{RACE}' {flags}")).count(), 204_934, "{flags}");
    }
    assert_eq!(perft("0").count(), 1);
}

#[test]
fn moves_are_played_first() {
    let expected = perft("3 --fen 'bknhcv/pp1ooo/6/2p3/3P2/6/OOO1PP/VCHNKB w'").count();
    for moves in ["d2d4 c7c5", "'d2d4 c7c5'", "D2-D4,c7c5", "d2d4 --moves c7c5 --fen startpos"] {
        assert_eq!(perft(&format!("3 --moves {moves}")).count(), expected, "{moves}");
    }
}

#[test]
fn divide_lists_every_move_even_one_that_ends_the_game() {
    let expected =
        "e7d6: 40\ne7d7: 40\ne7d8: 0\ne7e6: 40\ne7e8: 0\ne7f6: 25\ne7f7: 25\ne7f8: 0\n\nNodes searched: 170\n";
    for split in ["", "--split 3"] {
        assert_eq!(perft(&format!("3 --fen '{RACE}' --divide {split}")).ended(0), expected);
    }
}

#[test]
fn perftree_gets_its_own_layout() {
    let run = |arguments| Run::of(&mut crossroads(arguments)).ended(0);
    let out = run("perftree 2 'bknhcv/pppooo/6/6/6/6/OOOPPP/VCHNKB w - - 0 1' ''");
    assert!(out.lines().any(|line| line == "d2d4 12"), "{out}");
    assert!(out.ends_with("\n\n144\n"), "{out}");
    assert_eq!(run("perftree 0 startpos 'd2d4 c7c5'"), "\n1\n");
}

/// The expected row was tallied by an independent referee.
#[test]
fn stats_tell_every_kind_of_move() {
    let report = perft("3 --stats --json --threads 2 --fen 'k5/p1K1P1/6/5o/2O3/6/6/1C2V1 w'").json(0);
    assert_eq!(
        report["stats"][2],
        json!({
            "nodes": 1834, "captures": 10, "cannon_captures": 1, "promotions": 69,
            "river_crossings": 66, "checks": 126, "mates": 69, "stalemates": 0, "race_wins": 123, "depth": 3,
        })
    );
    assert_eq!(perft("1 --stats --json --fen k5/6/6/2Q3/6/6/6/4K1").json(0)["stats"][0]["stalemates"], 2);
    let table = perft("2 --stats").ended(0);
    let depth_2_row: Vec<_> = table.lines().nth(2).unwrap().split_whitespace().collect();
    assert_eq!(depth_2_row.join(" "), "2 144 14 12 0 0 1 0 0 0");
}

#[test]
fn json_holds_the_whole_report() {
    let expected = json!({
        "format": 1, "fen": "k5/6/6/6/6/6/6/K5 w - - 0 1", "depth": 2, "nodes": 9,
        "divide": { "a1a2": 3, "a1b1": 3, "a1b2": 3 },
    });
    assert_eq!(perft("2 --fen k5/6/6/6/6/6/6/K5 --divide --json").json(0), expected);
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    for (arguments, cause) in [
        ("", "DEPTH"),
        ("16", "could overflow"),
        ("-1", "whole number"),
        ("2 --fen 8/8/8/8/8/8/8/8", "8 files"),
        ("2 --moves d2d4 d2d4", "move 2, \"d2d4\": illegal"),
        ("2 --threads 0", "--threads"),
        ("2 --hash 999999999999999", "cannot allocate"),
        ("2 --split 3", "the most is 2"),
        ("9 --split 5", "the most is 4"),
        ("2 --shard 3/2", "--shard"),
        ("2 --suite", "cannot be used with"),
    ] {
        perft(arguments).assert_refused(cause);
    }
}
