//! `crossroads gui` as a server. `web/tests` drives its page in a browser.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::path::Path;
use std::process::{Child, Command, Stdio};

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
}

impl Server {
    fn start() -> Self {
        let mut process = gui(&["--port", "0"]).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let address = BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let (host, token) = address.strip_prefix("http://").unwrap().split_once("/?token=").unwrap();
        Self { process, host: host.into(), token: token.into() }
    }

    fn send(&self, head: &str, body: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        let head = head.replace("HOST", &self.host).replace("TOKEN", &self.token).replace('\n', "\r\n");
        let length = if body.is_empty() { String::new() } else { format!("Content-Length: {}\r\n", body.len()) };
        stream.write_all(format!("{head}\r\nConnection: close\r\n{length}\r\n{body}").as_bytes()).unwrap();
        stream
    }

    /// The status, and the whole response.
    fn request(&self, head: &str, body: &str) -> (u16, String) {
        let mut response = String::new();
        self.send(head, body).read_to_string(&mut response).unwrap();
        (response[9..12].parse().unwrap(), response)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }
}

const ASK: &str = "POST /api HTTP/1.1\nHost: HOST\nAuthorization: Bearer TOKEN";

#[test]
fn only_its_own_page_with_the_token_reaches_the_engine() {
    let server = Server::start();
    assert!(server.host.starts_with("127.0.0.1:") && server.token.len() == 32);
    assert_ne!(server.token, Server::start().token);
    assert!(server.request(&format!("{ASK}\nOrigin: http://HOST"), HELLO).1.contains(r#""name":"Crossroads "#));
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
        assert_eq!(server.request(&head, HELLO).0, 403, "{head}");
    }
    assert_eq!(server.request(&format!("{ASK}\nContent-Length: 99999999999"), "").0, 413);
}

#[test]
fn it_serves_every_file_of_the_page_and_no_other() {
    fn check(server: &Server, root: &Path, path: &str) {
        match fs::read_dir(root.join(path)) {
            Ok(entries) => entries.map(Result::unwrap).for_each(|entry| {
                check(server, root, format!("{path}/{}", entry.file_name().display()).trim_start_matches('/'));
            }),
            Err(_) => {
                let (_, response) = server.request(&format!("GET /{path} HTTP/1.1\nHost: HOST"), "");
                assert!(response.ends_with(&fs::read_to_string(root.join(path)).unwrap()), "{path} is not built in");
            }
        }
    }
    let server = Server::start();
    check(&server, &Path::new(env!("CARGO_MANIFEST_DIR")).join("web/page"), "");
    assert_eq!(server.request("GET /../../Cargo.toml HTTP/1.1\nHost: HOST", "").0, 404);
}

#[test]
fn a_search_ends_when_its_page_hangs_up() {
    let server = Server::start();
    let search = r#"{"ask":"search","line":{"start":"bknhcv/pppooo/6/6/6/6/OOOPPP/VCHNKB w","moves":[]}}"#;
    // That is more than are answered at once, so the last would wait for ever if the others went on.
    for _ in 0..20 {
        assert!(BufReader::new(server.send(ASK, search)).lines().any(|line| line.unwrap().contains("progress")));
    }
}

#[test]
fn a_port_in_use_and_a_missing_file_are_named() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port().to_string();
    for (args, cause) in [
        (&["--port", &port][..], format!("cannot listen on port {port}")),
        (&["none.pgn"], "cannot read none.pgn".into()),
        (&["."], "it is not a file".into()),
    ] {
        let output = gui(args).output().unwrap();
        assert!(String::from_utf8_lossy(&output.stderr).contains(&cause), "{output:?}");
        assert_eq!((output.status.code(), output.stdout.len()), (Some(2), 0));
    }
}
