//! Minimax over the moves that `Play` lists. It knows no game and no theory: a sum is its terms side by side.

use std::collections::HashMap;

use bouton::{Play, Player, Position};

/// A question that needs more turns than this gets no answer.
const MOST_TURNS: usize = 300_000;

/// An explored position, or its negative.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
pub struct Term {
    node: usize,
    negated: bool,
}

impl Term {
    pub fn negative(self) -> Term {
        Term { negated: !self.negated, ..self }
    }
}

struct Node {
    /// Each player's moves: the name, and the node that it leads to.
    moves: [Vec<(String, usize)>; 2],
    /// In a game with a goal, the result for each mover who has no move. A draw has no winner.
    results: [Option<Option<Player>>; 2],
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Turn {
    sum: Vec<Term>,
    mover: Player,
    misere: bool,
}

/// What best play gives from one turn. A draw has no winner.
#[derive(Clone, Debug)]
pub struct Truth {
    pub winner: Option<Player>,
    /// Both are sorted by name.
    pub winning_moves: Vec<String>,
    pub drawing_moves: Vec<String>,
}

#[derive(Default)]
pub struct Minimax {
    nodes: Vec<Node>,
    winners: HashMap<Turn, Option<Player>>,
}

/// The names of the mover's moves, with each heap's range written out; none if they are very many.
pub fn move_names(game: &Play) -> Option<Vec<String>> {
    let mut names = Vec::new();
    for name in game.moves().ok()? {
        if name == "..." {
            return None;
        }
        match name.split_once("->0..") {
            Some((heap, last)) => {
                let last: u8 = last.parse().ok()?;
                names.extend((0..=last).map(|size| format!("{heap}->{size}")));
            }
            None => names.push(name),
        }
    }
    Some(names)
}

impl Minimax {
    /// Makes every move of either player in all that follows a position, unless that is more than `most_moves`.
    pub fn explore(&mut self, start: &Position, most_moves: usize) -> Option<Term> {
        let first = self.nodes.len();
        let mut positions = vec![start.clone()];
        let mut numbers = HashMap::from([(start.to_string(), first)]);
        let mut nodes = Vec::new();
        let mut made = 0;
        while let Some(position) = positions.get(nodes.len()).cloned() {
            let mut node = Node { moves: Default::default(), results: [None; 2] };
            for player in Player::BOTH {
                let mut game = Play::new(position.clone(), player, false);
                let ending = game.ending().filter(|_| position.has_goal());
                node.results[player as usize] = ending.map(|ending| ending.winner);
                let names = move_names(&game)?;
                made += names.len();
                // A game with so many moves at once would pass the limit, and slowly.
                if made > most_moves || names.len().pow(3) > most_moves {
                    return None;
                }
                for name in names {
                    game.play(&name).unwrap_or_else(|error| panic!("{position}: {error}"));
                    let next = *numbers.entry(game.position().to_string()).or_insert_with(|| {
                        positions.push(game.position().clone());
                        first + positions.len() - 1
                    });
                    node.moves[player as usize].push((name, next));
                    game.undo();
                }
            }
            nodes.push(node);
        }
        self.nodes.extend(nodes);
        Some(Term { node: first, negated: false })
    }

    /// The mover's moves: the term, the name there, and the turn that follows.
    fn moves<'a>(&'a self, turn: &'a Turn) -> impl Iterator<Item = (usize, &'a str, Turn)> {
        turn.sum.iter().enumerate().flat_map(move |(place, term)| {
            let moves = &self.nodes[term.node].moves[turn.mover.swapped_if(term.negated) as usize];
            moves.iter().map(move |(name, node)| {
                let mut sum = turn.sum.clone();
                sum[place].node = *node;
                (place, name.as_str(), Turn { sum, mover: turn.mover.opponent(), misere: turn.misere })
            })
        })
    }

    /// The player's moves in one term, each with what it leaves.
    pub fn options(&self, term: Term, player: Player) -> Vec<(String, Term)> {
        let moves = &self.nodes[term.node].moves[player.swapped_if(term.negated) as usize];
        moves.iter().map(|(name, node)| (name.clone(), Term { node: *node, ..term })).collect()
    }

    fn winner_at_the_end(&self, turn: &Turn) -> Option<Player> {
        let result = turn.sum.first().and_then(|term| self.nodes[term.node].results[turn.mover as usize]);
        result.unwrap_or(Some(turn.mover.swapped_if(!turn.misere)))
    }

    /// Labels every turn that follows. It goes backwards until nothing changes, so play may repeat.
    fn label(&mut self, start: &Turn) -> Option<()> {
        let mut turns = vec![start.clone()];
        let mut numbers = HashMap::from([(start.clone(), 0)]);
        let mut successors: Vec<Vec<usize>> = Vec::new();
        let mut winners = Vec::new();
        while let Some(turn) = turns.get(successors.len()).cloned() {
            if turns.len() > MOST_TURNS {
                return None;
            }
            let mut next = Vec::new();
            if let Some(&known) = self.winners.get(&turn) {
                winners.push(known);
            } else {
                for (_, _, after) in self.moves(&turn) {
                    next.push(*numbers.entry(after).or_insert_with_key(|after| {
                        turns.push(after.clone());
                        turns.len() - 1
                    }));
                }
                winners.push(self.winner_at_the_end(&turn).filter(|_| next.is_empty()));
            }
            successors.push(next);
        }
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for (index, next) in successors.iter().enumerate().rev() {
                if winners[index].is_some() || next.is_empty() {
                    continue;
                }
                let mover = turns[index].mover;
                if next.iter().any(|&next| winners[next] == Some(mover)) {
                    winners[index] = Some(mover);
                } else if next.iter().all(|&next| winners[next].is_some()) {
                    winners[index] = Some(mover.opponent());
                }
                changed |= winners[index].is_some();
            }
        }
        self.winners.extend(turns.into_iter().zip(winners));
        Some(())
    }

    /// With several terms, a move's name opens with the number of its term.
    pub fn truth(&mut self, sum: &[Term], mover: Player, misere: bool) -> Option<Truth> {
        let turn = Turn { sum: sum.to_vec(), mover, misere };
        self.label(&turn)?;
        let mut truth = Truth { winner: self.winners[&turn], winning_moves: vec![], drawing_moves: vec![] };
        for (place, name, after) in self.moves(&turn) {
            let name = if sum.len() > 1 { format!("{}:{name}", place + 1) } else { name.into() };
            match self.winners[&after] {
                None => truth.drawing_moves.push(name),
                Some(winner) if winner == mover => truth.winning_moves.push(name),
                Some(_) => {}
            }
        }
        truth.winning_moves.sort();
        truth.drawing_moves.sort();
        Some(truth)
    }

    /// The fewest moves in a row by which Right reaches her goal, if she can.
    pub fn shortest_cut(&self, term: Term) -> Option<usize> {
        let mut reached = vec![term.node];
        let mut moves = 0;
        while !reached.iter().any(|&node| self.nodes[node].results[0] == Some(Some(Player::Right))) {
            let next = reached.iter().flat_map(|&node| &self.nodes[node].moves[Player::Right as usize]);
            reached = next.map(|(_, node)| *node).collect();
            reached.sort();
            reached.dedup();
            if reached.is_empty() {
                return None;
            }
            moves += 1;
        }
        Some(moves)
    }
}
