//! A child process that can neither block us, nor fill our memory, nor outlive us.

use std::io::{self, BufRead, Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use crate::platform::ProcessGuard;
use crate::protocol::lines::{Line, Lines};

/// More than any engine prints in answer to one command.
const FLOOD_BYTES: usize = 16 << 20;
const CHUNK_BYTES: usize = 8 << 10;
/// The chunks or commands that may wait in each direction.
const BACKLOG: usize = 256;
const INTERRUPT_CHECK: Duration = Duration::from_millis(50);

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// Makes every read from every process fail from now on, so that their owners unwind and drop them.
pub fn interrupt_all() {
    INTERRUPTED.store(true, Ordering::Relaxed);
}

pub fn is_interrupted() -> bool {
    INTERRUPTED.load(Ordering::Relaxed)
}

/// Why no answer came. Each message follows the program's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Failure {
    #[error("disconnects{}", .0.map(|status| format!(" ({status})")).unwrap_or_default())]
    Exited(Option<ExitStatus>),
    #[error("does not answer")]
    TimedOut,
    #[error("never moves")]
    NoMove,
    #[error("floods its output")]
    Flooded,
    #[error("is interrupted")]
    Interrupted,
}

/// A running program, which is killed on drop.
pub struct Process {
    child: Child,
    input: SyncSender<String>,
    output: Output,
    _guard: ProcessGuard,
}

impl Process {
    /// Starts `command` with its input and output piped. Its standard error is left as the caller set it.
    pub fn spawn(command: &mut Command) -> io::Result<Self> {
        let (mut child, guard) = ProcessGuard::spawn(command.stdin(Stdio::piped()).stdout(Stdio::piped()))?;
        let (mut stdin, mut stdout) = child.stdin.take().zip(child.stdout.take()).expect("both are piped");
        let (input, commands) = mpsc::sync_channel::<String>(BACKLOG);
        let (sender, chunks) = mpsc::sync_channel(BACKLOG);
        let output = Output { chunks, chunk: Vec::new(), used: 0, since_command: 0, deadline: None, failure: None };
        let process = Self { child, input, output, _guard: guard };

        // Pipes have no portable time-out, so a thread blocks on each in our place. Both end with the child.
        thread::Builder::new().spawn(move || commands.iter().try_for_each(|text| stdin.write_all(text.as_bytes())))?;
        thread::Builder::new().spawn(move || {
            let mut buffer = [0; CHUNK_BYTES];
            loop {
                match stdout.read(&mut buffer) {
                    Ok(length @ 1..) if sender.send(buffer[..length].to_vec()).is_ok() => {}
                    Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                    _ => break,
                }
            }
        })?;
        Ok(process)
    }

    /// Queues one or more lines. A program that is gone or deaf shows that at the next read.
    pub fn send(&mut self, lines: &str) {
        self.output.since_command = 0;
        let _ = self.input.try_send(format!("{lines}\n"));
    }

    /// The next line that is not blank. A line that is incomplete at the deadline is lost.
    pub fn read_line(&mut self, deadline: Option<Instant>) -> Result<String, Failure> {
        self.output.deadline = deadline;
        loop {
            match Lines::new(&mut self.output).next() {
                Some(Ok(Line::Text(text))) if text.trim().is_empty() => {}
                Some(Ok(Line::Text(text))) => return Ok(text),
                Some(Ok(Line::TooLong { .. })) => return Err(Failure::Flooded),
                _ => return Err(self.output.failure.take().unwrap_or_else(|| Failure::Exited(self.exit_status()))),
            }
        }
    }

    /// The output closes a moment before the status can be had.
    fn exit_status(&mut self) -> Option<ExitStatus> {
        (0..8).find_map(|attempt| {
            thread::sleep(Duration::from_micros(250 << attempt));
            self.child.try_wait().ok().flatten()
        })
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// The child's output, as a reader that gives up.
struct Output {
    chunks: Receiver<Vec<u8>>,
    chunk: Vec<u8>,
    used: usize,
    since_command: usize,
    deadline: Option<Instant>,
    failure: Option<Failure>,
}

impl Output {
    /// The next chunk, which is empty at the end.
    fn receive(&mut self) -> Result<Vec<u8>, Failure> {
        loop {
            let left = self.deadline.map_or(Duration::MAX, |at| at.saturating_duration_since(Instant::now()));
            if is_interrupted() {
                return Err(Failure::Interrupted);
            } else if self.since_command > FLOOD_BYTES {
                return Err(Failure::Flooded);
            } else if left.is_zero() {
                return Err(Failure::TimedOut);
            }
            match self.chunks.recv_timeout(left.min(INTERRUPT_CHECK)) {
                Err(RecvTimeoutError::Timeout) => {}
                chunk => return Ok(chunk.unwrap_or_default()),
            }
        }
    }
}

impl BufRead for Output {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.used == self.chunk.len() {
            self.chunk =
                self.receive().inspect_err(|&failure| self.failure = Some(failure)).map_err(io::Error::other)?;
            self.used = 0;
            self.since_command += self.chunk.len();
        }
        Ok(&self.chunk[self.used..])
    }

    fn consume(&mut self, amount: usize) {
        self.used += amount;
    }
}

impl Read for Output {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.fill_buf()?.read(buffer).inspect(|&length| self.consume(length))
    }
}
