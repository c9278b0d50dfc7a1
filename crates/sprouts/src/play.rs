//! `sprouts play` and `sprouts serve`.

use std::net::SocketAddr;
use std::path::PathBuf;

use sprouts_server::{Listen, Options, Server};

use sprouts_shell::Failure;

use crate::log;
use crate::terminal::{print, tell};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Listen on this port, or on any free one with 0 [default: 19670, or a free one if that is busy]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Do not open a browser
    #[arg(long)]
    no_open: bool,
    /// Let other devices on your network join your rooms, and play games of their own
    #[arg(long)]
    lan: bool,
    /// Keep games and settings here [default: "sprouts" in your data folder]
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
    /// Fix where dots are scattered and how computers play
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
}

#[derive(clap::Args)]
#[command(after_help = "Example:\n  sprouts serve --listen 127.0.0.1:8080 --data /var/lib/sprouts")]
pub(crate) struct ServeArgs {
    /// Where to listen, for a proxy that adds TLS
    #[arg(long, value_name = "ADDRESS:PORT")]
    listen: SocketAddr,
    /// Keep rooms and visitors' games here [default: "sprouts" in your data folder]
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
    /// Write a structured log to standard error. It has no token, name or address
    #[arg(long, value_name = "FORM")]
    log: Option<log::Form>,
    /// Serve /metrics for Prometheus at this address, which should not be public
    #[arg(long, value_name = "ADDRESS:PORT")]
    metrics: Option<SocketAddr>,
    /// Refuse new rooms while this many are open [default: 2000]
    #[arg(long, value_name = "N")]
    max_rooms: Option<usize>,
}

pub(crate) fn data_folder(given: Option<PathBuf>) -> Result<PathBuf, Failure> {
    let data = given.or_else(|| Some(dirs::data_dir()?.join("sprouts")));
    data.ok_or(Failure::failed("you have no data folder, so name one with --data"))
}

fn options(data: Option<PathBuf>) -> Result<Options, Failure> {
    let mut options = Options::new(data_folder(data)?);
    options.stops_on_signals = true;
    Ok(options)
}

pub(crate) fn serve(
    ServeArgs { mut listen, data, log, metrics, max_rooms }: ServeArgs,
) -> Result<(), Failure> {
    log::start(log);
    let mut options = options(data)?;
    (options.listen, options.metrics) = (Listen::Public(listen), metrics);
    options.max_rooms = max_rooms.unwrap_or(options.max_rooms);
    let server = Server::bind(options).map_err(Failure::failed)?;
    listen.set_port(server.port());
    let metrics =
        server.metrics_address().map(|address| format!("\nIts metrics are at http://{address}/metrics"));
    print(format_args!("Sprouts is at http://{listen}/{}", metrics.unwrap_or_default()))?;
    server.run().map_err(Failure::failed)
}

pub(crate) fn run(args: Args) -> Result<(), Failure> {
    log::start(None);
    let mut options = options(args.data)?;
    options.listen = if args.lan { Listen::Network(args.port) } else { Listen::Machine(args.port) };
    options.seed = args.seed;
    let server = Server::bind(options).map_err(Failure::failed)?;

    let address = format!("http://127.0.0.1:{}/", server.port());
    print(format_args!("Sprouts is at {address}"))?;
    if args.lan {
        for address in sprouts_server::network_addresses() {
            tell(format_args!("On your network it is at http://{address}:{}/", server.port()));
        }
    }
    tell("Press Ctrl-C to stop. Your game is saved as you play.");
    if !args.no_open {
        // Some launchers do not return until the browser closes.
        std::thread::spawn(move || {
            if open::that(&address).is_err() {
                tell(format_args!("No browser could be opened, so visit {address} yourself."));
            }
        });
    }
    server.run().map_err(Failure::failed)
}
