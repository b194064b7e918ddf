//! The engine on a single thread, as in a browser's worker: each line is obeyed to its end before the next is taken.

use std::io::{self, Write};

use super::engine::Executor;
use super::frontend::Next;
use super::lines::Lines;
use super::session::Session;
use crate::search::Signals;

/// The functions that a running search calls now and then, since no other thread can signal it.
///
/// Each looks at the lines that wait behind the search, and gives the signal that those lines call for. The lines
/// themselves are still obeyed later.
#[derive(Clone, Copy)]
pub struct Polls {
    /// For a search with a limit, which further searches wait for.
    pub bounded: fn(&Signals),
    /// For a search with no limit, which any further search stops.
    pub endless: fn(&Signals),
}

/// An engine that does all its work on the caller's thread.
///
/// ```
/// use crossroads::Signals;
/// use crossroads::protocol::{Polls, Threadless};
///
/// let polls = Polls { bounded: |_| {}, endless: Signals::stop };
/// let mut engine = Threadless::new(std::io::stdout(), polls);
/// engine.obey(b"position startpos moves d2d4\ngo depth 3")?;
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct Threadless {
    session: Session,
    executor: Executor,
    polls: Polls,
}

impl Threadless {
    /// An engine at the start position that writes its replies to `output`.
    pub fn new(output: impl Write + 'static, polls: Polls) -> Self {
        let (session, executor) = Session::new(output);
        Self { session, executor, polls }
    }

    /// Obeys each line of `text`, and does the work that it asks for.
    pub fn obey(&mut self, text: &[u8]) -> io::Result<()> {
        for line in Lines::new(text) {
            let line = line?;
            while matches!(self.session.handle(&line), Next::Retry) {
                self.run_jobs()?;
            }
            self.run_jobs()?;
        }
        Ok(())
    }

    /// Does every job that can start, and prints the answers.
    fn run_jobs(&mut self) -> io::Result<()> {
        let Self { session, executor, polls } = self;
        let mut print_result = Ok(());
        loop {
            session.print_events(false)?;
            let poll = if session.context.engine.queue.is_endless() { polls.endless } else { polls.bounded };
            let ran_a_job = executor.run_next(poll, |progress| {
                session.receive(progress);
                if let Err(error) = session.context.out.flush() {
                    print_result = Err(error);
                }
            });
            if !ran_a_job {
                return print_result;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::io::{BufRead, BufReader};

    use super::*;

    #[test]
    fn a_poll_ends_an_endless_search_whose_answer_waits_for_the_stop() {
        let (reader, writer) = io::pipe().unwrap();
        let mut engine = Threadless::new(writer, Polls { bounded: |_| {}, endless: Signals::stop });
        engine.obey(b"go depth 3\ngo infinite\nisready\nstop").unwrap();
        drop(engine);
        let lines: Vec<_> = BufReader::new(reader).lines().map(Result::unwrap).collect();
        let first_words = lines.iter().filter_map(|line| line.split(' ').next());
        let replies: Vec<_> = first_words.filter(|&word| word != "info").collect();
        assert_eq!(replies, ["bestmove", "readyok", "bestmove"]);
        assert!(lines.iter().any(|line| line.starts_with("info depth 3 ")));
    }
}
