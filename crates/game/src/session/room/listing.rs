//! Rooms as their players' lists show them.

use super::session::Room;
use super::stored::Head;
use crate::protocol::{Answer, InboxEvent, ListedRoom, PastGame, Waiting};

impl Room {
    /// The row for a stored room that last changed at this many seconds since 1970. It is far quicker than opening the room.
    #[doc(hidden)]
    pub fn listed(
        room: &str,
        head: &str,
        steps: &[String],
        changed: u64,
        visitor: &str,
    ) -> Option<ListedRoom> {
        let head = Head::read(head, steps).ok()?;
        let (own, summary) = (head.seating.seats_of(visitor).pop(), head.game.summary().ok()?);
        let seat = own.or_else(|| Some(head.seating.freed().find(|&(_, former)| former == visitor)?.0))?;
        let (mover, is_out) = (summary.end.mover(), *summary.end.standing.resigned.get(seat)?);
        let is_asked =
            head.requests.open.is_some_and(|open| open.refuser.is_none() && open.waiting.contains(&seat));
        let waits = match mover {
            _ if own.is_none() => head.seating.holder(seat).is_none().then_some(Waiting::Seat),
            _ if is_asked => Some(Waiting::Answer),
            Some(mover) => (mover == seat && !is_out).then_some(Waiting::Move),
            None => (!head.lasting.seen_by.contains(&seat)).then_some(Waiting::Look),
        };
        Some(ListedRoom {
            room: room.into(),
            picture: if mover.is_some() || waits.is_some() {
                Some(head.game.thumbnail().ok()?)
            } else {
                None
            },
            game: PastGame::of(summary.id.clone(), changed, Ok(summary)),
            waits,
            serial: head.serial,
        })
    }
}

/// The event that tells a visitor of all their rooms.
pub fn all_rooms(rooms: Vec<ListedRoom>) -> Answer {
    Answer::private(&InboxEvent::Rooms { rooms })
}

/// The event that tells them of new rooms and changed ones.
pub fn changed_rooms(rooms: Vec<ListedRoom>) -> Answer {
    Answer::private(&InboxEvent::ChangedRooms { rooms })
}
