//! What one player asks for, and all the others must agree to.

use serde::{Deserialize, Serialize};

use super::Room;
use crate::history::{Action, Node};
use crate::table::messages::Event;
use crate::table::{Done, Effect};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "messages.ts"))]
#[serde(rename_all = "snake_case")]
pub(super) enum Wish {
    TakeBack,
    Rematch,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "messages.ts", rename = "RoomRequest"))]
pub(super) struct Request {
    wish: Wish,
    by: usize,
    /// The seats that have yet to agree.
    waiting: Vec<usize>,
    /// Who has said no. The request then stays only to be told.
    refuser: Option<usize>,
}

impl Request {
    pub(super) fn fits(&self, seats: usize) -> bool {
        self.waiting.iter().chain([&self.by]).chain(&self.refuser).all(|&seat| seat < seats)
    }

    pub(super) fn is_open(&self) -> bool {
        self.refuser.is_none()
    }
}

impl Room {
    /// The node before a player's last move, unless the game is over or someone has resigned since.
    pub(super) fn take_back_target(&self, seat: usize) -> Option<Node> {
        let (game, standing) = (self.game(), self.game().standing());
        let steps =
            game.history.steps.iter().rev().take_while(|step| !matches!(step.action, Action::Resign(_)));
        let mut moves = steps.filter(|step| step.action.made().is_some());
        let own = moves.find(|step| standing.mover(step.picture.lines().len() - 1) == seat)?;
        self.is_playing(seat).then_some(own.after)
    }

    pub(super) fn ask(&mut self, seat: usize, wish: Wish) -> Done {
        let is_possible = match wish {
            Wish::TakeBack => self.take_back_target(seat).is_some(),
            Wish::Rematch => self.game().outcome().is_some(),
        };
        match self.request.as_ref().filter(|request| request.is_open()) {
            _ if !is_possible => return Err(Event::refused("That is not possible just now.")),
            // Two who ask for a rematch at once have agreed.
            Some(request) if request.by == seat || wish == Wish::Rematch => {}
            Some(_) => return Err(Event::refused("Another player is waiting for an answer.")),
            None => {
                let has_a_say = |&other: &usize| {
                    self.holders[other].is_some() && (wish == Wish::Rematch || self.is_playing(other))
                };
                self.request = Some(Request {
                    wish,
                    by: seat,
                    waiting: (0..self.holders.len()).filter(has_a_say).collect(),
                    refuser: None,
                });
            }
        }
        self.consent(seat, true)
    }

    pub(super) fn consent(&mut self, seat: usize, agrees: bool) -> Done {
        self.request.take_if(|request| request.by == seat && !agrees);
        let Some(mut request) = self.request.clone().filter(Request::is_open) else {
            return Ok(Effect::STILL);
        };
        if agrees {
            request.waiting.retain(|&other| other != seat);
        } else if request.waiting.contains(&seat) {
            request.refuser = Some(seat);
        }
        let (is_granted, wish, by) = (request.waiting.is_empty(), request.wish, request.by);
        self.request = (!is_granted).then_some(request);
        match (is_granted, wish, self.take_back_target(by)) {
            (true, Wish::TakeBack, Some(node)) => self.table.changed()?.history.cut_back_to(node),
            (true, Wish::Rematch, _) => {
                let [width, height] = self.game().start.sheet().size().map(f64::from);
                self.table.rematch(width / height)?;
            }
            _ => {}
        }
        Ok(Effect::STILL)
    }
}
