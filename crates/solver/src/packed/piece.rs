//! What a piece that hangs by one spot can do to the rest of its land.

use super::FIRST_PIECE;

/// The rest of the land sees only the spot that a piece hangs by. So all that matters of the piece is what is left
/// of it once that spot is used, from outside or from within, and what its other moves make of it.
#[derive(Clone, Debug, Default)]
pub(super) struct Piece {
    /// Its lives, without that of the spot.
    pub(super) lives: u8,
    /// Its nimber once the spot has been used from outside.
    pub(super) cut_off: u32,
    /// Its nimber once the spot has nothing left to be joined to outside.
    pub(super) stranded: u32,
    /// For each move, in order: the new kind of the spot, and the heap that splits off.
    pub(super) options: Vec<(u8, u32)>,
    /// Its plain key, with [`PORT`] for the spot.
    pub(super) key: Vec<u32>,
}

/// Stands for the rest of the land, while a piece is played by itself.
pub(super) const PORT: u8 = FIRST_PIECE;

pub(super) fn piece(pieces: &[Piece], token: u8) -> &Piece {
    &pieces[usize::from(token - FIRST_PIECE)]
}
