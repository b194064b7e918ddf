//! FENs and moves as people write them.

use crossroads::{ParseMoveError, Position};
use fastrand::Rng;

const START: &str = "bknhcv/pppooo/6/6/6/6/OOOPPP/VCHNKB w - - 0 1";

fn rewritten(fen: &str) -> String {
    fen.parse::<Position>().unwrap_or_else(|error| panic!("{fen:?}: {error}")).to_string()
}

#[test]
fn lenient_forms_are_read_as_meant() {
    let board = START.split(' ').next().unwrap();
    for fields in
        ["", " w", " W", " w - -", " w 0 1", " w KQkq - 0 1", " w - e3 0 1", " w - - 0 0", "\tw  -\t- 0 1\r\n"]
    {
        assert_eq!(rewritten(&format!("{board}{fields}")), START);
    }
    for fen in [format!("\"{START}\""), format!("\u{feff} {START} "), START.replace('V', "R").replace('v', "r")] {
        assert_eq!(rewritten(&fen), START);
    }
    assert_eq!(rewritten("k5/6/5+p/6/6/6/1+P4/K5 B 7 31"), "k5/6/5q/6/6/6/1Q4/K5 b - - 7 31");
}

#[test]
fn operations_may_follow_and_give_the_counters() {
    for rest in [
        "- - hmvc 7; fmvn 31;",
        "- - hmvc 7 fmvn 31",
        "- - bm #2; id \"a; b\" hmvc 7; fmvn 31",
        "- - 7 31;",
        "– - 7 31",
        "— 7 31",
        "– – hmvc 7; fmvn 31; id “a”",
        "- - 7 31 ;D1 3 ;D2 9",
        "- - 7 31 bm Ka7",
        "- - 7 31; solution Ka7; c0 \"from k5/6/6/6/6/6/6/K5\";",
        "- - 7; fmvn 31",
    ] {
        assert_eq!(rewritten(&format!("k5/6/6/6/6/6/6/K5 b {rest}")), "k5/6/6/6/6/6/6/K5 b - - 7 31");
    }
}

#[test]
fn any_mix_of_sixteen_pieces_is_valid() {
    let fen = "kqqqqq/qqqqqq/qqqq2/6/6/2OOOO/OOOOOO/OOOOOK w - - 0 1";
    assert_eq!(rewritten(fen), fen);
}

#[test]
fn a_refusal_names_the_cause() {
    for (fen, cause) in [
        ("", "empty"),
        ("1. k5/6/6/6/6/6/6/K5 w", "'1.' stands before the FEN"),
        ("0,k5/6/6/6/6/6/6/K5 w - - 0 1", "'0' stands before the FEN"),
        ("race\tk5/6/6/6/6/6/6/K5 w", "'race' stands before the FEN"),
        ("k5/6/6/6/6/6/K5 w", "7 ranks"),
        ("k5/6/6/6/6/6/6/6/K5 w", "9 ranks"),
        ("k5/6/6/5/6/6/6/K5 w", "rank 5 has 5 files"),
        ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w", "rank 8 has 8 files"),
        ("k5/6/6/X5/6/6/6/K5 w", "'X'"),
        ("k5/6/6/+N5/6/6/6/K5 w", "'+'"),
        ("6/6/6/6/6/6/6/K5 w", "Red has 0 kings"),
        ("k5/6/6/6/6/6/6/K4K w", "White has 2 kings"),
        ("k4P/6/6/6/6/6/6/K5 w", "pawn stands on f8"),
        ("k5/6/6/6/6/6/6/K4P w", "pawn stands on f1"),
        ("k5/6/6/6/6/OOOOO1/OOOOOO/OOOOOK w", "White has 17 pieces"),
        ("k5/6/6/p5/6/6/C5/K5 w", "Red is in check"),
        ("6/6/6/kK4/6/6/6/6 b", "White is in check"),
        ("k4K/6/6/6/6/6/6/6 w", "already home"),
        ("k5/6/6/6/6/6/6/K5 r", "ambiguous"),
        ("k5/6/6/6/6/6/6/K5 x", "side to move"),
        ("k5/6/6/6/6/6/6/K5 w - - -1 1", "halfmove clock"),
        ("k5/6/6/6/6/6/6/K5 w - - 0 99999999999", "move number"),
        ("k5/6/6/6/6/6/6/K5 w - - 0 1 more", "'more'"),
        ("k5/6/6/6/6/6/6/K5 w - - 0 1 moves a1a2", "moves follow"),
        ("k5/6/6/6/6/6/6/K5 w - - id x; Ka2 Ka7", "moves follow"),
        ("k5/6/6/6/6/6/6/K5; b", "'b'"),
        ("k5/6/6/6/6/6/6/K5 w - - dm 1;\nk5/6/6/6/6/6/6/1K4 w - - dm 2;", "a second position"),
        ("k5/6/6/6/6/6/6/K5 w - - fmvn five;", "fmvn needs a number"),
        ("k5/6/6/6/6/6/K5 w - - fmvn 5;", "7 ranks"),
    ] {
        let message = fen.parse::<Position>().expect_err(fen).to_string();
        assert!(message.contains(cause), "{fen:?} gave {message:?}");
    }
}

#[test]
fn a_damaged_fen_is_refused_or_survives_a_round_trip() {
    let mut rng = Rng::with_seed(1);
    let noise: Vec<char> = "0123456789/ +-wbkKpPqQcChHé\0".chars().collect();
    let mut accepted = 0;
    for _ in 0..20_000 {
        let mut text: Vec<char> = START.chars().collect();
        let at = rng.usize(..text.len());
        // Insert one or two characters, sometimes in place of one that was there.
        let removed = at..at + rng.usize(..2);
        let inserted = rng.choose_multiple(noise.iter().copied(), 1 + at % 2);
        text.splice(removed, inserted);
        if let Ok(position) = String::from_iter(text).parse::<Position>() {
            assert_eq!(position.to_string().parse(), Ok(position));
            accepted += 1;
        }
    }
    assert!(accepted > 100);
}

#[test]
fn moves_are_read_in_every_spelling() {
    let position: Position = "6/4P1/k5/6/6/6/3P2/K5 w".parse().unwrap();
    let read = |text| position.parse_move(text).map(|mv| mv.to_string());
    for text in ["d2d4", "D2D4", "d2-d4"] {
        assert_eq!(read(text).as_deref(), Ok("d2d4"));
    }
    for text in ["e7e8", "e7e8q", "e7e8Q", "e7e8=Q", "e7e8+"] {
        assert_eq!(read(text).as_deref(), Ok("e7e8q"));
    }
    for text in ["", "0000", "d2", "g2g4", "d2d9", "dé2d4"] {
        assert_eq!(read(text), Err(ParseMoveError::Unreadable));
    }
    for text in ["d2d5", "d2d4q", "a6a5", "a1a1"] {
        assert_eq!(read(text), Err(ParseMoveError::Illegal));
    }
    assert_eq!(read("e7e8n"), Err(ParseMoveError::Underpromotion));
}
