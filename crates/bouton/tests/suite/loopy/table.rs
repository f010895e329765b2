//! The rows of `loopy.tsv`, most of which come from CGSuite's tests.

use bouton::{Error, EvaluateLoopy, Expression, HeldRules, Limit, Player, Settings};
use itertools::Itertools;

use super::{compare, try_value, value};
use crate::support::corpus;

const BACKSLIDING: &str =
    "left T. -> .T mirrored\nleft TF. -> .FT\nright .F -> F. mirrored\nright .TF -> FT.";
const FOX_AND_GEESE: &str = "left ._/_x -> x_/_. mirrored\nright o. -> .o diagonal any-direction";
const LONG_STEP: &str = "right o.. -> ..o diagonal any-direction";

/// The value of a board under some rules.
fn under_rules(rules: &str, board: &str) -> String {
    let position = HeldRules::new("own.rules", rules).read(&format!("@own.rules {board}")).unwrap();
    EvaluateLoopy::new(&Expression::from(&position)).run(&Settings::new()).unwrap().to_string()
}

/// CGSuite's board has no end behind the geese. One row there is as good, since no goose can follow the fox to it.
fn fox_and_geese(description: &str) -> String {
    let numbers = |text: &str| -> Vec<usize> {
        text.split(|c: char| !c.is_ascii_digit()).flat_map(str::parse).collect()
    };
    let (name, pieces) = description.split_once(", geese ").unwrap();
    let width = numbers(name).pop().unwrap_or(8);
    let mut places: Vec<(usize, usize)> = numbers(pieces).into_iter().tuples().collect();
    let fox = places.pop().unwrap();
    let mut rows = vec![vec!['.'; width]; places.iter().map(|goose| goose.0).max().unwrap() + 1];
    for ((row, column), symbol) in places.into_iter().map(|goose| (goose, 'x')).chain([(fox, 'o')]) {
        rows[row - 1][column - 1] = symbol;
    }
    let rules = format!("{FOX_AND_GEESE}\n{}", if name.contains("Ceylonese") { LONG_STEP } else { "" });
    under_rules(&rules, &rows.iter().map(String::from_iter).join("/"))
}

fn outcome(game: &str) -> String {
    let found = value(game);
    let result = |starter: Player| {
        found.winner(starter).map_or("draw".into(), |winner| format!("{} wins", winner.name()))
    };
    let long = format!("Left starts: {}; Right starts: {}", result(Player::Left), result(Player::Right));
    found.outcome().map_or(long, |outcome| outcome.to_string())
}

fn smiths_values(graph: &str) -> String {
    let list = graph.replace(" -> ", ":").replace("nothing", "");
    let names = graph.split("; ").map(|item| &item[..1]);
    names
        .map(|name| format!("{name}={}", value(&format!("loopy-graph {list} {name}")).smith().unwrap()))
        .join(" ")
}

/// Whether the first game is at least the onside of the second.
fn bounds_the_onside(g: &str, h: &str) -> bool {
    matches!(compare(g, h).side_relations().unwrap()[0], ">" | "=")
}

/// Bach's Carousel has no value here, so the sides that CGSuite gives are compared with it.
fn has_these_sides(game: &str, sides: &str) -> bool {
    let (onside, offside) = sides.split_once(" & ").unwrap();
    let is_equal = |side, place: usize| compare(game, side).side_relations().unwrap()[place] == "=";
    is_equal(onside, 0) && is_equal(offside, 1)
}

/// The value that a question asks for, if it asks for one.
fn asked_value(question: &str) -> Option<Result<String, Error>> {
    let text = match question {
        _ if question.contains("Fox and Geese") => return Some(Ok(fox_and_geese(question))),
        _ if question.contains("Backsliding") => return Some(Ok(under_rules(BACKSLIDING, "TTT..FFF"))),
        _ if let Some(game) = question.strip_prefix("value of ") => game.replace(", base as written", ""),
        _ if let Some(game) = question.strip_prefix("onside of ") => format!("Onside({game})"),
        _ if let Some(game) = question.strip_prefix("offside of ") => format!("Offside({game})"),
        _ if question.contains("copies") => format!("Onside({question})"),
        _ if let Some(game) = question.strip_prefix("number of positions in the canonical form of ") => {
            format!("FollowerCount({game})")
        }
        _ if question.starts_with(char::is_uppercase) && !question.starts_with("Smith") => {
            question.split(", the onside").next()?.into()
        }
        _ => return None,
    };
    Some(try_value(&text.replace(" copies of ", "*")).map(|found| found.to_string()))
}

fn is_right(question: &str, answer: &str) -> bool {
    match asked_value(question) {
        Some(Ok(found)) if found == answer => return true,
        Some(Ok(found)) => {
            println!("{question}: {found}, which is spelt {answer} there");
            return compare(&found, answer).relation() == "=";
        }
        Some(Err(Error::Unknown(Limit::Sides))) => {
            return has_these_sides(&question["value of ".len()..], answer);
        }
        Some(Err(error)) => {
            let reason = answer.rsplit_once(" is ").filter(|_| answer.starts_with("none: "));
            return reason.is_some_and(|(_, reason)| error.to_string().contains(reason));
        }
        None => {}
    }
    if let Some(game) = question.strip_prefix("outcome of ") {
        return match try_value(game) {
            Err(Error::Unknown(Limit::Sides)) => {
                crate::support::outcome(game) == "N" && answer.contains("Left wins; Right starts: Right wins")
            }
            _ => outcome(game) == answer,
        };
    }
    if let Some(game) = question.strip_prefix("is G + G = G for G = ") {
        return (compare(&format!("2*({game})"), game).relation() == "=").to_string() == answer;
    }
    if let Some((g, h)) = question.strip_prefix("compare ").and_then(|games| games.split_once(" with ")) {
        return compare(g, h).relation() == answer;
    }
    if let Some((g, h)) =
        question.strip_prefix("is ").and_then(|games| games.split_once(" >= the onside of "))
    {
        return bounds_the_onside(g, h) == (answer == "yes");
    }
    smiths_values(question.strip_prefix("Smith values of the impartial graph ").expect(question)) == answer
}

fn run(is_wanted: impl Fn(&str) -> bool) {
    let Some(rows) = corpus("loopy.tsv") else { return };
    let rows = rows.iter().filter(|row| is_wanted(&row[0])).collect_vec();
    let wrong = rows.iter().filter(|row| !is_right(&row[0], &row[1])).map(|row| &row[0]).collect_vec();
    println!("{} rows", rows.len());
    assert!(!rows.is_empty() && wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn forms() {
    run(|question| !question.contains(" and "));
}

#[test]
fn boards() {
    run(|question| question.contains(" and "));
}
