//! Speaks UCI or USI to another engine, which is told the whole game for each move.

use std::time::{Duration, Instant};

use crossroads::notation::text::excerpt;
use crossroads::notation::usi;
use crossroads::protocol::uci::Dialect;
use crossroads::replies::{EngineOption, Reply};
use crossroads::rules::{Color, Game, GameResult, Move, Position};

use super::connection::Connection;
use super::driver::{Answer, Description, Driver, MAX_LISTED, Turn};
use super::process::Failure;
use crate::arena::clock::TimeControl;

pub struct Uci {
    dialect: Dialect,
    /// The name of the option that chooses the game, as the engine spells it.
    variant_option: String,
    /// The move on which the engine ponders, and so owes a `bestmove`.
    pondering: Option<Move>,
}

impl Uci {
    pub fn new(dialect: Dialect) -> Self {
        Self { dialect, variant_option: String::new(), pondering: None }
    }

    fn stop_pondering(&mut self, connection: &mut Connection) -> Result<(), Failure> {
        match self.pondering.take() {
            Some(_) => connection.exchange("stop", "bestmove", connection.launch.timeouts.ping),
            None => Ok(()),
        }
    }

    /// What follows `go` for the player of `side`.
    fn go_arguments(&self, side: Color, Turn { clocks, limits, .. }: Turn) -> String {
        let is_usi = self.dialect == Dialect::Usi;
        let mut text = String::new();
        match clocks[side].control {
            TimeControl::Unlimited => {}
            TimeControl::PerMove(time) if is_usi => text += &format!(" btime 0 wtime 0 byoyomi {}", time.as_millis()),
            TimeControl::PerMove(time) => text += &format!(" movetime {}", time.as_millis()),
            TimeControl::Periods { .. } | TimeControl::Hourglass(_) => {
                for color in Color::ALL {
                    // In USI the side that moves first is called black.
                    let letter = if (color == Color::White) != is_usi { 'w' } else { 'b' };
                    // Some engines take a time of zero for no limit.
                    text += &format!(" {letter}time {}", clocks[color].left.unwrap_or_default().as_millis().max(1));
                    if let TimeControl::Periods { increment, .. } = clocks[color].control {
                        text += &format!(" {letter}inc {}", increment.as_millis());
                    }
                }
                if clocks[side].moves_to_go > 0 {
                    text += &format!(" movestogo {}", clocks[side].moves_to_go);
                }
            }
        }
        text.extend(limits.depth.map(|depth| format!(" depth {depth}")));
        text.extend(limits.nodes.map(|nodes| format!(" nodes {nodes}")));
        text
    }
}

/// The `position` command for the end of `game`.
pub fn position_command(game: &Game, dialect: Dialect) -> String {
    let mut command = match dialect {
        _ if *game.start() == Position::default() => "position startpos".into(),
        Dialect::Uci | Dialect::Ucci => format!("position fen {}", game.start()),
        Dialect::Usi => format!("position sfen {}", usi::sfen(game.start())),
    };
    if !game.moves().is_empty() {
        command += " moves";
    }
    for &mv in game.moves() {
        command.extend([" ", &dialect.write_move(mv)]);
    }
    command
}

impl Driver for Uci {
    fn handshake_command(&self) -> &'static str {
        self.dialect.name()
    }

    fn handshake(&mut self, connection: &mut Connection) -> Result<Description, Failure> {
        connection.send(self.dialect.name());
        let deadline = Instant::now().checked_add(connection.launch.timeouts.startup);
        let mut description = Description::default();
        loop {
            let line = connection.read_line(deadline)?;
            if line.trim().strip_prefix(self.dialect.name()) == Some("ok") {
                break;
            } else if let Some(name) = line.trim().strip_prefix("id name ") {
                description.name = Some(excerpt(name.trim()));
            } else if description.options.len() < MAX_LISTED {
                description.options.extend(EngineOption::read(&line));
            }
        }
        if let Some(option) = description.option("UCI_Variant") {
            self.variant_option = option.name.clone();
            description.variants = Some(option.choices.clone());
        }
        Ok(description)
    }

    fn set_modes(&mut self, connection: &mut Connection, description: &Description) {
        if connection.launch.debug {
            connection.send("debug on");
        }
        if let Some(option) = description.option("Ponder").filter(|_| connection.launch.ponder) {
            connection.send(&self.option_command(&option.name, Some("true")));
        }
    }

    fn option_command(&self, name: &str, value: Option<&str>) -> String {
        match value {
            Some(value) => format!("setoption name {name} value {value}"),
            None => format!("setoption name {name}"),
        }
    }

    fn select_variant(&mut self, connection: &mut Connection, variant: &str) {
        connection.send(&self.option_command(&self.variant_option, Some(variant)));
    }

    fn synchronize(&mut self, connection: &mut Connection, timeout: Duration) -> Result<(), Failure> {
        connection.exchange("isready", "readyok", timeout)
    }

    fn new_game(&mut self, connection: &mut Connection) {
        connection.send(&format!("{}newgame", self.dialect.name()));
    }

    fn turn_commands(&mut self, connection: &mut Connection, turn: Turn) -> Result<String, Failure> {
        if self.pondering.take_if(|expected| turn.game.moves().last() == Some(expected)).is_some() {
            return Ok("ponderhit".into());
        }
        self.stop_pondering(connection)?;
        let arguments = self.go_arguments(turn.game.position().side_to_move(), turn);
        Ok(format!("{}\ngo{arguments}", position_command(turn.game, self.dialect)))
    }

    fn probe_command(&self) -> Option<&'static str> {
        Some("isready")
    }

    fn read_reply(&self, line: &str, negate: bool, reply: &mut Reply) -> bool {
        reply.read_uci(line, self.dialect, negate)
    }

    fn interpret(&self, position: &Position, text: &str) -> Answer {
        match self.dialect.parse_move(position, text) {
            Ok(mv) => Answer::Move(mv),
            Err(_) if text == "resign" => Answer::Resignation,
            Err(_) if self.dialect == Dialect::Usi => Answer::Illegal(usi::to_coordinates(text).unwrap_or(text.into())),
            Err(_) => Answer::Illegal(text.into()),
        }
    }

    fn ponder(&mut self, connection: &mut Connection, turn: Turn, expected: &str) {
        let Ok(mv) = self.dialect.parse_move(turn.game.position(), expected) else { return };
        let mut game = turn.game.clone();
        game.play_unchecked(mv);
        if game.outcome().is_none() {
            let arguments = self.go_arguments(game.position().side_to_move(), turn);
            connection.send(&format!("{}\ngo ponder{arguments}", position_command(&game, self.dialect)));
            self.pondering = Some(mv);
        }
    }

    fn end_game(&mut self, connection: &mut Connection, _: GameResult, _: &str) -> Result<(), Failure> {
        self.stop_pondering(connection)
    }
}

#[cfg(test)]
mod tests {
    use crossroads::rules::ByColor;

    use super::*;
    use crate::arena::clock::{Clock, Limits};

    #[test]
    fn each_dialect_gives_each_side_its_own_clock() {
        let clocks = ByColor(["40/2+0.1", "3"].map(|text| Clock::new(text.parse().unwrap())));
        let limits = Limits { nodes: Some(7), ..Limits::default() };
        let turn = Turn { game: &Game::default(), clocks: &clocks, limits: &limits };
        let arguments = |dialect| Uci::new(dialect).go_arguments(Color::White, turn);
        assert_eq!(arguments(Dialect::Uci), " wtime 2000 winc 100 btime 3000 binc 0 movestogo 40 nodes 7");
        assert_eq!(arguments(Dialect::Usi), " btime 2000 binc 100 wtime 3000 winc 0 movestogo 40 nodes 7");
    }
}
