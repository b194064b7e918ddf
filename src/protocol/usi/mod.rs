//! USI, the shogi dialect of UCI. The commands are [UCI's](super::uci); only the spelling differs.

pub mod notation;

/// An option's UCI name as USI spells it.
pub fn option_name(name: &str) -> String {
    match name.strip_prefix("UCI_") {
        Some(rest) => format!("USI_{rest}"),
        None if matches!(name, "Hash" | "Ponder" | "MultiPV") => format!("USI_{name}"),
        None => name.replace(' ', "_"),
    }
}
