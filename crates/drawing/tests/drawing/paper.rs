//! A game on a square sheet, drawn in thousandths of its side: about a pixel each.

use sprouts_drawing::*;
use sprouts_rules::*;

pub(crate) type At = (f64, f64);

pub(crate) fn point((x, y): At) -> Point {
    [(x * 1000.0).round() as i32, (y * 1000.0).round() as i32]
}

/// A path through `corners`, sampled every two thousandths as a hand would be.
pub(crate) fn by_hand(corners: &[At]) -> Vec<At> {
    let steps = corners.windows(2).flat_map(|pair| {
        let ((x, y), (dx, dy)) = (pair[0], (pair[1].0 - pair[0].0, pair[1].1 - pair[0].1));
        let count = (dx.hypot(dy) / 2.0).ceil();
        (1..=count as usize).map(move |step| (x + dx * step as f64 / count, y + dy * step as f64 / count))
    });
    [corners[0]].into_iter().chain(steps).collect()
}

#[derive(Clone)]
pub(crate) struct Paper {
    pub(crate) position: Position,
    pub(crate) picture: Picture,
}

impl Paper {
    pub(crate) fn with(spots: &[At]) -> Self {
        Self::under(Variations::standard(spots.len()), spots)
    }

    pub(crate) fn under(variations: Variations, spots: &[At]) -> Self {
        let rules = Rules::new(variations).unwrap();
        let picture = Picture::start(rules, Sheet::shaped(1.0), spots.iter().copied().map(point).collect());
        Self { position: Position::start(rules), picture: picture.unwrap() }
    }

    pub(crate) fn scattered(variations: Variations, dice: &mut Dice) -> Self {
        let rules = Rules::new(variations).unwrap();
        let sheet = Sheet::shaped([0.5, 1.0, 1.6][dice.below(3)]);
        Self { position: Position::start(rules), picture: Picture::scatter(rules, sheet, dice) }
    }

    pub(crate) fn judge(&self, number: usize, samples: &[At]) -> Result<Draft, Refusal> {
        let points = samples.iter().copied().map(point).collect();
        self.picture.judge(&self.position, &Stroke::new(Spot::at(number - 1), points, 24_000, 10_000))
    }

    pub(crate) fn draw(&mut self, number: usize, corners: &[At], new_spot: At) {
        let draft = self.judge(number, &by_hand(corners)).unwrap();
        self.finish(draft, Some(point(new_spot)));
    }

    pub(crate) fn finish(&mut self, draft: Draft, at: Option<Point>) {
        self.position.play(draft.made()).unwrap();
        self.picture = draft.finish(at);
        assert!(self.picture.shows(&self.position));
    }

    pub(crate) fn route(&mut self, next: &Move) {
        let draft = self.picture.route(&self.position, next).unwrap_or_else(|why| panic!("{next:?}: {why}"));
        assert_eq!(draft.made(), next);
        self.finish(draft, None);
    }

    /// Eases apart, checking every frame.
    pub(crate) fn ease_apart(&mut self) {
        for frame in self.picture.ease_apart() {
            let spots = frame.spots()[..frame.rules().spots].to_vec();
            self.picture = Picture::new(frame.rules(), frame.sheet(), spots, frame.lines().to_vec()).unwrap();
            assert!(self.picture.shows(&self.position));
        }
    }

    /// Draws every distinct move from here, and reads each back. Returns how many there are.
    pub(crate) fn draw_every_move(&self) -> usize {
        self.position.moves().map(|next| self.clone().route(&next)).count()
    }

    /// The least distance from a point of one line to a line that shares no spot with it.
    pub(crate) fn least_gap(&self) -> f64 {
        let (lines, start) = (self.picture.lines(), self.position.rules().spots);
        let spots = |index: usize| [lines[index].from, lines[index].to, Spot::at(start + index)];
        let pairs = (0..lines.len()).flat_map(|a| (0..lines.len()).map(move |b| (a, b)));
        let apart = pairs.filter(|&(a, b)| spots(a).iter().all(|spot| !spots(b).contains(spot)));
        apart.map(|(a, b)| gap(&lines[a].path, &lines[b].path)).fold(f64::MAX, f64::min)
    }
}

/// The least distance from `points` to `path`, in thousandths.
pub(crate) fn gap(points: &[Point], path: &[Point]) -> f64 {
    let distance = |p: Point, pair: &[Point]| {
        let [(x, y), (dx, dy)] =
            [p, pair[1]].map(|q| (f64::from(q[0] - pair[0][0]), f64::from(q[1] - pair[0][1])));
        let t = ((x * dx + y * dy) / (dx * dx + dy * dy)).clamp(0.0, 1.0);
        (x - t * dx).hypot(y - t * dy) / 1000.0
    };
    points.iter().flat_map(|&p| path.windows(2).map(move |pair| distance(p, pair))).fold(f64::MAX, f64::min)
}
