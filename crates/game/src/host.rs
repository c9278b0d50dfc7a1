//! For programs that serve the Sprouts page, as the server and the static site do.
//!
//! A [`Solo`] or a [`Room`] takes the page's commands and answers with events. It knows nothing of sockets, files,
//! clocks or threads: its host carries the messages, keeps the [`Game`](crate::Game) and runs each [`Job`].
//! The messages pass between the page and the session of one build, and their fields are not a stable interface.
//!
//! ```
//! use sprouts_game::host::{Memory, Settings, Solo};
//!
//! let (mut solo, mut memory) = (Solo::new(None, Settings::default(), 1), Memory::default());
//! # let from_the_page = [r#"{"type": "hello", "aspect": 1.4}"#, r#"{"type": "hint"}"#];
//! let mut to_the_page = Vec::new();
//! for command in from_the_page {
//!     to_the_page.push(solo.handle(command).event);
//!     while let Some(result) = solo.job().and_then(|job| job.run(&mut memory, || false)) {
//!         to_the_page.extend(solo.accept(result).map(|answer| answer.event));
//!     }
//! }
//! assert_eq!(to_the_page.len(), 3);
//! ```

pub use crate::formats::Settings;
pub use crate::jobs::{Job, JobResult, Memory};
pub use crate::learning::Progress;
pub use crate::protocol::{Answer, Reach, StoreRequest};
pub use crate::session::room::{Entry, Room, RoomChanges};
pub use crate::session::solo::{Solo, StoredGame};

/// What the program's own server and site are built on. It may change in any version.
#[doc(hidden)]
pub mod internal {
    pub use crate::jobs::{Scheduler, Ticket};
    pub use crate::library::{
        Key, Location, RoomHost, Store, StoreError, Stored, Tab, handle_in_room, keep_copy,
    };
    pub use crate::protocol::class::ClassGreeting;
    pub use crate::protocol::{HostFault, Invitation, ListedRoom};
    pub use crate::session::class::{Class, ClassHost, Sighting, Teaching};
    pub use crate::session::room::{Direction, all_rooms, changed_rooms};
}

/// An earlier name.
#[deprecated = "use `Solo`"]
pub type Table = Solo;

/// An earlier name.
#[deprecated = "use `Job`"]
pub type Thought = Job;

/// An earlier name.
#[deprecated = "use `JobResult`"]
pub type Reply = JobResult;

/// An earlier name.
#[deprecated = "use `Entry`"]
pub type Knock = Entry;

/// An earlier name.
#[deprecated = "use `StoreRequest`"]
pub type Errand = StoreRequest;

/// An earlier name.
#[deprecated = "use `StoredGame`"]
pub type Shelved = StoredGame;
