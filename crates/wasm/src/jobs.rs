//! A job on its way from the tab's worker to the other, and what runs it there.

use sprouts_game::host::internal::{HostFault, Ticket};
use sprouts_game::host::{self, JobResult, Memory};
use sprouts_solver::Book;
use wasm_bindgen::prelude::wasm_bindgen;

/// The memory of each solver. A tablet allows a page little.
const SOLVER_BYTES: usize = 128 << 20;

#[wasm_bindgen]
pub struct Job(pub(crate) host::Job);

#[wasm_bindgen]
impl Job {
    /// The job as a text for a [`Runner`].
    pub fn question(&self) -> String {
        self.0.question()
    }

    /// The milliseconds that its result should take at least.
    pub fn pause(&self) -> u32 {
        self.0.pause().as_millis() as u32
    }

    /// The name of the large book that the runner should have for it.
    pub fn book(&self) -> Option<String> {
        self.0.large_book().map(|is_misere| if is_misere { "large-misere" } else { "large-normal" }.into())
    }

    pub fn is_stale(&self) -> bool {
        self.0.ticket().is_stale()
    }
}

impl Job {
    /// The job counts as running for as long as the ticket is kept.
    pub(crate) fn conclude(self, answer: Option<&str>) -> (JobResult, Ticket) {
        let ticket = self.0.ticket();
        let result = answer.and_then(|answer| self.0.conclude(answer));
        (result.unwrap_or_else(|| ticket.clone().fail(HostFault::JobFailed)), ticket)
    }
}

#[wasm_bindgen]
pub struct Runner(Memory);

#[wasm_bindgen]
impl Runner {
    /// A runner with the texts of the small books. It does without one that has been damaged on the way.
    #[wasm_bindgen(constructor)]
    pub fn new(normal: String, misere: String) -> Self {
        let books = [normal, misere].into_iter().filter_map(|text| Book::recognise(text.leak()));
        Self(Memory::new(books.collect(), SOLVER_BYTES))
    }

    /// Says whether the bytes of a large book have come whole.
    pub fn add_book(&mut self, bytes: Vec<u8>) -> bool {
        Book::recognise_large(bytes.leak()).map(|book| self.0.add_book(book)).is_some()
    }

    pub fn answer(&mut self, question: &str) -> Option<String> {
        self.0.answer(question)
    }
}
