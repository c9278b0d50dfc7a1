//! Sharing out the time among the positions of a game, each of which has one turn, last first.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use sprouts_rules::Lands;
use sprouts_shell::{Question, Session};

use crate::search::Spinner;

/// A position is seldom solved while this many after it are open. It then keeps one part in `OWN_SHARE` of its turn, and
/// the rest goes to the last of those, on which it rests.
const HOPELESS: usize = 2;
const OWN_SHARE: u32 = 5;

pub(super) struct Turns {
    session: Session,
    length: Duration,
    /// Whether the player to move wins after each number of moves.
    wins: HashMap<usize, bool>,
    /// The positions that their turns have left open, last first.
    open: Vec<(usize, Lands)>,
}

impl Turns {
    pub(super) fn new(session: Session, length: Duration) -> Self {
        Self { session, length, wins: HashMap::new(), open: Vec::new() }
    }

    pub(super) fn wins(&self, played: usize) -> Option<bool> {
        self.wins.get(&played).copied()
    }

    pub(super) fn take(&mut self, played: usize, lands: &Lands) -> Option<bool> {
        let began = Instant::now();
        let is_hopeless =
            self.open.iter().filter(|(later, _)| *later <= played + HOPELESS).count() == HOPELESS;
        self.open.push((played, lands.clone()));
        if !self.solve(self.open.len() - 1, began, self.length / if is_hopeless { OWN_SHARE } else { 1 }) {
            while is_hopeless && !self.open.is_empty() && self.solve(0, began, self.length) {}
        }
        self.wins(played)
    }

    /// Says whether an open position was solved in time.
    fn solve(&mut self, place: usize, began: Instant, limit: Duration) -> bool {
        let ((played, lands), mut question) = (&self.open[place], Question::default());
        (question.began, question.time_limit) = (Some(began), Some(limit));
        let wins = self.session.wins(lands, question, &Spinner::new(&format!("after move {played}")));
        wins.map(|wins| self.wins.insert(self.open.remove(place).0, wins)).is_ok()
    }
}
