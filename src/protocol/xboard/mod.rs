//! XBoard's protocol (CECP), version 2. Unlike in UCI, the engine keeps the game and decides when to think.

mod clock;
mod command;
mod print;

use std::sync::Arc;

use clock::Timing;
pub use command::Command;

use super::frontend::{Frontend, Host, Next};
use super::output::Output;
use super::show;
use super::words::Words;
use crate::notation::text::quoted;
use crate::protocol::engine::{Event, Refusal, Request, Setting};
use crate::rules::{Color, Game, Move, Square, VARIANTS};
use crate::search::Report;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    Force,
    Play(Color),
    Analyze,
}

pub(super) struct XBoard {
    mode: Mode,
    timing: Timing,
    post: bool,
    /// Whether the running search is for a move to play, rather than pondering or analysis.
    thinking: bool,
    /// Replies to `ping` that must wait for that move.
    pongs: Vec<String>,
    /// The reply that the last search expects, or in analysis its best move.
    hint: Option<Move>,
    lifted: Option<Square>,
}

impl Default for XBoard {
    fn default() -> Self {
        Self {
            mode: Mode::Play(Color::Black),
            timing: Timing::default(),
            post: false,
            thinking: false,
            pongs: Vec::new(),
            hint: None,
            lifted: None,
        }
    }
}

impl XBoard {
    fn obey(&mut self, command: Command<'_>, host: &mut Host) -> Result<Next, Refusal> {
        match command {
            Command::Uci => {
                self.enter(Mode::Force, host);
                return Ok(Next::SwitchToUci);
            }
            Command::Protover => print::features(&mut host.out),
            Command::Ping(id) if self.thinking => self.pongs.push(format!("pong {id}")),
            Command::Ping(id) => host.out.line(format_args!("pong {id}")),
            Command::New => {
                // It returns to the default variant, which here is ours.
                host.engine.set(Setting::Variant(Ok(VARIANTS[0])))?;
                host.engine.set_game(Ok(Game::default()))?;
                self.timing.new_game();
                self.halt(host);
                host.engine.new_game();
                self.enter(if self.mode == Mode::Analyze { Mode::Analyze } else { Mode::Play(Color::Black) }, host);
            }
            Command::SetBoard(position) => self.set_board(position.map(|position| Game::new(*position)), host),
            // A script need not wait for the engine's move before it sends the reply.
            Command::Move(_) if self.thinking => {
                host.engine.queue.stop();
                return Ok(Next::Retry);
            }
            Command::Move(text) => self.user_move(text, host),
            Command::TakeBack(plies) => {
                if host.engine.game()?.moves().len() < plies {
                    return Err(Refusal::new("no move to take back"));
                }
                host.engine.edit_game(|game| (0..plies).for_each(|_| _ = game.undo()))?;
                self.enter(self.mode, host);
            }
            Command::Force => self.enter(Mode::Force, host),
            Command::Go => {
                let mover = host.engine.game().map_or(Color::White, |game| game.position().side_to_move());
                self.enter(Mode::Play(mover), host);
                self.think(host);
            }
            Command::PlayOther => self.enter(Mode::Play(!host.engine.game()?.position().side_to_move()), host),
            Command::MoveNow if self.thinking => host.engine.queue.stop(),
            Command::Analyze => {
                self.enter(Mode::Analyze, host);
                host.engine.game()?;
            }
            Command::Exit if self.mode == Mode::Analyze => self.enter(Mode::Force, host),
            Command::Control(control) => {
                self.timing.set_control(control, host.engine.game().map_or(0, |game| game.moves().len()))
            }
            Command::Depth(depth) => self.timing.depth = Some(depth),
            Command::Time(remaining) => self.timing.remaining = Some(remaining),
            Command::Post(on) => self.post = on,
            Command::Set(setting) => self.set(setting, host)?,
            Command::Lift(square) => {
                self.lifted = Some(square);
                print::highlight(host.engine.game()?.position(), square, &mut host.out);
            }
            Command::Put(square) => {
                let position = host.engine.game()?.position();
                if self.lifted.is_some_and(|from| position.is_legal(Move::new(from, square, true))) {
                    host.out.line("choice Q");
                }
            }
            Command::Hint => self.hint.iter().for_each(|mv| host.out.line(format_args!("Hint: {mv}"))),
            Command::Board => show::board(&host.engine, &mut host.out)?,
            Command::Eval => show::evaluation(&host.engine, &mut host.out)?,
            Command::Perft(depth) => {
                host.engine.game()?;
                self.enter(Mode::Force, host);
                host.engine.perft(depth);
            }
            Command::Quit => {
                self.halt(host);
                return Ok(Next::Quit);
            }
            Command::MoveNow | Command::Exit | Command::Nothing => {}
            Command::Refused(refusal) => return Err(refusal),
        }
        Ok(Next::Continue)
    }

    /// Drops the running search, whatever it was for.
    fn halt(&mut self, host: &mut Host) {
        host.engine.queue.abandon_searches();
        self.stop_thinking(&mut host.out);
    }

    fn stop_thinking(&mut self, out: &mut Output) {
        self.thinking = false;
        self.pongs.drain(..).for_each(|pong| out.line(pong));
    }

    /// Starts afresh in `mode`, after that or the game has changed.
    fn enter(&mut self, mode: Mode, host: &mut Host) {
        self.halt(host);
        if (mode == Mode::Analyze) != (self.mode == Mode::Analyze) {
            host.engine.set(Setting::AnalyseMode(mode == Mode::Analyze)).expect("a switch has no bad value");
        }
        (self.mode, self.hint) = (mode, None);
        if mode == Mode::Analyze && host.engine.game().is_ok() {
            host.engine.search(Request { infinite: true, ..Request::default() });
        }
    }

    fn set(&mut self, setting: Setting, host: &mut Host) -> Result<(), Refusal> {
        let is_variant = matches!(setting, Setting::Variant(_));
        let result = host.set(setting);
        if is_variant {
            self.set_board(Ok(Game::default()), host);
            result?;
            print::setup(&mut host.out);
            return Ok(());
        }
        // Pondering and analysis never end by themselves, so the option would never take effect.
        if !self.thinking {
            self.enter(self.mode, host);
        }
        result
    }

    fn set_board(&mut self, game: Result<Game, Refusal>, host: &mut Host) {
        self.timing.since = 0;
        if let Err(refusal) = host.engine.set_game(game) {
            host.out.line(format_args!("tellusererror Illegal position: {refusal}"));
        }
        self.enter(self.mode, host);
    }

    fn user_move(&mut self, text: &str, host: &mut Host) {
        let parsed = host.engine.game().and_then(|game| game.position().parse_move(text).map_err(Refusal::new));
        match parsed {
            Ok(mv) => {
                self.halt(host);
                let goes_on = self.play(mv, host);
                self.enter(self.mode, host);
                if goes_on
                    && host.engine.game().is_ok_and(|game| self.mode == Mode::Play(game.position().side_to_move()))
                {
                    self.think(host);
                }
            }
            Err(cause) => host.out.line(format_args!("Illegal move ({cause}): {}", bare(text))),
        }
    }

    /// Plays a legal move, and tells whether the game goes on.
    fn play(&self, mv: Move, host: &mut Host) -> bool {
        host.engine.edit_game(|game| game.play_unchecked(mv)).is_ok() && !self.announce_result(host)
    }

    /// Tells whether the game has ended, and claims the result unless it is only being analysed.
    fn announce_result(&self, host: &mut Host) -> bool {
        let Some(outcome) = host.engine.game().ok().and_then(|game| game.outcome()) else { return false };
        if self.mode != Mode::Analyze {
            host.out.line(format_args!("{} {{{}}}", outcome.result(), outcome.ending));
        }
        true
    }

    fn think(&mut self, host: &mut Host) {
        let plies = host.engine.game().map_or(0, |game| game.moves().len());
        self.thinking = true;
        host.engine.search(Request { limits: self.timing.limits(plies), ..Request::default() });
    }

    fn play_best_move(&mut self, report: &Report, host: &mut Host) {
        let pv = &report.lines[0].pv;
        self.timing.spend(report.elapsed, host.engine.game().map_or(0, |game| game.moves().len()));
        host.out.line(format_args!("move {}", pv[0]));
        self.hint = if self.play(pv[0], host) { pv.get(1).copied() } else { None };

        // Pondering only fills the table. The search that follows starts anew, with the clock as XBoard then gives it.
        if let (Some(reply), Ok(game), true) = (self.hint, host.engine.game(), host.engine.options().ponder) {
            let mut expected = Game::clone(game);
            expected.play_unchecked(reply);
            host.out.line(format_args!("Hint: {reply}"));
            host.engine.search_game(Arc::new(expected), Request { infinite: true, ..Request::default() });
        }
    }
}

/// The host's text without quotes, as XBoard matches it against what it sent.
fn bare(text: &str) -> String {
    quoted(text).trim_matches('\'').to_owned()
}

impl Frontend for XBoard {
    fn command(&mut self, line: &str, host: &mut Host) -> Next {
        self.obey(Command::parse(line), host).unwrap_or_else(|refusal| {
            host.out.line(format_args!("Error ({refusal}): {}", bare(Words::new(line).rest())));
            Next::Continue
        })
    }

    fn overlong(&mut self, head: &str, refusal: Refusal, host: &mut Host) {
        match Command::parse(head) {
            Command::SetBoard(_) => self.set_board(Err(refusal), host),
            _ => self.error(&refusal, &mut host.out),
        }
    }

    fn event(&mut self, event: Event, host: &mut Host) {
        match event {
            Event::Thinking { report, .. } => {
                if self.mode == Mode::Analyze {
                    self.hint = Some(report.best_move());
                }
                if self.post || self.mode == Mode::Analyze {
                    print::thinking(&report, &mut host.out);
                }
            }
            Event::Searched(report) if self.thinking => {
                match report {
                    Some(report) => self.play_best_move(&report, host),
                    None => _ = self.announce_result(host),
                }
                self.stop_thinking(&mut host.out);
            }
            Event::Refused(refusal) if self.thinking => {
                self.error(&refusal, &mut host.out);
                host.out.line("resign");
                self.stop_thinking(&mut host.out);
            }
            Event::Refused(refusal)
            | Event::CountFailed(refusal)
            | Event::ChangeFailed(refusal)
            | Event::TableFailed(refusal) => self.error(&refusal, &mut host.out),
            Event::Counted { moves, total } => show::counts(&moves, total, |mv| mv, &mut host.out),
            Event::Searched(_) | Event::CountStopped | Event::Benched(_) => {}
        }
    }

    fn error(&self, refusal: &Refusal, out: &mut Output) {
        out.line(format_args!("tellusererror {refusal}"));
    }
}
