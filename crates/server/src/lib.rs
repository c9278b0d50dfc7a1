//! Serves the Sprouts page, and hosts the tables and rooms that it talks to.
//!
//! ```no_run
//! use sprouts_server::{Options, Server};
//!
//! let server = Server::bind(Options::new("sprouts-data".into()))?;
//! println!("http://localhost:{}", server.port());
//! server.run()?;
//! # Ok::<(), sprouts_server::ServerError>(())
//! ```

mod desk;
mod guard;
mod house;
mod lanes;
mod limits;
mod rooms;
mod routes;
mod socket;
mod solo;
mod store;
mod visitor;

use std::io;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::path::PathBuf;

use house::House;
use rooms::Database;
pub use rooms::network_addresses;
use sprouts_game::host::Reach;
use store::Store;

/// The port tried first. Sprouts was invented in 1967.
const DEFAULT_PORT: u16 = 19670;

/// How many ports from the default on are tried before the system is asked for any.
const NEARBY_PORTS: u16 = 10;

/// How to run a server.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// The folder for games and settings.
    pub data: PathBuf,
    /// The port, or 0 for any. With `None`, the default port or else a free one.
    pub port: Option<u16>,
    /// Listen on every network, and not on loopback alone.
    pub lan: bool,
    /// Fixes where spots are scattered and how computers play.
    pub seed: Option<u64>,
    /// Host it for the public at this address, where everyone is a visitor. `port` and `lan` then do not apply.
    pub public: Option<SocketAddr>,
}

impl Options {
    /// Loopback only, on the default port.
    pub fn new(data: PathBuf) -> Self {
        Self { data, port: None, lan: false, seed: None, public: None }
    }
}

/// Why a server did not start, or stopped.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ServerError {
    /// The port could not be had.
    #[error("cannot listen on port {0}: {1}")]
    Listen(u16, io::Error),
    /// The data folder could not be made or written.
    #[error("cannot keep games in {folder}: {1}", folder = .0.display())]
    Data(PathBuf, io::Error),
    /// A public server could not open its rooms. Any other does without them.
    #[error("cannot keep rooms in {folder}: {1}", folder = .0.display())]
    Rooms(PathBuf, String),
    /// The system refused a thread or a socket.
    #[error("the server stopped: {0}")]
    System(#[from] io::Error),
}

/// A server that has its port and its data folder, ready to run.
pub struct Server {
    listener: TcpListener,
    port: u16,
    store: Store,
    database: Result<Database, String>,
    options: Options,
}

impl Server {
    /// Takes the port and opens the data folder.
    pub fn bind(options: Options) -> Result<Self, ServerError> {
        let address = if options.lan { Ipv4Addr::UNSPECIFIED } else { Ipv4Addr::LOCALHOST };
        let listen =
            |port| TcpListener::bind((address, port)).map_err(|error| ServerError::Listen(port, error));
        let listener = match (options.public, options.port) {
            (Some(public), _) => {
                TcpListener::bind(public).map_err(|error| ServerError::Listen(public.port(), error))?
            }
            (None, Some(port)) => listen(port)?,
            (None, None) => (DEFAULT_PORT..DEFAULT_PORT + NEARBY_PORTS)
                .find_map(|port| listen(port).ok())
                .map_or_else(|| listen(0), Ok)?,
        };
        let store =
            Store::open(&options.data).map_err(|error| ServerError::Data(options.data.clone(), error))?;
        let database = match Database::open(&options.data) {
            Err(cause) if options.public.is_some() => return Err(ServerError::Rooms(options.data, cause)),
            database => database,
        };
        Ok(Self { port: listener.local_addr()?.port(), listener, store, database, options })
    }

    /// The port that it listens on.
    pub fn port(&self) -> u16 {
        self.port
    }

    /// Serves until the process is interrupted. Every move is on disk before it is shown.
    pub fn run(self) -> Result<(), ServerError> {
        let reach = match self.options {
            Options { public: Some(_), .. } => Reach::Public,
            Options { lan: true, .. } => Reach::Network,
            _ => Reach::Machine,
        };
        // Many systems allow only 1,024 open files unless they are asked.
        let _ = rlimit::increase_nofile_limit(2 * limits::CONNECTIONS as u64);
        self.listener.set_nonblocking(true)?;
        tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
            // Messages are small and a hand is waiting for each.
            let listener = axum::serve::ListenerExt::tap_io(
                tokio::net::TcpListener::from_std(self.listener)?,
                |stream| {
                    let _ = stream.set_nodelay(true);
                },
            );
            let app = routes::router(House::new(self.store, self.database, reach, self.options.seed).await);
            Ok(axum::serve(listener, app.into_make_service_with_connect_info::<SocketAddr>()).await?)
        })
    }
}
