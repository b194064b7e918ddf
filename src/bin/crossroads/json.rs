//! What `--json` prints in every command. `docs/json.md` states the convention.

use std::fmt::Write as _;
use std::io::{self, Write};

use crossroads::eval::Wdl;
use crossroads::rules::Score;
use serde::Serialize;

/// The version of the objects. It changes only if a field is removed or changes its meaning.
const FORMAT: u32 = 1;

#[derive(Serialize)]
struct Versioned<T> {
    format: u32,
    #[serde(flatten)]
    fields: T,
}

/// An object as one line, with its `format` first and a newline last.
///
/// The line is plain ASCII, so it reads the same in every locale, and no text in it can steer a terminal.
pub fn line(fields: impl Serialize) -> String {
    let json = serde_json::to_string(&Versioned { format: FORMAT, fields }).expect("the fields make an object");
    let mut line = String::new();
    for unit in json.encode_utf16() {
        match u8::try_from(unit) {
            Ok(byte @ b' '..=b'~') => line.push(byte.into()),
            _ => write!(line, "\\u{unit:04x}").expect("writing to memory cannot fail"),
        }
    }
    line + "\n"
}

/// Prints an object's [`line`] on standard output.
pub fn print(fields: impl Serialize) -> io::Result<()> {
    io::stdout().write_all(line(fields).as_bytes())
}

/// A score as UCI gives it: `{"cp": 35}`, or `{"mate": -2}` with the distance in moves.
#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
pub enum UciScore {
    Cp(i32),
    Mate(i64),
}

impl From<Score> for UciScore {
    fn from(score: Score) -> Self {
        match score {
            Score::Centipawns(centipawns) => Self::Cp(centipawns),
            Score::WinIn(plies) => Self::Mate(plies.div_ceil(2).into()),
            Score::LossIn(plies) => Self::Mate(-i64::from(plies.div_ceil(2))),
        }
    }
}

/// The fields `score` and `wdl`, to be flattened into an object.
#[derive(Serialize)]
pub struct ScoreFields {
    score: UciScore,
    wdl: [u32; 3],
}

impl From<Score> for ScoreFields {
    fn from(score: Score) -> Self {
        let Wdl { win, draw, loss } = score.wdl();
        Self { score: score.into(), wdl: [win, draw, loss] }
    }
}
