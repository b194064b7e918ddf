//! `crossroads match`: a tournament between engines.
//!
//! The words of the command line become [`Flags`], which their profile resolves into a [`Plan`]. The games of an
//! earlier run are added, and the arena plays the rest while the console prints them.

mod arguments;
mod compliance;
mod entrants;
mod fingerprint;
mod flags;
mod gui;
mod json;
mod output;
mod plan;
mod profile;
mod resume;
mod words;

use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::{Context, Result};
use crossroads::notation::text::printable;

use self::flags::Flags;
use self::gui::Gui;
use self::output::{Console, ranking};
use self::plan::Plan;
use self::profile::PROFILES;
use self::resume::{Autosave, Config, State};
use self::words::Flag;
use crate::arena::journal::{Journal, open_at_end};
use crate::arena::log::Level;
use crate::arena::observer::Observer;
use crate::arena::pairings::knockout::TIE_BREAK_GAMES;
use crate::arena::progress::Progress;
use crate::arena::run;
use crate::arena::sinks::Sinks;
use crate::arena::supervisor::{Supervisor, Warnings};
use crate::arena::tournament::Tournament;
use crate::files;
use crate::shard::Shard;
use crate::terminal::warn;

const HELP: &str = include_str!("help.txt");
/// The shell's status for a command that Ctrl-C ended.
pub const INTERRUPTED: u8 = 130;
const AUTOSAVE_INTERVAL: u64 = 20;

/// Play and referee a match or tournament between engines
#[derive(clap::Args)]
#[command(after_help = HELP)]
pub struct Args {
    /// See below
    #[arg(allow_hyphen_values = true)]
    flags: Vec<String>,
}

impl Args {
    /// The match that is meant if we were started, as `program`, through a link with another runner's name.
    pub fn by_link(program: &Path, words: &[String]) -> Option<Self> {
        let name = program.file_stem()?.to_str()?;
        let profile = PROFILES.iter().find(|profile| profile.follows.is_some() && name.starts_with(profile.name))?;
        // A match without `-engine` starts this program as its engine, with no arguments and perhaps by the link's name.
        (!words.is_empty()).then(|| Self { flags: [&[format!("-like={}", profile.name)], words].concat() })
    }
}

pub fn run(args: Args) -> Result<ExitCode> {
    if let Some(at) = args.flags.iter().position(|word| matches!(word.as_str(), "-compliance" | "--compliance")) {
        return compliance::run(&args.flags[at + 1..]);
    }
    let (arguments, config) = arguments::expand(&args.flags)?;
    let given = words::group(&arguments)?;
    if let Some(text) = requested_text(&given)? {
        write!(io::stdout(), "{text}")?;
        return Ok(ExitCode::SUCCESS);
    }
    let flags = Flags::read(&given)?;
    let log = flags.log.as_ref().map(|log| log.open()).transpose()?;
    let warnings = Warnings { are_fatal: flags.strict, go_to_output: flags.profile.warns_on_output };
    let supervisor = Supervisor::new(log, warnings);
    let status = play(&flags, &arguments, &config, &supervisor);
    if let Err(error) = &status {
        supervisor.log(Level::Error, format_args!("{error:#}"));
    }
    if supervisor.has_fatal_warning() { Ok(ExitCode::FAILURE) } else { status }
}

/// A match of this program against itself, by the flags that say how a game is played.
#[cfg(feature = "tune")]
pub fn self_match(words: &[String]) -> Result<Plan> {
    const ALLOWED: [&str; 5] = ["each", "openings", "resign", "draw", "maxmoves"];
    if let Some(Flag { name, .. }) = words::group(words)?.iter().find(|flag| !ALLOWED.contains(&flag.name)) {
        anyhow::bail!("-{name} does not apply here, only -{}", ALLOWED.join(", -"));
    }
    let engine = ["-engine".into(), format!("cmd={}", std::env::current_exe()?.display())];
    let words = [words, &engine, &engine].concat();
    Plan::new(&Flags::read(&words::group(&words)?)?, &Arc::default())
}

/// The text that a flag asks for in place of a match.
fn requested_text(given: &[Flag]) -> Result<Option<String>> {
    for flag in given {
        let text = match (flag.name, &flag.words[..]) {
            ("help" | "h", _) => HELP.into(),
            ("version" | "v", _) => {
                // OpenBench takes the first number for that of its runner.
                let other = flags::profile(given)?.follows.map(|other| format!("{other}, as played by "));
                format!("{}crossroads {}\n", other.unwrap_or_default(), env!("CARGO_PKG_VERSION"))
            }
            ("engines", _) => flags::engine_list::names()?.iter().map(|name| printable(name) + "\n").collect(),
            ("resultformat", ["help"]) => {
                ranking::FORMATS.map(|(name, fields)| format!("{name:14}{fields}\n")).concat()
            }
            _ => continue,
        };
        return Ok(Some(text));
    }
    Ok(None)
}

fn play(flags: &Flags, arguments: &[String], config: &Config, supervisor: &Arc<Supervisor>) -> Result<ExitCode> {
    let mut plan = Plan::new(flags, supervisor)?;
    let saves_state = config.is_given || flags.autosave_interval.is_some() || flags.profile.always_saves_state;
    if saves_state || flags.pgn.is_some() {
        plan.tournament.players.iter_mut().for_each(|player| player.setup = resume::setup::describe(player));
    }

    let resumes = flags.resume || config.state.is_some();
    let mut sinks = open_sinks(flags, resumes)?;
    // Shards must agree on the openings without talking to each other.
    let seed = flags.seed.or((flags.shard != Shard::default()).then_some(0));
    let journal = sinks.pgn.as_mut().filter(|_| resumes);
    let history = resume::history(&plan.tournament, seed, config.state.as_ref(), journal)?;
    let seed = history.seed.or(seed).unwrap_or_else(|| fastrand::u32(..).into());
    let (tournament, choices, mut progress) = plan.begin(flags, seed);
    let restored = history.restore(tournament.players.len(), &mut progress)?;

    let mut autosave = None;
    if saves_state {
        let state = State::new(arguments, &tournament, &restored, &progress.openings);
        let interval = flags.autosave_interval.unwrap_or(AUTOSAVE_INTERVAL);
        autosave = Autosave::open(config.path.as_deref(), state, interval, supervisor)?;
    }
    let resumed = sinks.pgn.as_ref().filter(|_| resumes).map(|journal| journal.path());
    let mut gui = flags.gui.map(|hosting| Gui::start(hosting, &tournament, resumed)).transpose().context("-gui")?;
    supervisor.cancel_on_interrupt()?;
    if flags.profile.announces_shuffle && flags.book.as_ref().is_some_and(|book| book.is_shuffled) {
        writeln!(io::stdout(), "Indexing opening suite...")?;
    }
    let mut console = Console::new(&tournament, choices);
    console.begin(&restored, &progress);
    drop(restored);

    // The state comes first, so that it has each game even if printing fails.
    let mut observers: Vec<&mut dyn Observer> = Vec::new();
    observers.extend(autosave.as_mut().map(|autosave| autosave as &mut dyn Observer));
    observers.extend(gui.as_mut().map(|gui| gui as &mut dyn Observer));
    observers.push(&mut console);
    let outcome = run::run(&tournament, &mut progress, sinks, &mut observers);
    autosave.iter().for_each(Autosave::save);

    let is_whole = !supervisor.is_cancelled();
    let closing = console.end(&progress, is_whole);
    let printed = write!(io::stdout(), "{}{closing}", checksum_line(flags)?);
    warn_of_caveats(flags, &tournament, &progress);
    if !is_whole {
        say_how_to_resume(flags, autosave.as_ref());
    }
    outcome?;
    printed?;
    if let Some(gui) = gui {
        gui.linger(supervisor);
    }
    Ok(if is_whole { ExitCode::SUCCESS } else { INTERRUPTED.into() })
}

fn open_sinks(flags: &Flags, resumes: bool) -> Result<Sinks> {
    let pgn = flags.pgn.as_ref();
    Ok(Sinks {
        pgn: pgn.map(|pgn| pgn.target.open(resumes, Journal::open)).transpose()?,
        spelling: pgn.map(|pgn| pgn.spelling).unwrap_or_default(),
        is_minimal: pgn.is_some_and(|pgn| pgn.is_minimal),
        positions: flags.epd.as_ref().map(|target| target.open(resumes, open_at_end)).transpose()?,
        as_epd: flags.profile.writes_epd_counters,
    })
}

fn checksum_line(flags: &Flags) -> io::Result<String> {
    let Some(pgn) = flags.pgn.as_ref().filter(|_| flags.crc) else { return Ok(String::new()) };
    let path = &pgn.target.path;
    Ok(format!("File {} has CRC32: {:#x}\n", printable(&path.to_string_lossy()), files::checksum(path)?))
}

/// Says what the reader of the result must know, in whichever format it was printed.
fn warn_of_caveats(flags: &Flags, tournament: &Tournament, progress: &Progress) {
    let copies = progress.standings.copies;
    let repeats = format!("{copies} games repeat earlier ones move for move, and count in no estimate or test");
    if tournament.options.ends_when_repeating && progress.only_repeats() {
        warn(format_args!("the match has ended, as its openings give nothing new: {repeats}. Use a larger book"));
    } else if copies > 0 && !flags.format().is_for_people {
        // Our own report has said so already.
        warn(repeats);
    }
    let rounds = progress.pairings.knockout().map(|knockout| knockout.rounds()).unwrap_or_default();
    for winner in rounds.iter().flatten().filter_map(|pairing| pairing.winner_of_tie()) {
        let name = &tournament.players[winner].name;
        warn(format_args!(
            "{name} goes through as the engine given first, after a level tie-break of {TIE_BREAK_GAMES} games"
        ));
    }
}

fn say_how_to_resume(flags: &Flags, autosave: Option<&Autosave>) {
    if let Some(autosave) = autosave {
        warn(format_args!("stopped early; -config file={} goes on", autosave.path.display()));
    } else if let Some(pgn) = &flags.pgn {
        let path = pgn.target.path.display();
        warn(format_args!("stopped early; the same command with -resume plays what {path} lacks"));
    }
}
