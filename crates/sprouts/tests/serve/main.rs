//! Running `sprouts serve`, on loopback.

mod backup;
#[path = "../client/mod.rs"]
mod client;
mod faults;
mod operating;
