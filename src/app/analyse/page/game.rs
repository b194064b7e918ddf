//! One game's part of the page. Each position is a button, which carries what the script needs to draw it.

use std::fmt::{self, Write};

use super::graph::Graph;
use crate::notation::pgn::{Record, Variation};
use crate::review::{Mark, Review, prose};
use crate::rules::{Color, Position};

const CONTROLS: &str = r##"<svg class="board" viewBox="-30 0 630 830" role="img"></svg>
<nav><button data-key="Home" aria-label="First position">&laquo;</button>
<button data-key="ArrowLeft" aria-label="Previous move">&lsaquo;</button>
<button data-key="ArrowRight" aria-label="Next move">&rsaquo;</button>
<button data-key="End" aria-label="Last position">&raquo;</button>
<button data-key="f">Flip</button><output></output></nav>"##;

pub struct Section<'a> {
    pub record: &'a Record,
    pub review: &'a Review,
}

impl Section<'_> {
    fn tag(&self, name: &str) -> Option<&str> {
        self.record.tags.get(name).filter(|value| !value.trim_matches(['?', '.', ' ']).is_empty())
    }

    fn name(&self, side: Color) -> Text<'_> {
        Text(match side {
            Color::White => self.tag("White").unwrap_or("White"),
            Color::Black => self.tag("Black").unwrap_or("Red"),
        })
    }

    fn header(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (white, red) = (self.name(Color::White), self.name(Color::Black));
        write!(f, "<header><h2><bdi>{white}</bdi> &ndash; <bdi>{red}</bdi></h2><p>")?;
        match (self.record.result, self.record.replay().outcome()) {
            (result, Some(outcome)) if result == Some(outcome.into()) => write!(f, "{outcome}")?,
            (Some(result), _) => write!(f, "{result}")?,
            (None, _) => f.write_str("Unfinished")?,
        }
        let mut details = ["Event", "Site", "Date"].into_iter().filter_map(|name| self.tag(name));
        details.try_for_each(|detail| write!(f, " &middot; <bdi>{}</bdi>", Text(detail)))?;
        writeln!(f, "</p></header>")
    }

    fn tally(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("<table><tr><td>")?;
        Mark::ALL.into_iter().try_for_each(|mark| write!(f, r#"<th class="{mark}">{mark}"#))?;
        for side in Color::ALL {
            write!(f, "<tr><th>{side}")?;
            let own =
                self.review.annotations.iter().skip(usize::from(side != self.record.start.side_to_move())).step_by(2);
            for mark in Mark::ALL {
                write!(f, "<td>{}", own.clone().flatten().filter(|annotation| annotation.mark == mark).count())?;
            }
        }
        writeln!(f, "</table>")
    }

    fn moves(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut position = self.record.start.clone();
        f.write_str(r#"<div class="moves"><button"#)?;
        self.position_data(f, 0, &position)?;
        f.write_str(">Start</button>")?;
        comments(f, &self.record.main_line.comments)?;
        for (index, (ply, annotation)) in self.record.main_line.plies.iter().zip(&self.review.annotations).enumerate() {
            let before = position.clone();
            position.play_unchecked(ply.mv);
            write!(f, "\n<button data-move=\"{}\"", ply.mv)?;
            if let Some(annotation) = annotation {
                write!(f, r#" class="{}" data-better="{}""#, annotation.mark, annotation.better.line[0])?;
            }
            self.position_data(f, index + 1, &position)?;
            let number = number(&before, index == 0 || annotation.is_some());
            write!(f, ">{number}{}{}</button>", before.san_unchecked(ply.mv), ply.suffix())?;
            comments(f, &ply.comments)?;
            ply.variations.iter().try_for_each(|line| variation(f, line, before.clone()))?;
        }
        writeln!(f, "</div>")
    }

    fn position_data(&self, f: &mut fmt::Formatter<'_>, ply: usize, position: &Position) -> fmt::Result {
        write!(f, r#" data-fen="{position}" data-eval="{}""#, self.review.findings[ply].evaluation)?;
        if position.in_check() {
            write!(f, r#" data-check="{}""#, position.king(position.side_to_move()))?;
        }
        Ok(())
    }
}

impl fmt::Display for Section<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("<section>")?;
        self.header(f)?;
        writeln!(f, "<div class=\"view\">{CONTROLS}</div>\n<div class=\"notes\">{}", Graph(self.review))?;
        self.tally(f)?;
        self.moves(f)?;
        writeln!(f, "</div></section>")
    }
}

fn comments(f: &mut fmt::Formatter<'_>, comments: &[String]) -> fmt::Result {
    let mut texts = comments.iter().map(|comment| prose(comment)).filter(|text| !text.is_empty());
    texts.try_for_each(|text| write!(f, r#" <bdi class="comment">{}</bdi>"#, Text(&text)))
}

fn variation(f: &mut fmt::Formatter<'_>, line: &Variation, mut position: Position) -> fmt::Result {
    f.write_str(r#" <span class="line">"#)?;
    comments(f, &line.comments)?;
    for (index, ply) in line.plies.iter().enumerate() {
        write!(f, " {}{}{}", number(&position, index == 0), position.san_unchecked(ply.mv), ply.suffix())?;
        comments(f, &ply.comments)?;
        ply.variations.iter().try_for_each(|inner| variation(f, inner, position.clone()))?;
        position.play_unchecked(ply.mv);
    }
    f.write_str("</span>")
}

/// Red's moves have a number only where they stand alone.
fn number(position: &Position, alone: bool) -> String {
    match position.side_to_move() {
        Color::White => format!("{}.&nbsp;", position.fullmove_number()),
        Color::Black if alone => format!("{}&hellip;&nbsp;", position.fullmove_number()),
        Color::Black => String::new(),
    }
}

/// Someone's words, which stay words in HTML.
struct Text<'a>(&'a str);

impl fmt::Display for Text<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|character| match character {
            '<' | '>' | '&' | '"' | '\'' => write!(f, "&#{};", u32::from(character)),
            _ if character.is_control() => f.write_char(' '),
            _ => f.write_char(character),
        })
    }
}
