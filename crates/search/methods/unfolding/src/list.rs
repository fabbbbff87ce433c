//! A list of lemmas that grows. The checker says what each owes, and a derivation, automata or other evidence shows that.

use crate::{other_methods, regular};
use mexcert_automata::{Failure, prove_obligations};
use mexcert_induction::{GoalName, NoProof, Prover, Tried, name_like};
use mexcert_notation::Excerpt;
use mexcert_problem::{Fuel, Problem, Stop, full_budget};
use mexcheck::context::Goal;
use mexcheck::evidence::Evidence;
use mexcheck::evidence::lemmas::{Argument, Assumed, ClaimText, Lemma, Lemmas, ProvedLemma};
use mexcheck::obligation::Obligation;
use mexcheck::proof::Proof;
use mexcheck::proof::induction::{InductionProof, Step};
use mexcheck_language::arithmetic::Int;
use mexcheck_language::budget::Budget;
use mexcheck_language::meaning::Scope;
use std::collections::BTreeSet;

pub struct List<'p> {
    /// It has the facts of the lemmas so far.
    pub prover: Prover<'p>,
    /// As the certificate states it. The prover's own problem has more names in scope.
    pub stated: &'p Problem,
    /// The parameter values at which guesses are tried.
    pub samples: &'p [Vec<Int>],
    lemmas: Vec<ProvedLemma>,
    /// The user's lemmas that another method has been asked for.
    asked_for: BTreeSet<String>,
}

/// What a lemma owes and gives, and the names of its variables.
pub struct Proposed {
    pub lemma: Lemma,
    pub assumed: Assumed,
    pub scope: Scope,
}

impl<'p> List<'p> {
    pub fn new(prover: Prover<'p>, stated: &'p Problem, samples: &'p [Vec<Int>]) -> List<'p> {
        List {
            prover,
            stated,
            samples,
            lemmas: Vec::new(),
            asked_for: BTreeSet::new(),
        }
    }

    pub fn problem(&self) -> &'p Problem {
        self.prover.problem()
    }

    pub fn lemmas(&self) -> impl Iterator<Item = &Lemma> {
        self.lemmas.iter().map(|proved| &proved.lemma)
    }

    /// Takes back the last lemma that gave a formula. The facts stay, since they do not depend on it.
    pub fn withdraw_formula(&mut self) {
        let is_formula = |proved: &ProvedLemma| matches!(proved.lemma, Lemma::Values(_));
        if let Some(index) = self.lemmas.iter().rposition(is_formula) {
            self.lemmas.remove(index);
        }
    }

    /// A name that no fact or lemma has.
    pub fn free_name(&self, wanted: &str) -> String {
        name_like(wanted, |name| !self.prover.has_name(name))
    }

    /// Takes the checker through the lemmas so far, so that the variables get the very numbers that it will give them.
    fn replay<'b>(&'b self, budget: &'b Budget) -> Result<Argument<'b>, mexcheck::Error> {
        let context = self.problem().context(budget, self.prover.params());
        let mut argument = Argument::new(&context, &[])?;
        for proved in &self.lemmas {
            let assumed = argument.assume(&proved.lemma)?;
            argument.accept(assumed)?;
        }
        Ok(argument)
    }

    /// What the lemma would owe and give, if it came next.
    pub fn propose(&self, lemma: Lemma) -> Result<Proposed, Stop> {
        let budget = full_budget();
        let mut argument = self.replay(&budget).map_err(Stop::bad_guess)?;
        let assumed = argument.assume(&lemma).map_err(Stop::bad_guess)?;
        let scope = argument.statement().scope.clone();
        Ok(Proposed {
            lemma,
            assumed,
            scope,
        })
    }

    pub fn add_by_derivation(
        &mut self,
        proposed: Proposed,
        tried: &Tried,
        fuel: &mut Fuel,
    ) -> Result<(), Stop> {
        let proof = self.derive(&proposed.assumed.owed, &proposed.scope, tried, fuel)?;
        self.add(proposed, Some(Proof::Induction(proof)), None);
        Ok(())
    }

    /// Gives the least failure, if the automata find one.
    pub fn add_by_automata(
        &mut self,
        lemma: Lemma,
        fuel: &mut Fuel,
    ) -> Result<Option<Failure>, Stop> {
        let proposed = self.propose(lemma)?;
        match prove_obligations(&proposed.assumed.owed, fuel)? {
            Ok(proof) => self.add(proposed, Some(proof), None),
            Err(failure) => return Ok(Some(failure)),
        }
        Ok(None)
    }

    pub fn add_claim(&mut self, claim: ClaimText, evidence: Evidence) -> Result<(), Stop> {
        let proposed = self.propose(Lemma::Claim(claim))?;
        self.add(proposed, None, Some(Box::new(evidence)));
        Ok(())
    }

    fn add(&mut self, proposed: Proposed, by: Option<Proof>, evidence: Option<Box<Evidence>>) {
        self.prover
            .add_facts(&proposed.assumed.facts, &proposed.scope);
        let lemma = proposed.lemma;
        self.lemmas.push(ProvedLemma {
            lemma,
            by,
            evidence,
        });
    }

    fn derive(
        &mut self,
        owed: &[Obligation],
        scope: &Scope,
        tried: &Tried,
        fuel: &mut Fuel,
    ) -> Result<InductionProof, Stop> {
        self.prove_users_lemmas(fuel)?;
        self.prover.prove(owed, scope, tried, fuel)
    }

    /// Has each lemma of the user's that is ready proved: by the method that it names, or else by a derivation, or else
    /// by any method.
    pub fn prove_users_lemmas(&mut self, fuel: &mut Fuel) -> Result<(), Stop> {
        let ready: Vec<_> = self.prover.ready_lemmas().cloned().collect();
        for lemma in ready {
            if lemma.other_method.is_some() && self.asked_for.insert(lemma.name.clone()) {
                other_methods::prove(self, &lemma, fuel)?;
            }
            let derived = self.prover.derive_users_lemma(&lemma.name, fuel);
            let Err(Stop::Unsuitable(reason)) = &derived else {
                derived?;
                continue;
            };
            if reason.cause().is_some_and(NoProof::is_falsified)
                || !self.asked_for.insert(lemma.name.clone())
            {
                return derived;
            }
            match other_methods::prove(self, &lemma, fuel) {
                Err(Stop::Unsuitable(other)) if !other_methods::is_falsified(&other) => {
                    return derived;
                }
                result => result?,
            }
            self.prover.derive_users_lemma(&lemma.name, fuel)?;
        }
        Ok(())
    }

    /// Derives the goal, and gives the whole list.
    pub fn conclude(
        &mut self,
        goal: &Goal,
        tried: &Tried,
        fuel: &mut Fuel,
    ) -> Result<Evidence, Stop> {
        self.prove_users_lemmas(fuel)?;
        let budget = full_budget();
        let argument = self.replay(&budget).map_err(Stop::bad_guess)?;
        let owed = argument.owed_for(goal).map_err(Stop::bad_guess)?;
        let scope = argument.statement().scope.clone();
        let by_automata = regular::prove_goal(&owed, fuel);
        let by = match self.prover.in_hand(GoalName::Claim, by_automata, fuel)? {
            Some(proof) => proof,
            None => Proof::Induction(self.derive(&owed, &scope, tried, fuel)?),
        };
        let texts = |group: &Vec<Excerpt>| group.iter().map(|text| text.text().into()).collect();
        let mut evidence = Lemmas {
            numeration: None,
            given: Vec::new(),
            recursive: self.stated.hints.recursive.iter().map(texts).collect(),
            list: self.lemmas.clone(),
            by,
        };
        state_each_lemma_once(&mut evidence);
        drop_unused_claims(&mut evidence);
        Ok(Evidence::Lemmas(evidence))
    }
}

/// Each proof by induction comes with all the lemmas that it uses, but the checker still knows those of earlier proofs.
fn state_each_lemma_once(evidence: &mut Lemmas) {
    let mut stated = BTreeSet::new();
    let proofs = evidence.list.iter_mut().flat_map(|proved| &mut proved.by);
    for proof in proofs.chain([&mut evidence.by]) {
        if let Proof::Induction(proof) = proof {
            proof
                .lemmas
                .retain(|lemma| stated.insert(lemma.name.clone()));
        }
    }
}

/// A table that no derivation came to need would only make the certificate longer.
fn drop_unused_claims(evidence: &mut Lemmas) {
    let mut used = BTreeSet::new();
    let proofs = evidence.list.iter().flat_map(|proved| &proved.by);
    for proof in proofs.chain([&evidence.by]) {
        let Proof::Induction(proof) = proof else {
            continue;
        };
        let of_lemmas = proof.lemmas.iter().flat_map(|lemma| &lemma.steps);
        for step in of_lemmas.chain(proof.obligations.iter().flat_map(|owed| &owed.steps)) {
            if let Step::Use { name, .. } = step {
                used.insert(name.clone());
            }
        }
    }
    let is_unused =
        |lemma: &Lemma| matches!(lemma, Lemma::Claim(claim) if !used.contains(&claim.name));
    evidence.list.retain(|proved| !is_unused(&proved.lemma));
}
