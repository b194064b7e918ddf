//! No bytes panic the readers of our own files: matches, perft checkpoints, data, networks and training checkpoints.
//!
//! The first byte picks the format. Networks and training checkpoints are large and have a checksum, so for them the
//! input is laid over the start of a sound file, and the checksum is mended.

#![no_main]

// The program prints the standings. A fuzz target links only the library, so these two files are compiled in.
#[path = "../../src/bin/crossroads/summary.rs"]
mod summary;
#[path = "../../src/bin/crossroads/terminal/table.rs"]
mod terminal;

use std::fs;
use std::io::Cursor;

use crossroads::notation::text::Lines;
use crossroads::perft::Checkpoint;
use crossroads::pgn::Reader;
use crossroads::results::{Games, Standings, find_torn};
use crossroads::training::{Trainer, data_file};
use crossroads::{Network, Position};

/// A sound file whose header holds the CRC-32 of its body.
struct SoundFile {
    bytes: &'static [u8],
    checksum_offset: usize,
    body_offset: usize,
}

const NETWORK: SoundFile =
    SoundFile { bytes: include_bytes!("../../tests/samples/training/v1.nnue"), checksum_offset: 28, body_offset: 64 };
const STRIPED_NETWORK: SoundFile =
    SoundFile { bytes: include_bytes!("../../tests/samples/training/v4.nnue"), checksum_offset: 28, body_offset: 64 };
const TRAINING_CHECKPOINT: SoundFile = SoundFile {
    bytes: include_bytes!("../../tests/samples/training/halfway.nnue.checkpoint"),
    checksum_offset: 48,
    body_offset: 52,
};

impl SoundFile {
    /// The file with its first bytes replaced by `start`, and with a checksum that fits.
    fn overlaid_with(&self, start: &[u8]) -> Vec<u8> {
        let rest = self.bytes.get(start.len()..).unwrap_or_default();
        let mut file = [start, rest].concat();
        let checksum = crc32fast::hash(&file[self.body_offset..]).to_le_bytes();
        file[self.checksum_offset..][..checksum.len()].copy_from_slice(&checksum);
        file
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| match bytes {
    [b'm', bytes @ ..] => read_match(bytes),
    [b'p', bytes @ ..] => read_perft_checkpoint(bytes),
    [b'd', bytes @ ..] => read_training_data(bytes),
    [b'n', bytes @ ..] => read_network(&NETWORK, bytes),
    [b's', bytes @ ..] => read_network(&STRIPED_NETWORK, bytes),
    [b'c', bytes @ ..] => read_training_checkpoint(bytes),
    _ => {}
});

fn read_match(bytes: &[u8]) {
    if let Some(torn) = find_torn(bytes) {
        assert_eq!(Reader::new(&bytes[torn.offset as usize..]).count(), 1);
    }
    let mut standings = Standings::default();
    let mut sprt = None;
    for entry in Games::new(Lines::new(bytes)).flatten() {
        standings.add(&entry);
        sprt = sprt.or(entry.sprt);
    }
    let report = summary::summary(&standings, sprt).to_string();
    assert!(!report.contains(|c: char| c.is_control() && c != '\n'));
    let headline = summary::headline(&standings).unwrap_or_default();
    assert!(!headline.contains(char::is_control));
}

/// A file is either accepted, and then accepted again, or refused and left as it is.
fn read_perft_checkpoint(bytes: &[u8]) {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, bytes).unwrap();
    let is_accepted = || Checkpoint::new(file.reopen().unwrap(), &Position::default(), 3).is_ok();
    if is_accepted() {
        assert!(is_accepted());
    } else {
        assert_eq!(fs::read(&file).unwrap(), bytes);
    }
}

fn read_training_data(bytes: &[u8]) {
    let mut file = Cursor::new(bytes);
    for index in 0..data_file::count_samples(&mut file).unwrap_or(0) {
        let mut samples = [bytemuck::Zeroable::zeroed()];
        data_file::read_samples(&mut file, index, &mut samples).unwrap();
        let [sample] = samples;
        if sample.is_well_formed() {
            assert!(sample.pieces().count() >= 2, "both kings are on the board");
        }
    }
}

fn read_network(sound: &SoundFile, bytes: &[u8]) {
    if let Ok(network) = Network::from_bytes(&sound.overlaid_with(bytes)) {
        network.value(&Position::default());
    }
}

fn read_training_checkpoint(bytes: &[u8]) {
    if let Ok(trainer) = Trainer::from_checkpoint(&TRAINING_CHECKPOINT.overlaid_with(bytes)) {
        let _ = trainer.network();
    }
}
