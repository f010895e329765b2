//! Putting regions' models in their place.
//!
//! Only models are searched and valued. The checker's normal form does not know them, so a proof gives the map from a
//! region to its model: in each chain that leaves a large region, and once for a region that gets a value.

use super::parts::Kind;
use super::values::SMALL;
use super::{PartId, Parts, Sum};
use crate::base::Limited;
use crate::proof::Draft;
use crate::state::cells;

impl Parts {
    /// The model of a part, which may be the part itself. It never changes, and a model is its own.
    #[inline]
    pub(super) fn model(&mut self, part: PartId) -> Limited<PartId> {
        if self.models.is_none() { Ok(part) } else { self.find_model(part) }
    }

    fn find_model(&mut self, part: PartId) -> Limited<PartId> {
        let Kind::Summand { rules } = self.kind(part) else { return Ok(part) };
        let Some(labeller) = self.games[rules].labeller() else { return Ok(part) };
        if let Some(model) = self.models.as_ref().and_then(|models| models.model(part)) {
            return Ok(model);
        }
        self.meter.tick()?;
        let state = self.state(part);
        let models = self.models.as_mut().expect("a game has a labeller");
        models.choose(part, rules, state.board(), labeller)
    }

    /// The parts as a search holds them: each large region as its model. A small one gets the value of its model.
    #[inline]
    pub fn held(&mut self, mut parts: Sum) -> Limited<Sum> {
        if self.models.is_some() {
            for part in &mut parts {
                if !self.has_values || self.entropy(*part) > SMALL {
                    *part = self.find_model(*part)?;
                }
            }
        }
        Ok(parts)
    }

    /// Writes the link that takes the regions of a term, in their order, to `images`: each its model or itself. It writes
    /// nothing if none moves.
    #[inline]
    pub(super) fn relabel(&self, chain: &mut Draft, term: usize, regions: &[PartId], images: &[PartId]) {
        let Some(models) = self.models.as_ref().filter(|_| regions != images) else { return };
        let mut map = Vec::new();
        for (&region, &image) in regions.iter().zip(images) {
            let live = self.state(region).board().live();
            if image == region {
                map.extend(cells(live).map(|cell| cell as usize));
            } else {
                map.extend(models.map(region).take(live.count_ones() as usize).map(usize::from));
            }
        }
        chain.relabel(term, &map);
    }
}
