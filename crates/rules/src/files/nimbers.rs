//! `.spr` files of nimbers, as GLOP and SPOTS write them.

use std::io::BufRead;

use super::{LineError, Records, heap, position, unreduced};
use crate::{Lands, Walks};

/// The first line of a nimber file.
pub const NIMBER_HEADER: &str = "[Positions+Nimber]";

/// A line of a nimber file: what it claims, not yet checked.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Claim {
    /// The number of the line, from 1.
    pub line: usize,
    /// The position.
    pub lands: Lands,
    /// Its nimber, says the file.
    pub nimber: usize,
}

/// The claims of a `.spr` file, read one at a time. It stops at the first error.
///
/// ```
/// use sprouts_rules::NimberFile;
///
/// let claim = NimberFile::new("[Positions+Nimber]\n0*3 1\n".as_bytes()).next().unwrap()?;
/// assert_eq!((claim.line, claim.nimber), (2, 1));
/// # Ok::<(), sprouts_rules::LineError>(())
/// ```
#[derive(Debug)]
pub struct NimberFile<R>(Records<R>);

impl<R: BufRead> NimberFile<R> {
    /// Starts to read `source`. One with nothing in it has no claims.
    pub fn new(source: R) -> Self {
        Self(Records::new(source, &[NIMBER_HEADER], "nimbers of normal play"))
    }

    /// The position of the latest claim, as the file spells it.
    #[doc(hidden)]
    pub fn spelling(&self) -> &str {
        self.0.spelling()
    }

    /// The next claim, with its position in `walks` as it is written, and no lands. That is twice as quick.
    #[doc(hidden)]
    pub fn next_unreduced(&mut self, walks: &mut Walks) -> Option<Result<Claim, LineError>> {
        self.next_with(|word| unreduced(word, walks))
    }

    fn next_with(
        &mut self,
        mut position: impl FnMut(&str) -> Result<Lands, String>,
    ) -> Option<Result<Claim, LineError>> {
        self.0.next(|line, words| match words {
            [lands, nimber] => Ok(Claim { line, lands: position(lands)?, nimber: heap(nimber, "nimber")? }),
            _ => Err("a line must be a position, a space and a nimber".into()),
        })
    }
}

impl<R: BufRead> Iterator for NimberFile<R> {
    type Item = Result<Claim, LineError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next_with(position)
    }
}
