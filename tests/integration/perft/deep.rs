//! Shards and checkpoints.

use std::fs;
use std::path::Path;

use super::{Run, crossroads, perft};

const KINGS: &str = "3 --fen k5/6/6/6/6/6/6/K5";

/// A checkpoint in version 1 of the format, after two of three parts. The second count should be 24. It is 1000 too
/// high, with a valid checksum, so that the total shows whether it was read or counted again.
const SAMPLE: &str = "\
crossroads perft checkpoint 1: depth 3 of k5/6/6/6/6/6/6/K5 w
a1a2: 15 a0196f16
a1b2: 1024 c4cc1e34
";

fn resume(arguments: &str, checkpoint: &Path) -> Run {
    Run::of(crossroads(&format!("perft {arguments} --checkpoint")).arg(checkpoint))
}

#[test]
fn shards_add_up_to_the_whole() {
    for (depth, shards, whole) in [(6, 5, 6_681_443), (1, 13, 12), (0, 2, 1)] {
        let counts: Vec<_> = (1..=shards).map(|i| perft(&format!("{depth} --shard {i}/{shards}")).count()).collect();
        assert_eq!(counts.iter().sum::<u64>(), whole);
        assert!(counts.iter().all(|&count| count <= whole / shards * 2 + 1), "{counts:?}");
    }
}

#[test]
fn a_saved_part_is_not_counted_again() {
    let file = tempfile::NamedTempFile::new().unwrap();
    for saved in [SAMPLE.to_owned(), format!("\u{feff}{}", SAMPLE.replace('\n', "\r\n"))] {
        fs::write(&file, saved).unwrap();
        assert_eq!(resume(KINGS, file.path()).count(), 54 + 1000);
    }
}

#[test]
fn a_damaged_line_is_counted_again() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, SAMPLE.replace("1024", "1025")).unwrap();
    assert_eq!(resume(KINGS, file.path()).count(), 54);
}

#[test]
fn a_count_resumes_wherever_it_was_cut_off() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("depth 6.txt");
    assert_eq!(resume("6 --threads 2", &path).count(), 6_681_443);
    let whole = fs::read(&path).unwrap();
    for len in (whole.len() / 2..).take(24).step_by(4) {
        fs::write(&path, &whole[..len]).unwrap();
        assert_eq!(resume("6", &path).count(), 6_681_443);
        let finished = fs::read(&path).unwrap();
        assert_eq!(resume("6", &path).count(), 6_681_443);
        assert_eq!(fs::read(&path).unwrap(), finished);
    }
}

#[test]
fn another_file_is_refused_and_left_alone() {
    let file = tempfile::NamedTempFile::new().unwrap();
    for (text, cause) in [(SAMPLE, "another count"), ("my notes", "first line")] {
        fs::write(&file, text).unwrap();
        resume("3", file.path()).assert_refused(cause);
        assert_eq!(fs::read_to_string(&file).unwrap(), text);
    }
}

#[test]
fn a_torn_header_is_written_again() {
    let file = tempfile::NamedTempFile::new().unwrap();
    for length in [7, 45] {
        fs::write(&file, &SAMPLE[..length]).unwrap();
        assert_eq!(resume(KINGS, file.path()).count(), 54);
        assert_eq!(fs::read_to_string(&file).unwrap().lines().next(), SAMPLE.lines().next());
    }
}

#[test]
fn a_checkpoint_in_use_is_refused() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().lock().unwrap();
    resume(KINGS, file.path()).assert_refused("another process is writing");
}
