//! A table or a room with the pages that are open on it. It takes commands one at a time, and starts and stops thinking.

use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, PoisonError, Weak};
use std::time::{Duration, Instant};

use axum::extract::ws::Utf8Bytes;
use sprouts_game::host::{Answer, Reply, Thought};
use tokio::sync::{Mutex, mpsc};

use crate::lanes::{FAILED, Lane, Lanes};
use crate::limits;

/// A game and its storage. It stores a change before it answers, or says that it could not.
pub(crate) trait Keeper: Send {
    fn handle(&mut self, visitor: &str, command: &str) -> Vec<Answer>;
    fn accept(&mut self, reply: Reply) -> Vec<Answer>;
    fn moment(&self) -> u64;
    fn thought(&self) -> Option<Thought>;
}

type Page = mpsc::Sender<Utf8Bytes>;

#[derive(Default)]
struct State {
    /// It is loaded for the first page that comes.
    keeper: Option<Box<dyn Keeper>>,
    pages: Vec<Page>,
    /// The moment being thought about, and the flag that stops that.
    thinking: Option<(u64, Arc<AtomicBool>)>,
}

pub(crate) struct Desk {
    state: Arc<Mutex<State>>,
    lane: Lane,
}

/// The desks that are in use, by name. One that no page has open is dropped, and loaded again when it is wanted.
pub(crate) struct Desks {
    open: std::sync::Mutex<HashMap<String, Weak<Desk>>>,
    lanes: Lanes,
}

/// One open page.
pub(crate) struct Visit {
    pub(crate) events: mpsc::Receiver<Utf8Bytes>,
    page: mpsc::WeakSender<Utf8Bytes>,
    pub(crate) desk: Arc<Desk>,
}

impl Desks {
    pub(crate) fn new(lanes: Lanes) -> Self {
        Self { open: std::sync::Mutex::default(), lanes }
    }

    pub(crate) fn is_open(&self, name: &str) -> bool {
        self.open
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .get(name)
            .is_some_and(|desk| desk.strong_count() > 0)
    }

    pub(crate) fn get(&self, name: &str) -> Arc<Desk> {
        let mut open = self.open.lock().unwrap_or_else(PoisonError::into_inner);
        open.get(name).and_then(Weak::upgrade).unwrap_or_else(|| {
            if open.len() == open.capacity() {
                open.retain(|_, desk| desk.strong_count() > 0);
            }
            let desk = Arc::new(Desk { state: Arc::default(), lane: self.lanes.pick() });
            open.insert(name.into(), Arc::downgrade(&desk));
            desk
        })
    }
}

impl Desk {
    /// Runs a job on a thread of its own, so that a slow move at one desk holds up no other.
    async fn work<T: Send + 'static>(
        self: &Arc<Self>,
        job: impl FnOnce(&mut State, &Arc<Self>) -> T + Send + 'static,
    ) -> Option<T> {
        let (mut state, desk) = (self.state.clone().lock_owned().await, self.clone());
        tokio::task::spawn_blocking(move || job(&mut state, &desk)).await.ok()
    }

    pub(crate) async fn visit(
        self: Arc<Self>,
        load: impl FnOnce() -> Result<Box<dyn Keeper>, String> + Send + 'static,
    ) -> Result<Visit, String> {
        let (page, events) = mpsc::channel(limits::BACKLOG);
        let weak_page = page.downgrade();
        let joined = self.work(|state, _| {
            if state.keeper.is_none() {
                state.keeper = Some(load()?);
            }
            state.pages.retain(|page| !page.is_closed());
            if state.pages.len() >= limits::PAGES_PER_DESK {
                return Err("too many pages are open on this game".into());
            }
            state.pages.push(page);
            Ok(())
        });
        joined.await.unwrap_or(Err(FAILED.to_owned()))?;
        Ok(Visit { events, page: weak_page, desk: self })
    }

    fn think(self: &Arc<Self>, state: &mut State) {
        let Some(keeper) = &state.keeper else { return };
        let moment = keeper.moment();
        if let Some((_, stop)) = state.thinking.take_if(|(about, _)| *about != moment) {
            stop.store(true, Ordering::Relaxed);
        }
        // With no page open, computers wait for someone to watch.
        let is_watched = state.pages.iter().any(|page| !page.is_closed());
        let Some(thought) = (state.thinking.is_none() && is_watched).then(|| keeper.thought()).flatten()
        else {
            return;
        };
        let (stop, desk, due) =
            (Arc::new(AtomicBool::new(false)), self.clone(), Instant::now() + thought.pause());
        state.thinking = Some((moment, stop.clone()));
        tokio::spawn(async move {
            let reply = desk.lane.think(thought, stop).await;
            tokio::time::sleep_until(due.into()).await;
            desk.work(move |state, desk| desk.conclude(state, moment, reply)).await;
        });
    }

    fn conclude(self: &Arc<Self>, state: &mut State, moment: u64, reply: Result<Reply, &str>) {
        let Some(keeper) = state.keeper.as_mut().filter(|keeper| keeper.moment() == moment) else { return };
        let answers = reply.map_or_else(|cause| vec![Answer::error(cause)], |reply| keeper.accept(reply));
        let has_failed = keeper.moment() == moment;
        state.publish(answers, None);
        state.thinking = None;
        // After a failure the next command tries again, so a lasting fault cannot spin.
        if !has_failed {
            self.think(state);
        }
    }
}

impl State {
    fn publish(&mut self, answers: Vec<Answer>, asker: Option<&Page>) {
        for Answer { event, is_for_all, .. } in answers {
            let event = Utf8Bytes::from(event);
            let is_told = |page: &Page| is_for_all || asker.is_none_or(|asker| asker.same_channel(page));
            self.pages.retain(|page| !is_told(page) || page.try_send(event.clone()).is_ok());
        }
    }
}

impl Visit {
    /// Waits until the command is carried out, so that no page can pile commands up. Returns the time that it took.
    pub(crate) async fn command(&self, visitor: &str, command: Utf8Bytes) -> Duration {
        let (visitor, page) = (visitor.to_owned(), self.page.clone());
        let work = self.desk.work(move |state, desk| {
            let began = Instant::now();
            if let (Some(keeper), Some(page)) = (&mut state.keeper, page.upgrade()) {
                let answers = keeper.handle(&visitor, &command);
                state.publish(answers, Some(&page));
                desk.think(state);
            }
            began.elapsed()
        });
        work.await.unwrap_or_default()
    }
}

/// Works on a copy of a game, so that a fault in the middle, or a failure to store it, leaves the game as it was.
pub(crate) fn attempt<T: Clone>(
    game: &mut T,
    change: impl FnOnce(&mut T, &T) -> Result<Vec<Answer>, String>,
) -> Vec<Answer> {
    let mut copy = game.clone();
    match catch_unwind(AssertUnwindSafe(|| change(&mut copy, game))).unwrap_or(Err(FAILED.into())) {
        Ok(answers) => {
            *game = copy;
            answers
        }
        Err(cause) => vec![Answer::error(&cause)],
    }
}

#[test]
fn a_fault_in_the_engine_is_an_error_and_changes_nothing() {
    let mut table = sprouts_game::host::Table::new(None, sprouts_game::host::Settings::default(), 1);
    let answers = attempt(&mut table, |table, _| {
        table.handle(r#"{"type": "hello", "aspect": 1}"#);
        panic!("half way through");
    });
    assert!(answers[0].event.starts_with(r#"{"type":"error""#));
    assert!(table.game().is_none());
}

#[test]
fn a_page_that_does_not_read_is_dropped_and_the_others_are_not() {
    let ([slow, quick], mut state) = ([(); 2].map(|()| mpsc::channel(limits::BACKLOG)), State::default());
    let (unread, mut read) = (slow.1, quick.1);
    state.pages = vec![slow.0, quick.0];
    for _ in 0..2 * limits::BACKLOG {
        state.publish(vec![Answer::error("news")], None);
        read.try_recv().unwrap();
    }
    assert!(unread.is_closed() && unread.len() == limits::BACKLOG && !read.is_closed());
}
