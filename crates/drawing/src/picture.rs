use std::sync::Arc;

use sprouts_rules::{Rules, Spot};

use crate::geometry::{Point, float, norm};
use crate::given::{Given, GivenLine};
use crate::net::Net;

/// The paper: its short side is [`Sheet::SHORT_SIDE`], and its long side at most twice that.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sheet([i32; 2]);

impl Sheet {
    /// The length of every sheet's short side.
    pub const SHORT_SIDE: i32 = 1_000_000;

    /// The sheet nearest to `aspect`, its width over its height.
    pub fn shaped(aspect: f64) -> Self {
        let aspect = if aspect.is_nan() { 1.0 } else { aspect.clamp(0.5, 2.0) };
        let side = |ratio: f64| (f64::from(Self::SHORT_SIDE) * ratio.max(1.0) + 0.5) as i32;
        Self([side(aspect), side(1.0 / aspect)])
    }

    /// The sheet of exactly this width and height, if there is one.
    pub fn sized(size: [i32; 2]) -> Option<Self> {
        let (short, long) = (size[0].min(size[1]), size[0].max(size[1]));
        (short == Self::SHORT_SIDE && long <= 2 * short).then_some(Self(size))
    }

    /// Width and height.
    pub fn size(self) -> [i32; 2] {
        self.0
    }

    /// The nearest point to `p` that is at least `margin` inside the edge.
    pub(crate) fn clamp(self, p: Point, margin: i32) -> Point {
        [0, 1].map(|axis| p[axis].clamp(margin, self.0[axis] - margin))
    }

    pub(crate) fn holds(self, p: Point) -> bool {
        self.clamp(p, 1) == p
    }
}

/// The line of one move.
#[derive(Clone, Debug, Eq)]
#[non_exhaustive]
pub struct Line {
    /// The spot where it starts.
    pub from: Spot,
    /// The spot where it ends.
    pub to: Spot,
    /// Its points, from the centre of `from` to the centre of `to`.
    pub path: Arc<[Point]>,
    /// Which point is the move's new spot. At least one point lies between it and either end.
    pub middle: usize,
    /// In Brussels Sprouts, the arms that it joins.
    pub arms: [u8; 2],
}

impl PartialEq for Line {
    /// A game's pictures share most of their paths, which need not be read.
    fn eq(&self, other: &Self) -> bool {
        let Self { from, to, ref path, middle, arms } = *self;
        (from, to, middle, arms) == (other.from, other.to, other.middle, other.arms)
            && (Arc::ptr_eq(path, &other.path) || *path == other.path)
    }
}

impl Line {
    /// A line that is yet to be checked, by [`Picture::new`].
    pub fn new(from: Spot, to: Spot, path: Arc<[Point]>, middle: usize) -> Self {
        Self { from, to, path, middle, arms: [0; 2] }
    }
}

/// Why spots and lines do not make a picture.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PictureError {
    /// The rules ask for another number of starting spots.
    #[error("the game needs {0} starting dots, not {1}")]
    SpotCount(usize, usize),
    /// A spot is off the sheet.
    #[error("dot {0} is off the paper")]
    OffSheet(Spot),
    /// Two starting spots are too close to tell apart.
    #[error("dots {0} and {1} are too close together")]
    TooClose(Spot, Spot),
    /// The line of this move, counting from 1, is malformed or leaves the sheet.
    #[error("line {0} does not run on the paper between its dots")]
    BadLine(usize),
    /// This line of a set-up, counting from 1, is malformed or leaves the sheet.
    #[error("line {0} of the set-up does not run on the paper between its dots")]
    BadGivenLine(usize),
    /// Things touch that must not.
    #[error("lines or dots touch near ({}, {})", .0[0], .0[1])]
    Touch(Point),
}

/// Spots and lines on a sheet, in which nothing touches that must not.
///
/// Clones share their lines, so keeping the picture of every move is cheap.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    pub(crate) rules: Rules,
    pub(crate) sheet: Sheet,
    pub(crate) spots: Vec<Point>,
    pub(crate) given: Given,
    pub(crate) lines: Vec<Line>,
}

impl Picture {
    /// The least distance between starting spots that are placed by hand.
    pub const START_GAP: i32 = 10_000;

    /// A sheet with starting spots placed by hand.
    pub fn start(rules: Rules, sheet: Sheet, spots: Vec<Point>) -> Result<Self, PictureError> {
        if spots.len() == rules.spots {
            let too_close =
                |&(a, b): &(usize, usize)| norm(float(spots[a]) - float(spots[b])) < Self::START_GAP.into();
            if let Some((a, b)) = (0..spots.len()).flat_map(|b| (0..b).map(move |a| (a, b))).find(too_close) {
                return Err(PictureError::TooClose(Spot::at(a), Spot::at(b)));
            }
        }
        Self::new(rules, sheet, spots, Vec::new())
    }

    /// Checks a picture given by its starting spots and its lines.
    pub fn new(
        rules: Rules,
        sheet: Sheet,
        spots: Vec<Point>,
        lines: Vec<Line>,
    ) -> Result<Self, PictureError> {
        Self::with_given(rules, sheet, spots, Given::default(), lines)
    }

    /// The same for a game that begins from a position.
    #[doc(hidden)]
    pub fn with_given(
        rules: Rules,
        sheet: Sheet,
        mut spots: Vec<Point>,
        mut given: Given,
        lines: Vec<Line>,
    ) -> Result<Self, PictureError> {
        if spots.len() != rules.spots {
            return Err(PictureError::SpotCount(rules.spots, spots.len()));
        } else if given.lives.len() != spots.len() && given != Given::default() {
            return Err(PictureError::SpotCount(rules.spots, given.lives.len()));
        }
        if let Some(index) = spots.iter().position(|&spot| !sheet.holds(spot)) {
            return Err(PictureError::OffSheet(Spot::at(index)));
        }
        let runs = |spots: &[Point], from: Spot, to: Spot, path: &[Point]| {
            spots.get(from.index()) == path.first()
                && spots.get(to.index()) == path.last()
                && path.iter().all(|&point| sheet.holds(point))
                && path.windows(2).all(|pair| pair[0] != pair[1])
        };
        let is_sound = |line: &GivenLine| line.path.len() > 2 && runs(&spots, line.from, line.to, &line.path);
        if let Some(index) = given.lines.iter().position(|line| !is_sound(line)) {
            return Err(PictureError::BadGivenLine(index + 1));
        }
        for (index, Line { from, to, path, middle, arms }) in lines.iter().enumerate() {
            let has_arms = arms.iter().all(|&arm| arm < 4);
            if !(2..path.len().saturating_sub(2)).contains(middle)
                || !has_arms
                || !runs(&spots, *from, *to, path)
            {
                return Err(PictureError::BadLine(index + 1));
            }
            spots.push(path[*middle]);
        }
        if given.lines.is_empty() && given.lives.iter().all(|&lives| lives == rules.start_lines) {
            given = Given::default();
        }
        let picture = Self { rules, sheet, spots, given, lines };
        picture.net().first_touch(rules.crossing).map_or(Ok(picture), |at| Err(PictureError::Touch(at)))
    }

    /// The rule set.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The paper.
    pub fn sheet(&self) -> Sheet {
        self.sheet
    }

    /// The centre of every spot.
    pub fn spots(&self) -> &[Point] {
        &self.spots
    }

    /// The line of every move.
    pub fn lines(&self) -> &[Line] {
        &self.lines
    }

    /// The radius at which spots suit this picture, so that crowded games get smaller ones.
    pub fn spot_radius(&self) -> i32 {
        (0.55 * self.spacing().dead) as i32
    }

    pub(crate) fn net(&self) -> Net {
        Net::new(&self.spots, self.strands())
    }

    /// The lives of each spot, going by its lines.
    pub(crate) fn lives(&self) -> Vec<i32> {
        let mut lives = vec![i32::from(self.rules.start_lines); self.rules.spots];
        lives.iter_mut().zip(&self.given.lives).for_each(|(lives, &given)| *lives = given.into());
        lives.resize(self.spots.len(), i32::from(self.rules.new_lines) - 2);
        self.lines.iter().flat_map(|line| [line.from, line.to]).for_each(|end| lives[end.index()] -= 1);
        lives
    }

    /// The lives that each corner of a spot has the use of.
    pub(crate) fn corner_lives(&self) -> Vec<i32> {
        if self.rules.brussels { vec![1; self.spots.len()] } else { self.lives() }
    }

    /// The stretches of line between spots, each with the spots at its ends: the given lines, and then two for each move.
    pub(crate) fn strands(&self) -> impl Iterator<Item = ([usize; 2], &[Point])> {
        let given =
            self.given.lines.iter().map(|line| ([line.from.index(), line.to.index()], &line.path[..]));
        given.chain(self.lines.iter().zip(self.rules.spots..).flat_map(
            |(Line { from, to, path, middle, .. }, new)| {
                [([from.index(), new], &path[..=*middle]), ([new, to.index()], &path[*middle..])]
            },
        ))
    }

    /// The dart on which the last move's line sets out.
    pub(crate) fn last_dart(&self) -> usize {
        2 * self.given.lines.len() + 4 * (self.lines.len() - 1)
    }

    /// This picture and one more line.
    pub(crate) fn with_line(&self, line: Line) -> Result<Self, PictureError> {
        let lines = self.lines.iter().cloned().chain([line]).collect();
        Self::with_given(
            self.rules,
            self.sheet,
            self.spots[..self.rules.spots].to_vec(),
            self.given.clone(),
            lines,
        )
    }
}
