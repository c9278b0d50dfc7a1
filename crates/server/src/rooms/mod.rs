//! Rooms: letting a page in, and storing each change before it is told.

mod database;
mod invitation;

use std::sync::Arc;

use sprouts_game::host::{Answer, Knock, Reach, Reply, Room, Thought};

use crate::chance;
use crate::desk::{Desks, Keeper, Visit, attempt};
use crate::limits::Pass;
pub(crate) use database::Database;

/// The random bytes in a room's name, which is all that it takes to come in.
const NAME_BYTES: usize = 10;

pub(crate) struct Rooms {
    /// Or why there can be no rooms.
    pub(crate) database: Result<Arc<Database>, String>,
    pub(crate) desks: Desks,
    pub(crate) reach: Reach,
}

struct Kept {
    name: String,
    room: Room,
    database: Arc<Database>,
}

impl Rooms {
    /// Acts on a page's first message.
    pub(crate) async fn enter(
        &self,
        message: &str,
        visitor: &str,
        pass: &Pass,
    ) -> Result<(Visit, Answer), Answer> {
        let database = self
            .database
            .clone()
            .map_err(|cause| Answer::error(&format!("games with friends are not possible here: {cause}")))?;
        let (knock, page) = Knock::read(message, visitor, chance::seed())?;
        let (name, new) = match knock {
            Knock::Enter(name) => (name.chars().take(4 * NAME_BYTES).collect(), None),
            Knock::Create(room) if pass.may_make_room() => (chance::secret::<NAME_BYTES>(), Some(*room)),
            Knock::Create(_) => {
                return Err(Answer::error("your network has made many rooms just now. Try again in an hour"));
            }
            _ => return Err(Answer::error("this server cannot do that")),
        };
        let (desk, invitation) = (self.desks.get(&name), invitation::invitation(&name, &page, self.reach));
        let visit = desk.visit(|| Ok(Box::new(Kept::load(name, new, database)?))).await;
        Ok((visit.map_err(|cause| Answer::error(&cause))?, invitation))
    }
}

fn unstored(error: rusqlite::Error) -> String {
    format!("the server could not store that, so nothing has changed: {error}")
}

impl Kept {
    fn load(name: String, new: Option<Room>, database: Arc<Database>) -> Result<Self, String> {
        let room = match new {
            Some(_) if database.is_full().map_err(unstored)? => {
                return Err("this server has as many rooms as it can hold".into());
            }
            Some(room) => {
                room.changes(None)
                    .map_or(Ok(()), |changes| database.write(&name, &changes))
                    .map_err(unstored)?;
                room
            }
            None => {
                let stored =
                    database.read(&name).map_err(|error| format!("this room could not be read: {error}"))?;
                let (head, steps) = stored.ok_or(
                    "there is no such room. The link may be cut short, or the room may have expired",
                )?;
                Room::open(&head, &steps, chance::seed())
                    .map_err(|error| format!("this room could not be opened, because {error}"))?
            }
        };
        Ok(Self { name, room, database })
    }

    fn change(&mut self, change: impl FnOnce(&mut Room) -> Vec<Answer>) -> Vec<Answer> {
        attempt(&mut self.room, |room, before| {
            let answers = change(room);
            room.changes(Some(before))
                .map_or(Ok(()), |changes| self.database.write(&self.name, &changes))
                .map_err(unstored)?;
            Ok(answers)
        })
    }
}

impl Keeper for Kept {
    fn handle(&mut self, visitor: &str, command: &str) -> Vec<Answer> {
        self.change(|room| room.handle(visitor, command))
    }

    fn accept(&mut self, reply: Reply) -> Vec<Answer> {
        self.change(|room| Vec::from_iter(room.accept(reply)))
    }

    fn moment(&self) -> u64 {
        self.room.moment()
    }

    fn thought(&self) -> Option<Thought> {
        self.room.thought()
    }
}
