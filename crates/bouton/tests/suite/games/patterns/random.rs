//! Random rules files, and boards for them.

use fastrand::Rng;

use crate::brute::patterns::Board;

/// So many cases, unless `PROPTEST_CASES` asks for more.
pub fn cases(usual: usize) -> usize {
    std::env::var("PROPTEST_CASES").map_or(usual, |cases| usual.max(cases.parse().unwrap()))
}

fn pick<'a>(random: &mut Rng, choices: &[&'a str]) -> &'a str {
    choices[random.usize(..choices.len())]
}

/// The two sides of a rule, and its flags.
fn pattern(random: &mut Rng) -> [String; 3] {
    let [rows, cols] = [[1, 1], [1, 2], [1, 2], [1, 3], [2, 1], [3, 1], [2, 2]][random.usize(..7)];
    let certain = random.usize(..rows * cols);
    let mut sides = [String::new(), String::new()];
    for index in 0..rows * cols {
        let mut from = pick(random, &[".", ".", "x", "o", "{xo}", "{.o}"]).to_string();
        let mut to = pick(random, &["x", "o", ".", "#", "_"]).to_string();
        if index != certain && random.usize(..3) == 0 {
            from = pick(random, &["_", "+", "{xo+}", "{.+}"]).into();
            to = "_".into();
        }
        if index != certain && rows.min(cols) == 1 && random.usize(..4) == 0 {
            from = format!("({from})");
            to = format!("({to})");
        }
        for (side, item) in sides.iter_mut().zip([from, to]) {
            *side += if index > 0 && index % cols == 0 { "/" } else { "" };
            *side += &item;
        }
    }
    let flags =
        ["", "", "mirrored", "any-direction", "diagonal", "eight-directions", "diagonal any-direction"];
    let flags = pick(random, &flags[..if rows == 1 { 7 } else { 4 }]);
    let [from, to] = sides;
    [from, to, flags.into()]
}

/// Half of all rules treat the players alike, so that there are maps that negate.
pub fn rules(random: &mut Rng) -> String {
    let is_fair = random.bool();
    let mut lines = Vec::new();
    let mut add = |random: &mut Rng, verb: &str, patterns: String, flags: &str| {
        let who = if is_fair { "left" } else { pick(random, &["left", "right", "both"]) };
        lines.push(format!("{who} {verb}{patterns} {flags}"));
        if is_fair {
            let swapped = patterns.replace('x', "X").replace('o', "x").replace('X', "o");
            lines.push(format!("right {verb}{swapped} {flags}"));
        }
    };
    for _ in 0..random.usize(1..4) {
        let [from, to, flags] = pattern(random);
        add(random, "", format!("{from} -> {to}"), &flags);
    }
    for _ in 0..random.usize(..3) {
        let [from, _, flags] = pattern(random);
        let verb = pick(random, &["wins ", "wins ", "loses "]);
        add(random, verb, from, &flags);
    }
    if random.usize(..5) == 0 {
        let [from, _, flags] = pattern(random);
        lines.push(format!("ends {from} {flags}"));
    }
    lines.push(format!(
        "stuck {}",
        pick(random, &["loses", "loses", "wins", "draws", "draws", "left", "right"])
    ));
    lines.join("\n")
}

/// A small board of the symbols that the rules know.
pub fn board(random: &mut Rng, rules: &str) -> Board {
    let patterns: String =
        rules.split_whitespace().filter(|word| word.len() < 4 || word.contains(['/', '{', '('])).collect();
    let symbols: Vec<char> =
        "....xxoo#".chars().filter(|&c| ".#".contains(c) || patterns.contains(c)).collect();
    let [rows, cols] = [[1, 4], [2, 2], [2, 3], [3, 2], [1, 5]][random.usize(..5)];
    (0..rows).map(|_| (0..cols).map(|_| symbols[random.usize(..symbols.len())]).collect()).collect()
}

/// The rules of a placing game, with or without gravity, and a board with a few stones and walls.
pub fn placing(random: &mut Rng) -> (String, Board) {
    let [from, to] = [[".", "x"], [".", "x"], ["./{xo+}", "x/_"], ["./{xo#+}", "x/_"], ["{xo+}.", "_x"]]
        [random.usize(..5)];
    let goal = |random: &mut Rng| {
        let shapes =
            ["xxx eight-directions", "xxx any-direction", "xx", "xx/x_ any-direction", "x_x", "xx diagonal"];
        pick(random, &shapes).to_string()
    };
    let left = goal(random);
    let right = if random.bool() { left.clone() } else { goal(random) };
    let mut rules =
        format!("left {from} -> {to}\nright {from} -> {}\nleft wins {left}\n", to.replace('x', "o"));
    if random.usize(..4) > 0 {
        rules += &format!("right wins {}\n", right.replace('x', "o"));
    }
    rules += &format!("stuck {}", pick(random, &["draws", "draws", "left", "right"]));
    let [rows, cols] = [[2, 3], [3, 3], [2, 4], [4, 2], [3, 4]][random.usize(..5)];
    let mut board = vec![vec!['.'; cols]; rows];
    for _ in 0..(rows * cols).saturating_sub(if from == "." { 5 } else { 7 }) {
        let open: Vec<(usize, usize)> = (0..rows * cols).map(|cell| (cell / cols, cell % cols)).collect();
        let lies_well = |&(row, col): &(usize, usize)| match from.find('/') {
            Some(_) => board.get(row + 1).is_none_or(|below| below[col] != '.'),
            None => from == "." || col == 0 || board[row][col - 1] != '.',
        };
        let is_floating = random.usize(..20) == 0;
        let open =
            open.into_iter().filter(|cell| board[cell.0][cell.1] == '.' && (is_floating || lies_well(cell)));
        let (row, col) = random.choice(open.collect::<Vec<_>>()).unwrap();
        board[row][col] = random.choice(['x', 'o', 'x', 'o', 'x', 'o', '#']).unwrap();
    }
    (rules, board)
}
