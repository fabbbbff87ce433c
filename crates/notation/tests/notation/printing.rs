//! What the printer writes reads back as the same tree, or with the same values where the grammar lacks a form.

use mexcert_notation::{print_condition, print_condition_with, print_term};
use mexcheck_language::arithmetic::Int;
use mexcheck_language::budget::{Budget, Limits};
use mexcheck_language::evaluate::Evaluator;
use mexcheck_language::meaning::{File, Scope};
use mexcheck_language::syntax::Grammar;
use mexcheck_language::tree::{
    Collection, Collector, Condition, ConditionKind, Part, Term, TermKind, Var,
};
use mexcheck_language::walk::Walk;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

const GAME: &str = "game g param k let rec f(a) = if a <= 0 then k else f(a - 1) + 1
    let rec even(a) = a <= 0 or not even(a - 1) position (x[1..2], p)";

/// In these forms `T` is a term, `C` a condition, and `I` a new name.
#[rustfmt::skip]
const TERMS: &[&str] = &[
    "T + T", "T - T", "T * T", "T div T", "T mod T", "T xor T", "T & T", "T | T", "- T", "abs( T )", "min( T , T , T )",
    "max( T , T )", "gcd( T , T )", "isqrt( T )", "popcount( T )", "if C then T else T", "sum T <= I < T : T",
    "count I in { T , T } : C",
];

#[rustfmt::skip]
const NEW_TERMS: &[&str] = &[
    "digit( T , 2 , T )", "valuation( T , T )", "floor_sqrt( T , T )", "f( T )", "xor T < I <= T : T",
    "min T <= I <= T , I in { T } : T", "max T <= I <= T : T", "least T <= I <= T : C", "least I > T : C",
    "least I : C", "mex { T , T }", "mex { T for T <= I < T where C }",
];

#[rustfmt::skip]
const LIST_TERMS: &[&str] = &[
    "x[ T ]", "sorted(x)[ T ]", "x[ T := T ][ T ]", "sum([ T for T <= I <= T ])", "max([ T for 1 <= I <= p ])",
    "least I in x : C", "count 0 <= Y <= x : C",
];

#[rustfmt::skip]
const CONDITIONS: &[&str] = &[
    "T = T", "T != T", "T < T", "T <= T", "T > T", "T >= T", "T in { T , T }", "not C", "C and C", "C or C or C",
    "C implies C", "C iff C", "if C then C else C", "exists T <= I <= T : C", "all I in { T } : C",
];

const NEW_CONDITIONS: &[&str] = &["even( T )", "true", "false"];

struct Texts {
    random: Pcg64,
    terms: Vec<&'static str>,
    conditions: Vec<&'static str>,
    names: usize,
}

impl Texts {
    fn new(terms: &[&[&'static str]], conditions: &[&[&'static str]]) -> Texts {
        Texts {
            random: Pcg64::seed_from_u64(1),
            terms: terms.concat(),
            conditions: conditions.concat(),
            names: 0,
        }
    }

    fn term(&mut self, depth: u32, variables: &[String]) -> String {
        if depth == 0 || self.random.random_ratio(1, 4) {
            return match self.random.random_ratio(1, 4) {
                true => self.random.random_range(0..4).to_string(),
                false => variables.choose(&mut self.random).unwrap().clone(),
            };
        }
        let form = *self.terms.choose(&mut self.random).unwrap();
        self.filled(form, depth - 1, variables)
    }

    fn condition(&mut self, depth: u32, variables: &[String]) -> String {
        let choices = if depth == 0 {
            &CONDITIONS[..6]
        } else {
            &self.conditions
        };
        let form = *choices.choose(&mut self.random).unwrap();
        self.filled(form, depth.saturating_sub(1), variables)
    }

    /// A new name may be used after the next `:` or `where`.
    fn filled(&mut self, form: &str, depth: u32, variables: &[String]) -> String {
        let mut variables = variables.to_vec();
        let mut declared = Vec::new();
        let mut words = Vec::new();
        for word in form.split(' ') {
            if [":", "where"].contains(&word) {
                variables.append(&mut declared);
            }
            words.push(match word {
                "T" => self.term(depth, &variables),
                "C" => self.condition(depth, &variables),
                "I" | "Y" => {
                    self.names += 1;
                    let name = format!("i{}", self.names % 1000);
                    declared.push(if word == "I" {
                        name.clone()
                    } else {
                        format!("{name}[1]")
                    });
                    name
                }
                _ => word.into(),
            });
        }
        format!("({})", words.join(" "))
    }
}

fn bound_variables(condition: &Condition) -> Vec<Var> {
    let mut vars = Vec::new();
    condition.as_part().any(&mut |part| {
        match part {
            Part::Term(term) => match term.kind() {
                TermKind::Sum(range, _) | TermKind::Least(range, _) => vars.push(range.var),
                TermKind::Collect(all) => vars.extend(all.ranges.iter().map(|range| range.var)),
                _ => {}
            },
            Part::Condition(inner) => {
                if let ConditionKind::Exists(range, _) = inner.kind() {
                    vars.push(range.var);
                }
            }
        }
        false
    });
    vars
}

/// The tree with its bound variables numbered as in the model, which has as many.
fn renumbered(condition: &Condition, model: &Condition) -> Condition {
    let (old, new) = (bound_variables(condition), bound_variables(model));
    let renumber = |var: &mut Var| {
        if let Some(index) = old.iter().position(|other| other == var) {
            *var = new[index];
        }
    };
    let in_terms = condition.rewrite_terms(|term| {
        let mut kind = term.kind().clone();
        match &mut kind {
            TermKind::Var(var) => renumber(var),
            TermKind::Sum(range, _) | TermKind::Least(range, _) => renumber(&mut range.var),
            TermKind::Collect(all) => all
                .ranges
                .iter_mut()
                .for_each(|range| renumber(&mut range.var)),
            _ => {}
        }
        Term::new(kind)
    });
    in_terms.rewrite_conditions(|inner| {
        let mut kind = inner.kind().clone();
        if let ConditionKind::Exists(range, _) = &mut kind {
            renumber(&mut range.var);
        }
        Condition::new(kind)
    })
}

fn names(names: &[&str]) -> Vec<String> {
    names.iter().map(|name| name.to_string()).collect()
}

fn assert_same_trees(mut texts: Texts, scope: &Scope, variables: &[&str]) {
    for _ in 0..1000 {
        let mut scope = scope.clone();
        let tree = scope
            .condition(&texts.condition(3, &names(variables)))
            .unwrap();
        let printed = print_condition(&tree, &scope);
        let again = scope
            .condition(&printed)
            .unwrap_or_else(|error| panic!("{printed}: {error}"));
        assert!(renumbered(&again, &tree) == tree, "{printed}");
    }
}

/// The scope of evidence, which sees each entry of a list as a variable.
fn scope_of_evidence(file: &File) -> Scope {
    let mut scope = file.scope.clone();
    scope.show(&file.game.coordinates).unwrap();
    scope
}

#[test]
fn the_first_grammar_reads_back_as_the_same_tree() {
    let file = File::read("game g param k position (x, p)", Grammar::First, &[]).unwrap();
    let texts = Texts::new(&[TERMS], &[CONDITIONS]);
    assert_same_trees(texts, &scope_of_evidence(&file), &["k", "x", "p"]);
}

#[test]
fn the_second_grammar_reads_back_as_the_same_tree() {
    let file = File::read(GAME, Grammar::Second, &[]).unwrap();
    let texts = Texts::new(&[TERMS, NEW_TERMS], &[CONDITIONS, NEW_CONDITIONS]);
    assert_same_trees(texts, &scope_of_evidence(&file), &["k", "x[2]", "p"]);
}

fn value(term: &Term, file: &File, values: &[Int]) -> Option<Int> {
    let budget = Budget::new(Limits::default());
    let mut evaluator = Evaluator::new(&budget);
    evaluator.set_all(
        &[&file.game.params[..], &file.game.coordinates].concat(),
        values,
    );
    let result = evaluator.value(term);
    assert!(
        result
            .as_ref()
            .err()
            .is_none_or(|error| error.fault().is_missing_value())
    );
    result.ok()
}

/// The same sum with a condition, with two members, and with another way to collect them, which no text gives.
fn as_collection(term: Term, collector: Collector) -> Term {
    let TermKind::Sum(range, body) = term.kind() else {
        return term;
    };
    Term::new(TermKind::Collect(Collection {
        collector,
        ranges: vec![range.clone()],
        condition: Term::number(1).at_most(body),
        members: vec![body.clone(), Term::var(range.var)],
    }))
}

#[test]
fn a_tree_with_no_form_reads_back_with_the_same_values() {
    let file = File::read(GAME, Grammar::Second, &[]).unwrap();
    let mut texts = Texts::new(&[TERMS, LIST_TERMS, LIST_TERMS], &[CONDITIONS]);
    let mut defined = 0;
    for round in 0..1000 {
        let mut scope = file.scope.clone();
        scope.show_position(&file.game).unwrap();
        let collector = [
            Collector::Xor,
            Collector::Min,
            Collector::Max,
            Collector::Mex,
        ][round % 4];
        let tree = scope.term(&texts.term(2, &names(&["k", "p"]))).unwrap();
        let tree = tree.rewrite_terms(|term| as_collection(term, collector));
        scope.hide_position(&file.game);
        scope.show(&file.game.coordinates).unwrap();

        let printed = print_term(&tree, &scope);
        let again = scope
            .term(&printed)
            .unwrap_or_else(|error| panic!("{printed}: {error}"));
        for _ in 0..5 {
            let values: Vec<Int> = (0..4).map(|_| texts.random.random_range(0..4)).collect();
            let wanted = value(&tree, &file, &values);
            assert_eq!(
                value(&again, &file, &values),
                wanted,
                "{printed} at {values:?}"
            );
            defined += usize::from(wanted.is_some());
        }
    }
    assert!((1000..4500).contains(&defined), "{defined} had a value");
}

#[test]
fn names_that_the_tree_lacks_come_from_outside() {
    let file = File::read(GAME, Grammar::Second, &[]).unwrap();
    let mut scope = scope_of_evidence(&file);
    scope.bind_given("cold", 0, 1).unwrap();
    let text = "cold(x[1]) and p = (k mod 2)";
    let tree = scope.condition(text).unwrap();
    assert_eq!(print_condition_with(&tree, &scope, &names(&["cold"])), text);
}
