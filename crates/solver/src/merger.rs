//! Joining databases.

use std::fmt::{self, Write};
use std::hash::BuildHasher;
use std::io::BufRead;

use foldhash::HashMap;
use foldhash::fast::FixedState;
use smallvec::SmallVec;
use sprouts_rules::{Census, GLOP_MISERE_HEADER, Lands, MISERE_HEADER, NIMBER_HEADER};

use crate::entries::{DatabaseError, Entries, Entry};
use crate::misere::Value;
use crate::mover::Mover;
use crate::packed::Keys;
use crate::scribe::Scribe;
use crate::{Effort, Solver};

/// About the bytes that it takes to hold a line.
const BYTES_PER_LINE: usize = 320;

struct Line {
    file: u32,
    number: usize,
    spelling: Box<str>,
    trees: Box<[Value]>,
    heap: u32,
}

impl Line {
    fn census(&self) -> Option<Census> {
        self.spelling.parse().ok().as_ref().map(Lands::census)
    }
}

/// Several databases as one, which it prints as. Each position stands once, as it was first spelled.
///
/// ```
/// use sprouts_solver::{Effort, Merger, Solver};
///
/// let mut merger = Merger::new(Solver::new(64 << 20, 1));
/// merger.add("ours", "[Positions+Nimber]\n0*3 1\n".as_bytes(), Effort::unlimited())?;
/// merger.add("theirs", "[Positions+Nimber]\n0.0.0 1\n0 0\n".as_bytes(), Effort::unlimited())?;
/// assert_eq!(merger.to_string(), "[Positions+Nimber]\n0*3 1\n0 0\n");
/// # Ok::<(), sprouts_solver::DatabaseError>(())
/// ```
pub struct Merger {
    mover: Mover,
    max_lines: usize,
    names: Vec<String>,
    lines: Vec<Line>,
    /// Places in `lines`, by a hash that no spelling changes.
    places: HashMap<u64, SmallVec<[u32; 2]>>,
    /// The place of the first line about each key of the search, and the nimber that it gives the key. This sees that
    /// lines about different positions contradict each other, if those play alike.
    nimbers: HashMap<Box<[u32]>, (u32, u32)>,
    /// The lines about sums that have a land with no line yet.
    sums: Vec<(u32, Keys)>,
    tree_lives: Option<usize>,
}

impl Merger {
    /// It plays as `solver` does, and holds no more than its memory.
    pub fn new(mut solver: Solver) -> Self {
        let (names, lines, places, nimbers, sums, tree_lives) = Default::default();
        let (mover, max_lines) = (solver.scratches.swap_remove(0).mover, solver.memory / BYTES_PER_LINE);
        Self {
            mover,
            max_lines: max_lines.min(u32::MAX as usize),
            names,
            lines,
            places,
            nimbers,
            sums,
            tree_lives,
        }
    }

    /// How many results it holds.
    pub fn results(&self) -> usize {
        self.lines.len()
    }

    /// Adds a database, which goes by `name` when a later line contradicts it. Of `effort`, only its stop counts.
    pub fn add(&mut self, name: &str, source: impl BufRead, effort: Effort) -> Result<(), DatabaseError> {
        let mut entries = Entries::new(source, self.mover.misere.is_some());
        self.names.push(name.into());
        while let Some(Entry { line: number, mut trees, heap }) =
            entries.next(&mut self.mover, effort.stop)?
        {
            if self.lines.len() >= self.max_lines {
                return Err(DatabaseError::OutOfMemory(number));
            }
            trees.sort_unstable();
            let (file, spelling) = (self.names.len() as u32 - 1, entries.spelling().into());
            self.add_line(Line { file, number, spelling, trees: trees.into(), heap }, &entries.keys)?;
        }
        self.tree_lives = self.tree_lives.max(entries.tree_lives);
        std::mem::take(&mut self.sums).into_iter().try_for_each(|(place, keys)| self.compare(place, &keys))
    }

    fn add_line(&mut self, line: Line, keys: &Keys) -> Result<(), DatabaseError> {
        let (census, place) = (line.census(), self.lines.len() as u32);
        let places = self.places.entry(FixedState::default().hash_one((&census, &line.trees))).or_default();
        let is_same = |&earlier: &u32| {
            let earlier = &self.lines[earlier as usize];
            earlier.trees == line.trees && (earlier.spelling == line.spelling || earlier.census() == census)
        };
        match places.iter().copied().find(is_same) {
            Some(earlier) if self.lines[earlier as usize].heap == line.heap => Ok(()),
            Some(earlier) => Err(self.conflict(&line, &[earlier])),
            None => {
                places.push(place);
                self.lines.push(line);
                self.compare(place, keys)
            }
        }
    }

    /// Compares a line with those about its keys.
    fn compare(&mut self, place: u32, keys: &Keys) -> Result<(), DatabaseError> {
        let nimber = self.lines[place as usize].heap ^ keys.heap;
        let known: Option<Vec<_>> = keys.iter().map(|(key, _)| self.nimbers.get(key).copied()).collect();
        match known {
            None if keys.len() == 1 && nimber >= keys.get(0).1.into() => {
                return Err(self.conflict(&self.lines[place as usize], &[]));
            }
            None if keys.len() == 1 => _ = self.nimbers.insert(keys.get(0).0.into(), (place, nimber)),
            None => self.sums.push((place, keys.clone())),
            Some(known) if known.iter().fold(0, |sum, land| sum ^ land.1) == nimber => {}
            Some(known) => {
                let mut places = Vec::from_iter(known.iter().map(|land| land.0).chain([place]));
                places.sort_unstable();
                places.dedup();
                let latest = places.pop().unwrap_or(place);
                return Err(self.conflict(&self.lines[latest as usize], &places));
            }
        }
        Ok(())
    }

    fn conflict(&self, line: &Line, earlier: &[u32]) -> DatabaseError {
        let given = |line: &Line| match (&self.mover.misere, line.heap) {
            (None, nimber) => format!("{} is given nimber {nimber}", line.spelling),
            (Some(_), 0) => format!("{} is given as lost", line.spelling),
            (Some(_), heap) => format!("{} is given as lost beside a heap of {heap}", line.spelling),
        };
        let others = earlier.iter().map(|&place| &self.lines[place as usize]);
        let others = others.map(|other| {
            format!("{}: line {}: {}", self.names[other.file as usize], other.number, given(other))
        });
        let others =
            if earlier.is_empty() { "the rules".into() } else { Vec::from_iter(others).join(", and ") };
        DatabaseError::Conflict {
            line: line.number,
            cause: format!("{}, which contradicts {others}", given(line)),
        }
    }
}

impl fmt::Display for Merger {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(misere) = &mut self.mover.for_writing().misere else {
            writeln!(f, "{NIMBER_HEADER}")?;
            return self.lines.iter().try_for_each(|line| writeln!(f, "{} {}", line.spelling, line.heap));
        };
        // GLOP's files joined are still GLOP's to read.
        if self.tree_lives.is_none() && self.lines.iter().all(|line| line.trees.is_empty() && line.heap == 0)
        {
            writeln!(f, "{GLOP_MISERE_HEADER}")?;
            return self.lines.iter().try_for_each(|line| writeln!(f, "{}", line.spelling));
        }
        writeln!(f, "{MISERE_HEADER}\ntree-lives {}", self.tree_lives.unwrap_or(0))?;
        let mut scribe = Scribe::default();
        self.lines.iter().try_for_each(|line| {
            let mut text = String::from(&*line.spelling);
            misere.write_trees(&line.trees, &mut scribe, &mut text);
            writeln!(text, " *{}", line.heap)?;
            write!(f, "{}{text}", scribe.take_trees())
        })
    }
}
