//! The prover within a list of lemmas, where facts come in from outside, and a user's lemma has to wait for them.

use super::{Entry, Origin, Prover};
use crate::derivation::Instance;
use crate::lemma::for_obligations::ObligationAdvice;
use crate::lemma::stated::{Lemma, OtherMethod, StatedLemma};
use crate::names::name_like;
use crate::reason::{GoalName, NoProof};
use mexcert_problem::formulas::groups_called;
use mexcert_problem::{Fuel, Stop};
use mexcheck::obligation::ObligationKind;
use mexcheck::proof::induction::{Schema, Step};
use mexcheck_language::meaning::Scope;
use mexcheck_language::tree::{Recursive, Term, Var};
use mexcheck_language::walk::Walk;

/// What the list has shown so far.
#[derive(Default)]
pub(super) struct Listed {
    /// Their names, in order.
    pub facts: Vec<String>,
    positions_are_defined: bool,
    /// The first function of each group whose calls end.
    defined_groups: Vec<Recursive>,
}

impl Prover<'_> {
    pub fn scope(&self) -> &Scope {
        &self.scope
    }

    /// Whether an axiom, a fact or a lemma has this name.
    pub fn has_name(&self, name: &str) -> bool {
        self.schemas.contains_key(name)
    }

    pub fn users_lemmas(&self) -> impl Iterator<Item = &StatedLemma> {
        users(&self.entries)
    }

    /// The user's lemmas, up to the first that speaks of something whose definition is not yet a fact.
    pub fn ready_lemmas(&self) -> impl Iterator<Item = &StatedLemma> {
        users(&self.entries[..self.ready()])
    }

    /// So many of the entries may be derived and used.
    pub(super) fn ready(&self) -> usize {
        let has_to_wait = |entry: &Entry| {
            let statement = entry.lemma.schema.statement();
            let is_defined = |first: &Recursive| self.listed.defined_groups.contains(first);
            (statement.consults() && !self.listed.positions_are_defined)
                || !groups_called(vec![statement.as_part()])
                    .iter()
                    .all(is_defined)
        };
        self.entries
            .iter()
            .position(has_to_wait)
            .unwrap_or(self.entries.len())
    }

    pub fn define_positions(&mut self) {
        self.listed.positions_are_defined = true;
    }

    pub fn define_group(&mut self, first: &Recursive) {
        self.listed.defined_groups.push(first.clone());
    }

    /// Their variables are those of `their_scope`, which is the statement's with some more.
    pub fn add_facts(&mut self, facts: &[(String, Schema)], their_scope: &Scope) {
        let adoption = self.adoption(their_scope);
        for (name, fact) in facts {
            let statement = self.setting.without_lengths(fact.statement());
            let schema = adoption.schema(fact.vars(), &statement, &self.setting);
            self.schemas.insert(name.clone(), schema);
            self.listed.facts.push(name.clone());
        }
    }

    /// Whether a lemma may use the facts, as an obligation always may.
    pub fn lemmas_have_facts(&self) -> bool {
        !self.setting.has_lengths_in_facts()
    }

    /// Whether these steps use a fact whose premise about the lengths the search has left out.
    pub(super) fn need_lengths(&self, steps: &[Step]) -> bool {
        !self.lemmas_have_facts()
            && super::cited(steps).any(|name| self.listed.facts.contains(&name))
    }

    /// Has each `resolve` of an obligation take that premise from the negated goal.
    pub(super) fn supply_lengths(&self, steps: &mut [Step]) {
        if !self.need_lengths(steps) {
            return;
        }
        for step in steps {
            if let Step::Resolve { facts, .. } = step {
                facts.insert(0, 0);
            }
        }
    }

    /// New variables, with distinct names like those of these.
    pub fn variables_like(&mut self, vars: &[Var]) -> Vec<Var> {
        self.variables_like_and(vars, &[])
    }

    /// The same, followed by some with names like these.
    pub fn variables_like_and(&mut self, vars: &[Var], more: &[&str]) -> Vec<Var> {
        let of_vars = vars.iter().map(|var| self.scope.name(*var));
        let mut names: Vec<String> = Vec::new();
        for wanted in of_vars.chain(more.iter().copied()) {
            let is_free = |name: &str| {
                self.scope.is_free_name(name) && !names.iter().any(|other| other == name)
            };
            names.push(name_like(wanted, is_free));
        }
        names.iter().map(|name| self.scope.fresh(name)).collect()
    }

    pub fn derive_users_lemma(&mut self, name: &str, fuel: &mut Fuel) -> Result<(), Stop> {
        self.require_lemma(self.index_of(name), fuel).map(drop)
    }

    /// Tells the derivation of a lemma that it is the fact at these terms, and needs no induction.
    pub fn derive_from(
        &mut self,
        name: &str,
        fact: String,
        arguments: Vec<Term>,
    ) -> Result<(), Stop> {
        let index = self.index_of(name);
        let mut stated = self.entries[index].lemma.stated.clone();
        stated.other_method.get_or_insert(OtherMethod::Automata);
        stated.induction.clear();
        stated.advice.induction.clear();
        stated.advice.instances = vec![Instance::of_lemma(fact, arguments)];
        let lemma = Lemma::new(stated, &self.setting)?;
        self.schemas.insert(name.into(), lemma.schema.clone());
        self.entries[index].lemma = lemma;
        Ok(())
    }

    /// Keeps a lemma that states the claim, if it can be derived.
    pub fn establish_claim(&mut self, stated: StatedLemma, fuel: &mut Fuel) -> Result<(), Stop> {
        let kept = self.keep_if_derived(stated, Origin::Claim, fuel);
        let kept = kept.map_err(|failure| super::stop(failure, NoProof::Claim));
        self.in_hand(GoalName::Claim, kept, fuel)
    }

    /// The choices of the user's winning moves, in terms of the coordinates.
    pub fn winning_choices(&self) -> Vec<Term> {
        let hints = self.for_obligations.iter();
        hints.flat_map(ObligationAdvice::choices).cloned().collect()
    }

    /// Has the instance added to the derivation of each obligation of this kind.
    pub fn advise(&mut self, kind: ObligationKind, move_number: Option<usize>, instance: Instance) {
        let game = &self.problem().statement.game;
        let declared =
            move_number.and_then(|number| Some(game.numbered_move(number).ok()?.declared));
        self.for_obligations
            .push(ObligationAdvice::with_instance(kind, declared, instance));
    }

    fn index_of(&self, name: &str) -> usize {
        let index = self
            .entries
            .iter()
            .position(|entry| entry.lemma.name() == name);
        index.expect("the name is that of a lemma")
    }
}

fn users(entries: &[Entry]) -> impl Iterator<Item = &StatedLemma> {
    let users = entries.iter().filter(|entry| entry.origin == Origin::User);
    users.map(|entry| &entry.lemma.stated)
}
