//! Self-play and training through the real binary, and the files that earlier versions of them wrote.

use std::fs;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use crossroads::Network;
use crossroads::eval::nnue::Shape;
use tempfile::TempDir;

// The layout of a data file.
const DATA_VERSION_AT: usize = 12;
const DATA_HEADER_LEN: usize = 16;
const SAMPLE_LEN: usize = 32;
/// A sample begins with the two sides' bitboards.
const BITBOARDS_LEN: usize = 16;
const SCORE_AT: usize = 28;

// The layout of a checkpoint. From version 3, the identity of the data lies between the header and the weights.
const CHECKPOINT_VERSION_AT: usize = 12;
const EPOCHS_AT: usize = 20;
const LEARNING_RATE_AT: usize = 24;
const CHECKSUM_AT: usize = 48;
const CHECKPOINT_HEADER_LEN: usize = 52;
const WEIGHTS_AT: usize = 64;
/// Version 5 has the number of tactical units before the weights.
const V5_WEIGHTS_AT: usize = 68;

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
    for entry in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples/training")).unwrap() {
        let entry = entry.unwrap();
        fs::copy(entry.path(), folder.path().join(entry.file_name())).unwrap();
    }
    folder
}

fn file(folder: &TempDir, name: &str) -> PathBuf {
    folder.path().join(name)
}

/// Writes `damaged.data`, whose third sample is no position, and returns its bytes.
fn write_damaged_data(folder: &TempDir) -> Vec<u8> {
    let mut data = fs::read(file(folder, "v1.data")).unwrap();
    data[DATA_HEADER_LEN + 2 * SAMPLE_LEN..][..SAMPLE_LEN].fill(0xff);
    fs::write(file(folder, "damaged.data"), &data).unwrap();
    data
}

/// What a data file of version 1 becomes when `datagen` opens it. Its samples stay as they are.
fn marked_as_version_2(data: &[u8]) -> Vec<u8> {
    let mut marked = data.to_vec();
    marked[DATA_VERSION_AT] = 2;
    marked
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
    let training_loss = |line: &str| line.split([' ', ',']).nth(4).unwrap().parse().unwrap();
    let losses: Vec<f64> = log.lines().skip(1).map(training_loss).collect();
    assert_eq!(losses.len(), 12, "{log}");
    assert!(losses[11] < 0.7 * losses[0], "{log}");
    evaluation(&folder, "new.nnue");
    assert_refused(&folder, "train 1.data --output new.nnue", "already exists");
}

#[test]
fn games_from_endings_give_more_undecided_endings() {
    let folder = TempDir::new().unwrap();
    let undecided_endings = |name: &str, flag: &str| {
        succeed(&folder, &format!("datagen {name} --positions 8000 --nodes 20 --threads 1 --seed 1{flag}"));
        let data = fs::read(file(&folder, name)).unwrap();
        let is_undecided_ending = |sample: &&[u8; SAMPLE_LEN]| {
            let pieces: u32 = sample[..BITBOARDS_LEN].iter().map(|rank| rank.count_ones()).sum();
            let score = i16::from_le_bytes([sample[SCORE_AT], sample[SCORE_AT + 1]]);
            pieces <= 13 && score.abs() < 600
        };
        let (samples, _) = data[DATA_HEADER_LEN..].as_chunks();
        samples.iter().filter(is_undecided_ending).count()
    };
    let whole = undecided_endings("whole.data", "");
    let endings = undecided_endings("endings.data", " --endings");
    assert!(2 * endings > 3 * whole, "{endings} against {whole}");
}

#[test]
fn the_trainer_reads_leaves_and_the_fit_of_the_winning_chances_skips_them() {
    let folder = TempDir::new().unwrap();
    succeed(&folder, "datagen leaves.data --positions 2000 --nodes 200 --leaves --threads 1 --seed 1");
    let data = fs::read(file(&folder, "leaves.data")).unwrap();
    let (header, body) = data.split_at(DATA_HEADER_LEN);
    let (samples, _) = body.as_chunks::<SAMPLE_LEN>();
    let has_result = |sample: &[u8; SAMPLE_LEN]| sample[SAMPLE_LEN - 1] % 4 != 3;
    let played: Vec<_> = samples.iter().copied().filter(has_result).collect();
    assert!(4 * played.len() < 3 * samples.len(), "{} of {}", played.len(), samples.len());

    fs::write(file(&folder, "played.data"), [header, played.as_flattened()].concat()).unwrap();
    assert_eq!(succeed(&folder, "fit wdl leaves.data"), succeed(&folder, "fit wdl played.data"));

    let log = succeed(&folder, "train leaves.data --output new.nnue --hidden 32 --epochs 1");
    let trained_on = samples.len() - samples.len().div_ceil(50);
    assert!(log.starts_with(&format!("{trained_on} positions")), "{log}");
    assert_refused(&folder, "datagen none.data --nodes 0 --leaves", "--leaves needs a search");
}

#[test]
fn a_torn_data_file_is_read_and_continued() {
    let folder = samples();
    let whole = fs::read(file(&folder, "v1.data")).unwrap();
    fs::write(file(&folder, "v1.data"), [whole.as_slice(), &[7; 13]].concat()).unwrap();
    let log = succeed(&folder, "train v1.data --output first.nnue --hidden 32 --epochs 1");
    assert!(log.starts_with("98 positions, and 2 held out"), "{log}");

    succeed(&folder, "datagen v1.data --positions 101 --nodes 10 --classical --seed 1");
    let continued = fs::read(file(&folder, "v1.data")).unwrap();
    assert!(continued.starts_with(&marked_as_version_2(&whole)) && continued.len() > whole.len());
    succeed(&folder, "train v1.data --output second.nnue --hidden 32 --epochs 1");
}

#[test]
fn a_stored_checkpoint_resumes_where_it_stopped() {
    let folder = samples();
    assert_refused(&folder, "train v1.data --output halfway-v2.nnue", "--resume");
    for network in ["halfway-v2.nnue", "halfway-v3.nnue"] {
        let log = succeed(&folder, &format!("train v1.data --output {network} --resume"));
        assert!(!log.contains("epoch 1/") && log.contains("epoch 2/2"), "{log}");
        assert_eq!(evaluation(&folder, network), evaluation(&folder, "v3.nnue"));
    }
}

#[test]
fn a_finished_checkpoint_gives_its_network_again() {
    let folder = samples();
    for (output, stored) in [("finished-v4.nnue", "v3.nnue"), ("finished-v5.nnue", "v4.nnue")] {
        succeed(&folder, &format!("train v1.data --output {output} --resume"));
        let stored = Network::load(file(&folder, stored)).unwrap();
        assert!(fs::read(file(&folder, output)).unwrap() == stored.as_bytes(), "{output}");
    }
}

#[test]
fn the_number_of_threads_does_not_change_the_network() {
    let folder = TempDir::new().unwrap();
    succeed(&folder, "datagen 1.data --positions 5000 --nodes 0 --threads 1 --seed 1");
    let [one, three] = [1, 3].map(|threads| {
        succeed(&folder, &format!("train 1.data --output {threads}.nnue --hidden 160 --epochs 2 --threads {threads}"));
        fs::read(file(&folder, &format!("{threads}.nnue"))).unwrap()
    });
    assert!(one == three);
}

#[test]
fn only_the_first_units_see_the_tactical_features_unless_more_are_asked_for() {
    let folder = samples();
    let shape_of = |output: &str, flags: &str| {
        succeed(&folder, &format!("train v1.data --output {output} --epochs 1 {flags}"));
        Network::load(file(&folder, output)).unwrap().shape()
    };
    assert_eq!(shape_of("usual.nnue", "--hidden 160"), Shape { hidden: 160, tactical: 128 });
    assert_eq!(shape_of("all.nnue", "--hidden 160 --tactical 160"), Shape { hidden: 160, tactical: 160 });
    assert_eq!(shape_of("same.nnue", "--from usual.nnue"), Shape { hidden: 160, tactical: 128 });
    assert_eq!(shape_of("wider.nnue", "--hidden 288 --from all.nnue"), Shape { hidden: 288, tactical: 256 });

    let refused =
        |flags: &str, cause| assert_refused(&folder, &format!("train v1.data --output new.nnue {flags}"), cause);
    refused("--hidden 160 --tactical 64", "multiple of 128");
    refused("--hidden 160 --tactical 256", "multiple of 128");
    refused("--hidden 160 --tactical 128 --from all.nnue", "160 tactical units");
}

#[test]
fn a_checkpoint_without_tactical_features_keeps_every_number_and_resumes() {
    let folder = samples();
    let old = fs::read(file(&folder, "halfway.nnue.checkpoint")).unwrap();
    // With its one epoch marked as the last, resuming only rewrites the file in the current version.
    let mut finished = old.clone();
    finished[EPOCHS_AT] = 1;
    fs::write(file(&folder, "done.nnue.checkpoint"), finished).unwrap();
    succeed(&folder, "train v1.data --output done.nnue --resume");
    let new = fs::read(file(&folder, "done.nnue.checkpoint")).unwrap();
    // The three parts are the weights and the two moving averages. Each gains rows of zeros for the newer inputs.
    const ROW_LEN: usize = 32 * size_of::<f32>();
    const PLACEMENT_INPUTS: usize = 864;
    const NEWER_INPUTS: usize = 4720;
    let parts = |body: &[u8]| body.chunks(body.len() / 3).map(<[u8]>::to_vec).collect::<Vec<_>>();
    for (old, new) in parts(&old[CHECKPOINT_HEADER_LEN..]).into_iter().zip(parts(&new[V5_WEIGHTS_AT..])) {
        let (placements, rest) = old.split_at(PLACEMENT_INPUTS * ROW_LEN);
        assert!(new == [placements, &[0; NEWER_INPUTS * ROW_LEN], rest].concat());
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
    assert_eq!(evaluation(&samples(), "v3.nnue"), "Final evaluation -0.10 (white side)");
    assert_eq!(evaluation(&samples(), "v4.nnue"), "Final evaluation -0.04 (white side)");
}

#[test]
fn wrong_files_are_refused_and_left_alone() {
    let folder = samples();
    let network = fs::read(file(&folder, "v1.nnue")).unwrap();
    assert_refused(&folder, "datagen v1.nnue", "v1.nnue: not a file of Crossroads training data");
    assert_eq!(fs::read(file(&folder, "v1.nnue")).unwrap(), network);

    let mut data = write_damaged_data(&folder);
    assert_refused(&folder, "train damaged.data --output new.nnue", "damaged.data: sample 3 is damaged");
    data[DATA_VERSION_AT] = 9;
    fs::write(file(&folder, "future.data"), &data).unwrap();
    assert_refused(&folder, "train future.data --output new.nnue", "format version 9");

    let checkpoint = fs::read(file(&folder, "halfway.nnue.checkpoint")).unwrap();
    fs::write(file(&folder, "torn.nnue.checkpoint"), &checkpoint[..1000]).unwrap();
    assert_refused(&folder, "train v1.data --output torn.nnue --resume", "truncated");
    assert_refused(&folder, "train v1.data --output new.nnue --hidden 33", "multiple of 32");
}

#[test]
fn a_run_resumes_only_on_its_own_data() {
    let folder = samples();
    let mut data = fs::read(file(&folder, "v1.data")).unwrap();
    data[DATA_HEADER_LEN + SCORE_AT] ^= 1;
    fs::write(file(&folder, "other.data"), data).unwrap();
    for files in ["other.data", "v1.data v1.data"] {
        assert_refused(&folder, &format!("train {files} --output halfway-v3.nnue --resume"), "began with other data");
    }
    succeed(&folder, "train v1.data other.data --output new.nnue --hidden 32 --epochs 1");
    fs::remove_file(file(&folder, "new.nnue")).unwrap();
    fs::rename(file(&folder, "other.data"), file(&folder, "moved.data")).unwrap();
    succeed(&folder, "train moved.data v1.data --output new.nnue --resume");
}

#[test]
fn a_damaged_or_diverged_checkpoint_gives_no_network() {
    let folder = samples();
    let sound = fs::read(file(&folder, "halfway-v3.nnue.checkpoint")).unwrap();
    for at in (CHECKPOINT_VERSION_AT..WEIGHTS_AT).step_by(4) {
        let mut damaged = sound.clone();
        damaged[at] ^= 1;
        fs::write(file(&folder, "new.nnue.checkpoint"), damaged).unwrap();
        assert_refused(&folder, "train v1.data --output new.nnue --resume", "damaged");
    }
    // The file ends with a mean square, which must not be negative.
    for (at, number) in [(LEARNING_RATE_AT, f32::NAN), (WEIGHTS_AT, f32::INFINITY), (sound.len() - 4, -1.0)] {
        let mut unsound = sound.clone();
        unsound[at..][..4].copy_from_slice(&number.to_le_bytes());
        unsound[CHECKSUM_AT..][..4].fill(0);
        let checksum = crc32fast::hash(&unsound);
        unsound[CHECKSUM_AT..][..4].copy_from_slice(&checksum.to_le_bytes());
        fs::write(file(&folder, "new.nnue.checkpoint"), &unsound).unwrap();
        assert_refused(&folder, "train v1.data --output new.nnue --resume", "diverged");
        assert!(!file(&folder, "new.nnue").exists());
        assert!(fs::read(file(&folder, "new.nnue.checkpoint")).unwrap() == unsound);
    }
}

#[test]
fn a_torn_header_or_a_tail_of_zeros_is_mended() {
    let folder = samples();
    let whole = fs::read(file(&folder, "v1.data")).unwrap();
    for (kept, zeros) in [(5, 0), (0, 4096), (whole.len(), 4096)] {
        fs::write(file(&folder, "torn.data"), [&whole[..kept], &vec![0; zeros]].concat()).unwrap();
        succeed(&folder, &format!("train v1.data torn.data --output {kept}.nnue --hidden 32 --epochs 1"));
        succeed(&folder, "datagen torn.data --positions 0");
        assert!(
            fs::read(file(&folder, "torn.data")).unwrap() == marked_as_version_2(&whole)[..kept.max(DATA_HEADER_LEN)]
        );
    }
}

#[test]
fn a_second_run_on_one_file_is_refused() {
    let folder = samples();
    let mut first = command(&folder, "train v1.data --output new.nnue --hidden 32 --epochs 4000000000 --threads 1");
    let mut first = first.stdout(Stdio::piped()).spawn().unwrap();
    let mut output = first.stdout.take().unwrap();
    // The run holds its lock by the time that it prints anything.
    output.read_exact(&mut [0]).unwrap();
    assert_refused(&folder, "train v1.data --output new.nnue --resume", "new.nnue: another process");
    // Closing its output ends the run, with the status of a broken pipe.
    drop(output);
    assert_eq!(first.wait().unwrap().code(), Some(141));

    let data = fs::File::open(file(&folder, "v1.data")).unwrap();
    data.lock().unwrap();
    assert_refused(&folder, "datagen v1.data", "v1.data: another process");
}

#[test]
fn relabelling_replaces_each_score_by_the_mean_and_nothing_else() {
    let folder = samples();
    let read = |name: &str| {
        let mut data = fs::read(file(&folder, name)).unwrap();
        let (samples, _) = data[DATA_HEADER_LEN..].as_chunks_mut::<SAMPLE_LEN>();
        let take_score = |sample: &mut [u8; SAMPLE_LEN]| {
            i16::from_le_bytes([SCORE_AT, SCORE_AT + 1].map(|at| std::mem::take(&mut sample[at])))
        };
        let scores: Vec<_> = samples.iter_mut().map(take_score).collect();
        (scores, data)
    };
    succeed(&folder, "relabel v2.data --network v1.nnue --output first.data");
    succeed(&folder, "relabel v2.data --network v4.nnue --output second.data");
    succeed(&folder, "relabel v2.data --network v1.nnue --network v4.nnue --output mean.data");
    let (first, _) = read("first.data");
    let (second, _) = read("second.data");
    let (mean, rest) = read("mean.data");
    assert_ne!(first, second);
    assert_eq!(mean, first.iter().zip(&second).map(|(first, second)| (first + second) / 2).collect::<Vec<_>>());
    assert!(rest == read("v2.data").1);

    assert_refused(&folder, "relabel v2.data --network v1.nnue --output v1.data", "already exists");
    write_damaged_data(&folder);
    assert_refused(&folder, "relabel damaged.data --network v1.nnue --output new.data", "sample 3 is damaged");
    assert!(!file(&folder, "new.data").exists());
}

#[test]
fn the_policy_learns_the_best_moves() {
    let folder = samples();
    succeed(&folder, "datagen 1.data --positions 12000 --nodes 0 --threads 1 --seed 1");
    let fit = |epochs: u32| {
        let log = succeed(&folder, &format!("fit policy 1.data v1.data v2.data --output new.policy --epochs {epochs}"));
        log.split_whitespace().last().unwrap().parse::<f64>().unwrap()
    };
    let brief = fit(1);
    let long = fit(8);
    assert!(long < 0.9 * brief, "{brief} and then {long}");

    let written = fs::read(file(&folder, "new.policy")).unwrap();
    assert_refused(&folder, "fit policy 1.data --output 1.data", "must be a .policy file");
    assert_refused(&folder, "fit policy v1.data --output new.policy", "too old to hold best moves");
    assert!(fs::read(file(&folder, "new.policy")).unwrap() == written);

    // Only the old samples of a continued file are held out, so there is nothing to validate on.
    succeed(&folder, "datagen v1.data --positions 1000 --nodes 0 --threads 1 --seed 1");
    succeed(&folder, "fit policy v1.data --output new.policy --epochs 1");
    assert!(fs::read(file(&folder, "new.policy")).unwrap() != written);
}

#[test]
fn the_classical_weights_and_the_winning_chances_are_fitted() {
    let folder = TempDir::new().unwrap();
    succeed(&folder, "datagen 1.data --positions 8000 --nodes 20 --threads 1 --seed 1");
    let fit = |epochs: u32| {
        let log = succeed(&folder, &format!("fit classical 1.data --output weights.rs --epochs {epochs}"));
        log.split_whitespace().last().unwrap().parse::<f64>().unwrap()
    };
    let brief = fit(1);
    let long = fit(20);
    assert!(long < 0.8 * brief, "{brief} and then {long}");

    let without_numbers = |text: &str| text.replace(|c: char| c.is_ascii_digit() || " -".contains(c), "");
    let written = fs::read_to_string(file(&folder, "weights.rs")).unwrap();
    assert_eq!(without_numbers(&written), without_numbers(include_str!("../../src/eval/classical/weights.rs")));
    assert_refused(&folder, "fit classical 1.data --output 1.data", "must be a .rs file");

    // At 20 nodes the results owe too much to chance for a hundred games to show the spread.
    succeed(&folder, "datagen 2.data --positions 8000 --nodes 100 --threads 1 --seed 1");
    let log = succeed(&folder, "fit wdl 2.data");
    let spread: u32 = log.split_whitespace().last().unwrap().parse().unwrap();
    assert!((100..500).contains(&spread), "{log}");
}
