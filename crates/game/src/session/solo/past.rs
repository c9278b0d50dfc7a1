//! Stored games, as a session lists and opens them.

use crate::formats::{SavedGame, Unreadable};
use crate::model::{Game, Message};
use crate::protocol::{Event, Fault, PastGame, PastRequest, StoreRequest};
use crate::session::play::{Done, Effect};

/// The most games that are listed at a time.
const PAGE: usize = 20;

/// A stored game.
#[derive(Clone, Debug)]
pub struct StoredGame {
    id: String,
    played: u64,
    text: Result<String, Message>,
}

pub(crate) fn is_id(id: &str) -> bool {
    id.len() == 16 && id.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'a'..=b'f'))
}

impl StoredGame {
    /// The game of this [id](Game::id), which was last played in at this many seconds since 1970. `text` is what
    /// [`Game::save`] wrote, or why that cannot be read.
    pub fn new(id: &str, changed: u64, text: Result<String, String>) -> Self {
        Self {
            id: id.into(),
            played: changed,
            text: text.map_err(|text| Message::of(Fault::Verbatim { text })),
        }
    }

    /// The game as it opens. A file that was copied by hand goes by its new name.
    pub(crate) fn read(id: &str, text: &str) -> Result<Game, Unreadable> {
        let game = Game::read(text)?.resumed();
        Ok(Game { id: u64::from_str_radix(id, 16).unwrap_or(game.id), ..game })
    }

    pub(super) fn open(self) -> Result<Game, Event> {
        let text = self.text.map_err(Event::unopened)?;
        Self::read(&self.id, &text).map_err(|cause| Event::unopened(Fault::from(cause)))
    }

    fn listed(self, current: Option<&Game>) -> PastGame {
        let summary = |text: String| Ok::<_, Unreadable>(SavedGame::read(&text)?.summary()?);
        let is_current = current.is_some_and(|game| game.id() == self.id);
        let summary = self.text.and_then(|text| summary(text).map_err(Message::of));
        PastGame { is_current, ..PastGame::of(self.id, self.played, summary) }
    }
}

/// What the host is asked for. The current game cannot be removed.
pub(super) fn ask(request: PastRequest, current: Option<&Game>) -> Done {
    let is_current = |id: &str| current.is_some_and(|game| game.id() == id);
    Ok(match request {
        // One more than is shown tells whether there are more.
        PastRequest::List(skipped) => Effect::Ask(
            StoreRequest::List(skipped..skipped.saturating_add(PAGE + 1)),
            Fault::NothingStored.into(),
        ),
        PastRequest::Open(id) | PastRequest::Review(id) if is_id(&id) => {
            Effect::Ask(StoreRequest::Open(id), Event::unopened(Fault::NothingStored))
        }
        PastRequest::Remove(id) if is_id(&id) && !is_current(&id) => {
            Effect::Ask(StoreRequest::Remove(id.clone()), Event::Removed { id })
        }
        _ => return Err(Fault::NotAPastGame.into()),
    })
}

pub(super) fn list(games: impl IntoIterator<Item = StoredGame>, current: Option<&Game>) -> Event {
    let mut games = games.into_iter();
    let listed = games.by_ref().take(PAGE).map(|game| game.listed(current)).collect();
    Event::PastGames { games: listed, has_more: games.next().is_some() }
}
