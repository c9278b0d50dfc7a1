//! The solver against published results, brute force and the checker.

mod book;
mod cluster;
mod databases;
mod limits;
mod misere;
mod normal;

use sprouts_rules::{Dice, Lands, Position, Rules, Variations};

const AMPLE: usize = 1 << 30;

fn start(spots: usize) -> Lands {
    format!("0*{spots}").parse().unwrap()
}

/// The positions of random games, a third of them with four-line starts, whose lands `is_small` accepts.
fn random_positions(games: u64, is_small: impl Fn(&[usize]) -> bool) -> Vec<Lands> {
    let game = |seed| {
        let mut variations = Variations::standard(3 + seed as usize % 7);
        variations.start_lines = if seed % 3 == 0 { 4 } else { 3 };
        let (mut position, mut dice) = (Position::start(Rules::new(variations).unwrap()), Dice::new(seed));
        std::iter::from_fn(move || {
            position.play(&position.sample_move(&mut dice)?).unwrap();
            position.lands()
        })
    };
    let lives = |lands: &Lands| lands.iter().map(|land| land.lives()).collect::<Vec<_>>();
    (0..games).flat_map(game).filter(|lands| is_small(&lives(lands))).collect()
}
