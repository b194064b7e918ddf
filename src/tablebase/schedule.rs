//! The order in which endings are solved. A table is made from those that its captures and promotions lead to.

use super::material::{MAX_PIECES, Material};
use crate::platform::Pool;

/// How many small tables a batch holds for each thread, so that the threads finish at about the same time.
const TABLES_PER_THREAD: usize = 8;

/// The `materials` and all that they depend on, in an order in which they can be solved.
///
/// ```
/// use crossroads::tablebase::with_dependencies;
///
/// let needed = with_dependencies(["KPvK".parse()?]);
/// assert_eq!(needed, ["KvK".parse()?, "KQvK".parse()?, "KPvK".parse()?]);
/// # Ok::<(), crossroads::tablebase::ParseMaterialError>(())
/// ```
pub fn with_dependencies(materials: impl IntoIterator<Item = Material>) -> Vec<Material> {
    let mut needed = Material::in_order(materials);
    loop {
        let successors = needed.iter().flat_map(|material| material.successors());
        let widened = Material::in_order(successors.chain(needed.iter().copied()));
        if widened == needed {
            return needed;
        }
        needed = widened;
    }
}

/// Splits `materials`, which are in the order of [`with_dependencies`], into batches. The batches must be solved one
/// after another, but the materials of one batch can be solved at the same time on `pool`.
pub fn batches<'a>(materials: &'a [Material], pool: &Pool) -> Vec<&'a [Material]> {
    let mut batches = Vec::new();
    for stage in materials.chunk_by(|a, b| a.stage() == b.stage()) {
        // One table of five pieces has work for every core, and takes 400 MB.
        let size = if stage[0].pieces() < MAX_PIECES { pool.threads() * TABLES_PER_THREAD } else { 1 };
        batches.extend(stage.chunks(size));
    }
    batches
}
