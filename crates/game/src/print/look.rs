//! The choices for printing.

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
