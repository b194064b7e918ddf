//! The declaration of every option: its name, type, range and default, and what setting it does.

use std::path::Path;
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use super::option::EngineOption;
use super::setting::Effect;
use super::values::OptionValues;
use crate::eval::Network;
use crate::notation::text::quoted;
use crate::protocol::refusal::Refusal;
use crate::rules::VARIANTS;
use crate::search::{Searcher, Settings, Skill};
use crate::tablebase::Tablebase;

/// Every option, in the order in which hosts are told of them.
pub static OPTIONS: LazyLock<Vec<EngineOption>> = LazyLock::new(declare_options);

fn declare_options() -> Vec<EngineOption> {
    // Where the library's search has a default of its own, the option takes it from there.
    let search = Settings::default();
    let hash_range = 1..=Searcher::MAX_HASH_MIB as i64;
    let elo_range = i64::from(*Skill::ELO_RANGE.start())..=i64::from(*Skill::ELO_RANGE.end());

    vec![
        EngineOption::spin("Threads", 1, 1..=512, |values, threads| values.threads = threads as usize)
            .with_effect(Effect::ResizeThreadPool)
            .unlisted_in_xboard(),
        EngineOption::spin("Hash", Searcher::DEFAULT_HASH_MIB as i64, hash_range, |values, mib| {
            values.hash_mib = mib as usize;
        })
        .with_effect(Effect::ResizeHash)
        .with_usi_name("USI_Hash")
        .unlisted_in_xboard(),
        EngineOption::button("Clear Hash", Effect::ClearHash),
        EngineOption::check("Ponder", search.ponder, |values, on| values.ponder = on)
            .with_usi_name("USI_Ponder")
            .unlisted_in_xboard(),
        EngineOption::spin("MultiPV", search.multi_pv as i64, 1..=500, |values, lines| {
            values.multi_pv = lines as usize;
        })
        .with_usi_name("USI_MultiPV"),
        EngineOption::spin("Skill Level", 20, -20..=20, |values, level| values.skill_level = level as i32),
        EngineOption::check("UCI_LimitStrength", false, |values, on| values.limit_strength = on),
        EngineOption::spin("UCI_Elo", 1350, elo_range, |values, elo| values.elo = elo as u32),
        EngineOption::check("UCI_ShowWDL", false, |values, on| values.show_wdl = on).unlisted_in_xboard(),
        EngineOption::check("UCI_AnalyseMode", false, |values, on| values.analyse_mode = on).unlisted_in_xboard(),
        EngineOption::spin("Move Overhead", search.move_overhead.as_millis() as i64, 0..=5000, |values, millis| {
            values.move_overhead = Duration::from_millis(millis as u64);
        }),
        EngineOption::spin("Slow Mover", search.slow_mover.into(), 10..=1000, |values, percent| {
            values.slow_mover = percent as u32;
        }),
        // The next three change how positions are scored, which outdates the scores in the transposition table.
        EngineOption::check("Use NNUE", search.network.is_some(), |values, on| values.use_nnue = on)
            .with_effect(Effect::ClearHash),
        EngineOption::path("EvalFile", load_network).with_effect(Effect::ClearHash),
        EngineOption::path("TablebasePath", open_tablebase).with_effect(Effect::ClearHash),
        EngineOption::check("OwnBook", search.own_book, |values, on| values.own_book = on),
        EngineOption::combo("UCI_Variant", VARIANTS[0], &VARIANTS, choose_variant)
            .with_effect(Effect::AnnounceVariant)
            .unlisted_in_xboard(),
        EngineOption::path("VariantPath", |_, _| Ok(())).with_effect(Effect::NoteRulesAreBuiltIn).unlisted_in_xboard(),
        EngineOption::check("Soldier Resets Clock", false, |values, on| values.soldier_resets_clock = on)
            .with_effect(Effect::ApplyRules),
        EngineOption::path("Debug Log File", store_log_file).with_effect(Effect::OpenLog),
    ]
}

/// The values of a new engine, which are the defaults that hosts are told of.
pub fn starting_values() -> OptionValues {
    let mut values = OptionValues::default();
    for option in OPTIONS.iter() {
        option.store_default(&mut values).expect("every default is a valid value");
    }
    values
}

fn load_network(values: &mut OptionValues, path: Option<&Path>) -> Result<(), Refusal> {
    let Some(path) = path else {
        values.loaded_network = None;
        return Ok(());
    };
    let network = Network::load(path)
        .map_err(|error| Refusal::new(format_args!("EvalFile {}: {error}", quoted(&path.to_string_lossy()))))?;
    values.loaded_network = Some(Arc::new(network));
    Ok(())
}

fn open_tablebase(values: &mut OptionValues, path: Option<&Path>) -> Result<(), Refusal> {
    values.tablebase = match path {
        Some(path) => Some(Arc::new(Tablebase::open(path)?)),
        None => None,
    };
    Ok(())
}

/// Unlike any other bad value, an unknown variant is remembered, since it must keep the engine from playing.
fn choose_variant(values: &mut OptionValues, name: &str) -> Result<(), Refusal> {
    let Some(variant) = VARIANTS.into_iter().find(|known| known.eq_ignore_ascii_case(name)) else {
        let known = VARIANTS.join(" or ");
        let refusal = Refusal::new(format_args!("unknown variant {}: this engine plays only {known}", quoted(name)));
        values.variant_refusal = Some(refusal.clone());
        return Err(refusal);
    };
    values.variant = variant;
    values.variant_refusal = None;
    Ok(())
}

fn store_log_file(values: &mut OptionValues, path: Option<&Path>) -> Result<(), Refusal> {
    values.log_file = path.map(Path::to_owned);
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::protocol::options::OptionKind;

    #[test]
    fn every_default_is_in_its_range() {
        for option in OPTIONS.iter() {
            if let OptionKind::Spin { default, range, .. } = &option.kind {
                assert!(range.contains(default), "{}", option.name);
            }
        }
    }

    #[test]
    fn a_new_engine_searches_as_the_library_does() {
        let engine = starting_values().search_settings();
        let library = Settings::default();
        assert_eq!(engine.skill, library.skill);
        assert_eq!(engine.multi_pv, library.multi_pv);
        assert_eq!(engine.move_overhead, library.move_overhead);
        assert_eq!(engine.slow_mover, library.slow_mover);
        assert!(engine.network.is_some());
    }
}
