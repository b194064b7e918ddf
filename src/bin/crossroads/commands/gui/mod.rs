//! `crossroads gui`: serves the page, with the native engine behind it.

mod followed_file;
mod server;
mod store;

use std::io::{self, Write};
use std::net::{Ipv4Addr, TcpListener};
use std::path::PathBuf;
use std::process::ExitCode;
use std::thread;

use anyhow::{Context, Error};
use crossroads::api::Api;

use self::followed_file::FollowedFile;
use self::server::Server;
use crate::tablebase_flag::TablebaseFlag;

/// A browser keeps the page's settings by address, so the server takes the same port whenever it is free.
const USUAL_PORT: u16 = 6868;
const HASH_MIB: usize = 256;

/// Play, learn and analyse in a browser
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  crossroads gui\n  crossroads gui match.pgn --port 8080 --no-open")]
pub struct Args {
    /// Games to list. The page follows the file as it grows
    #[arg(value_name = "FILE.pgn")]
    file: Option<PathBuf>,
    /// The port to listen on; 0 is any free one [default: 6868, if it is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Only print the address, and do not open a browser
    #[arg(long)]
    no_open: bool,
    #[command(flatten)]
    tablebase: TablebaseFlag,
}

pub fn run(args: Args) -> Result<ExitCode, Error> {
    let threads = thread::available_parallelism().map_or(1, usize::from);
    let mut api = Api::new(threads, HASH_MIB, args.tablebase.open()?);
    if let Some(path) = args.file {
        api.serve(FollowedFile::open(path.clone()).with_context(|| format!("cannot read {}", path.display()))?);
    }
    let server = host(api, Hosting { port: args.port, opens_browser: !args.no_open }, "--port")?;
    note(format_args!("Serving this computer only. Press Ctrl-C to stop."));
    server.run()?;
    Ok(ExitCode::SUCCESS)
}

/// Where the page is served, and how the user gets to it.
#[derive(Clone, Copy)]
pub struct Hosting {
    /// `None` is the usual port if it is free, and otherwise any.
    pub port: Option<u16>,
    pub opens_browser: bool,
}

/// Takes a port and prints the page's address. The caller runs the server. `port_flag` is how a user chooses a port.
pub fn host(api: Api, hosting: Hosting, port_flag: &str) -> Result<Server, Error> {
    let server = Server::new(listen(hosting.port, port_flag)?, api)?;
    let address = server.address();
    writeln!(io::stdout(), "{address}")?;
    if hosting.opens_browser {
        // Some browsers do not return until they are closed.
        thread::spawn(move || {
            if open::that(address).is_err() {
                note(format_args!("No browser would open: paste the address into one."));
            }
        });
    }
    Ok(server)
}

/// Prints a line for the user. A closed standard error is no reason to stop serving.
fn note(text: std::fmt::Arguments) {
    let _ = writeln!(io::stderr(), "{text}");
}

fn listen(port: Option<u16>, port_flag: &str) -> Result<TcpListener, Error> {
    let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
    match port {
        Some(port) => {
            bind(port).with_context(|| format!("cannot listen on port {port}; choose another with {port_flag}"))
        }
        None => bind(USUAL_PORT).or_else(|_| bind(0)).context("cannot listen on any port"),
    }
}
