//! The HTTP server. It serves the page's files, answers the page's messages at `POST /api`, and keeps the player's
//! games at `/store`.
//!
//! Any site that the user visits can make the browser call this port, so there are three guards. A request must name
//! this server as its host, which defeats DNS rebinding. It must not come from another origin. And to reach the
//! engine or the games, it must carry the token that is in the address that we print.

use std::convert::Infallible;
use std::net::TcpListener;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;
use std::{io, thread};

use crossroads::api::{Api, MAX_FILE_BYTES};
use crossroads::search::Signals;
use http_body_util::combinators::BoxBody;
use http_body_util::{BodyExt, Channel, Full, Limited};
use hyper::body::{Bytes, Incoming};
use hyper::header::{self, HeaderName, HeaderValue};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Method, StatusCode};
use hyper_util::rt::TokioIo;
use serde::Serialize;
use tokio::net::TcpStream;
use tokio::sync::Semaphore;

use super::store;
use crate::page;

type Request = hyper::Request<Incoming>;
type Response = hyper::Response<BoxBody<Bytes, Infallible>>;

/// Room for the largest file, and for the line of JSON before it.
const MAX_MESSAGE_BYTES: usize = MAX_FILE_BYTES + (1 << 10);
/// The most messages that are answered at the same time. Any others wait.
const MAX_CONCURRENT_MESSAGES: usize = 16;
/// The most replies to one message that wait to be sent. Beyond that, the work waits for the page to read them.
const MAX_QUEUED_REPLIES: usize = 64;
/// Room for the search's deepest recursion, even in a debug build. Stack that is not used costs no memory.
const STACK_BYTES: usize = 16 << 20;

/// The headers of every response.
const HEADERS: [(HeaderName, &str); 4] = [
    (header::CACHE_CONTROL, "no-cache"),
    (header::CONTENT_SECURITY_POLICY, "frame-ancestors 'none'"),
    (header::REFERRER_POLICY, "same-origin"),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
];

pub struct Server {
    listener: TcpListener,
    shared: Arc<Shared>,
}

/// What the handlers of all requests share.
struct Shared {
    api: Api,
    port: u16,
    token: String,
    /// Has a permit for each message that may be answered now.
    permits: Arc<Semaphore>,
}

impl Server {
    pub fn new(listener: TcpListener, api: Api) -> io::Result<Self> {
        let mut random = [0; 16];
        getrandom::fill(&mut random).map_err(|error| io::Error::other(error.to_string()))?;
        let token = format!("{:032x}", u128::from_le_bytes(random));
        let port = listener.local_addr()?.port();
        let permits = Arc::new(Semaphore::new(MAX_CONCURRENT_MESSAGES));
        Ok(Self { listener, shared: Arc::new(Shared { api, port, token, permits }) })
    }

    /// The address of the page, with the token that lets it reach the engine.
    pub fn address(&self) -> String {
        format!("http://127.0.0.1:{}/?token={}", self.shared.port, self.shared.token)
    }

    /// Serves until the process is ended.
    pub fn run(self) -> io::Result<()> {
        self.listener.set_nonblocking(true)?;
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        runtime.block_on(async {
            let listener = tokio::net::TcpListener::from_std(self.listener)?;
            loop {
                match listener.accept().await {
                    Ok((stream, _)) => drop(tokio::spawn(serve_connection(Arc::clone(&self.shared), stream))),
                    // This happens when too many files are open, which passes as other connections close.
                    Err(_) => tokio::time::sleep(Duration::from_millis(100)).await,
                }
            }
        })
    }
}

impl Shared {
    /// Checks that a request comes from our own page. If not, the error has the status and the text to answer with.
    fn check(&self, request: &Request) -> Result<(), (StatusCode, &'static str)> {
        let header_text = |name| request.headers().get(name).map(|value| value.to_str().unwrap_or_default());

        if !header_text(header::HOST).is_some_and(|host| self.is_own_host(host)) {
            return Err((StatusCode::FORBIDDEN, "this server answers only as 127.0.0.1 or localhost"));
        }
        if header_text(header::ORIGIN).is_some_and(|origin| !self.is_own_origin(origin)) {
            return Err((StatusCode::FORBIDDEN, "this server answers only its own page"));
        }
        let token = header_text(header::AUTHORIZATION).and_then(|value| value.strip_prefix("Bearer "));
        if matches!(request.uri().path(), "/api" | "/store") && token != Some(&self.token) {
            return Err((StatusCode::FORBIDDEN, "the token is missing, or is from an earlier run"));
        }
        let length = header_text(header::CONTENT_LENGTH).and_then(|length| length.parse::<u64>().ok());
        if length.is_some_and(|length| length > MAX_MESSAGE_BYTES as u64) {
            return Err((StatusCode::PAYLOAD_TOO_LARGE, "the message is too large"));
        }
        Ok(())
    }

    fn is_own_host(&self, host: &str) -> bool {
        // A browser leaves out HTTP's default port.
        let (name, port) = host.split_once(':').unwrap_or((host, "80"));
        matches!(name, "127.0.0.1" | "localhost") && port.parse() == Ok(self.port)
    }

    fn is_own_origin(&self, origin: &str) -> bool {
        origin.strip_prefix("http://").is_some_and(|host| self.is_own_host(host))
    }
}

async fn serve_connection(shared: Arc<Shared>, stream: TcpStream) {
    // Replies are small and the page waits for each, so Nagle's algorithm would only delay them.
    let _ = stream.set_nodelay(true);
    let service = service_fn(|request| async { Ok::<_, Infallible>(respond(Arc::clone(&shared), request).await) });
    // An error here is the client's, and ends only its own connection.
    let _ = http1::Builder::new().serve_connection(TokioIo::new(stream), service).await;
}

/// Refuses a foreign request or routes our own, and adds the common headers to the response.
async fn respond(shared: Arc<Shared>, request: Request) -> Response {
    let mut response = match (shared.check(&request), request.method(), request.uri().path()) {
        (Err((status, reason)), ..) => refusal(status, reason),
        (Ok(()), &Method::POST, "/api") => answer(shared, request).await,
        (Ok(()), &Method::GET, "/store") => use_store(store::load).await,
        (Ok(()), &Method::POST, "/store") => change_store(request).await,
        (Ok(()), &Method::GET | &Method::HEAD, path) if path != "/api" => file(path),
        _ => refusal(StatusCode::METHOD_NOT_ALLOWED, "this address does not take that method"),
    };
    for (name, value) in HEADERS {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

fn response(status: StatusCode, content_type: &str, body: BoxBody<Bytes, Infallible>) -> Response {
    let head = hyper::Response::builder().status(status).header(header::CONTENT_TYPE, content_type);
    head.body(body).expect("a content type is a valid header")
}

fn refusal(status: StatusCode, reason: &'static str) -> Response {
    response(status, "text/plain; charset=utf-8", Full::from(reason).boxed())
}

/// Serves one of the page's files.
fn file(path: &str) -> Response {
    let path = match path.trim_start_matches('/') {
        "" => "index.html",
        path => path,
    };
    match page::file(path).zip(page::content_type(path)) {
        Some((contents, content_type)) => response(StatusCode::OK, content_type, Full::from(contents).boxed()),
        None => refusal(StatusCode::NOT_FOUND, "no such file"),
    }
}

async fn change_store(request: Request) -> Response {
    let Ok(body) = Limited::new(request.into_body(), MAX_MESSAGE_BYTES).collect().await else {
        return refusal(StatusCode::PAYLOAD_TOO_LARGE, "the message is too large, or was cut short");
    };
    use_store(move || store::save(&serde_json::from_slice(&body.to_bytes())?)).await
}

/// Answers with `{"result": …}` or `{"error": "…"}`. The work waits for the disk, so it is done on another thread.
async fn use_store<T: Serialize>(work: impl FnOnce() -> anyhow::Result<T> + Send + 'static) -> Response {
    let reply = tokio::task::spawn_blocking(|| match work() {
        Ok(result) => serde_json::json!({ "result": result }).to_string(),
        Err(error) => serde_json::json!({ "error": format!("{error:#}") }).to_string(),
    });
    match reply.await {
        Ok(reply) => response(StatusCode::OK, "application/json", Full::from(reply).boxed()),
        Err(_) => refusal(StatusCode::INTERNAL_SERVER_ERROR, "the store failed"),
    }
}

/// Stops the work on a message when it is dropped.
struct StopOnDrop {
    signals: Arc<Signals>,
}

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        self.signals.stop();
    }
}

/// Answers a message on a thread of its own, and streams the replies as they come.
async fn answer(shared: Arc<Shared>, request: Request) -> Response {
    let Ok(message) = Limited::new(request.into_body(), MAX_MESSAGE_BYTES).collect().await else {
        return refusal(StatusCode::PAYLOAD_TOO_LARGE, "the message is too large, or was cut short");
    };
    let permit = Arc::clone(&shared.permits).acquire_owned().await;
    let (sender, replies) = Channel::new(MAX_QUEUED_REPLIES);
    let signals = Arc::new(Signals::new());
    let stop = StopOnDrop { signals: Arc::clone(&signals) };
    let runtime = tokio::runtime::Handle::current();
    let work = move || {
        let sender = Mutex::new(sender);
        shared.api.answer(&message.to_bytes(), &signals, &|reply| {
            let mut sender = sender.lock().unwrap_or_else(PoisonError::into_inner);
            // This fails only if the page has hung up, and then the work is being stopped.
            let _ = runtime.block_on(sender.send_data(Bytes::from(reply)));
        });
        drop(permit);
    };
    if thread::Builder::new().stack_size(STACK_BYTES).spawn(work).is_err() {
        return refusal(StatusCode::SERVICE_UNAVAILABLE, "cannot start a thread");
    }
    let replies = replies.map_frame(move |reply| {
        // This makes the body own `stop`. When the page hangs up, the body is dropped and so the work stops.
        let _owned = &stop;
        reply
    });
    response(StatusCode::OK, "application/x-ndjson", replies.boxed())
}
