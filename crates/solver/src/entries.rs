//! The lines of a database of either kind, as the solver takes them.

use std::io::BufRead;

use sprouts_rules::{Claim, LineError, Loss, MisereFile, MisereLine, NimberFile, TreeName, Walks};

use crate::effort::{Stop, Stopped};
use crate::misere::Value;
use crate::mover::Mover;
use crate::packed::Keys;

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
    /// The [`Effort`](crate::Effort) said stop.
    #[error("the reading was stopped")]
    Paused,
}

impl From<Stopped> for DatabaseError {
    fn from(_: Stopped) -> Self {
        Self::Paused
    }
}

/// A line that says beside which heap a position is lost.
pub(crate) struct Entry {
    pub(crate) line: usize,
    pub(crate) trees: Vec<Value>,
    pub(crate) heap: u32,
}

enum File<R> {
    Nimbers(NimberFile<R>),
    Misere(MisereFile<R>),
}

pub(crate) struct Entries<R> {
    file: File<R>,
    /// The tree that each of the file's numbers stands for.
    pub(crate) trees: Vec<Value>,
    pub(crate) tree_lives: Option<usize>,
    /// What the search makes of the latest entry.
    pub(crate) keys: Keys,
    walks: Walks,
}

impl<R: BufRead> Entries<R> {
    pub(crate) fn new(source: R, is_misere: bool) -> Self {
        let file = if is_misere {
            File::Misere(MisereFile::new(source))
        } else {
            File::Nimbers(NimberFile::new(source))
        };
        Self { file, trees: vec![0], tree_lives: None, keys: Keys::default(), walks: Walks::default() }
    }

    /// The position of the latest entry, as the file spells it.
    pub(crate) fn spelling(&self) -> &str {
        match &self.file {
            File::Nimbers(file) => file.spelling(),
            File::Misere(file) => file.spelling(),
        }
    }

    /// The lives of its lands.
    pub(crate) fn lives(&self) -> u16 {
        self.walks.lives.iter().map(|&lives| u16::from(lives)).sum()
    }

    pub(crate) fn next(&mut self, mover: &mut Mover, stop: &Stop) -> Result<Option<Entry>, DatabaseError> {
        let Some(entry) = self.read(mover, stop)? else { return Ok(None) };
        let mut position = mover.generator.walks(&self.walks);
        self.keys.clear();
        self.keys.append(match &mut mover.misere {
            Some(misere) => misere.state(&entry.trees, position.plain(), stop)?,
            None => position.folded(),
        });
        Ok(Some(entry))
    }

    fn read(&mut self, mover: &mut Mover, stop: &Stop) -> Result<Option<Entry>, DatabaseError> {
        while !stop() {
            let value = |name: &TreeName| self.trees[name.number] ^ Value::from(name.has_star);
            let line = match &mut self.file {
                File::Misere(file) => file.next_unreduced(&mut self.walks).transpose()?,
                File::Nimbers(file) => {
                    let entry =
                        |Claim { line, nimber, .. }| Entry { line, trees: Vec::new(), heap: nimber as u32 };
                    return Ok(file.next_unreduced(&mut self.walks).transpose()?.map(entry));
                }
            };
            match (line, &mut mover.misere) {
                (Some(MisereLine::TreeLives(lives)), _) => self.tree_lives = Some(lives),
                (Some(MisereLine::Tree { line, options }), Some(misere)) => {
                    self.trees.push(misere.value_with(options.iter().map(value).collect()));
                    if misere.is_full() {
                        return Err(DatabaseError::OutOfMemory(line));
                    }
                }
                (Some(MisereLine::Loss(Loss { line, trees, heap, .. })), _) => {
                    return Ok(Some(Entry {
                        line,
                        trees: trees.iter().map(value).collect(),
                        heap: heap as u32,
                    }));
                }
                _ => return Ok(None),
            }
        }
        Err(DatabaseError::Paused)
    }
}
