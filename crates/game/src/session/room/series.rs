//! The results of a room's earlier games.

use serde::{Deserialize, Serialize};

use crate::model::{Game, Message, Outcome, Seat, names, remarks};
use crate::protocol::Refusal;

const MAX_GAMES: usize = 500;

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Series(Vec<Earlier>);

#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Earlier {
    id: String,
    seats: Vec<Seat>,
    outcome: Outcome,
    moves: usize,
}

impl Earlier {
    fn of(game: &Game) -> Option<Self> {
        let end = game.at(game.history.main);
        let moves = end.position.moves_played();
        Some(Self { id: game.id(), seats: game.seats.clone(), outcome: end.outcome()?, moves })
    }
}

impl Series {
    pub(super) fn fits(&self, seats: usize) -> bool {
        let is_sound = |game: &Earlier| {
            game.seats.len() == seats && game.outcome.winners.iter().all(|&seat| seat < seats)
        };
        self.0.iter().all(is_sound)
    }

    pub(super) fn check_space(&self) -> Result<(), Refusal> {
        if self.0.len() + 1 < MAX_GAMES { Ok(()) } else { Err(Refusal::TooManyRematches { most: MAX_GAMES }) }
    }

    pub(super) fn add(&mut self, finished: &Game) {
        self.0.extend(Earlier::of(finished));
    }

    /// The wins of whoever now has each seat, in the earlier games and in this one.
    pub(super) fn score(&self, game: &Game) -> Vec<usize> {
        let last = Earlier::of(game);
        let wins = |(index, seat): (usize, &Seat)| {
            let is_won =
                |game: &&Earlier| game.seats[index] == *seat && game.outcome.winners.contains(&index);
            self.0.iter().chain(&last).filter(is_won).count()
        };
        game.seats.iter().enumerate().map(wins).collect()
    }

    /// Each game's id and result, under its own names or else under these.
    pub(super) fn results(&self, seats: Option<&[Seat]>) -> Vec<(String, Message)> {
        let result = |game: &Earlier| {
            remarks::finished(&game.outcome, game.moves, &names(seats.unwrap_or(&game.seats)))
        };
        self.0.iter().map(|game| (game.id.clone(), result(game))).collect()
    }
}
