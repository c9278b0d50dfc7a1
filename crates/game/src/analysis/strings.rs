//! A position string, which has no moves to draw, but can be solved.

use serde::Serialize;
use sprouts_rules::Lands;

use crate::engine::oracle::{Oracle, Solvers};
use crate::model::Message;

/// The work for each way of playing: a second or two.
const WORK: u64 = 40_000_000;

#[derive(Serialize)]
#[serde(tag = "code", rename_all = "snake_case")]
#[expect(clippy::enum_variant_names, reason = "all codes share one catalogue")]
enum Solution {
    StringSolved { normal: Box<Self>, misere: Box<Self> },
    StringUnknown,
    StringWon { child: String },
    StringWonWithNimber { child: String, nimber: usize },
    StringLost,
    StringLostWithNimber,
    StringOver,
}

/// What is proved of it in that time, for each way of playing.
pub(crate) fn solved(lands: &Lands, solvers: &mut Solvers, stop: &(dyn Fn() -> bool + Sync)) -> Message {
    let solution = |misere: bool| {
        let mut oracle = Oracle::new(solvers, misere, stop);
        oracle.work_left = WORK;
        let Some(child) = oracle.winning_child(lands, WORK) else { return Solution::StringUnknown };
        let nimber = (!misere).then(|| oracle.nimber(lands, WORK)).flatten();
        match (child.map(|child| format!("{child:#}")), nimber) {
            (Some(child), Some(nimber)) => Solution::StringWonWithNimber { child, nimber },
            (Some(child), None) => Solution::StringWon { child },
            (None, _) if !misere => Solution::StringLostWithNimber,
            (None, _) if lands.is_empty() => Solution::StringOver,
            (None, _) => Solution::StringLost,
        }
    };
    let [normal, misere] = [false, true].map(solution).map(Box::new);
    Message::of(Solution::StringSolved { normal, misere })
}
