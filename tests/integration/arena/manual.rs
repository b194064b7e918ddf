//! Every `match` and `report` command of the manual runs as written, with fewer and shorter games.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::Path;
use std::process::Command;

use super::{BINARY, Desk, Run};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
/// Runs a command for each word after `:::`, as GNU parallel does.
const PARALLEL: &str = r#"#!/bin/sh
line="$*"
for job in ${line#*:::}; do $(echo "${line%:::*}" | sed "s/{}/$job/g") || exit; done
"#;

/// The commands in a page's code, in order. In the text, a subcommand's name alone is no command.
fn commands(page: &str) -> Vec<String> {
    let mut lines = Vec::new();
    for (index, part) in page.split("```").enumerate() {
        if index % 2 == 1 {
            lines.extend(part.replace("\\\n", " ").lines().map(String::from));
        } else {
            let spans = part.split('`').skip(1).step_by(2).filter(|span| span.split_whitespace().count() > 2);
            lines.extend(spans.map(|span| span.replace('\n', " ")));
        }
    }
    lines.retain(|line| {
        ["crossroads match", "crossroads report", "\" fastchess", "./fastchess"].iter().any(|name| line.contains(name))
    });
    lines
}

fn scaled_down(command: &str) -> String {
    let mut words: Vec<_> = command.split_whitespace().collect();
    for index in 1..words.len() {
        words[index] = match words[index] {
            _ if words[index - 1] == "-rounds" => "2",
            word if word.starts_with("tc=") && word != "tc=inf" => "tc=600 depth=1",
            word if word.starts_with("nodes=") => "nodes=20",
            "cmd=/tmp/old" => "cmd=./old",
            word => word,
        };
    }
    words.join(" ")
}

/// A folder with the files that the manual names. Every engine in it is ours.
fn furnished_desk() -> Desk {
    let desk = Desk::new();
    fs::create_dir_all(desk.path("target/release")).unwrap();
    for name in ["crossroads", "new", "old", "my-engine", "fairy-stockfish", "target/release/crossroads"] {
        symlink(BINARY, desk.path(name)).unwrap();
    }
    let files = [
        ("books", "books"),
        ("contrib", "contrib"),
        ("book.epd", "books/openings.epd"),
        ("new.nnue", "src/eval/nnue/default.nnue"),
    ];
    for (name, original) in files {
        symlink(Path::new(ROOT).join(original), desk.path(name)).unwrap();
    }
    desk.write("parallel", PARALLEL);
    fs::set_permissions(desk.path("parallel"), PermissionsExt::from_mode(0o755)).unwrap();
    desk
}

#[test]
fn every_command_runs_without_a_warning() {
    let docs = fs::read_dir(Path::new(ROOT).join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = ["README.md", "CONTRIBUTING.md"].map(|name| Path::new(ROOT).join(name)).into_iter().chain(docs);
    let mut count = 0;
    for page in pages.filter(|page| page.extension() == Some("md".as_ref())) {
        let desk = furnished_desk();
        let path = format!("{}:{}", desk.path("").display(), std::env::var("PATH").unwrap());
        for command in commands(&fs::read_to_string(&page).unwrap()) {
            let mut shell = Command::new("sh");
            shell.args(["-c", &scaled_down(&command)]).current_dir(desk.path("")).env("PATH", &path);
            let Run { status, out, err } = shell.output().unwrap().into();
            assert!(status == Some(0) && err.is_empty() && !out.contains("Warning"), "{page:?}: {command}\n{out}{err}");
            count += 1;
        }
    }
    assert!(count >= 10, "only {count} commands were found");
}
