//! Sequences and their periods.

use bouton::{Error, FindSequence, Format, HeapRule, Sequence, Settings, WythoffTable};
use proptest::prelude::*;

use super::{Counters, mex, octal, rule};
use crate::support::seeded;

fn sequence(rule: &str, to: u64) -> Sequence {
    FindSequence::new(&rule.parse().unwrap(), to)
        .run(&Settings::new())
        .unwrap_or_else(|error| panic!("{rule}: {error}"))
}

fn period(rule: &str, to: u64) -> Option<(u64, u64, bool)> {
    sequence(rule, to).period().map(|period| (period.start(), period.length(), period.is_proved()))
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn values_and_periods_are_those_of_the_definition((text, rule) in rule(), to in 0..400usize) {
        let found = sequence(&text, to as u64);
        let truth = rule.values(2 * to + 20);
        assert_eq!(found.values().collect::<Vec<_>>(), truth[..=to]);
        if let Some(period) = found.period() {
            let truth = &truth[..if period.is_proved() { truth.len() } else { to + 1 }];
            let holds = |start: usize, length: usize| truth[start..].iter().zip(&truth[start + length..]).all(|(a, b)| a == b);
            let start = period.start() as usize;
            let length = period.length() as usize;
            assert!(holds(start, length) && (start == 0 || !holds(start - 1, length)));
            assert!(!(1..length).any(|shorter| holds(start, shorter)));
        }
    }
}

#[test]
fn sparse_spaces_give_the_values_of_the_definition() {
    // These have masks, odd and even, and go on long enough for runs of heaps to be guessed.
    for digits in [&[0, 5, 6][..], &[0, 1, 6], &[0, 1, 2, 7], &[0, 3, 5, 4], &[0, 1, 0, 4], &[0, 6]] {
        let (text, rule) = octal(digits.into());
        assert!(sequence(&text, 4000).values().eq(rule.values(4000)), "{text}");
    }
}

#[test]
fn published_periods() {
    let published = [
        ("kayles", 71, 12),
        ("dawsons-kayles", 53, 34),
        ("dawsons-chess", 52, 34),
        ("0.45", 498, 20),
        ("0.156", 3479, 349),
        ("0.127", 46_578, 4),
        ("0.16", 105_351, 149_459),
        ("subtraction 1,3,4", 0, 7),
    ];
    for (rule, start, length) in published {
        assert_eq!(period(rule, 1_000_000), Some((start, length, true)), "{rule}");
    }
}

#[test]
fn a_period_is_proved_only_from_its_whole_window() {
    assert_eq!(period("kayles", 166), Some((71, 12, false)));
    assert_eq!(period("kayles", 167), Some((71, 12, true)));
    // The first heaps of 0.4 are all worth 0.
    assert_eq!(period("0.4", 2), None);
    assert_eq!(period("0.4", 300), Some((54, 34, true)));
    assert_eq!(period("grundy", 3000), None);
}

#[test]
fn files() {
    let kayles = sequence("kayles", 4);
    assert_eq!(kayles.render(Format::Csv).unwrap(), "heap,value\n0,0\n1,1\n2,2\n3,3\n4,1\n");
    assert_eq!(kayles.render(Format::BFile).unwrap(), "0 0\n1 1\n2 2\n3 3\n4 1\n");
    assert_eq!(kayles.render(Format::Svg).unwrap().matches("<circle").count(), 5);
    assert!(sequence("kayles", 500).table().contains("\n  72 |  4  1  2  8  1  4  7  2  1  8  2  7\n"));
}

#[test]
fn wythoffs_table() {
    let table = WythoffTable::find(30, &Settings::new()).unwrap();
    let value =
        |game| if let Counters::Wythoff(a, b) = game { table.value(a as u64, b as u64).unwrap() } else { 0 };
    for game in (0..=30).flat_map(|a| (0..=30).map(move |b| Counters::Wythoff(a, b))) {
        assert_eq!(mex(&game.options().into_iter().map(value).collect::<Vec<_>>()), value(game));
    }
}

#[test]
fn mistakes() {
    let mistakes = [
        ("octal 0.78", "`8` is no octal digit"),
        ("octal 2.7", "only 0 or 4"),
        ("octal 77", "has no point"),
        ("octal 0.00", "allows no move"),
        ("octal", "the code is missing"),
        ("subtraction", "set is empty"),
        ("subtraction {}", "set is empty"),
        ("subtraction 0,1", "found `0`"),
        ("subtraction 1,,2", "found ``"),
        ("kayles 5", "follows the rule"),
        ("kayle", "did you mean `kayles`"),
    ];
    for (text, why) in mistakes {
        let error = text.parse::<HeapRule>().unwrap_err().to_string();
        assert!(error.contains(why), "{text}: {error}");
    }
    assert_eq!(HeapRule::sweep("octal 0.?? 4.").unwrap().len(), 64);
    let huge = |rule: &str, summary| {
        FindSequence::new(&rule.parse().unwrap(), 1 << 60).summary(summary).run(&Settings::new())
    };
    assert!(
        matches!(huge("0.6", true), Err(Error::Input(_)))
            && matches!(huge("kayles", false), Err(Error::Input(_)))
    );
    assert_eq!(huge("kayles", true).unwrap().last(), 1);
}
