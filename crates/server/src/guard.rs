//! Keeps other web sites away from the game.
//!
//! A site can make a browser call a local port, but the call then carries the site's `Origin`. It can
//! also point its own name at this machine, but the call then carries that name as its `Host`.

use std::net::IpAddr;

use axum::extract::{Request, State};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; font-src 'self'; \
                      connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

pub(crate) async fn guard(State(lan): State<bool>, request: Request, next: Next) -> Response {
    let mut response = match objection(request.headers(), lan) {
        Some(objection) => (StatusCode::FORBIDDEN, objection).into_response(),
        None => next.run(request).await,
    };
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "no-referrer"),
        (header::CACHE_CONTROL, "no-cache"),
    ] {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

fn objection(headers: &HeaderMap, lan: bool) -> Option<&'static str> {
    let host = headers.get(header::HOST).and_then(|host| host.to_str().ok()).unwrap_or_default();
    let is_ours = host.parse::<Authority>().is_ok_and(|authority| {
        let name = authority.host().to_ascii_lowercase();
        match name.trim_matches(['[', ']']).parse::<IpAddr>() {
            Ok(address) => lan || address.is_loopback(),
            // Nobody on the internet can own a name under `.local`.
            Err(_) => name == "localhost" || (lan && name.ends_with(".local")),
        }
    });
    if !is_ours || host.contains('@') {
        return Some("Sprouts does not answer to this host name. Use the address that it printed.\n");
    }
    let is_foreign = headers.get(header::ORIGIN).is_some_and(|origin| *origin != format!("http://{host}"));
    is_foreign.then_some("Sprouts answers only its own page.\n")
}
