//! Seeded random games in every variation.

use std::collections::{HashMap, HashSet};

use sprouts_rules::*;

fn rules(spots: usize, (start_lines, new_lines): (u8, u8), crossing: bool) -> Rules {
    let mut variations = Variations::standard(spots);
    (variations.start_lines, variations.new_lines, variations.crossing) = (start_lines, new_lines, crossing);
    Rules::new(variations).unwrap()
}

fn every_variation(spots: usize) -> impl Iterator<Item = Rules> {
    [(3, 3), (4, 3), (4, 4)].into_iter().flat_map(move |lines| [false, true].map(|x| rules(spots, lines, x)))
}

/// Every position of a random game, and the moves between them.
fn game(rules: Rules, seed: u64) -> (Vec<Position>, Vec<Move>) {
    let (mut positions, mut moves, mut dice) = (vec![Position::start(rules)], Vec::new(), Dice::new(seed));
    while let Some(next) = positions.last().unwrap().sample_move(&mut dice) {
        positions.push(positions.last().unwrap().after(&next).unwrap());
        moves.push(next);
    }
    (positions, moves)
}

fn corner(number: usize, slot: u8) -> Corner {
    Corner { spot: Spot::at(number - 1), slot }
}

#[test]
fn a_game_lasts_from_2n_to_3n_minus_1_moves() {
    for spots in [1, 2, 3, 4, 7, 20, 100] {
        let games = if spots <= 3 { 3000 } else { 30 };
        let lengths: HashSet<usize> =
            (0..games).map(|seed| game(rules(spots, (3, 3), false), seed).1.len()).collect();
        let allowed: HashSet<usize> = (2 * spots..3 * spots).collect();
        assert!(
            if spots <= 3 { lengths == allowed } else { lengths.is_subset(&allowed) },
            "{spots}: {lengths:?}"
        );
        assert_eq!(Position::start(rules(spots, (3, 3), false)).moves_left(), 2 * spots..=3 * spots - 1);
    }
}

#[test]
fn bounds_and_forecasts_hold_in_every_variation() {
    for rules in (1..=6).flat_map(every_variation) {
        for seed in 0..150 {
            let (positions, moves) = game(rules, seed);
            for (played, position) in positions.iter().enumerate() {
                assert!(position.moves_left().contains(&(moves.len() - played)), "{rules:?}, seed {seed}");
            }
            let ending = positions.last().unwrap().ending().unwrap();
            match rules.forecast() {
                Forecast::Endless => assert_eq!((ending, moves.len()), (Ending::MoveLimit, 8 * rules.spots)),
                Forecast::Fixed(length) => assert_eq!((ending, moves.len()), (Ending::LastMove, length)),
                _ => assert_eq!((ending, rules.crossing), (Ending::LastMove, false)),
            }
        }
    }
    assert_eq!(rules(5, (3, 3), true).forecast(), Forecast::Fixed(14));
    assert_eq!(rules(5, (4, 3), true).forecast(), Forecast::Fixed(19));
}

#[test]
fn a_low_move_limit_cuts_every_game_short() {
    let mut variations = Variations::standard(3);
    variations.move_limit = Some(5);
    let rules = Rules::new(variations).unwrap();
    assert_eq!(rules.forecast(), Forecast::CutShort);
    assert_eq!(game(rules, 1).0[5].ending(), Some(Ending::MoveLimit));
}

#[test]
fn listing_counting_sampling_and_reach_agree() {
    for rules in every_variation(4) {
        for seed in 0..20 {
            let (positions, moves) = game(rules, seed);
            for (position, sampled) in positions.iter().zip(&moves) {
                let listed: HashSet<Move> = position.moves().collect();
                assert_eq!(listed.len() as u128, position.count_moves());
                assert!(listed.contains(sampled) && listed.iter().all(|m| position.check(m).is_ok()));
                let joined: HashSet<_> = listed.iter().map(|m| (m.from().spot, m.to().spot)).collect();
                let reached =
                    position.spots().flat_map(|a| position.reach(a).into_iter().map(move |b| (a, b)));
                assert_eq!(joined, reached.filter(|(a, b)| a <= b).collect());
            }
        }
    }
}

#[test]
fn a_hundred_spots_are_counted_without_listing() {
    assert_eq!(Position::start(rules(100, (3, 3), false)).count_moves(), 4950 + (100 << 98));
}

#[test]
fn sampling_is_even_among_corner_pairs() {
    let position = &game(rules(4, (3, 3), false), 3).0[4];
    assert!(position.regions().len() > 1);
    let (pairs, mut dice) = (position.corner_pairs().count(), Dice::new(1));
    let mut seen: HashMap<_, usize> = HashMap::new();
    for _ in 0..1000 * pairs {
        let next = position.sample_move(&mut dice).unwrap();
        *seen.entry((next.from(), next.to())).or_default() += 1;
    }
    assert_eq!(seen.len(), pairs);
    assert!(seen.values().all(|times| (850..1150).contains(times)), "{seen:?}");
}

#[test]
fn illegal_moves_say_why_and_change_nothing() {
    let mut position = Position::start(rules(3, (3, 3), false));
    position.play(&Move::new(corner(1, 0), corner(1, 0), [Spot::at(1)])).unwrap();
    let refusals = [
        (Move::new(corner(4, 0), corner(4, 0), []), IllegalMove::NoLife(Spot::at(3))),
        (Move::new(corner(9, 0), corner(2, 0), []), IllegalMove::NoLife(Spot::at(8))),
        (Move::new(corner(2, 0), corner(3, 0), []), IllegalMove::Apart(Spot::at(1), Spot::at(2))),
        (Move::new(corner(2, 0), corner(2, 0), [Spot::at(2)]), IllegalMove::NoSide(Spot::at(2))),
        (Move::new(corner(1, 0), corner(2, 0), [Spot::at(3)]), IllegalMove::NoSide(Spot::at(3))),
    ];
    for (next, why) in refusals {
        assert_eq!(position.play(&next), Err(why));
        assert_eq!(position.lands().unwrap().to_string(), "0.AB|0.AB");
    }
}

#[test]
fn rule_sets_out_of_range_are_refused() {
    let refusal = |change: fn(&mut Variations)| {
        let mut variations = Variations::standard(3);
        change(&mut variations);
        Rules::new(variations).unwrap_err()
    };
    assert_eq!(refusal(|v| v.spots = 0), RulesError::Spots(0));
    assert_eq!(refusal(|v| v.spots = 101), RulesError::Spots(101));
    assert_eq!(refusal(|v| v.players = 7), RulesError::Players(7));
    assert_eq!(refusal(|v| v.new_lines = 4), RulesError::Lines(3, 4));
    assert_eq!(refusal(|v| v.move_limit = Some(0)), RulesError::MoveLimit(0));
}
