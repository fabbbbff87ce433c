//! Proofs by evaluation. An obligation with no free variable is true or false, and the checker works out which.

use crate::context::Context;
use crate::error::{Result, Violation};
use crate::obligation::{Obligation, ObligationKind};
use mexcheck_language::walk::Walk;

#[derive(Debug, thiserror::Error)]
enum EvaluationError {
    #[error("the obligation `{0}` is about all positions")]
    HasFreeVariable(String),
    #[error("this is false: {}", .0.meaning())]
    False(ObligationKind),
}

impl Violation for EvaluationError {
    fn rule(&self) -> &'static str {
        match self {
            EvaluationError::HasFreeVariable(_) => "evaluation",
            EvaluationError::False(kind) => kind.rule(),
        }
    }
}

pub fn check(context: &Context, obligations: &[Obligation]) -> Result<()> {
    for obligation in obligations {
        has_no_free_variable(obligation)?;
        if !context.evaluator()?.holds(&obligation.formula)? {
            return Err(EvaluationError::False(obligation.kind).into());
        }
    }
    Ok(())
}

/// Rule `evaluation`: with a free variable in it, the obligation would be evaluated at one value and taken for all.
fn has_no_free_variable(obligation: &Obligation) -> Result<()> {
    if obligation.formula.mentions(&obligation.vars) {
        return Err(EvaluationError::HasFreeVariable(obligation.name()).into());
    }
    Ok(())
}
