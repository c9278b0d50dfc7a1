use std::error::Error;
use std::fmt::Display;
use std::net::{IpAddr, SocketAddr};
use std::path::PathBuf;

use sprouts_server::{Listen, Options, Server, ServerError, network_addresses};

calls! {
    Options::new(data: PathBuf) -> Options;
    Server::bind(options: Options) -> Result<Server, ServerError>;
    Server::port(it: &Server) -> u16;
    Server::run(it: Server) -> Result<(), ServerError>;
    network_addresses() -> Vec<IpAddr>;
}

fields! {
    Options { data: PathBuf, listen: Listen, seed: Option<u64> }
}

variants! {
    Listen = Listen::Machine { 0: Option<u16> }
    Listen = Listen::Network { 0: Option<u16> }
    Listen = Listen::Public { 0: SocketAddr }
    ServerError = ServerError::Listen { 0: u16, 1: std::io::Error }
    ServerError = ServerError::Data { 0: PathBuf, 1: std::io::Error }
    ServerError = ServerError::Rooms { 0: PathBuf, 1: String }
    ServerError = ServerError::System { 0: std::io::Error }
}

implements! {
    ServerError: [Error + Display + From<std::io::Error>];
}
