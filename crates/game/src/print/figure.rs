//! One picture, laid out as the page draws it: its lines, its dots and their numbers.

use sprouts_drawing::Point;
use sprouts_rules::Spot;

use super::look::Look;
use crate::model::{Game, Node};

pub(super) const INK: &str = "#2d2c28";
pub(super) const FRAME: &str = "#ccc5b4";
pub(super) const SOFT: &str = "#68645a";
const PENCIL: &str = "#55534d";
const PLAYERS: [&str; 6] = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9"];

/// A speck for each life, on a spot of radius 10.
pub(super) const SPECKS: [&[[f64; 2]]; 5] = [
    &[],
    &[[0.0, 0.0]],
    &[[-3.6, 0.0], [3.6, 0.0]],
    &[[0.0, -4.2], [-3.7, 2.3], [3.7, 2.3]],
    &[[-3.2, -3.2], [3.2, -3.2], [-3.2, 3.2], [3.2, 3.2]],
];

/// What a figure is to show.
pub(super) struct Subject<'a> {
    pub(super) game: &'a Game,
    pub(super) node: Node,
    pub(super) look: Look,
    /// Pixels to a unit of the sheet.
    pub(super) scale: f64,
    /// One of a handout's: it has a frame, its last line stands out, and dots that no longer matter have no number.
    pub(super) is_step: bool,
}

/// Lengths are in pixels, but for those of strokes, which are in units of the sheet.
pub(super) struct Figure {
    /// Pixels to a unit of the sheet.
    pub(super) scale: f64,
    /// The size of its frame, if it has one.
    pub(super) frame: Option<[f64; 2]>,
    pub(super) strokes: Vec<Stroke>,
    pub(super) stroke_width: f64,
    pub(super) dots: Vec<Dot>,
    pub(super) radius: f64,
    pub(super) numbers: Vec<Number>,
    pub(super) number_size: f64,
}

pub(super) struct Stroke {
    /// SVG path data.
    pub(super) ink: String,
    pub(super) colour: &'static str,
    /// Its width, if it stands out.
    pub(super) bold: Option<f64>,
}

pub(super) struct Dot {
    pub(super) at: [f64; 2],
    pub(super) lives: u8,
    /// No move can use it.
    pub(super) is_stranded: bool,
}

pub(super) struct Number {
    /// The middle of its baseline.
    pub(super) at: [f64; 2],
    pub(super) spot: Spot,
    pub(super) colour: &'static str,
}

impl Subject<'_> {
    pub(super) fn figure(&self) -> Figure {
        let (picture, position, scale) =
            (self.game.picture_at(self.node), self.game.position_at(self.node), self.scale);
        let radius = (1.25 * f64::from(picture.spot_radius()) * scale).clamp(2.2, 13.0);
        let stroke_width = (0.3 * radius).max(0.8) / scale;
        let size = (1.6 * radius).clamp(6.5, 15.0).min(radius + 4.0);
        let (mut dots, mut numbers, mut taken) = (Vec::new(), Vec::new(), Vec::new());
        let (arms, mut strokes) = (picture.arms(), self.strokes(stroke_width));
        for (spot, &at) in position.spots().zip(picture.spots()) {
            let ([x, y], lives) = (at.map(|value| f64::from(value) * scale), position.lives(spot));
            for tip in &arms[spot.index()] {
                let ink = format!("M{} {}l{} {}", at[0], at[1], tip[0] - at[0], tip[1] - at[1]);
                strokes.push(Stroke { ink, colour: INK, bold: None });
                taken.push([0, 1].map(|axis| at[axis].midpoint(tip[axis])));
            }
            // A cross shows its lives as arms, and has only a small dot at its centre.
            let specks = if position.rules().brussels { 0 } else { lives };
            dots.push(Dot { at: [x, y], lives: specks, is_stranded: position.reach(spot).is_empty() });
            // A spot that was dead from the start only holds lines together.
            let is_fork = picture.given().lives.get(spot.index()) == Some(&0);
            let is_end = picture.lines().last().is_some_and(|line| line.from == spot || line.to == spot);
            if self.look.numbered && (lives > 0 || is_end || !(self.is_step || is_fork)) {
                let out = if lives == 0 { 0.5 * radius } else { radius };
                let distance = (out + 0.8 * size) / scale;
                let [dx, dy] = self.clearest(at, distance, &taken);
                taken.push([at[0] + (dx * distance) as i32, at[1] + (dy * distance) as i32]);
                let wide = 0.3 * size * spot.to_string().len() as f64;
                let at = [x + dx * (out + wide + 0.25 * size), y + dy * (out + 0.6 * size) + 0.35 * size];
                numbers.push(Number { at, spot, colour: if lives == 0 { SOFT } else { INK } });
            }
        }
        Figure {
            scale,
            frame: self.is_step.then(|| picture.sheet().size().map(|side| f64::from(side) * scale)),
            strokes,
            stroke_width,
            dots,
            radius,
            numbers,
            number_size: size,
        }
    }

    /// The lines, in the order that they are drawn. `width` is that of one which does not stand out.
    fn strokes(&self, width: f64) -> Vec<Stroke> {
        let picture = self.game.picture_at(self.node);
        let of_move = |(index, ink)| {
            let colour = if self.look.coloured {
                PLAYERS[(self.game.first + index) % self.game.seats.len()]
            } else {
                PENCIL
            };
            let is_new = self.is_step && index + 1 == picture.lines().len();
            Stroke { ink, colour, bold: is_new.then_some(2.2 * width) }
        };
        let given = picture.given_ink().into_iter().map(|ink| Stroke { ink, colour: PENCIL, bold: None });
        given.chain(picture.ink().into_iter().enumerate().map(of_move)).collect()
    }

    /// The direction from a spot in which a number at this distance is furthest from lines, spots and the numbers at `taken`.
    fn clearest(&self, spot: Point, distance: f64, taken: &[Point]) -> [f64; 2] {
        const SLANT: f64 = std::f64::consts::FRAC_1_SQRT_2;
        let picture = self.game.picture_at(self.node);
        let offset = |p: &Point| [0, 1].map(|axis| f64::from(p[axis] - spot[axis]) / distance);
        let given = picture.given().lines.iter().map(|line| &line.path);
        let lines = given
            .chain(picture.lines().iter().map(|line| &line.path))
            .flat_map(|path| path.iter())
            .map(|p| (p, 1.0));
        // A number can be read over a line, but not over a dot or another number.
        let things =
            lines.chain(picture.spots().iter().chain(taken).map(|p| (p, 0.15))).filter(|&(&p, _)| p != spot);
        let near: Vec<_> =
            things.map(|(p, share)| (offset(p), share)).filter(|([x, y], _)| x * x + y * y < 16.0).collect();
        let clearance = |&[dx, dy]: &[f64; 2]| {
            near.iter()
                .map(|([x, y], share)| share * ((x - dx) * (x - dx) + (y - dy) * (y - dy)))
                .fold(2.0, f64::min)
        };
        let ways = [
            [0.0, 1.0],
            [-SLANT, SLANT],
            [SLANT, SLANT],
            [-1.0, 0.0],
            [1.0, 0.0],
            [-SLANT, -SLANT],
            [0.0, -1.0],
            [SLANT, -SLANT],
        ];
        ways.into_iter().max_by(|a, b| clearance(a).total_cmp(&clearance(b))).unwrap_or_default()
    }
}
