//! The meaning of ranges, and of the forms over them.

use super::codes::code_over;
use super::reader::{Place, Reader, condition, node, term};
use super::scope::{Coding, Meaning};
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

/// What the ranges of one form or move stand for.
#[derive(Default)]
pub(super) struct Choices {
    pub ranges: Vec<Range>,
    /// For each range that goes through all codes, the condition that its list lies between the ends.
    pub within: Vec<Condition>,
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
        let Choices { ranges, within } = self.ranges(written, allowed)?;
        let mut body = self.value(body)?;
        if !within.is_empty() {
            let is_within = Condition::and(within);
            body = Value::Condition(match binder {
                Binder::Exists => Condition::and([is_within, body.into_condition()?]),
                Binder::All => is_within.implies(body.into_condition()?),
                // A list has many codes, and would be counted once for each.
                _ => return Err(Error::new(SyntaxError::CountOfCodes, span)),
            });
        }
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
        let ranges = self.ranges(&set.ranges, Allowed::NO_OTHERS)?.ranges;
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
        let mut ranges = self.ranges(written, Allowed::NO_OTHERS)?.ranges;
        let entry = self.term(entry)?;
        self.leave(written);
        if self.has_codes_for_lists() {
            return term(code_over(ranges.remove(0), entry), span);
        }
        self.lists(span)
            .comprehension(&ranges[0], &entry)
            .map(Value::List)
    }

    /// The names of the ranges stay in scope until the caller leaves them.
    pub fn ranges(&mut self, written: &[syntax::Range], allowed: Allowed) -> Result<Choices> {
        let mut choices = Choices::default();
        for syntax::Range { name, choice } in written {
            let ranges = &mut choices.ranges;
            match choice {
                Choice::Among(members) => {
                    let values = Values::Among(self.terms(members)?);
                    ranges.push(Range {
                        var: self.scope.declare(name)?,
                        values,
                    });
                }
                Choice::Between(low, high) => {
                    let own = self.between(name, low, high, allowed)?;
                    ranges.extend(own.ranges);
                    choices.within.extend(own.within);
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
        Ok(choices)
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
            .declare_as(name, Meaning::value(Value::Term(entry)))?;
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
    ) -> Result<Choices> {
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
        let var = self.scope.declare(name)?;
        Ok(Choices {
            ranges: vec![Range { var, values }],
            within: Vec::new(),
        })
    }

    fn between_lists(&mut self, name: &Span, ends: [Value; 2], span: &Span) -> Result<Choices> {
        if let Some(length) = self.length_of_ends(&ends, span)? {
            return Ok(Choices {
                ranges: self.range_for_each_entry(name, ends, length, span)?,
                within: Vec::new(),
            });
        }
        let length = match &ends {
            [Value::List(list), _] | [_, Value::List(list)]
                if self.scope.coding != Coding::Absent =>
            {
                list.length.clone()
            }
            _ => return Err(Error::new(SyntaxError::RangeOfListsNeedsLength, span)),
        };
        let choice = self.lists(span).coded_choice(name, ends, &length)?;
        self.scope
            .declare_as(name, Meaning::value(Value::List(choice.list)))?;
        Ok(Choices {
            ranges: vec![choice.range],
            within: vec![choice.is_within],
        })
    }

    fn range_for_each_entry(
        &mut self,
        name: &Span,
        ends: [Value; 2],
        length: usize,
        span: &Span,
    ) -> Result<Vec<Range>> {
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
            .declare_as(name, Meaning::value(Value::List(chosen)))?;
        Ok(ranges)
    }

    /// The length of the first end that has a numeral for it.
    fn length_of_ends(&mut self, ends: &[Value], span: &Span) -> Result<Option<usize>> {
        for end in ends {
            if let Value::List(list) = end
                && let Some(length) = self.lists(span).fixed_length(list)?
            {
                if length > MAX_ITEMS {
                    return Err(Error::new(SizeError::Items(MAX_ITEMS), span));
                }
                return Ok(Some(length));
            }
        }
        Ok(None)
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
