//! Evidence `invariant`: a formula for P, or for the Grundy value, on a region of positions.
//!
//! The obligations restate the definition of P or `grundy` for the formula, along moves that stay in the region and
//! lower a measure. By induction on the measure, the value is defined on the whole region and equals the formula.

use crate::obligation::{Obligations, Proof, and, equal, naturals, or};
use crate::prelude::*;

/// All of its text is in the parameters and the coordinates.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct Invariant {
    /// A condition. Without one, the region is all positions.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub region: Option<String>,
    pub formula: Formula,
    /// Terms, compared lexicographically.
    pub measure: Vec<String>,
    pub by: Proof,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Formula {
    P(String),
    Grundy(String),
}

objects!(Invariant);

pub fn check(context: &mut Context, goal: &Goal, invariant: &Invariant) -> Result<()> {
    context.used.insert("invariant");
    #[cfg(feature = "automata")]
    if let Proof::Automata(proof) = &invariant.by {
        crate::automata::declare(context, proof)?;
    }
    let obligations = obligations(context, goal, invariant)?;
    invariant.by.check(context, &obligations)
}

/// What the invariant owes. Its `by` plays no part.
pub fn obligations(
    context: &mut Context,
    goal: &Goal,
    invariant: &Invariant,
) -> Result<Vec<Obligation>> {
    let (statement, scope) = (context.statement, &mut context.scope);
    let game = &statement.game;
    ensure!(
        invariant.measure.len() <= 64,
        "size-limit",
        "a measure has at most 64 terms"
    );
    scope.show(&game.coordinates)?;
    let region = invariant
        .region
        .as_ref()
        .map_or(Ok(Expr::truth(true)), |text| scope.condition(text))?;
    let formula = match &invariant.formula {
        Formula::P(text) => scope.condition(text)?,
        Formula::Grundy(text) => scope.term(text)?,
    };
    let measure = invariant
        .measure
        .iter()
        .map(|text| scope.term(text))
        .collect::<Result<_>>()?;
    scope.hide(&game.coordinates);
    let smaller = scope.fresh("smaller");

    let owed = Obligations::new(context)?;
    let current = Expr::vars(&game.coordinates);
    let inside = and([owed.is_position(&current)?, region.clone()]);
    let mut parsed = Parsed {
        game,
        owed,
        current,
        inside,
        region,
        formula,
        measure,
    };
    parsed.definedness()?;
    match invariant.formula {
        Formula::P(_) => parsed.outcomes()?,
        Formula::Grundy(_) => parsed.values(smaller)?,
    }
    parsed.claim(statement, goal)?;
    Ok(parsed.owed.list)
}

struct Parsed<'a, 'b> {
    game: &'b Game,
    owed: Obligations<'a, 'b>,
    current: Vec<Expr>,
    /// The current tuple is a position of the region.
    inside: Expr,
    region: Expr,
    formula: Expr,
    measure: Vec<Expr>,
}

impl Parsed<'_, '_> {
    /// Asks for a formula at all positions of the region.
    fn add(
        &mut self,
        rule: &'static str,
        number: Option<usize>,
        meaning: &'static str,
        formula: Expr,
    ) -> Result<()> {
        self.owed
            .add(rule, number, meaning, self.inside.clone().implies(formula))
    }

    fn definedness(&mut self) -> Result<()> {
        let owed = &self.owed;
        let region = self
            .game
            .position
            .clone()
            .implies(owed.defined(&self.region)?);
        let region =
            naturals(&self.current).implies(and([owed.defined(&self.game.position)?, region]));
        let formula = and([
            owed.defined(&self.formula)?,
            owed.all_defined(&self.measure)?,
        ]);
        self.owed.add(
            "region-defined",
            None,
            "it is defined which tuples are in the region",
            region,
        )?;
        self.add(
            "formula-defined",
            None,
            "the formula and the measure are defined in the region",
            formula,
        )?;
        for (number, rule) in (1..).zip(&self.game.moves) {
            let mut defined = self.owed.move_defined(rule)?;
            for range in rule.ranges.iter().rev() {
                defined = and([
                    self.owed.all_defined(&range.terms)?,
                    Expr::all(std::slice::from_ref(range), defined),
                ]);
            }
            self.add(
                "move-defined",
                Some(number),
                "the move is defined in the region",
                defined,
            )?;
        }
        Ok(())
    }

    /// Each part of the follower is in the region and lowers the measure: some term drops, but not below zero, and
    /// those before it stay. No chain of such steps is endless.
    fn descends(&self, rule: &Move) -> Result<Expr> {
        let mut conditions = Vec::new();
        for part in &rule.parts {
            let after = self
                .measure
                .iter()
                .map(|term| self.owed.at(term, part))
                .collect::<Result<Vec<_>>>()?;
            let drops = (0..after.len()).map(|i| {
                let lower = !self.measure[i].at_most(&after[i]);
                and([
                    equal(&after[..i], &self.measure[..i]),
                    naturals(&after[i..=i]),
                    lower,
                ])
            });
            conditions.extend([self.owed.at(&self.region, part)?, or(drops)]);
        }
        Ok(and(conditions))
    }

    /// The formula at the follower. For a sum it is the xor over the parts.
    fn after(&self, rule: &Move) -> Result<Expr> {
        let at = |part: &Vec<Expr>| self.owed.at(&self.formula, part);
        rule.parts[1..]
            .iter()
            .try_fold(at(&rule.parts[0])?, |sum, part| {
                Ok(Expr::op(Op::Xor, [sum, at(part)?]))
            })
    }

    /// Some legal move meets the condition.
    fn some_move(&self, condition: impl Fn(&Move) -> Result<Expr>) -> Result<Expr> {
        let one = |rule: &Move| {
            Ok(Expr::exists(
                &rule.ranges,
                and([self.owed.is_legal(rule)?, condition(rule)?]),
            ))
        };
        Ok(or(self
            .game
            .moves
            .iter()
            .map(one)
            .collect::<Result<Vec<_>>>()?))
    }

    /// Every legal choice of the move descends and meets the condition.
    fn every_choice(&self, rule: &Move, condition: Expr) -> Result<Expr> {
        Ok(Expr::all(
            &rule.ranges,
            self.owed
                .is_legal(rule)?
                .implies(and([self.descends(rule)?, condition])),
        ))
    }

    fn outcomes(&mut self) -> Result<()> {
        let is_p = self.formula.clone();
        for (number, rule) in (1..).zip(&self.game.moves) {
            ensure!(
                rule.parts.len() == 1,
                "invariant",
                "move {number} leads to a sum, which needs Grundy values"
            );
            let stable = is_p
                .clone()
                .implies(self.every_choice(rule, !self.after(rule)?)?);
            self.add(
                "stable",
                Some(number),
                "from P the move leads to N, in the region and lower",
                stable,
            )?;
        }
        let mut wins = self.some_move(|rule| Ok(and([self.descends(rule)?, self.after(rule)?])))?;
        if self.game.misere {
            let can_move = self.some_move(|_| Ok(Expr::truth(true)))?;
            wins = can_move.clone().implies(wins);
            self.add(
                "not-terminal",
                None,
                "every P-position has a follower",
                is_p.clone().implies(can_move),
            )?;
        }
        self.add(
            "reply",
            None,
            "from N some move leads to P, in the region and lower",
            or([is_p, wins]),
        )
    }

    fn values(&mut self, smaller: Var) -> Result<()> {
        ensure!(
            !self.game.misere,
            "invariant",
            "Grundy values are defined for normal play only"
        );
        let value = self.formula.clone();
        self.add(
            "natural",
            None,
            "no value is negative",
            naturals(std::slice::from_ref(&value)),
        )?;
        for (number, rule) in (1..).zip(&self.game.moves) {
            let changes = self.every_choice(rule, !self.after(rule)?.equals(&value))?;
            self.add(
                "changes",
                Some(number),
                "the move changes the value, in the region and lower",
                changes,
            )?;
        }
        let reached = self.some_move(|rule| Ok(self.after(rule)?.equals(&Expr::var(smaller))))?;
        let terms = vec![Expr::num(0), Expr::op(Op::Sub, [value, Expr::num(1)])];
        let reaches = Expr::all(
            &[Range {
                var: smaller,
                domain: Domain::Between,
                terms,
            }],
            reached,
        );
        self.add(
            "reaches",
            None,
            "some move leads to each smaller value",
            reaches,
        )
    }

    fn claim(&mut self, statement: &Statement, goal: &Goal) -> Result<()> {
        let (owed, body) = (&self.owed, &statement.claim.body);
        let has_values = !self.formula.is_condition();
        let known = |op, at: &[Expr]| {
            Ok(and([
                Expr::truth(has_values || op == Op::P),
                owed.at(&self.inside, at)?,
            ]))
        };
        let consults = owed.defined_with(body, &known)?;
        let (consults, body) = (self.resolve(&consults)?, self.resolve(body)?);
        let Statement { free, covers, .. } = statement;
        let (consults, follows) = match goal {
            Goal::Holds => {
                let natural = naturals(&self.current[..free.len()]);
                let defined = and([owed.defined(covers)?, covers.clone().implies(consults)]);
                (
                    natural.clone().implies(defined),
                    and([natural, covers.clone()]).implies(body),
                )
            }
            Goal::FailsAt(t) => (
                and([owed.is_covered(t)?, consults.substitute(free, t)]),
                !body.substitute(free, t),
            ),
        };
        self.owed.add(
            "consults",
            None,
            "the claim is defined and consults only the region",
            consults,
        )?;
        self.owed.add(
            "follows",
            None,
            "the verdict follows from the formula",
            follows,
        )
    }

    /// Puts the formula for P and `grundy`.
    fn resolve(&self, expr: &Expr) -> Result<Expr> {
        let size = expr.size().saturating_mul(self.formula.size());
        self.owed.context.budget.reserve(size.saturating_mul(256))?;
        self.owed.charged(expr.rewrite(&|expr| {
            let Kind::Op(op @ (Op::P | Op::Grundy), at) = expr.kind() else {
                return expr;
            };
            // A part that is too large gets the whole refused, and must not grow on.
            let Ok(_) = expr.clone().limited() else {
                return expr;
            };
            let value = self.formula.substitute(&self.game.coordinates, at);
            match (op, self.formula.is_condition()) {
                (Op::P, false) => value.equals(&Expr::num(0)),
                // The obligation `consults` keeps evaluation away from here.
                (Op::Grundy, true) => Expr::num(0),
                _ => value,
            }
        }))
    }
}
