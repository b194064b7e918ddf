//! `crossroads play`, driven through its standard input.

use super::{Folder, assert_says};

const PLAY: [&str; 3] = ["play", "--movetime", "10"];
/// White wins by `Ke8`. After any move that keeps the king on rank 7, Red wins first.
const RACE: &str = "6/4K1/6/6/2P3/6/k5/6 w";

fn play_in(folder: &Folder, args: &[&str], input: &str) -> String {
    let run = folder.run(&[&PLAY, args].concat(), input);
    assert_eq!((run.status, run.stderr.as_str()), (0, ""));
    run.stdout
}

fn play(fen: &str, input: &str) -> String {
    play_in(&Folder::new(), &["--fen", fen], input)
}

fn resume(pgn: &str, args: &[&str], input: &str) -> String {
    let folder = Folder::new();
    folder.write("game.pgn", pgn);
    play_in(&folder, &[&["--resume", "game.pgn"], args].concat(), input)
}

#[test]
fn the_board_shows_goals_river_last_move_and_check_from_the_players_side() {
    let board = "
 1  K  .  .  .  .  .   Red's goal
 2  .  .  .  .  .  .
 3  .  .  . [.] . [V]
 4  .  .  .  .  .  .
    ~  ~  ~  ~  ~  ~   river
 5  .  .  .  .  .  .
 6  .  .  .  .  .  .
 7  .  .  .  .  .  .
 8  .  .  .  .  . *k*  White's goal
    f  e  d  c  b  a

You are in check.
1...> ";
    let output = resume("[FEN \"k5/6/6/6/6/2V3/6/5K w\"] 1. Va3+", &[], "");
    let trimmed = |text: &str| text.lines().map(str::trim_end).collect::<Vec<_>>().join("\n");
    assert!(trimmed(&output).ends_with(&trimmed(board)), "{output}");
}

#[test]
fn colour_is_used_only_where_it_is_wanted() {
    let coloured = |variables: &[&str]| Folder::new().run_with(variables, &PLAY, "").stdout.contains('\x1b');
    assert!(!coloured(&[]));
    assert!(coloured(&["CLICOLOR_FORCE"]));
    assert!(!coloured(&["CLICOLOR_FORCE", "NO_COLOR"]));
}

#[test]
fn a_refused_move_says_why() {
    let start = "bknhcv/pppooo/6/6/6/6/OOOPPP/VCHNKB w";
    let open = "k3c1/6/1p4/6/6/4N1/O2P2/1C2K1 w";
    for (fen, text, reason) in [
        (start, "Hb3", "the horse's leg on c2 is blocked"),
        (start, "c1 d3", "the horse's leg on c2 is blocked"),
        (start, "a3", "a move with no letter is a pawn's, so the soldier's is Oa3"),
        (start, "Va4", "the chariot's way is blocked on a2"),
        (start, "Cb4", "a cannon jumps only to capture, and b2 is in the way"),
        (start, "CXB8", "a cannon jumps exactly one piece, not 2"),
        (start, "Ke2", "your own pawn is on e2"),
        (start, "Ke3", "a king takes one step in any direction"),
        (start, "Qd4", "you have no queen that fits this move"),
        (start, "d7d6", "you have no piece on d7"),
        (start, "dxe3", "a pawn moves diagonally only to capture, and there is no en passant"),
        (start, "g4", "not a move such as d4, Oa3 or d2d4 on files a to f"),
        (start, "é4", "not a move such as d4, Oa3 or d2d4 on files a to f"),
        (start, "Xe4", "not a move such as d4, Oa3 or d2d4 on files a to f"),
        (start, "1. Ke2", "your own pawn is on e2"),
        (start, "castle", "neither a move nor a command. Try `help`"),
        (open, "Cxb6", "a cannon needs a screen to capture"),
        (open, "Ob2", "a soldier steps sideways only once it is across the river"),
        (open, "d4", "your king would be in check from the cannon on e8"),
        ("k5/4P1/6/6/6/6/6/K5 w", "e8=N", "a pawn promotes only to a queen"),
        ("k5/6/6/1O1O2/6/6/6/K5 w", "Oc5", "ambiguous, as it could be b5c5 or d5c5"),
    ] {
        assert_says(&play(fen, text), &[&format!("1.> {text}: {reason}. 1.> ")]);
    }
}

#[test]
fn every_ending_is_named() {
    for (fen, mv, ending) in [
        (RACE, "Ke8", "1-0: White wins the race"),
        (RACE, "c5", "0-1: Red wins the race"),
        ("k5/4P1/1K4/6/6/6/6/6 w", "e7e8", "1-0: White wins by checkmate"),
        ("k5/6/6/1Q4/6/6/6/K5 w", "Qb6", "1-0: White wins by stalemate"),
        ("k5/6/6/6/6/6/6/K5 w - - 99 60", "Ka2", "1/2-1/2: a draw, after fifty moves"),
        (RACE, "resign", "0-1: Red wins, as White resigns"),
    ] {
        assert_says(&play(fen, &format!("{mv}\nhint")), &[ending, "The game is over"]);
    }
}

#[test]
fn a_losing_repetition_must_be_typed_twice_in_a_row() {
    let shuffle = "Nc3 Nd6 Nd1 Nc8 Nc3 Nd6 Nd1";
    let output = resume(shuffle, &[], "Nc8\nmoves\nNc8\nd6c8");
    assert_says(&output, &["a third time", "knight", "a third time", "1-0: White wins by repetition"]);
}

#[test]
fn hint_moves_rules_and_help_answer() {
    let output = play("6/4K1/2v3/6/2P3/6/k5/3v1v w", "HINT\r\n\r\nmoves\nrules\nhelp");
    assert_says(&output, &["Try Ke8 (e7e8).", "pawn     c5   king     Ke8 1.>", "C  cannon", "save [FILE]"]);
}

#[test]
fn undo_returns_to_the_players_last_turn() {
    let output = play(RACE, "undo\nc5\nundo\nresign\nundo\nKe8\nundo\nKd8");
    let steps = ["no move to take back", "Red wins the race", "1.> ", "resigns", "White wins", "1.> ", "White wins"];
    assert_says(&output, &steps);
    let output = play_in(&Folder::new(), &["--side", "Red", "--level", "-5"], "undo");
    assert_says(&output, &["You play Red against level -5", "White plays 1. ", "1...> You have no move to take back"]);
}

#[test]
fn a_saved_game_resumes_with_its_side_and_level() {
    let folder = Folder::new();
    let output = play_in(&folder, &["--side", "red", "--level", "-3"], "Of6\nquit\nsave \"~/my game.pgn\"\nquit\nhelp");
    assert_says(&output, &["The game is not saved", "Saved as "]);
    assert!(!output.contains("hint"));
    let output = play_in(&folder, &["--resume", "my game.pgn"], "resign\nsave");
    assert_says(&output, &["You play Red against level -3", "2...> ", "Saved as my game.pgn"]);
    assert_says(&folder.read("my game.pgn"), &["[Black \"Player\"]", "Of6 2. ", "1-0"]);
    assert_says(&play_in(&folder, &["--resume", "my game.pgn"], ""), &["The game ended 1-0"]);
}

#[test]
fn saving_loses_nothing() {
    let folder = Folder::new();
    folder.write("crossroads-game.pgn", "[White \"René\"] 1. d4 {mine} c5");
    let output = play_in(&folder, &[], "save crossroads-game.pgn\nsave no/such.pgn\nsave");
    assert_says(&output, &["Not saved: that file exists", "Not saved: ", "Saved as crossroads-game-2.pgn"]);
    play_in(&folder, &["--resume", "crossroads-game.pgn"], "dxc5\nsave");
    assert_says(&folder.read("crossroads-game.pgn"), &["René", "1. d4 {mine} 1... c5 2. dxc5"]);
}

#[test]
fn a_file_that_cannot_be_resumed_is_explained() {
    let folder = Folder::new();
    for (pgn, cause) in [("", "no game"), ("d4 * e4 *", "more than one game"), ("\nd4 d4", "line 2: move 1... d4")] {
        folder.write("game.pgn", pgn);
        let run = folder.run(&["play", "--resume", "game.pgn"], "");
        assert_eq!(run.status, 2);
        assert_says(&run.stderr, &["cannot resume game.pgn", cause]);
    }
}

#[test]
fn notes_that_a_save_cannot_keep_stay_in_their_file() {
    let folder = Folder::new();
    let notes = "# my notes\n[EngineLevel \"999\"]\n1. d4 c5 *";
    folder.write("game.pgn", notes);
    assert_says(&play_in(&folder, &["--resume", "game.pgn"], "save"), &["level 20.", "Saved as crossroads-game.pgn"]);
    assert_eq!(folder.read("game.pgn"), notes);
}

#[test]
fn a_file_in_a_guessed_encoding_is_never_replaced() {
    let folder = Folder::new();
    let windows_1250 = b"[White \"\xa3ukasz\"] 1. d4 c5 *";
    folder.write("game.pgn", windows_1250);
    let output = play_in(&folder, &["--resume", "game.pgn"], "save game.pgn\nsave");
    assert_says(&output, &["Not saved: that file exists", "Saved as crossroads-game.pgn"]);
    assert_says(&folder.read("crossroads-game.pgn"), &["[White \"Łukasz\"]"]);
    assert_eq!(std::fs::read(folder.0.path().join("game.pgn")).unwrap(), windows_1250);
}

#[test]
fn an_unsaved_game_is_printed_when_the_input_ends() {
    assert_says(&play(RACE, "Ke8"), &["The game is not saved", RACE, "1. Ke8 1-0"]);
}

#[test]
fn the_position_is_scored_written_and_turned_around() {
    let output = play(RACE, "eval\nfen\nflip\n");
    let replies = ["#1 from White's side", "Your chances are 100%.", "6/4K1/6/6/2P3/6/k5/6 w - - 0 1"];
    assert_says(&output, &[&["a  b  c"], &replies[..], &["f  e  d"]].concat());
}
