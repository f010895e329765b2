//! Each way in which a step about misère play can be wrong.

use bouton::{Finding, Outcome};
use itertools::Itertools;

use super::{Brute, quotient};

/// The monoid {1, a} with a² = 1 and the P-portion {a}, before its images.
const PARITY: &str = "2 0 1 2 1 0";

fn verdict(head: &str, steps: &str) -> String {
    let text = format!("bouton-proof 1; {head}; steps; {steps}; end").replace("; ", "\n");
    bouton::check(text.as_bytes()).map_or_else(|error| error.to_string(), |_| "accepted".into())
}

#[track_caller]
fn expect(verdict: String, wanted: &str) {
    assert!(verdict.contains(wanted), "{verdict}");
}

/// A proof by one quotient under the rule that the position opens with.
fn on_heaps(position: &str, claim: &str, tables: &str) -> String {
    let rule = position.split(' ').take(2).join(" ");
    let name = rule.split(' ').next().unwrap();
    let head = format!("position {position}; play misere; claim {claim}; ruleset {rule}; lemmas quotient");
    verdict(&head, &format!("1 quotient 1 +{name}#1 0 {tables}; 2 prove quotient 1"))
}

#[test]
fn tables_that_are_no_quotient() {
    let to_one =
        |tables: &str| on_heaps("octal 0.3", "quotient of heaps to 1 has order 2 and P-portion 1", tables);
    expect(to_one(&format!("{PARITY} 2 0 1 0 0")), "accepted");
    expect(to_one("0 0 0 0 0"), "an order is from 1");
    expect(to_one("2 0 2 2 1 0 2 0 1 0 0"), "written with 0 and 1");
    expect(to_one("2 0 1 3 1 0 1 2 0 1 0 0"), "one number for each");
    expect(to_one("2 0 1 2 1 2 2 0 1 0 0"), "no element");
    expect(to_one("2 0 1 4 1 0 1 1 2 0 1 0 0"), "do not commute");
    expect(to_one("2 0 1 2 0 1 2 0 1 0 0"), "do not reach");
    expect(to_one(&format!("{PARITY} 2 0 0 0 0")), "generate only 1");
    expect(to_one("4 0 1 0 1 4 1 2 3 0 2 0 1 0 0"), "nothing tells");
    expect(to_one("2 1 0 2 1 0 2 0 1 0 0"), "the empty sum");
    expect(to_one(&format!("{PARITY} 2 1 1 0 0")), "no move is the identity");
    expect(to_one("2 0 1 2 1 1 2 0 1 0 0"), "has an option there");
    expect(to_one("1 0 0 2 0 0 0 0"), "none of them leads there");
    // One heap of two is won, but two of them are lost.
    let claim = "quotient of heaps to 2 has order 3 and P-portion 1";
    expect(on_heaps("octal 0.33", claim, "3 0 1 0 6 1 0 2 2 2 2 3 0 1 2 0 0"), "none of them leads there");
}

#[test]
fn claims_that_go_beyond_the_step() {
    let few = format!("{PARITY} 2 0 1 0 0");
    let all = format!("{PARITY} 4 0 1 0 1 0 2");
    let on_rule = |claim, tables: &str| on_heaps("octal 0.3", claim, tables);
    expect(on_rule("quotient of all heaps has order 2 and P-portion 1", &all), "accepted");
    expect(on_rule("quotient of all heaps has order 2 and P-portion 1", &few), "no period");
    expect(on_rule("quotient of all heaps has order 2 and P-portion 2", &all), "the order is 2");
    expect(on_rule("quotient of heaps to 2 has order 2 and P-portion 1", &few), "another heap");
    expect(on_rule("quotient of the position has order 2 and P-portion 1", &few), "lists no components");
    expect(on_rule("quotient has period 2 from 1", &all), "does not prove this period");
    expect(on_rule("quotient has period 2 from 0", &format!("{PARITY} 3 0 1 0 0 2")), "needs the values");
    expect(on_rule("quotient has period 2 from 0", &format!("{PARITY} 5 0 1 0 1 1 0 2")), "do not repeat");
    expect(on_heaps("octal 0.3 1", "quotient has period 2 from 0", &all), "with no heaps");
    expect(on_heaps("octal 0.3 1001", "left starts, right wins", &all), "accepted");
    expect(on_heaps("octal 0.3 1001", "left starts, left wins", &all), "to the opponent");
    expect(on_heaps("octal 0.3 3", "left starts, right wins", &few), "so large a heap");
    expect(on_heaps("octal 0.3 1 + nim 2", "left starts, right wins", &all), "another game");
}

#[test]
fn another_rule_or_convention() {
    let steps = format!("1 quotient 1 +octal#1 0 {PARITY} 4 0 1 0 1 0 2; 2 prove quotient 1");
    let under = |position: &str, play: &str, claim: &str, lemma: &str| {
        let rules = "ruleset octal 0.3; ruleset kayles";
        verdict(&format!("position {position}; play {play}; claim {claim}; {rules}; lemmas {lemma}"), &steps)
    };
    expect(under("kayles 3", "misere", "left starts, right wins", "quotient"), "another game");
    expect(under("kayles", "misere", "quotient has period 2 from 0", "quotient"), "the rule of that step");
    expect(under("octal 0.3 1", "normal", "left starts, right wins", "quotient"), "under normal play");
    expect(
        under("octal 0.3 1", "misere", "left starts, right wins", "misere-nim"),
        "does not name the lemma",
    );
}

#[test]
fn components_that_are_not_closed_impartial_or_reached() {
    let on_forms = |position: &str, claim: &str, step: &str| {
        let head = format!("position {position}; play misere; claim {claim}; lemmas quotient misere-forms");
        let word = step.split(' ').next().unwrap();
        verdict(&head, &format!("1 atom *; 2 atom *2; 3 atom 1; 4 atom 0; 5 {step}; 6 prove {word} 5"))
    };
    let two = "quotient 2 +form 1 +form 2 6 0 1 0 0 1 0 12 1 0 3 2 5 4 2 3 4 5 2 3 2 1 2 0 0";
    let six = "quotient of the position has order 6 and P-portion 2";
    expect(on_forms("*2", six, two), "accepted");
    expect(on_forms("*", six, two), "generate only 2");
    expect(on_forms("*3", six, two), "not been listed");
    expect(on_forms("*2", six, &two.replace("2 1 2 0 0", "2 1 2 0 1")), "only heaps");
    expect(on_forms("*2", "genus 2^20", "canonical 2 +form 1 +form 2"), "accepted");
    expect(on_forms("*2", "genus 2^20", "canonical 1 +form 2"), "not been listed");
    expect(on_forms("1", "genus 1^031", "canonical 1 +form 3"), "options differ");
    expect(on_forms("*", "genus 1^031", "canonical 2 +form 4 +form 1"), "one summand with a move");
    expect(on_forms("*2", "left starts, left wins", "canonical 2 +form 1 +form 2"), "out of place");
    expect(on_forms("*2", "genus 2^20", two), "expected `canonical`");

    let valued = |position, claim| on_forms(position, claim, "canonical 2 +form 1 +form 2");
    expect(valued("nim 2 2", "canonical form *[3,2]"), "accepted");
    expect(valued("nim 2 2", "canonical form 0"), "another form");
    expect(valued("nim 1 1", "canonical form *[1]"), "not canonical");
    expect(valued("nim 2 2", "canonical form *[#1]"), "no such bracket");
    expect(valued("nim 2 2", "canonical form *99999999999"), "nests deeper");
    expect(valued("nim 2 2", "genus 0^120"), "the genus is 0^02");
    expect(valued("nim 2 2", "equal to 0"), "forms differ");
    expect(valued("nim 1 1", "not equal to 0"), "forms agree");
}

/// Whatever rule the tables of another are accepted for, they must tell its outcomes.
#[test]
fn the_tables_of_one_rule_under_every_other() {
    let mut accepted = 0;
    for (code, last) in [("0.77", 5), ("0.75", 5), ("0.123", 8), ("0.71", 5), ("0.34", 6)] {
        let found = quotient(code, Some(last));
        let mut text = Vec::new();
        bouton::show(found.proof().unwrap().bytes(), &mut text).unwrap();
        let text = String::from_utf8(text).unwrap();
        for other in (1..512).map(|digits| format!("0.{digits:03o}")) {
            if bouton::check(text.replace(code, &other).as_bytes()).is_err() {
                continue;
            }
            accepted += 1;
            let mut brute = Brute::new(&other);
            for heaps in (0..=last).combinations_with_replacement(4) {
                let wins = brute.starter_wins(&heaps.iter().map(|&heap| heap as usize).collect_vec(), &[]);
                assert_eq!(
                    found.outcome(&heaps) == Some(Outcome::Next),
                    wins,
                    "{code} as {other}: {heaps:?}"
                );
            }
        }
    }
    assert!(accepted > 5, "{accepted}");
}
