//! A room's clock. Its host says what time it is, in milliseconds from any start.

use serde::{Deserialize, Serialize};

use crate::protocol::{ClockView, Fault, Pace};

const MAX_DAYS: u32 = 30;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Clock {
    pace: Pace,
    /// What each seat had when the present turn began.
    left: Vec<u64>,
    /// It first runs once a move is made and every seat is filled. Leaving a seat then does not stop it.
    has_started: bool,
    turn: Option<Turn>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
struct Turn {
    seat: usize,
    /// The moves before it.
    played: usize,
    since: u64,
}

impl Clock {
    pub(super) fn new(pace: Pace, seats: usize) -> Result<Self, Fault> {
        if !(1..=MAX_DAYS * 24 * 60 * 60).contains(&pace.seconds) {
            return Err(Fault::BadClock { days: MAX_DAYS });
        }
        Ok(Self { pace, left: vec![1000 * u64::from(pace.seconds); seats], has_started: false, turn: None })
    }

    /// The clock for the next game.
    pub(super) fn reset(&self) -> Option<Self> {
        Self::new(self.pace, self.left.len()).ok()
    }

    pub(super) fn fits(&self, seats: usize) -> bool {
        self.reset().is_some() && self.left.len() == seats && self.turn.is_none_or(|turn| turn.seat < seats)
    }

    /// The seat whose time is running, and when that runs out.
    pub(super) fn deadline(&self) -> Option<(usize, u64)> {
        self.turn.map(|turn| (turn.seat, turn.since.saturating_add(self.left[turn.seat])))
    }

    /// Follows the game to the turn of this person, or of nobody, after so many moves.
    pub(super) fn follow(&mut self, mover: Option<usize>, played: usize, is_full: bool, now: u64) {
        self.has_started |= is_full && played > 0;
        let mover = mover.filter(|_| self.has_started);
        if self.turn.map(|turn| (turn.seat, turn.played)) == mover.map(|seat| (seat, played)) {
            return;
        }
        if let Some((seat, deadline)) = self.deadline() {
            let left = deadline.saturating_sub(now).min(self.left[seat]);
            self.left[seat] = if self.pace.is_per_move && left > 0 { self.left[seat] } else { left };
        }
        self.turn = mover.map(|seat| Turn { seat, played, since: now });
    }

    pub(super) fn view(&self, now: u64) -> ClockView {
        let mut left = self.left.clone();
        if let Some((seat, deadline)) = self.deadline() {
            left[seat] = deadline.saturating_sub(now).min(left[seat]);
        }
        ClockView { pace: self.pace, left, running: self.turn.map(|turn| turn.seat) }
    }
}
