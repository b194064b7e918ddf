//! The arguments of `position`.

use super::dialect::Dialect;
use crate::notation::{epd, usi};
use crate::protocol::refusal::Refusal;
use crate::protocol::words::{Words, unquoted};
use crate::rules::{Game, Position};

/// Reads a start position and the moves played from it.
pub fn parse(words: Words<'_>, dialect: Dialect) -> Result<Game, Refusal> {
    let line = words.spaced_rest();
    let mut words = Words::new(&line);
    let mut game = Game::new(parse_start(&mut words, dialect)?);
    words.skip_keyword("moves");
    for (index, text) in words.enumerate() {
        match dialect.parse_move(game.position(), text) {
            Ok(mv) => game.play_unchecked(mv),
            Err(cause) => return Err(Refusal::new(format_args!("move {} of the list, {cause}", index + 1))),
        }
    }
    Ok(game)
}

fn parse_start(words: &mut Words<'_>, dialect: Dialect) -> Result<Position, Refusal> {
    // Without the word `fen` or `sfen`, the text is a FEN in UCI and an SFEN in USI.
    let says_fen = words.skip_keyword("fen");
    let says_sfen = !says_fen && words.skip_keyword("sfen");
    let is_sfen = says_sfen || (!says_fen && dialect == Dialect::Usi);
    if words.skip_keyword("startpos") {
        return Ok(Position::default());
    }
    let (text, moves) = epd::split_off_moves(words.clone().rest(), looks_like_move);
    *words = Words::new(moves);
    if unquoted(text).is_empty() {
        Err(Refusal::new("position needs startpos, a FEN or an SFEN"))
    } else if is_sfen {
        usi::parse_sfen(unquoted(text)).map_err(|error| Refusal::new(format_args!("bad SFEN: {error}")))
    } else {
        text.parse().map_err(|error| Refusal::new(format_args!("bad FEN: {error}")))
    }
}

/// Tells a move from a field of the FEN, so that the word `moves` may be left out.
///
/// A move has at least four characters and starts with a square. The only such field of a FEN is the board, which
/// has slashes.
fn looks_like_move(word: &str) -> bool {
    if word == "0000" {
        return true;
    }
    let [first, second, _, _, ..] = word.as_bytes() else { return false };
    let starts_with_uci_square = first.is_ascii_alphabetic() && second.is_ascii_digit();
    let starts_with_usi_square = first.is_ascii_digit() && second.is_ascii_alphabetic();
    (starts_with_uci_square || starts_with_usi_square) && !word.contains('/')
}
