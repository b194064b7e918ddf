//! A game's last position as an SVG image, in the colours of the browser page.

use std::fmt;

use crossroads::{Color, Game, Piece, Square};

/// The shapes of the pieces, as on the page. Each fills one square, and takes its colours from the element that uses it.
const PIECES: &str = include_str!("pieces.svg");

const SQUARE: u32 = 100;
const RIVER: u32 = 24;
const WIDTH: u32 = Square::FILES as u32 * SQUARE;
const HEIGHT: u32 = Square::RANKS as u32 * SQUARE + RIVER;

/// Prints as the board seen from White's side, with the last move and a check marked.
pub struct Picture<'a> {
    pub game: &'a Game,
}

impl Picture<'_> {
    fn ground(&self, square: Square) -> &'static str {
        let position = self.game.position();
        let is_checked = position.in_check() && square == position.king(position.side_to_move());
        let has_moved = self.game.moves().last().is_some_and(|mv| square == mv.from() || square == mv.to());
        let is_light = square.file() % 2 == square.rank() % 2;
        if is_checked {
            "#ff7a5c"
        } else if has_moved {
            "#e6cb74"
        } else if is_light {
            "#f1e8d1"
        } else {
            "#a7b88f"
        }
    }

    fn draw_square(&self, f: &mut fmt::Formatter<'_>, square: Square) -> fmt::Result {
        let x = u32::from(square.file()) * SQUARE;
        let river = if square.rank() < Square::RANKS / 2 { RIVER } else { 0 };
        let y = u32::from(Square::RANKS - 1 - square.rank()) * SQUARE + river;
        write!(f, r#"<g transform="translate({x} {y})">"#)?;
        write!(f, r#"<rect width="{SQUARE}" height="{SQUARE}" fill="{}"/>"#, self.ground(square))?;
        if square.file() == 0 {
            write!(f, r#"<text x="3" y="17">{}</text>"#, square.rank() + 1)?;
        }
        if square.rank() == 0 {
            write!(f, r#"<text x="97" y="96" text-anchor="end">{}</text>"#, char::from(b'a' + square.file()))?;
        }
        if let Some((color, piece)) = self.game.position().piece_at(square) {
            draw_piece(f, color, piece)?;
        }
        f.write_str("</g>")
    }
}

fn draw_piece(f: &mut fmt::Formatter<'_>, color: Color, piece: Piece) -> fmt::Result {
    let paint = match color {
        Color::White => r##"fill="#fffaf0" stroke="#2b2622" color="#2b2622""##,
        Color::Black => r##"fill="#c4362b" stroke="#47100b" color="#fff3e2""##,
    };
    // A soldier's stripes point the way that it marches.
    let turn = if piece == Piece::Soldier && color == Color::Black { r#" transform="rotate(180 50 50)""# } else { "" };
    write!(f, r##"<use href="#crossroads-{piece}" {paint}{turn}/>"##)
}

impl fmt::Display for Picture<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}" "#)?;
        write!(f, r#"width="{}" height="{}" role="img">"#, WIDTH / 2, HEIGHT / 2)?;
        write!(f, "<title>{}</title>{PIECES}", self.game.position())?;
        write!(f, r##"<rect y="{}" width="{WIDTH}" height="{RIVER}" fill="#2a6a94"/>"##, (HEIGHT - RIVER) / 2)?;
        f.write_str(r##"<g font-family="sans-serif" font-size="18" font-weight="bold" fill="#2a3323">"##)?;
        for square in Square::all() {
            self.draw_square(f, square)?;
        }
        f.write_str("</g></svg>")
    }
}
