//! A solver's place in its books, which it reads only as far as its questions need.

use std::io::{BufRead, BufReader, Lines};
use std::iter::Peekable;
use std::panic::AssertUnwindSafe;

use flate2::bufread::GzDecoder;

use super::{Book, Contents};
use crate::misere::Value;

/// It could hold an `io::Error`, which would cost the solver its promise to be unwind safe.
type Unpacker = AssertUnwindSafe<Peekable<Lines<BufReader<GzDecoder<&'static [u8]>>>>>;

/// The largest positions come first in a book.
#[derive(Default)]
pub(crate) struct Bookmarks {
    /// The small book is read from its end, up to the lives that are asked about.
    pub(crate) small: Bookmark<&'static str>,
    /// The large one is read from its start, once a question has more lives than `small_reach`.
    pub(crate) large: Option<Bookmark<Unpacker>>,
    pub(crate) small_reach: u16,
}

#[derive(Default)]
pub(crate) struct Bookmark<T> {
    pub(crate) unread: T,
    /// Those of the latest line.
    pub(crate) lives: u16,
    pub(crate) trees: Vec<Value>,
}

impl Bookmarks {
    pub(crate) fn new(books: &[Book], is_misere: bool) -> Self {
        let (mut marks, heading_lines) = (Self::default(), 1 + usize::from(is_misere));
        for book in books.iter().filter(|book| book.is_misere == is_misere) {
            match book.contents {
                Contents::Small(text) => {
                    let unread = text.trim_end().splitn(heading_lines + 1, '\n').last().unwrap_or("");
                    marks.small = Bookmark { unread, lives: 0, trees: vec![0] };
                    // A misère state counts two lives more than its lands have.
                    marks.small_reach = 3 * book.spots() as u16 + 2 * u16::from(is_misere);
                }
                Contents::Large(bytes) => {
                    let mut unread =
                        AssertUnwindSafe(BufReader::new(GzDecoder::new(bytes)).lines().peekable());
                    unread.nth(heading_lines - 1);
                    marks.large = Some(Bookmark { unread, lives: u16::MAX, trees: vec![0] });
                }
            }
        }
        marks
    }
}
