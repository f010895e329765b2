//! A scene as TikZ, needing no library beyond TikZ itself.

use itertools::Itertools;

use super::escape::tex;
use super::scene::{Scene, Shape, Style, short};
use bouton_core::diagram::Colour;
use bouton_core::diagram::Point;

/// Enough for half the width of a line.
const MARGIN: f64 = 3.0;

/// Points to a pixel: a little under the usual 0.75, and less where TeX's longest length would be passed.
fn scale((width, height): Point) -> f64 {
    (14_000.0 / width.max(height)).min(0.7)
}

fn colour(Colour(rgb): Colour) -> String {
    format!("{{rgb,255:red,{};green,{};blue,{}}}", rgb >> 16, rgb >> 8 & 255, rgb & 255)
}

fn command(shape: &Shape, scale: f64) -> String {
    let length = |pixels: f64| format!("{}pt", short(pixels * scale).max(0.01));
    let point = |(x, y): Point| format!("({},{})", short(x * scale), short(y * scale));
    let paint = |Style { fill, stroke, dashed }: Style| {
        let fill = fill.map(|fill| format!("fill={}", colour(fill)));
        let stroke = stroke.map(|(ink, width)| format!("draw={},line width={}", colour(ink), length(width)));
        fill.into_iter().chain(stroke).chain(dashed.then(|| "densely dashed".into())).join(",")
    };
    match *shape {
        Shape::Rectangle { corner, size, radius, style } => {
            let round =
                if radius > 0.0 { format!(",rounded corners={}", length(radius)) } else { String::new() };
            let far = point((corner.0 + size.0, corner.1 + size.1));
            format!("\\path[{}{round}] {} rectangle {far};", paint(style), point(corner))
        }
        Shape::Circle { centre, radius, style } => {
            format!("\\path[{}] {} circle[radius={}];", paint(style), point(centre), length(radius))
        }
        Shape::Line { ref points, style } => {
            format!("\\path[{}] {};", paint(style), points.iter().copied().map(point).join(" -- "))
        }
        Shape::Text { at, anchor, size, colour: ink, ref text } => format!(
            "\\node[anchor={},text={},scale={}] at {} {{{}}};",
            ["base west", "base", "base east"][anchor as usize],
            colour(ink),
            short(0.11 * size * scale).max(0.01),
            point((at.0, at.1 + 0.35 * size)),
            tex(text)
        ),
    }
}

/// The picture shrinks, with its lines and its words, if it is wider than the text or too tall for a page with a caption.
pub fn picture(scene: &Scene) -> String {
    let (size, shapes) = scene.page(MARGIN);
    let scale = scale(size);
    let [width, height] = [size.0, size.1].map(|length| short(length * scale));
    format!(
        "% {}\n\\noindent\\begin{{tikzpicture}}[x=1pt,y=-1pt,line join=round,inner sep=0pt,\
         font=\\ttfamily\\fontsize{{10}}{{10}}\\selectfont]\n\
         \\pgfmathsetmacro\\fit{{min(1,(\\linewidth-0.5)/{width},0.9*\\textheight/{height})}}\n\
         \\useasboundingbox (0,0) rectangle (\\fit*{width},\\fit*{height});\n\
         \\begin{{scope}}[transform canvas={{scale=\\fit}}]\n{}\n\\end{{scope}}\n\\end{{tikzpicture}}\n",
        tex(&scene.title).replace("\\ ", " "),
        shapes.iter().map(|shape| command(shape, scale)).format("\n")
    )
}

/// One page, of the picture's size.
pub fn document(scene: &Scene) -> String {
    let (size, _) = scene.page(MARGIN);
    let [width, height] = [size.0, size.1].map(|length| (length * scale(size)).ceil() + 1.0);
    format!(
        "\\documentclass{{article}}\n\
         \\usepackage[paperwidth={width}pt,paperheight={height}pt,margin=0pt]{{geometry}}\n\
         \\usepackage{{tikz}}\n\\pagestyle{{empty}}\n\\setlength{{\\topskip}}{{0pt}}\n\\begin{{document}}\n\
         {{\\textheight=16000pt\n{}}}%\n\\end{{document}}\n",
        picture(scene)
    )
}
