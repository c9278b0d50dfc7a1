//! Choosing how to write a move, so that as little doubt is left as club notation allows.

use std::collections::BTreeSet;

use super::meaning::{self, CHOICES, Reading, layout, others};
use super::written::Written;
use crate::{IllegalMove, Move, Position, Spot};

pub(super) struct Spelling {
    pub(super) written: Written,
    /// The move that a reader takes it for.
    pub(super) as_read: Move,
    /// Whether only our use of `!` settles it.
    pub(super) is_doubtful: bool,
}

/// Spells a move in `position` for a reader who has `as_read`, which is of the same layout.
pub(super) fn spell(
    position: &Position,
    as_read: &Position,
    next: &Move,
    wished: Option<Written>,
) -> Result<Spelling, IllegalMove> {
    let goal = layout(&position.after(next)?);
    let is_meant = |reading: &Reading| as_read.after(&reading.made).is_ok_and(|after| layout(&after) == goal);
    let mut best: Option<(Written, Vec<Reading>, Reading)> = None;
    for written in wished.into_iter().chain(wordings(position, next)) {
        let readings = meaning::readings(as_read, &written, false).unwrap_or_default();
        if best.as_ref().is_none_or(|(_, fewest, _)| readings.len() < fewest.len())
            && let Some(meant) = readings.iter().find(|reading| is_meant(reading)).cloned()
            && best.insert((written, readings, meant)).1.len() == 1
        {
            break;
        }
    }
    let (written, readings, meant) =
        best.expect("a list of all that one side has, with a witness, can mean the move");
    Ok(Spelling {
        is_doubtful: readings.len() > 1,
        written: marked(written, readings, &meant),
        as_read: meant.made,
    })
}

/// `written` with the marks that choose `meant` from `readings`.
pub(super) fn marked(written: Written, mut readings: Vec<Reading>, meant: &Reading) -> Written {
    let marks = CHOICES.map(|choice| {
        let before: BTreeSet<u8> =
            readings.iter().map(choice).filter(|&other| other < choice(meant)).collect();
        readings.retain(|reading| choice(reading) == choice(meant));
        before.len()
    });
    Written { marks, ..written }
}

/// The ways to write a move, plainest first.
fn wordings(position: &Position, next: &Move) -> Vec<Written> {
    let ends @ [from, to] = [next.from.spot, next.to.spot];
    let here =
        others(position, position.region_at(next.from).into_iter().flat_map(|region| region.corners()), ends);
    let regions = meaning::shared_regions(position, ends);
    let around: Vec<_> = regions.iter().map(|region| others(position, region.corners(), ends)).collect();
    let rarest =
        here.into_iter().min_by_key(|spot| around.iter().filter(|spots| spots.contains(spot)).count());
    let witness = rarest.filter(|_| regions.len() > 1);

    let mut wordings = Vec::new();
    for list in lists(position, next) {
        let bare =
            Written { from, new: Spot::at(position.lives.len()), witness: None, to, list, marks: [0; 3] };
        let witnessed = witness.map(|_| Written { witness, ..bare.clone() });
        // With neither a list nor a witness, players take the region that has no other live spot.
        wordings.extend((witness.is_none() || !bare.list.is_empty()).then_some(bare));
        wordings.extend(witnessed);
    }
    wordings
}

/// What each side of a line has to itself, shorter first: the live spots of its own boundary, and the lowest live
/// spot of each other boundary.
fn lists(position: &Position, next: &Move) -> Vec<BTreeSet<Spot>> {
    let Some(arcs) = meaning::arcs(position, next.from, next.to) else { return vec![BTreeSet::new()] };
    let ends = [next.from.spot, next.to.spot];
    let [left, right] = arcs.map(|arc| others(position, arc, ends));
    let mut sides = vec![&left - &right, &right - &left];
    for boundary in position.bystanders(next.from, next.to) {
        sides[usize::from(!next.has_on_left(boundary))]
            .extend(others(position, boundary.0.iter().copied(), ends).first());
    }
    sides.sort_by_key(|side| (side.len(), side.first().copied()));
    sides
}
