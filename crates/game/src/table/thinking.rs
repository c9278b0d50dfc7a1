//! What a table needs to have thought about, and what it does with the replies.

use super::messages::Event;
use super::moves::Hint;
use super::thought::{Idea, Topic, Turn};
use super::{Answer, Done, Effect, Reply, Table, Thought};
use crate::Level;

impl Table {
    /// The most pressing of a game to open, a computer's turn, a hint, and a spell of analysis.
    pub fn thought(&self) -> Option<Thought> {
        let topic = self
            .arrival_topic()
            .or_else(|| self.turn().map(Box::new).map(Topic::Turn))
            .or_else(|| self.study_topic())?;
        Some(Thought { moment: self.moment, topic })
    }

    /// Acts on a reply, unless the table has moved on since the thought began.
    pub fn accept(&mut self, reply: Reply) -> Option<Answer> {
        let answer = Answer::of(self.take_in(reply)?, |motion| self.show(motion));
        Some(Answer { is_for_all: true, ..answer })
    }

    pub(super) fn take_in(&mut self, reply: Reply) -> Option<Done> {
        (reply.moment == self.moment).then(|| match reply.idea {
            Idea::Played(played) => self.play(played),
            Idea::Hint(draft, verdict) => self.give_hint(draft, verdict),
            Idea::Failed(error) => Err(Event::error(error)),
            Idea::Opened(game) => self.admit(game),
            Idea::Solved(message) => {
                self.end_arrival();
                Ok(Effect::Word(Event::Solved { message }))
            }
            Idea::Findings(findings) => Ok(Effect::Word(self.tell_findings(findings))),
        })
    }

    /// The computer that is to move. Computers wait while there are steps to redo, and during an analysis.
    pub(super) fn computer_to_move(&self) -> Option<Level> {
        let game = self
            .current()
            .ok()
            .filter(|game| game.history.here == game.history.tip && !self.is_exploring())?;
        game.level(&game.standing(), game.mover()?)
    }

    fn turn(&self) -> Option<Turn> {
        let is_hint = matches!(self.hint, Some(Hint::Wanted));
        let (level, game) =
            (if is_hint { Level::Perfect } else { self.computer_to_move()? }, self.current().ok()?);
        let (standing, mover, players) = (game.standing(), game.mover()?, game.seats.len());
        Some(Turn {
            is_hint,
            level,
            follows_a_computer: game.level(&standing, (mover + players - 1) % players).is_some(),
            position: game.position(),
            picture: game.picture().clone(),
            makes_room: self.settings.make_room,
            moves: game
                .history
                .steps_to(game.history.here)
                .filter_map(|step| step.action.made().cloned())
                .collect(),
            seed: crate::game::new_id(&mut self.dice.clone().fork()),
            standing,
        })
    }
}
