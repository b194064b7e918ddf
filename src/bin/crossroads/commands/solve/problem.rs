//! The positions of a test suite, and what counts as solving one.

use anyhow::{Context, Result, ensure};
use crossroads::notation::epd::{self, Epd};
use crossroads::notation::text::{Line, Lines, excerpt};
use crossroads::rules::{Game, Position, Score};

use super::conditions::Conditions;

/// The limit on a suite's file. The whole suite is held in memory, where it takes many times this size.
const MAX_BYTES: u64 = 16 << 20;

/// One EPD record of a suite.
pub struct Problem {
    /// The record's line in the suite.
    pub line: usize,
    pub id: Option<String>,
    pub theme: Option<String>,
    pub position: Position,
    conditions: Conditions,
}

/// Reads a whole suite, which must not be empty.
pub fn read_suite(lines: Lines) -> Result<Vec<Problem>> {
    let mut problems = Vec::new();
    for line in epd::records(lines.at_most(MAX_BYTES)) {
        let line = line?;
        problems.push(Problem::read(&line).with_context(|| format!("line {}", line.number))?);
    }
    ensure!(!problems.is_empty(), "the suite has no positions");
    Ok(problems)
}

impl Problem {
    fn read(line: &Line) -> Result<Self> {
        let epd: Epd = line.text.parse()?;
        let conditions = Conditions::read(&epd)?;
        ensure!(Game::new(epd.position.clone()).outcome().is_none(), "the game is over");

        let id = read_text(&epd, "id");
        let theme = read_text(&epd, "theme");
        Ok(Self { line: line.number, id, theme, position: epd.position, conditions })
    }

    /// What the problem is called in messages.
    pub fn name(&self) -> String {
        match &self.id {
            Some(id) => excerpt(id),
            None => format!("line {}", self.line),
        }
    }

    /// Whether an engine that gives this move and score has solved the problem.
    pub fn is_solved_by(&self, move_name: &str, score: Option<Score>) -> bool {
        self.position.parse_move(move_name).is_ok_and(|mv| self.conditions.are_met_by(mv, score))
    }
}

fn read_text(epd: &Epd, opcode: &str) -> Option<String> {
    let words = epd.operands(opcode)?;
    Some(words.join(" "))
}
