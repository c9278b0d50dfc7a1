//! What comes of a command or of a job.

use crate::protocol::{Answer, Event, Motion, StoreRequest, View};

/// How far a change reaches. Each includes those before it.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(crate) enum Change {
    View,
    /// Another job is wanted.
    Job,
    /// Another position is on the board.
    Position,
    Game,
}

pub(crate) enum Effect {
    /// A new view, and the motion that leads there.
    Show(Change, Motion),
    /// Something for the asker alone.
    Tell(Event),
    /// Something for the host to do, and what is said if it does not.
    Ask(StoreRequest, Event),
}

/// The error is a refusal or a fault, and nothing has changed.
pub(crate) type Done = Result<Effect, Event>;

/// The counts by which a host sees what has changed.
#[derive(Clone, Copy, Default)]
pub(crate) struct Counters {
    /// Grows whenever an earlier job has become useless.
    pub(crate) moment: u64,
    /// Grows whenever the game changes.
    pub(crate) revision: u64,
}

impl Effect {
    /// A new view in which nothing moves.
    pub(crate) fn still(change: Change) -> Self {
        Self::Show(change, Motion::default())
    }

    /// The view as it stands.
    pub(crate) fn view() -> Self {
        Self::still(Change::View)
    }

    pub(crate) fn change(&self) -> Change {
        if let Self::Show(change, _) = self { *change } else { Change::View }
    }

    pub(crate) fn answer(
        done: Done,
        bookmark: Option<String>,
        view: impl FnOnce() -> Result<View, Event>,
    ) -> Answer {
        match done {
            Ok(Self::Show(_, motion)) => match view() {
                Ok(view) => Answer::public(&Event::View { view: view.into(), motion, bookmark }),
                Err(event) => Answer::private(&event),
            },
            Ok(Self::Ask(request, event)) => Answer::new(&event, false, Some(request)),
            Ok(Self::Tell(event)) | Err(event) => Answer::private(&event),
        }
    }
}

impl Counters {
    pub(crate) fn note(&mut self, change: Change) {
        self.moment += u64::from(change >= Change::Job);
        self.revision += u64::from(change == Change::Game);
    }
}
