//! From conditions to formulas over tracks.
//!
//! `if`, `min` and `max` in a term become cases. The term then becomes a linear form: each part of it that is not
//! linear gets a track of its own, with a definition that exactly one integer meets.

use super::*;

/// A constant, plus tracks times their coefficients.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Linear(Int, BTreeMap<Track, Int>);

const ZERO: Linear = Linear(0, BTreeMap::new());
const ONE: Linear = Linear(1, BTreeMap::new());

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Term {
    /// Its track comes after this other one.
    Copy(Linear, Option<Track>),
    Quotient(Linear, Int),
    /// For n >= 0 its numeral with a zero appended, and otherwise -1.
    Shift(Track),
    /// What the primitive puts on one track more.
    Result(Primitive, Vec<Track>),
}

/// What the bound variables stand for, innermost last.
type Bindings<'a> = [(Var, &'a Linear)];

impl Linear {
    fn of(track: Track) -> Linear {
        Linear(0, BTreeMap::from([(track, 1)]))
    }

    fn plus(&self, factor: Int, other: &Linear) -> Result<Linear> {
        let Linear(mut constant, mut sum) = self.clone();
        let add = |to: &mut Int, value| {
            factor
                .checked_mul(value)?
                .checked_add(*to)
                .map(|total| *to = total)
        };
        let fits = other
            .1
            .iter()
            .all(|(track, value)| add(sum.entry(*track).or_default(), *value).is_some());
        ensure!(
            fits && add(&mut constant, other.0).is_some(),
            "overflow",
            "a linear form exceeds 128 bits"
        );
        sum.retain(|_, coefficient| *coefficient != 0);
        Ok(Linear(constant, sum))
    }
}

impl Formulas<'_> {
    /// A formula that can be true if the obligation can be false.
    pub fn failure(&mut self, obligation: &Expr) -> Result<Formula> {
        self.condition(obligation, &[])
            .and_then(|holds| self.opened(!holds))
    }

    /// Frees the variables of the `exists` that end a conjunction. The other parts do not mention their tracks, so
    /// the result can be true if the formula can.
    fn opened(&mut self, formula: Formula) -> Result<Formula> {
        match self.node(formula) {
            (&Node::Exists(_, body), false) => self.opened(body),
            (&Node::And(left, right), false) => self
                .opened(right)
                .and_then(|right| self.all(&[left, right])),
            _ => Ok(formula),
        }
    }

    fn condition(&mut self, expr: &Expr, bound: &Bindings) -> Result<Formula> {
        self.budget.spend(20 + expr.size() + bound.len() as u64)?;
        let mut each = |args: &[Expr]| {
            args.iter()
                .map(|arg| self.condition(arg, bound))
                .collect::<Result<Vec<_>>>()
        };
        match expr.kind() {
            Kind::Bool(value) => Ok(if *value { TRUE } else { FALSE }),
            Kind::Op(Op::Not, args) => Ok(!each(args)?[0]),
            Kind::Op(Op::And, args) => each(args).and_then(|parts| self.all(&parts)),
            Kind::Op(Op::Or, args) => each(args).and_then(|parts| self.any(&parts)),
            Kind::Op(Op::Iff, args) => {
                each(args).and_then(|parts| self.intern(Node::Iff(parts[0], parts[1])))
            }
            Kind::Op(Op::If, args) => {
                each(args).and_then(|parts| self.choose(parts[0], parts[1], parts[2]))
            }
            Kind::Exists(
                Range {
                    domain: Domain::Between,
                    terms,
                    ..
                },
                _,
            ) => self.cases(expr, &terms[..1], bound),
            Kind::Op(_, terms) | Kind::Exists(Range { terms, .. }, _) => {
                self.cases(expr, terms, bound)
            }
            _ => outside(expr),
        }
    }

    /// A comparison, a given predicate or an `exists`, with these terms for its arguments, its set or its lower end.
    fn cases(&mut self, expr: &Expr, terms: &[Expr], bound: &Bindings) -> Result<Formula> {
        let Some((choice, [test, then, otherwise])) = first_choice(terms) else {
            return self
                .terms(terms, bound)
                .and_then(|terms| self.relation(expr, terms, bound));
        };
        self.budget.spend(100 * expr.size())?;
        self.nesting += 1;
        ensure!(
            self.nesting <= 200,
            "size-limit",
            "a formula has over 200 levels of `if`, `min` and `max`"
        );
        let test = self.condition(&test, bound)?;
        let then = self.cases(expr, &replace(terms, choice, &then), bound)?;
        let otherwise = self.cases(expr, &replace(terms, choice, &otherwise), bound)?;
        self.nesting -= 1;
        self.choose(test, then, otherwise)
    }

    fn relation(&mut self, expr: &Expr, terms: Vec<Linear>, bound: &Bindings) -> Result<Formula> {
        match expr.kind() {
            Kind::Op(Op::Le, _) => self.at_most(&terms[0], &terms[1]),
            Kind::Op(Op::Eq, _) => self.equal(&terms[0], &terms[1]),
            Kind::Op(Op::Given(index), _) => {
                let (mut naturals, mut tracks) = (Vec::new(), Vec::new());
                for value in terms {
                    naturals.push(self.at_most(&ZERO, &value)?);
                    tracks.push(self.on_track(value, tracks.last().copied())?);
                }
                let both = [
                    self.all(&naturals)?,
                    self.intern(Node::Given(*index, tracks))?,
                ];
                self.all(&both)
            }
            Kind::Exists(range, body) => {
                let mut at =
                    |body, value| self.condition(body, &[bound, &[(range.var, &value)]].concat());
                if range.domain == Domain::Among {
                    let parts = terms.into_iter().map(|value| at(body, value));
                    return parts
                        .collect::<Result<Vec<_>>>()
                        .and_then(|parts| self.any(&parts));
                }
                let (track, in_range) = (
                    Track::Bound(bound.len()),
                    [Expr::var(range.var), range.terms[1].clone()],
                );
                let body = Expr::op(Op::And, [Expr::op(Op::Le, in_range), body.clone()]);
                at(&body, Linear::of(track).plus(1, &terms[0])?)
                    .and_then(|body| self.intern(Node::Exists(track, body)))
            }
            _ => outside(expr),
        }
    }

    fn any(&mut self, parts: &[Formula]) -> Result<Formula> {
        Ok(!self.all(&parts.iter().map(|part| !part).collect::<Vec<_>>())?)
    }

    fn choose(&mut self, test: Formula, then: Formula, otherwise: Formula) -> Result<Formula> {
        let branches = [self.all(&[test, then])?, self.all(&[!test, otherwise])?];
        if then == otherwise {
            Ok(then)
        } else {
            self.any(&branches)
        }
    }

    fn terms(&mut self, exprs: &[Expr], bound: &Bindings) -> Result<Vec<Linear>> {
        exprs.iter().map(|expr| self.term(expr, bound)).collect()
    }

    fn term(&mut self, expr: &Expr, bound: &Bindings) -> Result<Linear> {
        self.budget
            .spend(20 * (1 + self.definitions.len() as u64))?;
        let (op, terms) = match expr.kind() {
            Kind::Num(value) => return Ok(Linear(*value, BTreeMap::new())),
            Kind::Var(var) => {
                let binding = bound
                    .iter()
                    .rfind(|(other, _)| other == var)
                    .map(|(_, value)| *value);
                self.budget
                    .reserve(binding.map_or(0, |value| 48 * value.1.len() as u64))?;
                return Ok(binding
                    .cloned()
                    .unwrap_or_else(|| Linear::of(Track::Free(*var))));
            }
            Kind::Op(op @ (Op::Xor | Op::BitAnd | Op::BitOr), _)
                if self.numeration == Numeration::Base(2) =>
            {
                let (tracks, times) = self.operands(*op, expr, bound)?.1.into_iter().unzip();
                return self
                    .define(Term::Result(Primitive::Bitwise(*op, times), tracks))
                    .map(Linear::of);
            }
            Kind::Op(op, args) => (*op, self.terms(args, bound)?),
            _ => return outside(expr),
        };
        match (op, &terms[..]) {
            (Op::Add, [a, b]) => a.plus(1, b),
            (Op::Sub, [a, b]) => a.plus(-1, b),
            (Op::Mul, [Linear(k, none), a] | [a, Linear(k, none)]) if none.is_empty() => {
                ZERO.plus(*k, a)
            }
            (Op::Div | Op::Mod, [a, Linear(k @ 1.., none)]) if none.is_empty() => {
                // Multiples of k leave the constant, so that a large one is not spelt in the definition.
                let track = self.define(Term::Quotient(Linear(a.0 % k, a.1.clone()), *k))?;
                let quotient = Linear(a.0 / k, BTreeMap::from([(track, 1)]));
                if op == Op::Div {
                    Ok(quotient)
                } else {
                    a.plus(-k, &quotient)
                }
            }
            // Appending a zero to the numeral of n - 1 gives floor_phi(n) - 1.
            (Op::FloorPhi, [n]) if self.numeration == Numeration::Fibonacci => {
                let less = self.on_track(n.plus(-1, &ONE)?, None)?;
                ONE.plus(1, &Linear::of(self.define(Term::Shift(less))?))
            }
            _ => outside(expr),
        }
    }

    /// The operands of a chain of one bitwise operator, as a sum of tracks.
    fn operands(&mut self, op: Op, expr: &Expr, bound: &Bindings) -> Result<Linear> {
        match expr.kind() {
            Kind::Op(inner, args) if *inner == op => args.iter().try_fold(ZERO, |sum, arg| {
                sum.plus(1, &self.operands(op, arg, bound)?)
            }),
            _ => self
                .term(expr, bound)
                .and_then(|value| self.on_track(value, None))
                .map(Linear::of),
        }
    }

    /// A track that holds the value and is read after the other one.
    fn on_track(&mut self, value: Linear, after: Option<Track>) -> Result<Track> {
        let own = value
            .1
            .keys()
            .copied()
            .next()
            .filter(|&track| value == Linear::of(track) && Some(track) > after);
        own.map_or_else(|| self.define(Term::Copy(value, after)), Ok)
    }

    fn define(&mut self, term: Term) -> Result<Track> {
        let (number, older) = (self.definitions.len(), self.nodes.len());
        let track = *self
            .terms
            .entry(term.clone())
            .or_insert(Track::Term(number));
        if track != Track::Term(number) {
            return Ok(track);
        }
        self.definitions.push(TRUE);
        let this = &Linear::of(track);
        let definition = match term {
            Term::Copy(value, _) => self.equal(this, &value)?,
            Term::Quotient(value, k) => {
                let rest = value.plus(-k, this)?;
                let ends = [
                    self.at_most(&ZERO, &rest)?,
                    !self.at_most(&Linear(k, BTreeMap::new()), &rest)?,
                ];
                self.all(&ends)?
            }
            Term::Shift(of) => {
                let cases = [
                    self.at_most(&ZERO, &Linear::of(of))?,
                    self.equal(&this.plus(1, &ONE)?, &ZERO)?,
                ];
                let shifted = self.intern(Node::Atom(Primitive::Shift, vec![of, track]))?;
                self.choose(cases[0], shifted, cases[1])?
            }
            Term::Result(primitive, tracks) => {
                self.intern(Node::Atom(primitive, [tracks, vec![track]].concat()))?
            }
        };
        self.definitions[number] = self
            .numerals(&[track])
            .and_then(|numeral| self.all(&[numeral, definition]))?;
        // The same parts, met again, are new formulas: a step for one of them must not blur this definition.
        self.nodes[older..]
            .iter()
            .for_each(|node| _ = self.numbers.remove(node));
        Ok(track)
    }

    fn equal(&mut self, a: &Linear, b: &Linear) -> Result<Formula> {
        let both = [self.at_most(a, b)?, self.at_most(b, a)?];
        self.all(&both)
    }

    fn at_most(&mut self, a: &Linear, b: &Linear) -> Result<Formula> {
        let Linear(mut constant, mut sum) = a.plus(-1, b)?;
        let natural = !matches!(sum.keys().last(), Some(Track::Term(_)));
        if natural
            && sum
                .values()
                .all(|coefficient| (*coefficient > 0) == (constant > 0))
        {
            return Ok(if constant > 0 { FALSE } else { TRUE });
        }
        let weight = sum.values().fold(0, |weight, coefficient| {
            coefficient.unsigned_abs().saturating_add(weight)
        });
        ensure!(
            weight < 1 << 40 && constant != Int::MIN,
            "overflow",
            "a linear form is too large for an automaton"
        );
        // Counting up to a large constant would take a state for each number. Spelling it takes one for each digit.
        if constant.unsigned_abs() > 8 * weight {
            let spelt = self.define(Term::Result(Primitive::Constant(constant.abs()), vec![]))?;
            Linear(constant, sum) = Linear(0, sum).plus(constant.signum(), &Linear::of(spelt))?;
        }
        let (tracks, coefficients) = sum.into_iter().unzip();
        self.intern(Node::Atom(
            Primitive::AtMost(constant, coefficients),
            tracks,
        ))
    }
}

/// The first `if`, `min` or `max` in the terms, with its test and its branches.
fn first_choice(terms: &[Expr]) -> Option<(&Expr, [Expr; 3])> {
    terms.iter().find_map(|term| match term.kind() {
        Kind::Op(Op::If, args) => Some((term, [0, 1, 2].map(|index| args[index].clone()))),
        Kind::Op(Op::Min, args) => Some((
            term,
            [
                Expr::op(Op::Le, args.clone()),
                args[0].clone(),
                args[1].clone(),
            ],
        )),
        Kind::Op(Op::Max, args) => Some((
            term,
            [
                Expr::op(Op::Le, args.clone()),
                args[1].clone(),
                args[0].clone(),
            ],
        )),
        Kind::Op(_, args) => first_choice(args),
        _ => None,
    })
}

/// It leaves quantifiers alone, since their variables could make the same text mean something else.
fn replace(terms: &[Expr], from: &Expr, to: &Expr) -> Vec<Expr> {
    let one = |term: &Expr| match term.kind() {
        _ if term == from => to.clone(),
        Kind::Op(op, args) => {
            Expr::new(Kind::Op(*op, replace(args, from, to)), term.span().cloned())
        }
        _ => term.clone(),
    };
    terms.iter().map(one).collect()
}

fn outside<T>(expr: &Expr) -> Result<T> {
    let term = expr.span().map_or("a term", |span| span.as_str());
    reject!(
        "fragment",
        "automata in this numeration cannot express `{term}`"
    )
}
