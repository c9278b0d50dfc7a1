//! What the page and a room say to each other, beyond the game.

use serde::{Deserialize, Serialize};
use sprouts_drawing::Point;

use super::commands::Command;
use super::past::PastGame;
use crate::model::{Level, Message, Setup, Thumbnail};

/// The first message.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "messages.ts"))]
#[serde(tag = "type", rename_all = "snake_case")]
pub(crate) enum Greeting {
    Enter {
        room: String,
        address: String,
    },
    Create {
        setup: Setup,
        aspect: f64,
        address: String,
        #[cfg_attr(test, ts(optional))]
        pace: Option<Pace>,
    },
}

/// The time that each player has for a whole game, or for each move.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "messages.ts"))]
pub(crate) struct Pace {
    pub(crate) seconds: u32,
    pub(crate) is_per_move: bool,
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
    /// Leaves one's seat open for someone else.
    Stand,
    /// Asks for a private link that moves one's seat to another device. Any earlier one is then spent.
    SeatLink {
        address: String,
    },
    /// Takes the seat of such a link.
    Claim {
        key: String,
    },
    /// Asks the others to open a seat whose player is gone.
    Free {
        seat: usize,
    },
    Name {
        name: String,
    },
    /// Gives an open seat to a computer.
    Fill {
        seat: usize,
        level: Level,
    },
    /// Answers a request, or withdraws one's own, or puts away the answer to it.
    Consent {
        serial: u64,
        agrees: bool,
    },
    /// Asks for the finished game, or the earlier one of this id, to be put among the visitor's past games.
    Keep {
        #[cfg_attr(test, ts(optional))]
        game: Option<String>,
    },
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
    /// Everyone is sent the same view, and each page fills in its own seats, and the one of them that counts just now.
    pub(crate) seats: Vec<usize>,
    pub(crate) seat: Option<usize>,
    pub(crate) open: Vec<usize>,
    /// For each seat, whether its name stays for this game, as it has been played under that name.
    pub(crate) is_settled: Vec<bool>,
    /// For each such seat, who has taken it over.
    pub(crate) successors: Vec<Option<Message>>,
    pub(crate) can_take_back: Vec<bool>,
    pub(crate) request: Option<Request>,
    /// Those that were not granted, until whoever asked has seen that.
    pub(crate) answered: Vec<Request>,
    pub(crate) name: String,
    /// The games before this one, each by its id, and each seat's wins.
    pub(crate) earlier: Vec<(String, Message)>,
    pub(crate) score: Vec<usize>,
    pub(crate) clock: Option<ClockView>,
    pub(crate) is_in_class: bool,
    pub(crate) is_paused: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "messages.ts"))]
pub(crate) struct ClockView {
    pub(crate) pace: Pace,
    /// Each seat's milliseconds, as the view was made.
    pub(crate) left: Vec<u64>,
    pub(crate) running: Option<usize>,
}

/// What a visitor is told of their rooms, the latest first.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "messages.ts"))]
#[serde(tag = "type", rename_all = "snake_case")]
pub(crate) enum InboxEvent {
    Rooms { rooms: Vec<ListedRoom> },
    ChangedRooms { rooms: Vec<ListedRoom> },
}

/// A room as a list of games shows it to one of its players.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "messages.ts"))]
pub struct ListedRoom {
    pub(crate) room: String,
    pub(crate) game: PastGame,
    /// A game that is over and has been seen is among the player's own, with its picture.
    pub(crate) picture: Option<Thumbnail>,
    pub(crate) waits: Option<Waiting>,
    /// It grows with each move, so that a page can tell a new turn from one that it has already announced.
    pub(crate) serial: u64,
}

/// What a room wants of a player.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "messages.ts"))]
#[serde(rename_all = "snake_case")]
pub(crate) enum Waiting {
    Move,
    Answer,
    /// To see that the game has ended.
    Look,
    /// To take back a seat that the others have freed.
    Seat,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "messages.ts"))]
#[serde(rename_all = "snake_case")]
pub(crate) enum Wish {
    TakeBack,
    Rematch,
    Free(usize),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "messages.ts", rename = "RoomRequest"))]
pub(crate) struct Request {
    pub(crate) wish: Wish,
    pub(crate) by: usize,
    /// The seats that have yet to agree.
    pub(crate) waiting: Vec<usize>,
    /// Who has said no.
    pub(crate) refuser: Option<usize>,
    /// Who has played on instead.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub(crate) passed_over_by: Option<usize>,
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

/// The way into a room or a class, for the page to show.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "messages.ts"))]
pub struct Invitation {
    /// The name of the room, or the code of the class.
    pub room: String,
    /// The whole address.
    pub link: String,
    /// The link as a QR code: a row of `1` and `0` for each row of dark and light squares.
    pub code: Vec<String>,
    /// Who can follow it.
    pub reach: Reach,
}
