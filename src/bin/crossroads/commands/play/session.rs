//! The conversation: the board, a prompt, the player's line and the engine's reply.

use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;

use crossroads::notation::pgn::Record;
use crossroads::notation::text::excerpt;
use crossroads::notation::{parse_typed_move, prose};
use crossroads::review::Evaluation;
use crossroads::rules::{Ending, Game, GameResult, Move, Piece};
use crossroads::search::{Limits, Report, Searcher, Skill};
use crossroads::tablebase::Tablebase;

use super::command::{Command, HELP};
use super::drawing::{Drawing, Look};
use super::input::Input;
use super::save::SaveFile;
use super::seat::Seat;

/// A step that is taken only when it is asked for twice in a row.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Risk {
    Repetition(Move),
    QuitUnsaved,
}

/// One game between the player and the engine.
pub struct Session<W> {
    output: W,
    look: Look,
    seat: Seat,
    flipped: bool,
    limits: Limits,
    engine: Searcher,
    /// Holds the same moves as `game`, and whatever tags and comments came with them.
    record: Record,
    game: Game,
    file: SaveFile,
    unsaved: bool,
    /// The risk that the player has just been warned of. Repeating the command accepts it.
    warned: Option<Risk>,
}

impl<W: Write> Session<W> {
    pub fn new(
        mut record: Record,
        file: SaveFile,
        seat: Seat,
        limits: Limits,
        tablebase: Option<Arc<Tablebase>>,
        look: Look,
        output: W,
    ) -> Self {
        let mut engine = Searcher::new();
        engine.set_tablebase(tablebase);
        engine.settings_mut().skill = Skill::level(seat.level);
        seat.write(&mut record.tags);
        Self {
            output,
            look,
            seat,
            flipped: false,
            limits,
            engine,
            game: record.replay(),
            record,
            file,
            unsaved: false,
            warned: None,
        }
    }

    /// Plays until `quit` or the end of `input`.
    pub fn run(mut self, mut input: Input) -> io::Result<()> {
        let Seat { side, level } = self.seat;
        writeln!(self.output, "You play {side} against level {level}. Type a move, `rules` or `help`.")?;
        self.reply()?;
        loop {
            let prompt = if self.is_over() { String::new() } else { self.game.position().move_number() };
            let Some(line) = input.read(&format!("{prompt}> "), self.game.position(), &mut self.output)? else {
                return self.leave();
            };
            let Some(command) = Command::parse(&line) else { continue };
            let warned = self.warned.take();
            match command {
                Command::Quit if self.unsaved && warned != Some(Risk::QuitUnsaved) => {
                    self.warn(Risk::QuitUnsaved, "The game is not saved. Type `save`, or `quit` again.")?;
                }
                Command::Quit => return Ok(()),
                Command::Help => self.say(HELP)?,
                Command::Rules => self.say(prose::summary())?,
                Command::Board => self.show()?,
                Command::Flip => {
                    self.flipped = !self.flipped;
                    self.show()?;
                }
                Command::Fen => self.say(self.game.position().to_string())?,
                Command::Undo => self.undo()?,
                Command::Save(path) => self.save(path.as_deref())?,
                _ if self.is_over() => self.say("The game is over. You can `save`, `undo` or `quit`.")?,
                Command::Hint => self.hint()?,
                Command::Eval => self.evaluate()?,
                Command::Moves => self.list_moves()?,
                Command::Resign => self.resign()?,
                Command::Move(text) => self.try_move(text, warned)?,
            }
        }
    }

    /// Plays what the player typed and lets the engine reply, or says why it cannot be played.
    fn try_move(&mut self, text: &str, warned: Option<Risk>) -> io::Result<()> {
        let cause = match parse_typed_move(self.game.position(), text) {
            Ok(mv) if self.loses_by_repetition(mv) && warned != Some(Risk::Repetition(mv)) => {
                let warning = "That makes this position occur a third time, and loses. Type it again to play it.";
                return self.warn(Risk::Repetition(mv), warning);
            }
            Ok(mv) => {
                self.play(mv);
                return self.reply();
            }
            Err(_) if !text.contains(|c: char| c.is_ascii_digit()) => "neither a move nor a command. Try `help`".into(),
            Err(cause) => cause,
        };
        self.say(format!("{}: {cause}.", excerpt(text)))
    }

    fn loses_by_repetition(&self, mv: Move) -> bool {
        let mut game = self.game.clone();
        game.play_unchecked(mv);
        game.outcome().is_some_and(|outcome| outcome.ending == Ending::Repetition)
    }

    fn play(&mut self, mv: Move) {
        self.game.play_unchecked(mv);
        self.record.main_line.plies.push(mv.into());
        self.record.result = self.game.outcome().map(GameResult::from);
        self.unsaved = true;
    }

    /// Lets the engine move if it is its turn, and shows the board.
    fn reply(&mut self) -> io::Result<()> {
        self.output.flush()?;
        if !self.is_over()
            && !self.is_players_turn()
            && let Some(report) = self.engine.search(&self.game, &self.limits)
        {
            let position = self.game.position();
            let mv = report.best_move();
            let san = position.san_unchecked(mv);
            self.say(format!("{} plays {} {san}", position.side_to_move(), position.move_number()))?;
            self.play(mv);
        }
        self.show()
    }

    fn show(&mut self) -> io::Result<()> {
        let orientation = if self.flipped { !self.seat.side } else { self.seat.side };
        writeln!(self.output, "\n{}\n", Drawing { game: &self.game, orientation, look: self.look })?;
        match (self.game.outcome(), self.record.result) {
            (Some(outcome), _) => self.say(prose::announcement(outcome)),
            (None, Some(result)) => self.say(format!("The game ended {result}. `undo` plays on from here.")),
            (None, None) if self.game.position().in_check() => self.say("You are in check."),
            (None, None) => Ok(()),
        }
    }

    /// Searches at full strength for the player. The opponent's searcher is not used, since what the search left in its
    /// transposition table would make it stronger than its level.
    fn advice(&self) -> Option<Report> {
        let mut adviser = Searcher::new();
        adviser.set_tablebase(self.engine.settings().tablebase.clone());
        adviser.search(&self.game, &self.limits)
    }

    fn evaluate(&mut self) -> io::Result<()> {
        let Some(report) = self.advice() else { return Ok(()) };
        let side = self.game.position().side_to_move();
        let evaluation = Evaluation { score: report.score(), side };
        // The chances come in thousandths, and are shown in percent.
        let chances = f64::from(evaluation.chances(self.seat.side)) / 10.0;
        let score = evaluation.signed();
        let depth = report.depth;
        self.say(format!("{score} from White's side, at depth {depth}. Your chances are {chances:.0}%."))
    }

    fn hint(&mut self) -> io::Result<()> {
        let Some(report) = self.advice() else { return Ok(()) };
        let mv = report.best_move();
        self.say(format!("Try {} ({mv}).", self.game.position().san_unchecked(mv)))
    }

    fn list_moves(&mut self) -> io::Result<()> {
        let position = self.game.position().clone();
        let moves = position.legal_moves();
        for piece in Piece::ALL {
            let own = moves.iter().filter(|&&mv| position.mover(mv) == piece);
            let mut names: Vec<_> = own.map(|&mv| position.san_unchecked(mv)).collect();
            names.sort();
            if !names.is_empty() {
                self.say(format!("  {piece:8} {}", names.join(" ")))?;
            }
        }
        Ok(())
    }

    /// Takes back a resignation, or else the player's last move and the reply to it.
    fn undo(&mut self) -> io::Result<()> {
        let is_resigned = self.record.result.is_some() && self.game.outcome().is_none();
        if !is_resigned {
            let plies = if self.is_players_turn() { 2 } else { 1 };
            let Some(kept) = self.game.moves().len().checked_sub(plies) else {
                return self.say("You have no move to take back.");
            };
            self.record.main_line.plies.truncate(kept);
            self.game = self.record.replay();
        }
        self.record.result = None;
        self.unsaved = true;
        self.reply()
    }

    fn resign(&mut self) -> io::Result<()> {
        let loser = self.seat.side;
        let result = GameResult::Win(!loser);
        self.record.result = Some(result);
        self.unsaved = true;
        self.say(format!("{result}: {} wins, as {loser} resigns.", !loser))
    }

    fn save(&mut self, path: Option<&Path>) -> io::Result<()> {
        let message = match self.file.save(&self.record, path) {
            Ok(path) => {
                self.unsaved = false;
                format!("Saved as {}. `crossroads play --resume` with that name goes on from here.", path.display())
            }
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {
                "Not saved: that file exists. Choose another name.".into()
            }
            Err(error) => format!("Not saved: {error}."),
        };
        self.say(message)
    }

    /// The input has ended and the player cannot be asked whether to save, so an unsaved game is printed.
    fn leave(mut self) -> io::Result<()> {
        writeln!(self.output)?;
        if self.unsaved {
            write!(self.output, "The game is not saved. `--resume` takes a file with this text:\n\n{}", self.record)?;
        }
        Ok(())
    }

    fn warn(&mut self, risk: Risk, warning: &str) -> io::Result<()> {
        self.warned = Some(risk);
        self.say(warning)
    }

    fn say(&mut self, text: impl AsRef<str>) -> io::Result<()> {
        writeln!(self.output, "{}", text.as_ref())
    }

    fn is_players_turn(&self) -> bool {
        self.game.position().side_to_move() == self.seat.side
    }

    fn is_over(&self) -> bool {
        self.record.result.is_some() || self.game.outcome().is_some()
    }
}
