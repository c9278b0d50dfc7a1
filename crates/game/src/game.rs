use sprouts_drawing::{Picture, RouteError, Sheet};
use sprouts_rules::{Act, Dice, Position, Record, Rules};

use crate::Level;
use crate::history::{self, Action, History, Node};
use crate::outcome::{Outcome, Standing};
use crate::seat::{self, Seat};

/// Who plays on for someone who has resigned.
const STAND_IN: Level = Level::Random;

pub(crate) const CHECKED: &str = "every step was checked when it entered the history";

/// A game with its whole history, side lines and pictures included.
///
/// ```
/// use sprouts_game::{Game, Import, Look};
///
/// let game = "3+ 1(4)2 3(5)3[4]".parse::<Import>()?.draw()?;
/// assert!(game.svg(Some(1), Look::default()).is_some_and(|svg| svg.starts_with("<svg")));
/// assert_eq!(Game::open(&game.save())?, game);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Game {
    pub(crate) id: u64,
    pub(crate) seats: Vec<Seat>,
    pub(crate) first: usize,
    /// The occasion that a record names.
    pub(crate) event: String,
    pub(crate) start: Picture,
    pub(crate) history: History,
    /// A player who is trying a position again, with `perfect` in every other seat. It is not saved.
    pub(crate) sparring: Option<usize>,
}

pub(crate) fn new_id(dice: &mut Dice) -> u64 {
    (0..4).fold(0, |id, _| id << 16 | dice.below(1 << 16) as u64)
}

impl Game {
    pub(crate) fn new(id: u64, seats: Vec<Seat>, first: usize, start: Picture) -> Self {
        Self { id, seats, first, event: String::new(), start, history: History::default(), sparring: None }
    }

    /// Draws a record, the same way every time. Once `stop` says so, it leaves out the rest.
    pub(crate) fn drawn(record: &Record, sheet: Sheet, stop: &dyn Fn() -> bool) -> Result<Self, RouteError> {
        let mut position = Position::start(record.position().rules());
        let start = Picture::scatter(position.rules(), sheet, &mut Dice::new(0)).arranged_for(record.moves());
        let mut game = Self { event: record.event().into(), ..Self::new(0, Seat::all_of(record), 0, start) };
        for act in record.acts().take_while(|_| !stop()) {
            let (action, picture) = match act {
                Act::Resign(player) => (Action::Resign(player), game.picture().clone()),
                Act::Move(made, wording) => {
                    let picture = game.picture().after(&position, made)?;
                    position.play(made)?;
                    (Action::Move { made: made.clone(), verdict: None, wording: wording.into() }, picture)
                }
            };
            game.history.push(action, picture, false);
        }
        Ok(game)
    }

    /// A name for the game that is safe in a file name, and the same as long as it lasts.
    pub fn id(&self) -> String {
        format!("{:016x}", self.id)
    }

    /// Whether nothing has ever been done in it.
    pub fn is_blank(&self) -> bool {
        self.history.steps.is_empty()
    }

    /// The game without its side lines.
    pub fn record(&self) -> Record {
        self.record_at(self.history.main)
    }

    pub(crate) fn record_at(&self, node: Node) -> Record {
        let actions = self.history.steps_to(node).map(|step| &step.action);
        history::record(self.rules(), &self.seats, self.first, &self.event, actions).expect(CHECKED)
    }

    pub(crate) fn rules(&self) -> Rules {
        self.start.rules()
    }

    pub(crate) fn picture(&self) -> &Picture {
        self.picture_at(self.history.here)
    }

    pub(crate) fn picture_at(&self, node: Node) -> &Picture {
        self.history.step(node).map_or(&self.start, |step| &step.picture)
    }

    pub(crate) fn position(&self) -> Position {
        self.position_at(self.history.here)
    }

    pub(crate) fn position_at(&self, node: Node) -> Position {
        let mut position = Position::start(self.rules());
        self.history
            .steps_to(node)
            .filter_map(|step| step.action.made())
            .for_each(|made| position.play(made).expect(CHECKED));
        position
    }

    pub(crate) fn standing(&self) -> Standing {
        self.standing_at(self.history.here)
    }

    pub(crate) fn standing_at(&self, node: Node) -> Standing {
        let mut standing = Standing::new(self.rules(), self.first);
        for step in self.history.steps_to(node) {
            if let Action::Resign(player) = step.action {
                standing.resigned[player] = true;
            }
        }
        standing
    }

    pub(crate) fn outcome(&self) -> Option<Outcome> {
        self.standing().outcome(&self.position())
    }

    /// Whose turn it is, unless the game is over.
    pub(crate) fn mover(&self) -> Option<usize> {
        self.outcome().is_none().then(|| self.standing().mover(self.picture().lines().len()))
    }

    /// The computer that plays for a seat, if one does.
    pub(crate) fn level(&self, standing: &Standing, player: usize) -> Option<Level> {
        match self.sparring {
            _ if standing.resigned[player] => Some(STAND_IN),
            Some(person) => (person != player).then_some(Level::Perfect),
            None => self.seats[player].computer,
        }
    }

    /// What each seat is called. Someone who tries a computer's side has changed places with it.
    pub(crate) fn names(&self) -> Vec<String> {
        let mut seats = self.seats.clone();
        if let Some(person) = self.sparring.filter(|&person| seats[person].computer.is_some()) {
            for (index, seat) in seats.iter_mut().enumerate() {
                seat.computer = (index != person).then_some(Level::Perfect);
            }
        }
        seat::names(&seats)
    }

    /// The person who may resign now: the one to move, or else the only one.
    pub(crate) fn resigner(&self) -> Option<usize> {
        let (mover, standing) = (self.mover()?, self.standing());
        let people: Vec<usize> =
            (0..self.seats.len()).filter(|&seat| self.level(&standing, seat).is_none()).collect();
        match people[..] {
            [only] => Some(only),
            _ => people.contains(&mover).then_some(mover),
        }
    }

    /// Where undo leads: to just before a person last did something.
    pub(crate) fn undo_target(&self) -> Option<Node> {
        let stop = self.history.back_from(self.history.here).find(|&node| self.is_a_stop(node))?;
        Some(self.history.step(stop)?.after)
    }

    /// Where redo leads: past one step, and the computers' replies to it.
    pub(crate) fn redo_target(&self) -> Option<Node> {
        let mut ahead = self.history.ahead();
        let first = ahead.next()?;
        ahead.take_while(|&node| !self.is_a_stop(node)).last().or(Some(first))
    }

    fn is_a_stop(&self, node: Node) -> bool {
        let Some(step) = self.history.step(node).filter(|step| step.action.made().is_some()) else {
            return true;
        };
        let standing = self.standing_at(node);
        self.level(&standing, standing.mover(step.picture.lines().len() - 1)).is_none()
            || (self.sparring.is_none() && self.seats.iter().all(|seat| seat.computer.is_some()))
    }
}
