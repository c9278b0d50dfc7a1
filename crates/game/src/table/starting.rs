//! Putting a game on the board.

use sprouts_drawing::{Picture, Point};
use sprouts_rules::Rules;

use super::Table;
use super::messages::Event;
use super::setup::Setup;
use crate::Game;

/// A spot that is placed by hand keeps this far from the sheet's edge, so that a line can pass it.
const HAND_MARGIN: i32 = 50_000;

impl Table {
    pub(super) fn open(&mut self, setup: Setup, aspect: f64) -> Result<(), Event> {
        let opening = setup.opening(aspect).map_err(Event::error)?;
        if opening.setup.by_hand {
            self.leave_exercise();
            (self.opening, self.study) = (Some(opening), None);
            self.rethink();
        } else {
            let start = Picture::scatter(opening.rules, opening.sheet, &mut self.dice);
            let game = opening.game(start, &mut self.dice);
            self.begin(game);
        }
        Ok(())
    }

    pub(super) fn rematch(&mut self, aspect: f64) -> Result<(), Event> {
        let game = self.current()?;
        self.open(Setup { first: Some((game.first + 1) % game.seats.len()), ..Setup::of(game) }, aspect)
    }

    pub(super) fn begin(&mut self, game: Game) {
        self.leave_exercise();
        (self.opening, self.study, self.arrival) = (None, None, None);
        if let Some(old) = self.game.replace(game).filter(|old| !old.is_blank()) {
            self.previous = Some(Game { sparring: None, ..old });
        }
        self.touch();
    }

    pub(super) fn add_spot(&mut self, at: Point) -> Result<(), Event> {
        let Some(opening) = &mut self.opening else { return Ok(()) };
        let at = [0, 1].map(|axis| at[axis].clamp(HAND_MARGIN, opening.sheet.size()[axis] - HAND_MARGIN));
        let spots = [&opening.spots[..], &[at]].concat();
        let so_far =
            if spots.len() == opening.rules.spots { Ok(opening.rules) } else { Rules::standard(spots.len()) };
        let start = Picture::start(so_far.map_err(Event::error)?, opening.sheet, spots).map_err(|_| {
            Event::Refused { message: "Leave more room between the dots.".into(), at: Some(at) }
        })?;
        opening.spots.push(at);
        if opening.spots.len() == opening.rules.spots {
            let game = opening.game(start, &mut self.dice);
            self.begin(game);
        }
        Ok(())
    }
}
