//! The page's messages, a line each, to a solo and to a room. Whatever they do leaves a game that can be stored.
#![no_main]

use std::sync::atomic::{AtomicUsize, Ordering};

use sprouts_game::Game;
use sprouts_game::host::{Entry, Job, JobResult, Memory, Room, Settings, Solo};

/// Thinking is cut short, as its time is no reader's.
fn run_jobs(job: Job) -> Option<JobResult> {
    let asked = AtomicUsize::new(0);
    job.run(&mut Memory::default(), || asked.fetch_add(1, Ordering::Relaxed) > 4)
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (mut solo, mut room) = (Solo::new(None, Settings::default(), 0), None::<Box<Room>>);
    for line in text.lines().take(12) {
        // A line that begins with a space is from a second visitor, and an empty one lets the solo run_jobs.
        let visitor = if line.starts_with(' ') { "Bob" } else { "Ann" };
        solo.handle(line);
        let reply = solo.job().filter(|_| line.is_empty()).and_then(run_jobs);
        reply.and_then(|reply| solo.accept(reply));
        if let Some(room) = &mut room {
            room.handle(visitor, line);
        } else if let Ok((Entry::Create(new), _)) = Entry::read(line, visitor, 0) {
            room = Some(new);
        }
    }
    if let Some(game) = solo.game() {
        Game::open(&game.save()).expect("a game reads back");
    }
    if let Some(changes) = room.and_then(|room| room.changes(None)) {
        Room::open(&changes.head, &changes.steps, 0).expect("a room reads back");
    }
});
