//! No bytes panic the readers of our own files: matches, perft checkpoints, data, networks and training checkpoints.
//!
//! The first byte picks the format. Networks and checkpoints are large and sealed, so there the input is laid over a
//! sound file, and the checksum is mended.

#![no_main]

use std::fs;
use std::io::Cursor;

use crossroads::Position;
use crossroads::internals::stored::{Games, PerftCheckpoint, Standings, Trainer, data_file, find_torn};
use crossroads::internals::text::Lines;
use crossroads::internals::{Accumulators, Network};
use crossroads::pgn::Reader;

const NETWORK: &[u8] = include_bytes!("../../tests/samples/training/v1.nnue");
const CHECKPOINT: &[u8] = include_bytes!("../../tests/samples/training/halfway.nnue.checkpoint");

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| match bytes {
    [b'm', bytes @ ..] => matches(bytes),
    [b'p', bytes @ ..] => perft_checkpoint(bytes),
    [b'd', bytes @ ..] => data(bytes),
    [b'n', bytes @ ..] => {
        if let Ok(network) = Network::from_bytes(&overlaid(NETWORK, bytes, 28, 64)) {
            Accumulators::new(&network).evaluate(&Position::default(), 0);
        }
    }
    [b'c', bytes @ ..] => {
        if let Ok(trainer) = Trainer::from_checkpoint(&overlaid(CHECKPOINT, bytes, 48, 52)) {
            let _ = trainer.network();
        }
    }
    _ => {}
});

fn matches(bytes: &[u8]) {
    if let Some(torn) = find_torn(bytes) {
        assert!(Reader::new(&bytes[torn.offset as usize..]).count() == 1);
    }
    let (mut standings, mut sprt) = (Standings::default(), None);
    for entry in Games::new(Lines::new(Cursor::new(bytes.to_vec()))).flatten() {
        standings.add(&entry);
        sprt = sprt.or(entry.sprt);
    }
    assert!(!standings.summary(sprt).to_string().contains(|c: char| c.is_control() && c != '\n'));
}

/// A file is either taken, and then taken again, or refused and left as it is.
fn perft_checkpoint(bytes: &[u8]) {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, bytes).unwrap();
    let opens = || PerftCheckpoint::open(file.path(), &Position::default(), 3).is_ok();
    assert!(if opens() { opens() } else { fs::read(&file).unwrap() == bytes });
}

fn data(bytes: &[u8]) {
    let mut file = Cursor::new(bytes);
    for index in 0..data_file::count_samples(&mut file).unwrap_or(0) {
        let mut sample = [bytemuck::Zeroable::zeroed()];
        data_file::read_samples(&mut file, index, &mut sample).unwrap();
        assert!(!sample[0].is_well_formed() || sample[0].pieces().count() >= 2);
    }
}

fn overlaid(sound: &[u8], start: &[u8], checksum_at: usize, body_at: usize) -> Vec<u8> {
    let mut file = [start, sound.get(start.len()..).unwrap_or_default()].concat();
    let checksum = crc32fast::hash(&file[body_at..]);
    file[checksum_at..][..4].copy_from_slice(&checksum.to_le_bytes());
    file
}
