//! What is stored and when, which game opens, and what an unreadable text or a second writer means.
//!
//! A host only gets, lists, removes and puts texts, through a [`Store`].

mod backlog;
mod games;
mod notice;
mod preferences;
mod rooms;
mod store;
mod tab;

pub use rooms::handle_in_room;
pub use store::{Key, Location, Store, StoreError, Stored};
pub use tab::Tab;
