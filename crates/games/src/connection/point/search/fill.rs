//! Cells that need no search.
//!
//! A cell is *dead* if any two of its neighbours that are not Right's touch, or are joined by Left's cells: no
//! route needs it, so its colour decides nothing. A player has *captured* two cells if her owning either makes
//! the other dead; she answers one with the other, so they might as well be hers. Both stay true as the board
//! fills. See Björnsson, Hayward, Johanson and van Rijswijck, "Dead cell analysis in Hex and the Shannon game".
//!
//! On a Hex board only the ring around a cell is looked at, for all cells at once.

use smallvec::SmallVec;

use crate::connection::point::set::Set;
use crate::connection::point::web::{LEFT, Lattice, RIGHT, Stones, Web};

#[derive(Clone, Copy)]
pub enum Filled<S> {
    Dead(S),
    /// Two cells.
    Captured(S),
}

/// For each player and direction, the cells with a stone or a side of that player's there.
type Rings<S> = [[S; 6]; 2];

#[inline(always)]
fn rings<S: Set>(lattice: &Lattice<S>, stones: Stones<S>) -> Rings<S> {
    let mut rings = lattice.rim;
    for (ring, own) in rings.iter_mut().zip(stones) {
        (0..6).for_each(|to| ring[to] |= lattice.facing(own, to));
    }
    rings
}

/// The cells with four of one colour in a row around them, or three or two of it opposite one or two of the other.
#[inline(always)]
fn smothered<S: Set>(ours: &[S; 6], theirs: &[S; 6]) -> S {
    (0..6).fold(S::NONE, |dead, from| {
        let a = |step: usize| ours[(from + step) % 6];
        let b = |step: usize| theirs[(from + step) % 6];
        dead | a(0) & a(1) & (a(2) & (a(3) | b(4)) | b(3) & b(4))
    })
}

/// The cells that one more of our stones, in this direction, would make dead.
#[inline(always)]
fn killed<S: Set>(ours: &[S; 6], theirs: &[S; 6], direction: usize) -> S {
    let a = |step: usize| ours[(direction + step) % 6];
    let b = |step: usize| theirs[(direction + step) % 6];
    a(1) & a(2) & (a(3) | a(5) | b(4))
        | a(4) & a(5) & (a(3) | a(1) | b(2))
        | b(3) & (a(1) | b(2)) & (a(5) | b(4))
}

/// What is known of one position, by the ring around each cell or by its graph.
enum Survey<'a, S> {
    Hex(&'a Lattice<S>, Rings<S>),
    /// For each cell that is not Right's, those that it touches or that Left's cells join it to.
    Graph(&'a Web<S>, Stones<S>, Vec<S>),
}

impl<'a, S: Set> Survey<'a, S> {
    #[inline(always)]
    fn of(web: &'a Web<S>, stones: Stones<S>) -> Self {
        match &web.hex {
            Some(lattice) => Survey::Hex(lattice, rings(lattice, stones)),
            None => Survey::Graph(web, stones, Self::joined(web, stones)),
        }
    }

    fn joined(web: &Web<S>, stones: Stones<S>) -> Vec<S> {
        let mut joined: Vec<S> = web.all.cells().map(|cell| web.neighbours[cell] | S::of(cell)).collect();
        let mut rest = stones[LEFT];
        while rest.any() {
            let group = web.reach(S::of(rest.first()), rest);
            let around = group | web.near(group);
            around.cells().for_each(|cell| joined[cell] |= around);
            rest &= !group;
        }
        joined
    }

    /// The dead cells among some empty ones, each with the colour that suits its surroundings.
    #[inline(always)]
    fn dead(&self, among: S) -> Stones<S> {
        match self {
            Survey::Hex(_, [left, right]) => {
                let lefts = smothered(left, right) & among;
                [lefts, smothered(right, left) & among & !lefts]
            }
            Survey::Graph(web, stones, joined) => {
                let is_dead = |&cell: &usize| {
                    let around = web.neighbours[cell] & !stones[RIGHT];
                    around.cells().all(|next| around.within(joined[next]))
                };
                [S::NONE, among.cells().filter(is_dead).fold(S::NONE, |dead, cell| dead | S::of(cell))]
            }
        }
    }

    /// The empty cells on which a stone of the player's would make this empty cell dead.
    fn killers(&self, player: usize, cell: usize, empty: S) -> S {
        match self {
            Survey::Hex(lattice, rings) => (0..6)
                .filter(|&to| {
                    (killed(&rings[player], &rings[1 - player], to) & lattice.facing(empty, to)).has(cell)
                })
                .fold(S::NONE, |killers, to| killers | S::of(cell.wrapping_add_signed(lattice.offsets[to]))),
            Survey::Graph(web, stones, joined) => {
                let around = web.neighbours[cell] & !stones[RIGHT];
                let mut killers = empty & !S::of(cell);
                for (one, other) in around
                    .cells()
                    .flat_map(|one| (around & !joined[one]).cells().map(move |other| (one, other)))
                {
                    killers &=
                        if player == LEFT { joined[one] & joined[other] } else { S::of(one) | S::of(other) };
                    if !killers.any() {
                        break;
                    }
                }
                killers
            }
        }
    }

    /// Visits pairs of empty cells that the player has captured, no two with a cell in common, and returns them all.
    #[inline(always)]
    fn captured(&self, player: usize, empty: S, mut visit: impl FnMut(S)) -> S {
        let mut taken = S::NONE;
        let mut take = |pair: S| {
            if !pair.meets(taken) {
                taken |= pair;
                visit(pair);
            }
        };
        match self {
            Survey::Hex(lattice, rings) => {
                let killed = |to| killed(&rings[player], &rings[1 - player], to) & empty;
                for to in 0..3 {
                    for cell in (killed(to) & lattice.facing(killed(to + 3), to)).cells() {
                        take(S::of(cell) | S::of(cell.wrapping_add_signed(lattice.offsets[to])));
                    }
                }
            }
            Survey::Graph(..) => {
                for cell in empty.cells() {
                    let mutual =
                        |&other: &usize| other < cell && self.killers(player, other, empty).has(cell);
                    self.killers(player, cell, empty)
                        .cells()
                        .filter(mutual)
                        .for_each(|other| take(S::of(cell) | S::of(other)));
                }
            }
        }
        taken
    }
}

impl<S: Set> Web<S> {
    /// The position with its dead and captured cells filled. `note` hears of each, with its new owner, in order.
    #[inline]
    pub fn fill(&self, mut stones: Stones<S>, mut note: impl FnMut(usize, Filled<S>)) -> Stones<S> {
        loop {
            let before = stones;
            let survey = Survey::of(self, stones);
            for (player, dead) in survey.dead(self.empty(stones)).into_iter().enumerate() {
                if dead.any() {
                    stones[player] |= dead;
                    note(player, Filled::Dead(dead));
                }
            }
            for player in [LEFT, RIGHT] {
                stones[player] |=
                    survey.captured(player, self.empty(stones), |pair| note(player, Filled::Captured(pair)));
            }
            if stones == before {
                return stones;
            }
        }
    }

    /// What is left of a carrier without the cells that would be dead, or the opponent's captives, if the
    /// opponent had everything outside it.
    #[inline]
    pub fn trim(&self, player: usize, own: S, mut carrier: S, mut note: impl FnMut(Filled<S>)) -> S {
        loop {
            let before = carrier;
            let survey = Survey::of(self, self.worst(player, own, carrier));
            let [lefts, rights] = survey.dead(carrier);
            if (lefts | rights).any() {
                carrier &= !(lefts | rights);
                note(Filled::Dead(lefts | rights));
            }
            carrier &= !survey.captured(1 - player, carrier, |pair| note(Filled::Captured(pair)));
            if carrier == before {
                return carrier;
            }
        }
    }

    /// The pairs `among` a carrier that the player would have captured if the opponent had everything outside it.
    pub fn captives(&self, player: usize, own: S, carrier: S, among: S, visit: impl FnMut(S)) -> S {
        Survey::of(self, self.worst(player, own, carrier)).captured(player, among, visit)
    }

    /// Those of such pairs that lie apart from the rest of the carrier: her bridges far from the fight.
    fn lone_captives(&self, player: usize, own: S, carrier: S) -> S {
        let mut pairs = SmallVec::<[S; 8]>::new();
        let mut rest = carrier & !self.captives(player, own, carrier, carrier, |pair| pairs.push(pair));
        while let Some(&pair) = pairs.iter().find(|pair| !pair.meets(rest) && pair.meets(self.near(rest))) {
            rest |= pair;
        }
        carrier & !rest
    }

    /// The player's stones and a carrier, with her lone bridges filled, and less all that she would not miss if the
    /// opponent had everything else.
    pub fn essence(
        &self,
        player: usize,
        mut own: S,
        mut carrier: S,
        mut note: impl FnMut(Filled<S>),
    ) -> (S, S) {
        let Some(lattice) = &self.hex else { return (own, carrier) };
        let solid = self.lone_captives(player, own, carrier);
        own |= solid;
        carrier &= !solid;
        loop {
            let before = (own, carrier);
            // A stone that changes colour can bring its neighbours back to life, so no two of them go at once.
            for third in lattice.thirds {
                let [lefts, rights] = Survey::of(self, self.worst(player, own, carrier)).dead(own & third);
                if (lefts | rights).any() {
                    own &= !(lefts | rights);
                    note(Filled::Dead(lefts | rights));
                }
            }
            if own == before.0 {
                carrier = self.trim(player, own, carrier, &mut note);
            }
            if (own, carrier) == before {
                return before;
            }
        }
    }

    /// For each of some moves of the opponent's, an answer of the player's after which the move is dead, if one is
    /// found. The answer may first capture cells.
    pub fn reversals(&self, player: usize, stones: Stones<S>, moves: S, mut visit: impl FnMut(Reversal<S>)) {
        let survey = Survey::of(self, stones);
        let empty = self.empty(stones);
        for cell in moves.cells() {
            if let Some(answer) = survey.killers(player, cell, empty).cells().next() {
                visit(Reversal { cell, answer, captured: [S::NONE; 2] });
            } else if self.hex.is_some() {
                let near = self.neighbours[cell] & empty;
                let tries = (near | self.near(near)) & empty & !S::of(cell);
                tries
                    .cells()
                    .find_map(|answer| self.by_capture(player, stones, cell, answer))
                    .into_iter()
                    .for_each(&mut visit);
            }
        }
    }

    fn by_capture(
        &self,
        player: usize,
        mut stones: Stones<S>,
        cell: usize,
        answer: usize,
    ) -> Option<Reversal<S>> {
        stones[1 - player] |= S::of(cell);
        stones[player] |= S::of(answer);
        let mut captured = [S::NONE; 2];
        let mut count = 0;
        Survey::of(self, stones).captured(player, self.empty(stones), |pair| {
            if count < 2 && pair.meets(self.neighbours[cell]) {
                captured[count] = pair;
                count += 1;
            }
        });
        stones[player] |= captured[0] | captured[1];
        (count > 0 && Survey::of(self, stones).dead(S::of(cell)) != [S::NONE; 2]).then_some(Reversal {
            cell,
            answer,
            captured,
        })
    }
}

/// A move that is dead after its answer and the pairs that the answer captures.
#[derive(Clone, Copy)]
pub struct Reversal<S> {
    pub cell: usize,
    pub answer: usize,
    pub captured: [S; 2],
}

impl<S: Set> Reversal<S> {
    pub fn carrier(&self) -> S {
        S::of(self.answer) | self.captured[0] | self.captured[1]
    }
}
