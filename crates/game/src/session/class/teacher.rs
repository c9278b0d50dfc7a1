//! What a teacher does and sees.

use sprouts_rules::Dice;

use super::register::Pupil;
use super::rounds::Draw;
use super::state::Class;
use crate::learning::{Place, Progress, Syllabus};
use crate::model::{Game, Thumbnail};
use crate::protocol::class::{
    BoardView, ClassEvent, ClassRefusal, Pairing, PupilView, Switch, TeacherCommand, TeacherView,
};
use crate::protocol::{self, Answer, Event, Fault, HostFault, Invitation};
use crate::session::room::Room;

/// What only a class's host knows or can do.
pub trait ClassHost {
    /// The time in milliseconds, from any start.
    fn now(&self) -> u64;
    /// A new seed.
    fn seed(&self) -> u64;
    /// The pupils' devices that have the class open.
    fn present(&self) -> &[String];
    /// A name for a new room, which nobody can guess.
    fn room_name(&self) -> String;
    /// A room as it is stored.
    fn room(&self, name: &str) -> Option<Room>;
    /// The saved text of an earlier game of a room.
    fn earlier_game(&self, room: &str, id: &str) -> Option<String>;
    /// A new secret's fingerprint, and the link to the teacher's page that has that secret, for a page at this address.
    fn teacher_link(&self, address: &str) -> (String, Invitation);
}

/// What a host is to do for a teacher's command, beside storing the class.
pub enum Teaching {
    /// Send this.
    Tell(Answer),
    /// Store these rooms too, in the place of any that the class no longer has, and then send this.
    Seat(Vec<(String, Room)>, Answer),
    /// Put this game among the teacher's own.
    Keep(Box<Game>),
    /// Remove the class with all its rooms.
    Delete,
}

impl Class {
    /// The first thing to tell the teacher's page.
    pub fn welcome(invitation: Invitation, now: u64) -> Answer {
        Answer::private(&ClassEvent::Welcome {
            invitation,
            now,
            syllabus: Syllabus::of(&Progress::default(), 0),
        })
    }

    /// Carries out a command, if it is the teacher's. After an error the class may be half changed, so work on a copy.
    pub fn teach(&mut self, visitor: &str, command: &str, host: &impl ClassHost) -> Result<Teaching, Answer> {
        if visitor != self.teacher {
            return Err(HostFault::NotTheTeacher.into());
        }
        let done = protocol::parse(command).map_err(Event::from).and_then(|command| self.obey(command, host));
        done.map_err(|event| Answer::private(&event))
    }

    fn obey(&mut self, command: TeacherCommand, host: &impl ClassHost) -> Result<Teaching, Event> {
        let (done, tell) =
            (Answer::private(&ClassEvent::Done), |event| Ok(Teaching::Tell(Answer::private(&event))));
        let draw =
            Draw { present: host.present(), room_name: &|| host.room_name(), dice: Dice::new(host.seed()) };
        match command {
            TeacherCommand::Hello => {}
            TeacherCommand::Switch { switch, is_on } => {
                *match switch {
                    Switch::IsOpen => &mut self.switches.is_open,
                    Switch::ShowsStandings => &mut self.switches.shows_standings,
                    Switch::ShowsBounds => &mut self.switches.shows_bounds,
                    Switch::IsPaused => {
                        self.resumed = host.now();
                        &mut self.switches.is_paused
                    }
                } = is_on;
            }
            TeacherCommand::Rename { pupil, name } => {
                self.pupils.rename(pupil, name).map_err(Event::error)?
            }
            TeacherCommand::Remove { pupil } => {
                *self.pupils.get_mut(pupil).map_err(Event::error)? = Pupil::default();
                let is_empty =
                    |board: &Pairing| board.pupils.iter().all(|&pupil| self.pupils.0[pupil].is_removed());
                if let Some(room) =
                    self.board_of(pupil).filter(|board| is_empty(board)).map(|board| board.room.clone())
                {
                    self.break_up(&room);
                }
            }
            TeacherCommand::Release { pupil } => {
                self.pupils.get_mut(pupil).map_err(Event::error)?.device = None
            }
            TeacherCommand::ReleaseAll => self.pupils.0.iter_mut().for_each(|pupil| pupil.device = None),
            TeacherCommand::BreakUp { room } => self.break_up(&room),
            TeacherCommand::Pair { plan } => {
                let has_moves = |room| host.room(room).is_some_and(|room| !room.game().is_blank());
                let was_played =
                    self.boards().any(|board| self.result_of(board).is_some() || has_moves(&board.room));
                return Ok(Teaching::Seat(self.begin_round(*plan, was_played, draw)?, done));
            }
            TeacherCommand::SeatLatecomers { leaves_out_away } => {
                return Ok(Teaching::Seat(self.seat_latecomers(leaves_out_away, draw)?, done));
            }
            TeacherCommand::Assign { place } => {
                place.map_or(Ok(()), |place| place.card().map(drop).ok_or(Fault::NoSuchExercise))?;
                (self.task, self.tasks, self.resumed) = (place, self.tasks.wrapping_add(1), host.now());
                self.switches.is_paused = false;
                self.pupils.0.iter_mut().for_each(|pupil| pupil.headway = None);
            }
            TeacherCommand::Look { room, game, moves } => {
                let game = self.game_at(&room, game, host)?;
                let mut nodes = game.history.back_from(game.history.main);
                let node = nodes.find(|&node| game.picture_at(node).lines().len() <= moves).unwrap_or(0);
                let (picture, position) = (game.picture_at(node), game.position_at(node));
                let picture = Thumbnail::of(picture, &position, game.first);
                return tell(ClassEvent::Looked { picture, moves: position.moves_played() });
            }
            TeacherCommand::Review { room, game } => {
                return Ok(Teaching::Keep(self.game_at(&room, game, host)?.into()));
            }
            TeacherCommand::Link { address } => {
                let (fingerprint, invitation) = host.teacher_link(&address);
                self.key = Some(fingerprint);
                return tell(ClassEvent::TeacherLink { invitation });
            }
            TeacherCommand::Delete => return Ok(Teaching::Delete),
        }
        Ok(Teaching::Tell(done))
    }

    fn game_at(&self, room: &str, earlier: Option<String>, host: &impl ClassHost) -> Result<Game, Event> {
        let game = self.board(room).and_then(|_| match earlier {
            Some(id) => Game::read(&host.earlier_game(room, &id)?).ok(),
            None => Some(host.room(room)?.game().clone()),
        });
        game.ok_or(Event::error(ClassRefusal::NoSuchBoard))
    }

    /// The event that shows the teacher the class, with these devices present.
    pub fn for_teacher(&self, present: &[String]) -> Answer {
        let pupils = self.pupils.0.iter().enumerate().map(|(index, pupil)| PupilView {
            name: &pupil.name,
            is_here: pupil.is_among(present),
            is_released: pupil.is_released(),
            shares_with: self.pupils.sharer(index),
            headway: pupil.headway,
        });
        let title = |place: Place| {
            let (title, count) = place.heading();
            (title, count.filter(|_| matches!(place, Place::Puzzle(_))).map(|[number, _]| number))
        };
        let class = TeacherView {
            name: &self.name,
            switches: &self.switches,
            resumed: self.resumed,
            pupils: pupils.collect(),
            round: self.round,
            plan: self.plan.as_ref(),
            boards: self
                .boards()
                .map(|pairing| BoardView { pairing, result: self.result_of(pairing) })
                .collect(),
            task: self.task.map(title),
            standings: self.standings(),
            data: self.data(),
        };
        Answer::private(&ClassEvent::Class { class })
    }
}
