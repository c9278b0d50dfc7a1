//! Keys for lands that still show a spot of four lines: one with four lives, with three and a line, with two
//! and two corners, or with three corners. They are far fewer than standard lands, so this is plain, not fast.
//!
//! After a word that marks the key and counts its regions come pairs of bytes: for each region its untouched
//! spots of three lives, then a token for each corner, with its spot's name and lives.

use super::canonical::{Keys, Packer, Traits, mix};
use super::layout::Layout;
use super::{END_REGION, END_WALK, NAME_BITS, Slots, WIDE_MARK};

const ROUNDS: usize = 3;

#[derive(Default)]
pub(super) struct WidePacker {
    land: Layout,
    /// For each spot: how often it is met, the last land that has it, and its name plus one.
    times: Slots<u8>,
    homes: Slots<u16>,
    names: Slots<u16>,
    at_spot: Slots<u32>,
    colours: Slots<u32>,
    region_colours: Slots<u32>,
}

impl WidePacker {
    /// Adds the key of each land of `layout` to `keys`. Standard lands get standard keys.
    pub(super) fn pack(
        &mut self,
        layout: &Layout,
        lives: &Slots<u8>,
        standard: &mut Packer,
        keys: &mut Keys,
    ) {
        let all = || (0..layout.corner_count).map(|corner| layout.spots[corner]);
        all().for_each(|spot| (self.times[spot], self.homes[spot], self.names[spot]) = (0, u16::MAX, 0));
        all().for_each(|spot| self.times[spot] += 1);
        let mut left = Vec::from_iter(0..layout.region_count);
        while let Some(first) = left.pop() {
            self.land.clear();
            let mut next = Some(first);
            while let Some(region) = next {
                self.add_region(layout, region, lives);
                layout.spots_in(region).for_each(|spot| self.homes[spot] = first);
                let is_linked = |&region: &u16| layout.spots_in(region).any(|spot| self.homes[spot] == first);
                next = left.iter().position(is_linked).map(|place| left.swap_remove(place));
            }
            let mut spots = (0..self.land.corner_count).map(|corner| self.land.spots[corner]);
            if spots.any(|spot| self.times[spot] + lives[spot] > 3) {
                self.colour(lives);
                self.pack_land(lives, keys);
            } else {
                standard.pack(&self.land, lives, keys);
            }
        }
    }

    /// Copies a region. A spot that is left alone with three lives is as good as untouched.
    fn add_region(&mut self, layout: &Layout, index: u16, lives: &Slots<u8>) {
        let (region, mut alone) = (layout.regions[index], 0);
        for walk in region.walks() {
            if layout.corners(walk).len() == 1 && lives[layout.spots[layout.starts[walk]]] == 3 {
                alone += 1;
            } else {
                self.land.add_walk(layout, walk, lives);
            }
        }
        self.land.end_region(region.untouched + alone, lives);
    }

    /// Gives each corner a colour that no relabelling, turning or mirroring changes.
    fn colour(&mut self, lives: &Slots<u8>) {
        let Self { land, at_spot, colours, region_colours, .. } = self;
        let corners = || (0..land.corner_count).map(|corner| (corner, land.spots[corner]));
        corners().for_each(|(corner, spot)| colours[corner] = mix(lives[spot].into()));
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

    fn pack_land(&mut self, lives: &Slots<u8>, keys: &mut Keys) {
        let Self { land, names, colours, region_colours, .. } = self;
        let (mut tokens, mut traits, mut named) = (Vec::<u16>::new(), Traits::default(), 0);
        let mut left = Vec::from_iter(0..land.region_count);
        loop {
            // Spots that have a name already settle what colours leave open.
            let earliest = |region| land.spots_in(region).map(|spot| names[spot].wrapping_sub(1)).min();
            let places = 0..left.len();
            let Some(place) = places.min_by_key(|&at| (earliest(left[at]), region_colours[left[at]])) else {
                break;
            };
            let region = land.regions[left.swap_remove(place)];
            let look = |&corner: &u16| (names[land.spots[corner]].wrapping_sub(1), colours[corner]);
            let order = |a: &Vec<u16>, b: &Vec<u16>| a.iter().map(look).cmp(b.iter().map(look));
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
                let mut walks: Vec<Vec<u16>> = region.walks().map(read).collect();
                walks.sort_by(order);
                walks
            });
            let is_back = back.iter().flatten().map(look).lt(forth.iter().flatten().map(look));
            let walks = if is_back { back } else { forth };

            tokens.push(region.untouched);
            for walk in &walks {
                for (corner, spot) in walk.iter().map(|&corner| land.spots[corner]).enumerate() {
                    if names[spot] == 0 {
                        named += 1;
                        names[spot] = named;
                        traits.lives += u16::from(lives[spot]);
                    }
                    let ends = if corner + 1 == walk.len() { END_WALK } else { 0 };
                    tokens
                        .push((names[spot] - 1) | u16::from(lives[spot]) << NAME_BITS | u16::from(ends) << 8);
                }
            }
            tokens.last_mut().into_iter().for_each(|token| *token |= u16::from(END_REGION) << 8);
            let drawn = walks.iter().filter(|walk| lives[land.spots[walk[0]]] < 4);
            let untouched = region.untouched + (walks.len() - drawn.clone().count()) as u16;
            traits.lives += 3 * region.untouched;
            traits.add_region(untouched, drawn.map(|walk| walk.len() as u16));
        }
        let pairs = tokens
            .chunks(2)
            .map(|pair| pair.iter().rev().fold(0, |word, &half| word << 16 | u32::from(half)));
        keys.push([WIDE_MARK | u32::from(land.region_count) << 8].into_iter().chain(pairs), traits);
    }
}
