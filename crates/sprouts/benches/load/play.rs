//! Friends and classes that play for as long as they are left to.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use futures_util::future::join_all;
use serde_json::{Value, json};
use sprouts_rules::Dice;
use tokio::time::{Instant, sleep, sleep_until};

use crate::client::setup;
use crate::page::{Page, View, beside};
use crate::report::Tally;

const GAP: Duration = Duration::from_secs(5);

/// After so many games friends make a new room, and after so many rounds a class is deleted and another begins.
const GAMES: usize = 3;
const ROUNDS: usize = 8;

const PUPILS: usize = 40;

/// A pupil's page tells of a line this often while it is drawn, and here so many times.
const PEN: Duration = Duration::from_millis(60);
const PEN_MESSAGES: u32 = 12;

/// When a board's moves are due, and what they took.
struct Pace<'a> {
    due: Instant,
    dice: Dice,
    times: &'a RefCell<Vec<Duration>>,
    shows_pen: bool,
}

impl<'a> Pace<'a> {
    fn new(seed: usize, times: &'a RefCell<Vec<Duration>>, shows_pen: bool) -> Self {
        let mut dice = Dice::new(seed as u64);
        Self { due: Instant::now() + GAP.mul_f64(dice.below(1000) as f64 / 1000.0), dice, times, shows_pen }
    }

    /// Plays a game to its end, has both players keep it as their pages do, and gives its last serial.
    async fn play(&mut self, players: &mut [Page; 2], mut view: View) -> u64 {
        self.due = self.due.max(Instant::now() + PEN * PEN_MESSAGES);
        while let Some(mover) = view.mover {
            let spots = view.spots.iter().enumerate();
            let pairs =
                Vec::from_iter(spots.flat_map(|(from, spot)| spot.reach.iter().map(move |&to| (from, to))));
            let ((from, to), serial) = (pairs[self.dice.below(pairs.len())], view.room.serial);
            for message in (1..=PEN_MESSAGES).rev().filter(|_| self.shows_pen) {
                sleep_until(self.due - PEN * message).await;
                let points = [&view.spots[from].at; 4];
                players[mover]
                    .send(json!({"type": "pen", "points": points, "is_new": message == PEN_MESSAGES}))
                    .await;
            }
            sleep_until(self.due).await;
            players[mover].play(serial, json!({"type": "pick", "from": from, "to": to})).await;
            players[mover].play(serial, json!({"type": "confirm", "at": null})).await;
            let event = join_all(players.iter_mut().map(|player| player.view_after(serial))).await.remove(0);
            self.times.borrow_mut().push(self.due.elapsed());
            (view, self.due) = (View::of(&event), (self.due + GAP).max(Instant::now()));
        }
        for player in players {
            player.ask(json!({"type": "keep"})).await;
        }
        view.room.serial
    }
}

/// Makes a room or a class, waiting for as long as the server is busy. Gives the page, and the name or the code.
async fn create(port: u16, path: &str, visitor: usize, greeting: Value, tally: &Tally) -> (Page, String) {
    loop {
        let mut page = Page::open(port, path, visitor, greeting.clone()).await;
        let first: Value = serde_json::from_str(&page.hear().await).unwrap();
        if let Some(name) = first["invitation"]["room"].as_str() {
            return (page, name.into());
        }
        assert_eq!(first["message"]["code"], "server_busy");
        drop(page);
        tally.refusals.set(tally.refusals.get() + 1);
        sleep(6 * GAP).await;
    }
}

pub(crate) async fn rooms(port: u16, number: usize, arrival: Instant, tally: Rc<Tally>) {
    sleep_until(arrival).await;
    let ([host, friend, other], is_watched) =
        ([0, 1, 2].map(|who| 3 * number + who), number.is_multiple_of(2));
    // Past the server's capacity, these may be turned away.
    let mut idle = Vec::from_iter(Page::try_open(port, "inbox", host).await);
    if !is_watched && let Some(mut tab) = Page::try_open(port, "socket", other).await {
        tab.send(json!({"type": "hello", "aspect": 1})).await;
        idle.push(tab);
    }
    let greeting =
        json!({"type": "create", "setup": setup(6), "aspect": 1.4, "address": "https://example.org/"});
    let (mut pace, mut games) = (Pace::new(number, &tally.rooms, false), 1 + number % GAMES);
    beside(&mut idle, async {
        loop {
            let (first, name) = create(port, "room", host, greeting.clone(), &tally).await;
            let mut players = [first, Page::enter(port, &name, friend).await];
            players[1].ask(json!({"type": "sit", "seat": 1, "name": "Bo"})).await;
            let mut watcher = if is_watched { Some(Page::enter(port, &name, other).await) } else { None };
            beside(&mut watcher, async {
                let view = players[0].hello().await;
                let mut serial = pace.play(&mut players, view).await;
                for _ in 1..std::mem::replace(&mut games, GAMES) {
                    for player in &mut players {
                        player.play(serial, json!({"type": "rematch", "aspect": 1})).await;
                    }
                    let view = View::of(&players[0].view_after(serial).await);
                    serial = pace.play(&mut players, view).await;
                }
            })
            .await;
        }
    })
    .await
}

pub(crate) async fn classes(port: u16, number: usize, arrival: Instant, tally: Rc<Tally>) {
    sleep_until(arrival).await;
    let first = 100_000 + 100 * number;
    let greeting = json!({"type": "create", "name": "4b", "address": "https://example.org/"});
    loop {
        let (mut teacher, code) = create(port, "class", first + PUPILS, greeting.clone(), &tally).await;
        let join = async |pupil| {
            let mut page =
                Page::open(port, "class", first + pupil, json!({"type": "attend", "code": code})).await;
            page.ask(json!({"type": "join", "names": [format!("Pupil {pupil}")]})).await;
            page
        };
        let mut pupils = beside([&mut teacher], join_all((0..PUPILS).map(join))).await;
        for round in 0..ROUNDS {
            let spots = 3 + (number + round) % 4;
            let plan = json!({"setup": setup(spots), "most_spots": spots, "system": "swiss", "computer": null, "leaves_out_away": false});
            teacher.send(json!({"type": "pair", "plan": plan})).await;
            let paired = format!(r#""round":{},"#, round + 1);
            let event = teacher.until(|event| event.contains(&paired)).await;
            let class = serde_json::from_str::<Value>(&event).unwrap()["class"].take();
            let board = async |board: &Value| {
                let (room, seats) = (board["room"].as_str().unwrap(), &board["pupils"]);
                let pupil = |seat: usize| {
                    let name =
                        class["pupils"][seats[seat].as_u64().unwrap() as usize]["name"].as_str().unwrap();
                    first + name["Pupil ".len()..].parse::<usize>().unwrap()
                };
                let mut players =
                    [Page::enter(port, room, pupil(0)).await, Page::enter(port, room, pupil(1)).await];
                let view = players[0].hello().await;
                Pace::new(pupil(0) * ROUNDS + round, &tally.classes, true).play(&mut players, view).await;
            };
            let boards = class["boards"].as_array().unwrap();
            assert_eq!(boards.len(), PUPILS / 2);
            beside(pupils.iter_mut().chain([&mut teacher]), join_all(boards.iter().map(board))).await;
        }
        teacher.send(json!({"type": "delete"})).await;
        teacher.until(|event| event.contains("no_such_class")).await;
    }
}

pub(crate) async fn analysis(port: u16) {
    let mut page = Page::open(port, "socket", 99_999, json!({"type": "hello", "aspect": 1})).await;
    page.send(json!({"type": "open", "text": "100+ 1(101)2", "part": 0, "is_last": true, "aspect": 1})).await;
    loop {
        page.until(|event| event.contains(r#""could_go_on":true"#)).await;
        page.send(json!({"type": "review", "request": "think_longer"})).await;
    }
}
