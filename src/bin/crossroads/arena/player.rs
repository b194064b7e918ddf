//! An engine as a tournament knows it.

use super::clock::Limits;
use super::engine::Launch;

#[derive(Clone, Debug, Default)]
pub struct Player {
    pub name: String,
    pub launch: Launch,
    pub limits: Limits,
    /// Whether each game gets a new process. `None` leaves that to the engine.
    pub restart: Option<bool>,
    /// A win that the engine announces, or a result that it claims, is adjudicated at once.
    pub is_trusted: bool,
    /// Its option `Threads`, as given or by its default.
    pub threads: Option<String>,
    /// The same for `Hash`.
    pub hash: Option<String>,
    /// What a resumed run must find unchanged about this engine. It is recorded with each game.
    pub setup: String,
}
