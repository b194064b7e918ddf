//! The rules that a generator can break, and which breaches follow from others.
//!
//! One fault shows in many ways. A horse that ignores its leg makes illegal moves, but it also keeps the enemy king off
//! safe squares and gives checks that are none. Only the most basic of these is told.

use crate::rules::Piece;

/// A rule of the game. The basic ones come first, so a breach follows only from one of the same or an earlier rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Rule {
    /// Only the side to move moves, within the board, and not onto its own pieces.
    Board,
    /// Each move is listed once.
    Once,
    /// A king on the far rank ends the game.
    RaceEnds,
    /// A king elsewhere does not.
    RaceGoesOn,
    /// Perft ignores the fifty-move count and repetition.
    Counters,
    FacingKings,
    NoCastling,
    NoEnPassant,
    OnlyQueens,
    OnlyPawnsPromote,

    /// A piece has no moves but its own.
    Shape,
    /// A piece is blocked by what stands in its way, or on its leg.
    Path,
    /// A cannon captures over exactly one screen.
    Screen,
    /// A soldier does not step sideways before the river.
    River,
    /// A piece has all its moves.
    Moves,
    /// A piece has all its captures.
    Captures,
    /// A soldier steps sideways across the river.
    Sideways,
    /// A soldier still steps sideways on the far rank.
    FarRank,
    DoubleStep,
    Promotion,

    /// The king may not step onto an attacked square.
    AttackedSquare,
    /// The king may step onto any other.
    SafeSquare,
    /// The king no longer stands on the square that it leaves.
    KingVacates,
    KingTakesScreen,
    AttackedGoal,
    SafeGoal,
    /// As [`Rule::KingVacates`], for a step onto the goal. The fault may be in either rule.
    KingVacatesForGoal,

    /// A check must be answered.
    Check,
    Pin,
    LegPin,
    /// Both of two screens are pinned.
    TwoScreens,
    /// Nothing may become the screen of a cannon that faces the king.
    NewScreen,
    /// To take a checking cannon's screen is to replace it.
    LoneScreen,
    /// A screen that moves along its line is still a screen.
    ScreenStays,
    BothPins,
    BothChecks,

    // The answers to a check, other than a king move.
    TakeChecker,
    Block,
    FillLeg,
    SecondScreen,
    ScreenLeaves,
    DoubleCheck,
    /// A pinned piece may make the moves that keep its king safe.
    PinnedMoves,
    /// A piece that does not attack the king restricts no move.
    NoCheck,

    /// A move of this kind must leave the position that the rules describe.
    Making {
        kind: MoveKind,
        captures: bool,
    },
    /// A count must be the sum of the counts below it.
    Sum,
    /// A generator must answer.
    Answer,
}

/// What a move changes besides the place of a piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum MoveKind {
    Ordinary,
    King,
    Cannon,
    DoubleStep,
    Promotion,
    CrossesRiver,
    SoldierToFarRank,
}

impl Rule {
    /// The rule for a king that steps along the line of an attack.
    pub fn king_vacates(reaches_goal: bool) -> Self {
        if reaches_goal { Self::KingVacatesForGoal } else { Self::KingVacates }
    }

    /// Whether the rule says where a piece moves or captures, and so which squares it attacks.
    pub fn is_movement(self) -> bool {
        (Self::Shape..=Self::FarRank).contains(&self)
    }

    /// Whether the rule is about attacks on the mover's king.
    fn is_safety(self) -> bool {
        (Self::AttackedSquare..=Self::NoCheck).contains(&self)
    }

    /// Whether the rule forbids a move because it leaves the king attacked.
    pub fn forbids_exposure(self) -> bool {
        matches!(self, Self::AttackedSquare | Self::KingVacates | Self::AttackedGoal | Self::KingVacatesForGoal)
            || (Self::Check..=Self::BothChecks).contains(&self)
    }

    /// Whether a generator that breaks this rule is bound to break `other` too.
    fn implies(self, other: Self) -> bool {
        match self {
            Self::KingVacates | Self::AttackedGoal | Self::SafeGoal => other == Self::KingVacatesForGoal,
            Self::Check => (Self::LoneScreen..=Self::ScreenStays).contains(&other) || other == Self::BothChecks,
            Self::Pin => (Self::LegPin..=Self::NewScreen).contains(&other) || other == Self::BothPins,
            Self::TakeChecker => (Self::Block..=Self::DoubleCheck).contains(&other),
            Self::Block => matches!(other, Self::FillLeg | Self::SecondScreen | Self::DoubleCheck),
            Self::Making { kind, captures } => match other {
                Self::Making { kind: other_kind, captures: other_captures } => {
                    (kind == MoveKind::Ordinary || kind == other_kind) && (other_captures || !captures)
                }
                _ => false,
            },
            _ => false,
        }
    }
}

/// A broken rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cause {
    pub rule: Rule,
    /// The piece that the rule is about: the mover, or for the king's safety the real or supposed attacker.
    pub piece: Option<Piece>,
}

impl Cause {
    /// Whether the fault behind this cause accounts for `other` too. `is_widespread` tells that this rule is broken for
    /// many kinds of piece, so that the fault is not in one of them.
    pub fn explains(self, other: Self, is_widespread: bool) -> bool {
        let same_piece = self.piece == other.piece;
        // A queen's attacks are usually made of a bishop's and a chariot's.
        let same_attacks = same_piece || (other.piece == Some(Piece::Queen) && are_kin(self.piece, other.piece));
        let same_rule = self.rule == other.rule;

        if self.rule.is_movement() {
            let is_related = same_piece || is_widespread || are_kin(self.piece, other.piece);
            // A piece that goes to wrong squares usually lacks the right ones.
            let lacks_moves = matches!(other.rule, Rule::Moves | Rule::Captures) && self.rule <= Rule::Screen;
            let special_move = match self.rule {
                Rule::Moves => (Rule::Captures..=Rule::Promotion).contains(&other.rule),
                Rule::Captures => other.rule == Rule::Promotion,
                Rule::River => other.rule == Rule::Sideways,
                Rule::Sideways => other.rule == Rule::FarRank,
                _ => false,
            };
            return ((same_rule || special_move) && is_related)
                || (lacks_moves && same_piece)
                || (other.rule.is_safety() && (same_attacks || is_widespread));
        }
        match self.rule {
            Rule::AttackedSquare | Rule::SafeSquare => other.rule.is_safety() && (same_attacks || is_widespread),
            Rule::LegPin | Rule::TwoScreens | Rule::NewScreen if other.rule == Rule::BothPins => same_piece,
            Rule::LoneScreen | Rule::ScreenStays if other.rule == Rule::BothChecks => same_piece,
            rule => same_rule || rule.implies(other.rule),
        }
    }
}

/// Whether two kinds of piece share moves, and so most likely share code.
fn are_kin(one: Option<Piece>, other: Option<Piece>) -> bool {
    use Piece::*;
    let (Some(one), Some(other)) = (one, other) else { return false };
    let pairs = [[Bishop, Queen], [Chariot, Queen], [Bishop, Chariot], [Cannon, Chariot], [Horse, Knight]];
    pairs.contains(&[one, other]) || pairs.contains(&[other, one])
}

/// A cause, and the sentence that tells it.
pub struct Explanation {
    pub cause: Cause,
    pub sentence: String,
}

impl Explanation {
    pub fn new(rule: Rule, piece: Option<Piece>, sentence: String) -> Self {
        Self { cause: Cause { rule, piece }, sentence }
    }
}
