//! The games and the puzzle progress that `crossroads gui` keeps on disk.

use std::path::Path;
use std::{fs, thread};

use serde_json::{Value, json};

use super::{Server, gui};

const LOAD: &str = "GET /store HTTP/1.1\nHost: HOST\nAuthorization: Bearer TOKEN";
const SAVE: &str = "POST /store HTTP/1.1\nHost: HOST\nAuthorization: Bearer TOKEN";

fn start_in(folder: &Path) -> Server {
    Server::of(gui(&["--port", "0"]).env("CROSSROADS_DATA", folder))
}

fn reply(server: &Server, head: &str, body: &str) -> Value {
    let text = server.request(head, body).text;
    serde_json::from_str(text.split_once("\r\n\r\n").unwrap().1).unwrap()
}

fn items(server: &Server) -> Value {
    reply(server, LOAD, "")["result"]["items"].take()
}

fn save(server: &Server, key: &str, expected: Option<&str>, text: &str) -> Value {
    reply(server, SAVE, &json!({ "key": key, "expected": expected, "text": text }).to_string())
}

fn stored() -> Value {
    json!({ "result": { "outcome": "stored" } })
}

fn file_names(folder: &Path) -> Vec<String> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name().display().to_string()).collect()
}

#[test]
fn a_text_is_replaced_only_by_one_who_has_seen_it() {
    let first = Server::start();
    let second = start_in(first.data.path());
    assert_eq!(save(&first, "game.a", None, "one"), stored());
    assert_eq!(items(&second), json!({ "game.a": "one" }));
    assert_eq!(save(&second, "game.a", None, "two")["result"], json!({ "outcome": "conflict", "found": "one" }));
    assert_eq!(save(&second, "game.a", Some("one"), "two"), stored());
    // A page that never got the answer sends its change again.
    assert_eq!(save(&second, "game.a", Some("one"), "two"), stored());
    assert_eq!(items(&first), json!({ "game.a": "two" }));
    assert_eq!(file_names(first.data.path()), ["game.a.json"]);
}

#[test]
fn two_servers_lose_none_of_each_others_changes() {
    let first = Server::start();
    let second = start_in(first.data.path());
    thread::scope(|scope| {
        for (server, letter) in [(&first, "a"), (&second, "b")] {
            scope.spawn(move || {
                let mut added = 0;
                while added < 20 {
                    let items = items(server);
                    let old = items["puzzles"].as_str();
                    let new = format!("{}{letter}", old.unwrap_or_default());
                    added += usize::from(save(server, "puzzles", old, &new) == stored());
                }
            });
        }
    });
    let items = items(&first);
    let text = items["puzzles"].as_str().unwrap();
    assert_eq!([text.matches('a').count(), text.matches('b').count()], [20, 20]);
}

#[test]
fn only_the_page_reaches_the_store_and_it_can_name_no_file() {
    let server = Server::start();
    let change = json!({ "key": "game.a", "text": "one" }).to_string();
    for head in [LOAD, SAVE] {
        assert_eq!(server.request(&head.replace("TOKEN", "guess"), &change).status, 403);
        assert_eq!(server.request(&format!("{head}\nOrigin: http://example.com"), &change).status, 403);
    }
    for key in ["", "notes", "game./a", "game.a\\b", "game.a.b", "game.a:b", &format!("game.{}", "a".repeat(80))] {
        assert!(save(&server, key, None, "one")["error"].as_str().unwrap().contains("not the key"), "{key}");
    }
    assert!(reply(&server, SAVE, "{")["error"].is_string());
    assert!(file_names(server.data.path()).is_empty());
}

#[test]
fn damaged_and_foreign_files_hide_no_game() {
    let server = Server::start();
    let folder = server.data.path();
    fs::write(folder.join("game.edited.json"), "\u{feff}{}").unwrap();
    fs::write(folder.join("game.damaged.json"), b"{\xff").unwrap();
    fs::write(folder.join("game.edited.json.x.partial"), "{").unwrap();
    fs::write(folder.join("notes.json"), "{}").unwrap();
    fs::create_dir(folder.join("game.folder.json")).unwrap();
    assert_eq!(items(&server), json!({ "game.edited": "{}", "game.damaged": "{\u{fffd}" }));
    assert_eq!(save(&server, "game.damaged", Some("{\u{fffd}"), "deleted"), stored());
}

#[test]
fn a_failed_write_names_its_cause_and_leaves_the_old_file() {
    let server = Server::start();
    let path = server.data.path().join("game.a.json");
    save(&server, "game.a", None, "one");
    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    let cause = format!("cannot write to {}: the file is read-only", server.data.path().display());
    assert_eq!(save(&server, "game.a", Some("one"), "two")["error"], cause);
    assert_eq!(fs::read_to_string(path).unwrap(), "one");
}

#[cfg(unix)]
#[test]
fn a_write_that_is_cut_short_leaves_the_old_file_and_no_other() {
    // A limit on the size of a file stands in for a full disk.
    let script = "trap '' XFSZ; ulimit -f 1; exec \"$0\" gui --no-open --port 0";
    let server = Server::of(std::process::Command::new("sh").args(["-c", script, env!("CARGO_BIN_EXE_crossroads")]));
    assert_eq!(save(&server, "game.a", None, "one"), stored());
    let refused = save(&server, "game.a", Some("one"), &"long".repeat(1000));
    assert!(refused["error"].as_str().unwrap().ends_with("File too large (os error 27)"), "{refused}");
    assert_eq!(items(&server), json!({ "game.a": "one" }));
    assert_eq!(file_names(server.data.path()), ["game.a.json"]);
}

#[cfg(target_os = "linux")]
#[test]
fn the_folder_is_in_the_users_data_folder_and_is_made_when_it_is_needed() {
    let home = tempfile::tempdir().unwrap();
    let mut command = gui(&["--port", "0"]);
    command.env_remove("CROSSROADS_DATA").env_remove("XDG_DATA_HOME").env("HOME", home.path());
    let server = Server::of(&mut command);
    assert_eq!(items(&server), json!({}));
    assert!(file_names(home.path()).is_empty());
    save(&server, "puzzles", None, "{}");
    assert_eq!(file_names(&home.path().join(".local/share/crossroads")), ["puzzles.json"]);
}
