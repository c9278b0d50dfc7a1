//! Brussels Sprouts: its length, its moves and its records.

use std::collections::HashMap;

use sprouts_rules::*;

fn variations(crosses: usize) -> Variations {
    let mut variations = Variations::standard(crosses);
    variations.brussels = true;
    variations
}

fn start(crosses: usize) -> Position {
    Position::start(Rules::new(variations(crosses)).unwrap())
}

fn arm(cross: usize, slot: u8) -> Corner {
    Corner { spot: Spot::at(cross - 1), slot }
}

/// The least and the most moves that are left, by trying them all.
fn lengths(position: &Position, known: &mut HashMap<Shape, [usize; 2]>) -> [usize; 2] {
    if let Some(&found) = known.get(&position.shape()) {
        return found;
    }
    let after =
        position.moves().map(|next| lengths(&position.after(&next).unwrap(), known).map(|left| left + 1));
    let found = after.reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]).unwrap_or([0; 2]);
    assert_eq!(position.moves_left(), found[0]..=found[1]);
    known.insert(position.shape(), found);
    found
}

#[test]
fn every_game_of_up_to_four_crosses_has_one_length() {
    for crosses in 1..=4 {
        assert_eq!(lengths(&start(crosses), &mut HashMap::new()), [5 * crosses - 2; 2]);
        assert_eq!(start(crosses).rules().forecast(), Forecast::Fixed(5 * crosses - 2));
    }
}

#[test]
fn random_games_keep_their_arms_and_read_back() {
    let mut dice = Dice::new(3);
    for crosses in (1..=8).cycle().take(200).chain([40]) {
        let mut record = Record::new(start(crosses).rules());
        while let Some(next) = record.position().sample_move(&mut dice) {
            let position = record.position();
            let reached = |(a, b): (Corner, Corner)| position.reach(a.spot).contains(&b.spot);
            assert!(position.corner_pairs().all(reached));
            let ends = || position.corner_pairs().map(|(a, b)| [a.spot, b.spot]);
            assert!(position.reach(next.to().spot).iter().all(|&other| {
                ends().any(|pair| pair == [other, next.to().spot] || pair == [next.to().spot, other])
            }));
            record.play(&next).unwrap();
            assert_eq!(record.position().total_lives(), 4 * crosses);
            if dice.below(5) == 0 {
                let read: Record = record.to_string().parse().unwrap();
                assert_eq!(
                    (read.position().shape(), read.notation()),
                    (record.position().shape(), record.notation())
                );
            }
        }
        assert_eq!(record.moves().len(), 5 * crosses - 2);
        assert_eq!((record.position().ending(), record.position().lands()), (Some(Ending::LastMove), None));
    }
}

#[test]
fn the_arms_that_a_loop_joins_decide_what_it_shuts_in() {
    let arms_by_region = |to| {
        let after = start(1).after(&Move::new(arm(1, 0), arm(1, to), [])).unwrap();
        Vec::from_iter(after.regions().iter().map(|region| region.corners().count()))
    };
    assert_eq!([1, 2, 3].map(arms_by_region), [vec![3], vec![2, 2], vec![3]]);
    assert_eq!([start(1).count_moves(), start(2).count_moves()], [6, 16 + 2 * 6 * 2]);
}

#[test]
fn an_arm_takes_one_line_and_cannot_be_reached_across_another() {
    let position = start(2).after(&Move::new(arm(1, 0), arm(1, 2), [])).unwrap();
    for (from, to) in
        [(arm(2, 1), arm(2, 1)), (arm(1, 0), arm(2, 0)), (arm(3, 1), arm(3, 3)), (arm(2, 4), arm(2, 0))]
    {
        assert!(position.check(&Move::new(from, to, [])).is_err(), "{from:?} to {to:?}");
    }
    assert!(!position.reach(Spot::at(2)).contains(&Spot::at(2)));
    let error = "2+ {v3 brussels} 1(3)2 3(4)3[1] 3(5)1".parse::<Record>().unwrap_err();
    assert!(error.to_string().contains("dot 3 has too few lives"), "{error}");
}

#[test]
fn it_mixes_with_all_but_crossing_and_set_ups() {
    let mut mixed = variations(2);
    (mixed.misere, mixed.players, mixed.move_limit) = (true, 3, Some(5));
    let rules = Rules::new(mixed).unwrap();
    assert_eq!((rules.start_lines, rules.new_lines, rules.forecast()), (4, 4, Forecast::CutShort));
    assert_eq!(Record::new(rules).to_string(), "2- {v3 players=3 brussels move-limit=5}");
    assert_eq!(Record::new(rules).to_string().parse::<Record>().unwrap().position().rules(), rules);
    for (text, cause) in [
        ("2+ {v3 brussels crossing}", "lines cannot cross in Brussels"),
        ("2<1>+ {v3 brussels}", "untouched crosses"),
        ("2+ {v3 brussels setup=1a2A}", "untouched crosses"),
        ("2+ {v1 brussels}", "expected"),
    ] {
        let error = text.parse::<Record>().unwrap_err().to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
}
