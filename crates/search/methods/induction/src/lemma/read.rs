//! Reads a lemma, and the advice on how to derive it, from the user's words.

use super::stated::{OtherMethod, StatedLemma, Wording};
use crate::derivation::{Advice, Instance};
use crate::names::{name_like, renumbered};
use mexcert_notation::{
    Advice as AdviceText, Excerpt, Lemma as LemmaText, Method, ProofItem, Variable,
};
use mexcheck_language::error::Result;
use mexcheck_language::meaning::Scope;
use mexcheck_language::tree::{Term, Var};
use mexcheck_language::walk::Walk;
use std::collections::{BTreeMap, BTreeSet};

/// What the names after `using` stand for.
#[derive(Default)]
pub struct Citable {
    /// The lemmas that have been read.
    earlier: BTreeSet<String>,
    /// A lemma of the library gives way to the user's lemma of the same name, and gets this one.
    displaced: BTreeMap<String, String>,
}

impl Citable {
    /// For a proof with these items, of which none has been read yet.
    pub fn new(items: &[ProofItem], is_in_library: fn(&str) -> bool) -> Citable {
        let mut own = Vec::new();
        for item in items {
            if let ProofItem::Lemma(lemma) = item {
                own.push(lemma.name.text());
            }
        }
        let mut citable = Citable::default();
        for name in own.iter().filter(|name| is_in_library(name)) {
            let other = name_like(name, |other| !own.contains(&other));
            citable.displaced.insert((*name).into(), other);
        }
        citable
    }

    pub fn add(&mut self, lemma: &StatedLemma) {
        self.earlier.insert(lemma.name.clone());
    }

    /// The name that a lemma of the library has in this proof.
    pub fn in_library(&self, name: &str) -> String {
        self.displaced.get(name).map_or(name, String::as_str).into()
    }

    fn meant_by(&self, name: &str) -> String {
        if self.earlier.contains(name) {
            return name.into();
        }
        self.in_library(name)
    }
}

/// Its variables are out of scope again afterwards. An error has its place in the user's file.
pub fn lemma(text: &LemmaText, citable: &Citable, scope: &mut Scope) -> Result<StatedLemma> {
    let mut vars = Vec::new();
    for variable in &text.variables {
        vars.push(bind_variable(variable, scope)?);
    }
    let mut premises = Vec::new();
    if let Some(premise) = &text.premise {
        premises.push(premise.parse(|words| scope.condition(words))?);
    }
    let witnesses = bind_each(&text.witnesses, scope)?;
    let conclusion = text.conclusion.parse(|words| scope.condition(words))?;
    scope.hide(&witnesses);
    let induction = match &text.method {
        Some(Method::Induction(texts)) => terms(texts, scope)?,
        _ => Vec::new(),
    };

    let mut reader = AdviceReader::new(citable, scope);
    reader.instances(&text.advice, Some(text.name.text()))?;
    // A name after `as` may be that of a witness, and then stands in its place.
    let mut shown = witnesses.clone();
    shown.retain(|witness| reader.scope.is_free_name(reader.scope.name(*witness)));
    reader.scope.show(&shown)?;
    reader.cases_and_tries(&text.advice)?;
    let mut advice = reader.finish();
    scope.hide(&shown);
    scope.hide(&vars);

    advice.induction.clone_from(&vars);
    let is_in_measure = |var: &Var| induction.iter().any(|term| term.mentions(&[*var]));
    advice.induction.retain(is_in_measure);
    advice.over_integers = text.over_integers;
    Ok(StatedLemma {
        name: text.name.text().into(),
        vars,
        premises,
        witnesses,
        conclusions: vec![conclusion],
        induction,
        advice,
        other_method: match text.method {
            Some(Method::Automata) => Some(OtherMethod::Automata),
            Some(Method::Table) => Some(OtherMethod::Table),
            _ => None,
        },
        wording: Wording::Quoted {
            premise: text.premise.as_ref().map(|premise| premise.text().into()),
            conclusion: text.conclusion.text().into(),
        },
    })
}

/// The names after `as` stay in scope until it finishes.
pub struct AdviceReader<'r> {
    citable: &'r Citable,
    pub scope: &'r mut Scope,
    named: Vec<Var>,
    advice: Advice,
}

impl<'r> AdviceReader<'r> {
    pub fn new(citable: &'r Citable, scope: &'r mut Scope) -> AdviceReader<'r> {
        AdviceReader {
            citable,
            scope,
            named: Vec::new(),
            advice: Advice::default(),
        }
    }

    /// A lemma that `using` names without arguments is for the reader, since the search tries all earlier ones.
    pub fn instances(&mut self, text: &AdviceText, own_name: Option<&str>) -> Result<()> {
        for used in &text.using {
            let name = used.lemma.text();
            if used.arguments.is_empty() {
                continue;
            }
            let arguments = terms(&used.arguments, self.scope)?;
            let witnesses = bind_each(&used.witnesses, self.scope)?;
            self.named.extend(&witnesses);
            self.advice.instances.push(if Some(name) == own_name {
                Instance::OfHypothesis {
                    arguments,
                    witnesses,
                }
            } else {
                let name = self.citable.meant_by(name);
                Instance::OfLemma {
                    name,
                    arguments,
                    witnesses,
                }
            });
        }
        Ok(())
    }

    pub fn cases_and_tries(&mut self, text: &AdviceText) -> Result<()> {
        for case in &text.cases {
            let condition = case.parse(|words| self.scope.condition(words))?;
            self.advice.cases.push(condition);
        }
        self.advice.tries = terms(&text.tries, self.scope)?;
        Ok(())
    }

    pub fn finish(self) -> Advice {
        self.scope.hide(&self.named);
        self.advice
    }
}

/// A list is one variable, which holds its code.
fn bind_variable(Variable { name, length }: &Variable, scope: &mut Scope) -> Result<Var> {
    let length = terms(length.as_slice(), scope)?;
    let var = name.parse(|word| scope.bind(word))?;
    if let [length] = &length[..] {
        scope.hide(&[var]);
        scope.show_as_list(var, length, &name.span())?;
    }
    Ok(var)
}

fn bind_each<'e>(
    names: impl IntoIterator<Item = &'e Excerpt>,
    scope: &mut Scope,
) -> Result<Vec<Var>> {
    let bind = |name: &Excerpt| name.parse(|word| scope.bind(word));
    names.into_iter().map(bind).collect()
}

fn terms(texts: &[Excerpt], scope: &mut Scope) -> Result<Vec<Term>> {
    let read = |text: &Excerpt| text.parse(|words| scope.term(words));
    texts.iter().map(read).collect()
}

/// The advice with a new number for each variable.
pub fn renumbered_advice(advice: &Advice, new_number: &dyn Fn(Var) -> Var) -> Advice {
    let mut advice = advice.clone();
    let mut terms: Vec<&mut Term> = advice.tries.iter_mut().collect();
    let mut vars: Vec<&mut Var> = advice.induction.iter_mut().collect();
    for (var, term) in advice.ways.iter_mut().flatten() {
        vars.push(var);
        terms.push(term);
    }
    for instance in &mut advice.instances {
        let (Instance::OfLemma {
            arguments,
            witnesses,
            ..
        }
        | Instance::OfHypothesis {
            arguments,
            witnesses,
        }) = instance;
        terms.extend(arguments);
        vars.extend(witnesses);
    }
    for term in terms {
        *term = renumbered(term, new_number);
    }
    for var in &mut vars {
        **var = new_number(**var);
    }
    for case in &mut advice.cases {
        *case = renumbered(case, new_number);
    }
    advice
}

pub fn rename_cited(advice: &mut Advice, new_name: impl Fn(&str) -> String) {
    for instance in &mut advice.instances {
        if let Instance::OfLemma { name, .. } = instance {
            *name = new_name(name);
        }
    }
}
