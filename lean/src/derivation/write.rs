//! A replayed derivation as a value of the library's type `Derivation`.

use super::fact::{Choice, Env, Fact};
use super::replay::{Replayed, Rule, Step};
use crate::data::{Data, Node};
use crate::error::{Form, Result};
use crate::syntax::{Operation, Style, Term};
use mexcheck::proof::induction::{Application, Atom, Polynomial};
use num_bigint::BigUint;
use std::collections::BTreeMap;

/// The work for each literal of a fact that is normalised or added up, and for each fact that is cited.
const WORK_OF_NORMALIZING: u64 = 25;
const WORK_OF_ADDING: u64 = 4;
const WORK_OF_CITING: u64 = 2;

pub fn derivation(data: &mut Data, replayed: &Replayed) -> Result<Node> {
    let polynomials = replayed.literals.polynomials.iter().enumerate();
    let inequalities: Vec<_> = polynomials
        .map(|(number, each)| (number, polynomial(data, each)))
        .collect();
    let steps: Vec<_> = replayed
        .steps
        .iter()
        .map(|(number, each)| (number, step(data, each, replayed)))
        .collect();
    let [of_inequalities, of_steps] = ["Polynomial", "Step"].map(|name| data.make(name, &[]));
    let fields = [
        data.term(&replayed.measure, &replayed.layout),
        atoms(data, replayed)?,
        data.tree(of_inequalities, &inequalities),
        data.tree(of_steps, &steps),
        data.natural(replayed.steps.keys().last().unwrap_or(&0)),
    ];
    Ok(data.make("Derivation.mk", &fields))
}

/// The work of checking each step.
pub fn work(replayed: &Replayed) -> Vec<u64> {
    let of_step = |step: &Step| match &step.rule {
        Rule::Goal | Rule::Use(..) | Rule::Induct(_) => step.fact.literals() * WORK_OF_NORMALIZING,
        Rule::Linear(factors) => factors.len() as u64 * WORK_OF_ADDING,
        Rule::Resolve(citations) => citations.len() as u64 * WORK_OF_CITING,
    };
    replayed.steps.values().map(of_step).collect()
}

fn atoms(data: &mut Data, replayed: &Replayed) -> Result<Node> {
    let zero = Polynomial::default();
    let mut definitions = Vec::new();
    let mut index: BTreeMap<BigUint, Vec<usize>> = BTreeMap::new();
    for (number, atom) in replayed.atoms.iter().enumerate() {
        let (head, arguments) = match (atom, replayed.witnesses.get(&number)) {
            (Atom::Var(_), None) => continue,
            (Atom::Var(_), Some(witness)) => {
                let (constructor, field) = match &witness.of {
                    Choice::Value(body) => ("Head.witness", data.formula(body, &witness.layout)),
                    Choice::Place(parts) => ("Head.place", data.formulas(parts, &witness.layout)),
                };
                (data.make(constructor, &[field]), witness.env.values())
            }
            (Atom::Application(application), _) => {
                let mut arguments: Vec<&Polynomial> = application.arguments().iter().collect();
                let (head, is_operation) = head(data, application, replayed)?;
                if is_operation && arguments.len() == 1 {
                    arguments.push(&zero);
                }
                index.entry(hash(&arguments)).or_default().push(number);
                (head, arguments)
            }
        };
        let fields = [head, polynomials(data, &arguments)];
        definitions.push((number, data.make("Atom.mk", &fields)));
    }
    let index: Vec<_> = index
        .iter()
        .map(|(key, numbers)| (key, data.naturals(numbers)))
        .collect();
    let natural = data.core("Nat", &[]);
    let [of_definitions, of_index] = [data.make("Atom", &[]), data.core("List", &[natural])];
    let fields = [
        data.tree(of_definitions, &definitions),
        data.tree(of_index, &index),
    ];
    Ok(data.make("Atoms.mk", &fields))
}

/// The head, and whether it is an operation. Those have two arguments in the library.
fn head(data: &mut Data, application: &Application, replayed: &Replayed) -> Result<(Node, bool)> {
    let operation = match application {
        Application::Unary(op, _) => Operation::Unary(*op),
        Application::Binary(op, _) => Operation::Binary(*op),
        Application::If(_) => return Ok((data.make("Head.branch", &[]), false)),
        Application::Symbol(number, _) => {
            match Style::Derivation.term(&replayed.symbols[number])? {
                Term::Apply(operation, _) => operation,
                Term::Shaped(shape, arguments) => {
                    let shape = data.shape(&shape, arguments.len());
                    return Ok((data.make("Head.shape", &[shape]), false));
                }
                Term::Grundy(_) => {
                    let grundy = data.make("Symbol.grundy", &[]);
                    return Ok((data.make("Head.symbol", &[grundy]), false));
                }
                _ => return Err(Form::Recursion.into()),
            }
        }
    };
    let operation = data.operation(operation);
    Ok((data.make("Head.operation", &[operation]), true))
}

/// The library's `Atoms.hash`.
fn hash(arguments: &[&Polynomial]) -> BigUint {
    let mut hash = BigUint::ZERO;
    for argument in arguments.iter().rev() {
        hash *= 1021u32;
        for (monomial, coefficient) in argument.coefficients() {
            hash += BigUint::from(coefficient.unsigned_abs()) * *monomial.first().unwrap_or(&0);
        }
    }
    hash
}

fn polynomial(data: &mut Data, polynomial: &Polynomial) -> Node {
    let types = [data.make("Monomial", &[]), data.core("Int", &[])];
    let mut terms = Vec::new();
    for (monomial, coefficient) in polynomial.coefficients() {
        let pair = [types, [data.naturals(monomial), data.integer(*coefficient)]].concat();
        terms.push(data.core("Prod.mk", &pair));
    }
    let of = data.core("Prod", &types);
    data.list(of, &terms)
}

fn polynomials(data: &mut Data, list: &[&Polynomial]) -> Node {
    data.list_of("Polynomial", list, |data, each| polynomial(data, each))
}

fn step(data: &mut Data, step: &Step, replayed: &Replayed) -> Node {
    let env = |data: &mut Data, env: &Env| polynomials(data, &env.values());
    let (constructor, fields) = match &step.rule {
        Rule::Goal => ("Rule.goal", Vec::new()),
        Rule::Use(used, values) => {
            let place = replayed
                .used
                .iter()
                .take_while(|other| *other != used)
                .count();
            ("Rule.use", vec![data.natural(place), env(data, values)])
        }
        Rule::Induct(values) => ("Rule.induct", vec![env(data, values)]),
        Rule::Linear(factors) => ("Rule.linear", vec![data.naturals(factors)]),
        Rule::Resolve(citations) => {
            let cited: Vec<usize> = citations.iter().map(|citation| citation.step).collect();
            ("Rule.resolve", vec![data.naturals(&cited)])
        }
    };
    let fields = [fact(data, &step.fact), data.make(constructor, &fields)];
    data.make("Step.mk", &fields)
}

fn fact(data: &mut Data, whole: &Fact) -> Node {
    let (constructor, fields) = match whole {
        Fact::Truth(value) => ("Fact.truth", vec![data.boolean(*value)]),
        Fact::Quantified(_) => ("Fact.truth", vec![data.boolean(true)]),
        Fact::Literal(literal) => ("Fact.literal", vec![data.natural(literal)]),
        Fact::And(a, b) => ("Fact.and", vec![fact(data, a), fact(data, b)]),
        Fact::Or(a, b) => ("Fact.or", vec![fact(data, a), fact(data, b)]),
        Fact::At(value, inner) => ("Fact.at", vec![polynomial(data, value), fact(data, inner)]),
        Fact::Named(atom, inner) => ("Fact.named", vec![data.natural(atom), fact(data, inner)]),
        Fact::Counted(_, inner) => return fact(data, inner),
        Fact::Split(at, a, b) => {
            let numbers = [at.atom, at.parts - 1, at.place].map(|number| data.natural(number));
            (
                "Fact.split",
                [&numbers[..], &[fact(data, a), fact(data, b)]].concat(),
            )
        }
    };
    data.make(constructor, &fields)
}
