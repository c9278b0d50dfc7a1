//! Draws random games, and prints their gaps and the time a move takes, as a Markdown table.
//!
//! A game's gap is the least distance between two of its parts (spots, and lines from spot to spot) or to
//! the sheet's edge, in thousandths of the short side. It is looked for up to 30, and leaves out what is
//! within 30 of a spot that both parts share.

use std::collections::HashMap;
use std::time::Instant;

use kurbo::{Line, ParamCurveNearest, Point};
use sprouts_drawing::{Picture, Sheet};
use sprouts_rules::{Dice, Position, Rules, Variations};

const REACH: f64 = 30.0;

fn main() {
    let varied = |change: fn(&mut Variations)| {
        let mut variations = Variations::standard(5);
        change(&mut variations);
        variations
    };
    let standard = |spots, games| (format!("{spots} spots"), Variations::standard(spots), games);
    let rows = (1..=12)
        .map(|spots| standard(spots, 200))
        .chain([20, 30, 40].map(|spots| standard(spots, 20)))
        .chain([
            standard(100, 2),
            ("5 spots, crossing".into(), varied(|v| v.crossing = true), 50),
            ("5 spots, four-line starts".into(), varied(|v| v.start_lines = 4), 50),
            ("5 spots, four lines".into(), varied(|v| (v.start_lines, v.new_lines) = (4, 4)), 50),
        ]);
    let wanted = std::env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    println!(
        "| Start | Games | Least gap | Median gap | Median move, ms | 99th percentile, ms |\n|---|---|---|---|---|---|"
    );
    for (name, variations, games) in rows.filter(|(name, ..)| name.starts_with(&wanted)) {
        let (rules, mut dice, mut times) = (Rules::new(variations).unwrap(), Dice::new(0), Vec::new());
        let mut gaps: Vec<f64> = (0..games).map(|_| least_gap(&play(rules, &mut dice, &mut times))).collect();
        let [least, median] = [0, 50].map(|percent| percentile(&mut gaps, percent));
        let [usual, slow] = [50, 99].map(|percent| percentile(&mut times, percent));
        println!("| {name} | {games} | {least:.1} | {median:.1} | {usual:.0} | {slow:.0} |");
    }
}

fn percentile(values: &mut [f64], percent: usize) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() * percent / 100]
}

/// Plays the game that `sprouts selfplay` would, and notes how long each move takes to draw.
fn play(rules: Rules, dice: &mut Dice, times: &mut Vec<f64>) -> Picture {
    let (mut for_moves, mut position) = (dice.fork(), Position::start(rules));
    let mut picture = Picture::scatter(rules, Sheet::shaped(1.4), &mut dice.fork());
    while let Some(next) = position.sample_move(&mut for_moves) {
        let began = Instant::now();
        picture = picture.after(&position, &next).unwrap();
        times.push(began.elapsed().as_secs_f64() * 1000.0);
        position.play(&next).unwrap();
    }
    picture
}

fn least_gap(picture: &Picture) -> f64 {
    let place = |&[x, y]: &[i32; 2]| Point::new(f64::from(x) / 1000.0, f64::from(y) / 1000.0);
    let spots = picture.spots().iter().map(|spot| vec![place(spot); 2]);
    let halves =
        picture.lines().iter().flat_map(|line| [&line.path[..=line.middle], &line.path[line.middle..]]);
    let parts: Vec<Vec<Point>> = spots.chain(halves.map(|half| half.iter().map(place).collect())).collect();
    let ends = |part: usize| [parts[part][0], parts[part][parts[part].len() - 1]];

    let cell = |value: f64| (value / REACH) as i32;
    let mut cells: HashMap<_, Vec<(usize, Line)>> = HashMap::new();
    for (part, pair) in
        parts.iter().enumerate().flat_map(|(part, path)| path.windows(2).map(move |pair| (part, pair)))
    {
        let near = kurbo::Rect::from_points(pair[0], pair[1]).inflate(REACH, REACH);
        for key in
            (cell(near.x0)..=cell(near.x1)).flat_map(|x| (cell(near.y0)..=cell(near.y1)).map(move |y| (x, y)))
        {
            cells.entry(key).or_default().push((part, Line::new(pair[0], pair[1])));
        }
    }
    let (corner, mut gap) = (place(&picture.sheet().size()), REACH);
    for (part, &p) in parts.iter().enumerate().flat_map(|(part, path)| path.iter().map(move |p| (part, p))) {
        gap = gap.min(p.x).min(p.y).min(corner.x - p.x).min(corner.y - p.y);
        for &(other, segment) in &cells[&(cell(p.x), cell(p.y))] {
            let may_cross = picture.rules().crossing && part.min(other) >= picture.spots().len();
            let at_joint = ends(part).iter().any(|end| ends(other).contains(end) && end.distance(p) < REACH);
            if other != part && !may_cross && !at_joint {
                gap = gap.min(segment.nearest(p, 0.0).distance_sq.sqrt());
            }
        }
    }
    gap
}
