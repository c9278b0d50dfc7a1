//! The table and the thinking, for the two workers of the static site. `web/site/engine.d.ts` has the types that they see.

use serde_json::{Value, json};
use sprouts_game::host::{Answer, Errand, Memory, Progress, Settings, Shelved, Table, Thought};
use sprouts_game::{Game, OpenError};
use sprouts_solver::Book;
use wasm_bindgen::prelude::wasm_bindgen;

/// The memory of each solver. A tablet allows a page little.
const SOLVER_BYTES: usize = 128 << 20;

/// A table, and what its worker has stored of it.
#[wasm_bindgen]
pub struct Referee {
    table: Table,
    thought: Option<Thought>,
    stored: (u64, Settings, Progress),
    faults: Vec<Value>,
}

fn opened<T>(
    name: &str,
    text: Option<String>,
    open: fn(&str) -> Result<T, OpenError>,
    faults: &mut Vec<Value>,
) -> Option<T> {
    let fault = |why| {
        let notice = Answer::error(&format!(
            "your {name} could not be opened, because {why}. It is kept in this browser"
        ));
        faults.push(json!({"name": name, "event": notice.event}));
    };
    open(&text?).map_err(fault).ok()
}

fn shelved(game: &Value) -> Shelved {
    let (id, changed) = (game["id"].as_str().unwrap_or_default(), game["changed"].as_u64().unwrap_or(0));
    Shelved::new(
        id,
        changed / 1000,
        game["text"].as_str().map(String::from).ok_or("it is no longer stored".into()),
    )
}

#[wasm_bindgen]
impl Referee {
    /// A table with what was stored.
    #[wasm_bindgen(constructor)]
    pub fn new(game: Option<String>, settings: Option<String>, progress: Option<String>, seed: u64) -> Self {
        let mut faults = Vec::new();
        let game = opened("last game", game, Game::open, &mut faults);
        let settings = opened("settings", settings, Settings::open, &mut faults).unwrap_or_default();
        let progress = opened("progress", progress, Progress::open, &mut faults).unwrap_or_default();
        let table = Table::new(game, settings, seed).with_progress(progress.clone());
        Self { table, thought: None, stored: (0, settings, progress), faults }
    }

    /// What could not be opened, as JSON.
    pub fn faults(&self) -> String {
        json!(self.faults).to_string()
    }

    /// The event, and any errand, as JSON.
    pub fn handle(&mut self, command: &str) -> String {
        let Answer { event, errand, .. } = self.table.handle(command);
        match errand {
            Some(Errand::List(range)) => json!({"event": event, "list": [range.start, range.end]}),
            Some(Errand::Open(id)) => json!({"event": event, "open": id}),
            Some(Errand::Remove(id)) => json!({"event": event, "remove": id}),
            _ => json!({"event": event}),
        }
        .to_string()
    }

    /// The event for a list of stored games.
    pub fn list(&self, games: &str) -> String {
        self.table
            .list(serde_json::from_str::<Vec<Value>>(games).unwrap_or_default().iter().map(shelved))
            .event
    }

    /// The event for a stored game that is put on the board.
    pub fn resume(&mut self, game: &str) -> String {
        self.table.resume(shelved(&serde_json::from_str(game).unwrap_or_default())).event
    }

    /// What has changed since [`note_stored`](Self::note_stored), as JSON.
    pub fn changes(&self) -> String {
        let (table, (revision, settings, progress)) = (&self.table, &self.stored);
        let game = table.game().filter(|_| table.revision() != *revision);
        json!({
            "game": game.map(|game| json!({"id": game.id(), "text": game.save(), "blank": game.is_blank()})),
            "settings": (table.settings() != *settings).then(|| table.settings().save()),
            "progress": (table.progress() != progress).then(|| table.progress().save()),
        })
        .to_string()
    }

    /// Notes that all has been stored.
    pub fn note_stored(&mut self) {
        self.stored = (self.table.revision(), self.table.settings(), self.table.progress().clone());
    }

    /// As [`Table::moment`].
    pub fn moment(&self) -> u64 {
        self.table.moment()
    }

    /// Begins a thought, if there is one, and returns its question for the [`Thinker`].
    pub fn question(&mut self) -> Option<String> {
        self.thought = self.table.thought();
        self.thought.as_ref().map(Thought::question)
    }

    /// The milliseconds that the reply to that thought should take at least.
    pub fn pause(&self) -> u32 {
        self.thought.as_ref().map_or(0, |thought| thought.pause().as_millis() as u32)
    }

    /// The event for the answer to that thought, unless it is no answer.
    pub fn conclude(&mut self, answer: &str) -> Option<String> {
        Some(self.table.accept(self.thought.take()?.conclude(answer)?)?.event)
    }
}

/// What works out a [`Referee`]'s questions, in a worker of its own.
#[wasm_bindgen]
pub struct Thinker(Memory);

#[wasm_bindgen]
impl Thinker {
    /// A thinker with the texts of the two books. It does without one that has been damaged on the way.
    #[wasm_bindgen(constructor)]
    pub fn new(normal: String, misere: String) -> Self {
        let books = [normal, misere].into_iter().filter_map(|text| Book::recognise(text.leak()));
        Self(Memory::new(books.collect(), SOLVER_BYTES))
    }

    /// The answer, for [`Referee::conclude`].
    pub fn answer(&mut self, question: &str) -> Option<String> {
        self.0.answer(question)
    }
}
