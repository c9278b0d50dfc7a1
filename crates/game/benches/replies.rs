//! Times computers' replies as the page gets them, with the drawing, and prints a Markdown solo.

use std::time::Instant;

use serde_json::json;
use sprouts_game::host::{Memory, Settings, Solo};

fn main() {
    println!("| Game | Replies | Median, s | 95th percentile, s | Slowest, s |\n|---|---|---|---|---|");
    let games = [(11, false), (8, true), (32, false), (20, true), (100, false)]
        .map(|(spots, misere)| (spots, misere, "perfect"));
    for (spots, misere, level) in games.into_iter().chain([(100, false, "random")]) {
        let seat = json!({"name": "", "computer": level});
        let setup = json!({"spots": spots, "misere": misere, "start_lines": 3, "new_lines": 3, "crossing": false,
            "move_limit": null, "seats": [seat, seat], "first": 0, "by_hand": false});
        let (mut solo, mut times) = (Solo::new(None, Settings::default(), 1), Vec::new());
        solo.handle(&json!({"type": "new_game", "aspect": 1.4, "setup": setup}).to_string());
        let mut memory = Memory::default();
        while let Some(job) = solo.job() {
            let began = Instant::now();
            solo.accept(job.run(&mut memory, || false).unwrap());
            times.push(began.elapsed().as_secs_f64());
        }
        times.sort_by(f64::total_cmp);
        let [median, slow, slowest] = [50, 95, 100].map(|percent| times[(times.len() - 1) * percent / 100]);
        let game = format!("`{level}`, {spots} spots{}", if misere { ", misère" } else { "" });
        println!("| {game} | {} | {median:.2} | {slow:.2} | {slowest:.2} |", times.len());
    }
}
