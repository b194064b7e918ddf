//! Obeys the commands of UCI and its dialects.

use std::collections::VecDeque;

use super::command::Command;
use super::dialect::Dialect;
use super::go::{self, Go, TimeUnit};
use super::print;
use crate::protocol::engine::Event;
use crate::protocol::frontend::{Context, Frontend, Next};
use crate::protocol::options::{Effect, Setting};
use crate::protocol::output::Output;
use crate::protocol::refusal::Refusal;
use crate::protocol::show;
use crate::protocol::words::Words;
use crate::rules::Game;

pub struct Uci {
    dialect: Dialect,
    time_unit: TimeUnit,
    /// After `load <<END`, the line that ends the description of variants, which is skipped.
    skip_until: Option<String>,
    /// For each search that is yet to be answered, whether it is USI's `go mate`.
    asks_for_checkmate: VecDeque<bool>,
}

impl Uci {
    /// A frontend that speaks UCI until the host says `usi` or `ucci`.
    pub fn new() -> Self {
        Self {
            dialect: Dialect::Uci,
            time_unit: TimeUnit::Milliseconds,
            skip_until: None,
            asks_for_checkmate: VecDeque::new(),
        }
    }

    fn obey(&mut self, command: Command<'_>, context: &mut Context) -> Result<Next, Refusal> {
        let Context { engine, out } = context;
        match command {
            Command::Handshake(dialect) => {
                self.dialect = dialect;
                print::handshake(dialect, out);
            }
            Command::XBoard => return Ok(Next::SwitchToXBoard),
            Command::IsReady => out.line("readyok"),
            Command::SetOption(setting) => set_option(setting, context)?,
            Command::SetTimeUnit(unit) => self.time_unit = unit,
            Command::NewGame => engine.new_game(),
            Command::Position(game) => engine.set_game(game.map(|game| *game))?,
            Command::Go(words) => self.go(words, context),
            Command::BanMoves(words) => self.ban_moves(words, context)?,
            Command::Stop => engine.queue.stop(),
            Command::PonderHit => engine.queue.ponderhit(),
            Command::Flip => engine.edit_game(|game| *game = Game::new(game.position().flipped()))?,
            Command::Board => show::board(engine, out)?,
            Command::Eval => show::evaluation(engine, out)?,
            Command::Bench { depth, asks_for_other_resources } => {
                if asks_for_other_resources {
                    print::note("bench always uses the default table size and one thread", out);
                }
                engine.bench(depth);
            }
            Command::Load { until } => {
                self.skip_until = until.map(str::to_owned);
                print::note(show::RULES_ARE_BUILT_IN, out);
            }
            Command::Quit => {
                engine.queue.stop_searches();
                return Ok(Next::Quit);
            }
            Command::Nothing => {}
            Command::Refused(refusal) => return Err(refusal),
        }
        Ok(Next::Continue)
    }

    fn go(&mut self, words: Words<'_>, context: &mut Context) {
        let Context { engine, out } = context;
        if let Err(refusal) = engine.game()
            && self.dialect == Dialect::Uci
        {
            print::alarm(&refusal, out);
        }
        let parsed =
            engine.game().and_then(|game| go::parse(words.clone(), game.position(), self.dialect, self.time_unit));
        match parsed {
            Ok(Go::Search { request, notes }) => {
                for note in notes {
                    print::note(note, out);
                }
                engine.search(request);
            }
            Ok(Go::Perft(depth)) => return engine.perft(depth),
            Err(refusal) => engine.refuse(refusal),
        }
        self.asks_for_checkmate.push_back(go::asks_for_checkmate(words, self.dialect));
    }

    /// Bans every legal move of the list. The refusal names the first entry that is not a legal move.
    fn ban_moves(&self, words: Words<'_>, context: &mut Context) -> Result<(), Refusal> {
        let position = context.engine.game()?.position().clone();
        let mut first_refusal = None;
        for text in words {
            match self.dialect.parse_move(&position, text) {
                Ok(mv) => context.engine.ban(mv),
                Err(refusal) => {
                    first_refusal.get_or_insert(refusal);
                }
            }
        }
        match first_refusal {
            Some(cause) => Err(Refusal::new(format_args!("banmoves {cause}"))),
            None => Ok(()),
        }
    }
}

fn set_option(setting: Setting, context: &mut Context) -> Result<(), Refusal> {
    let effect = setting.effect;
    context.set(setting)?;
    let out = &mut context.out;
    match effect {
        Effect::AnnounceVariant => print::variant(context.engine.options().variant, out),
        Effect::NoteRulesAreBuiltIn => print::note(show::RULES_ARE_BUILT_IN, out),
        Effect::NoteForeignOption(name) => print::note(format_args!("{name} does not apply to this engine"), out),
        _ => {}
    }
    Ok(())
}

impl Frontend for Uci {
    fn handle_line(&mut self, line: &str, context: &mut Context) -> Next {
        if let Some(last_line) = &self.skip_until {
            if line.trim() == last_line {
                self.skip_until = None;
            }
            return Next::Continue;
        }
        match self.obey(Command::parse(line, self.dialect), context) {
            Ok(next) => next,
            Err(refusal) => {
                print::error(&refusal, &mut context.out);
                Next::Continue
            }
        }
    }

    fn refuse_long_line(&mut self, head: &str, refusal: Refusal, context: &mut Context) {
        match Command::parse(head, self.dialect) {
            // The host waits for a `bestmove`, which the queue gives in its turn.
            Command::Go(_) => {
                self.asks_for_checkmate.push_back(false);
                return context.engine.refuse(refusal);
            }
            Command::Position(_) => {
                // The old position must not be searched in its place. The refusal is printed below.
                let _ = context.engine.set_game(Err(refusal.clone()));
            }
            _ => {}
        }
        print::error(&refusal, &mut context.out);
    }

    fn handle_event(&mut self, event: Event, context: &mut Context) {
        let ends_search = matches!(event, Event::SearchDone(_) | Event::Refused(_));
        if ends_search && self.asks_for_checkmate.pop_front() == Some(true) {
            return print::checkmate(&event, &mut context.out);
        }
        print::event(event, self.dialect, &mut context.out);
    }

    fn print_error(&self, refusal: &Refusal, out: &mut Output) {
        print::error(refusal, out);
    }
}
