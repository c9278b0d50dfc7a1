//! What a player can be doing. Each mode owns all that it needs.

use sprouts_rules::Dice;

use super::practice::Practice;
use super::review::Review;
use crate::formats::Settings;
use crate::learning::Progress;
use crate::model::Opening;
use crate::protocol::{Event, Fault, Refusal, View};
use crate::session::play::{Board, Role, view_of};

#[derive(Clone, Default)]
pub(super) enum Mode {
    /// No page has asked for a game yet.
    #[default]
    Bare,
    Playing(Board),
    Reviewing(Review),
    /// Starting spots are being put down by hand, while the player's own game waits.
    Placing {
        opening: Opening,
        own: Option<Board>,
    },
    /// A lesson or a puzzle is on the board, while the player's own game waits.
    Learning {
        practice: Box<Practice>,
        own: Option<Board>,
    },
}

/// The two boards of a mode, by shared or by unique reference.
macro_rules! boards {
    ($shown:ident, $own:ident, $($mut:tt)?) => {
        /// The board that is on show.
        pub(super) fn $shown(&$($mut)? self) -> Result<&$($mut)? Board, Event> {
            match self {
                Self::Bare => Err(Fault::NoGameYet.into()),
                Self::Placing { .. } => Err(Refusal::PlaceDotsFirst.into()),
                Self::Playing(board) | Self::Reviewing(Review { board, .. }) => Ok(board),
                Self::Learning { practice, .. } => Ok(&$($mut)? practice.board),
            }
        }

        /// The board with the player's own game.
        pub(super) fn $own(&$($mut)? self) -> Option<&$($mut)? Board> {
            match self {
                Self::Bare => None,
                Self::Playing(board) | Self::Reviewing(Review { board, .. }) => Some(board),
                Self::Placing { own, .. } | Self::Learning { own, .. } => own.into(),
            }
        }
    };
}

impl Mode {
    boards!(board, own,);
    boards!(board_mut, own_mut, mut);

    /// Leaves the mode, whichever it is, and gives the player's own game as it was left.
    pub(super) fn leave(&mut self) -> Option<Board> {
        let mut board = match std::mem::take(self) {
            Self::Bare => None,
            Self::Playing(board) => Some(board),
            Self::Reviewing(review) => Some(review.board.recast(Role::Playing)),
            Self::Placing { own, .. } | Self::Learning { own, .. } => own,
        }?;
        board.drop_begun();
        Some(board)
    }

    pub(super) fn back_to_the_game(&mut self) {
        *self = self.leave().map_or(Self::Bare, Self::Playing);
    }

    pub(super) fn view(&self, settings: Settings, progress: &Progress) -> Result<View, Event> {
        Ok(match self {
            Self::Reviewing(review) => review.view(settings),
            Self::Placing { opening, .. } => placing_view(opening, settings),
            Self::Learning { practice, .. } => practice.view(settings, progress),
            Self::Bare | Self::Playing(_) => view_of(self.board()?, settings),
        })
    }
}

/// The view of a game with the same rules, which has only the spots so far.
fn placing_view(opening: &Opening, settings: Settings) -> View {
    let game = opening.drawn(None, &mut Dice::new(0)).expect("untouched spots can always be put down");
    let mut view = view_of(&Board::new(game, Role::Playing, Dice::new(0)), settings);
    view.spots.truncate(opening.spots.len());
    for (spot, &at) in view.spots.iter_mut().zip(&opening.spots) {
        spot.arms.iter_mut().for_each(|tip| *tip = [0, 1].map(|axis| tip[axis] - spot.at[axis] + at[axis]));
        spot.at = at;
    }
    View {
        mover: None,
        thinking: false,
        can_draw: false,
        resigner: None,
        to_place: opening.rules().spots - opening.spots.len(),
        lives: opening.spots.len() * usize::from(opening.rules().start_lines),
        can_undo: true,
        faces: Vec::new(),
        ..view
    }
}
