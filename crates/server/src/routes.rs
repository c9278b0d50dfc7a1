//! The page's files, its sockets, and the health check.

use std::sync::Arc;

use axum::extract::State;
use axum::extract::ws::{WebSocket, WebSocketUpgrade};
use axum::http::{StatusCode, Uri, header};
use axum::middleware::from_fn_with_state;
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Extension, Router};
use sprouts_game::host::Solo;

use crate::app::App;
use crate::guard::guard;
use crate::limits::Pass;
use crate::socket;
use crate::visitor::Visitor;

/// A message past this is not even read to its end. Shorter ones that are too long keep their socket.
const MAX_MESSAGE: usize = 2 * Solo::MAX_COMMAND;

/// The usual 128 KiB would be most of the memory of a quiet connection.
const READ_BUFFER: usize = 4096;

pub(crate) fn router(app: Arc<App>) -> Router {
    Router::new()
        .route("/health", get(async || "ok\n"))
        .route("/socket", get(async |app, visitor, upgrade| connect(app, visitor, upgrade, to_tab)))
        .route("/room", get(async |app, visitor, upgrade| connect(app, visitor, upgrade, to_room)))
        .fallback(get(file))
        .layer(from_fn_with_state(app.lobby.reach, guard))
        .with_state(app)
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
    State(app): State<Arc<App>>,
    Extension(visitor): Extension<Visitor>,
    upgrade: WebSocketUpgrade,
    serve: fn(WebSocket, Arc<App>, Visitor, Pass) -> F,
) -> Response {
    let Some(pass) = app.admissions.admit(visitor.address) else {
        return (StatusCode::SERVICE_UNAVAILABLE, "Too many pages are open.\n").into_response();
    };
    let upgrade =
        upgrade.max_message_size(MAX_MESSAGE).max_frame_size(MAX_MESSAGE).read_buffer_size(READ_BUFFER);
    upgrade.on_upgrade(move |socket| serve(socket, app, visitor, pass))
}

async fn to_tab(mut socket: WebSocket, app: Arc<App>, visitor: Visitor, _pass: Pass) {
    match app.open_tab(&visitor).await {
        Ok(connection) => socket::talk(socket, connection, &visitor).await,
        Err(refusal) => drop(socket::tell(&mut socket, refusal).await),
    }
}

async fn to_room(mut socket: WebSocket, app: Arc<App>, visitor: Visitor, pass: Pass) {
    let Some(message) = socket::first_message(&mut socket).await else { return };
    match app.lobby.enter(&message, app.caller(&visitor), &pass).await {
        Ok((connection, invitation)) => {
            socket::tell(&mut socket, invitation).await;
            socket::talk(socket, connection, &visitor).await;
        }
        Err(refusal) => drop(socket::tell(&mut socket, refusal).await),
    }
}
