//! A card on the board. How it is going is read from the game, so undo needs no care.

use serde::{Deserialize, Serialize};
use sprouts_drawing::Sheet;
use sprouts_rules::Record;

use super::card::{Aid, Card, Task};
use super::lessons::LESSONS;
use super::place::Place;
use super::progress::{Day, Progress};
use super::prompt::Prompt;
use super::puzzles::Idea;
use crate::analysis::LandView;
use crate::formats::Settings;
use crate::model::{Action, Game, Message, Name, Node, Seat, Verdict};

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
    pub(crate) attempt: Attempt,
}

/// What the learner has done, beside the moves.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Attempt {
    pub(crate) answer: Option<usize>,
    /// A puzzle that was solved with a hint is not ticked off.
    pub(crate) was_helped: bool,
    /// Whether the miss that is on the board has been counted.
    #[serde(default)]
    pub(crate) is_missed: bool,
    /// The idea that the next puzzle is to have.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) idea: Option<Idea>,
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
    title: Message,
    /// Which card this is, from 1, and how many there are.
    count: Option<[usize; 2]>,
    text: Message,
    stage: Stage,
    options: Vec<Message>,
    answer: Option<usize>,
    has_opponent: bool,
    lands: Vec<LandView>,
    idea: Option<Idea>,
    /// How it has gone, if it is the puzzle of a day.
    day: Option<Day>,
    next: Option<Place>,
    /// The idea to keep to from there on.
    next_idea: Option<Idea>,
}

impl Exercise {
    /// The exercise, and the game that it is played in, if there is one at this place.
    pub(crate) fn begin(place: Place, id: u64, sheet: Sheet) -> Option<(Self, Game)> {
        let card = place.card()?;
        let record: Record = card.record.parse().ok()?;
        let (mut game, given) = (Game::drawn(&record, sheet, &|| false).ok()?, record.moves().len());
        if given > 0 {
            let large = game.picture_at(game.history.main).enlarged();
            game.history.tidy(game.history.left_at, large.tidy().pop().unwrap_or(large).enlarged());
        }
        let seats = vec![
            Seat { name: Name::You.to_string(), computer: None },
            Seat { name: String::new(), computer: card.task.opponent() },
        ];
        let (start, with_nimbers) = (game.history.main, card.shows.contains(&Aid::Nimbers));
        let lands = if card.shows.contains(&Aid::Lands) || with_nimbers {
            LandView::solved(&game, start, with_nimbers)
        } else {
            Vec::new()
        };
        let exercise = Self { place, card, start, given, lands, attempt: Attempt::default() };
        Some((exercise, Game { id, seats, first: given % 2, ..game }))
    }

    pub(crate) fn place(&self) -> Place {
        self.place
    }

    pub(crate) fn has_opponent(&self) -> bool {
        self.card.task.opponent().is_some()
    }

    /// Whether the learner may draw on a picture of this many lines.
    pub(crate) fn allows_moves(&self, lines: usize) -> bool {
        self.has_opponent() || (matches!(self.card.task, Task::Draw(_)) && lines == self.given)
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

    pub(crate) fn note_progress(&mut self, game: &Game, here: Node, progress: &mut Progress) {
        let (stage, was_helped) = (self.judge(game, here).0, self.attempt.was_helped);
        let (is_right, is_wrong) = (matches!(stage, Stage::Right | Stage::Told), stage == Stage::Wrong);
        let is_new_miss = is_wrong && !self.attempt.is_missed;
        self.attempt.is_missed = is_wrong;
        match (self.place, self.place.puzzle()) {
            (Place::Lesson(lesson, _), _) if is_right && self.place.next_card().is_none() => {
                progress.lessons.insert(LESSONS[lesson].name.clone());
            }
            (_, Some(puzzle)) if is_right || is_wrong || was_helped => {
                progress.note_try(puzzle, is_right && !was_helped);
            }
            _ => return,
        }
        if let Place::Daily(date) = self.place
            && let day @ Day { is_solved: false, .. } = progress.days.entry(date).or_default()
        {
            day.misses = day.misses.saturating_add(is_new_miss.into());
            day.was_helped |= was_helped;
            day.is_solved = is_right;
        }
    }

    /// How it is going, and what to say if it has gone wrong.
    fn judge(&self, game: &Game, here: Node) -> (Stage, Option<Prompt<'static>>) {
        let mut moves = game.history.play_to(here).skip(self.given);
        let (own, reply) = (moves.next().and_then(Action::made), moves.next());
        let verdict = if let Some(Action::Move { verdict, .. }) = reply { *verdict } else { None };
        let is_proved_won =
            |action: &Action| matches!(action, Action::Move { verdict: Some(Verdict::Win), .. });
        let has_won = game.at(here).outcome().map(|outcome| outcome.winners.contains(&LEARNER));
        let (is_right, objection) = match (&self.card.task, verdict) {
            (Task::Look, _) => return (Stage::Told, None),
            (Task::Ask { right, .. }, _) => (self.attempt.answer.map(|answer| answer == *right), None),
            (Task::Draw(goal), _) => {
                (own.map(|made| goal.is_met(&game.position_at(self.start), made)), Some(goal.objection()))
            }
            (Task::FindWin, Some(Verdict::Loss)) if has_won == Some(false) => {
                return (Stage::Slipped, Some(Prompt::WinSlipped));
            }
            (Task::FindWin, Some(Verdict::Loss)) => (Some(true), None),
            (Task::FindWin | Task::PlayOut, Some(Verdict::Win)) if has_won.is_none() => {
                (Some(false), Some(Prompt::Refuted))
            }
            (Task::PlayOut, _) if has_won.is_none() && moves.any(is_proved_won) => {
                (Some(false), Some(Prompt::WinSlipped))
            }
            _ if game.rules().misere => (has_won, Some(Prompt::LeftWithLastLine)),
            _ => (has_won, Some(Prompt::LeftLastLineToComputer)),
        };
        match is_right {
            None => (Stage::Open, None),
            Some(true) => (Stage::Right, None),
            Some(false) => (Stage::Wrong, objection),
        }
    }

    pub(crate) fn view(&self, game: &Game, here: Node, progress: &Progress) -> ExerciseView {
        let ((stage, objection), (title, count)) = (self.judge(game, here), self.place.heading());
        let [task, praise] = self.place.words();
        let text = match stage {
            Stage::Right if matches!(self.place, Place::Puzzle(row) if !progress.has_solved(row)) => {
                Message::of(Prompt::FindItUnhelped { praise })
            }
            Stage::Right if self.card.task == Task::FindWin && game.at(here).outcome().is_none() => {
                Message::of(Prompt::PlayItOut { praise })
            }
            Stage::Right => praise,
            _ => objection.map_or(task, Message::of),
        };
        let options = if let Task::Ask { options, .. } = &self.card.task { &options[..] } else { &[] };
        ExerciseView {
            place: self.place,
            title,
            count,
            text,
            stage,
            options: options.iter().map(|option| option.message()).collect(),
            answer: self.attempt.answer,
            has_opponent: self.has_opponent(),
            lands: if here == self.start { self.lands.clone() } else { Vec::new() },
            idea: self.place.puzzle().map(|puzzle| puzzle.idea),
            day: match self.place {
                Place::Daily(date) => Some(progress.days.get(&date).copied().unwrap_or_default()),
                _ => None,
            },
            next: self.place.next_card().or_else(|| {
                let misere = self.place.puzzle()?.is_misere();
                progress.next_puzzle(misere, self.attempt.idea, self.place.row()).map(Place::Puzzle)
            }),
            next_idea: self.attempt.idea,
        }
    }
}
