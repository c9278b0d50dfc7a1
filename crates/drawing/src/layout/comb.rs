//! A drawing on a grid, which is plain to look at and cannot fail.
//!
//! A tree of the lines hangs from the top, with a row for each depth. Every other line is cut in two, and each half drops
//! down a column of its own. Going round the tree meets those halves in nested pairs, so they can be joined below it.

use kurbo::Vec2;
use sprouts_rules::{Corner, Start};

use crate::geometry::{sides, subdivide};

struct Comb<'a> {
    start: &'a Start,
    /// The dart that a walk takes after each dart, and the region that it is in.
    onward: Vec<usize>,
    region_of: Vec<usize>,
    is_entered: Vec<bool>,
    /// The column and the row of each spot that has been reached.
    places: Vec<Option<Vec2>>,
    /// The way along each dart to the top of its column. The darts of the tree that point upwards have none.
    paths: Vec<Vec<Vec2>>,
    /// The darts of the lines that are cut, from left to right.
    halves: Vec<usize>,
    columns: f64,
    rows: f64,
}

/// The spots, and the path of each line, within `space` round the origin. Rows and columns are `widest` apart at most.
pub(super) fn lay_out(start: &Start, space: Vec2, widest: f64) -> (Vec<Vec2>, Vec<Vec<Vec2>>) {
    let darts = 2 * start.lines().len();
    let mut comb = Comb {
        start,
        onward: vec![0; darts],
        region_of: vec![0; darts],
        is_entered: vec![false; start.regions().len()],
        places: vec![None; start.lives().len()],
        paths: vec![Vec::new(); darts],
        halves: Vec::new(),
        columns: 0.0,
        rows: 0.0,
    };
    for (region, walks) in start.regions().iter().enumerate() {
        for corners in walks.iter().flat_map(|walk| sides(walk)) {
            if let [Some(dart), Some(next)] = corners.map(|corner| start.dart(corner)) {
                (comb.onward[dart], comb.region_of[dart]) = (next, region);
            }
        }
    }
    comb.enter(0, 0.0);
    comb.join_halves();

    let size = Vec2::new(comb.columns + 1.0, comb.rows + 1.0);
    let scale = Vec2::new((space.x / size.x).min(widest), (space.y / size.y).min(widest));
    let fit =
        |place: &Vec2| Vec2::new((place.x - size.x / 2.0) * scale.x, (place.y - size.y / 2.0) * scale.y);
    let line = |ways: &[Vec<Vec2>]| {
        let mut path = Vec::from_iter(ways[0].iter().map(fit));
        path.extend(ways[1].iter().rev().map(fit));
        path.dedup();
        subdivide(&path, widest / 2.0)
    };
    (comb.places.iter().flatten().map(fit).collect(), comb.paths.chunks(2).map(line).collect())
}

impl Comb<'_> {
    /// On first coming into a region, hangs up all that lies loose in it, below `row`.
    fn enter(&mut self, region: usize, row: f64) {
        if !std::mem::replace(&mut self.is_entered[region], true) {
            for corner in self.start.regions()[region].iter().map(|walk| walk[0]) {
                let Corner { spot, .. } = corner;
                if self.places[spot.index()].is_none() {
                    self.hang(spot.index(), self.start.dart(corner), None, row + 2.0);
                }
            }
        }
    }

    /// Hangs up a spot and all below it, going round it from the dart `first` until the one that leads `up`.
    fn hang(&mut self, spot: usize, first: Option<usize>, up: Option<usize>, row: f64) -> Vec2 {
        (self.places[spot], self.rows) = (Some(Vec2::ZERO), self.rows.max(row));
        let (mut feet, mut next) = (Vec::new(), first);
        while let Some(dart) = next {
            self.enter(self.region_of[dart], row);
            if next == up {
                break;
            }
            let other = self.start.lines().as_flattened()[dart ^ 1].index();
            let foot = if self.places[other].is_none() {
                self.hang(other, Some(self.onward[dart]), Some(dart ^ 1), row + 1.0)
            } else {
                self.halves.push(dart);
                Vec2::new(self.new_column(), row + 1.0)
            };
            feet.push((dart, foot));
            next = Some(self.onward[dart ^ 1]).filter(|_| Some(self.onward[dart ^ 1]) != first);
        }
        // Lines leave to the left, downwards and to the right. A spot with four hangs from nothing, so its first leaves upwards.
        let column = feet.get(feet.len() / 2).map_or_else(|| self.new_column(), |(_, foot)| foot.x);
        for (index, &(dart, foot)) in feet.iter().enumerate() {
            let lane = row - f64::from(index == 0 && feet.len() == 4);
            let corners = [(column, row), (column, lane), (foot.x, lane), (foot.x, row + 0.5), foot.into()];
            self.paths[dart] = corners.map(Vec2::from).into();
        }
        *self.places[spot].insert(Vec2::new(column, row))
    }

    fn new_column(&mut self) -> f64 {
        self.columns += 1.0;
        self.columns
    }

    /// Takes each pair of halves down to the first row below all the pairs between them.
    fn join_halves(&mut self) {
        let (floor, mut open) = (self.rows + 1.0, Vec::<(usize, f64)>::new());
        for &dart in &self.halves {
            let Some((_, deepest)) = open.pop_if(|(first, _)| *first == dart ^ 1) else {
                open.push((dart, floor));
                continue;
            };
            for path in &mut self.paths[dart & !1..=dart | 1] {
                path.extend(path.last().map(|foot| Vec2::new(foot.x, deepest + 1.0)));
            }
            open.last_mut().into_iter().for_each(|(_, around)| *around = around.max(deepest + 1.0));
            self.rows = self.rows.max(deepest + 1.0);
        }
    }
}
