//! Finding the small pieces that hang from a land by one spot, and putting tokens in their places.

use super::canonical::FewKinds;
use super::layout::Layout;
use super::piece::PORT;
use super::pieces::{CATALOGUE, Classifier};
use super::*;

/// The most lives of a piece. Larger ones take longer to work out than they save, and over 7 would not fit a [`Spelling`].
const MAX_LIVES: u16 = 5;

/// A piece as it happens to lie in a layout, in a byte for each corner and for each untouched spot.
type Spelling = u128;

const SPELLINGS: usize = 1 << 12;

/// A spot whose removal would part a land, and the regions on either side of it.
#[derive(Clone, Copy)]
struct Bridge {
    spot: usize,
    sides: [u64; 2],
}

/// Some regions that hang together, and the spots that lead out of them.
#[derive(Clone, Copy, Default)]
struct Branch {
    regions: u64,
    links: u64,
    parent: usize,
}

pub(super) struct Folder {
    pub(super) classifier: Classifier,
    /// The kinds of the spots after folding.
    pub(super) kinds: FewKinds,
    /// The latest pieces, each with its token and heap. It spares packing them.
    recent: Vec<(Spelling, Option<(u8, u32)>)>,
    /// Weights are in half-lives, as a spot that is met twice counts half at each corner.
    kind_weights: [u16; BITS],
    weights: [u16; BITS],
    branches: [Branch; BITS],
    bridges: Vec<Bridge>,
}

impl Default for Folder {
    fn default() -> Self {
        let mut kind_weights = [2; BITS];
        kind_weights[2] = 4;
        for (weight, piece) in kind_weights[FIRST_PIECE.into()..].iter_mut().zip(&CATALOGUE.pieces) {
            *weight += 2 * u16::from(piece.lives);
        }
        Self {
            classifier: Classifier::new(&CATALOGUE),
            kinds: [0; BITS],
            recent: vec![Default::default(); SPELLINGS],
            kind_weights,
            weights: [0; BITS],
            branches: [Branch::default(); BITS],
            bridges: Vec::new(),
        }
    }
}

impl Folder {
    /// Folds the pieces of a standard layout, the innermost first. Returns the regions that are left, and the heap.
    pub(super) fn fold(&mut self, layout: &Layout, kinds: &FewKinds) -> (u64, u32) {
        let (mut left, mut heap) = (layout.all_regions(), 0);
        self.kinds = *kinds;
        let regions = &layout.regions.0[..layout.region_count % BITS];
        let mut single = regions.iter().fold(0, |single, region| single ^ region.spots);
        // One side of a bridge has an odd number of links, and so has one of its regions.
        if regions.iter().all(|region| (region.spots & !single).count_ones() % 2 == 0) {
            return (left, heap);
        }
        self.find_bridges(layout, single);
        if self.bridges.is_empty() {
            return (left, heap);
        }
        for (weight, region) in self.weights.iter_mut().zip(regions) {
            let more = members(region.spots & single)
                .map(|spot| self.kind_weights[usize::from(kinds[spot % BITS]) % BITS] - 1);
            *weight = more.fold(region.corners + 6 * region.untouched, |sum, more| sum + more);
        }
        loop {
            let (mut weight, mut lightest) = (2 * MAX_LIVES + 2, None);
            for (index, bridge) in self.bridges.iter().enumerate() {
                for side in bridge.sides {
                    let own = members(side & left).fold(0, |sum, region| sum + self.weights[region % BITS]);
                    if own < weight {
                        (weight, lightest) = (own, Some((index, side & left)));
                    }
                }
            }
            let Some((index, side)) = lightest else { return (left, heap) };
            let port = self.bridges.swap_remove(index).spot % BITS;
            self.kinds[port] = PORT;
            let token = self.token(layout, side, single | 1 << port);
            let token =
                token.filter(|&(token, _)| self.kind_weights[usize::from(token) % BITS] <= weight + 1);
            self.kinds[port] = token.map_or(1, |(token, _)| token);
            if let Some((token, more)) = token {
                (left, heap, single) = (left & !side, heap ^ more, single | 1 << port);
                let home =
                    members(left).find(|&region| layout.regions[region].spots >> port & 1 == 1).unwrap_or(0);
                self.weights[home % BITS] += self.kind_weights[usize::from(token) % BITS] - 1;
                self.bridges.retain(|bridge| bridge.sides.iter().all(|&side| side & left != 0));
            }
        }
    }

    /// A bridge is the one link out of a branch of a spanning tree.
    fn find_bridges(&mut self, layout: &Layout, single: u64) {
        self.bridges.clear();
        let (mut left, mut order) = (layout.all_regions(), [0u8; BITS]);
        while left != 0 {
            let (mut count, mut next, before) = (1, 0, left);
            order[0] = left.trailing_zeros() as u8;
            left &= left - 1;
            while next < count {
                let parent = usize::from(order[next % BITS]) % BITS;
                let links = layout.regions[parent].spots & !single;
                (self.branches[parent].regions, self.branches[parent].links) = (1 << parent, links);
                for region in members(left) {
                    let is_beside = layout.regions[region].spots & links != 0;
                    (self.branches[region % BITS].parent, order[count % BITS]) = (parent, region as u8);
                    (count, left) = (count + usize::from(is_beside), left ^ u64::from(is_beside) << region);
                }
                next += 1;
            }
            for &region in order[1..count].iter().rev() {
                let Branch { regions, links, parent } = self.branches[usize::from(region) % BITS];
                if links & links.wrapping_sub(1) == 0 {
                    let sides = [regions, before & !left & !regions];
                    self.bridges.push(Bridge { spot: links.trailing_zeros() as usize, sides });
                }
                self.branches[parent % BITS].regions |= regions;
                self.branches[parent % BITS].links ^= links;
            }
        }
    }

    /// The token and the heap for the regions of `side`.
    fn token(&mut self, layout: &Layout, side: u64, single: u64) -> Option<(u8, u32)> {
        // A spot that is met twice is spelled as 3, and then by where that was.
        let (mut spelling, mut length, mut names): (Spelling, u8, _) = (0, 0, [3; BITS]);
        for region in members(side).map(|region| layout.regions[region]) {
            (0..region.untouched).for_each(|_| spelling = spelling << 8 | Spelling::from(CLOSE_FAR));
            for walk in region.walks() {
                for spot in layout.corners(walk).map(|corner| usize::from(layout.spots[corner]) % BITS) {
                    let name = std::mem::replace(&mut names[spot], 4 + length);
                    spelling = spelling << 8
                        | Spelling::from(if single >> spot & 1 == 1 { self.kinds[spot] } else { name });
                    length += 1;
                }
                spelling |= Spelling::from(END_WALK);
            }
            spelling |= Spelling::from(END_REGION);
        }
        let hash =
            (spelling as u64 ^ ((spelling >> 64) as u64).rotate_left(29)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let recent = &mut self.recent[(hash >> (u64::BITS - SPELLINGS.ilog2())) as usize];
        if recent.0 != spelling {
            *recent = (spelling, self.classifier.token(layout, &self.kinds, side));
        }
        recent.1
    }
}
