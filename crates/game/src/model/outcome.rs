//! Who has won. Nothing but the position and the resignations decides it.

use serde::{Deserialize, Serialize};
use sprouts_rules::{Ending, Position, Record, Rules};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "messages.ts"))]
#[serde(rename_all = "snake_case")]
pub(crate) enum End {
    LastMove,
    Resigned,
    MoveLimit,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Outcome {
    pub(crate) end: End,
    pub(crate) winners: Vec<usize>,
    /// Whether it was a clock that ended the game.
    pub(crate) is_on_time: bool,
}

/// The order of play, and who is out of the running. Players count from 0.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Standing {
    pub(crate) first: usize,
    pub(crate) resigned: Vec<bool>,
    /// The players whose resignation is their clock's doing.
    #[serde(skip)]
    pub(crate) out_of_time: Vec<usize>,
}

impl Standing {
    pub(crate) fn new(rules: Rules, first: usize) -> Self {
        Self { first, resigned: vec![false; rules.players], out_of_time: Vec::new() }
    }

    pub(crate) fn of(record: &Record) -> Self {
        let mut standing = Self::new(record.position().rules(), 0);
        record.resignations().iter().for_each(|&(_, player)| standing.resigned[player] = true);
        standing
    }

    /// Who makes the move after `played` moves.
    pub(crate) fn mover(&self, played: usize) -> usize {
        (self.first + played) % self.resigned.len()
    }

    /// Whether `player` wins a game whose last line is move number `length`.
    pub(crate) fn wins(&self, rules: Rules, player: usize, length: usize) -> bool {
        let players = self.resigned.len();
        let mut latest_first = (1..=players).map(|back| self.mover(length + players - back));
        // A resigned seat cannot win, so in normal play its last line counts for the player before it.
        let last = latest_first.find(|&last| rules.misere || !self.resigned[last]);
        !self.resigned[player] && last.is_some_and(|last| rules.wins(player, last))
    }

    pub(crate) fn outcome(&self, position: &Position) -> Option<Outcome> {
        let standing: Vec<usize> =
            (0..self.resigned.len()).filter(|&player| !self.resigned[player]).collect();
        if standing.len() == 1 {
            let is_on_time = self.out_of_time.iter().any(|&player| self.resigned[player]);
            return Some(Outcome { end: End::Resigned, winners: standing, is_on_time });
        }
        let wins = |&player: &usize| self.wins(position.rules(), player, position.moves_played());
        let (end, winners) = match position.ending()? {
            Ending::LastMove => (End::LastMove, standing.into_iter().filter(wins).collect()),
            _ => (End::MoveLimit, Vec::new()),
        };
        Some(Outcome { end, winners, is_on_time: false })
    }
}
