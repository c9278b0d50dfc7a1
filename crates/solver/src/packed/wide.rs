//! Keys for lands with too many spots for the [standard](super::canonical) way, and for those that still show a spot
//! of four lines: one with four lives, with three and a line, with two and two corners, or with three corners. They
//! are far fewer than standard lands, so this is plain, not fast.
//!
//! After a word that marks the key come the cells of a [sketch](super::sketch), each with its spot's kind.

use super::keys::Keys;
use super::layout::Layout;
use super::piece::piece;
use super::pieces::CATALOGUE;
use super::sketch::{REGION_CELL, Sketch, WALK_CELL};
use super::{FIRST_PIECE, Kinds, MAX_STANDARD_SPOTS, Slots, WIDE_MARK, lives_of, mix};

const ROUNDS: usize = 3;

#[derive(Default)]
pub(super) struct WidePacker {
    sketch: Sketch,
    /// One land, with its spots numbered afresh.
    land: Layout,
    kinds: Kinds,
    /// For each spot: its new number plus one, how often it is met, and its name plus one.
    numbers: Slots<u16>,
    times: Slots<u8>,
    names: Slots<u16>,
    at_spot: Slots<u32>,
    colours: Slots<u32>,
    region_colours: Slots<u32>,
}

impl WidePacker {
    /// Adds the key of each land of `layout` to `keys`. Standard lands go to `standard`.
    pub(super) fn pack(
        &mut self,
        layout: &Layout,
        kinds: &Kinds,
        keys: &mut Keys,
        mut standard: impl FnMut(&Layout, &Kinds, &mut Keys),
    ) {
        (0..layout.corner_count).for_each(|corner| self.numbers[layout.spots[corner]] = 0);
        let mut left = Vec::from_iter(0..layout.region_count);
        while let Some(first) = left.pop() {
            let (mut next, mut spots) = (Some(first), 0);
            self.sketch.length = 0;
            while let Some(region) = next {
                self.add_region(layout, region, kinds, &mut spots);
                let is_linked = |&region: &usize| layout.spots_in(region).any(|spot| self.numbers[spot] != 0);
                next = left.iter().position(is_linked).map(|place| left.swap_remove(place));
            }
            self.land.fill(&self.sketch, &self.kinds);
            if spots > MAX_STANDARD_SPOTS
                || (0..spots).any(|spot| self.times[spot] + lives_of(self.kinds[spot]) > 3)
            {
                self.colour();
                self.pack_land(keys);
            } else {
                standard(&self.land, &self.kinds, keys);
            }
        }
    }

    /// Copies a region. A spot that is left alone with three lives is as good as untouched.
    fn add_region(&mut self, layout: &Layout, index: usize, kinds: &Kinds, spots: &mut u16) {
        let (region, mut alone) = (layout.regions[index], 0);
        for corners in region.walks().map(|walk| layout.corners(walk)) {
            if corners.len() == 1 && kinds[layout.spots[corners.start]] == 3 {
                alone += 1;
                continue;
            }
            for spot in corners.map(|corner| layout.spots[corner]) {
                if self.numbers[spot] == 0 {
                    (self.kinds[*spots], self.times[*spots], self.names[*spots]) = (kinds[spot], 0, 0);
                    *spots += 1;
                    self.numbers[spot] = *spots;
                }
                self.times[self.numbers[spot] - 1] += 1;
                self.sketch.push(self.numbers[spot] - 1);
            }
            self.sketch.push(WALK_CELL);
        }
        self.sketch.push(REGION_CELL | (region.untouched + alone));
    }

    /// Gives each corner a colour that no relabelling, turning or mirroring changes.
    fn colour(&mut self) {
        let Self { land, kinds, at_spot, colours, region_colours, .. } = self;
        let corners = || (0..land.corner_count).map(|corner| (corner, land.spots[corner]));
        corners().for_each(|(corner, spot)| colours[corner] = mix(kinds[spot].into()));
        for _ in 0..ROUNDS {
            corners().for_each(|(_, spot)| at_spot[spot] = 0);
            corners().for_each(|(corner, spot)| at_spot[spot] = at_spot[spot].wrapping_add(colours[corner]));
            corners().for_each(|(corner, spot)| colours[corner] = mix(mix(colours[corner]) ^ at_spot[spot]));
            for (index, region) in (0..land.region_count).map(|index| (index, land.regions[index])) {
                let sum =
                    |walk| mix(land.corners(walk).fold(0, |sum, corner| colours[corner].wrapping_add(sum)));
                region_colours[index] =
                    region.walks().map(sum).fold(region.untouched.into(), u32::wrapping_add);
                for walk in region.walks().map(|walk| land.corners(walk)) {
                    let (first, mut before) = (colours[walk.start], colours[walk.end - 1]);
                    for corner in walk.clone() {
                        let after = if corner + 1 == walk.end { first } else { colours[corner + 1] };
                        let seen = mix(before.wrapping_add(after) ^ region_colours[index]);
                        before = colours[corner];
                        colours[corner] = mix(seen ^ before);
                    }
                }
            }
        }
    }

    fn pack_land(&mut self, keys: &mut Keys) {
        let Self { land, kinds, names, colours, region_colours, .. } = self;
        let (mut words, mut lives, mut named) = (vec![WIDE_MARK], 0, 0);
        let mut left = Vec::from_iter(0..land.region_count);
        loop {
            // Spots that have a name already settle what colours leave open.
            let earliest = |region| land.spots_in(region).map(|spot| names[spot].wrapping_sub(1)).min();
            let places = 0..left.len();
            let Some(place) = places.min_by_key(|&at| (earliest(left[at]), region_colours[left[at]])) else {
                break;
            };
            let region = land.regions[left.swap_remove(place)];
            let look = |&corner: &usize| (names[land.spots[corner]].wrapping_sub(1), colours[corner]);
            let order = |a: &Vec<usize>, b: &Vec<usize>| a.iter().map(look).cmp(b.iter().map(look));
            let [forth, back] = [false, true].map(|is_back| {
                let read = |walk| {
                    let mut walk = Vec::from_iter(land.corners(walk));
                    if is_back {
                        walk.reverse();
                    }
                    let from = |start: usize| walk[start..].iter().chain(&walk[..start]).map(look);
                    let start = (0..walk.len()).min_by(|&a, &b| from(a).cmp(from(b))).unwrap_or(0);
                    walk.rotate_left(start);
                    walk
                };
                let mut walks: Vec<Vec<usize>> = region.walks().map(read).collect();
                walks.sort_by(order);
                walks
            });
            let is_back = back.iter().flatten().map(look).lt(forth.iter().flatten().map(look));
            let walks = if is_back { back } else { forth };

            for walk in &walks {
                for (spot, kind) in
                    walk.iter().map(|&corner| land.spots[corner]).map(|spot| (spot, kinds[spot]))
                {
                    if names[spot] == 0 {
                        named += 1;
                        names[spot] = named;
                        lives += u16::from(if kind < FIRST_PIECE {
                            kind
                        } else {
                            1 + piece(&CATALOGUE.pieces, kind).lives
                        });
                    }
                    words.push(u32::from(names[spot] - 1) | u32::from(kind) << 16);
                }
                words.push(WALK_CELL.into());
            }
            words.push((REGION_CELL | region.untouched).into());
            lives += 3 * region.untouched;
        }
        keys.push(&words, lives);
    }
}
