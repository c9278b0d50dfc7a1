//! Easing a picture apart without changing what it shows.
//!
//! Lines are elastic rods that repel each other (`forces`). Only the parts near a crowded place are
//! *warm* and may move (`contacts`), and points come and go to keep their spacing even (`remesh`).

mod aims;
mod contacts;
mod forces;
mod remesh;
mod rods;

use kurbo::Vec2;
use sprouts_rules::{Position, Spot};

use crate::Picture;

use contacts::{Contacts, Search};
pub(crate) use remesh::FEWEST_IN_LOOP;
use rods::Rods;

/// Steps between one search for contacts and the next.
const STEPS_PER_ROUND: usize = 6;

/// The most frames in an animation.
const MAX_FRAMES: usize = 24;

/// The most points in all frames together, so that a large picture's animation stays light.
const MAX_FRAME_POINTS: usize = 60_000;

/// A crowded picture has been eased enough when every warm gap has this share of what it wants.
const EASED: f64 = 0.8;

/// Lines with under this share of the gap that they want run together on the screen.
const CRAMPED: f64 = 0.06;

#[derive(Clone, Copy, PartialEq)]
enum Aim {
    /// Move what is crowded, until it is not.
    Ease,
    /// Move everything, until it settles.
    Tidy,
}

impl Picture {
    /// Eases crowded places apart, and returns the frames of the motion, the new picture last.
    /// There are none if nothing is crowded. Every frame shows the same position as this picture.
    pub fn ease_apart(&self) -> Vec<Picture> {
        self.relax(Aim::Ease)
    }

    /// Like [`ease_apart`](Self::ease_apart), but smooths and spaces out the whole picture.
    pub fn tidy(&self) -> Vec<Picture> {
        self.relax(Aim::Tidy)
    }

    /// For each spot, the width of the gap in which a line has to reach it, up to a comfortable width.
    pub fn gaps_at_spots(&self, position: &Position) -> Vec<i32> {
        let rods = Rods::of(self);
        let gap = |spot: Spot| if position.lives(spot) > 0 { rods.gap_at(spot.index()) as i32 } else { 0 };
        position.spots().take(self.spots.len()).map(gap).collect()
    }

    /// The former name of [`ease_apart`](Self::ease_apart).
    #[deprecated(note = "renamed to `ease_apart`")]
    pub fn make_room(&self) -> Vec<Picture> {
        self.ease_apart()
    }

    /// The former name of [`gaps_at_spots`](Self::gaps_at_spots).
    #[deprecated(note = "renamed to `gaps_at_spots`")]
    pub fn room_at_spots(&self, position: &Position) -> Vec<i32> {
        self.gaps_at_spots(position)
    }

    fn relax(&self, aim: Aim) -> Vec<Picture> {
        let mut rods = Rods::of(self);
        if aim == Aim::Tidy {
            rods.warmth.fill(1.0);
        }
        let mut history = Vec::new();
        let mut work = 0;
        // The budget counts work and not time, so that a picture comes out the same everywhere.
        let budget =
            (160_000 * self.rules.spots).clamp(2_000_000, 14_000_000) * if aim == Aim::Tidy { 3 } else { 1 };
        for round in 0..if aim == Aim::Tidy { 150 } else { 60 } {
            let contacts =
                Contacts::find(&mut rods, if round == 0 { Search::Everywhere } else { Search::NearWarmth });
            let is_eased = aim == Aim::Ease && contacts.tightest >= EASED;
            if is_eased || work > budget {
                break;
            }
            let mut moved = 0.0f64;
            for _ in 0..STEPS_PER_ROUND {
                moved = moved.max(forces::step(&mut rods, &contacts, forces::SETTLING));
                // The first steps are the fastest, and need the most frames.
                if round < 3 {
                    history.push(rods.outline());
                }
            }
            history.push(rods.outline());
            work += STEPS_PER_ROUND * contacts.len() + 40 * rods.places.len();
            if round >= 3 && moved < 0.004 * rods.spacing.dead && contacts.tightest > CRAMPED {
                break;
            }
            remesh::even_out(&mut rods);
        }
        self.frames(&history)
    }

    /// A few of the steps as pictures. Rounding could spoil one, so each is checked.
    fn frames(&self, history: &[rods::Outline]) -> Vec<Picture> {
        if history.is_empty() {
            return Vec::new();
        }
        let before = self.regions();
        let checked =
            |outline: &rods::Outline| outline.picture(self).filter(|frame| frame.regions() == before);
        let Some((end, last)) =
            history.iter().enumerate().rev().find_map(|(i, outline)| Some((i, checked(outline)?)))
        else {
            return Vec::new();
        };
        let points: usize = last.strands().map(|(_, path)| path.len()).sum();
        let count = (MAX_FRAME_POINTS / points.max(1)).clamp(6, MAX_FRAMES).min(end + 1);
        let early = (1..count).filter_map(|frame| checked(&history[frame * (end + 1) / count - 1]));
        early.chain([last]).collect()
    }
}

/// Pulls a rough route taut and smooth, into the middle of the space there is. Nothing else moves.
/// Also says whether it is too cramped to be told from its neighbours. One whose ends are the tips of arms of `crosses` runs
/// on from those with no kink.
pub(crate) fn settle_route(
    picture: &Picture,
    ends: [Spot; 2],
    route: &[Vec2],
    crosses: Option<[Spot; 2]>,
) -> (Vec<Vec2>, bool) {
    let mut rods = Rods::of(picture);
    let [from, to] = crosses.unwrap_or(ends);
    rods.add_route(ends, route, (from == to).then_some(from));
    rods.runs_on = crosses.is_some();
    let (step, mut tightest) = (rods.spacing.step, 0.0);
    // Long bends straighten slowly with many points, so the first rounds use few.
    for (coarseness, rounds, weights) in
        [(4.0, 7, forces::TIGHTENING), (2.0, 5, forces::ROUTING), (1.0, 14, forces::ROUTING)]
    {
        rods.spacing.step = coarseness * step;
        for round in 0..rounds {
            remesh::even_out(&mut rods);
            let contacts = Contacts::find(&mut rods, Search::Frozen);
            let steps = (0..STEPS_PER_ROUND).map(|_| forces::step(&mut rods, &contacts, weights));
            let moved = steps.fold(0.0, f64::max);
            tightest = contacts.tightest;
            if coarseness == 1.0 && round >= 2 && moved < 0.02 * rods.spacing.dead && tightest > CRAMPED {
                break;
            }
        }
    }
    (rods.last_strand(), tightest <= CRAMPED)
}
