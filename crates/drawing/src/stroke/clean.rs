//! Tidying what a hand drew.

use kurbo::Vec2;

use crate::geometry::{float, length, norm, resample, round, segments_meet, subdivide};

/// A stroke has left its spot for good once it is this many radii away.
const CLEAR: f64 = 1.5;

/// About the most points that tidying gives a line.
const MAX_STEPS: usize = 1_500;

/// The stroke from `centre`, with all wobble inside `radius` replaced by one straight step.
/// `None` if it never gets out.
pub(super) fn trim_start(points: &[Vec2], centre: Vec2, radius: f64) -> Option<Vec<Vec2>> {
    let away = |p: &Vec2| norm(*p - centre);
    let furthest = points.iter().map(away).fold(0.0, f64::max);
    let clear = points.iter().position(|p| away(p) > radius && away(p) >= furthest.min(CLEAR * radius))?;
    let Some(last_inside) = points[..clear].iter().rposition(|p| away(p) <= radius) else {
        return Some([&[centre], points].concat());
    };
    // Where the step out of the circle meets it, from the quadratic |from + t·step| = radius.
    let (from, step) = (points[last_inside] - centre, points[last_inside + 1] - points[last_inside]);
    let (a, b, c) = (step.hypot2(), from.dot(step), from.hypot2() - radius * radius);
    let exit = centre + from + step * (((b * b - a * c).max(0.0).sqrt() - b) / a);
    Some([&[centre, exit], &points[last_inside + 1..]].concat())
}

/// The stroke from centre to centre, trimmed at both ends.
pub(super) fn between(points: &[Vec2], [start, end]: [Vec2; 2], radius: f64) -> Option<Vec<Vec2>> {
    let mut path = trim_start(points, start, radius)?;
    path.reverse();
    path = trim_start(&path, end, radius)?;
    path.reverse();
    Some(path)
}

/// Places along the last `span` of a stroke, from its end back, each with the count of points before it.
pub(super) fn tail(points: &[Vec2], span: f64) -> impl Iterator<Item = (usize, Vec2)> + use<> {
    let (mut places, mut walked, mut goal) = (Vec::new(), 0.0, 0.0);
    for index in (1..points.len()).rev() {
        let step = norm(points[index] - points[index - 1]);
        while goal < (walked + step).min(span) {
            places.push((index, points[index].lerp(points[index - 1], (goal - walked) / step)));
            goal += span / 32.0;
        }
        walked += step;
    }
    places.into_iter()
}

/// Thins the points to about a pixel apart, and cuts out knots too small to have been meant.
pub(super) fn without_jitter(path: &[Vec2], reach: f64) -> Vec<Vec2> {
    let mut kept = vec![path[0]];
    for (index, &point) in path.iter().enumerate().skip(1) {
        let is_last = index == path.len() - 1;
        if !is_last && norm(point - kept[kept.len() - 1]) < reach / 24.0 {
            continue;
        }
        while let Some(before) = knot(&kept, point, reach) {
            kept.truncate(before + 1);
        }
        kept.push(point);
    }
    kept.into_iter().map(|point| float(round(point))).collect()
}

/// Where to cut `kept` back to, if a step to `next` would close a knot shorter than `reach`.
fn knot(kept: &[Vec2], next: Vec2, reach: f64) -> Option<usize> {
    let last = kept.len() - 1;
    let (step, mut walked) = ([kept[last], next].map(round), 0.0);
    (1..last).rev().find(|&index| {
        let (back, on) = (kept[index] - kept[index + 1], next - kept[last]);
        walked += norm(back);
        let turns_back = index + 1 == last && back.dot(on) > 0.0 && norm(back).min(norm(on)) < reach / 4.0;
        turns_back
            || (walked < reach && index > 1 && segments_meet([kept[index - 1], kept[index]].map(round), step))
    })
}

/// The same path with points added, so that it has at least five and no long steps.
pub(super) fn subdivided(path: &[Vec2], reach: f64) -> Vec<Vec2> {
    let longest = reach.min(length(path) / 5.0).max(length(path) / MAX_STEPS as f64);
    subdivide(path, longest)
}

/// The path in even steps of about `step`, with the shake of the hand taken out.
pub(super) fn smoothed(path: &[Vec2], step: f64) -> Vec<Vec2> {
    let mut path = resample(path, ((length(path) / step) as usize).clamp(6, MAX_STEPS));
    for _ in 0..2 {
        let inner: Vec<Vec2> = path.windows(3).map(|p| (p[0] + p[1] * 2.0 + p[2]) / 4.0).collect();
        path[1..=inner.len()].copy_from_slice(&inner);
    }
    path
}
