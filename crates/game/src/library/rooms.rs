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
    // Every player does one of these before the game goes.
    let is_parting = matches!(
        command,
        RoomCommand::Stand
            | RoomCommand::Consent { .. }
            | RoomCommand::Play { command: Command::Rematch { .. }, .. }
    );
    let mut answers = Vec::new();
    if (is_asked || (is_parting && room.is_seated(visitor))) && room.game().is_finished() {
        // A game that is there already is left as it is, with its date and its side lines.
        match Known::write(room.game(), None, store).await {
            Ok(_) if is_asked => answers.push(Answer::private(&Event::Kept { id: room.game().id() })),
            Ok(_) => {}
            Err(cause) => answers.push(Answer::private(&Event::error(Notice::CannotKeep {
                cause,
                place: store.location(None),
            }))),
        }
        if is_asked {
            return answers;
        }
    }
    answers.splice(..0, room.obey(visitor, command));
    answers
}
