//! Hashes the books, so that a program that does not carry them can still know them.

use std::hash::{DefaultHasher, Hasher};

fn main() -> std::io::Result<()> {
    println!("cargo::rerun-if-changed=book");
    for name in ["normal.spr", "misere.spr", "large-normal.spr.gz", "large-misere.spr.gz"] {
        let mut hasher = DefaultHasher::new();
        hasher.write(&std::fs::read(format!("book/{name}"))?);
        println!(
            "cargo::rustc-env=BOOK_{}={}",
            name.replace(['-', '.'], "_").to_uppercase(),
            hasher.finish()
        );
    }
    Ok(())
}
