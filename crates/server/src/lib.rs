//! Serves the Sprouts page, and hosts the sessions, rooms and classes that it talks to.
//!
//! ```no_run
//! use sprouts_server::{Options, Server};
//!
//! let server = Server::bind(Options::new("sprouts-data".into()))?;
//! println!("http://localhost:{}", server.port());
//! server.run()?;
//! # Ok::<(), sprouts_server::ServerError>(())
//! ```

mod app;
mod chance;
mod classes;
mod database;
mod folder;
mod guard;
mod hub;
mod invitation;
mod limits;
mod network;
mod quota;
mod rooms;
mod routes;
mod services;
mod socket;
mod tab;
mod visitor;
mod workers;

use std::io;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::path::PathBuf;

use app::App;
use database::{Database, DatabaseError};
use folder::Folder;
pub use network::network_addresses;
use sprouts_game::host::Reach;

/// The port tried first. Sprouts was invented in 1967.
const DEFAULT_PORT: u16 = 19670;

/// How many ports from the default on are tried before the system is asked for any.
const NEARBY_PORTS: u16 = 10;

/// Where a server listens. A port of 0 is any, and `None` is the default port or else a free one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Listen {
    /// On loopback alone.
    Machine(Option<u16>),
    /// On every network of this machine.
    Network(Option<u16>),
    /// For the public at this address, where everyone is a visitor.
    Public(SocketAddr),
}

/// How to run a server.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// The folder for games and settings.
    pub data: PathBuf,
    /// Where to listen.
    pub listen: Listen,
    /// Fixes where spots are scattered and how computers play.
    pub seed: Option<u64>,
}

impl Options {
    /// Loopback only, on the default port.
    pub fn new(data: PathBuf) -> Self {
        Self { data, listen: Listen::Machine(None), seed: None }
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
    folder: Folder,
    database: Result<Database, DatabaseError>,
    reach: Reach,
    seed: Option<u64>,
}

impl Server {
    /// Takes the port and opens the data folder.
    pub fn bind(options: Options) -> Result<Self, ServerError> {
        let (reach, address, port) = match options.listen {
            Listen::Machine(port) => (Reach::Machine, Ipv4Addr::LOCALHOST.into(), port),
            Listen::Network(port) => (Reach::Network, Ipv4Addr::UNSPECIFIED.into(), port),
            Listen::Public(public) => (Reach::Public, public.ip(), Some(public.port())),
        };
        let listen =
            |port| TcpListener::bind((address, port)).map_err(|error| ServerError::Listen(port, error));
        let listener = match port {
            Some(port) => listen(port)?,
            None => (DEFAULT_PORT..DEFAULT_PORT + NEARBY_PORTS)
                .find_map(|port| listen(port).ok())
                .map_or_else(|| listen(0), Ok)?,
        };
        let folder =
            Folder::open(&options.data).map_err(|error| ServerError::Data(options.data.clone(), error))?;
        let database = match Database::open(&options.data) {
            Err(cause) if reach == Reach::Public => {
                return Err(ServerError::Rooms(options.data, cause.to_string()));
            }
            database => database,
        };
        Ok(Self {
            port: listener.local_addr()?.port(),
            listener,
            folder,
            database,
            reach,
            seed: options.seed,
        })
    }

    /// The port that it listens on.
    pub fn port(&self) -> u16 {
        self.port
    }

    /// Serves until the process is interrupted. That is safe at any time, as a move is stored before it is shown.
    pub fn run(self) -> Result<(), ServerError> {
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
            let app = routes::router(App::new(self.folder, self.database, self.reach, self.seed).await);
            Ok(axum::serve(listener, app.into_make_service_with_connect_info::<SocketAddr>()).await?)
        })
    }
}
