//! Maker-Breaker on a list of sets. Left is Maker.

use bouton_core::base::{BadInput, Source, quoted};
use bouton_core::diagram::Layout;
use bouton_core::game::About;
use bouton_core::state::{Grid, MOST_CELLS};
use itertools::Itertools;

use super::rows::ANYWHERE;
use crate::boards::patterns::Setting;
use crate::kit::{Entry, Terms, board_or_file, files, inputs};

pub const ENTRY: Entry = Entry {
    name: "maker-breaker",
    read,
    examples: &["a,b/b,c", "a,b,c/c,d,e", "a,b,c/c,d,e/a,e ..x.o"],
    showcase: Some("a,b,c/c,d,e/e,f,a/b,d,f/a,d,g"),
};

/// Reads the sets, and perhaps a row that says who has each member.
fn read(source: Source, _: &str, text: &str) -> Terms {
    let is_marked = |(_, last): &(&str, &str)| last.chars().all(|c| "xo.#".contains(c));
    let (list, board) = text.rsplit_once(' ').filter(is_marked).unwrap_or((text, &text[text.len()..]));
    if list.is_empty() {
        return Err(source.mistake(text, "the sets are missing").help("try `maker-breaker a,b,c/c,d,e`"));
    }
    let sets = board_or_file(source, list.trim_end(), read_sets)?;
    let vertices = sets.iter().flatten().unique().cloned().collect_vec();
    let Some(grid) = Grid::new(1, vertices.len()) else {
        return Err(source.mistake(list, format!("the sets pass the limit of {MOST_CELLS} members")));
    };
    let cells = |set: &Vec<String>| {
        vertices.iter().positions(|name| set.contains(name)).map(|cell| 1u128 << cell).sum()
    };
    let opening = format!("{} {}", ENTRY.name, sets.iter().map(|set| set.join(",")).join("/"));
    let about =
        "Take a member that nobody has. Left wins if she gets a whole set, and Right if she never does.";
    let setting = Setting {
        only_size: Some(grid),
        sets: sets.iter().map(cells).collect(),
        cells: Some(Layout { vertices: vertices.clone(), edges: Vec::new(), on_edges: false }),
        ..Setting::built_in(opening, &format!("{ANYWHERE}\nstuck right"), About::new("Maker-Breaker", about))
    };
    setting.read_terms(source, board)
}

/// Sets end at `/` or, in a file, with the line.
fn read_sets(source: Source, text: &str) -> Result<Vec<Vec<String>>, BadInput> {
    let name = |written: &str| {
        let name = written.trim();
        if name.is_empty() || !name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_') {
            let mistake =
                source.mistake(written, format!("a member is letters, digits and `_`, not {}", quoted(name)));
            return Err(mistake.help("join members with `,` and sets with `/`"));
        }
        if name.eq_ignore_ascii_case("none") {
            return Err(source
                .mistake(name, "`none` cannot name a member, since it stands for an empty list of moves"));
        }
        Ok(name.to_string())
    };
    let lines = if source.file.is_some() { files::lines(text).collect() } else { vec![text] };
    let sets = lines.into_iter().flat_map(|line| line.split('/'));
    let sets: Vec<Vec<String>> = sets.map(|set| set.split(',').map(name).collect()).try_collect()?;
    if sets.is_empty() {
        return Err(source.mistake(text, "the sets are missing"));
    }
    inputs::describe(source, || format!("{} sets", sets.len()));
    Ok(sets)
}
