//! What an EPD record asks of an answer. A condition is either read or refused, and never ignored.

use anyhow::{Context, Result, bail, ensure};
use crossroads::notation::epd::{self, Epd, Operation};
use crossroads::notation::text::excerpt;
use crossroads::rules::{Move, Position, Score};

/// The conditions of one record, all of which an answer must meet.
#[derive(Default, PartialEq)]
pub struct Conditions {
    /// `bm`: the engine must play one of these moves, if there are any.
    best_moves: Vec<Move>,
    /// `am`: the engine must play none of these moves.
    moves_to_avoid: Vec<Move>,
    /// `dm 2` or `bm #2`: the engine must announce a win within this many moves.
    mate_in: Option<u32>,
}

impl Conditions {
    pub fn read(epd: &Epd) -> Result<Self> {
        let mut conditions = Self::default();
        for operation in &epd.operations {
            conditions.add(operation, &epd.position)?;
        }
        ensure!(conditions != Self::default(), "the position has no bm, am or dm");
        Ok(conditions)
    }

    pub fn are_met_by(&self, mv: Move, score: Option<Score>) -> bool {
        let is_best = self.best_moves.is_empty() || self.best_moves.contains(&mv);
        let announces_mate = match self.mate_in {
            Some(moves) => matches!(score, Some(Score::WinIn(plies)) if plies.div_ceil(2) <= moves),
            None => true,
        };
        is_best && !self.moves_to_avoid.contains(&mv) && announces_mate
    }

    fn add(&mut self, operation: &Operation, position: &Position) -> Result<()> {
        let operands = &operation.operands;
        let opcode = operation.opcode.to_ascii_lowercase();
        let read_move = |san: &String| position.parse_san(san).with_context(|| format!("{opcode} {}", excerpt(san)));
        match opcode.as_str() {
            "bm" | "am" if operands.is_empty() => bail!("{opcode} needs a move"),
            "bm" => {
                let has_moves_already = !self.best_moves.is_empty();
                for operand in operands {
                    if operand.starts_with('#') {
                        self.add_mate(&opcode, operand)?;
                    } else {
                        // With two lists, it is unclear whether the move must be in one or in both.
                        ensure!(!has_moves_already, "bm is given twice: put all its moves in one list");
                        self.best_moves.push(read_move(operand)?);
                    }
                }
            }
            "am" => {
                for operand in operands {
                    self.moves_to_avoid.push(read_move(operand)?);
                }
            }
            "dm" => self.add_mate(&opcode, &operands.join(" "))?,
            "mate" | "md" => bail!("{opcode} is not an opcode of EPD: write dm and the number of moves"),
            _ => check_hides_no_condition(operation)?,
        }
        Ok(())
    }

    fn add_mate(&mut self, opcode: &str, text: &str) -> Result<()> {
        let Ok(moves @ 1..) = text.strip_prefix('#').unwrap_or(text).parse::<u32>() else {
            bail!("{opcode} needs the number of moves in which the side to move wins, not \"{}\"", excerpt(text));
        };
        if let Some(other) = self.mate_in.replace(moves) {
            ensure!(other == moves, "the win is given both in {other} and in {moves} moves");
        }
        Ok(())
    }
}

/// Refuses an operation that may be a mistyped condition, or may have one among its operands.
fn check_hides_no_condition(operation: &Operation) -> Result<()> {
    let Operation { opcode, operands, .. } = operation;
    let name = excerpt(opcode);
    ensure!(!opcode.eq_ignore_ascii_case(epd::MOVES), "there are moves with no bm or am before them");
    ensure!(!operation.may_hide_moves(), "{name} has moves after it, but is neither bm nor am");

    let lower_case = opcode.to_ascii_lowercase();
    let starts_as_condition = ["bm", "am", "dm"].iter().any(|start| lower_case.starts_with(start));
    // An example is `dm2`.
    let has_operand_joined = starts_as_condition && opcode.contains(|c: char| c.is_ascii_digit());
    ensure!(!has_operand_joined, "{name} needs a space after its opcode");

    // In `id "one; bm Kc5; c0 "two"`, the quotation runs up to the next one's opening mark.
    let has_stray_quote = operands.iter().skip(1).any(|word| word.contains('"'));
    ensure!(!has_stray_quote, "the quotation of {name} is not closed");
    Ok(())
}
