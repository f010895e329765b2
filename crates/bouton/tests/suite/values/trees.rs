//! Games as bare trees, compared by the definition alone.

use std::collections::HashMap;

use crate::brute::{self, Game};

#[derive(Default)]
pub struct Trees {
    pub sides: Vec<[Vec<usize>; 2]>,
    numbers: HashMap<[Vec<usize>; 2], usize>,
    sums: HashMap<Vec<Game>, usize>,
    order: HashMap<(usize, usize), bool>,
}

impl Trees {
    pub fn tree(&mut self, mut sides: [Vec<usize>; 2]) -> usize {
        for side in &mut sides {
            side.sort_unstable();
            side.dedup();
        }
        *self.numbers.entry(sides).or_insert_with_key(|sides| {
            self.sides.push(sides.clone());
            self.sides.len() - 1
        })
    }

    pub fn of_sum(&mut self, sum: &[Game]) -> usize {
        if let Some(&tree) = self.sums.get(sum) {
            return tree;
        }
        let sides =
            [0, 1].map(|player| brute::moves(sum, player).iter().map(|next| self.of_sum(next)).collect());
        let tree = self.tree(sides);
        *self.sums.entry(sum.to_vec()).or_insert(tree)
    }

    fn number(&mut self, above: i64, below: i64) -> usize {
        let sides = match below {
            1 => [above > 0, above < 0]
                .map(|has| Vec::from_iter(has.then(|| self.number(above - above.signum(), 1)))),
            _ if above % 2 == 0 => return self.number(above / 2, below / 2),
            _ => [above - 1, above + 1].map(|above| vec![self.number(above, below)]),
        };
        self.tree(sides)
    }

    /// Reads braces with one bar each, numbers and nimbers, and nothing else.
    pub fn read(&mut self, text: &mut &str) -> usize {
        let Some(inside) = text.strip_prefix('{') else {
            let word;
            (word, *text) = text.split_at(text.find([',', '|', '}']).unwrap_or(text.len()));
            return match (word.strip_prefix('*'), word.split_once('/').unwrap_or((word, "1"))) {
                (Some(""), _) => self.of_sum(&[Game::Heap(1)]),
                (Some(size), _) => self.of_sum(&[Game::Heap(size.parse().unwrap())]),
                (_, (above, below)) => self.number(above.parse().unwrap(), below.parse().unwrap()),
            };
        };
        *text = inside;
        let sides = ['|', '}'].map(|close| {
            let mut side = Vec::new();
            while !text.starts_with(close) {
                side.push(self.read(text));
                *text = text.trim_start_matches(',');
            }
            *text = &text[1..];
            side
        });
        self.tree(sides)
    }

    pub fn at_most(&mut self, g: usize, h: usize) -> bool {
        if let Some(&holds) = self.order.get(&(g, h)) {
            return holds;
        }
        let holds = self.sides[g][0].clone().into_iter().all(|option| !self.at_most(h, option))
            && self.sides[h][1].clone().into_iter().all(|option| !self.at_most(option, g));
        *self.order.entry((g, h)).or_insert(holds)
    }

    pub fn relation(&mut self, g: usize, h: usize) -> &'static str {
        [["||", ">"], ["<", "="]][usize::from(self.at_most(g, h))][usize::from(self.at_most(h, g))]
    }

    /// Whether no option, at any depth, is dominated or reversible.
    pub fn is_canonical(&mut self, game: usize) -> bool {
        (0..2).all(|player| {
            let options = self.sides[game][player].clone();
            options.iter().all(|&option| {
                let answers = self.sides[option][1 - player].clone();
                let mut is_no_better =
                    |g, h| if player == 0 { self.at_most(g, h) } else { self.at_most(h, g) };
                options.iter().all(|&rival| rival == option || !is_no_better(option, rival))
                    && answers.into_iter().all(|answer| !is_no_better(answer, game))
                    && self.is_canonical(option)
            })
        })
    }

    pub fn height(&self, game: usize) -> usize {
        self.sides[game].iter().flatten().map(|&option| self.height(option) + 1).max().unwrap_or(0)
    }
}
