//! The analysis that is open beside the board.

use std::sync::{Arc, Mutex};

use serde::{Deserialize, Serialize};

use super::messages::Event;
use super::move_list::{self, Entry};
use super::proposal::Proposal;
use super::thought::{Played, Topic};
use super::{Done, Effect, Table};
use crate::Game;
use crate::history::Node;
use crate::saved::SavedMove;
use crate::study::{Analyst, Findings, Wishes};

/// How many more moves are shown at each asking.
const MORE_MOVES: usize = 200;

#[derive(Clone)]
pub(super) struct Study {
    /// The first thought about a position makes it.
    analyst: Arc<Mutex<Option<Analyst>>>,
    wishes: Wishes,
    /// Whether the page has had the last findings.
    is_at_rest: bool,
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "messages.ts"))]
#[serde(rename_all = "snake_case")]
pub(super) enum StudyRequest {
    Open,
    /// Goes back to the end of the game proper.
    Close,
    /// Closes the analysis, and goes on with the game from what is on the board.
    PlayOn,
    ListAll(bool),
    ShowMore,
    ThinkLonger,
    /// Shows a listed move as a waiting line, or takes the last one away.
    Preview(Option<SavedMove>),
    Play(SavedMove),
    /// Goes to a node, from which whoever is to move plays against `perfect`.
    TryAgain(Node),
    KeepLine,
    DropLine,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "messages.ts"))]
pub(super) struct StudyView {
    /// Findings with another revision are about another position.
    revision: u64,
    entries: Vec<Entry>,
    here: Node,
    position: Option<String>,
    can_go_forward: bool,
    is_aside: bool,
    is_sparring: bool,
    lists_all: bool,
}

impl Study {
    pub(super) fn new() -> Self {
        Self { analyst: Arc::default(), wishes: Wishes::USUAL, is_at_rest: false }
    }

    pub(super) fn start_afresh(&mut self) {
        *self = Self { wishes: Wishes { lists_all: self.wishes.lists_all, ..Wishes::USUAL }, ..Self::new() };
    }
}

impl Table {
    /// Whether an analysis is open in which the player moves for every seat.
    pub(super) fn is_exploring(&self) -> bool {
        self.study.is_some() && self.game.as_ref().is_some_and(|game| game.sparring.is_none())
    }

    pub(super) fn study(&mut self, request: StudyRequest) -> Done {
        let game = self.current()?;
        match request {
            StudyRequest::Open if self.exercise.is_none() => {
                self.study.get_or_insert_with(Study::new);
                self.rethink();
            }
            _ if self.study.is_none() => {}
            StudyRequest::Open => {}
            StudyRequest::Close => self.close_study(),
            StudyRequest::PlayOn => {
                let game = self.changed()?;
                (game.history.tip, game.sparring) = (game.history.here, None);
                self.study = None;
            }
            StudyRequest::ListAll(lists_all) => self.wish(|study| {
                study.wishes.lists_all = lists_all;
                study.start_afresh();
            }),
            StudyRequest::ShowMore => self.wish(|study| study.wishes.shown += MORE_MOVES),
            StudyRequest::ThinkLonger => {
                self.wish(|study| study.wishes.work = study.wishes.work.saturating_mul(3))
            }
            // A pointer that strays over the list must not take away a line of the player's own.
            StudyRequest::Preview(_) if self.proposal.as_ref().is_some_and(|line| !line.is_listed) => {}
            StudyRequest::Preview(made) => {
                let draft = made
                    .zip(self.at_a_persons_turn().ok())
                    .and_then(|(made, game)| game.picture().route(&game.position(), &made.made()).ok());
                self.proposal = None;
                draft.into_iter().for_each(|draft| self.propose(Proposal::listed(draft)));
            }
            StudyRequest::Play(made) => return self.play_listed(&made),
            StudyRequest::TryAgain(node) if node <= game.history.steps.len() => {
                let game = self.changed()?;
                (game.history.here, game.history.tip) = (node, node);
                game.sparring = game.mover();
            }
            StudyRequest::TryAgain(_) => {}
            StudyRequest::KeepLine => {
                let history = &mut self.changed()?.history;
                history.main = history.end_of(history.tip);
            }
            StudyRequest::DropLine => {
                let game = self.changed()?;
                game.sparring = None;
                game.history.drop_side_line();
            }
        }
        Ok(Effect::STILL)
    }

    pub(super) fn close_study(&mut self) {
        if let (Some(_), Some(game)) = (self.study.take(), &mut self.game) {
            (game.history.here, game.history.tip, game.sparring) =
                (game.history.main, game.history.main, None);
            self.touch();
        }
    }

    fn wish(&mut self, change: impl Fn(&mut Study)) {
        self.study.iter_mut().for_each(change);
        self.tell_findings_again();
    }

    /// A move that has been made here before is stepped into, and not drawn again.
    fn play_listed(&mut self, made: &SavedMove) -> Done {
        let (game, made) = (self.at_a_persons_turn()?, made.made());
        let is_same = |&child: &Node| game.history.steps[child - 1].action.made() == Some(&made);
        let known = game.history.children(game.history.here).find(is_same);
        if let Some(child) = known.filter(|_| self.is_exploring()) {
            return self.go_to(|_| Some(child)).map(|()| Effect::STILL);
        }
        let draft = game
            .picture()
            .route(&game.position(), &made)
            .map_err(|_| Event::refused("That move is not possible here."))?;
        self.play(Played::new(draft, None, self.settings.make_room, false))
    }

    pub(super) fn study_topic(&self) -> Option<Topic> {
        let study = self.study.as_ref().filter(|study| !study.is_at_rest)?;
        Some(Topic::Study {
            analyst: study.analyst.clone(),
            revision: self.revision,
            game: Box::new(self.current().ok()?.clone()),
            wishes: study.wishes,
        })
    }

    pub(super) fn tell_findings(&mut self, findings: Box<Findings>) -> Event {
        self.study.iter_mut().for_each(|study| study.is_at_rest = !findings.is_working);
        self.moment += 1;
        Event::Findings { revision: self.revision, findings }
    }

    pub(super) fn tell_findings_again(&mut self) {
        if let Some(study) = &mut self.study {
            study.is_at_rest = false;
            self.moment += 1;
        }
    }

    pub(super) fn study_view(&self, game: &Game) -> Option<StudyView> {
        let (study, history) = (self.study.as_ref()?, &game.history);
        Some(StudyView {
            revision: self.revision,
            entries: move_list::entries(game),
            here: history.untidied(history.here),
            position: game.position().lands().map(|lands| format!("{lands:#}")),
            can_go_forward: history.ahead().any(|node| !history.is_tidying(node)),
            is_aside: !history.leads_to(history.untidied(history.here), history.main),
            is_sparring: game.sparring.is_some(),
            lists_all: study.wishes.lists_all,
        })
    }
}
