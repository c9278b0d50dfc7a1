//! The table at which a game is played: a command goes in, and an event comes out.

mod files;
mod learning;
mod memory;
mod messages;
mod move_list;
mod moves;
mod proposal;
mod remote;
mod room;
mod setup;
mod shelf;
mod starting;
mod stepping;
mod studying;
mod thinking;
mod thought;
mod view;

use serde::de::DeserializeOwned;

use sprouts_rules::Dice;

use crate::learning::Progress;
use crate::learning::{Exercise, Syllabus, worksheet};
use crate::settings::Settings;
use crate::{Game, Import, words};
use files::Arrival;
pub use memory::Memory;
use messages::{Command, Event, Motion};
use moves::Hint;
use proposal::Proposal;
pub use room::{Knock, Reach, Room, RoomChanges};
use setup::{Opening, Setup};
pub use shelf::{Errand, Shelved};
use studying::Study;
pub use thought::{Reply, Thought};

/// One game, and whatever its players have begun but not finished.
#[derive(Clone)]
pub struct Table {
    /// The game on the board.
    game: Option<Game>,
    /// The game before this one, which undo brings back while this one is blank.
    previous: Option<Game>,
    opening: Option<Opening>,
    arrival: Option<Arrival>,
    proposal: Option<Proposal>,
    hint: Option<Hint>,
    study: Option<Study>,
    /// A lesson or a puzzle, and the player's own game, which is set aside for it.
    exercise: Option<(Exercise, Option<Game>)>,
    settings: Settings,
    progress: Progress,
    dice: Dice,
    max_text: usize,
    revision: u64,
    moment: u64,
}

/// A table's answer to a command.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Answer {
    /// The event, as JSON.
    pub event: String,
    /// Whether it is news for everyone at the table, or only for whoever asked.
    pub is_for_all: bool,
    /// What the host must do among its stored games, whose answer then takes the place of this one.
    pub errand: Option<Errand>,
}

impl Answer {
    /// An answer that shows `cause` as an error, for failures outside the table.
    pub fn error(cause: &str) -> Self {
        Self::private(&Event::error(cause))
    }

    /// `show` makes the view.
    fn of(done: Done, show: impl FnOnce(Motion) -> Self) -> Self {
        match done {
            Ok(Effect::View(motion)) => show(motion),
            Ok(Effect::Errand(errand, event)) => Self { errand: Some(errand), ..Self::private(&event) },
            Ok(Effect::Word(event)) | Err(event) => Self::private(&event),
        }
    }

    fn private(event: &Event) -> Self {
        Self { is_for_all: false, ..Self::public(event) }
    }

    fn public(event: &Event) -> Self {
        Self { event: event.json(), is_for_all: true, errand: None }
    }
}

/// What comes of a command that is carried out.
enum Effect {
    /// A new view, and the motion that leads there.
    View(Motion),
    /// Something for the asker alone.
    Word(Event),
    /// Something for the host to do, and what is said if it does not.
    Errand(Errand, Event),
}

impl Effect {
    /// A new view in which nothing moves.
    const STILL: Self = Self::View(Motion { frames: Vec::new(), new_line: None, traced: false });
}

/// The error is a refusal or a fault.
type Done = Result<Effect, Event>;

fn parse<T: DeserializeOwned>(command: &str) -> Result<T, Answer> {
    if command.len() > Table::MAX_COMMAND {
        return Err(Answer::error(&format!(
            "that message has {} bytes, and the limit is {}",
            command.len(),
            Table::MAX_COMMAND
        )));
    }
    serde_json::from_str(command).map_err(|error| {
        let cause: String = error.to_string().chars().take(200).collect();
        Answer::error(&format!("that message could not be read: {cause}"))
    })
}

impl Table {
    /// The most bytes in a command.
    pub const MAX_COMMAND: usize = 512 * 1024;

    /// A table with `game` on it, or bare until a page asks for one. All its chance follows from `seed`.
    pub fn new(game: Option<Game>, settings: Settings, seed: u64) -> Self {
        Self {
            game,
            previous: None,
            opening: None,
            arrival: None,
            proposal: None,
            hint: None,
            study: None,
            exercise: None,
            settings,
            progress: Progress::default(),
            dice: Dice::new(seed),
            max_text: Import::MAX_TEXT,
            revision: 0,
            moment: 0,
        }
    }

    /// The table of a player who has learnt this much.
    pub fn with_progress(self, progress: Progress) -> Self {
        Self { progress, ..self }
    }

    /// The table of a visitor, who can open games of only this many MiB.
    pub fn with_text_limit(self, mebibytes: usize) -> Self {
        Self { max_text: mebibytes.saturating_mul(1 << 20), ..self }
    }

    /// The player's game, for the host to keep.
    pub fn game(&self) -> Option<&Game> {
        self.exercise.as_ref().map_or(&self.game, |(_, own)| own).as_ref()
    }

    /// The settings, for the host to keep.
    pub fn settings(&self) -> Settings {
        self.settings
    }

    /// The progress in lessons and puzzles, for the host to keep.
    pub fn progress(&self) -> &Progress {
        &self.progress
    }

    /// A count that grows whenever the player's game changes.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// A count that grows whenever any earlier [`Thought`] has been answered or has become useless.
    pub fn moment(&self) -> u64 {
        self.moment
    }

    /// Carries out a command. One that is malformed, too long or refused changes nothing.
    pub fn handle(&mut self, command: &str) -> Answer {
        let command = match parse(command) {
            Ok(command) => command,
            Err(answer) => return answer,
        };
        let is_news = !matches!(command, Command::Hello { .. });
        let answer = Answer::of(self.obey(command), |motion| self.show(motion));
        Answer { is_for_all: answer.is_for_all && is_news, ..answer }
    }

    fn obey(&mut self, command: Command) -> Done {
        match command {
            Command::Hello { aspect } if self.game.is_none() && self.opening.is_none() => {
                self.open(Setup::usual(), aspect)?
            }
            Command::Hello { .. } => self.tell_findings_again(),
            Command::NewGame { setup, aspect } => self.open(setup, aspect)?,
            Command::Rematch { aspect } => self.rematch(aspect)?,
            Command::Forecast { setup } => {
                let message = setup.opening(1.0).ok().and_then(|opening| words::forecast(opening.rules));
                return Ok(Effect::Word(Event::Forecast { message }));
            }
            Command::Settings { settings } => self.settings = settings,
            Command::AddSpot { at } => self.add_spot(at)?,
            Command::Cancel => self.cancel(),
            Command::Undo => self.undo()?,
            Command::Redo => self.go_to(Game::redo_target)?,
            Command::Step { step } => self.step(step)?,
            Command::Hint => self.ask_for_hint()?,
            Command::TakeHint => return self.take_hint(),
            Command::Resign => self.resign()?,
            Command::Tidy => return self.ease(&self.current()?.picture().tidy()),
            Command::Stroke { from, points, reach, radius } => {
                return self.stroke(from, points, reach, radius);
            }
            Command::Pick { from, to } => self.pick(from, to)?,
            Command::OtherSide => self.proposal.iter_mut().for_each(Proposal::other_side),
            Command::Enclose { spot } => self.enclose(spot)?,
            Command::Confirm { at } => return self.confirm(at),
            Command::Study { request } => return self.study(request),
            Command::Open { text, part, is_last, aspect } => {
                return self.receive(text, part, is_last, aspect).map(Effect::Word);
            }
            Command::Export { form } => return self.export(form).map(Effect::Word),
            Command::Syllabus => {
                return Ok(Effect::Word(Event::Syllabus { syllabus: Syllabus::of(&self.progress) }));
            }
            Command::Worksheet { puzzle } => {
                return Ok(Effect::Word(Event::Pages { pages: worksheet(puzzle).map_err(Event::error)? }));
            }
            Command::Learn { request } => self.learn(request)?,
            Command::Shelf { request } => return self.errand(request),
        }
        Ok(Effect::STILL)
    }

    /// Drops the latest thing that has been begun.
    fn cancel(&mut self) {
        if self.arrival.take().is_some()
            || self.opening.take().is_some()
            || (self.proposal.take().is_none() && self.hint.is_some())
        {
            self.rethink();
        }
    }

    fn show(&mut self, motion: Motion) -> Answer {
        self.note_progress();
        match self.view() {
            Ok(view) => Answer::public(&Event::View { view: Box::new(view), motion }),
            Err(event) => Answer::private(&event),
        }
    }

    fn current(&self) -> Result<&Game, Event> {
        if self.opening.is_some() {
            return Err(Event::refused("Put down the starting dots first."));
        }
        self.game.as_ref().ok_or_else(|| Event::error("no game has been started"))
    }

    /// The game on the board, to be changed. Whatever was begun in it is dropped.
    fn changed(&mut self) -> Result<&mut Game, Event> {
        self.current()?;
        self.touch();
        Ok(self.game.as_mut().expect("there is a current game"))
    }

    /// Notes a change to the game on the board.
    fn touch(&mut self) {
        self.revision += u64::from(self.exercise.is_none());
        self.study.iter_mut().for_each(Study::start_afresh);
        self.rethink();
    }

    /// Drops what was begun. The dice move on, so a computer need not repeat an undone move.
    fn rethink(&mut self) {
        (self.proposal, self.hint) = (None, None);
        self.dice = self.dice.fork();
        self.tell_findings_again();
        self.moment += 1;
    }
}
