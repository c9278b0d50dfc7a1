//! The page's messages, a line each, to a tab and to a room. Whatever they do stores games that open.
#![no_main]

mod hosts;

use std::sync::atomic::{AtomicUsize, Ordering};

use hosts::{Server, Texts, at_once};
use sprouts_game::Game;
use sprouts_game::host::internal::{Tab, handle_in_room};
use sprouts_game::host::{Entry, Job, JobResult, Memory, Room};

/// Thinking is cut short, as its time is no reader's.
fn run_jobs(job: Job) -> Option<JobResult> {
    let asked = AtomicUsize::new(0);
    job.run(&mut Memory::default(), || asked.fetch_add(1, Ordering::Relaxed) > 4)
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (texts, present) = (Texts::default(), ["Ann".to_owned()]);
    let (mut tab, mut room) = (Tab::new(&texts, 0, None), None::<Box<Room>>);
    for (minute, line) in (0..12).zip(text.lines()) {
        // A line that begins with a space is from a second visitor, and an empty one lets the tab think.
        let visitor = if line.starts_with(' ') { "Bob" } else { "Ann" };
        at_once(tab.handle(line));
        if let Some(reply) = tab.job().filter(|_| line.is_empty()).and_then(run_jobs) {
            at_once(tab.accept(reply));
        }
        if let Some(room) = &mut room {
            room.catch_up(minute * 60_000, &present);
            at_once(handle_in_room(room, visitor, line, &&texts, &Server::default()));
        } else if let Ok((Entry::Create(new), _)) = Entry::read(line, visitor, 0) {
            room = Some(new);
        }
    }
    for (_, stored) in texts.games() {
        Game::open(&stored.text).expect("a game reads back");
    }
    if let Some(changes) = room.and_then(|room| room.changes(None)) {
        Room::open(&changes.head, &changes.steps, 0).expect("a room reads back");
    }
});
