//! The PGN file of a run. It only grows, a whole game at a time, except that a torn last game can be cut off.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use crate::notation::pgn::Record;

/// More than the longest game that the rules allow.
const TAIL_BYTES: u64 = 1 << 20;
/// A killed process loses nothing that it wrote. Only a power cut can, and waiting for the disk is slow.
const SYNC_INTERVAL: Duration = Duration::from_secs(2);

pub struct Journal {
    file: File,
    /// What must come before the next game to part it from the file's last text.
    gap: &'static str,
    synced: Instant,
}

impl Journal {
    pub fn open(path: &Path) -> io::Result<Self> {
        let file = File::options().create(true).append(true).open(path)?;
        let mut gap = "";
        if file.metadata()?.len() > 0 {
            let mut existing = File::open(path)?;
            let mut mark = [0; 2];
            if existing.read_exact(&mut mark).is_ok() && matches!(mark, [0xff, 0xfe] | [0xfe, 0xff]) {
                return Err(io::Error::other("it is in UTF-16, and games are written in UTF-8"));
            }
            if !tail(&mut existing)?.1.ends_with(b"\n\n") {
                gap = "\n\n";
            }
        }
        Ok(Self { file, gap, synced: Instant::now() })
    }

    pub fn append(&mut self, record: &Record) -> io::Result<()> {
        self.file.write_all(format!("{}{record}", std::mem::take(&mut self.gap)).as_bytes())?;
        if self.synced.elapsed() > SYNC_INTERVAL { self.sync() } else { Ok(()) }
    }

    pub fn sync(&mut self) -> io::Result<()> {
        self.synced = Instant::now();
        // A pipe or a device has nothing to wait for.
        if self.file.metadata()?.is_file() { self.file.sync_data() } else { Ok(()) }
    }
}

/// Cuts off an unfinished last game, if it begins with `first_line` as this run's games do, and says whether it did.
pub fn mend(path: &Path, first_line: &str) -> io::Result<bool> {
    let mut file = File::options().read(true).write(true).open(path)?;
    let (offset, tail) = tail(&mut file)?;
    // After a power cut, a file can end in zeros.
    let text = &tail[..tail.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1)];
    let opens_game = |&start: &usize| {
        let rest = &text[start..];
        let after_gap = start == 0 || text[..start].ends_with(b"\n\n");
        after_gap && (rest.starts_with(b"[Event ") || b"[Event ".starts_with(rest))
    };
    let torn = (0..text.len()).rfind(opens_game).filter(|&start| {
        let game = &text[start..];
        game.iter().zip(first_line.as_bytes()).all(|(found, ours)| found == ours) && !is_whole(game)
    });
    if let Some(start) = torn {
        file.set_len(offset + start as u64)?;
    }
    Ok(torn.is_some())
}

/// Whether a game has reached its result. Remarks that were added after it do not count.
fn is_whole(game: &[u8]) -> bool {
    let game = String::from_utf8_lossy(game);
    let moves = game.lines().skip_while(|line| line.starts_with('[')).collect::<Vec<_>>().join(" ");
    let outside_comments = moves.split('}').filter_map(|part| part.split('{').next());
    outside_comments.flat_map(str::split_whitespace).any(|word| matches!(word, "1-0" | "0-1" | "1/2-1/2" | "*"))
}

/// The end of a file, and where that starts.
fn tail(file: &mut File) -> io::Result<(u64, Vec<u8>)> {
    let offset = file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(TAIL_BYTES)))?;
    let mut bytes = Vec::new();
    file.take(TAIL_BYTES).read_to_end(&mut bytes)?;
    Ok((offset, bytes))
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn a_game_torn_at_any_byte_is_cut_off_and_nothing_else_is() {
        let game = "[Event \"é\"]\n[Result \"1-0\"]\n\n1. d4 {move: 1-0 x} 1... c5\n2. e4 1/2-1/2\n\n";
        let dir = tempfile::tempdir().unwrap();
        let path = dir.path().join("games.pgn");
        for (before, zeros) in [("", 0), (game, 0), (game, 9)] {
            for length in 1..=game.len() {
                let bytes = [before.as_bytes(), &game.as_bytes()[..length], &vec![0; zeros]].concat();
                fs::write(&path, &bytes).unwrap();
                let torn = length < game.trim_end().len();
                assert!(length < 9 || !mend(&path, "[Event \"other\"]").unwrap());
                assert_eq!(mend(&path, "[Event \"é\"]").unwrap(), torn, "{length}");
                assert_eq!(fs::read(&path).unwrap(), if torn { before.as_bytes() } else { &bytes });
            }
        }
    }
}
