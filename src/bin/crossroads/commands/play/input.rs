//! The player's lines: from an editor with history and completion at a terminal, and otherwise as they come.

use std::io::{self, IsTerminal, Write};

use crossroads::notation::text::Lines;
use crossroads::rules::Position;
use rustyline::completion::Completer;
use rustyline::error::ReadlineError;
use rustyline::highlight::Highlighter;
use rustyline::hint::Hinter;
use rustyline::history::DefaultHistory;
use rustyline::validate::Validator;
use rustyline::{CompletionType, Config, Context, Editor, Helper};

use super::command::NAMES;

pub enum Input {
    Terminal(Box<Editor<Completions, DefaultHistory>>),
    Piped(Lines<'static>),
}

impl Input {
    pub fn open() -> Self {
        let config = Config::builder().auto_add_history(true).completion_type(CompletionType::List).build();
        let at_terminal = io::stdin().is_terminal() && io::stdout().is_terminal();
        if at_terminal && let Ok(editor) = Editor::with_config(config) {
            return Self::Terminal(Box::new(editor));
        }
        Self::Piped(Lines::new(io::stdin()))
    }

    /// Shows `prompt` and reads a line, or `None` at the end. Tab completes the commands and the moves of `position`.
    pub fn read(&mut self, prompt: &str, position: &Position, output: &mut impl Write) -> io::Result<Option<String>> {
        match self {
            Self::Terminal(editor) => {
                output.flush()?;
                let moves = position.legal_moves().into_iter().map(|mv| position.san_unchecked(mv));
                let words = moves.chain(NAMES.map(String::from)).collect();
                editor.set_helper(Some(Completions { words }));
                match editor.readline(prompt) {
                    Err(ReadlineError::Eof | ReadlineError::Interrupted) => Ok(None),
                    line => line.map(Some).map_err(io::Error::other),
                }
            }
            Self::Piped(lines) => {
                write!(output, "{prompt}")?;
                output.flush()?;
                let line = lines.next().transpose()?;
                Ok(line.map(|line| line.text))
            }
        }
    }
}

/// The words that make sense at this prompt.
pub struct Completions {
    words: Vec<String>,
}

impl Completer for Completions {
    type Candidate = String;

    fn complete(&self, line: &str, cursor: usize, _: &Context<'_>) -> rustyline::Result<(usize, Vec<String>)> {
        let typed = line[..cursor].trim_start();
        let candidates = self.words.iter().filter(|word| word.starts_with(typed)).cloned().collect();
        // A candidate replaces the line from its start.
        Ok((0, candidates))
    }
}

impl Hinter for Completions {
    type Hint = String;
}
impl Highlighter for Completions {}
impl Validator for Completions {}
impl Helper for Completions {}
