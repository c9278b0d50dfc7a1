//! A stored class, and then the messages of its teacher, pupils and boards, a line each. It can always be shown and stored.
#![no_main]

mod hosts;

use hosts::Server;
use sprouts_game::host::internal::{Class, ClassGreeting, Sighting, Teaching};

/// The class after a line that a device has sent, unless that is refused.
fn after(mut class: Class, device: &str, line: &str, server: &mut Server) -> Option<Class> {
    let board = class.rooms().into_iter().find(|name| {
        let room = server.rooms.get_mut(*name);
        room.is_some_and(|room| {
            room.direct(class.direction(name));
            room.holders().contains(&device)
        })
    });
    if let Some(name) = board.filter(|_| line.contains("serial")) {
        let room = server.rooms.get_mut(name)?;
        room.handle(device, line);
        return class.counting(&Sighting::of(name, room, 0));
    } else if !device.is_empty() {
        return class.attend(device, line).ok().map(|_| class);
    }
    let teacher = class.teacher().to_owned();
    if let Teaching::Seat(rooms, _) = class.teach(&teacher, line, server).ok()? {
        server.rooms.extend(rooms);
    }
    Some(class)
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut server = Server::default();
    server.present = ["d0", "d1", "d2"].map(String::from).into();
    let stored = text.lines().next().and_then(|line| Class::open(line).ok());
    let mut class = stored.unwrap_or_else(|| Class::new("4b", "teacher"));
    for line in text.lines().take(24) {
        // A pupil's line begins with their device, such as `d1`.
        let (device, line) = line.split_at(line.find('{').unwrap_or(0));
        let _ = ClassGreeting::read(line);
        class = after(class.clone(), device, line, &mut server).unwrap_or(class);
        let _ = (class.for_teacher(&server.present), class.for_device(device));
        assert!(Class::open(&class.save()).is_ok_and(|again| again == class));
    }
});
