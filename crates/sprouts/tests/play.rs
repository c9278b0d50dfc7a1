//! `sprouts play` as a server, on loopback.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use serde_json::Value;
use tungstenite::{Message, WebSocket};

struct Running {
    child: Child,
    port: u16,
}

impl Running {
    fn start(data: &Path, options: &[&str]) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_sprouts"));
        // With no PATH there is no browser to be found.
        command
            .arg("--data")
            .arg(data)
            .args(options)
            .env("PATH", "")
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let (mut child, mut line) = (command.spawn().unwrap(), String::new());
        BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        let port = line.trim().strip_prefix("Sprouts is at http://127.0.0.1:").unwrap().trim_end_matches('/');
        Self { port: port.parse().unwrap(), child }
    }

    fn quiet(data: &Path) -> Self {
        Self::start(data, &["--no-open", "--port", "0"])
    }

    fn get(&self, path: &str, headers: &str) -> String {
        let (mut stream, mut response) =
            (TcpStream::connect(("127.0.0.1", self.port)).unwrap(), String::new());
        write!(stream, "GET {path} HTTP/1.1\r\n{headers}\r\nConnection: close\r\n\r\n").unwrap();
        stream.read_to_string(&mut response).unwrap();
        response
    }

    fn socket(&self) -> WebSocket<TcpStream> {
        let stream = TcpStream::connect(("127.0.0.1", self.port)).unwrap();
        tungstenite::client(format!("ws://127.0.0.1:{}/socket", self.port), stream).unwrap().0
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }
}

const HELLO: &str = r#"{"type": "hello", "aspect": 1}"#;

fn ask(socket: &mut WebSocket<TcpStream>, message: impl Into<Message>) -> Value {
    socket.send(message.into()).unwrap();
    serde_json::from_str(socket.read().unwrap().to_text().unwrap()).unwrap()
}

fn make_a_move(socket: &mut WebSocket<TcpStream>) -> Value {
    ask(socket, HELLO);
    ask(socket, r#"{"type": "pick", "from": 0, "to": 1}"#);
    ask(socket, r#"{"type": "confirm"}"#)["view"].take()
}

#[test]
fn it_answers_only_its_own_page_under_a_strict_policy() {
    let data = tempfile::tempdir().unwrap();
    let server = Running::quiet(data.path());
    let host = format!("Host: localhost:{}", server.port);
    let page = server.get("/", &host);
    assert!(
        page.starts_with("HTTP/1.1 200") && page.contains("content-security-policy: default-src 'none';")
    );
    assert!(!page.contains("unsafe-"));
    for (path, headers, status) in [
        ("/health", host.clone(), 200),
        ("/health", format!("{host}\r\nOrigin: http://localhost:{}", server.port), 200),
        ("/../Cargo.toml", host.clone(), 404),
        ("/", "Host: sprouts.example".into(), 403),
        ("/", "Host: localhost.sprouts.example".into(), 403),
        ("/", "Host: 192.0.2.1".into(), 403),
        ("/socket", format!("{host}\r\nOrigin: http://sprouts.example"), 403),
        ("/socket", format!("{host}\r\nOrigin: http://localhost:1"), 403),
        ("/socket", format!("{host}\r\nOrigin: null"), 403),
    ] {
        assert!(server.get(path, &headers).starts_with(&format!("HTTP/1.1 {status}")), "{path} {headers}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn it_listens_beyond_loopback_only_when_asked() {
    for (options, address) in [(&[][..], "0100007F"), (&["--lan"], "00000000")] {
        let data = tempfile::tempdir().unwrap();
        let server = Running::start(data.path(), &[&["--no-open", "--port", "0"], options].concat());
        let listening = format!("{address}:{:04X} 00000000:0000 0A", server.port);
        assert!(std::fs::read_to_string("/proc/net/tcp").unwrap().contains(&listening));
        assert_eq!(server.get("/health", "Host: 192.0.2.1").starts_with("HTTP/1.1 200"), !options.is_empty());
        assert!(server.get("/health", "Host: sprouts.example").starts_with("HTTP/1.1 403"));
    }
}

#[test]
fn a_second_copy_takes_another_port_and_loses_no_move_of_the_first() {
    let data = tempfile::tempdir().unwrap();
    let first = Running::start(data.path(), &["--no-open"]);
    let mut socket = first.socket();
    let played = make_a_move(&mut socket);
    let second = Running::start(data.path(), &["--no-open"]);
    assert_ne!(first.port, second.port);
    assert_eq!(make_a_move(&mut second.socket())["game"], played["game"]);
    ask(&mut socket, r#"{"type": "pick", "from": 2, "to": 2}"#);
    assert_ne!(ask(&mut socket, r#"{"type": "confirm"}"#)["view"]["game"], played["game"]);
    assert_eq!(std::fs::read_dir(data.path().join("games")).unwrap().count(), 2);
}

#[test]
fn a_port_that_was_asked_for_and_is_busy_is_an_error() {
    let (data, taken) = (tempfile::tempdir().unwrap(), TcpListener::bind("127.0.0.1:0").unwrap());
    let port = taken.local_addr().unwrap().port().to_string();
    let mut command = Command::new(env!("CARGO_BIN_EXE_sprouts"));
    let output =
        command.args(["play", "--no-open", "--port", &port, "--data"]).arg(data.path()).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains(&format!("cannot listen on port {port}")));
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_browser_it_says_so_and_serves() {
    let data = tempfile::tempdir().unwrap();
    let mut server = Running::start(data.path(), &["--port", "0"]);
    let mut messages = BufReader::new(server.child.stderr.take().unwrap()).lines();
    assert!(messages.any(|line| line.unwrap().starts_with("No browser could be opened")));
    assert!(server.get("/health", "Host: localhost").starts_with("HTTP/1.1 200"));
}

#[test]
fn oversized_and_malformed_messages_leave_the_game_as_it_was() {
    let data = tempfile::tempdir().unwrap();
    let server = Running::quiet(data.path());
    let mut socket = server.socket();
    let played = make_a_move(&mut socket);
    for message in [Message::text("undo"), Message::binary(vec![1, 2]), Message::text(" ".repeat(600_000))] {
        assert_eq!(ask(&mut socket, message)["type"], "error");
    }
    // The header of a text frame of 4 GiB, which is refused before any of it comes.
    socket.get_mut().write_all(&[0x81, 0xff, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0]).unwrap();
    assert!(socket.read().unwrap().to_text().unwrap().contains("too long"));
    assert_eq!(ask(&mut server.socket(), HELLO)["view"], played);
}

#[test]
fn a_game_that_cannot_be_saved_says_so_and_goes_on() {
    let data = tempfile::tempdir().unwrap();
    let server = Running::quiet(data.path());
    let mut socket = server.socket();
    ask(&mut socket, HELLO);
    std::fs::remove_dir_all(data.path().join("games")).unwrap();
    assert_eq!(make_a_move(&mut socket)["lives"], 8);
    assert!(socket.read().unwrap().to_text().unwrap().contains("cannot_save"));
}

#[test]
fn an_old_copy_of_a_game_in_the_folder_does_not_overwrite_it() {
    let data = tempfile::tempdir().unwrap();
    let id = make_a_move(&mut Running::quiet(data.path()).socket())["game"].take();
    let [original, copy] =
        [id.as_str().unwrap(), "00000000000000aa"].map(|name| data.path().join(format!("games/{name}.json")));
    let saved = std::fs::read(&original).unwrap();
    std::fs::write(copy, &saved).unwrap();
    let server = Running::quiet(data.path());
    let mut socket = server.socket();
    ask(&mut socket, r#"{"type": "past", "request": {"open": "00000000000000aa"}}"#);
    assert_eq!(make_a_move(&mut socket)["lines"].as_array().unwrap().len(), 2);
    assert_eq!(std::fs::read(original).unwrap(), saved);
}
