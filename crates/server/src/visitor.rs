//! Who is calling. A browser is known by a secret token in a cookie, which no script can read and which is stored nowhere else.

use std::net::{IpAddr, Ipv6Addr, SocketAddr};

use axum::http::{HeaderMap, HeaderValue, header};
use sprouts_game::host::Reach;

use crate::chance::{fingerprint, secret};

const COOKIE: &str = "sprouts_visitor";

/// The longest that browsers keep a cookie. Each visit starts it again.
const MAX_AGE: u64 = 400 * 24 * 60 * 60;

const TOKEN_BYTES: usize = 32;

#[derive(Clone)]
pub(crate) struct Visitor {
    /// A hash of the token, in hexadecimal.
    pub(crate) name: String,
    /// `None` for the machine itself.
    pub(crate) address: Option<IpAddr>,
    /// Whether this is the person who started the program, whose games are those of the data folder.
    pub(crate) is_owner: bool,
}

impl Visitor {
    /// The visitor, who gets a new token if they bring none, and the cookie to send back.
    pub(crate) fn of(headers: &HeaderMap, peer: SocketAddr, reach: Reach) -> (Self, Option<HeaderValue>) {
        let text = |name: &str| {
            headers.get_all(name).iter().filter_map(|value| value.to_str().ok()).collect::<Vec<_>>()
        };
        let cookies = text(header::COOKIE.as_str()).into_iter().flat_map(|cookies| cookies.split(';'));
        let mut tokens = cookies.filter_map(|cookie| cookie.trim().strip_prefix(COOKIE)?.strip_prefix('='));
        let token = tokens.find(|token| {
            token.len() == 2 * TOKEN_BYTES && token.bytes().all(|byte| byte.is_ascii_hexdigit())
        });
        let token = token.map_or_else(secret::<TOKEN_BYTES>, String::from);

        // Only a proxy close by is believed, and only for the last address, which it has seen itself.
        let peer = peer.ip().to_canonical();
        let is_proxy = reach == Reach::Public
            && (peer.is_loopback() || matches!(peer, IpAddr::V4(peer) if peer.is_private()));
        let forwarded =
            text("x-forwarded-for").last().and_then(|list| list.rsplit(',').next()?.trim().parse().ok());
        let address = match forwarded.filter(|_| is_proxy).unwrap_or(peer).to_canonical() {
            address if address.is_loopback() => None,
            // A household has a whole block of these.
            IpAddr::V6(address) => Some(Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into()),
            address => Some(address),
        };
        let secure = if is_proxy && text("x-forwarded-proto") == ["https"] { "; Secure" } else { "" };
        let cookie = format!("{COOKIE}={token}; Max-Age={MAX_AGE}; HttpOnly; SameSite=Lax{secure}");
        let visitor = Self {
            name: fingerprint(&token),
            address,
            is_owner: reach != Reach::Public && peer.is_loopback(),
        };
        (visitor, cookie.parse().ok())
    }
}

#[test]
fn only_the_machine_itself_owns_the_data_folder() {
    let forged = HeaderMap::from_iter([(
        "x-forwarded-for".parse().unwrap(),
        HeaderValue::from_static("127.0.0.1, ::ffff:192.0.2.7"),
    )]);
    let visitor = |peer: &str, reach| Visitor::of(&forged, peer.parse().unwrap(), reach).0;
    assert!(visitor("127.0.0.1:1", Reach::Network).is_owner);
    assert!(
        !visitor("192.168.0.2:1", Reach::Network).is_owner && !visitor("127.0.0.1:1", Reach::Public).is_owner
    );
    assert_eq!(visitor("127.0.0.1:1", Reach::Public).address, Some([192, 0, 2, 7].into()));
    assert_eq!(visitor("198.51.100.1:1", Reach::Public).address, Some([198, 51, 100, 1].into()));
}
