//! Symmetries of a ruleset.
//!
//! A map reflects the board and permutes the symbols. If it takes each player's rules onto that player's
//! rules, a board and its image are the same game. If it takes them onto the other player's, the image is the
//! negative. Either is an isomorphism of game graphs, so it holds under misère play and where play repeats.

use super::rule::Rule;
use crate::error::Checked;
use crate::meaning::board::Board;
use crate::meaning::regions::Region;
use crate::meaning::symbols::Symbols;
use crate::text::excerpt;

pub const MOST_MAPS: usize = 64;

pub struct Map {
    /// An index into `Board::reflections`.
    reflection: usize,
    /// The new code of each code from 1, unless all stay.
    codes: Option<Vec<u8>>,
    pub negates: bool,
}

impl Map {
    /// Reads the images of the symbols and then the other effects.
    pub fn read(text: &str, symbols: &Symbols) -> Checked<Map> {
        let mut words = text.split(' ');
        let images = words.next().unwrap_or_default().as_bytes();
        let permutes = images.len() == symbols.live.len() && symbols.live.iter().all(|s| images.contains(s));
        ensure!(permutes, "the map {} does not permute the symbols", excerpt(text));
        let codes = images.iter().map(|&symbol| symbols.code(symbol)).collect();
        let mut map = Map { reflection: 0, codes: (images != symbols.live).then_some(codes), negates: false };
        for word in words {
            match word {
                "flip-rows" => map.reflection |= 1,
                "flip-columns" => map.reflection |= 2,
                "transpose" => map.reflection |= 4,
                "negates" => map.negates = true,
                _ => reject!("a map cannot {}", excerpt(word)),
            }
        }
        Ok(map)
    }

    /// Reads a map, and verifies that it is a symmetry of rewrite rules.
    pub fn verified(text: &str, symbols: &Symbols, rules: &[Vec<Rule>; 2]) -> Checked<Map> {
        let map = Map::read(text, symbols)?;
        // The map is one-to-one, and takes each finite set of rules into the target set. So the sets are of
        // one size, and it takes each onto its target.
        for (player, own) in rules.iter().enumerate() {
            let targets = &rules[player ^ usize::from(map.negates)];
            for rule in own {
                let from = map.image(&rule.from);
                let to = map.image(&rule.to);
                let is_kept = targets.iter().any(|target| target.from == from && target.to == to);
                ensure!(is_kept, "the map {} is no symmetry of the rules", excerpt(text));
            }
        }
        Ok(map)
    }

    /// Whether the map exchanges the players' rules and undoes itself. Reflections 5 and 6 are quarter turns.
    pub fn is_negating_involution(&self) -> bool {
        let undone =
            |codes: &Vec<u8>| (1..).zip(codes).all(|(code, &image)| codes[usize::from(image) - 1] == code);
        self.negates && !matches!(self.reflection, 5 | 6) && self.codes.as_ref().is_none_or(undone)
    }

    pub fn image(&self, board: &Board) -> Board {
        let turned = if self.reflection < 4 { *board } else { board.transposed() };
        self.recoloured(&if self.reflection.is_multiple_of(4) {
            turned
        } else {
            turned.flips()[self.reflection % 4]
        })
    }

    /// The image of a code other than 0.
    pub fn code(&self, code: u8) -> u8 {
        self.codes.as_ref().map_or(code, |codes| codes[usize::from(code) - 1])
    }

    #[inline]
    fn recoloured(&self, board: &Board) -> Board {
        let Some(codes) = &self.codes else { return *board };
        let mut image = *board;
        for (code, &new) in (1..).zip(codes) {
            image.put(board.holding(code), new);
        }
        image
    }
}

/// The least of a cropped region and its images.
pub fn least_image(maps: &[Map], region: &Board) -> Region {
    // Boards are ordered by their sizes first, so a wide one gains nothing by being transposed.
    let may_turn = region.rows >= region.cols && maps.iter().any(|map| map.reflection >= 4);
    let upright = region.flips();
    let turned = may_turn.then(|| region.transposed().flips());
    let mut least = *region;
    let mut sign = 1;
    for map in maps {
        let flips = match &turned {
            _ if map.reflection < 4 => &upright,
            Some(turned) => turned,
            None => continue,
        };
        let image = map.recoloured(&flips[map.reflection % 4]);
        let its_sign = if map.negates { -1 } else { 1 };
        let order = image.cmp(&least);
        if order.is_lt() {
            least = image;
            sign = its_sign;
        } else if order.is_eq() && its_sign != sign {
            sign = 0;
        }
    }
    (least, sign)
}
