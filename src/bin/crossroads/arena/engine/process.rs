//! A child process that can neither block us, nor fill our memory, nor outlive us.

use std::io::{self, Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use crossroads::notation::text::decode_lossy;
use crossroads::protocol::lines::MAX_LINE_BYTES;

use crate::arena::supervisor::{CANCEL_CHECK, Supervisor};
use crate::system::ProcessGuard;

/// More than any engine prints in answer to one command.
const FLOOD_BYTES: usize = 16 << 20;
const CHUNK_BYTES: usize = 8 << 10;
const KEPT_ERROR_BYTES: usize = 2000;
/// The chunks of output that may wait to be read.
const BACKLOG: usize = 256;
/// When we wake late for a deadline, the thread that reads the pipe may be as late, and gets up to this long.
const MAX_GRACE: Duration = Duration::from_millis(100);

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
    /// This queue has no limit, so that no command is dropped and no send blocks.
    input: Sender<String>,
    output: Output,
    /// The end of its standard error, if that is piped. The thread that reads the pipe holds this too, until it ends.
    errors: Arc<Mutex<Vec<u8>>>,
    _guard: ProcessGuard,
}

impl Process {
    /// Starts `command` with its input and output piped. Its standard error is left as the caller set it.
    pub fn spawn(command: &mut Command, supervisor: &Arc<Supervisor>) -> io::Result<Self> {
        let (mut child, guard) = supervisor.spawn(command.stdin(Stdio::piped()).stdout(Stdio::piped()))?;
        let mut stdin = child.stdin.take().expect("the input is piped");
        let stdout = child.stdout.take().expect("the output is piped");
        let (input, commands) = mpsc::channel::<String>();
        let (sender, chunks) = mpsc::sync_channel(BACKLOG);
        let stderr = child.stderr.take();
        let output = Output::new(chunks, Arc::clone(supervisor));
        let process = Self { child, input, output, errors: Arc::default(), _guard: guard };

        // Pipes have no portable time-out, so a thread blocks on each in our place. Both end with the child.
        thread::Builder::new().spawn(move || commands.iter().try_for_each(|text| stdin.write_all(text.as_bytes())))?;
        read_in_background(stdout, move |bytes| sender.send(Chunk::now(bytes)).is_ok())?;
        if let Some(stderr) = stderr {
            let errors = Arc::clone(&process.errors);
            read_in_background(stderr, move |bytes| {
                let mut errors = errors.lock().unwrap_or_else(PoisonError::into_inner);
                errors.extend(bytes);
                let excess = errors.len().saturating_sub(KEPT_ERROR_BYTES);
                errors.drain(..excess);
                true
            })?;
        }
        Ok(process)
    }

    /// The last lines of the standard error, if it has any, as the end of a sentence about the program.
    pub fn last_errors(&self) -> String {
        const LINES: usize = 10;
        // The pipe may still hold some, so the thread that reads it gets a moment to end.
        for attempt in (0..10).take_while(|_| Arc::strong_count(&self.errors) > 1) {
            thread::sleep(Duration::from_micros(250 << attempt));
        }
        let text = decode_lossy(&self.errors.lock().unwrap_or_else(PoisonError::into_inner));
        let lines: Vec<_> = text.lines().filter(|line| !line.trim().is_empty()).collect();
        let last = lines[lines.len().saturating_sub(LINES)..].join("\n    ");
        if last.is_empty() { last } else { format!("; its standard error ends:\n    {last}") }
    }

    /// Queues one or more lines. A program that is gone or deaf shows that at the next read.
    pub fn send(&mut self, lines: &str) {
        self.output.since_command = 0;
        let _ = self.input.send(format!("{lines}\n"));
    }

    /// When the end of the last line came.
    pub fn arrival(&self) -> Instant {
        self.output.arrival
    }

    /// The next line that is not blank. What already waits is read even after the deadline.
    pub fn read_line(&mut self, deadline: Option<Instant>) -> Result<String, Failure> {
        loop {
            match self.output.read_line(deadline)? {
                Some(line) if line.trim().is_empty() => {}
                Some(line) => return Ok(line),
                None => return Err(Failure::Exited(self.exit_status())),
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

/// Hands what comes from a pipe to `take`, until the pipe closes or `take` returns false.
fn read_in_background(
    mut pipe: impl Read + Send + 'static,
    take: impl Fn(&[u8]) -> bool + Send + 'static,
) -> io::Result<()> {
    let mut buffer = [0; CHUNK_BYTES];
    thread::Builder::new().spawn(move || {
        loop {
            match pipe.read(&mut buffer) {
                Ok(length @ 1..) if take(&buffer[..length]) => {}
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                _ => break,
            }
        }
    })?;
    Ok(())
}

/// Some output, and when it came.
struct Chunk {
    bytes: Vec<u8>,
    arrival: Instant,
}

impl Chunk {
    fn now(bytes: &[u8]) -> Self {
        Self { bytes: bytes.into(), arrival: Instant::now() }
    }
}

/// The child's output, which is cut into lines as they are asked for.
struct Output {
    chunks: Receiver<Chunk>,
    supervisor: Arc<Supervisor>,
    /// What has come and is not yet read.
    unread: Vec<u8>,
    /// When the last chunk came.
    arrival: Instant,
    /// The bytes that have come since the last command.
    since_command: usize,
    deadline: Option<Instant>,
    /// Once the deadline has passed: until when we still wait, and for how many more chunks.
    overtime: Option<(Instant, usize)>,
}

impl Output {
    fn new(chunks: Receiver<Chunk>, supervisor: Arc<Supervisor>) -> Self {
        let arrival = Instant::now();
        Self { chunks, supervisor, unread: Vec::new(), arrival, since_command: 0, deadline: None, overtime: None }
    }

    /// The next line, or `None` at the end. Both CR and LF end a line, so a blank one follows each CRLF.
    fn read_line(&mut self, deadline: Option<Instant>) -> Result<Option<String>, Failure> {
        if deadline != self.deadline {
            self.deadline = deadline;
            self.overtime = None;
        }
        loop {
            let end = memchr::memchr2(b'\n', b'\r', &self.unread);
            if end.unwrap_or(self.unread.len()) > MAX_LINE_BYTES {
                return Err(Failure::Flooded);
            } else if let Some(end) = end {
                let line = decode_lossy(&self.unread[..end]);
                self.unread.drain(..=end);
                return Ok(Some(line));
            }
            match self.receive()? {
                Some(Chunk { bytes, arrival }) => {
                    self.since_command += bytes.len();
                    self.unread.extend(bytes);
                    self.arrival = arrival;
                }
                None if self.unread.is_empty() => return Ok(None),
                None => self.unread.push(b'\n'),
            }
        }
    }

    /// The next chunk, or `None` at the end. After the deadline it still gives what the engine has sent in time,
    /// but no more chunks than can have been waiting.
    fn receive(&mut self) -> Result<Option<Chunk>, Failure> {
        loop {
            if self.supervisor.is_cancelled() {
                return Err(Failure::Interrupted);
            } else if self.since_command > FLOOD_BYTES {
                return Err(Failure::Flooded);
            }
            let now = Instant::now();
            let wait = match self.deadline {
                Some(deadline) if deadline <= now => {
                    let grace = MAX_GRACE.min(now - deadline);
                    let (until, chunks_left) = self.overtime.get_or_insert((now + grace, BACKLOG + 1));
                    *chunks_left = chunks_left.checked_sub(1).ok_or(Failure::TimedOut)?;
                    until.saturating_duration_since(now)
                }
                deadline => deadline.map_or(CANCEL_CHECK, |deadline| CANCEL_CHECK.min(deadline - now)),
            };
            match self.chunks.recv_timeout(wait) {
                Err(RecvTimeoutError::Timeout) if self.overtime.is_some() => return Err(Failure::TimedOut),
                Err(RecvTimeoutError::Timeout) => {}
                chunk => return Ok(chunk.ok()),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_waits_at_the_deadline_is_read_but_endless_talk_is_not() {
        let (sender, chunks) = mpsc::sync_channel(BACKLOG);
        let say = |text: &str| sender.send(Chunk::now(text.as_bytes())).unwrap();
        let mut output = Output::new(chunks, Arc::default());
        // The start of a line is kept when its end comes too late.
        say("in");
        assert_eq!(output.read_line(Some(Instant::now() - MAX_GRACE)), Err(Failure::TimedOut));
        ["fo\r", "best", "move d2d4\n"].into_iter().for_each(say);
        let deadline = Some(Instant::now());
        for line in ["info", "bestmove d2d4"] {
            assert_eq!(output.read_line(deadline), Ok(Some(line.into())));
        }

        let heard = std::iter::repeat_with(|| say("info\n")).take(10 * BACKLOG).map_while(|()| output.receive().ok());
        assert_eq!(heard.count(), BACKLOG - 2);
    }
}
