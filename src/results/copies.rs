//! Recognising the games that repeat earlier ones move for move.
//!
//! Engines that search a fixed number of nodes play the same game whenever an opening comes round again, and a file may
//! be named twice. Such a copy is no new evidence. So each distinct game is counted once, and in at most one pair.

use std::collections::HashMap;
use std::collections::hash_map::Entry as Slot;

/// What has become of a distinct game.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Pairing {
    /// No game has been played as its partner.
    Single,
    /// It was played in a pair, but its partner is a copy of a game that is counted in another pair.
    Widowed,
    /// It is counted in a pair.
    Paired,
}

/// The distinct games so far, each by its [identity](super::Entry::identity). A game without one is always new.
#[derive(Clone, Default)]
pub(super) struct Originals(HashMap<u64, Pairing>);

impl Originals {
    /// Remembers a game, and says whether it is new.
    pub fn insert(&mut self, identity: Option<u64>) -> bool {
        let Some(identity) = identity else { return true };
        let Slot::Vacant(slot) = self.0.entry(identity) else { return false };
        slot.insert(Pairing::Single);
        true
    }

    /// What has become of this game, or of the game that it is a copy of.
    pub fn pairing(&self, identity: Option<u64>) -> Pairing {
        identity.map_or(Pairing::Single, |identity| self.0[&identity])
    }

    pub fn set_pairing(&mut self, identity: Option<u64>, pairing: Pairing) {
        if let Some(identity) = identity {
            self.0.insert(identity, pairing);
        }
    }
}
