//! Something to be said, as a code and its arguments. The page finds the words in its catalogue.

use serde::{Deserialize, Serialize};

/// A variant of any enum that is tagged with `code`. A test of the page finds those enums, and checks their words.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(
    test,
    derive(ts_rs::TS),
    ts(export_to = "messages.ts", type = "{ code: string, [argument: string]: unknown }")
)]
pub(crate) struct Message(serde_json::Value);

impl Message {
    pub(crate) fn of(coded: impl Serialize) -> Self {
        Self(serde_json::to_value(coded).expect("codes have only named arguments"))
    }

    pub(crate) fn json(&self) -> String {
        self.0.to_string()
    }
}
