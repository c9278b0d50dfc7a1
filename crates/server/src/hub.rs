//! A session with the pages that are connected to it. It takes commands one at a time, and runs the session's jobs.

use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, PoisonError, Weak};
use std::time::{Duration, Instant};

use axum::extract::ws::Utf8Bytes;
use sprouts_game::host::internal::{HostFault, Scheduler};
use sprouts_game::host::{Answer, Job, JobResult};
use tokio::sync::{Mutex, mpsc};

use crate::folder::Folder;
use crate::limits;
use crate::workers::{Worker, Workers};

/// Who sends a page's commands.
pub(crate) struct Caller {
    pub(crate) name: String,
    /// Their own games.
    pub(crate) folder: Folder,
}

/// A tab or a room, with its storage. It stores a change before it answers, or says that it could not.
pub(crate) trait Session: Send {
    fn handle(&mut self, caller: &Caller, command: &str) -> Vec<Answer>;
    fn accept(&mut self, result: JobResult) -> Vec<Answer>;
    fn moment(&self) -> u64;
    fn job(&self) -> Option<Job>;
}

type Page = mpsc::Sender<Utf8Bytes>;

#[derive(Default)]
struct State {
    /// It is loaded for the first page that comes.
    session: Option<Box<dyn Session>>,
    pages: Vec<Page>,
    scheduler: Scheduler,
}

/// It lasts while a page is connected, so computers wait for someone to watch.
pub(crate) struct Hub {
    state: Arc<Mutex<State>>,
    worker: Worker,
}

/// The hubs that are in use, by name.
pub(crate) struct Hubs {
    open: std::sync::Mutex<HashMap<String, Weak<Hub>>>,
    workers: Workers,
}

/// One open page.
pub(crate) struct Connection {
    pub(crate) events: mpsc::Receiver<Utf8Bytes>,
    page: mpsc::WeakSender<Utf8Bytes>,
    hub: Arc<Hub>,
    caller: Arc<Caller>,
}

impl Hubs {
    pub(crate) fn new(workers: Workers) -> Self {
        Self { open: std::sync::Mutex::default(), workers }
    }

    pub(crate) fn is_open(&self, name: &str) -> bool {
        self.open
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .get(name)
            .is_some_and(|hub| hub.strong_count() > 0)
    }

    pub(crate) fn get(&self, name: &str) -> Arc<Hub> {
        let mut open = self.open.lock().unwrap_or_else(PoisonError::into_inner);
        open.get(name).and_then(Weak::upgrade).unwrap_or_else(|| {
            if open.len() == open.capacity() {
                open.retain(|_, hub| hub.strong_count() > 0);
            }
            let hub = Hub::new(self.workers.pick());
            open.insert(name.into(), Arc::downgrade(&hub));
            hub
        })
    }
}

impl Hub {
    pub(crate) fn new(worker: Worker) -> Arc<Self> {
        Arc::new(Self { state: Arc::default(), worker })
    }

    /// Runs a task on a thread of its own, so that a slow move at one hub holds up no other.
    async fn with_state<T: Send + 'static>(
        self: &Arc<Self>,
        task: impl FnOnce(&mut State, &Arc<Self>) -> T + Send + 'static,
    ) -> Option<T> {
        let (mut state, hub) = (self.state.clone().lock_owned().await, self.clone());
        let guarded = move || {
            let done = catch_unwind(AssertUnwindSafe(|| task(&mut state, &hub)));
            done.map_err(|_| state.start_again()).ok()
        };
        tokio::task::spawn_blocking(guarded).await.ok()?
    }

    pub(crate) async fn connect(
        self: Arc<Self>,
        caller: Caller,
        load: impl FnOnce() -> Result<Box<dyn Session>, Answer> + Send + 'static,
    ) -> Result<Connection, Answer> {
        let (page, events) = mpsc::channel(limits::BACKLOG);
        let weak_page = page.downgrade();
        let joined = self.with_state(|state, _| {
            if state.session.is_none() {
                state.session = Some(load()?);
            }
            state.pages.retain(|page| !page.is_closed());
            if state.pages.len() >= limits::PAGES_PER_ROOM {
                return Err(HostFault::TooManyPages.into());
            }
            state.pages.push(page);
            Ok(())
        });
        joined.await.unwrap_or_else(|| Err(Answer::from(HostFault::Crashed)))?;
        Ok(Connection { events, page: weak_page, hub: self, caller: caller.into() })
    }

    fn run(self: &Arc<Self>, job: Option<Job>) {
        let Some(job) = job else { return };
        let (hub, worker) = (Arc::downgrade(self), self.worker.clone());
        let (ticket, due) = (job.ticket(), Instant::now() + job.pause());
        tokio::spawn(async move {
            let result = worker.run(job).await.unwrap_or_else(|fault| ticket.clone().fail(fault));
            tokio::time::sleep_until(due.into()).await;
            let Some(hub) = hub.upgrade().filter(|_| !ticket.is_stale()) else { return };
            let conclude = hub.with_state(move |state, hub| {
                let session = state.session.as_mut()?;
                let answers = session.accept(result);
                hub.run(state.scheduler.after_result(session.moment(), || session.job()));
                drop(ticket);
                state.publish(&answers, None);
                Some(())
            });
            conclude.await;
        });
    }
}

impl State {
    /// Without an asker, every page is told everything.
    fn publish(&mut self, answers: &[Answer], asker: Option<(&Page, &str)>) {
        for answer in answers {
            let event = Utf8Bytes::from(&answer.event);
            self.pages.retain(|page| match asker {
                Some((asker, command)) if asker.same_channel(page) => {
                    page.try_send(answer.reply_to(command).into()).is_ok()
                }
                Some(_) if !answer.is_for_all => true,
                _ => page.try_send(event.clone()).is_ok(),
            });
        }
    }

    /// After a fault the session cannot be trusted. Its pages are told and let go, and come back to what is stored.
    fn start_again(&mut self) {
        self.publish(&[HostFault::Crashed.into()], None);
        *self = Self::default();
    }
}

impl Connection {
    /// Waits until the command is carried out, so that no page can pile commands up. Returns the time that it took.
    pub(crate) async fn command(&self, command: Utf8Bytes) -> Duration {
        let (caller, page) = (self.caller.clone(), self.page.clone());
        let work = self.hub.with_state(move |state, hub| {
            let began = Instant::now();
            if let (Some(session), Some(page)) = (&mut state.session, page.upgrade()) {
                let answers = session.handle(&caller, &command);
                hub.run(state.scheduler.after_command(session.moment(), || session.job()));
                state.publish(&answers, Some((&page, &command)));
            }
            began.elapsed()
        });
        work.await.unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    struct Faulty;

    impl Session for Faulty {
        fn handle(&mut self, _: &Caller, _: &str) -> Vec<Answer> {
            panic!("half way through")
        }
        fn accept(&mut self, _: JobResult) -> Vec<Answer> {
            Vec::new()
        }
        fn moment(&self) -> u64 {
            0
        }
        fn job(&self) -> Option<Job> {
            None
        }
    }

    #[tokio::test]
    async fn a_fault_in_a_session_is_an_error_and_the_session_is_loaded_again() {
        let hub = Hub::new(Workers::new(1, None).pick());
        let caller = Caller { name: String::new(), folder: Folder::of_visitor("".as_ref(), "") };
        let mut connection = hub.clone().connect(caller, || Ok(Box::new(Faulty))).await.ok().unwrap();
        connection.command("{}".into()).await;
        assert!(connection.events.recv().await.unwrap().contains(r#""code":"crashed""#));
        assert!(connection.events.recv().await.is_none() && hub.state.lock().await.session.is_none());
    }

    #[test]
    fn a_page_that_does_not_read_is_dropped_and_the_others_are_not() {
        let ([slow, quick], mut state) = ([(); 2].map(|()| mpsc::channel(limits::BACKLOG)), State::default());
        let (unread, mut read) = (slow.1, quick.1);
        state.pages = vec![slow.0, quick.0];
        for _ in 0..2 * limits::BACKLOG {
            state.publish(&[Answer::error("news")], None);
            read.try_recv().unwrap();
        }
        assert!(unread.is_closed() && unread.len() == limits::BACKLOG && !read.is_closed());
    }
}
