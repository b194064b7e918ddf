//! Uses the endgame tables at the root: to prove moves before the search, and to complete the lines that it reports.

use std::sync::atomic::Ordering::Relaxed;

use super::endgames::{proven_value, searches_on};
use super::finding::{RootMove, biased};
use super::monitor::Monitor;
use super::proof::{Failure, Prover, keys_seen_twice};
use super::report::{Bound, Line};
use super::value::{distance, is_win};
use crate::eval::Value;
use crate::rules::{Move, Position, Score};
use crate::tablebase::{TableValue, Tablebase};

/// Lifts a table's unproven win above the evaluations of the other moves, so that only a proof displaces it.
const TABLE_MOVE_BIAS: Value = 4000;

/// A root move that is known to win.
#[derive(Clone, Copy)]
struct ProvenWin {
    mv: Move,
    value: Value,
}

/// Gives each move its table value, if that holds in this game.
///
/// On a clock that settles the move, and the rest are dropped if one winning move is enough. Any other search starts
/// from these values, and replaces them only with shorter proofs.
pub fn settle_moves(monitor: &mut Monitor, moves: &mut Vec<RootMove>) {
    let shared = monitor.shared;
    let position = &shared.position;
    let Some(tablebase) = shared.settings.tablebase.as_deref() else { return };
    // With one piece too many, a capture still leads into the tables.
    if position.occupied().len() > tablebase.max_pieces() + 1 {
        return;
    }
    let Ok(table_values) = tablebase.probe_moves(position) else { return };

    // From outside the tables a capture into them may not be the quickest win, so the other moves are still searched.
    let one_win_is_enough = shared.settings.multi_pv == 1 && matches!(tablebase.probe(position), Ok(Some(_)));
    let mut must_stop = || monitor.timer.as_mut().is_some_and(|timer| timer.is_up() || timer.signals.is_stopped());
    let mut prover = Prover::new(tablebase, keys_seen_twice(&shared.game_keys, position), &mut must_stop);
    let searches_on = searches_on(&shared.limits);
    // An earlier search may have left a quicker win than the tables have.
    let quickest_win = moves.iter().filter(|root_move| is_win(root_move.value)).max_by_key(|root_move| root_move.value);
    let mut proven_win = quickest_win.map(|root_move| ProvenWin { mv: root_move.finding.mv(), value: root_move.value });
    let mut likely_win = None;

    for (mv, table_value) in table_values {
        let Some(table_value) = table_value else { continue };
        // The moves come best first. History can delay the first win, so the next may still be quicker.
        if one_win_is_enough && proven_win.is_some_and(|win| table_value <= TableValue::Win(distance(win.value))) {
            break;
        }
        shared.tbhits.fetch_add(1, Relaxed);
        let Some(root_move) = moves.iter_mut().find(|root_move| root_move.finding.mv() == mv) else { continue };
        if !root_move.settled {
            match prover.prove_move(position, mv, table_value, shared.barrier) {
                Ok(proof) => {
                    root_move.offer_proof(proven_value(table_value, proof.plies as usize), Bound::Exact, proof.line);
                    root_move.settled = !searches_on;
                }
                Err(Failure::Unfinished) if table_value > TableValue::Undecided => likely_win = likely_win.or(Some(mv)),
                Err(_) => {}
            }
        }
        if is_win(root_move.value) && proven_win.is_none_or(|win| root_move.value > win.value) {
            proven_win = Some(ProvenWin { mv, value: root_move.value });
        }
    }
    if !one_win_is_enough {
        return;
    }

    // A win whose proof ran out of time is played too. The search alone would be blind here, while the table's move
    // brings a proof nearer.
    let Some(winner) = proven_win.map(|win| win.mv).or(likely_win) else { return };
    if !searches_on {
        moves.retain(|root_move| root_move.finding.mv() == winner);
    } else if let Some(root_move) = moves.iter_mut().find(|root_move| root_move.finding.mv() == winner) {
        root_move.finding.bias += TABLE_MOVE_BIAS;
        root_move.set_value(biased(root_move.value, TABLE_MOVE_BIAS));
    }
}

/// Extends the line of an exact win or loss to the end of the game. The search ends it early on reaching the tables, or
/// a proof whose later positions have left the TT.
pub fn complete_line(line: &mut Line, root: &Position, tablebase: Option<&Tablebase>) {
    let (Score::WinIn(plies) | Score::LossIn(plies)) = line.score else { return };
    if line.bound != Bound::Exact {
        return;
    }
    let mut position = root.clone();
    for &mv in &line.pv {
        position.play_unchecked(mv);
    }

    let missing_plies = plies.saturating_sub(line.pv.len() as u32);
    for plies_left in (0..missing_plies).rev() {
        let Some(mv) = tablebase.and_then(|tablebase| move_to_distance(tablebase, &position, plies_left)) else {
            // No table has the rest. The result stands, but it is called exact only with its whole line.
            line.bound = if matches!(line.score, Score::WinIn(_)) { Bound::Lower } else { Bound::Upper };
            break;
        };
        position.play_unchecked(mv);
        line.pv.push(mv);
    }
    line.seldepth = line.seldepth.max(line.pv.len() as u32);
}

/// A move after which the tables end the game in exactly `plies`. The winner makes the last move.
fn move_to_distance(tablebase: &Tablebase, position: &Position, plies: u32) -> Option<Move> {
    let wanted = if plies.is_multiple_of(2) { TableValue::Loss(plies) } else { TableValue::Win(plies) };
    let has_wanted_value = |&mv: &Move| tablebase.probe(&position.after(mv)).is_ok_and(|value| value == Some(wanted));
    position.legal_moves().into_iter().find(has_wanted_value)
}
