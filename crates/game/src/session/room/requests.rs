//! What one player asks for, and all the others must agree to. No request ends without an answer.

use serde::{Deserialize, Serialize};

use crate::protocol::{Refusal, Request, Wish};

/// A wish that everyone has agreed to, and who asked first.
pub(super) type Granted = Option<(Wish, usize)>;

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Requests {
    /// There is at most one at a time.
    #[serde(default, rename = "request")]
    pub(super) open: Option<Request>,
    /// Those that were not granted. Each stays until whoever asked puts it away, asks again or moves.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) answered: Vec<Request>,
}

impl Requests {
    /// The requests as they were stored, unless they name a seat that is not there.
    pub(super) fn checked(mut self, seats: usize) -> Option<Self> {
        // The first versions left a refused request in the place of an open one.
        self.answered.extend(self.open.take_if(|request| request.refuser.is_some()));
        let is_sound = |Request { wish, by, waiting, refuser, passed_over_by }: &Request| {
            let freed = if let Wish::Free(seat) = wish { Some(seat) } else { None };
            waiting
                .iter()
                .chain([by])
                .chain(refuser)
                .chain(passed_over_by)
                .chain(freed)
                .all(|&seat| seat < seats)
        };
        self.open.iter().chain(&self.answered).all(is_sound).then_some(self)
    }

    /// Puts a wish to these seats. It is granted at once if that was all the agreement that it needed.
    pub(super) fn ask(&mut self, by: usize, wish: Wish, waiting: Vec<usize>) -> Result<Granted, Refusal> {
        match &self.open {
            // Two who ask for the same thing at once have agreed.
            Some(request) if request.wish == wish && (request.by == by || wish != Wish::TakeBack) => {}
            Some(_) => return Err(Refusal::AnotherIsAsking),
            None => self.open = Some(Request { wish, by, waiting, refuser: None, passed_over_by: None }),
        }
        Ok(self.consent(by, true))
    }

    /// Notes an answer. The asker's own no withdraws the request, or puts away the answer to it.
    pub(super) fn consent(&mut self, seat: usize, agrees: bool) -> Granted {
        let is_asked = self.open.as_ref().is_some_and(|request| request.waiting.contains(&seat));
        if agrees || !is_asked {
            self.put_away(seat);
        }
        self.open.take_if(|request| request.by == seat && !agrees);
        let request = self.open.as_mut()?;
        if agrees {
            request.waiting.retain(|&other| other != seat);
        } else if is_asked {
            request.refuser = Some(seat);
            self.lapse(None);
        }
        self.open.take_if(|request| request.waiting.is_empty()).map(|request| (request.wish, request.by))
    }

    /// Ends the open request, as this player has played on, or things have otherwise changed.
    pub(super) fn lapse(&mut self, passed_over_by: Option<usize>) {
        let request = self.open.take().map(|request| Request { passed_over_by, ..request });
        request.iter().for_each(|request| self.put_away(request.by));
        self.answered.extend(request);
    }

    pub(super) fn put_away(&mut self, by: usize) {
        self.answered.retain(|request| request.by != by);
    }
}
