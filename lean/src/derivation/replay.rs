//! Goes through the steps of a derivation, and keeps those that its conclusion needs.

use super::Known;
use super::fact::{Env, Fact, Literal, Literals, Reader, Witness};
use super::resolve::{self, Clash};
use super::split::Splitter;
use super::unfolding::Unfolding;
use crate::data::Layout;
use crate::error::{Form, Result};
use crate::syntax::{self, Style};
use mexcheck::context::Context;
use mexcheck::proof::induction::{
    self, Application, Atom, AtomNumber, Normalizer, Polarity, Polynomial, Schema, Summand,
    SymbolNumber,
};
use mexcheck_language::arithmetic::{Int, gcd};
use mexcheck_language::meaning::Scope;
use mexcheck_language::tree::{Condition, Term, Var};
use mexcheck_language::walk::Walk;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

/// A statement that a derivation takes as known.
#[derive(Clone, PartialEq, Eq)]
pub enum Used {
    Axiom(String),
    Lemma(String),
    /// That of a term in these variables.
    Congruence(Vec<Var>, Term),
    Unfolding(Unfolding),
}

#[derive(Clone)]
pub enum Rule {
    Goal,
    Use(Used, Env),
    Induct(Env),
    Linear(Vec<Int>),
    Resolve(Vec<Citation>),
}

#[derive(Clone)]
pub struct Citation {
    pub step: usize,
    /// The literals of its fact that play a part.
    literals: BTreeSet<Literal>,
}

#[derive(Clone)]
pub struct Step {
    pub fact: Fact,
    pub rule: Rule,
}

pub struct Replayed {
    pub layout: Layout,
    pub measure: syntax::Term,
    pub atoms: Vec<Atom>,
    /// The shapes of those that the atoms have.
    pub symbols: BTreeMap<SymbolNumber, Term>,
    pub witnesses: BTreeMap<AtomNumber, Witness>,
    pub literals: Literals,
    /// By number. The last has a false fact.
    pub steps: BTreeMap<usize, Step>,
    /// The lemmas come last.
    pub used: Vec<Used>,
}

pub fn replay(
    context: &mut Context,
    known: &Known,
    goal: &Schema,
    layout: &Layout,
    steps: &[induction::Step],
) -> Result<Replayed> {
    let mut normalizer = Normalizer::new(context)?;
    // The library wants the variables of the goal to be the first atoms.
    let own = Env(layout
        .vars
        .iter()
        .map(|var| (*var, Rc::new(normalizer.var(*var))))
        .collect());
    let params = &context.statement.game.params;
    let symbols = Env(own
        .0
        .iter()
        .filter(|(var, _)| params.contains(var))
        .cloned()
        .collect());
    context.scope.show(goal.vars())?;
    let mut replay = Replay {
        known,
        goal,
        layout,
        own,
        symbols,
        scope: &mut context.scope,
        names: goal.vars().to_vec(),
        defined: Env::default(),
        reader: Reader {
            normalizer,
            literals: Literals::default(),
        },
        polynomials: BTreeMap::new(),
        witnesses: BTreeMap::new(),
        clash_clauses: BTreeMap::new(),
        steps: Vec::new(),
        places: Vec::new(),
    };
    let fact = replay.reader.exists(
        goal.witnesses(),
        goal.statement(),
        Polarity::Negative,
        &replay.own,
    )?;
    replay.add(Step {
        fact,
        rule: Rule::Goal,
    });
    for step in steps {
        let step = replay.step(step)?;
        replay.add(step);
    }
    replay.finish()
}

struct Replay<'a, 'b> {
    known: &'a Known,
    goal: &'a Schema,
    layout: &'a Layout,
    own: Env,
    /// The parameters that the case does not fix.
    symbols: Env,
    scope: &'a mut Scope,
    /// The variables that are in scope for this derivation alone.
    names: Vec<Var>,
    defined: Env,
    reader: Reader<'b>,
    /// That of each literal of the certificate.
    polynomials: BTreeMap<induction::Literal, Polynomial>,
    witnesses: BTreeMap<AtomNumber, Witness>,
    clash_clauses: BTreeMap<[Literal; 2], usize>,
    steps: Vec<Step>,
    /// For each fact of the certificate, its place in `steps`.
    places: Vec<usize>,
}

/// It says nothing, so no other step comes to need it.
const EMPTY: Step = Step {
    fact: Fact::Truth(true),
    rule: Rule::Goal,
};

impl Replay<'_, '_> {
    fn add(&mut self, step: Step) {
        self.places.push(self.steps.len());
        self.steps.push(step);
    }

    fn step(&mut self, step: &induction::Step) -> Result<Step> {
        match step {
            induction::Step::Define { name, term } => self.define(name, term),
            induction::Step::Use { name, tuple } => self.use_known(name, tuple),
            induction::Step::Induct { tuple } => self.induct(tuple),
            induction::Step::Congruence { term, tuple } => self.congruence(term, tuple),
            induction::Step::Obtain { fact, names } => self.obtain(*fact, names),
            induction::Step::Witness { fact, terms } => self.witness(*fact, terms),
            induction::Step::Linear { summands } => self.linear(summands),
            induction::Step::Resolve { literals, facts } => self.resolve(literals, facts),
            induction::Step::Unfold { term } => self.unfold(term),
            induction::Step::Cases { fact, number, name } => self.cases(*fact, *number, name),
        }
    }

    fn define(&mut self, name: &str, term: &str) -> Result<Step> {
        let value = self.read_term(term)?;
        let var = self.new_var(name)?;
        let literal = self.places.len() as induction::Literal;
        self.polynomials.insert(-literal, value.opposite()?);
        self.polynomials.insert(literal, value.clone());
        self.defined.0.push((var, Rc::new(value)));
        Ok(EMPTY)
    }

    fn use_known(&mut self, name: &str, tuple: &str) -> Result<Step> {
        let known = self.known;
        let (used, schema, params) = match known.lemmas.get(name) {
            Some(lemma) => (Used::Lemma(name.into()), lemma, self.symbols.clone()),
            None => (
                Used::Axiom(name.into()),
                &known.axioms[name],
                Env::default(),
            ),
        };
        let env = self.read_env(tuple, schema.vars(), params)?;
        let fact = self.reader.exists(
            schema.witnesses(),
            schema.statement(),
            Polarity::Positive,
            &env,
        )?;
        Ok(Step {
            fact,
            rule: Rule::Use(used, env),
        })
    }

    fn induct(&mut self, tuple: &str) -> Result<Step> {
        let goal = self.goal;
        let env = self.read_env(tuple, goal.vars(), self.symbols.clone())?;
        let there = self.reader.term(&self.measure(), &env)?;
        let here = self.reader.term(&self.measure(), &self.own)?;
        let is_negative =
            self.reader
                .at_most(&Polynomial::default(), &there, Polarity::Negative)?;
        let is_no_lower = self.reader.at_most(&here, &there, Polarity::Positive)?;
        let holds =
            self.reader
                .exists(goal.witnesses(), goal.statement(), Polarity::Positive, &env)?;
        let fact = Fact::or(Fact::or(is_negative, is_no_lower), holds).counted();
        Ok(Step {
            fact,
            rule: Rule::Induct(env),
        })
    }

    fn measure(&self) -> Term {
        self.goal.measure().cloned().unwrap_or(Term::number(0))
    }

    /// This is a use of the library's `Axiom.congruence`, whose variables are the two tuples of arguments.
    fn congruence(&mut self, term: &str, tuple: &str) -> Result<Step> {
        let application = self.read_application(term, "congruence")?;
        let (first, value, unused) = self.as_term(&application);
        let second: Vec<Var> = (unused..).take(first.len()).collect();
        let arguments = application.arguments().iter().cloned().map(Rc::new);
        let mut env = Env(first.iter().copied().zip(arguments).collect());
        env.0
            .extend(self.read_env(tuple, &second, Env::default())?.0);

        let others = Term::vars(&second);
        let equations = first
            .iter()
            .zip(&others)
            .map(|(a, b)| Term::var(*a).equals(b));
        let statement = Condition::and(equations.chain([Condition::truth(true)]))
            .implies(value.equals(&value.substitute(&first, &others)));
        let fact = self
            .reader
            .condition(&statement, Polarity::Positive, &env)?;
        Ok(Step {
            fact,
            rule: Rule::Use(Used::Congruence(first, value), env),
        })
    }

    /// Variables for the arguments, the operation as a term in them, and a number above all variables of that term.
    fn as_term(&self, application: &Application) -> (Vec<Var>, Term, Var) {
        let [a, b, c] = [0, 1, 2].map(Term::var);
        let term = match application {
            Application::Unary(op, _) => Term::unary(*op, a),
            Application::Binary(op, _) => Term::binary(*op, a, b),
            Application::If(_) => Term::if_else(Term::number(0).at_most(&a), b, c),
            Application::Symbol(number, _) => {
                let symbol = self.reader.normalizer.symbol(*number);
                return (symbol.arguments.clone(), symbol.body.clone(), symbol.unused);
            }
        };
        let arity = application.arguments().len();
        ((0..arity).collect(), term, arity)
    }

    fn unfold(&mut self, term: &str) -> Result<Step> {
        let application = self.read_application(term, "unfold")?;
        let Application::Symbol(number, arguments) = &application else {
            return Err(Form::Step("unfold").into());
        };
        let unfolding = Unfolding::of(self.reader.normalizer.symbol(*number));
        let value = self.reader.normalizer.apply(application.clone())?;
        let values = [&value].into_iter().chain(arguments).cloned().map(Rc::new);
        let env = Env(unfolding.vars.iter().copied().zip(values).collect());
        let meaning = self
            .reader
            .condition(&unfolding.meaning()?, Polarity::Positive, &env)?;
        // The value is neither above nor below that of the symbol.
        let differs = Fact::or(Fact::Truth(false), Fact::Truth(false));
        Ok(Step {
            fact: Fact::or(differs, meaning),
            rule: Rule::Use(Used::Unfolding(unfolding), env),
        })
    }

    /// Only a fact that comes from a tree of the certificate has the disjunctions that the checker counts.
    fn cases(&mut self, cited: usize, number: usize, name: &str) -> Result<Step> {
        let var = self.new_var(name)?;
        let Step { fact, rule } = self.steps[self.places[cited]].clone();
        let has_tree = matches!(
            rule,
            Rule::Goal | Rule::Induct(_) | Rule::Use(Used::Lemma(_) | Used::Unfolding(_), _)
        );
        let atom = self.reader.normalizer.var(var).as_atom();
        let mut splitter = Splitter {
            reader: &mut self.reader,
            atom: atom.filter(|_| has_tree).ok_or(Form::Step("cases"))?,
            number,
            met: 0,
            found: None,
        };
        let fact = splitter.fact(&fact)?;
        if let Some(source) = &splitter.found {
            self.witnesses
                .insert(splitter.atom, source.witness(&self.layout.fixed)?);
        }
        Ok(Step { fact, rule })
    }

    /// The library has no such step. It gets the source of the cited fact once more, with the quantifiers opened.
    fn obtain(&mut self, cited: usize, names: &[String]) -> Result<Step> {
        let mut values = Vec::new();
        for name in names {
            let var = self.new_var(name)?;
            values.push(vec![self.reader.normalizer.var(var)]);
        }
        self.open(cited, Polarity::Positive, values)
    }

    fn witness(&mut self, cited: usize, terms: &[Vec<String>]) -> Result<Step> {
        let mut values = Vec::new();
        for texts in terms {
            values.push(
                texts
                    .iter()
                    .map(|text| self.read_term(text))
                    .collect::<Result<_>>()?,
            );
        }
        self.open(cited, Polarity::Negative, values)
    }

    fn open(
        &mut self,
        cited: usize,
        polarity: Polarity,
        values: Vec<Vec<Polynomial>>,
    ) -> Result<Step> {
        let Step { fact, rule } = self.steps[self.places[cited]].clone();
        let fact = self.opened(&fact, polarity, &mut values.into_iter())?;
        Ok(Step { fact, rule })
    }

    fn opened(
        &mut self,
        fact: &Fact,
        polarity: Polarity,
        values: &mut impl Iterator<Item = Vec<Polynomial>>,
    ) -> Result<Fact> {
        Ok(match fact {
            Fact::Quantified(quantified) if quantified.polarity == polarity => {
                let mut instances = Vec::new();
                for value in values.next().unwrap_or_default().into_iter().map(Rc::new) {
                    let instance = Rc::new(self.reader.instance(quantified, value.clone())?);
                    instances.push(match (polarity, value.as_atom()) {
                        (Polarity::Positive, Some(atom)) => {
                            self.witnesses
                                .insert(atom, quantified.witness(&self.layout.fixed)?);
                            Fact::Named(atom, instance)
                        }
                        _ => Fact::At(value, instance),
                    });
                }
                instances
                    .into_iter()
                    .reduce(Fact::and)
                    .unwrap_or(Fact::Truth(true))
            }
            _ => fact.map(|part| self.opened(part, polarity, values))?,
        })
    }

    /// The library's literals have been divided by their common factors, so the factors grow by those.
    fn linear(&mut self, summands: &[Summand]) -> Result<Step> {
        let mut clause = Vec::new();
        let mut factors = Vec::new();
        for Summand { factor, literal } in summands {
            let polynomial = &self.polynomials[literal];
            match self.reader.literals.at_least_zero(polynomial.clone())? {
                Fact::Literal(literal) => {
                    clause.push(literal ^ 1);
                    factors.push(
                        common_factor(polynomial)
                            .checked_mul((*factor).into())
                            .ok_or(Form::Coefficients)?,
                    );
                }
                Fact::Truth(false) => return Ok(EMPTY),
                _ => {}
            }
        }
        Ok(Step {
            fact: Fact::clause(&clause),
            rule: Rule::Linear(factors),
        })
    }

    fn resolve(&mut self, given: &[induction::Literal], cited: &[usize]) -> Result<Step> {
        let mut literals = Vec::new();
        for literal in given {
            match self
                .reader
                .literals
                .at_least_zero(self.polynomials[literal].clone())?
            {
                Fact::Literal(literal) => literals.push(literal),
                Fact::Truth(false) => return Ok(EMPTY),
                _ => {}
            }
        }
        let facts: Vec<&Fact> = cited
            .iter()
            .map(|fact| &self.steps[self.places[*fact]].fact)
            .collect();
        let mut citations: Vec<Citation> = Vec::new();
        let mut clashes_cited = BTreeSet::new();
        let mut last_cited = None;
        for inference in resolve::inferences(&self.reader.literals.bounds, &literals, &facts) {
            for clash in &inference.clashes {
                let needs_clause = clash.by != clash.refuted ^ 1 || inference.fact.is_none();
                if needs_clause && clashes_cited.insert(*clash) {
                    citations.push(self.cite_clash(*clash));
                    last_cited = None;
                }
            }
            let Some(place) = inference.fact else {
                continue;
            };
            let used = inference
                .clashes
                .iter()
                .map(|clash| clash.refuted)
                .chain(inference.gives);
            match citations.last_mut() {
                // One pass over a fact makes its inferences in this same order.
                Some(citation) if last_cited == Some(place) => citation.literals.extend(used),
                _ => citations.push(Citation {
                    step: self.places[cited[place]],
                    literals: used.collect(),
                }),
            }
            last_cited = Some(place);
        }
        let negations: Vec<Literal> = literals.iter().map(|literal| literal ^ 1).collect();
        Ok(Step {
            fact: Fact::clause(&negations),
            rule: Rule::Resolve(citations),
        })
    }

    fn cite_clash(&mut self, Clash { refuted, by }: Clash) -> Citation {
        let clause = [refuted.min(by) ^ 1, refuted.max(by) ^ 1];
        let step = *self.clash_clauses.entry(clause).or_insert_with(|| {
            self.steps.push(Step {
                fact: Fact::clause(&clause),
                rule: Rule::Linear(vec![1, 1]),
            });
            self.steps.len() - 1
        });
        Citation {
            step,
            literals: clause.into(),
        }
    }

    fn finish(self) -> Result<Replayed> {
        self.scope.hide(&self.names);
        let measure = Style::Derivation.term(&self.measure())?;
        let mut needed = BTreeMap::from([(self.steps.len() - 1, BTreeSet::new())]);
        let mut steps = BTreeMap::new();
        let mut used = Vec::new();
        while let Some((number, literals)) = needed.pop_last() {
            let mut step = self.steps[number].clone();
            match &step.rule {
                Rule::Resolve(citations) => {
                    for citation in citations {
                        needed
                            .entry(citation.step)
                            .or_default()
                            .extend(&citation.literals);
                    }
                }
                Rule::Linear(_) => {}
                Rule::Goal | Rule::Induct(_) | Rule::Use(..) => {
                    step.fact = step.fact.pruned(&literals)
                }
            }
            if let Rule::Use(statement, _) = &step.rule
                && !used.contains(statement)
            {
                used.push(statement.clone());
            }
            steps.insert(number, step);
        }
        used.sort_by_key(|used| matches!(used, Used::Lemma(_)));
        let normalizer = &self.reader.normalizer;
        let symbols = normalizer.atoms().iter().filter_map(|atom| match atom {
            Atom::Application(Application::Symbol(number, _)) => {
                Some((*number, normalizer.symbol(*number).body.clone()))
            }
            _ => None,
        });
        Ok(Replayed {
            symbols: symbols.collect(),
            layout: self.layout.clone(),
            measure,
            atoms: self.reader.normalizer.atoms().to_vec(),
            witnesses: self.witnesses,
            literals: self.reader.literals,
            steps,
            used,
        })
    }

    fn new_var(&mut self, name: &str) -> Result<Var> {
        let var = self.scope.bind(name)?;
        self.names.push(var);
        Ok(var)
    }

    fn read_term(&mut self, text: &str) -> Result<Polynomial> {
        self.reader.term(&self.scope.term(text)?, &self.defined)
    }

    fn read_application(&mut self, text: &str, step: &'static str) -> Result<Application> {
        let atom = self.read_term(text)?;
        let application = self.reader.normalizer.as_application(&atom);
        Ok(application.ok_or(Form::Step(step))?.clone())
    }

    /// The values of the tuple for the variables, and then `rest`.
    fn read_env(&mut self, tuple: &str, vars: &[Var], rest: Env) -> Result<Env> {
        let mut env = Vec::new();
        for (var, term) in vars.iter().zip(self.scope.tuple(tuple, vars.len())?) {
            env.push((*var, Rc::new(self.reader.term(&term, &self.defined)?)));
        }
        Ok(Env([env, rest.0].concat()))
    }
}

fn common_factor(polynomial: &Polynomial) -> Int {
    let terms = polynomial
        .coefficients()
        .iter()
        .filter(|(monomial, _)| !monomial.is_empty());
    terms.fold(0, |factor, (_, coefficient)| gcd(coefficient.abs(), factor))
}
