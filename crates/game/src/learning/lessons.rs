//! The lessons, in order.

use std::sync::LazyLock;

use serde::Deserialize;

use super::card::Card;
use super::prompt::keyed;
use crate::model::Message;

#[derive(Deserialize)]
pub(super) struct Lesson {
    pub(super) name: String,
    pub(super) cards: Vec<Card>,
}

pub(super) static LESSONS: LazyLock<Vec<Lesson>> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../../data/lessons.json")).expect("the lessons are tested")
});

impl Lesson {
    pub(super) fn title(&self) -> Message {
        keyed(format_args!("{}.title", self.name))
    }
}
