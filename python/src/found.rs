//! The answer to any question, in the one shape that Python reads.

use std::path::PathBuf;

use bouton::{Error, Finding, Format, Labels, Proof, View};
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::errors::Raise;
use crate::proofs::Report;

/// Whether a picture has its caption, its key and its coordinates.
#[derive(FromPyObject)]
pub struct Shown(bool, bool, bool);

impl From<Shown> for Labels {
    fn from(Shown(caption, key, coordinates): Shown) -> Labels {
        Labels::new().caption(caption).key(key).coordinates(coordinates)
    }
}

type Render = Box<dyn Fn(Format, &View) -> Result<String, Error> + Send + Sync>;

/// The fields that the command line prints with `--json`, the proof, and the files that it writes.
#[pyclass(frozen, module = "bouton._native")]
pub struct Found {
    #[pyo3(get)]
    json: String,
    #[pyo3(get)]
    proof: Option<(Py<PyBytes>, Py<Report>, f64, bool)>,
    files: Option<(&'static [Format], Render)>,
}

impl Found {
    pub fn new(py: Python, json: String, proof: Option<&Proof>) -> PyResult<Found> {
        let parts = |proof: &Proof| -> PyResult<_> {
            let report = Py::new(py, Report(proof.report().clone()))?;
            let bytes = PyBytes::new(py, proof.bytes()).unbind();
            Ok((bytes, report, proof.check_time().as_secs_f64(), proof.verified().is_some()))
        };
        Ok(Found { json, proof: proof.map(parts).transpose()?, files: None })
    }

    /// An answer, with its JSON, its proof and its files.
    pub fn of<F: Finding + Send + Sync + 'static>(py: Python, answer: F) -> PyResult<Found> {
        let found = Found::new(py, answer.to_json(), answer.proof())?;
        if F::FORMATS.is_empty() {
            return Ok(found);
        }
        Ok(found.with_files(F::FORMATS, move |format, view| answer.render(format, view)))
    }

    /// The same with one more field.
    pub fn with_field(self, name: &str, field: serde_json::Value) -> Found {
        let mut object: serde_json::Value = self.json.parse().expect("the library writes JSON");
        object[name] = field;
        Found { json: object.to_string(), ..self }
    }

    pub fn with_files(
        self,
        formats: &'static [Format],
        render: impl Fn(Format, &View) -> Result<String, Error> + Send + Sync + 'static,
    ) -> Found {
        Found { files: Some((formats, Box::new(render))), ..self }
    }
}

#[pymethods]
impl Found {
    /// The text of a file with this name, if the answer has any files.
    #[pyo3(signature = (name, labels, *, depth=None, shared=false, max_nodes=None, max_leaves=None))]
    #[expect(clippy::too_many_arguments, reason = "they are the keywords in Python")]
    fn render(
        &self,
        py: Python,
        name: PathBuf,
        labels: Shown,
        depth: Option<usize>,
        shared: bool,
        max_nodes: Option<u64>,
        max_leaves: Option<u64>,
    ) -> PyResult<Option<String>> {
        let mut view = depth.into_iter().fold(View::new().labels(labels.into()).shared(shared), View::depth);
        view = max_nodes.into_iter().fold(view, View::max_nodes);
        view = max_leaves.into_iter().fold(view, View::max_leaves);
        let render =
            |(formats, render): &(&[Format], Render)| render(Format::of_file(&name, formats)?, &view);
        py.detach(|| self.files.as_ref().map(render).transpose()).or_raise()
    }
}
