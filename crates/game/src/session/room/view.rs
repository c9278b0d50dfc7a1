//! A room as its pages show it.

use super::seating::is_settled;
use super::session::{Room, SETTINGS, is_resignation};
use crate::model::Message;
use crate::protocol::{Answer, Event, RoomView, View};
use crate::session::play::{Done, Effect, view_of};

impl Room {
    /// The event that tells a visitor their seats. A host sends it to each of their pages whenever it differs.
    #[doc(hidden)]
    pub fn seats_of(&self, visitor: &str) -> Answer {
        Answer::private(&Event::Seats { seats: self.seating.seats_of(visitor) })
    }

    /// The visitor's seats, and the view.
    pub(super) fn greet(&self, visitor: &str, is_for_all: bool) -> Vec<Answer> {
        vec![self.seats_of(visitor), self.show(is_for_all)]
    }

    pub(super) fn show(&self, is_for_all: bool) -> Answer {
        Answer { is_for_all, ..self.answer(Ok(Effect::view())) }
    }

    pub(super) fn answer(&self, done: Done) -> Answer {
        Effect::answer(done, None, || Ok(self.view()))
    }

    fn view(&self) -> View {
        let (game, serial, is_in_class) =
            (self.game(), self.counters.revision, self.surroundings.is_in_class);
        let seats = || 0..game.seats.len();
        let can_take_back = |seat| self.requests.open.is_none() && self.take_back_target(seat).is_some();
        let room = RoomView {
            serial,
            seats: Vec::new(),
            seat: None,
            open: seats().filter(|&seat| !is_in_class && self.seating.is_open(game, seat)).collect(),
            is_settled: seats().map(|seat| is_settled(game, seat)).collect(),
            successors: self.seating.successor_names(game).map(|name| name.map(Message::of)).collect(),
            can_take_back: seats().map(can_take_back).collect(),
            request: self.requests.open.clone(),
            answered: self.requests.answered.clone(),
            name: game.event.clone(),
            earlier: self.series.results(is_in_class.then_some(&game.seats)),
            score: self.series.score(&self.stored_game()),
            clock: self.clock.as_ref().map(|clock| clock.view(self.surroundings.now)),
            is_in_class,
            is_paused: self.surroundings.is_paused,
        };
        // A resignation leaves the position as it is.
        let resignations = game.history.steps.iter().filter(|step| is_resignation(step)).count();
        let stamp = serial.saturating_sub(resignations as u64).to_string();
        // What `perfect` has proved would be a hint.
        View { room: Some(room), stamp, verdict: None, ..view_of(&self.board, *SETTINGS) }
    }
}
