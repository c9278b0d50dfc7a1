//! A table that people share from their own devices.

mod messages;
mod requests;
mod stored;

use super::messages::{Command, Event, Motion};
use super::setup::Setup;
use super::{Answer, Done, Effect, Reply, Table, Thought};
use crate::Game;
use crate::history::Action;
use crate::seat::Seat;
use crate::settings::Settings;
pub use messages::Reach;
pub(super) use messages::{Entry, Invitation, RoomCommand, RoomView};
use requests::{Request, Wish};
pub use stored::RoomChanges;

/// The most points in one message about a line that is being drawn.
const MAX_PEN_POINTS: usize = 500;

/// A game whose seats belong to visitors. It has no hints, analysis or side lines.
///
/// A visitor is any text that the host has made sure of. It is stored, so it should be a hash of the secret and not the
/// secret. It appears in no event.
#[derive(Clone)]
pub struct Room {
    table: Table,
    /// The visitor at each seat. A computer's has none.
    holders: Vec<Option<String>>,
    request: Option<Request>,
    /// Grows with each change to the game. A command names the one that it is meant for, so it counts only once.
    serial: u64,
}

/// What the first message to a room's host asks for.
#[non_exhaustive]
pub enum Knock {
    /// To come into the room of this name.
    Enter(String),
    /// To open this new room, in which the visitor has the first person's seat.
    Create(Box<Room>),
}

impl Knock {
    /// Reads a first message. With it comes the address of the page that sent it.
    pub fn read(message: &str, visitor: &str, seed: u64) -> Result<(Self, String), Answer> {
        match super::parse(message)? {
            Entry::Enter { room, address } => Ok((Self::Enter(room), address)),
            Entry::Create { setup, aspect, address } => {
                let room =
                    Room::new(setup, aspect, visitor, seed).map_err(|event| Answer::private(&event))?;
                Ok((Self::Create(Box::new(room)), address))
            }
        }
    }
}

/// A person's seat always has a name, since "You" would be wrong for all the others.
fn named(seat: Seat, index: usize) -> Seat {
    let is_nameless = seat.name.trim().is_empty() && seat.computer.is_none();
    Seat { name: if is_nameless { format!("Player {}", index + 1) } else { seat.name }, ..seat }
}

impl Room {
    fn new(setup: Setup, aspect: f64, visitor: &str, seed: u64) -> Result<Self, Event> {
        let seats: Vec<Seat> =
            setup.seats.iter().cloned().zip(0..).map(|(seat, index)| named(seat, index)).collect();
        let own = seats
            .iter()
            .position(|seat| seat.computer.is_none())
            .ok_or(Event::error("a room needs a seat for a person"))?;
        let holders = (0..seats.len()).map(|seat| (seat == own).then(|| visitor.into())).collect();
        let mut room = Self::around(None, holders, seed);
        room.table.open(Setup { seats, by_hand: false, ..setup }, aspect)?;
        Ok(room)
    }

    /// The view has the regions, as each page decides for itself whether to show them.
    fn around(game: Option<Game>, holders: Vec<Option<String>>, seed: u64) -> Self {
        let settings = Settings { show_regions: true, ..Settings::default() };
        Self { table: Table::new(game, settings, seed), holders, request: None, serial: 0 }
    }

    fn game(&self) -> &Game {
        self.table.game.as_ref().expect("a room is made with its game")
    }

    /// As [`Table::moment`].
    pub fn moment(&self) -> u64 {
        self.table.moment()
    }

    /// A computer's turn, if it is one.
    pub fn thought(&self) -> Option<Thought> {
        self.table.thought()
    }

    /// Makes a computer's move, unless the game has changed since it began to think.
    pub fn accept(&mut self, reply: Reply) -> Option<Answer> {
        let (revision, request) = (self.table.revision(), self.request.clone());
        let done = self.table.take_in(reply)?;
        self.note_change(revision);
        // A take-back reaches to the asker's own move, so a computer's quick reply need not end the question.
        self.request = request.filter(|_| self.game().outcome().is_none());
        Some(Answer { is_for_all: true, ..Answer::of(done, |motion| self.show(motion)) })
    }

    /// Carries out a visitor's command. One that is malformed, refused or out of date changes nothing.
    pub fn handle(&mut self, visitor: &str, command: &str) -> Vec<Answer> {
        let command = match super::parse(command) {
            Ok(command) => command,
            Err(answer) => return vec![answer],
        };
        let (seat, revision) = (self.seat_of(visitor), self.table.revision());
        let done = match command {
            RoomCommand::Play { command: Command::Hello { .. }, .. } => return self.greet(visitor, false),
            RoomCommand::Play {
                command: command @ (Command::Export { .. } | Command::Forecast { .. }),
                ..
            } => self.table.obey(command),

            RoomCommand::Stand => {
                if self.is_mover(seat) {
                    self.table.proposal = None;
                }
                if let Some(seat) = seat {
                    (self.holders[seat], self.request) = (None, None);
                }
                return self.greet(visitor, seat.is_some());
            }
            // A resignation stands even if another player's move has come first.
            RoomCommand::Play { serial, .. } | RoomCommand::Consent { serial, .. }
                if serial != self.serial
                    && !matches!(command, RoomCommand::Play { command: Command::Resign, .. }) =>
            {
                return vec![Answer { is_for_all: false, ..self.show(Motion::default()) }];
            }
            RoomCommand::Pen { points, is_new } if self.is_mover(seat) && points.len() <= MAX_PEN_POINTS => {
                return vec![Answer::public(&Event::Pen { points, is_new })];
            }
            RoomCommand::Pen { .. } => return Vec::new(),
            RoomCommand::Sit { .. } if seat.is_some() => return self.greet(visitor, false),
            RoomCommand::Sit { seat, name } => match self.fill(seat, Seat { name, computer: None }) {
                Ok(_) => {
                    self.holders[seat] = Some(visitor.into());
                    return self.greet(visitor, true);
                }
                Err(event) => Err(event),
            },
            command => match seat {
                Some(seat) => self.obey(seat, command),
                None => Err(Event::refused("You are watching this game.")),
            },
        };
        self.note_change(revision);
        vec![Answer::of(done, |motion| self.show(motion))]
    }

    fn is_mover(&self, seat: Option<usize>) -> bool {
        seat.is_some() && seat == self.game().mover() && self.table.at_a_persons_turn().is_ok()
    }

    fn obey(&mut self, seat: usize, command: RoomCommand) -> Done {
        let is_mover = self.is_mover(Some(seat));
        match command {
            RoomCommand::Fill { seat, level } => {
                self.fill(seat, Seat { name: String::new(), computer: Some(level) })
            }
            RoomCommand::Consent { agrees, .. } => self.consent(seat, agrees),
            RoomCommand::Play { command: Command::Resign, .. } => self.resign(seat),
            RoomCommand::Play { command: Command::Undo, .. } if is_mover && self.table.proposal.is_some() => {
                self.table.obey(Command::Cancel)
            }
            RoomCommand::Play { command: Command::Undo, .. } => self.ask(seat, Wish::TakeBack),
            RoomCommand::Play { command: Command::Rematch { .. }, .. } => self.ask(seat, Wish::Rematch),
            RoomCommand::Play { command, .. } if command.is_on_the_board() && is_mover => {
                self.table.obey(command)
            }
            RoomCommand::Play { command, .. } if command.is_on_the_board() => {
                Err(Event::refused("It’s not your turn."))
            }
            _ => Err(Event::refused("That is not possible in a game with friends.")),
        }
    }

    fn resign(&mut self, seat: usize) -> Done {
        if !self.is_playing(seat) {
            return Err(Event::refused("You are no longer in this game."));
        }
        self.table.push(Action::Resign(seat), self.game().picture().clone()).map(|()| Effect::STILL)
    }

    fn seat_of(&self, visitor: &str) -> Option<usize> {
        self.holders.iter().position(|holder| holder.as_deref() == Some(visitor))
    }

    fn is_open(&self, seat: usize) -> bool {
        self.holders.get(seat).is_some_and(Option::is_none) && self.game().seats[seat].computer.is_none()
    }

    fn is_playing(&self, seat: usize) -> bool {
        self.game().outcome().is_none() && !self.game().standing().resigned[seat]
    }

    /// A seat that was named by whoever made the room keeps that name, unless another is given.
    fn fill(&mut self, index: usize, seat: Seat) -> Done {
        if !self.is_open(index) {
            return Err(Event::refused("That seat has just been taken."));
        }
        let seat = seat.checked().map_err(Event::error)?;
        for game in self.table.game.iter_mut().filter(|_| seat.computer.is_some() || !seat.name.is_empty()) {
            game.seats[index] = seat.clone();
        }
        Ok(Effect::STILL)
    }

    fn note_change(&mut self, revision: u64) {
        if self.table.revision() != revision {
            (self.request, self.table.previous) = (None, None);
            self.serial += 1;
        }
    }

    /// The visitor's seat, and the view.
    fn greet(&self, visitor: &str, is_for_all: bool) -> Vec<Answer> {
        vec![
            Answer::private(&Event::Seat { seat: self.seat_of(visitor) }),
            Answer { is_for_all, ..self.show(Motion::default()) },
        ]
    }

    fn show(&self, motion: Motion) -> Answer {
        let seats = || 0..self.holders.len();
        let room = RoomView {
            serial: self.serial,
            seat: None,
            open: seats().filter(|&seat| self.is_open(seat)).collect(),
            can_take_back: seats()
                .map(|seat| {
                    !self.request.as_ref().is_some_and(Request::is_open)
                        && self.take_back_target(seat).is_some()
                })
                .collect(),
            request: self.request.clone(),
        };
        Answer::public(
            &self.table.view().map_or_else(
                |event| event,
                |view| Event::View { view: Box::new(view.in_room(room)), motion },
            ),
        )
    }
}
