//! A card on the board. How it is going is read from the game, so undo needs no care.

use serde::Serialize;
use sprouts_drawing::Sheet;
use sprouts_rules::Record;

use super::card::{Aid, Card, Task};
use super::{Place, Progress};
use crate::Game;
use crate::computer::Verdict;
use crate::history::{Action, Node};
use crate::seat::{Seat, YOU};
use crate::settings::Settings;
use crate::study::LandView;

/// The learner's seat.
const LEARNER: usize = 0;

#[derive(Clone)]
pub(crate) struct Exercise {
    place: Place,
    card: Card,
    /// Where the learner's part of the game begins.
    pub(crate) start: Node,
    /// The lines that were there before it.
    pub(crate) given: usize,
    lands: Vec<LandView>,
    pub(crate) answer: Option<usize>,
    /// A puzzle that was solved with a hint is not ticked off.
    pub(crate) was_helped: bool,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "messages.ts"))]
#[serde(rename_all = "snake_case")]
enum Stage {
    /// There is nothing to do but read.
    Told,
    Open,
    Right,
    Wrong,
    /// The move was right, but the game was then lost.
    Slipped,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "messages.ts"))]
pub(crate) struct ExerciseView {
    place: Place,
    title: String,
    /// Which card this is, from 1, and how many there are.
    count: [usize; 2],
    text: String,
    stage: Stage,
    options: Vec<String>,
    answer: Option<usize>,
    has_opponent: bool,
    lands: Vec<LandView>,
    next: Option<Place>,
}

impl Exercise {
    /// The exercise, and the game that it is played in.
    pub(crate) fn begin(place: Place, id: u64, sheet: Sheet) -> Result<(Self, Game), String> {
        let card = place.card().ok_or("there is no such lesson or puzzle")?;
        let record: Record =
            card.record.parse().map_err(|error: sprouts_rules::RecordError| error.to_string())?;
        let mut game = Game::drawn(&record, sheet, &|| false).map_err(|error| error.to_string())?;
        let given = record.moves().len();
        if given > 0 {
            let large = game.picture().enlarged();
            game.history.push(Action::Tidy, large.tidy().pop().unwrap_or(large).enlarged(), false);
        }
        let seats = vec![
            Seat { name: YOU.into(), computer: None },
            Seat { name: String::new(), computer: card.task.opponent() },
        ];
        let game = Game { id, seats, first: given % 2, ..game };
        let with_nimbers = card.shows.contains(&Aid::Nimbers);
        let lands = if card.shows.contains(&Aid::Lands) || with_nimbers {
            LandView::solved(&game, with_nimbers)
        } else {
            Vec::new()
        };
        Ok((
            Self { place, card, start: game.history.here, given, lands, answer: None, was_helped: false },
            game,
        ))
    }

    pub(crate) fn retry(&mut self, game: &mut Game) {
        game.history.cut_back_to(self.start);
        (self.answer, self.was_helped) = (None, false);
    }

    pub(crate) fn has_opponent(&self) -> bool {
        self.card.task.opponent().is_some()
    }

    pub(crate) fn allows_moves(&self, game: &Game) -> bool {
        self.has_opponent()
            || (matches!(self.card.task, Task::Draw(_)) && game.picture().lines().len() == self.given)
    }

    /// The player's settings, with what the card needs to show.
    pub(crate) fn settings(&self, own: Settings) -> Settings {
        let shows = |aid| self.card.shows.contains(&aid);
        Settings {
            show_numbers: own.show_numbers || shows(Aid::Numbers),
            show_regions: own.show_regions || shows(Aid::Regions),
            ..own
        }
    }

    pub(crate) fn note_progress(&self, game: &Game, progress: &mut Progress) {
        let counts = !self.was_helped || matches!(self.place, Place::Lesson(..));
        if counts && matches!(self.judge(game).0, Stage::Right | Stage::Told) {
            self.place.tick(progress);
        }
    }

    /// How it is going, and what to say if it has gone wrong.
    fn judge(&self, game: &Game) -> (Stage, &'static str) {
        let mut moves = game
            .history
            .steps_to(game.history.here)
            .map(|step| &step.action)
            .filter(|action| action.made().is_some())
            .skip(self.given);
        let (own, reply) = (moves.next().and_then(Action::made), moves.next());
        let has_won = game.outcome().map(|outcome| outcome.winners.contains(&LEARNER));
        let (is_right, objection) = match (&self.card.task, reply) {
            (Task::Look, _) => return (Stage::Told, ""),
            (Task::Ask { right, .. }, _) => (self.answer.map(|answer| answer == *right), ""),
            (Task::Draw(goal), _) => (own.map(|made| goal.is_met(&game.position_at(self.start), made)), ""),
            (Task::FindWin, Some(Action::Move { verdict: Some(Verdict::Loss), .. }))
                if has_won == Some(false) =>
            {
                return (Stage::Slipped, "Your first move was right, but the win slipped away later.");
            }
            (Task::FindWin, Some(Action::Move { verdict: Some(Verdict::Loss), .. })) => (Some(true), ""),
            (Task::FindWin, Some(Action::Move { verdict: Some(Verdict::Win), .. })) if has_won.is_none() => {
                (Some(false), "The computer’s answer wins by force. Play on to see why, or try again.")
            }
            _ if game.rules().misere => {
                (has_won, "That left you with the last line, and here the last line loses.")
            }
            _ => (has_won, "That left the computer with the last line."),
        };
        (
            is_right.map_or(Stage::Open, |is_right| if is_right { Stage::Right } else { Stage::Wrong }),
            objection,
        )
    }

    pub(crate) fn view(&self, game: &Game) -> ExerciseView {
        let ((stage, objection), (title, count)) = (self.judge(game), self.place.heading());
        let then = &self.card.then;
        let text = match (stage, &self.card.task) {
            (Stage::Right, _) if self.was_helped && matches!(self.place, Place::Puzzle(_)) => {
                format!("{then} Find it without a hint to tick this puzzle off.")
            }
            (Stage::Right, Task::FindWin) if game.outcome().is_none() => {
                format!("{then} Play it out if you like.")
            }
            (Stage::Right, _) => then.clone(),
            (Stage::Wrong, Task::Draw(goal)) => goal.objection(),
            (Stage::Wrong | Stage::Slipped, _) if !objection.is_empty() => objection.into(),
            _ => self.card.says.clone(),
        };
        ExerciseView {
            place: self.place,
            title,
            count,
            text,
            stage,
            options: if let Task::Ask { options, .. } = &self.card.task {
                options.clone()
            } else {
                Vec::new()
            },
            answer: self.answer,
            has_opponent: self.has_opponent(),
            lands: if game.history.here == self.start { self.lands.clone() } else { Vec::new() },
            next: self.place.next(),
        }
    }
}
