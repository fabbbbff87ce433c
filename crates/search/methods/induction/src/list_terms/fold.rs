//! The folds over a list that a formula has: sums, nim-sums and the like, whose members read entries of a code.

use mexcert_problem::formulas::{parts, terms};
use mexcheck_language::arithmetic::Binary;
use mexcheck_language::builtin::Builtin;
use mexcheck_language::meaning::Scope;
use mexcheck_language::tree::{
    Collection, Collector, Condition, ConditionKind, Function, Part, Range, Term, TermKind, Values,
    Var,
};
use mexcheck_language::walk::Walk;
use std::collections::BTreeSet;
use std::slice;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operation {
    Sum,
    Xor,
    Min,
    Max,
    /// A quantifier. A member is 1 where the body of the `exists` is true, and 0 elsewhere.
    Exists,
}

#[derive(Clone, Debug)]
pub struct Fold {
    pub operation: Operation,
    pub index: Var,
    pub low: Term,
    pub high: Term,
    pub member: Term,
    /// The variable that holds the list. If the member reads several, there is a fold for each.
    pub list: Var,
}

/// The code and the index, if the term is an entry.
pub fn as_entry(term: &Term) -> Option<(&Term, &Term)> {
    match term.kind() {
        TermKind::Call(Function::Builtin(Builtin::Entry), arguments) => {
            Some((&arguments[0], &arguments[1]))
        }
        _ => None,
    }
}

/// 1 where the condition is true, and 0 elsewhere.
pub fn indicator(condition: Condition) -> Term {
    Term::if_else(condition, Term::number(1), Term::number(0))
}

/// The variables that occur in the formula and that it does not bind, each once.
pub fn free_vars(formula: Part) -> Vec<Var> {
    let mut bound = BTreeSet::new();
    let mut occurring = Vec::new();
    for part in parts([formula]) {
        match part {
            Part::Term(term) => match term.kind() {
                TermKind::Var(var) if !occurring.contains(var) => occurring.push(*var),
                TermKind::Sum(range, _) | TermKind::Least(range, _) => bound.extend([range.var]),
                TermKind::Collect(set) => bound.extend(set.ranges.iter().map(|range| range.var)),
                _ => {}
            },
            Part::Condition(condition) => {
                if let ConditionKind::Exists(range, _) = condition.kind() {
                    bound.insert(range.var);
                }
            }
        }
    }
    occurring.retain(|var| !bound.contains(var));
    occurring
}

/// The folds in the formulas, each once. Where one is applied to a list that is built, a new variable takes its place.
pub fn folds_in<'a>(formulas: impl IntoIterator<Item = Part<'a>>, scope: &mut Scope) -> Vec<Fold> {
    let mut folds: Vec<Fold> = Vec::new();
    for part in parts(formulas) {
        let Some((operation, range, member)) = as_fold(part) else {
            continue;
        };
        let Values::Between(low, high) = &range.values else {
            continue;
        };
        let (member, lists) = with_variables_for_lists(member, range.var, scope);
        for list in lists {
            let fold = Fold {
                operation,
                index: range.var,
                low: low.clone(),
                high: high.clone(),
                member: member.clone(),
                list,
            };
            if !folds.iter().any(|other| other.is_the_same_term(&fold)) {
                folds.push(fold);
            }
        }
    }
    folds
}

fn as_fold(part: Part<'_>) -> Option<(Operation, &Range, Term)> {
    let term = match part {
        Part::Term(term) => term,
        Part::Condition(condition) => {
            let ConditionKind::Exists(range, body) = condition.kind() else {
                return None;
            };
            return Some((Operation::Exists, range, indicator(body.clone())));
        }
    };
    match term.kind() {
        TermKind::Sum(range, member) => Some((Operation::Sum, range, member.clone())),
        TermKind::Collect(set) if set.condition.as_truth() == Some(true) => {
            let ([range], [member]) = (&set.ranges[..], &set.members[..]) else {
                return None;
            };
            let operation = match set.collector {
                Collector::Xor => Operation::Xor,
                Collector::Min => Operation::Min,
                Collector::Max => Operation::Max,
                Collector::Mex | Collector::Code => return None,
            };
            Some((operation, range, member.clone()))
        }
        _ => None,
    }
}

/// The member with a variable for each list that it reads at the index, and those variables.
fn with_variables_for_lists(mut member: Term, index: Var, scope: &mut Scope) -> (Term, Vec<Var>) {
    let mut codes = Vec::new();
    for (code, _) in entries_at(&member, index) {
        if !codes.contains(&code) {
            codes.push(code);
        }
    }
    let mut lists = Vec::new();
    for code in codes {
        let list = code.as_var().unwrap_or_else(|| scope.fresh("w"));
        member = member.rewrite_terms(|term| if term == code { Term::var(list) } else { term });
        lists.push(list);
    }
    (member, lists)
}

/// The code and the place of each entry whose place depends on the index.
fn entries_at(member: &Term, index: Var) -> Vec<(Term, Term)> {
    let mut entries = Vec::new();
    for term in terms([member.as_part()]) {
        if let Some((code, place)) = as_entry(term)
            && place.mentions(&[index])
            && !free_vars(code.as_part()).contains(&index)
        {
            entries.push((code.clone(), place.clone()));
        }
    }
    entries
}

impl Fold {
    /// The fold of another list, up to another end.
    pub fn of(&self, list: &Term, high: &Term) -> Term {
        let range = Range {
            var: self.index,
            values: Values::Between(self.low.clone(), high.clone()),
        };
        let member = self.member.substitute(&[self.list], slice::from_ref(list));
        let collector = match self.operation {
            Operation::Sum | Operation::Exists => return Term::new(TermKind::Sum(range, member)),
            Operation::Xor => Collector::Xor,
            Operation::Min => Collector::Min,
            Operation::Max => Collector::Max,
        };
        Term::new(TermKind::Collect(Collection {
            collector,
            ranges: vec![range],
            condition: Condition::truth(true),
            members: vec![member],
        }))
    }

    /// The fold as it was found.
    pub fn term(&self) -> Term {
        self.of(&Term::var(self.list), &self.high)
    }

    /// The member of another list, at an index. That may be the variable of a range inside the member.
    pub fn member_of(&self, list: &Term, index: &Term) -> Term {
        let terms = [list.clone(), index.clone()];
        self.member.substitute(&[self.list, self.index], &terms)
    }

    /// The operation that joins two members of a sum or a nim-sum.
    pub fn join(&self, a: Term, b: Term) -> Term {
        match self.operation {
            Operation::Xor => Term::binary(Binary::Xor, a, b),
            _ => a + b,
        }
    }

    /// Whether the two differ at most in their lists and their ends.
    pub fn is_like(&self, other: &Fold) -> bool {
        let member = self.member_of(&Term::var(other.list), &Term::var(other.index));
        self.operation == other.operation && member == other.member
    }

    pub fn is_sum_or_xor(&self) -> bool {
        matches!(self.operation, Operation::Sum | Operation::Xor)
    }

    /// The places at which a member reads the list, as terms in the index.
    pub fn places(&self) -> Vec<Term> {
        let mut places = Vec::new();
        for (code, place) in entries_at(&self.member, self.index) {
            if code.as_var() == Some(self.list) && !places.contains(&place) {
                places.push(place);
            }
        }
        places
    }

    /// Whether a member also reads the list at a place that does not go with its index, as `x[i] = max(x)` does.
    pub fn reads_elsewhere(&self) -> bool {
        let mut entries = terms([self.member.as_part()]).filter_map(as_entry);
        entries.any(|(code, place)| code.mentions(&[self.list]) && !place.mentions(&[self.index]))
    }

    /// The free variables of the lower end and the member, apart from the list, the index and the parameters.
    pub fn context(&self, params: &[Var]) -> Vec<Var> {
        let mut context = free_vars((self.low.clone() + self.member.clone()).as_part());
        context.retain(|var| *var != self.list && *var != self.index && !params.contains(var));
        context
    }

    fn is_the_same_term(&self, other: &Fold) -> bool {
        let member = other.member_of(&Term::var(other.list), &Term::var(self.index));
        (self.operation, self.list) == (other.operation, other.list)
            && (&self.low, &self.high, &self.member) == (&other.low, &other.high, &member)
    }

    /// Whether no member is negative, as its form shows.
    pub fn has_natural_members(&self) -> bool {
        let index_is_natural = self.low.as_number().is_some_and(|low| low >= 0);
        is_natural(&self.member)
            && (index_is_natural || !has_outside_entries(&self.member, self.index))
    }

    /// Whether a member depends on nothing but the entry at its index.
    pub fn reads_one_heap(&self) -> bool {
        let is_here = |(code, place): (&Term, &Term)| {
            code.as_var() == Some(self.list) && place.as_var() == Some(self.index)
        };
        terms([self.member.as_part()])
            .filter_map(as_entry)
            .all(is_here)
            && !has_outside_entries(&self.member, self.index)
    }

    pub fn is_count(&self) -> bool {
        self.operation == Operation::Sum
            && matches!(self.member.kind(), TermKind::If(test, ..) if self.member == indicator(test.clone()))
    }
}

/// A variable counts as a natural number.
fn is_natural(term: &Term) -> bool {
    match term.kind() {
        TermKind::Number(value) => *value >= 0,
        TermKind::Var(_) | TermKind::Call(Function::Builtin(Builtin::Entry), _) => true,
        TermKind::If(_, yes, no) => is_natural(yes) && is_natural(no),
        TermKind::Binary(Binary::Add | Binary::Mul | Binary::Xor | Binary::Min, a, b) => {
            is_natural(a) && is_natural(b)
        }
        TermKind::Binary(Binary::Max, a, b) => is_natural(a) || is_natural(b),
        TermKind::Binary(Binary::Mod, _, divisor) => is_positive(divisor),
        TermKind::Binary(Binary::Div, a, divisor) => is_natural(a) && is_positive(divisor),
        _ => false,
    }
}

fn is_positive(term: &Term) -> bool {
    match term.kind() {
        TermKind::Number(value) => *value >= 1,
        TermKind::Binary(Binary::Add, a, b) => is_natural(a) && is_positive(b),
        _ => false,
    }
}

/// Whether the variable occurs anywhere but in the place of an entry.
fn has_outside_entries(term: &Term, var: Var) -> bool {
    let blank = |term: Term| {
        if as_entry(&term).is_some() {
            Term::number(0)
        } else {
            term
        }
    };
    term.rewrite_terms(blank).mentions(&[var])
}
