//! Sharing out the time among the positions of a game, each of which has one turn, last first.

use std::collections::HashMap;
use std::time::Duration;

/// A position is seldom solved while this many after it are open. It then keeps one part in `OWN_SHARE` of its turn, and
/// the rest goes to the last of those, on which it rests.
const HOPELESS: usize = 2;
const OWN_SHARE: u32 = 5;

pub(super) struct Turns {
    length: Duration,
    /// Whether the player to move wins after each number of moves.
    wins: HashMap<usize, bool>,
    /// The numbers of moves after which a turn has left the position open, last first.
    open: Vec<usize>,
}

impl Turns {
    pub(super) fn new(length: Duration) -> Self {
        Self { length, wins: HashMap::new(), open: Vec::new() }
    }

    pub(super) fn wins(&self, played: usize) -> Option<bool> {
        self.wins.get(&played).copied()
    }

    /// `solve` searches the position after a number of moves, until the turn has lasted a given time.
    pub(super) fn take(
        &mut self,
        played: usize,
        mut solve: impl FnMut(usize, Duration) -> Option<bool>,
    ) -> Option<bool> {
        let is_hopeless = (1..=HOPELESS).all(|later| self.open.contains(&(played + later)));
        self.open.push(played);
        let mut settles = |turns: &mut Self, played, limit| {
            solve(played, limit).map(|wins| turns.learn(played, wins)).is_some()
        };
        if !settles(self, played, self.length / if is_hopeless { OWN_SHARE } else { 1 }) && is_hopeless {
            while self.open.first().copied().is_some_and(|last| settles(self, last, self.length)) {}
        }
        self.wins(played)
    }

    fn learn(&mut self, played: usize, wins: bool) {
        self.wins.insert(played, wins);
        // The positions on both sides of a lost one are won.
        self.open.retain(|&other| other.abs_diff(played) > usize::from(!wins));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The searches of all turns of 10 s, each as moves played and its limit. `needs` has the seconds that each position
    /// takes in all, and whether it is won.
    fn searches(needs: &[(u64, bool)]) -> Vec<(usize, u64)> {
        let (mut turns, mut needs, mut log) =
            (Turns::new(Duration::from_secs(10)), needs.to_vec(), Vec::new());
        for played in (0..needs.len()).rev() {
            let mut spent = 0;
            turns.take(played, |played, limit| {
                let (left, wins) = &mut needs[played];
                let time = (*left).min(limit.as_secs() - spent);
                (*left, spent) = (*left - time, spent + time);
                log.push((played, limit.as_secs()));
                (*left == 0).then_some(*wins)
            });
        }
        log
    }

    #[test]
    fn a_position_behind_two_open_ones_gives_most_of_its_turn_to_the_last() {
        assert_eq!(searches(&[(1, true), (99, true), (1, true)]), [(2, 10), (1, 10), (0, 10)]);
        assert_eq!(
            searches(&[(99, true), (99, true), (15, true)]),
            [(2, 10), (1, 10), (0, 2), (2, 10), (1, 10)]
        );
    }

    #[test]
    fn no_time_goes_to_a_neighbour_of_a_lost_position() {
        assert_eq!(
            searches(&[(99, true), (99, true), (15, false)]),
            [(2, 10), (1, 10), (0, 2), (2, 10), (0, 10)]
        );
    }
}
