//! Reading position strings, in the present form and in that of GLOP 1.

use std::iter::Peekable;
use std::str::FromStr;

use smallvec::SmallVec;

use super::{Lands, planar};
use crate::{Position, Walks};

/// The most characters in a position string.
const MAX_LENGTH: usize = 10_000;

/// Why a position string cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("at character {}: {cause}", place + 1)]
#[non_exhaustive]
pub struct ReadError {
    /// The character at fault, counting from 0.
    pub place: usize,
    /// What is wrong there.
    pub cause: String,
}

fn fault<T>(place: usize, cause: impl Into<String>) -> Result<T, ReadError> {
    Err(ReadError { place, cause: cause.into() })
}

/// A letter that is in scope, and where it has been met.
struct Letter {
    name: usize,
    spot: usize,
    place: usize,
    region: usize,
    /// How many more times it has to be met.
    left: u8,
}

/// The sorts of letter, each with names of its own.
#[derive(Clone, Copy, PartialEq)]
enum Sort {
    Small,
    Capital,
    /// `x`: one life, met three times.
    Thrice,
    /// `y`: two lives, met twice.
    TwoLives,
}

#[derive(Default)]
struct Reader {
    regions: Vec<Vec<Vec<usize>>>,
    walks: Vec<Vec<usize>>,
    walk: Vec<usize>,
    /// The symbols in this walk, dead spots too.
    symbols: usize,
    lives: Vec<u8>,
    all_lives: usize,
    /// Where each spot was last met.
    places: SmallVec<[usize; 64]>,
    /// Whether this walk has an untouched spot.
    is_lone: bool,
    letters: [SmallVec<[Letter; 8]>; 4],
    /// Empty lists from the position before, as a database has millions.
    spare_regions: SmallVec<[Vec<Vec<usize>>; 12]>,
    spare_walks: SmallVec<[Vec<usize>; 16]>,
}

impl FromStr for Lands {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        let Walks { regions, lives } = Walks::default().replaced(text)?;
        Ok(Position::from_walks(regions, lives).lands().unwrap_or_default())
    }
}

impl Walks {
    /// A position string before any reduction. It may be of several lands.
    pub(crate) fn replaced(mut self, text: &str) -> Result<Self, ReadError> {
        let mut reader = Reader::default();
        for mut walks in self.regions.drain(..) {
            for mut walk in walks.drain(..) {
                walk.clear();
                reader.spare_walks.push(walk);
            }
            reader.spare_regions.push(walks);
        }
        self.lives.clear();
        (reader.regions, reader.lives) = (self.regions, self.lives);
        reader.walks = reader.spare_regions.pop().unwrap_or_default();
        reader.walk = reader.spare_walks.pop().unwrap_or_default();
        reader.read(text)?;
        Ok(Self { regions: reader.regions, lives: reader.lives })
    }
}

impl Lands {
    /// The lives of each spot of a position string as it is written, even those that reducing it would drop.
    pub fn written_lives(text: &str) -> Result<Vec<u8>, ReadError> {
        Ok(Walks::default().replaced(text)?.lives)
    }
}

impl Reader {
    fn read(&mut self, text: &str) -> Result<(), ReadError> {
        let length = text.chars().take(MAX_LENGTH + 1).count();
        if length > MAX_LENGTH {
            return fault(MAX_LENGTH, format!("a position has at most {MAX_LENGTH} characters"));
        }
        let mut symbols =
            text.chars().enumerate().filter(|&(_, c)| !c.is_whitespace() && c != '\u{feff}').peekable();
        let mut last = None;
        // GLOP 1 ends each part with its sign, where the present form puts the sign between parts.
        let is_old = text.contains(['}', ']']);
        while let Some((place, symbol)) = symbols.next() {
            let after_spot = self.symbols > 0;
            match (symbol, is_old) {
                _ if last == Some('!') => return fault(place, "nothing may follow \"!\""),
                ('.', _) if after_spot => self.end_walk()?,
                ('|', false) if after_spot => self.end_region()?,
                ('}', true) if after_spot || last == Some('.') => self.end_region()?,
                ('+', false) if after_spot => self.end_land()?,
                (']', true) if last == Some('}') => self.end_land()?,
                ('!', _) if last.is_none() || if is_old { last == Some(']') } else { after_spot } => {}
                ('|' | '+', true) => {
                    return fault(place, "this sign does not mix with GLOP 1's \"}\" and \"]\"");
                }
                ('.' | '|' | '+' | '}' | ']' | '!', _) => {
                    return fault(place, format!("something is missing before \"{symbol}\""));
                }
                ('@', _) => {
                    return fault(
                        place,
                        "a genus suffix means another surface, and only the plane is played on",
                    );
                }
                _ => self.read_spot(place, symbol, &mut symbols)?,
            }
            last = Some(symbol);
        }
        match last {
            None => return fault(0, "there is no position here; the empty one is \"!\""),
            Some('!') => {}
            Some(last) if if is_old { last != ']' } else { self.symbols == 0 } => {
                return fault(length, "the position stops short");
            }
            Some(_) => {}
        }
        self.end_land()?;
        if let Some(spot) = planar::obstacle(&self.regions, self.lives.len()) {
            return fault(self.places[spot], "with this spot here, the position cannot be drawn on a plane");
        }
        Ok(())
    }
}

type Symbols<'a, I> = &'a mut Peekable<I>;

fn number(place: usize, symbols: Symbols<impl Iterator<Item = (usize, char)>>) -> Result<usize, ReadError> {
    let mut digits = std::iter::from_fn(|| symbols.next_if(|(_, c)| c.is_ascii_digit()))
        .map(|(_, c)| c as usize - '0' as usize);
    let Some(first) = digits.next() else { return fault(place, "a number must follow") };
    let number = digits.try_fold(first, |number, digit| number.checked_mul(10)?.checked_add(digit));
    number.map_or_else(|| fault(place, "the number is too large"), Ok)
}

impl Reader {
    fn read_spot(
        &mut self,
        place: usize,
        symbol: char,
        symbols: Symbols<impl Iterator<Item = (usize, char)>>,
    ) -> Result<(), ReadError> {
        self.is_lone |= matches!(symbol, '0' | 'w');
        if self.symbols > 0 && self.is_lone {
            return fault(place, "a \"0\" or \"w\" has no lines, so it is a boundary by itself");
        }
        self.symbols += 1;
        let bracket =
            symbols.next_if(|&(_, next)| next == '(' && matches!(symbol, 'm' | 'n' | 'x' | 'y' | 'Z'));
        let numbered = match bracket {
            Some((open, _)) => Some((number(open, symbols)?, symbols.next_if(|&(_, c)| c == ')'))),
            None => None,
        };
        match (symbol, numbered) {
            (_, Some((_, None))) => fault(place, "the bracket after this letter is not closed"),
            ('m', Some((name, _))) => self.add_letter(place, name, Sort::Small),
            ('x', Some((name, _))) => self.add_letter(place, name, Sort::Thrice),
            ('y', Some((name, _))) => self.add_letter(place, name, Sort::TwoLives),
            (_, Some((name, _))) => self.add_letter(place, name, Sort::Capital),
            ('a'..='l', _) => self.add_letter(place, symbol as usize - 'a' as usize + 1, Sort::Small),
            ('A'..='Z', _) => self.add_letter(place, symbol as usize - 'A' as usize + 1, Sort::Capital),
            ('z', _) => self.add_spot(place, 3),
            ('0' | 'w', _) => {
                let count = symbols
                    .next_if(|&(_, next)| next == '*')
                    .map_or(Ok(1), |(star, _)| number(star, symbols))?;
                if count == 0 {
                    return fault(place, "the count after \"*\" must be 1 or more");
                }
                for _ in 0..count {
                    self.keep_walk();
                    self.add_spot(place, if symbol == 'w' { 4 } else { 3 })?;
                }
                Ok(())
            }
            ('1' | '2', _) => self.add_spot(place, b'3' - symbol as u8),
            ('3', _) => Ok(()),
            _ => fault(place, format!("{symbol:?} is not a symbol of a position")),
        }
    }

    fn add_spot(&mut self, place: usize, lives: u8) -> Result<(), ReadError> {
        self.walk.push(self.lives.len());
        self.lives.push(lives);
        self.places.push(place);
        self.all_lives += usize::from(lives);
        if self.all_lives > Lands::MAX_LIVES {
            return fault(
                place,
                format!("a position has at most {} lives, as 128 starting spots do", Lands::MAX_LIVES),
            );
        }
        Ok(())
    }

    fn add_letter(&mut self, place: usize, name: usize, sort: Sort) -> Result<(), ReadError> {
        let (letters, region) = (&mut self.letters[sort as usize], self.regions.len());
        let Some(letter) = letters.iter_mut().find(|letter| letter.name == name) else {
            let left = if sort == Sort::Thrice { 2 } else { 1 };
            letters.push(Letter { name, spot: self.lives.len(), place, region, left });
            return self.add_spot(place, if sort == Sort::TwoLives { 2 } else { 1 });
        };
        let Some(left) = letter.left.checked_sub(1) else {
            let time = if sort == Sort::Thrice { "fourth" } else { "third" };
            return fault(place, format!("this letter is met a {time} time"));
        };
        letter.left = left;
        if sort == Sort::Capital && letter.region == region {
            return fault(place, "a capital letter must be in two different regions");
        }
        self.walk.push(letter.spot);
        self.places[letter.spot] = place;
        Ok(())
    }

    fn keep_walk(&mut self) {
        if !self.walk.is_empty() {
            self.walks.push(std::mem::replace(&mut self.walk, self.spare_walks.pop().unwrap_or_default()));
        }
    }

    fn end_walk(&mut self) -> Result<(), ReadError> {
        (self.symbols, self.is_lone) = (0, false);
        self.keep_walk();
        self.end_scope(Sort::Small, "boundary")
    }

    fn end_region(&mut self) -> Result<(), ReadError> {
        self.end_walk()?;
        self.regions.push(std::mem::replace(&mut self.walks, self.spare_regions.pop().unwrap_or_default()));
        Ok(())
    }

    fn end_land(&mut self) -> Result<(), ReadError> {
        self.end_region()?;
        [Sort::Capital, Sort::Thrice, Sort::TwoLives]
            .into_iter()
            .try_for_each(|sort| self.end_scope(sort, "land"))
    }

    fn end_scope(&mut self, sort: Sort, scope: &str) -> Result<(), ReadError> {
        let letters = &mut self.letters[sort as usize];
        let Some(letter) = letters.iter().find(|letter| letter.left > 0) else {
            letters.clear();
            return Ok(());
        };
        let times = if sort == Sort::Thrice && letter.left == 1 { "twice" } else { "once" };
        fault(letter.place, format!("this letter is met only {times} in its {scope}"))
    }
}
