//! A strategy for Graphviz to lay out.

use std::fmt::Write;

use super::figure::Figure;
use crate::picture::escape;
use bouton_core::diagram::Colour;

pub fn render(figure: &Figure) -> String {
    let mut text = format!(
        "digraph strategy {{\n  graph [label=<{}<br/>{}<br/>solid: {}, {}; dashed: {}, {}>, labelloc=t, \
         fontname=monospace, fontsize=12, ordering=out];\n  \
         node [shape=box, margin=0.06, fontname=monospace, fontsize=10];\n  \
         edge [fontname=monospace, fontsize=9, arrowsize=0.6];\n",
        escape::dot(&figure.title),
        escape::dot(&figure.subtitle),
        figure.player.name(),
        figure.roles[0],
        figure.player.opponent().name(),
        figure.roles[1],
    );
    for (index, node) in figure.nodes.iter().enumerate() {
        let colour = Colour::PLAYERS[node.mover as usize];
        let (line, width) = if node.mover == figure.player { ("solid", 2) } else { ("dashed", 1) };
        let paint = format!("color=\"{colour}\", penwidth={width}");
        let hidden = node.hidden.as_ref().map(|count| format!("<br/>+{count:#}")).unwrap_or_default();
        let _ = writeln!(
            text,
            "  n{index} [{paint}, style=\"rounded,{line}\", label=<<table border=\"0\" cellspacing=\"0\"><tr><td>{}</td></tr>\
             <tr><td><font color=\"{}\">{}</font>{hidden}</td></tr></table>>];",
            node.sketch.table(),
            node.ink(),
            node.caption(),
        );
        for (name, next) in &node.moves {
            let name = escape::dot(name);
            let _ = writeln!(
                text,
                "  n{index} -> n{next} [{paint}, style={line}, fontcolor=\"{colour}\", label=< {name}>];"
            );
        }
    }
    text + "}\n"
}
