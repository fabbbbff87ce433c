//! Spells a proof by induction out for `Mexcert/Derivation.lean`.
//!
//! The steps are replayed with the checker's own normal forms. What comes out names every atom and inequality by a number,
//! has no step that the conclusion does not need, and of each fact only the parts that are used.

mod fact;
mod replay;
mod resolve;
mod write;

use crate::cases::Setting;
use crate::data::Layout;
use crate::error::{NotCovered, Result, kind_of};
use crate::obligations::{Valid, define_statement, layout};
use crate::syntax::{Formula, Operation, Style};
use mexcheck::obligation::Obligation;
use mexcheck::proof::induction::{InductionProof, Schema, Schemas, Step, axioms_of};
use mexcheck_language::tree::Var;
use replay::{Replayed, Used};
use std::collections::BTreeMap;

/// The axioms that the library proves, with its names for them.
const AXIOMS: [(&str, &str); 11] = [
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
];

/// What the library lacks for the steps of the proof, if anything.
pub fn missing(proof: &InductionProof) -> Option<NotCovered> {
    let of_lemmas = proof.lemmas.iter().flat_map(|lemma| &lemma.steps);
    let of_obligations = proof.obligations.iter().flat_map(|given| &given.steps);
    let mut steps = of_lemmas.chain(of_obligations);
    let step = steps.find(|step| matches!(step, Step::Cases { .. } | Step::Unfold { .. }))?;
    Some(NotCovered::Step(kind_of(step)))
}

/// What the derivations of one proof may use.
pub struct Known {
    axioms: Schemas,
    lemmas: Schemas,
}

pub struct Deriver<'a> {
    proof: &'a InductionProof,
    known: Known,
    /// The lemmas that are in the script so far. One is derived when it is first used.
    derived: BTreeMap<String, Valid>,
}

impl<'a> Deriver<'a> {
    pub fn new(setting: &mut Setting, proof: &'a InductionProof) -> Result<Deriver<'a>> {
        let scope = &mut setting.context.scope;
        for text in &proof.lets {
            scope.abbreviate(text)?;
        }
        let mut lemmas = Schemas::new();
        for lemma in &proof.lemmas {
            lemmas.insert(lemma.name.clone(), Schema::read(scope, lemma)?);
        }
        let axioms = axioms_of(scope.text_grammar())?;
        Ok(Deriver {
            proof,
            known: Known { axioms, lemmas },
            derived: BTreeMap::new(),
        })
    }

    pub fn obligation(
        &mut self,
        setting: &mut Setting,
        obligation: &Obligation,
        layout: &Layout,
    ) -> Result<Valid> {
        let goal = Schema::new(obligation.vars.clone(), obligation.formula.clone());
        let given = self
            .proof
            .obligations
            .iter()
            .find(|given| given.name == obligation.name());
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
        let used = Valid::all(&used);
        let statement = define_statement(setting, &formula_of(goal)?, layout);
        let proof = check(setting, &replayed, &used, &statement)?;
        Ok(Valid { statement, proof })
    }

    fn valid(&mut self, setting: &mut Setting, used: &Used) -> Result<Valid> {
        match used {
            Used::Axiom(name) => {
                let Some((_, own)) = AXIOMS.iter().find(|(written, _)| written == name) else {
                    return Err(NotCovered::Axiom(name.clone()));
                };
                Ok(Valid {
                    statement: format!("Axiom.{own}"),
                    proof: format!("Axiom.{own}_valid"),
                })
            }
            Used::Lemma(name) => self.lemma(setting, name),
            Used::Congruence(operation) => Ok(congruence(*operation)),
        }
    }

    /// A lemma uses only earlier ones, so this ends.
    fn lemma(&mut self, setting: &mut Setting, name: &str) -> Result<Valid> {
        if let Some(valid) = self.derived.get(name) {
            return Ok(valid.clone());
        }
        let goal = self.known.lemmas[name].clone();
        let lemma = self.proof.lemmas.iter().find(|lemma| lemma.name == name);
        let steps = lemma.map_or(&[][..], |lemma| &lemma.steps);
        let valid = self.derive(setting, &goal, &layout(setting, goal.vars()), steps)?;
        self.derived.insert(name.into(), valid.clone());
        Ok(valid)
    }
}

/// Returns the name of the theorem that the statement is valid.
fn check(
    setting: &mut Setting,
    replayed: &Replayed,
    used: &Valid,
    statement: &str,
) -> Result<String> {
    let script = &mut setting.script;
    let name = script.try_define("derivation", "Derivation", |data| {
        write::derivation(data, replayed)
    })?;
    let test = format!("{name}.checkStep {} {statement}", used.statement);
    let steps = script.check_tree(&format!("{name}.steps"), &test, &write::work(replayed));
    let concludes = script.check(&format!("{name}.concludes {statement}"), 0);
    let proof = format!("Derivation.sound {} {steps} {concludes}", used.proof);
    Ok(script.prove("valid", &format!("{statement}.Valid .plain"), &proof))
}

fn formula_of(schema: &Schema) -> Result<Formula> {
    let statement = Style::Derivation.formula(schema.statement())?;
    Ok(with_witnesses(schema.witnesses(), statement))
}

fn with_witnesses(witnesses: &[Var], body: Formula) -> Formula {
    witnesses
        .iter()
        .rev()
        .fold(body, |inner, var| Formula::exists(*var, inner))
}

/// Without an operation, it is that of `if`.
fn congruence(operation: Option<Operation>) -> Valid {
    let arguments = match operation {
        Some(unary @ Operation::Unary(_)) => {
            format!("1 (.apply .{} (.var 0) (.number 0))", unary.name())
        }
        Some(binary) => format!("2 (.apply .{} (.var 0) (.var 1))", binary.name()),
        None => "3 (.ite (.compare .le (.number 0) (.var 0)) (.var 1) (.var 2))".into(),
    };
    Valid {
        statement: format!("Axiom.congruence {arguments}"),
        proof: format!("Axiom.congruence_valid {arguments}"),
    }
}
