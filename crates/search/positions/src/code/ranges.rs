//! Goes through the values of compiled ranges, and evaluates the forms that do so.
//!
//! A `let` that is applied to its own result meets its own variable again. So a variable has its new value only while
//! the body is evaluated.

use super::{CollectionCode, Env, Failure, OPERATION, RangeCode, SearchCode, TermCode, ValuesCode};
use crate::error::Limit;
use mexcheck_language::arithmetic::{Int, NoValue};
use mexcheck_language::error::{Error, Fault, Need, Quote};
use mexcheck_language::interval::{Bounds, Interval, Truth};
use mexcheck_language::tree::{Collector, Term};

/// The most values of a range with no bound that are tried. The checker would hardly get through more.
const MAX_TRIED: u64 = 1 << 28;

/// The most values that are held for a `mex`.
const MAX_MEX_MEMBERS: usize = 1 << 24;

/// A place in a range.
#[derive(Clone, Copy)]
pub struct Choice {
    pub value: Int,
    /// The greatest value of the range.
    pub last: Int,
}

impl RangeCode {
    /// The least choice, unless the range is empty. One with no bound ends at the greatest integer that fits.
    #[inline]
    pub fn first(&self, env: &mut Env) -> Result<Option<Choice>, Failure> {
        let mut value = Int::MAX;
        let mut last = Int::MIN;
        match &self.values {
            ValuesCode::Between(low, high) => {
                value = low.value(env)?;
                last = high.value(env)?;
            }
            ValuesCode::From(low) => {
                value = low.value(env)?;
                last = Int::MAX;
            }
            ValuesCode::Numbers(numbers) => {
                value = numbers.first().copied().unwrap_or(value);
                last = numbers.last().copied().unwrap_or(last);
            }
            ValuesCode::Among(members) => {
                for member in members {
                    let member = member.value(env)?;
                    value = value.min(member);
                    last = last.max(member);
                }
            }
        }
        Ok((value <= last).then_some(Choice { value, last }))
    }

    /// The next choice, if there is one.
    #[inline]
    pub fn after(&self, choice: Choice, env: &mut Env) -> Result<Option<Choice>, Failure> {
        if choice.value >= choice.last {
            return Ok(None);
        }
        let value = match &self.values {
            ValuesCode::Between(..) | ValuesCode::From(_) => choice.value + 1,
            ValuesCode::Numbers(numbers) => {
                numbers[numbers.partition_point(|number| *number <= choice.value)]
            }
            ValuesCode::Among(members) => next_member(members, choice, env)?,
        };
        Ok(Some(Choice { value, ..choice }))
    }

    /// Evaluates a body with the variable at this choice.
    #[inline(always)]
    fn at<T>(&self, choice: Choice, env: &mut Env, body: impl FnOnce(&mut Env) -> T) -> T {
        let outer = std::mem::replace(&mut env.values[self.var], choice.value);
        let result = body(env);
        env.values[self.var] = outer;
        result
    }

    pub(super) fn sum(&self, body: &TermCode, whole: &Term, env: &mut Env) -> Result<Int, Failure> {
        let mut total: Int = 0;
        let mut next = self.first(env)?;
        while let Some(choice) = next {
            env.fuel.burn(OPERATION * whole.size())?;
            let summand = self.at(choice, env, |env| body.value(env))?;
            total = total
                .checked_add(summand)
                .ok_or_else(|| Error::no_value(NoValue::Overflow, whole.span()))?;
            next = self.after(choice, env)?;
        }
        Ok(total)
    }
}

fn next_member(members: &[TermCode], choice: Choice, env: &mut Env) -> Result<Int, Failure> {
    env.fuel.burn(OPERATION * members.len() as u64)?;
    let mut next = choice.last;
    for member in members {
        let member = member.value(env)?;
        if member > choice.value {
            next = next.min(member);
        }
    }
    Ok(next)
}

impl SearchCode {
    pub(super) fn least(&self, whole: &Term, env: &mut Env) -> Result<Int, Failure> {
        let least = self.first_true(env)?;
        Ok(least.ok_or_else(|| Error::unmet(Need::Witness, whole.span()))?)
    }

    /// The least value of the range at which the body is true, if there is one.
    #[inline(never)]
    pub(super) fn first_true(&self, env: &mut Env) -> Result<Option<Int>, Failure> {
        let mut next = self.range.first(env)?;
        if let (ValuesCode::From(_), Some(first)) = (&self.range.values, next) {
            let found = self.first_true_with_no_bound(first, env);
            return found.map_err(|failure| self.overflow_as_limit(failure));
        }
        while let Some(choice) = next {
            if self.is_true_at(choice, env)? {
                return Ok(Some(choice.value));
            }
            next = self.range.after(choice, env)?;
        }
        Ok(None)
    }

    #[inline(always)]
    fn is_true_at(&self, choice: Choice, env: &mut Env) -> Result<bool, Failure> {
        env.fuel.burn(self.fuel_per_value)?;
        self.range.at(choice, env, |env| self.body.holds(env))
    }

    /// It looks at the rest of the range just when the checker does, so that both consult the same positions.
    fn first_true_with_no_bound(
        &self,
        mut choice: Choice,
        env: &mut Env,
    ) -> Result<Option<Int>, Failure> {
        for tried in 1..=MAX_TRIED {
            if self.is_true_at(choice, env)? {
                return Ok(Some(choice.value));
            }
            if tried.is_power_of_two() && self.is_false_from(choice.value, env)? {
                return Ok(None);
            }
            let next = self.range.after(choice, env)?;
            choice =
                next.ok_or_else(|| Error::no_value(NoValue::Overflow, self.body_tree.span()))?;
        }
        let term = Quote::of(self.span.as_ref());
        let tried = MAX_TRIED;
        Err(Limit::EndlessRange { term, tried }.into())
    }

    /// Whether interval arithmetic shows that the body is defined and false on all the rest of the range.
    fn is_false_from(&self, start: Int, env: &mut Env) -> Result<bool, Failure> {
        env.fuel
            .burn(8 * self.fuel_per_value + 2 * env.values.len() as u64)?;
        let rest = Interval {
            low: Some(start),
            high: None,
        };
        let mut bounds = Bounds::at_point(env.values);
        bounds.set(self.range.var, rest);
        Ok(bounds.truth(&self.body_tree) == Some(Truth::Never))
    }

    /// A true claim about all numbers may overflow sooner or later, and the game file is not at fault.
    fn overflow_as_limit(&self, failure: Failure) -> Failure {
        if let Failure::NoValue(error) = &failure
            && let Fault::Overflow { term } = error.fault()
        {
            let limit = Limit::RangeOverflows {
                term: Quote::of(self.span.as_ref()),
                overflowing: term.clone(),
            };
            return limit.into();
        }
        failure
    }
}

/// What has to be kept of the members of a collection so far.
#[derive(Default)]
struct Collected {
    /// Their xor, their least or their greatest.
    result: Option<Int>,
    /// For a `mex`, those that are small enough to matter.
    members: Vec<u32>,
    /// For the code of a list, all of them.
    entries: Vec<Int>,
}

impl CollectionCode {
    pub(super) fn value(&self, whole: &Term, env: &mut Env) -> Result<Int, Failure> {
        let mut so_far = Collected::default();
        self.add_members(&self.ranges, &mut so_far, whole, env)?;
        match (self.collector, so_far.result) {
            (Collector::Mex, _) => Ok(mex(&so_far.members)),
            (Collector::Code, _) => mexcheck_language::code::code(&so_far.entries)
                .ok_or_else(|| Error::no_value(NoValue::Overflow, whole.span()).into()),
            (_, Some(result)) => Ok(result),
            (Collector::Xor, None) => Ok(0),
            (Collector::Min | Collector::Max, None) => {
                Err(Error::unmet(Need::Member, whole.span()).into())
            }
        }
    }

    /// Adds the members for each choice in the ranges that are left.
    fn add_members(
        &self,
        ranges: &[RangeCode],
        so_far: &mut Collected,
        whole: &Term,
        env: &mut Env,
    ) -> Result<(), Failure> {
        let Some((range, later)) = ranges.split_first() else {
            return self.add_members_at_choice(so_far, whole, env);
        };
        let mut next = range.first(env)?;
        while let Some(choice) = next {
            env.fuel.burn(OPERATION * whole.size())?;
            range.at(choice, env, |env| {
                self.add_members(later, so_far, whole, env)
            })?;
            next = range.after(choice, env)?;
        }
        Ok(())
    }

    fn add_members_at_choice(
        &self,
        so_far: &mut Collected,
        whole: &Term,
        env: &mut Env,
    ) -> Result<(), Failure> {
        if !self.condition.holds(env)? {
            return Ok(());
        }
        for member in &self.members {
            so_far.add(self.collector, member.value(env)?);
        }
        if so_far.members.len() > MAX_MEX_MEMBERS {
            let term = Quote::of(whole.span());
            let most = MAX_MEX_MEMBERS;
            return Err(Limit::MexMembers { term, most }.into());
        }
        Ok(())
    }
}

impl Collected {
    fn add(&mut self, collector: Collector, value: Int) {
        match (collector, self.result) {
            (Collector::Mex, _) => self.members.extend(u32::try_from(value).ok()),
            (Collector::Code, _) => self.entries.push(value),
            (_, None) => self.result = Some(value),
            (Collector::Xor, Some(result)) => self.result = Some(result ^ value),
            (Collector::Min, Some(result)) => self.result = Some(result.min(value)),
            (Collector::Max, Some(result)) => self.result = Some(result.max(value)),
        }
    }
}

/// The least natural number that is not a member. It is at most their number.
fn mex(members: &[u32]) -> Int {
    let mut is_member = vec![false; members.len()];
    for member in members {
        if let Some(place) = is_member.get_mut(*member as usize) {
            *place = true;
        }
    }
    is_member.iter().take_while(|is_member| **is_member).count() as Int
}
