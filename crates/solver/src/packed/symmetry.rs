//! Ways to turn and mirror the boundaries of a land that leave it as it is. Over a quarter of all moves are the image
//! of an earlier one. Not every symmetry is found, which only costs time.

use super::parent::Parent;

/// Larger lands are too rare to matter.
const MAX_CELLS: usize = 128;

/// The corner that each corner goes to, on its own boundary.
type Images = [u8; MAX_CELLS];

const IDENTITY: Images = {
    let (mut images, mut cell) = ([0; MAX_CELLS], 0);
    while cell < MAX_CELLS {
        images[cell] = cell as u8;
        cell += 1;
    }
    images
};

/// What has been settled, a bit for each walk or region. A boundary of under three corners is its own mirror image,
/// so it leaves its region open.
#[derive(Clone, Copy, Default)]
struct Settled {
    walks: u64,
    upright: u64,
    mirrored: u64,
}

#[derive(Clone, Copy)]
struct Symmetry {
    images: Images,
    settled: Settled,
}

/// How a line between two corners compares with its images.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Standing {
    /// One of them comes before it.
    Copy,
    /// One is the line itself, with its sides swapped.
    Balanced,
    First,
}

#[derive(Default)]
pub(super) struct Symmetries(Vec<Symmetry>);

impl Symmetries {
    pub(super) fn find(&mut self, parent: &Parent) {
        self.0.clear();
        if !parent.is_standard || usize::from(parent.lone) + 2 > MAX_CELLS {
            return;
        }
        let walks = (0..parent.walk_of[parent.lone]).map(|walk| parent.walks[walk]);
        for walk in walks.filter(|walk| walk.len() > 1) {
            for image in walk.corners().filter(|&image| fits(parent, walk.start, image)) {
                for step in [1, walk.len() - 1].into_iter().take(usize::from(walk.len()) - 1) {
                    let second = walk.start + (image - walk.start + step) % walk.len();
                    let is_known = |known: &Symmetry| {
                        [known.image(walk.start), known.image(walk.start + 1)] == [image, second]
                    };
                    if (image, step) != (walk.start, 1)
                        && fits(parent, walk.start + 1, second)
                        && !self.0.iter().any(is_known)
                    {
                        let mut symmetry = Symmetry { images: IDENTITY, settled: Settled::default() };
                        if symmetry.extend(parent, walk.start, image, step > 1) {
                            self.0.push(symmetry);
                        }
                    }
                }
            }
        }
    }

    /// `from` must not come after `to`.
    #[inline]
    pub(super) fn standing(&self, region: u16, from: u16, to: u16) -> Standing {
        let mut standing = Standing::First;
        for symmetry in &self.0 {
            let (a, b) = (symmetry.image(from), symmetry.image(to));
            if (a.min(b), a.max(b)) < (from, to) {
                return Standing::Copy;
            }
            let is_mirrored = symmetry.settled.mirrored >> (region % 64) & 1 == 1;
            if from != to && (a, b) == if is_mirrored { (from, to) } else { (to, from) } {
                standing = Standing::Balanced;
            }
        }
        standing
    }
}

/// Whether two corners look the same, and have their twins on one boundary.
fn fits(parent: &Parent, corner: u16, image: u16) -> bool {
    let [twin, its_twin] = [corner, image].map(|corner| parent.twins[corner]);
    (parent.kind(corner) == parent.kind(image))
        & (parent.walk_of[twin] == parent.walk_of[its_twin])
        & ((twin == corner) == (its_twin == image))
}

impl Symmetry {
    fn image(&self, corner: u16) -> u16 {
        self.images[usize::from(corner) % MAX_CELLS].into()
    }

    /// Takes `corner` to `image`, and follows all that this forces. If that fails, nothing has changed.
    fn extend(&mut self, parent: &Parent, corner: u16, image: u16, is_mirrored: bool) -> bool {
        let before = self.settled;
        let holds = self.follow(parent, corner, image, is_mirrored);
        if !holds {
            for walk in super::members(self.settled.walks & !before.walks) {
                parent.walks[walk]
                    .corners()
                    .for_each(|corner| self.images[usize::from(corner) % MAX_CELLS] = corner as u8);
            }
            self.settled = before;
        }
        holds
    }

    fn is_settled(&self, walk: u16) -> bool {
        self.settled.walks >> (walk % 64) & 1 == 1
    }

    fn follow(&mut self, parent: &Parent, mut corner: u16, mut image: u16, is_mirrored: bool) -> bool {
        let (walk, Settled { walks, upright, mirrored }) = (parent.walk(corner), &mut self.settled);
        *walks |= 1 << (parent.walk_of[corner] % 64);
        *(if is_mirrored { &mut *mirrored } else { &mut *upright }) |=
            u64::from(walk.len() > 2) << (walk.region % 64);
        if *upright & *mirrored != 0 {
            return false;
        }
        let next = |corner: u16| if corner + 1 == walk.end { walk.start } else { corner + 1 };
        for _ in walk.corners() {
            if !fits(parent, corner, image) {
                return false;
            }
            self.images[usize::from(corner) % MAX_CELLS] = image as u8;
            let back = if image == walk.start { walk.end - 1 } else { image - 1 };
            (corner, image) = (next(corner), if is_mirrored { back } else { next(image) });
        }
        let twins_follow = walk.corners().all(|corner| {
            let (twin, image) = (parent.twins[corner], parent.twins[self.image(corner)]);
            if self.is_settled(parent.walk_of[twin]) {
                return self.image(twin) == image;
            }
            self.extend(parent, twin, image, false)
                || (parent.walk(twin).len() > 2 && self.extend(parent, twin, image, true))
        });
        let mut neighbours = parent.regions[usize::from(walk.region)].walks();
        twins_follow
            && (!is_mirrored
                || neighbours.all(|other| {
                    let its = parent.walks[other];
                    its.len() <= 2
                        || self.is_settled(other)
                        || its.corners().any(|image| self.extend(parent, its.start, image, true))
                }))
    }
}
