//! The files of `web/page`, which are built into the program so that `cargo install` carries them.

use include_dir::{Dir, include_dir};

static PAGE: Dir = include_dir!("$CARGO_MANIFEST_DIR/web/page");

/// The contents of a file, by its path under `web/page`.
pub fn file(path: &str) -> Option<&'static [u8]> {
    PAGE.get_file(path).map(|file| file.contents())
}

/// The `Content-Type` of a file, or `None` for an extension that the page does not use.
///
/// The crate `mime_guess` is avoided, because the loader would have to relocate its large table at every start.
pub fn content_type(path: &str) -> Option<&'static str> {
    let (_, extension) = path.rsplit_once('.')?;
    match extension {
        "css" => Some("text/css; charset=utf-8"),
        "html" => Some("text/html; charset=utf-8"),
        "js" => Some("text/javascript; charset=utf-8"),
        "svg" => Some("image/svg+xml"),
        _ => None,
    }
}

/// The text of a file that the program or the page itself refers to, and which must therefore exist.
pub fn text(path: &str) -> &'static str {
    let file = PAGE.get_file(path).expect("the page has every file that it refers to");
    file.contents_utf8().expect("the page's sources are UTF-8")
}

/// The text of each style sheet, in the order in which `index.html` links to them and so applies them.
pub fn style_sheets() -> impl Iterator<Item = &'static str> {
    let links = text("index.html").split(r#"<link rel="stylesheet" href=""#).skip(1);
    links.map(|link| {
        let (path, _) = link.split_once('"').expect("a link's address ends with a quote");
        text(path)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_file_of_the_page_has_a_content_type() {
        let mut folders = vec![&PAGE];
        while let Some(folder) = folders.pop() {
            folders.extend(folder.dirs());
            for file in folder.files() {
                let path = file.path().to_str().unwrap();
                assert!(content_type(path).is_some(), "{path}");
            }
        }
    }
}
