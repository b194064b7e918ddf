//! The subcommands of `crossroads tablebase`.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use crossroads::{Color, Piece, Position, PositionBuilder, Square, TableValue, Tablebase};
use tempfile::TempDir;

use super::sample;

struct Run {
    status: i32,
    stdout: String,
    stderr: String,
}

fn tablebase(command: &str, folder: impl AsRef<Path>, args: &[&str]) -> Run {
    let mut program = Command::new(env!("CARGO_BIN_EXE_crossroads"));
    let output = program.args(["tablebase", command]).arg(folder.as_ref()).args(args).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { status: output.status.code().unwrap(), stdout: text(output.stdout), stderr: text(output.stderr) }
}

/// A folder with every table of up to three pieces.
pub fn three_pieces() -> &'static Path {
    static FOLDER: LazyLock<PathBuf> = LazyLock::new(|| {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("three-pieces");
        let _ = fs::remove_dir_all(&folder);
        assert_eq!(tablebase("generate", &folder, &["--pieces", "3"]).status, 0);
        folder
    });
    &FOLDER
}

fn file_names(folder: impl AsRef<Path>) -> Vec<String> {
    let mut names: Vec<_> =
        fs::read_dir(folder).unwrap().map(|file| file.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn every_entry_agrees_with_its_successors() {
    let run = tablebase("verify", three_pieces(), &[]);
    assert_eq!((run.status, run.stdout.as_str()), (0, "9 right, with 489333 positions; 0 not\n"));
}

/// Two pieces beside the kings bring in the screen, the leg, and a capture that promotes.
#[test]
fn a_table_of_four_pieces_agrees_too() {
    let folder = TempDir::new().unwrap();
    let list = tablebase("generate", &folder, &["--pieces", "2", "--material", "kpvkc", "--list"]).stdout;
    assert_eq!(list, "KvK\nKQvK\nKCvK\nKPvK\nKQvKC\nKCvKP\n");
    assert_eq!(tablebase("generate", &folder, &["--pieces", "2", "--material", "KCvKH"]).status, 0);
    assert_eq!(file_names(&folder), ["KCvK.xtb", "KCvKH.xtb", "KHvK.xtb", "KvK.xtb"]);
    assert_eq!(tablebase("verify", &folder, &["--material", "KHvKC"]).status, 0);
}

/// Every legal position of the two kings alone.
fn bare_king_positions() -> Vec<Position> {
    let mut positions = Vec::new();
    for white in Square::all() {
        for red in Square::all() {
            let kings =
                PositionBuilder::new().piece(Color::White, Piece::King, white).piece(Color::Black, Piece::King, red);
            for color in Color::ALL {
                positions.extend(kings.clone().side_to_move(color).build().ok());
            }
        }
    }
    positions
}

fn successor_keys(position: &Position) -> Vec<u64> {
    let mut keys = Vec::new();
    for mv in position.legal_moves() {
        let mut next = position.clone();
        next.play(mv).unwrap();
        keys.push(next.key());
    }
    keys
}

/// The values of the decided positions, by key. This iterates forwards, with no symmetry and no backward move.
fn solve_naively(positions: &[Position]) -> HashMap<u64, TableValue> {
    const MAX_PLIES: u32 = 40;
    let graph: HashMap<_, _> = positions.iter().map(|position| (position.key(), successor_keys(position))).collect();
    let mut known = HashMap::new();
    for ply in 0..MAX_PLIES {
        let earlier = known.clone();
        for (key, successors) in &graph {
            if earlier.contains_key(key) {
                continue;
            }
            if successors.iter().any(|next| matches!(earlier.get(next), Some(TableValue::Loss(_)))) {
                known.insert(*key, TableValue::Win(ply));
            } else if successors.iter().all(|next| earlier.contains_key(next)) {
                known.insert(*key, TableValue::Loss(ply));
            }
        }
    }
    known
}

#[test]
fn the_tables_agree_with_a_naive_solver() {
    let positions = bare_king_positions();
    let known = solve_naively(&positions);
    let tables = Tablebase::open(three_pieces()).unwrap();
    for position in positions {
        let expected = known.get(&position.key()).copied().unwrap_or(TableValue::Undecided);
        assert_eq!(tables.probe(&position).unwrap(), Some(expected), "{position}");
    }
}

#[test]
fn shards_add_up_and_a_second_run_makes_only_what_is_missing() {
    let folder = TempDir::new().unwrap();
    assert_eq!(tablebase("generate", &folder, &["--pieces", "3", "--shard", "1/4", "--threads", "1"]).status, 0);
    assert_eq!(file_names(&folder), ["KBvK.xtb", "KPvK.xtb", "KQvK.xtb", "KvK.xtb"]);
    assert!(tablebase("generate", &folder, &["--pieces", "3"]).stdout.ends_with("5 made, 4 kept\n"));
    for name in file_names(three_pieces()) {
        assert!(fs::read(folder.path().join(&name)).unwrap() == fs::read(three_pieces().join(&name)).unwrap());
    }
    fs::write(folder.path().join("KOvK.xtb"), "mine").unwrap();
    let run = tablebase("generate", &folder, &["--pieces", "3"]);
    assert!(run.status == 2 && run.stderr.contains("KOvK.xtb: not a Crossroads endgame table"), "{}", run.stderr);
    assert_eq!(fs::read(folder.path().join("KOvK.xtb")).unwrap(), b"mine");
}

#[test]
fn verify_finds_wrong_values_behind_a_good_checksum() {
    let folder = TempDir::new().unwrap();
    fs::copy(sample().join("KvK.xtb"), folder.path().join("KvK.xtb")).unwrap();
    let mut knight = fs::read(three_pieces().join("KNvK.xtb")).unwrap();
    // The header's name, `KNvK`, starts at byte 16 and is not under the checksum.
    knight[17] = b'H';
    fs::write(folder.path().join("KHvK.xtb"), knight).unwrap();
    let run = tablebase("verify", &folder, &[]);
    assert_eq!(run.status, 1, "{}", run.stderr);
    assert!(run.stderr.contains("KHvK.xtb: ") && run.stderr.contains("is stored as"), "{}", run.stderr);
}

#[test]
fn probe_prints_the_value_and_then_each_move() {
    let run = tablebase("probe", three_pieces(), &["6/K5/6/6/6/6/5k/6", "w", "-", "-", "0", "1"]);
    assert_eq!(run.stdout, "win 1\na7a8 win 1\na7b8 win 1\na7a6 loss 2\na7b6 loss 2\na7b7 loss 2\n");
    assert!(tablebase("probe", three_pieces(), &["6/6/6/6/6/4Vk/6/3K2 b"]).stdout.starts_with("undecided\n"));
    for (fen, cause) in
        [("5k/6/6/6/6/6/6/cV3K w", "KVvKC.xtb is missing"), ("5k/6/6/6/6/6/OOOO2/5K w", "6 pieces"), ("x", "FEN")]
    {
        let run = tablebase("probe", three_pieces(), &[fen]);
        assert!(run.status == 2 && run.stdout.is_empty() && run.stderr.contains(cause), "{}", run.stderr);
    }
}

#[test]
fn probe_prints_json_wherever_the_flag_stands() {
    let first = tablebase("probe", three_pieces(), &["--json", "6/K5/6/6/6/6/5k/6 w"]).stdout;
    let last = tablebase("probe", three_pieces(), &["6/K5/6/6/6/6/5k/6", "w", "-", "-", "0", "1", "--json"]).stdout;
    assert_eq!(first, last);
    let start = r#"{"format":1,"fen":"6/K5/6/6/6/6/5k/6 w - - 0 1","moves":[{"move":"a7a8","plies":1,"value":"win"},"#;
    let end = r#"{"move":"a7b7","plies":2,"value":"loss"}],"plies":1,"value":"win"}"#;
    assert!(first.starts_with(start) && first.trim_end().ends_with(end), "{first}");
    let undecided = tablebase("probe", three_pieces(), &["6/6/6/6/6/4Vk/6/3K2 b", "--json"]).stdout;
    assert!(undecided.trim_end().ends_with(r#"],"plies":null,"value":"undecided"}"#), "{undecided}");
}

#[test]
fn stats_give_shares_and_the_longest_win() {
    let stats = tablebase("stats", sample(), &[]).stdout;
    let row: Vec<_> = stats.lines().nth(1).unwrap().split_whitespace().collect();
    assert_eq!(row[..6], ["KvK", "738", "55.0%", "9.8%", "35.2%", "23"]);
    let longest_win_fen = &row[6..];
    assert!(tablebase("probe", sample(), longest_win_fen).stdout.starts_with("win 23\n"));
    let level = tablebase("stats", sample(), &["--level"]).stdout;
    assert_eq!(level.lines().nth(1).unwrap().split_whitespace().nth(1), Some("18"));
}
