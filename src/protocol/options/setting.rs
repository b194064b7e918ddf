//! A host's request to change one option.

use super::values::OptionValues;
use crate::protocol::refusal::Refusal;

/// What is done after an option's new value has been stored.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Effect {
    /// Nothing: the next search reads the value.
    None,
    ResizeThreadPool,
    ResizeHash,
    ClearHash,
    /// The current game is replayed under the new rules.
    ApplyRules,
    /// The debug log is opened, or closed if its path is empty.
    OpenLog,
    /// The variant is described to the host.
    AnnounceVariant,
    /// The host is told that no variant file is read.
    NoteRulesAreBuiltIn,
    /// The host is told that this option of Fairy-Stockfish's means nothing here.
    NoteForeignOption(&'static str),
}

type Store = Box<dyn FnOnce(&mut OptionValues) -> Result<(), Refusal>>;

/// A new value for an option, which has been read from a command but not yet applied.
pub struct Setting {
    pub(crate) effect: Effect,
    store: Store,
}

impl Setting {
    /// A setting whose value can always be stored.
    pub(super) fn new(effect: Effect, store: impl FnOnce(&mut OptionValues) + 'static) -> Self {
        Self::fallible(effect, move |values| {
            store(values);
            Ok(())
        })
    }

    /// A setting whose value may yet be refused, such as the name of a file to load.
    pub(super) fn fallible(
        effect: Effect,
        store: impl FnOnce(&mut OptionValues) -> Result<(), Refusal> + 'static,
    ) -> Self {
        Self { effect, store: Box::new(store) }
    }

    /// A setting with no value to store.
    pub(super) fn effect_only(effect: Effect) -> Self {
        Self::new(effect, |_| {})
    }

    pub(crate) fn store_in(self, values: &mut OptionValues) -> Result<(), Refusal> {
        (self.store)(values)
    }
}
