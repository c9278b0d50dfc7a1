//! A teacher's class: its register, its rounds and its results. Each board is a [room](super::room) that it directs.

mod data;
mod pairing;
mod pupils;
mod register;
mod rounds;
mod standings;
mod state;
mod teacher;
mod wall;

pub use state::Class;
pub use teacher::{ClassHost, Teaching};
pub use wall::Sighting;
