//! The moves that a written one can stand for. Both the reader and the writer go by this.

use std::collections::BTreeSet;

use super::written::Written;
use crate::{Cause, Corner, IllegalMove, Move, Position, Region, Spot};

/// One way to understand a written move.
#[derive(Clone)]
pub(super) struct Reading {
    pub(super) made: Move,
    /// Whether the list names the line's right side.
    pub(super) names_right: bool,
}

/// A reading, whatever the size of the side that it names.
pub(super) struct Candidate {
    pub(super) reading: Reading,
    fit: Fit,
}

/// How well a list fits the side that it is taken to name.
#[derive(Default)]
struct Fit {
    /// How many of the listed spots tell nothing, as they are on both sides.
    idle: usize,
    /// The live spots that the side has to itself beyond the list.
    unlisted: BTreeSet<Spot>,
}

impl Fit {
    /// A side is smaller than another only if it is a part of it.
    fn beats(&self, other: &Self) -> bool {
        let is_smaller =
            self.unlisted.len() < other.unlisted.len() && self.unlisted.is_subset(&other.unlisted);
        self.idle < other.idle || (self.idle == other.idle && is_smaller)
    }
}

/// What each of the three places for `!` chooses between, under `{v1}`.
pub(super) const CHOICES: [fn(&Reading) -> u8; 3] =
    [|reading| reading.made.from.slot, |reading| reading.made.to.slot, |reading| reading.names_right.into()];

/// A position with its spot numbers, but without dead spots, slots, or the handedness of each region.
/// The same moves can be written in two positions with one layout, though perhaps with other marks.
pub(super) type Layout = Vec<Vec<Vec<Spot>>>;

pub(super) fn layout(position: &Position) -> Layout {
    let sorted = |mut walks: Vec<Vec<Spot>>| {
        for walk in &mut walks {
            let from = |start: usize| walk[start..].iter().chain(&walk[..start]);
            let first = (0..walk.len()).min_by(|&a, &b| from(a).cmp(from(b))).unwrap_or(0);
            walk.rotate_left(first);
        }
        tiny_sort::stable::sort(&mut walks);
        walks
    };
    let either_way = |region: &Region| {
        let walks: Vec<Vec<Spot>> =
            region.0.iter().map(|boundary| position.live_walk(boundary).into_vec()).collect();
        let mirrored = walks.iter().map(|walk| walk.iter().rev().copied().collect()).collect();
        sorted(walks).min(sorted(mirrored))
    };
    let mut regions: Layout = position.regions.iter().map(either_way).collect();
    tiny_sort::stable::sort(&mut regions);
    regions
}

fn holds(region: &Region, spot: Spot) -> bool {
    region.0.iter().any(|boundary| boundary.holds(spot))
}

pub(super) fn shared_regions(position: &Position, [from, to]: [Spot; 2]) -> Vec<&Region> {
    let has_both = |region: &&Region| {
        let start = region.corners().find(|corner| corner.spot == from);
        start.is_some_and(|start| region.corners().any(|end| end.spot == to && position.can_join(start, end)))
    };
    position.regions.iter().filter(has_both).collect()
}

/// The live spots at these corners, but for the ends of a line.
pub(super) fn others(
    position: &Position,
    corners: impl IntoIterator<Item = Corner>,
    ends: [Spot; 2],
) -> BTreeSet<Spot> {
    let spots = corners.into_iter().map(|corner| corner.spot);
    spots.filter(|spot| position.lives(*spot) > 0 && !ends.contains(spot)).collect()
}

/// The corners of its own boundary on the left and on the right of a line, if it splits a region.
pub(super) fn arcs(position: &Position, from: Corner, to: Corner) -> Option<[Vec<Corner>; 2]> {
    let site = position.site(from, to).filter(|site| site.splits)?;
    Some(position.regions[site.region].0[site.from.0].arcs(site.from.1, site.to.1))
}

/// Every legal move that fits the ends, the `@` and the list, or why there is none. The marks are not looked at.
pub(super) fn candidates(position: &Position, written: &Written) -> Result<Vec<Candidate>, Cause> {
    let (mut ranked, mut splits) = (Vec::new(), false);
    for region in regions(position, written)? {
        let at = |spot| region.corners().filter(move |corner| corner.spot == spot);
        let pairs = at(written.from).flat_map(|from| at(written.to).map(move |to| (from, to)));
        for (from, to) in pairs.filter(|&(from, to)| position.can_join(from, to)) {
            let Some(arcs) = arcs(position, from, to) else {
                let joining = Reading { made: Move::new(from, to, []), names_right: false };
                ranked.extend(written.list.is_empty().then_some((Fit::default(), joining)));
                continue;
            };
            splits = true;
            // The two sides of a loop on an untouched spot are alike.
            let sides = [false, true].into_iter().filter(|&right| !right || !position.is_bare(from.spot));
            ranked.extend(
                sides.filter_map(|right| name_side(position, written, region, [from, to], &arcs, right)),
            );
        }
    }
    if ranked.is_empty() {
        return Err(match (splits, written.list.is_empty()) {
            (false, _) => Cause::NeedlessList,
            (true, true) => Cause::MissingList,
            (true, false) => Cause::ImpossibleList,
        });
    }
    Ok(ranked.into_iter().map(|(fit, reading)| Candidate { reading, fit }).collect())
}

/// Those whose named side is as small as it can be.
pub(super) fn smallest<'a>(among: &[&'a Candidate]) -> Vec<&'a Candidate> {
    among.iter().copied().filter(|one| !among.iter().any(|other| other.fit.beats(&one.fit))).collect()
}

/// The smallest readings that lead to different layouts, in slot order.
pub(super) fn readings(position: &Position, written: &Written) -> Result<Vec<Reading>, Cause> {
    let all = candidates(position, written)?;
    let mut readings: Vec<Reading> =
        smallest(&Vec::from_iter(&all)).into_iter().map(|one| one.reading.clone()).collect();
    if readings.len() > 1 {
        tiny_sort::stable::sort_by_key(&mut readings, |reading| CHOICES.map(|choice| choice(reading)));
        let mut layouts = BTreeSet::new();
        readings.retain(|reading| {
            position.after(&reading.made).is_ok_and(|after| layouts.insert(layout(&after)))
        });
    }
    Ok(readings)
}

/// The regions that the move can be in.
fn regions<'a>(position: &'a Position, written: &Written) -> Result<Vec<&'a Region>, Cause> {
    let (&Written { from, to, new, witness, .. }, next) = (written, Spot::at(position.lives.len()));
    let illegal = |why: Cause| Err(Cause::Unplayable { cause: why.into() });
    if position.ending().is_some() {
        return illegal(Cause::GameOver);
    } else if new != next {
        return Err(Cause::WrongNewSpot { spot: new.number(), next: next.number() });
    } else if let Some(spot) =
        [from, to].iter().chain(&witness).chain(&written.list).find(|&&spot| spot >= next)
    {
        return Err(Cause::NoSuchSpot { spot: spot.number() });
    } else if !position.has_lives_for(from, to) {
        return illegal(IllegalMove::NoLife(if position.lives(from) == 0 { from } else { to }).into());
    }
    let mut regions = shared_regions(position, [from, to]);
    let is_bare = |region: &&Region| others(position, region.corners(), [from, to]).is_empty();
    if regions.is_empty() {
        return illegal(Cause::Parted { from: from.number(), to: to.number() });
    } else if let Some(witness) = witness {
        regions.retain(|region| holds(region, witness));
        if regions.is_empty() {
            return illegal(Cause::WitnessElsewhere { spot: witness.number() });
        }
    } else if written.list.is_empty() && regions.iter().any(is_bare) {
        regions.retain(is_bare);
    }
    Ok(regions)
}

/// The reading in which the list names this side.
fn name_side(
    position: &Position,
    written: &Written,
    region: &Region,
    [from, to]: [Corner; 2],
    arcs: &[Vec<Corner>; 2],
    names_right: bool,
) -> Option<(Fit, Reading)> {
    let (list, bystanders, ends) = (&written.list, position.bystanders(from, to), [from.spot, to.spot]);
    let [named, other] = [names_right, !names_right].map(|right| &arcs[usize::from(right)]);
    let is_on = |arc: &[Corner], spot| ends.contains(&spot) || arc.iter().any(|corner| corner.spot == spot);
    let mut idle = 0;
    for &spot in list.iter().filter(|&&spot| !bystanders.iter().any(|boundary| boundary.holds(spot))) {
        // A dead boundary has left the position, and may lie on either side.
        let is_gone = position.lives(spot) == 0 && !holds(region, spot);
        (is_gone || is_on(named, spot)).then_some(())?;
        idle += usize::from(is_gone || is_on(other, spot));
    }
    let mut unlisted = others(position, named.iter().copied(), ends);
    unlisted.retain(|&spot| !list.contains(&spot) && !is_on(other, spot));
    let is_listed = |corner: &Corner| list.contains(&corner.spot);
    let left = bystanders.iter().filter(|boundary| boundary.0.iter().any(is_listed) != names_right);
    let made = Move::new(from, to, left.map(|boundary| boundary.name()));
    (unlisted.is_empty() || !list.is_empty())
        .then_some((Fit { idle, unlisted }, Reading { made, names_right }))
}
