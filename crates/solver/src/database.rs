//! Results in and out, as files.

use std::io::{self, BufRead, Write};

use crate::effort::{NEVER, Stop};
use crate::entries::{DatabaseError, Entries};
use crate::scribe::Scribe;
use crate::search::known_nimber;
use crate::{Effort, Solver, Unsolved};

impl Solver {
    /// Takes the results in a file on trust: nimbers in normal play, and losses in misère. Only a checked proof
    /// shows that what is built on them is right.
    pub fn read_database(&mut self, source: impl BufRead) -> Result<(), DatabaseError> {
        self.read(source, NEVER).map(drop)
    }

    /// The same, for the file that the [`news`](Self::news) are to be added to. Of `effort`, only its stop counts.
    pub fn open_database(&mut self, source: impl BufRead, effort: Effort) -> Result<(), DatabaseError> {
        self.scribe = self.read(source, effort.stop)?;
        self.table.take_news();
        Ok(())
    }

    /// The lines to add to the [open](Self::open_database) database, for what has been found since it was opened or
    /// since the last call.
    pub fn news(&mut self) -> String {
        let (mover, mut lines) = (&mut self.scratches[0].mover, String::new());
        for (key, nimber) in self.table.take_news() {
            mover.write_line(&key, nimber, &mut self.scribe, &mut lines);
        }
        self.scribe.take_trees() + &lines
    }

    /// Writes every result that was found or read, as a file that [`read_database`](Self::read_database) takes.
    pub fn write_database(&self, mut out: impl Write) -> io::Result<()> {
        let (table, mut mover) = (&self.table, self.scratches[0].mover.for_writing());
        let (mut scribe, mut line) = (Scribe::default(), String::new());
        out.write_all(mover.heading().as_bytes())?;
        for (land, nimber) in table.lands().filter_map(|land| Some((land, table.nimber(land)?))) {
            line.clear();
            mover.write_line(&Vec::from_iter(table.key(land)), nimber, &mut scribe, &mut line);
            write!(out, "{}{line}", scribe.take_trees())?;
        }
        self.sums.iter().try_for_each(|(lands, nimber)| writeln!(out, "{lands} {nimber}"))
    }

    /// Returns the file's names for its trees.
    fn read(&mut self, source: impl BufRead, stop: &Stop) -> Result<Scribe, DatabaseError> {
        self.table.resume(stop)?;
        let (mut entries, mut scribe) = (Entries::new(source, self.is_misere()), Scribe::default());
        while let Some(entry) = entries.next(&mut self.scratches[0].mover, stop)? {
            let line = entry.line;
            match self.learn(entry.heap, &entries, stop) {
                Ok(None) => {}
                Ok(Some(cause)) => {
                    return Err(DatabaseError::Conflict {
                        line,
                        cause: format!("{} {cause}", entries.spelling()),
                    });
                }
                Err(Unsolved::Paused) => return Err(DatabaseError::Paused),
                Err(_) => return Err(DatabaseError::OutOfMemory(line)),
            }
        }
        entries.trees[1..].iter().for_each(|&tree| scribe.read(tree));
        Ok(scribe)
    }

    /// Returns what speaks against the latest entry, if anything does.
    fn learn(
        &mut self,
        nimber: u32,
        entries: &Entries<impl BufRead>,
        stop: &Stop,
    ) -> Result<Option<String>, Unsolved> {
        let (keys, lives) = (&entries.keys, entries.keys.iter().map(|(_, lives)| lives).max().unwrap_or(0));
        self.read_book(if self.is_misere() { lives } else { entries.lives() }, stop)?;
        let known = match keys.len() {
            1 if nimber ^ keys.heap >= lives.into() => None,
            1 => Some(self.tell(keys.get(0), nimber ^ keys.heap, stop)? ^ keys.heap),
            _ => Some(known_nimber(&self.table, keys).unwrap_or(nimber)),
        };
        if keys.len() != 1 && known == Some(nimber) && !self.is_misere() {
            self.sums.push((entries.spelling().into(), nimber));
        }
        Ok((known != Some(nimber)).then(|| match known {
            _ if self.is_misere() => "is given as lost, but it is a win if all before it is right".into(),
            Some(known) => format!("is given nimber {nimber}, but already has {known}"),
            None => format!("has too few lives for nimber {nimber}"),
        }))
    }
}
