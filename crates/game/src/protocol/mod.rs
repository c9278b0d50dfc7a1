//! What the page and a session say to each other, as plain data. Spots and players count from 0 here.

mod answer;
pub(crate) mod class;
mod commands;
mod events;
mod faults;
mod past;
mod room;
mod view;

pub use answer::{Answer, StoreRequest};
pub(crate) use commands::{
    Command, Edit, Form, LearnRequest, MAX_COMMAND, PastRequest, ReviewRequest, Stride, parse,
};
pub(crate) use events::Event;
pub(crate) use faults::{Fault, Refusal};
pub use faults::{HostFault, StoreError};
pub(crate) use past::{Imported, PastGame};
pub(crate) use room::{ClockView, Greeting, InboxEvent, Pace, Request, RoomCommand, RoomView, Waiting, Wish};
pub use room::{Invitation, ListedRoom, Reach};
pub(crate) use view::{
    FaceView, Frame, HintView, LineView, Motion, PlayerView, ProposalView, ResultView, ReviewView, SpotView,
    View,
};

/// One test writes all the page's types, as they share a file.
#[test]
fn export_bindings() {
    use ts_rs::{Config, TS};
    Greeting::export_all(&Config::from_env()).unwrap();
    RoomCommand::export_all(&Config::from_env()).unwrap();
    Event::export_all(&Config::from_env()).unwrap();
    InboxEvent::export_all(&Config::from_env()).unwrap();
    class::ClassGreeting::export_all(&Config::from_env()).unwrap();
    class::TeacherCommand::export_all(&Config::from_env()).unwrap();
    class::PupilCommand::export_all(&Config::from_env()).unwrap();
    class::ClassEvent::export_all(&Config::from_env()).unwrap();
}
