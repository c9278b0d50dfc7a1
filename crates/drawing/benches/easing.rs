//! Draws random games, and prints their gaps and the time a move takes, as a Markdown table.

mod gaps;

use std::time::Instant;

use gaps::{least_gap, percentile};
use sprouts_drawing::{Picture, Sheet};
use sprouts_rules::{Dice, Position, Rules, Variations};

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
        "| Start | Games | Least gap | Median gap | Median move, ms | 99th percentile, ms | Slowest, ms |\n|---|---|---|---|---|---|---|"
    );
    for (name, variations, games) in rows.filter(|(name, ..)| name.starts_with(&wanted)) {
        let (rules, mut dice, mut times) = (Rules::new(variations).unwrap(), Dice::new(0), Vec::new());
        let mut gaps: Vec<f64> = (0..games).map(|_| least_gap(&play(rules, &mut dice, &mut times))).collect();
        let [least, median] = [0, 50].map(|percent| percentile(&mut gaps, percent));
        let [usual, slow] = [50, 99].map(|percent| percentile(&mut times, percent));
        let slowest = times.iter().copied().fold(0.0, f64::max);
        println!("| {name} | {games} | {least:.1} | {median:.1} | {usual:.0} | {slow:.0} | {slowest:.0} |");
    }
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
