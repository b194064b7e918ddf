//! Obeys XBoard's commands, keeps the game, and decides when to think.

use std::sync::Arc;

use super::clock::Timing;
use super::command::Command;
use super::print;
use crate::notation::text::quoted;
use crate::protocol::engine::{Engine, Event, Request};
use crate::protocol::frontend::{Context, Frontend, Next};
use crate::protocol::options::{Effect, Setting, parse_setting};
use crate::protocol::output::Output;
use crate::protocol::refusal::Refusal;
use crate::protocol::show;
use crate::protocol::words::Words;
use crate::rules::{Color, Game, Move, Square, VARIANTS};
use crate::search::Report;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    /// The engine plays neither side, and only follows the moves.
    Force,
    /// The engine plays this side.
    Play(Color),
    /// The engine searches each position until it changes, and never moves.
    Analyze,
}

pub struct XBoard {
    mode: Mode,
    timing: Timing,
    /// Whether thinking output is shown during play.
    post: bool,
    /// Whether the running search is for a move to play, rather than pondering or analysis.
    thinking: bool,
    /// Replies to `ping` that must wait for that move.
    pongs: Vec<String>,
    /// The reply that the last search expects, or in analysis its best move.
    hint: Option<Move>,
    /// The square of the piece that the user last picked up.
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
    fn obey(&mut self, command: Command<'_>, context: &mut Context) -> Result<Next, Refusal> {
        match command {
            Command::Uci => {
                self.enter(Mode::Force, context);
                return Ok(Next::SwitchToUci);
            }
            Command::Protover => print::features(&mut context.out),
            Command::Ping(id) if self.thinking => self.pongs.push(format!("pong {id}")),
            Command::Ping(id) => context.out.line(format_args!("pong {id}")),
            Command::New => self.new_game(context)?,
            Command::SetBoard(position) => {
                let game = position.map(|position| Game::new(*position));
                self.set_board(game, context);
            }
            // A script need not wait for the engine's move before it sends the reply.
            Command::Move(_) if self.thinking => {
                context.engine.queue.stop();
                return Ok(Next::Retry);
            }
            Command::Move(text) => self.user_move(text, context),
            Command::TakeBack(plies) => self.take_back(plies, context)?,
            Command::Force => self.enter(Mode::Force, context),
            Command::Go => {
                let mover = context.engine.game().map_or(Color::White, |game| game.position().side_to_move());
                self.enter(Mode::Play(mover), context);
                self.think(context);
            }
            Command::PlayOther => {
                let mover = context.engine.game()?.position().side_to_move();
                self.enter(Mode::Play(!mover), context);
            }
            Command::MoveNow if self.thinking => context.engine.queue.stop(),
            Command::Analyze => {
                self.enter(Mode::Analyze, context);
                // If there is no game to analyse, the host is told why.
                context.engine.game()?;
            }
            Command::Exit if self.mode == Mode::Analyze => self.enter(Mode::Force, context),
            Command::TimeControl(control) => self.timing.set_control(control, plies_played(&context.engine)),
            Command::Depth(depth) => self.timing.depth = Some(depth),
            Command::Time(remaining) => self.timing.remaining = Some(remaining),
            Command::Post(on) => self.post = on,
            Command::SetOption(setting) => self.set_option(setting, context)?,
            Command::Lift(square) => {
                self.lifted = Some(square);
                print::highlight(context.engine.game()?.position(), square, &mut context.out);
            }
            Command::Put(square) => {
                let position = context.engine.game()?.position();
                let is_promotion = self.lifted.is_some_and(|from| position.is_legal(Move::new(from, square, true)));
                if is_promotion {
                    // A pawn promotes only to a queen, so the user need not be asked.
                    context.out.line("choice Q");
                }
            }
            Command::Hint => {
                if let Some(mv) = self.hint {
                    context.out.line(format_args!("Hint: {mv}"));
                }
            }
            Command::Board => show::board(&context.engine, &mut context.out)?,
            Command::Eval => show::evaluation(&context.engine, &mut context.out)?,
            Command::Perft(depth) => {
                context.engine.game()?;
                self.enter(Mode::Force, context);
                context.engine.perft(depth);
            }
            Command::Quit => {
                self.abandon_search(context);
                return Ok(Next::Quit);
            }
            Command::MoveNow | Command::Exit | Command::Nothing => {}
            Command::Refused(refusal) => return Err(refusal),
        }
        Ok(Next::Continue)
    }

    fn new_game(&mut self, context: &mut Context) -> Result<(), Refusal> {
        // `new` also returns to the default variant, which lifts the refusal of an unknown one.
        context.set(parse_setting("UCI_Variant", Words::new(VARIANTS[0]))?)?;
        context.engine.set_game(Ok(Game::default()))?;
        self.timing.new_game();
        self.abandon_search(context);
        context.engine.new_game();
        let mode = if self.mode == Mode::Analyze { Mode::Analyze } else { Mode::Play(Color::Black) };
        self.enter(mode, context);
        Ok(())
    }

    fn take_back(&mut self, plies: usize, context: &mut Context) -> Result<(), Refusal> {
        if context.engine.game()?.moves().len() < plies {
            return Err(Refusal::new("no move to take back"));
        }
        for _ in 0..plies {
            context.engine.edit_game(Game::undo)?;
        }
        self.restart(context);
        Ok(())
    }

    /// Drops the running search, whatever it was for.
    fn abandon_search(&mut self, context: &mut Context) {
        context.engine.queue.abandon_searches();
        self.stop_thinking(&mut context.out);
    }

    fn stop_thinking(&mut self, out: &mut Output) {
        self.thinking = false;
        for pong in self.pongs.drain(..) {
            out.line(pong);
        }
    }

    /// Drops the running search and changes to `mode`. Analysis starts at once.
    fn enter(&mut self, mode: Mode, context: &mut Context) {
        self.abandon_search(context);
        let was_analysing = self.mode == Mode::Analyze;
        let is_analysing = mode == Mode::Analyze;
        if is_analysing != was_analysing {
            context.engine.set_analyse_mode(is_analysing);
        }
        self.mode = mode;
        self.hint = None;
        if is_analysing && context.engine.game().is_ok() {
            context.engine.search(Request::until_stopped());
        }
    }

    /// Enters the current mode anew, after the game or an option has changed.
    fn restart(&mut self, context: &mut Context) {
        self.enter(self.mode, context);
    }

    fn set_option(&mut self, setting: Setting, context: &mut Context) -> Result<(), Refusal> {
        let is_variant = setting.effect == Effect::AnnounceVariant;
        let result = context.set(setting);
        if is_variant {
            self.set_board(Ok(Game::default()), context);
            result?;
            print::setup(&mut context.out);
            return Ok(());
        }
        // Pondering and analysis never end by themselves, so without a restart the option would never take effect.
        if !self.thinking {
            self.restart(context);
        }
        result
    }

    fn set_board(&mut self, game: Result<Game, Refusal>, context: &mut Context) {
        self.timing.start_ply = 0;
        if let Err(refusal) = context.engine.set_game(game) {
            context.out.line(format_args!("tellusererror Illegal position: {refusal}"));
        }
        self.restart(context);
    }

    fn user_move(&mut self, text: &str, context: &mut Context) {
        let parsed = context.engine.game().and_then(|game| game.position().parse_move(text).map_err(Refusal::new));
        let mv = match parsed {
            Ok(mv) => mv,
            Err(cause) => return context.out.line(format_args!("Illegal move ({cause}): {}", echoed(text))),
        };
        self.abandon_search(context);
        let game_continues = self.play(mv, context);
        self.restart(context);
        if game_continues && self.is_engines_turn(&context.engine) {
            self.think(context);
        }
    }

    fn is_engines_turn(&self, engine: &Engine) -> bool {
        engine.game().is_ok_and(|game| self.mode == Mode::Play(game.position().side_to_move()))
    }

    /// Plays a legal move, and tells whether the game continues.
    fn play(&self, mv: Move, context: &mut Context) -> bool {
        if context.engine.edit_game(|game| game.play_unchecked(mv)).is_err() {
            return false;
        }
        let has_ended = self.announce_result(context);
        !has_ended
    }

    /// Tells whether the game has ended, and claims the result unless it is only being analysed.
    fn announce_result(&self, context: &mut Context) -> bool {
        let Ok(game) = context.engine.game() else { return false };
        let Some(outcome) = game.outcome() else { return false };
        if self.mode != Mode::Analyze {
            context.out.line(format_args!("{} {{{}}}", outcome.result(), outcome.ending));
        }
        true
    }

    /// Starts a search for a move to play.
    fn think(&mut self, context: &mut Context) {
        let plies = plies_played(&context.engine);
        self.thinking = true;
        context.engine.search(Request { limits: self.timing.limits(plies), ..Request::default() });
    }

    fn play_best_move(&mut self, report: &Report, context: &mut Context) {
        let best_move = report.best_move();
        self.timing.spend(report.elapsed, plies_played(&context.engine));
        context.out.line(format_args!("move {best_move}"));
        let game_continues = self.play(best_move, context);
        self.hint = if game_continues { report.lines[0].pv.get(1).copied() } else { None };
        if let Some(reply) = self.hint
            && context.engine.options().ponder
        {
            ponder(reply, context);
        }
    }
}

/// Searches the position after the expected `reply`. This only fills the transposition table: the search for the next
/// move starts anew, with the clock as XBoard then gives it.
fn ponder(reply: Move, context: &mut Context) {
    let Ok(game) = context.engine.game() else { return };
    let mut expected = Game::clone(game);
    expected.play_unchecked(reply);
    context.out.line(format_args!("Hint: {reply}"));
    context.engine.search_game(Arc::new(expected), Request::until_stopped());
}

fn plies_played(engine: &Engine) -> usize {
    engine.game().map_or(0, |game| game.moves().len())
}

/// The host's text, made safe to print but without quotes, since XBoard matches it against what it sent.
fn echoed(text: &str) -> String {
    quoted(text).trim_matches('\'').to_owned()
}

impl Frontend for XBoard {
    fn handle_line(&mut self, line: &str, context: &mut Context) -> Next {
        match self.obey(Command::parse(line), context) {
            Ok(next) => next,
            Err(refusal) => {
                context.out.line(format_args!("Error ({refusal}): {}", echoed(Words::new(line).rest())));
                Next::Continue
            }
        }
    }

    fn refuse_long_line(&mut self, head: &str, refusal: Refusal, context: &mut Context) {
        match Command::parse(head) {
            Command::SetBoard(_) => self.set_board(Err(refusal), context),
            _ => self.print_error(&refusal, &mut context.out),
        }
    }

    fn handle_event(&mut self, event: Event, context: &mut Context) {
        match event {
            Event::Thinking { report, .. } => {
                if self.mode == Mode::Analyze {
                    self.hint = Some(report.best_move());
                }
                if self.post || self.mode == Mode::Analyze {
                    print::thinking(&report, &mut context.out);
                }
            }
            Event::SearchDone(report) if self.thinking => {
                match report {
                    Some(report) => self.play_best_move(&report, context),
                    None => {
                        self.announce_result(context);
                    }
                }
                self.stop_thinking(&mut context.out);
            }
            Event::Refused(refusal) if self.thinking => {
                self.print_error(&refusal, &mut context.out);
                context.out.line("resign");
                self.stop_thinking(&mut context.out);
            }
            Event::Refused(refusal)
            | Event::PerftFailed(refusal)
            | Event::ChangeFailed(refusal)
            | Event::TablebaseFailed(refusal) => self.print_error(&refusal, &mut context.out),
            Event::PerftDone { moves, total } => show::perft_counts(&moves, total, |mv| mv, &mut context.out),
            Event::SearchDone(_) | Event::PerftStopped | Event::BenchDone(_) => {}
        }
    }

    fn print_error(&self, refusal: &Refusal, out: &mut Output) {
        out.line(format_args!("tellusererror {refusal}"));
    }
}
