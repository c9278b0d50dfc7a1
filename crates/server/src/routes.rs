//! The page's files, its sockets, and the health check.

use std::sync::Arc;

use axum::extract::State;
use axum::extract::ws::{WebSocket, WebSocketUpgrade};
use axum::http::{StatusCode, Uri, header};
use axum::middleware::from_fn_with_state;
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Extension, Router};
use sprouts_game::host::{Answer, Table};

use crate::guard::guard;
use crate::house::House;
use crate::limits::Pass;
use crate::socket;
use crate::visitor::Visitor;

/// A message past this is not even read to its end. Shorter ones that are too long keep their socket.
const MAX_MESSAGE: usize = 2 * Table::MAX_COMMAND;

/// The usual 128 KiB would be most of the memory of a quiet connection.
const READ_BUFFER: usize = 4096;

pub(crate) fn router(house: Arc<House>) -> Router {
    Router::new()
        .route("/health", get(async || "ok\n"))
        .route("/socket", get(async |house, visitor, upgrade| connect(house, visitor, upgrade, to_table)))
        .route("/room", get(async |house, visitor, upgrade| connect(house, visitor, upgrade, to_room)))
        .fallback(get(file))
        .layer(from_fn_with_state(house.rooms.reach, guard))
        .with_state(house)
}

async fn file(uri: Uri) -> Response {
    match sprouts_page::file(if uri.path() == "/" {
        "index.html"
    } else {
        uri.path().trim_start_matches('/')
    }) {
        Some((media_type, bytes)) => ([(header::CONTENT_TYPE, media_type)], bytes).into_response(),
        None => (StatusCode::NOT_FOUND, "There is no such page.\n").into_response(),
    }
}

fn connect<F: Future<Output = ()> + Send + 'static>(
    State(house): State<Arc<House>>,
    Extension(visitor): Extension<Visitor>,
    upgrade: WebSocketUpgrade,
    serve: fn(WebSocket, Arc<House>, Visitor, Pass) -> F,
) -> Response {
    let Some(pass) = house.turnstile.admit(visitor.address) else {
        return (StatusCode::SERVICE_UNAVAILABLE, "Too many pages are open.\n").into_response();
    };
    let upgrade =
        upgrade.max_message_size(MAX_MESSAGE).max_frame_size(MAX_MESSAGE).read_buffer_size(READ_BUFFER);
    upgrade.on_upgrade(move |socket| serve(socket, house, visitor, pass))
}

async fn to_table(mut socket: WebSocket, house: Arc<House>, visitor: Visitor, _pass: Pass) {
    match house.visit(&visitor).await {
        Ok(mut visit) => {
            socket::talk(socket, &mut visit, &visitor).await;
            House::leave(visit).await;
        }
        Err(cause) => drop(socket::tell(&mut socket, Answer::error(&cause)).await),
    }
}

async fn to_room(mut socket: WebSocket, house: Arc<House>, visitor: Visitor, pass: Pass) {
    let Some(message) = socket::first_message(&mut socket).await else { return };
    match house.rooms.enter(&message, &visitor.name, &pass).await {
        Ok((mut visit, invitation)) => {
            socket::tell(&mut socket, invitation).await;
            socket::talk(socket, &mut visit, &visitor).await;
        }
        Err(refusal) => drop(socket::tell(&mut socket, refusal).await),
    }
}
