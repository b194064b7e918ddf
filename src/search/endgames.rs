//! The search's use of the endgame tables.
//!
//! A table knows nothing of the game so far. Its winner brings the end nearer with every ply, so its line repeats
//! nothing by itself, and holds unless the fifty-move count runs out or it meets a position that has occurred twice.
//! Only such a position that is nearer to the end can be met: the nearest is the *barrier*. Within the search a value is
//! taken only if it is [clear](is_clear) of both. At the root, the lines of the others are checked one by one (`proof`).

use std::sync::atomic::Ordering::Relaxed;

use super::monitor::Shared;
use super::proof::{Failure, NO_BARRIER, Prover, is_clear, twice_seen};
use super::root::{Root, RootMove};
use super::value::{is_win, loss_at, win_at};
use super::worker::Worker;
use super::{Bound, Line};
use crate::eval::Value;
use crate::platform::cpu::Cpu;
use crate::rules::{Game, MAX_PLY, Position, Score};
use crate::tablebase::{TableValue, Tablebase};

/// The game's own barrier, given the sorted keys of its earlier positions.
pub fn barrier(game: &Game, keys: &[u64], tablebase: Option<&Tablebase>) -> u32 {
    let Some(tablebase) = tablebase.filter(|tablebase| tablebase.may_hold(game.position())) else { return NO_BARRIER };
    let mut twice = twice_seen(keys, game.position());
    let later = game.moves().iter().scan(game.start().clone(), |position, &mv| {
        position.play_unchecked(mv);
        Some(position.clone())
    });
    // A second occurrence is never the game's first position.
    let repeated = later.filter(|position| twice.remove(&position.key()));
    repeated.filter_map(|position| tablebase.probe(&position).ok()??.plies()).min().unwrap_or(NO_BARRIER)
}

/// One thread's view of the tables.
pub struct Endgames<'a> {
    tablebase: &'a Tablebase,
    /// The barrier below each ply of the current line.
    barriers: [u32; MAX_PLY],
}

impl<'a> Endgames<'a> {
    pub fn new(shared: &'a Shared) -> Option<Box<Self>> {
        let tablebase = shared.settings.tablebase.as_deref()?;
        Some(Box::new(Self { tablebase, barriers: [shared.barrier; MAX_PLY] }))
    }
}

/// What the tables say of a node.
pub enum Verdict {
    Unknown,
    Proven(Value),
    /// A win that a repetition on this path might spoil.
    PathDependent,
}

impl<C: Cpu> Worker<'_, C> {
    /// `repeated` says that the position has occurred before.
    #[inline(never)]
    pub fn probe_endgames(&mut self, position: &Position, ply: usize, repeated: bool) -> Verdict {
        let Some(Endgames { tablebase, barriers }) = self.endgames.as_deref_mut() else { return Verdict::Unknown };
        if !tablebase.may_hold(position) {
            return Verdict::Unknown;
        }
        let barrier = if self.stack.follows_irreversible(ply) { NO_BARRIER } else { barriers[ply - 1] };
        barriers[ply] = barrier;
        let Ok(Some(value)) = tablebase.probe(position) else { return Verdict::Unknown };
        self.monitor.shared.tbhits.fetch_add(1, Relaxed);
        let Some(plies) = value.plies() else { return Verdict::Unknown };
        if repeated {
            barriers[ply] = barrier.min(plies);
        }
        match is_clear(position, plies, barrier) {
            true => Verdict::Proven(proven(value, ply + plies as usize)),
            false if plies > barrier => Verdict::PathDependent,
            false => Verdict::Unknown,
        }
    }
}

/// The result that `value` stands for, `ply` plies from the root.
fn proven(value: TableValue, ply: usize) -> Value {
    if matches!(value, TableValue::Win(_)) { win_at(ply) } else { loss_at(ply) }
}

impl<C: Cpu> Root<'_, C> {
    /// Settles the moves whose table value holds in this game, and drops the rest if one of them is enough.
    pub fn settle_endgames(&mut self, moves: &mut Vec<RootMove>) {
        let (position, shared) = (self.position, self.worker.monitor.shared);
        let within_reach = |tablebase: &&Tablebase| position.occupied().len() <= tablebase.max_pieces() + 1;
        let Some(tablebase) = shared.settings.tablebase.as_deref().filter(within_reach) else { return };
        let Ok(values) = tablebase.probe_moves(position) else { return };
        // Outside the tables, a capture into them may not be the quickest win.
        let needs_one = shared.settings.multi_pv == 1 && matches!(tablebase.probe(position), Ok(Some(_)));
        let timer = &mut self.worker.monitor.timer;
        let mut must_stop = || timer.as_mut().is_some_and(|timer| timer.is_up() || timer.signals.is_stopped());
        let mut prover = Prover::new(tablebase, twice_seen(&shared.game_keys, position), &mut must_stop);
        let (mut won, mut likely_win) = (None, None);

        for (mv, value) in values.into_iter().filter_map(|(mv, value)| Some((mv, value?))) {
            shared.tbhits.fetch_add(1, Relaxed);
            let Some(root) = moves.iter_mut().find(|root| root.latest.mv() == mv) else { continue };
            if !root.terminal {
                match prover.prove_move(position, mv, value, shared.barrier) {
                    Ok((plies, pv)) => {
                        let value = proven(value, plies as usize);
                        (root.value, root.expected, root.latest.value) = (value, value, value);
                        (root.latest.pv, root.terminal) = (pv, true);
                    }
                    Err(Failure::Unfinished) if value > TableValue::Undecided => likely_win = likely_win.or(Some(mv)),
                    Err(_) => {}
                }
            }
            if needs_one && is_win(root.value) {
                won = Some(mv);
                break;
            }
        }
        // Without a proof the search would be blind, while the table's move brings one nearer.
        if let Some(only) = won.or(likely_win).filter(|_| needs_one) {
            moves.retain(|root| root.latest.mv() == only);
        }
    }
}

/// Follows the tables from where the search left a forced result to them, to the end of the game.
pub fn complete(line: &mut Line, root: &Position, tablebase: &Tablebase) {
    let (Score::WinIn(plies) | Score::LossIn(plies), Bound::Exact) = (line.score, line.bound) else { return };
    let mut position = line.pv.iter().fold(root.clone(), |position, &mv| position.after(mv));
    for left in (0..plies.saturating_sub(line.pv.len() as u32)).rev() {
        let value = if left % 2 == 0 { TableValue::Loss(left) } else { TableValue::Win(left) };
        let keeps_to_it = |&mv: &_| tablebase.probe(&position.after(mv)).is_ok_and(|next| next == Some(value));
        let Some(mv) = position.legal_moves().into_iter().find(keeps_to_it) else {
            // A table on the way is missing. The result stands, but is exact only with its line.
            line.bound = if matches!(line.score, Score::WinIn(_)) { Bound::Lower } else { Bound::Upper };
            break;
        };
        position.play_unchecked(mv);
        line.pv.push(mv);
    }
    line.seldepth = line.seldepth.max(line.pv.len() as u32);
}
