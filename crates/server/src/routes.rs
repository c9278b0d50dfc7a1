//! The page's files, its sockets, and the health check.

use std::sync::Arc;

use axum::extract::State;
use axum::extract::ws::{WebSocket, WebSocketUpgrade};
use axum::http::{StatusCode, Uri, header};
use axum::middleware::from_fn_with_state;
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::get;
use axum::{Extension, Router};
use sprouts_game::host::{Answer, Solo};

use crate::app::App;
use crate::guard::guard;
use crate::hub::Connection;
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
        .route("/inbox", get(async |app, visitor, upgrade| connect(app, visitor, upgrade, to_inbox)))
        .route("/class", get(async |app, visitor, upgrade| connect(app, visitor, upgrade, to_class)))
        // An address that a child can type.
        .route("/join", get(async || Redirect::to("./?class")))
        .fallback(get(file))
        .layer(from_fn_with_state(app.reach, guard))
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

/// Talks with a page that was let in, after telling it what comes first. One that was not is told why.
async fn serve(
    mut socket: WebSocket,
    visitor: &Visitor,
    entry: Result<(Connection, Option<Answer>), Answer>,
) {
    match entry {
        Ok((connection, first)) => {
            if let Some(first) = first {
                socket::tell(&mut socket, first).await;
            }
            socket::talk(socket, connection, visitor).await;
        }
        Err(refusal) => drop(socket::tell(&mut socket, refusal).await),
    }
}

async fn to_tab(socket: WebSocket, app: Arc<App>, visitor: Visitor, _pass: Pass) {
    serve(socket, &visitor, app.open_tab(&visitor).await.map(|connection| (connection, None))).await;
}

async fn to_inbox(socket: WebSocket, app: Arc<App>, visitor: Visitor, _pass: Pass) {
    let entry = async { Ok((app.lobby()?.open_inbox(app.caller(&visitor)).await?, None)) };
    serve(socket, &visitor, entry.await).await;
}

async fn to_room(mut socket: WebSocket, app: Arc<App>, visitor: Visitor, pass: Pass) {
    let Some(message) = socket::first_message(&mut socket).await else { return };
    let entry = async { app.lobby()?.enter(&message, app.caller(&visitor), &pass).await };
    serve(socket, &visitor, entry.await.map(|(connection, invitation)| (connection, Some(invitation)))).await;
}

async fn to_class(mut socket: WebSocket, app: Arc<App>, visitor: Visitor, pass: Pass) {
    let Some(message) = socket::first_message(&mut socket).await else { return };
    let entry = async { app.class_door()?.enter(&message, (&visitor, app.caller(&visitor)), &pass).await };
    serve(socket, &visitor, entry.await).await;
}
