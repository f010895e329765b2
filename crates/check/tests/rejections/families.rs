//! Theorems for all n: strips, and partizan subtraction.

use super::{DOMINEERING, accepted, changes, proof, rejected};

/// A part with some claims about a position, each proved by one argument.
fn part(position: &str, claims: &[(&str, &str)]) -> String {
    let lines: Vec<&str> = claims.iter().map(|&(claim, _)| claim).collect();
    let steps: String = (2..).zip(claims).map(|(step, (_, why))| format!("\n{step} prove {why}")).collect();
    let steps = format!("1 second 0 replies 0{steps}");
    proof(position, "normal", &lines.join("\nclaim "), DOMINEERING, &steps).replace("\nend\n", "\nnext\n")
}

/// Rows of one cell and of two.
fn rows() -> String {
    let stuck = ("left starts, right wins", "replies 0");
    let moves = ("right starts, right wins", "move 0 0 by 1");
    part("domineering 1x1", &[stuck, ("right starts, left wins", "replies 0")])
        + &part("domineering 1x2", &[stuck, moves])
}

fn strip(size: &str, claim: &str, steps: &str) -> String {
    proof(&format!("domineering {size}"), "normal", claim, &format!("{DOMINEERING}\nfamily strips"), steps)
}

#[test]
fn a_theorem_on_strips() {
    let top = strip("1xN", "outcomes P(R) from 1", "1 cut left 1 1\n2 cut right 2 1\n3 prove 1");
    changes(
        &(rows() + &top),
        &[
            ("P(R)", "(R)", "nothing shows that right wins length 1 when right starts"),
            ("P(R)", "(P)", "carries only wins of right"),
            ("P(R)", "PR(L)", "carries only wins of right"),
            ("P(R)", "P(R?)", "no multiple of the period"),
            ("P(R)", "P(?)", "says nothing"),
            ("P(R)", "PR", "have no stride"),
            ("P(R)", "P()", "no word of outcomes"),
            ("P(R)", "PRRR(R)", "length 3 when left starts"),
            ("from 1", "from 0", "length 0"),
            ("3 prove 1", "3 prove 0", "length 0"),
            ("3 prove 1", "3 prove 5", "length 5"),
            ("3 prove 1", "", "no step proves"),
            ("cut right 2 1", "cut right 1 2", "right wins length 1 when right starts"),
            ("cut right 2 1", "cut right 2 7", "length 7"),
            ("2 cut right 2 1", "2 atom 0", "cannot start with `atom`"),
            ("1xN", "2xN", "nothing shows"),
            ("1xN", "Nx1", "nothing shows that left wins"),
            ("1xN", "NxN", "is no strip"),
            ("1xN", "0xN", "is no strip"),
            ("1xN", "1xN + nim 1", "is no strip"),
            ("1xN", "1x200", "if its length is `N`"),
            ("1xN\nplay normal", "1xN\nplay misere", "normal play"),
            ("family strips", "family strips\nendless draw", "normal play"),
            ("family strips", "family strips\nlemmas cut", "no lemmas"),
            ("family strips", "", "in the position"),
            ("outcomes P(R) from 1", "left starts, right wins", "if its length is `N`"),
        ],
    );
}

#[test]
fn one_long_board() {
    let doubling: String =
        (0..7).map(|power| format!("{} cut left {1} {1}\n", power + 1, 1 << power)).collect();
    let top = strip("1x130", "right starts, right wins", &format!("{doubling}8 cut right 2 128\n9 prove 0"));
    assert_eq!(accepted(&(rows() + &top)).moves(), [Some("a1-b1".into())]);
    rejected(rows() + &top.replace("1x130", "1x131"), "length 131");
    rejected(rows() + &top.replace("right wins", "left wins"), "nothing shows that left wins");
    rejected(rows() + &top.replace("1x130", "1x128"), "is no strip");
}

#[test]
fn only_parts_about_the_same_boards_count() {
    let top = strip("1xN", "outcomes ?P from 1", "1 prove 0");
    // Left wins two single cells moving second, and loses one row of two.
    let both = [("left starts, right wins", "replies 0"), ("right starts, left wins", "replies 0")];
    for position in
        ["domineering 1x1 + domineering 1x1", "domineering .#", "- domineering 1x1 - domineering 1x1"]
    {
        rejected(part(position, &both) + &top, "nothing shows");
    }
    let misere = proof("domineering 1x1", "misere", "left starts, left wins", DOMINEERING, "1 prove stuck");
    let top = strip("1xN", "outcomes L from 1", "1 prove 0");
    rejected(misere.replace("\nend\n", "\nnext\n") + &rows() + &top, "left wins length 1 when left starts");

    let own = |text: String, rules: &str| text.replace(DOMINEERING, rules).replace("n domineering", "n @own");
    let parts = own(rows(), "ruleset @own\nrules left ./. -> #/#, right .. -> ##");
    let top = strip("1xN", "outcomes PR from 1", "1 prove 0");
    accepted(&(parts.clone() + &own(top.clone(), "ruleset @own\nrules left ./. -> #/#, right .. -> ##")));
    rejected(
        parts.clone() + &own(top.clone(), "ruleset @own\nrules right ./. -> #/#, left .. -> ##"),
        "nothing shows",
    );
    rejected(parts + &own(top, "ruleset @own\nrules left .. -> ##, right .. -> ##"), "rules of Domineering");
}

#[test]
fn a_window_of_outcomes() {
    let definitions = "ruleset subtraction 1|2\nlemmas window";
    changes(
        &proof("subtraction 1|2", "normal", "outcomes (PLN) from 0", definitions, "1 prove period"),
        &[
            ("(PLN)", "(PL)", "heap 2 has another outcome"),
            ("(PLN)", "PLN(P)", "heap 4 has another outcome"),
            ("(PLN)", "(P?N)", "no outcome"),
            ("from 0", "from 3", "start from 0"),
            ("play normal", "play misere", "misère"),
            ("position subtraction", "position - subtraction", "not negated"),
            ("1|2\nplay", "1|2 5\nplay", "no heaps"),
            ("lemmas window", "lemmas values", "does not name"),
        ],
    );
    // The first period is right, and a move that is longer than it then tells.
    let late = "ruleset subtraction 1,6|1\nlemmas window";
    rejected(proof("subtraction 1,6|1", "normal", "outcomes (PN) from 0", late, "1 prove period"), "heap 6");
    let impartial = "ruleset subtraction 1\nlemmas window";
    rejected(
        proof("subtraction 1", "normal", "outcomes (PN) from 0", impartial, "1 prove period"),
        "partizan",
    );
    changes(
        &proof(
            "subtraction 1|2 3001",
            "normal",
            "right starts, left wins",
            definitions,
            "1 prove invariant 4 0 0 1 3",
        ),
        &[
            ("3001", "3002", "to the opponent"),
            ("3001", "3001 1", "one heap"),
            ("position subtraction", "position - subtraction", "to the opponent"),
            ("0 0 1 3", "0 1 1 1", "heap 0"),
            ("0 0 1 3", "3 0 1 3", "no period"),
            ("0 0 1 3", "0 0 1 7", "from 0 to 3"),
        ],
    );
}

/// The values of the heaps from 1, as steps.
fn values(forms: &[&str]) -> String {
    let steps = |(heap, form): (usize, &&str)| {
        format!("{} atom {form}\n{} value +subtraction#1 1 {heap} {0}\n", 2 * heap - 1, 2 * heap)
    };
    (1..).zip(forms).map(steps).collect()
}

#[test]
fn a_saltus() {
    let steps = values(&["*", "v", "v2*", "v3", "v4*", "v5"])
        + "13 atom v*\n14 repeats +subtraction#1 0 1 1 3 13\n15 prove period\n\
           16 atom v99\n17 recurs +subtraction#1 1 100 16\n18 prove values";
    let claims = "values period 1 from 1 saltus v*\nclaim value v99 of subtraction 1|1,2 100";
    changes(
        &proof(
            "subtraction 1|1,2",
            "normal",
            claims,
            "ruleset subtraction 1|1,2\nlemmas saltus values",
            &steps,
        ),
        &[
            ("0 1 1 3 13", "0 0 1 3 13", "fails at heap 0"),
            ("0 1 1 3 13", "0 1 1 1 13", "is not dominated"),
            ("0 1 1 3 13", "0 1 1 4 13", "no proved value"),
            ("0 1 1 3 13", "0 1 1 0 13", "at least 1"),
            ("0 1 1 3 13", "0 1 0 3 13", "at least 1"),
            ("13 atom v*", "13 atom v", "fails at heap 1"),
            ("saltus v*", "saltus v", "another value"),
            ("period 1 from 1", "period 1 from 0", "no step proves"),
            ("16 atom v99", "16 atom v99*", "another value"),
            ("recurs +subtraction#1 1 100", "recurs -subtraction#1 1 100", "not negated"),
            ("recurs +subtraction#1 1 100", "recurs +subtraction#1 1 0", "before the period"),
            ("lemmas saltus", "lemmas", "does not name"),
            ("position subtraction", "position - subtraction", "not negated"),
        ],
    );
}
