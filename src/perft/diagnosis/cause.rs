//! The rules that a generator can break, and which mistakes follow from others.
//!
//! One fault shows in many ways. A horse that ignores its leg makes illegal moves, but it also keeps the enemy king off
//! safe squares and gives checks that are none. Only the most basic of these is reported.

use crate::rules::Piece;

/// A rule of the game.
///
/// The order matters. Breaking a rule can explain only mistakes about the same rule or a later one, and the methods
/// below name groups of rules by their first and last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Rule {
    /// Only the side to move moves, within the board, and not onto its own pieces.
    Board,
    /// Each move is listed once.
    Once,
    /// A king on the far rank ends the game.
    RaceEnds,
    /// A king on any other rank does not end it.
    RaceGoesOn,
    /// Perft ignores the fifty-move count and repetition.
    Counters,
    /// Kings may face each other on an open file.
    FacingKings,
    NoCastling,
    NoEnPassant,
    /// A pawn promotes only to a queen.
    OnlyQueens,
    OnlyPawnsPromote,

    // How the pieces move.
    /// A piece moves only in its own directions.
    Shape,
    /// A piece is blocked by what stands in its way, or on its leg.
    Path,
    /// A cannon captures over exactly one screen.
    Screen,
    /// A soldier does not step sideways before the river.
    River,
    /// A piece may make each of its moves to an empty square.
    Moves,
    /// A piece may make each of its captures.
    Captures,
    /// A soldier steps sideways across the river.
    Sideways,
    /// A soldier still steps sideways on the far rank.
    FarRank,
    DoubleStep,
    Promotion,

    // The king's own moves.
    /// The king may not step onto an attacked square.
    AttackedSquare,
    /// The king may step onto any square that is not attacked.
    SafeSquare,
    /// The king does not block an attack, or screen a cannon, on the square that it leaves.
    KingVacates,
    /// The king may end a cannon's check by taking the screen.
    KingTakesScreen,
    /// The king may not step onto an attacked square of the far rank.
    AttackedGoal,
    /// The king may step onto a square of the far rank that is not attacked.
    SafeGoal,
    /// As [`Rule::KingVacates`], for a step onto the goal. The fault may be in either rule.
    KingVacatesForGoal,

    // What checks and pins forbid the other pieces.
    /// A check must be answered.
    Check,
    Pin,
    /// A piece on the leg of a horse that would give check is pinned.
    LegPin,
    /// Two pieces between a cannon and the king are both pinned.
    TwoScreens,
    /// Nothing may become the screen of a cannon that faces the king.
    NewScreen,
    /// Taking a checking cannon's screen does not end the check, as the capturing piece becomes the screen.
    LoneScreen,
    /// A screen that moves along its line is still a screen.
    ScreenStays,
    /// A piece that is pinned twice must keep to both pins.
    BothPins,
    /// A move in double check must end both checks.
    BothChecks,

    // What checks and pins allow the other pieces. The first six are the ways to answer a check.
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
    /// The rule for a king that steps away from an attacker, along the line of the attack.
    pub fn king_vacates(reaches_goal: bool) -> Self {
        if reaches_goal { Self::KingVacatesForGoal } else { Self::KingVacates }
    }

    /// Whether the rule says where a piece moves or captures, and so which squares it attacks.
    pub fn is_movement(self) -> bool {
        (Self::Shape..=Self::FarRank).contains(&self)
    }

    /// Whether the rule is about attacks on the mover's king.
    fn is_king_safety(self) -> bool {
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
    /// Whether the fault behind this cause accounts for `other` too. `is_widespread` says that this rule is broken for
    /// many kinds of piece, so that the fault must be in code that they share.
    pub fn explains(self, other: Self, is_widespread: bool) -> bool {
        let same_piece = self.piece == other.piece;
        // A queen's attacks are usually made of a bishop's and a chariot's.
        let same_attacks = same_piece || (other.piece == Some(Piece::Queen) && share_moves(self.piece, other.piece));
        // Wrong attacks spoil every check and pin that depends on them.
        let spoils_king_safety = other.rule.is_king_safety() && (same_attacks || is_widespread);

        match self.rule {
            rule if rule.is_movement() => spoils_king_safety || self.explains_movement(other, is_widespread),
            Rule::AttackedSquare | Rule::SafeSquare => spoils_king_safety,
            Rule::LegPin | Rule::TwoScreens | Rule::NewScreen if other.rule == Rule::BothPins => same_piece,
            Rule::LoneScreen | Rule::ScreenStays if other.rule == Rule::BothChecks => same_piece,
            rule => rule == other.rule || rule.implies(other.rule),
        }
    }

    /// Whether this mistake in how a piece moves accounts for another such mistake.
    fn explains_movement(self, other: Self, is_widespread: bool) -> bool {
        let same_piece = self.piece == other.piece;
        let shares_code = same_piece || is_widespread || share_moves(self.piece, other.piece);
        let is_special_case = match self.rule {
            Rule::Moves => (Rule::Captures..=Rule::Promotion).contains(&other.rule),
            Rule::Captures => other.rule == Rule::Promotion,
            Rule::River => other.rule == Rule::Sideways,
            Rule::Sideways => other.rule == Rule::FarRank,
            _ => false,
        };
        if shares_code && (self.rule == other.rule || is_special_case) {
            return true;
        }
        // A piece that goes to wrong squares usually lacks the right ones.
        let goes_to_wrong_squares = matches!(self.rule, Rule::Shape | Rule::Path | Rule::Screen);
        same_piece && goes_to_wrong_squares && matches!(other.rule, Rule::Moves | Rule::Captures)
    }
}

/// Whether two kinds of piece share moves, and so most likely share code.
fn share_moves(one: Option<Piece>, other: Option<Piece>) -> bool {
    use Piece::*;
    let (Some(one), Some(other)) = (one, other) else { return false };
    let pairs = [[Bishop, Queen], [Chariot, Queen], [Bishop, Chariot], [Cannon, Chariot], [Horse, Knight]];
    pairs.contains(&[one, other]) || pairs.contains(&[other, one])
}

/// A cause, and the sentence that describes it.
pub struct Explanation {
    pub cause: Cause,
    pub sentence: String,
}

impl Explanation {
    pub fn new(rule: Rule, piece: Option<Piece>, sentence: String) -> Self {
        Self { cause: Cause { rule, piece }, sentence }
    }
}
