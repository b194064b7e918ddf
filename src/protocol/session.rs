//! The event loop: one thread handles the host's lines and the executor's messages in turn, and does all the printing.

use std::collections::VecDeque;
use std::io::{self, BufReader, Read, Write};
use std::sync::mpsc::{self, Receiver, Sender, SyncSender};
use std::thread;

use super::engine::{Engine, Executor, Progress};
use super::frontend::{Context, Frontend, Next};
use super::lines::{Line, Lines, MAX_LINE_BYTES};
use super::output::Output;
use super::refusal::Refusal;
use super::uci::Uci;
use super::xboard::XBoard;

/// The lines that may be read but not yet handled, which bounds their memory.
const READ_AHEAD: usize = 16;

/// What the event loop hears from the input thread and the executor.
enum Message {
    Line(Line),
    EndOfInput(io::Result<()>),
    Progress(Progress),
}

/// Runs the engine: obeys `first_command`, which may be empty, and then each line of `input`.
///
/// The conversation starts in UCI, and the commands `usi`, `ucci` and `xboard` change the protocol. After `quit` or the
/// end of the input, this returns once the remaining work has been answered. It fails only if a stream does, or if a
/// thread cannot start: a bad command gets an error message in `output`.
pub fn run(first_command: &str, input: impl Read + Send + 'static, output: impl Write + 'static) -> io::Result<()> {
    let (sender, messages) = mpsc::channel();
    let read_ahead_slots = spawn_reader(input, sender.clone())?;
    let (mut session, executor) = Session::new(output);
    executor.spawn(move |progress| {
        // Sending fails only once the event loop has ended, and then nobody needs the message.
        let _ = sender.send(Message::Progress(progress));
    })?;
    session.handle(&Line::Text(first_command.into()));

    let mut waiting_lines = VecDeque::new();
    let mut end_of_input = None;
    let mut has_quit = false;
    loop {
        let is_closing = has_quit || (end_of_input.is_some() && waiting_lines.is_empty());
        session.print_events(is_closing)?;
        let queue = &session.context.engine.queue;
        if is_closing && queue.is_idle() {
            return end_of_input.unwrap_or(Ok(()));
        }
        if !has_quit
            && queue.is_ready_for_input()
            && let Some(line) = waiting_lines.pop_front()
        {
            match session.handle(&line) {
                Next::Retry => waiting_lines.push_front(line),
                Next::Quit => has_quit = true,
                _ => {
                    // Freeing the line's slot lets the input thread read another.
                    let _ = read_ahead_slots.try_recv();
                }
            }
            continue;
        }
        match messages.recv().expect("the executor keeps a sender") {
            Message::Line(line) => {
                let logged = match &line {
                    Line::Text(text) => text,
                    Line::TooLong { .. } => "(an overlong line)",
                };
                session.context.out.record_input(logged);
                waiting_lines.push_back(line);
            }
            Message::EndOfInput(result) => end_of_input = Some(result),
            Message::Progress(progress) => session.receive(progress),
        }
    }
}

/// Reads lines on another thread. Each takes up a slot in the returned channel, until the event loop frees it.
fn spawn_reader(input: impl Read + Send + 'static, messages: Sender<Message>) -> io::Result<Receiver<()>> {
    let (slots, taken_slots) = mpsc::sync_channel(READ_AHEAD);
    thread::Builder::new().name("input".into()).spawn(move || {
        let result = forward_lines(input, &slots, &messages);
        let _ = messages.send(Message::EndOfInput(result));
    })?;
    Ok(taken_slots)
}

fn forward_lines(input: impl Read, slots: &SyncSender<()>, messages: &Sender<Message>) -> io::Result<()> {
    for line in Lines::new(BufReader::new(input)) {
        let line = line.map_err(|error| io::Error::new(error.kind(), format!("cannot read commands: {error}")))?;
        if slots.send(()).is_err() || messages.send(Message::Line(line)).is_err() {
            // The event loop has ended.
            break;
        }
    }
    Ok(())
}

/// One conversation: the engine, and the frontend of the protocol that the host speaks at present.
pub(super) struct Session {
    frontend: Box<dyn Frontend>,
    pub context: Context,
}

impl Session {
    pub fn new(output: impl Write + 'static) -> (Self, Executor) {
        let (engine, executor) = Engine::new();
        let context = Context { engine, out: Output::new(output) };
        let session = Self { frontend: Box::new(Uci::new()), context };
        (session, executor)
    }

    /// Takes a message from the executor.
    pub fn receive(&mut self, progress: Progress) {
        if let Some(event) = self.context.engine.queue.receive(progress) {
            self.frontend.handle_event(event, &mut self.context);
        }
    }

    /// Obeys one line, in another protocol if the line asks for that.
    pub fn handle(&mut self, line: &Line) -> Next {
        let text = match line {
            Line::Text(text) => text,
            Line::TooLong { head } => {
                let refusal = Refusal::new(format_args!("a line over {} MiB was skipped", MAX_LINE_BYTES >> 20));
                self.frontend.refuse_long_line(head, refusal, &mut self.context);
                return Next::Continue;
            }
        };
        self.frontend = match self.frontend.handle_line(text, &mut self.context) {
            Next::SwitchToUci => Box::new(Uci::new()),
            Next::SwitchToXBoard => Box::new(XBoard::default()),
            next => return next,
        };
        self.context.engine.queue.abandon_searches();
        self.frontend.handle_line(text, &mut self.context)
    }

    /// Prints every answer that is ready. If the conversation `is_closing`, no `stop` can come any more, so searches
    /// that wait for one are stopped.
    ///
    /// Each event is flushed before the next is asked for, so that `bestmove` never waits for a table to be resized.
    pub fn print_events(&mut self, is_closing: bool) -> io::Result<()> {
        loop {
            if let Some(refusal) = self.context.out.take_log_error() {
                self.frontend.print_error(&refusal, &mut self.context.out);
            }
            self.context.out.flush()?;
            if is_closing {
                self.context.engine.queue.stop_unbounded();
            }
            let Some(event) = self.context.engine.queue.next_event() else { return Ok(()) };
            self.frontend.handle_event(event, &mut self.context);
        }
    }
}
