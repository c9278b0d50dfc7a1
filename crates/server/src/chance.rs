//! Seeds and secrets, from the system.

pub(crate) fn hexadecimal(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

fn random<const BYTES: usize>() -> [u8; BYTES] {
    let mut bytes = [0; BYTES];
    getrandom::fill(&mut bytes).expect("the system has a source of randomness");
    bytes
}

pub(crate) fn seed() -> u64 {
    u64::from_le_bytes(random())
}

/// A name that nobody can guess.
pub(crate) fn secret<const BYTES: usize>() -> String {
    hexadecimal(&random::<BYTES>())
}
