//! `crossroads match`: a tournament between engines.

mod arguments;
mod compliance;
mod differences;
mod engine;
mod engine_list;
mod fastchess_state;
mod files;
mod json;
mod output;
mod plan;
mod settings;
mod state;
mod words;

use std::fs::File;
use std::io::{self, BufRead, BufReader, Write};
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, Error, anyhow};
use crossroads::notation::text::printable;
use crossroads::results::Standings;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use self::output::{Printer, ranking};
use self::settings::Settings;
use self::state::{Config, State};
use self::words::Flag;
use crate::arena::like::Like;
use crate::arena::log::{self, Level};
use crate::arena::process;
use crate::arena::referee::Finish;
use crate::arena::sinks::Sinks;
use crate::arena::tournament::{Progress, ResumeError, Tournament};
use crate::shard::Shard;
use crate::summary::headline;
use crate::system::on_interrupt;
use crate::terminal::warn;

const HELP: &str = include_str!("help.txt");
/// The shell's status for a command that Ctrl-C ended.
pub const INTERRUPTED: u8 = 130;
/// The versions whose ways `-like` follows.
const FOLLOWED: [&str; 2] = ["cutechess-cli 1.5.1", "fastchess 1.8.2"];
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
        let like = [Like::Cutechess, Like::Fastchess].into_iter().find(|like| name.starts_with(like.name()))?;
        // With no arguments, the link may be our own demonstration's engine, which on some systems has its name.
        (!words.is_empty()).then(|| Self {
            flags: [format!("-like={}", like.name())].into_iter().chain(words.iter().cloned()).collect(),
        })
    }
}

pub fn run(args: Args) -> Result<ExitCode, Error> {
    if let Some(at) = args.flags.iter().position(|word| matches!(word.as_str(), "-compliance" | "--compliance")) {
        return compliance::run(&args.flags[at + 1..]);
    }
    let (arguments, config) = arguments::expand(&args.flags)?;
    let flags = words::group(&arguments)?;
    if let Some(text) = flags.iter().find_map(|flag| answer(flag, &flags)) {
        write!(io::stdout(), "{}", text?)?;
        return Ok(ExitCode::SUCCESS);
    }
    let settings = Settings::read(&flags, Like::Crossroads)?;
    let tournament = settings.tournament(&flags)?;
    log::set(settings.log.as_ref().map(|log| log.open()).transpose()?);
    differences::warnings(&flags, &settings, &tournament).into_iter().for_each(warn);
    if settings.strict {
        log::be_strict();
    }
    if settings.like == Like::Fastchess {
        log::warn_on_output();
    }
    let status = play(&settings, tournament, &flags, &arguments, config);
    status.as_ref().err().inspect(|error| log::write(Level::Error, format_args!("{error:#}")));
    log::set(None);
    if log::has_failed_strictly() { Ok(ExitCode::FAILURE) } else { status }
}

/// A match of this program against itself, by the flags that say how a game is played.
#[cfg(feature = "tune")]
pub fn self_match(words: &[String]) -> Result<Tournament, Error> {
    const ALLOWED: [&str; 5] = ["each", "openings", "resign", "draw", "maxmoves"];
    let engine = ["-engine".into(), format!("cmd={}", std::env::current_exe()?.display())];
    if let Some(Flag { name, .. }) = words::group(words)?.iter().find(|flag| !ALLOWED.contains(&flag.name)) {
        return Err(anyhow!("-{name} does not apply here, only -{}", ALLOWED.join(", -")));
    }
    let words = [words, &engine, &engine].concat();
    let flags = words::group(&words)?;
    let mut tournament = Settings::read(&flags, Like::Crossroads)?.tournament(&flags)?;
    tournament.verify_engines().map_err(|(name, error)| anyhow!("{name} {error}"))?;
    Ok(tournament)
}

/// The text that a flag asks for in place of a match.
fn answer(flag: &Flag, all: &[Flag]) -> Option<Result<String, Error>> {
    Some(match (flag.name, &flag.words[..]) {
        ("help" | "h", _) => Ok(HELP.into()),
        ("version" | "v", _) => Ok({
            // OpenBench takes the first number for that of its runner.
            let like = all.iter().rfind(|flag| flag.name == "like").map(|flag| flag.words.concat());
            let like = like.and_then(|name| FOLLOWED.into_iter().find(|other| other.starts_with(&name)));
            let like = like.map(|other| format!("{other}, as played by ")).unwrap_or_default();
            format!("{like}crossroads {}\n", env!("CARGO_PKG_VERSION"))
        }),
        ("engines", _) => engine_list::names().map(|names| names.iter().map(|name| printable(name) + "\n").collect()),
        ("resultformat", ["help"]) => {
            Ok(ranking::FORMATS.map(|(name, fields)| format!("{name:14}{fields}\n")).concat())
        }
        _ => return None,
    })
}

fn play(
    settings: &Settings,
    tournament: Tournament,
    flags: &[Flag],
    arguments: &[String],
    config: Config,
) -> Result<ExitCode, Error> {
    let saves = settings.like == Like::Fastchess || settings.autosave_interval.is_some();
    let state_path = config.path.or(saves.then(|| state::DEFAULT_NAME.into()));
    state_path.as_deref().map_or(Ok(()), State::make_way)?;
    let mut tournament = verified(tournament)?;
    let mut sinks = sinks(settings, settings.resume || config.state.is_some())?;
    let mut begin = |tournament: &mut Tournament| {
        progress(settings, tournament, &mut sinks, config.state.as_ref(), state_path.is_some())
    };
    let is_other = |error: &Error| {
        error.is::<state::OtherSettings>() || matches!(error.downcast_ref(), Some(ResumeError::OtherSettings))
    };
    let mut progress = match begin(&mut tournament) {
        Err(error) if is_other(&error) && settings.like != Like::Crossroads => {
            tournament = verified(Settings { revision: 1, ..settings.clone() }.tournament(flags)?)?;
            begin(&mut tournament)?
        }
        progress => progress?,
    };
    let tournament = &tournament;
    on_interrupt(process::interrupt_all)?;

    let (runner, is_ours) = (settings.runner(), settings.style() == Like::Crossroads);
    let bar = progress_bar(runner.share(tournament), progress.standings.finished(), is_ours)?;
    let mut printer = Printer::new(settings, tournament, &progress.standings);
    write!(io::stdout(), "{}", printer.opening())?;
    let save = |progress: &Progress| {
        let Some(path) = &state_path else { return };
        State::save(path, arguments, tournament, progress)
            .unwrap_or_else(|error| log::warn(format_args!("{}: {error}", path.display())));
    };
    let mut observer = |fixture, finish: Option<&Finish>, progress: &Progress| {
        let (line, standings) = (printer.game_line(fixture, finish), &progress.standings);
        log::write(Level::Info, &line);
        let mut text = if !is_ours || finish.is_some() && bar.is_hidden() { line } else { String::new() };
        if let Some(finish) = finish {
            bar.inc(1);
            bar.set_message(headline(standings).unwrap_or_default());
            text += &printer.after_game(fixture, finish, progress);
            if standings.finished().checked_rem(settings.autosave_interval.unwrap_or(AUTOSAVE_INTERVAL)) == Some(0) {
                save(progress);
            }
        }
        if !text.is_empty() && bar.suspend(|| io::stdout().write_all(text.as_bytes())).is_err() {
            process::interrupt_all();
        }
    };
    let result = runner.run(tournament, &mut progress, sinks, &mut observer);
    bar.finish_and_clear();
    save(&progress);

    let (stopped, pgn) = (process::is_interrupted(), settings.pgn.as_ref().map(|pgn| &pgn.target.path));
    let checksum = pgn.filter(|_| settings.crc).map(|path| checksum_line(path)).transpose()?.unwrap_or_default();
    let printed = write!(io::stdout(), "{checksum}{}", printer.closing(&progress, !stopped));
    match (pgn, state_path) {
        _ if !stopped => {}
        (_, Some(path)) => warn(format_args!("stopped early; -config file={} goes on", path.display())),
        (Some(path), _) => {
            warn(format_args!("stopped early; the same command with -resume plays what {} lacks", path.display()))
        }
        _ => {}
    }
    result?;
    printed?;
    Ok(if stopped { INTERRUPTED.into() } else { ExitCode::SUCCESS })
}

fn verified(mut tournament: Tournament) -> Result<Tournament, Error> {
    tournament.verify_engines().map_err(|(name, error)| anyhow!("{name} {error}"))?;
    Ok(tournament)
}

fn sinks(settings: &Settings, resumes: bool) -> Result<Sinks, Error> {
    let pgn = settings.pgn.as_ref();
    Ok(Sinks {
        pgn: pgn.map(|pgn| pgn.target.open_journal(resumes)).transpose()?,
        spelling: pgn.map(|pgn| pgn.spelling).unwrap_or_default(),
        is_minimal: pgn.is_some_and(|pgn| pgn.is_minimal),
        positions: settings.epd.as_ref().map(|target| target.open(resumes)).transpose()?,
        as_epd: settings.like == Like::Fastchess,
    })
}

fn progress(
    settings: &Settings,
    tournament: &mut Tournament,
    sinks: &mut Sinks,
    state: Option<&State>,
    is_saved: bool,
) -> Result<Progress, Error> {
    // Shards must agree on the openings without talking to each other.
    let seed = state.map(|state| state.seed).or(settings.seed).or((settings.shard != Shard::default()).then_some(0));
    let mut progress = Progress {
        fingerprint: tournament.fingerprint(),
        seed: seed.unwrap_or_else(|| fastrand::u32(..).into()),
        keeps_results: is_saved || tournament.schedule.knockout.is_some(),
        // The others' formats show a running score, which counts every game.
        standings: if settings.style() == Like::Crossroads {
            Standings::default()
        } else {
            Standings::counting_copies()
        },
        ..Progress::default()
    };
    // The games may be ahead of the last state that was saved.
    if let Some(journal) = sinks.pgn.as_mut().filter(|_| settings.resume || state.is_some()) {
        tournament.resume(journal, seed, &mut progress).with_context(|| journal.path().display().to_string())?;
    }
    tournament.seed(progress.seed);
    state.map_or(Ok(()), |state| state.restore(tournament, &mut progress)).context("-config")?;
    Ok(progress)
}

fn checksum_line(path: &Path) -> io::Result<String> {
    let (mut file, mut hasher) = (BufReader::new(File::open(path)?), crc32fast::Hasher::new());
    while let bytes @ [_, ..] = file.fill_buf()? {
        hasher.update(bytes);
        let length = bytes.len();
        file.consume(length);
    }
    Ok(format!("File {} has CRC32: {:#x}\n", printable(&path.to_string_lossy()), hasher.finalize()))
}

/// Shown only at a terminal.
fn progress_bar(total: u64, done: u64, is_wanted: bool) -> Result<ProgressBar, Error> {
    let style = ProgressStyle::with_template("{bar:24} {pos}/{len} games, {eta} left  {wide_msg}")?;
    let target = if is_wanted { ProgressDrawTarget::stderr() } else { ProgressDrawTarget::hidden() };
    let bar = ProgressBar::with_draw_target(Some(total), target).with_style(style).with_position(done);
    bar.reset_eta();
    bar.tick();
    Ok(bar)
}
