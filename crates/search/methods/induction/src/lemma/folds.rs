//! Chooses the lemmas that the folds of a proof may need, and makes each once.
//!
//! Every one is true by its form, so it is derived only if the proof comes to use it.

mod template;

use super::stated::StatedLemma;
use crate::derivation::Instance;
use crate::list_terms::fold::{Fold, Operation, folds_in, free_vars};
use crate::list_terms::replacement::{Replacement, replacements_in};
use crate::list_terms::sorting::{is_rank, sorted_replacement};
use crate::names::{name_like, renumbered};
use mexcert_problem::formulas::{in_rules, terms};
use mexcheck_language::builtin::Builtin;
use mexcheck_language::fold::{folded, naturals};
use mexcheck_language::meaning::Scope;
use mexcheck_language::statement::Statement;
use mexcheck_language::tree::{Condition, Function, Part, Term, TermKind, Values, Var};
use mexcheck_language::walk::Walk;
use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap};
use template::Filling;

/// The templates that a user takes for granted.
const BASIC: [&str; 5] = [
    "natural",
    "replaced",
    "sorted_result",
    "sorted_whole",
    "digit_bounds",
];

/// What a proof has to show, by the part that each formula plays.
#[derive(Default)]
pub struct Formulas {
    /// The claim, with the formula for the values put in.
    pub goal: Vec<Condition>,
    /// The user's lemmas.
    pub lemmas: Vec<Condition>,
    /// The other obligations, and the terms that advice names.
    pub rest: Vec<Condition>,
}

#[derive(Default)]
pub struct FoldLemmas {
    /// The name of each lemma, by its template and its statement with the variables numbered as they occur.
    names: HashMap<(String, Condition), String>,
    /// The same without the order of the variables, which matching has no use for.
    offered_statements: HashMap<Condition, String>,
    /// The names that the proof has given to any lemma.
    pub taken: BTreeSet<String>,
    /// The lemmas that a derivation may look for instances of. The others serve only where advice cites them.
    pub offered: BTreeSet<String>,
    /// Those of them that are offered even where the user has cited what is needed.
    pub basic: BTreeSet<String>,
    /// Those of them that any goal may use. The rest are about folds that only the claim has, and would hinder others.
    pub for_any_goal: BTreeSet<String>,
    /// Whether the work in hand is on the claim itself.
    pub is_at_claim: bool,
    /// Those that the proof has yet to take over, each after those that it cites.
    pub new: Vec<StatedLemma>,
}

/// A lemma that has been made from a template.
pub struct Made {
    pub name: String,
    /// The variables of the filling that it is about. They go before the arguments of the template.
    pub context: Vec<Var>,
    /// With the variables numbered as they occur.
    statement: Condition,
}

/// Makes lemmas for one statement.
pub struct Maker<'m> {
    pub lemmas: &'m mut FoldLemmas,
    pub statement: &'m Statement,
    pub scope: &'m mut Scope,
}

/// Choosing.
impl Maker<'_> {
    pub fn offer_all(&mut self, formulas: &Formulas) {
        self.lemmas.is_at_claim = false;
        let statement = self.statement;
        let mut said = vec![
            folded(&statement.claim.body),
            folded(&statement.claim.domain),
        ];
        said.extend(in_rules(&statement.game).into_iter().map(as_condition));
        let in_statement = self.folds(&said);
        let in_goal = self.folds(&formulas.goal);
        let in_lemmas = self.folds(&formulas.lemmas);
        let all = [&formulas.goal[..], &formulas.lemmas, &formulas.rest].concat();
        let parts = || all.iter().map(Walk::as_part);
        let replacements = replacements_in(parts(), self.scope);
        let sorted = sorted_replacement(parts()).map(|found| found.with_variables(self.scope));

        if let Some(sorted) = &sorted {
            self.offer(
                &["rank_reaches", "sorted_in", "sorted_result"],
                &sorting(sorted, None),
            );
        }
        if self.has_choice_of_lists() {
            for fold in self.folds(&[&formulas.goal[..], &formulas.rest].concat()) {
                let is_sum = fold.operation == Operation::Sum;
                self.offer(
                    &[if is_sum { "below" } else { "alike" }],
                    &self.filling(&fold),
                );
            }
        }
        for fold in self.folds(&all) {
            self.about_changes(&fold, &replacements);
            if let Some(sorted) = sorted
                .as_ref()
                .filter(|_| fold.reads_one_heap() && fold.low.as_number() == Some(1))
            {
                self.offer(&["sorted_whole"], &sorting(sorted, Some(&fold)));
            }
        }
        if terms(parts()).any(|term| as_binary_digit(term).is_some()) {
            self.offer(&["digit_bounds"], &Filling::new(&Term::number(0)));
        }

        let elsewhere = self.folds(&[&formulas.lemmas[..], &formulas.rest].concat());
        let is_elsewhere = |fold: &Fold| elsewhere.iter().any(|other| other.is_like(fold));
        let others = [in_goal.clone(), in_lemmas].concat();
        self.about_values(&in_statement, &others, &in_goal, &is_elsewhere);
        self.lemmas.is_at_claim = true;
        self.about_values(&in_statement, &others, &in_goal, &|fold| {
            !is_elsewhere(fold)
        });
        self.lemmas.is_at_claim = false;
    }

    /// What the values of the chosen folds say.
    fn about_values(
        &mut self,
        in_statement: &[Fold],
        others: &[Fold],
        in_goal: &[Fold],
        is_chosen: &dyn Fn(&Fold) -> bool,
    ) {
        for fold in in_statement
            .iter()
            .chain(others)
            .filter(|fold| is_chosen(fold))
        {
            self.about_members(fold);
        }
        for fold in in_statement.iter().filter(|fold| is_chosen(fold)) {
            for other in in_goal.iter().filter(|other| other.low == fold.low) {
                self.about_pair(fold, other);
            }
        }
    }

    /// The sums and nim-sums.
    fn folds(&mut self, formulas: &[Condition]) -> Vec<Fold> {
        let mut folds = folds_in(formulas.iter().map(Walk::as_part), self.scope);
        folds.retain(|fold| fold.is_sum_or_xor() && !is_rank(fold));
        folds
    }

    fn has_choice_of_lists(&self) -> bool {
        let mut ranges = self
            .statement
            .game
            .moves
            .iter()
            .flat_map(|each| &each.ranges);
        ranges.any(|range| matches!(range.values, Values::From(_)))
    }

    /// What a move does to the fold.
    fn about_changes(&mut self, fold: &Fold, replacements: &[Replacement]) {
        let filling = self.filling(fold);
        self.offer(&["natural"], &filling);
        for replacement in replacements {
            if replacement.affected(fold).is_some() {
                let replacement = Some(replacement.clone());
                self.offer(
                    &["replaced"],
                    &Filling {
                        replacement,
                        ..filling.clone()
                    },
                );
            }
        }
    }

    /// What the value of the fold says of its members.
    fn about_members(&mut self, fold: &Fold) {
        let filling = self.filling(fold);
        if fold.operation == Operation::Sum {
            self.offer(&["at_least_each", "nonzero"], &filling);
        } else if self.statement.game.misere {
            self.offer(&["small", "nonzero"], &filling);
        }
        if fold.is_count() {
            self.offer(&["count_at_most"], &filling);
        }
    }

    /// What a fold of the statement says of one that the values are written with.
    fn about_pair(&mut self, fold: &Fold, other: &Fold) {
        let game = &self.statement.game;
        let mut filling = self.filling(fold);
        let list = Term::var(fold.list);
        let member = other.member_of(&list, &Term::var(fold.index));
        let is_of_a_move = !game.coordinates.contains(&fold.list);
        if !is_of_a_move && (fold.operation, &fold.member) == (other.operation, &member) {
            return;
        }
        if as_binary_digit(&fold.member) == Some(&member) && other.operation == Operation::Xor {
            let of_the_other = self.filling(other);
            return self.offer(&["column_parity", "odd_column"], &of_the_other);
        }
        let is_own = |var: &Var| game.coordinates.contains(var);
        if ![fold, other]
            .iter()
            .all(|each| each.context(&game.params).iter().all(is_own))
        {
            return;
        }
        filling.other = Some(other.clone());
        filling.list_before = Some(other.list).filter(|list| is_of_a_move && is_own(list));
        if !is_of_a_move {
            self.offer(&["parity"], &filling);
        }
        if !is_of_a_move && fold.operation == Operation::Sum && !fold.is_count() {
            self.offer(&["bounded"], &filling);
        }
        match (fold.operation, other.operation) {
            (Operation::Sum, Operation::Xor) => {
                self.offer(
                    &["changes_nowhere", "changes_once", "changes_twice"],
                    &filling,
                );
            }
            (Operation::Sum, Operation::Sum) if is_of_a_move => {
                self.offer(&["changes_nowhere", "changes_once"], &filling);
            }
            (a, b) if a == b && !is_of_a_move => self.offer(&["same"], &filling),
            _ => {}
        }
    }

    /// An upper end that varies from use to use gives way to the length of the list.
    pub fn filling(&self, fold: &Fold) -> Filling {
        let game = &self.statement.game;
        let is_fixed = free_vars(fold.high.as_part())
            .iter()
            .all(|var| game.params.contains(var));
        let high = match game.coded_lists().first() {
            Some((_, length)) if !is_fixed => (*length).clone(),
            _ => fold.high.clone(),
        };
        Filling {
            fold: Some(fold.clone()),
            ..Filling::new(&high)
        }
    }

    pub fn offer(&mut self, templates: &[&str], filling: &Filling) {
        for template in templates {
            let made = self.make(template, filling);
            let lemmas = &mut *self.lemmas;
            let name = lemmas
                .offered_statements
                .entry(made.statement)
                .or_insert(made.name);
            if BASIC.contains(template) {
                lemmas.basic.insert(name.clone());
            }
            if !lemmas.is_at_claim {
                lemmas.for_any_goal.insert(name.clone());
            }
            lemmas.offered.insert(name.clone());
        }
    }
}

/// Making.
impl Maker<'_> {
    pub fn make(&mut self, template: &str, filling: &Filling) -> Made {
        let mut lemma = filling.lemma(template, self.scope);
        let whole = Condition::and([&lemma.premises[..], &lemma.conclusions].concat());
        let params = &self.statement.game.params;
        let mut context = free_vars(whole.as_part());
        context.retain(|var| {
            ![params, &lemma.vars, &lemma.witnesses]
                .iter()
                .any(|own| own.contains(var))
        });

        let statement = numbered_in_order(&whole, params);
        let key = (
            template.to_owned(),
            numbered_in_order(
                &Condition::and([naturals(&Term::vars(&lemma.vars)), whole]),
                params,
            ),
        );
        if let Some(name) = self.lemmas.names.get(&key) {
            return Made {
                name: name.clone(),
                context,
                statement,
            };
        }
        let name = name_like(template, |name| !self.lemmas.taken.contains(name));
        self.lemmas.taken.insert(name.clone());
        self.lemmas.names.insert(key, name.clone());
        for instance in &mut lemma.advice.instances {
            self.add_context(instance, &context, filling);
        }
        lemma.name.clone_from(&name);
        lemma.vars.splice(..0, context.clone());
        self.give_names(&mut lemma);
        // A template has a term to try for each of its witnesses in turn, and then starts again.
        lemma.advice.choose_from_tries(&lemma.witnesses);
        lemma.advice.tries.retain(|_| lemma.witnesses.is_empty());
        self.lemmas.new.push(lemma);
        Made {
            name,
            context,
            statement,
        }
    }

    /// An instance of a template becomes one of the lemma that the same filling makes of it.
    fn add_context(&mut self, instance: &mut Instance, own_context: &[Var], filling: &Filling) {
        match instance {
            Instance::OfHypothesis { arguments, .. } => {
                arguments.splice(..0, Term::vars(own_context));
            }
            Instance::OfLemma {
                name, arguments, ..
            } if template::exists(name) => {
                let made = self.make(name, filling);
                *name = made.name;
                arguments.splice(..0, Term::vars(&made.context));
            }
            Instance::OfLemma { .. } => {}
        }
    }

    /// The certificate brings in the variables of a lemma together, so each needs a free name of its own.
    fn give_names(&mut self, lemma: &mut StatedLemma) {
        let old = [&lemma.vars[..], &lemma.witnesses].concat();
        let mut new: Vec<Var> = Vec::new();
        for var in &old {
            let scope = &*self.scope;
            let is_free = |name: &str| {
                scope.is_free_name(name) && new.iter().all(|other| scope.name(*other) != name)
            };
            let name = name_like(scope.name(*var), is_free);
            new.push(self.scope.fresh(&name));
        }
        let renamed = Term::vars(&new);
        lemma.map_trees(&|term| term.substitute(&old, &renamed), &|condition| {
            condition.substitute(&old, &renamed)
        });
        let vars = lemma.vars.iter_mut().chain(&mut lemma.witnesses);
        for var in vars.chain(&mut lemma.advice.induction) {
            *var = old
                .iter()
                .position(|other| other == var)
                .map_or(*var, |place| new[place]);
        }
    }
}

fn sorting(replacement: &Replacement, fold: Option<&Fold>) -> Filling {
    Filling {
        fold: fold.cloned(),
        replacement: Some(replacement.clone()),
        is_sorted: true,
        ..Filling::new(&replacement.length)
    }
}

/// A term is held as a comparison that folding leaves alone.
pub fn as_condition(part: Part) -> Condition {
    match part {
        Part::Condition(condition) => folded(condition),
        Part::Term(term) => folded(term).at_most(&Term::number(0)),
    }
}

/// The number, if the term is one of its binary digits.
fn as_binary_digit(term: &Term) -> Option<&Term> {
    match term.kind() {
        TermKind::Call(Function::Builtin(Builtin::Digit), arguments) => {
            (arguments[1].as_number() == Some(2)).then_some(&arguments[0])
        }
        _ => None,
    }
}

/// Two conditions that differ only in their variables, apart from the parameters, give the same one.
fn numbered_in_order(condition: &Condition, params: &[Var]) -> Condition {
    let met = RefCell::new(params.to_vec());
    renumbered(condition, &|var| {
        let mut met = met.borrow_mut();
        met.iter()
            .position(|other| *other == var)
            .unwrap_or_else(|| {
                met.push(var);
                met.len() - 1
            })
    })
}
