use crate::Picture;

/// The share of the way across the sheet that its lines may want for their gaps.
const FULL: f64 = 0.7;

/// This many lines are not counted, as in a small picture easing can move them aside.
const YIELDING: i32 = 12;

/// Lines are counted where they meet a lattice whose rows are 2 to this power apart.
const LATTICE: u32 = 14;

/// The distances that a picture aims for. They follow from how many moves the game can have, and stay
/// the same all through it, so that what has settled stays settled. Only on a full sheet do they shrink.
#[derive(Clone, Copy)]
pub(crate) struct Spacing {
    /// Across a region with no move left: enough to see it.
    pub(crate) dead: f64,
    /// Across a region with a move left: enough to draw through it.
    pub(crate) live: f64,
    /// Between the points of a line where it bends.
    pub(crate) step: f64,
}

impl Picture {
    pub(crate) fn spacing(&self) -> Spacing {
        let rules = self.rules;
        let natural = match &self.given.lives[..] {
            _ if rules.is_endless() => usize::MAX,
            _ if rules.brussels => 5 * rules.spots,
            [] => usize::from(rules.start_lines) * rules.spots,
            lives => lives.iter().copied().map(usize::from).sum::<usize>() + self.given.lines.len(),
        };
        let moves = natural.min(rules.move_limit.unwrap_or(usize::MAX)).max(2 * rules.spots);
        let [width, height] = self.sheet.size().map(f64::from);
        let [across, down] = self.most_lines().map(|lines| f64::from((lines - YIELDING).max(1)));
        let fitting = FULL * (width / across).min(height / down);
        let dead = (0.14 * (width * height / moves as f64).sqrt()).min(42_000.0).min(fitting);
        Spacing { dead, live: 2.2 * dead, step: dead.min(26_000.0) }
    }

    /// The most lines that are met in going straight across the sheet, and down it. At least 1.
    pub(crate) fn most_lines(&self) -> [i32; 2] {
        [1, 0].map(|axis| {
            let mut changes = vec![0; (self.sheet.size()[axis] >> LATTICE) as usize + 1];
            for (_, path) in self.strands().filter(|_| !self.rules.crossing) {
                for pair in path.windows(2) {
                    let [a, b] = [pair[0][axis] >> LATTICE, pair[1][axis] >> LATTICE];
                    changes[a.min(b) as usize] += 1;
                    changes[a.max(b) as usize] -= 1;
                }
            }
            changes.iter().fold((0, 1), |(met, most), change| (met + change, most.max(met + change))).1
        })
    }
}
