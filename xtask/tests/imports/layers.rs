//! The order of the folders in `crates/game/src`.

use crate::graph;
use crate::modules::Modules;

/// A folder may use itself and those in earlier rows.
const LAYERS: [&[&str]; 12] = [
    &["model/"],
    &["formats/"],
    &["print/"],
    &["engine/"],
    &["analysis/"],
    &["learning/"],
    &["protocol/"],
    &["jobs/"],
    &["session/play/"],
    &["session/solo/", "session/room/"],
    &["session/class/"],
    &["library/"],
];

/// These only declare modules and re-export. An old name needs a type alias, as `use` cannot deprecate it.
const FRONTS: [&str; 3] = ["lib.rs", "host.rs", "session/mod.rs"];

/// The row and the folder of a file.
fn place(file: &str) -> Option<(usize, &'static str)> {
    let holder = |row: &[&'static str]| row.iter().copied().find(|folder| file.starts_with(folder));
    LAYERS.into_iter().enumerate().find_map(|(index, row)| Some((index, holder(row)?)))
}

pub(crate) fn faults(modules: &Modules) -> Vec<String> {
    let (graph, mut faults) = (graph::of(modules), Vec::new());
    for (file, used) in &graph {
        match place(file) {
            Some(own) => {
                let is_allowed = |other: (usize, &str)| other == own || other.0 < own.0;
                let banned = used.keys().filter(|other| !place(other).is_some_and(is_allowed));
                faults.extend(banned.map(|other| graph::describe(&graph, file, other)));
            }
            None if !FRONTS.contains(&file.as_str()) => faults.push(format!("{file} is in no listed folder")),
            None if modules.values().any(|module| module.file == *file && module.has_code) => {
                faults.push(format!("{file} may only re-export"));
            }
            None => {}
        }
    }
    faults
}
