//! The step `unfold`: what a symbol means, both as the format has it and as `Mexcert/Derivation/Unfolding.lean` does.

use crate::data::{Data, Layout, Node};
use crate::error::{Form, Result};
use crate::syntax::Style;
use mexcheck::proof::induction::Symbol;
use mexcheck_language::arithmetic::Binary;
use mexcheck_language::builtin::Builtin;
use mexcheck_language::fold::{and, or};
use mexcheck_language::meaning::entry_of_code;
use mexcheck_language::tree::{
    Collection, Collector, Condition, Function, Range, Term, TermKind, Values, Var,
};
use mexcheck_language::walk::Walk;
use std::slice;

/// A symbol that has a meaning.
#[derive(Clone, PartialEq, Eq)]
pub struct Unfolding {
    /// One for the symbol's value, and then its arguments.
    pub vars: Vec<Var>,
    body: Term,
}

impl Unfolding {
    pub fn of(symbol: &Symbol) -> Unfolding {
        Unfolding {
            vars: [&[symbol.unused], &symbol.arguments[..]].concat(),
            body: symbol.body.clone(),
        }
    }

    fn value(&self) -> Term {
        Term::var(self.vars[0])
    }

    /// If the first variable has the symbol's value, the meaning holds.
    pub fn statement(&self) -> Result<Condition> {
        Ok(self.value().equals(&self.body).implies(self.meaning()?))
    }

    /// The steps that follow rely on its very form, which is that of `docs/format/symbols.md`.
    pub fn meaning(&self) -> Result<Condition> {
        let value = self.value();
        let is_natural = |term: &Term| Term::number(0).at_most(term);
        Ok(match self.kind()? {
            Kind::Test(test) => {
                let is = |number| value.equals(&Term::number(number));
                Condition::if_else(test.clone(), is(1), is(0))
            }
            Kind::Entry(_) => is_natural(&value),
            Kind::Fold(join, range, body) => self.fold(join, range, &body)?,
            Kind::Code(range, [low, _], body) => {
                let index = Term::var(range.var) - low.clone() + Term::number(1);
                let is_entry = entry_of_code(value.clone(), index).equals(body);
                Condition::if_else(
                    is_natural(&value),
                    Condition::all(slice::from_ref(range), is_entry),
                    Condition::exists(slice::from_ref(range), !is_natural(body)),
                )
            }
            Kind::Least(range, body) => {
                let ranges = slice::from_ref(range);
                let there = body.substitute(&[range.var], slice::from_ref(&value));
                let is_no_lower = body.clone().implies(value.at_most(&Term::var(range.var)));
                Condition::and([
                    Condition::exists(ranges, body.clone())
                        .implies(Condition::and([range.contains(&value), there])),
                    Condition::all(ranges, is_no_lower),
                ])
            }
            Kind::Pick(set) => self.pick(set),
        })
    }

    fn fold(&self, join: Binary, range: &Range, body: &Term) -> Result<Condition> {
        let (value, var) = (self.value(), range.var);
        let with_last = |earlier: Term, last: &Term| {
            let term = body.substitute(&[var], slice::from_ref(last));
            value.equals(&Term::binary(join, earlier, term))
        };
        let over = |values| {
            let range = Range { var, values };
            Term::new(match self.body.kind() {
                TermKind::Collect(set) => TermKind::Collect(Collection {
                    ranges: [&[range], &set.ranges[1..]].concat(),
                    ..set.clone()
                }),
                _ => TermKind::Sum(range, body.clone()),
            })
        };
        Ok(match &range.values {
            Values::Between(low, high) => {
                let earlier = over(Values::Between(low.clone(), high.clone() - Term::number(1)));
                let is_zero = value.equals(&Term::number(0));
                Condition::if_else(low.at_most(high), with_last(earlier, high), is_zero)
            }
            Values::Among(members) => match members.split_last().ok_or(NO_MEANING)? {
                (last, []) => with_last(Term::number(0), last),
                (last, others) => {
                    let earlier = over(Values::Among(others.to_vec()));
                    let is_repeated = Condition::or(others.iter().map(|other| last.equals(other)));
                    let is_same = value.equals(&earlier);
                    Condition::if_else(is_repeated, is_same, with_last(earlier, last))
                }
            },
            Values::From(_) => return Err(NO_MEANING.into()),
        })
    }

    fn pick(&self, set: &Collection) -> Condition {
        let value = self.value();
        let has = |test: &dyn Fn(&Term) -> Condition| {
            let passes = or(set.members.iter().map(test));
            Condition::exists(&set.ranges, and([set.condition.clone(), passes]))
        };
        let is_member = has(&|member| member.equals(&value));
        if set.collector == Collector::Mex {
            let below = Range {
                var: self.vars[0] + 1,
                values: Values::Between(Term::number(0), value.clone() - Term::number(1)),
            };
            let is_reached = has(&|member| member.equals(&Term::var(below.var)));
            return Condition::and([
                Term::number(0).at_most(&value),
                !is_member,
                Condition::all(&[below], is_reached),
            ]);
        }
        let is_passed = has(&|member| match set.collector {
            Collector::Min => !value.at_most(member),
            _ => !member.at_most(&value),
        });
        let has_any = has(&|_| Condition::truth(true));
        Condition::and([has_any.implies(is_member), !is_passed])
    }

    /// A value of the library's type `Unfolding`.
    pub fn data(&self, data: &mut Data) -> Result<Node> {
        let layout = Layout::of(&[&self.vars]);
        let style = Style::Derivation;
        let term = |data: &mut Data, term: &Term, layout: &Layout| -> Result<Node> {
            Ok(data.term(&style.term(term)?, layout))
        };
        let (constructor, fields) = match self.kind()? {
            Kind::Test(test) => ("test", vec![data.formula(&style.formula(test)?, &layout)]),
            Kind::Entry([code, index]) => (
                "entry",
                vec![term(data, code, &layout)?, term(data, index, &layout)?],
            ),
            Kind::Fold(join, range, body) => {
                let mut ends = style.terms(range.terms())?;
                let last = ends.pop().ok_or(NO_MEANING)?;
                let (constructor, others) = match &range.values {
                    Values::Among(_) => ("among", data.term_list(&ends, &layout)),
                    _ => (
                        "between",
                        data.term(ends.first().ok_or(NO_MEANING)?, &layout),
                    ),
                };
                let join = if join == Binary::Add {
                    "Join.add"
                } else {
                    "Join.xor"
                };
                let body = term(data, &body, &layout.under(range.var))?;
                let fields = vec![
                    data.make(join, &[]),
                    others,
                    data.term(&last, &layout),
                    body,
                ];
                (constructor, fields)
            }
            Kind::Code(range, [low, high], body) => {
                let body = term(data, body, &layout.under(range.var))?;
                let fields = vec![term(data, low, &layout)?, term(data, high, &layout)?, body];
                ("code", fields)
            }
            Kind::Least(range, body) => {
                let [kind, ends] = data.range(&style.range(range)?, &layout);
                let body = data.formula(&style.formula(body)?, &layout.under(range.var));
                ("least", vec![kind, ends, body])
            }
            Kind::Pick(set) => {
                let constructor = match set.collector {
                    Collector::Min => "min",
                    Collector::Max => "max",
                    _ => "mex",
                };
                (constructor, vec![members(data, set, &set.ranges, &layout)?])
            }
        };
        Ok(data.make(&format!("Unfolding.{constructor}"), &fields))
    }

    fn kind(&self) -> Result<Kind<'_>> {
        Ok(match self.body.kind() {
            TermKind::If(test, ..) => Kind::Test(test),
            TermKind::Call(Function::Builtin(Builtin::Entry), at) => Kind::Entry([&at[0], &at[1]]),
            TermKind::Sum(range, body) => Kind::Fold(Binary::Add, range, body.clone()),
            TermKind::Least(range, body) => Kind::Least(range, body),
            TermKind::Collect(set) => match (set.collector, &set.ranges[..], &set.members[..]) {
                (Collector::Xor, [range], [body]) => Kind::Fold(Binary::Xor, range, body.clone()),
                (Collector::Xor, [first, others @ ..], _) => {
                    let inner = TermKind::Collect(Collection {
                        ranges: others.to_vec(),
                        ..set.clone()
                    });
                    Kind::Fold(Binary::Xor, first, Term::new(inner))
                }
                (Collector::Code, [range], [body]) => match &range.values {
                    Values::Between(low, high) => Kind::Code(range, [low, high], body),
                    _ => return Err(NO_MEANING.into()),
                },
                (Collector::Min | Collector::Max | Collector::Mex, ..) => Kind::Pick(set),
                _ => return Err(NO_MEANING.into()),
            },
            _ => return Err(NO_MEANING.into()),
        })
    }
}

const NO_MEANING: Form = Form::Step("unfold");

enum Kind<'a> {
    Test(&'a Condition),
    Entry([&'a Term; 2]),
    Fold(Binary, &'a Range, Term),
    /// With the ends of the range.
    Code(&'a Range, [&'a Term; 2], &'a Term),
    Least(&'a Range, &'a Condition),
    Pick(&'a Collection),
}

/// A value of the library's type `Members`, for the ranges that are left.
fn members(data: &mut Data, set: &Collection, ranges: &[Range], layout: &Layout) -> Result<Node> {
    let style = Style::Derivation;
    let Some((first, others)) = ranges.split_first() else {
        let fields = [
            data.formula(&style.formula(&set.condition)?, layout),
            data.term_list(&style.terms(&set.members)?, layout),
        ];
        return Ok(data.make("Members.these", &fields));
    };
    let [kind, ends] = data.range(&style.range(first)?, layout);
    let rest = members(data, set, others, &layout.under(first.var))?;
    Ok(data.make("Members.over", &[kind, ends, rest]))
}
