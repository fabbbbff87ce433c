//! Spells a proof by induction out for `Mexcert/Derivation.lean`.
//!
//! The steps are replayed with the checker's own normal forms. What comes out names every atom and inequality by a number,
//! has no step that the conclusion does not need, and of each fact only the parts that are used.

mod fact;
mod replay;
mod resolve;
mod split;
mod unfolding;
mod write;

use crate::data::Layout;
use crate::error::{NotCovered, Result};
use crate::setting::{Setting, layout};
use crate::syntax::{Formula, Style};
use crate::valid::{Valid, WORK_OF_A_NODE, define_statement};
use mexcheck::obligation::Obligation;
use mexcheck::proof::induction::{InductionProof, Schema, Schemas, Step, axioms_of};
use mexcheck_language::meaning::Scope;
use mexcheck_language::tree::{Term, Var};
use replay::Used;
use std::collections::BTreeMap;
use std::mem;
use unfolding::Unfolding;

/// The axioms that the library proves, with its names for them.
const AXIOMS: [(&str, &str); 17] = [
    ("product", "product"),
    ("if", "branch"),
    ("div", "div"),
    ("xor", "xor"),
    ("and", "and"),
    ("or", "or"),
    ("odd_part", "oddPart"),
    ("popcount", "popcount"),
    ("bit_length", "bitLength"),
    ("isqrt", "isqrt"),
    ("pow", "pow"),
    ("digit-step", "digit"),
    ("valuation-step", "valuation"),
    ("fib-step", "fib"),
    ("gcd-step", "gcd"),
    ("floor_sqrt-root", "floorSqrt"),
    ("floor_phi-root", "floorPhi"),
];

/// What the derivations may use.
pub struct Known {
    axioms: Schemas,
    lemmas: Schemas,
}

/// Where the statements of derivations are valid.
#[derive(Clone, PartialEq, Eq)]
pub enum World {
    /// They consult no position.
    Plain,
    /// In this model, which is that of the game at fixed parameters.
    Game(String),
    /// In the game of the claim with this name, at whichever parameters a statement is read.
    EachGame(String),
}

impl World {
    fn valid(&self, statement: &str) -> String {
        match self {
            World::Plain => format!("{statement}.Valid .plain"),
            World::Game(model) => format!("{statement}.Valid {model}"),
            World::EachGame(claim) => format!("{statement}.ValidIn {claim}"),
        }
    }
}

/// Goes through one proof by induction, or several in a row. The lemmas of each stay known to the later ones.
pub struct Deriver<'a> {
    world: World,
    known: Known,
    /// The proofs so far, each with the scope in which its text is read.
    proofs: Vec<(&'a InductionProof, Scope)>,
    /// The lemmas that are in the script so far. One is derived when it is first used.
    derived: BTreeMap<String, Valid>,
    /// The facts from a list of lemmas, in the forms in which the library has proved them.
    facts: BTreeMap<String, Valid>,
    /// The other statements that are in the script.
    stated: Vec<(Used, Valid)>,
}

impl<'a> Deriver<'a> {
    pub fn new(setting: &Setting, world: World) -> Result<Deriver<'a>> {
        Ok(Deriver {
            world,
            known: Known {
                axioms: axioms_of(setting.context.scope.text_grammar())?,
                lemmas: Schemas::new(),
            },
            proofs: Vec::new(),
            derived: BTreeMap::new(),
            facts: BTreeMap::new(),
            stated: Vec::new(),
        })
    }

    /// The obligations that follow have their steps in this proof. Its `let`s stay in the scope.
    pub fn begin(&mut self, setting: &mut Setting, proof: &'a InductionProof) -> Result<()> {
        let scope = &mut setting.context.scope;
        for text in &proof.lets {
            scope.abbreviate(text)?;
        }
        for lemma in &proof.lemmas {
            let schema = Schema::read(scope, lemma)?;
            self.known.lemmas.insert(lemma.name.clone(), schema);
        }
        self.proofs.push((proof, scope.clone()));
        Ok(())
    }

    /// Later derivations may use the schema, which `fact` gives.
    pub fn assume(&mut self, name: &str, schema: &Schema, fact: Valid) {
        self.known.lemmas.insert(name.into(), schema.clone());
        self.facts.insert(name.into(), fact);
    }

    pub fn obligation(
        &mut self,
        setting: &mut Setting,
        obligation: &Obligation,
        layout: &Layout,
    ) -> Result<Valid> {
        let goal = Schema::new(obligation.vars.clone(), obligation.formula.clone());
        let given = self.proofs.last().and_then(|(proof, _)| {
            let mut all = proof.obligations.iter();
            all.find(|given| given.name == obligation.name())
        });
        let steps = given.map_or(&[][..], |given| &given.steps);
        self.derive(setting, &goal, layout, steps)
    }

    fn derive(
        &mut self,
        setting: &mut Setting,
        goal: &Schema,
        layout: &Layout,
        steps: &[Step],
    ) -> Result<Valid> {
        let replayed = replay::replay(&mut setting.context, &self.known, goal, layout, steps)?;
        let mut used = Vec::new();
        for statement in &replayed.used {
            used.push(self.valid(setting, statement)?);
        }
        let statement = statement(setting, goal, layout)?;
        let script = &mut setting.script;
        let name = script.try_define("derivation", "Derivation", |data| {
            write::derivation(data, &replayed)
        })?;
        let is_lemma = |used: &Used| matches!(used, Used::Lemma(_));
        let free = match self.world {
            World::EachGame(_) => replayed.used.partition_point(|used| !is_lemma(used)),
            _ => used.len(),
        };
        let (known, facts) = (Valid::all(&used[..free]), Valid::all_in_game(&used[free..]));
        let list = match self.world {
            World::EachGame(_) => format!("({} ++ {})", known.statement, facts.statement),
            _ => known.statement,
        };
        let test = format!("{name}.checkStep {list} {statement}");
        let steps = script.check_tree(&format!("{name}.steps"), &test, &write::work(&replayed));
        let concludes = script.check(&format!("{name}.concludes {statement}"), 0);
        let proof = match &self.world {
            World::EachGame(claim) => {
                let test = format!(
                    "{name}.steps.all (fun _ => Step.keeps {free} {claim}.params {statement}.arity)"
                );
                let keeps = script.check(&test, replayed.steps.len() as u64);
                let valid = format!("(fun _ => {}) {}", known.proof, facts.proof);
                format!("Derivation.soundIn {valid} {steps} {keeps} {concludes}")
            }
            _ => format!("Derivation.sound {} {steps} {concludes}", known.proof),
        };
        let proof = script.prove("valid", &self.world.valid(&statement), &proof);
        Ok(Valid { statement, proof })
    }

    fn valid(&mut self, setting: &mut Setting, used: &Used) -> Result<Valid> {
        if let Some((_, valid)) = self.stated.iter().find(|(other, _)| other == used) {
            return Ok(valid.clone());
        }
        let valid = match used {
            Used::Lemma(name) => return self.lemma(setting, name),
            Used::Axiom(name) => axiom(name)?,
            Used::Congruence(vars, term) => congruence(setting, vars, term)?,
            Used::Unfolding(unfolding) => unfolded(setting, unfolding)?,
        };
        self.stated.push((used.clone(), valid.clone()));
        Ok(valid)
    }

    /// A lemma uses only earlier ones, so this ends.
    fn lemma(&mut self, setting: &mut Setting, name: &str) -> Result<Valid> {
        if let Some(valid) = self.derived.get(name) {
            return Ok(valid.clone());
        }
        let goal = self.known.lemmas[name].clone();
        if let Some(fact) = self.facts.get(name) {
            let statement = statement(setting, &goal, &layout(setting, goal.vars()))?;
            let test = format!("({}).gives {statement}", fact.statement);
            let check = setting
                .script
                .check(&test, goal.statement().size() * WORK_OF_A_NODE);
            let gives = match self.world {
                World::EachGame(_) => "Statement.ValidIn.gives",
                _ => "Statement.Valid.gives",
            };
            let proof = format!("{gives} ({}) {check}", fact.proof);
            let proof = setting
                .script
                .prove("fact", &self.world.valid(&statement), &proof);
            self.derived.insert(name.into(), Valid { statement, proof });
            return Ok(self.derived[name].clone());
        }
        let found = self.proofs.iter().find_map(|(proof, scope)| {
            let lemma = proof.lemmas.iter().find(|lemma| lemma.name == name)?;
            Some((&lemma.steps[..], scope.clone()))
        });
        let (steps, scope) = found.ok_or(NotCovered::Axiom(name.into()))?;
        let later = mem::replace(&mut setting.context.scope, scope);
        let valid = self.derive(setting, &goal, &layout(setting, goal.vars()), steps)?;
        setting.context.scope = later;
        self.derived.insert(name.into(), valid.clone());
        Ok(valid)
    }
}

/// Defines what the schema says, as a derivation reads it, and returns the name of that statement.
pub fn statement(setting: &mut Setting, schema: &Schema, layout: &Layout) -> Result<String> {
    let body = Style::Derivation.formula(schema.statement())?;
    let formula = with_witnesses(schema.witnesses(), body);
    Ok(define_statement(setting, &formula, layout))
}

fn with_witnesses(witnesses: &[Var], body: Formula) -> Formula {
    witnesses
        .iter()
        .rev()
        .fold(body, |inner, var| Formula::exists(*var, inner))
}

fn axiom(name: &str) -> Result<Valid> {
    let Some((_, own)) = AXIOMS.iter().find(|(written, _)| *written == name) else {
        return Err(NotCovered::Axiom(name.into()));
    };
    Ok(Valid {
        statement: format!("Axiom.{own}"),
        proof: format!("Axiom.{own}_valid"),
    })
}

fn congruence(setting: &mut Setting, vars: &[Var], term: &Term) -> Result<Valid> {
    let term = Style::Derivation.term(term)?;
    let layout = Layout::of(&[vars]);
    let name = setting
        .script
        .define("operation", "Term", |data| data.term(&term, &layout));
    Ok(Valid {
        statement: format!("Axiom.congruence {} {name}", vars.len()),
        proof: format!("Axiom.congruence_valid {} {name}", vars.len()),
    })
}

/// The library's form of the meaning gives that of the format.
fn unfolded(setting: &mut Setting, unfolding: &Unfolding) -> Result<Valid> {
    let meaning = Schema::new(unfolding.vars.clone(), unfolding.statement()?);
    let statement = statement(setting, &meaning, &Layout::of(&[&unfolding.vars]))?;
    let script = &mut setting.script;
    let name = script.try_define("unfolding", "Unfolding", |data| unfolding.data(data))?;
    let arity = unfolding.vars.len();
    let work = meaning.statement().size() * WORK_OF_A_NODE;
    let check = script.check(
        &format!("({name}.statement {arity}).gives {statement}"),
        work,
    );
    let proof = format!("({name}.valid {arity}).gives {check}");
    Ok(Valid { statement, proof })
}
