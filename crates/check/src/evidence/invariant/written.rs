//! An invariant as a certificate gives it, and as trees.

use super::error::InvariantError;
use super::symmetry::{Abbreviation, Renaming};
use crate::context::Context;
use crate::error::Result;
use crate::json::objects;
use crate::proof::Proof;
use mexcheck_language::syntax::MAX_ITEMS;
use mexcheck_language::tree::{Condition, Term};
use serde::{Deserialize, Serialize};

/// All of its text is in the parameters and the coordinates.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct Invariant {
    /// A condition. Without one, the region is all positions.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub region: Option<String>,
    pub formula: FormulaText,
    /// Terms, compared lexicographically.
    pub measure: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub renamings: Option<Vec<Renaming>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub abbreviation: Option<Abbreviation>,
    pub by: Proof,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FormulaText {
    P(String),
    Grundy(String),
}

objects!(Invariant);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InvariantTrees {
    pub region: Condition,
    pub formula: ValueFormula,
    pub measure: Vec<Term>,
}

/// What the value of the current position is said to be.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum ValueFormula {
    /// It is P just if this holds.
    P(Condition),
    Grundy(Term),
}

impl ValueFormula {
    pub fn size(&self) -> u64 {
        match self {
            ValueFormula::P(is_p) => is_p.size(),
            ValueFormula::Grundy(value) => value.size(),
        }
    }
}

impl Invariant {
    pub fn read(&self, context: &mut Context) -> Result<InvariantTrees> {
        read(
            context,
            self.region.as_deref(),
            &self.formula,
            &self.measure,
        )
    }
}

/// Reads the three parts, with the coordinates in scope.
pub fn read(
    context: &mut Context,
    region: Option<&str>,
    formula: &FormulaText,
    measure: &[String],
) -> Result<InvariantTrees> {
    if measure.len() > MAX_ITEMS {
        return Err(InvariantError::LongMeasure(MAX_ITEMS).into());
    }
    let coordinates = &context.statement.game.coordinates;
    let scope = &mut context.scope;
    scope.show(coordinates)?;
    let region = scope.clause(region)?;
    let formula = match formula {
        FormulaText::P(text) => ValueFormula::P(scope.condition(text)?),
        FormulaText::Grundy(text) => ValueFormula::Grundy(scope.term(text)?),
    };
    let mut terms = Vec::new();
    for text in measure {
        terms.push(scope.term(text)?);
    }
    scope.hide(coordinates);
    Ok(InvariantTrees {
        region,
        formula,
        measure: terms,
    })
}
