//! The search for self-play. Its searches are so short that the root's guarantees and reports would cost more than
//! their nodes do.

use super::node::Query;
use super::value::{INFINITY, is_proven};
use super::worker::Worker;
use crate::board::Position;
use crate::eval::Value;
use crate::types::{MAX_PLY, Move};

impl Worker<'_> {
    /// The best move and its value, by the first iteration that ends past `nodes` or proves the result.
    pub fn glance(&mut self, position: &Position, nodes: u64) -> Option<(Move, Value)> {
        let mut verdict = None;
        for depth in 1..MAX_PLY as i32 / 2 {
            self.root_depth = depth;
            let value = self.search::<true>(position, Query::between(-INFINITY, INFINITY, 0, depth));
            verdict = self.path[0].pv.first().map(|&mv| (mv, value));
            if self.nodes >= nodes || is_proven(value) {
                break;
            }
        }
        verdict
    }
}
