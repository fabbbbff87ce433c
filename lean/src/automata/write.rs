//! The steps as a value of the library's type `Automata.Proof`.

use super::automaton::{Automaton, Numeration, Product, Projection, START};
use super::decide::{Rule, Step};
use super::primitive::Label;
use super::rewrite::Rewrite;
use crate::data::{Data, Layout, Node};
use mexcheck_language::arithmetic::Int;
use num_bigint::BigUint;
use std::cmp::Ordering;

const STATE_BITS: usize = 16;

const WORK_OF_A_STEP: u64 = 20;
/// These are for ten transitions.
const WORK_OF_LABELS: u64 = 20;
const WORK_OF_TRIPLES: u64 = 3;
const WORK_OF_MEMBERS: u64 = 6;

pub fn work(step: &Step) -> u64 {
    let (count, weight) = match &step.rule {
        Rule::Linear(_, labels) | Rule::Bitwise(labels) => (labels.len(), WORK_OF_LABELS),
        Rule::Connect(_, _, product) | Rule::Copy(_, product) => {
            (product.triples.len(), WORK_OF_TRIPLES)
        }
        Rule::Project(_, projection) => (
            projection.members.iter().map(Vec::len).sum(),
            WORK_OF_MEMBERS,
        ),
        Rule::Not(_) | Rule::Settled(_) | Rule::Rewrite(..) => (0, 0),
    };
    WORK_OF_A_STEP + (count * step.automaton.alphabet.size()) as u64 * weight / 10
}

pub fn proof(data: &mut Data, numeration: Numeration, steps: &[Step]) -> Node {
    let numeration = match numeration {
        Numeration::Fibonacci => data.make("Numeration.fibonacci", &[]),
        Numeration::Base(radix) => {
            let radix = data.natural(radix);
            data.make("Numeration.base", &[radix])
        }
    };
    let mut entries = Vec::new();
    for (number, step) in steps.iter().enumerate() {
        let fields = [
            data.formula(&step.formula, &Layout::PLACES),
            automaton(data, &step.automaton),
            rule(data, &step.rule),
        ];
        entries.push((number, data.make("Automata.Step.mk", &fields)));
    }
    let of = data.make("Automata.Step", &[]);
    let steps = data.tree(of, &entries);
    data.make("Automata.Proof.mk", &[numeration, steps])
}

/// The states as one number, with the first in its lowest bits.
fn packed<'a>(data: &mut Data, states: impl IntoIterator<Item = &'a usize>) -> Node {
    let bytes: Vec<u8> = states
        .into_iter()
        .flat_map(|state| (*state as u16).to_le_bytes())
        .collect();
    data.natural(BigUint::from_bytes_le(&bytes))
}

fn automaton(data: &mut Data, automaton: &Automaton) -> Node {
    let alphabet = &automaton.alphabet;
    let mut weights = vec![0; alphabet.places()];
    for (power, track) in (0..).zip(&alphabet.tracks) {
        weights[*track] = (STATE_BITS * alphabet.radix.pow(power)) as Int;
    }
    let mut marked = BigUint::ZERO;
    for (state, is_marked) in (0..).zip(&automaton.marked) {
        marked.set_bit(state, *is_marked);
    }
    let fields = [
        data.integers(&weights),
        data.natural(START),
        data.natural(STATE_BITS * alphabet.size()),
        packed(data, automaton.rows.iter().flatten()),
        data.natural(marked),
        data.boolean(automaton.marks_accept),
    ];
    data.make("Automaton.mk", &fields)
}

fn rule(data: &mut Data, rule: &Rule) -> Node {
    let (constructor, fields) = match rule {
        Rule::Linear(linear, all) => {
            let form = [
                data.integers(&linear.coefficients),
                data.integer(linear.of_shift),
                data.integer(linear.constant),
            ];
            (
                "linear",
                vec![data.make("Linear.mk", &form), labels(data, all)],
            )
        }
        Rule::Bitwise(all) => ("bitwise", vec![labels(data, all)]),
        Rule::Not(inner) => ("not", vec![data.natural(inner)]),
        Rule::Connect(left, right, triples) => (
            "connect",
            vec![
                data.natural(left),
                data.natural(right),
                product(data, triples),
            ],
        ),
        Rule::Settled(left) => ("settled", vec![data.natural(left)]),
        Rule::Project(body, sets) => ("project", vec![data.natural(body), projection(data, sets)]),
        Rule::Rewrite(how, after) => ("rewrite", vec![rewrite(data, how), data.natural(after)]),
        Rule::Copy(original, triples) => {
            ("copy", vec![data.natural(original), product(data, triples)])
        }
    };
    data.make(&format!("Automata.Rule.{constructor}"), &fields)
}

fn labels(data: &mut Data, labels: &[Label]) -> Node {
    let natural = data.core("Nat", &[]);
    let types = [data.make("Label", &[]), data.core("List", &[natural])];
    let mut entries = Vec::new();
    for (state, label) in (START..).zip(labels) {
        let side = match label.side {
            Ordering::Less => "Ordering.lt",
            Ordering::Equal => "Ordering.eq",
            Ordering::Greater => "Ordering.gt",
        };
        let fields = [
            data.core(side, &[]),
            data.integer(label.value),
            data.integer(label.shifted),
        ];
        let pair = [
            types,
            [data.make("Label.mk", &fields), data.naturals(&label.last)],
        ]
        .concat();
        entries.push((state, data.core("Prod.mk", &pair)));
    }
    let of = data.core("Prod", &types);
    data.tree(of, &entries)
}

fn product(data: &mut Data, product: &Product) -> Node {
    let [lefts, rights, results] =
        [0, 1, 2].map(|place| packed(data, product.triples.iter().map(|triple| &triple[place])));
    let fields = [
        data.natural(product.triples.len()),
        lefts,
        rights,
        results,
        packed(data, product.successors.iter().flatten()),
    ];
    data.make("Product.mk", &fields)
}

fn projection(data: &mut Data, projection: &Projection) -> Node {
    let entries: Vec<_> = (START..)
        .zip(&projection.members)
        .map(|(state, members)| (state, data.naturals(members)))
        .collect();
    let natural = data.core("Nat", &[]);
    let of = data.core("List", &[natural]);
    let fields = [data.tree(of, &entries), data.natural(projection.zeros)];
    data.make("Projection.mk", &fields)
}

fn rewrite(data: &mut Data, rewrite: &Rewrite) -> Node {
    let places = &Layout::PLACES;
    let (constructor, fields) = match rewrite {
        Rewrite::Expand { template, term } => (
            "expand",
            vec![data.formula(template, places), data.term(term, places)],
        ),
        Rewrite::Name { template, term } => (
            "name",
            vec![data.formula(template, places), data.term(term, places)],
        ),
        Rewrite::Split {
            template,
            test,
            yes,
            no,
        } => {
            let formulas = [template, test].map(|formula| data.formula(formula, places));
            (
                "split",
                [formulas, [yes, no].map(|term| data.term(term, places))].concat(),
            )
        }
        Rewrite::Swap(a, b) => ("swap", vec![data.term(a, places), data.term(b, places)]),
        Rewrite::Unequal(a, b) => ("ne", vec![data.term(a, places), data.term(b, places)]),
        Rewrite::Divide {
            quotient,
            dividend,
            divisor,
        } => (
            "divide",
            vec![
                data.term(quotient, places),
                data.term(dividend, places),
                data.natural(divisor - 1),
            ],
        ),
        Rewrite::FloorPhi { value, argument } => (
            "floorPhi",
            vec![data.term(value, places), data.term(argument, places)],
        ),
        Rewrite::If { test, yes, no } => (
            "ite",
            [test, yes, no]
                .map(|formula| data.formula(formula, places))
                .into(),
        ),
        Rewrite::All(range, body) => (
            "all",
            [
                &data.range(range, places)[..],
                &[data.formula(body, places)],
            ]
            .concat(),
        ),
        Rewrite::Offset(range, body) => (
            "offset",
            [
                &data.range(range, places)[..],
                &[data.formula(body, places)],
            ]
            .concat(),
        ),
        Rewrite::Least { value, low, body } => (
            "least",
            vec![
                data.term(value, places),
                data.integer(*low),
                data.formula(body, places),
            ],
        ),
        Rewrite::Members(range, body) => (
            "members",
            vec![data.terms(&range.ends, places), data.formula(body, places)],
        ),
    };
    data.make(&format!("Rewrite.{constructor}"), &fields)
}
