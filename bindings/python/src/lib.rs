//! `mexcert._native`: the service, and the two programs. What users call is in `python/mexcert`.

mod job;
// The checker's own source, so that the command in the wheel is the trusted program and not a copy of it.
#[allow(dead_code)]
#[path = "../../../crates/check/src/main.rs"]
mod mexcheck_program;

use pyo3::pymodule;

#[pymodule]
mod _native {
    use crate::job::{Job, Output};
    use pyo3::prelude::*;
    use std::ffi::OsString;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// Serves one request, and returns its events and its files. With no threads given, it uses every core.
    #[pyfunction]
    fn serve(py: Python, request: String, input: &[u8], threads: usize) -> PyResult<Output> {
        Job::start(request, input.to_vec(), threads)?.wait(py)
    }

    /// The arguments begin with the name of the program.
    #[pyfunction]
    fn run_mexcert(arguments: Vec<OsString>) -> u8 {
        mexcert::cli::run(arguments)
    }

    /// The arguments are those after the name of the program.
    #[pyfunction]
    fn run_mexcheck(arguments: Vec<OsString>) -> u8 {
        crate::mexcheck_program::run(arguments) as u8
    }
}
