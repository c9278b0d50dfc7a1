use std::sync::Arc;

use crate::{Boundary, Corner, Region, Rules, Spot, Start};

/// How a game ended on the sheet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// No region has two lives.
    LastMove,
    /// Moves were left at the move limit.
    MoveLimit,
}

/// Everything that decides how a game can go on.
#[derive(Clone, Debug)]
pub struct Position {
    pub(crate) rules: Rules,
    pub(crate) lives: Vec<u8>,
    pub(crate) regions: Vec<Region>,
    /// `None` in a game from untouched spots.
    pub(crate) start: Option<Arc<Start>>,
}

impl Position {
    /// The position before the first move.
    pub fn start(rules: Rules) -> Self {
        let lone = |spot| Boundary(smallvec::smallvec![Corner { spot, slot: 0 }]);
        let untouched = if rules.brussels { Boundary::cross } else { lone };
        let sheet = Region((0..rules.spots).map(Spot::at).map(untouched).collect());
        Self { rules, lives: vec![rules.start_lines; rules.spots], regions: vec![sheet], start: None }
    }

    /// The rule set.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// Every spot, dead ones too.
    pub fn spots(&self) -> impl ExactSizeIterator<Item = Spot> + use<> {
        (0..self.lives.len()).map(Spot::at)
    }

    /// How many moves have been made.
    pub fn moves_played(&self) -> usize {
        self.lives.len() - self.rules.spots
    }

    /// The unused line ends of `spot`; 0 if there is no such spot.
    pub fn lives(&self, spot: Spot) -> u8 {
        self.lives.get(spot.index()).copied().unwrap_or(0)
    }

    /// The lives of all spots together, stranded ones too.
    pub fn total_lives(&self) -> usize {
        self.lives.iter().map(|&lives| usize::from(lives)).sum()
    }

    /// The regions with two lives or more.
    pub fn regions(&self) -> &[Region] {
        &self.regions
    }

    /// The region that `corner` opens on, if a move is left there.
    pub fn region_at(&self, corner: Corner) -> Option<&Region> {
        self.regions.iter().find(|region| region.find(corner).is_some())
    }

    /// The spots that a line from `spot` can reach, in order. It is among them if it can take a loop.
    /// A spot with a life and no reach is *stranded*.
    pub fn reach(&self, spot: Spot) -> Vec<Spot> {
        let mut reach = Vec::new();
        for region in &self.regions {
            let Some(own) = region.corners().find(|corner| corner.spot == spot) else { continue };
            reach.extend(region.corners().filter(|&other| self.can_join(own, other)).map(|other| other.spot));
        }
        reach.sort_unstable();
        reach.dedup();
        reach
    }

    /// How the game ended, if it has.
    pub fn ending(&self) -> Option<Ending> {
        if self.regions.is_empty() {
            Some(Ending::LastMove)
        } else {
            self.rules.move_limit.filter(|&limit| limit == self.moves_played()).map(|_| Ending::MoveLimit)
        }
    }

    /// Whether a drawing with these regions (each a list of boundary walks, dead ones allowed) shows
    /// this very position, corner for corner.
    pub fn is_shown_by(&self, regions: impl IntoIterator<Item = Vec<Vec<Corner>>>) -> bool {
        let mut shown: Vec<Region> = regions
            .into_iter()
            .map(|walks| Region(walks.into_iter().map(|walk| Boundary(walk.into())).collect()))
            .collect();
        if shown.iter().flat_map(Region::corners).any(|corner| corner.spot.index() >= self.lives.len()) {
            return false;
        }
        shown.retain_mut(|region| region.prune(&self.lives, self.rules));
        in_order(shown) == in_order(self.regions.clone())
    }

    /// Whether both ends of a line between these spots would find a life.
    pub(crate) fn has_lives_for(&self, from: Spot, to: Spot) -> bool {
        if from == to { self.lives(from) > 1 } else { self.lives(from) > 0 && self.lives(to) > 0 }
    }

    /// The same for two corners of one region.
    pub(crate) fn can_join(&self, from: Corner, to: Corner) -> bool {
        if self.rules.brussels { from != to } else { self.has_lives_for(from.spot, to.spot) }
    }

    /// Whether the two sides of a loop on `spot` are alike, as they are if it has no line and no arms.
    pub(crate) fn is_bare(&self, spot: Spot) -> bool {
        self.lines_at(spot) == 0 && !self.rules.brussels
    }

    /// The line ends drawn at `spot`, which must exist.
    pub(crate) fn lines_at(&self, spot: Spot) -> u8 {
        let most = match &self.start {
            _ if spot.index() >= self.rules.spots => self.rules.new_lines,
            Some(start) => start.capacity(spot),
            None => self.rules.start_lines,
        };
        most - self.lives(spot)
    }

    pub(crate) fn live_corners<'a>(&'a self, region: &'a Region) -> impl Iterator<Item = Corner> + 'a {
        region.corners().filter(|corner| self.lives(corner.spot) > 0)
    }
}

fn in_order(mut regions: Vec<Region>) -> Vec<Region> {
    for region in &mut regions {
        for Boundary(walk) in &mut region.0 {
            let lowest = (0..walk.len()).min_by_key(|&index| walk[index]).unwrap_or(0);
            walk.rotate_left(lowest);
        }
        tiny_sort::stable::sort(&mut region.0);
    }
    tiny_sort::stable::sort(&mut regions);
    regions
}
