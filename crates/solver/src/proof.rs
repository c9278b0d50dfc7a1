//! Cutting what the table knows down to a proof.
//!
//! A line `land nimber` needs that no child has that nimber, and that some child has each lower one. In normal play the
//! lines are plain lands, whose nimbers are looked up through their folded keys, so a checker need not know of pieces.

use std::fmt;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::ops::ControlFlow;

use sprouts_rules::{Census, Lands};

use crate::draft::{Draft, Place, Way};
use crate::packed::Keys;
use crate::search::known_nimber;
use crate::solver::unpack;
use crate::{Effort, Solver, Unsolved};

/// The search never meets the lands that a piece leaves behind, or those of its needless moves. They are small, and each
/// may take this many expansions and this much work beyond the effort.
const FREE_EXPANSIONS: u64 = 1_000;
const FREE_WORK: u64 = 500_000;

/// The lines that prove a result. It prints as a file for the checker, largest position first.
#[derive(Clone, Debug)]
pub struct Proof {
    text: String,
}

impl fmt::Display for Proof {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

struct Pruner<'a> {
    solver: &'a mut Solver,
    draft: &'a mut Draft,
    effort: Effort<'a>,
}

impl Solver {
    /// One proof of who wins each of `positions`, or with `of_nimber` of their nimbers. It solves whatever is
    /// missing.
    ///
    /// Picking the lines is not counted in expansions or work. If it is stopped, the same call carries on.
    pub fn prove(&mut self, positions: &[Lands], of_nimber: bool, effort: Effort) -> Result<Proof, Unsolved> {
        let draft =
            self.draft.take().filter(|draft| (&draft.task.0[..], draft.task.1) == (positions, of_nimber));
        let mut draft = draft.unwrap_or_else(|| Draft::new(positions, of_nimber).into());
        let result =
            self.allow(effort).and_then(|()| Pruner { solver: self, draft: &mut draft, effort }.run());
        let mut text = self.scratches[0].mover.heading();
        match result {
            Ok(()) => text.extend([draft.scribe.take_trees(), draft.text]),
            Err(Unsolved::Paused) => self.draft = Some(draft),
            Err(_) => {}
        }
        result.map(|()| Proof { text })
    }
}

impl Pruner<'_> {
    fn run(&mut self) -> Result<(), Unsolved> {
        while let Some(position) = self.draft.task.0.get(self.draft.begun).cloned() {
            let keys = self.solver.keys_of(&position, self.effort)?;
            let lands = if self.solver.is_misere() {
                keys.clone()
            } else {
                self.solver.scratches[0].mover.plain(&position)
            };
            if self.draft.task.1 || !self.solver.sum_wins(&keys, 0, self.effort)? {
                let keys = self.searched(&lands);
                self.solver.sum_nimber(&keys, self.effort)?;
                let way = lands.iter().filter_map(|land| self.line(land)).collect();
                self.draft.need(vec![way]);
            } else {
                self.need_is_not(&lands, 0)?;
            }
            self.draft.begun += 1;
        }
        while let Some(place) = self.draft.next() {
            if (self.effort.stop)() {
                return Err(Unsolved::Paused);
            }
            self.solver.make_way_for(self.draft.bytes + self.draft.text.len(), self.effort)?;
            self.write(place)?;
            self.draft.done();
        }
        Ok(())
    }

    /// Notes the needs of a line that is kept, and writes it.
    fn write(&mut self, place: Place) -> Result<(), Unsolved> {
        let line = &self.draft.lines[place as usize];
        let (key, nimber) = (line.key.clone(), line.nimber);
        // Now and then a land has two keys. One line serves for both.
        let likeness = self.likeness(&key);
        let hash = BuildHasherDefault::<DefaultHasher>::default().hash_one(&likeness);
        let mut rivals = self.draft.written.get(&hash).into_iter().flatten();
        if rivals.any(|&rival| self.likeness(&self.draft.lines[rival as usize].key) == likeness) {
            return Ok(());
        }

        self.children(&key)?.iter().try_for_each(|child| self.need_is_not(child, nimber))?;
        for lower in 0..nimber {
            let ways = self.moves_to(&key, lower, &[])?;
            self.need(&key, ways, |pruner| pruner.seek_move(&key, lower))?;
        }
        self.draft.written.entry(hash).or_default().push(place);
        self.solver.scratches[0].mover.write_line(&key, nimber, &mut self.draft.scribe, &mut self.draft.text);
        Ok(())
    }

    fn likeness(&self, key: &[u32]) -> (Vec<u32>, Census) {
        let (trees, lands) = self.solver.scratches[0].mover.parts(key);
        (trees.into(), unpack(lands.into_iter()).census())
    }

    /// The line for a land, if its nimber is known.
    fn line(&mut self, (key, lives): (&[u32], u16)) -> Option<Place> {
        let nimber = known_nimber(&self.solver.table, self.solver.scratches[0].mover.searched(key, lives))?;
        Some(self.draft.line(key, lives, nimber))
    }

    fn nimber(&self, lines: &[Place]) -> u32 {
        lines.iter().fold(0, |sum, &line| sum ^ self.draft.lines[line as usize].nimber)
    }

    /// Notes a need with these ways, or if there are none with the one that `search` finds. `key` is what it is about.
    fn need(
        &mut self,
        key: &[u32],
        mut ways: Vec<Way>,
        search: impl FnOnce(&mut Self) -> Result<Option<Way>, Unsolved>,
    ) -> Result<(), Unsolved> {
        if ways.is_empty() {
            let limits = self.solver.allow_also(FREE_EXPANSIONS, FREE_WORK);
            ways.push(search(self)?.ok_or_else(|| Unsolved::Contradiction(self.solver.text(key)))?);
            self.solver.restore(limits);
        }
        self.draft.need(ways);
        Ok(())
    }

    /// Either every land has its line, or all but one, which has a move that makes the sum `nimber`.
    fn need_is_not(&mut self, lands: &Keys, nimber: u32) -> Result<(), Unsolved> {
        let nimber = nimber ^ lands.heap;
        let Some((largest, lives)) = lands.iter().max_by_key(|&(_, lives)| lives) else {
            return if nimber == 0 {
                Err(Unsolved::Contradiction("a position one move from the end".into()))
            } else {
                Ok(())
            };
        };
        let note =
            Vec::from_iter(lands.iter().flat_map(|(key, _)| key.iter().copied().chain([0])).chain([nimber]));
        if self.draft.has_note(lives, &note) {
            return Ok(());
        }
        let ways = self.ways_not_to_be(lands, nimber)?;
        self.need(largest, ways, |pruner| pruner.seek_way_not_to_be(lands, nimber))?;
        self.draft.add_note(lives, &note);
        Ok(())
    }

    fn ways_not_to_be(&mut self, lands: &Keys, nimber: u32) -> Result<Vec<Way>, Unsolved> {
        let (lines, mut ways): (Vec<_>, _) = (lands.iter().map(|land| self.line(land)).collect(), Vec::new());
        if let Some(all) = lines.iter().copied().collect::<Option<Way>>() {
            if self.nimber(&all) == nimber {
                return Ok(ways);
            }
            ways.push(all);
        }
        for (index, (key, _)) in lands.iter().enumerate() {
            let is_needless = ways.iter().any(|way| self.draft.is_kept(way))
                || lines[index].is_some_and(|line| self.draft.is_kept(&[line]));
            if let Some(others) = lines[..index]
                .iter()
                .chain(&lines[index + 1..])
                .copied()
                .collect::<Option<Way>>()
                .filter(|_| !is_needless)
            {
                ways.extend(self.moves_to(key, nimber ^ self.nimber(&others), &others)?);
            }
        }
        Ok(ways)
    }

    /// The ways through each child of `key` that is known to have this nimber, each with the lines `beside` it.
    fn moves_to(&mut self, key: &[u32], nimber: u32, beside: &[Place]) -> Result<Vec<Way>, Unsolved> {
        let Self { solver, draft, effort } = self;
        let (table, mut children) = (&solver.table, Vec::new());
        let is_wanted = |child: &Keys| known_nimber(table, child) == Some(nimber);
        solver.scratches[0].mover.line_children(key, effort.stop, Some(&is_wanted), |child| {
            // No way is better than one whose lines are kept already.
            let is_kept = child.iter().all(|(key, lives)| draft.keeps(key, lives));
            children.push(child.clone());
            if is_kept { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })?;
        let way = |child: &Keys| {
            child.iter().map(|land| self.line(land)).chain(beside.iter().copied().map(Some)).collect()
        };
        Ok(children.iter().filter_map(way).collect())
    }

    /// What the search makes of some lines, each by itself.
    fn searched(&mut self, lands: &Keys) -> Keys {
        let (mover, mut keys) = (&mut self.solver.scratches[0].mover, Keys::default());
        lands.iter().for_each(|(key, lives)| keys.append(mover.searched(key, lives)));
        keys
    }

    fn seek_way_not_to_be(&mut self, lands: &Keys, nimber: u32) -> Result<Option<Way>, Unsolved> {
        // This finds the nimbers of all lands but one. If that one's stays unknown, it has the move.
        let keys = self.searched(lands);
        if !self.solver.sum_wins(&keys, nimber, self.effort)? {
            return Ok(None);
        }
        let lines: Vec<_> = lands.iter().map(|land| self.line(land)).collect();
        let known = Way::from_iter(lines.iter().flatten().copied());
        let Some(index) = lines.iter().position(Option::is_none) else { return Ok(Some(known)) };
        let way = self.seek_move(lands.get(index).0, nimber ^ self.nimber(&known))?;
        Ok(way.map(|way| way.into_iter().chain(known).collect()))
    }

    /// Searches the children of `key` until one is known to have this nimber.
    fn seek_move(&mut self, key: &[u32], nimber: u32) -> Result<Option<Way>, Unsolved> {
        let children = self.children(key)?;
        let searched = Vec::from_iter(children.iter().map(|child| {
            let mut keys = self.searched(child);
            keys.heap ^= child.heap;
            keys
        }));
        let found =
            self.solver.first_with_nimber(searched.iter().zip(&children).collect(), nimber, self.effort)?;
        Ok(found.and_then(|child| child.iter().map(|land| self.line(land)).collect()))
    }

    fn children(&mut self, key: &[u32]) -> Result<Vec<Keys>, Unsolved> {
        let mut children = Vec::new();
        self.solver.scratches[0].mover.line_children(key, self.effort.stop, None, |child| {
            children.push(child.clone());
            ControlFlow::Continue(())
        })?;
        Ok(children)
    }
}
