//! Puts the engine's functions in an order that packs well. Gzip looks back only 32 kB, so like must stand by like.

use std::collections::{BTreeSet, HashMap, VecDeque};
use std::convert::Infallible;

use wasm_encoder::reencode::{Error, Reencode};
use wasm_encoder::{CodeSection, FunctionSection, Module};
use wasmparser::{CodeSectionReader, FunctionSectionReader, Parser, Payload, TypeRef};

use crate::Outcome;

/// Functions are alike if they share runs of this many bytes.
const RUN: usize = 6;

/// A run that is in more functions than this is always near, and tells nothing.
const COMMON: usize = 150;

/// The next function is the one most like the last this many bytes.
const WINDOW: usize = 16_000;

/// The same engine, with other numbers for its functions.
pub(crate) fn like_by_like(engine: &[u8]) -> Outcome<Vec<u8>> {
    let (mut imported, mut bodies) = (0, Vec::new());
    for payload in Parser::new(0).parse_all(engine) {
        match payload? {
            Payload::ImportSection(imports) => {
                for import in imports.into_imports() {
                    imported += usize::from(matches!(import?.ty, TypeRef::Func(_)));
                }
            }
            Payload::CodeSectionEntry(body) => bodies.push(body.as_bytes()),
            _ => {}
        }
    }
    let order = order(&bodies);
    let mut numbers = Vec::from_iter(0..(imported + order.len()) as u32);
    for (new, old) in order.iter().enumerate() {
        numbers[imported + old] = (imported + new) as u32;
    }
    let mut module = Module::new();
    Reordering { order, numbers }.parse_core_module(&mut module, Parser::new(0), engine)?;
    Ok(module.finish())
}

fn order(bodies: &[&[u8]]) -> Vec<usize> {
    let runs = Vec::from_iter(bodies.iter().map(|body| BTreeSet::from_iter(body.windows(RUN))));
    let mut holders: HashMap<&[u8], (Vec<usize>, usize)> = HashMap::new();
    for (body, runs) in runs.iter().enumerate() {
        runs.iter().for_each(|run| holders.entry(run).or_default().0.push(body));
    }
    holders.retain(|_, (bodies, _)| (2..COMMON).contains(&bodies.len()));
    // Keeps count of how many of each body's runs are in the window.
    let mut slide = |shared: &mut [usize], body: usize, enters: bool| {
        for run in &runs[body] {
            let Some((others, in_window)) = holders.get_mut(run) else { continue };
            let step = |count: usize| if enters { count + 1 } else { count - 1 };
            *in_window = step(*in_window);
            if *in_window == usize::from(enters) {
                others.iter().for_each(|&other| shared[other] = step(shared[other]));
            }
        }
    };
    let (mut left, mut shared) = (Vec::from_iter(0..bodies.len()), vec![0; bodies.len()]);
    let (mut order, mut window, mut bytes) = (Vec::new(), VecDeque::new(), 0);
    // A tiny function has all its runs in the window by chance, so some are added to its count.
    let likeness = |shared: &[usize], body: usize| (shared[body] << 16) / (runs[body].len() + 20);
    while let Some(place) = (0..left.len()).max_by_key(|&place| likeness(&shared, left[place])) {
        let body = left.swap_remove(place);
        order.push(body);
        while bytes + bodies[body].len() > WINDOW
            && let Some(oldest) = window.pop_front()
        {
            slide(&mut shared, oldest, false);
            bytes -= bodies[oldest].len();
        }
        window.push_back(body);
        slide(&mut shared, body, true);
        bytes += bodies[body].len();
    }
    order
}

struct Reordering {
    /// The old place of each body.
    order: Vec<usize>,
    /// The new number of each function. Those that are imported come first, and keep theirs.
    numbers: Vec<u32>,
}

impl Reencode for Reordering {
    type Error = Infallible;

    fn function_index(&mut self, old: u32) -> Result<u32, Error> {
        Ok(self.numbers[old as usize])
    }

    fn parse_function_section(
        &mut self,
        functions: &mut FunctionSection,
        section: FunctionSectionReader<'_>,
    ) -> Result<(), Error> {
        let types = section.into_iter().collect::<Result<Vec<_>, _>>()?;
        for &old in &self.order {
            functions.function(types[old]);
        }
        Ok(())
    }

    fn parse_code_section(
        &mut self,
        code: &mut CodeSection,
        section: CodeSectionReader<'_>,
    ) -> Result<(), Error> {
        let bodies = section.into_iter().collect::<Result<Vec<_>, _>>()?;
        self.order.clone().into_iter().try_for_each(|old| self.parse_function_body(code, bodies[old].clone()))
    }
}
