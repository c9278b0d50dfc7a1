//! Keys and their children under either way of winning.

use std::borrow::Cow;
use std::fmt::Write;
use std::ops::ControlFlow;

use sprouts_rules::{Lands, MISERE_HEADER, NIMBER_HEADER};

use crate::effort::{Stop, Stopped};
use crate::misere::{self, Misere};
use crate::packed::{self, Generator, Keys, Order};
use crate::scribe::Scribe;

/// One thread's means of making moves. The keys of the search are folded lands in normal play, and states in misère.
#[derive(Default)]
pub(crate) struct Mover {
    pub(crate) generator: Generator,
    pub(crate) misere: Option<Misere>,
    pub(crate) state: Keys,
    /// Work that does not count.
    pub(crate) forgiven: u64,
}

impl Mover {
    /// The plain keys of a position's lands.
    pub(crate) fn plain(&mut self, position: &Lands) -> Keys {
        let mut lands = Keys::default();
        position.iter().for_each(|land| lands.append(self.generator.land(land).plain()));
        lands
    }

    /// Plain keys in any spelling, as [`reduce`](Self::reduce) takes them. Folding packs them again anyway.
    pub(crate) fn respelled<'a>(&mut self, lands: &'a Keys) -> Cow<'a, Keys> {
        if self.misere.is_none() {
            return Cow::Borrowed(lands);
        }
        let mut packed = Keys::default();
        lands.iter().for_each(|(key, _)| packed.append(self.generator.key(key).plain()));
        Cow::Owned(packed)
    }

    /// Sets `keys` to what the search makes of these plain lands, with trees beside them in misère.
    pub(crate) fn reduce(
        &mut self,
        trees: &[misere::Value],
        lands: &Keys,
        keys: &mut Keys,
        stop: &Stop,
    ) -> Result<(), Stopped> {
        keys.clear();
        match &mut self.misere {
            Some(misere) => keys.append(misere.state(trees, lands, stop)?),
            None => lands.iter().for_each(|(key, _)| keys.append(self.generator.key(key).folded())),
        }
        Ok(())
    }

    /// Calls `visit` with each child of a key of the search, and says whether it broke off.
    #[inline]
    pub(crate) fn children(
        &mut self,
        key: &[u32],
        order: Order,
        stop: &Stop,
        mut visit: impl FnMut(&Keys) -> ControlFlow<()>,
    ) -> Result<bool, Stopped> {
        match &mut self.misere {
            Some(misere) => misere.children(&mut self.generator, key, order, stop, &mut visit),
            None => Ok(self.generator.children(key, order, |child| visit(child.folded())).is_break()),
        }
    }

    /// What the search makes of the key of a line of a proof: a plain land, or a state.
    pub(crate) fn searched(&mut self, key: &[u32], lives: u16) -> &Keys {
        if self.misere.is_none() {
            return self.generator.key(key).into_folded();
        }
        self.state.clear();
        self.state.push(key, lives);
        &self.state
    }

    /// Calls `visit` with each child of a line of a proof, as lines. With a `filter`, which takes a child as the
    /// search has it, the likeliest come first.
    pub(crate) fn line_children(
        &mut self,
        key: &[u32],
        stop: &Stop,
        filter: Option<&dyn Fn(&Keys) -> bool>,
        mut visit: impl FnMut(&Keys) -> ControlFlow<()>,
    ) -> Result<bool, Stopped> {
        let next = ControlFlow::Continue(());
        let order = if filter.is_some() { Order::Likeliest } else { Order::Any };
        if self.misere.is_some() {
            return self.children(key, order, stop, |child| {
                if filter.is_none_or(|is_wanted| is_wanted(child)) { visit(child) } else { next }
            });
        }
        let visit = |child: &mut packed::Child| {
            if filter.is_none_or(|is_wanted| is_wanted(child.folded())) { visit(child.plain()) } else { next }
        };
        Ok(self.generator.children(key, order, visit).is_break())
    }

    /// A count that grows with the time spent, and is the same on every machine.
    pub(crate) fn work(&self) -> u64 {
        self.generator.work() + self.misere.as_ref().map_or(0, Misere::work) - self.forgiven
    }

    /// Sets the count of work back to what it was.
    pub(crate) fn forgive_work_since(&mut self, before: u64) {
        self.forgiven += self.work() - before;
    }

    /// The trees and the lands that a key stands for.
    pub(crate) fn parts<'a>(&self, key: &'a [u32]) -> (&'a [u32], Vec<&'a [u32]>) {
        if self.misere.is_none() {
            return (&[], vec![key]);
        }
        let (trees, lands) = misere::parts(key);
        (trees, lands.map(|(land, _)| land).collect())
    }

    /// A key as it is named in a message.
    pub(crate) fn text(&self, key: &[u32]) -> String {
        if self.misere.is_some() { misere::text(key) } else { packed::text(key) }
    }

    /// One that can write the same lines, for a caller that may not change this one.
    pub(crate) fn for_writing(&self) -> Self {
        Self { misere: self.misere.as_ref().map(Misere::share), ..Self::default() }
    }

    /// The first lines of a file.
    pub(crate) fn heading(&self) -> String {
        match &self.misere {
            Some(misere) => format!("{MISERE_HEADER}\ntree-lives {}\n", misere.tree_lives),
            None => format!("{NIMBER_HEADER}\n"),
        }
    }

    pub(crate) fn write_line(&mut self, key: &[u32], nimber: u32, scribe: &mut Scribe, out: &mut String) {
        match &mut self.misere {
            Some(misere) => misere.write_line(key, nimber, scribe, out),
            None => _ = writeln!(out, "{} {nimber}", packed::text(key)),
        }
    }
}
