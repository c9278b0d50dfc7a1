//! Putting pupils in pairs, so that as few as possible meet again.

use std::collections::BTreeSet;

/// A pupil, or with `None` the place that makes an odd number even.
pub(super) type Entrant = Option<usize>;

pub(super) type Pair = [Entrant; 2];

/// How many pairs a search may try, before it allows one more repeat.
const EFFORT: usize = 20_000;

/// The pairs that have met. To have met `None` is to have been the odd one.
pub(super) struct Meetings(BTreeSet<Pair>);

impl FromIterator<Pair> for Meetings {
    fn from_iter<T: IntoIterator<Item = Pair>>(pairs: T) -> Self {
        Self(pairs.into_iter().flat_map(|[one, other]| [[one, other], [other, one]]).collect())
    }
}

fn entrants(pupils: &[usize]) -> Vec<Entrant> {
    pupils.iter().copied().map(Some).chain((pupils.len() % 2 == 1).then_some(None)).collect()
}

impl Meetings {
    pub(super) fn have_all_met(&self, pupils: &[usize]) -> bool {
        let mut pairs = pupils
            .iter()
            .enumerate()
            .flat_map(|(index, &one)| pupils[..index].iter().map(move |&other| [one, other]));
        pupils.len() > 1 && pairs.all(|pair| self.0.contains(&pair.map(Some)))
    }

    /// Each with the nearest in this order whom they have not met. The odd one comes from the end.
    pub(super) fn pair_in_order(&self, pupils: &[usize]) -> Vec<Pair> {
        let mut order = entrants(pupils);
        order.rotate_right(pupils.len() % 2);
        (0..).find_map(|repeats| self.search(&order, repeats, &mut { EFFORT })).unwrap_or_default()
    }

    /// A turn of the circle method that is all new, which there is until everyone has met, unless the class has changed.
    pub(super) fn pair_in_circle(&self, pupils: &[usize]) -> Vec<Pair> {
        let mut circle = entrants(pupils);
        for _ in 1..circle.len() {
            let pairs: Vec<Pair> =
                (0..circle.len() / 2).map(|seat| [circle[seat], circle[circle.len() - 1 - seat]]).collect();
            if !pairs.iter().any(|pair| self.0.contains(pair)) {
                return pairs;
            }
            circle[1..].rotate_right(1);
        }
        self.pair_in_order(pupils)
    }

    fn search(&self, order: &[Entrant], repeats: usize, effort: &mut usize) -> Option<Vec<Pair>> {
        let Some((&first, rest)) = order.split_first() else { return Some(Vec::new()) };
        for nearness in 0..rest.len() {
            let index = if first.is_some() { nearness } else { rest.len() - 1 - nearness };
            let other = rest[index];
            let Some(repeats) = repeats.checked_sub(self.0.contains(&[first, other]).into()) else {
                continue;
            };
            *effort = effort.checked_sub(1)?;
            if let Some(mut pairs) =
                self.search(&[&rest[..index], &rest[index + 1..]].concat(), repeats, effort)
            {
                pairs.insert(0, [first, other]);
                return Some(pairs);
            }
        }
        None
    }
}
