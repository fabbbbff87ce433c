//! What a lemma owes, and what it gives once that is proved.

use crate::error::Result;
use crate::obligation::{Domain, Obligation, Owed};
use crate::proof::induction::Schema;
use mexcheck_language::fold::folded;
use mexcheck_language::tree::{Condition, Var};

#[derive(Default)]
pub struct Assumed {
    pub owed: Vec<Obligation>,
    pub facts: Vec<(String, Schema)>,
    pub(super) domains: Vec<Domain>,
}

impl Assumed {
    /// A fact is said of the parameter values at which its lemma is proved, and of no others.
    pub(super) fn add_fact(
        &mut self,
        owed: &Owed,
        name: String,
        vars: &[Var],
        formula: Condition,
    ) -> Result<()> {
        let formula = folded(&owed.blocks().charged(owed.in_this_case(formula)?)?);
        self.facts.push((name, Schema::new(vars.to_vec(), formula)));
        Ok(())
    }

    pub(super) fn owing(mut self, owed: Owed) -> Assumed {
        self.owed = owed.into_list();
        self
    }
}
