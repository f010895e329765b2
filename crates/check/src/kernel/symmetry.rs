//! Symmetries of a ruleset.
//!
//! A map reflects the board and permutes the symbols. If it takes each player's rules onto that player's
//! rules, a board and its image are the same game. If it takes them onto the other player's, the image is the
//! negative. Either is an isomorphism of game graphs, so it holds under misère play and where play repeats.

use super::{board::Board, rules::Rewrite};
use crate::Checked;
use crate::syntax::excerpt;

const MOST_MAPS: usize = 64;

#[derive(Clone, Debug)]
pub struct Map {
    /// An index into `reflections`.
    reflection: usize,
    /// The new code of each code, unless all stay.
    codes: Option<[u8; 16]>,
    negates: bool,
}

/// The board under each reflection: bit 2 of the index transposes, and then bit 0 flips the rows and bit 1
/// the columns.
pub fn reflections(board: &Board) -> [Board; 8] {
    let ([a, b, c, d], [e, f, g, h]) = (flips(board), flips(&board.transposed()));
    [a, b, c, d, e, f, g, h]
}

fn flips(board: &Board) -> [Board; 4] {
    let flipped = board.upside_down();
    [*board, flipped, flipped.half_turned(), board.half_turned()]
}

impl Map {
    /// Whether the map exchanges the players' rules and undoes itself. Reflections 5 and 6 are quarter turns.
    pub fn is_negating_involution(&self) -> bool {
        let undone = |codes: [u8; 16]| {
            (0..16).all(|code| codes[code] == 0 || usize::from(codes[usize::from(codes[code])]) == code)
        };
        self.negates && !matches!(self.reflection, 5 | 6) && self.codes.is_none_or(undone)
    }

    fn image(&self, reflections: &[Board; 8], symbols: usize) -> Board {
        self.recoloured(&reflections[self.reflection], symbols)
    }

    #[inline]
    fn recoloured(&self, board: &Board, symbols: usize) -> Board {
        let Some(codes) = &self.codes else { return *board };
        let mut image = *board;
        for (code, &new) in (1..).zip(&codes[1..=symbols]) {
            image.put(board.holding(code), new);
        }
        image
    }
}

impl Rewrite {
    /// Verifies and adds a map, written as the images of the symbols and then its other effects.
    pub fn add_map(&mut self, text: &str) -> Checked {
        ensure!(self.maps.len() < MOST_MAPS, "more than {MOST_MAPS} maps");
        let mut words = text.split(' ');
        let images = words.next().unwrap_or_default().as_bytes();
        let permutes =
            images.len() == self.symbols.live.len() && self.symbols.live.iter().all(|s| images.contains(s));
        ensure!(permutes, "the map {} does not permute the symbols", excerpt(text));
        let codes =
            std::array::from_fn(|code| images.get(code.wrapping_sub(1)).map_or(0, |&s| self.symbols.code(s)));
        let mut map =
            Map { reflection: 0, codes: (images != self.symbols.live).then_some(codes), negates: false };
        for word in words {
            match word {
                "flip-rows" => map.reflection |= 1,
                "flip-columns" => map.reflection |= 2,
                "transpose" => map.reflection |= 4,
                "negates" => map.negates = true,
                _ => return Err(format!("a map cannot {}", excerpt(word))),
            }
        }
        // The map is one-to-one, and takes each finite set of rules into the target set. So the sets are of
        // one size, and it takes each onto its target.
        let image = |board| map.image(&reflections(board), self.symbols.live.len());
        for (player, rules) in self.rules.iter().enumerate() {
            let targets = &self.rules[player ^ usize::from(map.negates)];
            for rule in rules {
                let sides = (image(&rule.from), image(&rule.to));
                let kept = targets.iter().any(|target| (target.from, target.to) == sides);
                ensure!(kept, "the map {} is no symmetry of the rules", excerpt(text));
            }
        }
        self.maps.push(map);
        Ok(())
    }

    pub fn image(&self, map: &Map, board: &Board) -> Board {
        map.image(&reflections(board), self.symbols.live.len())
    }

    /// The least image of a region, and the sign that makes it the same game: 0 if either will do.
    pub fn least_image(&self, region: &Board) -> (Board, i8) {
        // Boards are ordered by their sizes first, so a wide one gains nothing by being transposed.
        let wide = region.rows < region.cols;
        let upright = flips(region);
        let turned =
            (!wide && self.maps.iter().any(|map| map.reflection >= 4)).then(|| flips(&region.transposed()));
        let (mut least, mut sign) = (*region, 1);
        for map in &self.maps {
            let Some(flips) = (if map.reflection < 4 { Some(&upright) } else { turned.as_ref() }) else {
                continue;
            };
            let image = map.recoloured(&flips[map.reflection % 4], self.symbols.live.len());
            let its_sign = if map.negates { -1 } else { 1 };
            let order = image.cmp(&least);
            if order.is_lt() {
                (least, sign) = (image, its_sign);
            } else if order.is_eq() && its_sign != sign {
                sign = 0;
            }
        }
        (least, sign)
    }
}
