//! The naive value of a `let rec`: its body is evaluated at each call, and the result is remembered.

use crate::puzzle::Puzzle;
use crate::term::{Int, RECURSIVE, Term};
use crate::value::{Datum, Gap, Names, Value, data, value};
use std::cell::{Cell, RefCell};
use std::collections::HashMap;

/// Calls within calls are followed so far.
const DEEPEST: usize = 60;
/// So many calls are remembered, and any other is beyond reach.
const MOST_CALLS: usize = 3000;

pub struct Recursion {
    /// Each function as a call with its arguments, and its body with the other `let`s written out.
    functions: Vec<(Term, Term)>,
    params: Names,
    known: RefCell<HashMap<(String, Vec<Int>), Value>>,
    depth: Cell<usize>,
}

impl Recursion {
    pub fn new(puzzle: &Puzzle, params: &Names) -> Recursion {
        let lets = puzzle.lets.iter();
        let functions = lets
            .filter(|(call, _)| RECURSIVE.contains(&call.head()))
            .map(|(call, body)| (call.clone(), puzzle.written_out(body)));
        Recursion {
            functions: functions.collect(),
            params: params.clone(),
            known: RefCell::default(),
            depth: Cell::new(0),
        }
    }

    /// The value of a term that consults no position.
    pub fn value(&self, term: &Term, names: &mut Names) -> Value {
        value(term, names, &mut |name, at| self.call(name, at))
    }

    /// The same for several, which may be lists.
    pub fn data(&self, terms: &[Term], names: &mut Names) -> Value<Vec<Datum>> {
        data(terms, names, &mut |name, at| self.call(name, at))
    }

    pub fn call(&self, name: &str, at: &[Datum]) -> Value {
        let key = (name.to_string(), at.iter().map(Datum::number).collect());
        if let Some(value) = self.known.borrow().get(&key) {
            return *value;
        }
        if self.depth.get() == DEEPEST || self.known.borrow().len() >= MOST_CALLS {
            return Err(Gap::Beyond);
        }
        let mut functions = self.functions.iter();
        let (call, body) = functions.find(|(call, _)| call.head() == name).unwrap();
        let arguments = call.parts().iter().map(Term::name).zip(at.iter().cloned());
        let mut names = self.params.iter().cloned().chain(arguments).collect();

        // A call that needs its own value finds this.
        self.remember(key.clone(), Err(Gap::Undefined));
        self.depth.set(self.depth.get() + 1);
        let value = self.value(body, &mut names);
        self.depth.set(self.depth.get() - 1);
        self.remember(key, value);
        value
    }

    fn remember(&self, key: (String, Vec<Int>), value: Value) {
        self.known.borrow_mut().insert(key, value);
    }
}
