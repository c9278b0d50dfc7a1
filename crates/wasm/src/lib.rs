//! A tab and its jobs, for the two workers of the static site. `web/site/engine.d.ts` has the types that they see.

#![allow(missing_docs, reason = "only the two workers use it")]

pub mod jobs;
pub mod store;
pub mod tab;
