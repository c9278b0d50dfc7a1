//! One step of a lesson, or one puzzle.

use serde::Deserialize;
use sprouts_rules::{Move, Position, Spot};

use super::prompt::Prompt;
use crate::model::{Level, Message};

#[derive(Clone, Debug, Deserialize)]
pub(crate) struct Card {
    /// The game so far, in club notation.
    pub(crate) record: String,
    pub(crate) task: Task,
    #[serde(default)]
    pub(crate) shows: Vec<Aid>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Aid {
    Numbers,
    Regions,
    Lands,
    /// The lands with their nimbers.
    Nimbers,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Task {
    Look,
    Ask {
        options: Vec<Choice>,
        right: usize,
    },
    /// One move, to which nobody replies.
    Draw(Goal),
    /// A winning move. Whether it is one shows in the verdict of `perfect`'s reply.
    FindWin,
    /// The whole game.
    Beat,
    /// The same, but a move that throws the win away is wrong at once.
    PlayOut,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Goal {
    AnyLine,
    Join,
    Loop,
    /// A line from the dot of this number.
    Use(usize),
    /// A line after which the dots of these numbers live, but cannot be joined.
    Part([usize; 2]),
    /// A line after which one more dot is stranded, and the game goes on.
    Strand,
}

/// An answer that a question offers.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Choice {
    Dot(usize),
    First,
    Second,
    Wins,
    Loses,
    #[serde(untagged)]
    Number(usize),
}

impl Choice {
    pub(super) fn message(self) -> Message {
        Message::of(match self {
            Self::Dot(dot) => Prompt::AnswerDot { dot },
            Self::First => Prompt::AnswerFirst,
            Self::Second => Prompt::AnswerSecond,
            Self::Wins => Prompt::AnswerWins,
            Self::Loses => Prompt::AnswerLoses,
            Self::Number(number) => Prompt::Number { number },
        })
    }
}

impl Task {
    pub(crate) fn opponent(&self) -> Option<Level> {
        matches!(self, Self::FindWin | Self::Beat | Self::PlayOut).then_some(Level::Perfect)
    }
}

impl Goal {
    /// What to say of a line that does not meet it.
    pub(super) fn objection(self) -> Prompt<'static> {
        match self {
            Self::AnyLine | Self::Join => Prompt::NotAJoin,
            Self::Loop => Prompt::NotALoop,
            Self::Use(dot) => Prompt::MissedDot { dot },
            Self::Part([one, other]) => Prompt::NotParted { one, other },
            Self::Strand => Prompt::NotStranded,
        }
    }

    pub(crate) fn is_met(self, before: &Position, made: &Move) -> bool {
        let (Ok(after), ends) = (before.after(made), [made.from().spot, made.to().spot]) else {
            return false;
        };
        let stranded = |position: &Position| {
            position
                .spots()
                .filter(|&spot| position.lives(spot) > 0 && position.reach(spot).is_empty())
                .count()
        };
        match self {
            Self::AnyLine => true,
            Self::Join => ends[0] != ends[1],
            Self::Loop => ends[0] == ends[1],
            Self::Use(number) => ends.iter().any(|end| end.number() == number),
            Self::Part(numbers) => {
                let [a, b] = numbers.map(|number| Spot::at(number - 1));
                after.lives(a) > 0 && after.lives(b) > 0 && !after.reach(a).contains(&b)
            }
            Self::Strand => stranded(&after) > stranded(before) && after.ending().is_none(),
        }
    }
}
