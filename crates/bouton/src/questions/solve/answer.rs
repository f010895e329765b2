//! Who wins, by which move, and the proof.

use std::time::Duration;

use serde::{Serialize, Serializer};

use super::Certificate;
use crate::files::{Format, json};
use crate::picture::Labels;
use crate::picture::panel::Panel;
use crate::picture::terminal::slanted;
use crate::position::{Move, Position};
use crate::proof;
use crate::proof::{Proof, Statement};
use bouton_core::base::{Error, Outcome, Player};
use bouton_core::diagram::Diagram;
use bouton_core::game::Claim;

/// The answer to [`Solve`](crate::questions::solve::Solve).
#[derive(Clone, Debug)]
pub struct Answer {
    pub(crate) position: String,
    /// The same position, for drawing.
    pub(crate) subject: Position,
    pub(crate) misere: bool,
    pub(crate) verdicts: [Option<Verdict>; 2],
    pub(crate) routes: Option<usize>,
    pub(crate) proof: Option<Proof>,
    pub(crate) nodes: u64,
    pub(crate) time: Duration,
    pub(crate) resumed: Option<(u64, u64)>,
}

/// What happens when one player starts.
#[derive(Clone, Debug)]
pub struct Verdict {
    /// None for a draw.
    pub(crate) winner: Option<Player>,
    /// The starter's winning move, or in a draw one that keeps the draw.
    pub(crate) winning_move: Option<Move>,
    pub(crate) winning_moves: Option<Vec<Move>>,
    /// The moves that win or draw, if all moves were asked for and the game can be drawn.
    pub(crate) holding_moves: Option<Vec<Move>>,
    pub(crate) certificate: Option<Certificate>,
}

impl Answer {
    /// The formats that [`render`](Self::render) writes.
    pub const FORMATS: &[Format] = &[Format::Svg, Format::Tikz, Format::Tex, Format::Dot, Format::Sgf];

    /// An answer that is not yet checked or timed.
    pub(crate) fn new(subject: &Position, misere: bool, verdicts: [Option<Verdict>; 2]) -> Answer {
        let position = subject.to_string();
        let subject = subject.clone();
        Answer {
            position,
            subject,
            misere,
            verdicts,
            proof: None,
            nodes: 0,
            time: Duration::ZERO,
            resumed: None,
            routes: None,
        }
    }

    /// The outcome class, if both starters were solved and neither play is drawn.
    pub fn outcome(&self) -> Option<Outcome> {
        Some(Outcome::of(self.verdict(Player::Left)?.winner?, self.verdict(Player::Right)?.winner?))
    }

    /// The verdict for one starter, if it was asked for.
    pub fn verdict(&self, starter: Player) -> Option<&Verdict> {
        self.verdicts[starter as usize].as_ref()
    }

    /// In the point game on a graph, the most routes between the ends that share no contested point, unless claimed
    /// points join them already.
    pub fn routes(&self) -> Option<usize> {
        self.routes
    }

    /// A board of hexagons as text, with `*` on each of the starter's winning moves, if they were asked for.
    pub fn map(&self, starter: Player) -> Option<String> {
        let moves = self.verdict(starter)?.winning_moves()?;
        let Diagram::Hexagons(grid, marks, _) = self.subject.lone_diagram()? else { return None };
        Some(slanted(grid, &marks, &super::picture::spots(moves)))
    }

    /// The position as a [panel](crate::panel) that shows the winner's certificate, if the verdict has one.
    pub fn panel(&self, starter: Player) -> Option<Panel> {
        let certificate = self.verdict(starter)?.certificate()?;
        Some(Panel::of(&self.subject.terms, certificate.chart(true)))
    }

    /// The checked proof. Without one, the answer rests on the solver's word.
    pub fn proof(&self) -> Option<&Proof> {
        self.proof.as_ref()
    }

    /// How many positions were searched.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// How long solving, writing the proof and checking it took together.
    pub fn time(&self) -> Duration {
        self.time
    }

    /// If there was a checkpoint: how many finished parts it supplied, and how many it held that were damaged.
    pub fn resumed(&self) -> Option<(u64, u64)> {
        self.resumed
    }

    /// Whether it is about misère play, because that was asked for or because the rules say so.
    pub fn is_misere(&self) -> bool {
        self.misere
    }

    pub(crate) fn play(&self) -> &'static str {
        if self.misere { "misere" } else { "normal" }
    }

    /// The operations, such as `OrdinalSum`, whose results the position holds. They enter the proof unchecked.
    pub fn unchecked_operations(&self) -> &[&str] {
        self.subject.unchecked_operations()
    }

    /// All that the answer says, in the order of its proof's claims.
    pub(crate) fn statements(&self) -> Vec<Statement> {
        let mut statements = Vec::new();
        for starter in Player::BOTH {
            let Some(verdict) = self.verdict(starter) else { continue };
            let played = verdict.winning_move.as_ref().map(|played| played.name().into());
            statements.push(Statement { claim: verdict.claim(starter).to_string(), played });
            statements
                .extend(verdict.claims_on_moves(starter).map(|claim| Statement::new(claim.to_string())));
        }
        statements.extend(self.routes.map(|routes| Statement::new(format!("routes {routes}"))));
        statements
    }

    /// Gives the answer its proof, unless it says anything that the checker did not report.
    pub(crate) fn proved_by(self, proof: Option<Proof>) -> Result<Answer, Error> {
        if let Some(proof) = &proof {
            proof::confirm(proof.report(), &self.position, self.play(), &self.statements())?;
        }
        Ok(Answer { proof, ..self })
    }

    /// The last fields of an answer that rests on this one.
    pub(crate) fn grounds(&self) -> Grounds<'_> {
        Grounds {
            seconds: self.time.as_secs_f64(),
            unchecked_operations: self.unchecked_operations(),
            proof: self.proof(),
        }
    }

    /// Holds a verdict that was found another way to this one.
    pub(crate) fn confirm(&self, starter: Player, winner: Option<Player>) -> Result<(), Error> {
        match self.verdict(starter) {
            Some(verdict) if verdict.winner == winner => Ok(()),
            _ => Err(Error::Rejected(format!(
                "two ways of solving disagree on who wins when {starter} starts"
            ))),
        }
    }

    /// A picture of the position and of how it is won, as the text of a file. Hex also has its winning lines as SGF.
    pub fn render(&self, format: Format) -> Result<String, Error> {
        super::picture::render(self, format, Labels::new())
    }

    /// The answer as one JSON object.
    pub fn to_json(&self) -> String {
        json::text(self)
    }
}

impl Verdict {
    pub(crate) fn new(winner: Option<Player>, winning_move: Option<Move>) -> Verdict {
        Verdict { winner, winning_move, winning_moves: None, holding_moves: None, certificate: None }
    }

    pub(crate) fn claim(&self, starter: Player) -> Claim {
        self.winner.map_or(Claim::Draw { starter }, |winner| Claim::Wins { starter, winner })
    }

    /// The claims about all her moves, if it makes any.
    pub(crate) fn claims_on_moves(&self, starter: Player) -> impl Iterator<Item = Claim> + use<> {
        let names = |moves: &Vec<Move>| moves.iter().map(|played| played.name().into()).collect();
        let winning =
            self.winning_moves.as_ref().map(|moves| Claim::WinningMoves { starter, names: names(moves) });
        let holding =
            self.holding_moves.as_ref().map(|moves| Claim::HoldingMoves { starter, names: names(moves) });
        winning.into_iter().chain(holding)
    }

    /// Who wins; none for a draw, in which neither player can force a win.
    pub fn winner(&self) -> Option<Player> {
        self.winner
    }

    /// A winning first move; none if the starter does not win, has won already, or wins under misère play by having no move.
    pub fn winning_move(&self) -> Option<&Move> {
        self.winning_move.as_ref().filter(|_| self.winner.is_some())
    }

    /// In a draw, a first move that does not lose.
    pub fn drawing_move(&self) -> Option<&Move> {
        self.winning_move.as_ref().filter(|_| self.winner.is_none())
    }

    /// The winner's trees, forests or matching, if the proof rests on them.
    pub fn certificate(&self) -> Option<&Certificate> {
        self.certificate.as_ref()
    }

    /// Every winning first move, if they were asked for.
    pub fn winning_moves(&self) -> Option<&[Move]> {
        self.winning_moves.as_deref()
    }

    /// Every first move after which the game is a draw, if all moves were asked for and the game can be drawn.
    pub fn drawing_moves(&self) -> Option<Vec<&Move>> {
        let winning = self.winning_moves()?;
        let draws = |played: &&Move| winning.iter().all(|won| won.name() != played.name());
        Some(self.holding_moves.as_ref()?.iter().filter(draws).collect())
    }
}

#[derive(Serialize)]
struct AnswerJson<'a> {
    position: &'a str,
    play: &'a str,
    outcome: Option<Outcome>,
    #[serde(skip_serializing_if = "Option::is_none")]
    left_first: Option<&'a Verdict>,
    #[serde(skip_serializing_if = "Option::is_none")]
    right_first: Option<&'a Verdict>,
    #[serde(skip_serializing_if = "Option::is_none")]
    routes: Option<Option<usize>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    checkpoint: Option<CheckpointJson>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    read: &'a [String],
    nodes: u64,
    #[serde(flatten)]
    grounds: Grounds<'a>,
}

#[derive(Serialize)]
struct CheckpointJson {
    resumed: u64,
    damaged: u64,
}

/// The time, what the proof takes as given, and the proof.
#[derive(Serialize)]
pub(crate) struct Grounds<'a> {
    seconds: f64,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    unchecked_operations: &'a [&'a str],
    proof: Option<&'a Proof>,
}

#[derive(Serialize)]
struct VerdictJson<'a> {
    winner: &'a str,
    #[serde(rename = "move")]
    winning_move: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    drawing_move: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    winning_moves: Option<Vec<&'a str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    drawing_moves: Option<Vec<&'a str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    certificate: Option<&'a Certificate>,
}

impl Serialize for Answer {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let has_routes = self.subject.goal().is_some_and(|(goal, _)| goal.has_routes());
        let json = AnswerJson {
            position: &self.position,
            play: self.play(),
            outcome: self.outcome(),
            left_first: self.verdict(Player::Left),
            right_first: self.verdict(Player::Right),
            routes: has_routes.then_some(self.routes),
            checkpoint: self.resumed.map(|(resumed, damaged)| CheckpointJson { resumed, damaged }),
            read: &self.subject.readings,
            nodes: self.nodes,
            grounds: self.grounds(),
        };
        json.serialize(serializer)
    }
}

impl Serialize for Verdict {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let json = VerdictJson {
            winner: Player::or_draw(self.winner),
            winning_move: self.winning_move().map(Move::name),
            drawing_move: self.drawing_move().map(Move::name),
            winning_moves: self.winning_moves().map(|moves| moves.iter().map(Move::name).collect()),
            drawing_moves: self.drawing_moves().map(|moves| moves.into_iter().map(Move::name).collect()),
            certificate: self.certificate(),
        };
        json.serialize(serializer)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::questions::solve::Solve;
    use bouton_core::base::Settings;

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
