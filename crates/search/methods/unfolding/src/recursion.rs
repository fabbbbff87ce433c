//! Finds a domain and a measure for each recursive function in use, so that its calls may be unfolded there.

use crate::error::Obstacle;
use crate::list::List;
use crate::trial::is_falsified;
use mexcert_induction::{Tried, name_like};
use mexcert_notation::{GivenFunction, print_condition, print_term};
use mexcert_problem::formulas::{formulas_in_use, functions_called, groups_called};
use mexcert_problem::{FirstReason, Fuel, Stop};
use mexcheck::evidence::invariant::ValueFormula;
use mexcheck::evidence::lemmas::{Lemma, RecursionText};
use mexcheck_language::tree::{Definition, Function, Part, Recursive, Term, TermKind};
use mexcheck_language::walk::Walk;

/// So many guesses that small numbers bear out are given to a derivation.
const MAX_DERIVED: usize = 3;

/// The functions that the statement or the hints depend on.
pub fn functions_in_use(list: &List) -> Vec<Recursive> {
    let problem = list.problem();
    let given = problem.given().unwrap_or_default();
    let mut formulas = formulas_in_use(&problem.statement);
    for lemma in list.prover.users_lemmas() {
        formulas.extend(lemma.conditions().map(Walk::as_part));
    }
    formulas.extend(given.formula.iter().map(|formula| match formula {
        ValueFormula::P(is_p) => is_p.as_part(),
        ValueFormula::Grundy(value) => value.as_part(),
    }));
    let domains = given.functions.iter().flat_map(|function| &function.domain);
    formulas.extend(domains.chain(&given.region).map(Part::Condition));
    functions_called(formulas)
}

/// Adds a lemma `recursion` for each group.
pub fn establish(list: &mut List, fuel: &mut Fuel) -> Result<(), Stop> {
    let given = list.problem().given()?.functions;
    let in_use = functions_in_use(list);
    let calls: Vec<Term> = in_use.into_iter().map(call_of).collect();
    let mut groups = groups_called(calls.iter().map(Part::Term).collect());
    // A function that a domain calls is needed first, wherever it is declared.
    let in_domains = given.iter().flat_map(|function| &function.domain);
    let needed_first = groups_called(in_domains.map(Part::Condition).collect());
    groups.sort_by_key(|first| !needed_first.contains(first));
    for first in groups {
        establish_group(list, &first, &given, fuel)?;
        list.prover.define_group(&first);
    }
    Ok(())
}

fn call_of(function: Recursive) -> Term {
    Term::new(TermKind::Call(Function::Recursive(function), Vec::new()))
}

fn establish_group(
    list: &mut List,
    first: &Recursive,
    given: &[GivenFunction],
    fuel: &mut Fuel,
) -> Result<(), Stop> {
    let (definitions, _) = first.group();
    let entries: Vec<Entry> = definitions
        .iter()
        .map(|definition| Entry::new(list, definition, given))
        .collect();
    let mut reason = FirstReason::default();
    let mut derived = 0;
    let in_use = entries.iter().find(|entry| entry.is_in_use);
    let name = in_use.unwrap_or(&entries[0]).name.clone();
    for guess in guesses(&entries) {
        let texts = |promise| {
            entries
                .iter()
                .map(|entry| entry.text(&guess, &entries, promise))
                .collect()
        };
        // A promise makes the obligations too slow to evaluate, and they are true without it if they are at all.
        let bare = list.propose(Lemma::Recursion(texts(Promise::Nothing)))?;
        if is_falsified(list, &bare.assumed.owed, fuel)? {
            continue;
        }
        for promise in [
            Promise::Given,
            Promise::AtLeast(0),
            Promise::AtLeast(1),
            Promise::WithinArguments,
        ] {
            let proposed = list.propose(Lemma::Recursion(texts(promise)))?;
            if reason
                .note(list.add_by_derivation(proposed, &Tried::Measure, fuel))?
                .is_some()
            {
                return Ok(());
            }
        }
        derived += 1;
        if derived == MAX_DERIVED {
            break;
        }
    }
    // Why a guess failed would tell the user less than that a hint is wanted.
    if !given.iter().any(|hint| hint.name == name) {
        return Err(Obstacle::CallsMayNotEnd(name).into());
    }
    Err(reason.or(Obstacle::CallsMayNotEnd(name)))
}

/// One function of a group, with what the user says of it.
struct Entry {
    name: String,
    index: usize,
    gives_condition: bool,
    /// If it is not, its domain is empty.
    is_in_use: bool,
    arguments: Vec<String>,
    domain: Option<String>,
    measure: Vec<String>,
    ensures: Option<String>,
}

/// What is left to guess, for all the functions of a group alike. Arguments are known by their places.
struct Guess {
    domain: Domain,
    /// Each term of the measure is the sum of some arguments.
    sums: Vec<Vec<usize>>,
    /// Where those terms are equal, a function may call only those declared before it, or only those after it.
    calls_earlier: bool,
}

#[derive(Clone, PartialEq)]
enum Domain {
    /// These arguments are at least 1.
    Positive(Vec<usize>),
    /// The first argument is at most the second.
    Ordered([usize; 2]),
}

#[derive(Clone, Copy)]
enum Promise {
    Nothing,
    Given,
    /// Where the user gives none, the value is at least this.
    AtLeast(u32),
    /// Where the user gives none, the value lies between 0 and the sum of the arguments.
    WithinArguments,
}

impl Entry {
    fn new(list: &List, definition: &Definition, given: &[GivenFunction]) -> Entry {
        let scope = &list.problem().statement.scope;
        let function = scope
            .recursive_functions()
            .find(|other| other.definition().name == definition.name);
        let mut entry = Entry {
            name: definition.name.clone(),
            index: function.map_or(0, |function| function.group().1),
            gives_condition: definition.gives_condition,
            is_in_use: function.is_some_and(|function| functions_in_use(list).contains(function)),
            arguments: Vec::new(),
            domain: None,
            measure: Vec::new(),
            ensures: None,
        };
        if !entry.is_in_use {
            entry.domain = Some("false".into());
        }
        let given = if entry.is_in_use { given } else { &[] };
        let Some(hint) = given.iter().find(|hint| hint.name == definition.name) else {
            for var in &definition.arguments[definition.passed_params..] {
                let is_free = |name: &str| {
                    list.prover.scope().is_free_name(name)
                        && !entry.arguments.iter().any(|other| other == name)
                };
                entry.arguments.push(name_like(scope.name(*var), is_free));
            }
            return entry;
        };
        entry.arguments = hint
            .arguments
            .iter()
            .map(|var| hint.scope.name(*var).into())
            .collect();
        entry.domain = hint
            .domain
            .as_ref()
            .map(|domain| print_condition(domain, &hint.scope));
        entry.measure = hint
            .measure
            .iter()
            .map(|term| print_term(term, &hint.scope))
            .collect();
        entry.ensures = hint
            .ensures
            .as_ref()
            .map(|ensures| print_condition(ensures, &hint.scope));
        entry
    }

    fn text(&self, guess: &Guess, group: &[Entry], promise: Promise) -> RecursionText {
        let mut measure = self.measure.clone();
        if measure.is_empty() {
            measure = guess
                .sums
                .iter()
                .map(|places| self.joined(places, "", " + ").unwrap_or("0".into()))
                .collect();
        }
        let length = |entry: &Entry| {
            if entry.measure.is_empty() {
                guess.sums.len()
            } else {
                entry.measure.len()
            }
        };
        measure.resize(group.iter().map(length).max().unwrap_or(0), "0".into());
        let functions = group.len();
        if functions > 1 {
            let rank = if guess.calls_earlier {
                self.index
            } else {
                functions - 1 - self.index
            };
            measure.push(rank.to_string());
        }
        let ensures = match promise {
            Promise::Nothing => None,
            Promise::AtLeast(least) if self.ensures.is_none() && !self.gives_condition => Some(
                format!("{}({}) >= {least}", self.name, self.arguments.join(", ")),
            ),
            Promise::WithinArguments if self.ensures.is_none() && !self.gives_condition => {
                let (call, sum) = (self.arguments.join(", "), self.arguments.join(" + "));
                Some(format!("0 <= {}({call}) <= {sum}", self.name))
            }
            _ => self.ensures.clone(),
        };
        RecursionText {
            name: self.name.clone(),
            arguments: self.arguments.clone(),
            domain: self.domain.clone().or_else(|| match &guess.domain {
                Domain::Positive(places) => self.joined(places, " >= 1", " and "),
                Domain::Ordered(pair) => {
                    let [lesser, greater] = pair.map(|place| self.arguments.get(place));
                    Some(format!("{} <= {}", lesser?, greater?))
                }
            }),
            measure,
            ensures,
        }
    }

    /// The arguments at those of the places that the function has, if it has any.
    fn joined(&self, places: &[usize], suffix: &str, separator: &str) -> Option<String> {
        let names = places.iter().filter_map(|place| self.arguments.get(*place));
        let parts: Vec<String> = names.map(|name| format!("{name}{suffix}")).collect();
        (!parts.is_empty()).then(|| parts.join(separator))
    }
}

/// The largest domains come first, and with each the simplest measures.
fn guesses(entries: &[Entry]) -> Vec<Guess> {
    let places: Vec<usize> = (0..entries
        .iter()
        .map(|entry| entry.arguments.len())
        .max()
        .unwrap_or(0))
        .collect();
    let singles: Vec<Vec<usize>> = places.iter().map(|place| vec![*place]).collect();

    let mut domains = vec![Domain::Positive(Vec::new())];
    if entries.iter().any(|entry| entry.domain.is_none()) {
        domains.extend(singles.iter().cloned().map(Domain::Positive));
        domains.push(Domain::Positive(places.clone()));
        domains.dedup();
        for &lesser in &places {
            let others = places.iter().filter(|other| **other != lesser);
            domains.extend(others.map(|&greater| Domain::Ordered([lesser, greater])));
        }
    }
    let mut measures: Vec<Vec<Vec<usize>>> =
        singles.iter().map(|single| vec![single.clone()]).collect();
    if places.len() > 1 {
        measures.extend([
            vec![places.clone()],
            singles.clone(),
            singles.iter().rev().cloned().collect(),
        ]);
    }
    if entries.iter().all(|entry| !entry.measure.is_empty()) {
        measures.truncate(1);
    }
    let orders = &[true, false][..entries.len().min(2)];

    let mut guesses = Vec::new();
    for domain in &domains {
        for sums in &measures {
            guesses.extend(orders.iter().map(|&calls_earlier| Guess {
                domain: domain.clone(),
                sums: sums.clone(),
                calls_earlier,
            }));
        }
    }
    guesses
}
