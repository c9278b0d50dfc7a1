//! The crosses of Brussels Sprouts.
//!
//! A picture holds only which arms each line joins. The free arms are worked out from the lines, evenly spread in the gaps
//! between them, so they follow wherever the lines are eased to and can never lie in the wrong region.
//!
//! Little here is inlined, as the static site's first move waits for every copy.

use std::f64::consts::TAU;

use kurbo::Vec2;
use sprouts_rules::Corner;

use crate::geometry::{Point, distance, float, heading, norm, round, segments_meet, to_edge};
use crate::net::Net;
use crate::survey::Walk;
use crate::{Line, Picture};

/// The length of an arm, in dead spacings.
const ARM: f64 = 1.3;

/// An arm takes at most these shares of the way to a line ahead of it, and to another cross.
const TO_LINE: f64 = 0.7;
const TO_CROSS: f64 = 0.42;

/// Only this much of an arm is rigid. A line may bend away from the rest, or graze it.
pub(crate) const CORE: f64 = 0.7;

pub(crate) struct Cross {
    pub(crate) centre: Vec2,
    /// The direction of each arm, in turns.
    turns: [f64; 4],
    /// The tip of each arm that is free.
    pub(crate) tips: [Option<Vec2>; 4],
}

fn turns_of(step: Vec2) -> f64 {
    libm::atan2(step.y, step.x) / TAU
}

/// The arms on which the four darts of a line leave their crosses. It runs through arms 0 and 2 of its own.
fn dart_arms(line: &Line) -> [u8; 4] {
    [line.arms[0], 0, 2, line.arms[1]]
}

/// In turns. Free arms share out the gap between the lines on each side of them.
#[inline(never)]
fn direction_of(arm: usize, lines: &[Option<f64>; 4]) -> f64 {
    let back = (0..4).find_map(|steps| Some((steps as f64, lines[(arm + 4 - steps) % 4]?)));
    let on = (1..5).find_map(|steps| Some((steps as f64, lines[(arm + steps) % 4]?)));
    let Some(((before, from), (after, to))) = back.zip(on) else { return arm as f64 / 4.0 };
    let gap = if before + after == 4.0 { 1.0 } else { (to - from).rem_euclid(1.0) };
    from + gap * before / (before + after)
}

/// The end of a free arm. A segment of no length is another cross.
#[inline(never)]
fn tip(centre: Vec2, turns: f64, longest: f64, near: &[[Vec2; 2]]) -> Vec2 {
    let direction = heading(turns);
    let limit = |&[a, b]: &[Vec2; 2]| {
        let (side_a, side_b) = (direction.cross(a - centre), direction.cross(b - centre));
        let ahead = direction.dot(a.lerp(b, side_a / (side_a - side_b)) - centre);
        match a == b {
            true => TO_CROSS * norm(a - centre),
            false if side_a * side_b <= 0.0 && ahead > 0.0 => TO_LINE * ahead,
            false => longest,
        }
    };
    centre + direction * near.iter().map(limit).fold(longest, f64::min)
}

impl Cross {
    /// `lines` has the direction of each arm that a line has taken. A free arm stops short of the segments that are `near`.
    fn new(centre: Vec2, lines: &[Option<f64>; 4], longest: f64, near: &[[Vec2; 2]]) -> Self {
        let mut cross = Self { centre, turns: [0.0; 4], tips: [None; 4] };
        for arm in 0..4 {
            cross.turns[arm] = direction_of(arm, lines);
            cross.tips[arm] = lines[arm].is_none().then(|| tip(centre, cross.turns[arm], longest, near));
        }
        cross
    }

    /// How far `p` is from its centre or its nearest free arm.
    #[inline(never)]
    pub(crate) fn distance(&self, p: Vec2) -> f64 {
        self.free().map(|tip| distance(p, [self.centre, tip])).fold(norm(p - self.centre), f64::min)
    }

    /// The length of the core of its shortest free arm.
    #[inline(never)]
    pub(crate) fn core(&self) -> f64 {
        self.free().map(|tip| CORE * norm(tip - self.centre)).fold(f64::MAX, f64::min)
    }

    /// The nearest free arm to one who comes from `p`, with no line between.
    #[inline(never)]
    pub(crate) fn arm_towards(&self, p: Vec2) -> Option<u8> {
        let towards = turns_of(p - self.centre);
        let (mut left, mut right) = ((1.0, 0), (1.0, 0));
        for (arm, turns) in self.turns.iter().enumerate() {
            let way = (turns - towards).rem_euclid(1.0);
            left = if way < left.0 { (way, arm) } else { left };
            right = if 1.0 - way < right.0 { (1.0 - way, arm) } else { right };
        }
        let neighbours = if left.0 <= right.0 { [left.1, right.1] } else { [right.1, left.1] };
        neighbours.into_iter().find(|&arm| self.tips[arm].is_some()).map(|arm| arm as u8)
    }

    /// A place on a free arm that `path` cuts through.
    #[inline(never)]
    pub(crate) fn cut_by(&self, path: &[Vec2]) -> Option<Vec2> {
        let is_cut = |&core: &Vec2| {
            let arm = [round(self.centre), round(core)];
            path.windows(2).any(|step| segments_meet([round(step[0]), round(step[1])], arm))
        };
        self.free().map(|tip| self.centre.lerp(tip, CORE)).find(is_cut)
    }

    fn free(&self) -> impl Iterator<Item = Vec2> {
        self.tips.iter().flatten().copied()
    }
}

impl Picture {
    /// The tips of each spot's free arms. Only in Brussels Sprouts are there any.
    pub fn arms(&self) -> Vec<Vec<Point>> {
        let crosses = if self.rules.brussels { self.crosses(&self.net()) } else { Vec::new() };
        let tips = |cross: &Cross| cross.free().map(round).collect();
        (0..self.spots.len()).map(|spot| crosses.get(spot).map_or(Vec::new(), tips)).collect()
    }

    /// The arm on which each dart leaves its cross, or nothing if there are no crosses.
    pub(crate) fn dart_arms(&self) -> Vec<u8> {
        let lines = self.lines.iter().filter(|_| self.rules.brussels);
        lines.flat_map(dart_arms).collect()
    }

    /// A cross for each spot, or none in another game.
    pub(crate) fn crosses(&self, net: &Net) -> Vec<Cross> {
        let mut lines = vec![[None; 4]; if self.rules.brussels { self.spots.len() } else { 0 }];
        for (([from, to], path), arms) in self.strands().zip(self.dart_arms().chunks(2)) {
            lines[from][usize::from(arms[0])] = Some(turns_of(float(path[1]) - float(path[0])));
            lines[to][usize::from(arms[1])] =
                Some(turns_of(float(path[path.len() - 2]) - float(self.spots[to])));
        }
        let (full, mut found, mut crosses) = (ARM * self.spacing().dead, Vec::new(), Vec::new());
        for (spot, lines) in lines.iter().enumerate() {
            let (centre, mut near) = (float(self.spots[spot]), Vec::new());
            net.grid.near(centre, full / TO_CROSS, &mut found);
            for &segment in found.iter().filter(|&&segment| !net.segments[segment as usize].contains(&spot)) {
                near.push(net.ends(segment as usize).map(float));
            }
            let longest = full.min(TO_LINE * to_edge(centre, float(self.sheet.size())));
            crosses.push(Cross::new(centre, lines, longest, &near));
        }
        crosses
    }

    /// A walk with each corner replaced by the arms that lie between its two lines. Lines that meet a cross in the wrong
    /// order make it list arms that are taken, so such a picture shows no position.
    pub(crate) fn by_arms(&self, walk: Walk) -> Walk {
        let arm = |dart: usize| dart_arms(&self.lines[dart / 4])[dart % 4];
        let (mut corners, mut places, count) = (Vec::new(), Vec::new(), walk.darts.len());
        for (index, &dart) in walk.darts.iter().enumerate() {
            let (spot, arrival) = (walk.corners[index].spot, walk.darts[(index + count - 1) % count] ^ 1);
            let slots = (1..=4).map(|steps| (arm(arrival) + 4 - steps) % 4);
            corners.extend(slots.take_while(|&slot| slot != arm(dart)).map(|slot| Corner { spot, slot }));
            places.resize(corners.len(), walk.places[index]);
        }
        Walk { corners, places, ..walk }
    }
}
