//! Users' text, made harmless in each format.

fn replacing(text: &str, special: impl Fn(char) -> Option<String>) -> String {
    let plain = |c: char| if c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}') { ' ' } else { c };
    text.chars().map(|c| special(c).unwrap_or_else(|| plain(c).into())).collect()
}

/// For the content or an attribute of an element.
pub fn xml(text: &str) -> String {
    replacing(text, |c| "<>&\"'".contains(c).then(|| format!("&#{};", u32::from(c))))
}

/// For a label in an HTML-like table of Graphviz, which also gives the backslash a meaning.
pub fn dot(text: &str) -> String {
    xml(text).replace('\\', "\\\\").replace('[', "&#91;").replace(']', "&#93;")
}

/// For text in a typewriter font, which has every ASCII character in its place. All else is shown by its
/// code, since LaTeX stops at a character that it does not know.
pub fn tex(text: &str) -> String {
    replacing(text, |c| match c {
        '\\' | '{' | '}' | '$' | '&' | '#' | '^' | '_' | '%' | '~' | '`' | '"' => {
            Some(format!("{{\\char{}}}", u32::from(c)))
        }
        ' ' => Some("\\ ".into()),
        _ if c.is_ascii() => None,
        _ => Some(format!("<U+{:04X}>", u32::from(c))),
    })
}

/// One line of a CSV file. A field that a spreadsheet would run as a formula gets a space in front, which
/// Bouton ignores when it reads the field back as a position.
pub fn csv_line(fields: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let field = |text: &str| {
        let guard = if text.starts_with(['=', '+', '-', '@']) { " " } else { "" };
        let text = replacing(text, |c| (c == '"').then(|| "\"\"".into()));
        if text.contains([',', '"']) || !guard.is_empty() { format!("\"{guard}{text}\"") } else { text }
    };
    fields.into_iter().map(|text| field(text.as_ref())).collect::<Vec<_>>().join(",") + "\n"
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markup_stays_text() {
        assert_eq!(xml("<a&\"\u{1b}"), "&#60;a&#38;&#34; ");
        assert_eq!(dot("\\N>"), "\\\\N&#62;");
        assert_eq!(tex("\\input{a} 5%é"), "{\\char92}input{\\char123}a{\\char125}\\ 5{\\char37}<U+00E9>");
        assert_eq!(csv_line(["a1-a2", "{1,\"2|}", "=1", "a\nb"]), "a1-a2,\"{1,\"\"2|}\",\" =1\",a b\n");
    }
}
