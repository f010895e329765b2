//! The link `relabel`.

use super::{accepted, changes, proof, rejected};

const GRAPH: &str = "a-b,b-c,a-c,c-d,d-e";

/// The path a-c-d is worth *2, as the path b-c-d is.
fn paths() -> String {
    let name = "+node-kayles#1";
    let steps = format!(
        "1 atom *\n2 value {name} .#### 1\n3 atom *2\n4 value {name} #...# 3\n\
         5 equals {name} .#..# 3 relabel 0 3 1 2 3 values relabel 0 3 3 2 1 values\n6 prove values"
    );
    let position = format!("node-kayles {GRAPH},b:gone,e:gone");
    let definitions = format!("ruleset node-kayles {GRAPH}\nlemmas isomorphism values");
    proof(&position, "normal", "value *2", &definitions, &steps)
}

#[test]
fn a_map_must_be_an_isomorphism() {
    let map = "relabel 0 3 1 2 3";
    changes(
        &paths(),
        &[
            (map, "relabel 0 3 0 1 2", "neighbours"),
            (map, "relabel 0 3 0 1 3", "neighbours"),
            (map, "relabel 0 3 2 1 3", "neighbours"),
            (map, "relabel 0 3 1 2 1", "two cells to one"),
            (map, "relabel 0 3 1 2 5", "off the board"),
            (map, "relabel 0 3 1 2 131", "off the board"),
            (map, "relabel 0 3 1 2 4294967299", "off the board"),
            (map, "relabel 0 2 1 2", "without an image"),
            (map, "relabel 0 4 1 2 3 4", "more images"),
            (map, "relabel 1 3 1 2 3", "other games"),
            (map, "relabel 2 3 1 2 3", "no such term"),
            (map, "strike relabel 0 3 1 2 3", "cannot follow `strike`"),
            (map, "", "no proved value"),
            ("lemmas isomorphism", "lemmas", "does not name"),
        ],
    );
}

/// A proof that Left wins moving second, where Right has no move, after a map.
fn relabelled(game: &str, position: &str, fact: &str, map: &str) -> String {
    let steps = format!("1 second {fact} replies 0\n2 prove relabel 0 {map} by 1");
    let definitions = format!("ruleset {game}\nlemmas isomorphism");
    proof(position, "normal", "right starts, left wins", &definitions, &steps)
}

#[test]
fn a_map_keeps_the_colours_and_the_sign() {
    let on = |position: &str, fact| relabelled("col a-b,b-c,a-c", position, fact, "2 1 2");
    let blue = "col a-b,b-c,a-c,a:blue-only,b:gone,c:blue-only";
    let red = blue.replace("blue", "red");
    accepted(&on(blue, "1 +col#1 #ll"));
    accepted(&on(&format!("- {red}"), "1 +col#1 #ll"));
    accepted(&on(blue, "1 -col#1 #rr"));
    rejected(on(&red, "1 +col#1 #ll"), "another position");
    rejected(on(&format!("- {blue}"), "1 +col#1 #ll"), "another position");
}

#[test]
fn regions_whose_images_overlap_stay_apart() {
    let position = "col a-b,b-c,a:blue-only,b:gone,c:blue-only";
    let on = |fact| relabelled("col a-b,b-c", position, fact, "2 1 1");
    accepted(&on("2 +col#1 l## +col#1 l##"));
    rejected(on("1 +col#1 l##"), "another position");
}

#[test]
fn it_reaches_no_other_game() {
    rejected(relabelled("snort", "snort l/", "1 +snort l", "1 0"), "on a graph");
    rejected(relabelled("nogo", "nogo 1x1", "0", "1 0"), "Snort, Col or Node Kayles");
    let stalk = "hackenbush 0-1:blue,1-2:gone";
    rejected(relabelled("hackenbush 0-1,1-2", stalk, "0", "1 1"), "Snort, Col or Node Kayles");
}

#[test]
fn a_board_has_only_the_cells_of_its_graph() {
    let steps = "1 second 1 +snort#1 ##/## replies 0";
    rejected(
        proof("snort a-b", "normal", "left starts, left wins", "ruleset snort a-b", steps),
        "not one row",
    );
}
