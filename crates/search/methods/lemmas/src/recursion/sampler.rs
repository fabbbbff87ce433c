//! Works out the values of a group of recursive functions, and notes which calls they make.
//!
//! A lemma speaks of natural numbers only. So a call counts as having no value here if it leads to a call at a negative
//! number, just as if it did not end.

use super::usage::UsedGroup;
use crate::error::Obstacle;
use mexcert_problem::{Fuel, Stop};
use mexcheck_language::arithmetic::Int;
use mexcheck_language::error::{Error, Fault};
use mexcheck_language::evaluate::{Evaluator, KnownCalls, NothingKnown, Oracle};
use mexcheck_language::tree::{Definition, Function, Term, TermKind, Var};
use mexcheck_language::walk::Walk;
use rustc_hash::{FxHashMap, FxHashSet};
use std::mem;

/// A call that waits for so many others in a row is taken never to end.
const MAX_WAITING: usize = 20_000;
/// So many calls are noted, for finding a measure.
const MAX_NOTED: usize = 6000;
const FUEL_PER_STEP: u64 = 8;
const FUEL_PER_BODY: u64 = 400;

/// The index of a function in its group, and then the arguments.
type Key = Vec<Int>;

/// A call within the group, made by one that has a value.
pub struct NotedCall {
    pub from: Call,
    pub to: Call,
}

pub struct Call {
    pub function: usize,
    pub arguments: Vec<Int>,
}

impl Call {
    fn of(key: &[Int]) -> Call {
        Call {
            function: key[0] as usize,
            arguments: key[1..].to_vec(),
        }
    }
}

pub struct Sampler {
    bodies: Vec<Body>,
    in_use: Vec<usize>,
    values: FxHashMap<Key, Option<Int>>,
    /// The calls of earlier groups, which the checker's evaluator works out.
    earlier_calls: KnownCalls,
    noted: Vec<NotedCall>,
}

struct Body {
    name: String,
    arguments: Vec<Var>,
    /// A call within the group is written as the `grundy` of its key, so that an oracle is asked for it.
    term: Term,
}

enum Evaluation {
    Done(Option<Int>),
    Needs(Key),
}

impl Sampler {
    pub fn new(group: &UsedGroup, params: &[Var], values: &[Int]) -> Sampler {
        let body = |definition: &Definition| Body {
            name: definition.name.clone(),
            arguments: definition.arguments[definition.passed_params..].to_vec(),
            term: asking_oracle(definition).substitute(params, &Term::numbers(values)),
        };
        Sampler {
            bodies: group.definitions().iter().map(body).collect(),
            in_use: group.functions.clone(),
            values: FxHashMap::default(),
            earlier_calls: KnownCalls::default(),
            noted: Vec::new(),
        }
    }

    pub fn calls(&self) -> &[NotedCall] {
        &self.noted
    }

    pub fn value(
        &mut self,
        function: usize,
        at: &[Int],
        fuel: &mut Fuel,
    ) -> Result<Option<Int>, Stop> {
        let key = |function: usize| [&[function as Int], at].concat();
        if let Some(value) = self.values.get(&key(function)) {
            return Ok(*value);
        }
        // If the functions keep abreast, a body seldom has to be begun again.
        for other in self.in_use.clone() {
            if self.bodies[other].arguments.len() == at.len() {
                self.work_out(key(other), fuel)?;
            }
        }
        Ok(self.values[&key(function)])
    }

    fn work_out(&mut self, wanted: Key, fuel: &mut Fuel) -> Result<(), Stop> {
        if self.values.contains_key(&wanted) {
            return Ok(());
        }
        let mut begun = FxHashSet::from_iter([wanted.clone()]);
        // Each call here waits for the next one.
        let mut waiting = vec![wanted];
        while let Some(key) = waiting.pop() {
            match self.evaluate(&key, fuel)? {
                Evaluation::Needs(next)
                    if waiting.len() < MAX_WAITING && begun.insert(next.clone()) =>
                {
                    waiting.extend([key, next]);
                }
                Evaluation::Needs(_) => drop(self.values.insert(key, None)),
                Evaluation::Done(value) => drop(self.values.insert(key, value)),
            }
        }
        Ok(())
    }

    fn evaluate(&mut self, key: &[Int], fuel: &mut Fuel) -> Result<Evaluation, Stop> {
        let body = &self.bodies[key[0] as usize];
        let mut oracle = KnownValues {
            values: &self.values,
            needed: None,
            asked: (self.noted.len() < MAX_NOTED).then(Vec::new),
        };
        let budget = fuel.budget(fuel.left() / FUEL_PER_STEP + 1);
        let mut evaluator = Evaluator::new(&budget);
        evaluator.set_all(&body.arguments, &key[1..]);
        mem::swap(evaluator.known_calls(), &mut self.earlier_calls);
        let result = evaluator.value_with(&body.term, &mut oracle);
        mem::swap(evaluator.known_calls(), &mut self.earlier_calls);
        fuel.burn(FUEL_PER_BODY.saturating_add(budget.spent().saturating_mul(FUEL_PER_STEP)))?;

        if let Some(next) = oracle.needed {
            return Ok(Evaluation::Needs(next));
        }
        let error = match result {
            Ok(value) => {
                for asked in oracle.asked.unwrap_or_default() {
                    let (from, to) = (Call::of(key), Call::of(&asked));
                    self.noted.push(NotedCall { from, to });
                }
                return Ok(Evaluation::Done(Some(value)));
            }
            Err(error) => error,
        };
        match error.fault() {
            Fault::WorkLimit(_) => Err(Stop::OutOfFuel),
            Fault::Interrupted => Err(Stop::Timeout),
            Fault::Overflow { .. } | Fault::MemoryLimit(_) => {
                let name = body.name.clone();
                Err(Obstacle::TooLarge { name }.into())
            }
            _ => Ok(Evaluation::Done(None)),
        }
    }
}

fn asking_oracle(definition: &Definition) -> Term {
    definition.body.rewrite_terms(|term| {
        let TermKind::Call(Function::Sibling(index), arguments) = term.kind() else {
            return term;
        };
        let mut key = vec![Term::number(*index as Int)];
        key.extend_from_slice(&arguments[definition.passed_params..]);
        Term::grundy(key)
    })
}

/// Answers the calls that a body makes.
struct KnownValues<'a> {
    values: &'a FxHashMap<Key, Option<Int>>,
    /// The call at which it had to stop, since that is not yet worked out.
    needed: Option<Key>,
    /// All the calls so far, if they are to be noted.
    asked: Option<Vec<Key>>,
}

impl Oracle for KnownValues<'_> {
    fn is_p(&mut self, at: &[Int]) -> Result<bool, Error> {
        NothingKnown.is_p(at)
    }

    fn grundy(&mut self, key: &[Int]) -> Result<Int, Error> {
        if let Some(asked) = &mut self.asked {
            asked.push(key.to_vec());
        }
        match self.values.get(key) {
            Some(Some(value)) => return Ok(*value),
            None if key.iter().all(|number| *number >= 0) => self.needed = Some(key.to_vec()),
            _ => {}
        }
        NothingKnown.grundy(key)
    }
}
