//! How far the lemmas have got: the statement with their formulas put in, what they show to be defined, and their facts.

use super::assumed::Assumed;
use super::error::LemmaError;
use super::exchange::Rewritten;
use super::written::Lemma;
use super::{claim, ends, fact, functions, recursion, root, values};
use crate::context::{Context, Goal};
use crate::error::Result;
use crate::obligation::{Blocks, Domain, Obligation, Owed};
use crate::proof::automata::automaton::Automaton;
use crate::proof::induction::{self, InductionProof, Schemas, axioms_of};
use mexcheck_language::statement::Statement;
use mexcheck_language::syntax::Grammar;
use mexcheck_language::tree::Term;

pub struct Argument<'a> {
    /// The case as the certificate states it.
    original: Context<'a>,
    /// Its statement's scope has the given predicates, and the variables of the lemmas so far.
    so_far: Rewritten,
    domains: Vec<Domain>,
    /// What a derivation may use: the axioms, the facts, and the lemmas of earlier derivations.
    known: Schemas,
}

impl<'a> Argument<'a> {
    pub fn new(context: &Context<'a>, given: &[(String, Automaton)]) -> Result<Argument<'a>> {
        let mut statement = context.statement.clone();
        statement.scope = context.scope.clone();
        statement
            .scope
            .allow_consulting(statement.game.coordinates.len());
        for (number, (name, automaton)) in given.iter().enumerate() {
            statement
                .scope
                .bind_given(name, number, automaton.layers.len())?;
        }
        Ok(Argument {
            original: context.about(context.statement),
            so_far: Rewritten::new(statement),
            domains: Vec::new(),
            known: axioms_of(Grammar::Second)?,
        })
    }

    pub fn statement(&self) -> &Statement {
        &self.so_far.statement
    }

    pub fn known(&self) -> &Schemas {
        &self.known
    }

    /// The case as a proof sees it now.
    pub fn context(&self) -> Context<'_> {
        let mut context = self.original.about(&self.so_far.statement);
        context.domains = &self.domains;
        context
    }

    /// Reads the lemma, and puts any formula that it gives into the statement. That is right once what it owes is proved.
    ///
    /// Its text sees no `let`. All uses of one share its bound variables, so a formula that used one could capture a
    /// variable of the terms at which it is put in. For the same reason a formula consults no position: it could be put
    /// into a copy of itself.
    pub fn assume(&mut self, lemma: &Lemma) -> Result<Assumed> {
        let mut context = self.context();
        let lets = context.scope.hide_lets();
        if matches!(
            lemma,
            Lemma::Values(_) | Lemma::Functions(_) | Lemma::Root(_)
        ) {
            context.scope.forbid_consulting();
        }
        let so_far = &self.so_far;
        let exchanging = |(owed, exchanged)| {
            let assumed = Assumed {
                owed,
                ..Assumed::default()
            };
            (assumed, Some(exchanged))
        };
        let (assumed, exchanged) = match lemma {
            Lemma::Values(text) => exchanging(values::assume(&mut context, so_far, text)?),
            Lemma::Functions(texts) => exchanging(functions::assume(&mut context, so_far, texts)?),
            Lemma::Root(text) => exchanging(root::assume(&mut context, so_far, text)?),
            Lemma::Ends(text) => (ends::assume(&mut context, text)?, None),
            Lemma::Recursion(texts) => (recursion::assume(&mut context, so_far, texts)?, None),
            Lemma::Fact(text) => (fact::assume(&mut context, text)?, None),
            Lemma::Claim(text) => (claim::assume(&self.original, text)?, None),
        };
        let mut scope = context.scope;
        scope.show_lets(lets);
        scope.allow_consulting(self.original.statement.game.coordinates.len());
        if let Some(exchanged) = exchanged {
            self.so_far = exchanged;
        }
        self.so_far.statement.scope = scope;
        Ok(assumed)
    }

    /// Takes over what a lemma gives. This comes after its proof, which therefore cannot lean on it.
    ///
    /// Rule `lemmas`: a name means one axiom, fact or lemma throughout the list.
    pub fn accept(&mut self, proved: Assumed) -> Result<()> {
        for (name, schema) in proved.facts {
            if self.known.contains_key(&name) {
                return Err(LemmaError::NameTaken { name }.into());
            }
            self.known.insert(name, schema);
        }
        self.domains.extend(proved.domains);
        Ok(())
    }

    /// Checks a proof by induction, which may use all that is known. Its lemmas are known from then on.
    pub(super) fn derive(
        &mut self,
        outer: &mut Context,
        owed: &[Obligation],
        proof: &InductionProof,
    ) -> Result<()> {
        let mut own = self.original.about(&self.so_far.statement);
        induction::check_with(&mut own, owed, proof, &mut self.known)?;
        // Their trees outlast the proof, so the limit on its text no longer bounds them.
        for lemma in &proof.lemmas {
            let schema = &self.known[&lemma.name];
            let nodes = schema.statement().size() + schema.measure().map_or(0, Term::size);
            Blocks::new(&own).charge_nodes(nodes)?;
        }
        outer.absorb(&own)
    }

    /// What is left to show. A `P`, `grundy` or recursive call is defined only where a lemma has shown it to be.
    pub fn owed_for(&self, goal: &Goal) -> Result<Vec<Obligation>> {
        let context = self.context();
        let body = &self.so_far.statement.claim.body;
        let body_defined = Blocks::new(&context).defined().of_condition(body)?;
        let mut owed = Owed::new(&context)?;
        owed.add_goal(goal, body.clone(), body_defined)?;
        Ok(owed.into_list())
    }
}
