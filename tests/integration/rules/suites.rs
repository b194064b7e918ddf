//! The counts of the suites in `perft/`, as far as they are quick to check.

use std::fs;
use std::path::Path;

use crossroads::{PerftError, Position, perft};

const MAX_NODES: u64 = 3_000_000;

struct Entry {
    fen: String,
    depth: u32,
    nodes: u64,
}

/// Every count in `perft/`.
fn entries() -> Vec<Entry> {
    let mut entries = Vec::new();
    for file in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("perft")).unwrap() {
        let text = fs::read_to_string(file.unwrap().path()).unwrap();
        for line in text.lines().filter(|line| !line.starts_with('#')) {
            let mut fields = line.split(" ;");
            let fen = fields.next().unwrap();
            for (depth, nodes) in fields.filter_map(|field| field.strip_prefix('D')?.split_once(' ')) {
                entries.push(Entry {
                    fen: fen.to_owned(),
                    depth: depth.parse().unwrap(),
                    nodes: nodes.parse().unwrap(),
                });
            }
        }
    }
    assert!(entries.len() > 500);
    entries
}

#[test]
fn every_count_under_the_cap_matches() {
    for Entry { fen, depth, nodes } in entries().into_iter().filter(|entry| entry.nodes <= MAX_NODES) {
        assert_eq!(perft(&fen.parse().unwrap(), depth), Ok(nodes), "depth {depth} of {fen}");
    }
}

#[cfg(feature = "cli")]
#[test]
fn every_instruction_set_that_can_be_forced_agrees_with_the_detected_one() {
    for Entry { fen, depth, nodes } in entries().into_iter().filter(|entry| entry.depth == 4).step_by(3) {
        for cpu in ["portable", "avx2-nopext", "avx2", ""] {
            let output = std::process::Command::new(env!("CARGO_BIN_EXE_crossroads"))
                .args(["perft", &depth.to_string(), "--fen", &fen])
                .env("CROSSROADS_CPU", cpu)
                .output()
                .unwrap();
            assert_eq!(String::from_utf8_lossy(&output.stdout).trim(), nodes.to_string(), "{cpu} {fen}");
        }
    }
}

#[test]
fn depths_run_from_zero_to_fifteen() {
    let stalemate: Position = "k5/2Q3/6/6/6/6/6/4K1 b".parse().unwrap();
    assert_eq!([0, 1, 15].map(|depth| perft(&stalemate, depth)), [Ok(1), Ok(0), Ok(0)]);
    for depth in [16, u32::MAX] {
        assert_eq!(perft(&Position::default(), depth), Err(PerftError::TooDeep(depth)));
    }
}
