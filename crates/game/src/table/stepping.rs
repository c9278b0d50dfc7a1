//! Going back and forth in a game.

use serde::Deserialize;

use super::Table;
use super::messages::Event;
use crate::Game;
use crate::history::Node;

/// Unlike undo and redo, these stop at computers' moves too.
#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "messages.ts"))]
#[serde(rename_all = "snake_case")]
pub(super) enum Step {
    Back,
    Forward,
    End,
    To(Node),
}

impl Table {
    pub(super) fn undo(&mut self) -> Result<(), Event> {
        if let Some(opening) = &mut self.opening {
            if opening.spots.pop().is_none() {
                self.cancel();
            }
        } else if self.proposal.take().is_some() {
        } else if self.can_go_back() {
            self.game = self.previous.take();
            self.touch();
        } else {
            let target = self.undo_target(self.current()?);
            self.go_to(|_| target)?;
        }
        Ok(())
    }

    /// Whether undo would go back to the game before.
    pub(super) fn can_go_back(&self) -> bool {
        self.previous.is_some()
            && self.study.is_none()
            && self.exercise.is_none()
            && self.game.as_ref().is_some_and(Game::is_blank)
    }

    pub(super) fn undo_target(&self, game: &Game) -> Option<Node> {
        game.undo_target()
            .filter(|&node| self.exercise.as_ref().is_none_or(|(exercise, _)| node >= exercise.start))
    }

    pub(super) fn go_to(&mut self, target: impl Fn(&Game) -> Option<Node>) -> Result<(), Event> {
        if let Some(node) = target(self.current()?) {
            self.changed()?.history.go_to(node);
        }
        Ok(())
    }

    pub(super) fn step(&mut self, step: Step) -> Result<(), Event> {
        let history = &self.current()?.history;
        let target = match step {
            Step::Back => history.step(history.untidied(history.here)).map(|step| step.after),
            Step::Forward => history.ahead().find(|&node| !history.is_tidying(node)),
            Step::End => history.ahead().next_back(),
            Step::To(node) => (node <= history.steps.len()).then_some(node),
        };
        if let Some(node) = target.filter(|_| self.study.is_some()) {
            let game = self.changed()?;
            game.sparring = None;
            game.history.go_to(node);
        }
        Ok(())
    }
}
