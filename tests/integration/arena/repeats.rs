//! Runs whose games would come round again.

use std::collections::HashSet;

use super::{Desk, book_moves};

const DUEL: &str = "match -engine name=a depth=2 -engine name=b depth=1 -each cmd=US";

#[test]
fn copies_decide_nothing_and_end_the_run() {
    let desk = Desk::new();
    desk.write("book.txt", "d3 c6\ne3 b6\nf3 a6\nNc3 Nd6");
    for flags in ["", "-like fastchess", "-like cutechess -games 2 -repeat"] {
        let line = format!("{DUEL} -openings file=book.txt -sprt elo0=0 elo1=10 -recover {flags}");
        let estimates = |out: &str| -> Vec<String> {
            let last = |label| out.lines().rfind(|line| line.starts_with(label)).map(String::from);
            ["Elo", "SPRT", "LLR"].into_iter().filter_map(last).collect()
        };
        let long = desk.run(&format!("{line} -rounds 200"));
        assert_eq!(estimates(&long.out), estimates(&desk.report(&format!("{line} -rounds 4"))), "{flags}");
        assert_eq!((long.status, long.out.matches("Finished game").count()), (Some(0), 8 + 16), "{flags}");
        assert!(long.err.contains("its openings give nothing new: 16 games repeat"), "{}", long.err);
    }
}

#[test]
fn a_seed_gives_the_default_openings_in_one_order() {
    let desk = Desk::new();
    desk.report(&format!("{DUEL} -srand 7 -games 1 -rounds 30 -maxmoves 1 -pgnout g.pgn"));
    let openings = book_moves(&desk.read("g.pgn"));
    assert_eq!(openings[..2], ["e3 c6 d4 a6 Oa3 Of6 Be2 Od6", "e3 Oe6 d4 Oe5 Nc3 Ne7 Oa3 b6"]);
    assert_eq!(HashSet::<&String>::from_iter(&openings).len(), 30);
}

#[test]
fn a_knockouts_tie_break_ends() {
    let desk = Desk::new();
    desk.write("book.epd", "6/4K1/k5/6/6/6/P5/6 w");
    for seed in 0..3 {
        let run = desk.run(&format!("{DUEL} -tournament knockout -openings file=book.epd -srand {seed}"));
        assert_eq!(run.out.matches("Finished game").count(), 2 + 20);
        assert!(
            run.out.ends_with("The knockout is won by a\n")
                && run.err.contains("a goes through as the engine given first")
        );
    }
}
