//! Packing a layout into one key for each of its lands.
//!
//! Every spot gets a colour that no relabelling, turning or mirroring changes. Colours then settle where
//! each boundary starts, which way a region is read and in what order. Ties are nearly always symmetries. If
//! one is not, a land gets a second key, which costs time but never a wrong result: a key is the whole land.

use super::keys::Keys;
use super::layout::Layout;
use super::piece::Piece;
use super::*;

/// How many times a spot's colour takes in those of its neighbours and its regions.
const ROUNDS: usize = 2;

/// A spot's *look* is its colour, and in the low byte the token that it gets next. A spot that has a number
/// already outranks every colour, and the lower its number the more.
const NUMBERED: u32 = 0xffff_ff00;

/// The kinds of the spots of a standard layout.
pub(super) type FewKinds = [u8; BITS];

pub(super) fn few(kinds: &Kinds) -> &FewKinds {
    kinds.0.first_chunk().expect("slots are longer")
}

/// One way to read a walk: the colours of the first two corners, the walk, and the first corner.
type Reading = u64;

pub(super) struct Packer {
    /// The lives that each token adds to its land.
    lives: [u8; BITS],
    looks: [[u32; BITS]; ROUNDS + 1],
    /// The colour of each region, under its count of corners.
    ranks: [u64; BITS],
    readings: [[Reading; 2 * BITS]; 2],
    /// The spots that have numbers, in order.
    numbered: [u8; BITS],
    bytes: Slots<u8>,
}

/// The key that is being written.
#[derive(Default)]
struct Pen {
    length: usize,
    numbers: usize,
    lives: u16,
}

#[inline(always)]
fn spot_at(layout: &Layout, corner: usize) -> usize {
    usize::from(layout.spots[corner]) % BITS
}

impl Packer {
    pub(super) fn new(pieces: &[Piece]) -> Self {
        let mut lives = [0; BITS];
        [lives[1], lives[2], lives[usize::from(OPEN_BRACKET)], lives[usize::from(OPEN_SHARED)]] =
            [1, 2, 1, 1];
        lives[FIRST_PIECE.into()..]
            .iter_mut()
            .zip(pieces)
            .for_each(|(lives, piece)| *lives = 1 + piece.lives);
        Self {
            lives,
            looks: [[0; BITS]; ROUNDS + 1],
            ranks: [0; BITS],
            readings: [[0; 2 * BITS]; 2],
            numbered: [0; BITS],
            bytes: Slots::default(),
        }
    }

    /// Adds the key of each land among these `regions` of `layout` to `keys`.
    pub(super) fn pack(&mut self, layout: &Layout, kinds: &FewKinds, mut regions: u64, keys: &mut Keys) {
        let single = self.colour(layout, kinds, regions);
        (0..ROUNDS).for_each(|round| self.refine(layout, regions, round));
        while regions != 0 {
            // The region with the most corners goes first, as it is the least likely to be symmetric.
            let best = members(regions).fold(0, |best, region| self.ranks[region % BITS].max(best));
            let (mut region, mut pen, mut open, mut earliest) = (best as usize % BITS, Pen::default(), 0, 0);
            loop {
                self.write_region(layout, region, &mut pen);
                regions &= !(1 << region);
                open ^= layout.regions[region].spots & !single;
                if open == 0 {
                    break;
                }
                while open >> self.numbered[earliest % BITS] & 1 == 0 {
                    earliest += 1;
                }
                let has_it =
                    |&other: &usize| layout.regions[other].spots >> self.numbered[earliest % BITS] & 1 == 1;
                region = members(regions).find(has_it).unwrap_or(0);
            }
            self.bytes.0[pen.length % CAPACITY..][..4].fill(0);
            let words = self.bytes.0[..(pen.length + 3) % CAPACITY].as_chunks().0;
            keys.push_words(words.iter().map(|&word| u32::from_le_bytes(word)), pen.lives);
        }
    }

    /// Colours each spot by its token, and each region by its size. Returns the spots that are met once.
    #[inline(always)]
    fn colour(&mut self, layout: &Layout, kinds: &FewKinds, regions: u64) -> u64 {
        let (mut single, mut outside_brackets) = (0, 0);
        for index in members(regions) {
            let region = layout.regions[index];
            (single, outside_brackets) = (single ^ region.spots, outside_brackets | region.spots);
            let size = u32::from(region.untouched) << 16
                | u32::from(region.corners) << 8
                | region.walks().len() as u32;
            self.ranks[index % BITS] = u64::from(size.wrapping_mul(0x2c1b_3c6d)) << 8;
        }
        for corner in 0..layout.corner_count {
            let spot = spot_at(layout, corner);
            let twice = if outside_brackets >> spot & 1 == 1 { OPEN_SHARED } else { OPEN_BRACKET };
            let token = u32::from(if single >> spot & 1 == 1 { kinds[spot] } else { twice });
            self.looks[0][spot] = (token * token).wrapping_mul(0x9e37_79b1) ^ token << 9;
            self.looks[1..].iter_mut().for_each(|looks| looks[spot] = token * 0x101);
        }
        single
    }

    /// Each step along a walk colours the spots at both its ends, and its region.
    #[inline(always)]
    fn refine(&mut self, layout: &Layout, regions: u64, round: usize) {
        let (old, new) = self.looks.split_at_mut(round + 1);
        let (old, new) = (&old[round], &mut new[0]);
        for index in members(regions) {
            let (region, own) = (layout.regions[index], (self.ranks[index % BITS] >> 8) as u32);
            let mut whole = own;
            for corners in region.walks().map(|walk| layout.corners(walk)) {
                let base = own.wrapping_add((corners.len() as u32).wrapping_mul(0x6c07_8965));
                let mut before = spot_at(layout, corners.end - 1);
                for spot in corners.map(|corner| spot_at(layout, corner)) {
                    let sum = base.wrapping_add(old[before]).wrapping_add(old[spot]);
                    // Four steps at one spot must not add up to a number's rank.
                    let step = (u64::from(sum).wrapping_mul(u64::from(sum ^ 0xa5a5_5a5b)) >> 20) as u32
                        & 0x1fff_ff00;
                    new[before] += step;
                    new[spot] += step;
                    (whole, before) = (whole.wrapping_add(step), spot);
                }
            }
            self.ranks[index % BITS] = u64::from(region.corners) << 40 | u64::from(whole) << 8 | index as u64;
        }
    }

    #[inline(always)]
    fn write_region(&mut self, layout: &Layout, index: usize, pen: &mut Pen) {
        let (region, looks) = (layout.regions[index], &mut self.looks[ROUNDS]);
        let mut lean = 0u64;
        for (place, walk) in region.walks().enumerate() {
            let (corners, mut best) = (layout.corners(walk), [0; 2]);
            let mut before = u64::from(looks[spot_at(layout, corners.end - 1)] >> 8);
            // Going forth, a reading names the corner after its first.
            for corner in corners {
                let own = u64::from(looks[spot_at(layout, corner)] >> 8);
                best[0] = (before << 40 | own << 16 | corner as u64).max(best[0]);
                best[1] = (own << 40 | before << 16 | corner as u64).max(best[1]);
                before = own;
            }
            lean = lean.wrapping_add(best[0] >> 16).wrapping_sub(best[1] >> 16);
            self.readings[0][place % (2 * BITS)] = best[0] | (walk as u64) << 8;
            self.readings[1][place % (2 * BITS)] = best[1] | (walk as u64) << 8;
        }
        let is_back = (lean as i64) < 0;
        let readings = &mut self.readings[usize::from(is_back)][..region.walks().len()];
        for place in 1..readings.len() {
            let (reading, mut hole) = (readings[place], place);
            while hole > 0 && readings[hole - 1] < reading {
                readings[hole] = readings[hole - 1];
                hole -= 1;
            }
            readings[hole] = reading;
        }

        let Pen { mut length, mut numbers, mut lives } = *pen;
        self.bytes[length] = region.untouched as u8;
        let mut last = length;
        length += 1;
        for &reading in readings.iter() {
            let corners = layout.corners(usize::from((reading >> 8) as u8));
            let (count, place) = (corners.len(), usize::from(reading as u8) - corners.start);
            // Places count round the walk. A step back is all but one step forth.
            let (mut place, stride) = if is_back { (place, count - 1) } else { (place + count - 1, 1) };
            for _ in 0..count {
                place = if place >= count { place - count } else { place };
                let spot = spot_at(layout, corners.start + place);
                let (look, token) = (looks[spot], looks[spot] as u8);
                (self.bytes[length], last) = (token, length);
                length += 1;
                if token == CLOSE_FAR {
                    self.bytes[length] = !(look >> 8) as u8;
                    length += 1;
                }
                let closing = (CLOSE_SHARED + numbers as u8).min(CLOSE_FAR);
                let numbered = NUMBERED ^ (numbers as u32) << 8 | u32::from(closing);
                looks[spot] = if token == OPEN_SHARED { numbered } else { CLOSE_BRACKET.into() };
                self.numbered[numbers % BITS] = spot as u8;
                numbers += usize::from(token == OPEN_SHARED);
                lives += u16::from(self.lives[usize::from(token) % BITS]);
                place += stride;
            }
            self.bytes[last] |= END_WALK;
        }
        self.bytes[last] |= if readings.is_empty() { 0 } else { END_REGION };
        *pen = Pen { length, numbers, lives: lives + 3 * region.untouched };
    }
}
