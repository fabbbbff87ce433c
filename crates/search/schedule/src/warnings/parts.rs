//! The parts of a statement that ought to be true somewhere: its premises, its cases, that a quantifier has a value to try,
//! and that each move is legal.

use mexcert_problem::formulas::{as_implication, conjuncts};
use mexcheck_language::fold::{and, naturals};
use mexcheck_language::game::{Game, Move};
use mexcheck_language::span::Span;
use mexcheck_language::statement::Statement;
use mexcheck_language::tree::{self, Condition, ConditionKind, Range, Term, TermKind};
use mexcheck_language::walk::Walk;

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

/// Two are equal if they are the same role of the same piece of text.
pub enum Role {
    Premise(Span),
    Case(Span),
    Else(Span),
    /// That the ranges of this `all` or `exists` are not empty.
    Ranges(Span),
    /// The move of the text with this number, counted from 1.
    Move(usize),
}

pub struct Part {
    pub role: Role,
    pub extent: Extent,
    /// One for each place at which the text is used, since a `let` may be used in several, and a move at several indices.
    pub conditions: Vec<Condition>,
    /// The index of the nearest part that has to be true for this one to count.
    pub within: Option<usize>,
}

/// What surrounds a formula.
#[derive(Clone, Default)]
struct Place {
    ranges: Vec<Range>,
    /// The premises and tests that have to be true for it to count.
    guards: Vec<Condition>,
    within: Option<usize>,
}

struct Collector {
    parts: Vec<Part>,
    /// Text before this offset stands in a `let`.
    start: usize,
    /// For the parts that stand in no `let`.
    extent: Extent,
}

impl PartialEq for Role {
    fn eq(&self, other: &Role) -> bool {
        match (self, other) {
            (Role::Premise(a), Role::Premise(b))
            | (Role::Case(a), Role::Case(b))
            | (Role::Else(a), Role::Else(b))
            | (Role::Ranges(a), Role::Ranges(b)) => a.start == b.start && a.end == b.end,
            (Role::Move(a), Role::Move(b)) => a == b,
            _ => false,
        }
    }
}

pub fn of(Statement { game, claim, .. }: &Statement) -> Vec<Part> {
    let mut collector = Collector {
        parts: Vec::new(),
        start: claim.body.span().map_or(0, |span| span.start),
        extent: Extent::Claim,
    };
    collector.condition(&claim.body, &Place::default());
    if as_written_implication(&claim.body).is_some()
        && let Some(first) = collector.parts.first_mut()
        && matches!(first.role, Role::Premise(_))
        && first.extent == Extent::Claim
    {
        first.extent = Extent::Narrowed;
    }
    collector.extent = Extent::Game;
    collector.condition(&claim.params, &Place::default());
    collector.condition(&claim.domain, &Place::default());

    let mut parts = collector.parts;
    // The moves of an octal code are not the user's text, and each is legal at some heap.
    if game.octal.is_none() {
        let declared_moves = game.moves.chunk_by(|a, b| a.declared == b.declared);
        parts.extend(declared_moves.filter_map(|moves| declared_move(game, moves)));
    }
    parts
}

/// That one of the moves, which all come from one move of the text, is legal.
fn declared_move(game: &Game, moves: &[Move]) -> Option<Part> {
    let conditions = moves.iter().map(|game_move| is_legal(game, game_move));
    Some(Part {
        role: Role::Move(moves[0].declared),
        extent: Extent::Game,
        conditions: conditions.collect::<Option<_>>()?,
        within: None,
    })
}

/// The condition that some choice makes the move legal.
fn is_legal(game: &Game, game_move: &Move) -> Option<Condition> {
    let size: u64 = game_move.parts.iter().flatten().map(Term::size).sum();
    if size.saturating_mul(game.position.size()) > MAX_SIZE {
        return None;
    }
    let mut conditions = vec![game_move.condition.clone()];
    for part in &game_move.parts {
        conditions.push(naturals(part));
        conditions.push(game.position.substitute(&game.coordinates, part));
    }
    Some(Condition::exists(
        &game_move.ranges,
        Condition::and(conditions),
    ))
}

/// The two sides of an `implies`. It is held as `not A or B`, with a `not` that stands nowhere in the text.
fn as_written_implication(condition: &Condition) -> Option<(&Condition, &Condition)> {
    match condition.kind() {
        ConditionKind::Or(cases) if cases.first()?.span().is_none() => as_implication(condition),
        _ => None,
    }
}

/// The ranges that follow one `all` or `exists` of the text. Of the nodes that it is held as, only the top has a span.
fn written_ranges(condition: &Condition) -> Vec<Range> {
    let mut ranges = Vec::new();
    let mut kind = match condition.kind() {
        _ if condition.span().is_none() => return ranges,
        ConditionKind::Not(inner) if inner.span().is_none() => inner.kind(),
        kind => kind,
    };
    while let ConditionKind::Exists(range, body) = kind {
        ranges.push(range.clone());
        if body.span().is_some() {
            break;
        }
        kind = body.kind();
    }
    ranges
}

/// What is left of a condition without the conjuncts that consult a position.
fn without_values(condition: &Condition) -> Condition {
    if !condition.consults() {
        return condition.clone();
    }
    and(conjuncts(condition)
        .into_iter()
        .filter(|conjunct| !conjunct.consults()))
}

impl Collector {
    fn visit(&mut self, formula: tree::Part, place: &Place) {
        match formula {
            tree::Part::Term(term) => self.term(term, place),
            tree::Part::Condition(condition) => self.condition(condition, place),
        }
    }

    fn visit_below(&mut self, formula: tree::Part, place: &Place) {
        for below in formula.parts() {
            self.visit(below, place);
        }
    }

    fn term(&mut self, term: &Term, place: &Place) {
        match term.kind() {
            _ if self.parts.len() >= MAX_PARTS => {}
            // The `if` that a `count` is written with stands nowhere in the text.
            TermKind::If(test, yes, no) if term.span().is_some() && !test.consults() => {
                self.if_else(test, yes.as_part(), no.as_part(), place)
            }
            TermKind::Sum(range, body) => self.over_range(range, body.as_part(), place),
            // The condition is the language's own.
            TermKind::Provided(_, _, inner) => self.term(inner, place),
            // These choose among their values, so a case in them may well be meant for none that is sampled.
            TermKind::Collect(_) | TermKind::Least(..) => {}
            _ => self.visit_below(term.as_part(), place),
        }
    }

    fn condition(&mut self, condition: &Condition, place: &Place) {
        if self.parts.len() >= MAX_PARTS {
            return;
        }
        if let Some((premise, conclusion)) = as_written_implication(condition) {
            let guarded = self.add(Role::Premise, premise.span(), premise, place);
            self.condition(premise, &place.beside(&guarded));
            return self.condition(conclusion, &guarded);
        }
        let place = &self.add_ranges(condition, place);
        match condition.kind() {
            ConditionKind::Or(cases) => {
                for case in cases {
                    let guarded = self.add(Role::Case, case.span(), &without_values(case), place);
                    self.condition(case, &place.beside(&guarded));
                }
            }
            ConditionKind::If(test, yes, no) if condition.span().is_some() && !test.consults() => {
                self.if_else(test, yes.as_part(), no.as_part(), place)
            }
            ConditionKind::Exists(range, body) => self.over_range(range, body.as_part(), place),
            _ => self.visit_below(condition.as_part(), place),
        }
    }

    /// Adds a part if the condition is a quantifier, and gives the place of what stands inside it.
    fn add_ranges(&mut self, condition: &Condition, place: &Place) -> Place {
        let ranges = written_ranges(condition);
        let has_values = Condition::exists(&ranges, Condition::truth(true));
        if ranges.is_empty() || has_values.consults() {
            return place.clone();
        }
        place.beside(&self.add(Role::Ranges, condition.span(), &has_values, place))
    }

    fn if_else(&mut self, test: &Condition, yes: tree::Part, no: tree::Part, place: &Place) {
        let then = self.add(Role::Case, test.span(), test, place);
        let otherwise = self.add(Role::Else, test.span(), &!test.clone(), place);
        self.condition(test, place);
        self.visit(yes, &then);
        self.visit(no, &otherwise);
    }

    fn over_range(&mut self, range: &Range, body: tree::Part, place: &Place) {
        if range.terms().iter().any(|term| term.consults()) {
            return;
        }
        let mut inner = place.clone();
        inner.ranges.push(range.clone());
        self.visit(body, &inner);
    }

    /// Adds a part if the condition has a text, and gives the place of what it guards.
    fn add(
        &mut self,
        role: fn(Span) -> Role,
        text: Option<&Span>,
        condition: &Condition,
        place: &Place,
    ) -> Place {
        let mut guarded = place.clone();
        guarded.guards.push(without_values(condition));
        let Some(text) = text else { return guarded };
        let is_in_let = text.start < self.start;
        // A `let` that is applied to numerals takes one of its cases, and that is no fault of the others.
        if is_in_let && !condition.has_term(|kind| matches!(kind, TermKind::Var(_))) {
            return guarded;
        }
        let role = role(text.clone());
        let known = self.parts.iter().position(|part| part.role == role);
        let index = known.unwrap_or(self.parts.len());
        if known.is_none() {
            self.parts.push(Part {
                role,
                extent: if is_in_let { Extent::Game } else { self.extent },
                conditions: Vec::new(),
                within: place.within,
            });
        }
        self.parts[index].conditions.push(place.reaches(condition));
        guarded.within = Some(index);
        guarded
    }
}

impl Place {
    /// That the condition is true here, for some values in the ranges.
    fn reaches(&self, condition: &Condition) -> Condition {
        let conjuncts = self.guards.iter().chain([condition]).cloned();
        Condition::exists(&self.ranges, Condition::and(conjuncts))
    }

    /// The place of what stands inside a guard: it belongs to that part, but does not need it to be true.
    fn beside(&self, guarded: &Place) -> Place {
        Place {
            within: guarded.within,
            ..self.clone()
        }
    }
}
