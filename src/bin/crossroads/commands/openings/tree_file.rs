//! Reads the file of an opening tree.

use std::path::Path;

use anyhow::{Context, Error};
use crossroads::openings::OpeningTree;

use crate::files;

pub fn read(path: &Path) -> Result<OpeningTree, Error> {
    parse_file(path).with_context(|| path.display().to_string())
}

fn parse_file(path: &Path) -> Result<OpeningTree, Error> {
    let mut text = String::new();
    for line in files::lines(path)? {
        text.push_str(&line?.text);
        text.push('\n');
    }
    Ok(text.parse()?)
}
