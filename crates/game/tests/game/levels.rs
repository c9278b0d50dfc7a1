//! The computer players, against each other and against known results.

use sprouts_game::Level::{Beginner, Easy, Hard, Medium, Perfect, Random};
use sprouts_game::host::Memory;
use sprouts_game::{Level, Selfplay};
use sprouts_rules::{Dice, Record, Rules, Variations};
use sprouts_solver::Book;

use crate::{open, send, solo, view};

fn wins(variations: Variations, levels: &[Level], seat: usize, games: usize) -> usize {
    let mut selfplay = Selfplay::new(Rules::new(variations).unwrap(), levels, 1).unwrap().undrawn();
    (0..games).filter(|_| selfplay.play().unwrap().winners().contains(&seat)).count()
}

/// The share of games of 3 to `most_spots` spots that `level` wins, with sides swapped.
fn share(level: Level, other: Level, most_spots: usize, games_each: usize) -> f64 {
    let both_sides = |spots| {
        let variations = Variations::standard(spots);
        wins(variations, &[level, other], 1, games_each) + wins(variations, &[other, level], 2, games_each)
    };
    (3..=most_spots).map(both_sides).sum::<usize>() as f64 / (2 * (most_spots - 2) * games_each) as f64
}

#[test]
fn easy_beats_random_but_often_loses_to_it() {
    let share = share(Easy, Random, 8, 34);
    println!("easy against random: {share:.3}");
    assert!((0.65..0.8).contains(&share), "{share}");
}

#[test]
fn random_usually_beats_beginner() {
    let share = share(Random, Beginner, 5, 100);
    println!("random against beginner: {share:.3}");
    assert!((0.6..=0.8).contains(&share), "{share}");
}

fn assert_even_step(level: Level, below: Level) {
    for (most_spots, games_each) in [(5, 100), (8, 34)] {
        let share = share(level, below, most_spots, games_each);
        println!("{level:?} against {below:?}, 3 to {most_spots} spots: {share:.3}");
        assert!((0.65..=0.85).contains(&share), "{share}");
    }
}

#[test]
fn easy_is_an_even_step_above_beginner() {
    assert_even_step(Easy, Beginner);
}

#[test]
#[ignore = "slow: run by `cargo xtask sweep`"]
fn each_higher_level_is_an_even_step_above_the_one_below() {
    for (level, below) in [(Medium, Easy), (Hard, Medium), (Perfect, Hard)] {
        assert_even_step(level, below);
    }
}

/// The hardest positions are just off the book, and a new session has learnt nothing from earlier moves.
#[test]
#[ignore = "slow: run by `cargo xtask sweep`"]
fn perfect_solves_nearly_every_small_game_from_cold() {
    let (mut judge, mut guesses) = (crate::lessons::Judge::new(), [0; 2]);
    let (mut dice, mut slowest) = (Dice::new(1), std::time::Duration::ZERO);
    for game in 0..400 {
        let mut variations = Variations::standard([11, 11, 10, 8][game % 4]);
        variations.misere = game % 4 == 3;
        let mut record = Record::new(Rules::new(variations).unwrap());
        for _ in 0..1 + game / 4 % 6 {
            record.play(&record.position().sample_move(&mut dice).unwrap()).unwrap();
        }
        let (hint, time) = cold_hint(&record, Memory::default());
        slowest = slowest.max(time);
        if hint == "hint_guesses" {
            guesses[usize::from(judge.wins(record.position()))] += 1;
        } else {
            assert!(hint == "hint_wins" || hint == "hint_loses", "{hint}");
        }
    }
    let [lost, won] = guesses;
    println!("of 400, {lost} lost and {won} won ones were not proved, and the slowest took {slowest:.1?}");
    assert!(won <= 4 && lost + won <= 12);
}

/// A game may be taken up again anywhere, and on the static site with little memory.
#[test]
#[ignore = "slow: run by `cargo xtask sweep`"]
fn perfect_proves_its_moves_from_cold_all_through_the_large_books() {
    let (mut count, mut slowest) = (0, std::time::Duration::ZERO);
    for (small, large) in [(Book::NORMAL, Book::LARGE_NORMAL), (Book::MISERE, Book::LARGE_MISERE)] {
        for spots in large.starts().skip(small.spots()) {
            let mut variations = Variations::standard(spots);
            variations.misere = large.is_misere();
            let is_second = (spots + 5 * usize::from(variations.misere)) % 6 < 3;
            let levels = if is_second { [Random, Perfect] } else { [Perfect, Random] };
            let report = Selfplay::new(Rules::new(variations).unwrap(), &levels, 1).unwrap().undrawn().play();
            let game: Record =
                serde_json::to_value(report.unwrap()).unwrap()["record"].as_str().unwrap().parse().unwrap();
            let mut record = Record::new(game.position().rules());
            for (played, next) in game.moves().iter().enumerate().take(spots) {
                if played % (if variations.misere { 2 } else { 8 }) == usize::from(is_second) {
                    let mut memory = Memory::new(vec![small], 128 << 20);
                    memory.add_book(large);
                    let (hint, time) = cold_hint(&record, memory);
                    assert_eq!(hint, "hint_wins", "{record}");
                    (count, slowest) = (count + 1, slowest.max(time));
                }
                record.play(next).unwrap();
            }
        }
    }
    println!("{count} positions of the large books were proved from cold, the slowest in {slowest:.1?}");
}

/// The verdict of a hint, and how long it took.
fn cold_hint(record: &Record, mut memory: Memory) -> (serde_json::Value, std::time::Duration) {
    let mut solo = solo(3, false, &[None, None]);
    open(&mut solo, &record.to_string());
    send(&mut solo, serde_json::json!({"type": "hint"}));
    let began = std::time::Instant::now();
    solo.accept(solo.job().unwrap().run(&mut memory, || false).unwrap());
    let time = began.elapsed();
    (view(&mut solo)["hint"]["verdict"]["code"].clone(), time)
}

/// Every verdict that `perfect` gives in these games, and whether it went on to win.
fn verdicts(variations: Variations, seat: usize, games: usize) -> Vec<(String, bool)> {
    let levels: Vec<Level> =
        (1..=variations.players).map(|s| if s == seat { Perfect } else { Random }).collect();
    let mut selfplay = Selfplay::new(Rules::new(variations).unwrap(), &levels, 1).unwrap().undrawn();
    let game = |_| {
        let report = selfplay.play().unwrap();
        let moves = serde_json::to_value(&report).unwrap()["moves"].as_array().unwrap().clone();
        let verdicts = moves.into_iter().filter_map(|made| made["verdict"].as_str().map(String::from));
        verdicts.map(move |verdict| (verdict, report.winners().contains(&seat)))
    };
    (0..games).flat_map(game).collect()
}

#[test]
fn perfect_proves_every_move_from_the_winning_side() {
    for (spots, misere, start_lines, seat) in [
        (3, false, 3, 1),
        (8, false, 3, 2),
        (21, false, 3, 1),
        (33, false, 3, 1),
        (18, true, 3, 1),
        (6, true, 3, 1),
        (9, true, 3, 2),
        (3, false, 4, 2),
        (3, true, 4, 1),
    ] {
        let mut variations = Variations::standard(spots);
        (variations.misere, variations.start_lines) = (misere, start_lines);
        let verdicts = verdicts(variations, seat, 2);
        assert!(
            verdicts.len() > 2 && verdicts.iter().all(|(verdict, won)| verdict == "win" && *won),
            "{variations:?}"
        );
    }
}

#[test]
fn a_proved_win_is_won_in_any_variation_and_a_guess_is_called_one() {
    let mut seen = std::collections::BTreeSet::new();
    let changes: [fn(&mut Variations); 6] = [
        |_| {},
        |v| v.players = 3,
        |v| (v.players, v.misere) = (4, true),
        |v| v.move_limit = Some(15),
        |v| v.crossing = true,
        |v| (v.start_lines, v.new_lines) = (4, 4),
    ];
    for change in changes {
        let mut variations = Variations::standard(6);
        change(&mut variations);
        for (verdict, won) in verdicts(variations, 1, 2) {
            assert!(won || verdict != "win", "{variations:?}");
            seen.insert(verdict);
        }
    }
    assert_eq!(Vec::from_iter(seen), ["draw", "guess", "loss", "win"]);
}

#[test]
fn perfect_varies_its_play() {
    let mut selfplay = Selfplay::new(Rules::standard(5).unwrap(), &[Perfect, Perfect], 1).unwrap().undrawn();
    let games: std::collections::HashSet<String> =
        (0..5).map(|_| selfplay.play().unwrap().to_string()).collect();
    assert_eq!(games.len(), 5);
}

#[test]
fn medium_plays_small_games_as_theory_says() {
    for (spots, misere, winner) in [(2, false, 2), (3, false, 1), (2, true, 2), (3, true, 2)] {
        let mut variations = Variations::standard(spots);
        variations.misere = misere;
        assert_eq!(wins(variations, &[Medium, Medium], winner, 5), 5, "{spots} spots, misère {misere}");
    }
}

#[test]
fn medium_wins_more_than_its_share_among_three() {
    let mut variations = Variations::standard(4);
    variations.players = 3;
    let seated =
        |seat: usize| wins(variations, &[1, 2, 3].map(|s| if s == seat { Medium } else { Random }), seat, 8);
    assert!((1..=3).map(seated).sum::<usize>() >= 12);
}
