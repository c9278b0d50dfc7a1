//! A WebSocket that keeps no copy of what it has sent.

use std::time::Duration;

use axum::body::Body;
use axum::extract::Request;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use bytes::Buf;
use futures_util::{SinkExt, StreamExt};
use hyper::upgrade::Upgraded;
use hyper_util::rt::TokioIo;
use sprouts_game::host::Solo;
use tokio::io::AsyncWriteExt;
use tokio::time::timeout;
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::handshake::server::create_response_with_body;
use tokio_tungstenite::tungstenite::protocol::frame::FrameHeader;
use tokio_tungstenite::tungstenite::protocol::frame::coding::{CloseCode, Data, OpCode};
use tokio_tungstenite::tungstenite::protocol::{CloseFrame, Role, WebSocketConfig};
pub(crate) use tokio_tungstenite::tungstenite::{Error, Message, Utf8Bytes};

/// A message past this is not even read to its end. Shorter ones that are too long keep their socket.
const MAX_MESSAGE: usize = 2 * Solo::MAX_COMMAND;

/// The usual 128 KiB would be most of the memory of a quiet connection.
const READ_BUFFER: usize = 4096;

/// How long a page may take to receive one event, or to say what it has come for.
pub(crate) const PATIENCE: Duration = Duration::from_secs(30);

pub(crate) struct WebSocket(WebSocketStream<TokioIo<Upgraded>>);

/// Answers a request for a socket, and then serves that.
pub(crate) fn upgrade<F: Future<Output = ()> + Send>(
    mut request: Request,
    serve: impl FnOnce(WebSocket) -> F + Send + 'static,
) -> Response {
    let Ok(response) = create_response_with_body(&request, Body::empty) else {
        return (StatusCode::BAD_REQUEST, "This address is for a WebSocket.\n").into_response();
    };
    let (upgrading, most) = (hyper::upgrade::on(&mut request), Some(MAX_MESSAGE));
    let config =
        WebSocketConfig::default().max_message_size(most).max_frame_size(most).read_buffer_size(READ_BUFFER);
    tokio::spawn(async move {
        if let Ok(stream) = upgrading.await {
            let stream = WebSocketStream::from_raw_socket(TokioIo::new(stream), Role::Server, Some(config));
            serve(WebSocket(stream.await)).await;
        }
    });
    response
}

/// Each way of sending says whether the page took it in time. If not, the socket is of no more use.
impl WebSocket {
    pub(crate) async fn receive(&mut self) -> Option<Result<Message, Error>> {
        self.0.next().await
    }

    /// The library would copy the text to a buffer that never shrinks, and a move's animation is large.
    pub(crate) async fn send(&mut self, text: &str) -> bool {
        let sending = async {
            let mut header = Vec::new();
            FrameHeader { opcode: OpCode::Data(Data::Text), ..FrameHeader::default() }
                .format(text.len() as u64, &mut header)?;
            self.0.flush().await?;
            self.0
                .get_mut()
                .write_all_buf(&mut Buf::chain(&header[..], text.as_bytes()))
                .await
                .map_err(Error::from)
        };
        matches!(timeout(PATIENCE, sending).await, Ok(Ok(())))
    }

    pub(crate) async fn ping(&mut self) -> bool {
        matches!(timeout(PATIENCE, self.0.send(Message::Ping("".into()))).await, Ok(Ok(())))
    }

    /// Says that the server is going away.
    pub(crate) async fn close(&mut self) {
        let farewell = CloseFrame { code: CloseCode::Away, reason: "the server is stopping".into() };
        let _ = timeout(PATIENCE, self.0.close(Some(farewell))).await;
    }
}
