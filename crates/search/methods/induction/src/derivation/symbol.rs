//! What the search needs to know of the terms that the checker reads as symbols.

use mexcheck::proof::induction::Symbol;
use mexcheck_language::builtin::Builtin;
use mexcheck_language::tree::{
    Collector, Condition, ConditionKind, Function, Part, Range, TermKind, Values,
};
use mexcheck_language::walk::Walk;

#[derive(Clone, Copy, PartialEq)]
pub enum SymbolKind {
    Builtin(Builtin),
    /// `P`, `grundy` or a recursive function, of which only facts from the list of lemmas say anything.
    Defined,
    /// It binds a variable, and the rule `unfold` says what it is.
    Binder,
}

impl SymbolKind {
    pub fn of(symbol: &Symbol) -> SymbolKind {
        match symbol.body.kind() {
            TermKind::Call(Function::Builtin(function), _) => SymbolKind::Builtin(*function),
            TermKind::Call(..) | TermKind::Grundy(_) => SymbolKind::Defined,
            TermKind::If(test, ..)
                if matches!(test.kind(), ConditionKind::P(_) | ConditionKind::Given(..)) =>
            {
                SymbolKind::Defined
            }
            _ => SymbolKind::Binder,
        }
    }
}

/// What a symbol that binds a variable does with the entries of a list.
#[derive(Clone, Copy, PartialEq)]
pub enum OverList {
    /// A sum or a nim-sum. Unfolding takes off one member, which only an induction has a use for.
    Joins,
    /// It has the entries of a sorted list, whose definition is of less use than the lemmas about them.
    Sorts,
    /// Anything else, such as a new list or a greatest entry. Unfolding says all there is to say.
    Other,
}

impl OverList {
    /// There is none if the symbol binds nothing, or reads no list.
    pub fn of(symbol: &Symbol) -> Option<OverList> {
        let is_entry =
            |kind: &TermKind| matches!(kind, TermKind::Call(Function::Builtin(Builtin::Entry), _));
        if SymbolKind::of(symbol) != SymbolKind::Binder || !symbol.body.has_term(is_entry) {
            return None;
        }
        let has_no_bound = |kind: &TermKind| matches!(kind, TermKind::Least(range, _) if matches!(range.values, Values::From(_)));
        Some(match symbol.body.kind() {
            TermKind::Sum(..) => OverList::Joins,
            TermKind::Collect(set) if set.collector == Collector::Xor => OverList::Joins,
            _ if symbol.body.has_term(has_no_bound) => OverList::Sorts,
            _ => OverList::Other,
        })
    }
}

/// Whether the symbol is the code of a list that is given entry by entry.
pub fn builds_list(symbol: &Symbol) -> bool {
    matches!(symbol.body.kind(), TermKind::Collect(set) if set.collector == Collector::Code)
}

/// Whether the symbol stands for a condition.
pub fn is_truth_value(symbol: &Symbol) -> bool {
    match symbol.body.kind() {
        TermKind::If(..) => true,
        TermKind::Call(Function::Recursive(function), _) => function.definition().gives_condition,
        _ => false,
    }
}

/// Whether the normal form of a tree has a symbol.
pub fn has_symbol(tree: Part) -> bool {
    tree.any(&mut |part| match part {
        Part::Condition(condition) => matches!(
            condition.kind(),
            ConditionKind::P(_) | ConditionKind::Given(..)
        ),
        Part::Term(term) => match term.kind() {
            TermKind::If(test, ..) => {
                test.has_condition(|kind| matches!(kind, ConditionKind::Exists(..)))
            }
            TermKind::Call(..) | TermKind::Grundy(_) => true,
            TermKind::Sum(..) | TermKind::Collect(_) | TermKind::Least(..) => true,
            _ => false,
        },
    })
}

pub fn mentions_p(condition: &Condition) -> bool {
    condition.has_condition(|kind| matches!(kind, ConditionKind::P(_)))
}

/// The ranges that the outermost node of a tree binds the variables of.
pub fn ranges(part: Part<'_>) -> &[Range] {
    match part {
        Part::Condition(condition) => match condition.kind() {
            ConditionKind::Exists(range, _) => std::slice::from_ref(range),
            _ => &[],
        },
        Part::Term(term) => match term.kind() {
            TermKind::Sum(range, _) | TermKind::Least(range, _) => std::slice::from_ref(range),
            TermKind::Collect(collection) => &collection.ranges,
            _ => &[],
        },
    }
}
