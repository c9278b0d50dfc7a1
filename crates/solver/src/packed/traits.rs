//! What the search wants to know of a land before it has made its children.

use super::*;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Traits {
    pub(crate) untouched: u16,
    /// The most untouched spots in one region, and how many regions have any.
    pub(crate) most_untouched: u16,
    pub(crate) fields: u16,
    pub(crate) regions: u16,
    pub(crate) walks: u16,
    pub(crate) corners: u16,
    /// The most corners in one region.
    pub(crate) most_corners: u16,
    /// Spots with two lives, spots that are met twice on one boundary, and folded pieces.
    pub(crate) tips: u16,
    pub(crate) brackets: u16,
    pub(crate) pieces: u16,
    /// About how many moves it has.
    pub(crate) moves: f32,
}

/// The boundaries of a region so far.
#[derive(Default)]
struct Tally {
    walks: u32,
    corners: u32,
    squares: u32,
    length: u32,
}

impl Tally {
    fn end_walk(&mut self) {
        let length = std::mem::take(&mut self.length);
        (self.walks, self.corners, self.squares) =
            (self.walks + 1, self.corners + length, self.squares + length * length);
    }
}

impl Traits {
    /// Adds those of a land.
    pub(crate) fn add(&mut self, key: &[u32]) {
        let mut tally = Tally::default();
        if is_wide(key) {
            for cell in key[1..].iter().map(|&word| word as u16) {
                match cell {
                    ..sketch::WALK_CELL => tally.length += 1,
                    sketch::WALK_CELL => tally.end_walk(),
                    _ => self.add_region(std::mem::take(&mut tally), cell - sketch::REGION_CELL),
                }
            }
            return;
        }
        let (mut untouched, mut is_number) = (None, false);
        for cell in key.iter().flat_map(|word| word.to_le_bytes()) {
            let (token, is_skipped) = (cell & TOKEN, std::mem::take(&mut is_number));
            match untouched {
                _ if is_skipped => {}
                None => untouched = Some(cell),
                Some(_) if cell == 0 => break,
                Some(count) => {
                    (tally.length, is_number) = (tally.length + 1, token == CLOSE_FAR);
                    self.tips += u16::from(token == 2);
                    self.brackets += u16::from(token == OPEN_BRACKET);
                    self.pieces += u16::from(token >= FIRST_PIECE);
                    if cell & END_WALK != 0 {
                        tally.end_walk();
                    }
                    if cell & END_REGION != 0 {
                        self.add_region(std::mem::take(&mut tally), count.into());
                        untouched = None;
                    }
                }
            }
        }
        // A region with no corners is a land by itself.
        untouched.filter(|&count| count > 0).inspect(|&count| self.add_region(tally, count.into()));
    }

    fn add_region(&mut self, Tally { walks, corners, squares, .. }: Tally, untouched: u16) {
        let (lone, sides) = (u32::from(untouched), (1u32 << walks.min(20)) as f32);
        let joins = (corners * corners - squares) / 2 + lone.min(1) * (corners + 1);
        self.moves += joins as f32
            + ((squares - corners) * (lone + 1)) as f32 * sides / 4.0
            + lone as f32 * sides / 2.0;
        self.untouched += untouched;
        self.most_untouched = self.most_untouched.max(untouched);
        self.fields += untouched.min(1);
        self.regions += 1;
        self.walks += walks as u16;
        self.corners += corners as u16;
        self.most_corners = self.most_corners.max(corners as u16);
    }
}
