//! The position after a move as the explorer shows it: a small picture, and its value.

use serde::{Deserialize, Serialize};
use sprouts_drawing::{Picture, Sheet};
use sprouts_rules::{Dice, Lands, Variations};

use crate::formats::start_of;
use crate::model::Thumbnail;

/// The width of a small picture over its height.
const ASPECT: f64 = 1.3;

#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "messages.ts"))]
pub(super) struct ChildView {
    text: String,
    pub(super) nimber: Option<usize>,
    /// `None` if it has too many spots to be drawn.
    figure: Option<Thumbnail>,
}

impl ChildView {
    /// It is drawn afresh from its string, so all that can no longer matter is left out.
    pub(super) fn of(lands: &Lands) -> Self {
        Self { text: format!("{lands:#}"), nimber: None, figure: thumbnail(lands) }
    }
}

fn thumbnail(lands: &Lands) -> Option<Thumbnail> {
    let position = start_of(lands, Variations::standard(1)).ok()?;
    let picture = Picture::lay_out(&position, Sheet::shaped(ASPECT), &mut Dice::new(0)).ok()?;
    Some(Thumbnail::of(&picture, &position, 0))
}
