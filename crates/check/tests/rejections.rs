//! One tiny proof for each way that a proof can be wrong. Most are a good proof with one change.

#[path = "rejections/chomp.rs"]
mod chomp;
#[path = "rejections/endless.rs"]
mod endless;
#[path = "rejections/false_claims.rs"]
mod false_claims;
#[path = "rejections/families.rs"]
mod families;
#[path = "rejections/figures.rs"]
mod figures;
#[path = "rejections/graphs.rs"]
mod graphs;
#[path = "rejections/isomorphism.rs"]
mod isomorphism;
#[path = "rejections/loopy.rs"]
mod loopy;
#[path = "rejections/marks.rs"]
mod marks;
#[path = "rejections/misleading.rs"]
mod misleading;
#[path = "rejections/packing.rs"]
mod packing;
#[path = "rejections/patterns.rs"]
mod patterns;
#[path = "rejections/synthesis.rs"]
mod synthesis;

use bouton_check::{Report, check, check_with_parts};

const DOMINEERING: &str = "ruleset domineering\nrules left ./. -> #/#, right .. -> ##";

fn proof(position: &str, play: &str, claim: &str, definitions: &str, steps: &str) -> String {
    format!(
        "bouton-proof 1\nposition {position}\nplay {play}\nclaim {claim}\n{definitions}\nsteps\n{steps}\nend\n"
    )
}

#[track_caller]
fn accepted(proof: &str) -> Report {
    check(proof.as_bytes()).unwrap_or_else(|error| panic!("{error}\n{proof}"))
}

#[track_caller]
fn rejected(proof: impl AsRef<[u8]>, reason: &str) {
    let error = check(proof.as_ref()).expect_err(&String::from_utf8_lossy(proof.as_ref())).to_string();
    assert!(error.contains(reason), "expected `{reason}` in: {error}");
}

/// The proof is accepted, and with each change rejected for the reason given.
#[track_caller]
fn changes(good: &str, changes: &[(&str, &str, &str)]) {
    accepted(good);
    for (old, new, reason) in changes {
        assert!(good.contains(old), "no `{old}` in {good}");
        rejected(good.replacen(old, new, 1), reason);
    }
}

/// Left wins a column of two beside a row of three, moving second.
fn plain() -> String {
    let steps = "1 second 1 +domineering #### replies 0\n2 prove replies 2\n move 0 0 by 1\n move 0 0 last 1";
    proof("domineering .#.../.####", "normal", "right starts, left wins", DOMINEERING, steps)
}

#[test]
fn a_changed_head() {
    changes(
        &plain(),
        &[
            ("bouton-proof 1", "bouton-proof 2", "reads format 1"),
            ("bouton-proof 1", "hello", "not a Bouton proof"),
            ("position", "positon", "expected `position`"),
            (".#.../.####", "##.../.####", "move is illegal"),
            (".#.../.####", ".#..../.#####", "another position"),
            (".#.../.####", ".#.../.###", "ragged"),
            (".#.../.####", ".#.../.###x", "symbol"),
            (".#.../.####", "12x12", "1 to 128 cells"),
            (".#.../.####", "3x3 3x3", "cannot read the summand"),
            ("position domineering", "position cram", "defines no ruleset"),
            ("normal", "misere", "with no move, the opponent wins"),
            ("normal", "odd", "play is `normal` or `misere`"),
            ("right starts", "left starts", "moving second, not first"),
            ("left wins", "right wins", "moving second, not first"),
            ("left wins", "nobody wins", "no player"),
            ("left wins", "left smiles", "unknown claim"),
            ("claim right starts, left wins\n", "", "claims nothing"),
            ("ruleset", "claim left starts, left wins\nruleset", "no step proves"),
            ("right .. -> ##", "right ... -> ###", "not the rules of `domineering`"),
            ("steps", "ruleset domineering\nsteps", "defined twice"),
            ("steps", "lemmas magic\nsteps", "unknown lemma"),
            ("steps", "trust me\nsteps", "cannot start with"),
            ("steps", "map \u{1b}\nsteps", "control character"),
        ],
    );
}

#[test]
fn changed_steps() {
    changes(
        &plain(),
        &[
            ("replies 2\n move 0 0 by 1", "replies 1", "reply 2 has no answer"),
            (" move 0 0 by 1\n", "", "is an answer missing"),
            ("replies 2", "replies 3 move 0 0 by 1", "more answers"),
            ("move 0 0 by", "move 0 1 by", "move is illegal"),
            ("move 0 0 by", "move 1 0 by", "move is illegal"),
            ("move 0 0 by", "move 0 0 move 0 0 by", "out of turn"),
            ("move 0 0 by", "move 0 x by", "expected a number"),
            ("move 0 0 by", "by", "the other starter"),
            ("move 0 0 by", "wins move 0 0 by", "out of place"),
            ("by 1", "by 2", "circular"),
            ("by 1", "by 3", "circular"),
            ("by 1", "by 0", "circular"),
            ("by 1", "last 1", "forgotten"),
            ("by 1", "stuck", "cannot be used under normal play"),
            ("by 1", "part", "no accepted part"),
            ("by 1", "packing", "does not name the lemma"),
            ("+domineering ####", "+domineering ./.", "another position"),
            ("+domineering ####", "+domineering ..", "reply 1 has no answer"),
            ("+domineering ####", "+clobber xo", "expected a term"),
            ("1 second 1", "1 second 99999999999", "more than 10000 terms"),
            ("1 second", "1 move", "cannot start with `move`"),
            ("2 prove", "3 prove", "expected step 2"),
            ("\nend", "\n3 prove by 1\nend", "no claim is left"),
            ("\nend", "\n3 braces 1 1 0\nend", "no form"),
            ("\nend", "", "cut off"),
            ("\nend", "\nend\nend", "follows the `end`"),
        ],
    );
}

#[test]
fn a_cycle_under_rules_that_repeat() {
    let rules = "ruleset @pass\nrules left x -> x, right x -> x";
    let steps = "1 second 1 +@pass x replies 1 move 0 0 by 1\n2 prove by 1";
    rejected(proof("@pass x", "normal", "right starts, left wins", rules, steps), "circular");
}

#[test]
fn cancelling_needs_normal_play_and_an_end() {
    let rules =
        "ruleset @slide\nrules left x. -> .x, right o -> #\nweights 0,0,0 1,0,0 0,0,-1\nlemmas values";
    changes(
        &proof("@slide x.. - @slide x..", "normal", "right starts, left wins", rules, "1 prove values"),
        &[
            ("normal", "misere", "under misère play"),
            ("weights 0,0,0 1,0,0 0,0,-1\n", "", "play ends"),
            ("right o -> #", "right o -> #, left .x -> x.", "does not lower the weight"),
            ("0,0,-1", "0,0,1", "does not lower the weight"),
            ("0,0,-1", "0,0", "three 32-bit integers"),
            (" 0,0,-1", "", "each symbol needs one weight"),
            ("- @slide x..", "- @slide x...", "no proved value"),
            ("right starts", "left starts", "give the game to the opponent"),
            ("x. -> .x", "x. -> x", "differ in shape"),
            ("x. -> .x", "x. => .x", "cannot read the rule"),
            ("o -> #", "_ -> #", "no `_`"),
        ],
    );
}

#[test]
fn a_sum_step_under_misere_play() {
    // Under normal play * + * is 0. Under misère play the starter wins both, but a proof may not say why so.
    let steps = "1 first 0 stuck\n2 prove by 1";
    rejected(
        proof("nim 1 1", "misere", "left starts, left wins", "lemmas values", steps),
        "under misère play",
    );
    let good = proof("0", "misere", "left starts, left wins", "", steps);
    changes(&good, &[("first 0 stuck", "first 1 +form 1 stuck", "circular")]);
    rejected(proof("*", "misere", "left starts, left wins", "", "1 prove stuck"), "not stuck");
}

#[test]
fn false_maps() {
    let definitions = format!("{DOMINEERING}\nmap . transpose negates");
    let steps = "1 second 1 -domineering .. replies 0\n2 prove by 1";
    changes(
        &proof("domineering ./.", "normal", "right starts, left wins", &definitions, steps),
        &[
            ("transpose negates", "transpose", "no symmetry"),
            ("transpose negates", "negates", "no symmetry"),
            ("transpose negates", "flip-rows", "another position"),
            ("transpose negates", "twist", "a map cannot"),
            ("map .", "map #", "does not permute"),
        ],
    );
}

#[test]
fn false_values() {
    let definitions = format!("{DOMINEERING}\nweights 1,0,0\nlemmas values");
    let steps = "1 atom 1\n2 value +domineering ./. 1\n3 atom 1/2\n4 prove values";
    changes(
        &proof("domineering ./. - 1/2", "normal", "right starts, left wins", &definitions, steps),
        &[
            ("./. 1\n", "././. 1\n", "no proved value"),
            ("1 atom 1", "1 atom 2", "another value"),
            ("1 atom 1", "1 atom 1*", "another value"),
            ("+domineering ./.", "-domineering ./.", "another value"),
            ("+domineering ./.", "+domineering .#./.#.", "no proved value"),
            ("3 atom 1/2\n4", "3 atom 2\n4 value +domineering .#./.#. 3\n5", "one region"),
            ("+domineering ./.", "+domineering ./././.", "no proved value"),
            ("- 1/2", "- 3/2", "give the game to the opponent"),
            ("lemmas values", "lemmas mean", "does not name the lemma"),
            ("atom 1/2", "atom 1/3", "power of two"),
            ("atom 1/2", "atom 18446744073709551616", "limit"),
            ("- 1/2", "- {1|", "form is missing"),
            ("- 1/2", "- {1|2|3}", "expected `,` or `}`"),
            ("- 1/2", "- {1|2}3", "follows a form"),
        ],
    );
    let steps = "1 atom 1\n2 second 1 +form 1 replies 0\n3 prove by 2";
    let good = proof("3/2", "normal", "right starts, left wins", "lemmas values", steps);
    changes(&good, &[("3/2", "-1/2", "not worth as much")]);
}

/// A region that is its own negative is no longer one after a move or a cut.
#[test]
fn nothing_is_played_or_cut_after_a_strike() {
    let square = format!("{DOMINEERING}\nmap . transpose negates\nweights 1,0,0\nlemmas mirror cut");
    let forged = |steps| proof("domineering 2x2", "normal", "right starts, left wins", &square, steps);
    rejected(forged("1 prove strike cut 01 mirror"), "cannot follow `strike`");
    let steps = "1 atom 1\n2 value +col l 1\n3 prove strike move 0 0 values";
    let definitions = "ruleset col\nlemmas mirror values";
    rejected(
        proof("col ../", "normal", "left starts, left wins", definitions, steps),
        "cannot follow `strike`",
    );
}

#[test]
fn a_few_words_cannot_fill_the_memory() {
    let two =
        proof("bridgit 2", "normal", "left starts, left wins", "ruleset bridgit 2\nruleset bridgit 3", "");
    rejected(two, "a game with a goal has no sums");
    let huge = format!("kayles 1{}", "0".repeat(30_000));
    rejected(
        proof(&huge, "normal", "left starts, right wins", "ruleset kayles", "1 prove replies 0"),
        "too many options",
    );
    let heaps = format!("nim{}", " 60".repeat(1000));
    rejected(
        proof(&heaps, "normal", "left starts, left wins", "endless draw", "1 wins 0 2"),
        "too many terms",
    );
}

#[test]
fn a_part_and_its_top_proof_may_differ_in_form() {
    let head = |lemmas| {
        format!(
            "bouton-proof 1\nposition nim 1 1\nplay normal\nclaim left starts, right wins\n{lemmas}steps\n"
        )
    };
    let text_part = format!("{}1 prove nim\nnext\n\0{}\x07\x10\x01", head("lemmas nim-sum\n"), head(""));
    let binary_part = format!("\0{}\x07\x14\x78{}1 prove part end", head("lemmas nim-sum\n"), head(""));
    for file in [text_part, binary_part] {
        assert_eq!((accepted(&file).parts(), accepted(&file).lemmas()), (1, vec!["nim-sum"]));
    }
}

#[test]
fn no_term_is_named_after_a_strike() {
    for link in ["shrink 0 1", "leave 0 0", "swap 0 1"] {
        let steps = format!("1 atom 0\n2 prove strike {link} mirror");
        let forged = proof("nim 1", "normal", "left starts, left wins", "lemmas mirror", &steps);
        rejected(forged, "cannot follow `strike`");
    }
}

/// `part` meets a goal that is won by the last move, which other kinds of proof do not show.
#[test]
fn proofs_of_other_kinds_are_no_parts() {
    let as_part = |part: &str| format!("{}next\n", part.trim_end().strip_suffix("end").unwrap());
    let top = proof("nim 0", "normal", "left starts, right wins", "", "1 prove part");
    let endless = proof("nim 0", "normal", "left starts, right wins", "endless draw", "1 loses 0");
    accepted(&endless);
    rejected(as_part(&endless) + &top, "another convention");
    rejected(as_part(include_str!("golden/format-1/link.txt")) + &top, "another convention");
}

#[test]
fn claims_say_one_thing() {
    let nim = proof("nim 1 1", "normal", "left starts, winning moves none", "lemmas nim-sum", "1 prove nim");
    changes(&nim, &[("moves none", "moves 1:1->0, winning moves none", "the winning moves are")]);
    for graph in ["snort a-None", "geography a-None from a"] {
        let definition = format!("ruleset {}", graph.trim_end_matches(" from a"));
        rejected(
            proof(graph, "normal", "left starts, winning moves None", &definition, ""),
            "is no vertex or edge",
        );
    }
    let value = proof("nim 0", "normal", "value 0", "ruleset kayles\nlemmas values", "1 prove values");
    changes(&value, &[("value 0", "value kayles", "no written game")]);
}

#[test]
fn lemmas_out_of_their_range() {
    let nim = proof("nim 2 2", "normal", "right starts, left wins", "lemmas nim-sum", "1 prove nim");
    changes(
        &nim,
        &[
            ("nim 2 2", "nim 2 3", "to the opponent"),
            ("nim 2 2", "nim 2 2 + 1", "not Nim"),
            ("nim 2 2", "nim 2 -2", "no whole number"),
            ("normal", "misere", "does not name the lemma `misere-nim`"),
        ],
    );
    let shrink = proof(
        "nim 5 3",
        "normal",
        "left starts, left wins",
        "lemmas nim-sum",
        "1 atom *3\n2 prove shrink 0 1 nim",
    );
    changes(
        &shrink,
        &[("nim 5 3", "nim 3 3", "illegal"), ("nim 5 3", "nim 2 3", "illegal"), ("*3", "1", "illegal")],
    );

    let mean = proof("{2|-1}", "normal", "left starts, left wins", "lemmas mean values", "1 prove mean");
    changes(
        &mean,
        &[
            ("2|-1", "1|-1", "too low"),
            ("left starts", "right starts", "too low"),
            ("normal", "misere", "convention"),
        ],
    );

    let steps = "1 atom *3\n2 prove remote 1 values";
    let remote =
        proof("1 + nim 100", "normal", "right starts, left wins", "lemmas remote-heap values", steps);
    changes(
        &remote,
        &[
            ("nim 100", "nim 2", "remote only from 3"),
            ("*3", "*2", "remote only from 3"),
            ("*3", "3", "no Nim heap"),
        ],
    );

    let definitions = format!("{DOMINEERING}\nlemmas packing");
    let wide = "ruleset @wide\nrules left ./. -> #/#, right . -> #\nlemmas packing";
    rejected(
        proof("@wide 4x1", "normal", "right starts, left wins", wide, "1 prove packing"),
        "a packing needs",
    );
    changes(
        &proof("domineering 4x1", "normal", "right starts, left wins", &definitions, "1 prove packing"),
        &[
            ("4x1", "1x4", "does not outlast"),
            ("right starts", "left starts", "a packing needs"),
            ("domineering 4x1", "- domineering 4x1", "a packing needs"),
            ("4x1", "4x1 + -5", "a packing needs"),
            ("normal", "misere", "convention"),
        ],
    );

    let definitions = format!("{DOMINEERING}\nlemmas cut");
    let steps = "1 second 0 replies 0\n2 prove cut 01 by 1";
    changes(
        &proof("domineering 2x1", "normal", "right starts, left wins", &definitions, steps),
        &[
            ("cut 01", "cut 0", "without a colour"),
            ("cut 01", "cut 012", "too many colours"),
            ("cut 01", "cut 04", "digits 0 to 3"),
            ("2x1", "1x2", "too many colours"),
            ("2x1", "2x1 + domineering 1x1", "needs one board"),
        ],
    );
}

#[test]
fn false_lists_of_winning_moves() {
    let steps = "1 prove replies 2\n wins values\n loses values";
    changes(
        &proof("{1,*|}", "normal", "left starts, winning moves option-1", "lemmas values", steps),
        &[
            ("option-1", "option-2", "the winning moves are"),
            ("option-1", "option-1 option-2", "the winning moves are"),
            ("option-1", "none", "the winning moves are"),
            ("loses values", "wins values", "to the opponent"),
            ("wins values", "loses values", "to the opponent"),
            ("wins values", "values", "expected `wins` or `loses`"),
            ("replies 2\n wins values\n loses values", "values", "expected `replies` or `nim`"),
        ],
    );
    let nim = proof(
        "nim 3 5 7",
        "normal",
        "left starts, winning moves 1:3->2 2:5->4 3:7->6",
        "lemmas nim-sum",
        "1 prove nim",
    );
    changes(&nim, &[(" 2:5->4", "", "the winning moves are"), ("7->6", "7->5", "the winning moves are")]);
}

#[test]
fn parts_must_be_accepted_and_fit() {
    let part =
        proof("domineering ./.", "normal", "right starts, left wins", DOMINEERING, "1 prove replies 0");
    let top = proof(
        "domineering .#./.#.",
        "normal",
        "left starts, left wins",
        DOMINEERING,
        "1 prove move 0 1 part",
    );
    let with = |top: &str, part: &str| {
        check_with_parts(top.as_bytes(), &[accepted(part)]).map_err(|error| error.to_string())
    };
    assert_eq!(with(&top, &part).unwrap().moves(), [Some("c1-c2".into())]);
    rejected(&top, "no accepted part");
    assert!(
        with(&top, &part.replace("domineering ./.", "domineering ././."))
            .unwrap_err()
            .contains("no accepted part")
    );
    assert!(with(&top.replace("normal", "misere"), &part).unwrap_err().contains("another convention"));
    let own = |proof: &str| proof.replace("domineering", "@mine");
    assert!(with(&own(&top), &own(&part)).is_ok());
    assert!(
        with(&own(&top).replace("right .. -> ##", "right . -> #"), &own(&part))
            .unwrap_err()
            .contains("other rules")
    );
}

#[test]
fn malformed_binary_steps() {
    let head = format!(
        "\0bouton-proof 1\nposition domineering 1x1\nplay normal\nclaim right starts, left wins\n{DOMINEERING}\nsteps\n"
    );
    let with = |steps: &[u8]| [head.as_bytes(), steps].concat();
    assert!(check(&with(&[7, 8, 0, 1])[..]).is_ok());
    rejected(with(&[7, 8, 0]), "cut off");
    rejected(with(&[7, 8, 0, 1, 1]), "follows the `end`");
    rejected(with(&[0x7f]), "no keyword");
    rejected(with(&[7, 8, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0x7f]), "cut off");
    rejected(with(&[&[7, 8][..], &[0xff; 10]].concat()), "longer than nine bytes");
    rejected(with(&[7, 13, 0]), "circular");
    rejected(with(&[6, 1, 2, 255, 255]), "1 to 128 cells");
    rejected(with(&[6, 1, 2, 1, 1, 3]), "unknown symbol");
    rejected(with(&[6, 1, 4]), "expected a term");
    rejected(with(&[2, b'1', 7]), "malformed word");
}

#[test]
fn depth_is_limited_and_never_overflows_the_stack() {
    let nested = |depth| format!("{}0{}", "{1|".repeat(depth), "}".repeat(depth));
    rejected(
        proof(&nested(100_000), "normal", "left starts, left wins", "lemmas values", "1 prove values"),
        "nest deeper",
    );

    // Values 990 deep that no simplification shortens, compared and added.
    let tower = |depth: usize| {
        (1..=depth).fold("0".to_string(), |inner, height| format!("{{{}|{inner}}}", 2 * height))
    };
    let position = format!("{} - {} + {{0|*2}}", tower(990), tower(989));
    accepted(&proof(&position, "normal", "left starts, left wins", "lemmas values", "1 prove values"));

    let chain: String = (2..100_000).map(|step| format!("{step} second 0 last {}\n", step - 1)).collect();
    let steps = format!("1 second 0 replies 0\n{chain}100000 prove last 99999");
    assert_eq!(accepted(&proof("0", "normal", "right starts, left wins", "", &steps)).steps(), 100_000);
}

#[test]
fn text_as_editors_save_it() {
    let clean = plain();
    let spaced = clean.replace(' ', " \t ").replace('\n', "  // a note\n\n  ");
    let shouted = clean
        .replace("position", "Position")
        .replace("normal", "NORMAL")
        .replace("prove replies", "PROVE Replies");
    for text in
        [clean.replace('\n', "\r\n"), format!("\u{feff}{clean}"), clean.trim_end().into(), spaced, shouted]
    {
        assert_eq!(accepted(&text).claims(), ["right starts, left wins"]);
    }
}
