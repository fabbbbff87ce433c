//! The meaning of ranges, and of the forms over them.

use super::reader::{Place, Reader, condition, node, term};
use super::scope::Meaning;
use super::value::{Needs, Value};
use crate::arithmetic::Int;
use crate::error::{Error, Need, Result, SizeError, SyntaxError};
use crate::span::Span;
use crate::syntax::{self, Binder, Choice, Expression, MAX_ITEMS, RangeEnd, Set};
use crate::tree::{Collection, Collector, Condition, Range, Term, TermKind, Values};

/// The ranges that a form takes besides those with two ends, sets and the entries of a list.
#[derive(Clone, Copy)]
pub(super) struct Allowed {
    /// `A <= y <= B` between lists.
    pub lists: bool,
    /// `m` and `m >= T`.
    pub no_bound: bool,
}

impl Allowed {
    const NO_OTHERS: Allowed = Allowed {
        lists: false,
        no_bound: false,
    };
    pub const IN_A_MOVE: Allowed = Allowed {
        lists: true,
        no_bound: false,
    };
}

impl Reader<'_> {
    pub fn over_ranges(
        &mut self,
        binder: Binder,
        written: &[syntax::Range],
        body: &Expression,
        span: &Span,
    ) -> Result<Value> {
        let need_not_end = matches!(
            self.place,
            Place::Body(_) | Place::LetInBody(_) | Place::Evidence
        );
        let allowed = Allowed {
            lists: matches!(binder, Binder::Exists | Binder::All | Binder::Count),
            no_bound: binder == Binder::Least
                || (need_not_end && matches!(binder, Binder::Exists | Binder::All)),
        };
        let ranges = self.ranges(written, allowed)?;
        let body = self.value(body)?;
        if binder == Binder::Least {
            return self.least(written, ranges, body.into_condition()?, span);
        }
        self.leave(written);
        form_over(binder, ranges, body, span)
    }

    fn least(
        &mut self,
        written: &[syntax::Range],
        mut ranges: Vec<Range>,
        body: Condition,
        span: &Span,
    ) -> Result<Value> {
        let [only] = written else {
            return Err(Error::new(SyntaxError::LeastTakesOneRange, span));
        };
        let chosen = self.name(&only.name, None, &only.name)?.into_term()?;
        self.leave(written);
        match only.choice {
            // That range goes through the indices, and it is the least entry that is wanted.
            Choice::EntryOf(_) => collect(Collector::Min, ranges, body, vec![chosen], span),
            _ => term(TermKind::Least(ranges.remove(0), body), span),
        }
    }

    pub fn mex(&mut self, set: &Set, span: &Span) -> Result<Value> {
        let ranges = self.ranges(&set.ranges, Allowed::NO_OTHERS)?;
        let condition = self.clause(set.condition.as_ref())?;
        let members = self.terms(&set.members)?;
        self.leave(&set.ranges);
        collect(Collector::Mex, ranges, condition, members, span)
    }

    pub fn comprehension(
        &mut self,
        entry: &Expression,
        written: &syntax::Range,
        span: &Span,
    ) -> Result<Value> {
        let written = std::slice::from_ref(written);
        let ranges = self.ranges(written, Allowed::NO_OTHERS)?;
        let entry = self.term(entry)?;
        self.leave(written);
        self.lists(span)
            .comprehension(&ranges[0], &entry)
            .map(Value::List)
    }

    /// The names of the ranges stay in scope until the caller leaves them.
    pub fn ranges(&mut self, written: &[syntax::Range], allowed: Allowed) -> Result<Vec<Range>> {
        let mut ranges = Vec::new();
        for syntax::Range { name, choice } in written {
            match choice {
                Choice::Among(members) => {
                    let values = Values::Among(self.terms(members)?);
                    ranges.push(Range {
                        var: self.scope.declare(name)?,
                        values,
                    });
                }
                Choice::Between(low, high) => {
                    ranges.extend(self.between(name, low, high, allowed)?)
                }
                Choice::EntryOf(list) => ranges.push(self.entries_of(name, list)?),
                Choice::From(low) if allowed.no_bound => {
                    ranges.push(self.from(name, low.as_deref())?)
                }
                Choice::From(_) => {
                    return Err(Error::new(
                        SyntaxError::NeedsBound(name.as_str().into()),
                        name,
                    ));
                }
            }
            if ranges.len() > 2 * MAX_ITEMS {
                return Err(Error::new(SizeError::Items(2 * MAX_ITEMS), name));
            }
        }
        Ok(ranges)
    }

    pub fn leave(&mut self, written: &[syntax::Range]) {
        for range in written {
            self.scope.forget(range.name.as_str());
        }
    }

    fn from(&mut self, name: &Span, low: Option<&RangeEnd>) -> Result<Range> {
        let least = match low {
            Some(low) => lower_end(self.term(&low.term)?, low),
            None => Term::number(0),
        };
        Ok(Range {
            var: self.scope.declare(name)?,
            values: Values::From(least),
        })
    }

    /// `h in L` goes through the indices, and h stands for the entry.
    fn entries_of(&mut self, name: &Span, written: &Expression) -> Result<Range> {
        let list = self.list(written)?;
        let (indices, entry) = self.lists(&written.span).each_entry(&list)?;
        self.scope
            .declare_as(name, Meaning::Value(Value::Term(entry)))?;
        Ok(Range {
            var: indices.var,
            values: Values::Between(Term::number(1), list.needs.guard(list.length)),
        })
    }

    fn between(
        &mut self,
        name: &Span,
        low: &RangeEnd,
        high: &RangeEnd,
        allowed: Allowed,
    ) -> Result<Vec<Range>> {
        let ends = [self.value(&low.term)?, self.value(&high.term)?];
        let span = low.term.span.to(&high.term.span);
        if ends.iter().any(|end| matches!(end, Value::List(_))) {
            if low.strict || high.strict {
                return Err(Error::new(
                    SyntaxError::StrictBesideList(name.as_str().into()),
                    &span,
                ));
            }
            if !allowed.lists {
                return Err(Error::new(SyntaxError::RangeOfListsHere, &span));
            }
            return self.between_lists(name, ends, &span);
        }
        let [least, greatest] = ends;
        let values = Values::Between(
            lower_end(least.into_term()?, low),
            upper_end(greatest.into_term()?, high),
        );
        Ok(vec![Range {
            var: self.scope.declare(name)?,
            values,
        }])
    }

    /// One range for each entry.
    fn between_lists(&mut self, name: &Span, ends: [Value; 2], span: &Span) -> Result<Vec<Range>> {
        let length = self.length_of_ends(&ends, span)?;
        let mut needs = Needs::default();
        let [low, high] = ends;
        let least = self.entries_of_end(low, length, &mut needs, span)?;
        let greatest = self.entries_of_end(high, length, &mut needs, span)?;

        let mut ranges = Vec::new();
        if !needs.0.is_empty() {
            // A range of one value, which is undefined if an end is. The list may have no entry to carry that.
            let values = Values::Among(vec![needs.guard(Term::number(0))]);
            ranges.push(Range {
                var: self.scope.fresh("defined"),
                values,
            });
        }
        let mut entries = Vec::new();
        for (index, (least, greatest)) in (1..).zip(least.into_iter().zip(greatest)) {
            let var = self.scope.fresh(&format!("{}[{index}]", name.as_str()));
            ranges.push(Range {
                var,
                values: Values::Between(least, greatest),
            });
            entries.push(Term::var(var));
        }
        let chosen = self.lists(name).written(&entries)?;
        self.scope
            .declare_as(name, Meaning::Value(Value::List(chosen)))?;
        Ok(ranges)
    }

    fn length_of_ends(&mut self, ends: &[Value], span: &Span) -> Result<usize> {
        for end in ends {
            if let Value::List(list) = end
                && let Some(length) = self.lists(span).fixed_length(list)?
            {
                if length > MAX_ITEMS {
                    return Err(Error::new(SizeError::Items(MAX_ITEMS), span));
                }
                return Ok(length);
            }
        }
        Err(Error::new(SyntaxError::RangeOfListsNeedsLength, span))
    }

    /// A number stands for a list of copies.
    fn entries_of_end(
        &mut self,
        end: Value,
        length: usize,
        needs: &mut Needs,
        span: &Span,
    ) -> Result<Vec<Term>> {
        let list = match end {
            Value::List(list) => list,
            number => {
                let number = number.into_term()?;
                self.lists(span)
                    .require(needs, Need::Entries, number.equals(&number))?;
                return Ok(vec![number; length]);
            }
        };
        needs.extend(&list.needs);
        let has_the_length = list.length.equals(&Term::number(length as Int));
        self.lists(span)
            .require(needs, Need::SameLength, has_the_length)?;
        self.lists(span).entries(&list, length)
    }
}

fn lower_end(term: Term, end: &RangeEnd) -> Term {
    if end.strict {
        term + Term::number(1)
    } else {
        term
    }
}

fn upper_end(term: Term, end: &RangeEnd) -> Term {
    if end.strict {
        term - Term::number(1)
    } else {
        term
    }
}

/// Any form over ranges but `least`.
pub(super) fn form_over(
    binder: Binder,
    ranges: Vec<Range>,
    body: Value,
    span: &Span,
) -> Result<Value> {
    let collector = match binder {
        Binder::Exists => {
            return condition(
                Condition::exists(&ranges, body.into_condition()?)
                    .kind()
                    .clone(),
                span,
            );
        }
        Binder::All => {
            return condition(
                Condition::all(&ranges, body.into_condition()?)
                    .kind()
                    .clone(),
                span,
            );
        }
        Binder::Sum => return sum(ranges, body.into_term()?, span),
        Binder::Count => {
            return sum(
                ranges,
                Term::if_else(body.into_condition()?, Term::number(1), Term::number(0)),
                span,
            );
        }
        Binder::Xor => Collector::Xor,
        Binder::Max => Collector::Max,
        Binder::Min | Binder::Least => Collector::Min,
    };
    collect(
        collector,
        ranges,
        Condition::truth(true),
        vec![body.into_term()?],
        span,
    )
}

fn collect(
    collector: Collector,
    ranges: Vec<Range>,
    condition: Condition,
    members: Vec<Term>,
    span: &Span,
) -> Result<Value> {
    term(
        TermKind::Collect(Collection {
            collector,
            ranges,
            condition,
            members,
        }),
        span,
    )
}

/// One sum for each range, with the first range outermost.
fn sum(ranges: Vec<Range>, mut body: Term, span: &Span) -> Result<Value> {
    for range in ranges.into_iter().rev() {
        body = node(TermKind::Sum(range, body), span)?;
    }
    Ok(Value::Term(body))
}
