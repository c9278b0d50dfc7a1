//! Draws thousands of random games, checks every picture against its position, and prints a Markdown table.
//!
//! `-- endless` takes the longest games instead. A run stops after an hour, and the same build goes on from where it stopped.

mod games;

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::Write;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::process::ExitCode;
use std::sync::Mutex;
use std::thread;
use std::time::{Duration, Instant};

use games::Game;
use sprouts_drawing::Picture;
use sprouts_rules::Position;

const BUDGET: Duration = Duration::from_secs(3600);

/// What is counted of each game.
const COLUMNS: [&str; 5] = ["Games", "Moves", "Pictures checked", "Moves that had to make way", "Faults"];

fn main() -> ExitCode {
    let is_endless = std::env::args().any(|argument| argument == "endless");
    let (count, game): (_, fn(u64) -> Game) =
        if is_endless { (games::ENDLESS, games::endless) } else { (games::MIXED, games::mixed) };
    let mut build = DefaultHasher::new();
    (is_endless, fs::read(std::env::current_exe().unwrap()).unwrap()).hash(&mut build);
    let path = format!("{}/sweep-{:016x}.tsv", env!("CARGO_TARGET_TMPDIR"), build.finish());
    let log = File::options().append(true).create(true).open(&path).unwrap();
    eprintln!("A line for each game goes to {path}");

    let (done, began) = (played(&path), Instant::now());
    let waiting = Mutex::new((0..count).filter(|number| !done.contains_key(number)));
    let next = || waiting.lock().unwrap().next().filter(|_| began.elapsed() < BUDGET);
    let work = || {
        for number in std::iter::from_fn(next) {
            let (game, mut counts) = (game(number), [1, 0, 0, 0, 0]);
            let kind = game.kind.clone();
            let outcome = catch_unwind(AssertUnwindSafe(|| play(game, &mut counts)));
            if let Err(fault) = outcome.unwrap_or_else(|_| Err("a panic".into())) {
                eprintln!("Game {number} ({kind}), move {}: {fault}", counts[1] + 1);
                counts[4] = 1;
            }
            let counts = counts.map(|count| count.to_string()).join("\t");
            (&log).write_all(format!("{number}\t{kind}\t{counts}\n").as_bytes()).unwrap();
        }
    };
    thread::scope(|scope| {
        for _ in 0..thread::available_parallelism().map_or(1, usize::from) {
            scope.spawn(work);
        }
    });

    let (mut rows, mut all) = (BTreeMap::new(), [0; 5]);
    for (kind, counts) in played(&path).into_values() {
        for sums in [rows.entry(kind).or_insert([0; 5]), &mut all] {
            sums.iter_mut().zip(counts).for_each(|(sum, count)| *sum += count);
        }
    }
    println!("| Kind | {} |\n|---|---|---|---|---|---|", COLUMNS.join(" | "));
    for (kind, sums) in rows.into_iter().chain([("All".into(), all)]) {
        println!("| {kind} | {} |", sums.map(|sum| sum.to_string()).join(" | "));
    }
    eprintln!(
        "{} of {count} games are played. This run took {:.0} s.",
        all[0],
        began.elapsed().as_secs_f64()
    );
    ExitCode::from(u8::from(all[4] > 0 || all[0] < count))
}

fn played(path: &str) -> BTreeMap<u64, (String, [u64; 5])> {
    let game = |line: &str| {
        let mut fields = line.split('\t');
        let (number, kind) = (fields.next()?.parse().ok()?, fields.next()?.into());
        let counts: Vec<u64> = fields.map_while(|count| count.parse().ok()).collect();
        Some((number, (kind, counts.try_into().ok()?)))
    };
    fs::read_to_string(path).unwrap().lines().filter_map(game).collect()
}

fn play(game: Game, [_, moves, pictures, ways_made, _]: &mut [u64; 5]) -> Result<(), String> {
    let Game { origin: mut position, sheet, eases, mut dice, .. } = game;
    let mut check = |picture: &Picture, position: &Position| {
        let (spots, lines) = (picture.spots()[..picture.rules().spots].to_vec(), picture.lines().to_vec());
        let rebuilt = Picture::with_given(picture.rules(), sheet, spots, picture.given().clone(), lines);
        *pictures += 1;
        match rebuilt.map_err(|error| error.to_string())?.shows(position) {
            true => Ok(()),
            false => Err(String::from("the picture shows another position")),
        }
    };
    let mut for_moves = dice.fork();
    let mut picture =
        Picture::lay_out(&position, sheet, &mut dice.fork()).map_err(|error| error.to_string())?;
    check(&picture, &position)?;
    while let Some(next) = position.sample_move(&mut for_moves) {
        let draft = picture.route(&position, &next).map_err(|error| error.to_string())?;
        *ways_made += u64::from(!draft.making_way().is_empty());
        draft.making_way().iter().try_for_each(|frame| check(frame, &position))?;
        position.play(&next).unwrap();
        picture = draft.finish(None);
        picture = if eases { picture.eased() } else { picture };
        check(&picture, &position)?;
        *moves += 1;
    }
    Ok(())
}
