//! A playable figure that carries the solver in place of a table.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::Serialize;

use super::playable::{self, CARRYING_FILES, FIGURE_FILES};
use crate::files::json;
use crate::position::{HeldRules, Position};
use bouton_core::base::{BadInput, Error, Player, abridged};
use bouton_games::kit::files::read_large_text;

const VARIABLE: &str = "BOUTON_SITE";
const FILE: &str = "packed-solver.txt";
const FIRST_LINE: &str = concat!("bouton ", env!("CARGO_PKG_VERSION"));
const HOW_TO_BUILD: &str = "`web/build FOLDER`, in Bouton's source, writes the site";

/// The solver and the checker as WebAssembly, in the form that a playable figure carries. It is a file of the static
/// site, and no part of the library, which so builds with Rust alone.
#[derive(Clone)]
pub struct PackedSolver(Arc<str>);

impl fmt::Debug for PackedSolver {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "PackedSolver({} bytes)", self.0.len())
    }
}

#[derive(Serialize)]
struct Heading<'a, G> {
    position: &'a str,
    game: &'a G,
    style: String,
}

impl PackedSolver {
    /// What to tell a user whose figure needs the solver, and lacks it.
    #[doc(hidden)]
    pub const ADVICE: &str = "a figure can carry the solver in place of a table: build the site with `web/build FOLDER`, \
                              in Bouton's source, and name that folder by `--site` or `BOUTON_SITE`";

    /// That of the site in this folder, which `web/build` wrote.
    pub fn open(site: impl AsRef<Path>) -> Result<PackedSolver, Error> {
        let path = site.as_ref().join(FILE);
        let text = read_large_text(&path).map_err(|error| {
            BadInput::new(format!("cannot read the site's solver, {}: {error}", path.display()))
                .help(HOW_TO_BUILD)
        })?;
        PackedSolver::new(&text)
    }

    /// That of this site or, if none is given, of the one that the variable `BOUTON_SITE` names, if it is set.
    pub fn find(site: Option<&Path>) -> Result<Option<PackedSolver>, Error> {
        let named = || std::env::var_os(VARIABLE).filter(|named| !named.is_empty()).map(PathBuf::from);
        site.map(PathBuf::from).or_else(named).map(PackedSolver::open).transpose()
    }

    /// From the text of a site's `packed-solver.txt`: a line with the version, and the module through gzip and base 64.
    pub fn new(text: &str) -> Result<PackedSolver, Error> {
        let (first, packed) = text.split_once('\n').unwrap_or_default();
        let packed = packed.trim_end();
        // The letters go into a script as they are.
        let is_base_64 =
            packed.bytes().all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'+' | b'/' | b'='));
        if first.trim_end() != FIRST_LINE || packed.is_empty() || !is_base_64 {
            let message = format!("the site's {FILE} is not the solver of {FIRST_LINE}");
            return Err(BadInput::new(message).help(HOW_TO_BUILD).into());
        }
        Ok(PackedSolver(packed.into()))
    }

    /// A figure of the game that these fields of a request of the page state.
    #[doc(hidden)]
    pub fn figure(&self, title: &str, game: &impl Serialize) -> String {
        let title = abridged(title, 80);
        let heading = json::text(&Heading { position: &title, game, style: playable::style() });
        let data = format!("{}, \"{}\"", playable::ascii(&heading, true), self.0);
        playable::document(&title, &[FIGURE_FILES, CARRYING_FILES].concat(), "mountCarried", &data)
    }
}

/// A game as the page's requests state it, with no file to read.
#[derive(Clone, Debug, Serialize)]
pub struct Carried {
    position: String,
    rules: String,
    misere: bool,
    first: Player,
    #[serde(skip)]
    solver: PackedSolver,
}

impl Carried {
    /// None if the carried solver could not read the position.
    pub fn new(solver: &PackedSolver, position: &Position, first: Player, misere: bool) -> Option<Carried> {
        let (position, rules) = HeldRules::write("my.rules", position)?;
        Some(Carried { position, rules, misere, first, solver: solver.clone() })
    }

    pub fn figure(&self, title: &str) -> String {
        self.solver.figure(title, self)
    }
}
