//! Games that come to the table as text, and leave it as text or pictures.

use std::sync::Arc;

use serde::Deserialize;
use sprouts_drawing::Sheet;

use super::messages::Event;
use super::studying::Study;
use super::thought::Topic;
use super::{Done, Effect, Table};
use crate::{Game, Look, game, link};

/// A text that is being sent in parts, as it can be far longer than a command, and is then opened.
#[derive(Clone)]
pub(super) struct Arrival {
    parts: Vec<Arc<str>>,
    /// Known once the last part has come.
    sheet: Option<Sheet>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "messages.ts"))]
#[serde(rename_all = "snake_case")]
pub(super) enum Form {
    /// The record and the link.
    Text,
    SavedGame,
    Picture,
    Handout,
    /// The handout, to be printed.
    Pages,
}

/// The most parts of a text, which bounds the cost of empty ones.
const MAX_PARTS: usize = 10_000;

pub(super) fn unopened(cause: impl std::fmt::Display) -> Event {
    Event::Unopened { message: format!("That game could not be opened: {cause}.") }
}

impl Table {
    pub(super) fn receive(
        &mut self,
        text: String,
        part: usize,
        is_last: bool,
        aspect: f64,
    ) -> Result<Event, Event> {
        let mut parts =
            self.arrival.take().filter(|_| part > 0).map(|arrival| arrival.parts).unwrap_or_default();
        parts.push(text.into());
        self.moment += 1;
        if parts.len() != part.saturating_add(1) {
            return Err(unopened("a part of it was lost on the way"));
        } else if parts.len() > MAX_PARTS
            || parts.iter().map(|part| part.len()).sum::<usize>() > self.max_text
        {
            return Err(unopened(format_args!("it is larger than {} MiB", self.max_text >> 20)));
        }
        self.arrival = Some(Arrival { parts, sheet: is_last.then(|| Sheet::shaped(aspect)) });
        Ok(Event::Received { part })
    }

    pub(super) fn arrival_topic(&self) -> Option<Topic> {
        let Arrival { parts, sheet } = self.arrival.as_ref()?;
        Some(Topic::Open { parts: parts.clone(), sheet: (*sheet)? })
    }

    pub(super) fn end_arrival(&mut self) {
        self.arrival = None;
        self.moment += 1;
    }

    /// The game gets a new name, so that an old copy of one cannot replace the later one that is stored.
    pub(super) fn admit(&mut self, game: Result<Box<Game>, String>) -> Done {
        let is_puzzle = self.arrival.as_ref().is_some_and(|arrival| link::is_puzzle(&arrival.parts[0]));
        self.end_arrival();
        let game = Game { id: game::new_id(&mut self.dice), ..*game.map_err(unopened)? };
        self.begin(game);
        self.study = (!is_puzzle).then(Study::new);
        Ok(Effect::STILL)
    }

    /// The game up to what is on the board, or in an analysis the whole line that goes through it.
    pub(super) fn export(&self, form: Form) -> Result<Event, Event> {
        let game = self.current()?;
        let history = &game.history;
        let end = if self.study.is_some() { history.end_of(history.tip) } else { history.here };
        let numbered = self.settings.show_numbers || self.study.is_some();
        let look = Look { coloured: self.settings.coloured, ..Look::default() };
        let name = format!("sprouts-{}-dots-{}", game.rules().spots, &game.id()[..4]);
        let (ending, text) = match form {
            Form::Text => {
                let record = game.record_at(end);
                return Ok(Event::Text {
                    link: link::encode(&record),
                    puzzle: link::encode(&game.record_at(history.here)) + link::PUZZLE,
                    record: record.to_string(),
                    is_aside: !history.leads_to(history.untidied(end), history.main),
                });
            }
            Form::Pages => {
                return Ok(Event::Pages { pages: game.handout_to(end, Look { paged: true, ..look }) });
            }
            Form::SavedGame => (".json", game.save()),
            Form::Picture => (".svg", game.svg_at(history.here, Look { numbered, ..look })),
            Form::Handout => ("-moves.svg", game.handout_to(end, look).concat()),
        };
        Ok(Event::File { name: name + ending, text })
    }
}
