//! A picture for a list or a wall of boards, where nobody draws.

use serde::{Deserialize, Serialize};
use sprouts_drawing::{Picture, Point};
use sprouts_rules::Position;

/// It needs only this coarse a unit.
const UNIT: i32 = 1_000;

#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "messages.ts"))]
pub(crate) struct Thumbnail {
    size: [i32; 2],
    /// Path data for the lines of each seat, and last for those that the game began with and for free arms.
    ink: Vec<String>,
    /// Each with its lives.
    spots: Vec<(Point, u8)>,
    spot_radius: i32,
}

impl Thumbnail {
    /// The picture of a game that seat `first` began.
    pub(crate) fn of(picture: &Picture, position: &Position, first: usize) -> Self {
        let (small, players) = (|point: Point| point.map(|value| value / UNIT), position.rules().players);
        let given = picture.given().lines.iter().map(|line| (players, &line.path));
        let drawn = picture.lines().iter().zip(first..).map(|(line, turn)| (turn % players, &line.path));
        let mut ink = vec![String::new(); players + 1];
        let mut draw = |seat: usize, path: &[Point]| {
            ink[seat].push('M');
            path.iter().map(|&point| small(point)).for_each(|[x, y]| ink[seat] += &format!("{x} {y} "));
        };
        given.chain(drawn).for_each(|(seat, path)| draw(seat, path));
        // A cross shows its lives as arms.
        for (&at, tips) in picture.spots().iter().zip(picture.arms()) {
            tips.into_iter().for_each(|tip| draw(players, &[at, tip]));
        }
        let specks = |spot| if position.rules().brussels { 0 } else { position.lives(spot) };
        let spots = position.spots().zip(picture.spots()).map(|(spot, &at)| (small(at), specks(spot)));
        Self {
            size: small(picture.sheet().size()),
            ink,
            spots: spots.collect(),
            spot_radius: picture.spot_radius() / UNIT,
        }
    }
}
