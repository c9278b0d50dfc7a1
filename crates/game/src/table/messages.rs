//! What the page and a table say to each other. Spots and players count from 0 here.

use serde::{Deserialize, Serialize};
use sprouts_drawing::Point;

use super::files::Form;
use super::learning::LearnRequest;
use super::room::Invitation;
use super::setup::Setup;
use super::shelf::{PastGame, ShelfRequest};
use super::stepping::Step;
use super::studying::StudyRequest;
use super::view::{Frame, View};
use crate::learning::Syllabus;
use crate::settings::Settings;
use crate::study::Findings;

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "messages.ts"))]
#[serde(tag = "type", rename_all = "snake_case")]
pub(super) enum Command {
    /// Asks for the view. If there is no game yet, starts one on a sheet of this width over height.
    Hello {
        aspect: f64,
    },
    NewGame {
        setup: Setup,
        aspect: f64,
    },
    /// The same again, with the next player starting.
    Rematch {
        aspect: f64,
    },
    /// Asks what these rules settle in advance.
    Forecast {
        setup: Setup,
    },
    /// Places a starting spot by hand.
    AddSpot {
        at: Point,
    },
    Stroke {
        from: usize,
        points: Vec<Point>,
        reach: i32,
        radius: i32,
    },
    /// Asks for a line between two spots.
    Pick {
        from: usize,
        to: usize,
    },
    /// Takes the picked line to the next pair of corners.
    OtherSide,
    /// Takes the picked line round the other side of a spot.
    Enclose {
        spot: usize,
    },
    /// Makes the waiting line a move, with its new spot near `at` or at the best place.
    Confirm {
        at: Option<Point>,
    },
    /// Asks for a good move, to be shown as a ghost line.
    Hint,
    /// Makes the hinted move.
    TakeHint,
    /// Drops the waiting line, the hint, the placing of starting spots, or the opening of a game.
    Cancel,
    Undo,
    Redo,
    Resign,
    Tidy,
    Settings {
        settings: Settings,
    },
    Study {
        request: StudyRequest,
    },
    /// Moves about in the game that is being analysed.
    Step {
        step: Step,
    },
    /// A part, counting from 0, of a saved game, a record or a link.
    Open {
        text: String,
        part: usize,
        is_last: bool,
        aspect: f64,
    },
    Export {
        form: Form,
    },
    Shelf {
        request: ShelfRequest,
    },
    Syllabus,
    /// Asks for the set that a puzzle is in, to be printed.
    Worksheet {
        puzzle: usize,
    },
    Learn {
        request: LearnRequest,
    },
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "messages.ts"))]
#[serde(tag = "type", rename_all = "snake_case")]
pub(super) enum Event {
    /// How things stand, and the motion that leads there.
    View {
        view: Box<View>,
        motion: Motion,
    },
    /// The rules say no. Nothing has changed.
    Refused {
        message: String,
        at: Option<Point>,
    },
    /// Something went wrong. Nothing has changed.
    Error {
        message: String,
    },
    Forecast {
        message: Option<String>,
    },
    /// What the analysis has found so far. It comes unasked.
    Findings {
        revision: u64,
        findings: Box<Findings>,
    },
    /// After the last part, a view of the new game follows unasked, or `Unopened` or `Solved`.
    Received {
        part: usize,
    },
    Unopened {
        message: String,
    },
    /// What was to be opened is a position string.
    Solved {
        message: String,
    },
    /// An SVG document for each.
    Pages {
        pages: Vec<String>,
    },
    /// The link is a fragment, which the page puts after its own address.
    Text {
        record: String,
        link: String,
        /// A link that ends at what is on the board, and opens without the analysis.
        puzzle: String,
        /// Whether they are of a side line, and not of the game proper.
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
    Syllabus {
        syllabus: Syllabus,
    },
    /// The first thing said in a room.
    Invitation {
        invitation: Invitation,
    },
    /// The visitor's seat in a room. A view follows.
    Seat {
        seat: Option<usize>,
    },
    /// The line that the player in turn is drawing in a room.
    Pen {
        points: Vec<Point>,
        is_new: bool,
    },
}

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "messages.ts"))]
pub(super) struct Motion {
    pub(super) frames: Vec<Frame>,
    /// The frame in which a new line appears.
    pub(super) new_line: Option<usize>,
    /// Whether that line has yet to be seen being drawn.
    pub(super) traced: bool,
}

impl Command {
    /// Whether it is a part of making a move, or moves the picture.
    pub(super) fn is_on_the_board(&self) -> bool {
        use Command::{Cancel, Confirm, Enclose, OtherSide, Pick, Stroke, Tidy};
        matches!(
            self,
            Stroke { .. } | Pick { .. } | OtherSide | Enclose { .. } | Confirm { .. } | Cancel | Tidy
        )
    }
}

impl Event {
    pub(super) fn refused(message: &str) -> Self {
        Self::Refused { message: message.into(), at: None }
    }

    /// An error, with its cause made into a sentence.
    pub(super) fn error(cause: impl ToString) -> Self {
        let cause = cause.to_string();
        let first = cause.chars().next().map_or(0, char::len_utf8);
        Self::Error {
            message: format!("{}{}.", cause[..first].to_uppercase(), cause[first..].trim_end_matches('.')),
        }
    }

    pub(super) fn json(&self) -> String {
        serde_json::to_string(self).expect("events have only string keys")
    }
}

/// One test writes all, as they share a file.
#[test]
fn export_bindings() {
    use ts_rs::{Config, TS};
    super::room::Entry::export_all(&Config::from_env()).unwrap();
    super::room::RoomCommand::export_all(&Config::from_env()).unwrap();
    Event::export_all(&Config::from_env()).unwrap();
}
