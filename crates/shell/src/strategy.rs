//! How the winner wins: one move of theirs in each position, and every answer to it.

use std::collections::HashMap;

use sprouts_rules::Lands;

use crate::graph::Node;
use crate::{Asked, Failure, Graph, Watcher};

/// `winning_child` is asked only of positions that are won and have a move.
pub(crate) fn draw(
    position: &Lands,
    wins: bool,
    graph: &Graph,
    watcher: &dyn Watcher,
    mut winning_child: impl FnMut(&Lands) -> Result<Lands, Failure>,
) -> Result<(), Failure> {
    let mut names = HashMap::from([(position.census(), 0)]);
    let (mut positions, mut nodes) = (vec![(position.clone(), wins, 0)], Vec::new());
    while let Some((lands, wins, depth)) = positions.get(nodes.len()).cloned() {
        let children = match wins {
            _ if lands.is_empty() => Some(Vec::new()),
            _ if depth == graph.depth => None,
            true => Some(vec![winning_child(&lands)?]),
            false => Some(
                Asked::from(lands.clone()).children(watcher)?.into_iter().map(|child| child.lands).collect(),
            ),
        };
        let name = |child: Lands| {
            *names.entry(child.census()).or_insert_with(|| {
                positions.push((child, !wins, depth + 1));
                positions.len() - 1
            })
        };
        let next = children.map(|children| children.into_iter().map(name).collect());
        let label = format!("{lands:#}\n{}", if wins { "win" } else { "loss" });
        nodes.push(Node { name: nodes.len(), label, is_shaded: !wins, next });
        graph.check_size(positions.len())?;
    }
    graph.write(&nodes)
}
