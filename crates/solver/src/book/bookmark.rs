//! A solver's place in its book.

use crate::misere::Value;

/// How far a book has been read. Its largest positions come first, so it is read from the end, and only as far as
/// the questions need.
#[derive(Default)]
pub(crate) struct Bookmark {
    pub(crate) unread: &'static str,
    pub(crate) lives: u16,
    pub(crate) trees: Vec<Value>,
}

impl Bookmark {
    pub(crate) fn tree(&self, name: &str) -> Value {
        let number =
            name.trim_matches(['t', '\'']).parse::<usize>().expect("the book names its trees by number");
        self.trees[number] ^ Value::from(name.ends_with('\''))
    }
}
