//! Holding an answer to the checker's report, so that nothing is shown as checked that the checker did not say.

use bouton_check::Report;

use super::Proof;
use crate::error::{Error, quoted};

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
            agree(Some(&crate::value::Atom::nimber(nimber).to_string()), values.next())?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use crate::{Answer, Error, Player, Position, Settings, Solve};

    fn solved(text: &str) -> Answer {
        let position: Position = text.parse().unwrap();
        Solve::new(&position).all_moves(true).run(&Settings::new()).unwrap()
    }

    #[test]
    fn an_answer_that_differs_from_the_report_is_refused() {
        let changes: [fn(&mut Answer); 7] = [
            |answer| answer.position = "nim 3 5 6".into(),
            |answer| answer.misere = true,
            |answer| answer.routes = Some(1),
            |answer| answer.verdicts[0].as_mut().unwrap().winner = Some(Player::Right),
            |answer| answer.verdicts[1].as_mut().unwrap().winning_move = None,
            |answer| answer.verdicts[1].as_mut().unwrap().winning_moves.as_mut().unwrap().truncate(1),
            // Even another move that wins is not the one that was checked.
            |answer| {
                let verdict = answer.verdicts[0].as_mut().unwrap();
                verdict.winning_move = verdict.winning_moves.as_ref().unwrap().last().cloned();
            },
        ];
        let answer = solved("nim 3 5 7");
        let proof = answer.proof.clone();
        assert!(answer.clone().proved_by(proof.clone()).is_ok());
        for change in changes {
            let mut changed = answer.clone();
            change(&mut changed);
            assert!(matches!(changed.proved_by(proof.clone()), Err(Error::Rejected(_))));
        }
    }
}
