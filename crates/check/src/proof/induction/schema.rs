//! What an axiom, a lemma or an obligation says, as trees.

use super::written::Lemma;
use crate::error::Result;
use mexcheck_language::meaning::Scope;
use mexcheck_language::tree::{Condition, Term, Var};
use std::collections::BTreeMap;
use std::sync::Arc;

/// For all integer values of the variables, some integer values of the witnesses satisfy the statement.
#[derive(Clone, Debug)]
pub struct Schema {
    vars: Vec<Var>,
    witnesses: Arc<[Var]>,
    statement: Condition,
    measure: Option<Term>,
}

/// Axioms and lemmas, by name.
pub type Schemas = BTreeMap<String, Schema>;

impl Schema {
    /// A schema with no witness and no measure.
    pub fn new(vars: Vec<Var>, statement: Condition) -> Schema {
        Schema {
            vars,
            witnesses: Arc::default(),
            statement,
            measure: None,
        }
    }

    /// Puts the statement inside one `exists` over all integers for each witness, with the first outermost.
    pub fn with_witnesses(mut self, witnesses: &[Var]) -> Result<Schema> {
        check_limits(&self.statement, witnesses)?;
        self.witnesses = witnesses.into();
        Ok(self)
    }

    /// Sets the term that rule `induct` has to lower. It mentions no witness.
    pub fn with_measure(mut self, measure: Option<Term>) -> Schema {
        self.measure = measure;
        self
    }

    /// Reads the text of a lemma. Its names are out of scope again afterwards.
    pub fn read(scope: &mut Scope, lemma: &Lemma) -> Result<Schema> {
        let vars = bind_each(scope, &lemma.all)?;
        // The measure is read before the witnesses have names, so it cannot depend on them.
        let measure = match &lemma.measure {
            Some(text) => Some(scope.term(text)?),
            None => None,
        };
        let witnesses = bind_each(scope, &lemma.exists)?;
        let statement = scope.condition(&lemma.statement)?;
        scope.hide(&vars);
        scope.hide(&witnesses);
        Schema::new(vars, statement)
            .with_measure(measure)
            .with_witnesses(&witnesses)
    }

    pub fn vars(&self) -> &[Var] {
        &self.vars
    }

    pub fn witnesses(&self) -> &Arc<[Var]> {
        &self.witnesses
    }

    /// The condition on the variables and the witnesses.
    pub fn statement(&self) -> &Condition {
        &self.statement
    }

    pub fn measure(&self) -> Option<&Term> {
        self.measure.as_ref()
    }
}

fn bind_each(scope: &mut Scope, names: &[String]) -> Result<Vec<Var>> {
    let mut vars = Vec::new();
    for name in names {
        vars.push(scope.bind(name)?);
    }
    Ok(vars)
}

/// The `exists` of each witness counts as one operation and one level of the statement, just as a `not` would.
fn check_limits(statement: &Condition, witnesses: &[Var]) -> Result<()> {
    let mut of_equal_size = statement.clone();
    for _ in witnesses {
        of_equal_size = (!of_equal_size).limited()?;
    }
    Ok(())
}
