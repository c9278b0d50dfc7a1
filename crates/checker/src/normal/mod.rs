//! Proofs of normal play.
//!
//! A proof is a list of claims `land nimber`. A claim holds if no child of the land has that nimber, and some
//! child has each lower one.

mod claims;

use std::collections::{BTreeSet, HashSet};
use std::panic::resume_unwind;
use std::sync::atomic::{AtomicUsize, Ordering};

use claims::{Claims, Grounds};
use sprouts_rules::{Claim, Land, Lands};

use crate::{Rejection, Stop, Verdict};

/// A proof of normal play, and how much of it has been checked.
pub struct NormalChecker {
    claims: Claims,
    checked: HashSet<usize>,
    threads: usize,
}

impl NormalChecker {
    /// Takes a proof, to be checked with up to `threads` threads.
    pub fn new(proof: Vec<Claim>, threads: usize) -> Result<Self, Rejection> {
        Ok(Self { claims: Claims::new(proof)?, checked: HashSet::new(), threads })
    }

    /// Checks what the proof says of `position`.
    pub fn verify(&mut self, position: &Lands) -> Result<Verdict, Rejection> {
        self.verify_until(position, &|| false).map(|verdict| verdict.expect("nothing stops it"))
    }

    /// The same, but gives up with `None` once `stop` says so. It is asked before each claim, from any thread.
    pub fn verify_until(&mut self, position: &Lands, stop: &Stop) -> Result<Option<Verdict>, Rejection> {
        let (nimber, mut next) = match self.claims.sum(position.iter()) {
            Some((nimber, grounds)) => (Some(nimber), grounds),
            None => (
                None,
                winning_move(&self.claims, position, 0).ok_or_else(|| Rejection {
                    line: None,
                    position: position.to_string(),
                    cause: "has no nimber in the proof, and no move to a position that it shows to be lost"
                        .into(),
                })?,
            ),
        };
        // A claim counts as checked only once all that it leans on is.
        let mut checked = self.checked.clone();
        while !next.is_empty() {
            next.retain(|&claim| checked.insert(claim));
            let Some(grounds) = check_all(&self.claims, &next, self.threads, stop)? else { return Ok(None) };
            next = grounds;
        }
        self.checked = checked;
        Ok(Some(Verdict { wins: nimber != Some(0), nimber, checked: self.checked.len() }))
    }
}

/// Of several claims that fail, the first in `batch` is named, whichever thread meets its own first.
fn check_all(
    claims: &Claims,
    batch: &[usize],
    threads: usize,
    stop: &Stop,
) -> Result<Option<Grounds>, Rejection> {
    let taken = AtomicUsize::new(0);
    let work = || {
        let mut grounds = BTreeSet::new();
        while !stop() {
            let turn = taken.fetch_add(1, Ordering::Relaxed);
            let Some(&claim) = batch.get(turn) else { break };
            grounds.extend(check(claims, claims.get(claim)).map_err(|rejection| {
                taken.store(batch.len(), Ordering::Relaxed);
                (turn, rejection)
            })?);
        }
        Ok(grounds)
    };
    std::thread::scope(|scope| {
        let helpers: Vec<_> = (1..threads.min(batch.len()))
            .filter_map(|_| std::thread::Builder::new().spawn_scoped(scope, work).ok())
            .collect();
        let mut shares = vec![work()];
        shares.extend(
            helpers.into_iter().map(|helper| helper.join().unwrap_or_else(|fault| resume_unwind(fault))),
        );
        shares.sort_by_key(|share| share.as_ref().err().map(|(turn, _)| *turn));
        let mut grounds = BTreeSet::new();
        for share in shares {
            grounds.append(&mut share.map_err(|(_, rejection)| rejection)?);
        }
        // Every claim that was taken has been checked.
        Ok((taken.load(Ordering::Relaxed) >= batch.len()).then(|| grounds.into_iter().collect()))
    })
}

fn check(claims: &Claims, claim: &Claim) -> Result<Grounds, Rejection> {
    let reject = |cause| Rejection { line: Some(claim.line), position: claim.lands.to_string(), cause };
    let (nimber, mut grounds) = (claim.nimber, Vec::new());
    let (mut seen, mut reached) = (HashSet::new(), HashSet::new());
    for child in claim.lands[0].children().filter(|child| seen.insert(child.clone())) {
        match claims.sum(child.iter()) {
            Some((sum, _)) if sum == nimber => {
                return Err(reject(format!("is given nimber {nimber}, but so is its child {child}")));
            }
            Some((sum, its_grounds)) => {
                reached.insert(sum);
                grounds.extend(its_grounds);
            }
            None => grounds.extend(winning_move(claims, &child, nimber).ok_or_else(|| {
                reject(format!(
                    "is given nimber {nimber}, but nothing shows that its child {child} has another"
                ))
            })?),
        }
    }
    match (0..nimber).find(|lower| !reached.contains(lower)) {
        Some(lower) => {
            Err(reject(format!("is given nimber {nimber}, but no child is shown to have nimber {lower}")))
        }
        None => Ok(grounds),
    }
}

/// The grounds for a move from `position` to one of this nimber, which shows that its own is another.
/// The move is sought in the one land that has no claim.
fn winning_move(claims: &Claims, position: &Lands, nimber: usize) -> Option<Grounds> {
    let (known, unknown): (Vec<&Land>, Vec<&Land>) =
        position.iter().partition(|land| claims.find(land).is_some());
    let ([land], (rest, grounds)) = (&unknown[..], claims.sum(known.into_iter())?) else { return None };
    let (_, more) =
        land.children().filter_map(|child| claims.sum(child.iter())).find(|(sum, _)| sum ^ rest == nimber)?;
    Some([grounds, more].concat())
}
