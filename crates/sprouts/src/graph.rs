//! The options that ask for a Graphviz file.

use std::path::{Path, PathBuf};

use sprouts_shell::{Failure, Graph};

#[derive(clap::Args)]
#[group(id = "graphviz")]
pub(crate) struct Args {
    /// Draw how the position is won, as a file for Graphviz
    #[arg(long, value_name = "FILE")]
    graph: Option<PathBuf>,
    /// Cut the graph after this many steps
    #[arg(long, value_name = "D", requires = "graph", default_value_t = Graph::USUAL_DEPTH)]
    depth: usize,
}

impl Args {
    /// `others` are the files that it must not overwrite.
    pub(crate) fn read(&self, is_list: bool, others: &[Option<&Path>]) -> Result<Option<Graph>, Failure> {
        if is_list && self.graph.is_some() {
            return Err(Failure::bad_input("a graph is of one position, not of a list"));
        }
        self.graph.clone().map(|path| Graph::new(path, self.depth, others)).transpose()
    }
}
