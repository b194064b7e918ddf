//! The positions of a test suite, and what counts as solving one.

use anyhow::{Context, Result, ensure};
use crossroads::notation::epd::{self, Epd};
use crossroads::notation::text::{Line, Lines, excerpt};
use crossroads::rules::{Game, Move, Position, Score};

/// The limit on a suite's file. The whole suite is held in memory, where it takes many times this size.
const MAX_BYTES: u64 = 16 << 20;

/// One EPD record of a suite.
pub struct Problem {
    pub name: String,
    pub theme: Option<String>,
    pub position: Position,
    /// `bm`: the engine must play one of these moves, if there are any.
    best_moves: Vec<Move>,
    /// `am`: the engine must play none of these moves.
    moves_to_avoid: Vec<Move>,
    /// `dm`: the engine must announce a win within this many moves.
    mate_in: Option<u32>,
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
        let best_moves = read_moves(&epd, "bm")?;
        let moves_to_avoid = read_moves(&epd, "am")?;
        let mate_in = match epd.operands("dm") {
            Some(words) => Some(words.concat().parse().context("dm needs a number of moves")?),
            None => None,
        };
        let has_goal = !best_moves.is_empty() || !moves_to_avoid.is_empty() || mate_in.is_some();
        ensure!(has_goal, "the position has no bm, am or dm");
        ensure!(Game::new(epd.position.clone()).outcome().is_none(), "the game is over");

        let name = read_text(&epd, "id").unwrap_or_else(|| format!("line {}", line.number));
        let theme = read_text(&epd, "theme");
        Ok(Self { name, theme, position: epd.position, best_moves, moves_to_avoid, mate_in })
    }

    /// Whether an engine that gives this move and score has solved the problem.
    pub fn is_solved_by(&self, move_name: &str, score: Option<Score>) -> bool {
        let Ok(mv) = self.position.parse_move(move_name) else { return false };
        let is_best = self.best_moves.is_empty() || self.best_moves.contains(&mv);
        let announces_mate = match self.mate_in {
            Some(moves) => matches!(score, Some(Score::WinIn(plies)) if plies.div_ceil(2) <= moves),
            None => true,
        };
        is_best && !self.moves_to_avoid.contains(&mv) && announces_mate
    }
}

fn read_moves(epd: &Epd, opcode: &str) -> Result<Vec<Move>> {
    let mut moves = Vec::new();
    for san in epd.operands(opcode).unwrap_or_default() {
        moves.push(epd.position.parse_san(san).with_context(|| format!("{opcode} {}", excerpt(san)))?);
    }
    Ok(moves)
}

fn read_text(epd: &Epd, opcode: &str) -> Option<String> {
    let words = epd.operands(opcode)?;
    Some(excerpt(&words.join(" ")))
}
