//! The choices for a new game.

use serde::{Deserialize, Serialize};
use sprouts_drawing::{Picture, Point, Sheet};
use sprouts_rules::{Dice, Rules, Variations};

use crate::game::{self, Game};
use crate::seat::Seat;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "messages.ts"))]
pub(super) struct Setup {
    pub(super) spots: usize,
    pub(super) misere: bool,
    pub(super) start_lines: u8,
    pub(super) new_lines: u8,
    pub(super) crossing: bool,
    pub(super) move_limit: Option<usize>,
    pub(super) seats: Vec<Seat>,
    /// `None` to choose at random.
    pub(super) first: Option<usize>,
    /// The players place the starting spots themselves.
    pub(super) by_hand: bool,
}

/// A checked setup whose starting spots are still to be put down.
#[derive(Clone)]
pub(super) struct Opening {
    pub(super) setup: Setup,
    pub(super) rules: Rules,
    pub(super) sheet: Sheet,
    pub(super) spots: Vec<Point>,
}

impl Setup {
    /// Three spots, and two people.
    pub(super) fn usual() -> Self {
        Self::from_parts(&Variations::standard(3), vec![Seat::default(); 2], 0)
    }

    pub(super) fn of(game: &Game) -> Self {
        Self::from_parts(&game.rules(), game.seats.clone(), game.first)
    }

    fn from_parts(variations: &Variations, seats: Vec<Seat>, first: usize) -> Self {
        let Variations { spots, misere, start_lines, new_lines, crossing, move_limit, .. } = *variations;
        Self {
            spots,
            misere,
            start_lines,
            new_lines,
            crossing,
            move_limit,
            seats,
            first: Some(first),
            by_hand: false,
        }
    }

    pub(super) fn opening(mut self, aspect: f64) -> Result<Opening, String> {
        let mut variations = Variations::standard(self.spots);
        (variations.misere, variations.crossing, variations.move_limit) =
            (self.misere, self.crossing, self.move_limit);
        (variations.start_lines, variations.new_lines) = (self.start_lines, self.new_lines);
        variations.players = self.seats.len();
        let rules = Rules::new(variations).map_err(|error| error.to_string())?;
        if self.first.is_some_and(|first| first >= rules.players) {
            return Err("the player who starts has no seat".into());
        }
        self.seats = self.seats.into_iter().map(Seat::checked).collect::<Result<_, _>>()?;
        Ok(Opening { setup: self, rules, sheet: Sheet::shaped(aspect), spots: Vec::new() })
    }
}

impl Opening {
    pub(super) fn game(&self, start: Picture, dice: &mut Dice) -> Game {
        let id = game::new_id(dice);
        let first = self.setup.first.unwrap_or_else(|| dice.below(self.rules.players));
        Game::new(id, self.setup.seats.clone(), first, start)
    }
}
