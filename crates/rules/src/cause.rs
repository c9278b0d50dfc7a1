//! Why something is refused, as a code with arguments. The page finds its own words for these.

use serde::{Deserialize, Serialize};

/// Why a record, a move or a rule set is refused. It prints in English.
///
/// Dots, moves and players count from 1, and a string holds only notation or what the user typed. The codes pass
/// only within one build.
#[doc(hidden)]
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[serde(tag = "code", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Cause {
    // Rule sets.
    #[error("a game starts with 1 to {most} dots, not {given}")]
    SpotCount { given: usize, most: usize },
    #[error("a game has 2 to {most} players, not {given}")]
    PlayerCount { given: usize, most: usize },
    #[error("starting and new dots take 3 and 3, 4 and 3, or 4 and 4 lines, not {start} and {new}")]
    LineCounts { start: u8, new: u8 },
    #[error("a move limit is from 1 to {most}, not {given}")]
    MoveLimit { given: usize, most: usize },
    #[error("lines cannot cross in Brussels Sprouts")]
    BrusselsCrossing,

    // Set-ups.
    #[error("the set-up is cut short, or is not one that can be drawn on a plane")]
    BadSetup,
    #[error("the set-up has other dots than its rules, or a dot with more lines and lives than they allow")]
    SetupMisfit,
    #[error("lines cannot cross in a game that begins with lines")]
    SetupCrossing,
    #[error("Brussels Sprouts begins from untouched crosses, and not from a position")]
    SetupOfCrosses,
    #[error(
        "it takes {dots} dots to draw this position, dead ones too, and a game starts with at most {most}"
    )]
    SetupTooLarge { dots: usize, most: usize },

    // Illegal moves.
    #[error("the game is over")]
    GameOver,
    #[error("dot {spot} has too few lives")]
    NoLife { spot: usize },
    #[error("those sides of dots {from} and {to} do not share a region")]
    Apart { from: usize, to: usize },
    #[error("dot {spot} is not on a boundary that this line could put on one side")]
    NoSide { spot: usize },
    #[error("player {player} is not in the game")]
    NotPlaying { player: usize },

    // A record as a whole, and its header.
    #[error("a record has at most {kib} KiB")]
    TooLong { kib: usize },
    #[error("a text has at most {most} games")]
    TooManyGames { most: usize },
    #[error("a text has at most {most} moves")]
    TooManyMoves { most: usize },
    #[error("a game has at most {most} moves in its side lines")]
    TooManySideMoves { most: usize },
    #[error("the moves so far can be read in too many ways. Open one game at a time, with its marks")]
    TooIntricate,
    #[error("this is not one move. A move looks like 2(9)5[3]")]
    NotOneMove,
    #[error("there is no game here. A record looks like 3+ 1(4)2 3(5)3[4]")]
    NoGame,
    #[error("the moves need a header before them, such as 8+ for eight dots, or 8- for misère")]
    NoHeader,
    #[error("this is the obsolete notation of 1999, which we do not read")]
    ObsoleteNotation,
    #[error("{typed} has no known meaning. Only <1> has one: it adds a dot with one life")]
    ExtraSpots { typed: String },
    #[error("version {version} of our header needs a newer Sprouts")]
    NewerHeader { version: usize },
    #[error("expected players=P, crossing, start-lines=4, lines=4, brussels, move-limit=M or \"}}\"")]
    UnknownVariation,

    // How a move is typed.
    #[error(
        "{typed} looks like a move, but is not written as one. A move has digits and round brackets, as in 1(5)2[3,4]"
    )]
    NotAMove { typed: String },
    #[error(
        "{typed} looks like the list of {before}. Put it in square brackets straight after the move, as in 1(5)2[3,4], or take it out"
    )]
    StrayList { typed: String, before: String },
    #[error("in move {number}, {cause}")]
    InMove { number: usize, cause: Box<Cause> },
    #[error("\"{sign}\" is missing, as in 1(5)2[3,4]")]
    MissingSign { sign: String },
    #[error("the number of a dot is missing, as in 1(5)2[3,4]")]
    MissingSpot,
    #[error("dots are numbered from 1 to at most {most}")]
    SpotNumber { most: usize },
    #[error("the range {first}-{last} runs backwards")]
    BackwardRange { first: usize, last: usize },

    // What a move means. The English of each cause in a `BadMove` goes on from the move as its subject.
    #[error("move {number}, {typed}, {cause}")]
    BadMove { number: usize, typed: String, cause: Box<Cause> },
    #[error("cannot be played: {cause}")]
    Unplayable { cause: Box<Cause> },
    #[error("lines part dot {from} from dot {to}")]
    Parted { from: usize, to: usize },
    #[error("dot {spot} is in no region with both its ends")]
    WitnessElsewhere { spot: usize },
    #[error("makes dot {spot}, but the next dot is {next}")]
    WrongNewSpot { spot: usize, next: usize },
    #[error("names dot {spot}, which is not there yet")]
    NoSuchSpot { spot: usize },
    #[error("has a list, but splits no region")]
    NeedlessList,
    #[error("needs a list, as there are live dots on both sides of it")]
    MissingList,
    #[error("cannot have all the listed dots on one side")]
    ImpossibleList,
    #[error("has a \"!\" where there is nothing more to choose")]
    NeedlessMark,
    #[error("is ambiguous, as no meaning is known for its \"!\". Write {}", either(.readings))]
    Ambiguous { readings: Vec<Cause> },
    #[error("{written}, which gives {position}")]
    Reading { written: String, position: String },

    // The result.
    #[error("{typed} looks like a result, which is written I or II with the capital letter I")]
    NotAResult { typed: String },
    #[error("the other player has won this game. Is the + or - in its header right?")]
    WrongWinner,
    #[error("nobody can resign here: {cause}")]
    CannotResign { cause: Box<Cause> },
}

fn either(causes: &[Cause]) -> String {
    causes.iter().map(Cause::to_string).collect::<Vec<_>>().join(", or ")
}
