use std::error::Error;
use std::fmt::Display;
use std::sync::Arc;

use sprouts_drawing::{
    Draft, Fault, Line, Patch, Picture, PictureError, Point, Refusal, RouteError, Sheet, Stroke,
};
use sprouts_rules::{Corner, Dice, IllegalMove, Move, Position, Rules, Spot};

calls! {
    Draft::made(it: &Draft) -> &Move;
    Draft::line(it: &Draft) -> &Line;
    Draft::making_way(it: &Draft) -> &[Picture];
    Draft::encloses(it: &Draft, spots: &[Spot]) -> Vec<Spot>;
    Draft::finish(it: Draft, at: Option<Point>) -> Picture;
    Draft::ink(it: &Draft) -> String;
    Draft::shading(it: &Draft) -> Option<String>;
    Line::new(from: Spot, to: Spot, path: Arc<[Point]>, middle: usize) -> Line;
    Picture::ink(it: &Picture) -> Vec<String>;
    Picture::shading(it: &Picture) -> Vec<String>;
    Picture::patches['a](it: &Picture, lists: impl IntoIterator<Item = &'a [Corner]>) -> Vec<Patch>;
    Picture::start(rules: Rules, sheet: Sheet, spots: Vec<Point>) -> Result<Picture, PictureError>;
    Picture::new(rules: Rules, sheet: Sheet, spots: Vec<Point>, lines: Vec<Line>)
        -> Result<Picture, PictureError>;
    Picture::rules(it: &Picture) -> Rules;
    Picture::sheet(it: &Picture) -> Sheet;
    Picture::spots(it: &Picture) -> &[Point];
    Picture::lines(it: &Picture) -> &[Line];
    Picture::spot_radius(it: &Picture) -> i32;
    Picture::shows(it: &Picture, position: &Position) -> bool;
    Picture::make_room(it: &Picture) -> Vec<Picture>;
    Picture::tidy(it: &Picture) -> Vec<Picture>;
    Picture::room_at_spots(it: &Picture, position: &Position) -> Vec<i32>;
    Picture::handiest(it: &Picture, position: &Position, next: &Move) -> Move;
    Picture::route(it: &Picture, position: &Position, next: &Move) -> Result<Draft, RouteError>;
    Picture::after(it: &Picture, position: &Position, next: &Move) -> Result<Picture, RouteError>;
    Picture::route_freely(it: &Picture, position: &Position, from: Corner, to: Corner)
        -> Result<Draft, RouteError>;
    Picture::route_around(it: &Picture, position: &Position, draft: &Draft, spot: Spot)
        -> Result<Draft, RouteError>;
    Picture::enlarged(it: &Picture) -> Picture;
    Picture::arranged_for(it: Picture, moves: &[Move]) -> Picture;
    Picture::scatter(rules: Rules, sheet: Sheet, dice: &mut Dice) -> Picture;
    Picture::judge(it: &Picture, position: &Position, stroke: &Stroke) -> Result<Draft, Refusal>;
    Sheet::shaped(aspect: f64) -> Sheet;
    Sheet::sized(size: [i32; 2]) -> Option<Sheet>;
    Sheet::size(it: Sheet) -> [i32; 2];
    Stroke::new(from: Spot, points: Vec<Point>, reach: i32, spot_radius: i32) -> Stroke;
}

constants! {
    Picture::START_GAP: i32;
    Sheet::SHORT_SIDE: i32;
    Stroke::MAX_POINTS: usize;
}

fields! {
    Line { from: Spot, to: Spot, path: Arc<[Point]>, middle: usize }
    Patch { outline: String, label: Point }
    Refusal { fault: Fault, at: Point }
}

variants! {
    PictureError = PictureError::SpotCount { 0: usize, 1: usize }
    PictureError = PictureError::OffSheet { 0: Spot }
    PictureError = PictureError::TooClose { 0: Spot, 1: Spot }
    PictureError = PictureError::BadLine { 0: usize }
    PictureError = PictureError::Touch { 0: Point }
    RouteError = RouteError::Illegal { 0: IllegalMove }
}

implements! {
    Fault: [Error + Display];
    PictureError: [Error + Display];
    Vec<Point>: [AsRef<[[i32; 2]]>];
    Refusal: [Error + Display];
    RouteError: [Error + Display + From<IllegalMove>];
}
