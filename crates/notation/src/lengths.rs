//! Small values of the parameters, at which a file can be read although the lengths of its lists are open.

use crate::excerpt::Excerpt;
use crate::fault::{Diagnostic, Fault, Result};
use crate::print::show_values;
use mexcheck_language::arithmetic::Int;
use mexcheck_language::budget::{Budget, Limits};
use mexcheck_language::error::{Error, StatementError};
use mexcheck_language::evaluate::Evaluator;
use mexcheck_language::meaning::Outline;
use mexcheck_language::tree::{Condition, Var};
use mexcheck_language::walk::Walk;
use std::collections::BTreeSet;

/// Each parameter is given the first few values, up to this one, that its condition admits.
const LARGEST_VALUE: Int = 1000;
const VALUES_OF_EACH: usize = 12;
const MAX_SETTINGS: usize = 2000;
const WORK: u64 = 1_000_000;

/// Parameters, by name, with their values.
pub(crate) type Setting = Vec<(String, Int)>;

/// The setting with the shortest lists that have an entry, if one can be found. It is an error if some admitted setting
/// among those tried makes a length negative or undefined.
pub(crate) fn small_setting(outline: &Outline, text: &Excerpt) -> Result<Option<Setting>> {
    let params = params_that_matter(outline);
    if params.is_empty() {
        return Ok(Some(Setting::new()));
    }
    let mut best = None;
    let admitted = values(&params, true);
    // A file that admits only large values still has its names and sorts looked at.
    let is_admitted = !admitted.is_empty();
    let tried = if is_admitted {
        admitted
    } else {
        values(&params, false)
    };

    let budget = budget();
    let mut evaluator = Evaluator::new(&budget);
    for values in tried {
        let mut setting = Setting::new();
        for (param, value) in params.iter().zip(values) {
            evaluator.set(param.var, value);
            setting.push((outline.scope.name(param.var).into(), value));
        }
        match entries(outline, &mut evaluator) {
            Ok(entries) => {
                let rank = (entries == 0, entries);
                if best.as_ref().is_none_or(|(least, _)| rank < *least) {
                    best = Some((rank, setting));
                }
            }
            Err(error) if is_admitted && !error.fault().is_limit() => {
                return Err(no_length(&error, setting, text));
            }
            Err(_) => {}
        }
    }
    Ok(best.map(|(_, setting)| setting))
}

fn no_length(error: &Error, setting: Setting, text: &Excerpt) -> Diagnostic {
    Diagnostic {
        fault: Fault::NoLength {
            fault: Box::new(error.fault().clone()),
            setting: show_values(setting, ", "),
        },
        place: text.place_of(error.span()),
    }
}

fn budget() -> Budget {
    let mut limits = Limits::default();
    limits.work = WORK;
    Budget::new(limits)
}

struct Param<'o> {
    var: Var,
    condition: &'o Condition,
}

/// Those that a length mentions, and those that their conditions tie them to.
fn params_that_matter(outline: &Outline) -> Vec<Param<'_>> {
    let mut params = Vec::new();
    // Each parameter with those in its condition.
    let mut ties: Vec<BTreeSet<Var>> = Vec::new();
    let mut matter = BTreeSet::new();
    for (&var, condition) in outline.params.iter().zip(&outline.param_conditions) {
        params.push(Param { var, condition });
        let others = outline.params.iter().copied();
        ties.push(
            others
                .filter(|other| *other == var || condition.mentions(&[*other]))
                .collect(),
        );
        if outline.lengths.iter().any(|length| length.mentions(&[var])) {
            matter.insert(var);
        }
    }
    while let Some(index) = ties.iter().position(|tied| !tied.is_disjoint(&matter)) {
        matter.append(&mut ties.swap_remove(index));
    }
    params.retain(|param| matter.contains(&param.var));
    params
}

/// Some small values of the parameters, with or without regard to their conditions.
fn values(params: &[Param], must_be_admitted: bool) -> Vec<Vec<Int>> {
    let budget = budget();
    let mut evaluator = Evaluator::new(&budget);
    let vars: Vec<Var> = params.iter().map(|param| param.var).collect();
    let mut so_far = vec![Vec::new()];
    for (index, param) in params.iter().enumerate() {
        let mut longer = Vec::new();
        for earlier in so_far {
            evaluator.set_all(&vars[..index], &earlier);
            let admitted = (0..=LARGEST_VALUE).filter(|value| {
                evaluator.set(param.var, *value);
                !must_be_admitted || evaluator.holds(param.condition).unwrap_or(false)
            });
            for value in admitted.take(VALUES_OF_EACH) {
                longer.push([&earlier[..], &[value]].concat());
            }
            if longer.len() >= MAX_SETTINGS || budget.spent() >= WORK {
                break;
            }
        }
        so_far = longer;
    }
    so_far
}

/// How many entries all the lists of a position have together.
fn entries(outline: &Outline, evaluator: &mut Evaluator) -> std::result::Result<Int, Error> {
    let mut entries: Int = 0;
    for term in &outline.lengths {
        let length = evaluator.value(term)?;
        if length < 0 {
            return Err(Error::from(StatementError::NegativeLength(length)).pointing(term.span()));
        }
        entries = entries.saturating_add(length);
    }
    Ok(entries)
}
