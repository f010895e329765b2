//! The impartial variant of a game, in which each player has the moves of both.

use std::ops::ControlFlow;

use bouton_core::base::Player;
use bouton_core::game::{Game, Rules, Term};
use bouton_core::state::{Board, State};

use super::names::{Change, Naming};
use super::summand::Summand;

/// The summand for a game that is written in Rust, or for its impartial variant.
pub fn variant<G: Game + Clone + PartialEq>(game: G, start: G::State, is_impartial: bool) -> Summand {
    if is_impartial {
        Summand::outside(Impartial { name: format!("impartial-{}", game.name()), game }, start)
    } else {
        Summand::outside(game, start)
    }
}

/// The summand for the impartial variant of a built-in game on a board.
pub fn of_board(term: Term, naming: Naming) -> Summand {
    let Term::Game { rules, state, .. } = term else { unreachable!("a board is a state of a game") };
    Summand::outside(
        Regions { name: format!("impartial-{}", rules.name()), rules, naming },
        vec![*state.board()],
    )
}

#[derive(Clone, PartialEq)]
struct Impartial<G> {
    name: String,
    game: G,
}

impl<G: Game> Game for Impartial<G> {
    type State = G::State;
    type Move = G::Move;

    fn name(&self) -> &str {
        &self.name
    }

    fn moves(
        &self,
        at: &G::State,
        _: Player,
        mut visit: impl FnMut(G::Move, G::State) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        Player::BOTH.into_iter().try_for_each(|player| self.game.moves(at, player, &mut visit))
    }

    fn move_name(&self, at: &G::State, played: &G::Move) -> String {
        self.game.move_name(at, played)
    }

    fn is_impartial(&self) -> bool {
        true
    }

    fn mobility(&self, at: &G::State, _: Player) -> u64 {
        Player::BOTH.into_iter().map(|player| self.game.mobility(at, player)).sum()
    }
}

/// A move breaks its board into the built-in game's summands, which are kept sorted, so that many boards share one
/// state. A summand may stand for its negative, but the two have the same impartial variant.
#[derive(Clone)]
struct Regions {
    name: String,
    rules: Rules,
    naming: Naming,
}

impl PartialEq for Regions {
    fn eq(&self, other: &Regions) -> bool {
        self.rules.is_same(&other.rules)
    }
}

impl Game for Regions {
    type State = Vec<Board>;
    /// A region before and after.
    type Move = [Board; 2];

    fn name(&self) -> &str {
        &self.name
    }

    fn moves(
        &self,
        regions: &Vec<Board>,
        _: Player,
        mut visit: impl FnMut(Self::Move, Vec<Board>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        for (index, &region) in regions.iter().enumerate() {
            for player in Player::BOTH {
                let mut flow = ControlFlow::Continue(());
                self.rules.options(&region.into(), player, &mut |option| {
                    let mut after = regions.clone();
                    after.remove(index);
                    after.extend(self.rules.summands(option).iter().map(|part| part.state.board()));
                    after.sort_unstable();
                    flow = visit([region, *option.board()], after);
                    flow
                });
                flow?;
            }
        }
        ControlFlow::Continue(())
    }

    fn move_name(&self, _: &Vec<Board>, boards: &Self::Move) -> String {
        let [before, after] = boards.map(State::from);
        Change::between(&self.rules, &before, &after).names(self.naming, Player::Left).remove(0)
    }

    fn is_impartial(&self) -> bool {
        true
    }

    fn mobility(&self, regions: &Vec<Board>, _: Player) -> u64 {
        let count = |region: State| Player::BOTH.map(|player| self.rules.mobility(&region, player));
        regions.iter().flat_map(|&region| count(region.into())).sum()
    }
}
