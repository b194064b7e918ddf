//! `crossroads match -gui`: serves the page beside a run.
//!
//! The run only sends events down a channel, which never makes it wait. One thread applies them to a [`Feed`], and the
//! server's threads read that.

mod feed;

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;
use std::sync::mpsc::{self, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use crossroads::api::{Api, LiveGame, LivePlayer};
use crossroads::notation::pgn::{Reader, Record};
use crossroads::results::tag;
use crossroads::rules::{ByColor, Game};

use self::feed::{Event, Feed};
use crate::arena::clock::Clock;
use crate::arena::observer::Observer;
use crate::arena::pairings::Fixture;
use crate::arena::progress::{Played, Progress};
use crate::arena::referee::{FinishedGame, PlayedMove};
use crate::arena::supervisor::Supervisor;
use crate::arena::tournament::Tournament;
use crate::commands::gui::{self, Hosting};
use crate::system::lower_thread_priority;
use crate::terminal::complain;

// The page's own engine gets little, since the match needs the machine.
const THREADS: usize = 1;
const HASH_MIB: usize = 16;

/// A page that has not asked for the games for this long is taken to be closed.
const PAGE_PATIENCE: Duration = Duration::from_secs(2);
/// How long the server gets to answer the page's last requests.
const TIME_TO_REPLY: Duration = Duration::from_millis(500);
const POLL_INTERVAL: Duration = Duration::from_millis(100);

/// Tells the page what happens in a run.
pub struct Gui<'a> {
    tournament: &'a Tournament,
    feed: Feed,
    events: Sender<Event>,
    /// The thread that applies the events to the feed.
    feeder: JoinHandle<()>,
}

impl<'a> Gui<'a> {
    /// Starts the server. The page also lists the tournament's games that are in the `resumed` file.
    pub fn start(hosting: Hosting, tournament: &'a Tournament, resumed: Option<&Path>) -> Result<Self> {
        let feed = Feed::new(tournament.sprt);
        let mut api = Api::new(THREADS, HASH_MIB, None);
        api.serve(feed.clone());
        let server = gui::host(api, hosting, "port=N")?;
        thread::Builder::new().spawn(move || {
            lower_thread_priority();
            if let Err(error) = server.run() {
                complain(format_args!("warning: the page is no longer served: {error}"));
            }
        })?;

        let earlier = resumed.map(|path| earlier_games(path, tournament)).transpose().context("-resume")?;
        let (events, arrivals) = mpsc::channel();
        let feeder = thread::Builder::new().spawn({
            let feed = feed.clone();
            move || {
                earlier.into_iter().flatten().for_each(|record| feed.add_record(&record));
                arrivals.into_iter().for_each(|event| feed.apply(event));
                feed.close();
            }
        })?;
        Ok(Self { tournament, feed, events, feeder })
    }

    /// Leaves the page up for a person at a terminal until Ctrl-C. A script goes on once an open page has the last games.
    pub fn linger(self, supervisor: &Supervisor) {
        let Self { feed, events, feeder, .. } = self;
        drop(events);
        if supervisor.is_cancelled() || !io::stdin().is_terminal() || !io::stdout().is_terminal() {
            let is_watched = feed.last_request().is_some_and(|time| time.elapsed() < PAGE_PATIENCE);
            if is_watched && feeder.join().is_ok() {
                wait_for_page(&feed);
            }
            return;
        }
        complain("The match is over, and the page is still served. Press Ctrl-C to stop.");
        while !supervisor.is_cancelled() {
            thread::sleep(POLL_INTERVAL);
        }
    }

    fn send(&self, event: Event) {
        // The match goes on whatever has become of the page.
        let _ = self.events.send(event);
    }
}

/// Waits until the page has asked for the games once more, or seems to be closed.
fn wait_for_page(feed: &Feed) {
    let start = Instant::now();
    while feed.last_request() < Some(start) && start.elapsed() < PAGE_PATIENCE {
        thread::sleep(POLL_INTERVAL);
    }
    thread::sleep(TIME_TO_REPLY);
}

/// The tournament's finished games that are in a file now. They are read only as they are asked for.
fn earlier_games(path: &Path, tournament: &Tournament) -> io::Result<impl Iterator<Item = Record> + use<>> {
    let file = File::open(path)?;
    let length = file.metadata()?.len();
    let id = tournament.id.clone();
    let seed = tournament.seed.to_string();
    let records = Reader::new(file.take(length)).flatten();
    Ok(records
        .filter(move |record| record.tags.get(tag::MATCH) == Some(&id) && record.tags.get(tag::SEED) == Some(&seed)))
}

impl Observer for Gui<'_> {
    fn game_started(&mut self, fixture: Fixture, opening: &Game, _: &Progress) -> io::Result<()> {
        let referee = &self.tournament.referee;
        let players = ByColor(fixture.players.0.map(|index| {
            let player = &self.tournament.players[index];
            let clock = Clock::after_opening(player.limits.time, referee.clock_rules, 0);
            LivePlayer { name: player.name.clone(), clock: clock.left, thought: None }
        }));
        let game = Game::replay(opening.start().clone().with_rules(referee.rules), opening.moves().iter().copied());
        let game = Box::new(LiveGame { number: fixture.index + 1, game, players, is_over: false, result: None });
        self.send(Event::Started { game, at: Instant::now() });
        Ok(())
    }

    fn move_played(&mut self, fixture: Fixture, played: &PlayedMove) {
        self.send(Event::Moved { number: fixture.index + 1, played: Box::new(played.clone()), at: Instant::now() });
    }

    fn game_finished(&mut self, played: Played, game: &FinishedGame, _: &Progress) -> io::Result<()> {
        self.send(Event::Ended { number: played.fixture.index + 1, record: Box::new(game.record.clone()) });
        Ok(())
    }
}
