//! No game in a match's file is lost.

use std::fs::{self, File};

use super::Desk;

const MATCH: &str = "match -each depth=1 -srand 1 -maxmoves 60 -pgnout g.pgn -resume";

#[test]
fn a_finished_file_is_left_as_it_was_saved() {
    let desk = Desk::new();
    let command = format!("{MATCH} -rounds 2");
    let report = desk.report(&command);
    let pgn = desk.read("g.pgn");
    for saved in [
        pgn.replace('\n', "\r"),
        pgn.replace('\n', "\r\n"),
        pgn.replace("1-0", "1–0").replace("0-1", "0–1"),
        pgn.replace("\n\n", "\n"),
        format!("\u{feff}My match\n{}", pgn.trim_end()),
    ] {
        desk.write("g.pgn", &saved);
        assert_eq!(desk.report(&command), report);
        assert_eq!(desk.run(&format!("{command} -maxmoves 9")).status, Some(2));
        assert!(desk.read("g.pgn") == saved);
    }
}

#[test]
fn only_this_matchs_torn_game_is_cut_and_its_text_is_kept() {
    let desk = Desk::new();
    let command = format!("{MATCH} -rounds 1");
    desk.report(&command);
    let pgn = desk.read("g.pgn");
    let second = pgn.rfind("[Event ").unwrap();
    for (length, aside) in [(pgn.len() - 30, "g.pgn.torn"), (second + 40, "g.pgn-2.torn")] {
        desk.write("g.pgn", &pgn[..length]);
        assert_eq!(desk.run(&format!("{command} -maxmoves 9")).status, Some(2));
        assert!(desk.read("g.pgn") == pgn[..length] && !desk.path(aside).exists());

        assert!(desk.run(&command).err.contains(aside));
        assert!(desk.read(aside) == pgn[second..length]);
        assert_eq!(desk.game_numbers("g.pgn"), [1, 2]);
    }

    let torn = &pgn[..pgn.len() - 30];
    desk.write("g.pgn", torn);
    desk.report(&format!("{command} -each name=stranger"));
    assert!(desk.read("g.pgn").starts_with(torn));
    assert_eq!(desk.run("report g.pgn").out.matches("stranger").count(), 2);
}

#[test]
fn a_file_in_use_is_refused_by_name() {
    let desk = Desk::new();
    let file = File::create(desk.path("g.pgn")).unwrap();
    file.lock().unwrap();
    let run = desk.run(MATCH);
    assert!(run.status == Some(2) && run.err.contains("g.pgn: another process is writing"), "{}", run.err);
}

#[test]
fn an_unfinished_match_is_no_success_with_the_output_closed() {
    let desk = Desk::new();
    let (_, closed) = std::io::pipe().unwrap();
    let output = desk.command(MATCH).stdout(closed).output().unwrap();
    assert_eq!((output.status.code(), desk.game_numbers("g.pgn")), (Some(141), vec![1]));
}

#[test]
fn no_command_reads_its_own_output() {
    let desk = Desk::new();
    desk.write("g.pgn", "1. d4 1-0\n");
    for line in ["analyse g.pgn", "analyse -", "report g.pgn"] {
        let (input, output) = (File::open(desk.path("g.pgn")), File::options().append(true).open(desk.path("g.pgn")));
        let run = desk.command(line).stdin(input.unwrap()).stdout(output.unwrap()).output().unwrap();
        assert!(String::from_utf8_lossy(&run.stderr).contains("it is also the output"), "{run:?}");
        assert_eq!(fs::read(desk.path("g.pgn")).unwrap(), b"1. d4 1-0\n");
    }
}
