//! What a proof for every length adds to the lemmas at hand: those about its folds, and advice on the winning move.

use super::{Entry, Origin, Prover};
use crate::derivation::{Advice, Instance};
use crate::lemma::folds::{Formulas, Maker, as_condition};
use crate::lemma::for_obligations::{Guidance, ObligationAdvice};
use crate::lemma::stated::{StatedLemma, Wording};
use mexcheck::obligation::{Obligation, ObligationKind};
use mexcheck::proof::induction::Schema;
use mexcheck_language::fold::folded;
use mexcheck_language::meaning::Scope;
use mexcheck_language::tree::{Term, Var};
use mexcheck_language::walk::Walk;

/// The lemmas about folds say for a whole list what these say for two numbers, and every nim-sum in a case matches these.
const CITED_ONLY: [&str; 2] = ["xor_lowers", "xor_at_most_sum"];

/// The advice for the obligations `reply` and `reaches`.
pub struct WinningMove {
    pub advice: Advice,
    /// It stands for the value that is to be reached.
    pub smaller: Var,
}

/// Which of the earlier lemmas a derivation looks for instances of.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Offer {
    /// The library, and what a move does to a fold.
    Least,
    All,
}

/// Whether the lemma belongs to this proof, and is no general one.
fn is_own(origin: Origin) -> bool {
    !matches!(origin, Origin::Library | Origin::Fold)
}

impl Prover<'_> {
    pub(crate) fn scope_mut(&mut self) -> &mut Scope {
        &mut self.scope
    }

    pub(crate) fn maker(&mut self) -> Maker<'_> {
        self.fold_lemmas.taken.extend(self.schemas.keys().cloned());
        Maker {
            lemmas: &mut self.fold_lemmas,
            statement: &self.setting.problem.statement,
            scope: &mut self.scope,
        }
    }

    pub(crate) fn set_winning_move(&mut self, winning_move: Option<WinningMove>) {
        self.winning_move = winning_move.map(|WinningMove { advice, smaller }| {
            let kinds = vec![ObligationKind::Reply, ObligationKind::Reaches];
            ObligationAdvice::new(kinds, vec![smaller], advice)
        });
    }

    pub(super) fn turn_to(&mut self, obligation: &Obligation) {
        self.fold_lemmas.is_at_claim = obligation.kind == ObligationKind::Follows;
    }

    /// The user's words have lists where the certificate needs codes, so it gets the trees.
    pub(super) fn as_written_for_codes(&self, mut lemma: StatedLemma) -> StatedLemma {
        if !self.problem().has_codes() {
            return lemma;
        }
        lemma.map_trees(&folded, &folded);
        lemma.wording = Wording::Printed { calls: Vec::new() };
        if lemma.witnesses.len() == 1 {
            lemma.advice.choose_from_tries(&lemma.witnesses);
        }
        // Witnesses that are named like the choices of a move are meant to be a move that the definition of P gives.
        let names = |vars: &[Var]| {
            vars.iter()
                .map(|var| self.scope.name(*var))
                .collect::<Vec<_>>()
        };
        for game_move in &self.problem().statement.game.moves {
            if lemma.consults() && names(&game_move.choices()) == names(&lemma.witnesses) {
                let witnesses = lemma.witnesses.iter().copied();
                // The premises stand inside the `exists`, so they bring in the definition only after some first instance.
                let zeros = witnesses.clone().map(|var| (var, Term::number(0)));
                let played = witnesses.zip(Term::vars(&game_move.choices()));
                let ways = &mut lemma.advice.ways;
                ways.extend([zeros.collect(), played.collect()]);
            }
        }
        lemma
    }

    /// Each `winning move` is a way to meet the goal. Where a move has one choice, so is each term to try.
    pub(super) fn add_choices_on_lists(&self, guidance: &mut Guidance) {
        let problem = self.problem();
        if !problem.has_codes() {
            return;
        }
        for game_move in &problem.statement.game.moves {
            if game_move.ranges.len() == 1 {
                guidance.advice.choose_from_tries(&game_move.choices());
            }
        }
        for play in &guidance.plays {
            let way: Vec<_> = play.choices().map(|it| (it.var, it.value)).collect();
            if !guidance.advice.ways.contains(&way) {
                guidance.advice.ways.push(way);
            }
        }
    }

    /// Folds bring so many lemmas that a search among all of them can miss what the user has cited. So it starts without.
    pub(super) fn cites_what_it_needs(&self, advice: &Advice, index: usize) -> bool {
        let is_advised = self.users_lemmas().next().is_some() && !advice.instances.is_empty();
        let is_ours = self
            .entries
            .get(index)
            .is_some_and(|entry| !is_own(entry.origin));
        self.problem().has_codes() && is_advised && !is_ours
    }

    /// Whether the derivation of the entry with this index, or of an obligation, may look for instances of another.
    pub(super) fn is_offered(&self, other: &Entry, index: usize, offer: Offer) -> bool {
        let name = other.lemma.name();
        let goal = self.entries.get(index);
        let is_about_claim =
            self.fold_lemmas.is_at_claim || goal.is_some_and(|entry| entry.origin == Origin::Claim);
        match (other.origin, goal.map(|entry| entry.origin)) {
            (_, Some(Origin::Library)) => true,
            (Origin::Library, _) => {
                let is_one_list = self.problem().has_codes()
                    && self.problem().statement.game.coordinates.len() == 1;
                !(CITED_ONLY.contains(&name)
                    && (is_one_list || goal.is_some_and(|entry| entry.origin == Origin::Fold)))
            }
            (Origin::Fold, _) if !self.fold_lemmas.offered.contains(name) => false,
            (Origin::Fold, Some(Origin::Fold)) => {
                let mut instances = goal
                    .iter()
                    .flat_map(|entry| &entry.lemma.stated.advice.instances);
                instances.any(|instance| matches!(instance, Instance::OfLemma { name: cited, .. } if cited == name))
            }
            (Origin::Fold, _)
                if !self.fold_lemmas.for_any_goal.contains(name) && !is_about_claim =>
            {
                false
            }
            (Origin::Fold, _) => offer == Offer::All || self.fold_lemmas.basic.contains(name),
            _ => offer == Offer::All,
        }
    }

    /// Puts the lemmas about the folds of these obligations before the user's, who may need them too.
    pub(super) fn add_fold_lemmas(
        &mut self,
        obligations: &[Obligation],
        schemas: &[Schema],
    ) -> Result<(), mexcheck::Error> {
        if !self.problem().has_codes() {
            return Ok(());
        }
        let mut formulas = Formulas::default();
        let mut advice = Vec::new();
        for (obligation, schema) in obligations.iter().zip(schemas) {
            match obligation.kind {
                ObligationKind::Follows => formulas.goal.push(schema.statement().clone()),
                _ => formulas.rest.push(schema.statement().clone()),
            }
            advice.push(self.guidance(obligation, schema).advice);
        }
        for entry in self.entries.iter().filter(|entry| is_own(entry.origin)) {
            formulas.lemmas.push(entry.lemma.schema.statement().clone());
            advice.push(entry.lemma.stated.advice.clone());
        }
        for advice in &advice {
            let arguments = advice
                .instances
                .iter()
                .flat_map(|instance| instance.arguments());
            let choices = advice.ways.iter().flatten().map(|(_, term)| term);
            let terms = advice.tries.iter().chain(arguments).chain(choices);
            formulas
                .rest
                .extend(terms.map(|term| as_condition(term.as_part())));
        }
        self.maker().offer_all(&formulas);

        let first_own = self.entries.iter().position(|entry| is_own(entry.origin));
        let own = self
            .entries
            .split_off(first_own.unwrap_or(self.entries.len()));
        for stated in std::mem::take(&mut self.fold_lemmas.new) {
            self.add(stated, Origin::Fold)?;
        }
        self.entries.extend(own);
        Ok(())
    }
}
