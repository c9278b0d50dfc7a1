//! Proofs of normal play.
//!
//! A proof is a list of claims `land nimber`. A claim holds if no child of the land has that nimber, and some
//! child has each lower one.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};

use sprouts_rules::{Claim, Land, Lands, Likeness};

use crate::audit::{Claims, Finding, Grounds, Halt};
use crate::{Rejection, Stop};

pub(crate) struct Nimbers {
    all: Vec<Claim>,
    places: HashMap<Likeness, usize>,
}

fn reject(claim: &Claim, cause: String) -> Rejection {
    let cause = format!("is given nimber {}, but {cause}", claim.nimber);
    Rejection { line: Some(claim.line), position: claim.lands.to_string(), cause }
}

impl Nimbers {
    /// Claims about sums of lands are left out: no step can use one.
    pub(crate) fn new(proof: Vec<Claim>) -> Result<Self, Rejection> {
        let (mut all, mut places) = (Vec::<Claim>::new(), HashMap::new());
        for claim in proof.into_iter().filter(|claim| claim.lands.len() == 1) {
            match all.get(*places.entry(Likeness::of(&claim.lands[0])).or_insert(all.len())) {
                Some(earlier) if earlier.nimber == claim.nimber => {}
                Some(earlier) => {
                    return Err(reject(&claim, format!("{} on line {}", earlier.nimber, earlier.line)));
                }
                None => all.push(claim),
            }
        }
        Ok(Self { all, places })
    }

    /// Takes a step with the usual reductions, and only if that fails with those of GLOP and SPOTS too. It may have
    /// failed because a claim is false, which should not pass unseen. So the claims that it met are then returned too.
    fn either_way<T>(&self, step: impl Fn(&Reading) -> Result<T, Halt>) -> Result<(T, Grounds), Halt> {
        let [plain, simplifying] =
            [false, true].map(|simplifies| Reading { proof: self, simplifies, met: RefCell::default() });
        step(&plain)
            .map(|found| (found, Vec::new()))
            .or_else(|_| Ok((step(&simplifying)?, plain.met.into_inner())))
    }
}

struct Reading<'a> {
    proof: &'a Nimbers,
    simplifies: bool,
    met: RefCell<Grounds>,
}

impl Reading<'_> {
    /// The claim about a land, however it is spelled.
    fn place(&self, land: &Land) -> Option<usize> {
        let place = |land: &Land| self.proof.places.get(&Likeness::of(land)).copied();
        place(land)
            .or_else(|| place(&self.simplifies.then(|| land.simplified())??))
            .inspect(|&place| self.met.borrow_mut().push(place))
    }

    /// The nimber of a sum of lands, if each has a claim.
    fn sum<'a>(&self, lands: impl Iterator<Item = &'a Land>) -> Option<(usize, Grounds)> {
        let grounds: Grounds = lands.map(|land| self.place(land)).collect::<Option<_>>()?;
        Some((grounds.iter().fold(0, |sum, &place| sum ^ self.proof.all[place].nimber), grounds))
    }

    /// The grounds for a move from `position` to one of this nimber, which shows that its own is another.
    /// The move is sought in the one land that has no claim.
    fn winning_move(&self, position: &Lands, nimber: usize) -> Option<Grounds> {
        let (known, unknown): (Vec<&Land>, Vec<&Land>) =
            position.iter().partition(|land| self.place(land).is_some());
        let ([land], (rest, grounds)) = (&unknown[..], self.sum(known.into_iter())?) else { return None };
        let (_, more) = land
            .children()
            .filter_map(|child| self.sum(child.iter()))
            .find(|(sum, _)| sum ^ rest == nimber)?;
        Some([grounds, more].concat())
    }

    fn find(&self, position: &Lands) -> Result<Finding, Halt> {
        if let Some((nimber, grounds)) = self.sum(position.iter()) {
            return Ok(Finding { wins: nimber != 0, nimber: Some(nimber), grounds });
        }
        let grounds = self.winning_move(position, 0).ok_or_else(|| {
            let cause =
                "has no nimber in the proof, and no move to a position that it shows to be lost".into();
            Halt::Rejected(Rejection { line: None, position: position.to_string(), cause })
        })?;
        Ok(Finding { wins: true, nimber: None, grounds })
    }

    fn check(&self, claim: &Claim, stop: &Stop) -> Result<Grounds, Halt> {
        let mut grounds = Vec::new();
        let (mut seen, mut reached, reject) =
            (HashSet::new(), HashSet::new(), |cause| Halt::Rejected(reject(claim, cause)));
        for child in claim.lands[0].children() {
            match self.sum(child.iter()) {
                Some((sum, _)) if sum == claim.nimber => {
                    return Err(reject(format!("so is its child {child}")));
                }
                Some((sum, its_grounds)) => {
                    reached.insert(sum);
                    grounds.extend(its_grounds);
                }
                None if stop() => return Err(Halt::Stopped),
                None if !seen.insert(child.census()) => {}
                None => grounds
                    .extend(self.winning_move(&child, claim.nimber).ok_or_else(|| {
                        reject(format!("nothing shows that its child {child} has another"))
                    })?),
            }
        }
        match (0..claim.nimber).find(|lower| !reached.contains(lower)) {
            Some(lower) => Err(reject(format!("no child is shown to have nimber {lower}"))),
            None => Ok(grounds),
        }
    }
}

impl Claims for Nimbers {
    fn find(&self, position: &Lands, _: &Stop) -> Result<Finding, Halt> {
        let (finding, met) = self.either_way(|reading| reading.find(position))?;
        Ok(Finding { grounds: [finding.grounds, met].concat(), ..finding })
    }

    fn check(&self, place: usize, stop: &Stop) -> Result<Grounds, Halt> {
        let (grounds, met) = self.either_way(|reading| reading.check(&self.all[place], stop))?;
        Ok([grounds, met].concat())
    }

    fn line(&self, place: usize) -> usize {
        self.all[place].line
    }

    fn text(&self, place: usize) -> String {
        format!("{}\nnimber {}", self.all[place].lands, self.all[place].nimber)
    }
}
