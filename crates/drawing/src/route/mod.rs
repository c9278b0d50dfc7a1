//! Drawing a given move.
//!
//! The move's region is cut into triangles (`floor`). Every boundary that must end up on one side is
//! tied to that side by a wall, which never cuts the region in two, so a way through is always left and
//! any way through is right (`maze`). The way found is then pulled taut and smooth.

mod arcs;
mod arms;
mod floor;
mod handy;
mod maze;
mod wish;

use kurbo::Vec2;
use sprouts_rules::{Corner, IllegalMove, Move, Position, Spot};

use crate::easing::{FEWEST_IN_LOOP, settle_route};
use crate::geometry::{length, round, subdivide};
use crate::survey::Survey;
use crate::{Draft, Picture};
use floor::Floor;
use maze::Plan;
use wish::{Side, Wish};

/// How often the picture may be eased apart to let one line through, before it is laid out afresh. Once is enough as a rule,
/// since every step of that widens the narrowest gaps by a share of themselves.
const MAX_EASINGS: usize = 3;

/// After this many easings a cramped line will do: the sheet is simply full.
const FUSSY_EASINGS: usize = 2;

/// Why a move was not drawn.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RouteError {
    /// The move is not legal.
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
    /// No line that was tried read back as the move, as when the picture does not show the position.
    #[error("no way was found to draw the move on this picture")]
    NoWay,
}

impl Picture {
    /// Draws exactly the move `next`. The picture must show `position`.
    pub fn route(&self, position: &Position, next: &Move) -> Result<Draft, RouteError> {
        position.check(next)?;
        let side = |boundary| if next.has_on_left(boundary) { Side::Left } else { Side::Right };
        let bystanders = position.bystanders(next.from(), next.to());
        let wish = Wish { sides: bystanders.into_iter().map(|b| (b.name(), side(b))).collect(), rim: None };
        self.draw(position, next.from(), next.to(), &wish)
    }

    /// The picture after the move `next`: [routed](Self::route), with its new spot at the best place, and eased apart.
    pub fn after(&self, position: &Position, next: &Move) -> Result<Self, RouteError> {
        Ok(self.route(position, next)?.finish(None).eased())
    }

    /// Draws the plainest line between two corners, whichever sides that gives the other boundaries.
    pub fn route_freely(&self, position: &Position, from: Corner, to: Corner) -> Result<Draft, RouteError> {
        position.check(&Move::new(from, to, []))?;
        self.draw(position, from, to, &Wish::default())
    }

    /// Draws `draft`'s move with the boundary that holds `spot` on its other side. The region's outer
    /// edge stays on its side, so a boundary that was outside the line is now shut in.
    pub fn route_around(&self, position: &Position, draft: &Draft, spot: Spot) -> Result<Draft, RouteError> {
        let made = draft.made();
        position.check(made)?;
        let bystanders = position.bystanders(made.from(), made.to());
        if !bystanders.iter().any(|boundary| boundary.holds(spot)) {
            return Err(IllegalMove::NoSide(spot).into());
        }
        let side = |is_left| if is_left { Side::Left } else { Side::Right };
        let sides =
            bystanders.iter().map(|&b| (b.name(), side(made.has_on_left(b) != b.holds(spot)))).collect();
        let rim = draft.inner_face(&Survey::of(&draft.picture)).map(|(_, is_left)| side(!is_left));
        self.draw(position, made.from(), made.to(), &Wish { sides, rim })
    }

    fn draw(&self, position: &Position, from: Corner, to: Corner, wish: &Wish) -> Result<Draft, RouteError> {
        if self.rules != position.rules() || self.spots.len() != position.spots().len() {
            return Err(RouteError::NoWay);
        }
        let mut making_way: Vec<Picture> = Vec::new();
        for easings in 0.. {
            let picture = making_way.last().unwrap_or(self);
            if let Some(drawn) = picture.draw_as_it_is(position, [from, to], wish, easings < FUSSY_EASINGS) {
                return Ok(Draft { making_way, ..drawn });
            } else if easings == MAX_EASINGS {
                break;
            }
            making_way.extend(if easings < FUSSY_EASINGS { picture.ease_apart() } else { picture.tidy() });
        }
        let drawn = self.afresh(&|fresh| {
            let drawn = fresh.draw_as_it_is(position, [from, to], wish, false)?;
            Some(Draft { making_way: vec![fresh.clone()], ..drawn })
        });
        drawn.ok_or(RouteError::NoWay)
    }

    /// One who `is_fussy` takes no cramped line.
    fn draw_as_it_is(
        &self,
        position: &Position,
        [from, to]: [Corner; 2],
        wish: &Wish,
        is_fussy: bool,
    ) -> Option<Draft> {
        let arms = if self.rules.brussels { [from.slot, to.slot] } else { [0; 2] };
        let is_right = |draft: &Draft| {
            let made = draft.made();
            let is_left = |name: &Spot| made.left().contains(name);
            (made.from(), made.to()) == (from, to)
                && wish.sides.iter().all(|(name, side)| is_left(name) == (*side == Side::Left))
        };
        // A loop on an untouched spot makes its move one way round only.
        let draft = |path: &[Vec2]| {
            let points = || path.iter().copied().map(round);
            let draft = |path| Draft::new(self, position, [from.spot, to.spot], arms, path).filter(is_right);
            draft(points().collect()).or_else(|| (from == to).then(|| draft(points().rev().collect()))?)
        };
        if self.rules.crossing {
            return arcs::best_first(self, [from.spot, to.spot]).iter().find_map(|path| draft(path));
        }
        let (path, is_cramped) = match self.rules.brussels {
            true => arms::route(self, [from, to], wish)?,
            false => settle_route(self, [from, to], &self.rough_route(from, to, wish)?, None),
        };
        if is_cramped && is_fussy { None } else { draft(&path) }
    }

    /// The cheapest of a few ways through the region, each found with its walls built differently.
    fn rough_route(&self, from: Corner, to: Corner, wish: &Wish) -> Option<Vec<Vec2>> {
        let survey = Survey::of(self);
        let face = survey.face_at(from)?;
        let floors = Floor::choices(self, &survey.faces[face], face == 0, [from, to], wish);
        let plans: &[Plan] = if wish.sides.is_empty() { &[Plan::First(Side::Left)] } else { &Plan::ALL };
        let ways =
            floors.iter().flat_map(|floor| plans.iter().filter_map(|&plan| maze::solve(floor.clone(), plan)));
        let (_, way) = ways.min_by(|a, b| a.0.total_cmp(&b.0))?;

        // Extra points on the way change nothing, and give even the shortest line space for its spot.
        Some(subdivide(&way, length(&way) / FEWEST_IN_LOOP as f64))
    }
}
