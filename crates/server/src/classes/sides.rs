//! A class as a session for its teacher's pages, and as one for its pupils'.

use std::sync::Arc;

use sprouts_game::host::internal::{ClassHost, HostFault, Invitation, Teaching, keep_copy};
use sprouts_game::host::{Answer, Room};

use super::classroom::Classroom;
use crate::chance;
use crate::hub::{Caller, Session};
use crate::invitation::invitation;
use crate::services::Topic;
use crate::websocket::Utf8Bytes;

pub(super) struct TeachersSide(pub(super) Arc<Classroom>);

pub(super) struct PupilsSide(pub(super) Arc<Classroom>);

struct Host<'a> {
    classroom: &'a Classroom,
    present: &'a [String],
}

impl ClassHost for Host<'_> {
    fn now(&self) -> u64 {
        self.classroom.services.database.running_time()
    }

    fn seed(&self) -> u64 {
        chance::seed()
    }

    fn present(&self) -> &[String] {
        self.present
    }

    fn room_name(&self) -> String {
        chance::room_name()
    }

    fn room(&self, name: &str) -> Option<Room> {
        self.classroom.room(name)
    }

    fn earlier_game(&self, room: &str, id: &str) -> Option<String> {
        self.classroom.services.database.earlier_game(room, id)
    }

    fn teacher_link(&self, address: &str) -> (String, Invitation) {
        let (Classroom { code, services, .. }, key) = (self.classroom, chance::key());
        (
            chance::fingerprint(&key),
            invitation(code, address, &format!("class.html#{code}&key={key}"), services.reach),
        )
    }
}

impl TeachersSide {
    fn teach(&self, caller: &Caller, command: &str) -> Result<Vec<Answer>, Answer> {
        let mut state = self.0.state();
        let mut class = state.class()?.clone();
        Ok(
            match class.teach(&caller.name, command, &Host { classroom: &self.0, present: &state.present })? {
                Teaching::Tell(answer) => self.0.store(&mut state, class, &[]).map(|()| vec![answer])?,
                Teaching::Seat(rooms, answer) => {
                    self.0.store(&mut state, class, &rooms).map(|()| vec![answer])?
                }
                Teaching::Keep(game) => vec![pollster::block_on(keep_copy(&game, &caller.folder))],
                Teaching::Delete => {
                    self.0.delete(&mut state).map(|()| vec![HostFault::NoSuchClass.into()])?
                }
            },
        )
    }
}

impl Session for TeachersSide {
    fn handle(&mut self, caller: &Caller, command: &str) -> Vec<Answer> {
        self.teach(caller, command).unwrap_or_else(|refusal| vec![refusal])
    }

    fn catch_up(&mut self, _: &[String]) -> Vec<Answer> {
        // If that fails, the next change says so.
        let _ = self.0.write_back();
        Vec::new()
    }

    fn may_be_only_copy(&self) -> bool {
        self.0.may_be_only_copy()
    }

    /// A page whose right has moved on is told that, and nothing more.
    fn briefing(&self, visitor: &str) -> Vec<Utf8Bytes> {
        let state = self.0.state();
        match state.class() {
            Ok(class) if class.teacher() == visitor => {
                let tiles = class.rooms().into_iter().filter_map(|room| state.tiles.get(room).cloned());
                [class.for_teacher(&state.present).event.into()].into_iter().chain(tiles).collect()
            }
            other => vec![other.err().unwrap_or(HostFault::NotTheTeacher.into()).event.into()],
        }
    }
}

impl Session for PupilsSide {
    fn handle(&mut self, caller: &Caller, command: &str) -> Vec<Answer> {
        let mut state = self.0.state();
        let done = state.class().cloned().and_then(|mut class| {
            let answer = class.attend(&caller.name, command)?;
            self.0.store(&mut state, class, &[]).map(|()| answer)
        });
        vec![done.unwrap_or_else(|refusal| refusal)]
    }

    fn catch_up(&mut self, present: &[String]) -> Vec<Answer> {
        let _ = self.0.write_back();
        if std::mem::replace(&mut self.0.state().present, present.into()) != present {
            self.0.services.hubs.nudge(&Topic::Teacher(self.0.code.clone()));
        }
        Vec::new()
    }

    fn may_be_only_copy(&self) -> bool {
        self.0.may_be_only_copy()
    }

    fn briefing(&self, visitor: &str) -> Vec<Utf8Bytes> {
        vec![self.0.state().class().map_or_else(|gone| gone, |class| class.for_device(visitor)).event.into()]
    }
}
