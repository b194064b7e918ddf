//! Mistakes in making a move. They show only after the move, and vanish when the position is given as a FEN.

use super::cause::{Explanation, MoveKind, Rule};
use super::line::Line;
use crate::rules::{Bitboard, Piece};

/// Explains a fault in making the first move of `line`: it shows at the end of the line, but not when the line starts
/// one move later. `symptom` explains the move that is missing or extra at the end.
pub fn explain(line: &Line, symptom: Explanation) -> Explanation {
    // Generators often apply these rules while making a move. The rule itself is then the better explanation.
    if matches!(symptom.cause.rule, Rule::NoEnPassant | Rule::RaceEnds | Rule::RaceGoesOn) {
        return symptom;
    }
    let Line { root, moves } = line;
    if moves.len() > 1 && root.is_same_position(&line.end()) {
        let sentence = "A position that is repeated still has its moves: perft ignores repetition.";
        return Explanation::new(Rule::Counters, None, sentence.into());
    }
    let mv = moves[0];
    let (from, to) = (mv.from(), mv.to());
    let piece = root.mover(mv);
    let victim = root.piece_on(to);
    let far_rank = Bitboard::goal(root.side_to_move());
    let far_bank = Bitboard::across_river(root.side_to_move());

    let (kind, mut effect) = match piece {
        Piece::Pawn if mv.is_promotion() => (MoveKind::Promotion, format!("the pawn promotes to a queen on {to}")),
        Piece::Pawn if from.rank().abs_diff(to.rank()) == 2 => {
            (MoveKind::DoubleStep, "a double step only moves the pawn, and allows no en passant".into())
        }
        Piece::Soldier if far_rank.contains(to) => {
            (MoveKind::SoldierToFarRank, "a soldier never promotes, and still steps sideways on the far rank".into())
        }
        Piece::Soldier if far_bank.contains(to) && !far_bank.contains(from) => {
            (MoveKind::CrossesRiver, "the soldier crosses the river, and from then on also steps sideways".into())
        }
        Piece::King => (MoveKind::King, format!("the king leaves {from}, and can now be attacked only on {to}")),
        Piece::Cannon if victim.is_some() => (MoveKind::Cannon, "the cannon's screen stays where it is".into()),
        _ => (MoveKind::Ordinary, format!("the {piece} leaves {from} empty and stands unchanged on {to}")),
    };
    if let Some(victim) = victim {
        effect += &format!(", and the captured {victim} leaves the board");
    }
    let sentence =
        format!("{mv} is made wrongly: {effect}. The next moves are right only if that position is given as a FEN.");
    Explanation::new(Rule::Making { kind, captures: victim.is_some() }, None, sentence)
}
