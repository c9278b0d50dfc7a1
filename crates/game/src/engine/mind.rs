//! What every level works with, and what it comes to.

use sprouts_rules::{Move, Position};

use crate::model::{Standing, Verdict};

pub(crate) struct Choice {
    pub(crate) made: Move,
    /// Only `perfect` gives one.
    pub(crate) verdict: Option<Verdict>,
}

impl Choice {
    pub(super) fn judged(made: Move, verdict: Verdict) -> Self {
        Self { made, verdict: Some(verdict) }
    }
}

/// The most random games for one move in one round. More tell little more.
pub(super) const TRIALS: usize = 300;

/// One player's view of a position, with a limit on its effort.
pub(super) struct Mind<'a> {
    pub(super) standing: &'a Standing,
    pub(super) player: usize,
    pub(super) work_left: u64,
    pub(super) stop: &'a (dyn Fn() -> bool + Sync),
}

impl Mind<'_> {
    /// Pays for looking at one position, if work is left.
    pub(super) fn spend(&mut self, position: &Position) -> Option<()> {
        self.work_left =
            self.work_left.checked_sub(position.spots().len() as u64 + 10).filter(|_| !(self.stop)())?;
        Some(())
    }

    /// 2 for a win, 1 for a draw and 0 for a loss, once the game is over.
    pub(super) fn score(&self, position: &Position) -> Option<u8> {
        position.ending()?;
        let outcome = self.standing.outcome(position)?;
        Some(if outcome.winners.is_empty() {
            1
        } else {
            2 * u8::from(outcome.winners.contains(&self.player))
        })
    }
}
