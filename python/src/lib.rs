//! `sprouts._native`, which the Python files in `sprouts/` dress as the package. `_native.pyi` has its types.

mod cluster;
mod game;
mod position;
mod session;
mod task;

#[pyo3::pymodule(name = "_native")]
mod native {
    #[pymodule_export]
    use crate::cluster::{Coordinator, Worker};
    #[pymodule_export]
    use crate::game::Game;
    #[pymodule_export]
    use crate::position::Position;
    #[pymodule_export]
    use crate::session::{Question, Session, Setup, merge, read_time, usual_memory, verify};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const USUAL_DEPTH: usize = sprouts_shell::Graph::USUAL_DEPTH;
}
