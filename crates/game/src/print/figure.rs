//! One picture as SVG elements, drawn as the page draws it.

use std::fmt::Write;

use sprouts_drawing::Point;

use super::look::Look;
use super::svg::INK;
use crate::model::{Game, Node};

const SOFT: &str = "#68645a";
const PENCIL: &str = "#55534d";
const PLAYERS: [&str; 6] = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9"];

/// A speck for each life, on a spot of radius 10.
const SPECKS: [&[[f64; 2]]; 5] = [
    &[],
    &[[0.0, 0.0]],
    &[[-3.6, 0.0], [3.6, 0.0]],
    &[[0.0, -4.2], [-3.7, 2.3], [3.7, 2.3]],
    &[[-3.2, -3.2], [3.2, -3.2], [-3.2, 3.2], [3.2, 3.2]],
];

pub(super) struct Figure<'a> {
    pub(super) game: &'a Game,
    pub(super) node: Node,
    pub(super) look: Look,
    /// Pixels to a unit of the sheet.
    pub(super) scale: f64,
    /// One of a handout's: it has a frame, its last line stands out, and dots that no longer matter have no number.
    pub(super) is_step: bool,
}

impl Figure<'_> {
    pub(super) fn svg(&self, [left, top]: [f64; 2]) -> String {
        let (picture, position, scale) =
            (self.game.picture_at(self.node), self.game.position_at(self.node), self.scale);
        let radius = (1.25 * f64::from(picture.spot_radius()) * scale).clamp(2.2, 13.0);
        let mut svg = format!("<g transform=\"translate({left:.1} {top:.1})\">\n");
        if self.is_step {
            let [width, height] = picture.sheet().size().map(|side| f64::from(side) * scale);
            let _ = writeln!(
                svg,
                "<rect width=\"{width:.1}\" height=\"{height:.1}\" rx=\"6\" fill=\"none\" stroke=\"#ccc5b4\"/>"
            );
        }
        let width = (0.3 * radius).max(0.8) / scale;
        let _ = writeln!(
            svg,
            "<g transform=\"scale({scale:.9})\" fill=\"none\" stroke-width=\"{width:.0}\" stroke-linecap=\"round\" stroke-linejoin=\"round\">"
        );
        for (index, ink) in picture.ink().iter().enumerate() {
            let colour = if self.look.coloured {
                PLAYERS[(self.game.first + index) % self.game.seats.len()]
            } else {
                PENCIL
            };
            let is_new = self.is_step && index + 1 == picture.lines().len();
            let bold = if is_new { format!(" stroke-width=\"{:.0}\"", 2.2 * width) } else { String::new() };
            let _ = writeln!(svg, "<path d=\"{ink}\" stroke=\"{colour}\"{bold}/>");
        }
        svg += "</g>\n";

        let (size, mut numbers, mut taken) =
            ((1.6 * radius).clamp(6.5, 15.0).min(radius + 4.0), String::new(), Vec::new());
        for (spot, &at) in position.spots().zip(picture.spots()) {
            let ([x, y], lives) = (at.map(|value| f64::from(value) * scale), position.lives(spot));
            let _ = writeln!(
                svg,
                "<g transform=\"translate({x:.1} {y:.1}) scale({:.2})\">{}</g>",
                radius / 10.0,
                dot(lives, position.reach(spot).is_empty())
            );
            let is_end = picture.lines().last().is_some_and(|line| line.from == spot || line.to == spot);
            if self.look.numbered && (lives > 0 || is_end || !self.is_step) {
                let out = if lives == 0 { 0.5 * radius } else { radius };
                let distance = (out + 0.8 * size) / scale;
                let [dx, dy] = self.clearest(at, distance, &taken);
                taken.push([at[0] + (dx * distance) as i32, at[1] + (dy * distance) as i32]);
                let wide = 0.3 * size * spot.to_string().len() as f64;
                let (x, y) = (x + dx * (out + wide + 0.25 * size), y + dy * (out + 0.6 * size) + 0.35 * size);
                let _ = writeln!(
                    numbers,
                    "<text x=\"{x:.1}\" y=\"{y:.1}\" fill=\"{}\">{spot}</text>",
                    if lives == 0 { SOFT } else { INK }
                );
            }
        }
        let halo = format!(
            "stroke=\"#fff\" stroke-width=\"{:.1}\" stroke-linejoin=\"round\" paint-order=\"stroke\"",
            0.25 * size
        );
        svg + &format!("<g font-size=\"{size:.1}\" text-anchor=\"middle\" {halo}>\n{numbers}</g>\n</g>\n")
    }

    /// The direction from a spot in which a number at this distance is furthest from lines, spots and the numbers at `taken`.
    fn clearest(&self, spot: Point, distance: f64, taken: &[Point]) -> [f64; 2] {
        const SLANT: f64 = std::f64::consts::FRAC_1_SQRT_2;
        let picture = self.game.picture_at(self.node);
        let offset = |p: &Point| [0, 1].map(|axis| f64::from(p[axis] - spot[axis]) / distance);
        let lines = picture.lines().iter().flat_map(|line| line.path.iter()).map(|p| (p, 1.0));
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

/// A spot of radius 10.
fn dot(lives: u8, is_stranded: bool) -> String {
    let (body, speck) = match (lives, is_stranded) {
        (0, _) => (format!("r=\"4.6\" fill=\"{SOFT}\""), ""),
        (_, true) => (format!("r=\"7.8\" fill=\"#fff\" stroke=\"{SOFT}\" stroke-width=\"2\""), SOFT),
        _ => ("r=\"10\"".into(), "#fff"),
    };
    let specks = SPECKS[usize::from(lives)]
        .iter()
        .map(|[x, y]| format!("<circle cx=\"{x}\" cy=\"{y}\" r=\"2.2\" fill=\"{speck}\"/>"));
    format!("<circle {body}/>{}", specks.collect::<String>())
}
