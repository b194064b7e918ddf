//! `crossroads gui` as a server. `web/tests` drives its page in a browser.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

mod store;

/// The head of a request to the engine, as the page sends it.
const ASK: &str = "POST /api HTTP/1.1\nHost: HOST\nAuthorization: Bearer TOKEN";
const HELLO: &str = r#"{"ask":"hello"}"#;

fn gui(args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_crossroads"));
    command.args(["gui", "--no-open"]).args(args);
    command
}

struct Server {
    process: Child,
    host: String,
    token: String,
    /// Takes the place of the user's data folder, unless the command names another.
    data: TempDir,
}

struct Response {
    status: u16,
    /// The whole response, with its headers.
    text: String,
}

impl Server {
    fn start() -> Self {
        Self::of(&mut gui(&["--port", "0"]))
    }

    /// Starts a command whose first line is the page's address.
    fn of(command: &mut Command) -> Self {
        let data = TempDir::new().unwrap();
        if !command.get_envs().any(|(name, _)| name == "CROSSROADS_DATA") {
            command.env("CROSSROADS_DATA", data.path());
        }
        let mut process = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let output = BufReader::new(process.stdout.as_mut().unwrap());
        let address = output.lines().next().unwrap().unwrap();
        let (host, token) = address.strip_prefix("http://").unwrap().split_once("/?token=").unwrap();
        Self { process, host: host.into(), token: token.into(), data }
    }

    /// Sends a request, with the server's own values in place of `HOST` and `TOKEN` in its head.
    fn send(&self, head: &str, body: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        let head = head.replace("HOST", &self.host).replace("TOKEN", &self.token).replace('\n', "\r\n");
        let length = if body.is_empty() { String::new() } else { format!("Content-Length: {}\r\n", body.len()) };
        stream.write_all(format!("{head}\r\nConnection: close\r\n{length}\r\n{body}").as_bytes()).unwrap();
        stream
    }

    fn request(&self, head: &str, body: &str) -> Response {
        let mut text = String::new();
        self.send(head, body).read_to_string(&mut text).unwrap();
        let status = text.split(' ').nth(1).unwrap().parse().unwrap();
        Response { status, text }
    }

    /// The result of a message, which must have one.
    fn ask(&self, message: &Value) -> Value {
        let text = self.request(ASK, &message.to_string()).text;
        let reply = text.lines().find(|line| line.starts_with("{\"result\"")).unwrap_or_else(|| panic!("{text}"));
        serde_json::from_str::<Value>(reply).unwrap()["result"].take()
    }

    /// Repeats a message until its result is as wanted.
    #[cfg(unix)]
    fn ask_until(&mut self, message: &Value, is_wanted: impl Fn(&Value) -> bool) -> Value {
        loop {
            let result = self.ask(message);
            if is_wanted(&result) {
                return result;
            }
            assert!(self.process.try_wait().unwrap().is_none(), "{result}");
            std::thread::sleep(std::time::Duration::from_millis(20));
        }
    }

    fn get(&self, path: &str) -> Response {
        self.request(&format!("GET {path} HTTP/1.1\nHost: HOST"), "")
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

#[test]
fn only_its_own_page_with_the_token_reaches_the_engine() {
    let server = Server::start();
    assert!(server.host.starts_with("127.0.0.1:"));
    assert_eq!(server.token.len(), 32);
    assert_ne!(server.token, Server::start().token);
    assert!(server.request(&format!("{ASK}\nOrigin: http://HOST"), HELLO).text.contains(r#""name":"Crossroads "#));
    for head in [
        ASK.replace("TOKEN", "guess"),
        ASK.replace("\nAuthorization: Bearer TOKEN", ""),
        ASK.replace("HOST", &server.host.replace("127.0.0.1", "example.com")),
        ASK.replace("\nHost: HOST", ""),
        format!("{ASK}\nOrigin: http://example.com"),
        format!("{ASK}\nOrigin: http://127.0.0.1:1"),
        format!("{ASK}\nOrigin: null"),
        "GET / HTTP/1.1\nHost: example.com".into(),
    ] {
        assert_eq!(server.request(&head, HELLO).status, 403, "{head}");
    }
    assert_eq!(server.request(&format!("{ASK}\nContent-Length: 99999999999"), "").status, 413);
}

/// Asserts that every file in `folder` and below is served under the path `prefix`.
fn assert_serves(server: &Server, folder: &Path, prefix: &str) {
    for entry in fs::read_dir(folder).unwrap() {
        let entry = entry.unwrap();
        let path = format!("{prefix}/{}", entry.file_name().display());
        if entry.path().is_dir() {
            assert_serves(server, &entry.path(), &path);
        } else {
            let contents = fs::read_to_string(entry.path()).unwrap();
            assert!(server.get(&path).text.ends_with(&contents), "{path} is not built in");
        }
    }
}

#[test]
fn it_serves_every_file_of_the_page_and_no_other() {
    let server = Server::start();
    assert_serves(&server, &Path::new(env!("CARGO_MANIFEST_DIR")).join("web/page"), "");
    assert_eq!(server.get("/../../Cargo.toml").status, 404);
    assert_eq!(server.get("/style").status, 404);
}

#[test]
fn each_file_has_its_content_type() {
    let server = Server::start();
    for (path, content_type) in [
        ("/", "text/html; charset=utf-8"),
        ("/style/base.css", "text/css; charset=utf-8"),
        ("/app/main.js", "text/javascript; charset=utf-8"),
        ("/icon.svg", "image/svg+xml"),
    ] {
        assert!(server.get(path).text.contains(&format!("content-type: {content_type}\r\n")), "{path}");
    }
}

#[test]
fn a_search_ends_when_its_page_hangs_up() {
    let server = Server::start();
    let search = r#"{"ask":"search","line":{"start":"bknhcv/pppooo/6/6/6/6/OOOPPP/VCHNKB w","moves":[]}}"#;
    // The server answers fewer messages than this at once, so the last would wait for ever if the others went on.
    for _ in 0..20 {
        let mut lines = BufReader::new(server.send(ASK, search)).lines();
        assert!(lines.any(|line| line.unwrap().contains("progress")));
    }
}

#[test]
fn a_port_in_use_and_a_missing_file_are_named() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port().to_string();
    let data = TempDir::new().unwrap();
    for (args, cause) in [
        (&["--port", &port][..], format!("cannot listen on port {port}")),
        (&["none.pgn"], "cannot read none.pgn".into()),
        (&["."], "it is not a file".into()),
    ] {
        let output = gui(args).env("CROSSROADS_DATA", data.path()).output().unwrap();
        assert!(String::from_utf8_lossy(&output.stderr).contains(&cause), "{output:?}");
        assert_eq!(output.status.code(), Some(2));
        assert!(output.stdout.is_empty());
    }
}

#[test]
fn the_page_plays_a_game_by_the_rules_in_its_tags() {
    let server = Server::start();
    let start = "k5/6/4K1/6/6/6/O5/6 w - - 99 80";
    for (value, is_drawn) in [("true", false), ("false", true)] {
        let tags = json!([["SoldierResetsClock", value]]);
        let game = json!({ "tags": tags, "start": start, "line": { "plies": [{ "uci": "a2a3" }] } });
        let line = json!({ "tags": tags, "start": start, "moves": ["a2a3"] });
        for message in [json!({ "ask": "replay", "game": game }), json!({ "ask": "position", "line": line })] {
            let result = server.ask(&message);
            let position = if message["ask"] == "replay" { &result["line"]["plies"][0] } else { &result };
            assert_eq!(position["outcome"]["result"] == "1/2-1/2", is_drawn, "{message}");
        }
    }
}

#[cfg(unix)]
#[test]
fn a_match_serves_its_games_in_progress_and_those_that_have_ended() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("book"), "1. e3 b6").unwrap();
    let engine = concat!("arg=", env!("CARGO_MANIFEST_DIR"), "/tests/samples/arena/waiting-engine.sh");
    let start = |more: &[&str]| {
        let flags =
            "match -gui port=0 open=false -engine name=a -engine name=b -openings file=book -each tc=600 cmd=sh";
        let mut command = Command::new(env!("CARGO_BIN_EXE_crossroads"));
        Server::of(command.args(flags.split(' ')).arg(engine).args(more).current_dir(folder.path()))
    };
    let live = json!({ "ask": "live" });
    let follow = json!({ "ask": "follow" });
    let resumable = ["-pgnout", "g.pgn", "-resume"];

    for more in [&[][..], &resumable] {
        let mut server = start(more);
        assert_eq!(server.request(&ASK.replace("TOKEN", "guess"), &live.to_string()).status, 403);
        let games = server.ask_until(&live, |games| games[0]["last_move"] == "c7c5");
        let (white, red) = (&games[0]["white"], &games[0]["red"]);
        assert_eq!([&white["name"], &red["name"]], ["a", "b"]);
        assert_eq!([&white["score"]["text"], &red["score"]["text"]], ["+0.35", "-0.20"]);
        assert_eq!([&white["depth"], &red["depth"]], [7, 5]);
        assert_eq!([&white["line"], &red["line"]], [&json!(["d4", "c5"]), &json!(["c5"])]);
        let later = server.ask(&live);
        assert!(later[0]["white"]["clock"].as_f64().unwrap() < white["clock"].as_f64().unwrap());
        assert_eq!(later[0]["red"]["clock"], red["clock"]);

        fs::write(folder.path().join("resign"), "").unwrap();
        server.ask_until(&live, |games| games[0]["number"] == 2);
        assert_eq!(server.ask(&follow)["rows"][0]["result"], "0-1");
    }

    let mut server = start(&resumable);
    server.ask_until(&live, |games| games[0]["number"] == 2);
    assert_eq!(server.ask(&follow)["report"]["red_wins"], 1);
    fs::write(folder.path().join("resign"), "").unwrap();
    assert!(server.process.wait().unwrap().success());
}
