//! Leaves out of the engine the wording and the places of panics, which in a browser are printed nowhere.

use std::convert::Infallible;

use wasm_encoder::reencode::{Error, Reencode, utils};
use wasm_encoder::{CodeSection, DataSection, Instruction, Module};
use wasmparser::{Data, DataKind, FunctionBody, Operator, Parser};

use crate::Outcome;

/// The bytes of a `panic::Location`: where the name of its file is, how long that is, its line and its column.
const LOCATION: usize = 16;

/// The same engine, but that a panic traps at once, as it did once it had made its message. Every check stays, and a
/// worker whose engine has trapped is ended. Rust has this only in nightly, as `-C panic=immediate-abort`.
pub(crate) fn trap_at_once(engine: &[u8]) -> Outcome<Vec<u8>> {
    let mut module = Module::new();
    Traps.parse_core_module(&mut module, Parser::new(0), engine)?;
    Ok(module.finish())
}

struct Traps;

impl Reencode for Traps {
    type Error = Infallible;

    fn parse_function_body(&mut self, code: &mut CodeSection, body: FunctionBody<'_>) -> Result<(), Error> {
        let (mut reader, mut kept) = (body.get_operators_reader()?, Vec::new());
        while !reader.eof() {
            let next = self.parse_instruction(&mut reader)?;
            if matches!(next, Instruction::Unreachable) {
                while kept.pop_if(|last| goes_straight_on(last)).is_some() {}
            }
            kept.push(next);
        }
        let mut function = self.new_function_with_parsed_locals(&body)?;
        for instruction in &kept {
            function.instruction(instruction);
        }
        code.function(&function);
        Ok(())
    }

    fn parse_data(&mut self, section: &mut DataSection, segment: Data<'_>) -> Result<(), Error> {
        let mut bytes = segment.data.to_vec();
        if let DataKind::Active { offset_expr, .. } = &segment.kind
            && let Operator::I32Const { value: start } = offset_expr.get_operators_reader().read()?
        {
            let places =
                (0..bytes.len()).filter(|&at| source_file(segment.data, start as usize, at).is_some());
            places.for_each(|at| bytes[at..at + LOCATION].fill(0));
        }
        utils::parse_data(self, section, Data { data: &bytes, ..segment })
    }
}

/// The file that is named, if a `panic::Location` begins here in data that is loaded at `start`.
fn source_file(data: &[u8], start: usize, at: usize) -> Option<&[u8]> {
    let words = data.get(at..at + LOCATION).filter(|_| (start + at).is_multiple_of(4))?.as_chunks().0;
    let [file, length, line, column] = [0, 1, 2, 3].map(|word| u32::from_le_bytes(words[word]) as usize);
    let name = data.get(file.checked_sub(start)?..)?.get(..=length)?.strip_suffix(b".rs\0")?;
    (name.iter().all(u8::is_ascii_graphic) && line < 100_000 && column < 1_000).then_some(name)
}

/// What a panic is prepared and called with. None of it can branch away from a trap that follows.
fn goes_straight_on(instruction: &Instruction<'_>) -> bool {
    use Instruction::{
        Call, GlobalGet, GlobalSet, I32Add, I32Const, I32Load, I32Store, I32Store8, I32Sub, I64Const,
        I64ExtendI32U, I64Load, I64Or, I64Shl, I64Store, LocalGet, LocalSet, LocalTee,
    };
    matches!(instruction, Call(_) | GlobalGet(_) | GlobalSet(_) | LocalGet(_) | LocalSet(_) | LocalTee(_))
        || matches!(instruction, I32Const(_) | I64Const(_) | I32Add | I32Sub | I64ExtendI32U | I64Or | I64Shl)
        || matches!(instruction, I32Load(_) | I64Load(_) | I32Store(_) | I32Store8(_) | I64Store(_))
}
