//! How a player has done against the computer, and what to try next.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::model::{Game, Level};

/// This many wins or losses in a row bring a suggestion, and this many wins fill an opponent's place in the garden.
pub(super) const RUN: usize = 3;

/// The dots that are suggested stay within these.
const DOTS: [usize; 2] = [2, 12];

/// With fewer dots than this the player who starts, as the person will, has little or no chance.
const FAIR_DOTS: usize = 3;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Form {
    /// The first few wins against each level.
    wins: Vec<Bout>,
    /// The last few games, latest last.
    recent: Vec<Bout>,
}

/// A finished game of one person against one computer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Bout {
    game: String,
    level: Level,
    dots: usize,
    won: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "messages.ts"))]
pub(crate) struct Suggestion {
    level: Level,
    dots: usize,
}

impl Bout {
    fn of(game: &Game) -> Option<Self> {
        let (person, level) = match game.seats.iter().map(|seat| seat.computer).collect::<Vec<_>>()[..] {
            [None, Some(level)] => (0, level),
            [Some(level), None] => (1, level),
            _ => return None,
        };
        // In Brussels Sprouts a win says nothing of the player.
        let is_a_test = game.setup.is_none() && !game.rules().brussels;
        let [winner] = game.at(game.history.main).outcome().filter(|_| is_a_test)?.winners[..] else {
            return None;
        };
        Some(Self { game: game.id(), level, dots: game.rules().spots, won: winner == person })
    }
}

impl Form {
    pub(crate) fn note(&mut self, game: &Game) {
        if let Some(bout) = Bout::of(game) {
            self.note_win(&bout);
            self.note_recent(bout);
        }
    }

    fn note_win(&mut self, bout: &Bout) {
        if bout.won && self.wins_against(bout.level) < RUN && !self.wins.contains(bout) {
            self.wins.push(bout.clone());
        }
    }

    fn note_recent(&mut self, bout: Bout) {
        self.recent.retain(|old| old.game != bout.game);
        self.recent.push(bout);
        self.recent.drain(..self.recent.len().saturating_sub(RUN));
    }

    pub(super) fn wins_against(&self, level: Level) -> usize {
        self.wins.iter().filter(|bout| bout.level == level).count()
    }

    pub(crate) fn last_opponent(&self) -> Level {
        self.recent.last().map_or(Level::Beginner, |bout| bout.level)
    }

    /// What to play after `game`, if that has ended a run of wins or of losses against one opponent with as many dots.
    pub(crate) fn suggestion(&self, game: &Game) -> Option<Suggestion> {
        let &Bout { level, dots, won, .. } = self.recent.last().filter(|bout| bout.game == game.id())?;
        let run = self.recent.iter().filter(|bout| (bout.level, bout.dots, bout.won) == (level, dots, won));
        (run.count() >= RUN).then_some(())?;
        // Someone who has mastered the next opponent too has come back to this one because they like it.
        let other =
            if won { level.above().filter(|&next| self.wins_against(next) < RUN) } else { level.below() };
        let (level, dots) = match other {
            Some(other) => (other, dots.max(FAIR_DOTS)),
            None if won && dots < DOTS[1] => (level, dots + 1),
            None if !won && dots > DOTS[0] => (level, dots - 1),
            None => return None,
        };
        Some(Suggestion { level, dots })
    }

    /// What is stored, and then the games that this has had since `base`.
    pub(super) fn merged(&self, base: &Self, stored: &Self) -> Self {
        let (mut merged, old): (_, BTreeSet<_>) =
            (stored.clone(), base.recent.iter().map(|bout| &bout.game).collect());
        self.wins.iter().for_each(|bout| merged.note_win(bout));
        for bout in self.recent.iter().filter(|bout| !old.contains(&bout.game)) {
            merged.note_recent(bout.clone());
        }
        merged
    }
}
