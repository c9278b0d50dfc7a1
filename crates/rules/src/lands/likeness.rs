//! A fingerprint only narrows down where to look. Sameness is decided by pairing the corners one to one.

use std::hash::{Hash, Hasher};

use crate::{Land, Lands, Walks};

/// Rounds in which each corner's colour takes in those around it.
const ROUNDS: usize = 3;

#[derive(Clone, Debug)]
struct Corner {
    lives: u8,
    /// The first corner of its spot, which stands for the spot.
    spot: usize,
    region: usize,
    /// The corners after and before it on its boundary.
    beside: [usize; 2],
    colour: u64,
}

/// A [`Land`] whatever its spelling. Two are equal exactly when their lands are the same but for names,
/// order, where each boundary starts, and the mirroring of whole regions.
///
/// ```
/// use sprouts_rules::{Lands, Likeness};
///
/// let lands: Lands = "12.AB|AB+BA|21.AB".parse()?;
/// assert_eq!(Likeness::of(&lands[0]), Likeness::of(&lands[1]));
/// # Ok::<(), sprouts_rules::ReadError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Likeness {
    corners: Vec<Corner>,
    /// The untouched spots of each region, which have no corners here.
    untouched: Vec<u64>,
    fingerprint: u64,
}

impl PartialEq for Likeness {
    fn eq(&self, other: &Self) -> bool {
        self.fingerprint == other.fingerprint && self.matches(other)
    }
}

impl Eq for Likeness {}

impl Hash for Likeness {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.fingerprint.hash(state);
    }
}

/// [`Lands`] whatever their order and spelling: two are equal exactly when their [`Likeness`]es pair off.
#[derive(Clone, Debug)]
pub struct Census(Vec<Likeness>);

impl Lands {
    /// These lands, for comparing with others.
    pub fn census(&self) -> Census {
        let mut lands: Vec<Likeness> = self.iter().map(Likeness::of).collect();
        lands.sort_by_key(|land| land.fingerprint);
        Census(lands)
    }
}

impl PartialEq for Census {
    fn eq(&self, other: &Self) -> bool {
        let count = |census: &Self, land| census.0.iter().filter(|&each| each == land).count();
        self.0.len() == other.0.len() && self.0.iter().all(|land| count(self, land) == count(other, land))
    }
}

impl Eq for Census {}

impl Hash for Census {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}

/// A partial pairing of one land's corners and regions with another's.
#[derive(Clone)]
struct Pairing {
    corners: Vec<Option<usize>>,
    is_taken: Vec<bool>,
    spots: Vec<Option<usize>>,
    is_spot_taken: Vec<bool>,
    /// The other region, and whether it is read mirrored.
    regions: Vec<Option<(usize, bool)>>,
}

fn mix(value: u64) -> u64 {
    let value = (value ^ value >> 31 ^ 0x2545_f491).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    value ^ value >> 29
}

impl Likeness {
    /// The likeness of `land`.
    pub fn of(land: &Land) -> Self {
        let Walks { regions, lives } = land.walks();
        let (mut corners, mut untouched) =
            (Vec::<Corner>::with_capacity(2 * lives.len()), vec![0u64; regions.len()]);
        let mut first_corner = vec![None; lives.len()];
        for (region, walk) in regions
            .iter()
            .enumerate()
            .flat_map(|(region, walks)| walks.iter().map(move |walk| (region, walk)))
        {
            if walk.len() == 1 && lives[walk[0]] >= 3 {
                untouched[region] += if lives[walk[0]] == 3 { 1 } else { 1 << 16 };
                continue;
            }
            let start = corners.len();
            for (place, &spot) in walk.iter().enumerate() {
                let (lives, spot) = (lives[spot], *first_corner[spot].get_or_insert(start + place));
                let beside = [place + 1, place + walk.len() - 1].map(|near| start + near % walk.len());
                corners.push(Corner { lives, spot, region, beside, colour: lives.into() });
            }
        }
        let (mut sums, mut at_spot, mut colours) = (Vec::<u64>::new(), vec![0u64; corners.len()], Vec::new());
        for _ in 0..ROUNDS {
            sums.clone_from(&untouched);
            at_spot.fill(0);
            for corner in &corners {
                sums[corner.region] = sums[corner.region].wrapping_add(mix(corner.colour));
                at_spot[corner.spot] = at_spot[corner.spot].wrapping_add(mix(corner.colour));
            }
            colours.clear();
            colours.extend(corners.iter().enumerate().map(|(index, corner)| {
                let beside =
                    corner.beside.map(|near| if near == index { 0 } else { mix(corners[near].colour) });
                let near = mix(corner.colour ^ sums[corner.region]) ^ beside[0].wrapping_add(beside[1]);
                mix(mix(near) ^ at_spot[corner.spot])
            }));
            corners.iter_mut().zip(&colours).for_each(|(corner, &colour)| corner.colour = colour);
        }
        let fingerprint =
            colours.iter().chain(&untouched).fold(0, |sum: u64, &part| sum.wrapping_add(mix(part)));
        Self { corners, untouched, fingerprint }
    }

    fn matches(&self, other: &Self) -> bool {
        let count = self.corners.len();
        if count != other.corners.len() || self.untouched.len() != other.untouched.len() {
            return false;
        }
        let pairing = Pairing {
            corners: vec![None; count],
            is_taken: vec![false; count],
            spots: vec![None; count],
            is_spot_taken: vec![false; count],
            regions: vec![None; self.untouched.len()],
        };
        if count == 0 { self.untouched == other.untouched } else { self.completes(other, &pairing) }
    }

    /// Whether the pairing can be carried on to all corners, a boundary at a time.
    fn completes(&self, other: &Self, pairing: &Pairing) -> bool {
        let unpaired = || (0..self.corners.len()).filter(|&corner| pairing.corners[corner].is_none());
        // A corner whose spot is paired has little choice, so those go first.
        let forced = unpaired().find(|&corner| pairing.spots[self.corners[corner].spot].is_some());
        let Some(start) = forced.or_else(|| unpaired().next()) else { return true };
        let mut choices = (0..other.corners.len()).flat_map(|image| [(image, false), (image, true)]);
        choices.any(|(image, mirrored)| {
            self.pair_boundary(other, pairing, start, image, mirrored)
                .is_some_and(|more| self.completes(other, &more))
        })
    }

    fn pair_boundary(
        &self,
        other: &Self,
        pairing: &Pairing,
        start: usize,
        first_image: usize,
        mirrored: bool,
    ) -> Option<Pairing> {
        let (region, image_region) = (self.corners[start].region, other.corners[first_image].region);
        let fits = match pairing.regions[region] {
            Some(paired) => paired == (image_region, mirrored),
            None => pairing.regions.iter().flatten().all(|&(taken, _)| taken != image_region),
        };
        if !fits
            || self.untouched[region] != other.untouched[image_region]
            || self.corners[start].colour != other.corners[first_image].colour
        {
            return None;
        }
        let mut pairing = pairing.clone();
        pairing.regions[region] = Some((image_region, mirrored));
        let (mut corner, mut image) = (start, first_image);
        loop {
            let (ours, theirs) = (&self.corners[corner], &other.corners[image]);
            if std::mem::replace(&mut pairing.is_taken[image], true) || ours.lives != theirs.lives {
                return None;
            }
            pairing.corners[corner] = Some(image);
            let was_taken = std::mem::replace(&mut pairing.is_spot_taken[theirs.spot], true);
            if pairing.spots[ours.spot].replace(theirs.spot).map_or(was_taken, |paired| paired != theirs.spot)
            {
                return None;
            }
            (corner, image) = (ours.beside[0], theirs.beside[usize::from(mirrored)]);
            if corner == start {
                return (image == first_image).then_some(pairing);
            }
        }
    }
}
