//! The player's lines: from an editor with history and completion at a terminal, and otherwise as they come.

use std::io::{self, IsTerminal, Write};

use rustyline::completion::Completer;
use rustyline::error::ReadlineError;
use rustyline::highlight::Highlighter;
use rustyline::hint::Hinter;
use rustyline::history::DefaultHistory;
use rustyline::validate::Validator;
use rustyline::{CompletionType, Config, Context, Editor, Helper};

use super::command::NAMES;
use crossroads::notation::text::Lines;
use crossroads::rules::Position;

pub enum Input {
    Terminal(Box<Editor<Completions, DefaultHistory>>),
    Piped(Lines<'static>),
}

impl Input {
    pub fn open() -> Self {
        let config = Config::builder().auto_add_history(true).completion_type(CompletionType::List).build();
        let at_terminal = io::stdin().is_terminal() && io::stdout().is_terminal();
        match at_terminal.then(|| Editor::with_config(config)) {
            Some(Ok(editor)) => Self::Terminal(Box::new(editor)),
            _ => Self::Piped(Lines::new(io::stdin())),
        }
    }

    /// Shows `prompt` and reads a line, or `None` at the end. Tab completes the commands and the moves of `position`.
    pub fn read(&mut self, prompt: &str, position: &Position, output: &mut impl Write) -> io::Result<Option<String>> {
        match self {
            Self::Terminal(editor) => {
                output.flush()?;
                let moves = position.legal_moves().into_iter().map(|mv| position.san_unchecked(mv));
                editor.set_helper(Some(Completions(moves.chain(NAMES.map(String::from)).collect())));
                match editor.readline(prompt) {
                    Err(ReadlineError::Eof | ReadlineError::Interrupted) => Ok(None),
                    line => line.map(Some).map_err(io::Error::other),
                }
            }
            Self::Piped(lines) => {
                write!(output, "{prompt}")?;
                output.flush()?;
                Ok(lines.next().transpose()?.map(|line| line.text))
            }
        }
    }
}

/// The words that make sense at this prompt.
pub struct Completions(Vec<String>);

impl Completer for Completions {
    type Candidate = String;

    fn complete(&self, line: &str, cursor: usize, _: &Context<'_>) -> rustyline::Result<(usize, Vec<String>)> {
        Ok((0, self.0.iter().filter(|word| word.starts_with(line[..cursor].trim_start())).cloned().collect()))
    }
}

impl Hinter for Completions {
    type Hint = String;
}
impl Highlighter for Completions {}
impl Validator for Completions {}
impl Helper for Completions {}
