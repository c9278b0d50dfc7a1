//! What the page is told.

use serde::Serialize;
use sprouts_drawing::Point;

use super::faults::{Fault, Refusal};
use super::past::{Imported, PastGame};
use super::room::Invitation;
use super::view::{Motion, View};
use crate::analysis::Findings;
use crate::formats::Offer;
use crate::learning::Syllabus;
use crate::model::{Message, Thumbnail};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "messages.ts"))]
#[serde(tag = "type", rename_all = "snake_case")]
pub(crate) enum Event {
    /// How things stand, and the motion that leads there.
    View {
        view: Box<View>,
        motion: Motion,
        /// For the tab to keep, and to bring with its next hello.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        bookmark: Option<String>,
    },
    /// The rules say no. Nothing has changed.
    Refused {
        message: Message,
        at: Option<Point>,
    },
    /// Something went wrong. Nothing has changed.
    Error {
        message: Message,
    },
    Forecast {
        message: Option<Message>,
    },
    /// The path is empty if the picture would have to move for the line.
    Example {
        path: Vec<Point>,
        middle: usize,
    },
    /// What the analysis has found so far. It comes unasked.
    Findings {
        topic: u64,
        findings: Box<Findings>,
    },
    /// After the last part, a view of the new game follows unasked, or `Unopened`.
    Received {
        part: usize,
    },
    Unopened {
        message: Message,
    },
    /// What was to be opened has several games, and none was chosen.
    Offered {
        games: Vec<Offer>,
    },
    /// An SVG document for each.
    Pages {
        pages: Vec<String>,
    },
    /// The link is a fragment, which the page puts after its own address.
    Text {
        record: String,
        /// The move that led to what is on the board.
        last_move: Option<String>,
        link: String,
        /// A link that ends at what is on the board, and opens without the analysis.
        puzzle: String,
        /// Whether they are of a side line, and not of the game itself.
        is_aside: bool,
    },
    File {
        name: String,
        text: String,
    },
    PastGames {
        games: Vec<PastGame>,
        has_more: bool,
    },
    Removed {
        id: String,
    },
    /// One that has been named or brought back.
    PastGame {
        game: Box<PastGame>,
    },
    Pictures {
        pictures: Vec<Option<Thumbnail>>,
    },
    /// The lines for the first `count` of the games that were asked for, but for the `damaged`.
    Exported {
        text: String,
        count: usize,
        damaged: usize,
    },
    Imported {
        tally: Imported,
    },
    Syllabus {
        syllabus: Syllabus,
    },
    /// A room's game is among the visitor's past games.
    Kept {
        id: String,
    },
    /// The first thing said in a room.
    Invitation {
        invitation: Invitation,
    },
    /// The link that moves the visitor's seat to another device.
    SeatLink {
        invitation: Invitation,
    },
    /// The visitor's seats in a room, whenever they change. Two pupils on one tablet have two.
    Seats {
        seats: Vec<usize>,
    },
    /// The line that the player in turn is drawing in a room.
    Pen {
        points: Vec<Point>,
        is_new: bool,
    },
}

impl Event {
    pub(crate) fn refused_at(refusal: Refusal, at: Option<Point>) -> Self {
        Self::Refused { message: Message::of(refusal), at }
    }

    pub(crate) fn error(coded: impl Serialize) -> Self {
        Self::Error { message: Message::of(coded) }
    }

    pub(crate) fn unopened(coded: impl Serialize) -> Self {
        Self::Unopened { message: Message::of(coded) }
    }
}

impl From<Refusal> for Event {
    fn from(refusal: Refusal) -> Self {
        Self::refused_at(refusal, None)
    }
}

impl From<Fault> for Event {
    fn from(fault: Fault) -> Self {
        Self::error(fault)
    }
}
