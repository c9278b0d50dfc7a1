//! What the players do on the board.

use sprouts_drawing::{Draft, Fault, Picture, Point, Stroke};
use sprouts_rules::{Rules, Spot};

use super::messages::{Event, Motion};
use super::proposal::Proposal;
use super::thought::Played;
use super::view::Frame;
use super::{Done, Effect, Table};
use crate::Game;
use crate::computer::Verdict;
use crate::history::{Action, History};

#[derive(Clone)]
pub(super) enum Hint {
    Wanted,
    Given(Box<Draft>, Verdict),
}

impl Table {
    /// The game, if a person may move in it. In an analysis they move for the computers too.
    pub(super) fn at_a_persons_turn(&self) -> Result<&Game, Event> {
        let game = self.current()?;
        let mover = game.mover().ok_or(Event::refused(&Fault::GameOver.to_string()))?;
        if self.exercise.as_ref().is_some_and(|(exercise, _)| !exercise.allows_moves(game)) {
            return Err(Event::refused("There is nothing to draw just now."));
        }
        match game.level(&game.standing(), mover) {
            Some(_) if !self.is_exploring() => Err(Event::refused("It’s the computer’s turn.")),
            _ => Ok(game),
        }
    }

    pub(super) fn stroke(&mut self, from: usize, points: Vec<Point>, reach: i32, radius: i32) -> Done {
        let game = self.at_a_persons_turn()?;
        let judged =
            game.picture().judge(&game.position(), &Stroke::new(Spot::at(from), points, reach, radius));
        let draft = judged
            .map_err(|refusal| Event::Refused { message: refusal.to_string(), at: Some(refusal.at) })?;
        if self.settings.auto_place {
            return self.play(Played::new(draft, None, self.settings.make_room, false));
        }
        self.propose(Proposal::drawn(draft));
        Ok(Effect::STILL)
    }

    pub(super) fn pick(&mut self, from: usize, to: usize) -> Result<(), Event> {
        let game = self.at_a_persons_turn()?;
        self.propose(Proposal::picked(game.picture(), &game.position(), Spot::at(from), Spot::at(to))?);
        Ok(())
    }

    /// A player's own line takes the place of a hint, even of one that is yet to come.
    pub(super) fn propose(&mut self, proposal: Proposal) {
        if self.hint.is_some() {
            self.rethink();
        }
        self.proposal = Some(proposal);
    }

    pub(super) fn enclose(&mut self, spot: usize) -> Result<(), Event> {
        match (&mut self.proposal, &self.game) {
            (Some(proposal), Some(game)) => {
                proposal.enclose(game.picture(), &game.position(), Spot::at(spot))
            }
            _ => Ok(()),
        }
    }

    pub(super) fn confirm(&mut self, at: Option<Point>) -> Done {
        match &self.proposal {
            Some(proposal) => {
                self.play(Played::new(proposal.draft().clone(), at, self.settings.make_room, false))
            }
            None => Ok(Effect::STILL),
        }
    }

    pub(super) fn ask_for_hint(&mut self) -> Result<(), Event> {
        self.at_a_persons_turn()?;
        if self.exercise.as_ref().is_none_or(|(exercise, _)| exercise.has_opponent()) {
            self.rethink();
            self.hint = Some(Hint::Wanted);
        }
        Ok(())
    }

    /// If the picture has to make way for the line, it does so now, so that the player can trace it.
    pub(super) fn give_hint(&mut self, draft: Draft, verdict: Verdict) -> Done {
        let effect = self.ease(draft.making_way())?;
        self.rethink();
        self.hint = Some(Hint::Given(Box::new(draft), verdict));
        self.exercise.iter_mut().for_each(|(exercise, _)| exercise.was_helped = true);
        Ok(effect)
    }

    pub(super) fn take_hint(&mut self) -> Done {
        let Some(Hint::Given(draft, _)) = &self.hint else { return Ok(Effect::STILL) };
        let mut played = Played::new(*draft.clone(), None, self.settings.make_room, false);
        played.motion.traced = true;
        self.play(played)
    }

    pub(super) fn resigner(&self, game: &Game) -> Option<usize> {
        game.resigner().filter(|_| self.exercise.is_none())
    }

    pub(super) fn resign(&mut self) -> Result<(), Event> {
        let game = self.current()?;
        let player = self.resigner(game).ok_or(Event::refused("You can resign on your own turn."))?;
        self.push(Action::Resign(player), game.picture().clone())
    }

    /// Moves the picture through these frames, as a step that can be undone.
    pub(super) fn ease(&mut self, pictures: &[Picture]) -> Done {
        let game = self.current()?;
        let Some(last) = pictures.last().filter(|last| last.shows(&game.position())) else {
            return Ok(Effect::STILL);
        };
        // Tidying leaves room for all the moves that a game can have.
        if game.history.steps.len() + Rules::MAX_MOVE_LIMIT + Rules::MAX_PLAYERS >= History::MAX_STEPS {
            return Err(Event::refused("This game can’t be tidied any more."));
        }
        self.push(Action::Tidy, last.clone())?;
        Ok(Effect::View(Motion { frames: Frame::sequence(pictures), ..Motion::default() }))
    }

    /// The position is the authority: a picture that does not show it never enters the game.
    pub(super) fn play(&mut self, Played { made, verdict, picture, motion }: Played) -> Done {
        if !picture.shows(&self.current()?.position().after(&made).map_err(Event::error)?) {
            return Err(Event::error("the new picture did not match the game, so the move was not made"));
        }
        self.push(Action::Move { made, verdict, wording: String::new() }, picture)?;
        Ok(Effect::View(motion))
    }

    /// A move that is taken back in play gives way to the new one. A game that is being studied stays as it was.
    pub(super) fn push(&mut self, action: Action, picture: Picture) -> Result<(), Event> {
        let game = self.current()?;
        if game.history.steps.len() >= History::MAX_STEPS {
            return Err(Event::error(
                "this game has no room for more moves. Remove some side lines under Analyse",
            ));
        }
        let is_aside = self.study.is_some();
        self.changed()?.history.push(action, picture, is_aside);
        Ok(())
    }
}
