//! Evidence `period`, for `Mexcert/Period.lean`.
//!
//! That checker takes all heaps at once, so the tables of octal games go to it too. A long period goes to
//! `Mexcert/Period/Rare.lean`.

mod long;
mod repetition;

use crate::error::Result;
use crate::evaluation::{self, Oracle};
use crate::script::Script;
use crate::setting::{Conclusion, Setting};
use mexcheck::context::Goal;
use mexcheck::evidence::period::Period;
use mexcheck_language::arithmetic::Int;
use num_bigint::BigUint;
use std::collections::BTreeSet;

const WORK_OF_A_HEAP: u64 = 15;
/// The work of taking all heaps at once grows with the square of their number, here and in Lean.
const MOST_HEAPS: usize = 20_000;

/// Values that repeat from `start` on.
struct Sequence {
    /// Those of the heaps below the end of the first period.
    values: Vec<usize>,
    start: usize,
}

impl Sequence {
    fn period(&self) -> usize {
        self.values.len() - self.start
    }

    /// So many bits hold each value.
    fn bits(&self) -> u32 {
        let greatest = self.values.iter().copied().max().unwrap_or(0);
        usize::BITS - greatest.leading_zeros()
    }

    fn value(&self, heap: u128) -> usize {
        let start = self.start as u128;
        let place = match heap.checked_sub(start) {
            Some(beyond) => start + beyond % self.period() as u128,
            None => heap,
        };
        self.values[place as usize]
    }
}

pub fn conclude(setting: &mut Setting, goal: &Goal, evidence: &Period) -> Result<Conclusion> {
    let start = evidence.start as usize;
    let length = start + evidence.period as usize;
    let values = match &evidence.packed {
        Some(packed) => packed.unpack(length as u64, setting.context.budget)?,
        None => evidence.values.clone().unwrap_or_default(),
    };
    let values = values.into_iter().take(length).map(usize::from).collect();
    let sequence = Sequence { values, start };
    let digits = setting
        .context
        .statement
        .game
        .octal
        .clone()
        .unwrap_or_default();
    let count = 2 * length + digits.len();
    let (name, checked) = if length > MOST_HEAPS {
        long::check(setting.script, &digits, &sequence, count, evidence.rare)
    } else {
        check_at_once(setting.script, &digits, &sequence, count)
    };
    let known = oracle(setting, &name, &checked);
    if matches!(goal, Goal::FailsAt(_)) || setting.claim.free.is_empty() {
        return evaluation::conclude(setting, goal, &known);
    }

    evaluation::has_bounds(setting.claim)?;
    let classes = repetition::find(setting, &sequence, evidence.stride as usize)?;
    let (claim, params) = (setting.name, setting.params());
    let test = format!(
        "{name}.holdsTest {claim} {params} {} {} {}",
        classes.low, classes.threshold, classes.stride
    );
    let check = setting.script.check(
        &test,
        (classes.threshold - classes.low + classes.stride) as u64 * WORK_OF_A_HEAP,
    );
    Ok(Conclusion {
        statement: format!("{claim}.Holds {params}"),
        proof: format!("Period.holds {} {check}", known.sound),
        failure: None,
    })
}

/// The values of all heaps up to this one, if the game is an octal game in normal play.
pub fn of_first_heaps(setting: &mut Setting, greatest: Int) -> Option<Oracle> {
    let game = &setting.context.statement.game;
    let digits = game.octal.as_ref().filter(|_| !game.misere)?;
    let start = usize::try_from(greatest)
        .ok()
        .filter(|heap| *heap < MOST_HEAPS)?;
    let values = first_values(digits, start + 1);
    let (name, checked) = check_at_once(
        setting.script,
        digits,
        &Sequence { values, start },
        start + 1,
    );
    Some(oracle(setting, &name, &checked))
}

fn first_values(digits: &[u8], count: usize) -> Vec<usize> {
    let mut values: Vec<usize> = Vec::new();
    for heap in 0..count {
        let mut reached = BTreeSet::new();
        for (taken, digit) in digits.iter().enumerate().take(heap + 1) {
            let left = heap - taken;
            if digit & if left == 0 { 1 } else { 2 } != 0 {
                reached.insert(values[left]);
            }
            if digit & 4 != 0 {
                reached.extend((1..=left / 2).map(|part| values[part] ^ values[left - part]));
            }
        }
        let mex = reached
            .iter()
            .zip(0..)
            .take_while(|(value, place)| *value == place)
            .count();
        values.push(mex);
    }
    values
}

/// Returns the name of the evidence, and the proof that its first `count` values are right.
fn check_at_once(
    script: &mut Script,
    digits: &[u8],
    sequence: &Sequence,
    count: usize,
) -> (String, String) {
    let bits = sequence.bits();
    let packed = sequence
        .values
        .iter()
        .rev()
        .fold(BigUint::ZERO, |later, value| (later << bits) + *value);
    let name = script.define("period", "Period", |data| {
        let packed = [data.natural(packed), data.natural(bits)];
        let fields = [
            data.naturals(digits),
            data.make("Period.unpack", &packed),
            data.natural(bits),
            data.natural(sequence.start),
            data.natural(sequence.period()),
            data.natural(count),
        ];
        data.make("Period.mk", &fields)
    });
    // Each heap is visited once for each value that occurs.
    let distinct: BTreeSet<_> = sequence.values.iter().collect();
    let check = script.check(
        &format!("{name}.check"),
        (count * (distinct.len() + 2)) as u64,
    );
    (name, format!("(Period.Checked.atOnce {check})"))
}

/// What the evidence with this name establishes.
fn oracle(setting: &mut Setting, name: &str, checked: &str) -> Oracle {
    let is_octal = format!(
        "decide ({}.rules = Octal.rules {name}.digits)",
        setting.name
    );
    let is_octal = setting.script.check(&is_octal, 0);
    Oracle {
        oracle: format!("{name}.known.oracle"),
        sound: format!("(Period.sound {is_octal} {checked})"),
    }
}
