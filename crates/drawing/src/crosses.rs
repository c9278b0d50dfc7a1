//! The crosses of Brussels Sprouts.
//!
//! A picture holds only which arms each line joins. The free arms are worked out from the lines, evenly spread in the gaps
//! between them, so they follow wherever the lines are eased to and can never lie in the wrong region.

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

impl Cross {
    /// `lines` has the direction of each arm that a line has taken. `length` gives that of a free arm.
    fn new(centre: Vec2, lines: [Option<f64>; 4], length: impl Fn(Vec2) -> f64) -> Self {
        let turns = [0, 1, 2, 3].map(|arm: usize| {
            let back = (0..4).find_map(|steps| Some((steps as f64, lines[(arm + 4 - steps) % 4]?)));
            let on = (1..=4).find_map(|steps| Some((steps as f64, lines[(arm + steps) % 4]?)));
            let Some(((before, from), (after, to))) = back.zip(on) else { return arm as f64 / 4.0 };
            let gap = if before + after == 4.0 { 1.0 } else { (to - from).rem_euclid(1.0) };
            from + gap * before / (before + after)
        });
        let tip = |direction| centre + direction * length(direction);
        let tips = [0, 1, 2, 3].map(|arm| lines[arm].is_none().then(|| tip(heading(turns[arm]))));
        Self { centre, turns, tips }
    }

    /// How far `p` is from its centre or its nearest free arm.
    pub(crate) fn distance(&self, p: Vec2) -> f64 {
        self.tips
            .iter()
            .flatten()
            .map(|&tip| distance(p, [self.centre, tip]))
            .fold(norm(p - self.centre), f64::min)
    }

    /// The length of the core of its shortest free arm.
    pub(crate) fn core(&self) -> f64 {
        self.tips.iter().flatten().map(|&tip| CORE * norm(tip - self.centre)).fold(f64::MAX, f64::min)
    }

    /// The nearest free arm to one who comes from `p`, with no line between.
    pub(crate) fn arm_towards(&self, p: Vec2) -> Option<u8> {
        let towards = turns_of(p - self.centre);
        let neighbour = |hand: f64| {
            let arms = (0..4).map(|arm| ((hand * (self.turns[arm] - towards)).rem_euclid(1.0), arm));
            arms.min_by(|a, b| a.0.total_cmp(&b.0)).filter(|&(_, arm)| self.tips[arm].is_some())
        };
        let nearer = [1.0, -1.0].into_iter().filter_map(neighbour).min_by(|a, b| a.0.total_cmp(&b.0));
        nearer.map(|(_, arm)| arm as u8)
    }

    /// A place on a free arm that `path` cuts through.
    pub(crate) fn cut_by(&self, path: &[Vec2]) -> Option<Vec2> {
        self.tips.iter().flatten().map(|&tip| self.centre.lerp(tip, CORE)).find(|&core| {
            path.windows(2)
                .any(|step| segments_meet([step[0], step[1]].map(round), [self.centre, core].map(round)))
        })
    }
}

impl Picture {
    /// The tips of each spot's free arms. Only in Brussels Sprouts are there any.
    pub fn arms(&self) -> Vec<Vec<Point>> {
        let crosses = if self.rules.brussels { self.crosses(&self.net()) } else { Vec::new() };
        let tips = |cross: &Cross| cross.tips.into_iter().flatten().map(round).collect();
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
        let darts =
            self.strands().flat_map(|([from, to], path)| [(from, path[1]), (to, path[path.len() - 2])]);
        for ((spot, first), arm) in darts.zip(self.dart_arms()) {
            lines[spot][usize::from(arm)] = Some(turns_of(float(first) - float(self.spots[spot])));
        }
        let (full, mut found) = (ARM * self.spacing().dead, Vec::new());
        let cross = |(spot, lines)| {
            let centre = float(self.spots[spot]);
            net.grid.near(centre, full / TO_CROSS, &mut found);
            let near = found.iter().map(|&segment| segment as usize);
            let near = near.filter(|&segment| !net.segments[segment].contains(&spot));
            let longest = full.min(TO_LINE * to_edge(centre, float(self.sheet.size())));
            Cross::new(centre, lines, |direction| {
                let limit = |[a, b]: [Vec2; 2]| {
                    let [side_a, side_b] = [a, b].map(|end| direction.cross(end - centre));
                    let ahead = direction.dot(a.lerp(b, side_a / (side_a - side_b)) - centre);
                    match a == b {
                        true => TO_CROSS * norm(a - centre),
                        false if side_a * side_b <= 0.0 && ahead > 0.0 => TO_LINE * ahead,
                        false => full,
                    }
                };
                near.clone().map(|segment| limit(net.ends(segment).map(float))).fold(longest, f64::min)
            })
        };
        lines.into_iter().enumerate().map(cross).collect()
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
