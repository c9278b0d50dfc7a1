use std::fmt;

use smallvec::SmallVec;

use crate::Rules;

/// A spot. Starting spots come first, then one for each move.
///
/// It prints as its number, which counts from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Spot(u16);

impl Spot {
    /// The spot at `index`, counting from 0. An index beyond any game gives a spot that no position has.
    pub fn at(index: usize) -> Self {
        Self(u16::try_from(index).unwrap_or(u16::MAX))
    }

    /// Its place among the spots, from 0.
    pub fn index(self) -> usize {
        usize::from(self.0)
    }

    /// Its number as players read it, from 1.
    pub fn number(self) -> usize {
        self.index() + 1
    }
}

impl fmt::Display for Spot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.number().fmt(f)
    }
}

/// One of the gaps between the lines at a spot.
///
/// A spot's line ends are numbered from 0 as they are drawn, a move's `from` end before its `to` end.
/// Corner `slot` lies to the left of one who leaves the spot along end `slot`. A spot with no line has
/// the one corner 0, as has every spot when lines may cross.
///
/// In Brussels Sprouts it is a free arm instead. A cross has arms 0 to 3, each to the left of the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Corner {
    /// The spot.
    pub spot: Spot,
    /// Which of its corners.
    pub slot: u8,
}

/// A connected piece of a region's edge.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Boundary(pub(crate) SmallVec<[Corner; 4]>);

impl Boundary {
    /// The corners met on a walk along it with the region on the left, dead ones too.
    pub fn corners(&self) -> &[Corner] {
        &self.0
    }

    /// Whether `spot` lies on it.
    pub fn holds(&self, spot: Spot) -> bool {
        self.0.iter().any(|corner| corner.spot == spot)
    }

    /// The lowest spot on it, which is its name in a [`Move`](crate::Move).
    pub fn name(&self) -> Spot {
        self.0.iter().map(|corner| corner.spot).fold(Spot(u16::MAX), Spot::min)
    }

    /// The `count` corners from the one at `start` on.
    pub(crate) fn walk(&self, start: usize, count: usize) -> impl Iterator<Item = Corner> + '_ {
        self.0[start..].iter().chain(&self.0[..start]).take(count).copied()
    }

    /// The arcs left and right of a line from the corner at `from` to the one at `to`. Each begins with
    /// the corner where the line ends on its side. A loop has nothing on its left.
    pub(crate) fn arcs(&self, from: usize, to: usize) -> [Vec<Corner>; 2] {
        let left = (from + self.0.len() - to) % self.0.len();
        [self.walk(to, left).collect(), self.walk(from, self.0.len() - left).collect()]
    }
}

/// A part of the sheet, bounded by lines, in which a move can still be made.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Region(pub(crate) Vec<Boundary>);

impl Region {
    /// Its boundaries that still have a life. The others can no longer matter.
    pub fn boundaries(&self) -> &[Boundary] {
        &self.0
    }

    /// The corners of all those boundaries.
    pub fn corners(&self) -> impl Iterator<Item = Corner> + '_ {
        self.0.iter().flat_map(|boundary| boundary.0.iter().copied())
    }

    /// Which boundary has `corner`, and where in its walk.
    pub(crate) fn find(&self, corner: Corner) -> Option<(usize, usize)> {
        let place = |boundary: &Boundary| boundary.0.iter().position(|&other| other == corner);
        self.0.iter().enumerate().find_map(|(index, boundary)| Some((index, place(boundary)?)))
    }

    /// Drops dead boundaries, and says whether a move is left.
    pub(crate) fn prune(&mut self, lives: &[u8], rules: Rules) -> bool {
        if rules.brussels {
            return self.corners().nth(1).is_some();
        }
        self.0.retain(|boundary| boundary.0.iter().any(|corner| lives[corner.spot.index()] > 0));
        let mut live = self.corners().map(|corner| corner.spot).filter(|spot| lives[spot.index()] > 0);
        live.next().is_some_and(|first| lives[first.index()] > 1 || live.any(|spot| spot != first))
    }
}
