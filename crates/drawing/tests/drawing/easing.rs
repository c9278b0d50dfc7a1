use sprouts_drawing::{Picture, Sheet};
use sprouts_rules::*;

use crate::paper::{Paper, gap, point};

#[test]
fn an_uncrowded_picture_stays_as_drawn() {
    let mut paper = Paper::with(&[(200., 500.), (800., 500.), (500., 150.)]);
    paper.draw(1, &[(200., 500.), (400., 430.), (600., 560.), (800., 500.)], (500., 500.));
    paper.draw(1, &[(200., 500.), (220., 800.), (750., 820.), (800., 500.)], (500., 810.));
    assert!(paper.picture.ease_apart().is_empty());
    assert!(!paper.picture.tidy().is_empty());
}

#[test]
fn a_crowded_place_opens_and_the_rest_stays() {
    let mut paper =
        Paper::with(&[(100., 200.), (900., 200.), (150., 330.), (850., 330.), (300., 850.), (700., 850.)]);
    paper.draw(5, &[(300., 850.), (500., 800.), (700., 850.)], (500., 800.));
    paper.draw(1, &[(100., 200.), (900., 200.)], (750., 200.));
    paper.draw(3, &[(150., 330.), (400., 200.5), (550., 200.5), (850., 330.)], (270., 270.));
    let before = paper.clone();
    assert!(paper.least_gap() < 1.0);
    paper.ease_apart();
    assert!(paper.least_gap() > 45.0, "{}", paper.least_gap());
    assert_eq!(paper.picture.lines()[0], before.picture.lines()[0]);
    let shift = |(a, b): (&[i32; 2], &[i32; 2])| (a[0] - b[0]).abs().max((a[1] - b[1]).abs());
    assert!(
        paper
            .picture
            .spots()
            .iter()
            .zip(before.picture.spots())
            .all(|pair| shift(pair) < point((70., 0.))[0])
    );
}

#[test]
fn whole_games_keep_their_gaps() {
    for (spots, seeds, least) in [(3, 0..10, 15.0), (8, 0..4, 15.0), (12, 0..4, 15.0), (40, 0..1, 8.0)] {
        for seed in seeds {
            let mut dice = Dice::new(seed);
            let mut paper = Paper::scattered(Variations::standard(spots), &mut dice);
            while let Some(next) = paper.position.sample_move(&mut dice) {
                paper.route(&next);
                paper.ease_apart();
            }
            assert!(paper.least_gap() >= least, "{spots} spots, seed {seed}: {}", paper.least_gap());
        }
    }
}

#[test]
fn hundreds_of_nested_moves_stay_apart() {
    let (mut variations, mut dice) = (Variations::standard(1), Dice::new(770_301));
    (variations.start_lines, variations.new_lines, variations.move_limit) = (4, 4, Some(300));
    let (mut for_moves, mut position) = (dice.fork(), Position::start(Rules::new(variations).unwrap()));
    let mut picture = Picture::scatter(position.rules(), Sheet::shaped(1.4), &mut dice.fork());
    while let Some(next) = position.sample_move(&mut for_moves) {
        picture = picture.after(&position, &next).unwrap();
        position.play(&next).unwrap();
    }
    assert!(position.moves_played() == 300 && picture.shows(&position));
    let (lines, radius) = (picture.lines(), f64::from(picture.spot_radius()) / 1000.0);
    let spots = Vec::from_iter(lines.iter().map(|line| line.path[line.middle]));
    for (index, line) in lines.iter().enumerate() {
        let is_other =
            |&(other, _): &(usize, _)| other != index && ![line.from, line.to].contains(&Spot::at(other + 1));
        let others = Vec::from_iter(spots.iter().copied().enumerate().filter(is_other).map(|(_, spot)| spot));
        assert!(gap(&others, &line.path) > 0.8 * radius, "line {index} runs under a spot");
    }
}

#[test]
fn lines_that_weave_among_a_hundred_dots_do_not_grow_without_end() {
    let (rules, mut dice) = (Rules::standard(100).unwrap(), Dice::new(0));
    // The second game of this seed winds worst. Left to easing alone, it has 15,000 points after 48 moves.
    let [_, _, mut for_moves, mut for_spots] = [(); 4].map(|()| dice.fork());
    let (mut position, mut picture) =
        (Position::start(rules), Picture::scatter(rules, Sheet::shaped(1.4), &mut for_spots));
    for _ in 0..48 {
        let next = position.sample_move(&mut for_moves).unwrap();
        picture = picture.after(&position, &next).unwrap();
        position.play(&next).unwrap();
        assert!(picture.shows(&position));
        assert!(picture.lines().iter().map(|line| line.path.len()).sum::<usize>() < 5_000);
    }
}

#[test]
fn a_picture_does_not_show_another_position() {
    let mut paper = Paper::with(&[(200., 500.), (500., 500.), (800., 500.), (500., 900.)]);
    let start = paper.position.clone();
    paper.draw(1, &[(200., 500.), (600., 350.), (600., 650.), (200., 500.)], (600., 500.));
    assert!(!paper.picture.shows(&start));
    let end = Corner { spot: Spot::at(0), slot: 0 };
    let subsets =
        (0..8).map(|bits| Move::new(end, end, (1..4).filter(|k| bits >> (k - 1) & 1 == 1).map(Spot::at)));
    assert_eq!(subsets.filter(|next| paper.picture.shows(&start.after(next).unwrap())).count(), 1);
}

#[test]
#[allow(deprecated)]
fn the_former_names_still_work() {
    let mut paper = Paper::with(&[(100., 200.), (900., 200.), (150., 330.), (850., 330.)]);
    paper.draw(1, &[(100., 200.), (900., 200.)], (750., 200.));
    paper.draw(3, &[(150., 330.), (400., 200.5), (550., 200.5), (850., 330.)], (270., 270.));
    let Paper { picture, position, .. } = &paper;
    assert!(!picture.ease_apart().is_empty());
    assert_eq!(picture.make_room(), picture.ease_apart());
    assert_eq!(picture.room_at_spots(position), picture.gaps_at_spots(position));
}
