//! Figures of a value. The solver shares no code with the checker, so it is a second opinion.

use std::time::Duration;

use bouton::{Evaluate, Settings};
use itertools::Itertools;
use serde_json::Value as Json;

fn evaluate(text: &str, details: bool) -> Option<Json> {
    let settings = Settings::new().proof(None).memory(64 << 20).timeout(Duration::from_secs(1));
    serde_json::to_value(Evaluate::new(&text.parse().ok()?).details(details).run(&settings).ok()?).ok()
}

fn value(text: &str) -> Option<String> {
    Some(evaluate(text, false)?["value"].as_str()?.into())
}

pub fn decide(form: &str, figure: &str) -> Option<bool> {
    let (call, result) = match figure.split(' ').collect_vec()[..] {
        ["canonical"] => {
            let settings = Settings::new().proof(None).timeout(Duration::from_secs(1));
            let valuation = Evaluate::new(&form.parse().ok()?).explain(true).run(&settings).ok()?;
            return Some(valuation.explanation()?[0].starts_with("It is written in canonical form"));
        }
        ["outcome", outcome] => return Some(evaluate(form, false)?["outcome"] == outcome),
        ["atomic-weight", "none"] => return Some(evaluate(form, true)?["atomic_weight"].is_null()),
        [name @ ("left-wall" | "right-wall"), corners] => {
            let numbers: Vec<String> = corners.split([',', ':']).map(value).collect::<Option<_>>()?;
            let wall = evaluate(form, true)?["thermograph"][name.trim_end_matches("-wall")].take();
            return Some(serde_json::from_value::<Vec<Vec<String>>>(wall).ok()?.concat() == numbers);
        }
        ["ordinal-sum-on", base, "gives", result] => (format!("({base}) : ({form})"), result),
        [name, ref others @ .., "gives", result] => {
            (format!("{}({})", name.replace('-', ""), [&[form], others].concat().join(", ")), result)
        }
        [name, result] => (format!("{}({form})", name.replace('-', "")), result),
        _ => panic!("the judge does not know the figure `{figure}`"),
    };
    Some(value(&call)? == value(result)?)
}
