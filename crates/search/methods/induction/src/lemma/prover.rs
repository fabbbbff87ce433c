//! The lemmas at hand for one case, and the proof that is put together from them.
//!
//! The library's lemmas are derived only once a derivation uses them. All others are derived before they may be used.

mod listed;
mod on_lists;

pub use on_lists::WinningMove;

use super::explore::{Depth, Explorer};
use super::folds::FoldLemmas;
use super::for_obligations::{Guidance, ObligationAdvice};
use super::stated::{Lemma, StatedLemma};
use super::winning_move::{Hinted, Play, WinningLemma};
use super::{kept, library, read};
use crate::derivation::{
    self, Advice, Deriver, Effort, Failure, Goal, SAMPLES, Unproved, UsableLemma, XOR_LAWS,
};
use crate::names::{name_like, renumbered};
use crate::reason::{GoalName, InHand, NoProof, Tried};
use crate::setting::Setting;
use listed::Listed;
use mexcert_notation::{Excerpt, ProofItem};
use mexcert_problem::{Fuel, GameError, Problem, Reason, Stop};
use mexcheck::context::Params;
use mexcheck::evidence::invariant::InvariantTrees;
use mexcheck::obligation::Obligation;
use mexcheck::proof::induction::{
    InductionProof, ObligationSteps, Schema, Schemas, Step, axioms_of,
};
use mexcheck_language::error::Error as LanguageError;
use mexcheck_language::meaning::Scope;
use mexcheck_language::syntax::Grammar;
use mexcheck_language::tree::{Condition, Var};
use mexcheck_language::walk::Walk;
use on_lists::Offer;
use std::collections::BTreeSet;

/// For an obligation or a lemma of the library, which is unlikely to be false.
const USUAL_EFFORT: Effort = Effort {
    allowance: 3_000_000_000,
    retries: true,
    first_samples: 24,
};

#[derive(Clone, Copy, PartialEq)]
enum Origin {
    Library,
    /// It is about a fold over a list. Like those of the library, it is derived only once it is used.
    Fold,
    User,
    /// The claim itself, for an induction on it, or an obligation with the user's winning moves in it.
    Claim,
    Guess,
}

impl Origin {
    fn effort(self) -> Effort {
        match self {
            Origin::Library => USUAL_EFFORT,
            Origin::Fold => Effort {
                first_samples: 0,
                ..USUAL_EFFORT
            },
            Origin::User | Origin::Claim => Effort {
                first_samples: SAMPLES,
                ..USUAL_EFFORT
            },
            Origin::Guess => Effort {
                allowance: USUAL_EFFORT.allowance / 10,
                retries: false,
                first_samples: SAMPLES,
            },
        }
    }
}

struct Entry {
    lemma: Lemma,
    origin: Origin,
    /// Absent until it is derived.
    steps: Option<Vec<Step>>,
}

pub struct Prover<'p> {
    pub(super) setting: Setting<'p>,
    /// The statement's scope, with the `let`s of the proof and the variables of all lemmas and obligations.
    pub(super) scope: Scope,
    /// As the certificate holds them.
    pub(super) lets: Vec<String>,
    /// The lemmas that are steps towards others, by name.
    pub(super) minor: BTreeSet<String>,
    entries: Vec<Entry>,
    schemas: Schemas,
    for_obligations: Vec<ObligationAdvice>,
    listed: Listed,
    explorer: Explorer,
    fold_lemmas: FoldLemmas,
    /// What short lists suggest, if their length is open.
    winning_move: Option<ObligationAdvice>,
}

/// Gathering the lemmas.
impl<'p> Prover<'p> {
    /// With the library and the user's lemmas, none of them derived yet.
    pub fn new(problem: &'p Problem, params: Params) -> Result<Prover<'p>, Stop> {
        let mut prover = Prover {
            setting: Setting::new(problem, params),
            scope: problem
                .hints
                .scope(&problem.statement)
                .map_err(GameError::from)?,
            lets: Vec::new(),
            minor: BTreeSet::new(),
            entries: Vec::new(),
            schemas: axioms_of(Grammar::Second)?,
            for_obligations: Vec::new(),
            listed: Listed::default(),
            explorer: Explorer::default(),
            fold_lemmas: FoldLemmas::default(),
            winning_move: None,
        };
        problem.given()?;
        let is_for_this_case = problem.has_codes() || !problem.hints.need_codes();
        let items = problem
            .hints
            .proof
            .as_deref()
            .filter(|_| is_for_this_case)
            .unwrap_or_default();
        let mut citable = read::Citable::new(items, library::has);
        for item in items {
            match item {
                ProofItem::Let { name, definition } => prover.add_let(name, definition)?,
                ProofItem::Lemma(text) => {
                    let stated = prover
                        .scope
                        .with_lists(|scope| read::lemma(text, &citable, scope));
                    let stated = prover.as_written_for_codes(stated.map_err(GameError::from)?);
                    citable.add(&stated);
                    let added = prover.add(stated, Origin::User);
                    added.map_err(|error| error_at(&text.name, error))?;
                }
            }
        }
        // The library comes first in a proof, but its variables have to avoid the names of the user's `let`s.
        let users = std::mem::take(&mut prover.entries);
        for stated in library::lemmas(&citable, &mut prover.scope) {
            prover.add(stated, Origin::Library)?;
        }
        prover.entries.extend(users);
        let game = &problem.statement.game;
        for hint in problem
            .hints
            .obligations
            .iter()
            .filter(|_| is_for_this_case)
        {
            let advice = prover
                .scope
                .with_lists(|scope| ObligationAdvice::read(hint, game, &citable, scope));
            prover.for_obligations.push(advice?);
        }
        prover.add_fold_lemmas(&[], &[])?;
        Ok(prover)
    }

    pub fn problem(&self) -> &'p Problem {
        self.setting.problem
    }

    /// Whether the user's hints speak of P, `grundy` or functions of their own, as only a list of lemmas can.
    pub fn needs_a_list(&self) -> bool {
        let consults = |entry: &Entry| entry.lemma.schema.statement().consults();
        !self.problem().hints.recursive.is_empty() || self.entries.iter().any(consults)
    }

    pub fn params(&self) -> Params {
        self.setting.params.clone()
    }

    fn add_let(&mut self, name: &Excerpt, definition: &Excerpt) -> Result<(), GameError> {
        definition.parse(|text| self.scope.with_lists(|scope| scope.abbreviate(text)))?;
        // It may not take the name of a coordinate, which the obligations need.
        let coordinates = &self.problem().statement.game.coordinates;
        name.parse(|_| self.scope.show(coordinates))?;
        self.scope.hide(coordinates);
        if !self.problem().has_codes() {
            self.lets.push(definition.text().into());
        }
        Ok(())
    }

    fn add(&mut self, stated: StatedLemma, origin: Origin) -> Result<(), mexcheck::Error> {
        let lemma = Lemma::new(stated, &self.setting)?;
        self.schemas
            .insert(lemma.name().into(), lemma.schema.clone());
        self.entries.push(Entry {
            lemma,
            origin,
            steps: None,
        });
        Ok(())
    }

    /// Keeps a guessed lemma if it can be derived.
    pub(super) fn guess(&mut self, stated: StatedLemma, fuel: &mut Fuel) -> derivation::Result<()> {
        self.keep_if_derived(stated, Origin::Guess, fuel)
    }

    fn keep_if_derived(
        &mut self,
        stated: StatedLemma,
        origin: Origin,
        fuel: &mut Fuel,
    ) -> derivation::Result<()> {
        self.add(stated, origin)?;
        let result = self.derive_lemma(self.entries.len() - 1, fuel);
        if result.is_err()
            && let Some(entry) = self.entries.pop()
        {
            self.schemas.remove(entry.lemma.name());
        }
        result.map(drop)
    }

    /// Looks for lemmas that go with the invariant, and returns whether it has found any. Where the user has stated
    /// lemmas, those are likelier than any guess.
    pub fn explore(
        &mut self,
        invariant: &InvariantTrees,
        depth: Depth,
        fuel: &mut Fuel,
    ) -> Result<bool, Stop> {
        if depth == Depth::Likely && self.users_lemmas().next().is_some() {
            return Ok(false);
        }
        let mut explorer = std::mem::take(&mut self.explorer);
        let result = explorer.explore(self, invariant, depth, fuel);
        self.explorer = explorer;
        self.in_hand(GoalName::Lemmas, result, fuel)
    }

    /// A name for a lemma that no other has.
    pub(super) fn unused_name(&self, wanted: &str) -> String {
        name_like(wanted, |name| !self.has_name(name))
    }
}

/// The checker's refusal of a hint, as an error at this place in the user's file.
fn error_at(place: &Excerpt, error: mexcheck::Error) -> GameError {
    let span = place.span();
    match error.fault() {
        Some(fault) => LanguageError::new(fault.clone(), &span).into(),
        None => GameError::new(error, Some(&span)),
    }
}

/// Deriving.
impl Prover<'_> {
    /// Derives the user's lemmas, then the obligations, then the library's lemmas that those use.
    ///
    /// The variables of the obligations are those of `their_scope`, which is the statement's with some more.
    pub fn prove(
        &mut self,
        obligations: &[Obligation],
        their_scope: &Scope,
        tried: &Tried,
        fuel: &mut Fuel,
    ) -> Result<InductionProof, Stop> {
        let schemas = self.adopt(obligations, their_scope);
        self.add_fold_lemmas(obligations, &schemas)?;
        let mut used = self.derive_users_lemmas(fuel)?;
        let mut proof = InductionProof::default();
        for (obligation, schema) in obligations.iter().zip(schemas) {
            self.turn_to(obligation);
            let result = self.derive_obligation(obligation, &schema, tried, fuel);
            let mut steps = self.in_hand(GoalName::Obligation(obligation.name()), result, fuel)?;
            self.supply_lengths(&mut steps);
            used.extend(cited(&steps));
            let name = obligation.name();
            proof.obligations.push(ObligationSteps { name, steps });
        }

        // A lemma uses only earlier ones, so one pass from the end finds all that are needed.
        for index in (0..self.entries.len()).rev() {
            if !used.contains(self.entries[index].lemma.name()) {
                continue;
            }
            let steps = self.require_lemma(index, fuel)?;
            used.extend(cited(&steps));
            let entry = &self.entries[index];
            proof
                .lemmas
                .insert(0, entry.lemma.written(steps, &self.scope));
            if entry.origin != Origin::Library {
                proof.lets.clone_from(&self.lets);
            }
        }
        Ok(proof)
    }

    /// The obligations as goals.
    fn adopt(&mut self, obligations: &[Obligation], their_scope: &Scope) -> Vec<Schema> {
        let adoption = self.adoption(their_scope);
        let schema = |owed: &Obligation| adoption.schema(&owed.vars, &owed.formula, &self.setting);
        obligations.iter().map(schema).collect()
    }

    /// Numbers the variables that another scope has beyond the statement's after all others of this one.
    fn adoption(&mut self, their_scope: &Scope) -> Adoption {
        let shared = self.problem().statement.scope.names().len();
        let shift = self.scope.names().len() - shared;
        for name in &their_scope.names()[shared..] {
            self.scope.fresh(name);
        }
        Adoption { shared, shift }
    }

    /// The user's winning moves may be only those that the search would miss, so it goes on where they are not enough.
    fn derive_obligation(
        &mut self,
        obligation: &Obligation,
        schema: &Schema,
        tried: &Tried,
        fuel: &mut Fuel,
    ) -> Result<Vec<Step>, Stop> {
        let open = |why| NoProof::of_obligation(obligation, tried, why);
        let mut guidance = self.guidance(obligation, schema);
        let mut uncovered = None;
        if let Some(WinningLemma { stated, instance }) = self.winning_lemma(schema, &guidance) {
            match self.keep_if_derived(stated, Origin::Claim, fuel) {
                Ok(()) => {
                    // The others have served in the lemma.
                    let advice = &mut guidance.advice;
                    advice
                        .instances
                        .retain(|other| !other.witnesses().is_empty());
                    advice.instances.push(instance);
                    advice.choices = guidance.plays.iter().flat_map(Play::choices).collect();
                }
                Err(Failure::Unproved(Unproved::False(at))) => uncovered = Some(at),
                Err(failure) => return Err(stop(failure, open)),
            }
        }
        let result = self.derive(schema, &guidance.advice, self.ready(), USUAL_EFFORT, fuel);
        result.map_err(|failure| {
            stop(failure, |why| match (uncovered, why) {
                (None, why) | (_, why @ Unproved::False(_)) => open(why),
                (Some(at), _) => NoProof::NoGivenMoveWins { at },
            })
        })
    }

    /// All that the user's hints say of an obligation, which has this schema.
    fn guidance(&self, obligation: &Obligation, schema: &Schema) -> Guidance {
        let game = &self.problem().statement.game;
        let mut guidance = Guidance::default();
        for hint in self.for_obligations.iter().chain(&self.winning_move) {
            if hint.is_for(obligation, game) {
                hint.add_to(&mut guidance, schema.statement(), &self.scope);
            }
        }
        self.add_choices_on_lists(&mut guidance);
        guidance
    }

    fn winning_lemma(&mut self, obligation: &Schema, guidance: &Guidance) -> Option<WinningLemma> {
        // While some lemma has to wait, none can come after it. On lists, the advice has the moves already.
        if guidance.plays.is_empty()
            || self.problem().has_codes()
            || self.ready() < self.entries.len()
        {
            return None;
        }
        let name = self.unused_name("winning_move");
        let hinted = Hinted {
            game: &self.problem().statement.game,
            obligation,
            advice: &guidance.advice,
            plays: &guidance.plays,
            schemas: &self.schemas,
        };
        hinted.lemma(name, &mut self.scope)
    }

    /// Returns their names. One that another of them uses counts as minor.
    fn derive_users_lemmas(&mut self, fuel: &mut Fuel) -> Result<BTreeSet<String>, Stop> {
        let mut names = BTreeSet::new();
        for index in 0..self.ready() {
            if self.entries[index].origin == Origin::User {
                let steps = self.require_lemma(index, fuel)?;
                names.insert(self.entries[index].lemma.name().to_owned());
                self.minor
                    .extend(cited(&steps).filter(|name| names.contains(name)));
            }
        }
        Ok(names)
    }

    fn require_lemma(&mut self, index: usize, fuel: &mut Fuel) -> Result<Vec<Step>, Stop> {
        let name = self.entries[index].lemma.name().to_owned();
        let goal = GoalName::Lemma(name.clone());
        let result = self.derive_lemma(index, fuel);
        let result = result.map_err(|failure| stop(failure, |why| NoProof::Lemma { name, why }));
        self.in_hand(goal, result, fuel)
    }

    /// Passes on the result of the work on a goal. If the fuel or the time has run out, it notes that goal, unless the
    /// work has noted a part of it.
    pub fn in_hand<T>(
        &self,
        goal: GoalName,
        result: Result<T, Stop>,
        fuel: &mut Fuel,
    ) -> Result<T, Stop> {
        if !matches!(result, Err(Stop::OutOfFuel | Stop::Timeout)) || fuel.stopped_at().is_some() {
            return result;
        }
        let mut proved = Vec::new();
        for entry in &self.entries {
            if entry.origin == Origin::User && entry.steps.is_some() {
                proved.push(entry.lemma.name().into());
            }
        }
        fuel.note_stop(Reason::new(InHand { goal, proved }));
        result
    }

    /// The steps of a lemma, which are looked for only until they are found.
    fn derive_lemma(&mut self, index: usize, fuel: &mut Fuel) -> derivation::Result<Vec<Step>> {
        let Entry {
            lemma,
            origin,
            steps,
        } = &self.entries[index];
        if let Some(steps) = steps {
            return Ok(steps.clone());
        }
        let steps = self.derive(
            &lemma.schema,
            &lemma.stated.advice,
            index,
            origin.effort(),
            fuel,
        )?;
        if self.need_lengths(&steps) {
            return Err(Unproved::NeedsLengths.into());
        }
        self.entries[index].steps = Some(steps.clone());
        Ok(steps)
    }

    /// Derives a goal from the axioms and the first so many lemmas.
    fn derive(
        &self,
        schema: &Schema,
        advice: &Advice,
        earlier: usize,
        effort: Effort,
        fuel: &mut Fuel,
    ) -> derivation::Result<Vec<Step>> {
        if self.cites_what_it_needs(advice, earlier) {
            let brief = Effort {
                allowance: effort.allowance / 3,
                retries: false,
                ..effort
            };
            match self.derive_with(Offer::Least, schema, advice, earlier, brief, fuel) {
                Err(Failure::Unproved(_)) => {}
                settled => return settled,
            }
        }
        self.derive_with(Offer::All, schema, advice, earlier, effort, fuel)
    }

    fn derive_with(
        &self,
        offer: Offer,
        schema: &Schema,
        advice: &Advice,
        earlier: usize,
        effort: Effort,
        fuel: &mut Fuel,
    ) -> derivation::Result<Vec<Step>> {
        let mut lemmas = Vec::new();
        let mut xor_laws = 0;
        // The latest lemmas come first, as they are the closest to the goal.
        for entry in self.entries[..earlier].iter().rev() {
            let name = entry.lemma.name();
            if XOR_LAWS.contains(&name) {
                xor_laws += 1;
                continue;
            }
            if entry.origin == Origin::Library && library::waits_to_be_named(&entry.lemma.stated) {
                continue;
            }
            if !self.is_offered(entry, earlier, offer) {
                continue;
            }
            // The step of an induction is where a minor lemma is meant to help.
            let is_minor = schema.measure().is_none() && self.minor.contains(name);
            lemmas.push(UsableLemma { name, is_minor });
        }
        let facts = self.listed.facts.iter().rev();
        lemmas.extend(facts.map(|name| UsableLemma {
            name,
            is_minor: false,
        }));
        let goal = Goal {
            schema,
            advice,
            lemmas,
            may_rearrange: xor_laws == XOR_LAWS.len(),
            effort,
        };
        let deriver = Deriver {
            setting: &self.setting,
            scope: &self.scope,
            schemas: &self.schemas,
        };
        let later = self.entries[earlier..].iter();
        let search = kept::Search {
            deriver,
            goal,
            lets: &self.lets,
            later_lemmas: later.map(|entry| entry.lemma.name()).collect(),
        };
        search.derive(fuel)
    }
}

/// The variables from `shared` on have their numbers raised by `shift`.
struct Adoption {
    shared: Var,
    shift: Var,
}

impl Adoption {
    fn schema(&self, vars: &[Var], formula: &Condition, setting: &Setting) -> Schema {
        let new_number = |var: Var| {
            if var < self.shared {
                var
            } else {
                var + self.shift
            }
        };
        let vars = vars.iter().copied().map(new_number).collect();
        Schema::new(
            vars,
            setting.with_lengths(&renumbered(formula, &new_number)),
        )
    }
}

fn stop(failure: Failure, reason: impl FnOnce(Unproved) -> NoProof) -> Stop {
    match failure {
        Failure::Stop(stop) => stop,
        Failure::Unproved(why) => Stop::unsuitable(reason(why)),
    }
}

/// The names of the axioms and lemmas that a derivation uses.
fn cited(steps: &[Step]) -> impl Iterator<Item = String> {
    steps.iter().filter_map(|step| match step {
        Step::Use { name, .. } => Some(name.clone()),
        _ => None,
    })
}
