//! `crossroads analyse --html`: one HTML file that needs no other. It holds the page's modules, and the games as JSON.

use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Error};
use crossroads::api::{self, GameView, Listing};
use crossroads::notation::pgn::{BadGame, Record};
use crossroads::results::Games;
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use serde::Serialize;
use serde_json::{Map, Value, json};

use super::page_file::PageFile;
use crate::page;

/// The start of every report, by which we know that a file is one and may be replaced.
const SIGNATURE: &str = "<!DOCTYPE html><!-- crossroads analyse -->";
/// The content security policy keeps the report from loading anything from elsewhere.
const HEAD: &str = r#"
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
  content="default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline' data:">
<title>Crossroads Chess analysis</title>
"#;
/// The characters that must be escaped in a `data:` URL.
const RESERVED: &AsciiSet = &CONTROLS.add(b'%').add(b'#').add(b'?').add(b' ');

/// A report that is being written. HTML needs no closing tags, so the file works after each game.
pub struct Report {
    path: PathBuf,
    /// The file is opened only at the first flush, so that input without a good game leaves an earlier report alone.
    file: Option<PageFile>,
    /// The HTML that is not yet written.
    pending: String,
    listing: Listing,
}

impl Report {
    /// Begins a report on the games that come from `source`.
    pub fn new(path: &Path, source: &str) -> Self {
        let pending = format!("{SIGNATURE}{HEAD}");
        let mut report = Self { path: path.into(), file: None, pending, listing: Listing::default() };
        for style in page::style_sheets() {
            report.pending += &format!("<style>\n{style}</style>\n");
        }
        let mut imports = Map::new();
        add_module("app/report.js", &mut imports);
        report.add_script("type=\"importmap\"", json!({ "imports": imports }));
        report.pending += "<script type=\"module\">import \"page/app/report.js\";</script>\n<body>\n";
        report.add_data("about", json!({ "source": source, "rules": api::rules() }));
        report
    }

    /// Adds the record that `games` read last, after it has been annotated.
    pub fn add(&mut self, record: &Record, games: &Games) {
        let row = self.listing.add(record, games);
        self.add_data("game", GameView::reviewed(record));
        self.add_data("row", row);
    }

    /// Lists a game that could not be read.
    pub fn leave_out(&mut self, bad: &BadGame) {
        let row = self.listing.leave_out(bad);
        self.add_data("row", row);
    }

    /// Writes what has been added. The first call refuses a file that exists and is no earlier report.
    pub fn flush(&mut self) -> Result<(), Error> {
        self.write_pending().with_context(|| self.cannot_write())
    }

    /// Ends the report with the standings, unless it has no game.
    pub fn finish(mut self) -> Result<(), Error> {
        if self.file.is_none() {
            return Ok(());
        }
        self.add_data("report", self.listing.report());
        self.flush()?;
        self.file.take().map_or(Ok(()), PageFile::finish).with_context(|| self.cannot_write())
    }

    fn cannot_write(&self) -> String {
        format!("cannot write {}", self.path.display())
    }

    fn write_pending(&mut self) -> io::Result<()> {
        let file = match &mut self.file {
            Some(file) => file,
            None => self.file.insert(PageFile::open(&self.path, SIGNATURE)?),
        };
        file.append(&self.pending)?;
        self.pending.clear();
        Ok(())
    }

    /// Adds JSON in an element that the browser skips over. The page parses a game only when the user opens it.
    fn add_data(&mut self, class: &str, value: impl Serialize) {
        self.add_script(&format!("type=\"application/json\" class=\"{class}\""), value);
    }

    fn add_script(&mut self, attributes: &str, value: impl Serialize) {
        let json = serde_json::to_string(&value).expect("every key is a string");
        // With every `<` escaped, no player's name or comment can close the element.
        let json = json.replace('<', "\\u003c");
        self.pending += &format!("<script {attributes}>{json}</script>\n");
    }
}

/// Adds a JavaScript module and all that it imports to an import map, each as a `data:` URL.
fn add_module(path: &str, imports: &mut Map<String, Value>) {
    let name = format!("page/{path}");
    if imports.contains_key(&name) {
        return;
    }
    // A relative import does not work from a `data:` URL, so each one is replaced by its name in the import map.
    let (folder, _) = path.split_once('/').expect("modules are in folders");
    let source = page::text(path).replace("from \"../", "from \"page/");
    let source = source.replace("from \"./", &format!("from \"page/{folder}/"));
    let url = format!("data:text/javascript;charset=utf-8,{}", utf8_percent_encode(&source, RESERVED));
    imports.insert(name, url.into());

    for import in source.split("from \"page/").skip(1) {
        // An import of types stands in a comment and has no semicolon. The browser does not load it.
        if let Some((imported, rest)) = import.split_once('"')
            && rest.starts_with(';')
        {
            add_module(imported, imports);
        }
    }
}
