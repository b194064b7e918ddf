//! The event loop: one thread takes the host's lines and the engine's news in turn, and does all the printing.

use std::collections::VecDeque;
use std::io::{self, BufReader, Read, Write};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;

use super::frontend::{Frontend, Host, Next};
use super::lines::{Line, Lines, MAX_LINE_BYTES};
use super::output::Output;
use super::uci::{Dialect, Uci};
use super::xboard::XBoard;
use crate::protocol::engine::{Engine, Orders, Progress, Refusal};

/// The lines that may be read but not yet handled, which bounds their memory.
const READ_AHEAD: usize = 16;

enum Message {
    Line(Line),
    EndOfInput(io::Result<()>),
    Progress(Progress),
}

/// Obeys `first_command`, then `input`, until `quit` or the end of input, and returns once the work left is done.
pub fn run(first_command: &str, input: impl Read + Send + 'static, output: impl Write + 'static) -> io::Result<()> {
    let (sender, messages) = mpsc::channel();
    let permits = spawn_reader(input, sender.clone())?;
    let (mut session, orders) = Session::new(output);
    orders.spawn(move |progress| drop(sender.send(Message::Progress(progress))))?;
    session.handle(&Line::Text(first_command.into()));

    let mut lines = VecDeque::new();
    let mut end = None;
    let mut quit = false;
    loop {
        let closing = quit || (end.is_some() && lines.is_empty());
        session.print_events(closing)?;
        let queue = &session.host.engine.queue;
        if closing && queue.is_idle() {
            return end.unwrap_or(Ok(()));
        }
        if !quit
            && queue.is_ready_for_input()
            && let Some(line) = lines.pop_front()
        {
            match session.handle(&line) {
                Next::Retry => lines.push_front(line),
                Next::Quit => quit = true,
                _ => _ = permits.try_recv(),
            }
            continue;
        }
        match messages.recv().expect("the worker keeps a sender") {
            Message::Line(line) => {
                session.host.out.record_input(match &line {
                    Line::Text(text) => text,
                    Line::TooLong { .. } => "(an overlong line)",
                });
                lines.push_back(line);
            }
            Message::EndOfInput(result) => end = Some(result),
            Message::Progress(progress) => session.receive(progress),
        }
    }
}

/// Reads lines on another thread. Each takes up a slot in the returned channel, until the loop frees it.
fn spawn_reader(input: impl Read + Send + 'static, messages: Sender<Message>) -> io::Result<Receiver<()>> {
    let (slots, permits) = mpsc::sync_channel(READ_AHEAD);
    thread::Builder::new().name("input".into()).spawn(move || {
        let result = Lines::new(BufReader::new(input)).try_for_each(|line| {
            let line = line.map_err(|error| io::Error::new(error.kind(), format!("cannot read commands: {error}")))?;
            let sent = slots.send(()).is_ok() && messages.send(Message::Line(line)).is_ok();
            if sent { Ok(()) } else { Err(io::ErrorKind::BrokenPipe.into()) }
        });
        drop(messages.send(Message::EndOfInput(result)));
    })?;
    Ok(permits)
}

pub(super) struct Session {
    frontend: Box<dyn Frontend>,
    pub host: Host,
}

impl Session {
    pub fn new(output: impl Write + 'static) -> (Self, Orders) {
        let (engine, orders) = Engine::new();
        (Self { frontend: Box::new(Uci::new(Dialect::Uci)), host: Host { engine, out: Output::new(output) } }, orders)
    }

    pub fn receive(&mut self, progress: Progress) {
        if let Some(event) = self.host.engine.queue.receive(progress) {
            self.frontend.event(event, &mut self.host);
        }
    }

    pub fn handle(&mut self, line: &Line) -> Next {
        let text = match line {
            Line::Text(text) => text,
            Line::TooLong { head } => {
                let refusal = Refusal::new(format_args!("a line over {} MiB was skipped", MAX_LINE_BYTES >> 20));
                self.frontend.overlong(head, refusal, &mut self.host);
                return Next::Continue;
            }
        };
        self.frontend = match self.frontend.command(text, &mut self.host) {
            Next::SwitchToUci => Box::new(Uci::new(Dialect::Uci)),
            Next::SwitchToXBoard => Box::new(XBoard::default()),
            next => return next,
        };
        self.host.engine.queue.abandon_searches();
        self.frontend.command(text, &mut self.host)
    }

    /// Each event is flushed before the next is asked for, so that `bestmove` never waits for a table to be resized.
    pub fn print_events(&mut self, closing: bool) -> io::Result<()> {
        loop {
            if let Some(refusal) = self.host.out.take_log_error() {
                self.frontend.error(&refusal, &mut self.host.out);
            }
            self.host.out.flush()?;
            if closing {
                self.host.engine.queue.stop_unbounded();
            }
            let Some(event) = self.host.engine.queue.next_event() else { return Ok(()) };
            self.frontend.event(event, &mut self.host);
        }
    }
}
