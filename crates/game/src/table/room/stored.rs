//! A room as it is stored: a head, and a text for each step, so that a move adds little however long the game is.

use serde::{Deserialize, Serialize};

use super::Room;
use super::requests::Request;
use crate::OpenError;
use crate::envelope;
use crate::saved::SavedGame;

const FORMAT: &str = "sprouts-room";
const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Head {
    game: SavedGame,
    holders: Vec<Option<String>>,
    request: Option<Request>,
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
        let (game, is_same) = (self.game(), |before: &Self| {
            (before.serial, &before.holders, &before.request, &before.game().seats)
                == (self.serial, &self.holders, &self.request, &self.game().seats)
        });
        if before.is_some_and(is_same) {
            return None;
        }
        let stored =
            before.map(Self::game).filter(|old| old.id == game.id).map_or(0, |old| old.history.steps.len());
        let head = Head {
            game: SavedGame::without_steps(game),
            holders: self.holders.clone(),
            request: self.request.clone(),
            serial: self.serial,
        };
        let kept = stored.min(game.history.steps.len());
        Some(RoomChanges {
            head: envelope::seal(FORMAT, VERSION, &head),
            kept,
            steps: game.save_steps_after(kept),
        })
    }

    /// Reads what [`changes`](Self::changes) gave, checking it as [`Game::open`](crate::Game::open) does.
    pub fn open(head: &str, steps: &[String], seed: u64) -> Result<Self, OpenError> {
        let Head { game, holders, request, serial } = envelope::open(FORMAT, VERSION, head)?;
        let game = game.with_steps(steps)?;
        if holders.len() != game.seats.len()
            || request.as_ref().is_some_and(|request| !request.fits(holders.len()))
        {
            return Err(OpenError::Damaged("its seats do not fit its game".into()));
        }
        Ok(Self { request, serial, ..Self::around(Some(game), holders, seed) })
    }
}
