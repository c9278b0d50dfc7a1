//! Reading and writing games. A game's date is when its moves or its result last changed.

use std::cmp::Reverse;

use super::notice::Notice;
use super::store::{Key, Store, StoreError, Stored};
use crate::formats::Unreadable;
use crate::model::{Game, Message};
use crate::protocol::Fault;
use crate::session::solo::{StoredGame, is_id};

/// A game as this tab last read or stored it.
#[derive(Clone)]
pub(super) struct Known {
    pub(super) game: Game,
    /// `None` once it has been deleted.
    pub(super) stored: Option<Stored>,
}

pub(super) enum Unopened {
    Deleted,
    Unreadable(Unreadable),
    Failed(StoreError),
}

impl Unopened {
    /// For one who has asked for the game.
    pub(super) fn message(self) -> Message {
        match self {
            Self::Deleted => Message::of(Notice::GameDeleted),
            Self::Unreadable(cause) => Message::of(Fault::Unopenable { cause }),
            Self::Failed(cause) => Message::of(Notice::CannotRead { cause }),
        }
    }

    /// For one who has just come, and expects their last game.
    pub(super) fn notice(self, id: &str, store: &impl Store) -> Option<Notice> {
        let cause = match self {
            Self::Deleted => return None,
            Self::Unreadable(cause) => Message::of(cause),
            Self::Failed(cause) => Message::of(cause),
        };
        Some(Notice::LastGameUnreadable { cause, place: store.location(Some(&Key::Game(id.into()))) })
    }
}

impl Known {
    pub(super) async fn read(id: &str, store: &impl Store) -> Result<Self, Unopened> {
        Self::of(id, get(id, store).await.map_err(Unopened::Failed)?.ok_or(Unopened::Deleted)?)
    }

    pub(super) fn of(id: &str, stored: Stored) -> Result<Self, Unopened> {
        Ok(Self {
            game: StoredGame::read(id, &stored.text).map_err(Unopened::Unreadable)?,
            stored: Some(stored),
        })
    }

    /// Stores `game` in the place of `before`. Gives `None` if someone else has written there since.
    pub(super) async fn write(
        game: &Game,
        before: Option<&Self>,
        store: &impl Store,
    ) -> Result<Option<Self>, StoreError> {
        let read = before.and_then(|before| before.stored.as_ref());
        let is_only_looked_at = before.is_some_and(|before| before.game.has_same_play(game));
        let date = read.filter(|_| is_only_looked_at).map_or_else(|| store.now(), |read| read.date);
        let stored = Stored { text: game.save(), date };
        let is_put = store.put(&Key::Game(game.id()), &stored, read.map(|read| read.text.as_str())).await?;
        Ok(is_put.then(|| Self { game: game.clone(), stored: Some(stored) }))
    }
}

pub(super) async fn get(id: &str, store: &impl Store) -> Result<Option<Stored>, StoreError> {
    if is_id(id) { store.get(&Key::Game(id.into())).await } else { Ok(None) }
}

pub(super) enum Merged {
    Added,
    Updated,
    Known,
}

/// Stores a game from elsewhere, and gives its id here. Of two states of one game the fuller stays. If each has
/// something of its own, both do.
pub(super) async fn merge(
    mut game: Game,
    date: u64,
    store: &impl Store,
) -> Result<(String, Merged), StoreError> {
    loop {
        let (id, found) = (game.id(), get(&game.id(), store).await?);
        let merged = match found.clone().map(|found| Known::of(&id, found)) {
            None => Merged::Added,
            Some(Ok(own)) if own.game.holds(&game) => return Ok((id, Merged::Known)),
            Some(Ok(own)) if game.holds(&own.game) => Merged::Updated,
            Some(_) => {
                game.id = game.id.wrapping_add(1);
                continue;
            }
        };
        let read = found.as_ref().map(|found| found.text.as_str());
        if store.put(&Key::Game(id.clone()), &Stored { text: game.save(), date }, read).await? {
            return Ok((id, merged));
        }
    }
}

/// The id and the date of each game, with the one played last first.
pub(super) async fn latest_first(store: &impl Store) -> Result<Vec<(String, u64)>, StoreError> {
    let mut games = store.list().await?;
    games.retain(|(id, _)| is_id(id));
    tiny_sort::stable::sort_by_key(&mut games, |(id, date)| Reverse((*date, id.clone())));
    Ok(games)
}
