//! The question about a family, or about one long board of it.

use std::time::Duration;

use bouton::{Error, Expression, FindFamily, Format, Player, Proof, Settings, Solve, abridged};
use serde::Serialize;

use crate::replies::{Field, Replied, Reply};
use crate::request::Request;

/// The page does not wait longer than this for one member.
const TIME_FOR_EACH: Duration = Duration::from_secs(4);

/// The table shows so many members, and so many characters of a value.
const MOST_SHOWN: u64 = 40;
const LONGEST_VALUE: usize = 80;

/// It goes with the file of its proof.
#[derive(Serialize)]
struct Shown<'a> {
    title: String,
    findings: Vec<String>,
    members: Vec<Member>,
    /// In SVG.
    plot: Option<String>,
    proof: Option<&'a Proof>,
}

#[derive(Serialize)]
struct Member {
    number: u64,
    outcome: Option<String>,
    value: Option<String>,
}

impl Shown<'_> {
    fn reply(&self) -> Reply {
        Reply::with_file(self, self.proof.map_or(Vec::new(), |proof| proof.bytes().to_vec()))
    }
}

/// The result is null for any other position.
pub fn answer(request: &Request, settings: &Settings) -> Replied {
    if !FindFamily::takes(&request.position) || request.position().is_ok() {
        return long_board(request, settings);
    }
    let rules = request.rules();
    let read = |text: &str| Ok::<_, Error>(Expression::from(&rules.read(text)?));
    let question =
        FindFamily::new(&request.position).reader(&read).misere(request.misere).each(TIME_FOR_EACH);
    let question = question.values(request.view == "values");
    let family = question.run(settings).map_err(|error| Field::Position.blame(error))?;
    let member = |number| Member {
        number,
        outcome: family.letter(number),
        value: family.value(number).map(|value| abridged(value, LONGEST_VALUE)),
    };
    let shown = Shown {
        title: family.name().into(),
        findings: family.findings(),
        members: (family.from()..=family.to().min(MOST_SHOWN)).map(member).collect(),
        plot: family.render(Format::Svg).ok(),
        proof: family.proof(),
    };
    Ok(shown.reply())
}

fn long_board(request: &Request, settings: &Settings) -> Replied {
    let Some(position) = request.position().ok().filter(|position| position.is_long_board()) else {
        return Ok(Reply::of(&()));
    };
    let answer = Solve::new(&position).misere(request.misere).run(settings)?;
    let finding = |starter: Player| {
        let verdict = answer.verdict(starter)?;
        let how = verdict.winning_move().map(|played| format!(" by {}", played.name())).unwrap_or_default();
        Some(format!("If {} starts, {} wins{how}.", starter.name(), verdict.winner()?.name()))
    };
    let findings = Player::BOTH.into_iter().filter_map(finding).collect();
    Ok(Shown {
        title: position.to_string(),
        findings,
        members: Vec::new(),
        plot: None,
        proof: answer.proof(),
    }
    .reply())
}
