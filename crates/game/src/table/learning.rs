//! A lesson or a puzzle in the place of the player's own game.

use serde::Deserialize;
use sprouts_drawing::Sheet;

use super::Table;
use super::messages::Event;
use crate::game;
use crate::learning::{Exercise, Place};

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "messages.ts"))]
#[serde(rename_all = "snake_case")]
pub(super) enum LearnRequest {
    Begin { place: Place, aspect: f64 },
    Answer(usize),
    Retry,
    Leave,
}

impl Table {
    pub(super) fn learn(&mut self, request: LearnRequest) -> Result<(), Event> {
        match (request, &mut self.exercise, &mut self.game) {
            (LearnRequest::Begin { place, aspect }, ..) => {
                let (exercise, game) =
                    Exercise::begin(place, game::new_id(&mut self.dice), Sheet::shaped(aspect))
                        .map_err(Event::error)?;
                self.leave_exercise();
                self.close_study();
                (self.exercise, self.opening) = (Some((exercise, self.game.replace(game))), None);
            }
            (LearnRequest::Answer(option), Some((exercise, _)), _) => exercise.answer = Some(option),
            (LearnRequest::Retry, Some((exercise, _)), Some(game)) => exercise.retry(game),
            (LearnRequest::Leave, ..) => self.leave_exercise(),
            _ => {}
        }
        self.rethink();
        Ok(())
    }

    pub(super) fn leave_exercise(&mut self) {
        if let Some((_, own)) = self.exercise.take() {
            self.game = own;
        }
    }

    pub(super) fn note_progress(&mut self) {
        if let (Some((exercise, _)), Some(game)) = (&self.exercise, &self.game) {
            exercise.note_progress(game, &mut self.progress);
        }
    }
}
