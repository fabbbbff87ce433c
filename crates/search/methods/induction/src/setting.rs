//! What the parameters are in one case of a certificate: numbers, or symbols.
//!
//! A parameter that the length of a list depends on is always a number. The grammar reads its name as its value, so no
//! step of a proof could mention it.

use mexcert_problem::Problem;
use mexcert_problem::formulas::conjuncts;
use mexcheck::context::Params;
use mexcheck::proof::induction::Normalizer;
use mexcheck_language::arithmetic::Int;
use mexcheck_language::budget::Budget;
use mexcheck_language::tree::{Condition, ConditionKind, Term, Var};
use mexcheck_language::walk::{Rewriting, Walk};

/// The parameters of a statement, told apart by whether a length depends on them.
pub struct Parameters {
    /// Those that no length depends on.
    pub varying: Vec<Var>,
    /// For every parameter, its value if a length depends on it.
    lengths: Vec<Option<Int>>,
}

impl Parameters {
    pub fn of(problem: &Problem) -> Parameters {
        let mut scope = problem.statement.scope.clone();
        let mut varying = Vec::new();
        let mut lengths = Vec::new();
        for (var, name) in problem
            .statement
            .game
            .params
            .iter()
            .zip(problem.param_names())
        {
            let length = scope.term(name).ok().and_then(|term| term.as_number());
            if length.is_none() {
                varying.push(*var);
            }
            lengths.push(length);
        }
        Parameters { varying, lengths }
    }

    /// The parameters that lengths depend on, by name, with their values.
    pub fn named_lengths(&self, problem: &Problem) -> Vec<(String, Int)> {
        let mut named = Vec::new();
        for (name, length) in problem.param_names().into_iter().zip(&self.lengths) {
            if let Some(length) = length {
                named.push((name.into(), *length));
            }
        }
        named
    }

    /// Of the values of all parameters, those of the varying ones.
    pub fn varying_values(&self, all_values: &[Int]) -> Vec<Int> {
        let pairs = all_values.iter().zip(&self.lengths);
        let varying = pairs.filter(|(_, length)| length.is_none());
        varying.map(|(value, _)| *value).collect()
    }

    /// The values of all parameters, where each varying one has this value.
    pub fn all_values(&self, varying_value: Int) -> Vec<Int> {
        let lengths = self.lengths.iter();
        lengths
            .map(|length| length.unwrap_or(varying_value))
            .collect()
    }
}

pub struct Setting<'p> {
    pub problem: &'p Problem,
    pub params: Params,
    parameters: Parameters,
}

impl<'p> Setting<'p> {
    pub fn new(problem: &'p Problem, params: Params) -> Setting<'p> {
        Setting {
            problem,
            params,
            parameters: Parameters::of(problem),
        }
    }

    /// The parameters that are symbols.
    pub fn symbols(&self) -> &[Var] {
        match self.params {
            Params::Fixed(_) => &[],
            Params::AllBut(_) => &self.parameters.varying,
        }
    }

    /// The symbols become the first atoms, which makes them the factors of products.
    pub fn normalizer<'b>(&'b self, budget: &'b Budget) -> Result<Normalizer<'b>, mexcheck::Error> {
        let mut normalizer = Normalizer::new(&self.problem.context(budget, self.params.clone()))?;
        for symbol in self.symbols() {
            normalizer.var(*symbol);
        }
        Ok(normalizer)
    }

    /// An obligation with numerals for the lengths. It has them as variables only in its premise, which says what they
    /// are before it says anything else of them, so a derivation of this one serves for the checker's.
    pub fn with_lengths(&self, condition: &Condition) -> Condition {
        let mut condition = condition.clone();
        let params = &self.problem.statement.game.params;
        for (param, length) in params.iter().zip(&self.parameters.lengths) {
            if let Some(length) = length {
                condition = condition.substitute(&[*param], &[Term::number(*length)]);
            }
        }
        condition
    }

    /// Whether the facts of a list have a premise that says what the lengths are. Only the goal of an obligation has that
    /// premise too, since no text can name a length.
    pub fn has_lengths_in_facts(&self) -> bool {
        let has_lengths = self.parameters.lengths.iter().any(Option::is_some);
        has_lengths && matches!(self.params, Params::AllBut(_))
    }

    /// A fact without that premise. The step `cases` counts `or`s, so an equation leaves a `true`, which has as many.
    pub fn without_lengths(&self, fact: &Condition) -> Condition {
        let is_length = |term: &Term| term.as_var().is_some_and(|var| self.length(var).is_some());
        let is_bound = |part: &Condition| matches!(part.kind(), ConditionKind::AtMost(_, length) if is_length(length));
        fact.rewrite(Rewriting {
            term: &|term| term,
            condition: &|condition| match condition.kind() {
                ConditionKind::Equal(length, _) if is_length(length) => Condition::truth(true),
                ConditionKind::And(parts) if parts.iter().any(is_bound) => {
                    Condition::and(parts.iter().filter(|part| !is_bound(part)).cloned())
                }
                _ => condition,
            },
        })
    }

    /// The value of a parameter that the length of a list depends on.
    pub fn length(&self, param: Var) -> Option<Int> {
        let params = &self.problem.statement.game.params;
        self.parameters.lengths[params.iter().position(|other| *other == param)?]
    }

    /// What a lemma that mentions a symbol may assume.
    pub fn conditions_on_symbols(&self) -> Vec<Condition> {
        let mut conditions = conjuncts(&self.problem.statement.admits);
        conditions.retain(|condition| condition.mentions(self.symbols()));
        for symbol in Term::vars(self.symbols()) {
            let is_positive = Term::number(1).at_most(&symbol);
            if !conditions.contains(&is_positive) {
                conditions.push(Term::number(0).at_most(&symbol));
            }
        }
        conditions
    }
}
