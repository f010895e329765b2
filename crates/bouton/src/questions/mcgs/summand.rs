//! One game of a sum, and the names that MCGS gives its moves.

use std::fmt;
use std::ops::ControlFlow;
use std::sync::Arc;

use bouton_core::base::Player;
use bouton_core::game::{Game, Term};
use bouton_core::state::{Numbers, Pack};

/// The names of all those moves of a player's that leave an option. Bouton knows a move by what it leaves.
type Names = dyn Fn(Player, &Term) -> Vec<String> + Send + Sync;

#[derive(Clone)]
pub struct Summand {
    pub term: Term,
    pub names: Arc<Names>,
}

impl Summand {
    pub fn new(term: Term, names: impl Fn(Player, &Term) -> Vec<String> + Send + Sync + 'static) -> Summand {
        Summand { term, names: Arc::new(names) }
    }

    /// A game with no move.
    pub fn nothing() -> Summand {
        Summand::new(Term::Heap(0u8.into()), |_, _| Vec::new())
    }

    /// A state of a game that the checker is handed, and that names its moves as MCGS does.
    pub fn outside<G: Game + Clone + PartialEq>(game: G, start: G::State) -> Summand {
        Summand::new(Term::outside(game.clone(), &start), move |player, option| {
            let Term::Game { state, .. } = option else { unreachable!("a game's options are its states") };
            let mut names = Vec::new();
            let _ = game.moves(&start, player, |played, after| {
                let mut words = Vec::new();
                after.pack(&mut words);
                if Numbers::from_iter(words) == *state.numbers() {
                    names.push(game.move_name(&start, &played));
                }
                ControlFlow::Continue(())
            });
            names
        })
    }
}

impl fmt::Debug for Summand {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.term.fmt(f)
    }
}
