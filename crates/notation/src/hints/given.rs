//! The hints that take the place of a guess: the invariant, its region and measure, a counterexample, and what is to be
//! shown of a recursive function. Any method may use them.

use super::{Hints, ProofItem};
use crate::excerpt::Excerpt;
use crate::print::print_term;
use mexcheck::evidence::invariant::ValueFormula;
use mexcheck_language::error::Result;
use mexcheck_language::game::StatedMove;
use mexcheck_language::meaning::Scope;
use mexcheck_language::statement::Statement;
use mexcheck_language::tree::{Condition, Recursive, Term, Var};
use mexcheck_language::walk::Walk;

#[derive(Clone, Debug, Default)]
pub(crate) struct GivenText {
    pub formula: Option<FormulaText>,
    pub region: Option<Excerpt>,
    pub measure: Option<Vec<Excerpt>>,
    pub counterexample: Option<CounterexampleText>,
    pub functions: Vec<FunctionText>,
    /// What follows `decreasing` in a `let rec`, each with the `let`s that it needs and the statement lacks.
    pub decreasing: Vec<(Vec<ProofItem>, FunctionText)>,
}

#[derive(Clone, Debug)]
pub(crate) enum FormulaText {
    P(Excerpt),
    N(Excerpt),
    Grundy(Excerpt),
}

#[derive(Clone, Debug)]
pub(crate) struct CounterexampleText {
    pub position: Excerpt,
    pub follower: Option<Excerpt>,
}

#[derive(Clone, Debug)]
pub(crate) struct FunctionText {
    pub name: Excerpt,
    pub arguments: Vec<Excerpt>,
    pub domain: Option<Excerpt>,
    pub measure: Vec<Excerpt>,
    pub ensures: Option<Excerpt>,
}

/// Trees in the parameters and coordinates of one statement, with the `let`s written out. The variable of a range inside
/// one has a number that the statement's scope does not know.
#[derive(Clone, Debug, Default)]
pub struct Given {
    pub formula: Option<ValueFormula>,
    pub region: Option<Condition>,
    pub measure: Option<Vec<Term>>,
    pub counterexample: Option<Counterexample>,
    /// At most one for each recursive function.
    pub functions: Vec<GivenFunction>,
}

/// Terms in the parameters.
#[derive(Clone, Debug)]
pub enum Counterexample {
    Position(Vec<Term>),
    Move(StatedMove),
}

/// What `function` in a proof, or else `decreasing` in the definition, says of a recursive function.
#[derive(Clone, Debug)]
pub struct GivenFunction {
    pub name: String,
    /// The statement's scope, with the names of the arguments and of all other variables of the trees.
    pub scope: Scope,
    /// One for each written argument.
    pub arguments: Vec<Var>,
    pub domain: Option<Condition>,
    /// Empty if none is given.
    pub measure: Vec<Term>,
    pub ensures: Option<Condition>,
}

impl Hints {
    /// The scope in which a proof is read: the statement's, where text may also mention P, `grundy` and the recursive
    /// functions that only the proof needs.
    pub fn scope(&self, statement: &Statement) -> Result<Scope> {
        let mut scope = statement.scope.clone();
        scope.allow_new_forms();
        scope.allow_consulting(statement.game.coordinates.len());
        for group in &self.recursive {
            let texts: Vec<&str> = group.iter().map(Excerpt::text).collect();
            let name = texts[0].split('(').next().unwrap_or_default();
            let is_declared = |function: &Recursive| function.definition().name == name;
            if scope.recursive_functions().any(is_declared) {
                continue;
            }
            if let Err(error) = scope.declare_functions(&texts, &statement.game.params) {
                let is_of = |text: &&Excerpt| text.place_of(error.span()).is_some();
                let culprit = group.iter().find(is_of).unwrap_or(&group[0]);
                return culprit.parse(|_| Err(error));
            }
        }
        Ok(scope)
    }

    fn scope_with_lets(&self, statement: &Statement, items: &[ProofItem]) -> Result<Scope> {
        let mut scope = self.scope(statement)?;
        for item in items {
            if let ProofItem::Let { definition, .. } = item {
                definition.parse(|words| scope.with_lists(|scope| scope.abbreviate(words)))?;
            }
        }
        Ok(scope)
    }

    /// An error has its place in the user's file.
    pub fn given(&self, statement: &Statement) -> Result<Given> {
        let text = &self.given;
        let mut given = Given::default();
        if let Some(items) = &self.proof {
            let mut scope = self.scope_with_lets(statement, items)?;
            for function in &text.functions {
                given.functions.push(function.read(scope.clone())?);
            }
            if let Some(counterexample) = &text.counterexample {
                given.counterexample = Some(counterexample.read(statement, &mut scope)?);
            }
            if text.formula.is_some() || text.region.is_some() || text.measure.is_some() {
                scope.show_position(&statement.game)?;
            }
            if let Some(formula) = &text.formula {
                given.formula = Some(scope.with_lists(|scope| formula.read(scope))?);
            }
            given.region = condition(text.region.as_ref(), &mut scope)?;
            if let Some(measure) = &text.measure {
                given.measure = Some(terms(measure, &mut scope)?);
            }
        }
        for (lets, function) in &text.decreasing {
            // It may use a parameter that this claim lacks, and then says nothing here.
            let read = self
                .scope_with_lets(statement, lets)
                .and_then(|scope| function.read(scope));
            if let Ok(function) = read {
                given.add_decreasing(function);
            }
        }
        Ok(given)
    }
}

impl Given {
    /// A measure in the proof comes before that of the definition.
    fn add_decreasing(&mut self, defined: GivenFunction) {
        let mut functions = self.functions.iter_mut();
        match functions.find(|function| function.name == defined.name) {
            None => self.functions.push(defined),
            Some(function) if function.measure.is_empty() => {
                function.measure = defined.measure_for(function).unwrap_or_default();
            }
            Some(_) => {}
        }
    }
}

impl GivenFunction {
    /// Its measure in the variables of another hint for the same function.
    fn measure_for(mut self, other: &mut GivenFunction) -> Option<Vec<Term>> {
        let mut renamed = Vec::new();
        for argument in &other.arguments {
            renamed.push(Term::var(self.scope.fresh(other.scope.name(*argument))));
        }
        let mut measure = Vec::new();
        for term in &self.measure {
            let term = Walk::substitute(term, &self.arguments, &renamed);
            measure.push(other.scope.term(&print_term(&term, &self.scope)).ok()?);
        }
        Some(measure)
    }
}

fn condition(text: Option<&Excerpt>, scope: &mut Scope) -> Result<Option<Condition>> {
    let read =
        |text: &Excerpt| text.parse(|words| scope.with_lists(|scope| scope.condition(words)));
    text.map(read).transpose()
}

fn terms(texts: &[Excerpt], scope: &mut Scope) -> Result<Vec<Term>> {
    let read = |text: &Excerpt| text.parse(|words| scope.with_lists(|scope| scope.term(words)));
    texts.iter().map(read).collect()
}

impl FormulaText {
    fn read(&self, scope: &mut Scope) -> Result<ValueFormula> {
        Ok(match self {
            FormulaText::P(text) => ValueFormula::P(text.parse(|words| scope.condition(words))?),
            FormulaText::N(text) => ValueFormula::P(!text.parse(|words| scope.condition(words))?),
            FormulaText::Grundy(text) => {
                ValueFormula::Grundy(text.parse(|words| scope.term(words))?)
            }
        })
    }
}

impl CounterexampleText {
    fn read(&self, statement: &Statement, scope: &mut Scope) -> Result<Counterexample> {
        let game = &statement.game;
        // A list may stand as the game file has it, or with its entries written out.
        let mut tuple = |text: &Excerpt| {
            text.parse(|words| {
                let with_lists = scope
                    .clone()
                    .with_lists(|scope| scope.position(words, game));
                with_lists.or_else(|_| scope.tuple(words, game.coordinates.len()))
            })
        };
        let from = tuple(&self.position)?;
        Ok(match &self.follower {
            None => Counterexample::Position(from),
            Some(to) => Counterexample::Move(StatedMove {
                from,
                to: tuple(to)?,
            }),
        })
    }
}

impl FunctionText {
    fn read(&self, mut scope: Scope) -> Result<GivenFunction> {
        let mut arguments = Vec::new();
        for name in &self.arguments {
            arguments.push(name.parse(|word| scope.bind(word))?);
        }
        // The checker's parser tells if the function takes so many arguments.
        let names: Vec<&str> = self.arguments.iter().map(Excerpt::text).collect();
        self.name.parse(|name| {
            let call = format!("{name}({})", names.join(", "));
            let as_condition = scope.condition(&call).map(drop);
            as_condition.or_else(|_| scope.term(&call).map(drop))
        })?;
        Ok(GivenFunction {
            name: self.name.text().into(),
            arguments,
            domain: condition(self.domain.as_ref(), &mut scope)?,
            measure: terms(&self.measure, &mut scope)?,
            ensures: condition(self.ensures.as_ref(), &mut scope)?,
            scope,
        })
    }
}
