//! `crossroads analyse`: annotated games, the HTML report and single positions.

use std::path::Path;
use std::process::Command;
use std::{fs, io};

use super::{Folder, Run, assert_says};

/// White can win at once, and lets Red win instead.
const THROWN: &str = "[FEN \"6/4K1/6/6/2P3/6/k5/6 w\"]\n1. c5 Ka1";
/// The tag with which each game of an HTML report begins.
const GAME: &str = r#"<script type="application/json" class="game">"#;

fn analyse(folder: &Folder, args: &[&str], input: &str) -> Run {
    folder.run(&[&["analyse", "--nodes", "2000"], args].concat(), input)
}

/// The PGN that an analysis of `input` prints.
fn annotated(input: &str) -> String {
    let run = analyse(&Folder::new(), &["-"], input);
    assert_eq!(run.stderr, "");
    assert_eq!(run.status, 0);
    run.stdout
}

#[test]
fn a_thrown_win_is_a_blunder_with_the_better_line_and_the_result() {
    // The king wins on any of three squares, so the file of the better move is left open.
    let parts = [
        "[Result \"0-1\"]",
        "1. c5?? {[%eval #-1]} {Blunder. K",
        "8 was better (#1).} (1. K",
        "8) 1... Ka1 {[%eval #-0]} 0-1",
    ];
    assert_says(&annotated(THROWN), &parts);
}

#[test]
fn a_forced_loss_is_one_throughout_and_no_move_is_blamed() {
    // This needs the default number of nodes, since the other tests' 2,000 do not reach the end of the race.
    let game = "[FEN \"6/k5/6/6/6/6/6/2K3 w - - 0 1\"] 1. Kc2 Ka6 2. Kb2 Kb6";
    let output = Folder::new().run(&["analyse", "-"], game).stdout;
    assert_eq!(output.matches("[%eval #-").count(), 4, "{output}");
    assert!(!output.contains("better"), "{output}");
}

#[test]
fn scores_are_from_whites_side() {
    let output = annotated("[FEN \"6/6/k3K1/6/6/6/6/6 w\"] Ke7 Ka5 Ke8");
    assert_says(&output, &["1. Ke7 {[%eval #1]} 1... Ka5 {[%eval #1]} 2. Ke8 {[%eval #0]} 1-0"]);
    assert_says(&annotated("[FEN \"k5/6/6/6/6/6/6/K5 b - - 99 60\"] Ka7"), &["{[%eval 0.00]} 1/2-1/2"]);
}

#[test]
fn what_was_given_is_kept_and_a_second_analysis_adds_nothing() {
    let given =
        THROWN.replace("1. c5", "[Mine \"é\"] {Start} 1. c5! $14 {[%clk 0:01:00] [%eval 9.99] Bold} (1. Ke6 {Back})");
    let once = annotated(&given);
    assert_says(&once, &["[Mine \"é\"]", "{Start} 1. c5! $14 {[%eval #-1]} {[%clk 0:01:00] Bold}", "(1. Ke6 {Back})"]);
    assert_eq!(annotated(&once), once);
}

#[test]
fn another_referees_result_is_kept_and_noted() {
    let shuffle = "Nc3 Nd6 Nd1 Nc8 Nc3 Nd6 Nd1 Nc8";
    assert_says(
        &annotated(&format!("{shuffle} 0-1")),
        &["[Result \"0-1\"]", "{By the rules the result is 1-0 repetition.}"],
    );
    let played_on = annotated(&format!("{shuffle} d4"));
    assert_eq!(played_on.matches("[%eval ").count(), 9);
    assert!(played_on.trim_end().ends_with('*'));
}

#[test]
fn the_number_of_threads_and_the_spelling_change_nothing() {
    let folder = Folder::new();
    let moves = "d2d4 c7c5 e2e4 c5d4 a2a3";
    let one = analyse(&folder, &["-", "--threads", "1"], moves).stdout;
    assert_eq!(one.matches("[%eval ").count(), 5);
    assert_eq!(folder.run(&["analyze", "-", "--nodes", "2000", "--threads", "3"], moves).stdout, one);
    assert_eq!(folder.run(&["analyse", "-", "--movetime", "1"], moves).stdout.matches("[%eval ").count(), 5);
}

#[test]
fn a_bad_game_is_reported_and_the_others_are_analysed() {
    let folder = Folder::new();
    folder.write("games.pgn", "1. d4 *\n1. e4\nNf3 *\n1. f4 *\n");
    let run = analyse(&folder, &["games.pgn"], "");
    assert_eq!(run.stderr, "error: games.pgn: game 2 is left out: line 3: move 1... Nf3: illegal in this position\n");
    assert_says(&run.stdout, &["1. d4", "1. f4"]);
    assert_eq!(run.status, 1);
    for (file, error) in [
        ("-", "standard input holds no game or position"),
        ("none.pgn", "cannot read none.pgn"),
        (".", "cannot read ."),
    ] {
        let run = analyse(&folder, &[file], "");
        assert_says(&run.stderr, &[error]);
        assert_eq!(run.status, 2);
    }
}

#[test]
fn the_page_holds_every_position_and_keeps_text_as_text() {
    let folder = Folder::new();
    let game = format!("[White \"<img src=x>\"] [Event \"a&b\"] {THROWN} {{</script><img>}} (1... Kb1 {{<img>}})");
    assert_eq!(analyse(&folder, &["-", "--html", "page.html"], &game).status, 0);
    let page = folder.read("page.html");
    assert!(!page.contains("<img"));
    assert_eq!(page.matches("</script>").count(), page.matches("<script ").count());
    assert_says(&page, &[r#""\u003cimg src=x>""#, r#""mark":"Blunder","uci":"e7"#, "6/4K1/6/2P3/6/6/6/k5 w"]);
}

#[test]
fn the_page_has_every_style_sheet_in_the_order_of_the_index() {
    let sources = Path::new(env!("CARGO_MANIFEST_DIR")).join("web/page");
    let index = fs::read_to_string(sources.join("index.html")).unwrap();
    let mut sheets: Vec<_> = fs::read_dir(sources.join("style")).unwrap().map(Result::unwrap).collect();
    sheets.sort_by_key(|sheet| index.find(&format!("style/{}", sheet.file_name().display())).unwrap());
    let mut styles = String::new();
    for sheet in sheets {
        styles += &format!("<style>\n{}</style>\n", fs::read_to_string(sheet.path()).unwrap());
    }

    let folder = Folder::new();
    assert_eq!(analyse(&folder, &["-", "--html", "page.html"], THROWN).status, 0);
    assert!(folder.read("page.html").contains(&styles));
}

#[test]
fn a_page_replaces_only_a_page() {
    let folder = Folder::new();
    folder.write("game.pgn", THROWN);
    let write_to = |page| analyse(&folder, &["game.pgn", "--html", page], "").status;
    assert_eq!(write_to("page.html"), 0);
    assert_eq!(write_to("page.html"), 0);
    assert_eq!(write_to("game.pgn"), 2);
    assert_eq!(folder.read("game.pgn"), THROWN);
    assert_eq!(folder.read("page.html").matches(GAME).count(), 1);
}

#[test]
fn a_new_analysis_replaces_the_notes_of_an_old_one() {
    let old = THROWN.replace("1. c5 Ka1", "1. c5? {Mistake. Ke6 was better (0.28).} (1. Ke6 Ka3) Ka1");
    assert_eq!(annotated(&old), annotated(THROWN));
}

#[test]
fn words_that_resemble_a_reviews_note_are_kept() {
    let words = "{Mistake. Ke6 was better (obviously).}";
    assert_says(&annotated(&THROWN.replace("c5", &format!("c5 {words}"))), &[words]);
}

#[test]
fn the_page_outlives_bad_input_and_a_closed_output() {
    let folder = Folder::new();
    folder.write("games.pgn", "1. d4 *\n1. e4 (1. f4!) *\n");
    let mut analysis = Command::new(env!("CARGO_BIN_EXE_crossroads"));
    analysis.args(["analyse", "games.pgn", "--nodes", "1", "--html", "page.html"]).current_dir(folder.path());
    let (reader, writer) = io::pipe().unwrap();
    drop(reader);
    assert!(analysis.stdout(writer).status().unwrap().success());
    assert_eq!(analyse(&folder, &["-", "--html", "page.html"], "hello world").status, 1);
    assert_says(&folder.read("page.html"), &[GAME, GAME, r#""san":"f4""#]);
}

#[test]
fn one_position_gives_its_best_lines_or_its_ending() {
    let lines = |fen, count| analyse(&Folder::new(), &["--fen", fen, "--multipv", count], "");
    let output = lines("6/6/6/6/6/k5/6/4K1 b", "4").stdout;
    assert_says(&output, &["1", "#-2", "0%", "1... K", "2. K", "#-2", "#-3", "#-4", "Depth "]);
    assert_eq!(output.lines().count(), 6);
    assert_says(&lines("k5/6/1Q4/6/6/6/6/5K b", "1").stdout, &["White wins by stalemate"]);
    assert_says(&lines("8/8", "1").stderr, &["its height must be 8"]);
}

#[cfg(target_os = "linux")]
#[test]
fn threads_that_do_not_fit_in_memory_are_refused() {
    let folder = Folder::new();
    folder.write("game.pgn", "1. d3 c6 2. e3 b6 3. f3 a6 *\n".repeat(20));
    // With one arena for malloc, the threads start and it is their tables that do not fit.
    let limited = "ulimit -v 1000000 && MALLOC_ARENA_MAX=1 exec \"$0\" analyse --threads 64 game.pgn";
    let mut shell = Command::new("sh");
    shell.args(["-c", limited, env!("CARGO_BIN_EXE_crossroads")]).current_dir(folder.path());
    let output = shell.output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert_says(&String::from_utf8(output.stderr).unwrap(), &["error: too many threads: cannot allocate"]);
}
