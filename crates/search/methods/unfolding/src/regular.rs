//! Lets automata prove an obligation that they cannot express, by giving them a stronger one that they can.
//!
//! The stronger obligation becomes a fact of the list. It differs only in a few comparisons, so a derivation gets from it
//! to the obligation itself with no knowledge of digits or of `floor_phi`.

mod stronger;

use crate::error::Obstacle;
use crate::list::{List, Proposed};
use crate::other_methods::limited;
use mexcert_automata::prove_obligations;
use mexcert_induction::{Instance, name_like};
use mexcert_notation::print_condition;
use mexcert_problem::formulas::{formulas_in_use, parts, terms};
use mexcert_problem::{Fuel, Stop};
use mexcheck::context::Params;
use mexcheck::evidence::lemmas::{FactText, Lemma};
use mexcheck::obligation::Obligation;
use mexcheck::proof::Proof;
use mexcheck_language::arithmetic::Unary;
use mexcheck_language::builtin::Builtin;
use mexcheck_language::fold::folded;
use mexcheck_language::meaning::Scope;
use mexcheck_language::tree::{Condition, Function, Part, Term, TermKind};
use mexcheck_language::walk::Walk;

/// Whether the claim has both a term that only automata understand, and a comparison that they cannot express.
pub fn applies(list: &List) -> bool {
    let statement = &list.problem().statement;
    let Params::Fixed(params) = &list.prover.params() else {
        return false;
    };
    let at_values = |part: Part| match part {
        Part::Condition(condition) => Some(folded(
            &condition.substitute(&statement.game.params, &Term::numbers(params)),
        )),
        Part::Term(_) => None,
    };
    let conditions: Vec<Condition> = formulas_in_use(statement)
        .into_iter()
        .filter_map(at_values)
        .collect();
    let is_beyond = |part: Part| matches!(part, Part::Condition(condition) if stronger::is_beyond_automata(condition));
    conditions.iter().any(needs_automata)
        && parts(conditions.iter().map(Walk::as_part)).any(is_beyond)
}

fn needs_automata(condition: &Condition) -> bool {
    terms([condition.as_part()]).any(|term| {
        matches!(
            term.kind(),
            TermKind::Unary(Unary::FloorPhi, _)
                | TermKind::Call(Function::Builtin(Builtin::Digit | Builtin::Valuation), _)
        )
    })
}

/// A proof by automata of a goal that is about digits alone, if there is one.
pub fn prove_goal(owed: &[Obligation], fuel: &mut Fuel) -> Result<Option<Proof>, Stop> {
    let formulas = || owed.iter().map(|obligation| &obligation.formula);
    if !formulas().any(needs_automata) || formulas().any(Walk::consults) {
        return Ok(None);
    }
    let not_shown = || Obstacle::NotByAutomata("follows".into());
    match limited(fuel, not_shown, |fuel| prove_obligations(owed, fuel)) {
        Err(Stop::Unsuitable(_)) => Ok(None),
        decided => Ok(decided?.ok()),
    }
}

/// Adds a fact for each obligation that needs one, and tells that obligation's derivation to use it.
pub fn add_facts(list: &mut List, proposed: &Proposed, fuel: &mut Fuel) -> Result<(), Stop> {
    for obligation in &proposed.assumed.owed {
        if needs_automata(&obligation.formula) {
            add_fact(list, obligation, &proposed.scope, fuel)?;
        }
    }
    Ok(())
}

fn add_fact(
    list: &mut List,
    obligation: &Obligation,
    scope: &Scope,
    fuel: &mut Fuel,
) -> Result<(), Stop> {
    // An entry of a list has a name such as `x[1]`, which a fact may not give to a variable.
    let mut scope = scope.clone();
    let mut all: Vec<String> = Vec::new();
    for var in &obligation.vars {
        let is_free =
            |name: &str| scope.is_free_name(name) && !all.iter().any(|other| other == name);
        all.push(name_like(scope.name(*var), is_free));
    }
    let vars: Vec<Term> = all
        .iter()
        .map(|name| Term::var(scope.fresh(name)))
        .collect();
    let statement = stronger::of(&obligation.formula).substitute(&obligation.vars, &vars);

    let name = list.free_name(&obligation.name().replace(['-', ' '], "_"));
    let fact = FactText {
        name: name.clone(),
        all,
        statement: print_condition(&statement, &scope),
    };
    let not_shown = || Obstacle::NotByAutomata(obligation.name());
    if limited(fuel, not_shown, |fuel| {
        list.add_by_automata(Lemma::Fact(fact), fuel)
    })?
    .is_some()
    {
        return Err(not_shown().into());
    }
    list.prover.advise(
        obligation.kind,
        obligation.move_number,
        Instance::of_lemma(name, Term::vars(&obligation.vars)),
    );
    Ok(())
}
