//! A room as it is stored: a head, and a text for each step, so that a move adds little however long the game is.

use serde::{Deserialize, Serialize};
use sprouts_rules::Dice;

use super::requests::Requests;
use super::seating::Seating;
use super::session::Room;
use crate::formats::{Damage, OpenError, SavedGame, Unreadable, envelope};
use crate::model::Cursor;
use crate::protocol::{Answer, Event, Fault};

const FORMAT: &str = "sprouts-room";

/// Version 2 has a set-up, and version 3 Brussels Sprouts. A room is written in the oldest version that can hold it.
const VERSION: u32 = 3;

#[derive(Serialize, Deserialize)]
struct Head {
    game: SavedGame,
    #[serde(flatten)]
    seating: Seating,
    #[serde(default)]
    request: Requests,
    serial: u64,
}

/// What must be stored, all or nothing, before anyone is told of it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RoomChanges {
    /// It replaces the one that is stored.
    pub head: String,
    /// How many of the stored steps stay.
    pub kept: usize,
    /// The steps that follow those.
    pub steps: Vec<String>,
}

impl Room {
    /// What has changed since one command ago, when the room was `before`, or all of it if it is new.
    pub fn changes(&self, before: Option<&Self>) -> Option<RoomChanges> {
        let (game, serial) = (self.game(), self.counters.revision);
        let is_same = |before: &Self| {
            (before.counters.revision, &before.seating, &before.requests, &before.game().seats)
                == (serial, &self.seating, &self.requests, &game.seats)
        };
        if before.is_some_and(is_same) {
            return None;
        }
        let stored =
            before.map(Self::game).filter(|old| old.id == game.id).map_or(0, |old| old.history.steps.len());
        let (seating, request) = (self.seating.clone(), self.requests.clone());
        let head = Head { game: SavedGame::without_steps(game), seating, request, serial };
        let kept = stored.min(game.history.steps.len());
        let version = if game.rules().brussels { 3 } else { 1 + u32::from(game.setup.is_some()) };
        Some(RoomChanges {
            head: envelope::seal(FORMAT, version, &head),
            kept,
            steps: SavedGame::steps_after(game, kept),
        })
    }

    /// Reads what [`changes`](Self::changes) gave, checking it as [`Game::open`](crate::Game::open) does.
    pub fn open(head: &str, steps: &[String], seed: u64) -> Result<Self, OpenError> {
        Ok(Self::read(head, steps, seed)?)
    }

    /// The same, with the error as the page is told it.
    #[doc(hidden)]
    pub fn open_for_page(head: &str, steps: &[String], seed: u64) -> Result<Self, Answer> {
        Self::read(head, steps, seed)
            .map_err(|cause| Answer::private(&Event::error(Fault::RoomUnopenable { cause })))
    }

    fn read(head: &str, steps: &[String], seed: u64) -> Result<Self, Unreadable> {
        let Head { game, seating, request, serial } = envelope::open(FORMAT, VERSION, head)?;
        let mut game = game.with_steps(steps)?;
        if !seating.fits(&game) || !request.fits(game.seats.len()) {
            return Err(Damage::BadHolders.into());
        }
        game.history.left_at = Cursor::at(game.history.main);
        let mut room = Self::around(game, seating, Dice::new(seed));
        (room.requests, room.counters.revision) = (request, serial);
        Ok(room)
    }
}
