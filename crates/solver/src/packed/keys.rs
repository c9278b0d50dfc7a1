//! A run of keys.

/// As a rule the lands of one position, each with its lives, beside a Nim heap.
#[derive(Clone, Default)]
pub(crate) struct Keys {
    pub(crate) heap: u32,
    words: Vec<u32>,
    /// Where each key starts and ends, and its lives with those of its pieces.
    lands: Vec<(u32, u32, u16)>,
}

impl Keys {
    pub(crate) fn len(&self) -> usize {
        self.lands.len()
    }

    #[inline]
    pub(crate) fn get(&self, index: usize) -> (&[u32], u16) {
        let (start, end, lives) = self.lands[index];
        (&self.words[start as usize..end as usize], lives)
    }

    #[inline]
    pub(crate) fn iter(&self) -> impl DoubleEndedIterator<Item = (&[u32], u16)> + Clone {
        self.lands.iter().map(|&(start, end, lives)| (&self.words[start as usize..end as usize], lives))
    }

    #[inline]
    pub(crate) fn push(&mut self, key: &[u32], lives: u16) {
        self.push_words(key.iter().copied(), lives);
    }

    #[inline]
    pub(crate) fn push_words(&mut self, key: impl Iterator<Item = u32>, lives: u16) {
        let start = self.words.len() as u32;
        // Keys are too short for a call to copy them to pay.
        key.for_each(|word| self.words.push(word));
        self.lands.push((start, self.words.len() as u32, lives));
    }

    /// Puts another position beside this one.
    pub(crate) fn append(&mut self, other: &Self) {
        other.iter().for_each(|(key, lives)| self.push(key, lives));
        self.heap ^= other.heap;
    }

    pub(crate) fn clear(&mut self) {
        self.heap = 0;
        self.words.clear();
        self.lands.clear();
    }
}
