//! What the page and a room say to each other, beyond what a table is told.

use serde::{Deserialize, Serialize};
use sprouts_drawing::Point;

use super::requests::Request;
use crate::Level;
use crate::table::Answer;
use crate::table::messages::{Command, Event};
use crate::table::setup::Setup;

/// The first message.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "messages.ts", rename = "Knock"))]
#[serde(tag = "type", rename_all = "snake_case")]
pub(in crate::table) enum Entry {
    Enter { room: String, address: String },
    Create { setup: Setup, aspect: f64, address: String },
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "messages.ts"))]
#[serde(tag = "type", rename_all = "snake_case")]
pub(in crate::table) enum RoomCommand {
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
    /// More of the line that is being drawn, or the start of a new one. It gets no answer of its own.
    Pen {
        points: Vec<Point>,
        is_new: bool,
    },
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "messages.ts"))]
pub(in crate::table) struct RoomView {
    pub(super) serial: u64,
    /// Everyone is sent the same view, and each page fills in its own seat.
    pub(super) seat: Option<usize>,
    pub(super) open: Vec<usize>,
    pub(super) can_take_back: Vec<bool>,
    pub(super) request: Option<Request>,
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
pub(in crate::table) struct Invitation {
    room: String,
    link: String,
    code: Vec<String>,
    reach: Reach,
}

impl Answer {
    /// The first thing to tell a page in the room of this name. `code` is the link as a QR code: a row of `1` and `0`
    /// for each row of dark and light squares.
    pub fn invitation(room: &str, link: String, code: Vec<String>, reach: Reach) -> Self {
        Self::private(&Event::Invitation { invitation: Invitation { room: room.into(), link, code, reach } })
    }
}
