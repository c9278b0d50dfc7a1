//! Some regions of a picture, to be coloured in and labelled.

use kurbo::Vec2;
use sprouts_rules::Corner;

use crate::Picture;
use crate::geometry::{Point, float, norm, round, surrounds, to_edge};
use crate::survey::Survey;

/// Places for a label are tried on a grid of this many by this many in each region.
const TRIES: i32 = 24;

/// Regions that belong together.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Patch {
    /// SVG path data, to be filled by the even-odd rule.
    pub outline: String,
    /// The point inside that has the most space for a label.
    pub label: Point,
}

impl Picture {
    /// A patch for each list of corners, of the regions that they open on. Lines must not cross.
    pub fn patches<'a>(&self, lists: impl IntoIterator<Item = &'a [Corner]>) -> Vec<Patch> {
        let (survey, net) = (Survey::of(self), self.net());
        let (size, enough) = (float(self.sheet.size()), 2.0 * self.spacing().live);
        let patch = |corners: &[Corner]| {
            let faces: Vec<usize> = corners.iter().filter_map(|&corner| survey.face_at(corner)).collect();
            let spots = faces.iter().flat_map(|&face| &survey.faces[face]).flat_map(|walk| &walk.corners);
            let spots: Vec<Vec2> = spots.map(|corner| float(self.spots[corner.spot.index()])).collect();
            let middle = spots.iter().fold(Vec2::ZERO, |sum, &spot| sum + spot / spots.len() as f64);
            // Of the places with space enough, the one nearest to the dots.
            let merit = |p: Vec2| {
                let space = net.clearance(p, enough).min(to_edge(p, size));
                space - 0.03 * norm(p - middle)
            };
            let places =
                faces.iter().flat_map(|&face| self.places_in(&survey, face)).map(|p| (merit(float(p)), p));
            Patch {
                outline: faces.iter().map(|&face| self.face_outline(&survey, face)).collect(),
                label: places.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(round(middle), |(_, p)| p),
            }
        };
        lists.into_iter().map(patch).collect()
    }

    fn places_in<'a>(&self, survey: &'a Survey, face: usize) -> impl Iterator<Item = Point> + use<'a> {
        let (walks, sheet) = (&survey.faces[face], [[0, 0], self.sheet.size()]);
        let rim = if face == 0 { &sheet[..] } else { &walks[0].outline };
        let [xs, ys] = [0, 1].map(|axis| {
            let (low, high) =
                rim.iter().fold((i32::MAX, 0), |(low, high), p| (p[axis].min(low), p[axis].max(high)));
            (1..TRIES).map(move |step| low + (high - low) * step / TRIES)
        });
        let is_inside = move |&p: &Point| {
            walks
                .iter()
                .enumerate()
                .all(|(index, walk)| surrounds(&walk.outline, p) == (face != 0 && index == 0))
        };
        xs.flat_map(move |x| ys.clone().map(move |y| [x, y])).filter(is_inside)
    }
}
