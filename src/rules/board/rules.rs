//! The readings of the rules that a position can be played under.

bitflags::bitflags! {
    /// The points on which referees of the game differ. The empty set is the published rules.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Rules: u8 {
        /// Every soldier move resets the fifty-move count, as a pawn move does.
        const SOLDIER_RESETS_CLOCK = 1;
    }
}
