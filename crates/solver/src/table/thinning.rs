//! Forgetting what is cheapest to find again.
//!
//! Nimbers always stay, and lists of children never do. The other lands stay by their *worth*, as far as they fit in half
//! of the space that the nimbers leave.

use super::stage::{Census, NOTHING, SOLVED, Slide, WIN};
use super::*;

/// The kind of a couple that is to stay.
const KEPT_COUPLE: u32 = 3;

impl Table {
    fn worth(&self, land: Id) -> usize {
        if self.nimber(land).is_some() {
            SOLVED
        } else if self.open_couples(land).next().is_some() {
            WIN + 1 + (self.toil(land) + 1).ilog2() as usize
        } else if self.has_wins(land) {
            WIN
        } else {
            NOTHING
        }
    }

    fn open_couples(&self, land: Id) -> impl Iterator<Item = Id> {
        let is_open = move |&couple: &Id| self.outcome(land, self.heap(couple)).is_none();
        self.couples(land).filter(is_open)
    }
}

impl Census {
    /// Counts some more. After the last, returns what is to be done.
    pub(super) fn step(&mut self, table: &Table) -> Option<Slide> {
        let mut lands = table.lands_from(self.next);
        for land in lands.by_ref().take(STEP / KEY as usize) {
            let [words, count] = &mut self.sizes[table.worth(land)];
            *words += table.length(land) as usize + COUPLE_LENGTH as usize * table.open_couples(land).count();
            *count += 1;
        }
        if let Some(next) = lands.next() {
            self.next = next;
            return None;
        }
        let most = [table.max_words(), lands_for(table.max_slots())];
        let fits = |&least: &usize| {
            let size = |sort: usize| self.sizes[least..SOLVED].iter().map(|sizes| sizes[sort]).sum::<usize>();
            (0..2).all(|sort| 2 * size(sort) + self.sizes[SOLVED][sort] <= most[sort])
        };
        Some(Slide { least: (WIN..SOLVED).find(fits).unwrap_or(SOLVED), ..Slide::of_nimbers() })
    }
}

impl Slide {
    pub(super) fn of_nimbers() -> Self {
        Self { least: SOLVED, from: 1, to: 1, lands: 0 }
    }

    /// Moves some more. After the last, returns how many lands have stayed.
    pub(super) fn step(&mut self, table: &mut Table) -> Option<usize> {
        let (used, end) = (table.used.load(Relaxed), self.from as usize + STEP);
        while (self.from as usize) < used.min(end) {
            let (length, kind) = (table.length(self.from).max(1), table.kind(self.from));
            if kind == KEPT_COUPLE || (kind == LAND && table.worth(self.from) >= self.least) {
                self.keep(table, length, kind);
            } else {
                table.words[self.from as usize..][..length as usize].fill_with(Default::default);
            }
            self.from += length;
        }
        (self.from as usize >= used).then(|| {
            table.used = (self.to as usize).into();
            self.lands
        })
    }

    /// A couple lies after its land. When the land slides, its couples are told where to, and each links itself in
    /// again when its own turn comes.
    fn keep(&mut self, table: &mut Table, length: u32, kind: u32) {
        let Self { from, to, .. } = *self;
        if kind == LAND {
            for couple in smallvec::SmallVec::<[Id; 8]>::from_iter(table.open_couples(from)) {
                table.word(couple, 0).store(COUPLE_LENGTH << KIND_BITS | KEPT_COUPLE, Relaxed);
                table.word(couple, NEXT).store(to, Relaxed);
            }
            [COUPLES, CHILDREN].into_iter().for_each(|field| table.word(from, field).store(0, Relaxed));
            // So a search that was given up long ago gives way in the end.
            table.set_toil(from, table.toil(from) * 3 / 4);
            self.lands += 1;
        }
        for field in 0..length as usize {
            table.words[to as usize + field] = std::mem::take(&mut table.words[from as usize + field]);
        }
        if kind == KEPT_COUPLE {
            let land = table.word(to, NEXT).load(Relaxed);
            table.word(to, NEXT).store(table.word(land, COUPLES).swap(to, Relaxed), Relaxed);
            table.word(to, 0).store(COUPLE_LENGTH << KIND_BITS | OTHER, Relaxed);
        }
        self.to += length;
    }
}
