//! Where this machine can be reached.

use std::net::{IpAddr, Ipv4Addr, TcpStream};
use std::time::Duration;

/// The addresses of this machine on its networks, the likeliest first.
pub fn network_addresses() -> Vec<IpAddr> {
    let cards = if_addrs::get_if_addrs().unwrap_or_default();
    let mut addresses: Vec<IpAddr> = cards
        .iter()
        .filter(|card| !card.is_loopback() && card.ip().is_ipv4())
        .map(|card| card.ip())
        .collect();
    // Home routers hand out 192.168, while containers and tunnels mostly take the other private ranges.
    addresses.sort_by_key(
        |address| !matches!(address, IpAddr::V4(address) if address.octets()[..2] == [192, 168]),
    );
    addresses
}

pub(crate) fn is_loopback(host: &str) -> bool {
    host == "localhost"
        || host.trim_matches(['[', ']']).parse().is_ok_and(|address: IpAddr| address.is_loopback())
}

/// Windows and macOS let one program listen on loopback where another listens on every address. The page would then
/// reach the wrong one.
pub(crate) fn would_be_shared(port: u16) -> bool {
    // Windows takes seconds to say that nobody is there.
    let (address, patience) = ((Ipv4Addr::LOCALHOST, port).into(), Duration::from_millis(50));
    cfg!(not(target_os = "linux")) && TcpStream::connect_timeout(&address, patience).is_ok()
}
