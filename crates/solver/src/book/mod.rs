//! The proofs that come with the program.

use std::hash::{DefaultHasher, Hasher};

use crate::bookmark::Bookmark;
use crate::effort::Stop;
use crate::packed::{Keys, add_own_text};
use crate::{Solver, Unsolved};

/// The book takes at most this many tenths of a table, which leaves a small one space to search.
const MAX_TENTHS: usize = 3;

/// One proof of who wins every start up to a number of spots.
///
/// ```
/// use sprouts_solver::{Book, Effort, Solver};
///
/// let position = format!("0*{}", Book::NORMAL.spots()).parse()?;
/// assert!(Solver::new(64 << 20, 1).with_book().wins(&position, Effort::expansions(1)).is_ok());
/// # Ok::<(), sprouts_rules::ReadError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Book {
    is_misere: bool,
    text: &'static str,
}

impl Book {
    /// The book of normal play.
    pub const NORMAL: Self = Self { is_misere: false, text: include_str!("../book/normal.spr") };
    /// The book of misère play.
    pub const MISERE: Self = Self { is_misere: true, text: include_str!("../book/misere.spr") };

    /// The book of this build that has this [text](Self::text), for a program that fetches its books and does not
    /// carry them. It catches a damaged or an outdated copy, but not a forged one.
    pub fn recognise(text: &'static str) -> Option<Self> {
        let mut hasher = DefaultHasher::new();
        hasher.write(text.as_bytes());
        let place = [env!("BOOK_NORMAL"), env!("BOOK_MISERE")]
            .iter()
            .position(|hash| hash.parse() == Ok(hasher.finish()))?;
        Some(Self { is_misere: place == 1, text })
    }

    /// The largest start.
    pub fn spots(self) -> usize {
        if self.is_misere { 15 } else { 32 }
    }

    /// The proof, as a file for the checker.
    pub fn text(self) -> &'static str {
        self.text
    }
}

impl Solver {
    /// Lets the solver use the [`Book`] for its way of playing.
    pub fn with_book(self) -> Self {
        self.with_books(&[Book::NORMAL, Book::MISERE])
    }

    /// The same, if that book is among these.
    pub fn with_books(mut self, books: &[Book]) -> Self {
        let text = books.iter().find(|book| book.is_misere == self.is_misere()).map_or("", |book| book.text);
        let heading_lines = if self.is_misere() { 2 } else { 1 };
        let unread = text.trim_end().splitn(heading_lines + 1, '\n').nth(heading_lines).unwrap_or("");
        self.bookmark = Bookmark { unread, lives: 0, trees: vec![0] };
        self
    }

    /// Reads the lines of up to this many lives. If the table is too small for them, it does without the rest.
    pub(crate) fn read_book(&mut self, lives: u16, stop: &Stop) -> Result<(), Unsolved> {
        if self.bookmark.lives > lives || self.bookmark.unread.is_empty() {
            return Ok(());
        }
        let mut mark = std::mem::take(&mut self.bookmark);
        let result = self.read_on(&mut mark, lives, stop);
        self.bookmark = mark;
        result
    }

    fn read_on(&mut self, mark: &mut Bookmark, lives: u16, stop: &Stop) -> Result<(), Unsolved> {
        while let (Some(misere), true) = (self.misere_mover(), mark.unread.starts_with('t')) {
            let line;
            (line, mark.unread) = mark.unread.split_once('\n').unwrap_or((mark.unread, ""));
            let options = line.split_whitespace().skip(2).map(|name| mark.tree(name)).collect();
            mark.trees.push(misere.value_with(options));
        }
        let [mut spelled, mut keys] = <[Keys; 2]>::default();
        while mark.lives <= lives && !mark.unread.is_empty() && !self.table.has_nimbers_in(MAX_TENTHS) {
            let (unread, line) = mark.unread.rsplit_once('\n').unwrap_or(("", mark.unread));
            let (mut words, mover) = (line.split_ascii_whitespace(), &mut self.scratches[0].mover);
            let nimber = words.next_back().and_then(|word| word.trim_start_matches('*').parse::<u32>().ok());
            spelled.clear();
            add_own_text(words.next().unwrap_or("!"), &mut spelled);
            let lands = mover.respelled(&spelled);
            mover.reduce(&Vec::from_iter(words.map(|name| mark.tree(name))), &lands, &mut keys, stop)?;
            if let (Some(nimber), 1) = (nimber, keys.len()) {
                self.tell(keys.get(0), nimber ^ keys.heap, stop)?;
                mark.lives = if self.is_misere() { keys.get(0).1 } else { spelled.get(0).1 };
            }
            mark.unread = unread;
        }
        Ok(())
    }
}
