//! A session of the Hex Text Protocol.

use std::sync::Mutex;

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::work::Work;

#[pyclass(frozen, module = "bouton._native")]
pub struct Htp(Mutex<bouton::Htp>);

#[pymethods]
impl Htp {
    #[new]
    fn new() -> Htp {
        Htp(Mutex::default())
    }

    /// Whether the command succeeded, its response and its note; nothing for a comment.
    fn respond(
        &self,
        py: Python,
        work: &Work,
        line: &str,
    ) -> PyResult<Option<(bool, String, Option<String>)>> {
        // Waiting here, with the GIL, would block the thread that has the session.
        let mut held =
            self.0.try_lock().map_err(|_| PyRuntimeError::new_err("another thread is using this session"))?;
        let session = &mut *held;
        let reply = work.run(py, || session.respond(line, &work.settings))?;
        Ok(reply.map(|reply| (reply.success, reply.response, reply.note)))
    }
}
