//! Why a move that a generator lists is illegal.

use super::cause::{Explanation, Rule};
use crate::notation::Illegality;
use crate::rules::{Bitboard, Move, ParseMoveError, Piece, Position, Square, attacks};

/// Added to sentences about a horse's leg, because many generators look for the leg beside the horse's target.
pub const WHERE_THE_LEG_IS: &str = "the leg is the square beside the horse, on its first, straight step";
/// Added to the sentence about a king that moves away along the line of an attack.
pub const KING_VACATES: &str = "a king is not its own screen, leg or blocker on the square that it leaves";
/// Why a position has no moves once the race is won.
pub const RACE_IS_WON: &str = "a king on the far rank has won the race, and then there is no reply";

/// A broken rule, and why the move breaks it.
struct Breach {
    rule: Rule,
    piece: Piece,
    reason: String,
}

/// Explains a listed move that is illegal, or else is listed twice.
pub fn explain(position: &Position, name: &str) -> Explanation {
    let illegal = |rule, piece, reason: &str| Explanation::new(rule, piece, format!("{name} is illegal: {reason}."));
    if position.is_home(!position.side_to_move()) {
        return illegal(Rule::RaceEnds, None, RACE_IS_WON);
    }
    if let Ok(mv) = position.parse_move(name) {
        let reason = if mv.is_promotion() { "a promotion is one move, to a queen" } else { "each move counts once" };
        return Explanation::new(Rule::Once, None, format!("{mv} is listed twice: {reason}."));
    }
    let written = Move::from_coordinates(name);
    let squares = match written {
        Err(ParseMoveError::Underpromotion) => Move::from_coordinates(name.get(..4).unwrap_or_default()),
        other => other,
    };
    let Ok(mv) = squares else {
        return illegal(Rule::Board, None, "a move is two squares of the board, on files a to f and ranks 1 to 8");
    };
    let Some(piece) = position.piece_on(mv.from()).filter(|_| position.us().all().contains(mv.from())) else {
        return illegal(Rule::Board, None, &format!("{} has no piece on {}", position.side_to_move(), mv.from()));
    };
    let breach = match Illegality::of_move(position, mv.from(), mv.to()) {
        Some(Illegality::Check(..)) if piece == Piece::King => king_step(position, mv),
        Some(Illegality::Check(..)) => exposure(position, mv),
        Some(illegality) => wrong_movement(position, mv, illegality),
        None => wrong_promotion(position, mv),
    };
    illegal(breach.rule, Some(breach.piece), &breach.reason)
}

/// Explains a move whose squares are legal, so that the letter after them is at fault.
fn wrong_promotion(position: &Position, mv: Move) -> Breach {
    let piece = position.mover(mv);
    let reaches_far_rank = Bitboard::goal(position.side_to_move()).contains(mv.to());
    let (rule, reason) = match piece {
        Piece::Pawn if reaches_far_rank => (Rule::OnlyQueens, "a pawn promotes only to a queen".into()),
        Piece::Pawn => (Rule::Promotion, "a pawn promotes only on the far rank".into()),
        _ => (Rule::OnlyPawnsPromote, format!("a {piece} never promotes")),
    };
    Breach { rule, piece, reason }
}

/// Explains a move that the piece cannot make, wherever its king stands.
fn wrong_movement(position: &Position, mv: Move, illegality: Illegality) -> Breach {
    let piece = position.mover(mv);
    let files = mv.from().file().abs_diff(mv.to().file());
    let ranks = mv.from().rank().abs_diff(mv.to().rank());
    let takes_king = mv.to() == position.them().king();
    let (rule, reason) = match illegality {
        Illegality::Shape(Piece::King) if takes_king && files == 0 => {
            (Rule::FacingKings, "kings may face each other on an open file, and do not attack along it".into())
        }
        Illegality::Shape(Piece::King) if ranks == 0 => (Rule::NoCastling, format!("{illegality}, with no castling")),
        Illegality::Shape(Piece::Pawn) if files == 0 && ranks == 2 => {
            (Rule::DoubleStep, "a pawn takes a double step only forward from its starting rank, 2 or 7".into())
        }
        Illegality::Shape(_) => (Rule::Shape, illegality.to_string()),
        Illegality::River => (Rule::River, format!("{illegality}, on ranks 5 to 8 for White and 4 to 1 for Red")),
        Illegality::Blocked(Piece::Pawn, _) if ranks == 2 => {
            (Rule::DoubleStep, format!("{illegality}, and a double step needs both squares empty"))
        }
        Illegality::Blocked(Piece::Pawn, _) => (Rule::Path, format!("{illegality}, and it captures only diagonally")),
        Illegality::Leg(_) => (Rule::Path, format!("{illegality} ({WHERE_THE_LEG_IS})")),
        Illegality::Blocked(..) | Illegality::IdleJump(_) => (Rule::Path, illegality.to_string()),
        Illegality::NoScreen | Illegality::Screens(_) => (Rule::Screen, illegality.to_string()),
        Illegality::NothingToCapture => (Rule::NoEnPassant, illegality.to_string()),
        Illegality::OwnPiece(own, square) => {
            (Rule::Board, format!("the {piece} cannot take its own {own} on {square}"))
        }
        _ => (Rule::Board, illegality.to_string()),
    };
    Breach { rule, piece, reason }
}

/// The enemy pieces that attack the mover's king once `mv` is made.
fn attackers_after(position: &Position, mv: Move) -> Bitboard {
    let color = position.side_to_move();
    let after = position.after(Move::new(mv.from(), mv.to(), false));
    after.attackers(!color, after.king(color))
}

/// The enemy pieces that would give check but for the piece on `square`.
pub fn pinners(position: &Position, square: Square) -> Bitboard {
    let others = position.occupied() - square.bitboard();
    position.attackers_among(!position.side_to_move(), position.us().king(), others) - position.checkers()
}

/// The kind of the piece on an occupied square.
pub fn kind_on(position: &Position, square: Square) -> Piece {
    position.piece_on(square).expect("the square is occupied")
}

/// Explains a king's step onto an attacked square.
fn king_step(position: &Position, mv: Move) -> Breach {
    let to = mv.to();
    let passes_old_square = |&from: &Square| attacks::between(from, to).contains(mv.from());
    let attackers = attackers_after(position, mv);
    let from = attackers.into_iter().min_by_key(passes_old_square).expect("the step is into check");
    let piece = kind_on(position, from);

    let mut attack = format!("the {piece} on {from} attacks {to}");
    let path = attacks::between(from, to);
    match piece {
        Piece::Cannon => {
            attack += &format!(" over the screen on {}", ((path & position.occupied()) - mv.from().into()).first())
        }
        Piece::Horse => attack += &format!(" through its free leg on {} ({WHERE_THE_LEG_IS})", path.first()),
        Piece::Soldier if from.rank() == to.rank() => attack += " sideways, as it is across the river",
        _ => {}
    }
    let reaches_goal = Bitboard::goal(position.side_to_move()).contains(to);
    let (rule, reason) = if passes_old_square(&from) {
        (Rule::king_vacates(reaches_goal), format!("{attack} once the king has left {}, as {KING_VACATES}", mv.from()))
    } else if reaches_goal {
        (Rule::AttackedGoal, format!("{attack}, and a king cannot win the race on an attacked goal square"))
    } else {
        (Rule::AttackedSquare, format!("{attack}, and a king may not step into check"))
    };
    Breach { rule, piece, reason }
}

/// Explains a move of another piece that leaves the king attacked.
fn exposure(position: &Position, mv: Move) -> Breach {
    let attackers = attackers_after(position, mv);
    match (attackers - position.checkers()).into_iter().next() {
        Some(from) => new_check(position, mv, from),
        None => lasting_check(position, mv, attackers.first()),
    }
}

/// Explains a move that lets the piece on `from` give check.
fn new_check(position: &Position, mv: Move, from: Square) -> Breach {
    let piece = kind_on(position, from);
    let mover = format!("the {} on {}", position.mover(mv), mv.from());
    let attacker = format!("the {piece} on {from}");
    let path = attacks::between(from, position.us().king());
    let other_pinner = (pinners(position, mv.from()) - from.bitboard()).into_iter().next();

    let (rule, reason) = match (piece, other_pinner) {
        (Piece::Cannon, _) if !path.intersects(position.occupied()) => {
            let reason =
                format!("{mover} would step between its king and {attacker}, and become the screen for a check");
            (Rule::NewScreen, reason)
        }
        (_, Some(other)) => {
            let other = format!("the {} on {other}", kind_on(position, other));
            (Rule::BothPins, format!("{mover} is pinned twice, by {attacker} and {other}, and must keep to both pins"))
        }
        (Piece::Cannon, None) => {
            let reason =
                format!("{mover} is pinned as one of two screens, since {attacker} gives check over a single one");
            (Rule::TwoScreens, reason)
        }
        (Piece::Horse, None) => {
            (Rule::LegPin, format!("{mover} is pinned on the leg of {attacker}, which would give check"))
        }
        _ => (Rule::Pin, format!("{mover} is pinned to its king by {attacker}")),
    };
    Breach { rule, piece, reason }
}

/// Explains a move after which the piece on `from` still gives check.
fn lasting_check(position: &Position, mv: Move, from: Square) -> Breach {
    let piece = kind_on(position, from);
    let check = format!("the {piece} on {from} still gives check");
    let path = attacks::between(from, position.us().king());
    let is_screen_after = piece == Piece::Cannon && path.contains(mv.to());

    let (rule, reason) = if is_screen_after && path.contains(mv.from()) {
        (Rule::ScreenStays, format!("a screen that moves along the line is still a screen, so {check}"))
    } else if is_screen_after {
        (Rule::LoneScreen, format!("a piece that takes the only screen becomes the screen itself, so {check}"))
    } else if position.checkers().has_several() {
        (Rule::BothChecks, format!("a move in double check must end both checks, and {check}"))
    } else {
        (Rule::Check, format!("a check must be answered, and {check}"))
    };
    Breach { rule, piece, reason }
}
