//! Games as SVG documents: one picture, or a handout with a picture for each move.

mod figure;

use std::fmt::Write;

use crate::history::Node;
use crate::{Game, seat, words};
use figure::Figure;

/// A page of A4, and its margin, in CSS pixels.
const PAGE: [f64; 2] = [794.0, 1123.0];
const MARGIN: f64 = 48.0;

/// The heights of a handout's title and of a caption, and the gap between pictures.
const TITLE: f64 = 62.0;
const CAPTION: f64 = 30.0;
const GAP: f64 = 14.0;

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
}

impl Default for Look {
    fn default() -> Self {
        Self { coloured: true, numbered: true, columns: None }
    }
}

fn document([width, height]: [f64; 2], title: &str, body: &str) -> String {
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width:.0}\" height=\"{height:.0}\" viewBox=\"0 0 {width:.0} {height:.0}\" \
        font-family=\"Nunito, Verdana, sans-serif\" font-weight=\"700\" fill=\"{}\">\n<title>{}</title>\n\
        <rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n{body}</svg>\n",
        figure::INK,
        escaped(title)
    )
}

fn escaped(text: &str) -> String {
    text.replace(['\u{fffe}', '\u{ffff}'], "").replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

/// A line of text, made smaller if it would not fit.
fn text([x, y]: [f64; 2], size: f64, room: f64, words: &str) -> String {
    let size = size.min(room / (0.56 * words.chars().count() as f64));
    format!("<text x=\"{x:.1}\" y=\"{y:.1}\" font-size=\"{size:.1}\">{}</text>\n", escaped(words))
}

impl Game {
    /// The picture after this many moves, or after all, as an SVG document. `None` if the game is shorter.
    pub fn svg(&self, moves: Option<usize>, look: Look) -> Option<String> {
        let nodes = self.nodes_by_move(self.history.main);
        Some(self.svg_at(*moves.map_or(nodes.last(), |moves| nodes.get(moves))?, look))
    }

    /// The start and every move side by side, as SVG documents: pages of A4, or else one of any length.
    pub fn handout(&self, look: Look, is_paged: bool) -> Vec<String> {
        self.handout_to(self.history.main, look, is_paged)
    }

    pub(crate) fn svg_at(&self, node: Node, look: Look) -> String {
        let sheet = self.start.sheet().size().map(f64::from);
        let scale = SHORT_SIDE / sheet[0].min(sheet[1]);
        let figure = Figure { game: self, node, look, scale, is_step: false };
        document(sheet.map(|side| side * scale), &self.title(), &figure.svg([0.0; 2]))
    }

    pub(crate) fn handout_to(&self, end: Node, look: Look, is_paged: bool) -> Vec<String> {
        let (nodes, record, sheet) =
            (self.nodes_by_move(end), self.record_at(end), self.start.sheet().size().map(f64::from));
        let usual = if self.rules().spots <= 6 { 3 } else { 2 } + usize::from(sheet[1] > sheet[0]);
        let columns = look.columns.unwrap_or(usual).clamp(1, 6);
        let room = [PAGE[0] - 2.0 * MARGIN, PAGE[1] - 2.0 * MARGIN - TITLE];
        let scale = (((room[0] + GAP) / columns as f64 - GAP) / sheet[0]).min((room[1] - CAPTION) / sheet[1]);
        // Slightly smaller pictures are better than a page that is a quarter empty.
        let fitting = (room[1] / (sheet[1] * scale + CAPTION) + 0.35).floor().max(1.0);
        let scale = scale.min(((room[1] - 1.0) / fitting - CAPTION) / sheet[1]);
        let cell = [sheet[0] * scale + GAP, sheet[1] * scale + CAPTION];
        let rows =
            if is_paged { ((room[1] / cell[1]) as usize).max(1) } else { nodes.len().div_ceil(columns) };

        let names = seat::names(&self.seats);
        let mut facts = vec![
            words::rules(self.rules()),
            words::standing(&self.standing_at(end), record.position(), &names),
        ];
        facts.extend(Some(self.event.clone()).filter(|event| !event.is_empty()));
        let heading = text([MARGIN, MARGIN + 18.0], 22.0, room[0], &self.title())
            + &text([MARGIN, MARGIN + 42.0], 14.0, room[0], &facts.join(" · "));
        let page = |nodes: &[Node]| {
            let mut body = heading.clone();
            for (place, &node) in nodes.iter().enumerate() {
                let at = [
                    MARGIN + cell[0] * (place % columns) as f64,
                    MARGIN + TITLE + cell[1] * (place / columns) as f64,
                ];
                let played = self.picture_at(node).lines().len();
                let caption = played
                    .checked_sub(1)
                    .map_or("Start".into(), |last| format!("{played}. {}", record.notation()[last]));
                let figure = Figure { game: self, node, look, scale, is_step: true }.svg(at);
                let _ = write!(
                    body,
                    "{figure}{}",
                    text([at[0] + 2.0, at[1] + cell[1] - 14.0], 13.0, cell[0] - GAP, &caption)
                );
            }
            let height = if is_paged { PAGE[1] } else { 2.0 * MARGIN + TITLE + cell[1] * rows as f64 };
            document([PAGE[0], height], &self.title(), &body)
        };
        nodes.chunks(rows * columns).map(page).collect()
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
