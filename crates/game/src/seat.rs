use serde::{Deserialize, Serialize};

use sprouts_rules::Record;

use crate::Level;

/// The most characters in a player's name.
const MAX_NAME: usize = 40;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "messages.ts"))]
pub(crate) struct Seat {
    /// Empty for a name that follows from the seat.
    pub(crate) name: String,
    /// `None` for a person.
    pub(crate) computer: Option<Level>,
}

impl Seat {
    /// A person for each player of a record.
    pub(crate) fn all_of(record: &Record) -> Vec<Self> {
        let name = |player: usize| {
            record.names().get(player).map(|name| name.chars().take(MAX_NAME).collect::<String>())
        };
        let seat = |player| Self { name: name(player).unwrap_or_default().trim_end().into(), computer: None };
        (0..record.position().rules().players).map(seat).collect()
    }
    /// The seat with odd spaces and control characters taken out of its name.
    pub(crate) fn checked(self) -> Result<Self, String> {
        let words =
            self.name.split(|c: char| c.is_whitespace() || c.is_control()).filter(|word| !word.is_empty());
        let name = words.collect::<Vec<_>>().join(" ");
        if name.chars().count() > MAX_NAME {
            return Err(format!("a name has at most {MAX_NAME} letters"));
        }
        Ok(Self { name, ..self })
    }
}

/// The name of a lone person among computers, which takes other verbs than a third person does.
pub(crate) const YOU: &str = "You";

/// What each seat is called.
pub(crate) fn names(seats: &[Seat]) -> Vec<String> {
    let computers = seats.iter().filter(|seat| seat.computer.is_some()).count();
    let name = |(seat, number): (&Seat, usize)| match seat.computer {
        _ if !seat.name.is_empty() => seat.name.clone(),
        Some(_) if computers == 1 => "Computer".into(),
        Some(_) => format!("Computer {number}"),
        None if computers + 1 == seats.len() => YOU.into(),
        None => format!("Player {number}"),
    };
    seats.iter().zip(1..).map(name).collect()
}
