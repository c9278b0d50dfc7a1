//! Lines that wind about far more than their position needs.
//!
//! Each line that weaves among many dots must follow the windings of those before it. Easing undoes that only slowly, and
//! the more slowly the more ink there is, so past some point the ink would grow without end.

use crate::Picture;
use crate::survey::Survey;

/// A picture is tangled if more lines than this lie side by side, with so many more for each region that is nested in another.
const SIDE_BY_SIDE: i32 = 64;
const PER_NESTING: i32 = 6;

impl Picture {
    /// A fresh layout of a tangled picture, if that is much plainer.
    pub(crate) fn untangled(&self) -> Option<Self> {
        let most = |picture: &Self| picture.most_lines().into_iter().fold(0, i32::max);
        let now = most(self);
        if now <= SIDE_BY_SIDE || now <= SIDE_BY_SIDE + PER_NESTING * self.nesting() {
            return None;
        }
        self.afresh(&|fresh| (3 * most(fresh) < 2 * now).then(|| fresh.clone()))
    }

    /// The most lines that lie between a region and the sheet's edge.
    fn nesting(&self) -> i32 {
        let Survey { faces, face_of, .. } = Survey::of(self);
        let (mut is_reached, mut order, mut next) = (vec![false; faces.len()], vec![(0, 0)], 0);
        is_reached[0] = true;
        while let Some(&(face, depth)) = order.get(next) {
            for beyond in faces[face].iter().flat_map(|walk| &walk.darts).map(|dart| face_of[dart ^ 1]) {
                if !std::mem::replace(&mut is_reached[beyond], true) {
                    order.push((beyond, depth + 1));
                }
            }
            next += 1;
        }
        order[order.len() - 1].1
    }
}
