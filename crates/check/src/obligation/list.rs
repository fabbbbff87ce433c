//! The list of obligations of one case, each about the parameter values of that case.

use super::blocks::Blocks;
use super::definedness::Definedness;
use super::kind::ObligationKind;
#[cfg(feature = "invariant")]
use crate::context::Goal;
use crate::context::{Context, Params};
use crate::error::Result;
use mexcheck_language::fold::{and, equal, folded, naturals};
use mexcheck_language::tree::{Condition, Term, Var};
use mexcheck_language::walk::Walk;

#[derive(Clone, Debug)]
pub struct Obligation {
    pub kind: ObligationKind,
    /// The move, or the function of a group, that it is about, counted from 1.
    pub move_number: Option<usize>,
    /// Its free variables, apart from the parameters.
    pub vars: Vec<Var>,
    pub formula: Condition,
}

impl Obligation {
    /// Such as `stable 2`.
    pub fn name(&self) -> String {
        match self.move_number {
            Some(number) => format!("{} {number}", self.kind.rule()),
            None => self.kind.rule().into(),
        }
    }
}

/// Collects the obligations of one case.
pub(crate) struct Owed<'a> {
    context: &'a Context<'a>,
    blocks: Blocks<'a>,
    vars: Vec<Var>,
    list: Vec<Obligation>,
}

impl<'a> Owed<'a> {
    pub fn new(context: &'a Context<'a>) -> Result<Owed<'a>> {
        let blocks = Blocks::new(context);
        let mut owed = Owed {
            context,
            blocks,
            vars: context.statement.game.coordinates.clone(),
            list: Vec::new(),
        };
        if let Params::AllBut(_) = context.params {
            owed.params_defined()?;
        }
        Ok(owed)
    }

    /// Obligation `params-defined`: a general case assumes the conditions on the parameters, so they must have a value.
    /// A length that is open must be a natural number wherever they hold.
    fn params_defined(&mut self) -> Result<()> {
        let statement = self.context.statement;
        // What lemmas have shown is of no use here, since they assume these very conditions.
        let definedness = Definedness::new(self.context.budget, &[]);
        let mut defined = definedness.of_condition(&statement.admits)?;
        for (_, length) in statement.game.coded_lists() {
            let is_natural = Term::number(0).at_most(length);
            let is_a_length = and([definedness.of_term(length)?, is_natural]);
            defined = and([defined, statement.admits.clone().implies(is_a_length)]);
        }
        let formula = naturals(&Term::vars(&statement.game.params)).implies(defined);
        self.push(ObligationKind::ParamsDefined, None, formula)
    }

    /// Asks for the formula at all parameter values of the case.
    pub fn add(
        &mut self,
        kind: ObligationKind,
        move_number: Option<usize>,
        formula: Condition,
    ) -> Result<()> {
        self.push(kind, move_number, self.in_this_case(formula)?)
    }

    #[cfg(feature = "lemmas")]
    pub fn blocks(&self) -> Blocks<'a> {
        self.blocks
    }

    /// The formula, said of the parameter values of the case and of no others.
    pub fn in_this_case(&self, formula: Condition) -> Result<Condition> {
        let statement = self.context.statement;
        Ok(match &self.context.params {
            Params::Fixed(values) => formula
                .limited()?
                .substitute(&statement.game.params, &Term::numbers(values)),
            Params::AllBut(fixed) => {
                let params = Term::vars(&statement.game.params);
                let no_other_case = and(fixed
                    .iter()
                    .map(|values| !equal(&params, &Term::numbers(values))));
                and([naturals(&params), statement.admits.clone(), no_other_case]).implies(formula)
            }
        })
    }

    /// The obligations from here on are about these variables, in place of the coordinates.
    #[cfg(feature = "lemmas")]
    pub fn range_over(&mut self, vars: &[Var]) {
        self.vars = vars.to_vec();
    }

    /// Obligation `follows` asks for the goal, of a body that has formulas in place of what it consults. Obligation
    /// `consults` makes that exchange right: the body asks only for what those formulas are known to give.
    #[cfg(feature = "invariant")]
    pub fn add_goal(
        &mut self,
        goal: &Goal,
        body: Condition,
        body_defined: Condition,
    ) -> Result<()> {
        let statement = self.context.statement;
        let (consults, follows) = match goal {
            Goal::Holds => {
                let natural = naturals(&Term::vars(&statement.free));
                let covers = &statement.covers;
                let defined = and([
                    self.blocks.defined().of_condition(covers)?,
                    covers.clone().implies(body_defined),
                ]);
                let covered = and([natural.clone(), covers.clone()]);
                (natural.implies(defined), covered.implies(body))
            }
            Goal::FailsAt(position) => {
                let defined = and([
                    self.blocks.is_covered(position)?,
                    body_defined.substitute(&statement.free, position),
                ]);
                (defined, !body.substitute(&statement.free, position))
            }
        };
        self.add(ObligationKind::Consults, None, consults)?;
        self.add(ObligationKind::Follows, None, follows)
    }

    /// An obligation that folds to true needs no proof.
    fn push(
        &mut self,
        kind: ObligationKind,
        move_number: Option<usize>,
        formula: Condition,
    ) -> Result<()> {
        let formula = folded(&self.blocks.charged(formula)?);
        if formula.as_truth() != Some(true) {
            self.list.push(Obligation {
                kind,
                move_number,
                vars: self.vars.clone(),
                formula,
            });
        }
        Ok(())
    }

    pub fn into_list(self) -> Vec<Obligation> {
        self.list
    }
}
