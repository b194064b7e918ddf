//! One line of XBoard's protocol as a command.

use std::time::Duration;

use super::clock::Control;
use crate::notation::text::quoted;
use crate::protocol::engine::{Refusal, Setting};
use crate::protocol::option;
use crate::protocol::words::{Words, number, seconds, unquoted};
use crate::rules::{Move, ParseMoveError, Position, Square};

pub enum Command<'a> {
    Uci,
    Protover,
    Ping(&'a str),
    New,
    SetBoard(Result<Box<Position>, Refusal>),
    Move(&'a str),
    /// `undo` or `remove`, with the number of plies.
    TakeBack(usize),
    Force,
    Go,
    PlayOther,
    MoveNow,
    Analyze,
    Exit,
    Control(Control),
    Depth(u32),
    Time(Duration),
    Post(bool),
    Set(Setting),
    Lift(Square),
    Put(Square),
    Hint,
    Board,
    Eval,
    Perft(u32),
    Quit,
    Nothing,
    Refused(Refusal),
}

impl<'a> Command<'a> {
    pub fn parse(line: &'a str) -> Self {
        let words = Words::new(line);
        match words.peek() {
            None => Self::Nothing,
            Some(word) if Move::from_coordinates(word) != Err(ParseMoveError::Unreadable) => Self::Move(word),
            Some(_) => words
                .find_command(|name, arguments| Self::named(name, arguments).unwrap_or_else(|r| Some(Self::Refused(r))))
                .unwrap_or_else(|| Self::Refused(Refusal::new("unknown command"))),
        }
    }

    fn named(name: &str, mut words: Words<'a>) -> Result<Option<Self>, Refusal> {
        Ok(Some(match name {
            "uci" | "usi" => Self::Uci,
            "protover" => Self::Protover,
            "ping" => Self::Ping(words.next().unwrap_or_default()),
            "new" => Self::New,
            "setboard" => {
                Self::SetBoard(unquoted(&words.join_while(|_| true)).parse().map(Box::new).map_err(Refusal::new))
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
            "level" => Self::Control(Control::Session {
                moves: words.number("the count of moves")? as u32,
                base: base_time(words.next().unwrap_or_default())?,
                increment: seconds(words.number("the increment")?),
            }),
            "st" => Self::Control(Control::PerMove(seconds(words.number(name)?))),
            "sd" => Self::Depth(words.number(name)? as u32),
            "time" => Self::Time(seconds(words.number(name)? / 100.0)),
            "otim" => words.number(name).map(|_| Self::Nothing)?,
            "post" | "nopost" => Self::Post(name == "post"),
            "hard" | "easy" => Self::Set(Setting::Ponder(name == "hard")),
            "variant" => Self::Set(option::parse("UCI_Variant", words)?),
            "memory" => Self::Set(option::parse("Hash", words)?),
            "cores" => Self::Set(option::parse("Threads", words)?),
            "option" => {
                let text = words.rest();
                let (name, value) = text.split_once('=').unwrap_or((text, ""));
                Self::Set(option::parse(name, Words::new(value))?)
            }
            "lift" => Self::Lift(square(words)?),
            "put" => Self::Put(square(words)?),
            "hint" => Self::Hint,
            "d" => Self::Board,
            "eval" => Self::Eval,
            "perft" => Self::Perft(words.number(name)? as u32),
            "quit" => Self::Quit,
            // The protocol lets an engine ignore each of these.
            "xboard" | "accepted" | "rejected" | "random" | "computer" | "name" | "rating" | "ics" | "draw"
            | "hover" | "bk" | "." => Self::Nothing,
            _ => return Ok(None),
        }))
    }
}

/// Reads `5` as minutes and `0:30` as minutes and seconds. CECP reserves what follows, as in `25+5`, for later sessions.
fn base_time(text: &str) -> Result<Duration, Refusal> {
    let end = text.bytes().skip(1).position(|byte| !byte.is_ascii_digit() && !b".:".contains(&byte));
    let text = end.filter(|_| text.starts_with(|c: char| c.is_ascii_digit())).map_or(text, |end| &text[..=end]);
    let (minutes, rest) = text.split_once(':').unwrap_or((text, "0"));
    Ok(seconds(number("the base time", minutes)? * 60.0 + number("the base time", rest)?))
}

fn square(mut words: Words<'_>) -> Result<Square, Refusal> {
    let text = words.next().unwrap_or_default();
    text.parse().map_err(|error| Refusal::new(format_args!("{} is {error}", quoted(text))))
}
