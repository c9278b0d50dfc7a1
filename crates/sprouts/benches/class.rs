//! A class of 40 on loopback, all from one address. They join at once, and then play four rounds from 3 to 6 dots.
//!
//! In each beat of 1.5 s every pupil in turn draws a line, at the same instant, and shows it to the other as a page does.
//! A move is timed from the press of Done until the teacher's wall has it. Any refusal or dropped connection ends the run.

#[path = "../tests/client/mod.rs"]
mod client;

use std::collections::HashMap;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use client::class::{SCHOOL, board_of, greet, join, make_class, pair};
use client::{Page, Served};
use serde_json::json;
use sprouts_rules::Dice;

const PUPILS: usize = 40;
const TEACHER: usize = 100;
const BEAT: Duration = Duration::from_millis(1500);

/// A page tells of a line this often while it is drawn, and here so many times.
const PEN: Duration = Duration::from_millis(60);
const PEN_MESSAGES: u32 = 12;

/// When each move was sent, or seen, by its room and its number.
type Times = Mutex<HashMap<(String, u64), Instant>>;

fn main() {
    let data = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let server = Served::start(data.path());
    let (port, (sent, seen)) = (server.port, <(Times, Times)>::default());
    let (mut teacher, code) = make_class(port, TEACHER);
    let (mut wall, _) =
        greet(port, TEACHER, json!({"type": "teach", "code": code, "key": null, "address": ""}));
    let (code, sent, seen) = (&code, &sent, &seen);
    std::thread::scope(|scope| {
        scope.spawn(move || {
            while let Some(event) = wall.until(|event| event["type"] == "tile") {
                let key = (
                    event["tile"]["room"].as_str().unwrap().into(),
                    event["tile"]["moves"].as_u64().unwrap(),
                );
                seen.lock().unwrap().entry(key).or_insert_with(Instant::now);
            }
        });
        let began = Instant::now();
        let joining: Vec<_> = (0..PUPILS)
            .map(|pupil| scope.spawn(move || join(port, code, pupil, &format!("Pupil {pupil}"))))
            .collect();
        let mut pupils: Vec<Page> = joining.into_iter().map(|thread| thread.join().unwrap()).collect();
        println!("{PUPILS} pupils joined in {} ms", began.elapsed().as_millis());

        for spots in 3..=6 {
            pair(&mut teacher, spots, json!("swiss"));
            let began = Instant::now() + BEAT;
            std::thread::scope(|round| {
                for (visitor, pupil) in pupils.iter_mut().enumerate() {
                    round.spawn(move || {
                        play(port, &board_of(pupil), visitor, began, sent);
                        // Reading answers the server's pings.
                        pupil.ask(json!({"type": "hello"})).unwrap();
                    });
                }
            });
            teacher.ask(json!({"type": "hello"})).unwrap();
        }
        std::thread::sleep(BEAT);
        drop(server);
    });
    let seen = seen.lock().unwrap();
    let mut times: Vec<Duration> = sent.lock().unwrap().iter().map(|(key, sent)| seen[key] - *sent).collect();
    times.sort_unstable();
    let [median, slow, slowest] =
        [50, 99, 100].map(|percent| times[(times.len() - 1) * percent / 100].as_millis());
    println!(
        "{} moves reached the wall: median {median} ms, 99th percentile {slow} ms, slowest {slowest} ms",
        times.len()
    );
}

fn play(port: u16, room: &str, visitor: usize, began: Instant, sent: &Times) {
    let (mut page, mut dice) =
        (Page::open_from(port, "room", visitor, SCHOOL).unwrap(), Dice::new(visitor as u64));
    page.send(&json!({"type": "enter", "room": room, "address": ""})).unwrap();
    let seat = page.until(|event| event["type"] == "seats").unwrap()["seats"][0].take();
    page.play(json!({"type": "hello", "aspect": 1})).and_then(|()| page.await_view(|_| true)).unwrap();
    let sleep_until = |time: Instant| std::thread::sleep(time.saturating_duration_since(Instant::now()));
    for played in 0.. {
        if page.view["mover"].is_null() {
            return;
        } else if page.view["mover"] == seat {
            let spots = page.view["spots"].as_array().unwrap().iter().enumerate();
            let pairs: Vec<_> = spots
                .flat_map(|(from, spot)| {
                    spot["reach"].as_array().unwrap().iter().map(move |to| (from, to.clone()))
                })
                .collect();
            let ((from, to), beat) = (&pairs[dice.below(pairs.len())], began + BEAT * played);
            // The server finds a way, and the pen follows it.
            page.play(json!({"type": "pick", "from": from, "to": to})).unwrap();
            page.await_view(|view| view["proposal"].is_object()).unwrap();
            let path = page.view["proposal"]["path"].as_array().unwrap().clone();
            for (points, message) in path.chunks(path.len().div_ceil(PEN_MESSAGES as usize)).zip(0..) {
                sleep_until(beat + PEN * message);
                page.send(&json!({"type": "pen", "points": points, "is_new": message == 0})).unwrap();
            }
            sleep_until(beat + PEN * PEN_MESSAGES);
            sent.lock().unwrap().insert((room.into(), u64::from(played) + 1), Instant::now());
            page.play(json!({"type": "confirm", "at": null})).unwrap();
        }
        page.await_view(|view| view["lines"].as_array().unwrap().len() > played as usize).unwrap();
    }
}
