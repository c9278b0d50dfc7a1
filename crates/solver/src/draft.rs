//! A proof while its lines are being picked.
//!
//! A line has *needs*, and a need can be met in several *ways*, each a set of smaller lines. Lines are judged from the
//! largest down, and one is kept only if some need has no way left without it. So no line of the result can be spared.

use foldhash::{HashMap, HashSet};
use smallvec::SmallVec;
use sprouts_rules::Lands;

use crate::scribe::Scribe;

/// About the bytes that it takes to know of a line, of one line of one way, and of a need that is noted.
const BYTES_PER_LINE: usize = 200;
const BYTES_PER_MENTION: usize = 32;
const BYTES_PER_NOTE: usize = 80;

/// To sort more bytes at once would hold up a stop.
const MAX_SORTED: usize = 8 << 20;

/// A place in [`Draft::lines`].
pub(crate) type Place = u32;
pub(crate) type Way = SmallVec<[Place; 2]>;

pub(crate) struct Line {
    pub(crate) key: Box<[u32]>,
    pub(crate) nimber: u32,
    is_kept: bool,
    needs: Vec<u32>,
}

/// The lines and the needs of one number of lives.
#[derive(Default)]
struct Level {
    places: HashMap<Box<[u32]>, Place>,
    /// The needs that are noted, so that the parents of a position share one.
    notes: HashSet<Box<[u32]>>,
    bytes: usize,
}

#[derive(Default)]
pub(crate) struct Draft {
    /// What it is to prove: positions, and whether their nimbers.
    pub(crate) task: (Vec<Lands>, bool),
    /// How many of them have their needs noted.
    pub(crate) begun: usize,
    pub(crate) lines: Vec<Line>,
    levels: Vec<Level>,
    /// The ways that are left for each need, or none once it is met.
    needs: Vec<Vec<Way>>,
    /// Lines of the highest level: those still to be judged, and those kept whose needs are still to be noted.
    unjudged: Vec<Place>,
    kept: Vec<Place>,
    /// The lines that are written, by a hash that no spelling changes.
    pub(crate) written: HashMap<u64, SmallVec<[Place; 1]>>,
    pub(crate) scribe: Scribe,
    pub(crate) text: String,
    /// The text up to here is in its last order.
    sorted: usize,
    pub(crate) bytes: usize,
}

impl Draft {
    pub(crate) fn new(positions: &[Lands], of_nimber: bool) -> Self {
        Self { task: (positions.into(), of_nimber), ..Self::default() }
    }

    fn level(&mut self, lives: u16) -> &mut Level {
        self.levels.resize_with(self.levels.len().max(usize::from(lives) + 1), Level::default);
        &mut self.levels[usize::from(lives)]
    }

    pub(crate) fn line(&mut self, key: &[u32], lives: u16, nimber: u32) -> Place {
        let next = self.lines.len() as Place;
        self.level(lives).places.get(key).copied().unwrap_or_else(|| {
            self.level(lives).places.insert(key.into(), next);
            self.lines.push(Line { key: key.into(), nimber, is_kept: false, needs: Vec::new() });
            self.bytes += BYTES_PER_LINE;
            next
        })
    }

    pub(crate) fn has_note(&mut self, lives: u16, note: &[u32]) -> bool {
        self.level(lives).notes.contains(note)
    }

    pub(crate) fn add_note(&mut self, lives: u16, note: &[u32]) {
        self.level(lives).notes.insert(note.into());
        self.level(lives).bytes += BYTES_PER_NOTE;
        self.bytes += BYTES_PER_NOTE;
    }

    pub(crate) fn keeps(&self, key: &[u32], lives: u16) -> bool {
        let place = self.levels.get(usize::from(lives)).and_then(|level| level.places.get(key));
        place.is_some_and(|&place| self.is_kept(&[place]))
    }

    pub(crate) fn is_kept(&self, way: &[Place]) -> bool {
        way.iter().all(|&line| self.lines[line as usize].is_kept)
    }

    /// Notes a need that has at least one way.
    pub(crate) fn need(&mut self, mut ways: Vec<Way>) {
        ways.iter_mut().for_each(|way| way.sort_unstable());
        ways.sort_unstable();
        ways.dedup();
        if !self.settle(&ways) {
            for &line in ways.iter().flatten() {
                self.lines[line as usize].needs.push(self.needs.len() as u32);
                self.bytes += BYTES_PER_MENTION;
            }
            self.needs.push(ways);
        }
    }

    /// Keeps the lines that are in all of these ways, and says whether one of the ways is then met.
    fn settle(&mut self, ways: &[Way]) -> bool {
        for &line in ways[0].iter().filter(|line| ways.iter().all(|way| way.contains(line))) {
            self.lines[line as usize].is_kept = true;
        }
        ways.iter().any(|way| self.is_kept(way))
    }

    /// The next line that is kept. It stays the next until it is [done](Self::done).
    pub(crate) fn next(&mut self) -> Option<Place> {
        loop {
            if let Some(&line) = self.kept.last() {
                return Some(line);
            }
            match self.unjudged.pop() {
                Some(line) if self.lines[line as usize].is_kept => self.kept.push(line),
                Some(line) => self.strike(line),
                None => {
                    self.sort_text();
                    let level = self.levels.pop()?;
                    self.bytes -= level.bytes;
                    self.unjudged = level.places.into_values().collect();
                    // Those that serve the fewest needs are the first to go.
                    self.unjudged
                        .sort_unstable_by_key(|&line| (!self.lines[line as usize].needs.len(), line));
                }
            }
        }
    }

    pub(crate) fn done(&mut self) {
        self.kept.pop();
        if self.text.len() > self.sorted + MAX_SORTED {
            self.sort_text();
        }
    }

    /// Lines of equal lives in order are easier to find, and compress a quarter better.
    fn sort_text(&mut self) {
        let latest = self.text.split_off(self.sorted);
        let mut lines = Vec::from_iter(latest.split_inclusive('\n'));
        lines.sort_unstable();
        self.text.extend(lines);
        self.sorted = self.text.len();
    }

    fn strike(&mut self, line: Place) {
        self.lines[line as usize].key = Box::default();
        for need in std::mem::take(&mut self.lines[line as usize].needs) {
            let mut ways = std::mem::take(&mut self.needs[need as usize]);
            ways.retain(|way| !way.contains(&line));
            if !ways.is_empty() && !self.settle(&ways) {
                self.needs[need as usize] = ways;
            }
        }
    }
}
