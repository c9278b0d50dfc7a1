//! States and trees as the lines of a misère file.

use super::{Misere, Value, parts};
use crate::packed;
use crate::scribe::Scribe;

fn lands_text(key: &[u32]) -> String {
    let lands: Vec<String> = parts(key).1.map(|(land, _)| packed::text(land)).collect();
    if lands.is_empty() { "!".into() } else { lands.join("+") }
}

/// A state as it is named in a message.
pub(crate) fn text(key: &[u32]) -> String {
    parts(key).0.iter().fold(lands_text(key), |text, tree| format!("{text} t{}", tree / 2))
}

impl Misere {
    /// Writes the line that says that a state is lost beside `heap`.
    pub(crate) fn write_line(&mut self, key: &[u32], heap: u32, scribe: &mut Scribe, out: &mut String) {
        out.push_str(&lands_text(key));
        self.write_trees(parts(key).0, scribe, out);
        out.push_str(&format!(" *{heap}\n"));
    }

    /// They must be in order.
    pub(crate) fn write_trees(&mut self, trees: &[Value], scribe: &mut Scribe, out: &mut String) {
        let forest = &mut self.grower.forest;
        forest.catch_up(trees.last().copied().unwrap_or(0));
        trees.iter().for_each(|&tree| scribe.write(tree, &|tree| &forest.tree(tree).options, out));
    }

    /// One that can only write, for a caller that may not change this one.
    pub(crate) fn share(&self) -> Self {
        Self { tree_lives: self.tree_lives, ..Self::with_forest(self.grower.forest.share(), 0, 0) }
    }
}
