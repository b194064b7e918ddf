//! The engine on a single thread, as in a browser's worker: each line is obeyed to its end before the next is taken.

use std::io::{self, Write};

use super::engine::Orders;
use super::frontend::Next;
use super::lines::Lines;
use super::session::Session;
use crate::search::Signals;

/// How a running search learns what the lines that wait behind it will do to it. Those lines are still obeyed later.
#[derive(Clone, Copy)]
pub struct Polls {
    pub bounded: fn(&Signals),
    /// For a search with no limit, which any further search stops.
    pub endless: fn(&Signals),
}

pub struct Threadless {
    session: Session,
    orders: Orders,
    polls: Polls,
}

impl Threadless {
    pub fn new(output: impl Write + 'static, polls: Polls) -> Self {
        let (session, orders) = Session::new(output);
        Self { session, orders, polls }
    }

    /// Obeys each line of `text`, and does the work that it asks for.
    pub fn obey(&mut self, text: &[u8]) -> io::Result<()> {
        for line in Lines::new(text) {
            let line = line?;
            while matches!(self.session.handle(&line), Next::Retry) {
                self.work()?;
            }
            self.work()?;
        }
        Ok(())
    }

    fn work(&mut self) -> io::Result<()> {
        let Self { session, orders, polls } = self;
        let mut printed = Ok(());
        loop {
            session.print_events(false)?;
            let poll = if session.host.engine.queue.is_endless() { polls.endless } else { polls.bounded };
            let worked = orders.run_next(poll, |progress| {
                session.receive(progress);
                if let Err(error) = session.host.out.flush() {
                    printed = Err(error);
                }
            });
            if !worked {
                return printed;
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
        let replies: Vec<_> = lines.iter().filter_map(|line| line.split(' ').next()).filter(|&w| w != "info").collect();
        assert_eq!(replies, ["bestmove", "readyok", "bestmove"]);
        assert!(lines.iter().any(|line| line.starts_with("info depth 3 ")));
    }
}
