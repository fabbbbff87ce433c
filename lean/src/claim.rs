//! The rules and the claim, in the shapes of `Mexcert/Rules.lean` and `Mexcert/Claim.lean`.
//!
//! A claim holds only where the outcomes and values that it consults exist. A theorem has to say so in words, since `P`
//! is simply false at a draw. Those words are the guards.

use crate::error::Result;
use crate::lists::Lists;
use crate::syntax::{
    Connective, Formula, Part, Predicate, Quantifier, Range, Relation, Style, Term,
};
use mexcheck_language::statement::Statement;
use mexcheck_language::tree::{ConditionKind, Var};

pub struct Move {
    pub ranges: Vec<Range>,
    pub conditions: Vec<Formula>,
    pub parts: Vec<Vec<Term>>,
}

pub struct Claim {
    pub params: Vec<Var>,
    pub coordinates: Vec<Var>,
    /// It says too that no coordinate is negative.
    pub position: Formula,
    pub moves: Vec<Move>,
    pub misere: bool,
    pub admits: Vec<Formula>,
    pub free: Vec<Var>,
    /// The claim covers positions only. Otherwise it is about those that it names.
    pub ranges_over_positions: bool,
    /// What it asks of a position that it covers.
    pub domain: Vec<Formula>,
    pub guards: Vec<Formula>,
    pub body: Formula,
    /// There are none unless a length is open.
    pub lists: Option<Lists>,
}

/// What each case of the certificate shows of the body.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shown {
    Holds,
    Fails,
}

impl Claim {
    pub fn new(statement: &Statement, shown: Shown) -> Result<Claim> {
        let game = &statement.game;
        let style = Style::Statement;
        let mut moves = Vec::new();
        for rule in &game.moves {
            let ranges = rule.ranges.iter().map(|range| style.range(range));
            let parts = rule.parts.iter().map(|part| style.terms(part));
            // A move asks that a list in its result has the right length, which is mostly plain to see.
            let mut conditions = style.formula(&rule.condition)?.conjuncts();
            conditions
                .retain(|each| !matches!(each, Formula::Compare(Relation::Equal, a, b) if a == b));
            moves.push(Move {
                ranges: ranges.collect::<Result<_>>()?,
                conditions,
                parts: parts.collect::<Result<_>>()?,
            });
        }
        let ranges_over_positions = statement.claim.is_about_all_positions;
        let mut domain = Vec::new();
        if let ConditionKind::And(parts) = statement.covers.kind() {
            for part in parts {
                if !(ranges_over_positions && *part == game.position) {
                    domain.extend(style.formula(part)?.conjuncts());
                }
            }
        } else {
            domain.push(style.formula(&statement.covers)?);
        }
        let body = style.formula(&statement.claim.body)?;
        let (guards, body) = match as_outcomes(&body) {
            Some(outcomes) if shown == Shown::Holds => (Vec::new(), outcomes),
            _ => (Guards::default().of_formula(&body), body),
        };
        let mut claim = Claim {
            params: game.params.clone(),
            coordinates: game.coordinates.clone(),
            position: Formula::all(naturals_with(
                &game.coordinates,
                style.formula(&game.position)?,
            )),
            moves,
            misere: game.misere,
            admits: naturals_with(&game.params, style.formula(&statement.admits)?),
            free: statement.free.clone(),
            ranges_over_positions,
            domain,
            guards,
            body,
            lists: None,
        };
        claim.lists = Lists::of(statement, &claim)?;
        Ok(claim)
    }

    /// All the terms and formulas of the rules and the claim.
    pub fn parts(&self) -> Vec<Part<'_>> {
        let conditions = self.moves.iter().flat_map(|rule| &rule.conditions);
        let formulas = [&self.position, &self.body].into_iter();
        let formulas = formulas
            .chain(&self.admits)
            .chain(&self.domain)
            .chain(conditions);
        let terms = self.moves.iter().flat_map(|rule| {
            let ends = rule.ranges.iter().map(|range| &range.ends);
            ends.chain(&rule.parts).flatten()
        });
        formulas
            .map(Part::Formula)
            .chain(terms.map(Part::Term))
            .collect()
    }

    pub fn covers(&self) -> Vec<Formula> {
        let position = self.ranges_over_positions.then(|| self.position.clone());
        position.into_iter().chain(self.domain.clone()).collect()
    }
}

fn naturals_with(vars: &[Var], condition: Formula) -> Vec<Formula> {
    let naturals = vars.iter().copied().map(Formula::natural);
    naturals.chain(condition.conjuncts()).collect()
}

/// A body that only says of some positions that they are P or N needs no guard, once `not P` is written as N.
fn as_outcomes(body: &Formula) -> Option<Formula> {
    let is_plain = |at: &[Term]| Guards::default().of_terms(at).is_empty();
    match body {
        Formula::Atom(Predicate::P, at) if is_plain(at) => Some(body.clone()),
        Formula::Not(inner) => match &**inner {
            Formula::Atom(Predicate::P, at) if is_plain(at) => {
                Some(Formula::Atom(Predicate::N, at.clone()))
            }
            _ => None,
        },
        Formula::Connect(Connective::And, a, b) => {
            Some(Formula::all(vec![as_outcomes(a)?, as_outcomes(b)?]))
        }
        _ => None,
    }
}

/// The guards that hold already, wherever evaluation has got to.
#[derive(Clone, Default)]
struct Guards(Vec<Formula>);

impl Guards {
    /// The further guards under which evaluation from the left meets nothing undefined.
    fn of_formula(&mut self, formula: &Formula) -> Vec<Formula> {
        match formula {
            Formula::Truth(_) => Vec::new(),
            Formula::Compare(_, a, b) => [self.of_term(a), self.of_term(b)].concat(),
            Formula::Not(inner) => self.of_formula(inner),
            Formula::Connect(Connective::Iff, a, b) => {
                [self.of_formula(a), self.of_formula(b)].concat()
            }
            Formula::Connect(connective, a, b) => {
                let first = self.of_formula(a);
                let link = match connective {
                    Connective::Or => Connective::Or,
                    _ => Connective::Implies,
                };
                [first, linked(link, a, self.clone().of_formula(b))].concat()
            }
            Formula::If(test, yes, no) => {
                let first = self.of_formula(test);
                let branches = [self.clone().of_formula(yes), self.clone().of_formula(no)];
                [first, by_branch(test, branches)].concat()
            }
            Formula::Quantify(quantifier, range, body) => {
                let ends = self.of_terms(&range.ends);
                let inner = self.apart_from(range.var).of_formula(body);
                [ends, settled_or_all(*quantifier, range, body, inner)].concat()
            }
            Formula::Atom(_, at) => [self.of_terms(at), self.need(Predicate::Decided, at)].concat(),
        }
    }

    fn of_term(&mut self, term: &Term) -> Vec<Formula> {
        match term {
            Term::Number(_) | Term::Var(_) => Vec::new(),
            Term::Apply(_, arguments)
            | Term::Shaped(_, arguments)
            | Term::Recur(_, arguments)
            | Term::Sibling(_, arguments) => self.of_terms(arguments),
            Term::If(test, yes, no) => {
                let first = self.of_formula(test);
                let branches = [self.clone().of_term(yes), self.clone().of_term(no)];
                [first, by_branch(test, branches)].concat()
            }
            Term::Pick(_, range, body) => match self.apart_from(range.var).of_formula(body) {
                inner if inner.is_empty() => inner,
                inner => vec![over(Quantifier::All, range, inner)],
            },
            Term::Fold(_, range, body) => {
                let mut guards = self.of_terms(&range.ends);
                let inner = self.apart_from(range.var).of_term(body);
                if !inner.is_empty() {
                    guards.push(over(Quantifier::All, range, inner));
                }
                guards
            }
            Term::Grundy(at) => [self.of_terms(at), self.need(Predicate::HasGrundy, at)].concat(),
        }
    }

    fn of_terms(&mut self, terms: &[Term]) -> Vec<Formula> {
        terms.iter().flat_map(|term| self.of_term(term)).collect()
    }

    /// A position that has a Grundy value has an outcome too.
    fn need(&mut self, predicate: Predicate, at: &[Term]) -> Vec<Formula> {
        let guard = Formula::Atom(predicate, at.to_vec());
        let stronger = Formula::Atom(Predicate::HasGrundy, at.to_vec());
        if self.0.contains(&guard) || self.0.contains(&stronger) {
            return Vec::new();
        }
        self.0.push(guard.clone());
        vec![guard]
    }

    /// Two uses of a `let` share its variables, so a guard from further out may be about another value of this one.
    fn apart_from(&self, var: Var) -> Guards {
        let kept = self
            .0
            .iter()
            .filter(|guard| !Part::Formula(guard).mentions(var));
        Guards(kept.cloned().collect())
    }
}

fn linked(connective: Connective, test: &Formula, guards: Vec<Formula>) -> Vec<Formula> {
    if guards.is_empty() {
        return guards;
    }
    vec![Formula::connect(
        connective,
        test.clone(),
        Formula::all(guards),
    )]
}

fn by_branch(test: &Formula, [yes, no]: [Vec<Formula>; 2]) -> Vec<Formula> {
    [
        linked(Connective::Implies, test, yes),
        linked(Connective::Or, test, no),
    ]
    .concat()
}

fn over(quantifier: Quantifier, range: &Range, parts: Vec<Formula>) -> Formula {
    Formula::Quantify(quantifier, range.clone(), Box::new(Formula::all(parts)))
}

/// A quantifier stops early, so its guards have to hold at one value that settles it, or else at all.
fn settled_or_all(
    quantifier: Quantifier,
    range: &Range,
    body: &Formula,
    guards: Vec<Formula>,
) -> Vec<Formula> {
    if guards.is_empty() {
        return guards;
    }
    let settles = match quantifier {
        Quantifier::Some => body.clone(),
        Quantifier::All => body.clone().negated(),
    };
    let settled = over(
        Quantifier::Some,
        range,
        [guards.clone(), vec![settles]].concat(),
    );
    vec![Formula::connect(
        Connective::Or,
        over(Quantifier::All, range, guards),
        settled,
    )]
}
