//! Cutting a table into rows and cells. The `csv` crate does so where a delimiter parts the cells.

use std::borrow::Cow;

use smallvec::SmallVec;

use bouton_core::base::{BadInput, Source};

const DELIMITERS: [u8; 3] = *b";\t,";

#[derive(Clone, Copy)]
pub struct Cell<'a> {
    /// As it is written, less its quotes and the spaces around it.
    pub text: &'a str,
    pub is_quoted: bool,
}

#[derive(Default)]
pub struct Row<'a> {
    pub text: &'a str,
    pub cells: SmallVec<[Cell<'a>; 4]>,
    /// What networkx writes after the cells, such as `{'weight': 2, 'color': 'red'}`.
    pub attributes: Option<&'a str>,
    /// Whether it is two words of ASCII letters, digits and `_`, as nearly all rows of a large file are.
    pub is_plain: bool,
}

impl<'a> Cell<'a> {
    fn new(written: &'a str) -> Cell<'a> {
        let text = unquoted(written);
        Cell { text, is_quoted: text.len() < written.trim().len() && written.trim().starts_with(['"', '\'']) }
    }

    /// The text with each doubled quote made single.
    pub fn value(self) -> Cow<'a, str> {
        if self.is_quoted && self.text.contains('"') {
            self.text.replace("\"\"", "\"").into()
        } else {
            self.text.into()
        }
    }
}

pub fn unquoted(cell: &str) -> &str {
    let cell = cell.trim();
    match cell.as_bytes() {
        [b'"', .., b'"'] | [b'\'', .., b'\''] => cell[1..cell.len() - 1].trim(),
        _ => cell,
    }
}

fn is_comment(text: &str) -> bool {
    text.starts_with('#') || text.starts_with("//")
}

/// The length of the word that opens the text. Quotes and brackets keep a word together.
fn word_length(text: &str) -> usize {
    let mut depth = 0;
    let mut quote = None;
    let mut may_quote = true;
    for (at, c) in text.char_indices() {
        match c {
            _ if quote.is_some() => quote = quote.filter(|&open| open != c),
            '"' if may_quote || text.starts_with('"') => quote = Some(c),
            '\'' if may_quote => quote = Some(c),
            '(' => depth += 1,
            ')' if depth > 0 => depth -= 1,
            _ if depth > 0 => {}
            ',' | ';' | '{' | '#' => return at,
            '/' if is_comment(&text[at..]) => return at,
            _ if c.is_whitespace() => return at,
            _ => {}
        }
        may_quote = matches!(c, '(' | ' ' | ',');
    }
    text.len()
}

/// The words of a line, and the delimiters between them.
fn words(line: &str) -> (Row<'_>, SmallVec<[u8; 8]>) {
    let mut row = Row { text: line, ..Row::default() };
    let mut delimiters = SmallVec::new();
    let mut rest = line.trim_end();
    while let Some(first) = rest.chars().next().filter(|_| !is_comment(rest)) {
        if first == '{' {
            row.attributes = Some(rest);
            break;
        }
        let length = word_length(rest);
        if length > 0 {
            row.cells.push(Cell::new(&rest[..length]));
        } else if DELIMITERS.contains(&rest.as_bytes()[0]) && (first != '\t' || !row.cells.is_empty()) {
            delimiters.push(first as u8);
        }
        rest = &rest[length.max(first.len_utf8())..];
        // Tabs before a comment or the attributes only line them up.
        if is_comment(rest.trim_start()) || rest.trim_start().starts_with('{') {
            rest = rest.trim_start();
        }
    }
    (row, delimiters)
}

/// The row of a line that is two plain words and one parting, which needs no more thought.
fn plain(line: &str, parting: u8) -> Option<Row<'_>> {
    let ends = line.strip_suffix(" {}").filter(|_| parting == b' ');
    let attributes = ends.map(|ends| &line[ends.len() + 1..]);
    let ends = ends.unwrap_or(line);
    let in_name = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'_';
    let at = ends.bytes().position(|byte| !in_name(byte))?;
    let second = ends[at..].strip_prefix(char::from(parting))?;
    if at == 0 || second.is_empty() || !second.bytes().all(in_name) {
        return None;
    }
    let mut row = Row { text: line, attributes, is_plain: true, ..Row::default() };
    row.cells.push(Cell { text: &ends[..at], is_quoted: false });
    row.cells.push(Cell { text: second, is_quoted: false });
    Some(row)
}

/// The row of a line in which spaces part the cells.
pub fn spaced(line: &str) -> Row<'_> {
    words(line).0
}

/// The delimiter of a table: that of its first row of two words or more, or none for spaces. networkx does not
/// quote the commas in a tuple, so rows of tuples are cut into words whatever parts them.
fn delimiter(text: &str) -> Option<u8> {
    for line in text.lines().filter(|line| !is_blank(line)) {
        let (row, found) = words(line);
        let delimiter = DELIMITERS.into_iter().find(|delimiter| found.contains(delimiter));
        if delimiter.is_some() || row.cells.len() > 1 {
            return delimiter.filter(|_| !line.trim_start().starts_with('('));
        }
    }
    None
}

/// Whether a line holds no cell: it is empty, or a comment, or Excel's `sep=;`.
fn is_blank(line: &str) -> bool {
    let line = line.trim_start_matches(|c: char| c.is_whitespace() || c == ',' || c == ';');
    line.is_empty() || is_comment(line) || line.starts_with("sep=")
}

/// Visits the rows that hold something. A comment among delimited rows comes as a row with no cells.
pub fn rows<'a>(
    source: Source,
    text: &'a str,
    mut visit: impl FnMut(Row<'a>) -> Result<(), BadInput>,
) -> Result<(), BadInput> {
    let Some(delimiter) = delimiter(text) else {
        for line in text.split('\n') {
            if let Some(row) = plain(line, b' ') {
                visit(row)?;
                continue;
            }
            if is_blank(line) {
                continue;
            }
            let (row, delimiters) = words(line);
            if delimiters.iter().any(|&found| found != b'\t') && !line.trim_start().starts_with('(') {
                let mistake = source.mistake(line, "an earlier row is parted by spaces, and this one is not");
                return Err(mistake.help("part all rows alike, and start a title with `#`"));
            }
            visit(row)?;
        }
        return Ok(());
    };
    let mut builder = csv::ReaderBuilder::new();
    builder.has_headers(false).flexible(true).delimiter(delimiter);
    let mut reader = builder.from_reader(std::io::Cursor::new(text));
    let mut record = csv::ByteRecord::new();
    let unreadable = |error: csv::Error| BadInput::new(error.to_string());
    let mut start = 0;
    while start < text.len() {
        let line = text[start..].split('\n').next().unwrap_or_default();
        if let Some(row) = plain(line, delimiter) {
            visit(row)?;
            start += line.len() + 1;
            continue;
        }
        if line.starts_with('#') {
            visit(Row { text: line, ..Row::default() })?;
        }
        if is_blank(line) {
            start += line.len() + 1;
            continue;
        }
        if reader.position().byte() != start as u64 {
            let mut position = csv::Position::new();
            position.set_byte(start as u64);
            reader.seek(position).map_err(unreadable)?;
        }
        reader.read_byte_record(&mut record).map_err(unreadable)?;
        let end = reader.position().byte() as usize;
        let row = located(source, text[start..end].trim_end_matches('\n'), &record)?;
        if row.cells.iter().any(|cell| !cell.text.is_empty()) {
            visit(row)?;
        }
        start = end;
    }
    Ok(())
}

/// Finds the fields of a record in the text that it was read from, so that errors can point at them.
fn located<'a>(source: Source, text: &'a str, record: &csv::ByteRecord) -> Result<Row<'a>, BadInput> {
    let mut row = Row { text, ..Row::default() };
    let mut rest = text;
    for field in record {
        if rest.trim_start().starts_with('{') && rest.trim_end().ends_with('}') && row.cells.len() == 2 {
            row.attributes = Some(rest.trim_start());
            break;
        }
        let mut length = field.len();
        if rest.starts_with('"') {
            length += 2 + field.iter().filter(|&&byte| byte == b'"').count();
        }
        let Some(written) = rest.get(..length) else {
            return Err(source.mistake(rest, "this quotation is not closed at the end of its cell"));
        };
        let cell = Cell::new(written);
        rest = rest.get(length + 1..).unwrap_or(&rest[length..]);
        if !cell.is_quoted && cell.text.starts_with('"') && !cell.text[1..].contains('"') {
            return Err(source.mistake(cell.text, "a quotation must start its cell, with no space before it"));
        }
        if !cell.is_quoted && cell.text.contains('\n') {
            return Err(source.mistake(cell.text, "this quotation is not closed at the end of its cell"));
        }
        row.cells.push(cell);
    }
    Ok(row)
}
