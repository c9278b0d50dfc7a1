//! Leaves out of the page's files what the first move need not wait for.

use serde_json::{Map, Value};

use crate::{Files, Outcome};

/// The words that only the lesson kit and the lesson on Euler's formula use.
const LESSON_KEYS: [&str; 2] = ["kit.", "euler."];

/// The words and the files that only a page with a server uses.
const SERVER_KEYS: [&str; 18] = [
    "attend.",
    "class.",
    "column.",
    "core.disk_failed",
    "core.rooms_damaged",
    "core.server_busy",
    "data.",
    "ended.",
    "headway.",
    "pairing.",
    "pupil.",
    "series.",
    "standings.",
    "task.",
    "turn.",
    "waiting.",
    "waits.",
    "wall.",
];
const SERVER_FILES: [&str; 3] = ["class", "style/class.css", "style/wall.css"];

fn begins(name: &str, starts: &[&str]) -> bool {
    starts.iter().any(|start| name.starts_with(start))
}

/// Drops comments and indents, and moves the lessons' words from each catalogue to one of that name in `words/lessons`.
pub(crate) fn shorten(files: &mut Files) -> Outcome<()> {
    let mut lessons = Files::new();
    files.retain(|name, _| !begins(name, &SERVER_FILES));
    for (name, bytes) in files.iter_mut() {
        if name.ends_with(".js") {
            let short = minifier::js::minify(str::from_utf8(bytes)?);
            *bytes = short.map_err(|cause| format!("{name}: {cause}"))?.to_string().into();
        } else if name.ends_with(".css") {
            *bytes = bare_style(str::from_utf8(bytes)?).into();
        } else if name.ends_with(".html") || name.starts_with("art/") {
            *bytes = Vec::from_iter(str::from_utf8(bytes)?.lines().map(str::trim)).join("\n").into();
        } else if let Some(catalogue) = name.strip_prefix("words/") {
            let words = serde_json::from_slice::<Map<String, Value>>(bytes)?.into_iter();
            let (later, first): (Map<_, _>, Map<_, _>) = words
                .filter(|(key, _)| !begins(key, &SERVER_KEYS))
                .partition(|(key, _)| begins(key, &LESSON_KEYS));
            lessons.insert(format!("words/lessons/{catalogue}"), serde_json::to_vec(&later)?);
            *bytes = serde_json::to_vec(&first)?;
        }
    }
    files.append(&mut lessons);
    Ok(())
}

/// Spaces within a line stay, as the theme's empty switches need theirs.
fn bare_style(style: &str) -> String {
    let mut parts = style.split("/*");
    let first = parts.next().unwrap_or_default();
    let rules = parts.fold(first.to_owned(), |text, part| text + part.split_once("*/").unwrap_or_default().1);
    let lines = rules.lines().map(str::trim).filter(|line| !line.is_empty());
    lines.flat_map(|line| [line, if line.ends_with(['{', '}', ';']) { "" } else { " " }]).collect()
}
