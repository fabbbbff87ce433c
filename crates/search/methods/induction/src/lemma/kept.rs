//! Derivations that are kept between runs, so that an edit of one hint does not pay for all the others again.
//!
//! A derivation is kept under all that the search for it can see: the rules, the goal, its advice, and what it may use.
//! The same search would find the same steps, with the same work, and that work is charged again. So the schedule takes
//! the same turns, and the certificate is the same, whatever has been kept. Nothing kept is trusted: the checker goes
//! through the steps before they are used.

use crate::derivation::{Advice, Deriver, Failure, Goal, Instance, Result};
use mexcert_notation::{print_condition, print_tuple};
use mexcert_problem::{Fuel, Store};
use mexcheck::Limits;
use mexcheck::context::Params;
use mexcheck::proof::induction::{Schema, Step, check_derivation};
use mexcheck_language::meaning::Scope;
use mexcheck_language::tree::Term;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

/// A derivation that takes less fuel than this is found again as fast as it is read and checked.
const WORTH_KEEPING: u64 = 20_000_000;

#[derive(Serialize, Deserialize)]
struct Kept {
    /// The fuel that the search took.
    work: u64,
    steps: Vec<Step>,
}

/// The search for one derivation.
pub struct Search<'s> {
    pub deriver: Deriver<'s>,
    pub goal: Goal<'s>,
    /// The proof's, as the certificate holds them.
    pub lets: &'s [String],
    /// The deriver has their schemas, but the goal may not use them.
    pub later_lemmas: Vec<&'s str>,
}

impl Search<'_> {
    /// Derives the goal, or takes the steps from an earlier run. Only a claim with a `proof` keeps anything.
    pub fn derive(&self, fuel: &mut Fuel) -> Result<Vec<Step>> {
        let has_proof = self.deriver.setting.problem.hints.proof.is_some();
        let store = fuel.deadline().host().store.clone();
        let Some(store) = store.filter(|_| has_proof) else {
            return self.deriver.derive(&self.goal, fuel);
        };
        let key = self.key();
        if let Some(kept) = read(&*store, &key)
            && self.accepts(&kept.steps, fuel)
        {
            fuel.burn(kept.work).map_err(Failure::Stop)?;
            return Ok(kept.steps);
        }
        let before = fuel.left();
        let steps = self.deriver.derive(&self.goal, fuel)?;
        let work = before - fuel.left();
        let kept = Kept { work, steps };
        if work >= WORTH_KEEPING {
            let bytes = serde_json::to_vec(&kept).expect("steps can be written");
            store.write(&key, &bytes);
        }
        Ok(kept.steps)
    }

    fn accepts(&self, steps: &[Step], fuel: &Fuel) -> bool {
        let setting = self.deriver.setting;
        let budget = fuel.budget(Limits::default().work);
        let mut context = setting.problem.context(&budget, setting.params.clone());
        context.scope = self.deriver.scope.clone();
        let mut known = self.deriver.schemas.clone();
        known.retain(|name, _| !self.later_lemmas.contains(&name.as_str()));
        check_derivation(&mut context, &known, self.goal.schema, steps).is_ok()
    }

    /// It has no word of the claim, of later lemmas, or of `let`s that the goal does not use, so that those may change.
    fn key(&self) -> String {
        let Deriver {
            setting,
            scope,
            schemas,
        } = self.deriver;
        let goal = &self.goal;
        let problem = setting.problem;
        let mut lines = problem.text.source.clone();
        lines.retain(|line| !line.starts_with("claim "));
        for function in problem.hints.recursive.iter().flatten() {
            lines.push(function.text().into());
        }
        lines.push(match &setting.params {
            Params::Fixed(values) => format!("at {values:?}"),
            Params::AllBut(_) => format!("with {:?} as symbols", setting.symbols()),
        });
        for lemma in &goal.lemmas {
            let schema = schema_text(&schemas[lemma.name], scope);
            lines.push(format!("{} {}: {schema}", lemma.name, lemma.is_minor));
        }
        lines.push(schema_text(goal.schema, scope));
        lines.extend(advice_text(goal.advice, scope));
        lines.push(format!(
            "{} {}",
            goal.effort.allowance, goal.effort.first_samples
        ));
        let text = lines.join("\n");
        format!("{text}\n{:?}", names_in_the_way(self.lets, &text))
    }
}

fn read(store: &dyn Store, key: &str) -> Option<Kept> {
    serde_json::from_slice(&store.read(key)?).ok()
}

fn schema_text(schema: &Schema, scope: &Scope) -> String {
    let measure = Vec::from_iter(schema.measure().cloned());
    format!(
        "{} {} {}",
        print_tuple(&Term::vars(schema.vars()), scope),
        print_condition(schema.statement(), scope),
        print_tuple(&measure, scope)
    )
}

fn advice_text(advice: &Advice, scope: &Scope) -> Vec<String> {
    let mut lines = vec![
        print_tuple(&Term::vars(&advice.induction), scope),
        print_tuple(&advice.tries, scope),
        advice.over_integers.to_string(),
    ];
    for choice in &advice.choices {
        lines.push(print_tuple(
            &[Term::var(choice.var), choice.value.clone()],
            scope,
        ));
    }
    for way in &advice.ways {
        let pairs = way
            .iter()
            .flat_map(|(var, term)| [Term::var(*var), term.clone()]);
        lines.push(print_tuple(&Vec::from_iter(pairs), scope));
    }
    for instance in &advice.instances {
        let name = match instance {
            Instance::OfLemma { name, .. } => name,
            Instance::OfHypothesis { .. } => "",
        };
        let arguments = print_tuple(instance.arguments(), scope);
        let witnesses = print_tuple(&Term::vars(instance.witnesses()), scope);
        lines.push(format!("{name}{arguments} as {witnesses}"));
    }
    lines.extend(advice.cases.iter().map(|case| print_condition(case, scope)));
    lines
}

/// The names of those `let`s that a step may have to avoid. Steps name their variables after those of the text, or with a
/// letter and a number.
fn names_in_the_way<'l>(lets: &'l [String], text: &str) -> BTreeSet<&'l str> {
    let is_outside_names = |character: char| !character.is_alphanumeric() && character != '_';
    let words: BTreeSet<&str> = text.split(is_outside_names).collect();
    let mut names = BTreeSet::new();
    for definition in lets {
        let name = definition
            .split(is_outside_names)
            .next()
            .unwrap_or_default();
        if words.contains(name) || name.ends_with(|last: char| last.is_ascii_digit()) {
            names.insert(name);
        }
    }
    names
}
