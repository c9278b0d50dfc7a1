//! A position string, which has no moves to draw, but can be solved.

use sprouts_rules::Lands;

use crate::oracle::{Oracle, Solvers};

/// The work for each way of playing: a second or two.
const WORK: u64 = 40_000_000;

/// What is proved of it in that time, a line for each way of playing.
pub(crate) fn solved(lands: &Lands, solvers: &mut Solvers, stop: &(dyn Fn() -> bool + Sync)) -> String {
    let line = |(misere, play): (bool, &str)| {
        let mut oracle = Oracle::new(solvers, misere, stop);
        oracle.work_left = WORK;
        let Some(child) = oracle.winning_child(lands, WORK) else {
            return format!("{play}: unknown. The command sprouts solve searches for longer.");
        };
        let nimber = (!misere).then(|| oracle.nimber(lands, WORK)).flatten();
        let nimber = nimber.map(|nimber| format!(" Its nimber is {nimber}.")).unwrap_or_default();
        match child {
            // A full stop after it would be read as part of the string.
            Some(child) => {
                format!("{play}: the player to move wins.{nimber} A winning move leads to {child:#}")
            }
            None if misere && lands.is_empty() => format!("{play}: the player to move has won."),
            None => format!("{play}: the player to move loses.{nimber}"),
        }
    };
    let lines = [(false, "Normal play"), (true, "Misère")].map(line);
    format!("A position string is solved, not drawn.\n\n{}", lines.join("\n\n"))
}
