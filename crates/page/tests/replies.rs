//! What the library tells the page.

use std::collections::{BTreeMap, HashMap, HashSet};

use bouton::{FindStrategy, Format, Player, Settings, View};
use serde_json::{Value, json};

fn reply(route: &str, request: &Value) -> Value {
    bouton_page::reply(route, request.to_string().as_bytes(), &Settings::new()).json.parse().unwrap()
}

fn ask(route: &str, request: &Value) -> Value {
    let mut reply = reply(route, request);
    assert!(reply.get("result").is_some(), "{route} {request}: {reply}");
    reply["result"].take()
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

/// The census of `turns` has a search of its own, and these counts are known from a brute force.
#[test]
fn the_labels_of_all_turns_add_up_to_the_census() {
    for (position, misere, census) in [
        ("domineering 3x3", false, [26, 8, 38, 20]),
        ("domineering 3x3", true, [24, 8, 38, 22]),
        ("toads TT..FF", false, [2, 26, 4, 2]),
        ("tic-tac-toe xo./.o./.x.", false, [78, 38, 38, 22]),
    ] {
        let mut seen = HashSet::new();
        let mut kinds = BTreeMap::new();
        let opening = |first| json!({ "position": position, "misere": misere, "first": first, "line": [] });
        let mut open = vec![opening("left"), opening("right")];
        while let Some(request) = open.pop() {
            let turn = ask("look", &request);
            if seen.insert(format!("{} {}", turn["board"], turn["mover"])) {
                *kinds.entry(ask("judge", &request)["kind"].to_string()).or_insert(0) += 1;
                for played in list(&turn["moves"]) {
                    let mut next = request.clone();
                    next["line"].as_array_mut().unwrap().push(played["name"].clone());
                    open.push(next);
                }
            }
        }
        assert_eq!(
            kinds.into_values().collect::<Vec<_>>(),
            census,
            "{position}: deciding, forced, none, settled"
        );
    }
}

#[test]
fn every_move_of_random_games_has_clicks_of_its_own() {
    let mut random = fastrand::Rng::with_seed(1);
    for position in [
        "domineering 3x4 - clobber 2x3 + nim 3 3 + kayles 5 5",
        "cram 3x3 + wythoff 4 6 + grundy 9 + subtraction 1,3,4 9",
        "amazons x../.../..o + konane xo.o./o..../..... + nogo 2x3 + toads TT..FF",
        "octal 0.137 9 + octal 4.7 6 + octal 0.4 7",
        "hackenbush 0-1,0-1:blue,1-1:red,1-2 + snort a-b,b-c + col 2x2",
        "geography a->b,b->a,b->c,c->a,a->c from a",
        "link A-1,A-1,1-B,1-1,B-A",
        "hackenbush 0-1,0-1,1-2,2-3,3-1,3-4,4-5,4-6,4-7,7-7,0-8,8-9,9-a,a-b,b-c,c-8,c-d + node-kayles a-b,b-c,c-d",
        "bridgit 3",
        "hex 3x4",
        "connect 3 3x4",
        "breakthrough 5x3",
        "maker-breaker a,b,c/c,d,e",
        "notakto 3x3 + dodgem 2x2",
        "toppling-dominoes xogxoox",
        "point A-1,1-2,2-B,A-2",
    ] {
        let mut request = json!({ "position": position, "line": [] });
        loop {
            let turn = ask("look", &request);
            let mut owners = HashMap::new();
            let moves = list(&turn["moves"]);
            for played in moves {
                let name = &played["name"];
                let on = &played["on"];
                let spots = list(&turn["board"][on["panel"].as_u64().unwrap_or_else(|| panic!("{request}: {name}")) as usize]["marks"]).len() as u64;
                assert!(!list(&on["ways"]).is_empty());
                for way in list(&on["ways"]) {
                    assert!(
                        list(way)
                            .iter()
                            .chain(list(&on["covers"]))
                            .all(|spot| spot.as_u64().unwrap() < spots)
                    );
                    let rival = owners.insert(format!("{} {way}", on["panel"]), name);
                    assert_eq!(rival, None, "{request}: the same clicks as {name}");
                }
            }
            let Some(played) = random.choice(moves) else { break };
            request["line"].as_array_mut().unwrap().push(played["name"].clone());
        }
    }
}

#[test]
fn what_is_too_large_to_draw_is_text_with_a_title() {
    for position in [["cram 1x2"; 25].join(" + "), format!("nim{}", " 1".repeat(25)), "bridgit 20".into()] {
        let turn = ask("look", &json!({ "position": position }));
        let [panel] = list(&turn["board"]) else { panic!("{position}: one panel") };
        assert!(
            panel["shape"]["kind"] == "text" && panel["shape"]["game"]["title"].is_string(),
            "{position}"
        );
        assert!(list(&turn["moves"]).len() >= 25);
    }
}

#[test]
fn a_click_edits_the_position() {
    let ring = (0..40).map(|point| format!("p{point}-p{}", point + 1)).collect::<Vec<_>>().join(",");
    for (position, mut request, edited) in [
        ("clobber xo", json!({ "spot": 0 }), "clobber .o"),
        ("clobber 2x2", json!({ "size": "rows", "more": true }), "clobber 3x2"),
        ("toads T.F", json!({ "size": "columns", "more": true }), "toads T.F."),
        ("cram .#/..", json!({ "size": "rows" }), "cram .#"),
        ("nogo .x.", json!({ "spot": 1 }), "nogo .o."),
        ("hex o./..", json!({ "spot": 0 }), "hex 2x2"),
        ("1/2 - @my.rules 1x2", json!({ "panel": 1, "spot": 1 }), "1/2 - @my.rules .#"),
        ("tic-tac-toe", json!({ "spot": 4 }), "tic-tac-toe .../.o./..."),
        ("connect 3 2x3", json!({ "size": "columns", "more": true }), "connect 3 2x4"),
        ("hexapawn 3x2", json!({ "size": "columns", "more": true }), "hexapawn 3x3"),
        ("maker-breaker a,b/b,c", json!({ "spot": 1 }), "maker-breaker a,b/b,c .o."),
        ("nim 3 4", json!({ "spot": 4 }), "nim 3 2"),
        ("wythoff 3 4", json!({ "spot": 2 }), "wythoff 4 4"),
        ("nim 3 4", json!({ "size": "heaps" }), "nim 3"),
        ("hackenbush 0-1", json!({ "spot": 2 }), "hackenbush 0-1:blue"),
        ("link A-B:blue", json!({ "spot": 2 }), "link A-B with A-B:red"),
        (&format!("geography {ring} from p0"), json!({ "spot": 0 }), " from p0"),
    ] {
        (request["position"], request["rules"]) = (position.into(), "both . -> #".into());
        request["panel"] = request["panel"].as_u64().unwrap_or(0).into();
        let found = ask("edit", &request)["position"].take();
        assert!(found.as_str().unwrap().ends_with(edited), "{position}: {found}");
    }
}

#[test]
fn an_error_names_its_field() {
    for (request, field) in [
        (json!({ "position": "nim x", "rules": "nonsense" }), "position"),
        (json!({ "position": "@my.rules 2x2", "rules": "nonsense" }), "rules"),
        (json!({ "position": "@my.rules 2x2" }), "rules"),
        (json!({ "position": "@my.rules xyz", "rules": "both . -> #" }), "position"),
        (json!({ "position": "nim 1", "line": ["1->1"] }), "move"),
        (json!({ "arena": "left a b" }), "arena"),
        (json!({ "arena": "left a -> b", "win": "inf(c)" }), "win"),
    ] {
        assert_eq!(reply("look", &request)["field"], field, "{request}");
    }
}

#[test]
fn a_figure_holds_no_markup_of_the_users() {
    let folder = tempfile::tempdir().unwrap();
    let rules = folder.path().join("tags.rules");
    std::fs::write(&rules, "both <!& -> >!&\nboth </s -> >/s").unwrap();
    let position = format!("@{} <!&/s>>", rules.display()).parse().unwrap();
    let strategy = FindStrategy::new(&position, Player::Left).run(&Settings::new()).unwrap();
    let text = strategy.render(Format::Html, &View::new()).unwrap();
    let data = text.split("mountFigure(document").nth(1).unwrap();
    assert_eq!(data.matches('<').count(), 1, "only the end of the script");
    assert!(text.is_ascii() && data.contains("piece:\\u003c") && text.contains("<title>@tags &#60;!&#38;/s"));
}

#[test]
fn a_field_of_the_wrong_type_is_refused() {
    let refusal = reply("look", &json!({ "position": 7 }));
    assert!(refusal["error"]["message"].as_str().unwrap().contains("expected a string"), "{refusal}");
}

#[test]
fn each_showcase_is_drawn() {
    let positions = ask("showcases", &json!({}));
    assert!(list(&positions).len() >= 18);
    for position in list(&positions) {
        let turn = ask("look", &json!({ "position": position }));
        assert_ne!(turn["board"][0]["shape"]["kind"], "text", "{position}");
    }
    for (position, title) in [("kayles 3", "Kayles"), ("octal 0.6 3", "An octal game: 0.6")] {
        assert_eq!(
            ask("look", &json!({ "position": position }))["board"][0]["shape"]["game"]["title"],
            title
        );
    }
}

/// In each rule it is the `x` that moves, from its end of the row to the other.
#[test]
fn a_gesture_starts_at_the_piece_that_moves() {
    for (before, after) in [
        (".ox", "x.."),
        ("xo.", "..x"),
        ("xo.", ".xo"),
        (".ox", "ox."),
        ("xo", ".x"),
        ("ox", "x."),
        ("xoo.", ".xoo"),
        (".oox", "oox."),
    ] {
        let rules = format!("left {before} -> {after} any-direction");
        let forwards: Vec<String> = before.chars().map(String::from).collect();
        let backwards: Vec<String> = forwards.iter().rev().cloned().collect();
        for (cells, between) in [(&forwards, ""), (&backwards, ""), (&forwards, "/"), (&backwards, "/")] {
            let position = format!("@my.rules {}", cells.join(between));
            let turn = ask("look", &json!({ "position": position, "rules": rules }));
            let [played] = list(&turn["moves"]) else { panic!("{rules}, {position}: {turn}") };
            let last = cells.len() - 1;
            let ends = if cells[0] == "x" { [0, last] } else { [last, 0] };
            let covers = list(&played["on"]["covers"]);
            assert_eq!(played["on"]["motion"], "travel", "{rules}, {position}");
            assert_eq!(
                [&covers[0], &covers[covers.len() - 1]],
                [&json!(ends[0]), &json!(ends[1])],
                "{rules}, {position}"
            );
            for way in list(&played["on"]["ways"]) {
                assert_eq!(way[0], ends[0], "{rules}, {position}");
            }
        }
    }
}

#[test]
fn a_board_may_be_written_with_powers() {
    let board = |position| {
        let request = json!({ "position": position, "misere": false, "first": "left", "line": [] });
        ask("look", &request)["board"].take()
    };
    assert_eq!(board("(clobber (xo)^2) + toads T^2.F"), board("clobber xoxo + toads TT.F"));
}

#[test]
fn a_draw_comes_with_its_drawing_moves() {
    let request = json!({ "position": "tic-tac-toe", "line": ["a1"] });
    let judged = ask("judge", &request);
    assert_eq!(
        json!([judged["winner"], judged["winning"], judged["kind"]]),
        json!(["draw", ["b2"], "deciding"])
    );
    assert_eq!(
        ask("winning", &json!({ "position": "tic-tac-toe x../.../...", "first": "right" })),
        json!(["b2"])
    );
    assert_eq!(ask("look", &json!({ "position": "notakto 3x3" }))["misere"], true);
}
