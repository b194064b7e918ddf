//! The analysis as one HTML file that needs no other.

mod game;
mod graph;

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use crate::notation::pgn::Record;
use crate::review::Review;

/// How each of our pages begins. The policy lets it load nothing.
const SIGNATURE: &str = "<!DOCTYPE html><!-- crossroads analyse -->";
const HEAD: &str = concat!(
    "\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n",
    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n",
    "<meta http-equiv=\"Content-Security-Policy\" ",
    "content=\"default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\n",
    "<title>Crossroads Chess analysis</title>\n<style>\n",
    include_str!("page.css"),
    "</style>\n<script type=\"module\">\n",
    include_str!("page.js"),
    "</script>\n<body>\n",
    include_str!("pieces.svg"),
);

/// A page that is whole after each game, since HTML needs no closing tags: an interrupted run leaves one that works.
pub struct Page(File);

impl Page {
    /// Replaces an earlier page, but no other file.
    pub fn create(path: &Path) -> io::Result<Self> {
        if path.is_file() {
            let mut start = Vec::new();
            File::open(path)?.take(SIGNATURE.len() as u64).read_to_end(&mut start)?;
            if !SIGNATURE.as_bytes().starts_with(&start) {
                return Err(io::Error::new(io::ErrorKind::AlreadyExists, "it exists, and is not an earlier analysis"));
            }
        }
        let mut file = File::create(path)?;
        write!(file, "{SIGNATURE}{HEAD}")?;
        Ok(Self(file))
    }

    /// Adds a record that has been annotated with `review`.
    pub fn add(&mut self, record: &Record, review: &Review) -> io::Result<()> {
        self.0.write_all(game::Section { record, review }.to_string().as_bytes())
    }
}
