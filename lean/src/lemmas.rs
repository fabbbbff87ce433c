//! Evidence `lemmas`, for `Mexcert/Lemmas.lean`.
//!
//! The checker's own `Argument` says what each lemma owes and gives. The library derives both again in plainer forms, and
//! sees that they agree.

mod ends;
mod recursion;

use crate::derivation::{Deriver, World};
use crate::error::{Form, NotCovered, Result, kind_of};
use crate::obligations::{self, Given, Route, Wanted};
use crate::setting::{Conclusion, Setting};
use crate::syntax::{Formula, Part, Style, Term};
use crate::valid::{Valid, WORK_OF_A_NODE};
use ends::Ending;
use mexcheck::context::{Goal, Params};
use mexcheck::evidence::invariant::{self, InvariantTrees, ValueFormula};
use mexcheck::evidence::lemmas::{Argument, Assumed, Lemma, Lemmas, ValuesText};
use mexcheck::obligation::{Obligation, ObligationKind};
use mexcheck::proof::Proof;
use mexcheck_language::tree::Condition;

/// How far the lemmas have got.
struct List<'a> {
    argument: Argument<'a>,
    deriver: Deriver<'a>,
    /// That of the derivations. It has P and `grundy` only if some lemma gives facts about them.
    world: World,
    endings: Vec<Ending>,
    /// The name of the invariant that a lemma `values` has given, and what it owed.
    values: Option<(String, Given)>,
}

/// The model in which an obligation is wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Model {
    Plain,
    OfDerivations,
}

pub fn conclude(setting: &mut Setting, goal: &Goal, evidence: &Lemmas) -> Result<Conclusion> {
    if !evidence.given.is_empty() {
        return Err(Form::Given.into());
    }
    for group in &evidence.recursive {
        let texts: Vec<&str> = group.iter().map(String::as_str).collect();
        let scope = &mut setting.context.scope;
        scope.declare_functions(&texts, &setting.claim.params)?;
    }
    let world = world_of(setting, evidence);
    let mut list = List {
        argument: Argument::new(&setting.context, &[])?,
        deriver: Deriver::new(setting, world.clone())?,
        world,
        endings: Vec::new(),
        values: None,
    };
    for proved in &evidence.list {
        let by = proved.by.as_ref();
        let by = by.ok_or_else(|| NotCovered::Lemma(kind_of(&proved.lemma)))?;
        list.add(setting, &proved.lemma, by)?;
    }
    list.reach(setting, goal, &evidence.by)
}

fn world_of(setting: &Setting, evidence: &Lemmas) -> World {
    let mut lemmas = evidence.list.iter();
    let claim = setting.name;
    match setting.context.params {
        _ if !lemmas.any(|proved| matches!(proved.lemma, Lemma::Ends(_))) => World::Plain,
        Params::Fixed(_) => World::Game(format!("({claim}.rules.model {})", setting.params())),
        Params::AllBut(_) => World::EachGame(claim.into()),
    }
}

impl<'a> List<'a> {
    fn add(&mut self, setting: &mut Setting, lemma: &Lemma, by: &'a Proof) -> Result<()> {
        let assumed = self.argument.assume(lemma)?;
        // The facts in the library's forms, in the order of the checker's.
        let facts = match lemma {
            Lemma::Recursion(texts) => self.recursion(setting, texts, &assumed.owed, by)?,
            Lemma::Ends(text) => self.ends(setting, text, &assumed.owed, by)?,
            Lemma::Values(text) => self.values(setting, text, &assumed.owed, by)?,
            Lemma::Fact(_) => self.fact(setting, &assumed, by)?,
            other => return Err(NotCovered::Lemma(kind_of(other))),
        };
        for ((name, schema), valid) in assumed.facts.iter().zip(facts) {
            self.deriver.assume(name, schema, valid);
        }
        Ok(self.argument.accept(assumed)?)
    }

    fn values(
        &mut self,
        setting: &mut Setting,
        text: &ValuesText,
        owed: &[Obligation],
        by: &'a Proof,
    ) -> Result<Vec<Valid>> {
        if text.below.is_some() {
            return Err(Form::InList("the lemma `values` with `below`").into());
        }
        if self.values.is_some() {
            return Err(Form::InList("a second lemma `values`").into());
        }
        let trees = self.read_invariant(text.region.as_deref(), &text.formula, &text.measure)?;
        let name = obligations::define_invariant(setting, &trees)?;
        let wanted = obligations::value_obligations(setting, &trees.formula);
        let given = self.prove(setting, &wanted, owed, by, Model::Plain)?;
        self.values = Some((name, given));
        Ok(Vec::new())
    }

    /// Its fact is the very formula that it owes.
    fn fact(
        &mut self,
        setting: &mut Setting,
        assumed: &Assumed,
        by: &'a Proof,
    ) -> Result<Vec<Valid>> {
        let wanted = obligations::wanted(&[ObligationKind::Fact], assumed.facts[0].1.vars());
        let given = self.prove(setting, &wanted, &assumed.owed, by, Model::OfDerivations)?;
        Ok(given.valid)
    }

    fn reach(mut self, setting: &mut Setting, goal: &Goal, by: &'a Proof) -> Result<Conclusion> {
        let owed = self.argument.owed_for(goal)?;
        let wanted = obligations::goal_obligations(setting, goal);
        if self.values.is_none() && !self.endings.is_empty() {
            let given = self.prove(setting, &wanted, &owed, by, Model::OfDerivations)?;
            return ends::conclude(setting, goal, &self.endings, &given);
        }
        let given = self.prove(setting, &wanted, &owed, by, Model::Plain)?;
        let (name, of_values) = match self.values {
            Some(values) => values,
            None => empty_invariant(setting)?,
        };
        obligations::conclude(setting, goal, &name, &given.and(of_values))
    }

    fn read_invariant(
        &self,
        region: Option<&str>,
        formula: &invariant::FormulaText,
        measure: &[String],
    ) -> Result<InvariantTrees> {
        let mut context = self.argument.context();
        context.scope.hide_lets();
        Ok(invariant::read(&mut context, region, formula, measure)?)
    }

    fn prove(
        &mut self,
        setting: &mut Setting,
        wanted: &[Wanted],
        owed: &[Obligation],
        by: &'a Proof,
        model: Model,
    ) -> Result<Given> {
        setting.context.scope = self.argument.statement().scope.clone();
        let mut given = Given::new(setting, wanted, owed, |setting, goals| {
            let mut proved = Vec::new();
            let proved_in = if let Proof::Induction(proof) = by {
                self.deriver.begin(setting, proof)?;
                for (obligation, layout) in goals {
                    proved.push(self.deriver.obligation(setting, obligation, layout)?);
                }
                Model::OfDerivations
            } else {
                proved = Route::of(by)?.prove(setting, goals)?;
                Model::Plain
            };
            for (valid, (obligation, _)) in proved.iter_mut().zip(goals) {
                if model == Model::Plain {
                    consults_nothing(&Style::Statement.formula(&obligation.formula)?)?;
                }
                if model != proved_in {
                    *valid = self.in_model(model, setting, valid, obligation.formula.size());
                }
            }
            Ok(proved)
        })?;
        // What is folded away is valid in any one model as it stands.
        if model == Model::OfDerivations && matches!(self.world, World::EachGame(_)) {
            for place in &given.folded {
                given.valid[*place] = self.in_model(model, setting, &given.valid[*place], 0);
            }
        }
        Ok(given)
    }

    /// From the other of the two models to this one. The statement has so many nodes, and consults no position.
    fn in_model(&self, model: Model, setting: &mut Setting, valid: &Valid, size: u64) -> Valid {
        let Valid { statement, proof } = valid;
        let plain = format!("({statement} : Statement).formula.isPlain");
        let (theorem, test) = match (&self.world, model) {
            (World::Plain, _) => return valid.clone(),
            (World::Game(_), _) => ("Valid.anywhere", plain),
            (World::EachGame(_), Model::OfDerivations) => ("Valid.inGame", plain),
            (World::EachGame(claim), Model::Plain) => (
                "ValidIn.plain",
                format!("({claim}.params.ble ({statement} : Statement).arity && {plain})"),
            ),
        };
        let check = setting.script.check(&test, size * WORK_OF_A_NODE);
        Valid {
            statement: statement.clone(),
            proof: format!("Statement.{theorem} ({proof}) {check}"),
        }
    }
}

fn consults_nothing(formula: &Formula) -> Result<()> {
    let consults = |part: Part| {
        matches!(
            part,
            Part::Term(Term::Grundy(_)) | Part::Formula(Formula::Atom(..))
        )
    };
    if Part::Formula(formula).any(&consults) {
        return Err(Form::InList("this use of `P` or `grundy` in a list of lemmas").into());
    }
    Ok(())
}

/// A claim that consults no position needs the values on no region, and those owe nothing.
fn empty_invariant(setting: &mut Setting) -> Result<(String, Given)> {
    let trees = InvariantTrees {
        region: Condition::truth(false),
        formula: ValueFormula::P(Condition::truth(false)),
        measure: Vec::new(),
    };
    let name = obligations::define_invariant(setting, &trees)?;
    let wanted = obligations::value_obligations(setting, &trees.formula);
    let given = Given::new(setting, &wanted, &[], |_, _| Ok(Vec::new()))?;
    Ok((name, given))
}
