//! Users' text, made harmless in each format.

use unicode_normalization::UnicodeNormalization;

fn replacing(text: &str, special: impl Fn(char) -> Option<String>) -> String {
    let plain = |c: char| if c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}') { ' ' } else { c };
    let mut replaced = String::with_capacity(text.len());
    for c in text.chars() {
        match special(c) {
            Some(spelling) => replaced += &spelling,
            None => replaced.push(plain(c)),
        }
    }
    replaced
}

/// For the content or an attribute of an element.
pub fn xml(text: &str) -> String {
    replacing(text, |c| "<>&\"'".contains(c).then(|| format!("&#{};", u32::from(c))))
}

/// For a label in an HTML-like table of Graphviz, which also gives the backslash a meaning.
pub fn dot(text: &str) -> String {
    xml(text).replace('\\', "\\\\").replace('[', "&#91;").replace(']', "&#93;")
}

/// For text in a typewriter font, which has every ASCII character in its place. Latin and Greek letters are built from
/// what every LaTeX has.
pub fn tex(text: &str) -> String {
    replacing(&text.nfc().collect::<String>(), |c| match c {
        '\\' | '{' | '}' | '$' | '&' | '#' | '^' | '_' | '%' | '~' | '`' | '"' => {
            Some(format!("{{\\char{}}}", u32::from(c)))
        }
        ' ' => Some("\\ ".into()),
        _ if c.is_ascii() => None,
        _ => Some(format!("{{{}}}", tex_letter(c).unwrap_or_else(|| tex_foreign(c)))),
    })
}

/// LaTeX stops at a character that it does not know. So a letter of another script stands for itself only where the
/// engine or the document has that script, and all else is its code, in the room of one character.
fn tex_foreign(c: char) -> String {
    let code = format!("{:04X}", u32::from(c));
    let (upper, lower) = code.split_at(code.len() / 2);
    let code = format!("\\resizebox{{.5em}}{{!}}{{\\shortstack{{{upper}\\\\{lower}}}}}");
    if !c.is_alphabetic() || !matches!(c, '\u{400}'..'\u{1e00}' | '\u{2e80}'..) {
        return code;
    }
    format!(
        "\\ifdefined\\Umathcode {c}\\else\\ifcsname u8:\\detokenize{{{c}}}\\endcsname {c}\\else{code}\\fi\\fi"
    )
}

/// Letters that are no other letter with an accent. The typewriter font lacks the stroke of an `l`.
const TEX_LETTERS: &str =
    r"ß\ss æ\ae Æ\AE œ\oe Œ\OE ø\o Ø\O ı\i ł\sffamily\l Ł\sffamily\L đ\rlap{\raise.6ex\hbox{-}}d Đ\rlap{-}D";
const TEX_GREEK: &str = "αalpha βbeta γgamma δdelta εvarepsilon ζzeta ηeta θtheta ιiota κkappa λlambda μmu νnu ξxi πpi \
    ρrho ςvarsigma σsigma τtau υupsilon φvarphi χchi ψpsi ωomega ΓGamma ΔDelta ΘTheta ΛLambda ΞXi ΠPi ΣSigma ΦPhi ΨPsi ΩOmega";
/// The capitals and the omicron, which look like Latin letters.
const GREEK_AS_LATIN: &str = "ΑA ΒB ΕE ΖZ ΗH ΙI ΚK ΜM ΝN ΟO ΡP ΤT ΥY ΧX οo";

fn tex_letter(letter: char) -> Option<String> {
    let mut parts = letter.nfd();
    let base = parts.next()?;
    let listed = |table: &'static str| table.split(' ').find_map(|entry| entry.strip_prefix(base));
    let greek = || listed(TEX_GREEK).map(|name| format!("\\ensuremath\\{name}"));
    let mut text = match listed(TEX_LETTERS).or(listed(GREEK_AS_LATIN)) {
        _ if base.is_ascii_alphabetic() => base.to_string(),
        Some(command) => command.into(),
        None => greek()?,
    };
    for mark in parts {
        let (accent, is_above) = match mark {
            '\u{300}' => ("\\`", true),
            '\u{301}' => ("\\'", true),
            '\u{302}' => ("\\^", true),
            '\u{303}' => ("\\~", true),
            '\u{304}' => ("\\=", true),
            '\u{306}' => ("\\u", true),
            '\u{307}' => ("\\sffamily\\.", true),
            '\u{308}' => ("\\\"", true),
            '\u{30a}' => ("\\r", true),
            '\u{30b}' => ("\\sffamily\\H", true),
            '\u{30c}' => ("\\v", true),
            '\u{323}' => ("\\d", false),
            // The cedilla stands in for the comma below and the ogonek, which the usual encoding lacks.
            '\u{326}'..='\u{328}' => ("\\c", false),
            _ => return None,
        };
        text = match text.as_str() {
            "i" if is_above => format!("{accent}{{\\i}}"),
            _ if text.len() == 1 || !is_above => format!("{accent}{{{text}}}"),
            // TeX puts an accent only on a plain letter.
            _ => format!("\\rlap{{\\raise.3ex\\hbox{{{accent}{{}}}}}}{text}"),
        };
    }
    Some(text)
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
        assert_eq!(tex("\\input{a} 5%"), "{\\char92}input{\\char123}a{\\char125}\\ 5{\\char37}");
        assert!(tex("\u{2603}").is_ascii() && tex("\u{2603}").contains("26\\\\03"));
        assert_eq!(tex("Mu\u{308}ßíα"), "M{\\\"{u}}{\\ss}{\\'{\\i}}{\\ensuremath\\alpha}");
        assert_eq!(csv_line(["a1-a2", "{1,\"2|}", "=1", "a\nb"]), "a1-a2,\"{1,\"\"2|}\",\" =1\",a b\n");
    }
}
