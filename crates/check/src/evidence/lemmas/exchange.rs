//! Puts formulas in place of the terms and conditions that a lemma is about.

use crate::error::{Error, Result};
use crate::obligation::Blocks;
use mexcheck_language::error::Need;
use mexcheck_language::statement::Statement;
use mexcheck_language::tree::{
    Condition, Definition, Kind, Recursive, Term, TermKind, Tree, Values,
};
use mexcheck_language::walk::{Rewriting, Walk};
use std::cell::OnceCell;
use std::collections::BTreeMap;

/// The term where the condition is true. Elsewhere it is undefined.
pub(super) fn provided(condition: Condition, term: Term) -> Term {
    Term::new(TermKind::Provided(Need::Lemma, condition, term))
}

/// The same for a condition.
pub(super) fn provided_that(condition: Condition, inner: Condition) -> Condition {
    let is_met = provided(condition, Term::number(0)).equals(&Term::number(0));
    Condition::and([is_met, inner])
}

/// A statement with the formulas of some lemmas put in.
pub(super) struct Rewritten {
    pub statement: Statement,
    /// Each recursive function by its name, and its body with the same formulas put in.
    functions: BTreeMap<String, (Recursive, Term)>,
}

impl Rewritten {
    pub fn new(statement: Statement) -> Rewritten {
        let mut functions = BTreeMap::new();
        for function in statement.scope.recursive_functions() {
            let Definition { name, body, .. } = function.definition();
            functions.insert(name.clone(), (function.clone(), body.clone()));
        }
        Rewritten {
            statement,
            functions,
        }
    }

    pub fn function(&self, name: &str) -> Option<&Recursive> {
        self.functions.get(name).map(|(function, _)| function)
    }

    pub fn body_of(&self, definition: &Definition) -> &Term {
        let (_, body) = &self.functions[&definition.name];
        body
    }
}

pub(super) struct Exchange<'a> {
    pub blocks: Blocks<'a>,
    /// What stands for a term, once its parts have been exchanged. It is `None` if the term stays.
    pub term: &'a dyn Fn(&Term) -> Option<Term>,
    pub condition: &'a dyn Fn(&Condition) -> Option<Condition>,
    /// The size of the lemma's own formulas, which may be copied at each node.
    pub size: u64,
}

impl Exchange<'_> {
    pub fn in_rewritten(&self, so_far: &Rewritten) -> Result<Rewritten> {
        let mut functions = so_far.functions.clone();
        for (_, body) in functions.values_mut() {
            self.apply(body)?;
        }
        Ok(Rewritten {
            statement: self.in_statement(&so_far.statement)?,
            functions,
        })
    }

    /// The statement with the exchange made in its rules and its claim. Which parameter values it admits stays as it is.
    fn in_statement(&self, statement: &Statement) -> Result<Statement> {
        let mut new = statement.clone();
        self.apply(&mut new.game.position)?;
        for game_move in &mut new.game.moves {
            self.apply(&mut game_move.condition)?;
            for term in game_move.parts.iter_mut().flatten() {
                self.apply(term)?;
            }
            for range in &mut game_move.ranges {
                self.in_range(&mut range.values)?;
            }
        }
        self.apply(&mut new.claim.body)?;
        self.apply(&mut new.claim.domain)?;
        self.apply(&mut new.covers)?;
        Ok(new)
    }

    fn in_range(&self, values: &mut Values) -> Result<()> {
        match values {
            Values::Between(low, high) => {
                self.apply(low)?;
                self.apply(high)
            }
            Values::From(low) => self.apply(low),
            Values::Among(members) => members.iter_mut().try_for_each(|member| self.apply(member)),
        }
    }

    pub fn apply<K: Kind>(&self, formula: &mut Tree<K>) -> Result<()>
    where
        Tree<K>: Walk,
    {
        self.blocks
            .charge_copying(formula.size().saturating_mul(self.size))?;
        let refusal = OnceCell::new();
        let exchanged = formula.rewrite(Rewriting {
            term: &|term| self.in_part(term, self.term, &refusal),
            condition: &|condition| self.in_part(condition, self.condition, &refusal),
        });
        if let Some(error) = refusal.into_inner() {
            return Err(error);
        }
        self.blocks.charge_nodes(formula.size())?;
        *formula = exchanged.limited()?;
        Ok(())
    }

    /// What a part gains is paid for at once, since all the copies together may be far more than there is room for.
    ///
    /// A part that is too large is left alone. It gets the whole refused, and must not grow on until then.
    fn in_part<K: Kind>(
        &self,
        old: Tree<K>,
        exchange: &dyn Fn(&Tree<K>) -> Option<Tree<K>>,
        refusal: &OnceCell<Error>,
    ) -> Tree<K> {
        if !old.is_within_limits() || refusal.get().is_some() {
            return old;
        }
        let Some(new) = exchange(&old) else {
            return old;
        };
        let gain = new.size().saturating_sub(old.size());
        if let Err(error) = self.blocks.charge_nodes(gain) {
            refusal.get_or_init(|| error);
        }
        new
    }
}
