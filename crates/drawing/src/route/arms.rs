//! Lines between crosses, which are routed from the tip of one arm to the tip of another.

use kurbo::Vec2;
use sprouts_rules::Corner;

use crate::Picture;
use crate::geometry::{float, round, unit};
use crate::survey::Walk;

/// Draws two arms into the outlines of their region, and moves their corners out to their tips.
pub(super) fn reach_out(picture: &Picture, walks: &mut [Walk], ends: [Corner; 2]) -> Option<()> {
    let crosses = picture.crosses(&picture.net());
    let (is_loop, middle) = (ends[0].spot == ends[1].spot, float(picture.sheet.size()) / 2.0);
    for (end, other) in [(ends[0], ends[1]), (ends[1], ends[0])] {
        let cross = &crosses[end.spot.index()];
        let tip = |arm: Corner, turns: usize| cross.tips[(usize::from(arm.slot) + turns) % 4];
        // The arms of an untouched cross are alike, so the one that is meant may as well be the one that faces its way.
        let goal = if is_loop { middle } else { crosses[other.spot.index()].centre };
        let facing = |turns: &usize| {
            let own = ends.iter().filter(|arm| arm.spot == end.spot).filter_map(|&arm| tip(arm, *turns));
            own.fold(Vec2::ZERO, |sum, tip| sum + unit(tip - cross.centre)).dot(goal - cross.centre)
        };
        let turnings = 0..if cross.tips.contains(&None) { 1 } else { 4 };
        let tip = round(tip(end, turnings.max_by(|a, b| facing(a).total_cmp(&facing(b)))?)?);

        let walk = walks.iter_mut().find(|walk| walk.corners.contains(&end))?;
        let index = walk.corners.iter().position(|&corner| corner == end)?;
        let place = walk.places[index];
        walk.outline.splice(place + 1..place + 1, [tip, walk.outline[place]]);
        walk.places[index] += 1;
        walk.places[index + 1..].iter_mut().for_each(|later| *later += 2);
    }
    // The walk round an untouched cross has come back to where it began.
    for walk in walks.iter_mut().filter(|walk| walk.darts.is_empty() && walk.outline.len() > 1) {
        walk.outline.pop();
    }
    Some(())
}
