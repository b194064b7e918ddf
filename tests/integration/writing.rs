//! What every command that writes a file promises: two runs never write one file, and a failure leaves the old one.

use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Output};

const BINARY: &str = env!("CARGO_BIN_EXE_crossroads");
const ANALYSE: &str = "analyse games.pgn --nodes 1 --html out";

fn folder() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("games.pgn"), "1. d4 *\n1. e4 *\n").unwrap();
    folder
}

fn run(folder: &Path, line: &str) -> Output {
    Command::new(BINARY).args(line.split(' ')).current_dir(folder).output().unwrap()
}

fn names(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap();
    let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn a_file_that_another_run_is_writing_is_refused() {
    for line in [ANALYSE, "openings grow out --nodes 50 --positions 1"] {
        let folder = folder();
        let folder = folder.path();
        assert!(run(folder, line).status.success(), "{line}");
        assert_eq!(names(folder), ["games.pgn", "out"]);
        let before = fs::read(folder.join("out")).unwrap();

        let lock = File::create(folder.join("out.lock")).unwrap();
        lock.lock().unwrap();
        let second = run(folder, &line.replace("--positions 1", "--positions 2"));
        assert_eq!(second.status.code(), Some(2), "{line}");
        assert!(String::from_utf8(second.stderr).unwrap().contains("another process is writing"), "{line}");
        assert_eq!(fs::read(folder.join("out")).unwrap(), before);
    }
}

#[test]
fn a_users_file_with_the_name_of_the_lock_is_kept() {
    let folder = folder();
    fs::write(folder.path().join("out.lock"), "mine").unwrap();
    assert!(run(folder.path(), ANALYSE).status.success());
    assert_eq!(fs::read_to_string(folder.path().join("out.lock")).unwrap(), "mine");
}

#[cfg(unix)]
#[test]
fn a_full_disk_leaves_the_earlier_page() {
    let folder = folder();
    let folder = folder.path();
    assert!(run(folder, ANALYSE).status.success());
    let before = fs::read(folder.join("out")).unwrap();

    // A limit on the size of files fails a write as a full disk does.
    let script = format!("trap '' XFSZ; ulimit -f 16; exec \"$0\" {ANALYSE}");
    let limited = Command::new("sh").args(["-c", &script, BINARY]).current_dir(folder).output().unwrap();
    assert_eq!(limited.status.code(), Some(2));
    assert_eq!(fs::read(folder.join("out")).unwrap(), before);
    assert_eq!(names(folder), ["games.pgn", "out"]);
}
