//! Finding the first place where a stroke runs into something.

use kurbo::Vec2;
use sprouts_rules::Spot;

use super::{Fault, Refusal, Stroke};
use crate::Picture;
use crate::geometry::{distance, float, fold_back, mileage, round, segments_meet};
use crate::grid::Grid;
use crate::net::Net;

/// A stroke may graze the rim of a spot: only this much of its radius counts as going through it.
const SPOT_CORE: f64 = 0.7;

/// Checks a path from the centre of the stroke's spot to the centre of `to`, or to nowhere.
pub(super) fn check(
    picture: &Picture,
    net: &Net,
    path: &[Vec2],
    stroke: &Stroke,
    to: Option<Spot>,
) -> Result<(), Refusal> {
    let steps: Vec<[Vec2; 2]> = path.windows(2).map(|pair| [pair[0], pair[1]]).collect();
    let (own, miles) = (Grid::new(stroke.reach, &steps), mileage(path));
    let (core, mut found) = (SPOT_CORE * stroke.spot_radius, Vec::new());
    for (index, &step) in steps.iter().enumerate() {
        let mut hits: Vec<(Fault, Vec2)> = Vec::new();
        let is_last = index + 1 == steps.len();
        let joints = [(index == 0).then_some(step[0]), to.filter(|_| is_last).map(|_| step[1])];

        net.grid.along(step, core, &mut found);
        for segment in found.iter().map(|&segment| segment as usize) {
            let ends = net.ends(segment).map(float);
            if segment >= net.spots {
                let meeting = meeting(step, ends, &joints).filter(|_| !picture.rules.crossing);
                hits.extend(meeting.map(|at| (Fault::CrossesLine, at)));
                continue;
            }
            let spot = Spot::at(segment);
            let is_own = (spot == stroke.from && miles[index] < 2.0 * stroke.reach)
                || (Some(spot) == to && miles[steps.len()] - miles[index + 1] < 2.0 * stroke.reach);
            // Spots so close that they overlap on the screen must not bar each other.
            let space = [Some(path[0]), to.map(|_| path[steps.len()])]
                .into_iter()
                .flatten()
                .map(|end| distance(end, ends) / 2.0);
            if !is_own && distance(ends[0], step) < space.filter(|&space| space > 0.0).fold(core, f64::min) {
                hits.push((Fault::ThroughSpot, ends[0]));
            }
        }
        if !picture.rules.crossing {
            own.along(step, 0.0, &mut found);
            for earlier in found.iter().map(|&earlier| earlier as usize).filter(|&earlier| earlier < index) {
                let joints = [(earlier + 1 == index).then_some(step[0]), joints[1].filter(|_| earlier == 0)];
                hits.extend(meeting(step, steps[earlier], &joints).map(|at| (Fault::CrossesItself, at)));
            }
        }
        // A stroke meets a spot's rim before it meets the lines at its centre.
        let order = |&(fault, at): &(Fault, Vec2)| {
            distance(at, [step[0]; 2]) - if fault == Fault::ThroughSpot { core } else { 0.0 }
        };
        if let Some((fault, at)) = hits.into_iter().min_by(|a, b| order(a).total_cmp(&order(b))) {
            return Err(fault.at(at));
        }
    }
    Ok(())
}

/// Where two segments meet, other than by sharing one of `joints` as an end.
fn meeting(step: [Vec2; 2], other: [Vec2; 2], joints: &[Option<Vec2>; 2]) -> Option<Vec2> {
    let (exact, exact_other) = (step.map(round), other.map(round));
    let shared = joints.iter().flatten().map(|&joint| round(joint)).find(|joint| exact_other.contains(joint));
    if let Some(joint) = shared {
        let [p, q] = [exact, exact_other].map(|[a, b]| if a == joint { b } else { a });
        return fold_back(joint, p, q).then(|| float(joint));
    }
    segments_meet(exact, exact_other).then(|| {
        let across = other[1] - other[0];
        let share = across.cross(other[0] - step[0]) / across.cross(step[1] - step[0]);
        step[0].lerp(step[1], if share.is_finite() { share.clamp(0.0, 1.0) } else { 0.5 })
    })
}
