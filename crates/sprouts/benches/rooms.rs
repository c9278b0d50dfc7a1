//! Plays 200 rooms of six dots on loopback, each moving every 5 s, beside 2,000 idle connections.
//!
//! Half of those watch a room, and half have a game of their own. A move is a line that the server routes, confirmed
//! at once, and is timed until both players have the stored result. With `--analysis`, a visitor analyses 100 dots meanwhile.

#[path = "../tests/client/mod.rs"]
mod client;

use std::time::{Duration, Instant};

use client::{Page, Served, make_room, move_on};
use serde_json::json;
use sprouts_rules::Dice;

const ROOMS: usize = 200;
const WATCHERS: usize = 5;
const TABLES: usize = 1000;
const GAP: Duration = Duration::from_secs(5);

/// A whole game and the start of its rematch.
const ROUNDS: u32 = 18;

fn main() {
    rlimit::increase_nofile_limit(10_000).unwrap();
    let data = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let server = Served::start(data.path());
    let port = server.port;
    let table = |visitor| {
        let mut page = Page::open(port, "socket", visitor).unwrap();
        page.send(&json!({"type": "hello", "aspect": 1})).and_then(|()| page.hear()).unwrap();
        page
    };
    let room = |number: usize| {
        let name = make_room(port, [2 * number, 2 * number + 1]);
        let enter = |visitor| Page::enter(port, &name, visitor).unwrap();
        let idle = (0..WATCHERS)
            .map(|_| enter(9999))
            .chain((0..TABLES / ROOMS).map(|own| table(10_000 + number * TABLES + own)));
        ([enter(2 * number), enter(2 * number + 1)], idle.collect::<Vec<_>>())
    };
    let rooms: Vec<_> = (0..ROOMS).map(room).collect();
    if std::env::args().any(|argument| argument == "--analysis") {
        let mut page = table(9998);
        std::thread::spawn(move || analyse(&mut page));
    }

    let began = Instant::now();
    let play = |((mut players, mut idle), number): (([Page; 2], Vec<Page>), u32)| {
        std::thread::spawn(move || {
            let mut dice = Dice::new(number.into());
            let offset = GAP.mul_f64(dice.below(1000) as f64 / 1000.0);
            idle.iter().for_each(|page| page.socket.get_ref().set_nonblocking(true).unwrap());
            let round = |round| {
                std::thread::sleep((began + GAP * round + offset).saturating_duration_since(Instant::now()));
                let sent = Instant::now();
                move_on(&mut players, &mut dice).unwrap();
                let time = sent.elapsed();
                // Reading answers the server's pings, and shows that nobody has been dropped.
                for page in &mut idle {
                    let end = std::iter::repeat_with(|| page.socket.read()).find_map(Result::err);
                    assert!(
                        matches!(end, Some(tungstenite::Error::Io(error)) if error.kind() == std::io::ErrorKind::WouldBlock)
                    );
                }
                time
            };
            (0..ROUNDS).map(round).collect::<Vec<_>>()
        })
    };
    let threads: Vec<_> = rooms.into_iter().zip(0..).map(play).collect();
    let mut times: Vec<Duration> = threads.into_iter().flat_map(|thread| thread.join().unwrap()).collect();
    times.sort_unstable();
    let [median, slow, slowest] =
        [50, 99, 100].map(|percent| times[(times.len() - 1) * percent / 100].as_millis());
    let status = std::fs::read_to_string(format!("/proc/{}/status", server.child.id())).unwrap_or_default();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).map_or("unknown", str::trim);
    println!(
        "{} moves: median {median} ms, 99th percentile {slow} ms, slowest {slowest} ms. Peak memory: {peak}",
        times.len()
    );
}

fn analyse(page: &mut Page) -> Option<()> {
    page.send(&json!({"type": "open", "text": "100+ 1(101)2", "part": 0, "is_last": true, "aspect": 1}))?;
    loop {
        if page.hear()?["findings"]["could_go_on"] == true {
            page.send(&json!({"type": "review", "request": "think_longer"}))?;
        }
    }
}
