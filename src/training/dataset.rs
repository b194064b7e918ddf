//! The positions of a training run and their labels, read from the files as far as memory allows.
//!
//! The files are cut into blocks of a few whole games. An epoch takes the blocks in random order, as many as fill the
//! memory at a time, and shuffles the positions of those. So each batch mixes thousands of places in all the files.

use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use bytemuck::Zeroable;
use rayon::prelude::*;

use super::data_file::{DataError, count_samples, read_samples};
use super::model::{expected_points, score_expecting};
use super::sample::Sample;

/// The positions that one step learns from.
pub const BATCH: usize = 4096;
/// One position in this many is held out for validation.
const HELD_OUT: u64 = 50;
/// A block ends with the first game that makes it this long, or else at four times the length.
const BLOCK: usize = 1024;

/// Tells one set of data from another, whatever the names and the order of its files. Checkpoints hold it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct DataId {
    pub samples: u64,
    /// The sum of each file's CRC-32 of its samples.
    pub checksum: u32,
}

pub struct Dataset {
    pub id: DataId,
    pub training: Part,
    pub validation: Part,
}

/// The positions to learn from, or those held out.
#[derive(Default)]
pub struct Part {
    files: Vec<PathBuf>,
    td_lambda: f32,
    blocks: Vec<Block>,
    len: u64,
    /// The samples in memory. If all fit, they are read only once.
    window: Vec<Sample>,
}

/// Consecutive samples of one file.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Block {
    file: usize,
    first: u64,
    len: usize,
    checksum: u32,
}

impl Dataset {
    /// Checks every sample of the files, and sets aside at most `mebibytes` to hold some.
    ///
    /// A share of each score, `td_lambda`, is replaced by that of the game's next position, itself already blended.
    /// The later searches saw further, so this deepens the labels at no cost.
    pub fn open(files: &[PathBuf], td_lambda: f32, mebibytes: u32) -> Result<Self> {
        let part = || Part { files: files.into(), td_lambda, ..Part::default() };
        let mut data = Self { id: DataId::default(), training: part(), validation: part() };
        let named = |path: &Path| path.display().to_string();
        let count = |path: &PathBuf| count_samples(&mut File::open(path)?);
        let counts = files.iter().map(|path| count(path).with_context(|| named(path))).collect::<Result<Vec<_>>>()?;

        let held_out: u64 = counts.iter().map(|count| count.div_ceil(HELD_OUT)).sum();
        let (samples, room) = (counts.iter().sum::<u64>(), (u64::from(mebibytes) << 20) / size_of::<Sample>() as u64);
        ensure!(samples > held_out, "the data files hold too few positions to train on");
        for (part, len, room) in [
            (&mut data.training, samples - held_out, room - room / HELD_OUT),
            (&mut data.validation, held_out, room / HELD_OUT),
        ] {
            let capacity = len.min(room.max((BATCH + 4 * BLOCK) as u64));
            let reserved = part.window.try_reserve_exact(capacity.try_into().unwrap_or(usize::MAX));
            reserved.map_err(|_| anyhow!("--memory {mebibytes} does not fit: with less, the data is read in parts"))?;
            part.len = len;
        }
        for (index, (path, count)) in files.iter().zip(counts).enumerate() {
            data.add(index, path, count).with_context(|| named(path))?;
        }
        Ok(data)
    }

    /// Cuts a file into blocks. Its first positions are held out as a run, since those of one game resemble each other.
    fn add(&mut self, index: usize, path: &Path, count: u64) -> Result<(), DataError> {
        let (mut file, mut hasher, mut first) = (File::open(path)?, crc32fast::Hasher::new(), 0);
        let mut buffer = vec![Sample::zeroed(); 4 * BLOCK];
        for (part, end) in [(&mut self.validation, count.div_ceil(HELD_OUT)), (&mut self.training, count)] {
            while first < end {
                let samples = &mut buffer[..(end - first).min(4 * BLOCK as u64) as usize];
                read_samples(&mut file, first, samples)?;
                let new_game = (BLOCK..samples.len()).find(|&at| !samples[at].could_follow(&samples[at - 1]));
                let samples = &samples[..new_game.unwrap_or(samples.len())];
                if let Some(at) = samples.iter().position(|sample| !sample.is_well_formed()) {
                    return Err(DataError::Damaged(first + at as u64 + 1));
                }
                let bytes = bytemuck::cast_slice(samples);
                hasher.update(bytes);
                part.blocks.push(Block { file: index, first, len: samples.len(), checksum: crc32fast::hash(bytes) });
                first += samples.len() as u64;
            }
        }
        self.id =
            DataId { samples: self.id.samples + count, checksum: self.id.checksum.wrapping_add(hasher.finalize()) };
        Ok(())
    }
}

impl Part {
    pub fn len(&self) -> u64 {
        self.len
    }

    /// Hands every sample to `take` once, in an order drawn from `seed`. All runs but the last are whole batches.
    pub fn shuffled(&mut self, seed: u64, mut take: impl FnMut(&[Sample])) -> Result<()> {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut blocks = Vec::new();
        if self.window.len() as u64 != self.len {
            self.window.clear();
            blocks.clone_from(&self.blocks);
            fastrand::Rng::with_seed(!seed).shuffle(&mut blocks);
        }
        loop {
            let mut room = self.window.capacity() - self.window.len();
            let fits = |block: &&Block| room.checked_sub(block.len).map(|left| room = left).is_some();
            let fitting = blocks.iter().rev().take_while(fits).count();
            self.load(blocks.split_off(blocks.len() - fitting))?;
            rng.shuffle(&mut self.window);
            if blocks.is_empty() {
                take(&self.window);
                return Ok(());
            }
            let whole = self.window.len() / BATCH * BATCH;
            take(&self.window[..whole]);
            self.window.drain(..whole);
        }
    }

    /// Adds the samples of `blocks` to the window.
    fn load(&mut self, mut blocks: Vec<Block>) -> Result<()> {
        blocks.sort_unstable();
        let kept = self.window.len();
        self.window.resize(kept + blocks.iter().map(|block| block.len).sum::<usize>(), Sample::zeroed());
        let mut rest = &mut self.window[kept..];
        let places: Vec<_> = blocks.iter().map_while(|block| rest.split_off_mut(..block.len)).collect();
        blocks.par_iter().zip(places).try_for_each(|(block, samples)| {
            let path = &self.files[block.file];
            block.read(path, samples).with_context(|| path.display().to_string())?;
            blend(samples, self.td_lambda);
            Ok(())
        })
    }
}

impl Block {
    fn read(&self, path: &Path, samples: &mut [Sample]) -> Result<(), DataError> {
        read_samples(&mut File::open(path)?, self.first, samples)?;
        if crc32fast::hash(bytemuck::cast_slice(samples)) == self.checksum { Ok(()) } else { Err(DataError::Changed) }
    }
}

fn blend(samples: &mut [Sample], td_lambda: f32) {
    for index in (1..samples.len()).rev() {
        let (later, sample) = (samples[index], &mut samples[index - 1]);
        if later.could_follow(sample) {
            let sign = if later.side_to_move() == sample.side_to_move() { 1.0 } else { -1.0 };
            let (own, next) =
                (expected_points(sample.score().into()), expected_points(sign * f32::from(later.score())));
            sample.set_score(score_expecting(own + td_lambda * (next - own)).round() as i16);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Position;
    use crate::training::DataWriter;

    /// Two files of games of 30 positions. The scores are positive in the first file, and negative in the second.
    fn files(folder: &Path) -> Vec<PathBuf> {
        let (start, kings) = (Position::default(), "k5/6/6/6/6/6/6/K5 w".parse().unwrap());
        let mut rng = fastrand::Rng::with_seed(1);
        let write = |sign: i16| {
            let sample = |index| Sample::new(if index % 30 < 20 { &start } else { &kings }, sign * rng.i16(1..900));
            let path = folder.join(sign.to_string());
            DataWriter::new(File::create_new(&path).unwrap())
                .unwrap()
                .append(&(0..60_000).map(sample).collect::<Vec<_>>())
                .unwrap();
            path
        };
        [1, -1].map(write).into()
    }

    fn epoch(data: &mut Dataset, seed: u64) -> Result<Vec<i16>> {
        let mut scores = Vec::new();
        data.training.shuffled(seed, |samples| {
            assert_eq!(scores.len() % BATCH, 0);
            scores.extend(samples.iter().map(Sample::score));
        })?;
        Ok(scores)
    }

    #[test]
    fn data_that_does_not_fit_gives_the_same_labels_well_mixed() {
        let folder = tempfile::tempdir().unwrap();
        let files = files(folder.path());
        let [mut small, mut large] = [1, 100].map(|mebibytes| Dataset::open(&files, 0.5, mebibytes).unwrap());
        let mut epochs = [epoch(&mut small, 1), epoch(&mut small, 2), epoch(&mut large, 1)].map(Result::unwrap);
        assert!(small.training.window.capacity() < 1 << 15 && epochs[0] != epochs[1]);
        for batch in epochs[0].chunks_exact(BATCH) {
            let from_first = batch.iter().filter(|&&score| score > 0).count();
            assert!((BATCH / 4..BATCH * 3 / 4).contains(&from_first), "{from_first}");
        }
        epochs.iter_mut().for_each(|scores| scores.sort_unstable());
        assert!(epochs[0].len() == 117_600 && epochs[0] == epochs[1] && epochs[0] == epochs[2]);

        std::fs::copy(&files[0], &files[1]).unwrap();
        assert!(format!("{:#}", epoch(&mut small, 3).unwrap_err()).ends_with("it has changed since the run began"));
    }
}
