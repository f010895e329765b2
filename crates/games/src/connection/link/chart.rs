//! The link game as a picture, with the winner's trees or forests.

use super::invariant::Shown;
use super::{Link, played};
use crate::kit::graph::Lattice;
use bouton_core::base::Player;
use bouton_core::base::Player::{Left, Right};
use bouton_core::diagram::{Chart, Colour, Look, Point};
use bouton_core::game::Decision;
use bouton_core::state::Numbers;

const SECURED: Look = Look::bold(Colour::INK).named("left");
const END: Look = Look::bold(Colour::INK);
/// On the dual: its ends, and the links that Cut has played.
const BORDER: Look = Look::bold(Colour(0xe6b89c)).named("right");
/// Short's two sets, and Cut's.
const SETS: [[Look; 2]; 2] = [
    [Look::bold(Colour::PLAYERS[0]).named("first"), Look::bold(Colour(0x56c271)).named("second")],
    [Look::bold(Colour::PLAYERS[1]).named("first"), Look::bold(Colour(0x8e44ad)).named("second")],
];

impl Link {
    /// Where the chart is `placed` by us, Cut's sets are drawn as trees on the dual if there is one.
    pub(super) fn plot(&self, state: &Numbers, won: Option<(Player, &Decision)>, placed: bool) -> Chart<'_> {
        let mut chart = Chart::new(&self.network, self.ends);
        let plane = self.lattice.filter(|_| placed);
        chart.plane = plane.map(|lattice| lattice.plane(&self.network));
        self.ends.iter().for_each(|&end| chart.vertices[end as usize] = END);
        for (link, owner) in self.field(state).owners.into_iter().enumerate() {
            match owner {
                Some(Left) => chart.edges[link] = chart.key(SECURED, "secured"),
                Some(Right) => chart.edges[link] = chart.key(Look::GONE, "deleted"),
                None => {}
            }
        }
        let Some((winner, decision)) = won else { return chart };
        let dual = plane.zip(self.dual.as_deref()).filter(|_| winner == Right);
        let Shown { sets, extra } = self.shown(state, winner, decision, dual.is_some());
        let what = match winner {
            Left => "Short's tree",
            Right if dual.is_some() => "Cut's dual tree",
            Right => "Cut's forest",
        };
        let mut looks = vec![None; chart.edges.len()];
        for (set, links) in sets.iter().enumerate().filter(|(_, links)| !links.is_empty()) {
            let look = chart.key(SETS[winner as usize][set], &format!("{what} {}", set + 1));
            links.iter().for_each(|&link| looks[link] = Some(look));
        }
        let extra = extra.filter(|_| winner == Left || dual.is_some());
        let extra = extra.map(|set| {
            chart.key(
                SETS[winner as usize][set].dashed().named(["first extra", "second extra"][set]),
                "the extra link",
            )
        });
        chart.first_move = decision.option.as_ref().map(|option| played(state, option));
        match dual {
            Some((lattice, faces)) => self.plot_dual(&mut chart, lattice, faces, &looks, extra),
            None => {
                chart.edges.iter_mut().zip(looks).for_each(|(edge, look)| *edge = look.unwrap_or(*edge));
                chart.extra = extra;
            }
        }
        chart
    }

    /// Each link of the dual crosses its own at right angles. The dual's two ends are lines along the border.
    fn plot_dual(
        &self,
        chart: &mut Chart,
        lattice: Lattice,
        faces: &[[u32; 2]],
        looks: &[Option<Look>],
        extra: Option<Look>,
    ) {
        let mut borders: [Vec<Point>; 2] = Default::default();
        for (link, [from, to]) in lattice.links().enumerate() {
            let x = (from[1] + to[1]) as f64 / 2.0;
            let y = (from[0] + to[0]) as f64 / 2.0;
            let sides =
                if from[0] == to[0] { [(x, y - 0.5), (x, y + 0.5)] } else { [(x - 0.5, y), (x + 0.5, y)] };
            let look = looks[link].or_else(|| {
                (chart.edges[link] == Look::GONE).then(|| chart.key(BORDER, "Cut's ends and cuts"))
            });
            chart.lines.extend(look.map(|look| (sides.to_vec(), look)));
            for (face, side) in faces[link].into_iter().zip(sides).filter(|&(face, _)| face < 2) {
                borders[face as usize].push(side);
            }
        }
        let right = lattice.cols as f64 - 0.5;
        let bottom = lattice.rows as f64 - 0.5;
        // Clockwise from the end that is met first, so that neither border wraps round.
        let way = |&(x, y): &Point| {
            if y < 0.0 || x == right { x + y + 1.0 } else { 2.0 * (right + bottom + 1.0) - (x + y + 1.0) }
        };
        let start = borders[1].iter().map(way).fold(f64::MAX, f64::min);
        let onward = |point: &Point| (way(point) - start).rem_euclid(2.0 * (right + bottom + 1.0));
        borders.iter_mut().for_each(|border| border.sort_by(|a, b| onward(a).total_cmp(&onward(b))));
        if let Some((look, (&from, &to))) = extra.zip(borders[0].last().zip(borders[1].first())) {
            let round = if lattice.is_bridgit {
                vec![from, (from.0, -0.6), (to.0, -0.6), to]
            } else {
                squared(&[from, to], right, bottom)
            };
            chart.lines.push((round, look));
        }
        let look = chart.key(BORDER, "Cut's ends and cuts");
        chart.lines.extend(borders.iter().map(|border| (squared(border, right, bottom), look)));
    }
}

/// A clockwise line along the border, with the corners that it passes put in.
fn squared(points: &[Point], right: f64, bottom: f64) -> Vec<Point> {
    let corners = [(right, -0.5), (right, bottom), (-0.5, bottom), (-0.5, -0.5)];
    let side =
        |&(x, y): &Point| [y < 0.0, x == right, y == bottom].iter().position(|&here| here).unwrap_or(3);
    let mut line = Vec::from_iter(points.first().copied());
    for pair in points.windows(2) {
        let from = side(&pair[0]);
        let to = side(&pair[1]);
        line.extend((0..(to + 4 - from) % 4).map(|turn| corners[(from + turn) % 4]).chain([pair[1]]));
    }
    line
}
