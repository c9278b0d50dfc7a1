//! A room in a class. The class says who sits there and what they are called, so the room stores neither.

use sprouts_drawing::Sheet;
use sprouts_rules::Dice;

use super::seating::Seating;
use super::session::Room;
use crate::model::{Seat, Setup};
use crate::protocol::{Answer, Event};
use crate::session::play::Change;

/// What a class says of one of its rooms.
#[derive(Clone, Default, PartialEq)]
pub struct Direction {
    /// Each seat, with the device that plays it.
    pub(crate) seats: Vec<(Seat, Option<String>)>,
    pub(crate) is_paused: bool,
}

impl Room {
    pub(crate) fn for_class(setup: Setup, sheet: Sheet, dice: Dice) -> Result<Self, Event> {
        let seating = Seating::of(vec![None; setup.seats.len()]);
        Self::set_up(setup, sheet, seating, dice)
    }

    /// Follows its class. With no direction its round is over, and nobody plays there. Gives the news, if that changes anything.
    #[doc(hidden)]
    pub fn direct(&mut self, direction: Option<Direction>) -> Option<Answer> {
        let seats = &self.board.game.seats;
        let empty =
            || Direction { seats: seats.iter().map(|seat| (seat.clone(), None)).collect(), is_paused: true };
        let Direction { seats: directed, is_paused } =
            direction.filter(|direction| direction.seats.len() == seats.len()).unwrap_or_else(empty);
        let (directed, holders): (Vec<_>, _) = directed.into_iter().unzip();
        let seating = Seating::of(holders);
        let was_in_class = std::mem::replace(&mut self.surroundings.is_in_class, true);
        if was_in_class
            && (seats, &self.seating, self.surroundings.is_paused) == (&directed, &seating, is_paused)
        {
            return None;
        }
        // Nobody waits for the consent of a pupil who has gone.
        if self
            .requests
            .open
            .as_ref()
            .is_some_and(|open| open.waiting.iter().any(|&seat| directed[seat].computer.is_some()))
        {
            self.requests.lapse(None);
        }
        (self.board.game.seats, self.seating, self.surroundings.is_paused) = (directed, seating, is_paused);
        self.counters.note(Change::Job);
        Some(self.show(true))
    }
}
