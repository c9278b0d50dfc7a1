//! Going through a proof from its position down, on several threads.

use std::collections::{BTreeSet, HashSet};
use std::panic::resume_unwind;
use std::sync::atomic::{AtomicUsize, Ordering};

use sprouts_rules::Lands;

use crate::{Rejection, Report, Step, Stop, Verdict};

/// The claims that a step leans on, by their places in the proof.
pub(crate) type Grounds = Vec<usize>;

pub(crate) enum Halt {
    Stopped,
    Rejected(Rejection),
}

/// What a proof says of a position, if its grounds hold.
pub(crate) struct Finding {
    pub(crate) wins: bool,
    pub(crate) nimber: Option<usize>,
    pub(crate) grounds: Grounds,
}

pub(crate) trait Claims: Sync {
    fn find(&self, position: &Lands, stop: &Stop) -> Result<Finding, Halt>;

    /// Whether a claim holds if its grounds do. They must not depend on what has been checked before.
    fn check(&self, place: usize, stop: &Stop) -> Result<Grounds, Halt>;

    fn line(&self, place: usize) -> usize;

    fn text(&self, place: usize) -> String;
}

/// A proof, and how much of it has been checked.
pub(crate) struct Audit<C> {
    claims: C,
    checked: HashSet<usize>,
    pub(crate) threads: usize,
}

fn unless_stopped<T>(result: Result<T, Halt>) -> Result<Option<T>, Rejection> {
    result
        .map(Some)
        .or_else(|halt| if let Halt::Rejected(rejection) = halt { Err(rejection) } else { Ok(None) })
}

impl<C: Claims> Audit<C> {
    pub(crate) fn new(claims: C, threads: usize) -> Self {
        Self { claims, checked: HashSet::new(), threads }
    }

    pub(crate) fn verify(
        &mut self,
        position: &Lands,
        stop: &Stop,
        report: &Report,
    ) -> Result<Option<Verdict>, Rejection> {
        unless_stopped(self.claims.find(position, stop).and_then(
            |Finding { wins, nimber, grounds: mut next }| {
                // A claim counts as checked only once all that it leans on is.
                let mut checked = self.checked.clone();
                while !next.is_empty() {
                    let before = checked.len();
                    next.retain(|&claim| checked.insert(claim));
                    next = self.check_all(&next, stop, &|done| report(before + done))?;
                }
                self.checked = checked;
                Ok(Verdict { wins, nimber, checked: self.checked.len() })
            },
        ))
    }

    /// Of several claims that fail, the first in `batch` is named, whichever thread meets its own first.
    fn check_all(&self, batch: &[usize], stop: &Stop, report: &Report) -> Result<Grounds, Halt> {
        let taken = AtomicUsize::new(0);
        let work = |report: &Report| {
            let mut grounds = BTreeSet::new();
            loop {
                let turn = taken.fetch_add(1, Ordering::Relaxed);
                let Some(&claim) = batch.get(turn) else { return Ok(grounds) };
                report(turn);
                let checked = if stop() { Err(Halt::Stopped) } else { self.claims.check(claim, stop) };
                grounds.extend(checked.map_err(|halt| {
                    taken.store(batch.len(), Ordering::Relaxed);
                    (turn, halt)
                })?);
            }
        };
        std::thread::scope(|scope| {
            let helpers: Vec<_> = (1..self.threads.min(batch.len()))
                .filter_map(|_| std::thread::Builder::new().spawn_scoped(scope, || work(&|_| {})).ok())
                .collect();
            let mut shares = vec![work(report)];
            shares.extend(
                helpers.into_iter().map(|helper| helper.join().unwrap_or_else(|fault| resume_unwind(fault))),
            );
            shares.sort_by_key(|share| share.as_ref().err().map(|(turn, _)| *turn));
            let mut grounds = BTreeSet::new();
            for share in shares {
                grounds.append(&mut share.map_err(|(_, halt)| halt)?);
            }
            Ok(grounds.into_iter().collect())
        })
    }

    pub(crate) fn outline(
        &self,
        position: &Lands,
        depth: usize,
        most: usize,
    ) -> Result<Vec<Step>, Rejection> {
        let (claims, never) = (&self.claims, &|| false);
        let lines = |grounds: &Grounds| {
            BTreeSet::from_iter(grounds.iter().map(|&place| claims.line(place))).into_iter().collect()
        };
        let steps = claims.find(position, never).and_then(|Finding { grounds: mut next, .. }| {
            let mut steps =
                vec![Step { line: None, text: position.to_string(), grounds: Some(lines(&next)) }];
            let mut seen = HashSet::new();
            for level in 0..=depth {
                next.retain(|&place| seen.insert(place));
                for place in std::mem::take(&mut next).into_iter().take(most.saturating_sub(steps.len())) {
                    let grounds = claims.check(place, never)?;
                    let shown = (level < depth || grounds.is_empty()).then(|| lines(&grounds));
                    steps.push(Step {
                        line: Some(claims.line(place)),
                        text: claims.text(place),
                        grounds: shown,
                    });
                    next.extend(grounds);
                }
            }
            Ok(steps)
        });
        unless_stopped(steps).map(Option::unwrap_or_default)
    }
}
