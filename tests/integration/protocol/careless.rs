//! Input as people really send it, read as meant and with no complaint.

use super::harness::*;

/// Checks that each of `forms` sets up the same board as `clean`.
#[track_caller]
fn assert_reads_as(clean: &str, forms: &[impl AsRef<[u8]>]) {
    let expected = run(format!("{clean}\nd"));
    assert!(expected.errors().is_empty(), "{expected:?}");
    for form in forms {
        assert_eq!(run([form.as_ref(), b"\nd"].concat()), expected, "{:?}", String::from_utf8_lossy(form.as_ref()));
    }
}

#[test]
fn layout_case_comments_and_junk_do_not_matter() {
    assert_reads_as(
        "position startpos moves d2d4 c7c5",
        &[
            "position startpos moves d2d4 c7c5\r",
            "\u{feff}position startpos moves d2d4 c7c5",
            "\n\n \tposition\tstartpos   moves\u{a0}d2d4 c7c5 \n",
            "# go\ndebug on\rposition startpos moves d2d4 c7c5 # a2a3",
            "joho > position startpos moves d2d4 c7c5",
            "POSITION StartPos MOVES D2D4 C7c5",
            "position startpos d2-d4 c7-c5",
            "startpos moves d2d4 c7c5",
        ],
    );
    assert_reads_as("", &["position startpos moves ", "position startpos moves"]);
}

#[test]
fn other_encodings_are_read() {
    let clean = "position startpos moves d2d4";
    let utf16 = format!("\u{feff}{clean}\r\n").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_reads_as(clean, &[utf16, [b"# caf\xe9\n", clean.as_bytes()].concat()]);
}

#[test]
fn promotions_have_many_spellings() {
    let forms = ["e7e8", "e7e8Q", "e7e8=Q", "e7e8+", "E7-E8q"].map(|mv| format!("position fen {PROMOTION} moves {mv}"));
    assert_reads_as("position fen 4Q1/6/k5/6/6/6/6/4K1 b", &forms);
}

#[test]
fn fens_have_many_spellings() {
    assert_reads_as(
        "position fen 4Q1/6/k5/6/6/6/6/1V2K1 w - - 0 1 moves e1e2",
        &[
            "position 4Q1/6/k5/6/6/6/6/1V2K1 w - - 0 1 moves e1e2",
            "position fen 4Q1/6/k5/6/6/6/6/1V2K1 w - - 0 1 e1e2",
            "position fen 4Q1/6/k5/6/6/6/6/1V2K1 e1e2",
            "position fen \"4Q1/6/k5/6/6/6/6/1V2K1 w - - 0 1\" moves e1e2",
            "position '4Q1/6/k5/6/6/6/6/1V2K1 W' e1-e2",
            "position fen 4+P1/6/k5/6/6/6/6/1R2K1 w KQkq e3 moves e1e2",
            "position sfen 4Q1/6/k5/6/6/6/6/1V2K1 b - 1 moves e1e2",
        ],
    );
    let crowded = "kccccc/hhhhhh/oooo2/6/6/2OOOO/NNNNNN/BBBBBK b";
    assert_legal(crowded, run(format!("position fen {crowded}\ngo depth 2")).best_move());
}

#[test]
fn a_line_of_epd_serves_as_a_fen() {
    let fen = "4Q1/6/k5/6/6/6/6/1V2K1 w - -";
    let forms = [
        "hmvc 3; fmvn 5; moves e1e2",
        "hmvc 3; fmvn 5 moves e1e2",
        "hmvc 3; fmvn 5; e1e2 # a note; moves a6a5",
        "3 5;D1 30 ;D2 99 moves e1e2",
        "3 5 bm b1b2; pv b1b2 a6a5 moves e1e2",
        "3 5 bm #2; id \"game #3; moves b1b2\" moves e1e2",
        "3 5; c0 two moves win; moves e1e2",
    ];
    assert_reads_as(&format!("position fen {fen} 3 5 e1e2"), &forms.map(|rest| format!("position fen {fen} {rest}")));
    let forms = ["hmvc 3; fmvn 5 moves ", "3 5 bm e1e2", "3 5 id \"x\""];
    assert_reads_as(&format!("position fen {fen} 3 5"), &forms.map(|rest| format!("position fen {fen} {rest}")));
    let setboard = format!("xboard\nsetboard {fen} bm #2; hmvc 3; fmvn 5; id \"x\"");
    assert_reads_as(&format!("xboard\nsetboard {fen} 3 5"), &[setboard]);
}

#[test]
fn options_have_many_spellings() {
    let reply = run("SetOption NAME multipv VALUE 2.0\nsetoption name uci_showwdl value True\n\
                     setoption name clear hash value true\nsetoption name uci_variant value DualChess\nGO Depth 1");
    assert!(reply.errors().is_empty() && reply.only("info string variant ").starts_with("dualchess "));
    assert_eq!(reply.all("info depth").iter().filter(|line| line.contains(" wdl ")).count(), 2);
}

#[test]
fn on_any_limit_a_win_in_one_is_taken_and_a_loss_in_one_is_stopped() {
    for limits in [
        "depth 0",
        "depth -3",
        "depth 1.5",
        "nodes 0",
        "movetime 0",
        "movetime -1",
        "movetime 0.5",
        "wtime 0 btime 0",
        "wtime -20 btime -20 winc -1 binc -1 movestogo -1",
        "wtime 500 btime 60000",
        "depth 99999999999999999999999",
        "nodes 1e400",
        "movetime 18446744073709551616",
        "wtime 1e30 btime 1e30 winc 1e30 binc 1e30 movestogo 1e30",
    ] {
        let reply = run(format!("position fen {WIN_IN_ONE}\ngo {limits}"));
        assert!(reply.best_move().ends_with('8') && number(reply.last_info(), "mate") == 1, "{limits}: {reply:?}");
        let reply = run(format!("position fen 5V/6/6/6/6/4K1/k5/6 w\ngo {limits}"));
        assert_eq!(reply.best_move(), "f8f1", "{limits}");
    }
    assert_legal(START, run("go movetime 0").best_move());
}

#[test]
fn a_zero_beside_a_real_limit_means_not_set() {
    assert_eq!(number(run("go wtime 0 btime 0 nodes 0 movetime 0 mate 0 depth 7").last_info(), "depth"), 7);
}

#[test]
fn a_long_move_list_is_read_to_its_end() {
    let reply = run(format!("position startpos moves {} d2d4\nd", [SHUFFLE; 2500].join(" ")));
    assert_eq!(reply.only("Fen: "), "bknhcv/pppooo/6/6/3P2/6/OOO1PP/VCHNKB b - - 0 5001");
}
