//! The table's own thread. It takes commands one at a time, saves, and starts and stops thinking.

use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::time::Instant;

use sprouts_game::{Answer, Reply, Table};
use tokio::sync::{OwnedSemaphorePermit, Semaphore, mpsc as channel, oneshot};

use crate::store::Store;

/// The most pages open at once.
const MAX_PAGES: usize = 64;

/// A page with this many events unread is dropped. It gets the whole view again when it reconnects.
const MAX_BACKLOG: usize = 32;

const FAILED: &str = "something went wrong inside Sprouts, but the game is as it was";

type Page = channel::Sender<String>;

enum Job {
    Join(Page),
    Command(String, channel::WeakSender<String>, oneshot::Sender<()>),
    /// What a computer came to, or `None` if its thinking failed.
    Reply(Option<Box<Reply>>),
}

/// The way to the table's thread.
#[derive(Clone)]
pub(crate) struct Host {
    jobs: mpsc::Sender<Job>,
    places: Arc<Semaphore>,
}

/// One open page.
pub(crate) struct Visit {
    pub(crate) events: channel::Receiver<String>,
    page: channel::WeakSender<String>,
    jobs: mpsc::Sender<Job>,
    _place: OwnedSemaphorePermit,
}

impl Host {
    pub(crate) fn start(mut store: Store, seed: u64) -> io::Result<Self> {
        let (jobs, inbox) = mpsc::channel();
        let (table, notices) = store.load(seed);
        let mut keeper =
            Keeper { table, store, notices, pages: Vec::new(), jobs: jobs.clone(), thinking: None };
        std::thread::Builder::new()
            .name("table".into())
            .spawn(move || inbox.into_iter().for_each(|job| keeper.work(job)))?;
        Ok(Self { jobs, places: Arc::new(Semaphore::new(MAX_PAGES)) })
    }

    pub(crate) fn visit(&self) -> Option<Visit> {
        let place = self.places.clone().try_acquire_owned().ok()?;
        let (page, events) = channel::channel(MAX_BACKLOG);
        let visit = Visit { events, page: page.downgrade(), jobs: self.jobs.clone(), _place: place };
        self.jobs.send(Job::Join(page)).ok().map(|()| visit)
    }
}

impl Visit {
    /// Waits until the command is carried out, so that no page can pile commands up.
    pub(crate) async fn command(&self, command: String) {
        let (done, wait) = oneshot::channel();
        if self.jobs.send(Job::Command(command, self.page.clone(), done)).is_ok() {
            let _ = wait.await;
        }
    }
}

struct Keeper {
    table: Table,
    store: Store,
    /// What went wrong on opening the data folder, for the first page that comes.
    notices: Vec<String>,
    pages: Vec<Page>,
    jobs: mpsc::Sender<Job>,
    /// The moment being thought about, and the flag that stops that.
    thinking: Option<(u64, Arc<AtomicBool>)>,
}

impl Keeper {
    fn work(&mut self, job: Job) {
        match job {
            Job::Join(page) => {
                self.pages.retain(|page| !page.is_closed());
                self.pages.push(page);
                return;
            }
            Job::Command(command, page, _done) => {
                let answer = attempt(&mut self.table, |table| {
                    let answer = table.handle(&command);
                    Some(self.store.complete(table, answer))
                });
                self.publish(answer, page.upgrade().as_ref());
            }
            Job::Reply(reply) => {
                let moment = self.table.moment();
                let answer = reply.map_or(Some(Answer::error(FAILED)), |reply| {
                    attempt(&mut self.table, |table| table.accept(*reply))
                });
                let has_failed = answer.is_some() && self.table.moment() == moment;
                self.publish(answer, None);
                if has_failed {
                    // The next command tries again, so a lasting fault cannot spin.
                    self.thinking = None;
                    return;
                }
            }
        }
        self.think();
    }

    fn publish(&mut self, answer: Option<Answer>, asker: Option<&Page>) {
        self.notices.extend(self.store.keep(&self.table));
        let notices = self.notices.drain(..).map(|notice| Answer::error(&notice));
        for answer in answer.into_iter().chain(notices) {
            let is_told =
                |page: &Page| answer.is_for_all || asker.is_none_or(|asker| asker.same_channel(page));
            self.pages.retain(|page| !is_told(page) || page.try_send(answer.event.clone()).is_ok());
        }
    }

    fn think(&mut self) {
        let moment = self.table.moment();
        if let Some((_, stop)) = self.thinking.take_if(|(about, _)| *about != moment) {
            stop.store(true, Ordering::Relaxed);
        }
        // With no page open, computers wait for someone to watch.
        let is_watched = self.pages.iter().any(|page| !page.is_closed());
        let Some(thought) = (self.thinking.is_none() && is_watched).then(|| self.table.thought()).flatten()
        else {
            return;
        };
        let (stop, jobs, due) =
            (Arc::new(AtomicBool::new(false)), self.jobs.clone(), Instant::now() + thought.pause());
        self.thinking = Some((moment, stop.clone()));
        let thinker = std::thread::Builder::new().name("thinking".into()).spawn(move || {
            let reply = catch_unwind(AssertUnwindSafe(|| thought.think(|| stop.load(Ordering::Relaxed))));
            if !stop.load(Ordering::Relaxed) {
                std::thread::sleep(due.saturating_duration_since(Instant::now()));
                let _ = jobs.send(Job::Reply(reply.ok().flatten().map(Box::new)));
            }
        });
        if thinker.is_err() {
            let _ = self.jobs.send(Job::Reply(None));
        }
    }
}

/// Works on a copy of the table, so that a fault in the middle leaves the game as it was.
fn attempt(table: &mut Table, change: impl FnOnce(&mut Table) -> Option<Answer>) -> Option<Answer> {
    let mut copy = table.clone();
    let Ok(answer) = catch_unwind(AssertUnwindSafe(|| change(&mut copy))) else {
        return Some(Answer::error(FAILED));
    };
    *table = copy;
    answer
}

#[test]
fn a_fault_in_the_engine_is_an_error_and_changes_nothing() {
    let mut table = Table::new(None, sprouts_game::Settings::default(), 1);
    let answer = attempt(&mut table, |table| {
        table.handle(r#"{"type": "hello", "aspect": 1}"#);
        panic!("half way through");
    });
    assert!(answer.unwrap().event.starts_with(r#"{"type":"error""#));
    assert!(table.game().is_none());
}
