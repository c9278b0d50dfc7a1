//! No files of a crate use each other in a circle, and the folders of the game crate keep their order.
//!
//! A file uses another if it names an item that is defined there. A call of a method names no file.

mod graph;
mod layers;
mod modules;

use std::fs;
use std::path::Path;

use modules::Modules;

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

fn circles(modules: &Modules) -> Vec<String> {
    graph::circles(&graph::of(modules))
}

fn made_up(files: &[(&str, &str)]) -> Modules {
    let src = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = src.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    modules::read(src.path())
}

#[test]
fn no_crate_has_a_circle_of_imports() {
    let folders = [root().into(), root().join("crates")].map(|parent| fs::read_dir(parent).unwrap());
    let folders = folders.into_iter().flatten().map(|entry| entry.unwrap().path());
    let crates: Vec<_> =
        folders.filter(|path| path.join("Cargo.toml").exists() && path.join("src").exists()).collect();
    assert!(crates.contains(&root().join("python")) && crates.contains(&root().join("crates/rules")));
    let mut found = Vec::new();
    for folder in crates {
        let name = folder.strip_prefix(root()).unwrap().display();
        found.extend(
            circles(&modules::read(&folder.join("src"))).iter().map(|circle| format!("{name}: {circle}")),
        );
    }
    assert!(found.is_empty(), "\n{}", found.join("\n"));
}

#[test]
fn the_folders_of_the_game_crate_use_only_those_before_them() {
    let faults = layers::faults(&modules::read(&root().join("crates/game/src")));
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

#[test]
fn a_circle_is_found_through_re_exports_paths_and_macros() {
    let modules = made_up(&[
        ("lib.rs", "mod a; mod b; mod c; pub use a::A as First; pub use b::*;"),
        ("a.rs", "use crate::B; pub struct A(B);"),
        ("b/mod.rs", "mod inner; pub use inner::B;"),
        ("b/inner.rs", "pub struct B; fn f() { super::super::c::c() }"),
        ("c.rs", "pub fn c() { dbg!(1, crate::First::new()); }"),
    ]);
    assert_eq!(
        circles(&modules),
        ["a.rs uses B of b/inner.rs; b/inner.rs uses c of c.rs; c.rs uses A of a.rs"]
    );
}

#[test]
fn a_parent_and_its_child_are_a_circle_only_if_each_uses_the_other() {
    let with = |rest: &str| {
        let parent = format!("mod child; pub use child::child; pub struct Parent; {rest}");
        circles(&made_up(&[("lib.rs", &parent), ("child.rs", "use super::*; pub fn child(_: Parent) {}")]))
    };
    for rest in ["fn f() { child(Parent) }", "fn f() { child::child(Parent) }"] {
        assert_eq!(with(rest), ["child.rs uses Parent of lib.rs; lib.rs uses child of child.rs"]);
    }
    for rest in ["", "#[test] fn f() { child(Parent) }", "#[cfg(test)] mod tests { use super::child; }"] {
        assert_eq!(with(rest), [""; 0], "{rest}");
    }
}

#[test]
fn folders_out_of_order_are_named() {
    let modules = made_up(&[
        ("lib.rs", "mod host; mod model; mod session; mod stray; #[deprecated] pub type Old = model::Game;"),
        ("host.rs", "pub fn help() {}"),
        ("stray.rs", ""),
        ("model/mod.rs", "pub struct Game(crate::session::solo::Solo);"),
        ("session/mod.rs", "pub mod room; pub mod solo;"),
        ("session/room/mod.rs", "use super::solo::Solo; use crate::model::Game;"),
        ("session/solo/mod.rs", "pub struct Solo;"),
    ]);
    assert_eq!(
        layers::faults(&modules),
        [
            "host.rs may only re-export",
            "model/mod.rs uses Solo of session/solo/mod.rs",
            "session/room/mod.rs uses Solo of session/solo/mod.rs",
            "stray.rs is in no listed folder",
        ]
    );
}
