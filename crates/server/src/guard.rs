//! Keeps other web sites away from the game.
//!
//! A site can make a browser call a local port, but the call then carries the site's `Origin`. It can
//! also point its own name at this machine, but the call then carries that name as its `Host`.

use std::net::{IpAddr, SocketAddr};

use axum::extract::{ConnectInfo, Request, State};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use sprouts_game::host::Reach;

use crate::network::is_loopback;
use crate::visitor::Visitor;

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; font-src 'self'; \
                      connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

pub(crate) async fn guard(
    State(reach): State<Reach>,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    mut request: Request,
    next: Next,
) -> Response {
    let (visitor, cookie) = Visitor::of(request.headers(), peer, reach);
    // A request that another site has made comes without the cookie, and must not replace it.
    let is_own = request.headers().get("sec-fetch-dest").is_none_or(|purpose| purpose == "document")
        && request.method() == "GET";
    let sets_cookie = is_own
        && ["/", "/index.html", "/class.html", "/socket", "/room", "/class"].contains(&request.uri().path());
    request.extensions_mut().insert(visitor);
    let mut response = match objection(request.headers(), reach) {
        Some(objection) => (StatusCode::FORBIDDEN, objection).into_response(),
        None => {
            let mut response = next.run(request).await;
            response
                .headers_mut()
                .extend(cookie.filter(|_| sets_cookie).map(|cookie| (header::SET_COOKIE, cookie)));
            response
        }
    };
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "no-referrer"),
        (header::CACHE_CONTROL, "private, no-cache"),
    ] {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

fn objection(headers: &HeaderMap, reach: Reach) -> Option<&'static str> {
    let host = headers.get(header::HOST).and_then(|host| host.to_str().ok()).unwrap_or_default();
    let is_ours = host.parse::<Authority>().is_ok_and(|authority| {
        let name = authority.host().to_ascii_lowercase();
        match reach {
            // A visitor is known by a cookie there, which a browser does not send to another name.
            Reach::Public => true,
            // Nobody on the internet can own a name under `.local`.
            Reach::Network => {
                is_loopback(&name)
                    || name.ends_with(".local")
                    || name.trim_matches(['[', ']']).parse::<IpAddr>().is_ok()
            }
            _ => is_loopback(&name),
        }
    });
    if !is_ours || host.contains('@') {
        return Some("Sprouts does not answer to this host name. Use the address that it printed.\n");
    }
    let is_foreign = headers
        .get(header::ORIGIN)
        .is_some_and(|origin| ["http", "https"].iter().all(|scheme| *origin != format!("{scheme}://{host}")));
    is_foreign.then_some("Sprouts answers only its own page.\n")
}
