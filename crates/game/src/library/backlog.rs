//! Games that left the board before they could be stored.

use std::collections::VecDeque;

use super::games::Known;
use super::store::{Store, StoreError};
use crate::model::Game;

/// The most games that wait. Past that the oldest is given up.
const MAX_GAMES: usize = 20;

/// Each game waits with what the store had of it.
#[derive(Default)]
pub(super) struct Backlog(VecDeque<(Game, Option<Known>)>);

impl Backlog {
    pub(super) fn add(&mut self, game: Game, known: Option<Known>) {
        self.0.drain(..self.0.len().saturating_sub(MAX_GAMES - 1));
        self.0.push_back((game, known));
    }

    /// Stores them, but for one that is on the board again.
    pub(super) async fn flush(
        &mut self,
        current: Option<&Game>,
        store: &impl Store,
    ) -> Result<(), StoreError> {
        self.0.retain(|(game, _)| {
            !current.is_some_and(|current| current.id == game.id && current.continues(game))
        });
        while let Some((game, known)) = self.0.front_mut() {
            if Known::write(game, known.as_ref(), store).await?.is_some() {
                self.0.pop_front();
            } else {
                (game.id, *known) = (game.id.wrapping_add(1), None);
            }
        }
        Ok(())
    }
}
