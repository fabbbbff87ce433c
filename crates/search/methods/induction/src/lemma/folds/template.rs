//! The lemmas of `folds.lemmas`, and how their blanks are filled in for one fold.
//!
//! | blank | stands for |
//! |---|---|
//! | `fold(x, m)`, `member(x, i)`, `low`, `high` | The fold of the list x up to m, its member at i, and the ends that it was found with. |
//! | `join(a, b)` | `a + b` or `a xor b`, as the members are joined. |
//! | `has_negative(x, m)` | That some member up to m is negative. |
//! | `result(x)`, `changed(x, m)` | The list with some entries replaced, and the members up to m that read those places. |
//! | `affected(k)`, `is_affected(i)` | The indices of those members, counted round from 0, and 1 if i is one of them. |
//! | `other(x, m)`, `other_member(x, i)` | A second fold. |
//! | `before(m)`, `member_before(i)` | The second fold before a move, or else 0. |
//! | `column(x, m, j)` | The sum of digit j of each member. |
//! | `place`, `new`, `least_entry(x)`, `rank(x, m, v)`, `sorted_entry(x, k)` | The parts of `sorted(x[place := new])`. |
//! | `of_entry(h)` | The member of a heap of this size. |

use crate::lemma::read::{self, Citable, renumbered_advice};
use crate::lemma::stated::{StatedLemma, Wording};
use crate::list_terms::fold::{Fold, Operation, as_entry, indicator};
use crate::list_terms::replacement::{Replacement, members_at};
use crate::list_terms::sorting;
use crate::names::renumbered;
use mexcert_notation::{ProofItem, read_proof};
use mexcheck_language::builtin::Builtin;
use mexcheck_language::fold::folded;
use mexcheck_language::meaning::{File, Scope};
use mexcheck_language::syntax::Grammar;
use mexcheck_language::tree::{
    Condition, ConditionKind, Function, Range, Term, TermKind, Values, Var,
};
use mexcheck_language::walk::{Rewriting, Walk};
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::LazyLock;

/// A game whose only use is to declare the blanks.
const BLANKS: &str = "game blanks
let rec fold(x, m) = 0  let rec member(x, i) = 0  let rec join(a, b) = 0  let rec has_negative(x, m) = false
let rec result(x) = 0  let rec changed(x, m) = 0  let rec other(x, m) = 0  let rec other_member(x, i) = 0
let rec before(m) = 0  let rec member_before(i) = 0  let rec column(x, m, j) = 0  let rec of_entry(h) = 0
let rec affected(k) = 0  let rec is_affected(i) = 0
let rec least_entry(x) = 0  let rec rank(x, m, v) = 0  let rec sorted_entry(x, k) = 0
param low  param high  param place  param new
position (list[1..high])";

struct Templates {
    scope: Scope,
    /// The variables of `low`, `high`, `place` and `new`.
    blanks: Vec<Var>,
    lemmas: BTreeMap<String, StatedLemma>,
}

static TEMPLATES: LazyLock<Templates> = LazyLock::new(|| {
    let file = File::read_with_codes(BLANKS, Grammar::Second, &[]).expect("the blanks parse");
    let mut scope = file.scope;
    let mut citable = Citable::default();
    let mut lemmas = BTreeMap::new();
    for item in read_proof(include_str!("folds.lemmas")).expect("the templates parse") {
        match item {
            ProofItem::Let { definition, .. } => {
                let declared = scope.abbreviate(definition.text());
                declared.expect("the templates use only their own names");
            }
            ProofItem::Lemma(text) => {
                let stated = read::lemma(&text, &citable, &mut scope);
                let stated = stated.expect("the templates use only their own names");
                citable.add(&stated);
                lemmas.insert(stated.name.clone(), stated);
            }
        }
    }
    Templates {
        scope,
        blanks: file.game.params,
        lemmas,
    }
});

/// What the blanks stand for. A template uses only those that are given.
#[derive(Clone)]
pub struct Filling {
    pub high: Term,
    pub fold: Option<Fold>,
    /// It has the list of the first fold.
    pub other: Option<Fold>,
    /// The list before the move, if the first fold compares its own with that.
    pub list_before: Option<Var>,
    pub replacement: Option<Replacement>,
    /// The result of the replacement is then sorted.
    pub is_sorted: bool,
}

impl Filling {
    /// With no fold, for lists of this length.
    pub fn new(high: &Term) -> Filling {
        Filling {
            high: high.clone(),
            fold: None,
            other: None,
            list_before: None,
            replacement: None,
            is_sorted: false,
        }
    }

    /// The template with new variables, and with its blanks filled in. It still has the names of the templates, and
    /// may mention further variables of the filling.
    pub fn lemma(&self, template: &str, scope: &mut Scope) -> StatedLemma {
        let mut lemma = TEMPLATES.lemmas[template].clone();
        let index = scope.fresh("i");
        let renaming = RefCell::new((scope, BTreeMap::new()));
        let new_number = |var: Var| {
            let (scope, known) = &mut *renaming.borrow_mut();
            *known
                .entry(var)
                .or_insert_with(|| scope.fresh(TEMPLATES.scope.name(var)))
        };
        lemma.advice = renumbered_advice(&lemma.advice, &new_number);
        for var in lemma.vars.iter_mut().chain(&mut lemma.witnesses) {
            *var = new_number(*var);
        }
        for condition in lemma.premises.iter_mut().chain(&mut lemma.conclusions) {
            *condition = renumbered(condition, &new_number);
        }
        for term in &mut lemma.induction {
            *term = renumbered(term, &new_number);
        }
        let named: Vec<Var> = TEMPLATES
            .blanks
            .iter()
            .map(|var| new_number(*var))
            .collect();
        lemma.wording = Wording::Printed { calls: Vec::new() };
        lemma.map_trees(&|term| self.filled(term, &named, index), &|condition| {
            self.filled(condition, &named, index)
        });
        lemma
    }

    fn filled<T: Walk>(&self, tree: &T, named: &[Var], index: Var) -> T {
        let filled = tree.rewrite(Rewriting {
            term: &|term| {
                let call = as_blank(&term);
                call.and_then(|(blank, arguments)| self.call(blank, arguments, index))
                    .unwrap_or(term)
            },
            condition: &|condition| {
                if let ConditionKind::Equal(call, _) = condition.kind()
                    && let Some(("has_negative", [list, high])) = as_blank(call)
                {
                    return self.has_negative(list, high, index).unwrap_or(condition);
                }
                condition
            },
        });
        folded(&filled.substitute(named, &self.named_terms()))
    }

    /// What `low`, `high`, `place` and `new` stand for.
    fn named_terms(&self) -> Vec<Term> {
        let low = self.fold.as_ref().map(|fold| fold.low.clone());
        let change = self
            .replacement
            .as_ref()
            .map(|replacement| &replacement.changes[0]);
        let place = change.map(|change| change.place.clone());
        let new = change.map(|change| change.entry.clone());
        let terms = [low, Some(self.high.clone()), place, new];
        terms.map(|term| term.unwrap_or(Term::number(0))).into()
    }

    /// What a call of a blank stands for. `index` is a variable for a range that it may need.
    fn call(&self, blank: &str, arguments: &[Term], index: Var) -> Option<Term> {
        let fold = self.fold.as_ref();
        let other = self.other.as_ref();
        let replacement = self.replacement.as_ref();
        let list_before = self.list_before.map(Term::var);
        Some(match (blank, arguments) {
            ("fold", [list, high]) => fold?.of(list, high),
            ("member", [list, at]) => fold?.member_of(list, at),
            ("join", [a, b]) => other.or(fold)?.join(a.clone(), b.clone()),
            ("other", [list, high]) => other?.of(list, high),
            ("other_member", [list, at]) => other?.member_of(list, at),
            ("before" | "member_before", _) if list_before.is_none() => Term::number(0),
            ("before", [high]) => other?.of(&list_before?, high),
            ("member_before", [at]) => other?.member_of(&list_before?, at),
            ("result", [list]) if self.is_sorted => sorting::code(replacement?, list, index),
            ("result", [list]) => replacement?.applied_to(list),
            ("changed", [list, high]) => {
                members_at(fold?, &replacement?.affected(fold?)?, list, high)
            }
            ("affected", [number]) => {
                let indices = replacement?.affected(fold?)?;
                indices[usize::try_from(number.as_number()?).ok()? % indices.len()].clone()
            }
            ("is_affected", [at]) => {
                let indices = replacement?.affected(fold?)?;
                indicator(Condition::or(indices.iter().map(|index| index.equals(at))))
            }
            ("column", [list, high, place]) => column(fold?, place).of(list, high),
            ("of_entry", [heap]) => {
                let size = |term: Term| {
                    if as_entry(&term).is_some() {
                        heap.clone()
                    } else {
                        term
                    }
                };
                fold?.member.rewrite_terms(size)
            }
            ("least_entry", [list]) => sorting::least_entry(replacement?, list),
            ("rank", [list, high, value]) => sorting::rank(replacement?, list, high, value),
            ("sorted_entry", [list, at]) => sorting::entry(replacement?, list, at),
            _ => return None,
        })
    }

    fn has_negative(&self, list: &Term, high: &Term, index: Var) -> Option<Condition> {
        let fold = self.fold.as_ref()?;
        if fold.has_natural_members() {
            return Some(Condition::truth(false));
        }
        let range = Range {
            var: index,
            values: Values::Between(fold.low.clone(), high.clone()),
        };
        let is_natural = Term::number(0).at_most(&fold.member_of(list, &Term::var(index)));
        Some(Condition::exists(&[range], !is_natural))
    }
}

/// The sum of one binary digit of each member.
pub fn column(fold: &Fold, place: &Term) -> Fold {
    let arguments = vec![fold.member.clone(), Term::number(2), place.clone()];
    Fold {
        operation: Operation::Sum,
        member: Term::new(TermKind::Call(Function::Builtin(Builtin::Digit), arguments)),
        ..fold.clone()
    }
}

pub fn exists(template: &str) -> bool {
    TEMPLATES.lemmas.contains_key(template)
}

fn as_blank(term: &Term) -> Option<(&str, &[Term])> {
    match term.kind() {
        TermKind::Call(Function::Recursive(function), arguments) => {
            Some((&function.definition().name, arguments))
        }
        _ => None,
    }
}
