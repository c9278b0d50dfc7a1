//! Graphviz files.

use std::path::{Path, PathBuf};

use crate::{Failure, output};

/// A Graphviz file to write, and how deep it goes.
#[derive(Clone, Debug)]
pub struct Graph {
    pub(crate) path: PathBuf,
    pub(crate) depth: usize,
}

pub(crate) struct Node {
    pub(crate) name: usize,
    /// It has no quotes or backslashes, as no position has.
    pub(crate) label: String,
    pub(crate) is_shaded: bool,
    /// The names of the nodes that it leads to, unless the graph is cut here.
    pub(crate) next: Option<Vec<usize>>,
}

impl Graph {
    /// Far more than a picture can show.
    pub(crate) const MAX_NODES: usize = 100_000;

    /// The depth unless the user picks one.
    pub const USUAL_DEPTH: usize = 3;

    /// Fails now, and not after hours of search, if the file cannot be written or is one of the `others` in use.
    pub fn new(path: PathBuf, depth: usize, others: &[Option<&Path>]) -> Result<Self, Failure> {
        if depth == 0 {
            return Err(Failure::bad_input("the depth of a graph is at least 1"));
        } else if path.as_os_str() == "-" {
            return Err(Failure::bad_input("a graph is written to a file, not to -"));
        } else if others.iter().flatten().any(|other| output::are_one_file(other, &path)) {
            return Err(Failure::BadInput(format!(
                "the graph would overwrite {}, so give it a file of its own",
                path.display()
            )));
        }
        output::try_writing(&path).map(|()| Self { path, depth })
    }

    pub(crate) fn check_size(&self, nodes: usize) -> Result<(), Failure> {
        let (most, depth) = (Self::MAX_NODES, self.depth);
        if nodes <= most {
            Ok(())
        } else {
            Err(Failure::Limit(format!("at depth {depth} the graph has more than {most} positions")))
        }
    }

    pub(crate) fn write(&self, nodes: &[Node]) -> Result<(), Failure> {
        self.check_size(nodes.len())?;
        output::replace(&self.path, |out| {
            writeln!(out, "digraph sprouts {{\n  rankdir=LR;\n  node [shape=box, fontname=\"monospace\"];")?;
            for Node { name, label, is_shaded, next } in nodes {
                let styles = [("rounded", true), ("filled", *is_shaded), ("dashed", next.is_none())];
                let style =
                    Vec::from_iter(styles.into_iter().filter_map(|(style, is_on)| is_on.then_some(style)))
                        .join(",");
                writeln!(out, "  n{name} [label=\"{}\", style=\"{style}\"];", label.replace('\n', "\\n"))?;
                next.iter().flatten().try_for_each(|next| writeln!(out, "  n{name} -> n{next};"))?;
            }
            writeln!(out, "}}")
        })
    }
}
