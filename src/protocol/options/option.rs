//! What the declaration of an option consists of.

use std::ops::RangeInclusive;
use std::path::Path;

use super::setting::Effect;
use super::values::OptionValues;
use crate::protocol::refusal::Refusal;

// The functions that put a host's value in its place, for each type of option.
type StoreSpin = fn(&mut OptionValues, i64);
type StoreCheck = fn(&mut OptionValues, bool);
type StorePath = fn(&mut OptionValues, Option<&Path>) -> Result<(), Refusal>;
type StoreCombo = fn(&mut OptionValues, &str) -> Result<(), Refusal>;

/// An option's type, as UCI names it, with its default and the function that stores a value.
pub enum OptionKind {
    Spin {
        default: i64,
        range: RangeInclusive<i64>,
        store: StoreSpin,
    },
    Check {
        default: bool,
        store: StoreCheck,
    },
    /// A string that names a file or a folder. It is empty by default, which `store` sees as `None`.
    Path {
        store: StorePath,
    },
    /// `store` gets the host's text unchecked, and refuses what is not among the choices.
    Combo {
        default: &'static str,
        choices: &'static [&'static str],
        store: StoreCombo,
    },
    Button,
}

pub struct EngineOption {
    /// The name in UCI and XBoard.
    pub name: &'static str,
    pub usi_name: String,
    pub is_listed_in_xboard: bool,
    pub kind: OptionKind,
    pub effect: Effect,
}

impl EngineOption {
    fn new(name: &'static str, kind: OptionKind) -> Self {
        // USI has a prefix of its own, and allows no space in a name.
        let usi_name = name.replace("UCI_", "USI_").replace(' ', "_");
        Self { name, usi_name, is_listed_in_xboard: true, kind, effect: Effect::None }
    }

    pub fn spin(name: &'static str, default: i64, range: RangeInclusive<i64>, store: StoreSpin) -> Self {
        Self::new(name, OptionKind::Spin { default, range, store })
    }

    pub fn check(name: &'static str, default: bool, store: StoreCheck) -> Self {
        Self::new(name, OptionKind::Check { default, store })
    }

    pub fn path(name: &'static str, store: StorePath) -> Self {
        Self::new(name, OptionKind::Path { store })
    }

    pub fn combo(
        name: &'static str,
        default: &'static str,
        choices: &'static [&'static str],
        store: StoreCombo,
    ) -> Self {
        Self::new(name, OptionKind::Combo { default, choices, store })
    }

    pub fn button(name: &'static str, effect: Effect) -> Self {
        Self::new(name, OptionKind::Button).with_effect(effect)
    }

    /// Says what must be done once a new value is stored.
    pub fn with_effect(self, effect: Effect) -> Self {
        Self { effect, ..self }
    }

    /// Gives the name that the USI standard reserves for this option.
    pub fn with_usi_name(self, usi_name: &str) -> Self {
        Self { usi_name: usi_name.to_owned(), ..self }
    }

    /// Marks an option for which XBoard has a command of its own, or no use.
    pub fn unlisted_in_xboard(self) -> Self {
        Self { is_listed_in_xboard: false, ..self }
    }

    pub fn store_default(&self, values: &mut OptionValues) -> Result<(), Refusal> {
        match self.kind {
            OptionKind::Spin { default, store, .. } => store(values, default),
            OptionKind::Check { default, store } => store(values, default),
            OptionKind::Path { store } => store(values, None)?,
            OptionKind::Combo { default, store, .. } => store(values, default)?,
            OptionKind::Button => {}
        }
        Ok(())
    }
}
