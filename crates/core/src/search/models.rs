//! Regions up to isomorphism. Of those that have one shape, the first that is met is the *model* of them all.

use smallvec::SmallVec;

use super::PartId;
use crate::base::store::{Records, Word, Words};
use crate::base::{Budget, Limited};
use crate::game::{Head, Labeller, Labelling};
use crate::state::{Board, MOST_CELLS};

/// Labelling a region costs several times as much as listing it, and in most graphs large regions are seldom isomorphic.
/// So a thread labels this many regions of each size, and more only for each that proves to have a model.
const FIRST_CREDIT: u32 = 2000;
const CREDIT_FOR_A_MATCH: u32 = 8;

pub(super) struct Models {
    /// Under the number of a region's record: the model of what that holds, and the place of the map to it, or 0.
    of_region: Records<2>,
    /// Under a game's place and the key of a labelling: the model that has this key, and the place of its cells.
    of_shape: Records<2>,
    /// Lists of cells, four to a word.
    cell_lists: Words,
    credit: [u32; MOST_CELLS + 1],
}

impl Models {
    /// None unless some game has a labeller.
    pub(super) fn new(head: &Head, budget: &Budget) -> Limited<Option<Box<Models>>> {
        if head.games.iter().all(|rules| rules.labeller().is_none()) {
            return Ok(None);
        }
        Ok(Some(Box::new(Models {
            of_region: Records::new(budget)?,
            of_shape: Records::new(budget)?,
            cell_lists: Words::new(budget),
            credit: [FIRST_CREDIT; _],
        })))
    }

    pub(super) fn share(&self) -> Box<Models> {
        Box::new(Models {
            of_region: self.of_region.share(),
            of_shape: self.of_shape.share(),
            cell_lists: self.cell_lists.share(),
            credit: self.credit,
        })
    }

    /// The model of a region, once it is chosen.
    pub(super) fn model(&self, region: PartId) -> Option<PartId> {
        let record = self.of_region.find(&[region.0.record()])?;
        Some(self.model_in(record, region))
    }

    fn model_in(&self, record: u32, region: PartId) -> PartId {
        PartId(self.of_region.fields(record)[0].get().into()).negated_if(region.is_negated())
    }

    /// The image of each live cell of a region that has another for its model. The caller knows where they end.
    pub(super) fn map(&self, region: PartId) -> impl Iterator<Item = u8> {
        let record = self.of_region.find(&[region.0.record()]).expect("its model has been chosen");
        self.kept(self.of_region.fields(record)[1].get())
    }

    /// Chooses the model of a region of the game at a place in the head, unless another thread has just done so.
    pub(super) fn choose(
        &mut self,
        region: PartId,
        rules: usize,
        board: &Board,
        labeller: &dyn Labeller,
    ) -> Limited<PartId> {
        let positive = region.negated_if(region.is_negated());
        let credit = &mut self.credit[board.live().count_ones() as usize];
        let (model, map) = if *credit > 0 {
            *credit -= 1;
            self.by_shape(positive, rules, labeller.label(board))?
        } else {
            (positive, 0)
        };
        let record = self.of_region.add(&[region.0.record()], [model.into(), map])?;
        Ok(self.model_in(record, region))
    }

    /// The model of a region that is not negated, and the place of the map to it.
    fn by_shape(&mut self, region: PartId, rules: usize, labelling: Labelling) -> Limited<(PartId, u32)> {
        let Labelling { mut key, cells, negated } = labelling;
        key.push(rules as u32);
        let shape = match self.of_shape.find(&key) {
            Some(shape) => shape,
            None => {
                let place = self.keep(&cells)?;
                self.of_shape.add(&key, [region.negated_if(negated).into(), place])?
            }
        };
        let [model, place] = self.of_shape.fields(shape).each_ref().map(Word::get);
        let model = PartId(model.into());
        if model.0.record() == region.0.record() {
            return Ok((region, 0));
        }
        self.credit[cells.len()] = self.credit[cells.len()].saturating_add(CREDIT_FOR_A_MATCH);
        let mut pairs: Vec<(u8, u8)> = cells.into_iter().zip(self.kept(place)).collect();
        pairs.sort_unstable();
        let images: Vec<u8> = pairs.into_iter().map(|(_, image)| image).collect();
        Ok((model.negated_if(negated), self.keep(&images)?))
    }

    fn keep(&mut self, cells: &[u8]) -> Limited<u32> {
        let pack = |four: &[u8]| four.iter().rev().fold(0, |word, &cell| word << 8 | u32::from(cell));
        let words: SmallVec<[u32; MOST_CELLS / 4]> = cells.chunks(4).map(pack).collect();
        self.cell_lists.keep(&words)
    }

    /// The cells from a place on. The caller knows where they end.
    fn kept(&self, place: u32) -> impl Iterator<Item = u8> {
        self.cell_lists.from(place).iter().flat_map(|word| word.get().to_le_bytes())
    }
}
