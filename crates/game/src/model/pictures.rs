//! Keeping a long game's pictures in proportion to its moves.
//!
//! In a big game nearly every move shifts every line, so its pictures together would grow with the square of its moves. Only
//! some are kept as they were. Each of the others is the next of those, with the later lines rubbed out.

use super::history::{History, Node};

/// How many points of lines that have moved a history may hold, and how many more for each step.
const FREE_POINTS: usize = 2_000;
const POINTS_PER_STEP: usize = 20;

/// A history of no more steps than this keeps every picture.
const FEW_STEPS: usize = 12;

impl History {
    /// The points that moved in a step. The first step's are not counted, as the start is not here.
    fn moved_in(&self, node: Node) -> usize {
        let step = &self.steps[node - 1];
        self.step(step.after).map_or(0, |before| step.picture.moved_since(&before.picture))
    }

    /// If the step to `node` has moved too much to be kept, lets the pictures before it follow it, back to the last that moved.
    pub(super) fn thin_out(&mut self, node: Node) {
        let steps = self.steps.len();
        let moved = || (1..=steps).map(|node| self.moved_in(node)).sum::<usize>();
        if steps <= FEW_STEPS || self.moved_in(node) == 0 || moved() <= FREE_POINTS + POINTS_PER_STEP * steps
        {
            return;
        }
        let (last, mut earlier) = (self.steps[node - 1].picture.clone(), self.steps[node - 1].after);
        while earlier > 0 {
            let is_last = self.moved_in(earlier) > 0;
            let step = &mut self.steps[earlier - 1];
            step.picture = last.rubbed_back_to(step.picture.lines().len());
            earlier = if is_last { 0 } else { step.after };
        }
    }

    /// Whether the picture at `node` could have followed a later one.
    pub(super) fn may_have_followed(&self, node: Node) -> bool {
        self.steps.len() > FEW_STEPS && self.children(node).next().is_some()
    }
}
