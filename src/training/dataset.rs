//! The positions of a training run and their labels, read from the files as far as memory allows.
//!
//! The files are cut into chunks of a few whole games. An epoch takes the chunks in random order, as many at a time as
//! fit in memory, and shuffles their positions. So each batch mixes thousands of places in all the files.

use std::fs::File;
use std::path::{Path, PathBuf};

use bytemuck::Zeroable;
use rayon::prelude::*;

use super::data_file::{DataError, count_samples, read_samples};
use super::points::{expected_points, score_expecting};
use super::sample::Sample;

/// The number of positions that one step of training learns from.
pub(super) const BATCH: usize = 4096;
/// One position in this many is held out for validation.
const HELD_OUT: u64 = 50;
/// A chunk ends with the first game that makes it at least this long.
const MIN_CHUNK: usize = 1024;
/// If no game ends in time, the chunk is cut at this length.
const MAX_CHUNK: usize = 4 * MIN_CHUNK;

/// Why a set of data files cannot be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum DatasetError {
    /// One of the files is unusable. The message is its path, and the source says what is wrong.
    #[error("{}", path.display())]
    File {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        source: DataError,
    },
    /// No positions are left after some are held out for validation.
    #[error("the data files hold too few positions to train on")]
    TooFewPositions,
    /// No sample has a best move, from which the policy could learn.
    #[error("the data files are too old to hold best moves; make new ones with `datagen`")]
    NoBestMoves,
    /// The memory for the positions cannot be allocated.
    #[error("{mebibytes} MiB of positions do not fit in memory")]
    OutOfMemory {
        /// The limit that was asked for.
        mebibytes: u32,
    },
}

impl DatasetError {
    fn in_file(path: &Path, source: DataError) -> Self {
        Self::File { path: path.into(), source }
    }
}

/// Tells one set of data from another, whatever the names and the order of its files. Checkpoints hold it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct DataId {
    /// The number of samples in all the files.
    pub samples: u64,
    /// The sum of each file's CRC-32 of its samples.
    pub checksum: u32,
}

/// The positions of some data files, split into those to learn from and those to validate on.
pub struct Dataset {
    /// The identity of the data, by which a resumed run checks that it was given the same data.
    pub id: DataId,
    /// The positions to learn from.
    pub training: Split,
    /// The positions that are held out: the first fiftieth of each file.
    pub validation: Split,
}

/// The training positions or the validation positions of a [`Dataset`].
pub struct Split {
    files: Vec<PathBuf>,
    td_lambda: f32,
    chunks: Vec<Chunk>,
    positions: u64,
    /// Whether any sample has a best move.
    pub(super) has_best_moves: bool,
    /// The samples in memory. Its capacity is the memory limit. If all the samples fit, they are read only once.
    buffer: Vec<Sample>,
}

/// Consecutive samples of one file. Chunks sort in the order in which they lie on the disk.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Chunk {
    /// An index into [`Split::files`].
    file: usize,
    first_sample: u64,
    len: usize,
    /// Shows whether the file has changed since it was checked.
    checksum: u32,
}

impl Dataset {
    /// Checks every sample of the files, and reserves at most `mebibytes` of memory to hold samples.
    ///
    /// A share of each score, `td_lambda`, is replaced by the score of the game's next position, which has itself been
    /// blended in the same way. The later searches saw further, so this deepens the labels at no cost.
    pub fn open(files: &[PathBuf], td_lambda: f32, mebibytes: u32) -> Result<Self, DatasetError> {
        let mut counts = Vec::new();
        for path in files {
            counts.push(count_samples_in(path).map_err(|error| DatasetError::in_file(path, error))?);
        }
        let samples: u64 = counts.iter().sum();
        let held_out: u64 = counts.iter().map(|count| count.div_ceil(HELD_OUT)).sum();
        if samples <= held_out {
            return Err(DatasetError::TooFewPositions);
        }

        let room = (u64::from(mebibytes) << 20) / size_of::<Sample>() as u64;
        let validation_room = room / HELD_OUT;
        let split = |positions, room| {
            Split::with_room(files, td_lambda, positions, room).ok_or(DatasetError::OutOfMemory { mebibytes })
        };
        let mut data = Self {
            id: DataId::default(),
            training: split(samples - held_out, room - validation_room)?,
            validation: split(held_out, validation_room)?,
        };
        for (index, path) in files.iter().enumerate() {
            data.add_file(index, path, counts[index]).map_err(|error| DatasetError::in_file(path, error))?;
        }
        Ok(data)
    }

    /// Checks a file of `count` samples, and cuts it into chunks.
    ///
    /// The positions that are held out are consecutive ones, because those of one game resemble each other too much to
    /// be spread over both splits.
    fn add_file(&mut self, index: usize, path: &Path, count: u64) -> Result<(), DataError> {
        let mut file = File::open(path)?;
        let mut hasher = crc32fast::Hasher::new();
        let mut buffer = vec![Sample::zeroed(); MAX_CHUNK];
        let held_out = count.div_ceil(HELD_OUT);
        let mut first_sample = 0;
        while first_sample < count {
            let is_held_out = first_sample < held_out;
            let end = if is_held_out { held_out } else { count };
            let available = (end - first_sample).min(MAX_CHUNK as u64) as usize;
            read_samples(&mut file, first_sample, &mut buffer[..available])?;
            let samples = &buffer[..chunk_len(&buffer[..available])];
            if let Some(at) = samples.iter().position(|sample| !sample.is_well_formed()) {
                return Err(DataError::Damaged(first_sample + at as u64 + 1));
            }

            let bytes = bytemuck::cast_slice(samples);
            hasher.update(bytes);
            let split = if is_held_out { &mut self.validation } else { &mut self.training };
            split.has_best_moves |= samples.iter().any(|sample| sample.best_move().is_some());
            split.chunks.push(Chunk {
                file: index,
                first_sample,
                len: samples.len(),
                checksum: crc32fast::hash(bytes),
            });
            first_sample += samples.len() as u64;
        }
        self.id.samples += count;
        self.id.checksum = self.id.checksum.wrapping_add(hasher.finalize());
        Ok(())
    }
}

fn count_samples_in(path: &Path) -> Result<u64, DataError> {
    count_samples(&mut File::open(path)?)
}

/// How many of `samples` make a chunk: those before the first new game after [`MIN_CHUNK`], or else all of them.
fn chunk_len(samples: &[Sample]) -> usize {
    let starts_game = |&at: &usize| !samples[at].could_follow(&samples[at - 1]);
    (MIN_CHUNK..samples.len()).find(starts_game).unwrap_or(samples.len())
}

impl Split {
    /// A split with no chunks yet and memory for `room` samples, or `None` if that cannot be allocated.
    fn with_room(files: &[PathBuf], td_lambda: f32, positions: u64, room: u64) -> Option<Self> {
        // However small the limit is, a chunk must fit beside what is left over of a batch.
        let room = room.max((BATCH + MAX_CHUNK) as u64);
        let mut buffer = Vec::new();
        buffer.try_reserve_exact(positions.min(room).try_into().ok()?).ok()?;
        Some(Self { files: files.into(), td_lambda, chunks: Vec::new(), positions, has_best_moves: false, buffer })
    }

    /// The number of positions.
    pub fn positions(&self) -> u64 {
        self.positions
    }

    /// Passes every sample to `consume` once, in an order that `seed` decides.
    ///
    /// The samples come in slices, and each slice but the last holds a whole number of batches.
    pub fn shuffled(&mut self, seed: u64, mut consume: impl FnMut(&[Sample])) -> Result<(), DatasetError> {
        let mut unread = Vec::new();
        let is_all_in_memory = self.buffer.len() as u64 == self.positions;
        if !is_all_in_memory {
            self.buffer.clear();
            unread.clone_from(&self.chunks);
            fastrand::Rng::with_seed(!seed).shuffle(&mut unread);
        }
        let mut rng = fastrand::Rng::with_seed(seed);
        loop {
            self.fill_buffer(&mut unread)?;
            rng.shuffle(&mut self.buffer);
            if unread.is_empty() {
                consume(&self.buffer);
                return Ok(());
            }
            let whole_batches = self.buffer.len() / BATCH * BATCH;
            consume(&self.buffer[..whole_batches]);
            self.buffer.drain(..whole_batches);
        }
    }

    /// Makes `epochs` shuffled passes, and calls `learn` with each batch, the number of its step, and its learning
    /// rate. The rate falls linearly from `learning_rate` to zero.
    pub(super) fn for_each_step(
        &mut self,
        epochs: u32,
        learning_rate: f32,
        mut learn: impl FnMut(&[Sample], u64, f32),
    ) -> Result<(), DatasetError> {
        let total_steps = u64::from(epochs) * self.positions.div_ceil(BATCH as u64);
        let mut step = 0;
        for epoch in 0..epochs {
            self.shuffled(epoch.into(), |samples| {
                for batch in samples.chunks(BATCH) {
                    learn(batch, step, learning_rate * (1.0 - step as f32 / total_steps as f32));
                    step += 1;
                }
            })?;
        }
        Ok(())
    }

    /// Takes chunks from the end of `unread` for as long as they fit, and adds their samples to the buffer.
    fn fill_buffer(&mut self, unread: &mut Vec<Chunk>) -> Result<(), DatasetError> {
        let old_len = self.buffer.len();
        let mut new_len = old_len;
        let mut chunks = Vec::new();
        while let Some(chunk) = unread.pop_if(|chunk| new_len + chunk.len <= self.buffer.capacity()) {
            new_len += chunk.len;
            chunks.push(chunk);
        }
        chunks.sort_unstable();

        // Each chunk gets its own part of the buffer, so that all can be read in parallel.
        self.buffer.resize(new_len, Sample::zeroed());
        let mut rest = &mut self.buffer[old_len..];
        let destinations: Vec<_> = chunks.iter().map_while(|chunk| rest.split_off_mut(..chunk.len)).collect();
        chunks.par_iter().zip(destinations).try_for_each(|(chunk, samples)| {
            let path = &self.files[chunk.file];
            chunk.read(path, samples).map_err(|error| DatasetError::in_file(path, error))?;
            blend_scores(samples, self.td_lambda);
            Ok(())
        })
    }
}

impl Chunk {
    fn read(&self, path: &Path, samples: &mut [Sample]) -> Result<(), DataError> {
        read_samples(&mut File::open(path)?, self.first_sample, samples)?;
        if crc32fast::hash(bytemuck::cast_slice(samples)) != self.checksum {
            return Err(DataError::Changed);
        }
        Ok(())
    }
}

/// TD(λ): moves each score towards that of its game's next position, working back from the end of the game.
fn blend_scores(samples: &mut [Sample], td_lambda: f32) {
    for index in (1..samples.len()).rev() {
        let later = samples[index];
        let sample = &mut samples[index - 1];
        if later.could_follow(sample) {
            let sign = if later.side_to_move() == sample.side_to_move() { 1.0 } else { -1.0 };
            let points = expected_points(sample.score().into());
            let later_points = expected_points(sign * f32::from(later.score()));
            sample.set_score(score_expecting(points + td_lambda * (later_points - points)).round() as i16);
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
        let start = Position::default();
        let kings = "k5/6/6/6/6/6/6/K5 w".parse().unwrap();
        let mut rng = fastrand::Rng::with_seed(1);
        let mut paths = Vec::new();
        for sign in [1, -1] {
            let mut samples = Vec::new();
            for index in 0..60_000 {
                let position = if index % 30 < 20 { &start } else { &kings };
                samples.push(Sample::new(position, sign * rng.i16(1..900)));
            }
            let path = folder.join(sign.to_string());
            let mut writer = DataWriter::new(File::create_new(&path).unwrap()).unwrap();
            writer.append(&samples).unwrap();
            paths.push(path);
        }
        paths
    }

    /// The scores in the order in which an epoch sees them.
    fn epoch(data: &mut Dataset, seed: u64) -> Result<Vec<i16>, DatasetError> {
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
        let mut small = Dataset::open(&files, 0.5, 1).unwrap();
        let mut large = Dataset::open(&files, 0.5, 100).unwrap();
        let mut first = epoch(&mut small, 1).unwrap();
        let mut second = epoch(&mut small, 2).unwrap();
        let mut all_in_memory = epoch(&mut large, 1).unwrap();
        assert!(small.training.buffer.capacity() < 1 << 15);
        assert!(first != second);
        for batch in first.chunks_exact(BATCH) {
            let from_first_file = batch.iter().filter(|&&score| score > 0).count();
            assert!((BATCH / 4..BATCH * 3 / 4).contains(&from_first_file), "{from_first_file}");
        }

        first.sort_unstable();
        second.sort_unstable();
        all_in_memory.sort_unstable();
        assert_eq!(first.len(), 117_600);
        assert!(first == second);
        assert!(first == all_in_memory);

        std::fs::copy(&files[0], &files[1]).unwrap();
        let Err(DatasetError::File { path, source }) = epoch(&mut small, 3) else { panic!("the change went unseen") };
        assert_eq!(path, files[1]);
        assert_eq!(source.to_string(), "it has changed since the run began");
    }
}
