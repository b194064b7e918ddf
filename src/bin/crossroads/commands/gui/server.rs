//! The HTTP server. It serves the page's files, and answers the page's messages at `POST /api`.
//!
//! Any site that the user visits can make the browser call this port, so there are three guards. A request must name
//! this server as its host, which defeats DNS rebinding. It must not come from another origin. And to reach the
//! engine, it must carry the token that is in the address that we print.

use std::convert::Infallible;
use std::net::TcpListener;
use std::sync::Arc;
use std::{io, thread};

use axum::Router;
use axum::body::{Body, Bytes};
use axum::extract::{DefaultBodyLimit, Request, State};
use axum::http::header::{self, HeaderName};
use axum::http::{HeaderValue, StatusCode, Uri};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::serve::ListenerExt;
use crossroads::api::{Api, MAX_FILE_BYTES};
use crossroads::search::Signals;
use mime_guess::mime;
use tokio::sync::{Semaphore, mpsc};
use tokio_stream::StreamExt;
use tokio_stream::wrappers::ReceiverStream;

use crate::page;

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

    pub fn port(&self) -> u16 {
        self.shared.port
    }

    /// The address of the page, with the token that lets it reach the engine.
    pub fn address(&self) -> String {
        format!("http://127.0.0.1:{}/?token={}", self.shared.port, self.shared.token)
    }

    /// Serves until the process is ended.
    pub fn run(self) -> io::Result<()> {
        let Self { listener, shared } = self;
        let router = Router::new()
            .route("/api", post(answer).layer(DefaultBodyLimit::max(MAX_MESSAGE_BYTES)))
            .fallback_service(get(file))
            .layer(middleware::from_fn_with_state(Arc::clone(&shared), guard))
            .with_state(shared);
        listener.set_nonblocking(true)?;
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        runtime.block_on(async {
            let listener = tokio::net::TcpListener::from_std(listener)?.tap_io(|stream| {
                // Replies are small and the page waits for each, so Nagle's algorithm would only delay them.
                let _ = stream.set_nodelay(true);
            });
            axum::serve(listener, router).await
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
        if request.uri().path() == "/api" && token != Some(&self.token) {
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

/// Runs around every handler: it refuses foreign requests, and adds the common headers to the response.
async fn guard(State(shared): State<Arc<Shared>>, request: Request, next: Next) -> Response {
    let mut response = match shared.check(&request) {
        Ok(()) => next.run(request).await,
        Err(refusal) => refusal.into_response(),
    };
    for (name, value) in HEADERS {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

/// Serves one of the page's files.
async fn file(uri: Uri) -> Response {
    let path = match uri.path().trim_start_matches('/') {
        "" => "index.html",
        path => path,
    };
    match page::file(path) {
        Some(contents) => ([(header::CONTENT_TYPE, content_type(path))], contents).into_response(),
        None => (StatusCode::NOT_FOUND, "no such file").into_response(),
    }
}

fn content_type(path: &str) -> String {
    let mime = mime_guess::from_path(path).first_or_octet_stream();
    if mime.type_() == mime::TEXT { format!("{mime}; charset=utf-8") } else { mime.to_string() }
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
async fn answer(State(shared): State<Arc<Shared>>, message: Bytes) -> Response {
    let permit = Arc::clone(&shared.permits).acquire_owned().await;
    let (sender, receiver) = mpsc::channel(MAX_QUEUED_REPLIES);
    let signals = Arc::new(Signals::new());
    let stop = StopOnDrop { signals: Arc::clone(&signals) };
    let work = move || {
        shared.api.answer(&message, &signals, &|reply| {
            // This fails only if the page has hung up, and then the work is being stopped.
            let _ = sender.blocking_send(reply);
        });
        drop(permit);
    };
    if thread::Builder::new().stack_size(STACK_BYTES).spawn(work).is_err() {
        return (StatusCode::SERVICE_UNAVAILABLE, "cannot start a thread").into_response();
    }
    let replies = ReceiverStream::new(receiver).map(move |reply| {
        // This makes the stream own `stop`. When the page hangs up, the stream is dropped and so the work stops.
        let _owned = &stop;
        Ok::<_, Infallible>(reply)
    });
    ([(header::CONTENT_TYPE, "application/x-ndjson")], Body::from_stream(replies)).into_response()
}
