use sprouts_rules::Rules;

use crate::Given;

/// The distances that a picture aims for. They follow from how many moves the game can have, and stay
/// the same all through it, so that what has settled stays settled.
#[derive(Clone, Copy)]
pub(crate) struct Spacing {
    /// Across a region with no move left: enough to see it.
    pub(crate) dead: f64,
    /// Across a region with a move left: enough to draw through it.
    pub(crate) live: f64,
    /// Between the points of a line.
    pub(crate) step: f64,
}

impl Spacing {
    pub(crate) fn new(rules: Rules, given: &Given, sheet_size: [i32; 2]) -> Self {
        let natural = match &given.lives[..] {
            _ if rules.is_endless() => usize::MAX,
            _ if rules.brussels => 5 * rules.spots,
            [] => usize::from(rules.start_lines) * rules.spots,
            lives => lives.iter().copied().map(usize::from).sum::<usize>() + given.lines.len(),
        };
        let moves = natural.min(rules.move_limit.unwrap_or(usize::MAX)).max(2 * rules.spots);
        let [width, height] = sheet_size.map(f64::from);
        let dead = (0.14 * (width * height / moves as f64).sqrt()).min(42_000.0);
        Self { dead, live: 2.2 * dead, step: dead.min(26_000.0) }
    }
}
