//! Makes the puzzles, and prints them as `data/puzzles.tsv`.
//!
//! They are positions from seeded random games in which the solver finds that few of the moves win.

use std::collections::{HashMap, HashSet};
use std::ops::RangeInclusive;

use sprouts_rules::{Census, Dice, Lands, Position, Record, Rules, Variations};
use sprouts_solver::{Effort, Solver};

struct Grade {
    name: &'static str,
    spots: RangeInclusive<usize>,
    /// The lives that can still be used.
    lives: RangeInclusive<usize>,
    /// At most one move in this many wins.
    rarity: usize,
}

const GRADES: [Grade; 4] = [
    Grade { name: "First steps", spots: 2..=3, lives: 3..=5, rarity: 2 },
    Grade { name: "Easy", spots: 2..=4, lives: 6..=7, rarity: 3 },
    Grade { name: "Medium", spots: 3..=5, lives: 8..=10, rarity: 6 },
    Grade { name: "Hard", spots: 5..=6, lives: 11..=14, rarity: 15 },
];

/// The puzzles of each grade, in normal play and in misère.
const COUNTS: [usize; 2] = [20, 10];

/// The random games that are looked through for each set.
const GAMES: usize = 3000;

struct Puzzle {
    record: Record,
    lives: usize,
    winning: usize,
    moves: usize,
}

fn main() {
    println!("grade\trecord\twinning moves\tmoves");
    let mut dice = Dice::new(1967);
    for (misere, count) in [false, true].into_iter().zip(COUNTS) {
        let mut solver = if misere { Solver::misere(1 << 30, 1) } else { Solver::new(1 << 30, 1) };
        for grade in &GRADES {
            let mut puzzles = find(grade, misere, &mut solver, &mut dice);
            assert!(puzzles.len() >= count, "only {} puzzles are {}", puzzles.len(), grade.name);
            puzzles.truncate(count);
            puzzles.sort_by_key(|puzzle| (puzzle.lives, puzzle.moves / puzzle.winning));
            for Puzzle { record, winning, moves, .. } in puzzles {
                println!("{}\t{record}\t{winning}\t{moves}", grade.name);
            }
        }
    }
}

/// Puzzles that are all different positions, in the order that they are met, each by its shortest game.
fn find(grade: &Grade, misere: bool, solver: &mut Solver, dice: &mut Dice) -> Vec<Puzzle> {
    let (mut puzzles, mut places, mut passed) =
        (Vec::<Puzzle>::new(), HashMap::<Census, usize>::new(), HashSet::new());
    for _ in 0..GAMES {
        let mut variations =
            Variations::standard(grade.spots.start() + dice.below(grade.spots.clone().count()));
        variations.misere = misere;
        let mut record = Record::new(Rules::new(variations).expect("the grades are small games"));
        while let Some(next) = record.position().sample_move(dice) {
            record.play(&next).expect("a sampled move is legal");
            let lands = lands(record.position());
            if !grade.lives.contains(&lands.lives()) || passed.contains(&lands.census()) {
                continue;
            }
            if let Some(&place) = places.get(&lands.census()) {
                if record.moves().len() < puzzles[place].record.moves().len() {
                    puzzles[place].record = record.clone();
                    (puzzles[place].winning, puzzles[place].moves) = count_wins(record.position(), solver);
                }
                continue;
            }
            let (winning, moves) = count_wins(record.position(), solver);
            if winning > 0 && winning * grade.rarity <= moves {
                places.insert(lands.census(), puzzles.len());
                puzzles.push(Puzzle { record: record.clone(), lives: lands.lives(), winning, moves });
                break;
            }
            passed.insert(lands.census());
        }
    }
    puzzles
}

fn lands(position: &Position) -> Lands {
    position.lands().expect("standard games have lands")
}

/// How many of the distinct moves win, and how many there are.
fn count_wins(position: &Position, solver: &mut Solver) -> (usize, usize) {
    let children = position.moves().filter_map(|next| position.after(&next).ok());
    let wins: Vec<bool> =
        children.map(|child| solver.wins(&lands(&child), Effort::unlimited()) == Ok(false)).collect();
    (wins.iter().filter(|&&wins| wins).count(), wins.len())
}
