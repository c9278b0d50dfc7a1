//! Pictures as SVG path data.
//!
//! Each bend of a line is rounded off inside the triangle of its point and the middles of its two
//! segments, but only if no other point is in that triangle. A segment cannot enter the triangle without
//! ending in it, so the curves cross nowhere that the stored lines do not.

use std::fmt::Write;

use crate::geometry::{Point, float, in_triangle, norm, round};
use crate::net::Net;
use crate::survey::Survey;
use crate::{Draft, Picture};

impl Picture {
    /// Smooth SVG path data for each line.
    pub fn ink(&self) -> Vec<String> {
        let net = self.net();
        self.lines.iter().map(|line| curve(&net, &line.path, |index| index == line.middle)).collect()
    }

    /// The same for each line that the game began with.
    #[doc(hidden)]
    pub fn given_ink(&self) -> Vec<String> {
        let net = (!self.given.lines.is_empty()).then(|| self.net());
        net.iter()
            .flat_map(|net| self.given.lines.iter().map(|line| curve(net, &line.path, |_| false)))
            .collect()
    }

    /// SVG path data, to be filled by the even-odd rule, for each region with a move left.
    pub fn shading(&self) -> Vec<String> {
        if self.rules.crossing {
            return Vec::from_iter((self.lives().iter().sum::<i32>() > 1).then(|| self.rim()));
        }
        let survey = Survey::of(self);
        let playable = survey.playable(self);
        (0..playable.len())
            .filter(|&face| playable[face])
            .map(|face| self.face_outline(&survey, face))
            .collect()
    }

    pub(crate) fn face_outline(&self, survey: &Survey, face: usize) -> String {
        let walks = survey.faces[face].iter().map(|walk| polygon(&walk.outline));
        walks.chain((face == 0).then(|| self.rim())).collect()
    }

    fn rim(&self) -> String {
        let [width, height] = self.sheet.size();
        polygon(&[[0, 0], [width, 0], [width, height], [0, height]])
    }
}

impl Draft {
    /// Smooth SVG path data for the line.
    pub fn ink(&self) -> String {
        curve(&self.picture.net(), &self.line().path, |_| false)
    }

    /// SVG path data for the side that the line shuts in, if it splits a region.
    pub fn shading(&self) -> Option<String> {
        Some(polygon(&self.inside()?.first()?.outline))
    }
}

fn polygon(points: &[Point]) -> String {
    let pairs: Vec<String> = points.iter().map(|[x, y]| format!("{x} {y}")).collect();
    format!("M{}Z", pairs.join(" "))
}

fn curve(net: &Net, path: &[Point], is_spot: impl Fn(usize) -> bool) -> String {
    let (mut data, mut pen, mut found) = (format!("M{} {}", path[0][0], path[0][1]), path[0], Vec::new());
    let mut draw = |command: char, points: &[Point]| {
        if points != [pen] {
            data.push(command);
            for [x, y] in points {
                let _ = write!(data, "{} {} ", x - pen[0], y - pen[1]);
            }
            data.pop();
            pen = points[points.len() - 1];
        }
    };
    for (index, bend) in (1..).zip(path.windows(3)) {
        let tip = float(bend[1]);
        let [enter, leave] = [bend[0], bend[2]].map(|end| tip.lerp(float(end), 0.5));
        let reach = norm(enter - tip).max(norm(leave - tip));
        net.grid.near(tip, reach, &mut found);
        let mut others =
            found.iter().flat_map(|&segment| net.ends(segment as usize)).filter(|&p| p != bend[1]);
        if is_spot(index) || others.any(|p| in_triangle(float(p), [enter, tip, leave])) {
            draw('l', &[bend[1]]);
        } else {
            draw('l', &[round(enter)]);
            draw('q', &[bend[1], round(leave)]);
        }
    }
    draw('l', &path[path.len() - 1..]);
    data
}
