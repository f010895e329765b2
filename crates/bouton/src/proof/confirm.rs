//! Holding an answer to the checker's report, so that nothing is shown as checked that the checker did not say.

use bouton_check::Report;

use super::Proof;
use bouton_core::base::{Error, quoted};

/// Something that an answer states, in the words of a claim, and the first move that it names.
pub(crate) struct Statement {
    pub claim: String,
    pub played: Option<String>,
}

impl Statement {
    pub fn new(claim: String) -> Statement {
        Statement { claim, played: None }
    }
}

/// Fails unless the answer and the checker say the same of one thing.
pub(crate) fn agree(shown: Option<&str>, reported: Option<&str>) -> Result<(), Error> {
    if shown == reported {
        return Ok(());
    }
    let [shown, reported] = [shown, reported].map(|text| text.map_or("nothing".into(), quoted));
    Err(Error::Rejected(format!("the answer says {shown} where the checker reports {reported}")))
}

/// Fails unless the report is about this game, and its last claims are these, with these moves.
pub(crate) fn confirm(
    report: &Report,
    position: &str,
    play: &str,
    statements: &[Statement],
) -> Result<(), Error> {
    agree(Some(position), Some(report.position()))?;
    agree(Some(play), Some(report.play()))?;
    let first = report.claims().len().saturating_sub(statements.len());
    for (index, statement) in (first..).zip(statements) {
        agree(Some(&statement.claim), report.claims().get(index).map(String::as_str))?;
        agree(statement.played.as_deref(), report.moves()[index].as_deref())?;
    }
    Ok(())
}

impl Proof {
    /// Fails unless the claims about values are, in order, of these nim values.
    pub(crate) fn confirm_nimbers(&self, nimbers: impl IntoIterator<Item = u64>) -> Result<(), Error> {
        let values = self.report.claims().iter().filter_map(|claim| claim.strip_prefix("value "));
        let mut values = values.filter_map(|rest| rest.split(' ').next());
        for nimber in nimbers {
            agree(Some(&bouton_core::value::Atom::nimber(nimber).to_string()), values.next())?;
        }
        Ok(())
    }
}
