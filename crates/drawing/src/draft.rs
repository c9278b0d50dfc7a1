//! A legal line that still lacks its new spot.

use kurbo::Vec2;
use sprouts_rules::{Corner, Move, Position, Spot};

use crate::geometry::{Point, float, mileage, nearest, norm, round, to_edge};
use crate::survey::{Survey, Walk};
use crate::{Line, Picture};

/// A line that makes a legal move, waiting for its new spot to be placed.
#[derive(Clone, Debug)]
pub struct Draft {
    /// The picture with the line, and the new spot at the best place.
    pub(crate) picture: Picture,
    pub(crate) made: Move,
    /// Frames in which the old picture made way for the line.
    pub(crate) making_way: Vec<Picture>,
}

impl Draft {
    /// The draft of `path`, if it touches nothing and makes a legal move in `position`. Only crosses have `arms`.
    pub(crate) fn new(
        before: &Picture,
        position: &Position,
        ends: [Spot; 2],
        arms: [u8; 2],
        mut path: Vec<Point>,
    ) -> Option<Self> {
        path.dedup();
        if path.len() < 5 {
            return None;
        }
        let mut line =
            Line { from: ends[0], to: ends[1], arms, middle: best_place(before, &path), path: path.into() };
        let mut picture = before.with_line(line.clone()).ok()?;
        let made = match read_move(&picture, position) {
            Some(made) => made,
            None => {
                line.middle = line.path.len() - 1 - line.middle;
                line.path = line.path.iter().rev().copied().collect();
                *picture.lines.last_mut()? = line;
                read_move(&picture, position)?
            }
        };
        picture.shows(&position.after(&made).ok()?).then_some(Self { picture, made, making_way: Vec::new() })
    }

    /// The move that the line makes.
    pub fn made(&self) -> &Move {
        &self.made
    }

    /// The line, with its `middle` at the best place for the new spot.
    pub fn line(&self) -> &Line {
        &self.picture.lines[self.picture.lines.len() - 1]
    }

    /// The frames in which the picture moved to let the line through. There are none as a rule.
    pub fn making_way(&self) -> &[Picture] {
        &self.making_way
    }

    /// Those of `spots` that the line shuts in, if it splits a region: they are on the side away from
    /// the region's outer edge, or on the smaller side if the line runs from that edge.
    pub fn encloses(&self, spots: &[Spot]) -> Vec<Spot> {
        let inside = self.inside().unwrap_or_default();
        spots.iter().copied().filter(|&spot| inside.iter().any(|walk| walk.holds(spot))).collect()
    }

    /// The boundaries of the side that the line shuts in.
    pub(crate) fn inside(&self) -> Option<Vec<Walk>> {
        let mut survey = Some(&self.picture).filter(|picture| !picture.rules.crossing).map(Survey::of)?;
        let (face, _) = self.inner_face(&survey)?;
        Some(survey.faces.swap_remove(face))
    }

    /// The face that the line shuts in, and whether that is on its left.
    pub(crate) fn inner_face(&self, survey: &Survey) -> Option<(usize, bool)> {
        let dart = self.picture.last_dart();
        let [left, right] = [dart, dart + 1].map(|dart| survey.face_of[dart]);
        // Faces are in order of size, but for the outermost.
        let is_left = right == 0 || (left != 0 && left < right);
        (left != right).then_some((if is_left { left } else { right }, is_left))
    }

    /// The picture after the move, with the new spot on the line as near to `at` as it can go, or at the
    /// best place.
    pub fn finish(self, at: Option<Point>) -> Picture {
        at.and_then(|at| self.with_spot_near(float(at))).unwrap_or(self.picture)
    }

    fn with_spot_near(&self, at: Vec2) -> Option<Picture> {
        let line = self.line();
        let before = self.picture.rubbed_back_to(self.picture.lines.len() - 1);

        let path: Vec<Vec2> = line.path.iter().copied().map(float).collect();
        let miss = |&index: &usize| nearest(at, [path[index], path[index + 1]]);
        let index = (0..path.len() - 1).min_by(|a, b| norm(miss(a).1).total_cmp(&norm(miss(b).1)))?;
        let (along, miles) = (miss(&index).0, mileage(&path));
        let total = miles[path.len() - 1];
        let keep_off = before.spacing().dead.min(total / 3.0);
        let goal =
            (miles[index] + along * (miles[index + 1] - miles[index])).clamp(keep_off, total - keep_off);

        // Slide the nearest point along the line to the very place, or failing that take it as it is.
        let (net, spot_size) = (before.net(), f64::from(before.spot_radius()));
        let is_off_crossings =
            |&place: &usize| !before.rules.crossing || net.clearance(path[place], spot_size) >= spot_size;
        let mut places: Vec<usize> = (2..path.len() - 2).filter(is_off_crossings).collect();
        tiny_sort::stable::sort_by(&mut places, |&a, &b| {
            (miles[a] - goal).abs().total_cmp(&(miles[b] - goal).abs())
        });

        places.into_iter().take(8).find_map(|middle| {
            let towards = if goal > miles[middle] { middle + 1 } else { middle - 1 };
            let share = ((goal - miles[middle]) / (miles[towards] - miles[middle])).min(0.5);
            let mut slid = line.path.to_vec();
            slid[middle] = round(path[middle].lerp(path[towards], share));
            let slid = before.with_line(Line { path: slid.into(), middle, ..line.clone() }).ok();
            slid.filter(|slid| slid.regions() == self.picture.regions())
                .or_else(|| before.with_line(Line { middle, ..line.clone() }).ok())
        })
    }
}

/// The point of `path` with the most space, and of those the nearest to half way.
fn best_place(before: &Picture, path: &[Point]) -> usize {
    let (net, enough) = (before.net(), before.spacing().live);
    let points: Vec<Vec2> = path.iter().copied().map(float).collect();
    let (miles, size) = (mileage(&points), float(before.sheet.size()));
    let total = miles[path.len() - 1];
    let merit = |index: usize| {
        let p = points[index];
        let space = net.clearance(p, enough).min(to_edge(p, size));
        // The line may come back close to itself, or even cross itself where that is allowed.
        let others = (0..path.len())
            .step_by(path.len() / 200 + 1)
            .filter(|&o| (miles[o] - miles[index]).abs() > 2.0 * enough);
        let space = others.map(|other| norm(points[other] - p)).fold(space, f64::min);
        1.5 * space / enough - (miles[index] / total - 0.5).abs()
    };
    let scored = (2..path.len() - 2).map(|index| (merit(index), index));
    scored.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(2, |(_, index)| index)
}

/// The move that the last line of `picture` makes in `position`. `None` for a loop on one corner that
/// runs the other way round than a [`Move`] does.
fn read_move(picture: &Picture, position: &Position) -> Option<Move> {
    let line = picture.lines.last()?;
    if picture.rules.crossing {
        return Some(Move::new(Corner { spot: line.from, slot: 0 }, Corner { spot: line.to, slot: 0 }, []));
    }
    let survey = Survey::of(picture);
    let (out, back) = (picture.last_dart(), picture.last_dart() + 3);
    // An end lies in the corner of the old line on its right, or in corner 0 if there is none.
    let corner = |spot: Spot, dart| {
        let next = survey.right_of(spot, dart);
        let old = [next, survey.right_of(spot, next.0)].into_iter().find(|&(other, _)| other < out);
        (Corner { spot, slot: old.map_or(0, |(_, slot)| slot) }, old.is_some() && next.0 >= out)
    };
    let ((from, is_backwards), (to, _)) = if picture.rules.brussels {
        let arm = |spot, end: usize| (Corner { spot, slot: line.arms[end] }, false);
        (arm(line.from, 0), arm(line.to, 1))
    } else {
        (corner(line.from, out), corner(line.to, back))
    };
    let left_face = &survey.faces[survey.face_of[out]];
    let names = position.bystanders(from, to).into_iter().map(|boundary| boundary.name());
    let left = names.filter(|&name| left_face.iter().any(|walk| walk.holds(name)));
    (!is_backwards).then(|| Move::new(from, to, left))
}
