//! A derivation: steps that lead from the negation of a goal to a contradiction.
//!
//! Suppose that some integers falsify the goal, with the least measure if it has one. Then the names that the steps
//! bring in can be given values that make every fact true, so no fact is the empty disjunction.

use super::*;

struct Derivation<'a> {
    normalizer: Normalizer<'a>,
    scope: &'a mut Scope,
    facts: Vec<Rc<Formula>>,
    /// Each literal as a polynomial that is at least 0 just where it holds, and as a formula.
    literals: BTreeMap<Literal, (Polynomial, Formula)>,
    names: Vec<Var>,
}

pub fn check(
    context: &mut Context,
    known: &BTreeMap<String, Schema>,
    goal: &Schema,
    steps: &[Step],
) -> Result<()> {
    let mut normalizer = Normalizer::new(context)?;
    let facts = vec![
        normalizer
            .formula(&goal.formula, false, &Bindings::new())?
            .into(),
    ];
    context.scope.show(&goal.vars)?;
    let (scope, names) = (&mut context.scope, goal.vars.clone());
    let mut this = Derivation {
        normalizer,
        scope,
        facts,
        literals: BTreeMap::new(),
        names,
    };
    for (number, step) in (1..).zip(steps) {
        let fact = this.step(known, goal, step);
        this.facts.push(
            fact.map_err(|e| Error::new(e.rule(), format!("step {number}: {}", e.message())))?
                .into(),
        );
    }
    this.scope.hide(&this.names);
    let absurd = matches!(&*this.facts[steps.len()], Formula::Or(parts) if parts.is_empty());
    ensure!(absurd, "derivation", "the last step is no contradiction");
    Ok(())
}

impl Derivation<'_> {
    fn step(
        &mut self,
        known: &BTreeMap<String, Schema>,
        goal: &Schema,
        step: &Step,
    ) -> Result<Formula> {
        match step {
            Step::Define(name, text) => {
                let (term, var, number) = (
                    self.term(text)?,
                    self.bind(name)?,
                    self.facts.len() as Literal,
                );
                for (literal, term) in [(number, term.clone()), (-number, term.opposite()?)] {
                    let formula = self.normalizer.at_least_zero(term.clone(), true)?;
                    self.literals
                        .insert(literal, (self.normalizer.kept(term)?, formula));
                }
                self.normalizer.values.insert(var, term.into());
                Ok(Formula::And(vec![]))
            }
            Step::Use(name, text) => {
                let Some(schema) = known.get(name) else {
                    reject!("use", "{name:?} is no axiom or earlier lemma")
                };
                let values = self.tuple(text, schema.vars.len())?;
                self.normalizer.instantiate(schema, values)
            }
            Step::Induct(text) => {
                let values = self.tuple(text, goal.vars.len())?;
                self.normalizer.hypothesis(goal, values)
            }
            Step::Congruence(text, others) => {
                let term = self.term(text)?;
                let error = || Error::new("congruence", "the term is not an atom with arguments");
                let (op, args) = self.normalizer.application(&term).ok_or_else(error)?;
                let others = self.tuple(others, args.len())?;
                self.normalizer.congruence(op, args, others)
            }
            Step::Obtain(fact, names) => {
                let mut atom = |name| {
                    self.bind(name)
                        .and_then(|var| self.normalizer.atom(Atom::Name(var)))
                };
                let values: Vec<_> = names
                    .iter()
                    .map(|name| Ok(vec![atom(name)?]))
                    .collect::<Result<_>>()?;
                self.normalizer
                    .open(&*self.fact(*fact)?, true, &mut values.into_iter())
            }
            Step::Witness(fact, lists) => {
                let lists = lists
                    .iter()
                    .map(|list| list.iter().map(|text| self.term(text)).collect());
                let values: Vec<_> = lists.collect::<Result<_>>()?;
                self.normalizer
                    .open(&*self.fact(*fact)?, false, &mut values.into_iter())
            }
            Step::Linear(summands) => {
                let add = |sum: Polynomial, &(factor, literal)| {
                    sum.plus(Int::from(factor), &self.literal(literal)?.0)
                };
                let sum = summands.iter().try_fold(Polynomial::default(), add)?;
                ensure!(
                    sum.constant().is_some_and(|sum| sum < 0),
                    "linear",
                    "the sum is not a negative constant"
                );
                self.not_all(summands.iter().map(|&(_, literal)| literal))
            }
            Step::Resolve(literals, facts) => {
                let mut bounds = Bounds {
                    upper: BTreeMap::new(),
                    budget: self.normalizer.budget,
                };
                let assumed = literals
                    .iter()
                    .map(|&literal| Ok(self.literal(literal)?.1.clone().into()));
                let mut formulas = assumed.chain(facts.iter().map(|&fact| self.fact(fact)));
                let absurd = formulas.try_fold(false, |absurd, next| {
                    bounds.assume(&*next?).map(|now| absurd | now)
                })?;
                ensure!(
                    absurd,
                    "resolve",
                    "the facts do not contradict the literals"
                );
                self.not_all(literals.iter().copied())
            }
        }
    }

    fn bind(&mut self, name: &str) -> Result<Var> {
        self.normalizer.budget.reserve(1024)?;
        self.scope.bind(name).inspect(|&var| self.names.push(var))
    }

    fn term(&mut self, text: &str) -> Result<Polynomial> {
        let term = self
            .normalizer
            .term(&self.scope.term(text)?, &Bindings::new())?;
        self.normalizer.kept(term)
    }

    fn tuple(&mut self, text: &str, length: usize) -> Result<Vec<Polynomial>> {
        let exprs = self.scope.tuple(text, length)?;
        let mut one = |expr| {
            self.normalizer
                .term(expr, &Bindings::new())
                .and_then(|term| self.normalizer.kept(term))
        };
        exprs.iter().map(&mut one).collect()
    }

    fn fact(&self, number: usize) -> Result<Rc<Formula>> {
        self.facts
            .get(number)
            .cloned()
            .ok_or_else(|| Error::new("derivation", format!("fact {number} is not earlier")))
    }

    fn literal(&self, literal: Literal) -> Result<&(Polynomial, Formula)> {
        let error = || {
            Error::new(
                "derivation",
                format!("the literal {literal} names no earlier `define`"),
            )
        };
        let found = self.literals.get(&literal).ok_or_else(error)?;
        self.normalizer
            .budget
            .spend(100 * found.0.terms().len() as u64)
            .map(|()| found)
    }

    /// The literals have been looked up, so each has a negative.
    fn not_all(&self, literals: impl Iterator<Item = Literal>) -> Result<Formula> {
        let negation = |literal: Literal| {
            self.normalizer
                .budget
                .reserve(64)
                .and(self.literal(-literal))
        };
        Ok(Formula::Or(
            literals
                .map(|literal| Ok(negation(literal)?.1.clone()))
                .collect::<Result<_>>()?,
        ))
    }
}

/// The facts that the rules give, from their terms.
impl Normalizer<'_> {
    /// Rule `use`.
    pub fn instantiate(&mut self, schema: &Schema, values: Vec<Polynomial>) -> Result<Formula> {
        self.formula(
            &schema.formula,
            true,
            &schema
                .vars
                .iter()
                .copied()
                .zip(values.into_iter().map(Rc::new))
                .collect(),
        )
    }

    /// Rule `induct`: the lemma holds at the values if its measure there is a natural number below the present one.
    pub fn hypothesis(&mut self, lemma: &Schema, values: Vec<Polynomial>) -> Result<Formula> {
        let Some(measure) = &lemma.measure else {
            reject!("induct", "only a lemma with a measure may use itself")
        };
        let bindings = lemma
            .vars
            .iter()
            .copied()
            .zip(values.into_iter().map(Rc::new))
            .collect();
        let (there, here) = (
            self.term(measure, &bindings)?,
            self.term(measure, &Bindings::new())?,
        );
        let (negative, not_lower) = (
            self.at_least_zero(there.clone(), false)?,
            there.plus(-1, &here)?,
        );
        let not_lower = self.at_least_zero(not_lower, true)?;
        Ok(Formula::Or(vec![
            negative,
            not_lower,
            self.formula(&lemma.formula, true, &bindings)?,
        ]))
    }

    /// The operation and the arguments, if the term is one atom that has them.
    pub fn application(&self, term: &Polynomial) -> Option<(Op, Vec<Polynomial>)> {
        let [(monomial, 1)] = term.terms().iter().collect::<Vec<_>>()[..] else {
            return None;
        };
        let [number] = monomial[..] else { return None };
        let Atom::Apply(op, args) = &self.atoms[number] else {
            return None;
        };
        Some((*op, args.clone()))
    }

    /// Rule `congruence`: equal arguments give equal values.
    pub fn congruence(
        &mut self,
        op: Op,
        args: Vec<Polynomial>,
        others: Vec<Polynomial>,
    ) -> Result<Formula> {
        let mut parts = args
            .iter()
            .zip(&others)
            .map(|(a, b)| self.equal(a, b, false))
            .collect::<Result<Vec<_>>>()?;
        let (value, other) = (self.apply(op, args)?, self.apply(op, others)?);
        parts.push(self.equal(&value, &other, true)?);
        Ok(Formula::Or(parts))
    }

    /// Rules `obtain` (`positive`) and `witness`: the outermost quantifiers of one kind give way to their instances.
    /// A formula has no negation, so it stays true when a part gives way to a true one.
    pub fn open(
        &mut self,
        formula: &Formula,
        positive: bool,
        values: &mut Values,
    ) -> Result<Formula> {
        self.budget.reserve(64)?;
        Ok(match formula {
            Formula::And(parts) | Formula::Or(parts) => {
                let parts = parts
                    .iter()
                    .map(|part| self.open(part, positive, values))
                    .collect::<Result<_>>()?;
                Formula::join(matches!(formula, Formula::And(_)), parts)
            }
            Formula::Quantified(quantified) if quantified.positive == positive => {
                let values = values.next().unwrap_or_default().into_iter();
                Formula::And(
                    values
                        .map(|value| self.instance(quantified, value))
                        .collect::<Result<_>>()?,
                )
            }
            _ => formula.clone(),
        })
    }
}

/// For each quantifier in turn, the values to put in.
type Values = std::vec::IntoIter<Vec<Polynomial>>;

/// What rule `resolve` has gathered so far: an upper bound on some forms.
struct Bounds<'a> {
    upper: BTreeMap<Polynomial, Int>,
    budget: &'a Budget,
}

impl Bounds<'_> {
    fn pay(&self, formula: &Formula) -> Result<()> {
        self.budget
            .spend(if let Formula::AtLeast(form, _) = formula {
                100 * form.terms().len() as u64
            } else {
                20
            })
    }

    fn refutes(&self, formula: &Formula) -> Result<bool> {
        self.pay(formula)?;
        let count = |parts: &[Formula]| {
            parts
                .iter()
                .try_fold(0, |n, part| Ok(n + usize::from(self.refutes(part)?)))
        };
        match formula {
            Formula::AtLeast(form, bound) => {
                Ok(self.upper.get(form).is_some_and(|upper| upper < bound))
            }
            Formula::And(parts) => count(parts).map(|refuted| refuted > 0),
            Formula::Or(parts) => count(parts).map(|refuted| refuted == parts.len()),
            Formula::Quantified(_) => Ok(false),
        }
    }

    /// Takes a formula as true, and gathers the bounds that it forces. Returns whether that is absurd.
    fn assume(&mut self, formula: &Formula) -> Result<bool> {
        self.pay(formula)?;
        match formula {
            Formula::AtLeast(form, bound) => {
                let upper = self
                    .upper
                    .entry(Polynomial::default().plus(-1, form)?)
                    .or_insert(-bound);
                *upper = (-bound).min(*upper);
                self.refutes(formula)
            }
            Formula::And(parts) => parts
                .iter()
                .try_fold(false, |absurd, part| Ok(absurd | self.assume(part)?)),
            Formula::Or(parts) => {
                let mut open = Vec::new();
                for part in parts {
                    open.extend((!self.refutes(part)?).then_some(part));
                }
                if let [only] = open[..] {
                    self.assume(only)
                } else {
                    Ok(open.is_empty())
                }
            }
            Formula::Quantified(_) => Ok(false),
        }
    }
}
