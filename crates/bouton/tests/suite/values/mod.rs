//! Values, against plain recursion on game trees. Every value here has also passed the checker.

mod algebra;
mod corpora;
mod notation;
mod operations;
mod products;
mod proofs;
mod trees;

use bouton::{Compare, Error, Evaluate, Expression, Inspect, Settings, Valuation};

fn attempt(text: &str) -> Result<Valuation, Error> {
    Evaluate::new(&text.parse()?).run(&Settings::new())
}

fn evaluate(text: &str) -> Valuation {
    attempt(text).unwrap_or_else(|error| panic!("{text}: {error}"))
}

fn value(text: &str) -> String {
    evaluate(text).to_string()
}

fn fact(text: &str) -> String {
    let inspection = Inspect::new(&text.parse().unwrap()).run(&Settings::new());
    inspection.unwrap_or_else(|error| panic!("{text}: {error}")).fact().to_string()
}

fn detailed(text: &str) -> Valuation {
    let expression = text.parse().unwrap();
    Evaluate::new(&expression)
        .details(true)
        .run(&Settings::new())
        .unwrap_or_else(|error| panic!("{text}: {error}"))
}

fn relation(g: &str, h: &str) -> String {
    let [g, h]: [Expression; 2] = [g, h].map(|text| text.parse().unwrap());
    let comparison = Compare::new(&g, &h).run(&Settings::new());
    comparison.unwrap_or_else(|error| panic!("{g} against {h}: {error}")).relation().into()
}
