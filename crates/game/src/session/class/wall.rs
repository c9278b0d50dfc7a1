//! What a class sees of its boards, and counts of their games.

use super::state::Class;
use crate::model::{Game, Setup, Thumbnail};
use crate::protocol::Answer;
use crate::protocol::class::{ClassEvent, Tally, Tile};
use crate::session::room::Room;

/// Past this the data stop growing with rematches. The first game at each board always counts.
const MAX_RESULTS: usize = 2_000;

/// A board as it is at one moment.
pub struct Sighting {
    /// The event for the teacher's wall.
    pub tile: String,
    room: String,
    finished: Option<Game>,
}

impl Sighting {
    /// The room of this name, whose game has changed `now`.
    pub fn of(name: &str, room: &Room, now: u64) -> Self {
        let game = room.game();
        let end = game.at(game.history.main);
        let tile = Tile {
            room: name.into(),
            game: game.id(),
            picture: Thumbnail::of(game.picture_at(game.history.main), &end.position, game.first),
            moves: end.position.moves_played(),
            mover: end.mover(),
            winners: end.outcome().map(|outcome| outcome.winners).unwrap_or_default(),
            since: now,
        };
        let finished = end.outcome().map(|_| game.clone());
        Self { tile: Answer::private(&ClassEvent::Tile { tile: &tile }).event, room: name.into(), finished }
    }
}

impl Class {
    /// The class with the board's game counted, if that is finished and has not been.
    pub fn counting(&self, sighting: &Sighting) -> Option<Self> {
        let (game, pairing) = (sighting.finished.as_ref()?, self.board(&sighting.room)?);
        let has_space = self.results.len() < MAX_RESULTS || self.result_of(pairing).is_none();
        if !has_space || self.results.iter().any(|tally| tally.game == game.id()) {
            return None;
        }
        let end = game.at(game.history.main);
        let (position, outcome, mut class) = (&end.position, end.outcome()?, self.clone());
        class.results.push(Tally {
            game: game.id(),
            pairing: pairing.clone(),
            setup: Setup { seats: Vec::new(), ..Setup::of(game) },
            moves: position.moves_played(),
            survivors: position.total_lives(),
            regions: Some(game.picture_at(game.history.main).faces().len()).filter(|&faces| faces > 0),
            end: outcome.end,
            winners: outcome.winners,
        });
        Some(class)
    }
}
