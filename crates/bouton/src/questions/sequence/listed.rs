//! Positions of a game graph as heaps 0, 1, 2, ...: their proved values, and the built-in rule that they follow.

use std::collections::BTreeMap;
use std::sync::Arc;

use foldhash::HashSet;
use itertools::Itertools;

use crate::proof::Proof;
use crate::questions::sequence::{Sequence, prove_value};
use bouton_core::base::Player::Left;
use bouton_core::base::{BadInput, Error, Limit, Settings, Source};
use bouton_core::game::Game;
use bouton_core::game::{Head, Term};
use bouton_core::proof::{Draft, Log};
use bouton_core::state::{Numbers, small};
use bouton_games::graphs::game_graph::{GameGraph, Mex};
use bouton_games::heaps::octal::HeapRule;

impl Sequence {
    /// The sequence whose heaps 0, 1, 2, ... are the positions to play in an impartial `game-graph`, under a name.
    ///
    /// The proof claims each value. A period is only observed, since the graph says nothing of larger heaps.
    ///
    /// ```
    /// use bouton::{Sequence, Settings};
    ///
    /// let sequence = Sequence::of_game_graph("mine", "game-graph a: b:1 c:2 a b c", &Settings::new())?;
    /// assert_eq!(sequence.values().collect::<Vec<_>>(), [0, 1, 0]);
    /// assert_eq!(sequence.rule().unwrap().to_string(), "subtraction 1");
    /// # Ok::<(), bouton::Error>(())
    /// ```
    pub fn of_game_graph(name: &str, position: &str, settings: &Settings) -> Result<Sequence, Error> {
        settings.run(|budget| {
            let source = Source { file: None, text: position };
            let text = position.trim_start().strip_prefix("game-graph ");
            let (graph, state) =
                GameGraph::read(source, text.ok_or(source.mistake(position, "expected `game-graph`"))?)?;
            let graph = Arc::new(graph);
            let heaps = state.iter().map(small).collect_vec();
            let Some(&last) = heaps.last().filter(|_| graph.is_impartial()) else {
                return Err(
                    BadInput::new("a sequence needs at least one position, and an impartial game").into()
                );
            };
            let mut mex = Mex::new(graph.clone(), budget);
            let values = heaps.iter().map(|&heap| u16::try_from(mex.value(heap)?).map_err(|_| Limit::Nimber));
            let values: Vec<u16> = values.try_collect()?;
            let prove = |format| {
                let term = |node| Term::shared(graph.clone(), Numbers::from_iter([node]));
                let mut head = Head::new(&[term(last)], false);
                let mut log = Log::new(true, budget);
                for &heap in &heaps {
                    prove_value(&mut mex, &term(heap), Draft::default(), &mut head, &mut log)?;
                }
                Proof::check(log.finish(&head)?, &[], format, budget)
            };
            let proof = settings.proof.map(prove).transpose()?;
            if let Some(proof) = &proof {
                proof.confirm_nimbers(values.iter().map(|&value| value.into()))?;
            }
            Ok(Sequence::observed(name, values, matching_rule(&graph, &heaps), proof, budget))
        })
    }
}

/// The rule that gives these heaps just the moves that they have. It must take at most half of the largest, or
/// else Nim and every other game that takes any amount would match a code as long as the table.
fn matching_rule(graph: &GameGraph, heaps: &[usize]) -> Option<HeapRule> {
    let mut sizes = vec![None; graph.nodes()];
    heaps.iter().enumerate().for_each(|(size, &node)| sizes[node] = Some(size));
    // The octal digits that the moves call for, and how many different moves each heap has.
    let mut digits = BTreeMap::<usize, u8>::new();
    let mut counts = Vec::new();
    let mut moves = HashSet::default();
    let mut has_halves = false;
    for (size, &node) in heaps.iter().enumerate() {
        moves.clear();
        let mut last = None;
        for option in graph.options(node, Left) {
            let mut left = [0; 2];
            let mut count = 0;
            for &part in option {
                if let size @ 1.. = sizes[part as usize]? {
                    *left.get_mut(count)? = size;
                    count += 1;
                }
            }
            let taken = size.checked_sub(left[0] + left[1]).filter(|&taken| 2 * taken < heaps.len())?;
            if last.replace((taken, count)) != Some((taken, count)) {
                *digits.entry(taken).or_default() |= 1 << count;
            }
            has_halves |= count == 2 && left[0] == left[1];
            moves.insert((taken, left[0].min(left[1])));
        }
        counts.push(moves.len());
    }
    let unequal = !has_halves && digits.iter().eq([(&0, &4)]);
    let allowed = |size: usize| -> usize {
        let ways = |(taken, digit): (&usize, &u8)| {
            let rest = size - taken;
            let splits = if digit & 4 == 0 { 0 } else { rest.saturating_sub(unequal.into()) / 2 };
            splits + usize::from(digit & if rest == 0 { 1 } else { 2 } != 0)
        };
        digits.range(..=size).map(ways).sum()
    };
    // Every move is one that the digits allow, so equal counts mean that none is missing.
    if counts.iter().enumerate().any(|(size, &count)| allowed(size) != count) {
        return None;
    }
    let digit = |taken| digits.get(&taken).copied().unwrap_or(0);
    let name = match digits.last_key_value()? {
        _ if unequal => "grundy".into(),
        _ if digits.values().all(|&digit| digit == 3) => format!("subtraction {}", digits.keys().format(",")),
        (&most, _) => format!("octal {}.{}", digit(0), (1..=most).map(digit).format("")),
    };
    name.parse().ok()
}
