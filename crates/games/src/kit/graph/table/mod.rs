//! Tables of edges, one a row, as spreadsheets, Gephi and networkx save them.

mod cells;
mod doubts;

use super::{Dialect, Edge, Graph, colours, names};
use bouton_core::base::{BadInput, Source, quoted};
pub use cells::unquoted;
use cells::{Cell, Row};

/// How the columns of the two ends may be headed, less spaces, `_` and letter case.
const HEADINGS: [[&str; 2]; 7] = [
    ["source", "target"],
    ["from", "to"],
    ["src", "dst"],
    ["start", "end"],
    ["tail", "head"],
    ["node1", "node2"],
    ["vertex1", "vertex2"],
];

const ONE_EDGE_A_ROW: &str =
    "give one edge a row; head the file with `source,target` to pass over other columns";

/// The first row, where it names the columns.
struct Heading<'a> {
    row: Row<'a>,
    ends: [usize; 2],
    mark: Option<usize>,
    /// Gephi's column `Type`, which says `Directed` or `Undirected`.
    kind: Option<usize>,
}

fn column(row: &Row, heading: &str) -> Option<usize> {
    let plain = |cell: &Cell| without_comment(cell.text).replace([' ', '_'], "");
    row.cells.iter().position(|cell| plain(cell).eq_ignore_ascii_case(heading))
}

/// The columns of the two ends, if this row names the columns.
fn columns(row: &Row) -> Option<[usize; 2]> {
    let found = HEADINGS.iter().find_map(|&[from, to]| Some([column(row, from)?, column(row, to)?]));
    found.filter(|_| row.attributes.is_none())
}

fn without_comment(cell: &str) -> &str {
    let start = [cell.find('#'), cell.find("//")].into_iter().flatten().min();
    cell[..start.unwrap_or(cell.len())].trim_end()
}

/// Whether a first line shows that its file is a table, whatever its other lines hold.
pub fn opens_table(line: &str) -> bool {
    let row = cells::spaced(line);
    let is_heading = |parting| {
        let cells = line.split(parting).map(|text| Cell { text: unquoted(text), is_quoted: false });
        columns(&Row { cells: cells.collect(), ..Row::default() }).is_some()
    };
    row.attributes.is_some() || line.starts_with('(') || [',', ';', '\t', ' '].into_iter().any(is_heading)
}

/// The mark among the attributes that networkx writes, such as `{'weight': 2, 'color': 'red'}`.
fn mark_among(dialect: Dialect, attributes: &str) -> Option<&str> {
    let mut depth = 0;
    let mut key = "";
    let mut rest = attributes;
    while let Some(first) = rest.chars().next() {
        let length = match first {
            '\'' | '"' => {
                let mut escaped = false;
                let closes = |c: char| {
                    let closes = c == first && !escaped;
                    escaped = c == '\\' && !escaped;
                    closes
                };
                rest[1..].find(closes)? + 2
            }
            _ if first.is_alphanumeric() => rest.find(|c: char| !c.is_alphanumeric()).unwrap_or(rest.len()),
            _ => first.len_utf8(),
        };
        match first {
            '{' | '[' | '(' => depth += 1,
            '}' if depth == 1 => return None,
            '}' | ']' | ')' => depth -= 1,
            ':' if depth == 1 && dialect.is_mark(key) => {
                let value = rest[1..].split([',', '}']).next().map(unquoted);
                return value.filter(|value| *value != "None");
            }
            ' ' => {}
            _ => key = unquoted(&rest[..length]),
        }
        rest = &rest[length..];
    }
    None
}

struct Reader<'a, 's, 'g> {
    graph: &'g mut Graph<'a>,
    source: Source<'s>,
    heading: Option<Heading<'a>>,
    /// The first few of the rows under no heading, and how many there are.
    first_rows: Vec<Row<'a>>,
    count: usize,
    /// The first whole number in a third column, and whether any weight there is no whole number.
    whole_number: Option<&'a str>,
    has_weights: bool,
}

/// Adds the rows, and says what kind of table they were.
pub fn read<'a>(graph: &mut Graph<'a>, source: Source, text: &'a str) -> Result<String, BadInput> {
    let mut reader = Reader {
        graph,
        source,
        heading: None,
        first_rows: Vec::new(),
        count: 0,
        whole_number: None,
        has_weights: false,
    };
    cells::rows(source, text, |row| reader.row(row))?;
    let Some(Heading { row, ends, mark, .. }) = &reader.heading else {
        // A whole number could be a further neighbour, as in a list of neighbours or a matrix.
        if let Some(number) = reader.whole_number.filter(|_| !reader.has_weights) {
            return Err(reader.surplus(number));
        }
        doubts::check(source, reader.graph, &reader.first_rows, reader.count)?;
        return Ok("a table with no heading".into());
    };
    let [from, to] = ends.map(|end| without_comment(row.cells[end].text));
    if reader.graph.vertex(from).is_some() && reader.graph.vertex(to).is_some() {
        let mistake =
            source.mistake(row.text, "this row could be a heading or an edge, since its names come again");
        return Err(mistake
            .help("remove repeated headings; if it is an edge, put `node1` and `node2` in a row above it"));
    }
    let marks = mark.map(|mark| format!(", marked by {}", quoted(row.cells[mark].text)));
    Ok(format!("a table of edges from {} to {}{}", quoted(from), quoted(to), marks.unwrap_or_default()))
}

impl<'a> Reader<'a, '_, '_> {
    fn row(&mut self, mut row: Row<'a>) -> Result<(), BadInput> {
        let is_settled = match &self.heading {
            Some(heading) => heading.ends == [0, 1],
            None => self.count >= doubts::ROWS_KEPT,
        };
        if row.is_plain && is_settled {
            let mut vertex =
                |cell: Cell<'a>| self.graph.add_written(self.source, cell.text, cell.text.into());
            let ends = [vertex(row.cells[0])?, vertex(row.cells[1])?];
            self.count += 1;
            return self
                .graph
                .add_edge(self.source, Edge { ends, directed: false, mark: None, text: row.text });
        }
        if row.cells.is_empty() {
            return self.comment(&row);
        }
        if self.heading.is_some() {
            return self.headed_row(row);
        }
        if self.count < 10
            && let Some(ends) = columns(&row)
        {
            if self.count == 0 {
                let mark =
                    row.cells.iter().position(|cell| self.graph.dialect.is_mark(without_comment(cell.text)));
                self.heading = Some(Heading { ends, mark, kind: column(&row, "type"), row });
                return Ok(());
            }
            if row.cells.len() > 2 || self.graph.edges.is_empty() {
                return Err(doubts::late_heading(self.source, &row));
            }
        }
        for column in 0..row.cells.len() {
            self.cut_comment(&mut row, column)?;
        }
        while row.cells.last().is_some_and(|cell| cell.text.is_empty()) {
            row.cells.pop();
        }
        let mark = match row.cells[..] {
            [] => return Ok(()),
            [_] | [_, _] => None,
            [_, _, third] if row.attributes.is_none() => self.third(third.text)?,
            [.., last] => return Err(self.surplus(last.text)),
        };
        self.add(&row, [0, 1], mark, false)?;
        self.count += 1;
        if self.first_rows.len() < doubts::ROWS_KEPT {
            self.first_rows.push(row);
        }
        Ok(())
    }

    /// A line such as `#1,a,b` may be a row whose first cell is a label.
    fn comment(&self, row: &Row) -> Result<(), BadInput> {
        let Some(heading) = self.heading.as_ref().filter(|heading| !heading.ends.contains(&0)) else {
            return Ok(());
        };
        let is_glued = row.text.strip_prefix('#').is_some_and(|rest| !rest.starts_with(' '));
        if is_glued && row.text.split([',', ';', '\t']).count() >= heading.row.cells.len() {
            let mistake = self.source.mistake(row.text, "this line could be a comment or a row");
            return Err(mistake.help("put a space after the `#` of a comment, or quote the cell"));
        }
        Ok(())
    }

    fn headed_row(&mut self, mut row: Row<'a>) -> Result<(), BadInput> {
        let Some(Heading { ends, mark, kind, row: heading }) = &self.heading else { return Ok(()) };
        for column in ends.iter().chain(mark) {
            self.cut_comment(&mut row, *column)?;
        }
        let is_commented = |cell: &Cell| !cell.is_quoted && without_comment(cell.text) != cell.text;
        let last = heading.cells.len() - 1;
        for (column, cell) in
            row.cells.iter().enumerate().skip(last).take_while(|(_, cell)| !is_commented(cell))
        {
            if column > last && !cell.text.is_empty() {
                let mistake = self.source.mistake(cell.text, "this row has more cells than the heading");
                return Err(mistake
                    .help("quote a cell that holds the delimiter, and part cells by one delimiter each"));
            }
        }
        let cell = |column: &Option<usize>| Some(row.cells.get((*column)?)?.text);
        let directed = cell(kind).is_some_and(|kind| without_comment(kind).eq_ignore_ascii_case("directed"));
        self.add(&row, *ends, cell(mark), directed)
    }

    /// Ends the row at a comment in this cell. A `#` in a word is part of the name, under a heading.
    fn cut_comment(&self, row: &mut Row<'a>, column: usize) -> Result<(), BadInput> {
        let Some(cell) = row.cells.get_mut(column).filter(|cell| !cell.is_quoted) else { return Ok(()) };
        if !cell.text.bytes().any(|byte| byte == b'#' || byte == b'/') || colours::mark(cell.text).is_some() {
            return Ok(());
        }
        let before = without_comment(cell.text);
        let comment = &cell.text[before.len()..];
        let is_apart = before.is_empty() || comment.starts_with(char::is_whitespace);
        let is_hash_in_word = comment
            .trim_start()
            .strip_prefix('#')
            .is_some_and(|rest| rest.starts_with(char::is_alphanumeric));
        if comment.is_empty() || !is_apart && self.heading.is_some() {
            return Ok(());
        }
        if is_hash_in_word || !is_apart {
            let mistake = self
                .source
                .mistake(comment.trim_start(), "this could start a comment, or be part of its cell");
            return Err(mistake.help("put spaces around the `#` or `//` of a comment, or quote the cell"));
        }
        *cell = Cell { text: unquoted(before), is_quoted: false };
        row.cells.truncate(column + 1);
        Ok(())
    }

    /// The mark in a third column with no heading, or none for a weight.
    fn third(&mut self, cell: &'a str) -> Result<Option<&'a str>, BadInput> {
        if cell.bytes().all(|byte| byte.is_ascii_digit()) {
            self.whole_number.get_or_insert(cell);
            Ok(None)
        } else if cell.parse::<f64>().is_ok() || cell.replace(',', ".").parse::<f64>().is_ok() {
            self.has_weights = true;
            Ok(None)
        } else if cell.starts_with(char::is_alphabetic) || colours::mark(cell).is_some() {
            Ok(Some(cell))
        } else {
            Err(self.surplus(cell))
        }
    }

    fn surplus(&self, cell: &str) -> BadInput {
        let help = format!("a matrix or a list of neighbours is not read: {ONE_EDGE_A_ROW}");
        self.source.mistake(cell, format!("{} follows the two ends of an edge", quoted(cell))).help(help)
    }

    /// Adds an edge, or a lone vertex if the second end is empty.
    fn add(
        &mut self,
        row: &Row<'a>,
        ends: [usize; 2],
        mark: Option<&'a str>,
        directed: bool,
    ) -> Result<(), BadInput> {
        let nothing = Cell { text: &row.text[row.text.len()..], is_quoted: false };
        let [from, to] = ends.map(|end| row.cells.get(end).copied().unwrap_or(nothing));
        let mark = mark.filter(|mark| !mark.is_empty());
        let mark = mark.or_else(|| mark_among(self.graph.dialect, row.attributes?));
        let mark =
            mark.map(|mark| if mark.starts_with('#') { colours::mark(mark).unwrap_or(mark) } else { mark });
        if !to.text.is_empty() {
            let ends = [self.vertex(from)?, self.vertex(to)?];
            return self.graph.add_edge(self.source, Edge { ends, directed, mark, text: row.text });
        }
        // A title, a total or a row with another delimiter must not become a vertex.
        let is_short = self.heading.is_some() && row.cells.len() <= ends[1];
        if (!names::is_plain(from.text) || is_short && ends[0] > 0)
            && self.graph.vertex(&from.value()).is_none()
        {
            let mistake =
                self.source.mistake(row.text, "this row is no edge, and no plain name of a lone vertex");
            return Err(
                mistake.help("start a title or a note with `#`; a lone vertex is letters, digits and `_`")
            );
        }
        let vertex = self.vertex(from)?;
        self.graph.marks.extend(mark.map(|mark| (vertex, mark)));
        Ok(())
    }

    fn vertex(&mut self, cell: Cell<'a>) -> Result<usize, BadInput> {
        // A program that saves `2` as `2.0` in one column would otherwise give two vertices.
        if cell.text.contains(['.', '+']) && cell.text.parse::<f64>().is_ok() {
            let mistake =
                self.source.mistake(cell.text, format!("{} is no name for a vertex", quoted(cell.text)));
            return Err(mistake.help("number vertices by whole numbers, written with no point"));
        }
        self.graph.add_written(self.source, cell.text, cell.value())
    }
}
