//! Self-play and training through the real binary, and the files that earlier versions of them wrote.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use tempfile::TempDir;

fn command(folder: &TempDir, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_crossroads"));
    command.current_dir(folder).args(arguments.split_whitespace());
    command
}

fn succeed(folder: &TempDir, arguments: &str) -> String {
    let Output { status, stdout, stderr } = command(folder, arguments).output().unwrap();
    assert!(status.success(), "{arguments}: {}", String::from_utf8_lossy(&stderr));
    String::from_utf8(stdout).unwrap()
}

#[track_caller]
fn assert_refused(folder: &TempDir, arguments: &str, cause: &str) {
    let output = command(folder, arguments).output().unwrap();
    let error = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.code() == Some(2) && error.contains(cause), "{arguments}: {error}");
}

/// A folder that holds the samples of every version of each format.
fn samples() -> TempDir {
    let folder = TempDir::new().unwrap();
    for entry in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/training/samples")).unwrap() {
        let entry = entry.unwrap();
        fs::copy(entry.path(), folder.path().join(entry.file_name())).unwrap();
    }
    folder
}

fn file(folder: &TempDir, name: &str) -> PathBuf {
    folder.path().join(name)
}

/// The last line of `eval` for the start position under a network.
fn evaluation(folder: &TempDir, network: &str) -> String {
    let mut engine = command(folder, "uci").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    writeln!(engine.stdin.take().unwrap(), "setoption name EvalFile value {network}\neval").unwrap();
    let output = String::from_utf8(engine.wait_with_output().unwrap().stdout).unwrap();
    assert!(!output.contains("error"), "{output}");
    output.lines().find(|line| line.starts_with("Final")).unwrap().to_owned()
}

#[test]
fn the_loss_falls_and_the_engine_loads_the_result() {
    let folder = TempDir::new().unwrap();
    for seed in [1, 2] {
        succeed(&folder, &format!("datagen {seed}.data --positions 5000 --nodes 20 --threads 1 --seed {seed}"));
    }
    let log = succeed(&folder, "train 1.data 2.data --output new.nnue --hidden 32 --epochs 12 --threads 2");
    let losses: Vec<f64> =
        log.lines().skip(1).map(|line| line.split([' ', ',']).nth(4).unwrap().parse().unwrap()).collect();
    assert!(losses.len() == 12 && losses[11] < 0.7 * losses[0], "{log}");
    evaluation(&folder, "new.nnue");
    assert_refused(&folder, "train 1.data --output new.nnue", "already exists");
}

#[test]
fn a_torn_data_file_is_read_and_continued() {
    let folder = samples();
    let whole = fs::read(file(&folder, "v1.data")).unwrap();
    fs::write(file(&folder, "v1.data"), [whole.as_slice(), &[7; 13]].concat()).unwrap();
    let log = succeed(&folder, "train v1.data --output first.nnue --hidden 32 --epochs 1");
    assert!(log.starts_with("98 positions, and 2 held out"), "{log}");

    succeed(&folder, "datagen v1.data --positions 101 --nodes 10 --classical");
    let continued = fs::read(file(&folder, "v1.data")).unwrap();
    assert!(continued.starts_with(&whole) && continued.len() > whole.len());
    succeed(&folder, "train v1.data --output second.nnue --hidden 32 --epochs 1");
}

#[test]
fn a_stored_checkpoint_resumes_where_it_stopped() {
    let folder = samples();
    assert_refused(&folder, "train v1.data --output halfway-v2.nnue", "--resume");
    let log = succeed(&folder, "train v1.data --output halfway-v2.nnue --resume");
    assert!(!log.contains("epoch 1/") && log.contains("epoch 2/2"), "{log}");
    assert_eq!(evaluation(&folder, "halfway-v2.nnue"), evaluation(&folder, "v2.nnue"));
}

#[test]
fn a_checkpoint_without_motifs_keeps_every_number_and_resumes() {
    let folder = samples();
    let old = fs::read(file(&folder, "halfway.nnue.checkpoint")).unwrap();
    // With its one epoch marked as the last, resuming only rewrites the file in the current version.
    let mut finished = old.clone();
    finished[20] = 1;
    fs::write(file(&folder, "done.nnue.checkpoint"), finished).unwrap();
    succeed(&folder, "train v1.data --output done.nnue --resume");
    let new = fs::read(file(&folder, "done.nnue.checkpoint")).unwrap();
    let parts = |file: &[u8]| file[52..].chunks((file.len() - 52) / 3).map(<[u8]>::to_vec).collect::<Vec<_>>();
    for (old, new) in parts(&old).into_iter().zip(parts(&new)) {
        let (placements, rest) = old.split_at(864 * 32 * 4);
        assert!(new == [placements, &[0; 2240 * 32 * 4], rest].concat());
    }

    let log = succeed(&folder, "train v1.data --output halfway.nnue --resume");
    assert!(!log.contains("epoch 1/") && log.contains("epoch 2/2"), "{log}");
}

#[test]
fn training_can_start_from_a_network() {
    let folder = samples();
    succeed(&folder, "train v1.data --from v1.nnue --output wide.nnue --hidden 64 --epochs 1 --learning-rate 0");
    assert_eq!(evaluation(&folder, "wide.nnue"), evaluation(&folder, "v1.nnue"));
    assert_refused(&folder, "train v1.data --from wide.nnue --output new.nnue --hidden 32", "64 hidden units");
    assert_refused(&folder, "train v1.data --from v1.data --output new.nnue", "v1.data: not a Crossroads network");
}

#[test]
fn a_stored_network_keeps_its_score() {
    assert_eq!(evaluation(&samples(), "v1.nnue"), "Final evaluation -0.13 (white side)");
    assert_eq!(evaluation(&samples(), "v2.nnue"), "Final evaluation -0.02 (white side)");
}

#[test]
fn wrong_files_are_refused_and_left_alone() {
    let folder = samples();
    let network = fs::read(file(&folder, "v1.nnue")).unwrap();
    assert_refused(&folder, "datagen v1.nnue", "v1.nnue: not a file of Crossroads training data");
    assert_eq!(fs::read(file(&folder, "v1.nnue")).unwrap(), network);

    let mut data = fs::read(file(&folder, "v1.data")).unwrap();
    data[16 + 2 * 32..][..32].fill(0xff);
    fs::write(file(&folder, "damaged.data"), &data).unwrap();
    assert_refused(&folder, "train damaged.data --output new.nnue", "damaged.data: sample 3 is damaged");
    data[12] = 9;
    fs::write(file(&folder, "future.data"), &data).unwrap();
    assert_refused(&folder, "train future.data --output new.nnue", "format version 9");

    let checkpoint = fs::read(file(&folder, "halfway.nnue.checkpoint")).unwrap();
    fs::write(file(&folder, "torn.nnue.checkpoint"), &checkpoint[..1000]).unwrap();
    assert_refused(&folder, "train v1.data --output torn.nnue --resume", "truncated");
    assert_refused(&folder, "train v1.data --output new.nnue --hidden 33", "multiple of 32");
}
