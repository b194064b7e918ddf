//! The arguments of `position`.

use super::Dialect;
use crate::notation::usi;
use crate::protocol::engine::Refusal;
use crate::protocol::words::{Words, unquoted};
use crate::rules::{Game, Position};

pub fn parse(mut words: Words<'_>, dialect: Dialect) -> Result<Game, Refusal> {
    let mut game = Game::new(parse_start(&mut words, dialect)?);
    words.eat("moves");
    for (index, text) in words.enumerate() {
        let mv = dialect.parse_move(game.position(), text);
        game.play_unchecked(mv.map_err(|cause| Refusal::new(format_args!("move {} of the list, {cause}", index + 1)))?);
    }
    Ok(game)
}

fn parse_start(words: &mut Words<'_>, dialect: Dialect) -> Result<Position, Refusal> {
    let is_sfen = !words.eat("fen") && (words.eat("sfen") || dialect == Dialect::Usi);
    if words.eat("startpos") {
        return Ok(Position::default());
    }
    let text = words.join_while(|word| !word.eq_ignore_ascii_case("moves") && !looks_like_move(word));
    match unquoted(&text) {
        "" => Err(Refusal::new("position needs startpos, a FEN or an SFEN")),
        text if is_sfen => usi::parse_sfen(text).map_err(|error| Refusal::new(format_args!("bad SFEN: {error}"))),
        text => text.parse().map_err(|error| Refusal::new(format_args!("bad FEN: {error}"))),
    }
}

/// Tells the first move of a list without `moves` from a field of the FEN, none of which mixes letters and digits at
/// this length, other than the board.
fn looks_like_move(word: &str) -> bool {
    let starts_with_square = match word.as_bytes() {
        [a, b, _, _, ..] => {
            a.is_ascii_alphabetic() && b.is_ascii_digit() || a.is_ascii_digit() && b.is_ascii_alphabetic()
        }
        _ => false,
    };
    word == "0000" || starts_with_square && !word.contains('/')
}
