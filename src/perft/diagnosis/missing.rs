//! What makes a move legal that a generator leaves out.
//!
//! A legal move obeys every rule, so the move alone cannot show which rule the generator has wrong. But in a shrunk
//! position every piece is needed for the fault. So if there is still a check, a pin or an enemy piece near the king,
//! then that is what misleads the generator. If there is none, the fault is in how the piece moves.

use super::cause::{Explanation, Rule};
use super::extra::{KING_VACATES, WHERE_THE_LEG_IS, kind_on, pinners};
use crate::notation::Illegality;
use crate::notation::prose::movement;
use crate::rules::{Bitboard, Color, Move, Piece, Position, Square, attacks};

/// The rule that allows the move, and why.
struct Permission {
    rule: Rule,
    piece: Piece,
    reason: String,
}

/// Explains a legal move of a shrunk position. `lists_nothing` says that the generator gives no move at all there.
pub fn explain(position: &Position, mv: Move, lists_nothing: bool) -> Explanation {
    let Permission { rule, piece, reason } = game_goes_on(position, lists_nothing)
        .or_else(|| answer_to_check(position, mv))
        .or_else(|| pinned_move(position, mv))
        .or_else(|| harmless_enemy(position, mv))
        .or_else(|| facing_kings(position, mv))
        .unwrap_or_else(|| own_movement(position, mv));
    let has_bare_kings = position.occupied().len() == 2;
    let no_draw = if lists_nothing && has_bare_kings && rule != Rule::RaceGoesOn {
        ", and two bare kings are no draw"
    } else {
        ""
    };
    Explanation::new(rule, Some(piece), format!("{mv} is legal: {reason}{no_draw}."))
}

/// Whether two squares share a line or are a knight's leap apart, so that a faulty generator could see an attack.
pub fn is_in_sight(from: Square, to: Square) -> bool {
    (attacks::straight_lines(from) | attacks::diagonal_lines(from) | attacks::knight(from)).contains(to)
}

/// Whether a square is on rank 1, 2, 7 or 8, where a faulty generator could take a king to have won the race.
pub fn is_near_an_end(square: Square) -> bool {
    Color::ALL.into_iter().any(|color| square.relative_to(color).rank() < 2)
}

/// Where the mover's king stands after `mv`.
pub fn king_after(position: &Position, mv: Move) -> Square {
    if position.mover(mv) == Piece::King { mv.to() } else { position.us().king() }
}

/// Explains an empty list of moves, if the generator may wrongly think that the enemy king has won the race.
fn game_goes_on(position: &Position, lists_nothing: bool) -> Option<Permission> {
    let king = position.them().king();
    let reason = format!("the king on {king} has not won the race, which ends on rank 8 for White and 1 for Red");
    (lists_nothing && is_near_an_end(king)).then_some(Permission { rule: Rule::RaceGoesOn, piece: Piece::King, reason })
}

/// Explains a move by which a piece other than the king ends a check.
fn answer_to_check(position: &Position, mv: Move) -> Option<Permission> {
    let checkers = position.checkers();
    let from = checkers.into_iter().next().filter(|_| position.mover(mv) != Piece::King)?;
    let piece = kind_on(position, from);
    let checker = format!("the {piece} on {from}");
    let path = attacks::between(from, position.us().king());

    let (rule, reason) = match piece {
        _ if checkers.has_several() => {
            let other = checkers.without_first().first();
            let both = format!("{checker} and the {} on {other}", kind_on(position, other));
            (
                Rule::DoubleCheck,
                format!("a double check need not force a king move, and this ends the checks of both {both}"),
            )
        }
        _ if mv.to() == from => (Rule::TakeChecker, format!("it ends the check by taking {checker}")),
        Piece::Horse => (Rule::FillLeg, format!("filling the leg of {checker} ends its check")),
        Piece::Cannon if path.contains(mv.from()) => {
            (Rule::ScreenLeaves, format!("the screen leaves the line, which ends the check of {checker}"))
        }
        Piece::Cannon => (Rule::SecondScreen, format!("a second screen ends the check of {checker}")),
        _ => (Rule::Block, format!("it blocks the check of {checker}")),
    };
    Some(Permission { rule, piece, reason })
}

/// Explains a move that a pinned piece may make.
fn pinned_move(position: &Position, mv: Move) -> Option<Permission> {
    let mover = position.mover(mv);
    if mover == Piece::King {
        return None;
    }
    let from = pinners(position, mv.from()).into_iter().next()?;
    let piece = kind_on(position, from);
    let freedom = if mv.to() == from { "take its pinner" } else { "move along the line of its pin" };
    let reason = format!("the {mover} is pinned by the {piece} on {from}, but a pinned piece may {freedom}");
    Some(Permission { rule: Rule::PinnedMoves, piece, reason })
}

/// Explains why an enemy piece that seems to attack the king does not.
fn harmless_enemy(position: &Position, mv: Move) -> Option<Permission> {
    let king = king_after(position, mv);
    let after = position.after(mv);
    let enemies = after.us().all() - after.us()[Piece::King];
    let threats = enemies.into_iter().filter(|&from| is_in_sight(from, king));
    let (from, illegality) = threats
        .filter_map(|from| Some((from, Illegality::of_move(&after, from, king)?)))
        .max_by_key(|(_, illegality)| illegality.nearness())?;
    let piece = kind_on(position, from);
    let why = match illegality {
        Illegality::Blocked(Piece::Pawn, _) => "a pawn captures only diagonally".into(),
        Illegality::Leg(_) => format!("{illegality} ({WHERE_THE_LEG_IS})"),
        _ => illegality.to_string(),
    };
    let harmless = format!("the {piece} on {from} does not attack {king}, since {why}");

    let reaches_goal = Bitboard::goal(position.side_to_move()).contains(king);
    let lacks_screen = illegality == Illegality::NoScreen;
    let (rule, reason) = if position.mover(mv) != Piece::King {
        (Rule::NoCheck, format!("it leaves the king safe, as {harmless}"))
    } else if lacks_screen && attacks::between(from, king).contains(mv.from()) {
        (Rule::king_vacates(reaches_goal), format!("{harmless}, and {KING_VACATES}"))
    } else if lacks_screen && attacks::between(from, mv.from()).contains(king) && position.in_check() {
        (Rule::KingTakesScreen, format!("the king takes the screen, and then {harmless}"))
    } else if reaches_goal {
        let even = if position.in_check() { ", even out of check" } else { "" };
        (Rule::SafeGoal, format!("a step to a free goal square wins the race{even}, and {harmless}"))
    } else {
        (Rule::SafeSquare, harmless)
    };
    Some(Permission { rule, piece, reason })
}

/// Explains a move after which the kings face each other.
fn facing_kings(position: &Position, mv: Move) -> Option<Permission> {
    let ours = king_after(position, mv);
    let theirs = position.them().king();
    let is_open = !attacks::between(ours, theirs).intersects(position.after(mv).occupied());
    let reason = "kings may face each other on an open file".into();
    (ours.file() == theirs.file() && is_open).then_some(Permission {
        rule: Rule::FacingKings,
        piece: Piece::King,
        reason,
    })
}

/// Explains a move that has nothing to do with its king's safety.
fn own_movement(position: &Position, mv: Move) -> Permission {
    let color = position.side_to_move();
    let piece = position.mover(mv);
    let captures = position.occupied().contains(mv.to());
    let ranks = mv.from().rank().abs_diff(mv.to().rank());
    let path = attacks::between(mv.from(), mv.to());
    let on_far_rank = Bitboard::goal(color).contains(mv.to());
    let ordinary = if captures { Rule::Captures } else { Rule::Moves };

    let (rule, reason) = match piece {
        Piece::Pawn if mv.is_promotion() => {
            (Rule::Promotion, "a pawn that reaches the far rank promotes to a queen".into())
        }
        Piece::Pawn if ranks == 2 => {
            (Rule::DoubleStep, "a pawn may take a double step from its starting rank if both squares are empty".into())
        }
        Piece::Soldier if ranks == 0 && on_far_rank => {
            (Rule::FarRank, "a soldier on the far rank does not promote or stop, and still steps sideways".into())
        }
        Piece::Soldier if ranks == 0 => {
            let reason =
                "a soldier steps and captures sideways across the river, on ranks 5 to 8 for White and 4 to 1 for Red";
            (Rule::Sideways, reason.into())
        }
        Piece::Soldier if on_far_rank => {
            (Rule::FarRank, "a soldier steps onto the far rank, and stays a soldier".into())
        }
        Piece::Soldier => {
            (ordinary, "a soldier steps and captures straight forward, on either side of the river".into())
        }
        Piece::King if on_far_rank => {
            (Rule::SafeGoal, "a king may step onto a safe goal square, and wins the race".into())
        }
        Piece::King if position.in_check() || captures => {
            (ordinary, format!("nothing attacks {}, so the king may go there", mv.to()))
        }
        Piece::King => (ordinary, format!("a king {} to any safe square, with no palace", movement(piece))),
        Piece::Horse => (ordinary, format!("the horse's leg on {} is free ({WHERE_THE_LEG_IS})", path.first())),
        Piece::Knight => (ordinary, format!("a knight {}, and nothing blocks it", movement(piece))),
        Piece::Cannon if captures => {
            let screen = (path & position.occupied()).first();
            (ordinary, format!("a cannon captures over one screen of any kind and either colour, here on {screen}"))
        }
        Piece::Bishop | Piece::Chariot | Piece::Queen => {
            (ordinary, format!("a {piece} {} up to the edge or a capture, and over the river", movement(piece)))
        }
        Piece::Pawn | Piece::Cannon => (ordinary, format!("a {piece} {}", movement(piece))),
    };
    Permission { rule, piece, reason }
}
