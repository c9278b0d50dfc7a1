//! Compiling for the browser.

#[path = "../../../../xtask/toolchain.rs"]
mod shared;

use std::path::{Path, PathBuf};

use crate::Outcome;

const TARGET: &str = "wasm32-unknown-unknown";

/// Builds the engine under `work`, and returns its file.
pub(crate) fn build_engine(work: &Path) -> Outcome<PathBuf> {
    let mut cargo = shared::cargo(
        "build --package sprouts-wasm --profile site",
        &[TARGET],
        work.parent().unwrap_or(work),
    )?;
    if !cargo.arg("--target-dir").arg(work).status()?.success() {
        return Err("the engine did not build".into());
    }
    Ok(work.join(TARGET).join("site/sprouts_wasm.wasm"))
}
