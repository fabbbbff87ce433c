//! The list of obligations of one case, each about the parameter values of that case.

use super::blocks::Blocks;
use super::kind::ObligationKind;
use crate::context::{Context, Params};
use crate::error::Result;
use mexcheck_language::fold::{and, equal, folded, naturals};
use mexcheck_language::tree::{Condition, Term};
use mexcheck_language::walk::Walk;

#[derive(Clone, Debug)]
pub struct Obligation {
    pub kind: ObligationKind,
    /// The move that it is about, counted from 1.
    pub move_number: Option<usize>,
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
    list: Vec<Obligation>,
}

impl<'a> Owed<'a> {
    pub fn new(context: &'a Context<'a>) -> Result<Owed<'a>> {
        let blocks = Blocks::new(context.statement, context.budget);
        let mut owed = Owed {
            context,
            blocks,
            list: Vec::new(),
        };
        if let Params::AllBut(_) = context.params {
            owed.params_defined()?;
        }
        Ok(owed)
    }

    /// Obligation `params-defined`: a general case assumes the conditions on the parameters, so they must have a value.
    fn params_defined(&mut self) -> Result<()> {
        let statement = self.context.statement;
        let defined = self.blocks.defined().of_condition(&statement.admits)?;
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
        let statement = self.context.statement;
        let formula = match &self.context.params {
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
        };
        self.push(kind, move_number, formula)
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
                formula,
            });
        }
        Ok(())
    }

    pub fn into_list(self) -> Vec<Obligation> {
        self.list
    }
}
