//! Who has won how often.

use std::cmp::Reverse;

use super::state::Class;
use crate::protocol::class::Rank;

impl Class {
    /// The best first: by points, and then by their opponents' points, as in Buchholz's system.
    pub(super) fn standings(&self) -> Vec<Rank> {
        let counted: Vec<_> = self.pairings.iter().filter_map(|board| self.result_of(board)).collect();
        let mut half_points = vec![0; self.pupils.0.len()];
        for tally in &counted {
            for (seat, &pupil) in tally.pairing.pupils.iter().enumerate() {
                half_points[pupil] +=
                    if tally.winners.contains(&seat) { 2 } else { tally.winners.is_empty().into() };
            }
        }
        let rank = |pupil| {
            let games =
                || counted.iter().map(|tally| &tally.pairing.pupils).filter(|pupils| pupils.contains(&pupil));
            let opponents_half_points =
                games().flatten().filter(|&&other| other != pupil).map(|&other| half_points[other]).sum();
            Rank {
                place: 0,
                pupil,
                played: games().count(),
                half_points: half_points[pupil],
                opponents_half_points,
            }
        };
        let mut ranks: Vec<Rank> = self.pupils.members().map(rank).collect();
        let merit = |rank: &Rank| Reverse((rank.half_points, rank.opponents_half_points));
        ranks.sort_by_key(merit);
        for index in 0..ranks.len() {
            ranks[index].place = 1 + ranks.partition_point(|rank| merit(rank) < merit(&ranks[index]));
        }
        ranks
    }
}
