//! One line of XBoard's protocol as a command.

use std::time::Duration;

use super::clock::TimeControl;
use crate::notation::text::quoted;
use crate::protocol::options::{Setting, parse_setting};
use crate::protocol::refusal::Refusal;
use crate::protocol::words::{Words, parse_number, seconds};
use crate::rules::{Move, ParseMoveError, Position, Square};

/// What a line of XBoard's protocol asks for.
pub enum Command<'a> {
    /// `uci`, `usi` or `ucci`, which changes the protocol.
    Uci,
    /// `protover`, which asks for the engine's features.
    Protover,
    /// `ping`, with the text to send back.
    Ping(&'a str),
    /// `new`, which starts a game with the engine as the second player.
    New,
    /// `setboard`, with its position or the reason why there is none.
    SetBoard(Result<Box<Position>, Refusal>),
    /// A move, with or without `usermove` before it. It may not be legal.
    Move(&'a str),
    /// `undo` or `remove`, with the number of plies.
    TakeBack(usize),
    /// `force` or `result`, after which the engine plays neither side.
    Force,
    /// `go`: the engine plays the side to move.
    Go,
    /// `playother`: the engine plays the side that is not to move.
    PlayOther,
    /// `?`: the engine moves at once.
    MoveNow,
    /// `analyze`.
    Analyze,
    /// `exit`, which ends analysis.
    Exit,
    /// `level` or `st`.
    TimeControl(TimeControl),
    /// `sd`, which limits the depth.
    Depth(u32),
    /// `time`, with the time on the engine's clock.
    Time(Duration),
    /// `post` or `nopost`: whether the engine shows its thinking.
    Post(bool),
    /// `option`, or a command that stands for an option: `hard`, `easy`, `variant`, `memory` or `cores`.
    SetOption(Setting),
    /// `lift`: the user has picked up the piece on this square.
    Lift(Square),
    /// `put`: the user has put it down on this square.
    Put(Square),
    /// `hint`.
    Hint,
    /// `d`, which shows the board.
    Board,
    /// `eval`, which explains the static evaluation.
    Eval,
    /// `perft`, with its depth.
    Perft(u32),
    /// `quit`.
    Quit,
    /// A blank line, a comment, or a command that needs no action.
    Nothing,
    /// A line that cannot be obeyed.
    Refused(Refusal),
}

impl<'a> Command<'a> {
    /// Reads one line. Letter case does not matter, and unknown words before the command are skipped.
    pub fn parse(line: &'a str) -> Self {
        let words = Words::new(line);
        let Some(first_word) = words.peek() else { return Self::Nothing };
        if Move::from_coordinates(first_word) != Err(ParseMoveError::Unreadable) {
            return Self::Move(first_word);
        }
        match words.find_command(|name, arguments| Self::from_name(name, arguments).transpose()) {
            Some(Ok(command)) => command,
            Some(Err(refusal)) => Self::Refused(refusal),
            None => Self::Refused(Refusal::new("unknown command")),
        }
    }

    /// Reads the command called `name`, or returns `None` if there is no such command.
    fn from_name(name: &str, mut words: Words<'a>) -> Result<Option<Self>, Refusal> {
        let command = match name {
            "uci" | "usi" | "ucci" => Self::Uci,
            "protover" => Self::Protover,
            "ping" => Self::Ping(words.next().unwrap_or_default()),
            "new" => Self::New,
            "setboard" => {
                let position = words.spaced_rest().parse().map_err(Refusal::new);
                Self::SetBoard(position.map(Box::new))
            }
            "usermove" => Self::Move(words.next().unwrap_or_default()),
            "undo" => Self::TakeBack(1),
            "remove" => Self::TakeBack(2),
            "force" | "result" => Self::Force,
            "go" => Self::Go,
            "playother" => Self::PlayOther,
            "?" => Self::MoveNow,
            "analyze" => Self::Analyze,
            "exit" => Self::Exit,
            "level" => Self::TimeControl(TimeControl::Session {
                moves: words.number("the count of moves")? as u32,
                base: parse_base_time(words.next().unwrap_or_default())?,
                increment: seconds(words.number("the increment")?),
            }),
            "st" => Self::TimeControl(TimeControl::PerMove(seconds(words.number(name)?))),
            "sd" => Self::Depth(words.number(name)? as u32),
            "time" => {
                let centiseconds = words.number(name)?;
                Self::Time(seconds(centiseconds / 100.0))
            }
            "otim" => {
                // The opponent's clock is checked, but not used.
                words.number(name)?;
                Self::Nothing
            }
            "post" | "nopost" => Self::Post(name == "post"),
            "hard" => Self::SetOption(parse_setting("Ponder", Words::new("true"))?),
            "easy" => Self::SetOption(parse_setting("Ponder", Words::new("false"))?),
            "variant" => Self::SetOption(parse_setting("UCI_Variant", words)?),
            "memory" => Self::SetOption(parse_setting("Hash", words)?),
            "cores" => Self::SetOption(parse_setting("Threads", words)?),
            "option" => {
                let text = words.rest();
                let (name, value) = text.split_once('=').unwrap_or((text, ""));
                Self::SetOption(parse_setting(name, Words::new(value))?)
            }
            "lift" => Self::Lift(parse_square(words)?),
            "put" => Self::Put(parse_square(words)?),
            "hint" => Self::Hint,
            "d" => Self::Board,
            "eval" => Self::Eval,
            "perft" => Self::Perft(words.number(name)? as u32),
            "quit" => Self::Quit,
            // The protocol lets an engine ignore each of these.
            "xboard" | "accepted" | "rejected" | "random" | "computer" | "name" | "rating" | "ics" | "draw"
            | "hover" | "bk" | "." => Self::Nothing,
            _ => return Ok(None),
        };
        Ok(Some(command))
    }
}

/// Reads `5` as minutes, and `0:30` as minutes and seconds.
fn parse_base_time(mut text: &str) -> Result<Duration, Refusal> {
    // The protocol reserves whatever follows the time, as in `25+5`, for later sessions.
    let is_part_of_time = |c: char| c.is_ascii_digit() || c == '.' || c == ':';
    if text.starts_with(|c: char| c.is_ascii_digit())
        && let Some(end) = text.find(|c| !is_part_of_time(c))
    {
        text = &text[..end];
    }
    let (minutes_text, seconds_text) = text.split_once(':').unwrap_or((text, "0"));
    let minutes = parse_number("the base time", minutes_text)?;
    let extra_seconds = parse_number("the base time", seconds_text)?;
    Ok(seconds(minutes * 60.0 + extra_seconds))
}

fn parse_square(mut words: Words<'_>) -> Result<Square, Refusal> {
    let text = words.next().unwrap_or_default();
    text.parse().map_err(|error| Refusal::new(format_args!("{} is {error}", quoted(text))))
}
