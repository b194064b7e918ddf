//! Endgame tables: how positions are numbered, how a table is stored, and looking values up. The program makes them.

mod folder;
mod material;
mod placement;
mod table;
mod value;

pub use folder::{Tablebase, TablebaseError, file_name};
pub use material::{MAX_PIECES, Material};
pub use placement::{Placement, RED_KINGS, WHITE_KINGS};
pub use table::Table;
pub use value::TableValue;
