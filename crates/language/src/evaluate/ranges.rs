//! Evaluates the forms that go through the values of ranges.
//!
//! A `let` that is applied to its own result meets its own variable again. So each form puts back the values that its
//! variables had.

use super::{Evaluator, Oracle, RangeValues};
use crate::arithmetic::{Int, NoValue};
use crate::code::code;
use crate::error::{Error, Need, Result};
use crate::interval::{Bounds, Interval, Truth};
use crate::tree::{Collection, Collector, Condition, Range, Term, Values, Var};

impl Evaluator<'_> {
    /// The values of a range of which all will be used. So one that is too long for the budget is refused at once.
    pub fn whole_range(&mut self, range: &Range, oracle: &mut dyn Oracle) -> Result<RangeValues> {
        let values = self.range(range, oracle)?;
        if let RangeValues::Between(ends) = &values {
            let length = ends.end().saturating_sub(*ends.start());
            self.budget.spend(length.clamp(0, u64::MAX.into()) as u64)?;
        }
        Ok(values)
    }

    /// A range with no end is cut off at the greatest integer that fits. Only `first_true` is given one.
    fn range(&mut self, range: &Range, oracle: &mut dyn Oracle) -> Result<RangeValues> {
        match &range.values {
            Values::Between(low, high) => {
                let low = self.value_with(low, oracle)?;
                let high = self.value_with(high, oracle)?;
                Ok(RangeValues::Between(low..=high))
            }
            Values::From(low) => Ok(RangeValues::Between(
                self.value_with(low, oracle)?..=Int::MAX,
            )),
            Values::Among(members) => {
                let mut values = Vec::new();
                for member in members {
                    values.push(self.value_with(member, oracle)?);
                }
                values.sort_unstable();
                values.dedup();
                Ok(RangeValues::Among(values.into_iter()))
            }
        }
    }

    /// The least value of the range at which the body is true, if there is one. It is false at all values below.
    pub(super) fn first_true(
        &mut self,
        range: &Range,
        body: &Condition,
        oracle: &mut dyn Oracle,
    ) -> Result<Option<Int>> {
        let values = self.range(range, oracle)?;
        let is_endless = matches!(range.values, Values::From(_));
        let outer = self.set(range.var, 0);
        let mut found = None;
        for (tried, value) in (1_u64..).zip(values) {
            self.set(range.var, value);
            if self.holds_with(body, oracle)? {
                found = Some(value);
                break;
            }
            if is_endless
                && tried.is_power_of_two()
                && self.is_false_from(range.var, value, body)?
            {
                break;
            }
            if is_endless && value == Int::MAX {
                return Err(Error::no_value(NoValue::Overflow, body.span()));
            }
        }
        self.set(range.var, outer);
        Ok(found)
    }

    /// The only way for an endless range to end with nothing found: the body is defined and false on all the rest.
    fn is_false_from(&self, var: Var, start: Int, body: &Condition) -> Result<bool> {
        let mut bounds = Bounds::at_point(&self.values);
        bounds.set(
            var,
            Interval {
                low: Some(start),
                high: None,
            },
        );
        let truth = bounds.truth(body);
        self.budget
            .spend(8 * body.size() + self.values.len() as u64 + bounds.take_extra_work())?;
        Ok(truth == Some(Truth::Never))
    }

    pub(super) fn sum(
        &mut self,
        sum: &Term,
        range: &Range,
        body: &Term,
        oracle: &mut dyn Oracle,
    ) -> Result<Int> {
        let values = self.whole_range(range, oracle)?;
        let outer = self.set(range.var, 0);
        let mut total: Int = 0;
        for value in values {
            self.set(range.var, value);
            let next = total.checked_add(self.value_with(body, oracle)?);
            total = next.ok_or_else(|| Error::no_value(NoValue::Overflow, sum.span()))?;
        }
        self.set(range.var, outer);
        Ok(total)
    }

    pub(super) fn collect(
        &mut self,
        whole: &Term,
        collection: &Collection,
        oracle: &mut dyn Oracle,
    ) -> Result<Int> {
        let mut so_far = Collected {
            collector: collection.collector,
            result: None,
            members: Vec::new(),
        };
        self.add_members(&mut so_far, collection, &collection.ranges, oracle)?;
        match collection.collector {
            Collector::Xor => Ok(so_far.result.unwrap_or(0)),
            Collector::Min | Collector::Max => so_far
                .result
                .ok_or_else(|| Error::unmet(Need::Member, whole.span())),
            Collector::Mex => Ok(mex(so_far.members)),
            Collector::Code => code(&so_far.members)
                .ok_or_else(|| Error::no_value(NoValue::Overflow, whole.span())),
        }
    }

    /// Adds the members for each choice in the ranges that are left.
    fn add_members(
        &mut self,
        so_far: &mut Collected,
        collection: &Collection,
        ranges: &[Range],
        oracle: &mut dyn Oracle,
    ) -> Result<()> {
        if let Some((range, later)) = ranges.split_first() {
            let values = self.whole_range(range, oracle)?;
            let outer = self.set(range.var, 0);
            for value in values {
                self.set(range.var, value);
                self.add_members(so_far, collection, later, oracle)?;
            }
            self.set(range.var, outer);
        } else if self.holds_with(&collection.condition, oracle)? {
            for member in &collection.members {
                let value = self.value_with(member, oracle)?;
                so_far.add(value);
                self.charge_for_members(so_far.members.len())?;
            }
        }
        Ok(())
    }

    /// The members of a `mex` are dropped once it is known, so only a long list is charged as memory.
    fn charge_for_members(&self, count: usize) -> Result<()> {
        const FREE_MEMBERS: usize = 1 << 16;
        self.budget.spend(4)?;
        if count > FREE_MEMBERS {
            self.budget.reserve(32)?;
        }
        Ok(())
    }
}

/// What has to be kept of the members so far.
struct Collected {
    collector: Collector,
    /// Their xor, their least or their greatest.
    result: Option<Int>,
    /// For a `mex` or a code, all of them.
    members: Vec<Int>,
}

impl Collected {
    fn add(&mut self, value: Int) {
        self.result = match (self.collector, self.result) {
            (Collector::Mex | Collector::Code, _) => return self.members.push(value),
            (_, None) => Some(value),
            (Collector::Xor, Some(result)) => Some(result ^ value),
            (Collector::Min, Some(result)) => Some(result.min(value)),
            (Collector::Max, Some(result)) => Some(result.max(value)),
        };
    }
}

/// The least natural number that is not a member. It is at most their number.
fn mex(members: Vec<Int>) -> Int {
    let mut is_member = vec![false; members.len()];
    for member in members {
        if let Some(place) = usize::try_from(member)
            .ok()
            .and_then(|member| is_member.get_mut(member))
        {
            *place = true;
        }
    }
    is_member.iter().take_while(|is_member| **is_member).count() as Int
}
