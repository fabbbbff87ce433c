//! A lemma as trees, with the premises that its statement leaves unsaid, and as the certificate holds it.

use crate::derivation::{Advice, Instance};
use crate::setting::Setting;
use mexcert_notation::{print_condition, print_term};
use mexcert_problem::formulas::{abs, groups_called};
use mexcheck::proof::induction::{self as checker, Schema, Step};
use mexcheck_language::meaning::Scope;
use mexcheck_language::tree::{Condition, Term, Var};
use mexcheck_language::walk::Walk;

/// A condition that has one of these may reach further than an `and` beside it.
const LOOSE_WORDS: [&str; 4] = ["or", "implies", "iff", "if"];

/// For all values of the variables that meet the premises, some values of the witnesses meet the conclusions.
#[derive(Clone)]
pub struct StatedLemma {
    pub name: String,
    pub vars: Vec<Var>,
    pub premises: Vec<Condition>,
    pub witnesses: Vec<Var>,
    pub conclusions: Vec<Condition>,
    /// The terms after `by induction on`.
    pub induction: Vec<Term>,
    pub advice: Advice,
    /// What follows `by`, if that is no derivation.
    pub other_method: Option<OtherMethod>,
    pub wording: Wording,
}

#[derive(Clone, Copy, PartialEq)]
pub enum OtherMethod {
    Automata,
    Table,
}

/// How the certificate is to show a lemma. A tree has its `let`s written out, which a reader would not thank us for.
#[derive(Clone)]
pub enum Wording {
    /// As the trees stand. Each of these variables is named like a call of a `let`, and stands for its term.
    Printed { calls: Vec<Call> },
    /// In the user's own words.
    Quoted {
        premise: Option<String>,
        conclusion: String,
    },
}

#[derive(Clone)]
pub struct Call {
    pub var: Var,
    pub term: Term,
}

/// A lemma with all its premises.
pub struct Lemma {
    pub stated: StatedLemma,
    pub schema: Schema,
    /// What is assumed of the parameters, and that the variables are natural numbers.
    unsaid_premises: Vec<Condition>,
    /// That the witnesses are natural numbers.
    unsaid_conclusions: Vec<Condition>,
}

impl StatedLemma {
    pub fn conditions(&self) -> impl Iterator<Item = &Condition> {
        self.premises.iter().chain(&self.conclusions)
    }

    /// Puts each of its formulas, and each in its advice, through one of these.
    pub(crate) fn map_trees(
        &mut self,
        term: &dyn Fn(&Term) -> Term,
        condition: &dyn Fn(&Condition) -> Condition,
    ) {
        for each in self.premises.iter_mut().chain(&mut self.conclusions) {
            *each = condition(each);
        }
        for each in &mut self.induction {
            *each = term(each);
        }
        let advice = &mut self.advice;
        for each in &mut advice.cases {
            *each = condition(each);
        }
        let arguments = advice.instances.iter_mut().flat_map(|instance| {
            let (Instance::OfLemma { arguments, .. } | Instance::OfHypothesis { arguments, .. }) =
                instance;
            arguments
        });
        let choices = advice.ways.iter_mut().flatten().map(|(_, chosen)| chosen);
        for each in arguments.chain(&mut advice.tries).chain(choices) {
            *each = term(each);
        }
    }

    /// Whether it mentions `P`, `N` or `grundy`.
    pub fn consults(&self) -> bool {
        self.conditions().any(Walk::consults)
    }

    /// The facts of a list have the conditions on the parameters as a premise, whether or not they mention any.
    fn rests_on_facts(&self) -> bool {
        let called = groups_called(self.conditions().map(Walk::as_part).collect());
        self.consults() || !called.is_empty() || self.other_method.is_some()
    }

    fn with_calls_written_out(&self, condition: &Condition) -> Condition {
        let mut condition = condition.clone();
        if let Wording::Printed { calls } = &self.wording {
            for call in calls {
                condition = condition.substitute(&[call.var], std::slice::from_ref(&call.term));
            }
        }
        condition
    }

    fn naturals(&self, vars: &[Var]) -> Vec<Condition> {
        if self.advice.over_integers {
            return Vec::new();
        }
        let is_natural = |var: &Var| Term::number(0).at_most(&Term::var(*var));
        vars.iter().map(is_natural).collect()
    }

    /// The sum of the sizes of the terms of the induction, if there is one.
    fn measure(&self) -> Option<Term> {
        let mut sizes = self.induction.clone();
        if self.advice.over_integers {
            sizes = sizes.into_iter().map(abs).collect();
        }
        sizes.into_iter().reduce(|sum, size| sum + size)
    }

    fn implication(
        &self,
        first_premises: &[Condition],
        first_conclusions: &[Condition],
    ) -> Condition {
        let premises = [first_premises, &self.premises].concat();
        let conclusion = conjunction([first_conclusions, &self.conclusions].concat());
        if premises.is_empty() {
            return conclusion;
        }
        conjunction(premises).implies(conclusion)
    }
}

fn conjunction(mut parts: Vec<Condition>) -> Condition {
    if parts.len() == 1 {
        return parts.remove(0);
    }
    Condition::and(parts)
}

impl Lemma {
    /// Fails if the statement is too large for the checker.
    pub fn new(stated: StatedLemma, setting: &Setting) -> Result<Lemma, mexcheck::Error> {
        let as_said = stated.with_calls_written_out(&stated.implication(&[], &[]));
        let mut unsaid_premises = Vec::new();
        if as_said.mentions(setting.symbols()) || stated.rests_on_facts() {
            unsaid_premises = setting.conditions_on_symbols();
        }
        unsaid_premises.extend(stated.naturals(&stated.vars));
        let unsaid_conclusions = stated.naturals(&stated.witnesses);

        let whole = stated.implication(&unsaid_premises, &unsaid_conclusions);
        let statement = stated.with_calls_written_out(&whole).limited()?;
        let schema = Schema::new(stated.vars.clone(), statement)
            .with_measure(stated.measure())
            .with_witnesses(&stated.witnesses)?;
        Ok(Lemma {
            stated,
            schema,
            unsaid_premises,
            unsaid_conclusions,
        })
    }

    pub fn name(&self) -> &str {
        &self.stated.name
    }

    /// The lemma as the certificate holds it.
    pub fn written(&self, steps: Vec<Step>, scope: &Scope) -> checker::Lemma {
        let names = |vars: &[Var]| vars.iter().map(|var| scope.name(*var).into()).collect();
        checker::Lemma {
            name: self.stated.name.clone(),
            all: names(&self.stated.vars),
            exists: names(&self.stated.witnesses),
            statement: self.statement_text(scope),
            measure: self.schema.measure().map(|term| print_term(term, scope)),
            steps,
        }
    }

    fn statement_text(&self, scope: &Scope) -> String {
        let Wording::Quoted {
            premise,
            conclusion,
        } = &self.stated.wording
        else {
            let whole = self
                .stated
                .implication(&self.unsaid_premises, &self.unsaid_conclusions);
            return print_condition(&whole, scope);
        };
        let premises = followed_by_quotation(&self.unsaid_premises, premise.as_ref(), scope);
        let conclusions = followed_by_quotation(&self.unsaid_conclusions, Some(conclusion), scope);
        if premises.is_empty() {
            return conclusions;
        }
        format!("{premises} implies {conclusions}")
    }
}

/// The conditions and the user's words, joined by `and`.
fn followed_by_quotation(
    conditions: &[Condition],
    words: Option<&String>,
    scope: &Scope,
) -> String {
    let printed = conditions.iter().map(|each| print_condition(each, scope));
    let parts: Vec<String> = printed.chain(words.cloned()).map(fit_beside_and).collect();
    parts.join(" and ")
}

fn fit_beside_and(text: String) -> String {
    let mut words = text.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
    let has_binder = text.contains(':');
    if has_binder || words.any(|word| LOOSE_WORDS.contains(&word)) {
        return format!("({text})");
    }
    text
}
