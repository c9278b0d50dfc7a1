//! Our own position strings, spelled back into keys.

use smallvec::SmallVec;

use super::keys::Keys;
use super::piece::PORT;
use super::*;

/// Adds the plain keys that [`text`](super::text()) made a position string of. It only spells each back, and checks
/// nothing, so the string must have no four-line spots and no numbered letters. An `x` is the port of a piece.
pub(crate) fn add_own_text(position: &str, keys: &mut Keys) {
    for land in position.as_bytes().split(|&symbol| symbol == b'+').filter(|&land| land != b"!") {
        let (mut bytes, mut named, mut lives) = (SmallVec::<[u8; 128]>::new(), 0, 0);
        for region in land.split(|&symbol| symbol == b'|') {
            let mut walks = region.split(|&symbol| symbol == b'.').peekable();
            let untouched = walks.next_if(|walk| walk[0] == b'0').map_or(0, |walk| {
                walk.iter().skip(2).fold(0, |count, digit| 10 * count + (digit - b'0')).max(1)
            });
            bytes.push(untouched);
            lives += 3 * u16::from(untouched);
            while let Some(walk) = walks.next() {
                for (place, &symbol) in walk.iter().enumerate() {
                    let (token, more) = match symbol {
                        b'x' => (PORT, 0),
                        b'a'.. if walk[..place].contains(&symbol) => (CLOSE_BRACKET, 0),
                        b'a'.. => (OPEN_BRACKET, 1),
                        b'A'.. if symbol - b'A' < named => (CLOSE_SHARED + (symbol - b'A'), 0),
                        b'A'.. => (OPEN_SHARED, 1),
                        digit => (b'3' - digit, b'3' - digit),
                    };
                    (named, lives) = (named + u8::from(token == OPEN_SHARED), lives + u16::from(more));
                    bytes.push(token);
                }
                let last = bytes.len() - 1;
                bytes[last] |= if walks.peek().is_some() { END_WALK } else { END_WALK | END_REGION };
            }
        }
        bytes.resize(bytes.len().next_multiple_of(4), 0);
        keys.push_words(bytes.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)), lives);
    }
}
