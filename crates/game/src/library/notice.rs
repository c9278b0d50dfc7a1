//! What the player is told of their stored games.

use serde::Serialize;

use super::store::{Location, StoreError};
use crate::model::Message;

#[derive(Serialize)]
#[serde(tag = "code", rename_all = "snake_case")]
pub(super) enum Notice {
    LastGameUnreadable { cause: Message, place: Location },
    SettingsUnreadable { cause: Message, place: Location },
    ProgressUnreadable { cause: Message, place: Location },
    CannotSave { cause: StoreError, place: Location },
    CannotKeep { cause: StoreError, place: Location },
    CannotRead { cause: StoreError },
    CannotRemove { cause: StoreError },
    CannotImport { cause: StoreError, place: Location },
    NotAFileOfGames,
    FaultInLine { line: usize, cause: Message },
    GameDeleted,
    KeptAsCopy,
}
