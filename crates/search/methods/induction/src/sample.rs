//! Formulas evaluated at small integers, with the true meaning of every operation.
//!
//! Samples only guide the search: they pick witnesses, and they show where a goal is false.

use crate::facts::Facts;
use crate::failure::{Meter, Result};
use mexcheck_language::arithmetic::Int;
use mexcheck::induction::normal::{Atom, Formula};
use mexcheck::induction::polynomial::Polynomial;
use mexcheck::language::{Op, Scope, Var};
use rand::Rng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand_pcg::Pcg32;

/// Values of variables. The last one for a variable counts.
pub type Sample = Vec<(Var, Int)>;

/// Tries that `draw` may spend on each sample.
const TRIES: usize = 40;
const MAX_STEPS: usize = 1000;

/// A formula with its quantifiers opened.
pub enum Test {
    AtLeast(Polynomial, Int),
    /// All of the parts, or one of them.
    Join(bool, Vec<Test>),
    Quantified(Quantifier),
}

pub struct Quantifier {
    pub exists: bool,
    pub var: Var,
    pub body: Box<Test>,
}

impl Test {
    pub fn new(facts: &mut Facts, scope: &mut Scope, formula: &Formula) -> Result<Test> {
        Ok(match formula {
            Formula::AtLeast(form, bound) => Test::AtLeast(Polynomial::clone(form), *bound),
            Formula::And(parts) | Formula::Or(parts) => {
                let parts = parts
                    .iter()
                    .map(|part| Test::new(facts, scope, part))
                    .collect::<Result<_>>()?;
                Test::Join(matches!(formula, Formula::And(_)), parts)
            }
            Formula::Quantified(quantified) => {
                let var = scope.fresh(&scope.names[quantified.range.var].clone());
                let name = facts.name(var)?;
                let body = facts.normalizer.instance(quantified, name)?;
                Test::Quantified(Quantifier {
                    exists: quantified.positive,
                    var,
                    body: Test::new(facts, scope, &body)?.into(),
                })
            }
        })
    }

    /// The outermost quantifiers of one kind, from left to right.
    pub fn quantifiers(&self, exists: bool) -> Vec<&Quantifier> {
        match self {
            Test::Join(_, parts) => parts
                .iter()
                .flat_map(|part| part.quantifiers(exists))
                .collect(),
            Test::Quantified(quantifier) if quantifier.exists == exists => vec![quantifier],
            _ => vec![],
        }
    }

    pub fn has_all(&self) -> bool {
        !self.quantifiers(false).is_empty()
            || self
                .quantifiers(true)
                .iter()
                .any(|quantifier| quantifier.body.has_all())
    }

    /// The inequalities at any depth.
    pub fn inequalities(&self) -> Vec<(&Polynomial, Int)> {
        match self {
            Test::AtLeast(form, bound) => vec![(form, *bound)],
            Test::Join(_, parts) => parts.iter().flat_map(Test::inequalities).collect(),
            Test::Quantified(quantifier) => quantifier.body.inequalities(),
        }
    }
}

/// Whether each atom takes few steps to evaluate. That also bounds the depth of every walk through one.
pub fn is_quick(atoms: &[Atom]) -> bool {
    let mut steps: Vec<usize> = Vec::new();
    atoms.iter().all(|atom| {
        let of = |term: &Polynomial| {
            term.terms()
                .keys()
                .flatten()
                .map(|&atom| steps[atom])
                .sum::<usize>()
        };
        let inner = match atom {
            Atom::Name(_) => 0,
            Atom::Apply(Op::If, args) => of(&args[0]) + of(&args[1]).max(of(&args[2])),
            Atom::Apply(_, args) => args.iter().map(of).sum(),
        };
        steps.push(1 + inner);
        inner < MAX_STEPS
    })
}

/// An operation of an atom, on values.
pub fn apply(op: Op, values: &[Int]) -> Option<Int> {
    match *values {
        [test, yes, no] => Some(if test >= 0 { yes } else { no }),
        _ => op.apply(values[0], values[values.len() - 1]),
    }
}

/// The values that a bound variable is given.
pub fn window(sample: &Sample) -> std::ops::RangeInclusive<Int> {
    let largest = sample
        .iter()
        .map(|(_, value)| value.abs())
        .max()
        .unwrap_or(0)
        .min(100);
    let is_signed = sample.iter().any(|&(_, value)| value < -2);
    (if is_signed { -2 * largest - 4 } else { -2 })..=2 * largest + 8
}

pub struct Evaluator<'e, 'f> {
    pub atoms: &'e [Atom],
    pub meter: &'e mut Meter<'f>,
}

impl Evaluator<'_, '_> {
    /// Absent if the term is undefined, or has a variable that the sample lacks.
    pub fn term(&self, term: &Polynomial, sample: &Sample) -> Option<Int> {
        term.terms()
            .iter()
            .try_fold(0, |sum: Int, (monomial, &coefficient)| {
                let times =
                    |product: Int, &atom: &usize| product.checked_mul(self.atom(atom, sample)?);
                sum.checked_add(monomial.iter().try_fold(coefficient, times)?)
            })
    }

    fn atom(&self, atom: usize, sample: &Sample) -> Option<Int> {
        match &self.atoms[atom] {
            Atom::Name(var) => sample
                .iter()
                .rev()
                .find(|(other, _)| other == var)
                .map(|&(_, value)| value),
            Atom::Apply(Op::If, args) => self.term(
                &args[if self.term(&args[0], sample)? >= 0 {
                    1
                } else {
                    2
                }],
                sample,
            ),
            Atom::Apply(op, args) => {
                let first = self.term(&args[0], sample)?;
                op.apply(
                    first,
                    args.get(1)
                        .map_or(Some(first), |second| self.term(second, sample))?,
                )
            }
        }
    }

    /// The truth value, where `quantified` decides the outermost quantifiers. An undefined inequality is false.
    fn walk(
        &mut self,
        test: &Test,
        sample: &mut Sample,
        quantified: &impl Fn(&mut Self, &Quantifier, &mut Sample) -> Result<bool>,
    ) -> Result<bool> {
        match test {
            Test::AtLeast(form, bound) => {
                self.meter.spend(80)?;
                Ok(self.term(form, sample).is_some_and(|value| value >= *bound))
            }
            Test::Join(all, parts) => {
                for part in parts {
                    if self.walk(part, sample, quantified)? != *all {
                        return Ok(!all);
                    }
                }
                Ok(*all)
            }
            Test::Quantified(quantifier) => quantified(self, quantifier, sample),
        }
    }

    /// The truth value if the outermost quantifiers are true, but for those of these variables.
    pub fn holds_without(
        &mut self,
        test: &Test,
        sample: &mut Sample,
        failing: &[Var],
    ) -> Result<bool> {
        self.walk(test, sample, &|_, quantifier, _| {
            Ok(!failing.contains(&quantifier.var))
        })
    }

    /// The truth value, with quantifiers ranging over the window. Values that make an `exists` true stay in the sample.
    pub fn holds(&mut self, test: &Test, sample: &mut Sample) -> Result<bool> {
        self.walk(test, sample, &Self::quantified)
    }

    pub fn quantified(&mut self, quantifier: &Quantifier, sample: &mut Sample) -> Result<bool> {
        let length = sample.len();
        for value in window(sample) {
            sample.push((quantifier.var, value));
            if self.holds(&quantifier.body, sample)? == quantifier.exists {
                sample.truncate(if quantifier.exists {
                    usize::MAX
                } else {
                    length
                });
                return Ok(quantifier.exists);
            }
            sample.truncate(length);
        }
        Ok(!quantifier.exists)
    }

    /// Up to `count` samples at which only its quantifiers can make the formula false.
    pub fn draw(
        &mut self,
        test: &Test,
        space: &Space,
        count: usize,
        random: &mut Pcg32,
    ) -> Result<Vec<Sample>> {
        let mut samples = Vec::new();
        for attempt in 0..count * TRIES {
            let mut sample = space.point(attempt, random);
            if self.holds_without(test, &mut sample, &[])? {
                // Most tries that pass are small where it matters. A walk among those that pass leads away from there.
                let walk = if samples.len() % 2 == 1 {
                    8 * space.vars.len()
                } else {
                    0
                };
                for _ in 0..walk {
                    let (index, bit) = (
                        random.random_range(space.params.len()..sample.len()),
                        1 << random.random_range(0..7),
                    );
                    sample[index].1 ^= bit;
                    sample[index].1 ^= if self.holds_without(test, &mut sample, &[])? {
                        0
                    } else {
                        bit
                    };
                }
                samples.push(sample);
            }
            if samples.len() == count {
                break;
            }
        }
        Ok(samples)
    }

    /// Gives a sample values for new names, at random among those that keep the formula true. Returns whether it can.
    pub fn extend(
        &mut self,
        test: &Test,
        names: &[Var],
        sample: &mut Sample,
        random: &mut Pcg32,
    ) -> Result<bool> {
        let (length, mut values) = (sample.len(), window(sample).collect::<Vec<_>>());
        self.meter.spend(20 * values.len() as u64)?;
        values.shuffle(random);
        if let Some(&(_, near)) = sample.choose(random).filter(|_| random.random()) {
            values.extend([0; 3].map(|_| near ^ small(3, random)));
        }
        while let Some(value) = values.pop() {
            sample.push((names[0], value));
            sample.extend(names[1..].iter().map(|&name| (name, small(5, random))));
            if self.holds_without(test, sample, &[])? {
                return Ok(true);
            }
            sample.truncate(length);
        }
        Ok(false)
    }
}

/// A natural number of at most so many bits, with each length as likely as the next.
fn small(bits: u32, random: &mut Pcg32) -> Int {
    let length = random.random_range(1..=bits);
    random.random_range(0..1_u32 << length).into()
}

/// The free variables of a goal.
pub struct Space {
    pub params: Vec<Var>,
    pub vars: Vec<Var>,
    pub signed: bool,
}

impl Space {
    fn point(&self, attempt: usize, random: &mut Pcg32) -> Sample {
        let most: u32 = if attempt.is_multiple_of(16) { 128 } else { 16 };
        let mut point: Sample = self
            .params
            .iter()
            .map(|&var| (var, random.random_range(0..most).into()))
            .collect();
        for &var in &self.vars {
            // Cases such as `x xor z < y` need two large values that are close, and a third that is not small.
            let near = point[self.params.len()..]
                .choose(random)
                .filter(|_| attempt % 3 == 1)
                .map(|(_, value)| value.abs());
            let value = match near {
                // An induction ends at zeros.
                _ if attempt % 21 == 2 => 0,
                _ if attempt % 21 == 5 => random.random_range(0..2),
                Some(near) if random.random() => near ^ small(3, random),
                _ if attempt % 3 == 1 => {
                    small(3, random) << random.random_range(0..5) | small(3, random)
                }
                _ => small(6, random),
            };
            point.push((
                var,
                if self.signed && random.random_ratio(1, 3) {
                    -1 - value
                } else {
                    value
                },
            ));
        }
        point
    }
}
