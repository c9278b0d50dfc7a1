//! What one player asks for, and all the others must agree to.

use serde::{Deserialize, Serialize};

use crate::protocol::{Refusal, Request, Wish};

/// A room has at most one request at a time.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Requests(pub(super) Option<Request>);

impl Requests {
    pub(super) fn fits(&self, seats: usize) -> bool {
        let is_sound = |Request { by, waiting, refuser, .. }: &Request| {
            waiting.iter().chain([by]).chain(refuser).all(|&seat| seat < seats)
        };
        self.0.as_ref().is_none_or(is_sound)
    }

    /// The request that is waiting for answers.
    pub(super) fn open(&self) -> Option<&Request> {
        self.0.as_ref().filter(|request| request.refuser.is_none())
    }

    /// Puts a wish to these seats. Gives it back, with who asked first, if that was all the agreement that it needed.
    pub(super) fn ask(
        &mut self,
        by: usize,
        wish: Wish,
        waiting: Vec<usize>,
    ) -> Result<Option<(Wish, usize)>, Refusal> {
        match self.open() {
            // Two who ask for a rematch at once have agreed.
            Some(request) if request.by == by || wish == Wish::Rematch => {}
            Some(_) => return Err(Refusal::AnotherIsAsking),
            None => self.0 = Some(Request { wish, by, waiting, refuser: None }),
        }
        Ok(self.consent(by, true))
    }

    /// Notes an answer, or withdraws the asker's own request. Gives the wish and who asked once all have agreed.
    pub(super) fn consent(&mut self, seat: usize, agrees: bool) -> Option<(Wish, usize)> {
        self.0.take_if(|request| request.by == seat && !agrees);
        let request = self.0.as_mut().filter(|request| request.refuser.is_none())?;
        if agrees {
            request.waiting.retain(|&other| other != seat);
        } else if request.waiting.contains(&seat) {
            request.refuser = Some(seat);
        }
        self.0.take_if(|request| request.waiting.is_empty()).map(|request| (request.wish, request.by))
    }
}
