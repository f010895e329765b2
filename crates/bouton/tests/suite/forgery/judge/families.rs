//! Claims about all members of a family, judged on the first few, and claims about long boards.

use super::sums::Sums;
use crate::forgery::draft::Draft;

/// The most cells of a board, and the most counters of a heap, that are judged.
const CELLS: usize = 24;
const COUNTERS: usize = 40;

/// Whether a claim is one of these.
pub fn is_about_one(draft: &Draft, claim: &str) -> bool {
    claim.starts_with("outcomes ") || claim.starts_with("values ") || !draft.line("family").is_empty()
}

pub fn decide(sums: &mut Sums, draft: &Draft, claim: &str) -> Option<bool> {
    let position = draft.line("position");
    let mut judge = |member: &str, claim: &str| {
        let mut draft = draft.clone();
        draft.set("position", [member]);
        sums.decide(&draft, claim, None)
    };
    let mut truths = Vec::new();
    match claim.split(' ').collect::<Vec<_>>()[..] {
        ["outcomes", word, "from", from] => {
            let (first, cycle) = word.trim_end_matches(')').split_once('(').unwrap_or((word, ""));
            let letters = first.chars().chain(cycle.chars().cycle());
            for (number, letter) in (from.parse().ok()?..COUNTERS).zip(letters).filter(|&(_, it)| it != '?') {
                let Some(member) = member(position, number) else { break };
                let winner = |letters: &str| if letters.contains(letter) { "left" } else { "right" };
                truths.push(judge(&member, &format!("left starts, {} wins", winner("LN")))?);
                truths.push(judge(&member, &format!("right starts, {} wins", winner("LP")))?);
            }
        }
        ["values", "period", length, "from", start, "saltus", saltus] => {
            let length: usize = length.parse().ok()?;
            for heap in start.parse().ok()?..COUNTERS / 2 {
                let gain = format!("{position} {} - {position} {heap}", heap + length);
                truths.push(judge(&gain, &format!("value {saltus}"))?);
            }
        }
        // The published tables give every long board of up to five rows to Right.
        [_, "starts,", winner, "wins"] => {
            let (rows, cols) = position.strip_prefix("domineering ")?.split_once('x')?;
            let [rows, cols] = [rows.parse::<u64>().ok()?, cols.parse().ok()?];
            (rows.min(cols) <= 5).then_some(())?;
            truths.push(winner == if rows < cols { "right" } else { "left" });
        }
        _ => return Some(false),
    }
    (!truths.is_empty()).then(|| !truths.contains(&false))
}

/// A member of a strip, unless it is too large; or a heap under a rule.
fn member(position: &str, number: usize) -> Option<String> {
    let (name, size) = position.split_once(' ')?;
    if !size.contains('N') {
        return Some(format!("{position} {number}"));
    }
    let breadth: usize = size.trim_matches(['x', 'N']).parse().ok()?;
    (breadth * number <= CELLS).then(|| format!("{name} {}", size.replace('N', &number.to_string())))
}
