//! The subcommands of `crossroads openings`.

use std::collections::HashSet;
use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use crossroads::{Limits, OpeningTree, Position, Score, Searcher, pgn};
use tempfile::TempDir;

use super::{SAMPLE, moves};

fn openings(args: &str, paths: &[&Path]) -> Output {
    let mut program = Command::new(env!("CARGO_BIN_EXE_crossroads"));
    program.arg("openings").args(args.split(' ')).args(paths).output().unwrap()
}

fn stdout(args: &str) -> String {
    String::from_utf8(openings(args, &[]).stdout).unwrap()
}

fn position(epd: &str) -> Position {
    epd.split(" hmvc").next().unwrap().parse().unwrap()
}

#[test]
fn a_seed_gives_the_same_balanced_openings_on_any_threads_and_in_either_format() {
    let epd = stdout("--count 3 --plies 5 --seed 1 --threads 1");
    let pgn = stdout("--count 3 --plies 5 --seed 1 --threads 3 --format PGN");
    let games: Vec<_> = pgn::Reader::new(pgn.as_bytes()).map(|record| record.unwrap().game().unwrap()).collect();
    assert_eq!(epd.lines().count(), 3);
    assert_eq!(games.len(), 3);
    for (line, game) in epd.lines().zip(games) {
        assert_eq!(game.moves().len(), 5);
        assert!(game.position().is_same_position(&position(line)));
        let score = Searcher::new().search(&game, &Limits::nodes(60_000)).unwrap().score();
        assert!(matches!(score, Score::Centipawns(-100..=100)), "{line}: {score:?}");
    }
    assert!(!epd.contains(&stdout("--count 1 --plies 5 --seed 2")));
}

#[test]
fn asking_for_more_openings_than_exist_ends_with_an_error() {
    let run = openings("--count 13 --plies 1 --seed 1", &[]);
    let found = String::from_utf8(run.stdout).unwrap();
    assert_eq!(found.lines().collect::<HashSet<_>>().len(), found.lines().count());
    assert!(String::from_utf8(run.stderr).unwrap().contains(&format!("found only {} ", found.lines().count())));
    assert_eq!(run.status.code(), Some(2));
}

#[test]
fn a_tree_grows_from_nothing_and_is_extended() {
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("tree.txt");
    let grow = |positions| {
        assert!(openings(&format!("grow --nodes 300 --positions {positions}"), &[&file]).status.success());
        fs::read_to_string(&file).unwrap()
    };
    let small = grow(13);
    let large = grow(20);
    assert!(large.starts_with(&small));
    assert_eq!(large.lines().count(), 21);

    // Thirteen positions are the start and those after each of its twelve moves.
    let first_moves = moves(&small.parse::<OpeningTree>().unwrap(), "");
    assert_eq!(first_moves.len(), 12);
    assert!(first_moves.iter().all(|first| first.plies == 2));

    fs::write(&file, "my notes").unwrap();
    assert_eq!(openings("grow", &[&file]).status.code(), Some(2));
    assert_eq!(fs::read_to_string(&file).unwrap(), "my notes");
}

#[test]
fn show_prints_scores_and_best_lines_from_a_file_saved_on_windows() {
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("tree.txt");
    fs::write(&file, format!("\u{feff}{}", SAMPLE.lines().collect::<Vec<_>>().join("\r\n"))).unwrap();
    let shown = String::from_utf8(openings("show 1.Nc3 --tree", &[&file]).stdout).unwrap();
    let words: Vec<_> = shown.split_whitespace().skip(4).collect();
    assert_eq!(words, ["Nd6", "-0.22", "Nd1", "Nc8", "a5", "loss", "8"]);
    assert_eq!(openings("show d4 --tree", &[&file]).status.code(), Some(2));
}
