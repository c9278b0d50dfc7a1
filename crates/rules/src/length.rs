//! How long a game can last.

use std::ops::RangeInclusive;

use crate::{Position, Rules};

/// What a rule set settles before anyone has moved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Forecast {
    /// Nothing simple: the moves matter.
    Open,
    /// A move is always left, so every game is drawn at the move limit.
    Endless,
    /// Every game reaches the move limit before it could end.
    CutShort,
    /// Every game ends after exactly this many moves.
    Fixed(usize),
}

impl Rules {
    /// What this rule set settles before anyone has moved.
    pub fn forecast(&self) -> Forecast {
        Position::start(*self).forecast()
    }
}

impl Position {
    /// What was settled before anyone had moved in this game.
    #[doc(hidden)]
    pub fn forecast(&self) -> Forecast {
        let origin = self.origin();
        if origin.regions.is_empty() {
            return Forecast::Open;
        } else if self.rules.is_endless() {
            return Forecast::Endless;
        }
        let (least, most) = origin.unlimited_moves_left();
        match self.rules.move_limit {
            Some(limit) if limit < least => Forecast::CutShort,
            // That a set-up has only one length is for its players to find out.
            _ if least == most && (self.start.is_none() || self.rules.crossing) => Forecast::Fixed(most),
            _ => Forecast::Open,
        }
    }

    /// Bounds on the moves that remain. Every way of playing on stays within them, but need not reach them.
    pub fn moves_left(&self) -> RangeInclusive<usize> {
        let limit = self.rules.move_limit.map_or(usize::MAX, |limit| limit - self.moves_played());
        let (least, most) = if self.rules.is_endless() && !self.regions.is_empty() {
            (limit, limit)
        } else {
            self.unlimited_moves_left()
        };
        least.min(limit)..=most.min(limit)
    }

    fn unlimited_moves_left(&self) -> (usize, usize) {
        if self.rules.brussels {
            return (self.arm_moves_left(), self.arm_moves_left());
        }
        let (mut least, mut most) = (0, 0);
        for land in self.shape().into_lands() {
            // A move costs one life in all, and a land's last life cannot be spent.
            most += land.lives() - 1;
            // At the end no region holds two lives, and each move has added one region at most.
            least += land.lives().saturating_sub(land.regions()).div_ceil(2).max(1);
        }
        if self.rules.crossing || (self.rules.spots == 1 && self.start.is_none()) {
            return (most, most);
        }
        if self.rules.start_lines == 3 && self.start.is_none() {
            // Conway's bound: each survivor has two dead neighbours of its own.
            least = least.max((2 * self.rules.spots).saturating_sub(self.moves_played()));
        }
        (least, most)
    }
}
