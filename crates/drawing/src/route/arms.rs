//! Lines between crosses. They are routed on a *scaffold*: an ordinary picture in which each free arm is a short line to a
//! spot at its tip. So they leave along their own arms, and keep clear of the others.

use kurbo::Vec2;
use sprouts_rules::{Corner, Rules, Spot, Variations};

use super::wish::Wish;
use crate::crosses::{CORE, Cross};
use crate::easing::settle_route;
use crate::geometry::{float, round, unit};
use crate::{Given, GivenLine, Picture};

/// The line from centre to centre, and whether it is cramped.
pub(super) fn route(picture: &Picture, ends: [Corner; 2], wish: &Wish) -> Option<(Vec<Vec2>, bool)> {
    let crosses = picture.crosses(&picture.net());
    let shown = [0, 1].map(|end| facing(picture, &crosses, ends, end));
    let line = |([from, to], path): ([usize; 2], &[_])| GivenLine {
        from: Spot::at(from),
        to: Spot::at(to),
        path: path.into(),
    };
    let (mut spots, mut lines) = (picture.spots.clone(), Vec::from_iter(picture.strands().map(line)));
    let mut tips = [None; 2];
    for (spot, cross) in crosses.iter().enumerate() {
        for (slot, tip) in (0..).zip(cross.tips).filter_map(|(slot, tip)| Some((slot, tip?))) {
            let end = shown.iter().position(|&arm| arm == Corner { spot: Spot::at(spot), slot });
            let length = if end.is_some() { CORE } else { 1.0 };
            let path = [0.0, 0.5, 1.0].map(|share| round(cross.centre.lerp(tip, share * length)));
            end.into_iter().for_each(|end| tips[end] = Some(Spot::at(spots.len())));
            lines.push(line(([spot, spots.len()], &path)));
            spots.push(path[2]);
        }
    }
    // A limit of as many moves keeps the spacing as it is.
    let moves = picture.rules.move_limit.unwrap_or(usize::MAX).min(5 * picture.rules.spots);
    let mut variations = Variations::from(picture.rules);
    (variations.brussels, variations.move_limit) = (false, Some(moves));
    let (rules, given) = (Rules::new(variations).ok()?, Given { lives: Vec::new(), lines });
    let scaffold = Picture { rules, sheet: picture.sheet, spots, given, lines: Vec::new() };

    let tips = [tips[0]?, tips[1]?];
    let [from, to] = tips.map(|spot| Corner { spot, slot: 0 });
    let (way, is_cramped) = settle_route(
        &scaffold,
        [from, to],
        &scaffold.rough_route(from, to, wish)?,
        Some(ends.map(|arm| arm.spot)),
    );
    let [start, end] = ends.map(|arm| crosses[arm.spot.index()].centre);
    Some(([&[start], &way[..], &[end]].concat(), is_cramped))
}

/// The arm that stands for an end. Those of an untouched cross are alike, so it may as well be the one that faces its way.
#[inline(never)]
fn facing(picture: &Picture, crosses: &[Cross], ends: [Corner; 2], end: usize) -> Corner {
    let (Corner { spot, slot }, other) = (ends[end], ends[1 - end].spot);
    let cross = &crosses[spot.index()];
    let goal = if other == spot { float(picture.sheet.size()) / 2.0 } else { crosses[other.index()].centre };
    let aim = |quarters: u8| {
        let own = ends.iter().filter(|arm| arm.spot == spot);
        let tips = own.filter_map(|arm| cross.tips[usize::from(arm.slot + quarters) % 4]);
        tips.map(|tip| unit(tip - cross.centre).dot(goal - cross.centre)).sum::<f64>()
    };
    let turns = 0..if cross.tips.contains(&None) { 1 } else { 4 };
    Corner { spot, slot: (slot + turns.max_by(|&a, &b| aim(a).total_cmp(&aim(b))).unwrap_or(0)) % 4 }
}
