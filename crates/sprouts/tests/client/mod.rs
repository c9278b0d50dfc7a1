//! A public server on loopback, and pages that talk to it. The tests of rooms and their benchmarks share it.

#![allow(dead_code, reason = "each of them uses a part")]

pub(crate) mod class;
pub(crate) mod scene;

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};
use sprouts_rules::Dice;
use tungstenite::client::IntoClientRequest;
use tungstenite::{Message, WebSocket};

pub(crate) const SPROUTS: &str = env!("CARGO_BIN_EXE_sprouts");
pub(crate) const METRICS: [&str; 2] = ["--metrics", "127.0.0.1:0"];

pub(crate) struct Served {
    pub(crate) child: Child,
    pub(crate) port: u16,
    pub(crate) metrics_port: Option<u16>,
}

pub(crate) fn serve(data: &Path) -> Command {
    serve_by(Command::new(SPROUTS), data)
}

/// The same by a command that ends in the program.
pub(crate) fn serve_by(mut command: Command, data: &Path) -> Command {
    command.args(["serve", "--listen", "127.0.0.1:0", "--data"]).arg(data).stderr(Stdio::piped());
    command
}

/// The whole response.
pub(crate) fn get(port: u16, path: &str) -> String {
    let (mut stream, mut response) = (TcpStream::connect(("127.0.0.1", port)).unwrap(), String::new());
    write!(stream, "GET {path} HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n").unwrap();
    stream.read_to_string(&mut response).unwrap();
    response
}

pub(crate) fn metric(text: &str, name: &str) -> Option<f64> {
    text.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(' ')?.parse().ok())
}

impl Served {
    pub(crate) fn start(data: &Path) -> Self {
        Self::spawn(&mut serve(data))
    }

    pub(crate) fn spawn(command: &mut Command) -> Self {
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(child.stdout.as_mut().unwrap()).lines();
        let mut port = || {
            let line = lines.next().expect("the server starts").unwrap();
            line.rsplit(':').next().unwrap().split('/').next().unwrap().parse().unwrap()
        };
        let has_metrics = command.get_args().any(|argument| argument == METRICS[0]);
        Self { port: port(), metrics_port: has_metrics.then(port), child }
    }

    pub(crate) fn metric(&self, name: &str) -> f64 {
        metric(&get(self.metrics_port.unwrap(), "/metrics"), name).expect(name)
    }

    /// Waits until the server has said this, and gives the line.
    pub(crate) fn says(&mut self, words: &str) -> String {
        // A byte at a time, so that nothing is kept back from the next call.
        let lines = BufReader::with_capacity(1, self.child.stderr.as_mut().unwrap()).lines();
        lines
            .map(Result::unwrap)
            .inspect(|line| eprintln!("{line}"))
            .find(|line| line.contains(words))
            .expect(words)
    }

    /// Sends a signal, and gives how the server ends.
    #[cfg(unix)]
    pub(crate) fn signal(&mut self, name: &str) -> std::process::ExitStatus {
        let command = format!("kill -s {name} {}", self.child.id());
        assert!(Command::new("sh").args(["-c", &command]).status().unwrap().success());
        self.child.wait().unwrap()
    }
}

/// It is killed as by `kill -9`.
impl Drop for Served {
    fn drop(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }
}

pub(crate) fn token(visitor: usize) -> String {
    format!("{:064x}", 0x5ec2e7 << 20 | visitor)
}

/// Each call gives `None` once the server has gone.
pub(crate) struct Page {
    pub(crate) socket: WebSocket<TcpStream>,
    pub(crate) view: Value,
}

impl Page {
    pub(crate) fn open(port: u16, path: &str, visitor: usize) -> Option<Self> {
        Self::open_from(port, path, visitor, None)
    }

    /// As if a proxy had passed it on from this address.
    pub(crate) fn open_from(port: u16, path: &str, visitor: usize, address: Option<&str>) -> Option<Self> {
        let mut request = format!("ws://127.0.0.1:{port}/{path}").into_client_request().unwrap();
        request
            .headers_mut()
            .insert("cookie", format!("sprouts_visitor={}", token(visitor)).parse().unwrap());
        address.into_iter().for_each(|address| {
            drop(request.headers_mut().insert("x-forwarded-for", address.parse().unwrap()))
        });
        let stream = TcpStream::connect(("127.0.0.1", port)).ok()?;
        stream.set_nodelay(true).ok()?;
        let config = tungstenite::protocol::WebSocketConfig::default().read_buffer_size(16 * 1024);
        Some(Self {
            socket: tungstenite::client::client_with_config(request, stream, Some(config)).ok()?.0,
            view: Value::Null,
        })
    }

    pub(crate) fn send(&mut self, message: &Value) -> Option<()> {
        self.socket.send(Message::text(message.to_string())).ok()
    }

    pub(crate) fn hear(&mut self) -> Option<Value> {
        let text = std::iter::from_fn(|| self.socket.read().ok()).find(Message::is_text)?;
        let event: Value = serde_json::from_str(text.to_text().unwrap()).unwrap();
        if event["type"] == "view" {
            self.view = event["view"].clone();
        }
        Some(event)
    }

    /// The next event that is wanted. Any other must be no error.
    pub(crate) fn until(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Option<Value> {
        loop {
            let event = self.hear()?;
            if is_wanted(&event) {
                return Some(event);
            }
            assert!(event["type"] != "error" && event["type"] != "refused", "{event}");
        }
    }

    /// Sends a command, and gives its answer.
    pub(crate) fn ask(&mut self, mut command: Value) -> Option<Value> {
        command["id"] = 1.into();
        self.send(&command)?;
        self.until(|event| event["reply_to"] == 1)
    }

    pub(crate) fn await_view(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Option<()> {
        self.until(|event| event["type"] == "view" && is_wanted(&event["view"])).map(drop)
    }

    pub(crate) fn serial(&self) -> u64 {
        self.view["room"]["serial"].as_u64().unwrap_or(0)
    }

    pub(crate) fn play(&mut self, command: Value) -> Option<()> {
        self.send(&json!({"type": "play", "serial": self.serial(), "command": command}))
    }

    pub(crate) fn enter(port: u16, room: &str, visitor: usize) -> Option<Self> {
        let mut page = Self::open(port, "room", visitor)?;
        page.send(&json!({"type": "enter", "room": room, "address": ""}))?;
        page.play(json!({"type": "hello", "aspect": 1}))?;
        page.await_view(|_| true).map(|()| page)
    }
}

/// A standard game for two people.
pub(crate) fn setup(spots: usize) -> Value {
    let seat = json!({"name": "", "computer": null});
    json!({"spots": spots, "misere": false, "start_lines": 3, "new_lines": 3, "crossing": false, "move_limit": null,
        "seats": [seat, seat], "first": 0, "by_hand": false})
}

/// Makes a room of six dots, seats these two visitors, and returns its name.
pub(crate) fn make_room(port: u16, players: [usize; 2]) -> String {
    make_timed_room(port, players, Value::Null)
}

pub(crate) fn make_timed_room(port: u16, [host, friend]: [usize; 2], pace: Value) -> String {
    let (mut page, setup) = (Page::open(port, "room", host).unwrap(), setup(6));
    page.send(&json!({"type": "create", "setup": setup, "aspect": 1.4, "pace": pace, "address": "https://example.org/"}))
        .unwrap();
    let room = page.hear().unwrap()["invitation"]["room"].as_str().unwrap().to_owned();
    let mut page = Page::enter(port, &room, friend).unwrap();
    page.send(&json!({"type": "sit", "seat": 1, "name": "Bo"})).unwrap();
    page.await_view(|view| view["room"]["open"] == json!([])).unwrap();
    room
}

/// Makes a random move, or starts a rematch, and waits until both players have been told.
pub(crate) fn move_on(players: &mut [Page; 2], dice: &mut Dice) -> Option<()> {
    let (view, serial) = (players[0].view.clone(), players[0].serial());
    if let Some(mover) = view["mover"].as_u64() {
        let spots = view["spots"].as_array().unwrap().iter().enumerate();
        let pairs: Vec<_> = spots
            .flat_map(|(from, spot)| spot["reach"].as_array().unwrap().iter().map(move |to| (from, to)))
            .collect();
        let (from, to) = pairs[dice.below(pairs.len())];
        players[mover as usize].play(json!({"type": "pick", "from": from, "to": to}))?;
        players[mover as usize].play(json!({"type": "confirm", "at": null}))?;
    } else {
        players.iter_mut().try_for_each(|player| player.play(json!({"type": "rematch", "aspect": 1})))?;
    }
    players
        .iter_mut()
        .try_for_each(|player| player.await_view(|view| view["room"]["serial"].as_u64() > Some(serial)))
}
