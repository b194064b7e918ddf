//! `--suite`: reading suites, and reporting the counts that differ.

use std::fs;

use serde_json::json;

use super::{Run, crossroads, perft};

const BOARD: &str = "bknhcv/pppooo/6/6/6/6/OOOPPP/VCHNKB";

/// Checks a suite in which `@` stands for the start position's board.
pub fn check(flags: &str, suite: &str) -> Run {
    check_bytes(flags, suite.replace('@', BOARD).as_bytes())
}

fn check_bytes(flags: &str, suite: &[u8]) -> Run {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("my.epd"), suite).unwrap();
    Run::of(crossroads(&format!("perft --suite my.epd {flags}")).current_dir(&folder))
}

#[test]
fn every_suite_is_built_in_and_passes_with_a_table() {
    let files = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/perft")).unwrap().map(|file| file.unwrap().path());
    let from_files = Run::of(crossroads("perft --max-nodes 100000 --suite").args(files)).ended(0);
    assert_eq!(perft("--suite --max-nodes 100000 --hash 1").ended(0), from_files);
}

#[test]
fn a_built_in_suite_is_run_by_its_name() {
    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/perft/horse-legs.epd");
    let from_file = Run::of(crossroads("perft --max-nodes 1000 --suite").arg(file)).ended(0);
    assert_eq!(perft("--max-nodes 1000 --suite horse-legs").ended(0), from_file);
    perft("--suite horse").assert_refused("horse-legs");
}

#[test]
fn suites_are_read_as_people_save_them() {
    for suite in [
        "@ w - - 0 1 ;D1 12 ;D3 1995\n",
        "\u{feff}# note\r\n\r\n// note\r\n; note\r\n@ w - - 0 1 ;D3 1995 # note\r\n",
        "My perft suite\n\n@ w ;D3 1995 ;id “a; b”",
        "@ w - -; d1=12; d3=1995;",
        "@ w;D3: 1,995",
        "@\tD1 12\tD3 1_995",
        "@ w - - d1=12,d3=1995",
        "@ w - - d3=1995",
        "@ w - d6 0 1 ;D3 1995",
        "@ w - - bm d4; id \"a; # D1 5\"; c0 note; D3 1995;",
        "\"@ w - - 0 1\",D3 1995",
    ] {
        assert_eq!(check("", suite).ended(0), "1 of 1 positions passed\n", "{suite}");
        let wrong = suite.replace("995", "996");
        assert!(check("", &wrong).ended(1).contains("depth 3: expected 1996, found 1995"), "{wrong}");
    }
    let utf16: Vec<_> = format!("\u{feff}{BOARD} w ;D1 12\r\n").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(check_bytes("", &utf16).ended(0), "1 of 1 positions passed\n");
}

#[test]
fn a_failure_shows_both_counts() {
    let suite = "@ w ;D1 12\n\n@ b ;D1 12 ;D2 145 ;D3 1 ;id \"typo\"\n@ w ;D9 33867568174\n";
    let expected = format!(
        "my.epd: line 3: depth 2: expected 145, found 144: {BOARD} b - - 0 1 (typo)\n\
         Counts skipped for being above --max-nodes 1000: 1\n\
         1 of 2 positions passed\n"
    );
    assert_eq!(check("--max-nodes 1000", suite).ended(1), expected);
    let failure = json!({
        "file": "my.epd", "line": 3, "fen": format!("{BOARD} b - - 0 1"), "id": "typo",
        "depth": 2, "expected": 145, "found": 144,
    });
    let expected = json!({ "format": 1, "positions": 2, "passed": 1, "skipped_counts": 1, "failures": [failure] });
    assert_eq!(check("--max-nodes 1000 --json", suite).json(1), expected);
}

#[test]
fn a_bad_suite_is_refused_with_file_line_and_cause() {
    for (line, cause) in [
        ("@ w", "no count"),
        ("@/6 w ;D1 12", "the board has 9 ranks"),
        ("@ w ;D1 ;D2 144", "the count of depth 1"),
        ("@ w ;D1 1.2e1", "the count of depth 1"),
        ("@ w ;D1 18446744073709551616", "the count of depth 1"),
        ("@ w ;D3 1 995", "expected a count"),
        ("@ w ;D1 12 ;E2 144", "expected a count"),
        ("@ w ;D16 1", "depth 16 could overflow"),
        ("@ w ;D1 12 ;id \"open ;D2 1", "a quotation"),
    ] {
        check("", &format!("@ w ;D1 12\n{line}")).assert_refused(&format!("my.epd: line 2: {cause}"));
    }
    check("", "# nothing\n").assert_refused("no positions");
    check("--max-nodes 11", "@ w ;D1 12").assert_refused("nothing to check");
    perft("--suite missing.epd").assert_refused("missing.epd");
}

#[test]
fn a_failure_is_no_success_with_the_output_closed() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, format!("{BOARD} w ;D1 13")).unwrap();
    let (_, closed) = std::io::pipe().unwrap();
    Run::of(crossroads("perft --suite").arg(file.path()).stdout(closed)).ended(141);
}

#[test]
fn no_escape_code_is_echoed() {
    let runs =
        [check("", "@ w ;D1 13 ;id \x1bc"), check("", "@ w ;\x1bc"), perft("1 --moves \x1bc"), perft("--suite \x1bc")];
    for Run { status, out, err } in runs {
        assert_ne!(status, 0, "{err}");
        assert!(!out.contains('\x1b'), "{out}");
        assert!(!err.contains('\x1b'), "{err}");
    }
}
