//! Classes: letting a teacher or a pupil in, and storing each change before it is told.

mod classroom;
mod door;
mod guesses;
mod sides;

pub(crate) use classroom::{Classroom, Classrooms};
pub(crate) use door::Door;
