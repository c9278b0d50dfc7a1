use sprouts_drawing::{Given, GivenLine, Picture, Sheet};
use sprouts_rules::*;

use crate::paper::{At, Paper, gap};

fn corner(number: usize, slot: u8) -> Corner {
    Corner { spot: Spot::at(number - 1), slot }
}

/// Plays on at random, drawing every distinct move of every position on the way.
fn draw_everything(mut paper: Paper, dice: &mut Dice, eases: bool, moves: usize) -> usize {
    let mut drawn = 0;
    for _ in 0..moves {
        drawn += paper.draw_every_move();
        let Some(next) = paper.position.sample_move(dice) else { break };
        paper.route(&next);
        if eases {
            paper.ease_apart();
        }
    }
    drawn
}

fn random_pictures(seeds: std::ops::Range<u64>) -> usize {
    let game = |seed: u64| {
        let (mut variations, mut dice) = (Variations::standard(1 + seed as usize % 6), Dice::new(seed));
        (variations.start_lines, variations.new_lines) =
            [(3, 3), (3, 3), (4, 3), (3, 3), (4, 4)][seed as usize % 5];
        variations.crossing = seed % 11 == 10;
        draw_everything(Paper::scattered(variations, &mut dice), &mut dice, seed % 7 < 4, 20)
    };
    seeds.map(game).sum()
}

#[test]
fn every_distinct_move_is_drawn_in_random_pictures() {
    assert!(random_pictures(0..12) > 2_000);
}

#[test]
#[ignore = "slow: run by `cargo xtask sweep`"]
fn every_distinct_move_is_drawn_in_many_random_pictures() {
    let drawn = random_pictures(12..222);
    println!("{drawn} moves drawn and read back");
    assert!(drawn > 50_000);
}

#[test]
fn loops_nest_as_deep_as_they_go() {
    for (spots, eases) in [(12, true), (12, false), (30, true)] {
        let mut paper = Paper::scattered(Variations::standard(spots), &mut Dice::new(3));
        // Each loop parts the spots used so far from those still untouched.
        for number in 1..=spots {
            paper.route(&Move::new(corner(number, 0), corner(number, 0), (number..spots).map(Spot::at)));
            if eases {
                paper.ease_apart();
            }
        }
        assert_eq!(paper.position.regions().len(), spots + 1);
        assert!(paper.draw_every_move() > 2 * spots);
    }
}

#[test]
fn loops_nest_without_end_on_four_lines() {
    let mut variations = Variations::standard(1);
    (variations.start_lines, variations.new_lines, variations.move_limit) = (4, 4, Some(40));
    let mut paper = Paper::under(variations, &[(500., 500.)]);
    // With no easing, each loop inside the last has half the space, until the picture must give way.
    for number in 1..=40 {
        let loops = [0, 1].map(|slot| Move::new(corner(number, slot), corner(number, slot), []));
        let lives =
            |next: &&Move| paper.position.region_at(next.from()).map(|region| region.corners().count());
        let next = loops.iter().filter(|next| lives(next).is_some()).min_by_key(lives).unwrap();
        paper.route(next);
    }
    assert_eq!(paper.position.ending(), Some(Ending::MoveLimit));
}

#[test]
fn a_picture_that_cannot_be_eased_is_laid_out_afresh() {
    for (rings, is_afresh) in [(8, false), (90, true)] {
        // Squares one unit apart, in a corner of the sheet, round a spot with no space for a loop.
        let square = |ring: i32| {
            [(-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1)]
                .map(|(x, y)| [rings + 1 + x * ring, rings + 1 + y * ring])
        };
        let line = |ring| GivenLine {
            from: Spot::at(ring as usize),
            to: Spot::at(ring as usize),
            path: square(ring).into(),
        };
        let lives = (0..=rings).map(|ring| if ring == 0 { 3 } else { 1 }).collect();
        let (given, spots) = (
            Given { lives, lines: (1..=rings).map(line).collect() },
            (0..=rings).map(|ring| square(ring)[0]),
        );
        let rules = Rules::standard(rings as usize + 1).unwrap();
        let picture =
            Picture::with_given(rules, Sheet::shaped(1.0), spots.collect(), given, Vec::new()).unwrap();
        let mut paper = Paper { position: picture.starting_position().unwrap(), picture };
        let next = Move::new(corner(1, 0), corner(1, 0), []);
        let draft = paper.picture.route(&paper.position, &next).unwrap();
        assert_eq!(draft.line().path[0][0] > 100_000, is_afresh, "{rings} rings");
        assert!(draft.making_way().iter().all(|frame| frame.shows(&paper.position)));
        paper.finish(draft, None);
    }
}

#[test]
fn every_move_is_drawn_through_a_spiral_corridor() {
    let mut paper = Paper::with(&[(540., 500.), (950., 950.), (500., 500.), (60., 60.), (940., 60.)]);
    let coil = (0..=5 * 90).map(|step| {
        let (angle, radius) = (f64::from(step) / 90. * std::f64::consts::TAU, 40. + f64::from(step) / 3.);
        (500. + radius * angle.cos(), 500. + radius * angle.sin())
    });
    paper.draw(1, &coil.chain([(950., 950.)]).collect::<Vec<At>>(), (500., 300.));
    assert!(draw_everything(paper.clone(), &mut Dice::new(1), false, 1) > 50);
    // A second line wound through the corridor leaves two of half the width.
    paper.route(&Move::new(corner(3, 0), corner(4, 0), []));
    assert!(paper.draw_every_move() > 50);
}

#[test]
fn every_move_is_drawn_between_strokes_that_hug() {
    for hug in [3.0, 0.1, 0.002] {
        let mut paper = Paper::with(&[(100., 500.), (900., 500.), (500., 800.), (500., 150.)]);
        paper.draw(1, &[(100., 500.), (900., 500.)], (800., 500.));
        let beside =
            [(100., 500.), (130., 470.), (200., 500. - hug), (700., 500. - hug), (850., 400.), (900., 500.)];
        paper.draw(1, &beside, (165., 485.));
        assert!(gap(&paper.picture.lines()[1].path[25..50], &paper.picture.lines()[0].path) <= hug * 1.1);
        assert!(draw_everything(paper, &mut Dice::new(1), false, 4) > 30);
    }
}

#[test]
fn three_lines_between_two_dots_are_clearly_apart() {
    let mut paper = Paper::with(&[(300., 500.), (700., 500.)]);
    for _ in 0..3 {
        let next = paper.position.moves().find(|m| (m.from().spot.number(), m.to().spot.number()) == (1, 2));
        paper.route(&next.unwrap());
        paper.ease_apart();
    }
    let lines = paper.picture.lines();
    for (a, b) in [(0, 1), (1, 2), (2, 0)] {
        assert!(gap(&[lines[a].path[lines[a].middle]], &lines[b].path) > 50.0);
    }
}

#[test]
fn chosen_dots_are_shut_in() {
    let paper = Paper::with(&[(500., 500.), (250., 250.), (750., 250.), (750., 750.), (250., 750.)]);
    let others = [1, 2, 3, 4].map(Spot::at);
    let mut draft = paper.picture.route_freely(&paper.position, corner(1, 0), corner(1, 0)).unwrap();
    assert_eq!(draft.encloses(&others), []);
    for (toggled, inside) in
        [(1, &[1][..]), (3, &[1, 3]), (2, &[1, 2, 3]), (4, &[1, 2, 3, 4]), (1, &[2, 3, 4])]
    {
        draft = paper.picture.route_around(&paper.position, &draft, Spot::at(toggled)).unwrap();
        assert_eq!(draft.encloses(&others), inside.iter().copied().map(Spot::at).collect::<Vec<_>>());
    }
}

#[test]
fn an_open_way_is_taken_straight() {
    let mut paper = Paper::with(&[(200., 300.), (800., 700.)]);
    paper.route(&Move::new(corner(1, 0), corner(2, 0), []));
    let straight = paper.picture.spots()[..2].to_vec();
    assert!(paper.picture.lines()[0].path.iter().all(|&p| gap(&[p], &straight) < 15.0));
}

#[test]
fn an_empty_loop_is_large_enough_to_trace_among_many_dots() {
    for spots in [3, 20, 60] {
        let mut paper = Paper::scattered(Variations::standard(spots), &mut Dice::new(1));
        paper.route(&Move::new(corner(2, 0), corner(2, 0), []));
        let line = &paper.picture.lines()[0];
        let width = gap(&[line.path[line.middle]], &line.path[..2]);
        assert!(width > 70.0, "{spots} spots: {width}");
    }
}
