//! The page's session. Its calls must not overlap.

use sprouts_game::host::internal::{self, Scheduler};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::jobs::Job;
use crate::store::BrowserStore;

#[wasm_bindgen]
pub struct Tab {
    tab: internal::Tab<BrowserStore>,
    scheduler: Scheduler,
    next: Option<Job>,
}

#[wasm_bindgen]
impl Tab {
    #[wasm_bindgen(constructor)]
    pub fn new(store: BrowserStore, seed: u64) -> Self {
        Self { tab: internal::Tab::new(store, seed, None), scheduler: Scheduler::default(), next: None }
    }

    /// The events that a command leads to.
    pub async fn handle(&mut self, command: String) -> Vec<String> {
        let answers = self.tab.handle(&command).await;
        self.next = self.scheduler.after_command(self.tab.moment(), || self.tab.job()).map(Job);
        answers.iter().map(|answer| answer.reply_to(&command)).collect()
    }

    /// The events that a job leads to, with its answer if it has got one.
    pub async fn accept(&mut self, job: Job, answer: Option<String>) -> Vec<String> {
        if job.is_stale() {
            return Vec::new();
        }
        let (result, _ticket) = job.conclude(answer.as_deref());
        let answers = self.tab.accept(result).await;
        self.next = self.scheduler.after_result(self.tab.moment(), || self.tab.job()).map(Job);
        answers.into_iter().map(|answer| answer.event).collect()
    }

    /// The job to start now, if there is one.
    pub fn take_job(&mut self) -> Option<Job> {
        self.next.take()
    }
}
