//! Keys and their children under either way of winning.

use std::io::{self, Write};
use std::ops::ControlFlow;

use sprouts_rules::{Lands, NIMBER_HEADER};

use crate::misere::{self, Misere};
use crate::packed::{self, Generator, Keys, Visit};

/// One thread's means of making moves. Its keys are lands in normal play, and states in misère.
#[derive(Default)]
pub(crate) struct Mover {
    pub(crate) generator: Generator,
    pub(crate) misere: Option<Misere>,
}

impl Mover {
    /// Adds the keys whose nimbers add up to that of `position`, with trees beside it in misère.
    pub(crate) fn pack(
        &mut self,
        trees: impl Iterator<Item = misere::Value>,
        position: &Lands,
        keys: &mut Keys,
    ) {
        let mut lands = Keys::default();
        position.iter().for_each(|land| self.generator.pack(land, &mut lands));
        self.add(trees, lands.iter(), keys);
    }

    /// The same for lands that are packed already.
    pub(crate) fn add<'a>(
        &mut self,
        trees: impl Iterator<Item = misere::Value>,
        lands: impl Iterator<Item = (&'a [u32], &'a packed::Traits)>,
        keys: &mut Keys,
    ) {
        match &mut self.misere {
            Some(misere) => misere.add_state(trees, lands, keys),
            None => lands.for_each(|(key, &traits)| keys.push(key.iter().copied(), traits)),
        }
    }

    /// Adds the keys of each child to `keys`, and calls `visit` after each child.
    #[inline]
    pub(crate) fn children(
        &mut self,
        key: &[u32],
        keys: &mut Keys,
        visit: &mut impl Visit,
    ) -> ControlFlow<()> {
        match &mut self.misere {
            Some(misere) => misere.children(&mut self.generator, key, keys, visit),
            None => self.generator.children(key, keys, visit),
        }
    }

    /// A count that grows with the time spent, and is the same on every machine.
    pub(crate) fn work(&self) -> u64 {
        self.generator.work + self.misere.as_ref().map_or(0, Misere::work)
    }

    /// The trees and the lands that a key stands for.
    pub(crate) fn parts<'a>(&self, key: &'a [u32]) -> (&'a [u32], Vec<&'a [u32]>) {
        if self.misere.is_none() {
            return (&[], vec![key]);
        }
        let (trees, lands) = misere::parts(key);
        (trees, lands.collect())
    }

    /// A key as it is named in a message.
    pub(crate) fn text(&self, key: &[u32]) -> String {
        if self.misere.is_some() { misere::text(key, |tree| tree as usize / 2) } else { packed::text(key) }
    }

    /// Writes keys and their nimbers as a file.
    pub(crate) fn write(
        &self,
        mut nimbers: impl Iterator<Item = (Vec<u32>, u32)> + Clone,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        if let Some(misere) = &self.misere {
            return misere.write(nimbers, out);
        }
        writeln!(out, "{NIMBER_HEADER}")?;
        nimbers.try_for_each(|(key, nimber)| writeln!(out, "{} {nimber}", packed::text(&key)))
    }
}
