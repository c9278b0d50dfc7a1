//! A class's finished games, sorted into sets from which a law can be guessed.

use sprouts_drawing::Sheet;

use super::state::{Class, MAX_SPOTS};
use crate::model::{Seat, Setup};
use crate::protocol::class::DataSet;

/// Those of the rules' own bounds that are straight lines.
fn bounds(setup: &Setup) -> Vec<[i64; 2]> {
    let lengths = |spots| {
        let setup = Setup { spots, seats: vec![Seat::default(); 2], ..setup.clone() };
        let origin = setup.opening(Sheet::shaped(1.0)).ok()?.origin;
        let moves = Some(origin.moves_left()).filter(|_| !origin.rules().is_endless())?;
        Some([*moves.start() as i64, *moves.end() as i64])
    };
    let Some(lengths) = (1..=MAX_SPOTS).map(lengths).collect::<Option<Vec<_>>>() else { return Vec::new() };
    let line = |end: usize| {
        let slope = lengths[1][end] - lengths[0][end];
        let is_straight = lengths.windows(2).all(|pair| pair[1][end] - pair[0][end] == slope);
        is_straight.then_some([slope, lengths[0][end] - slope])
    };
    let mut lines: Vec<_> = (0..2).filter_map(line).collect();
    lines.dedup();
    lines
}

impl Class {
    pub(super) fn data(&self) -> Vec<DataSet<'_>> {
        let mut sets: Vec<DataSet> = Vec::new();
        for tally in &self.results {
            let setup =
                Setup { spots: 1, first: None, misere: false, move_limit: None, ..tally.setup.clone() };
            match sets.iter_mut().find(|set| set.setup == setup) {
                Some(set) => set.games.push(tally),
                None => {
                    let bounds = if self.switches.shows_bounds { bounds(&setup) } else { Vec::new() };
                    sets.push(DataSet { setup, games: vec![tally], bounds });
                }
            }
        }
        sets
    }
}
