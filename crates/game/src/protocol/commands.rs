//! What the page asks for. A command may also have a number, `id`, which its answers name as `reply_to`.

use serde::Deserialize;
use serde::de::DeserializeOwned;
use sprouts_drawing::Point;
use sprouts_rules::Mark;

use super::faults::Fault;
use crate::formats::{SavedMove, Settings};
use crate::learning::{Idea, Place};
use crate::model::{Node, Setup};

/// The most bytes in a command.
pub(crate) const MAX_COMMAND: usize = 512 * 1024;

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "messages.ts"))]
#[serde(tag = "type", rename_all = "snake_case")]
pub(crate) enum Command {
    /// Asks for the view. If there is no game yet, starts one on a sheet of this width over height.
    Hello {
        aspect: f64,
        /// The last that this tab was given, if it has been here before.
        #[cfg_attr(test, ts(optional))]
        bookmark: Option<String>,
        /// Whether the page's address names a lesson or a puzzle. Only then does a bookmark lead back into one.
        #[cfg_attr(test, ts(optional))]
        is_learning: Option<bool>,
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
    /// Asks for an empty loop from a spot to about this point, in place of one that was drawn too small or as a ring.
    Loop {
        spot: usize,
        towards: Point,
        reach: i32,
        radius: i32,
    },
    /// Asks how a line between two spots could go, and changes nothing.
    Example {
        from: usize,
        to: usize,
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
    /// Makes a move that is given in club notation.
    TypedMove {
        text: String,
    },
    /// Asks for a good move, to be shown as a ghost line.
    Hint,
    /// Goes back to where a lost game could last have been won, and shows the move as a hint.
    LookBack,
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
    Review {
        request: ReviewRequest,
    },
    /// Sets up a position. Meanwhile a stroke, a loop or a pick adds a line with no new spot.
    Compose {
        edit: Edit,
    },
    /// Moves about in the game that is being analysed.
    Step {
        step: Stride,
    },
    /// A part, counting from 0, of a saved game, a record or a link.
    Open {
        text: String,
        part: usize,
        is_last: bool,
        /// Which of several games in the text, from 0.
        #[cfg_attr(test, ts(optional))]
        game: Option<usize>,
        aspect: f64,
    },
    Export {
        form: Form,
    },
    Past {
        request: PastRequest,
    },
    /// `day` is the player's date, in days since 1970.
    Syllabus {
        day: u32,
    },
    /// Asks for the row that a puzzle is in, to be printed.
    Worksheet {
        puzzle: usize,
    },
    Learn {
        request: LearnRequest,
    },
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "messages.ts"))]
#[serde(rename_all = "snake_case")]
pub(crate) enum ReviewRequest {
    Open,
    /// Goes back to where the game was left.
    Close,
    /// Closes the analysis, and goes on with the game from what is on the board.
    PlayOn,
    ListAll(bool),
    /// Whether the position after each listed move is wanted as a picture.
    Explore(bool),
    ShowMore,
    ThinkLonger,
    /// Shows a listed move as a waiting line, or takes the last one away.
    Preview(Option<SavedMove>),
    Play(SavedMove),
    /// Goes to a node, from which whoever is to move plays against `perfect`.
    TryAgain(Node),
    /// Makes a copy of the game, with the side line on the board as its main line.
    KeepLine,
    DropLine,
    /// Replaces the mark and the comment of the last move up to a node, or the comment of the start.
    Annotate {
        node: Node,
        #[cfg_attr(test, ts(type = "string | null"))]
        mark: Option<Mark>,
        comment: String,
    },
}

/// A place means whatever is nearest within `reach` of it.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "messages.ts"))]
#[serde(rename_all = "snake_case")]
pub(crate) enum Edit {
    /// Begins from what is on the board.
    Begin,
    /// Goes on to the analysis.
    End,
    /// With no place, it goes where there is most space.
    AddSpot {
        at: Option<Point>,
        reach: i32,
    },
    Drag {
        from: Point,
        to: Point,
        reach: i32,
    },
    Erase {
        at: Point,
        reach: i32,
    },
    FewerLives {
        at: Point,
        reach: i32,
    },
    Clear,
    /// It can be given in an analysis too, and then begins the game again.
    Misere(bool),
}

/// Unlike undo and redo, these stop at computers' moves too.
#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "messages.ts"))]
#[serde(rename_all = "snake_case")]
pub(crate) enum Stride {
    Back,
    Forward,
    End,
    To(Node),
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "messages.ts"))]
#[serde(rename_all = "snake_case")]
pub(crate) enum LearnRequest {
    Begin {
        place: Place,
        aspect: f64,
        /// The idea that the puzzles after this one are to have.
        #[cfg_attr(test, ts(optional))]
        idea: Option<Idea>,
    },
    Answer(usize),
    Retry,
    Leave,
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "messages.ts"))]
#[serde(rename_all = "snake_case")]
pub(crate) enum PastRequest {
    /// Lists the games after this many.
    List(usize),
    Open(String),
    /// Opens a game with its analysis.
    Review(String),
    Remove(String),
    /// Brings back a game that this tab has removed.
    Restore(String),
    Name {
        id: String,
        name: String,
    },
    Pictures(Vec<String>),
    /// Asks for the first few of these games as lines of one file, or with none for its header.
    Export(Vec<String>),
    /// A part of such a file, counting from 0.
    Import {
        text: String,
        part: usize,
        is_last: bool,
    },
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "messages.ts"))]
#[serde(rename_all = "snake_case")]
pub(crate) enum Form {
    /// The record and the link.
    Text,
    SavedGame,
    Picture,
    Handout,
    /// The handout, to be printed.
    Pages,
}

pub(crate) fn parse<T: DeserializeOwned>(command: &str) -> Result<T, Fault> {
    if command.len() > MAX_COMMAND {
        return Err(Fault::MessageTooLong { bytes: command.len(), most: MAX_COMMAND });
    }
    serde_json::from_str(command)
        .map_err(|error| Fault::MessageUnreadable { detail: error.to_string().chars().take(200).collect() })
}
