//! HTTP: the page's files, and `POST /api` for its messages.
//!
//! Any site that the user visits can make the browser call this port. So a request must name this server as its host,
//! which a rebound domain does not, must not come from another origin, and needs the token to reach the engine.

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
use tokio::sync::{Semaphore, mpsc};
use tokio_stream::StreamExt;
use tokio_stream::wrappers::ReceiverStream;

use crate::page;
use crossroads::api::{Api, MAX_FILE_BYTES};
use crossroads::search::Signals;

const MAX_MESSAGE_BYTES: usize = MAX_FILE_BYTES + (1 << 10);
/// The messages that are answered at once. Others wait.
const MAX_MESSAGES: usize = 16;
/// Room for the search's deepest recursion, also in a debug build. Untouched pages cost nothing.
const STACK_BYTES: usize = 16 << 20;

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

struct Shared {
    api: Api,
    port: u16,
    token: String,
    turns: Arc<Semaphore>,
}

impl Server {
    pub fn new(listener: TcpListener, api: Api) -> io::Result<Self> {
        let mut random = [0; 16];
        getrandom::fill(&mut random).map_err(|error| io::Error::other(error.to_string()))?;
        let (port, token) = (listener.local_addr()?.port(), format!("{:032x}", u128::from_le_bytes(random)));
        Ok(Self { listener, shared: Arc::new(Shared { api, port, token, turns: Semaphore::new(MAX_MESSAGES).into() }) })
    }

    pub fn port(&self) -> u16 {
        self.shared.port
    }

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
        tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
            use axum::serve::ListenerExt;
            // Replies are small, and each is awaited.
            let listener = tokio::net::TcpListener::from_std(listener)?.tap_io(|stream| _ = stream.set_nodelay(true));
            axum::serve(listener, router).await
        })
    }
}

impl Shared {
    /// Why the request is refused, if it is.
    fn objection(&self, request: &Request) -> Option<(StatusCode, &'static str)> {
        let text = |name| request.headers().get(name).map(|value| value.to_str().unwrap_or_default());
        let is_ours = |host: &str| {
            let (name, port) = host.split_once(':').unwrap_or((host, "80"));
            matches!(name, "127.0.0.1" | "localhost") && port.parse() == Ok(self.port)
        };
        let length = text(header::CONTENT_LENGTH).and_then(|length| length.parse::<u64>().ok());
        let token = text(header::AUTHORIZATION).and_then(|value| value.strip_prefix("Bearer "));
        if !text(header::HOST).is_some_and(is_ours) {
            Some((StatusCode::FORBIDDEN, "this server answers only as 127.0.0.1 or localhost"))
        } else if text(header::ORIGIN).is_some_and(|origin| !origin.strip_prefix("http://").is_some_and(is_ours)) {
            Some((StatusCode::FORBIDDEN, "this server answers only its own page"))
        } else if request.uri().path() == "/api" && token != Some(&self.token) {
            Some((StatusCode::FORBIDDEN, "the token is missing, or is from an earlier run"))
        } else if length > Some(MAX_MESSAGE_BYTES as u64) {
            Some((StatusCode::PAYLOAD_TOO_LARGE, "the message is too large"))
        } else {
            None
        }
    }
}

async fn guard(State(shared): State<Arc<Shared>>, request: Request, next: Next) -> Response {
    let mut response = match shared.objection(&request) {
        Some(objection) => objection.into_response(),
        None => next.run(request).await,
    };
    response.headers_mut().extend(HEADERS.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}

async fn file(uri: Uri) -> Response {
    let path = match uri.path().trim_start_matches('/') {
        "" => "index.html",
        path => path,
    };
    let kind = match path.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    match page::file(path) {
        Some(text) => ([(header::CONTENT_TYPE, kind)], text).into_response(),
        None => (StatusCode::NOT_FOUND, "no such file").into_response(),
    }
}

/// Stops the work when its replies are dropped, as they are when the page hangs up.
struct StopOnDrop(Arc<Signals>);

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        self.0.stop();
    }
}

async fn answer(State(shared): State<Arc<Shared>>, message: Bytes) -> Response {
    let turn = Arc::clone(&shared.turns).acquire_owned().await;
    let (sender, replies) = mpsc::channel(64);
    let signals = Arc::new(Signals::new());
    let stop = StopOnDrop(Arc::clone(&signals));
    let work = move || {
        shared.api.answer(&message, &signals, &|reply| _ = sender.blocking_send(reply));
        drop(turn);
    };
    if thread::Builder::new().stack_size(STACK_BYTES).spawn(work).is_err() {
        return (StatusCode::SERVICE_UNAVAILABLE, "cannot start a thread").into_response();
    }
    let replies = ReceiverStream::new(replies).map(move |reply| {
        let _held_by_the_stream = &stop;
        Ok::<_, Infallible>(reply)
    });
    ([(header::CONTENT_TYPE, "application/x-ndjson")], Body::from_stream(replies)).into_response()
}
