//! The choices for a new game, and the putting down of its starting spots.

use serde::{Deserialize, Serialize};
use sprouts_drawing::{Picture, Point, Sheet};
use sprouts_rules::{Cause, Dice, Position, Rules, Start, Variations};

use super::game::{Game, new_id};
use super::message::Message;
use super::seat::{MAX_NAME, Seat};

/// A spot that is placed by hand keeps this far from the sheet's edge, so that a line can pass it.
const HAND_MARGIN: i32 = 50_000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "messages.ts"))]
pub(crate) struct Setup {
    pub(crate) spots: usize,
    pub(crate) misere: bool,
    pub(crate) start_lines: u8,
    pub(crate) new_lines: u8,
    pub(crate) crossing: bool,
    #[serde(default)]
    pub(crate) brussels: bool,
    pub(crate) move_limit: Option<usize>,
    pub(crate) seats: Vec<Seat>,
    /// `None` to choose at random.
    pub(crate) first: Option<usize>,
    /// The players place the starting spots themselves.
    pub(crate) by_hand: bool,
    /// A position to begin from, which then says how many spots there are.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional, type = "string"))]
    pub(crate) start: Option<Start>,
}

#[derive(Serialize)]
#[serde(tag = "code", rename_all = "snake_case")]
pub(crate) enum SetupFault {
    BadRules { cause: Cause },
    StarterHasNoSeat,
    NoWayToLayOut,
    NameTooLong { most: usize },
}

/// A checked setup whose starting spots are still to be put down.
#[derive(Clone)]
pub(crate) struct Opening {
    pub(crate) setup: Setup,
    pub(crate) origin: Position,
    pub(crate) sheet: Sheet,
    pub(crate) spots: Vec<Point>,
}

impl Setup {
    /// Three spots, and two people.
    pub(crate) fn usual() -> Self {
        Self::from_parts(&Variations::standard(3), vec![Seat::default(); 2], 0)
    }

    pub(crate) fn of(game: &Game) -> Self {
        Self { start: game.setup.clone(), ..Self::from_parts(&game.rules(), game.seats.clone(), game.first) }
    }

    /// The same again, with the next player starting.
    pub(crate) fn rematch(game: &Game) -> Self {
        Self { first: Some((game.first + 1) % game.seats.len()), ..Self::of(game) }
    }

    fn from_parts(variations: &Variations, seats: Vec<Seat>, first: usize) -> Self {
        let Variations { spots, misere, start_lines, new_lines, crossing, brussels, move_limit, .. } =
            *variations;
        Self {
            spots,
            misere,
            start_lines,
            new_lines,
            crossing,
            brussels,
            move_limit,
            seats,
            first: Some(first),
            by_hand: false,
            start: None,
        }
    }

    pub(crate) fn opening(mut self, sheet: Sheet) -> Result<Opening, Message> {
        let mut variations = Variations::standard(self.spots);
        (variations.misere, variations.crossing, variations.move_limit) =
            (self.misere, self.crossing, self.move_limit);
        (variations.start_lines, variations.new_lines) = (self.start_lines, self.new_lines);
        (variations.players, variations.brussels) = (self.seats.len(), self.brussels);
        if let Some(start) = &self.start {
            (variations.spots, variations.start_lines) =
                (start.lives().len(), self.start_lines.max(start.start_lines()));
            self.by_hand = false;
        }
        let bad_rules = |cause| Message::of(SetupFault::BadRules { cause });
        let rules = Rules::new(variations).map_err(|error| bad_rules(error.into()))?;
        let origin =
            self.start.clone().map_or(Ok(Position::start(rules)), |start| Position::set_up(rules, start));
        if self.first.is_some_and(|first| first >= rules.players) {
            return Err(Message::of(SetupFault::StarterHasNoSeat));
        }
        let seats = self.seats.into_iter().map(Seat::checked).collect::<Option<_>>();
        self.seats = seats.ok_or(Message::of(SetupFault::NameTooLong { most: MAX_NAME }))?;
        Ok(Opening { setup: self, origin: origin.map_err(bad_rules)?, sheet, spots: Vec::new() })
    }
}

impl Opening {
    pub(crate) fn rules(&self) -> Rules {
        self.origin.rules()
    }

    /// The game with its spots put down by chance, or its position drawn: as in `earlier`, if that began with it too.
    pub(crate) fn drawn(&self, earlier: Option<&Game>, dice: &mut Dice) -> Result<Game, Message> {
        let same = earlier.filter(|game| game.setup.is_some() && game.setup.as_ref() == self.origin.setup());
        let start = same.and_then(|game| game.start.under(self.rules()).ok());
        let start = start.or_else(|| Picture::lay_out(&self.origin, self.sheet, dice).ok());
        Ok(self.game(start.ok_or(Message::of(SetupFault::NoWayToLayOut))?, dice))
    }

    /// Puts down a spot, and gives the game if that was the last. The error is a place too near another spot.
    pub(crate) fn add_spot(&mut self, at: Point, dice: &mut Dice) -> Result<Option<Game>, Point> {
        let at = [0, 1].map(|axis| at[axis].clamp(HAND_MARGIN, self.sheet.size()[axis] - HAND_MARGIN));
        let spots = [&self.spots[..], &[at]].concat();
        let is_last = spots.len() == self.rules().spots;
        let so_far = if is_last { self.rules() } else { Rules::standard(spots.len()).map_err(|_| at)? };
        let start = Picture::start(so_far, self.sheet, spots).map_err(|_| at)?;
        self.spots.push(at);
        Ok(is_last.then(|| self.game(start, dice)))
    }

    fn game(&self, start: Picture, dice: &mut Dice) -> Game {
        let id = new_id(dice);
        let first = self.setup.first.unwrap_or_else(|| dice.below(self.rules().players));
        Game::new(id, self.setup.seats.clone(), first, start)
    }
}
