//! What is stored and when, which game opens, and what an unreadable text or a second writer means.
//!
//! A host only gets, lists, removes and puts texts, through a [`Store`].

mod archive;
mod backlog;
mod games;
mod list;
mod notice;
mod preferences;
mod rooms;
mod store;
mod tab;

pub use rooms::{RoomHost, handle_in_room, keep_copy};
pub use store::{Key, Location, Store, StoreError, Stored};
pub use tab::Tab;
