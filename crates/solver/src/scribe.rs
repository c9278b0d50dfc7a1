//! The names that a misère file has given its trees.

use std::fmt::Write;

use foldhash::HashMap;

/// It defines each tree once, when a line first needs it, so that a file can be written a line at a time.
#[derive(Clone, Default)]
pub(crate) struct Scribe {
    /// For a tree with no `*1` to spare: twice its number, plus 1 if that name has a `*1` beside it.
    names: HashMap<u32, u32>,
    count: u32,
    definitions: String,
}

impl Scribe {
    /// Takes note of a tree that the file defines already.
    pub(crate) fn read(&mut self, value: u32) {
        self.count += 1;
        self.names.entry(value & !1).or_insert((2 * self.count) | (value % 2));
    }

    /// Writes a space and the name of a tree, whose options and theirs `options` gives.
    pub(crate) fn write<'a>(&mut self, value: u32, options: &impl Fn(u32) -> &'a [u32], out: &mut String) {
        let tree = value & !1;
        let name = if tree == 0 { Some(0) } else { self.names.get(&tree).copied() };
        let name = name.unwrap_or_else(|| {
            let mut list = String::new();
            options(tree).iter().for_each(|&option| self.write(option, options, &mut list));
            self.read(tree);
            let _ = writeln!(self.definitions, "t{} ={list}", self.count);
            2 * self.count
        });
        let _ = write!(out, " t{}{}", name / 2, if (name ^ value) % 2 == 1 { "'" } else { "" });
    }

    /// The definitions since the last call, which must come before the lines that were written since then.
    pub(crate) fn take_trees(&mut self) -> String {
        std::mem::take(&mut self.definitions)
    }
}
