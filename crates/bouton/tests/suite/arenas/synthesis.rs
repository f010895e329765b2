//! Synthesis games in extended HOA: who wins, and the strategies that prove it.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use bouton::{CheckError, Checker, Error, Format, Limit, Settings, Synthesis, SynthesisGame, Synthesize};
use fastrand::Rng;
use itertools::Itertools;

use super::fails;
use crate::brute::synthesis::{Strategy, Table, simulate};
use crate::support::{corpus, data};

/// Each request is granted in the end, and never twice running.
const GRANT: &str = r#"HOA: v1
States: 2
Start: 0
AP: 2 "request" "grant"
controllable-AP: 1
Acceptance: 2 Fin(0) | Inf(1)
--BODY--
State: 0
[0&!1] 0 {0}
[!0&!1] 0
[1] 1 {1}
State: 1
[0&!1] 0 {0}
[!0&!1] 0
--END--
"#;

fn synth(text: &str) -> Synthesis {
    let answer = text.parse().and_then(|game| Synthesize::new(game).run(&Settings::new()));
    answer.unwrap_or_else(|error| panic!("{text:.2000}\n{error}"))
}

fn is_accepted(game: &str, strategy: &str) -> bool {
    match Checker::new().game(game).check(strategy.as_bytes()) {
        Ok(_) => true,
        Err(CheckError::Rejected(_)) => false,
        Err(other) => panic!("{game}{strategy}{other}"),
    }
}

#[test]
fn winners_and_circuits_agree_with_brute_force() {
    let mut random = Rng::with_seed(1);
    let mut with_memory = [0; 2];
    for _ in 0..1000 {
        let table = Table::new(&mut random);
        let answer = synth(&table.file());
        assert_eq!(answer.is_realizable(), table.is_realizable(), "{}", table.file());
        let strategy = simulate(&answer.render(Format::Aiger).unwrap(), table.inputs + table.outputs);
        assert!(table.is_won_by(&strategy, answer.is_realizable()), "{}", table.file());
        with_memory[usize::from(answer.is_realizable())] +=
            usize::from(answer.states() > answer.game_states());
    }
    assert!(with_memory.iter().all(|&games| games > 0), "{with_memory:?}");
}

#[test]
fn the_checker_accepts_just_the_changed_strategies_that_still_win() {
    let mut random = Rng::with_seed(2);
    let mut verdicts = [[0; 2]; 2];
    for _ in 0..500 {
        let table = Table::new(&mut random);
        let count = table.inputs + table.outputs;
        if count == 0 {
            continue;
        }
        let game = table.file();
        let answer = synth(&game);
        let circuit = answer.render(Format::Aiger).unwrap();
        let mut strategy: Strategy = simulate(&circuit, count);
        for _ in 0..3 {
            let states = strategy.len();
            strategy[random.usize(..states)][random.usize(..1 << count)] =
                (random.usize(..4) > 0).then(|| random.usize(..states));
            for is_controller in [true, false] {
                let file = table.file_of(&strategy, is_controller);
                let wins = table.is_won_by(&strategy, is_controller);
                assert_eq!(is_accepted(&game, &file), wins, "{game}{file}");
                verdicts[0][usize::from(wins)] += 1;
            }
        }
        // The last literal of a latch, an output or a gate is negated.
        let lines = circuit.lines().collect_vec();
        let inputs: usize = lines[0].split(' ').nth(2).unwrap().parse().unwrap();
        for (place, line) in lines.iter().enumerate().skip(1 + inputs).take(8) {
            let mut numbers: Vec<usize> = line.split(' ').map_while(|word| word.parse().ok()).collect();
            let Some(last) = numbers.last_mut() else { break };
            *last ^= 1;
            let changed =
                [&lines[..place], &[&*numbers.iter().join(" ")], &lines[place + 1..]].concat().join("\n");
            let wins = table.is_won_by(&simulate(&changed, count), answer.is_realizable());
            assert_eq!(is_accepted(&game, &changed), wins, "{game}{changed}");
            verdicts[1][usize::from(wins)] += 1;
        }
    }
    assert!(verdicts.as_flattened().iter().all(|&count| count > 50), "{verdicts:?}");
}

#[test]
fn every_spelling_is_the_same_game() {
    let digest = |text: &str| synth(text).proof().unwrap().report().digest();
    let implicit = "State: 0 0 0 {0} 1 {1} 1 {1} State: 1 [0&!1] 0 {0} [!(0|1)] 0 --END--";
    let spellings = [
        GRANT.replace('\n', " /* a /* nested */ --END-- */ "),
        GRANT
            .replace('\n', "\r\n")
            .replace("States: 2", "name: \"\\\" --END-- [\" acc-name: Buchi tool: \"x\" 1"),
        format!("\u{feff}HOA: v1 AP: 7 --ABORT-- {GRANT} HOA: v1 --BODY-- State: --ABORT--"),
        GRANT.replace("States: 2", "Alias: @r 0 Alias: @wait @r & !1").replace("[0&!1]", "[@wait]"),
        GRANT.replace("[1] 1 {1}", "[1&0] 1 {1} [f] 0 [!!1] 1 {1 1}"),
        GRANT.replace("States: 2", "").replace("State: 1", "State: 70 \"x\"").replace("] 1 {1}", "] 70 {1}"),
        format!("{}{implicit}", GRANT.split("State: 0").next().unwrap()),
    ];
    for spelling in spellings {
        assert_eq!(digest(&spelling), digest(GRANT), "{spelling}");
    }
    let changes =
        [("Fin(0)", "Fin(!0)"), ("AP: 1\n", "AP: 0\n"), ("Start: 0", "Start: 1"), ("grant", "give")];
    for (old, new) in changes.into_iter().chain([("1 {1}", "1"), ("[1] 1", "[1&0] 1")]) {
        assert_ne!(digest(&GRANT.replace(old, new)), digest(GRANT), "{new}");
    }
}

#[test]
fn corners_of_the_format() {
    assert!(synth(GRANT).is_realizable());
    assert!(!synth(&GRANT.replace("Start: 0", "")).is_realizable());
    assert!(!synth(&GRANT.replace("controllable-AP: 1", "")).is_realizable());
    let lone = |acceptance: &str, state: &str| {
        synth(&format!(
            "HOA: v1 Start: 0 AP: 1 \"a\" Acceptance: {acceptance} --BODY-- State: {state} --END--"
        ))
    };
    assert!(lone("0 t", "[t] 0 0").is_realizable());
    assert!(!lone("0 t", "[0] 0 0").is_realizable());
    assert!(!lone("0 f", "0 0 0").is_realizable());
    assert!(lone("1 Inf(0)", "0 {0} 0 0").is_realizable());
    assert!(!lone("1 Inf(!0)", "0 {0} 0 0").is_realizable());

    // A parity condition with no colour on any edge, and one with a colour deep within.
    let link =
        |colour: usize| format!("{}({colour}) {} (", ["Inf", "Fin"][colour % 2], ["|", "&"][colour % 2]);
    let parity = format!("20000 {}f{}", (0..20_000).rev().map(link).join(""), ")".repeat(20_000));
    assert!(!lone(&parity, "0 0 0").is_realizable());
    assert!(lone(&parity, "0 0 {2 1} 0 {4}").is_realizable());
    assert!(!lone(&parity, "0 0 {2 3} 0 {4}").is_realizable());

    let odd = synth(&GRANT.replace("\"grant\"", r#""a \"b\" \\ é""#));
    assert_eq!(odd.outputs(), [r#"a "b" \ é"#]);
    assert!(odd.render(Format::Aiger).unwrap().contains(r#"o0 a "b" \ é"#));
    fails(synth(&GRANT.replace("grant", "a\nb")).render(Format::Aiger), "line break");
}

#[test]
fn both_readers_name_the_cause_of_a_refusal() {
    let controller = synth(GRANT).render(Format::Hoa).unwrap();
    for (old, new, ours, checkers) in [
        ("[1] 1", "[0] 1", "input:8:8: the automaton is nondeterministic", "not deterministic"),
        ("[1] 1", "[0] 1", "`request & !grant`", "in state 0"),
        ("Start: 0", "Start: 0 Start: 1", "several starts", "several starts"),
        ("Start: 0", "Start: 0&1", "alternating", "alternating"),
        ("[1] 1", "[1] 1&0", "alternating", "alternating"),
        ("--END--", "", "cut off", "cut off"),
        ("--END--", "/* --END--", "cut off", "cut off"),
        ("--END--", "--ABORT--", "no automaton", "no automaton"),
        ("--END--", &format!("--END-- {GRANT}"), "several automata", "several automata"),
        ("[1] 1", "[2] 1", "a proposition must be below 2", "the number of a proposition"),
        ("[1] 1", "[@a] 1", "no alias", "an alias that is defined"),
        ("[1] 1", "[1] 2", "a state must be below 2", "past those declared"),
        ("[1] 1", "[1] 01", "cannot start with 0", "found `01`"),
        ("[1] 1", "1", "no label", "no label"),
        ("{1}", "{2}", "acceptance set must be below 2", "no acceptance set"),
        ("State: 1", "State: 0", "listed twice", "listed twice"),
        ("State: 1", "State: [t] 1", "has a label", "has a label"),
        ("State: 1\n[0&!1] 0 {0}\n[!0&!1] 0\n", "", "no `State: 1`", "is not listed"),
        ("Fin(0)", "!Fin(0)", "only before", "only before"),
        ("Acceptance:", "acceptance:", "lacks `Acceptance:`", "no item `Acceptance`"),
        ("States:", "Weights:", "is unknown", "is unknown"),
        ("States:", "spot-state-player:", "split", "split"),
        ("States: 2", "controllable-AP: 0", "twice", "two items"),
        ("AP: 1\n", "AP: 2\n", "must be below 2", "no proposition"),
        ("\"grant\"", "\"request\"", "two propositions", "two propositions"),
    ] {
        let text = GRANT.replace(old, new);
        fails(text.parse::<SynthesisGame>(), ours);
        let checked = Checker::new().game(text).check(controller.as_bytes());
        assert!(matches!(checked, Err(CheckError::Io(_))), "{new}");
        fails(checked, checkers);
    }
    for length in 0..GRANT.trim_end().len() {
        assert!(GRANT[..length].parse::<SynthesisGame>().is_err());
    }
}

/// Each of 30 outputs must equal an input, which takes 2^30 nodes.
#[test]
fn a_label_that_is_too_large_reaches_the_limit() {
    let names = (0..60).map(|it| format!("\"p{it}\"")).join(" ");
    let label = (0..30).map(|it| format!("({it}&{0} | !{it}&!{0})", it + 30)).join("&");
    let header = format!("HOA: v1 Start: 0 AP: 60 {names} controllable-AP: {}", (30..60).join(" "));
    let game = format!("{header} Acceptance: 0 t --BODY-- State: 0 [{label}] 0 --END--");
    let read = SynthesisGame::read(game.as_bytes(), "input", &Settings::new().memory(1 << 20));
    assert!(matches!(read, Err(Error::Unknown(Limit::Memory))));
    assert!(matches!(Checker::new().memory(1 << 20).game(game).check(&b""[..]), Err(CheckError::Unknown(_))));
}

/// The text of each published game, and whether it is realizable.
fn published() -> Vec<(String, bool)> {
    let mut games = Vec::new();
    for folder in ["hoa", "hoa/made"] {
        for row in corpus(&format!("{folder}/expected.tsv")).unwrap_or_default() {
            let path = data(&format!("{folder}/{}", row[0])).unwrap();
            games.push((fs::read_to_string(path).unwrap(), row[1] == "yes"));
        }
    }
    games
}

#[test]
fn the_published_games_have_their_answers() {
    for (text, is_realizable) in published() {
        let answer = synth(&text);
        assert_eq!(answer.is_realizable(), is_realizable, "{text:.2000}");
        answer.render(Format::Aiger).unwrap();
    }
}

/// A controller's words are all the game's, and the environment's are none of them.
const SPOT: &str = r#"
import pathlib, spot, sys
folder, verdicts = pathlib.Path(sys.argv[1]), sys.argv[2]
for number, verdict in enumerate(verdicts):
    game = spot.automaton(str(folder / f"{number}.ehoa"))
    machine = spot.automaton(str(folder / f"{number}.hoa"))
    circuit = spot.aiger_circuit(str(folder / f"{number}.aag"), game.get_dict()).as_automaton()
    for strategy in (machine, circuit):
        assert not strategy.is_empty(), number
        assert spot.contains(game, strategy) if verdict == "y" else not game.intersects(strategy), number
print(len(verdicts), "accepted")
"#;

/// The Python that is installed beside Spot's programs, as conda-forge does it.
fn python_of_spot() -> Option<PathBuf> {
    let folders = std::env::var_os("PATH")?;
    let programs = std::env::split_paths(&folders).map(|folder| folder.join("autfilt"));
    let mut pythons = programs.filter_map(|it| Some(it.canonicalize().ok()?.with_file_name("python3")));
    pythons.find(|python| python.is_file())
}

#[test]
fn spot_reads_and_accepts_our_strategies() {
    let Some(python) = python_of_spot() else {
        return crate::support::skip("Spot's autfilt on PATH, with its python3 beside it,");
    };
    let mut random = Rng::with_seed(3);
    let tables = (0..60).map(|_| Table::new(&mut random)).filter(|table| table.inputs * table.outputs > 0);
    let small = published().into_iter().map(|(text, _)| text).filter(|text| text.len() < 10_000);
    let folder = tempfile::tempdir().unwrap();
    let mut verdicts = String::new();
    for (number, game) in tables.map(|table| table.file()).chain([GRANT.into()]).chain(small).enumerate() {
        let answer = synth(&game);
        let [machine, circuit] = [Format::Hoa, Format::Aiger].map(|format| answer.render(format).unwrap());
        for (ending, text) in [("ehoa", game), ("hoa", machine), ("aag", circuit)] {
            fs::write(folder.path().join(format!("{number}.{ending}")), text).unwrap();
        }
        verdicts.push(if answer.is_realizable() { 'y' } else { 'n' });
    }
    let run = Command::new(python).args(["-c", SPOT]).arg(folder.path()).arg(&verdicts).output().unwrap();
    let said = String::from_utf8_lossy(&run.stdout);
    assert_eq!(
        said.trim(),
        format!("{} accepted", verdicts.len()),
        "{}",
        String::from_utf8_lossy(&run.stderr)
    );
}
