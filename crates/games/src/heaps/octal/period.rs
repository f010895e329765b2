//! Finding where a table of nim values repeats, and whether it is long enough to prove that.

use super::rule::HeapRule;

/// A repetition is reported as observed only if at least so many values come again.
const FEWEST_REPEATED: usize = 8;

/// The way in which a sequence repeats: heap n + `length` has the value of heap n, from n = `start` on.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Period {
    #[doc(hidden)]
    pub start: usize,
    #[doc(hidden)]
    pub length: usize,
    #[doc(hidden)]
    pub proved: bool,
}

impl Period {
    /// The least heap from which it holds.
    pub fn start(&self) -> u64 {
        self.start as u64
    }

    /// The least period.
    pub fn length(&self) -> u64 {
        self.length as u64
    }

    /// Whether it holds for all heaps. If not, it was only observed at the end of those that were worked out.
    pub fn is_proved(&self) -> bool {
        self.proved
    }

    /// The value of a heap in a table, or beyond it by its period.
    #[doc(hidden)]
    pub fn look_up(period: Option<Period>, values: &[u16], heap: usize) -> u16 {
        match period.filter(|_| heap >= values.len()) {
            Some(Period { start, length, .. }) => values[start + (heap - start) % length],
            None => values[heap],
        }
    }

    /// How many values prove it, by the checker's lemma `periodicity`.
    #[doc(hidden)]
    pub fn window(&self, rule: &HeapRule) -> usize {
        let once = self.start.max(1) + self.length;
        let again = if rule.can_split() { once } else { 0 } + if rule.unequal { self.length } else { 0 };
        once + again + rule.most_taken()
    }

    /// Whether it is worth reporting: it is seen twice over, and fills the last quarter of the table.
    #[doc(hidden)]
    pub fn is_evident(&self, heaps: usize) -> bool {
        let tail = heaps - self.start;
        self.proved || tail - self.length >= self.length.max(FEWEST_REPEATED) && 4 * tail >= heaps
    }

    /// The least shift under which the most of the last values come again, by the Z algorithm run backwards.
    #[doc(hidden)]
    pub fn of(values: &[u16], rule: &HeapRule) -> Period {
        let count = values.len();
        let back = |steps: usize| values[count - 1 - steps];
        let mut matches = vec![0u32];
        let mut known = 0..0;
        let mut best = (1, 0);
        for shift in 1..if rule.can_split() { count / 2 + 1 } else { count } {
            let mut run = if shift < known.end {
                (known.end - shift).min(matches[shift - known.start] as usize)
            } else {
                0
            };
            while shift + run < count && back(run) == back(shift + run) {
                run += 1;
            }
            matches.push(run as u32);
            if shift + run > known.end {
                known = shift..shift + run;
            }
            if run > best.1 {
                best = (shift, run);
            }
            // No later shift can match more: there is no room, or by Fine and Wilf this one would too.
            if count - shift <= best.1 || run >= shift && 2 * run >= count {
                break;
            }
        }
        let period = Period { start: count - best.0 - best.1, length: best.0, proved: false };
        Period { proved: period.window(rule) <= count, ..period }
    }
}
