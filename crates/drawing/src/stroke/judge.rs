//! Judging a stroke: forgiving at the ends, exact in between.

use kurbo::Vec2;
use sprouts_rules::{Position, Spot};

use super::{Fault, Refusal, Stroke, clean, obstacles};
use crate::crosses::Cross;
use crate::geometry::{Point, float, length, norm, round};
use crate::net::Net;
use crate::{Draft, Picture, Sheet};

/// A stroke that strays off the sheet runs this far inside its edge.
const EDGE_MARGIN: i32 = 4_000;

/// The longest stroke, in short sides of the sheet.
const MAX_LENGTH: f64 = 100.0;

impl Picture {
    /// Turns a stroke into a line, or says what is wrong with it. The picture must show `position`.
    pub fn judge(&self, position: &Position, stroke: &Stroke) -> Result<Draft, Refusal> {
        let inside = |&point: &Point| float(self.sheet.clamp(point, EDGE_MARGIN));
        let mut points: Vec<Vec2> = stroke.points.iter().take(Stroke::MAX_POINTS).map(inside).collect();
        let (first, last) =
            (points.first().copied().unwrap_or_default(), points.last().copied().unwrap_or_default());
        if position.ending().is_some() {
            return Err(Fault::GameOver.at(first));
        }
        if stroke.points.len() > Stroke::MAX_POINTS
            || length(&points) > MAX_LENGTH * f64::from(Sheet::SHORT_SIDE)
        {
            return Err(Fault::TooLong.at(last));
        }
        let start = self.spots.get(stroke.from.index()).copied().map(float);
        let net = self.net();
        let crosses = self.crosses(&net);
        let gap = |spot: Spot, p: Vec2| match crosses.get(spot.index()) {
            Some(cross) => cross.distance(p),
            None => norm(p - float(self.spots[spot.index()])),
        };
        let start = start.filter(|_| !points.is_empty() && gap(stroke.from, first) <= 1.5 * stroke.reach);
        let start = start.ok_or(Fault::NoStart.at(first))?;
        if position.lives(stroke.from) == 0 {
            return Err(Fault::DeadSpot.at(start));
        }

        let Some(to) = end_of(position, stroke, &mut points, gap) else {
            // What went wrong first is what the player needs to hear.
            let open = clean::trim_start(&points, start, stroke.reach).unwrap_or_default();
            obstacles::check(self, &net, &open, stroke, None)?;
            return Err(Fault::NoEnd.at(last));
        };
        let end = float(self.spots[to.index()]);
        if to == stroke.from && points.iter().all(|&point| norm(point - start) < 1.2 * stroke.reach) {
            return Err(Fault::TooShort.at(start));
        }
        if position.lives(to) == 0 {
            return Err(Fault::DeadSpot.at(end));
        }
        if to == stroke.from && position.lives(to) < 2 {
            return Err(Fault::LoopNeedsTwo.at(end));
        }

        // Snapping straight to a centre can itself cross a line that curls near, so then snap less.
        let space = if to == stroke.from { f64::MAX } else { 0.4 * norm(end - start) };
        let widest = space.min(if to == stroke.from { 0.8 * stroke.reach } else { stroke.reach });
        let attempt = |radius: f64| {
            let path = clean::between(&points, [start, end], radius).ok_or(Fault::TooShort.at(start))?;
            self.draft_of(position, &net, &path, stroke, to, &crosses)
        };
        // At a cross, it is where the stroke leaves the arms that tells which arm is meant.
        let [first, second, third] = match self.rules.brussels {
            true => [
                [stroke.from, to].iter().fold(space, |least, end| least.min(crosses[end.index()].core())),
                widest,
                0.6 * widest,
            ],
            false => [1.0, 0.6, 0.3].map(|share| widest * share),
        };
        attempt(first).or_else(|refusal| attempt(second).or_else(|_| attempt(third)).map_err(|_| refusal))
    }

    /// Checks a snapped path as it was drawn, then keeps the smoothest form that makes the same move.
    fn draft_of(
        &self,
        position: &Position,
        net: &Net,
        path: &[Vec2],
        stroke: &Stroke,
        to: Spot,
        crosses: &[Cross],
    ) -> Result<Draft, Refusal> {
        let path = clean::without_jitter(path, stroke.reach);
        obstacles::check(self, net, &path, stroke, Some(to))?;
        let arms = arms_of(crosses, [stroke.from, to], &path)?;
        let draft = |path: Vec<Vec2>| {
            Draft::new(self, position, [stroke.from, to], arms, path.into_iter().map(round).collect())
        };
        let as_drawn = draft(clean::subdivided(&path, stroke.reach))
            .ok_or(Fault::CrossesLine.at(path[path.len() / 2]))?;
        let mut smoother =
            [0.4, 0.12].into_iter().filter_map(|step| draft(clean::smoothed(&path, step * stroke.reach)));
        Ok(smoother.find(|smooth| smooth.made() == as_drawn.made()).unwrap_or(as_drawn))
    }
}

/// The spot that a stroke was meant to end on. Cuts off an overshoot.
fn end_of(
    position: &Position,
    stroke: &Stroke,
    points: &mut Vec<Vec2>,
    gap: impl Fn(Spot, Vec2) -> f64,
) -> Option<Spot> {
    let snap = |p: Vec2, reach: f64| {
        let near = position.spots().map(|spot| (gap(spot, p), spot));
        // A spot that cannot take the line counts as further off, unless the pointer is right on it.
        let rank = |&(distance, spot): &(f64, Spot)| {
            let is_open = position.lives(spot) > u8::from(spot == stroke.from);
            distance + if is_open || distance < stroke.spot_radius { 0.0 } else { reach }
        };
        near.filter(|&(distance, _)| distance <= reach)
            .min_by(|a, b| rank(a).total_cmp(&rank(b)))
            .map(|near| near.1)
    };
    snap(*points.last()?, stroke.reach).or_else(|| {
        let (kept, hit) = clean::tail(points, 2.0 * stroke.reach)
            .find_map(|(kept, p)| Some((kept, (p, snap(p, stroke.spot_radius)?))))?;
        points.truncate(kept);
        points.push(hit.0);
        Some(hit.1)
    })
}

/// The arms by which a path leaves and arrives, if there are crosses. It may not cut through an arm of another cross.
fn arms_of(crosses: &[Cross], ends: [Spot; 2], path: &[Vec2]) -> Result<[u8; 2], Refusal> {
    if crosses.is_empty() {
        return Ok([0; 2]);
    }
    let mut others = crosses.iter().enumerate().filter(|(index, _)| !ends.contains(&Spot::at(*index)));
    if let Some(at) = others.find_map(|(_, cross)| cross.cut_by(path)) {
        return Err(Fault::ThroughSpot.at(at));
    }
    let last = path.len() - 1;
    let arm = |spot: Spot, towards: Vec2| {
        crosses[spot.index()].arm_towards(towards).ok_or(Fault::NoArm.at(towards))
    };
    let arms = [arm(ends[0], path[1])?, arm(ends[1], path[last - 1])?];
    if ends[0] == ends[1] && arms[0] == arms[1] { Err(Fault::NoEnd.at(path[last - 1])) } else { Ok(arms) }
}
