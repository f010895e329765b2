//! The questions about an impartial position under misère play.

use bouton::{EvaluateMisere, FindQuotient, Finding, Settings};

use crate::replies::{Replied, Reply};
use crate::request::Request;

/// The largest monoid that is tried, so that an infinite quotient soon gives its first part.
const MOST_ORDER: usize = 2000;

fn with_proof(found: &impl Finding) -> Reply {
    Reply::with_file(found, found.proof().map(|proof| proof.bytes().to_vec()).unwrap_or_default())
}

pub fn value(request: &Request, settings: &Settings) -> Replied {
    Ok(with_proof(&EvaluateMisere::new(&request.position()?).run(settings)?))
}

pub fn quotient(request: &Request, settings: &Settings) -> Replied {
    Ok(with_proof(&FindQuotient::of_game(request.position()?).max_order(MOST_ORDER).run(settings)?))
}
