//! A room's finished game goes among the past games of its players, before a rematch can take its place.

use super::games::Known;
use super::notice::Notice;
use super::store::Store;
use crate::protocol::{self, Answer, Command, Event, RoomCommand};
use crate::session::room::Room;

/// [`Room::handle`] for a visitor whose own games are in `store`.
pub async fn handle_in_room(
    room: &mut Room,
    visitor: &str,
    command: &str,
    store: &impl Store,
) -> Vec<Answer> {
    let command = match protocol::parse(command) {
        Ok(command) => command,
        Err(fault) => return vec![Answer::private(&fault.into())],
    };
    let is_asked = matches!(command, RoomCommand::Keep);
    let is_for_rematch = matches!(
        command,
        RoomCommand::Consent { agrees: true, .. }
            | RoomCommand::Play { command: Command::Rematch { .. }, .. }
    );
    // Every player does one of these before the game goes.
    let is_parting = is_for_rematch || matches!(command, RoomCommand::Stand);
    let mut answers = Vec::new();
    if (is_asked || (is_parting && room.is_seated(visitor))) && room.game().is_finished() {
        // A game that is there already is left as it is, with its date and its side lines.
        match Known::write(room.game(), None, store).await {
            Ok(_) if is_asked => answers.push(Answer::private(&Event::Kept { id: room.game().id() })),
            Ok(_) => {}
            Err(cause) => {
                let notice = Notice::CannotKeep { cause, place: store.location(None) };
                answers.push(Answer::private(&Event::error(notice)));
                if is_for_rematch {
                    return answers;
                }
            }
        }
        if is_asked {
            return answers;
        }
    }
    answers.splice(..0, room.obey(visitor, command));
    answers
}
