//! The analysis as one HTML file that needs no other: the page's own modules, and the games as data.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use serde::Serialize;
use serde_json::{Map, Value, json};

use crate::page;
use crossroads::api::{self, GameView, Listing};
use crossroads::notation::pgn::{BadGame, Record};
use crossroads::results::Games;

/// How each of our pages begins.
const SIGNATURE: &str = "<!DOCTYPE html><!-- crossroads analyse -->";
/// The policy lets it load nothing.
const HEAD: &str = r#"
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
  content="default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline' data:">
<title>Crossroads Chess analysis</title>
"#;
/// What a `data:` address cannot hold as it is.
const RESERVED: &AsciiSet = &CONTROLS.add(b'%').add(b'#').add(b'?').add(b' ');

/// A page that is whole after each game, since HTML needs no closing tags: an interrupted run leaves one that works.
pub struct Report {
    file: Option<File>,
    /// What is not yet written. Input without a good game leaves an earlier page as it was.
    pending: String,
    listing: Listing,
}

impl Report {
    pub fn new(source: &str) -> Self {
        let mut report = Self { file: None, pending: format!("{SIGNATURE}{HEAD}"), listing: Listing::default() };
        for (_, style) in page::FILES.iter().filter(|(path, _)| path.ends_with(".css")) {
            report.pending += &format!("<style>\n{style}</style>\n");
        }
        let mut imports = Map::new();
        add_module("app/report.js", &mut imports);
        report.script("type=\"importmap\"", json!({ "imports": imports }));
        report.pending += "<script type=\"module\">import \"page/app/report.js\";</script>\n<body>\n";
        report.data("about", json!({ "source": source, "rules": api::rules() }));
        report
    }

    /// Adds the record that `games` read last, once it is annotated.
    pub fn add(&mut self, record: &Record, games: &Games) {
        let row = self.listing.add(record, games);
        self.data("game", GameView::of(record));
        self.data("row", row);
    }

    pub fn leave_out(&mut self, bad: &BadGame) {
        let row = self.listing.leave_out(bad);
        self.data("row", row);
    }

    /// Writes what was added. The first call replaces an earlier page, but no other file.
    pub fn write(&mut self, path: &Path) -> io::Result<()> {
        let file = match &mut self.file {
            Some(file) => file,
            none => none.insert(create(path)?),
        };
        file.write_all(std::mem::take(&mut self.pending).as_bytes())
    }

    /// Ends the page with the standings, if it has a game.
    pub fn finish(mut self, path: &Path) -> io::Result<()> {
        self.data("standings", self.listing.standings());
        if self.file.is_some() { self.write(path) } else { Ok(()) }
    }

    /// The browser only skips over these, and the page parses a game when it is opened.
    fn data(&mut self, class: &str, value: impl Serialize) {
        self.script(&format!("type=\"application/json\" class=\"{class}\""), value);
    }

    fn script(&mut self, attributes: &str, value: impl Serialize) {
        // Without `<`, no name or comment can end the element.
        let json = serde_json::to_string(&value).expect("every key is a string").replace('<', "\\u003c");
        self.pending += &format!("<script {attributes}>{json}</script>\n");
    }
}

/// Adds a module and all that it imports, as `data:` addresses. Nothing is relative to those, so imports go by name.
fn add_module(path: &str, imports: &mut Map<String, Value>) {
    let (folder, _) = path.split_once('/').expect("modules are in folders");
    let text = page::file(path).expect("the page has every module that it imports");
    let text = text.replace("from \"../", "from \"page/").replace("from \"./", &format!("from \"page/{folder}/"));
    let address = format!("data:text/javascript;charset=utf-8,{}", utf8_percent_encode(&text, RESERVED));
    if imports.insert(format!("page/{path}"), address.into()).is_none() {
        let imported = text.split("from \"page/").skip(1).filter_map(|rest| rest.split_once("\";"));
        imported.filter(|(path, _)| !path.contains('"')).for_each(|(path, _)| add_module(path, imports));
    }
}

fn create(path: &Path) -> io::Result<File> {
    if path.is_file() {
        let mut start = Vec::new();
        File::open(path)?.take(SIGNATURE.len() as u64).read_to_end(&mut start)?;
        if !SIGNATURE.as_bytes().starts_with(&start) {
            return Err(io::Error::new(io::ErrorKind::AlreadyExists, "it exists, and is not an earlier analysis"));
        }
    }
    File::create(path)
}
