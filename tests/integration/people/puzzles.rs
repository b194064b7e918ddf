//! `crossroads puzzles`, and `crossroads solve` on the built-in suite.

use super::Folder;

/// `Vb1` alone stops Red's king, and it takes the screen from the cannon that guards White's goal.
const SHARP: &str = "cV4/p3K1/6/4P1/3P2/6/O3ok/6 w - - 1 58";

#[test]
fn puzzles_are_found_in_games_alike_on_any_number_of_threads() {
    let folder = Folder::new();
    let game = format!("[FEN \"{SHARP}\"] 58. Vb1 Cxa2 59. Kd8 1-0\n\n");
    let games = format!("[White \"Bad\"] 1. Kh9 *\n\n{game}{game}");
    let find = |threads| folder.run(&["puzzles", "find", "-", "--count", "9", "--threads", threads], &games);
    let one = find("1");
    let two = find("2");
    assert!(one.status == 1 && one.stderr.starts_with("error: game 1 is left out: "), "{}", one.stderr);
    assert_eq!(one.stdout, two.stdout);
    let record = format!(
        "{SHARP} bm Vb1; dm 2; id \"b461e366\"; theme \"cannon screen\"; pv Vb1 Cxa2 Kd8; c0 \"game 2 after 0 plies\";"
    );
    assert_eq!(one.stdout.lines().filter(|line| line.starts_with(SHARP)).collect::<Vec<_>>(), [record]);
    assert!(folder.run(&["puzzles", "find", "-"], "").stderr.contains("it holds no game"));
}

#[test]
fn solve_runs_the_built_in_suite_and_counts_by_theme() {
    let folder = Folder::new();
    let suite = folder.run(&["puzzles"], "").stdout;
    let solved = folder.run(&["solve", "--depth", "1"], "").stdout;
    let has_total = |start: &str, count: usize| {
        solved.lines().any(|line| line.starts_with(start) && line.contains(&format!(" of {count} solved")))
    };
    for theme in ["race", "cannon screen", "horse leg", "stalemate", "repetition"] {
        let count = suite.matches(&format!("theme \"{theme}\"")).count();
        assert!(has_total(&format!("{theme}: "), count), "{solved}");
    }
    assert!(has_total("", suite.matches("; dm ").count()), "{solved}");
}
