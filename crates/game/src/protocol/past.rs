//! What the page is told of stored games.

use serde::Serialize;

use crate::formats::Summary;
use crate::model::{Message, Name, remarks};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "messages.ts"))]
pub(crate) struct PastGame {
    pub(crate) id: String,
    /// When it was last played in, in seconds since 1970.
    pub(crate) played: u64,
    pub(crate) name: String,
    pub(crate) title: Message,
    pub(crate) about: Message,
    pub(crate) is_current: bool,
}

/// What has come of the games in a file so far.
#[derive(Clone, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "messages.ts"))]
pub(crate) struct Imported {
    pub(crate) added: usize,
    /// Those that were here already, and of which the file has more.
    pub(crate) updated: usize,
    pub(crate) known: usize,
    pub(crate) unreadable: usize,
    /// The line of the first of those, and its cause.
    pub(crate) fault: Option<Message>,
}

#[derive(Serialize)]
#[serde(tag = "code", rename_all = "snake_case")]
#[expect(clippy::enum_variant_names, reason = "all codes share one catalogue")]
enum Label {
    PastTitle { names: Vec<Name> },
    PastAbout { rules: Message, summary: Message },
    PastUnreadable,
}

impl PastGame {
    /// The row for a game, or for why it cannot be read.
    pub(crate) fn of(id: String, played: u64, summary: Result<Summary, Message>) -> Self {
        let (name, title, about) = match summary {
            Ok(Summary { event, mut names, end, .. }) => {
                let (rules, summary) = (remarks::rules(&end.position), remarks::summary(&end, &names));
                names.rotate_left(end.standing.first);
                (event, Label::PastTitle { names }, Message::of(Label::PastAbout { rules, summary }))
            }
            Err(cause) => (String::new(), Label::PastUnreadable, cause),
        };
        Self { id, played, name, title: Message::of(title), about, is_current: false }
    }
}
