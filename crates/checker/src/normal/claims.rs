//! The claims of a proof, found by land however it is spelled.

use std::collections::HashMap;

use sprouts_rules::{Claim, Land, Likeness};

use crate::Rejection;

/// The claims that a step leans on, by their places in [`Claims`].
pub(crate) type Grounds = Vec<usize>;

pub(crate) struct Claims {
    all: Vec<Claim>,
    places: HashMap<Likeness, usize>,
}

impl Claims {
    /// Claims about sums of lands are left out: no step can use one.
    pub(crate) fn new(proof: Vec<Claim>) -> Result<Self, Rejection> {
        let (mut all, mut places) = (Vec::<Claim>::new(), HashMap::new());
        for claim in proof.into_iter().filter(|claim| claim.lands.len() == 1) {
            match all.get(*places.entry(Likeness::of(&claim.lands[0])).or_insert(all.len())) {
                Some(earlier) if earlier.nimber == claim.nimber => {}
                Some(earlier) => {
                    let cause = format!(
                        "is given nimber {}, but {} on line {}",
                        claim.nimber, earlier.nimber, earlier.line
                    );
                    return Err(Rejection {
                        line: Some(claim.line),
                        position: claim.lands.to_string(),
                        cause,
                    });
                }
                None => all.push(claim),
            }
        }
        Ok(Self { all, places })
    }

    pub(crate) fn get(&self, place: usize) -> &Claim {
        &self.all[place]
    }

    pub(crate) fn find(&self, land: &Land) -> Option<usize> {
        self.places.get(&Likeness::of(land)).copied()
    }

    /// The nimber of a sum of lands, if each has a claim.
    pub(crate) fn sum<'a>(&self, lands: impl Iterator<Item = &'a Land>) -> Option<(usize, Grounds)> {
        let grounds: Grounds = lands.map(|land| self.find(land)).collect::<Option<_>>()?;
        Some((grounds.iter().fold(0, |sum, &place| sum ^ self.get(place).nimber), grounds))
    }
}
