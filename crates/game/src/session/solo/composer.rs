//! Setting up a position. It is a game with no moves whose start changes, so it is stored, analysed and shared as any other.

use sprouts_drawing::{Draft, EditFault, Fault as StrokeFault, Picture, Stroke};
use sprouts_rules::{Rules, Spot, Variations};

use crate::formats::Settings;
use crate::jobs::frames;
use crate::protocol::{Command, Edit, Event, Motion, Refusal, View};
use crate::session::play::{Board, Change, Done, Effect, Proposal, loop_on};

/// The most changes that can be undone.
const MAX_UNDO: usize = 200;

#[derive(Clone, Default)]
pub(super) struct Composer {
    earlier: Vec<Picture>,
    undone: Vec<Picture>,
    changes: u64,
}

fn refusal(fault: EditFault) -> Event {
    match fault {
        EditFault::Touch(at) => Event::refused_at(Refusal::WouldTouch, Some(at)),
        EditFault::Nothing(at) => Event::refused_at(Refusal::NothingThere, Some(at)),
        EditFault::NoSpots => Refusal::LastDotStays.into(),
        EditFault::TooManySpots => Refusal::TooManyDots { most: Rules::MAX_SPOTS }.into(),
    }
}

/// Begins the board's game again, in misère or in normal play.
pub(super) fn set_misere(board: &mut Board, misere: bool) -> Result<Change, Event> {
    let start = board.game.start.as_start().map_err(refusal)?;
    let mut variations = Variations::from(start.rules());
    (variations.misere, variations.brussels) = (misere, board.game.rules().brussels);
    let start = Rules::new(variations).ok().and_then(|rules| start.under(rules).ok());
    Ok(board.restart(start.ok_or(Refusal::NotNow)?))
}

impl Composer {
    /// Begins from what is on the board, or from the game's start if that has crossings, crosses or too many spots.
    /// Crosses then become spots that take four lines.
    pub(super) fn begin(board: &mut Board) -> Result<(Self, Change), Event> {
        let shown =
            Some(board.picture()).filter(|picture| !picture.rules().crossing && !picture.rules().brussels);
        let start =
            shown.and_then(|picture| picture.as_start().ok()).map_or_else(|| board.game.start.as_start(), Ok);
        Ok((Self::default(), board.restart(start.map_err(refusal)?)))
    }

    pub(super) fn obey(&mut self, command: Command, board: &mut Board, settings: Settings) -> Done {
        let (picture, position) = (board.game.start.clone(), board.game.origin());
        let draft: Draft = match command {
            Command::Stroke { from, points, reach, radius } => {
                let judged = picture.judge(&position, &Stroke::new(Spot::at(from), points, reach, radius));
                judged.map_err(|refusal| {
                    let fault = if refusal.fault == StrokeFault::GameOver {
                        StrokeFault::DeadSpot
                    } else {
                        refusal.fault
                    };
                    Event::refused_at(fault.into(), Some(refusal.at))
                })?
            }
            Command::Loop { spot, towards, reach, radius } => {
                loop_on(&picture, &position, (Spot::at(spot), towards), [reach, radius])?
            }
            Command::Pick { from, to } => {
                Proposal::picked(&picture, &position, Spot::at(from), Spot::at(to))?.draft().clone()
            }
            Command::Compose { edit } => {
                let edited = match edit {
                    Edit::AddSpot { at, reach } => picture.with_spot(at, reach),
                    Edit::Drag { from, to, reach } => picture.dragged(from, to, reach),
                    Edit::Erase { at, reach } => picture.erased(at, reach),
                    Edit::FewerLives { at, reach } => picture.with_fewer_lives(at, reach),
                    Edit::Clear => picture.cleared(),
                    Edit::Begin | Edit::End | Edit::Misere(_) => return Ok(Effect::view()),
                };
                return Ok(self.show(board, vec![edited.map_err(refusal)?]));
            }
            Command::Tidy => return Ok(self.show(board, picture.tidy())),
            Command::Undo | Command::Redo => return Ok(self.go_back(board, matches!(command, Command::Undo))),
            _ => return Ok(Effect::view()),
        };
        let drawn = draft.without_spot().map_err(refusal)?;
        let easing = if settings.eases { drawn.ease_apart() } else { Vec::new() };
        Ok(self.show(board, [vec![drawn], easing].concat()))
    }

    /// Goes through these frames to the last.
    fn show(&mut self, board: &mut Board, pictures: Vec<Picture>) -> Effect {
        let Some(last) = pictures.last() else { return Effect::view() };
        self.earlier.push(board.game.start.clone());
        self.earlier.drain(..self.earlier.len().saturating_sub(MAX_UNDO));
        (self.undone, self.changes) = (Vec::new(), self.changes + 1);
        let frames = if pictures.len() > 1 { frames(&pictures) } else { Vec::new() };
        Effect::Show(board.restart(last.clone()), Motion { frames, ..Motion::default() })
    }

    fn go_back(&mut self, board: &mut Board, is_undo: bool) -> Effect {
        let (from, to) = if is_undo {
            (&mut self.earlier, &mut self.undone)
        } else {
            (&mut self.undone, &mut self.earlier)
        };
        let Some(picture) = from.pop() else { return Effect::view() };
        let misere = board.game.rules().misere;
        to.push(board.game.start.clone());
        self.changes += 1;
        let change = board.restart(picture);
        // The kind of play is a switch, and no step.
        Effect::still(set_misere(board, misere).unwrap_or(change))
    }

    /// Nobody is to move, and a position with no move left is not the end of anything.
    pub(super) fn view(&self, view: View) -> View {
        View {
            stamp: format!("{}/{}", view.stamp, self.changes),
            mover: None,
            result: None,
            forecast: None,
            can_draw: true,
            can_undo: !self.earlier.is_empty(),
            can_redo: !self.undone.is_empty(),
            ..view
        }
    }
}
