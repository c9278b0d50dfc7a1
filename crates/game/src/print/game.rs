//! One game on paper.

use super::captions::Captions;
use super::figure::Figure;
use super::grid::{self, Cell};
use super::look::Look;
use super::svg::{Text, document};
use crate::model::{Game, Node};

/// The short side of a picture by itself.
const SHORT_SIDE: f64 = 700.0;

impl Game {
    /// The picture after this many moves, or after all, as an SVG document. `None` if the game is shorter.
    pub fn svg(&self, moves: Option<usize>, look: Look) -> Option<String> {
        let nodes = self.nodes_by_move(self.history.main);
        let node = *moves.map_or(nodes.last(), |moves| nodes.get(moves))?;
        Some(self.svg_at(node, look, &Captions::english(self)))
    }

    /// The start and every move side by side, as an SVG document for each page.
    pub fn handout(&self, look: Look) -> Vec<String> {
        self.handout_to(self.history.main, look, &Captions::english(self))
    }

    pub(crate) fn svg_at(&self, node: Node, look: Look, captions: &Captions) -> String {
        let sheet = self.start.sheet().size().map(f64::from);
        let scale = SHORT_SIDE / sheet[0].min(sheet[1]);
        let figure = Figure { game: self, node, look, scale, is_step: false };
        document(sheet.map(|side| side * scale), &captions.title, &figure.svg([0.0; 2]))
    }

    pub(crate) fn handout_to(&self, end: Node, look: Look, captions: &Captions) -> Vec<String> {
        let record = self.record_at(end);
        let cell = |node: Node| {
            let caption = match self.picture_at(node).lines().len() {
                0 => captions.start.clone(),
                played => Text::Plain(format!("{played}. {}", record.notation()[played - 1])),
            };
            Cell { game: self, node, caption }
        };
        grid::pages(captions, &self.nodes_by_move(end).into_iter().map(cell).collect::<Vec<_>>(), look)
    }

    /// The last node with each count of moves, on the way to `end`.
    fn nodes_by_move(&self, end: Node) -> Vec<Node> {
        let mut nodes: Vec<Node> = self.history.back_from(end).collect();
        nodes.dedup_by_key(|node| self.picture_at(*node).lines().len());
        nodes.reverse();
        nodes
    }
}
