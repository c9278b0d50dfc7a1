//! Who sits at a game, and what they are called.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::level::Level;

/// The most characters in a player's name.
pub(crate) const MAX_NAME: usize = 40;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "messages.ts"))]
pub(crate) struct Seat {
    /// Empty for a name that follows from the seat.
    pub(crate) name: String,
    /// `None` for a person.
    pub(crate) computer: Option<Level>,
}

/// What a seat is called. It displays as it is written in records.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "code", rename_all = "snake_case")]
pub(crate) enum Name {
    Named {
        text: String,
    },
    /// A lone person among computers.
    You,
    Player {
        number: usize,
    },
    /// A lone computer, which the page calls by its level's character.
    Character {
        level: Level,
    },
    /// The same, where a record or a link has not kept its level.
    Computer,
    NumberedComputer {
        number: usize,
    },
}

impl Seat {
    /// The seat with odd spaces and control characters taken out of its name, unless that is too long.
    pub(crate) fn checked(self) -> Option<Self> {
        let words =
            self.name.split(|c: char| c.is_whitespace() || c.is_control()).filter(|word| !word.is_empty());
        let name = words.collect::<Vec<_>>().join(" ");
        (name.chars().count() <= MAX_NAME).then_some(Self { name, ..self })
    }
}

impl Name {
    /// Our own names come back from records and rooms as text.
    pub(crate) fn read(text: &str) -> Self {
        let number = text.rsplit(' ').next().and_then(|last| last.parse().ok()).unwrap_or(1);
        let ours = [Self::You, Self::Computer, Self::Player { number }, Self::NumberedComputer { number }];
        ours.into_iter().find(|name| name.to_string() == text).unwrap_or(Self::Named { text: text.into() })
    }

    pub(crate) fn is_computer(&self) -> bool {
        matches!(self, Self::Character { .. } | Self::Computer | Self::NumberedComputer { .. })
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Named { text } => f.write_str(text),
            Self::You => f.write_str("You"),
            Self::Player { number } => write!(f, "Player {number}"),
            Self::Character { .. } | Self::Computer => f.write_str("Computer"),
            Self::NumberedComputer { number } => write!(f, "Computer {number}"),
        }
    }
}

/// What each seat is called.
pub(crate) fn names(seats: &[Seat]) -> Vec<Name> {
    let computers = seats.iter().filter(|seat| seat.computer.is_some()).count();
    let name = |(seat, number): (&Seat, usize)| match seat.computer {
        Some(level) if Name::read(&seat.name) == Name::Computer => Name::Character { level },
        _ if !seat.name.is_empty() => Name::read(&seat.name),
        Some(level) if computers == 1 => Name::Character { level },
        Some(_) => Name::NumberedComputer { number },
        None if computers + 1 == seats.len() => Name::You,
        None => Name::Player { number },
    };
    seats.iter().zip(1..).map(name).collect()
}
