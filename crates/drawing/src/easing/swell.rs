//! Making space deep inside a picture. Pushes pass from line to line too slowly to move dozens of them, so all are moved at once.

use kurbo::Vec2;

use super::contacts::Contacts;
use super::rods::Rods;
use crate::Picture;

/// A picture is deep if a straight way across it meets more lines than this.
const DEEP: i32 = 24;

/// It swells round a gap that has under this share of what it wants.
const PINCHED: f64 = 0.45;

/// How far all is pushed, and within what distance of the centre less, in dead spacings. A move takes about as much as
/// this push gives. With more, the old lines would be crowded to the edge.
const PUSH: f64 = 0.8;
const CORE: f64 = 3.0;

/// Where the picture needs to swell, if it does.
pub(super) fn centre(picture: &Picture, contacts: &Contacts) -> Option<Vec2> {
    let (share, at) = contacts.pinch?;
    (share < PINCHED && picture.most_lines().iter().any(|&lines| lines > DEEP)).then_some(at)
}

/// Moves everything away from `centre`, and then shrinks and shifts it as far as it must to stay `margin` inside the sheet.
/// This bends long segments less than their neighbours, so it could make a crossing.
pub(super) fn swell(rods: &mut Rods, centre: Vec2, margin: f64) {
    let (push, core) = (PUSH * rods.spacing.dead, CORE * rods.spacing.dead);
    for place in &mut rods.places {
        let out = *place - centre;
        *place += out * (push / (out.hypot2() + core * core).sqrt());
    }
    let axes: [fn(&mut Vec2) -> &mut f64; 2] = [|p| &mut p.x, |p| &mut p.y];
    for axis in axes {
        let (side, mut low, mut high) = (*axis(&mut rods.size), f64::MAX, f64::MIN);
        for value in rods.places.iter_mut().map(axis) {
            (low, high) = (low.min(*value), high.max(*value));
        }
        let span = (high - low).min(side - 2.0 * margin);
        let (start, scale) = (low.max(margin).min(side - margin - span), span / (high - low));
        rods.places.iter_mut().map(axis).for_each(|value| *value = start + (*value - low) * scale);
    }
}
