//! `sprouts play` and `sprouts serve`.

use std::net::SocketAddr;
use std::path::PathBuf;

use sprouts_server::{Listen, Options, Server};

use sprouts_shell::Failure;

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
}

fn options(data: Option<PathBuf>) -> Result<Options, Failure> {
    let data = data.or_else(|| Some(dirs::data_dir()?.join("sprouts")));
    Ok(Options::new(data.ok_or(Failure::failed("you have no data folder, so name one with --data"))?))
}

pub(crate) fn serve(ServeArgs { mut listen, data }: ServeArgs) -> Result<(), Failure> {
    let mut options = options(data)?;
    options.listen = Listen::Public(listen);
    let server = Server::bind(options).map_err(Failure::failed)?;
    listen.set_port(server.port());
    print(format_args!("Sprouts is at http://{listen}/"))?;
    server.run().map_err(Failure::failed)
}

pub(crate) fn run(args: Args) -> Result<(), Failure> {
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
