//! The three colours that are marks, as Graphviz and plotting programs spell them.

/// `blue`, `red` or `green`, if the colour is exactly that: by name, in RGB, or as hue, saturation and value.
pub fn mark(colour: &str) -> Option<&'static str> {
    let colour = colour.trim().to_ascii_lowercase();
    let name = ["/x11/", "/svg/", "//", "/"].iter().find_map(|scheme| colour.strip_prefix(scheme));
    let name = name.unwrap_or(&colour);
    // The last two of eight digits are the opacity.
    let name = name.get(..7).filter(|_| name.len() == 9 && name.starts_with('#')).unwrap_or(name);
    match name {
        "blue" | "blue1" | "#0000ff" | "#00f" => Some("blue"),
        "red" | "red1" | "#ff0000" | "#f00" => Some("red"),
        "green" | "green1" | "#00ff00" | "#0f0" | "#008000" => Some("green"),
        _ => by_hue(name),
    }
}

fn by_hue(colour: &str) -> Option<&'static str> {
    let numbers = colour.split([' ', ',']).filter(|number| !number.is_empty());
    let numbers: Vec<f64> = numbers.map(|number| number.parse().ok()).collect::<Option<_>>()?;
    let [hue, 1.0, 1.0] = numbers[..] else { return None };
    let thirds = [(0.0, "red"), (1.0, "green"), (2.0, "blue"), (3.0, "red")];
    thirds.into_iter().find(|(third, _)| (hue - third / 3.0).abs() < 0.01).map(|(_, name)| name)
}
