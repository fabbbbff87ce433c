//! The lengths of a game's lists, as terms in the parameters, and the parameter values in rising order of them.

use crate::listing::{self, Lister, Tuples};
use crate::outcome::{Failure, Halt};
use crate::params;
use crate::values::{Values, named};
use mexcert_problem::{Deadline, Problem, Question};
use mexcheck_language::arithmetic::Int;
use mexcheck_language::error::Fault;
use mexcheck_language::evaluate::Evaluator;
use mexcheck_language::meaning::Outline;
use mexcheck_language::statement::Parameters;
use mexcheck_language::syntax::MAX_ITEMS;
use mexcheck_language::tree::{Condition, Term, Var};

/// The steps for working out the lengths at one value of the parameters, or the least values that go with them.
const WORK: u64 = 50_000;
/// A formula for every length is tried on lists with up to so many entries, and at no fewer than so many lengths.
const SHORT_LENGTH: Int = 5;
const LEAST_LENGTHS: usize = 2;
const SAMPLES_AT_A_LENGTH: usize = 3;

pub(crate) struct Lengths {
    outline: Outline,
}

impl Lengths {
    pub fn of(question: &Question) -> Result<Lengths, Failure> {
        let outline = Outline::read(&question.text.joined(), question.grammar)?;
        Ok(Lengths { outline })
    }

    /// The parameters of the claim as the file has it, with every length open.
    pub fn claim_parameters(&self) -> Parameters {
        self.parameters(&self.outline.claim_conditions)
    }

    /// The same for the game, whatever the claim's `for` says.
    pub fn game_parameters(&self) -> Parameters {
        self.parameters(&[])
    }

    fn parameters(&self, further: &[Condition]) -> Parameters {
        let Outline { params, scope, .. } = &self.outline;
        let names: Vec<String> = params.iter().map(|var| scope.name(*var).into()).collect();
        let in_lengths = self.outline.length_params();
        let is_in_a_length = |place: &usize| in_lengths.contains(&names[*place].as_str());
        Parameters {
            vars: params.clone(),
            admits: Condition::and([&self.outline.param_conditions, further].concat()),
            open_lengths: (0..names.len()).filter(is_in_a_length).collect(),
            names,
        }
    }

    /// How many entries the lists have in all. There is no number if a length is negative or undefined.
    pub fn total(&self, params: &[Int], deadline: &Deadline) -> Option<Int> {
        let budget = deadline.budget(WORK);
        let mut evaluator = Evaluator::new(&budget);
        evaluator.set_all(&self.outline.params, params);
        let mut total: Int = 0;
        for length in &self.outline.lengths {
            match evaluator.value(length) {
                Ok(length) if length >= 0 => total = total.saturating_add(length),
                Err(error) if matches!(error.fault(), Fault::Overflow { .. }) => total = Int::MAX,
                _ => return None,
            }
        }
        Some(total)
    }

    /// All admitted values if they are few, and else some at each length. Shorter lists come first, and before them any
    /// values that give no length, since those are an error in the file.
    pub fn rising(&self, parameters: &Parameters, deadline: &Deadline) -> Result<Tuples, Halt> {
        let mut listed = params::to_try(parameters, deadline)?;
        if !listed.complete {
            for params in least_at_each_length(parameters, deadline)? {
                if !listed.tuples.contains(&params) {
                    listed.tuples.push(params);
                }
            }
        }
        let tuples = &mut listed.tuples;
        tuples.sort_by_cached_key(|params| self.total(params, deadline));
        Ok(listed)
    }

    /// The values that admitted tuples give the open lengths, each once. Lists with no entry or with too many are left out.
    pub fn settings(
        &self,
        parameters: &Parameters,
        deadline: &Deadline,
    ) -> Result<Vec<Values>, Halt> {
        let mut settings = Vec::new();
        for params in self.rising(parameters, deadline)?.tuples {
            let total = self.total(&params, deadline);
            let setting = open_lengths(parameters, &params);
            if total.is_none_or(|total| (1..=MAX_ITEMS as Int).contains(&total))
                && !settings.contains(&setting)
            {
                settings.push(setting);
            }
        }
        Ok(settings)
    }
}

/// The values of the open lengths that give the shortest lists with an entry, in rising order.
pub fn first_lengths(
    question: &Question,
    wanted: usize,
    deadline: &Deadline,
) -> Result<Vec<Values>, Failure> {
    let unhurried = Deadline::never(deadline.host());
    match Lengths::of(question)?.settings(&question.parameters, &unhurried) {
        Ok(settings) => Ok(settings.into_iter().take(wanted).collect()),
        Err(Halt::Failed(failure)) => Err(failure),
        Err(Halt::Timeout) => Ok(Vec::new()),
    }
}

/// A few admitted values of all the parameters at each of the shortest lengths.
pub(crate) fn with_short_lists(
    question: &Question,
    deadline: &Deadline,
) -> Result<Vec<Vec<Int>>, Halt> {
    let lengths = Lengths::of(question)?;
    let total = |params: &[Int]| lengths.total(params, deadline);
    let mut tuples = lengths.rising(&question.parameters, deadline)?.tuples;
    tuples.retain(|params| total(params).is_some_and(|total| total <= MAX_ITEMS as Int));
    let mut samples = Vec::new();
    for (place, of_one_length) in tuples.chunk_by(|a, b| total(a) == total(b)).enumerate() {
        if place < LEAST_LENGTHS || total(&of_one_length[0]) <= Some(SHORT_LENGTH) {
            samples.extend(of_one_length.iter().take(SAMPLES_AT_A_LENGTH).cloned());
        }
    }
    Ok(samples)
}

/// The same, for a caller outside the search. There are none if the time is up.
pub fn short_samples(question: &Question, deadline: &Deadline) -> Result<Vec<Vec<Int>>, Failure> {
    match with_short_lists(question, deadline) {
        Ok(samples) => Ok(samples),
        Err(Halt::Failed(failure)) => Err(failure),
        Err(Halt::Timeout) => Ok(Vec::new()),
    }
}

/// The problem at these parameter values, unless its lists are too long to be written out.
pub(crate) fn problem_at(question: &Question, params: &[Int]) -> Result<Option<Problem>, Failure> {
    match question.problem_at(params) {
        Ok(problem) => Ok(Some(problem)),
        Err(error) if error.fault().is_limit() => Ok(None),
        Err(error) => {
            let lengths = open_lengths(&question.parameters, params);
            Err(Failure::at(lengths, error.into()))
        }
    }
}

/// Those of the values that an open length depends on.
pub(crate) fn open_lengths(parameters: &Parameters, params: &[Int]) -> Values {
    let all = named(&parameters.names, params);
    let places = parameters.open_lengths.iter();
    places.map(|place| all[*place].clone()).collect()
}

/// Whether the admitted values of the open lengths are seen to be finitely many, and small.
pub(crate) fn are_bounded(parameters: &Parameters, deadline: &Deadline) -> bool {
    let limit = Term::number(MAX_ITEMS as Int);
    let is_large = |var: Var| !Term::var(var).at_most(&limit);
    let some_is_large = Condition::or(open_vars(parameters).into_iter().map(is_large));
    let condition = Condition::and([some_is_large, parameters.admits.clone()]);
    let unhurried = Deadline::never(deadline.host());
    let listed = Lister::new(&parameters.vars, &condition, &unhurried).least(1, WORK);
    listed.is_ok_and(|listed| listed.complete && listed.tuples.is_empty())
}

fn open_vars(parameters: &Parameters) -> Vec<Var> {
    let places = parameters.open_lengths.iter();
    places.map(|place| parameters.vars[*place]).collect()
}

/// With a second parameter, the least tuples reach only short lists. These go on to one past the longest.
fn least_at_each_length(
    parameters: &Parameters,
    deadline: &Deadline,
) -> Result<Vec<Vec<Int>>, Halt> {
    let open = open_vars(parameters);
    let anything = Condition::truth(true);
    let settings = Lister::new(&open, &anything, deadline).by_sum();
    let settings = settings
        .least(MAX_ITEMS + 2, listing::WORK)
        .or_else(|stop| params::cut_short(Values::new(), stop))?;

    let mut others = parameters.vars.clone();
    others.retain(|var| !open.contains(var));
    let mut tuples = Vec::new();
    for setting in settings.tuples {
        let lister = Lister::new(&others, &parameters.admits, deadline).at(&open, &setting);
        let least = lister.least(1, WORK);
        let least = least.or_else(|stop| params::cut_short(Values::new(), stop))?;
        for mut params in least.tuples {
            // The places rise, so no insertion moves an earlier one.
            for (place, value) in parameters.open_lengths.iter().zip(&setting) {
                params.insert(*place, *value);
            }
            tuples.push(params);
        }
    }
    Ok(tuples)
}
