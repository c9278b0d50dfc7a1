//! Prints `data/puzzles.tsv` again, with more rows if its sets are short. A link names a row, so those that are there stay.
//!
//! Puzzles are positions from seeded random games in which the solver finds that few of the moves win.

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
    /// Its puzzles, in normal play and in misère.
    counts: [usize; 2],
}

const GRADES: [Grade; 4] = [
    Grade { name: "first_steps", spots: 2..=4, lives: 3..=5, rarity: 2, counts: [40, 20] },
    Grade { name: "easy", spots: 2..=4, lives: 6..=7, rarity: 3, counts: [180, 70] },
    Grade { name: "medium", spots: 3..=5, lives: 8..=10, rarity: 6, counts: [360, 110] },
    Grade { name: "hard", spots: 5..=6, lives: 11..=14, rarity: 15, counts: [240, 80] },
];

/// A puzzle has the first of these that one of its winning moves shows.
const IDEAS: [&str; 4] = ["mirror", "shut_in", "split", "count"];

/// The random games that are looked through for each set.
const GAMES: usize = 12_000;

struct Puzzle {
    record: Record,
    idea: usize,
    winning: usize,
    moves: usize,
}

fn main() {
    println!("grade\tidea\trecord\tlives\twinning moves\tmoves");
    let mut solvers = [Solver::new(1 << 30, 1), Solver::misere(1 << 30, 1)];
    let (mut dice, mut taken, mut counts) = (Dice::new(1967), HashSet::new(), HashMap::<_, usize>::new());
    for row in include_str!("../data/puzzles.tsv").lines().skip(1) {
        let cells: Vec<&str> = row.split('\t').collect();
        let record: Record = cells[2].parse().expect("the puzzles are tested");
        let misere = record.position().rules().misere;
        taken.insert(lands(record.position()).census());
        *counts.entry((cells[0], misere)).or_default() += 1;
        print(cells[0], &Puzzle::of(record, &mut solvers[usize::from(misere)]));
    }
    for (misere, solver) in [false, true].into_iter().zip(&mut solvers) {
        for grade in &GRADES {
            let wanted = grade.counts[usize::from(misere)] - counts.get(&(grade.name, misere)).unwrap_or(&0);
            let found = find(grade, misere, &taken, solver, &mut dice);
            assert!(found.len() >= wanted, "only {} more puzzles are {}", found.len(), grade.name);
            for puzzle in mixed(found).iter().take(wanted) {
                taken.insert(lands(puzzle.record.position()).census());
                print(grade.name, puzzle);
            }
        }
    }
}

fn print(grade: &str, Puzzle { record, idea, winning, moves }: &Puzzle) {
    let lives = lands(record.position()).lives();
    println!("{grade}\t{}\t{record}\t{lives}\t{winning}\t{moves}", IDEAS[*idea]);
}

/// One of each idea in turn, for as long as each lasts, with the shortest games first.
fn mixed(mut puzzles: Vec<Puzzle>) -> Vec<Puzzle> {
    puzzles.sort_by_key(|puzzle| puzzle.record.moves().len());
    let mut counts = [0; IDEAS.len()];
    let mut numbered: Vec<(usize, Puzzle)> = Vec::new();
    for puzzle in puzzles {
        counts[puzzle.idea] += 1;
        numbered.push((counts[puzzle.idea], puzzle));
    }
    numbered.sort_by_key(|(number, puzzle)| (*number, puzzle.idea));
    numbered.into_iter().map(|(_, puzzle)| puzzle).collect()
}

/// Puzzles that are all different positions and none of those `taken`, each by its shortest game.
fn find(
    grade: &Grade,
    misere: bool,
    taken: &HashSet<Census>,
    solver: &mut Solver,
    dice: &mut Dice,
) -> Vec<Puzzle> {
    let (mut puzzles, mut places, mut passed) =
        (Vec::<Puzzle>::new(), HashMap::<Census, usize>::new(), taken.clone());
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
            let place = places.get(&lands.census()).copied();
            if place.is_some_and(|place| record.moves().len() >= puzzles[place].record.moves().len()) {
                continue;
            }
            let puzzle = Puzzle::of(record.clone(), solver);
            match place {
                _ if puzzle.winning == 0 || puzzle.winning * grade.rarity > puzzle.moves => {
                    passed.insert(lands.census());
                }
                Some(place) => puzzles[place] = puzzle,
                None => {
                    places.insert(lands.census(), puzzles.len());
                    puzzles.push(puzzle);
                    break;
                }
            }
        }
    }
    puzzles
}

fn lands(position: &Position) -> Lands {
    position.lands().expect("standard games have lands")
}

impl Puzzle {
    fn of(record: Record, solver: &mut Solver) -> Self {
        let position = record.position();
        let children: Vec<Position> =
            position.moves().filter_map(|next| position.after(&next).ok()).collect();
        let is_lost = |child: &&Position| solver.wins(&lands(child), Effort::unlimited()) == Ok(false);
        let ideas: Vec<usize> = children.iter().filter(is_lost).map(|child| idea(position, child)).collect();
        Self {
            idea: ideas.iter().copied().min().unwrap_or(0),
            winning: ideas.len(),
            moves: children.len(),
            record,
        }
    }
}

/// The first of the ideas that a move shows.
fn idea(before: &Position, after: &Position) -> usize {
    let (old, new) = (lands(before), lands(after));
    let parts: Vec<Census> = new.apart().map(|land| land.census()).collect();
    let is_paired = |part| parts.iter().filter(|&other| other == part).count() % 2 == 0;
    let shows = [
        !before.rules().misere && !parts.is_empty() && parts.iter().all(is_paired),
        after.total_lives() - new.lives() > before.total_lives() - old.lives(),
        new.len() > old.len(),
        true,
    ];
    shows.iter().take_while(|&&shows| !shows).count()
}
