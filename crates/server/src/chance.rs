//! Seeds and secrets, from the system.

use sha2::{Digest, Sha256};

/// The letters of a class's code. With no vowel it spells no word, and has none that looks like a digit.
const CODE_LETTERS: &[u8] = b"BCDFGHJKLMNPQRSTVWXZ";
pub(crate) const CODE_LENGTH: usize = 6;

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

/// What may be stored of a secret.
pub(crate) fn fingerprint(secret: &str) -> String {
    hexadecimal(&Sha256::digest(secret))
}

/// A code that a child can type.
pub(crate) fn class_code() -> String {
    (0..CODE_LENGTH)
        .map(|_| char::from(CODE_LETTERS[(seed() % CODE_LETTERS.len() as u64) as usize]))
        .collect()
}

/// A room's name, which is all that it takes to come in.
pub(crate) fn room_name() -> String {
    secret::<10>()
}

/// The secret of a private link.
pub(crate) fn key() -> String {
    secret::<16>()
}

/// A name that nobody can guess.
pub(crate) fn secret<const BYTES: usize>() -> String {
    hexadecimal(&random::<BYTES>())
}
