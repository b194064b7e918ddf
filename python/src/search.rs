//! The search, for `crossroads/engine.py`.

use std::path::PathBuf;
use std::time::Duration;

use crossroads::pgn::Eval;
use crossroads::review::Evaluation;
use crossroads::{Clock, Color, Limits, Move, Network, Score, Searcher, Signals, Tablebase};
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::arguments::Integer;
use crate::board::Board;
use crate::errors::{about, value_error};
use crate::interrupt::interruptibly;
use crate::moves::{PyMove, move_list};

/// The attributes of an `engine.Limit`. Times are in seconds.
#[derive(FromPyObject)]
struct Limit {
    time: Option<f64>,
    depth: Option<Integer>,
    nodes: Option<Integer>,
    mate: Option<Integer>,
    white_clock: Option<f64>,
    black_clock: Option<f64>,
    white_inc: Option<f64>,
    black_inc: Option<f64>,
    remaining_moves: Option<Integer>,
}

impl Limit {
    fn for_side(&self, side: Color) -> PyResult<Limits> {
        let mut limits = Limits::default();
        limits.movetime = duration("time", self.time)?;
        limits.depth = count("depth", self.depth)?;
        limits.nodes = self.nodes.map(|nodes| nodes.within("nodes", 0..=i64::MAX as u64)).transpose()?;
        limits.mate = count("mate", self.mate)?;
        limits.clock = self.clock(side)?;
        Ok(limits)
    }

    fn clock(&self, side: Color) -> PyResult<Option<Clock>> {
        let remaining = if side == Color::White { self.white_clock } else { self.black_clock };
        let increment = if side == Color::White { self.white_inc } else { self.black_inc };
        let Some(remaining) = duration("a clock", remaining)? else {
            // A limit with only the other side's clock would never end the search.
            if self.white_clock.or(self.black_clock).or(increment).is_some() {
                return Err(value_error(format!("{side} is to move, but the limit has no clock for that side")));
            }
            return Ok(None);
        };
        let mut clock = Clock::default();
        clock.remaining = remaining;
        clock.increment = duration("an increment", increment)?.unwrap_or_default();
        clock.moves_to_go = count("remaining_moves", self.remaining_moves)?.filter(|&moves| moves > 0);
        Ok(Some(clock))
    }
}

fn count(name: &str, value: Option<Integer>) -> PyResult<Option<u32>> {
    value.map(|value| value.within(name, 0..=u32::MAX)).transpose()
}

fn duration(name: &str, seconds: Option<f64>) -> PyResult<Option<Duration>> {
    let duration = seconds.map(Duration::try_from_secs_f64).transpose();
    duration.map_err(|_| value_error(format!("{name} must be a finite number of seconds, and not negative")))
}

/// One line of a report. Its score is White's: either `winner` wins in `value` moves, or `value` is in centipawns.
#[pyclass(name = "Line", module = "crossroads._native", frozen, get_all)]
pub struct PyLine {
    winner: Option<bool>,
    value: i64,
    lowerbound: bool,
    upperbound: bool,
    seldepth: u32,
    pv: Py<PyList>,
}

impl PyLine {
    fn new(py: Python<'_>, evaluation: Evaluation, pv: &[Move]) -> PyResult<Self> {
        let (winner, value) = match Eval::from(evaluation) {
            Eval::Centipawns(centipawns) => (None, centipawns.into()),
            Eval::Win { winner, moves } => (Some(winner == Color::White), moves.into()),
        };
        Ok(Self { winner, value, lowerbound: false, upperbound: false, seldepth: 0, pv: move_list(py, pv)?.unbind() })
    }
}

/// What a search has found. For a finished game there is one line, with the result as its score and no moves.
#[pyclass(name = "Report", module = "crossroads._native", frozen, get_all)]
#[derive(Default)]
pub struct PyReport {
    turn: bool,
    depth: u32,
    nodes: u64,
    time: f64,
    hashfull: u32,
    tbhits: u64,
    lines: Vec<Py<PyLine>>,
}

impl PyReport {
    fn new(py: Python<'_>, report: &crossroads::Report, side: Color) -> PyResult<Self> {
        let mut lines = Vec::new();
        for line in &report.lines {
            let mut converted = PyLine::new(py, Evaluation { score: line.score, side }, &line.pv)?;
            converted.lowerbound = line.bound == crossroads::Bound::Lower;
            converted.upperbound = line.bound == crossroads::Bound::Upper;
            converted.seldepth = line.seldepth;
            lines.push(Py::new(py, converted)?);
        }
        Ok(Self {
            turn: side == Color::White,
            depth: report.depth,
            nodes: report.nodes,
            time: report.elapsed.as_secs_f64(),
            hashfull: report.hashfull,
            tbhits: report.tbhits.unwrap_or(0),
            lines,
        })
    }
}

/// Searches one position at a time.
#[pyclass(name = "Searcher", module = "crossroads._native")]
pub struct PySearcher {
    searcher: Searcher,
}

#[pymethods]
impl PySearcher {
    #[new]
    fn new(
        threads: Integer,
        hash: Integer,
        level: Integer,
        tablebase: Option<PathBuf>,
        network: Option<PathBuf>,
    ) -> PyResult<Self> {
        // The ranges are those of the engine's options.
        let threads = threads.within("threads", 1..=512)?;
        let hash = hash.within("hash", 1..=1 << 25)?;
        let level = level.within("level", -20..=20)?;

        let out_of_memory = |error: crossroads::AllocationError| PyMemoryError::new_err(error.to_string());
        let mut searcher = Searcher::with_hash(hash).map_err(out_of_memory)?;
        searcher.set_threads(threads).map_err(out_of_memory)?;
        searcher.set_skill_level(level);
        if let Some(folder) = tablebase {
            searcher.set_tablebase(Some(Tablebase::open(folder).map_err(value_error)?.into()));
        }
        if let Some(path) = network {
            let network = Network::load(&path).map_err(|error| value_error(about(&path.to_string_lossy(), error)))?;
            searcher.set_network(Some(network.into()));
        }
        Ok(Self { searcher })
    }

    /// Forgets everything learned.
    fn clear(&mut self) {
        self.searcher.clear();
    }

    /// Searches for the best `multipv` lines that start with one of `root_moves`, or with any move if that is empty.
    fn search(
        &mut self,
        board: &Bound<'_, Board>,
        limit: Limit,
        multipv: Integer,
        root_moves: Vec<Bound<'_, PyMove>>,
    ) -> PyResult<PyReport> {
        let py = board.py();
        // Another thread may change the board while the search runs.
        let board = Board { game: board.try_borrow()?.game.clone() };
        let side = board.position().side_to_move();
        let mut limits = limit.for_side(side)?;
        limits.root_moves = root_moves.iter().map(|mv| board.legal(mv.get())).collect::<PyResult<_>>()?;
        self.searcher.set_multi_pv(multipv.within("multipv", 1..=500)?);

        if let Some(outcome) = board.game.outcome() {
            let line = Py::new(py, PyLine::new(py, outcome.into(), &[])?)?;
            return Ok(PyReport { turn: side == Color::White, lines: vec![line], ..PyReport::default() });
        }
        let signals = Signals::new();
        let search = || self.searcher.search_with(&board.game, &limits, &signals, |_| {});
        let report = interruptibly(py, || signals.stop(), search)?.expect("a game that goes on has a legal move");

        // The search silently skips a damaged table, but a caller who has asked for tables should learn of it.
        if let Some(tablebase) = &self.searcher.settings().tablebase
            && let Some(error) = tablebase.errors().first()
        {
            return Err(value_error(error));
        }
        PyReport::new(py, &report, side)
    }
}

/// The chances of a win, a draw and a loss that a score in centipawns stands for, in thousandths.
#[pyfunction]
pub fn wdl(centipawns: Integer) -> PyResult<[u32; 3]> {
    let chances = Score::Centipawns(centipawns.within("a score", -i32::MAX..=i32::MAX)?).wdl();
    Ok([chances.win, chances.draw, chances.loss])
}
