//! What the page and a room say to each other, beyond the game.

use serde::{Deserialize, Serialize};
use sprouts_drawing::Point;

use super::commands::Command;
use crate::model::{Level, Message, Setup};

/// The first message.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "messages.ts"))]
#[serde(tag = "type", rename_all = "snake_case")]
pub(crate) enum Greeting {
    Enter { room: String, address: String },
    Create { setup: Setup, aspect: f64, address: String },
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "messages.ts"))]
#[serde(tag = "type", rename_all = "snake_case")]
pub(crate) enum RoomCommand {
    /// A command for the game as it stood at this serial.
    Play {
        serial: u64,
        command: Command,
    },
    Sit {
        seat: usize,
        name: String,
    },
    /// Leaves one's seat open for someone else, or for another device.
    Stand,
    /// Gives an open seat to a computer.
    Fill {
        seat: usize,
        level: Level,
    },
    /// Answers a request, or withdraws one's own.
    Consent {
        serial: u64,
        agrees: bool,
    },
    /// Asks for the finished game to be put among the visitor's past games.
    Keep,
    /// More of the line that is being drawn, or the start of a new one. It gets no answer of its own.
    Pen {
        points: Vec<Point>,
        is_new: bool,
    },
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "messages.ts"))]
pub(crate) struct RoomView {
    pub(crate) serial: u64,
    /// Everyone is sent the same view, and each page fills in its own seat.
    pub(crate) seat: Option<usize>,
    pub(crate) open: Vec<usize>,
    /// For each seat, whether its name stays for this game, as it has been played under that name.
    pub(crate) is_settled: Vec<bool>,
    /// For each such seat, who has taken it over.
    pub(crate) successors: Vec<Option<Message>>,
    pub(crate) can_take_back: Vec<bool>,
    pub(crate) request: Option<Request>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "messages.ts"))]
#[serde(rename_all = "snake_case")]
pub(crate) enum Wish {
    TakeBack,
    Rematch,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "messages.ts", rename = "RoomRequest"))]
pub(crate) struct Request {
    pub(crate) wish: Wish,
    pub(crate) by: usize,
    /// The seats that have yet to agree.
    pub(crate) waiting: Vec<usize>,
    /// Who has said no. The request then stays only to be told.
    pub(crate) refuser: Option<usize>,
}

/// Who can follow the link into a room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "messages.ts"))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Reach {
    /// Only browsers on the host's own machine.
    Machine,
    /// Devices on the host's network.
    Network,
    /// Anyone.
    Public,
}

/// The way into a room, for the page to show.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "messages.ts"))]
pub(crate) struct Invitation {
    pub(crate) room: String,
    pub(crate) link: String,
    pub(crate) code: Vec<String>,
    pub(crate) reach: Reach,
}
