//! The principal variation search (PVS) below the root. The margins and reductions that it uses are in `pruning`.

use std::ops::ControlFlow::{self, Break, Continue};

use arrayvec::ArrayVec;

use super::history::PieceTo;
use super::node::{Candidate, Node, Query, loses_race};
use super::picker::MovePicker;
use super::recall::Recalled;
use super::transposition::{Bounds, Entry};
use super::tunables::depth::{deeper_margin, double_extension_margin, singular_margin, triple_extension_margin};
use super::value::{DRAW, INFINITY, debug_assert_window, is_loss, is_proven, is_win, loss_at, win_at};
use super::worker::{Entered, Worker};
use crate::eval::Value;
use crate::platform::cpu::Cpu;
use crate::rules::{Move, PositionWithAttacks};

// The least depth at which each technique applies.
const INTERNAL_REDUCTION_DEPTH: i32 = 4;
const LATE_MOVE_REDUCTION_DEPTH: i32 = 2;
const NULL_MOVE_DEPTH: i32 = 3;
const SINGULAR_DEPTH: i32 = 3;

/// From this depth on, a null move cutoff is verified however many pieces are left.
const VERIFICATION_DEPTH: i32 = 12;
/// How much shallower than the node a TT entry may be for its move to be tested for a singular extension.
const SINGULAR_DEPTH_SLACK: i32 = 3;
/// The size of correction at which [`Node::doubt`] is zero.
const USUAL_CORRECTION: Value = 30;
/// The most moves of one node whose history is lowered for failing to raise alpha.
const MAX_FAILED_MOVES: usize = 32;

impl<C: Cpu> Worker<'_, C> {
    /// Returns the value of `position`, fail-soft. `PV` says whether this is a PV node. All others have a null window.
    #[inline(always)]
    pub fn search<const PV: bool>(&mut self, position: &PositionWithAttacks, mut query: Query) -> Value {
        if query.depth <= 0 {
            // A PV node follows a proof past the horizon, so that its line reaches the end of the game.
            let follows_proof = PV && self.recall(position, query.ply, query.beta).known.is_some();
            if !follows_proof {
                return self.quiesce::<PV>(position, query.ply, query.alpha, query.beta);
            }
            query.depth = 1;
        }
        self.cpu.run_scalar(
            #[inline(always)]
            || self.search_node::<PV>(position, query),
        )
    }

    /// Tries each way to settle a node without searching its moves, and then searches them.
    #[inline(always)]
    fn search_node<const PV: bool>(&mut self, position: &PositionWithAttacks, mut query: Query) -> Value {
        debug_assert_window::<PV>(query.alpha, query.beta);
        debug_assert!(query.ply > 0, "the root has a search of its own");
        debug_assert!(query.depth > 0, "the quiescence search takes over at the horizon");
        debug_assert!(!(PV && query.cut_node), "a PV node is not expected to fail high");
        debug_assert!(!(PV && query.is_singular_search()), "a singular search has a null window");

        let cpu = self.cpu;
        let ply = query.ply;
        let Entered { trusts_tt, table_bound } = match self.enter(position, ply) {
            Break(value) => return value,
            Continue(entered) => entered,
        };

        // Mate distance pruning: if a quicker win is already known than any that could start here, this node cannot
        // change the result. The same goes for the opponent.
        if query.alpha >= win_at(ply + 1) {
            return query.alpha;
        }
        if query.beta <= loss_at(ply) {
            return query.beta;
        }

        // The evaluation comes before the TT probe, because the entry is still on its way from memory. Evaluating takes
        // little longer than waiting would, and few nodes turn out not to need it. A singular search has the very
        // position of the node that started it.
        let eval = if query.is_singular_search() { self.stack[ply].eval } else { self.static_eval(position, ply) };

        // A singular search asks a different question of the position, so nothing that is known of it applies.
        let Recalled { entry: tt_entry, known } = if query.is_singular_search() {
            Recalled::default()
        } else {
            self.recall(position, ply, query.beta).with_table(table_bound)
        };

        // Proofs and endgame tables: the winner is known, and only a quicker end is worth a search.
        if let Some(known) = known {
            self.stack[ply].rests_on = known.rests_on;
            if let Break(value) = known.narrow_window(&mut query) {
                return value;
            }
        }

        // Repetition: the side that has just returned to a position of this line will have to give way first.
        if !trusts_tt
            && known.is_none()
            && !query.is_singular_search()
            && let Some(value) = self.cycle_cutoff(position, ply, query.depth, query.beta)
        {
            return value;
        }

        // TT cutoff: an earlier search of this position has already answered the question.
        if let Some(entry) = tt_entry
            && !PV
            && trusts_tt
            && entry.depth >= query.depth
            && entry.cuts_off(query.beta)
        {
            return entry.value;
        }

        let tt_move = tt_entry.and_then(|entry| entry.best_move).filter(
            #[inline(always)]
            |&mv| position.is_legal_on(cpu, mv),
        );

        // Internal iterative reduction: without a TT move the ordering is poor, and the node has not mattered before.
        if tt_move.is_none()
            && !query.is_singular_search()
            && query.depth >= INTERNAL_REDUCTION_DEPTH
            && (PV || query.cut_node)
        {
            query.depth -= 1;
        }

        let mut node = self.prepare_node::<PV>(position, query, eval, tt_entry, tt_move);
        node.known = known;
        self.histories.update_from_eval(&self.stack, &node);
        node.extend_in_hindsight(&self.stack);

        if !PV
            && !query.is_singular_search()
            && let Some(estimate) = node.estimate()
        {
            // Reverse futility pruning: we are so far ahead that the opponent is unlikely to recover in time.
            if let Some(value) = node.reverse_futility(estimate) {
                return value;
            }

            // Razoring: we are so far behind that only a capture is likely to save us.
            if node.should_razor(estimate) {
                return self.quiesce::<false>(position, ply, query.alpha, query.beta);
            }

            // Null move pruning: if we still fail high after passing, a real move will almost surely do so too.
            if let Some(value) = self.null_move(&node, estimate) {
                return value;
            }
        }

        self.search_moves::<PV>(&mut node)
    }

    /// Gathers what is known of a node before any move is tried.
    #[inline(always)]
    pub fn prepare_node<'p, const PV: bool>(
        &mut self,
        position: &'p PositionWithAttacks,
        query: Query,
        eval: Option<Value>,
        tt_entry: Option<Entry>,
        tt_move: Option<Move>,
    ) -> Node<'p> {
        let ply = query.ply;
        let faces_race = position.faces_race();
        let earlier_eval = self.stack.eval_before(ply, 2).or_else(|| self.stack.eval_before(ply, 4));
        let improving = eval.is_some_and(|eval| earlier_eval.is_none_or(|earlier| eval > earlier));
        let doubt = if eval.is_some() { self.stack[ply].correction.abs() - USUAL_CORRECTION } else { 0 };
        let was_pv = PV || tt_entry.is_some_and(|entry| entry.was_pv);
        let context = self.stack.context(ply, position.theirs().all);

        self.stack[ply].eval = eval;
        self.stack[ply].context = context;
        self.stack[ply + 2].cutoffs = 0;
        Node { position, query, tt_entry, tt_move, was_pv, faces_race, eval, doubt, improving, context, known: None }
    }

    /// The move loop: searches the node's moves until one fails high, and records the result.
    #[inline(always)]
    fn search_moves<const PV: bool>(&mut self, node: &mut Node) -> Value {
        let position = node.position;
        let Query { ply, beta, excluded, .. } = node.query;
        let mut picker = MovePicker::new(node.tt_move);
        let mut failed_moves = ArrayVec::<Move, MAX_FAILED_MOVES>::new();
        let mut best_value = -INFINITY;
        let mut best_move = None;
        let mut longest_defence = None;
        let mut rests_on = 0;
        let mut move_count = 0;
        let mut child = PositionWithAttacks::blank();

        while let Some(mv) = picker.next(self.cpu, position, &self.histories.moves, &node.context) {
            if Some(mv) == excluded {
                continue;
            }
            let candidate = Candidate::new(node, &self.histories.moves, &picker, mv, move_count + 1);

            // Pruning at shallow depth: late move, futility, history and SEE pruning. Nothing is pruned until some
            // move avoids a loss, so that a loss is proven against every move.
            if !node.faces_race && !is_loss(best_value) && node.should_prune(self.cpu, &candidate, &mut picker) {
                move_count += 1;
                continue;
            }

            child.set_after(self.cpu, position, mv);

            // A move that lets the enemy king reach its goal loses in two plies, which only matters if nothing better
            // is known. It is not counted, so that the few real defences are not reduced as late moves.
            let hopeless = node.faces_race && loses_race(&child);
            if hopeless && best_value >= loss_at(ply + 2) {
                continue;
            }
            move_count += i32::from(!hopeless);

            let extension = match self.singular_extension::<PV>(node, mv) {
                Break(multi_cut_value) => return multi_cut_value,
                Continue(extension) => extension,
            };

            self.descend(position, ply, mv, &child);
            let value = self.search_child::<PV>(node, &candidate, &child, node.query.depth - 1 + extension);
            if self.monitor.aborted {
                return DRAW;
            }
            debug_assert!(value.abs() < INFINITY, "the value {value} is out of range");

            // A cutoff or a win rests on its own move alone, and any other value on all the moves.
            if value >= beta || (value > node.query.alpha && is_win(value)) {
                rests_on = self.stack.child_rests_on(ply);
            } else if best_move.is_none() || !is_win(best_value) {
                rests_on = rests_on.max(self.stack.child_rests_on(ply));
            }

            if value > best_value {
                best_value = value;
                longest_defence = is_loss(value).then_some(mv);
            }
            if value > node.query.alpha {
                node.query.alpha = value;
                best_move = Some(mv);
                if PV {
                    self.stack.update_pv(ply, mv);
                }
                if value >= beta {
                    self.stack[ply].cutoffs += 1;
                    break;
                }
            } else if !hopeless {
                let _ = failed_moves.try_push(mv);
            }
        }

        self.stack[ply].rests_on = rests_on;

        // No move was searched. Checkmate and stalemate both lose, but a singular search has left a legal move out.
        if best_value == -INFINITY {
            return if excluded.is_some() { node.query.alpha } else { loss_at(ply) };
        }

        self.histories.update_ordering(&self.stack, node, best_move, &failed_moves);

        // The search was too shallow to find the known result again. That result stands, though without its line.
        if let Some(known) = node.known
            && !known.is_matched_by(best_value)
        {
            best_value = known.value;
            self.stack[ply].rests_on = rests_on.max(known.rests_on);
            self.stack[ply].pv.clear();
        }

        if excluded.is_none() {
            self.store_result(node, best_value, best_move, longest_defence);
        }
        best_value
    }

    /// Searches one move only as hard as it takes to show that it is no better than the best so far: first reduced,
    /// then to the full `depth`, and only then with the full window.
    #[inline(always)]
    pub fn search_child<const PV: bool>(
        &mut self,
        node: &Node,
        candidate: &Candidate,
        child: &PositionWithAttacks,
        mut depth: i32,
    ) -> Value {
        let Query { ply, alpha, beta, cut_node, .. } = node.query;
        let null_window = |depth, cut_node| Query::null_window(-alpha, ply + 1, depth, cut_node);
        let is_first_move = candidate.move_count == 1;

        // The first move of a PV node keeps this value, and so goes straight to the full window.
        let mut value = INFINITY;

        if !is_first_move && node.query.depth >= LATE_MOVE_REDUCTION_DEPTH {
            // Late move reductions: a move that is ordered late is seldom best, so a shallower search comes first.
            let reduction = node.late_move_reduction(&self.stack, candidate, child);
            let reduced_depth = (depth - reduction.max(0)).max(0);
            self.stack[ply + 1].reduction = depth - reduced_depth;
            value = -self.search::<false>(child, null_window(reduced_depth, true));
            self.stack[ply + 1].reduction = 0;

            // The move beat alpha, so it is searched again at full depth, or a ply deeper if it won by a wide margin.
            if value > alpha && reduced_depth < depth {
                let deeper = value > alpha + deeper_margin() + 4 * depth && self.may_extend(ply);
                depth += i32::from(deeper);
                value = -self.search::<false>(child, null_window(depth, !cut_node));
            }
        } else if !(PV && is_first_move) {
            value = -self.search::<false>(child, null_window(depth, !cut_node));
        }

        // Principal variation search: only a move that beats alpha needs its exact value.
        if PV && value > alpha {
            self.stack[ply + 1].pv.clear();
            value = -self.search::<true>(child, Query::full_window(-beta, -alpha, ply + 1, depth));
        }
        value
    }

    /// Null move pruning. Returns the node's value if it fails high even after a pass.
    ///
    /// The idea fails in zugzwang, which is common here because stalemate loses. So a side with no officer never
    /// passes, and a side with one must confirm the result by a verification search.
    #[inline(always)]
    fn null_move(&mut self, node: &Node, estimate: Value) -> Option<Value> {
        let position = node.position;
        let Query { ply, depth, beta, cut_node, .. } = node.query;
        let officers = position.us().officers();
        let follows_null_move = self.stack[ply].piece_to == PieceTo::NONE;
        if depth < NULL_MOVE_DEPTH
            || !cut_node
            || !node.should_try_null_move(estimate)
            || follows_null_move
            || officers.is_empty()
            || ply < self.null_move_min_ply
        {
            return None;
        }

        let reduced_depth = depth - node.null_move_reduction(estimate);
        let child = self.descend_by_null_move(position, ply);
        let value = -self.search::<false>(&child, Query::null_window(1 - beta, ply + 1, reduced_depth, false));
        if value < beta || self.monitor.aborted {
            return None;
        }

        // A win that rests on a pass is not proven.
        let value = if is_win(value) { beta } else { value };
        if reduced_depth <= 0 || (depth < VERIFICATION_DEPTH && officers.has_several()) {
            return Some(value);
        }

        // Verification search: the same node at the reduced depth, with no null move in its first plies.
        let outer_min_ply = self.null_move_min_ply;
        self.null_move_min_ply = ply + 1 + reduced_depth as usize * 3 / 4;
        let verified = self.search::<false>(position, Query::null_window(beta, ply, reduced_depth, false));
        self.null_move_min_ply = outer_min_ply;
        (verified >= beta).then_some(value)
    }

    /// Tests whether `mv` is the TT move and the only good move, by a shallow search of all the others. Continues with
    /// the plies by which to extend it, or breaks with the node's value for a multi-cut.
    #[inline(always)]
    fn singular_extension<const PV: bool>(&mut self, node: &Node, mv: Move) -> ControlFlow<Value, i32> {
        let Query { ply, depth, beta, cut_node, .. } = node.query;
        let Some(entry) = node.tt_entry else { return Continue(0) };
        let may_be_singular = depth >= SINGULAR_DEPTH
            && Some(mv) == node.tt_move
            && entry.bound.contains(Bounds::LOWER)
            && entry.depth >= depth - SINGULAR_DEPTH_SLACK
            && !is_proven(entry.value)
            && self.may_extend(ply);
        if !may_be_singular {
            return Continue(0);
        }

        let singular_beta = entry.value - singular_margin() * depth / 16;
        let query = Query { excluded: Some(mv), ..Query::null_window(singular_beta, ply, (depth - 1) / 2, cut_node) };
        let value = self.search::<false>(node.position, query);

        // Singular extension: every other move falls short, so the node's value rests on this one. The wider the gap,
        // the more it is extended.
        if value < singular_beta {
            let double = !PV && value < singular_beta - double_extension_margin();
            let triple = double && value < singular_beta - triple_extension_margin() && node.position.is_quiet(mv);
            return Continue(1 + i32::from(double) + i32::from(triple));
        }

        // Multi-cut: another move beats beta as well, so the node is as good as settled.
        if !PV && value >= beta && !is_proven(value) {
            return Break(value);
        }

        // Negative extension: the node will probably fail high, and has other moves that may do it.
        if entry.value >= beta || cut_node {
            return Continue(-2);
        }
        Continue(0)
    }

    /// Whether a line may still be extended at `ply`. Without a limit, extensions could keep an iteration from ending.
    #[inline(always)]
    fn may_extend(&self, ply: usize) -> bool {
        (ply as i32) < 2 * self.monitor.root_depth
    }

    /// Stores the node's result in the transposition table, and updates the correction history. A lost node keeps its
    /// longest defence in place of a best move.
    #[inline(always)]
    fn store_result(&mut self, node: &Node, value: Value, best_move: Option<Move>, longest_defence: Option<Move>) {
        let Query { ply, depth, beta, .. } = node.query;
        let bound = if value >= beta {
            Bounds::LOWER
        } else if best_move.is_some() {
            Bounds::EXACT
        } else {
            Bounds::UPPER
        };
        let entry = Entry { best_move: best_move.or(longest_defence), value, bound, depth, was_pv: node.was_pv };
        let entry = self.remember(node.position, ply, entry);
        self.histories.update_corrections(&self.stack, node, entry);
    }
}
