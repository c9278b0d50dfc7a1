//! Results in and out, as files.

use std::io::{self, BufRead, Write};

use sprouts_rules::{Claim, LineError, Loss, MisereFile, MisereLine, NimberFile, TreeName};

use crate::misere::Value;
use crate::packed::Keys;
use crate::solver::{Packed, unload};
use crate::{Effort, Solver};

/// Why a database cannot be taken. The lines before the one that is named have been.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DatabaseError {
    /// A line cannot be read.
    #[error(transparent)]
    Unreadable(#[from] LineError),
    /// A line cannot be true, by itself or together with what is known already.
    #[error("line {line}: {cause}")]
    Conflict {
        /// The number of the line, from 1.
        line: usize,
        /// What speaks against it.
        cause: String,
    },
    /// The results up to this line fill the memory allowed.
    #[error("line {0}: the database does not fit in the memory allowed")]
    OutOfMemory(usize),
}

/// The key and the nimber that a line stands for. In misère, a `*1` before the state goes on the heap.
pub(crate) fn as_result(keys: &Keys, heap: u32) -> Option<(Packed, u32)> {
    Some((unload(keys).pop()?, heap ^ (keys.len() as u32 - 1)))
}

impl Solver {
    /// Takes the results in a file on trust: nimbers in normal play, and losses in misère. Only a checked proof
    /// shows that what is built on them is right.
    pub fn read_database(&mut self, source: impl BufRead) -> Result<(), DatabaseError> {
        if !self.is_misere() {
            return NimberFile::new(source).try_for_each(|claim| self.learn(claim?));
        }
        let mut values: Vec<Value> = vec![0];
        for line in MisereFile::new(source) {
            let value = |name: &TreeName| values[name.number] ^ Value::from(name.has_star);
            match (line?, self.misere_mover()) {
                (MisereLine::Tree { line, options }, Some(misere)) => {
                    values.push(misere.value_with(options.iter().map(value).collect()));
                    if misere.is_full() {
                        return Err(DatabaseError::OutOfMemory(line));
                    }
                }
                (MisereLine::Loss(loss), _) => self.learn_loss(&loss, loss.trees.iter().map(value))?,
                // What is lost is lost, whichever lands its writer made trees of.
                _ => {}
            }
        }
        Ok(())
    }

    fn learn(&mut self, claim: Claim) -> Result<(), DatabaseError> {
        let (lands, Claim { line, nimber, .. }) = (self.begin(&claim.lands, Effort::unlimited()), &claim);
        let conflict =
            |cause| Err(DatabaseError::Conflict { line: *line, cause: format!("{} {cause}", claim.lands) });
        let known = lands.iter().try_fold(0, |sum, land| Some(sum ^ self.known_nimber(land)? as usize));
        if let Some(known) = known.filter(|known| known != nimber) {
            return conflict(format!("is given nimber {nimber}, but already has {known}"));
        }
        match &lands[..] {
            [land] if *nimber >= land.traits.lives.into() => {
                conflict(format!("has too few lives for nimber {nimber}"))
            }
            [land] => self.take(land, *nimber as u32, *line),
            _ => {
                self.sums.push(claim);
                Ok(())
            }
        }
    }

    fn learn_loss(&mut self, loss: &Loss, trees: impl Iterator<Item = Value>) -> Result<(), DatabaseError> {
        let mut keys = Keys::default();
        self.scratches[0].mover.pack(trees, &loss.lands, &mut keys);
        let Some((state, heap)) = as_result(&keys, loss.heap as u32) else { return Ok(()) };
        self.read_book(state.traits.lives);
        if heap >= state.traits.lives.into() || self.known_nimber(&state).is_some_and(|known| known != heap) {
            let cause = format!("{} is given as lost, but it is a win if all before it is right", loss.lands);
            return Err(DatabaseError::Conflict { line: loss.line, cause });
        }
        self.take(&state, heap, loss.line)
    }

    pub(crate) fn take(&mut self, land: &Packed, nimber: u32, line: usize) -> Result<(), DatabaseError> {
        let id = self.intern(land).map_err(|_| DatabaseError::OutOfMemory(line))?;
        self.table.set_nimber(id, nimber);
        Ok(())
    }

    /// Writes every result that was found or read, as a file that [`read_database`](Self::read_database) takes.
    pub fn write_database(&self, mut out: impl Write) -> io::Result<()> {
        let table = &self.table;
        let nimbers = table.lands().filter_map(|land| Some((land, table.nimber(land)?)));
        self.scratches[0]
            .mover
            .write(nimbers.map(|(land, nimber)| (table.key(land).collect(), nimber)), &mut out)?;
        self.sums.iter().try_for_each(|claim| writeln!(out, "{} {}", claim.lands, claim.nimber))
    }
}
