//! What a class says to its teacher's page and to its pupils', and they to it. A pupil is a place in the register.

use serde::{Deserialize, Serialize};

use super::room::Invitation;
use crate::learning::{Place, Syllabus};
use crate::model::{End, Level, Message, Setup, Thumbnail};

/// The first message.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "messages.ts"))]
#[serde(tag = "type", rename_all = "snake_case")]
#[allow(missing_docs, reason = "each field is what its name says")]
pub enum ClassGreeting {
    /// Asks for the classes that the visitor teaches.
    List,
    Create {
        name: String,
        address: String,
    },
    /// The key is that of a private link.
    Teach {
        code: String,
        key: Option<String>,
        address: String,
    },
    Attend {
        code: String,
    },
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "messages.ts"))]
#[serde(tag = "type", rename_all = "snake_case")]
pub(crate) enum TeacherCommand {
    /// Asks for the invitation again, which shows that the connection is alive.
    Hello,
    Switch {
        switch: Switch,
        is_on: bool,
    },
    Rename {
        pupil: usize,
        name: String,
    },
    Remove {
        pupil: usize,
    },
    /// Lets another device take the pupil's place.
    Release {
        pupil: usize,
    },
    /// The same for every pupil, as when the devices have been handed out anew.
    ReleaseAll,
    /// Takes a board that has no result out of the round, so that its pupils can be given others.
    BreakUp {
        room: String,
    },
    /// Begins a round.
    Pair {
        plan: Box<Plan>,
    },
    /// Adds boards to the round for those who have none, under its rules.
    SeatLatecomers {
        leaves_out_away: bool,
    },
    /// Sends everyone to a lesson or a puzzle, or back to their games.
    Assign {
        place: Option<Place>,
    },
    /// Asks for a board as it was after so many moves, in its present game or in the earlier one of this id.
    Look {
        room: String,
        game: Option<String>,
        moves: usize,
    },
    /// Asks for a copy of a board's game among the teacher's own.
    Review {
        room: String,
        game: Option<String>,
    },
    /// Asks for a private link that moves the teacher's right to another device. Any earlier one is then spent.
    Link {
        address: String,
    },
    Delete,
}

#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "messages.ts"))]
#[serde(rename_all = "snake_case")]
pub(crate) enum Switch {
    IsOpen,
    IsPaused,
    ShowsStandings,
    ShowsBounds,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "messages.ts"))]
pub(crate) struct Switches {
    pub(crate) is_open: bool,
    pub(crate) is_paused: bool,
    pub(crate) shows_standings: bool,
    pub(crate) shows_bounds: bool,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "messages.ts"))]
pub(crate) struct Plan {
    /// Its seats, and who starts, are left to the pairing.
    pub(crate) setup: Setup,
    /// The boards take turns at each number of spots from the setup's up to this.
    pub(crate) most_spots: usize,
    pub(crate) system: System,
    /// Who plays an odd pupil. With none, there is a game for three.
    pub(crate) computer: Option<Level>,
    pub(crate) leaves_out_away: bool,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "messages.ts"))]
#[serde(rename_all = "snake_case")]
pub(crate) enum System {
    Random,
    AllPlayAll,
    Swiss,
    /// These groups, and the others at random.
    ByHand(Vec<Vec<usize>>),
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "messages.ts"))]
#[serde(tag = "type", rename_all = "snake_case")]
pub(crate) enum PupilCommand {
    Hello,
    /// One pupil, or two who share the device.
    Join {
        names: Vec<String>,
    },
    /// Takes the place of a pupil whom the teacher has released.
    Resume {
        pupil: usize,
    },
    /// Gives up the places of those at this device, who can then be picked again.
    Release,
    /// How far the device has come in the task of this number.
    Progress {
        task: usize,
        headway: Headway,
    },
}

/// Later ones are further on.
#[derive(Clone, Copy, PartialEq, PartialOrd, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "messages.ts"))]
#[serde(rename_all = "snake_case")]
pub(crate) enum Headway {
    /// At this card of a lesson, from 1.
    Working(u8),
    SolvedWithHint,
    Solved,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "messages.ts"))]
#[serde(tag = "type", rename_all = "snake_case")]
pub(crate) enum ClassEvent<'a> {
    Classes {
        classes: Vec<ListedClass>,
    },
    /// The first thing said to a teacher. Times are counted as `now` is, in milliseconds.
    Welcome {
        invitation: Invitation,
        now: u64,
        syllabus: Syllabus,
    },
    Class {
        class: TeacherView<'a>,
    },
    Tile {
        tile: &'a Tile,
    },
    Looked {
        picture: Thumbnail,
        moves: usize,
    },
    TeacherLink {
        invitation: Invitation,
    },
    Attendance {
        attendance: Attendance<'a>,
    },
    Done,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "messages.ts"))]
pub(crate) struct ListedClass {
    pub(crate) code: String,
    pub(crate) name: String,
    pub(crate) pupils: usize,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "messages.ts"))]
pub(crate) struct TeacherView<'a> {
    pub(crate) name: &'a str,
    pub(crate) switches: &'a Switches,
    /// When the boards were last let go on. Nobody was stuck before that.
    pub(crate) resumed: u64,
    pub(crate) pupils: Vec<PupilView<'a>>,
    /// The rounds so far, and the plan of the last.
    pub(crate) round: usize,
    pub(crate) plan: Option<&'a Plan>,
    /// Each with its first game, once that is over.
    pub(crate) boards: Vec<BoardView<'a>>,
    /// The title of the lesson or the set, and a puzzle's number there.
    pub(crate) task: Option<(Message, Option<usize>)>,
    /// The best first.
    pub(crate) standings: Vec<Rank>,
    pub(crate) data: Vec<DataSet<'a>>,
}

/// The finished games whose length follows one law.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "messages.ts"))]
pub(crate) struct DataSet<'a> {
    /// Their rules, but for the spots, the players and who wins.
    pub(crate) setup: Setup,
    pub(crate) games: Vec<&'a Tally>,
    /// `[a, b]` for each bound of `a n + b` moves from `n` spots, once the teacher shows them.
    pub(crate) bounds: Vec<[i64; 2]>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "messages.ts"))]
pub(crate) struct PupilView<'a> {
    /// Empty once the pupil is removed.
    pub(crate) name: &'a str,
    pub(crate) is_here: bool,
    pub(crate) is_released: bool,
    pub(crate) shares_with: Option<usize>,
    pub(crate) headway: Option<Headway>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "messages.ts"))]
pub(crate) struct BoardView<'a> {
    #[serde(flatten)]
    pub(crate) pairing: &'a Pairing,
    pub(crate) result: Option<&'a Tally>,
}

/// Who plays at one board in one round.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "messages.ts"))]
pub(crate) struct Pairing {
    pub(crate) round: usize,
    pub(crate) room: String,
    /// A lone pupil plays the computer. Of three, the last is the odd one.
    pub(crate) pupils: Vec<usize>,
    pub(crate) computer: Option<Level>,
    pub(crate) is_all_play_all: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "messages.ts"))]
pub(crate) struct Rank {
    /// From 1. Pupils who are level share one.
    pub(crate) place: usize,
    pub(crate) pupil: usize,
    pub(crate) played: usize,
    /// Two for a win and one for a draw, and then the sum of the same for each opponent.
    pub(crate) half_points: usize,
    pub(crate) opponents_half_points: usize,
}

/// What is counted of a finished game.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "messages.ts"))]
pub(crate) struct Tally {
    pub(crate) game: String,
    pub(crate) pairing: Pairing,
    pub(crate) setup: Setup,
    pub(crate) moves: usize,
    /// The lives that are left, or the free arms.
    pub(crate) survivors: usize,
    /// With the outside. None where lines may cross.
    pub(crate) regions: Option<usize>,
    pub(crate) end: End,
    pub(crate) winners: Vec<usize>,
}

/// A board on the teacher's wall.
#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "messages.ts"))]
pub(crate) struct Tile {
    pub(crate) room: String,
    pub(crate) game: String,
    pub(crate) picture: Thumbnail,
    pub(crate) moves: usize,
    pub(crate) mover: Option<usize>,
    pub(crate) winners: Vec<usize>,
    /// When the game last changed.
    pub(crate) since: u64,
}

/// What one device is told.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "messages.ts"))]
pub(crate) struct Attendance<'a> {
    pub(crate) class: &'a str,
    /// Those at this device.
    pub(crate) names: Vec<&'a str>,
    /// The pupils whose place it may take.
    pub(crate) released: Vec<(usize, &'a str)>,
    pub(crate) is_open: bool,
    pub(crate) is_paused: bool,
    pub(crate) room: Option<&'a str>,
    /// With its number. It comes before the room.
    pub(crate) task: Option<(usize, Place)>,
}

/// The class says no.
#[derive(Serialize)]
#[serde(tag = "code", rename_all = "snake_case")]
pub(crate) enum ClassRefusal {
    DoorIsClosed,
    ClassIsFull { most: usize },
    NeedsAName { most: usize },
    NameIsTaken { name: String },
    DeviceIsFull,
    NoSuchPupil,
    NobodyToPair,
    BadGroups,
    SharersStayTogether { names: Vec<String> },
    AllHavePlayed,
    TooManyRounds { most: usize },
    TooManyDotsInClass { most: usize },
    NoSuchBoard,
}
