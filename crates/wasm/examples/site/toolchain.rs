//! Compiling for the browser.

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::Outcome;

const TARGET: &str = "wasm32-unknown-unknown";

/// What is installed where rustup cannot add the target. A target's library must match its compiler.
const CONDA_PACKAGES: [&str; 2] = ["rust=1.96.0", "rust-std-wasm32-unknown-unknown=1.96.0"];

fn has_target(rustc: &Path) -> bool {
    let output = Command::new(rustc).args(["--print", "target-libdir", "--target", TARGET]).output();
    output.is_ok_and(|output| Path::new(String::from_utf8_lossy(&output.stdout).trim()).exists())
}

fn succeeds(command: &mut Command) -> bool {
    command.status().is_ok_and(|status| status.success())
}

/// A compiler that has the target: the usual one if it can, and otherwise one under `work`.
fn compiler(work: &Path) -> Outcome<PathBuf> {
    let (usual, prefix) = (PathBuf::from("rustc"), work.join("toolchain"));
    let own = prefix.join("bin/rustc");
    if !has_target(&usual)
        && !has_target(&own)
        && !succeeds(Command::new("rustup").args(["target", "add", TARGET]))
    {
        succeeds(
            Command::new("micromamba")
                .args(["create", "--yes", "--quiet", "--channel", "conda-forge", "--prefix"])
                .arg(&prefix)
                .args(CONDA_PACKAGES),
        );
    }
    let found = [usual, own].into_iter().find(|rustc| has_target(rustc));
    Ok(found.ok_or(format!(
        "the site needs Rust's {TARGET} target: `rustup target add {TARGET}`, or install micromamba"
    ))?)
}

/// Builds the engine under `work`, and returns its file.
pub(crate) fn build_engine(work: &Path) -> Outcome<PathBuf> {
    let rustc = compiler(work)?;
    // A compiler from conda-forge links with programs that stand beside it.
    let path = std::env::var_os("PATH").unwrap_or_default();
    let path = std::env::join_paths(
        std::env::split_paths(&path).chain(rustc.parent().filter(|bin| bin.is_absolute()).map(PathBuf::from)),
    )?;
    let mut cargo = Command::new(env!("CARGO"));
    cargo
        .args(["build", "--package", "sprouts-wasm", "--profile", "site", "--target", TARGET, "--target-dir"])
        .arg(work);
    if !succeeds(cargo.env("RUSTC", rustc).env("PATH", path).current_dir(env!("CARGO_MANIFEST_DIR"))) {
        return Err("the engine did not build".into());
    }
    Ok(work.join(TARGET).join("site/sprouts_wasm.wasm"))
}
