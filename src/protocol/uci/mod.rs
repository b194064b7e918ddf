//! UCI, and with another [`Dialect`], USI.

mod command;
mod dialect;
pub mod go;
mod position;
mod print;

use std::collections::VecDeque;

pub use command::Command;
pub use dialect::Dialect;
use go::Go;

use super::frontend::{Frontend, Host, Next};
use super::output::Output;
use super::show;
use super::words::Words;
use crate::notation::START_FEN;
use crate::protocol::engine::{Event, Refusal, Setting};
use crate::rules::{Game, Square};

pub(super) struct Uci {
    dialect: Dialect,
    /// The line that ends the variant text being skipped.
    skip_until: Option<String>,
    /// For each search that is yet to be answered, whether it is USI's `go mate`.
    asks_for_checkmate: VecDeque<bool>,
}

impl Uci {
    pub fn new(dialect: Dialect) -> Self {
        Self { dialect, skip_until: None, asks_for_checkmate: VecDeque::new() }
    }

    fn obey(&mut self, command: Command<'_>, host: &mut Host) -> Result<Next, Refusal> {
        let Host { engine, out } = host;
        match command {
            Command::Handshake(dialect) => {
                self.dialect = dialect;
                print::handshake(dialect, out);
            }
            Command::XBoard => return Ok(Next::SwitchToXBoard),
            Command::IsReady => out.line("readyok"),
            Command::Set(setting) => {
                if let Some(note) = note_on(&setting) {
                    print::note(note, out);
                }
                host.set(setting)?;
            }
            Command::NewGame => engine.new_game(),
            Command::Position(game) => engine.set_game(game.map(|game| *game))?,
            Command::Go(words) => self.go(words, host),
            Command::BanMoves(words) => self.ban(words, host)?,
            Command::Stop => engine.queue.stop(),
            Command::PonderHit => engine.queue.ponderhit(),
            Command::Flip => engine.edit_game(|game| *game = Game::new(game.position().flipped()))?,
            Command::Board => show::board(engine, out)?,
            Command::Eval => show::evaluation(engine, out)?,
            Command::Bench { depth, as_usual } => {
                if !as_usual {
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

    fn go(&mut self, words: Words<'_>, Host { engine, out }: &mut Host) {
        match engine.game().and_then(|game| go::parse(words.clone(), game.position(), self.dialect)) {
            Ok(Go::Search { request, notes }) => {
                notes.iter().for_each(|note| print::note(note, out));
                engine.search(request);
            }
            Ok(Go::Perft(depth)) => return engine.perft(depth),
            Err(refusal) => engine.refuse(refusal),
        }
        self.asks_for_checkmate.push_back(go::asks_for_checkmate(words, self.dialect));
    }

    /// Bans every legal move of the list, and names the first that is not one.
    fn ban(&self, words: Words<'_>, host: &mut Host) -> Result<(), Refusal> {
        let position = host.engine.game()?.position().clone();
        let mut result = Ok(());
        for text in words {
            result = result.and(self.dialect.parse_move(&position, text).map(|mv| host.engine.ban(mv)));
        }
        result.map_err(|cause| Refusal::new(format_args!("banmoves {cause}")))
    }
}

fn note_on(setting: &Setting) -> Option<String> {
    match setting {
        Setting::Variant(Ok(name)) => Some(format!(
            "variant {name} files {} ranks {} pocket 0 template fairy startpos {START_FEN}",
            Square::FILES,
            Square::RANKS
        )),
        Setting::VariantPath => Some(show::RULES_ARE_BUILT_IN.into()),
        Setting::Foreign(name) => Some(format!("{name} does not apply to this engine")),
        _ => None,
    }
}

impl Frontend for Uci {
    fn command(&mut self, line: &str, host: &mut Host) -> Next {
        if self.skip_until.is_some() {
            self.skip_until.take_if(|end| end == line.trim());
            return Next::Continue;
        }
        self.obey(Command::parse(line, self.dialect), host).unwrap_or_else(|refusal| {
            print::error(&refusal, &mut host.out);
            Next::Continue
        })
    }

    fn overlong(&mut self, head: &str, refusal: Refusal, host: &mut Host) {
        match Command::parse(head, self.dialect) {
            Command::Go(_) => {
                self.asks_for_checkmate.push_back(false);
                return host.engine.refuse(refusal);
            }
            Command::Position(_) => _ = host.engine.set_game(Err(refusal.clone())),
            _ => {}
        }
        print::error(&refusal, &mut host.out);
    }

    fn event(&mut self, event: Event, host: &mut Host) {
        let is_answer = matches!(event, Event::Searched(_) | Event::Refused(_));
        if is_answer && self.asks_for_checkmate.pop_front() == Some(true) {
            return print::checkmate(&event, &mut host.out);
        }
        print::event(event, self.dialect, &mut host.out);
    }

    fn error(&self, refusal: &Refusal, out: &mut Output) {
        print::error(refusal, out);
    }
}
