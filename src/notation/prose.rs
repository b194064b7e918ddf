//! The rules in words, for the `rules` command, for refusals and for the end of a game.

use std::fmt::Write;

use crate::rules::{Color, Ending, Outcome, Piece};

/// The rules that [`movement`] does not cover: promotion, and how a game ends.
pub const ENDINGS: [&str; 4] = [
    "A pawn becomes a queen on the far rank. There is no castling or en passant.",
    "You win by bringing your king to the far rank, or by leaving your opponent with no legal move.",
    "You lose by making a position occur for the third time.",
    "Fifty moves each with no capture and no pawn move are a draw.",
];

/// How a piece moves, as the rest of a sentence that starts with the piece's name.
pub fn movement(piece: Piece) -> &'static str {
    match piece {
        Piece::Pawn => "steps forward, or two from its first rank, and captures diagonally forward",
        Piece::Soldier => "steps forward, and also sideways once across the river",
        Piece::Horse => "takes a straight step over an empty square, then a diagonal step outward",
        Piece::Knight => "leaps two squares one way and one the other",
        Piece::Bishop => "slides along a diagonal",
        Piece::Cannon => "slides along a rank or file, and captures by jumping exactly one piece",
        Piece::Chariot => "slides along a rank or file",
        Piece::Queen => "slides along a rank, file or diagonal",
        Piece::King => "takes one step in any direction",
    }
}

/// All the rules on a few lines, without a final newline.
pub fn summary() -> String {
    let mut text = String::from("White's pieces are capital letters and Red's are small ones.\n");
    for piece in Piece::ALL.into_iter().rev() {
        let _ = writeln!(text, "  {}  {piece:8} {}", piece.letter(Color::White), movement(piece));
    }
    text + &ENDINGS.join("\n")
}

/// A sentence that gives the result of a game and the reason for it.
pub fn announcement(outcome: Outcome) -> String {
    let result = outcome.result();
    let Some(winner) = outcome.winner else {
        return format!("{result}: a draw, after fifty moves with no capture and no pawn move.");
    };
    let ending = outcome.ending;
    let loser = !winner;
    match ending {
        Ending::Race => format!("{result}: {winner} wins the race, with the king on the far rank."),
        Ending::Repetition => {
            format!("{result}: {winner} wins by repetition: {loser} made a position occur three times.")
        }
        _ => format!("{result}: {winner} wins by {ending}: {loser} has no legal move."),
    }
}
