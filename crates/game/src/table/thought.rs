//! Work that takes time, packed up to be done away from the table.

use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use sprouts_drawing::{Draft, Picture, Point, RouteError, Sheet};
use sprouts_rules::{Dice, Move, Position};

use super::Memory;
use super::messages::Motion;
use super::view::Frame;
use crate::computer::{self, Choice, Verdict};
use crate::outcome::Standing;
use crate::study::{Analyst, Findings, Wishes, strings};
use crate::{Game, Import, Level};

/// A computer's turn, a hint, a spell of analysis or a game to open. The host runs it wherever it will not hold up the table.
pub struct Thought {
    pub(super) moment: u64,

    pub(super) topic: Topic,
}

pub(super) enum Topic {
    Turn(Box<Turn>),
    Study { analyst: Arc<Mutex<Option<Analyst>>>, revision: u64, game: Box<Game>, wishes: Wishes },
    Open { parts: Vec<Arc<str>>, sheet: Sheet },
}

pub(super) struct Turn {
    pub(super) level: Level,
    pub(super) position: Position,
    pub(super) standing: Standing,
    pub(super) picture: Picture,
    pub(super) makes_room: bool,
    pub(super) follows_a_computer: bool,
    pub(super) is_hint: bool,
    pub(super) moves: Vec<Move>,
    pub(super) seed: u64,
}

/// What a [`Thought`] came to, for [`Table::accept`](crate::host::Table::accept).
pub struct Reply {
    pub(super) moment: u64,
    pub(super) idea: Idea,
}

pub(super) enum Idea {
    Played(Played),
    Hint(Draft, Verdict),
    Failed(RouteError),
    Findings(Box<Findings>),
    Opened(Result<Box<Game>, String>),
    /// The text that was to be opened is a position string, of which this can be said.
    Solved(String),
}

/// A move with its picture, and the motion that leads there.
pub(super) struct Played {
    pub(super) made: Move,
    pub(super) verdict: Option<Verdict>,
    pub(super) picture: Picture,
    pub(super) motion: Motion,
}

impl Played {
    pub(super) fn new(draft: Draft, at: Option<Point>, makes_room: bool, traced: bool) -> Self {
        // A person has already seen the picture make way.
        let mut pictures = if traced { draft.making_way().to_vec() } else { Vec::new() };
        let (made, new_line) = (draft.made().clone(), Some(pictures.len()));
        let drawn = draft.finish(at);
        let easing = if makes_room { drawn.make_room() } else { Vec::new() };
        let picture = easing.last().unwrap_or(&drawn).clone();
        pictures.extend([drawn].into_iter().chain(easing));
        Self {
            made,
            verdict: None,
            picture,
            motion: Motion { frames: Frame::sequence(&pictures), new_line, traced },
        }
    }
}

impl fmt::Debug for Thought {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Thought").field("moment", &self.moment).finish_non_exhaustive()
    }
}

/// A thought that failed half way may have left anything behind, so that is thrown away.
fn lock<T: Default>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(|poisoned| {
        let mut inside = poisoned.into_inner();
        *inside = T::default();
        shared.clear_poison();
        inside
    })
}

impl Thought {
    /// How long after the last move the reply should come at the soonest, so that people can follow.
    pub fn pause(&self) -> Duration {
        Duration::from_millis(match &self.topic {
            Topic::Turn(turn) if !turn.is_hint && turn.follows_a_computer => 950,
            Topic::Turn(turn) if !turn.is_hint => 450,
            _ => 0,
        })
    }

    /// Does the work. Gives up with `None` soon after `stop` says so.
    pub fn think(self, memory: &mut Memory, stop: impl Fn() -> bool + Sync) -> Option<Reply> {
        let idea = match self.topic {
            Topic::Turn(turn) => {
                let choice = computer::choose(
                    turn.level,
                    &turn.position,
                    &turn.standing,
                    &mut Dice::new(turn.seed),
                    &mut memory.solvers,
                    &stop,
                );
                turn.carry_out(choice.filter(|_| !stop())?)
            }
            Topic::Study { analyst, game, wishes, .. } => {
                let mut analyst = lock(&analyst);
                let analyst = analyst.get_or_insert_with(|| Analyst::new(*game, wishes.lists_all));
                analyst.work(&mut memory.solvers, wishes, &stop);
                Idea::Findings(Box::new(analyst.findings(wishes)))
            }
            Topic::Open { parts, sheet } => open(&parts.concat(), sheet, memory, &stop),
        };
        (!stop()).then_some(Reply { moment: self.moment, idea })
    }
}

pub(super) fn open(text: &str, sheet: Sheet, memory: &mut Memory, stop: &(dyn Fn() -> bool + Sync)) -> Idea {
    match text.parse::<Import>() {
        Ok(import) => {
            Idea::Opened(import.draw_on(sheet, stop).map(Box::new).map_err(|error| error.to_string()))
        }
        Err(error) => match text.parse() {
            Ok(lands) => Idea::Solved(strings::solved(&lands, &mut memory.solvers, stop)),
            Err(_) => Idea::Opened(Err(error.to_string())),
        },
    }
}

impl Turn {
    /// Draws the move that was chosen.
    pub(super) fn carry_out(&self, Choice { made, verdict }: Choice) -> Idea {
        match (self.draw(&made), verdict) {
            (Err(error), _) => Idea::Failed(error),
            (Ok(draft), Some(verdict)) if self.is_hint => Idea::Hint(draft, verdict),
            (Ok(draft), _) => {
                Idea::Played(Played { verdict, ..Played::new(draft, None, self.makes_room, true) })
            }
        }
    }

    /// Any line between the move's corners will do that leaves the same position but for spot numbers.
    fn draw(&self, made: &Move) -> Result<Draft, RouteError> {
        let Self { picture, position, .. } = self;
        let shape = |made: &Move| position.after(made).map(|after| after.shape());
        let has_choice =
            self.level != Level::Random && !position.bystanders(made.from(), made.to()).is_empty();
        let plain = has_choice.then(|| picture.route_freely(position, made.from(), made.to()).ok()).flatten();
        match plain {
            Some(plain) if shape(plain.made()) == shape(made) => Ok(plain),
            _ => picture.route(position, &picture.handiest(position, made)),
        }
    }
}
