//! A line that is not yet a move.

use sprouts_drawing::{Draft, Picture};
use sprouts_rules::{Corner, Position, Spot};

use crate::protocol::{Event, Fault, Refusal};

/// One line, drawn by hand, or a picked line for each pair of corners that it could join.
#[derive(Clone)]
pub(crate) struct Proposal {
    pub(super) ways: Vec<Draft>,
    pub(super) chosen: usize,
    pub(super) is_picked: bool,
    /// It only shows a move from the list of an analysis.
    pub(super) is_listed: bool,
}

impl Proposal {
    pub(super) fn drawn(draft: Draft) -> Self {
        Self { ways: vec![draft], chosen: 0, is_picked: false, is_listed: false }
    }

    pub(super) fn listed(draft: Draft) -> Self {
        Self { is_picked: true, is_listed: true, ..Self::drawn(draft) }
    }

    pub(super) fn other_side(&mut self) {
        self.chosen = (self.chosen + 1) % self.ways.len();
    }

    /// The lines between two spots, shortest first.
    pub(crate) fn picked(
        picture: &Picture,
        position: &Position,
        from: Spot,
        to: Spot,
    ) -> Result<Self, Event> {
        let refuse =
            |refusal, spot: Spot| Event::refused_at(refusal, picture.spots().get(spot.index()).copied());
        if let Some(dead) = [from, to].into_iter().find(|&spot| position.lives(spot) == 0) {
            return Err(refuse(Refusal::DotIsFull, dead));
        }
        if from == to && position.lives(from) < 2 {
            return Err(refuse(Refusal::LoopNeedsTwo, from));
        }
        let pairs = position.corner_pairs().map(|(a, b)| if a.spot == from { (a, b) } else { (b, a) });
        // The arms of an untouched cross are alike: one will do, or for a loop its neighbour and the one across.
        let is_needed = |end: &Corner, arms| {
            !position.rules().brussels || position.lives(end.spot) < 4 || end.slot < arms
        };
        let routes = pairs
            .filter(|(a, b)| (a.spot, b.spot) == (from, to))
            .filter(|(a, b)| is_needed(a, 1) && is_needed(b, if from == to { 3 } else { 1 }))
            .map(|(a, b)| picture.route_freely(position, a, b));
        let mut ways = routes.collect::<Result<Vec<_>, _>>().map_err(|_| Fault::NoWayToDraw)?;
        if ways.is_empty() {
            return Err(refuse(Refusal::LinesInTheWay, to));
        }
        tiny_sort::stable::sort_by_key(&mut ways, |draft| draft.line().path.len());
        Ok(Self { ways, chosen: 0, is_picked: true, is_listed: false })
    }

    pub(crate) fn draft(&self) -> &Draft {
        &self.ways[self.chosen]
    }

    /// The live spots that a picked line can pass on either side.
    pub(super) fn choices(&self, position: &Position) -> Vec<Spot> {
        let made = self.draft().made();
        let bystanders = if self.is_picked && !self.is_listed {
            position.bystanders(made.from(), made.to())
        } else {
            Vec::new()
        };
        let is_choice =
            |&spot: &Spot| position.lives(spot) > 0 && bystanders.iter().any(|boundary| boundary.holds(spot));
        position.spots().filter(is_choice).collect()
    }

    pub(super) fn enclose(
        &mut self,
        picture: &Picture,
        position: &Position,
        spot: Spot,
    ) -> Result<(), Event> {
        if !self.choices(position).contains(&spot) {
            return Err(Event::refused_at(
                Refusal::CannotGoRound,
                picture.spots().get(spot.index()).copied(),
            ));
        }
        self.ways[self.chosen] =
            picture.route_around(position, self.draft(), spot).map_err(|_| Fault::NoWayToDraw)?;
        Ok(())
    }
}
