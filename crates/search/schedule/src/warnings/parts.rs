//! The parts of a statement that ought to be true somewhere: its premises, its cases, and that each move is legal.

use super::Warning;
use mexcert_problem::Problem;
use mexcert_problem::expr::{conjuncts, consults};
use mexcert_notation::print_tuple;
use mexcheck::language::{Expr, Game, Kind, Move, Op, Range, Span};
use mexcheck::obligation::{and, naturals};

/// No more parts of a claim than this are looked at.
const MAX_PARTS: usize = 200;
/// Nor is a move whose follower has more operations, once it is put into the condition on positions.
const MAX_SIZE: u64 = 20_000;

/// Where a part has to be true at least once.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    /// Where the claim covers, as `--set` and `--up-to` narrow it. This is for a premise of the whole body.
    Narrowed,
    /// Where the claim covers, as the file has it.
    Claim,
    /// At any position and any parameter values. This is for what other claims may need, such as a case in a `let`.
    Game,
}

enum Role {
    Premise(Span),
    Case(Span),
    Else(Span),
    /// Counted from 0.
    Move(usize),
}

pub struct Part {
    role: Role,
    pub extent: Extent,
    /// One for each place at which the text is used, since a `let` may be used in several.
    pub conditions: Vec<Expr>,
    /// The index of the nearest part that has to be true for this one to count.
    pub within: Option<usize>,
}

/// What surrounds an expression.
#[derive(Clone, Default)]
struct Place {
    ranges: Vec<Range>,
    /// The premises and tests that have to be true for it to count.
    guards: Vec<Expr>,
    within: Option<usize>,
}

struct Collector {
    parts: Vec<Part>,
    /// Text before this offset stands in a `let`.
    start: usize,
    /// For the parts that stand in no `let`.
    extent: Extent,
}

pub fn of(problem: &Problem) -> Vec<Part> {
    let (game, claim) = (&problem.statement.game, &problem.statement.claim);
    let mut collector = Collector {
        parts: Vec::new(),
        start: claim.body.span().map_or(0, |span| span.start),
        extent: Extent::Claim,
    };
    collector.visit(&claim.body, &Place::default());
    if let (Some(_), Some(first)) = (implication(&claim.body), collector.parts.first_mut())
        && matches!(first.role, Role::Premise(_))
        && first.extent == Extent::Claim
    {
        first.extent = Extent::Narrowed;
    }
    collector.extent = Extent::Game;
    collector.visit(&claim.params, &Place::default());
    collector.visit(&claim.domain, &Place::default());

    let mut parts = collector.parts;
    // The moves of an octal code are not the user's text, and each is legal at some heap.
    if game.octal.is_none() {
        for (index, rule) in game.moves.iter().enumerate() {
            parts.extend(is_legal(game, rule).map(|condition| Part {
                role: Role::Move(index),
                extent: Extent::Game,
                conditions: vec![condition],
                within: None,
            }));
        }
    }
    parts
}

/// The condition that some choice makes the move legal.
fn is_legal(game: &Game, rule: &Move) -> Option<Expr> {
    let size: u64 = rule.parts.iter().flatten().map(Expr::size).sum();
    if size.saturating_mul(game.position.size()) > MAX_SIZE {
        return None;
    }
    let mut conditions = vec![rule.condition.clone()];
    for part in &rule.parts {
        conditions.push(naturals(part));
        conditions.push(game.position.substitute(&game.coordinates, part));
    }
    Some(Expr::exists(&rule.ranges, Expr::op(Op::And, conditions)))
}

/// The two sides of an `implies`. It is held as `not A or B`, with a `not` that stands nowhere in the text.
fn implication(expr: &Expr) -> Option<[&Expr; 2]> {
    if let Kind::Op(Op::Or, sides) = expr.kind()
        && let [negated, conclusion] = &sides[..]
        && let Kind::Op(Op::Not, premise) = negated.kind()
        && negated.span().is_none()
    {
        return Some([&premise[0], conclusion]);
    }
    None
}

/// What is left of a condition without the conjuncts that consult a position.
fn without_values(condition: &Expr) -> Expr {
    if !consults(condition) {
        return condition.clone();
    }
    let conjuncts = conjuncts(condition).into_iter();
    and(conjuncts.filter(|conjunct| !consults(conjunct)))
}

impl Collector {
    fn visit(&mut self, expr: &Expr, place: &Place) {
        if self.parts.len() >= MAX_PARTS {
            return;
        }
        if let Some([premise, conclusion]) = implication(expr) {
            let inner = self.add(premise.span().cloned().map(Role::Premise), premise, place);
            let beside = Place {
                within: inner.within,
                ..place.clone()
            };
            self.visit(premise, &beside);
            return self.visit(conclusion, &inner);
        }
        match expr.kind() {
            Kind::Op(Op::Or, cases) => {
                for case in cases {
                    let role = case.span().cloned().map(Role::Case);
                    let beside = Place {
                        within: self.add(role, &without_values(case), place).within,
                        ..place.clone()
                    };
                    self.visit(case, &beside);
                }
            }
            // The `if` that a `count` is written with stands nowhere in the text.
            Kind::Op(Op::If, args) if expr.span().is_some() && !consults(&args[0]) => {
                let (test, span) = (&args[0], args[0].span());
                let then = self.add(span.cloned().map(Role::Case), test, place);
                let otherwise = self.add(span.cloned().map(Role::Else), &!test.clone(), place);
                self.visit(test, place);
                self.visit(&args[1], &then);
                self.visit(&args[2], &otherwise);
            }
            Kind::Exists(range, body) | Kind::Sum(range, body) => {
                if !range.terms.iter().any(consults) {
                    let mut inner = place.clone();
                    inner.ranges.push(range.clone());
                    self.visit(body, &inner);
                }
            }
            kind => kind.children().for_each(|child| self.visit(child, place)),
        }
    }

    /// Adds a part if it has a role, and gives the place of what it guards.
    fn add(&mut self, role: Option<Role>, condition: &Expr, place: &Place) -> Place {
        let mut inner = place.clone();
        inner.guards.push(without_values(condition));
        let Some(role) = role else { return inner };
        let is_in_let = role.span().is_some_and(|span| span.start < self.start);
        // A `let` that is applied to numerals takes one of its cases, and that is no fault of the others.
        if is_in_let && !condition.has(&|kind| matches!(kind, Kind::Var(_))) {
            return inner;
        }
        let mut guarded = place.guards.clone();
        guarded.push(condition.clone());
        let guarded = Expr::exists(&place.ranges, Expr::op(Op::And, guarded));
        let earlier = self.parts.iter().position(|part| part.role.is(&role));
        let index = earlier.unwrap_or(self.parts.len());
        if earlier.is_some() {
            self.parts[index].conditions.push(guarded);
        } else {
            self.parts.push(Part {
                role,
                extent: if is_in_let { Extent::Game } else { self.extent },
                conditions: vec![guarded],
                within: place.within,
            });
        }
        inner.within = Some(index);
        inner
    }
}

impl Role {
    fn span(&self) -> Option<&Span> {
        match self {
            Role::Premise(span) | Role::Case(span) | Role::Else(span) => Some(span),
            Role::Move(_) => None,
        }
    }

    /// Whether it is the same role of the same piece of text.
    fn is(&self, other: &Role) -> bool {
        let ends = |role: &Role| role.span().map(|span| span.start..span.end);
        std::mem::discriminant(self) == std::mem::discriminant(other) && ends(self) == ends(other)
    }
}

impl Part {
    /// What to say if the part is never true.
    pub fn warning(&self, problem: &Problem) -> Warning {
        match &self.role {
            Role::Premise(span) => Warning::PremiseNeverTrue(span.as_str().into()),
            Role::Case(span) => Warning::CaseNeverTrue(span.as_str().into()),
            Role::Else(span) => Warning::ElseNeverTaken(span.as_str().into()),
            Role::Move(index) => {
                let statement = &problem.statement;
                let parts = statement.game.moves[*index].parts.iter();
                let parts: Vec<_> = parts
                    .map(|part| print_tuple(part, &statement.scope))
                    .collect();
                Warning::MoveNeverLegal {
                    number: index + 1,
                    follower: parts.join(" + "),
                }
            }
        }
    }
}
