//! A page that reads as little of each event as it can, so that the processor is left to the server.

use futures_util::{SinkExt, StreamExt};
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::net::TcpStream;
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::tungstenite::{Message, Utf8Bytes};

use crate::client::token;

const VIEW: &str = r#"{"type":"view","view":"#;

pub(crate) struct Page(WebSocketStream<TcpStream>);

#[derive(Deserialize)]
pub(crate) struct View {
    pub(crate) mover: Option<usize>,
    pub(crate) spots: Vec<Spot>,
    pub(crate) room: Room,
}

#[derive(Deserialize)]
pub(crate) struct Spot {
    pub(crate) at: Value,
    pub(crate) reach: Vec<usize>,
}

#[derive(Deserialize)]
pub(crate) struct Room {
    pub(crate) serial: u64,
}

impl View {
    /// It stops before the animation, which is most of the event.
    pub(crate) fn of(event: &str) -> Self {
        Self::deserialize(&mut serde_json::Deserializer::from_str(&event[VIEW.len()..])).unwrap()
    }
}

fn serial_of(event: &str) -> Option<u64> {
    let rest = event.strip_prefix(VIEW)?.split_once(r#""serial":"#)?.1;
    rest[..rest.find([',', '}'])?].parse().ok()
}

impl Page {
    /// `None` if the server has too many.
    pub(crate) async fn try_open(port: u16, path: &str, visitor: usize) -> Option<Self> {
        let mut request = format!("ws://127.0.0.1:{port}/{path}").into_client_request().unwrap();
        let cookie = format!("sprouts_visitor={}", token(visitor));
        request.headers_mut().insert("cookie", cookie.parse().unwrap());
        let stream = TcpStream::connect(("127.0.0.1", port)).await.unwrap();
        stream.set_nodelay(true).unwrap();
        let config = WebSocketConfig::default().read_buffer_size(16 * 1024);
        Some(Self(tokio_tungstenite::client_async_with_config(request, stream, Some(config)).await.ok()?.0))
    }

    pub(crate) async fn open(port: u16, path: &str, visitor: usize, greeting: Value) -> Self {
        let mut page = Self::try_open(port, path, visitor).await.expect("a page was turned away");
        page.send(greeting).await;
        page
    }

    pub(crate) async fn enter(port: u16, room: &str, visitor: usize) -> Self {
        Self::open(port, "room", visitor, json!({"type": "enter", "room": room, "address": ""})).await
    }

    pub(crate) async fn send(&mut self, message: Value) {
        self.0.send(Message::text(message.to_string())).await.unwrap();
    }

    pub(crate) async fn play(&mut self, serial: u64, command: Value) {
        self.send(json!({"type": "play", "serial": serial, "command": command})).await;
    }

    pub(crate) async fn hear(&mut self) -> Utf8Bytes {
        loop {
            if let Message::Text(event) = self.0.next().await.expect("a page was dropped").unwrap() {
                return event;
            }
        }
    }

    /// The next event that is wanted. Any other must be no error.
    pub(crate) async fn until(&mut self, is_wanted: impl Fn(&str) -> bool) -> Utf8Bytes {
        loop {
            let event = self.hear().await;
            if is_wanted(&event) {
                return event;
            }
            assert!(
                !event.starts_with(r#"{"type":"error""#) && !event.starts_with(r#"{"type":"refused""#),
                "{event}"
            );
        }
    }

    pub(crate) async fn ask(&mut self, mut command: Value) -> Utf8Bytes {
        command["id"] = 1.into();
        self.send(command).await;
        self.until(|event| event.ends_with(r#""reply_to":1}"#)).await
    }

    pub(crate) async fn hello(&mut self) -> View {
        self.send(json!({"type": "play", "id": 2, "serial": 0, "command": {"type": "hello", "aspect": 1}}))
            .await;
        View::of(&self.until(|event| event.starts_with(VIEW) && event.ends_with(r#""reply_to":2}"#)).await)
    }

    pub(crate) async fn view_after(&mut self, serial: u64) -> Utf8Bytes {
        self.until(|event| serial_of(event) > Some(serial)).await
    }
}

/// Does something while these pages read all that comes, which also answers the server's pings.
pub(crate) async fn beside<T>(idle: impl IntoIterator<Item = &mut Page>, work: impl Future<Output = T>) -> T {
    let mut reading: futures_util::stream::FuturesUnordered<_> =
        idle.into_iter().map(|page| page.until(|_| false)).collect();
    tokio::select! {
        done = work => done,
        Some(_) = reading.next() => unreachable!("no event is wanted"),
    }
}
