//! Past games. The host stores them, so the table sends it on errands.

use serde::{Deserialize, Serialize};

use super::files::unopened;
use super::messages::{Event, Motion};
use super::{Answer, Done, Effect, Table};
use crate::outcome::Standing;
use crate::{Game, saved, seat, words};

/// The most games that are listed at a time.
const PAGE: usize = 20;

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "messages.ts"))]
#[serde(rename_all = "snake_case")]
pub(super) enum ShelfRequest {
    /// Lists the games after this many.
    List(usize),
    Open(String),
    Remove(String),
}

/// Something that a table needs done among the stored games. An id is as [`Game::id`] gives it. A host that does
/// not run one sends the answer as it is.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Errand {
    /// Answer with [`Table::list`] of these games, counting from the one changed last.
    List(std::ops::Range<usize>),
    /// Answer with [`Table::resume`] of this game.
    Open(String),
    /// Remove this game. The answer stands, unless that fails.
    Remove(String),
}

/// A stored game.
#[derive(Clone, Debug)]
pub struct Shelved {
    id: String,
    changed: u64,
    text: Result<String, String>,
}

impl Shelved {
    /// The game of this [id](Game::id), which was last changed at this many seconds since 1970. `text` is what
    /// [`Game::save`] wrote, or why that cannot be read.
    pub fn new(id: &str, changed: u64, text: Result<String, String>) -> Self {
        Self { id: id.into(), changed, text }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "messages.ts"))]
pub(super) struct PastGame {
    id: String,
    changed: u64,
    title: String,
    about: String,
    is_current: bool,
}

impl Table {
    pub(super) fn errand(&mut self, request: ShelfRequest) -> Done {
        let is_id = |id: &str| id.len() == 16 && id.bytes().all(|byte| byte.is_ascii_hexdigit());
        let is_current = |id: &str| self.game().is_some_and(|game| game.id() == id);
        let (errand, event) = match request {
            // One more than is shown tells whether there are more.
            ShelfRequest::List(skipped) => (
                Errand::List(skipped..skipped.saturating_add(PAGE + 1)),
                Event::error("no games are stored here"),
            ),
            ShelfRequest::Open(id) if is_id(&id) => (Errand::Open(id), unopened("no games are stored here")),
            ShelfRequest::Remove(id) if is_id(&id) && !is_current(&id) => {
                self.previous.take_if(|game| game.id() == id);
                (Errand::Remove(id.clone()), Event::Removed { id })
            }
            _ => return Err(Event::error("that game is not among the past ones")),
        };
        Ok(Effect::Errand(errand, event))
    }

    /// The answer to [`Errand::List`].
    pub fn list(&self, games: impl IntoIterator<Item = Shelved>) -> Answer {
        let describe = |Shelved { id, changed, text }| {
            let (title, about) =
                match text.and_then(|text| saved::skim(&text).map_err(|error| error.to_string())) {
                    Ok((record, seats)) => {
                        let (names, position) = (seat::names(&seats), record.position());
                        let standing = words::standing(&Standing::of(&record), position, &names);
                        (names.join(" – "), format!("{} · {standing}", words::rules(position.rules())))
                    }
                    Err(cause) => ("A game that cannot be opened".into(), cause),
                };
            PastGame {
                is_current: self.game().is_some_and(|game| game.id() == id),
                id,
                changed,
                title,
                about,
            }
        };
        let mut games = games.into_iter();
        let listed = games.by_ref().take(PAGE).map(describe).collect();
        Answer::private(&Event::PastGames { games: listed, has_more: games.next().is_some() })
    }

    /// The answer to [`Errand::Open`].
    pub fn resume(&mut self, shelved: Shelved) -> Answer {
        match shelved.text.and_then(|text| Game::open(&text).map_err(|error| error.to_string())) {
            Ok(game) => {
                // A file that was copied by hand goes by its new name.
                self.begin(Game { id: u64::from_str_radix(&shelved.id, 16).unwrap_or(game.id), ..game });
                self.show(Motion::default())
            }
            Err(cause) => Answer::private(&unopened(cause)),
        }
    }
}
