//! The format name and version that every stored file carries.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::open_error::{MAX_TEXT, Unreadable};

#[derive(Serialize)]
struct Sealed<'a, T> {
    format: &'a str,
    version: u32,
    #[serde(flatten)]
    body: &'a T,
}

#[derive(Deserialize)]
struct Label {
    format: Option<String>,
    version: Option<u32>,
}

pub(crate) fn seal<T: Serialize>(format: &str, version: u32, body: &T) -> String {
    serde_json::to_string(&Sealed { format, version, body }).expect("stored types have only string keys")
        + "\n"
}

fn trimmed(text: &str) -> &str {
    text.trim_matches(|c: char| c == '\u{feff}' || c == '\u{1a}' || c.is_whitespace())
}

/// Whether the text begins as a JSON object does. A record may begin with a remark in braces.
fn is_json(text: &str) -> bool {
    trimmed(text)
        .strip_prefix('{')
        .is_some_and(|rest| rest.trim_start().chars().next().is_none_or(|next| "\"}".contains(next)))
}

/// The JSON in a text: all of it, or what stands under a title or in a message's quotes if that is of this format.
pub(crate) fn find<'a>(format: &str, text: &'a str) -> Option<&'a str> {
    if is_json(text) {
        return Some(text);
    }
    let name = text.find(&format!("\"{format}\""))?;
    let (start, _) = text[..name].match_indices('{').find(|&(start, _)| is_json(&text[start..=name]))?;
    let json = &text[start..];
    Some(json.rfind('}').map_or(json, |end| &json[..=end]))
}

pub(crate) fn open<T: DeserializeOwned>(format: &str, newest: u32, text: &str) -> Result<T, Unreadable> {
    open_versioned(format, newest, text).map(|(_, body)| body)
}

pub(crate) fn open_versioned<T: DeserializeOwned>(
    format: &str,
    newest: u32,
    text: &str,
) -> Result<(u32, T), Unreadable> {
    if text.len() > MAX_TEXT {
        return Err(Unreadable::TooLarge { mebibytes: MAX_TEXT >> 20 });
    }
    let text = trimmed(text);
    if !is_json(text) {
        return Err(Unreadable::Foreign);
    }
    match serde_json::from_str(text)? {
        Label { format: Some(name), version: Some(version @ 1..) } if name == format => {
            if version > newest {
                Err(Unreadable::Newer { version })
            } else {
                Ok((version, serde_json::from_str(text)?))
            }
        }
        _ => Err(Unreadable::Foreign),
    }
}
