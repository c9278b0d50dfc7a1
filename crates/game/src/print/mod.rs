//! Games as SVG documents: one picture, or a handout with a picture for each move.

mod figure;
pub(crate) mod grid;
mod svg;

use crate::history::Node;
use crate::{Game, seat, words};
use figure::Figure;
use grid::Cell;
use svg::document;

/// The short side of a picture by itself.
const SHORT_SIDE: f64 = 700.0;

/// How a game is printed.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Look {
    /// Each player's lines have their own colour.
    pub coloured: bool,
    /// Dots show their numbers.
    pub numbered: bool,
    /// The pictures in a row of a handout, from 1 to 6. With `None`, as many as suit the game.
    pub columns: Option<usize>,
    /// A handout has pages of A4, and not one of any length.
    pub paged: bool,
}

impl Default for Look {
    fn default() -> Self {
        Self { coloured: true, numbered: true, columns: None, paged: false }
    }
}

impl Game {
    /// The picture after this many moves, or after all, as an SVG document. `None` if the game is shorter.
    pub fn svg(&self, moves: Option<usize>, look: Look) -> Option<String> {
        let nodes = self.nodes_by_move(self.history.main);
        Some(self.svg_at(*moves.map_or(nodes.last(), |moves| nodes.get(moves))?, look))
    }

    /// The start and every move side by side, as an SVG document for each page.
    pub fn handout(&self, look: Look) -> Vec<String> {
        self.handout_to(self.history.main, look)
    }

    pub(crate) fn svg_at(&self, node: Node, look: Look) -> String {
        let sheet = self.start.sheet().size().map(f64::from);
        let scale = SHORT_SIDE / sheet[0].min(sheet[1]);
        let figure = Figure { game: self, node, look, scale, is_step: false };
        document(sheet.map(|side| side * scale), &self.title(), &figure.svg([0.0; 2]))
    }

    pub(crate) fn handout_to(&self, end: Node, look: Look) -> Vec<String> {
        let (record, names) = (self.record_at(end), seat::names(&self.seats));
        let mut facts = vec![
            words::rules(self.rules()),
            words::standing(&self.standing_at(end), record.position(), &names),
        ];
        facts.extend(Some(self.event.clone()).filter(|event| !event.is_empty()));
        let cell = |node: Node| {
            let played = self.picture_at(node).lines().len();
            let caption = played.checked_sub(1).map(|last| format!("{played}. {}", record.notation()[last]));
            Cell { game: self, node, caption: caption.unwrap_or("Start".into()) }
        };
        let cells: Vec<_> = self.nodes_by_move(end).into_iter().map(cell).collect();
        grid::pages(&self.title(), &facts.join(" · "), &cells, look)
    }

    /// The last node with each count of moves, on the way to `end`.
    fn nodes_by_move(&self, end: Node) -> Vec<Node> {
        let mut nodes: Vec<Node> = self.history.back_from(end).collect();
        nodes.dedup_by_key(|node| self.picture_at(*node).lines().len());
        nodes.reverse();
        nodes
    }

    fn title(&self) -> String {
        let mut names = seat::names(&self.seats);
        names.rotate_left(self.first);
        format!("Sprouts: {}", names.join(" – "))
    }
}
