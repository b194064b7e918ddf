//! Making sure that an engine uses the network that it is given.
//!
//! Fairy-Stockfish says only when it searches that it could not load the file. A file whose name does not start with the
//! variant's it ignores, and falls back on its classical evaluation. It mentions that under UCI, but not under XBoard.

use std::sync::Arc;

use crossroads::notation::text::excerpt;
use crossroads::protocol::uci::Dialect;
use crossroads::replies::Reply;
use crossroads::rules::{ByColor, Game};

use super::{Engine, Launch, Protocol, StartError, Turn, Uci};
use crate::arena::clock::{Clock, Limits};
use crate::arena::supervisor::Supervisor;

impl Engine {
    /// Starts the engine and, if it is given a network, tries that in a search of one ply.
    pub fn start_and_verify(launch: &Launch, supervisor: &Arc<Supervisor>) -> Result<Self, StartError> {
        let mut engine = Self::start(launch, supervisor)?;
        if !has_network(launch) || engine.description.option("EvalFile").is_none() {
            return Ok(engine);
        }
        let is_fairy = engine.description.name.as_ref().is_some_and(|name| name.starts_with("Fairy-Stockfish"));
        if is_fairy && launch.protocol == Protocol::Cecp {
            // It changes protocol on request, and keeps its options.
            engine.driver = Box::new(Uci::new(Dialect::Uci));
            engine.handshake()?;
            engine.select_variant(launch.option("UCI_Variant"))?;
            engine.try_network()?;
            return Self::start(launch, supervisor);
        }
        engine.try_network()?;
        Ok(engine)
    }

    fn try_network(&mut self) -> Result<(), StartError> {
        let limits = Limits { depth: Some(1), ..Limits::default() };
        let turn = Turn { game: &Game::default(), clocks: &ByColor([Clock::new(limits.time); 2]), limits: &limits };
        let mut fallback = None;
        let listen = |line: &str, _: &Reply| {
            if line.contains("classical evaluation enabled") {
                fallback = Some(format!("it does not load EvalFile, and says \"{}\"", excerpt(line)));
            }
        };
        let reply = self.new_game().and_then(|()| self.think(turn, listen));
        self.connection.refusals.extend(fallback);
        self.check_refusals()?;
        reply.map_err(|failure| self.handshake_error("go", failure))?;
        Ok(())
    }
}

/// Whether the settings name a network, and do not switch it off.
fn has_network(launch: &Launch) -> bool {
    let names_file = launch.option("EvalFile").is_some_and(|file| !matches!(file, "" | "<empty>"));
    let switch = launch.option("Use NNUE").unwrap_or_default().to_ascii_lowercase();
    names_file && !matches!(switch.as_str(), "false" | "off" | "0")
}
