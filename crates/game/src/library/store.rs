//! All that a host has to do for its player's games.

use serde::{Deserialize, Serialize};

pub use crate::protocol::StoreError;

/// The name of a stored text.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Key {
    /// A game, by its id.
    Game(String),
    /// Anything else, by a name that is safe in a path.
    File(String),
}

/// A stored text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stored {
    /// It also serves as its own revision.
    pub text: String,
    /// For a game, when it was last played in, in milliseconds since 1970.
    pub date: u64,
}

/// Where texts are, as the player is told it.
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "code", rename_all = "snake_case")]
#[allow(missing_docs, reason = "the page's catalogue has the words for each")]
pub enum Location {
    Path { path: String },
    Server,
    Browser,
}

/// One player's texts. Several tabs and programs may use them at once.
#[expect(async_fn_in_trait, reason = "a browser's store is not `Send`")]
pub trait Store {
    /// The text under a key, if there is one.
    async fn get(&self, key: &Key) -> Result<Option<Stored>, StoreError>;

    /// The id and the date of every game, in any order.
    async fn list(&self) -> Result<Vec<(String, u64)>, StoreError>;

    /// Puts a text whole or not at all, and only if the key still has the text `read`, or still has none. Says whether it did.
    async fn put(&self, key: &Key, stored: &Stored, read: Option<&str>) -> Result<bool, StoreError>;

    /// Removes a text, if it is there.
    async fn remove(&self, key: &Key) -> Result<(), StoreError>;

    /// The milliseconds since 1970.
    fn now(&self) -> u64;

    /// Where a text is, or with no key all of them.
    fn location(&self, key: Option<&Key>) -> Location;
}
