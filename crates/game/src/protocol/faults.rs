//! Why a command was not carried out.

use serde::{Deserialize, Serialize};
use sprouts_drawing::Fault as StrokeFault;
use sprouts_rules::Cause;

use crate::formats::Unreadable;

/// The rules say no.
#[derive(Serialize)]
#[serde(tag = "code", rename_all = "snake_case")]
pub(crate) enum Refusal {
    GameIsOver,
    StartOnADot,
    LineTooShort,
    EndOnADot,
    DotIsFull,
    LoopNeedsTwo,
    NoArmHere,
    CrossesLine,
    CrossesItself,
    ThroughDot,
    LineTooLong,
    LinesInTheWay,
    CannotGoRound,
    MoveNotPossible,
    DotsTooNear,
    PlaceDotsFirst,
    NothingToDraw,
    ComputersTurn,
    ResignOnOwnTurn,
    NoMoreTidying,
    WouldTouch,
    NothingThere,
    LastDotStays,
    TooManyDots { most: usize },
    BadTypedMove { cause: Cause },
    CommentTooLong { most: usize, kib: usize },

    NotNow,
    NotYourTurn,
    NotInRooms,
    Watching,
    OutOfTheGame,
    SeatTaken,
    AnotherIsAsking,
    PlayerIsHere,
    TooManyRematches { most: usize },
    SeatLinkSpent,
    AlreadySeated,
    EyesUp,
    TeacherDecides,
}

/// Something went wrong in a session.
#[derive(Serialize)]
#[serde(tag = "code", rename_all = "snake_case")]
pub(crate) enum Fault {
    MessageTooLong {
        bytes: usize,
        most: usize,
    },
    /// The detail is the JSON parser's own.
    MessageUnreadable {
        detail: String,
    },
    NoGameYet,
    NoSuchExercise,
    NoWayToDraw,
    PictureMismatch,
    HistoryFull,
    RoomNeedsAPerson,
    BadClock {
        days: u32,
    },
    RoomUnopenable {
        cause: Unreadable,
    },

    ClassUnopenable {
        cause: Unreadable,
    },

    NotAGame,
    Unopenable {
        cause: Unreadable,
    },
    PartLost,
    NotAPastGame,
    NothingStored,
    /// In the words of a host that is not ours.
    Verbatim {
        text: String,
    },
}

/// Why a store could not do something.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "code", rename_all = "snake_case")]
#[allow(missing_docs, reason = "the page's catalogue has the words for each")]
pub enum StoreError {
    DiskFull,
    NotAllowed,
    FolderGone,
    QuotaFull {
        mebibytes: u64,
    },
    TooManyVisitors,
    FileTooLarge {
        mebibytes: usize,
    },
    /// The detail is the system's own.
    StoreFailed {
        detail: String,
    },
}

/// Something went wrong around a session.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "code", rename_all = "snake_case")]
#[allow(missing_docs, reason = "the page's catalogue has the words for each")]
pub enum HostFault {
    Crashed,
    JobFailed,
    JobTooSlow,
    MessageNotText,
    MessageNotReceived { detail: String },
    TooManyPages,
    TooManyRooms,
    TooManyNewRooms,
    NoSuchRoom,
    RoomsInUse,
    RoomsNewer { version: i64 },
    RoomsBroken { detail: String },
    RoomUnreadable { detail: String },
    RoomNotStored { detail: String },
    RoomsDamaged,
    DiskFailed { cause: StoreError },
    ServerBusy,
    NoSuchClass,
    TooManyGuesses,
    TooManyClasses,
    NotTheTeacher,
    TeacherLinkSpent,
}

impl From<StrokeFault> for Refusal {
    fn from(fault: StrokeFault) -> Self {
        match fault {
            StrokeFault::GameOver => Self::GameIsOver,
            StrokeFault::NoStart => Self::StartOnADot,
            StrokeFault::TooShort => Self::LineTooShort,
            StrokeFault::NoEnd => Self::EndOnADot,
            StrokeFault::DeadSpot => Self::DotIsFull,
            StrokeFault::LoopNeedsTwo => Self::LoopNeedsTwo,
            StrokeFault::NoArm => Self::NoArmHere,
            StrokeFault::CrossesLine => Self::CrossesLine,
            StrokeFault::CrossesItself => Self::CrossesItself,
            StrokeFault::ThroughSpot => Self::ThroughDot,
            StrokeFault::TooLong => Self::LineTooLong,
            _ => Self::MoveNotPossible,
        }
    }
}

impl From<Unreadable> for Fault {
    fn from(cause: Unreadable) -> Self {
        if cause.is_no_game() { Self::NotAGame } else { Self::Unopenable { cause } }
    }
}
