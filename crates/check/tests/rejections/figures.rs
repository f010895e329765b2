//! Figures that are false, or out of place.

use super::{accepted, changes, proof, rejected};

fn with_figure(form: &str, figure: &str) -> String {
    proof(form, "normal", &format!("value {form}\nfigure {figure}"), "lemmas values", "1 prove values")
}

#[test]
fn each_figure_has_one_answer() {
    for (form, figure, truth, lies) in [
        ("^*", "outcome", "N", &["L", "R", "P"][..]),
        ("{*|*}", "outcome", "P", &["L", "R", "N"]),
        ("{3|{2|1}}", "left-stop", "3", &["2"]),
        ("{3|{2|1}}", "right-stop", "2", &["1", "3"]),
        ("{3|{2|1}}", "mean", "9/4", &["2", "5/2"]),
        ("{3|{2|1}}", "temperature", "3/4", &["1/2", "1"]),
        ("{0|1}", "temperature", "-1/2", &["0", "1/2", "-1"]),
        ("{3|1}", "left-wall", "-1:4,1:2", &["-1:3,0:3,1:2", "0:3,1:2", "-1:4,1:2,2:2", "-1:0,1:2"]),
        ("^1000", "right-wall", "-1:0,0:0", &["-1:-1,0:0", "-1:0"]),
        ("{1,0|}", "birthday", "2", &["3"]),
        ("-3/4^2*", "birthday", "6", &["5", "7"]),
        ("{^3|v2}", "atomic-weight", "{1|0}", &["0", "1", "{3|-2}"]),
        ("{{1|^2}|^}", "atomic-weight", "2", &["1", "3", "2*"]),
        ("{1|-1}", "atomic-weight", "none", &["0", "{1|-1}"]),
        ("{2|-1/2}", "cool 1 gives", "{1|1/2}", &["3/4", "{3|-3/2}"]),
        ("{1|-1}", "cool 1 gives", "*", &["0"]),
        ("{1|-1}", "cool 2 gives", "0", &["*"]),
        ("{5|1}", "freeze gives", "3*", &["3"]),
        ("{0|1}", "heat 1 gives", "1/2", &["{1|0}"]),
        ("1/2", "overheat 1 1 gives", "{1|0}", &["1/2"]),
        ("1/2", "norton-product ^ gives", "{^2*|v*}", &["^", "{^|0}"]),
        ("1", "ordinal-sum-on {-1|1} gives", "1/2", &["1"]),
        ("1", "ordinal-sum-on -1 gives", "-1/2", &["0"]),
        ("*3", "ordinal-sum-on *5 gives", "*8", &["*6"]),
    ] {
        let figure = format!("{figure} {truth}");
        assert!(accepted(&with_figure(form, &figure)).figures(0).eq([&figure]));
        for lie in lies {
            let lie = format!("{} {lie}", figure.rsplit_once(' ').unwrap().0);
            rejected(with_figure(form, &lie), "it is false");
        }
    }
}

#[test]
fn a_form_is_canonical_only_at_every_depth() {
    for form in ["{0,*|0}", "{0|}", "^*", "{2|{1|0}}"] {
        accepted(&with_figure(form, "canonical"));
    }
    for form in ["{0,-1|0}", "{0,0|0}", "{^|0}", "{*|*}", "{2|{1,0|0}}", "{-1|2}"] {
        rejected(with_figure(form, "canonical"), "it is false");
    }
}

#[test]
fn what_has_no_definition_is_rejected() {
    rejected(with_figure("^", "atomic-weight none"), "only by a stop");
    rejected(with_figure("1/2", "cool -1 gives {1|0}"), "greater than -1");
    rejected(with_figure("1", "cool * gives 1"), "is no number");
    rejected(with_figure("1", "mean 1 of 2"), "no such figure");
    rejected(with_figure("-2000", "ordinal-sum-on 1 gives 0"), "nests deeper");
}

#[test]
fn a_figure_needs_a_proved_value_under_normal_play() {
    changes(
        &with_figure("{1|0}", "mean 1/2"),
        &[
            ("position {1|0}", "position {2|0}", "another value"),
            ("1 prove values\n", "", "no step proves"),
            ("play normal", "play misere", "for a figure"),
            ("lemmas values", "", "for a figure"),
            ("lemmas values", "lemmas values\nendless draw", "play here is endless"),
            ("claim", "figure mean 1/2\nclaim", "must follow its claim"),
            ("figure", "claim left starts, left wins\nfigure", "a claim about a value"),
            ("figure", "claim value 1 of 1\nfigure", "it is false"),
        ],
    );
}
