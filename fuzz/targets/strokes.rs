//! Strokes, one after another on one sheet. Each that is accepted gives a picture of the move that it was judged to be.
#![no_main]

use sprouts_drawing::{Picture, Point, Sheet, Stroke};
use sprouts_rules::{Dice, Position, Rules, Spot, Variations};

/// Two spots, a reach and a radius, and the points between.
type Gesture = (u8, u8, i16, i16, Vec<(u8, i16, i16)>);

/// Most points lie near the last one or near a spot, where the hard cases are. A few lie anywhere.
fn point((kind, x, y): (u8, i16, i16), last: Point, spots: &[Point]) -> Point {
    let (origin, scale) = match kind % 8 {
        0..=3 => (last, 1 << (kind % 8)),
        4..=6 => (spots[usize::from(kind / 8) % spots.len()], 1 << (kind % 4)),
        _ => ([0, 0], 1 << (kind / 16 + 1)),
    };
    [origin[0].saturating_add(i32::from(x) * scale), origin[1].saturating_add(i32::from(y) * scale)]
}

libfuzzer_sys::fuzz_target!(|input: (u8, Vec<Gesture>)| {
    let (choice, gestures) = input;
    let mut variations = Variations::standard(usize::from(choice % 4 + 1));
    (variations.crossing, variations.start_lines) = (choice & 12 == 12, 3 + choice / 128);
    variations.brussels = choice & 12 == 4;
    let rules = Rules::new(variations).expect("these rules are allowed");
    let mut position = Position::start(rules);
    let mut picture = Picture::scatter(rules, Sheet::shaped(1.4), &mut Dice::new(0));
    for (from, to, reach, radius, steps) in gestures {
        let spots = picture.spots();
        let [from, to] = [from, to].map(|spot| usize::from(spot) % (spots.len() + 1));
        let mut points = Vec::from_iter(spots.get(from).copied());
        for step in steps {
            points.push(point(step, points.last().copied().unwrap_or_default(), spots));
        }
        points.extend(spots.get(to));
        let stroke = Stroke::new(Spot::at(from), points, 4 * i32::from(reach), radius.into());
        if let Ok(draft) = picture.judge(&position, &stroke) {
            position.play(draft.made()).expect("a judged move is legal");
            picture = draft.finish(None);
            assert!(picture.shows(&position));
        }
    }
});
