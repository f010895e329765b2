//! Games of the caller's, of which nothing is believed but their moves.

use bouton_check::{Checker, Error, Limit, OutsideGame, Player, Report};

/// A game of one number, in which Left has these moves, and Right has them too unless the name says otherwise.
struct Game(&'static str, fn(u64) -> Vec<u64>);

impl OutsideGame for Game {
    fn name(&self) -> &str {
        self.0
    }

    fn moves(&self, state: &[u64], player: Player) -> Vec<Vec<u64>> {
        let options = if player == Player::Left { self.1(state[0]) } else { Vec::new() };
        options.into_iter().map(|option| vec![option]).collect()
    }

    fn is_state(&self, numbers: &[u64]) -> bool {
        numbers.len() == 1
    }

    fn is_impartial(&self) -> bool {
        self.0 != "hers"
    }
}

const TAKE: Game = Game("take", |heap| (heap.saturating_sub(2)..heap).collect());

fn checker() -> Checker {
    let checker = Checker::new().memory(1 << 22).outside(TAKE).outside(Game("hers", TAKE.1));
    checker.outside(Game("pass", |state| vec![state])).outside(Game("grow", |state| vec![state + 1]))
}

fn proof(position: &str, claim: &str, steps: &str) -> String {
    let name = position.split(' ').nth(1).unwrap();
    let head =
        format!("bouton-proof 1\nposition {position}\nplay normal\nclaim {claim}\nruleset outside {name}");
    format!("{head}\nlemmas values mirror remote-heap packing\nsteps\n{steps}\nend\n")
}

fn check(position: &str, claim: &str, steps: &str) -> Result<Report, Error> {
    checker().check(proof(position, claim, steps).as_bytes())
}

#[track_caller]
fn rejected(checked: Result<Report, Error>, reason: &str) {
    assert!(matches!(&checked, Err(Error::Rejected(why)) if why.contains(reason)), "{checked:?}");
}

const FIRST: &str = "left starts, left wins";
const SECOND: &str = "right starts, left wins";

#[test]
fn moves_values_and_the_report() {
    let steps =
        "1 atom *\n2 value +outside#1 1 1 1\n3 atom *2\n4 value +outside#1 1 2 3\n5 prove leave 0 1 1 values";
    let report = check("outside take 2 + *", FIRST, steps).unwrap();
    assert_eq!(report.moves(), [Some("1:2->1".into())]);
    assert!(report.to_string().contains("outside take: the caller's rules"));
    rejected(check("outside take 4 + *", FIRST, steps), "illegal");
    rejected(check("outside hers 2 + *", FIRST, steps), "another value");
    rejected(check("outside take 2,2", FIRST, steps), "is no state");
    rejected(check("outside take none", FIRST, steps), "is no state");
    rejected(check("outside take 18446744073709551616", FIRST, steps), "is no state");
    rejected(check("outside take 2", SECOND, "1 prove packing"), "about other games");
}

#[test]
fn without_the_game_a_proof_is_refused_but_can_be_shown() {
    let text = proof("outside take 0", SECOND, "1 prove replies 0");
    rejected(bouton_check::check(text.as_bytes()), "`take` is not built in");
    let mut shown = Vec::new();
    bouton_check::show(text.as_bytes(), &mut shown).unwrap();
    assert_eq!(shown, text.as_bytes());
}

#[test]
fn an_impartial_game_has_only_one_set_of_moves() {
    rejected(check("outside take 1", SECOND, "1 prove replies 0"), "reply 1 has no answer");
    check("outside hers 1", SECOND, "1 prove replies 0").unwrap();
}

#[test]
fn an_end_to_play_is_seen_and_not_believed() {
    for end in ["mirror", "values"] {
        let twice =
            |name| check(&format!("outside {name} 9 - outside {name} 9"), SECOND, &format!("1 prove {end}"));
        twice("take").unwrap();
        rejected(twice("pass"), "play can go on for ever");
        assert!(matches!(twice("grow"), Err(Error::Unknown(Limit::Memory))));
    }
    let remote = |name, size| {
        check(
            &format!("outside {name} 3 + nim 100"),
            FIRST,
            &format!("1 atom *{size}\n2 prove remote 1 part"),
        )
    };
    rejected(remote("take", 5), "no accepted part");
    rejected(remote("take", 4), "remote only from 5");
    rejected(remote("pass", 5), "play can go on for ever");
}

#[test]
fn a_part_must_be_about_the_very_same_game() {
    let part = proof("outside take 0", SECOND, "1 prove replies 0");
    let top = proof("outside take 0", SECOND, "1 prove part");
    let same = checker();
    let parts = [same.check(part.as_bytes()).unwrap()];
    same.check_with_parts(top.as_bytes(), &parts).unwrap();
    let namesake = Checker::new().outside(Game("take", |_| vec![0]));
    rejected(namesake.check_with_parts(top.as_bytes(), &parts), "other rules");
}

/// Each player may take one counter. The number says who wins once they are gone, or is too large for a winner.
struct Fixed(usize);

impl OutsideGame for Fixed {
    fn name(&self) -> &str {
        "fixed"
    }

    fn moves(&self, state: &[u64], _: Player) -> Vec<Vec<u64>> {
        state.iter().filter(|&&heap| heap > 0).map(|heap| vec![heap - 1]).collect()
    }

    fn is_impartial(&self) -> bool {
        true
    }

    fn has_goal(&self) -> bool {
        true
    }

    fn winner_at_end(&self, _: &[u64], _: Player) -> Option<Player> {
        [Player::Left, Player::Right].get(self.0).copied()
    }
}

#[test]
fn a_goal_says_who_wins_where_there_is_no_move_and_nowhere_else() {
    let under = |winner, position, claim, steps| {
        Checker::new().outside(Fixed(winner)).check(proof(position, claim, steps).as_bytes())
    };
    let one = "outside fixed 1";
    let play = "1 prove move 0 0 stuck";
    under(0, one, FIRST, play).unwrap();
    rejected(under(1, one, FIRST, play), "the opponent wins");
    rejected(under(2, one, FIRST, play), "it is a draw");
    rejected(under(0, one, FIRST, "1 prove stuck"), "not stuck");
    let draw = "1 holds-second 1 -outside#1 1 1 replies 1 stuck\n2 draws move 0 0 stuck by 1";
    under(2, one, "left starts, draw", draw).unwrap();
    rejected(under(0, one, "left starts, draw", draw), "the opponent wins");
    // The players have the same moves, but not the same results.
    let turned = "1 first 1 +outside#1 1 1 move 0 0 stuck\n2 prove by 1";
    rejected(under(0, one, "right starts, right wins", turned), "another position");
    rejected(under(0, "outside fixed 1 - outside fixed 1", SECOND, "1 prove mirror"), "no sums");
    rejected(under(0, one, FIRST, "1 prove values"), "in this game with a goal");
    rejected(check("outside take 1", FIRST, play), "under normal play");
}
