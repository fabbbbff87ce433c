//! Checks that each lemma has a new name, and that `using` names only what comes before it.

use super::{Advice, LIBRARY, Lemma, Method, Proof, ProofItem, read_proof};
use crate::fault::{Fault, Result};
use std::collections::HashMap;
use std::sync::LazyLock;

#[derive(Clone, Copy)]
struct Signature {
    variables: usize,
    /// How many numbers it says to exist, if its heading tells.
    witnesses: Option<usize>,
}

type Signatures = HashMap<String, Signature>;

/// The axioms and the lemmas of the library.
static BUILT_IN: LazyLock<Signatures> = LazyLock::new(|| {
    let mut signatures = Signatures::new();
    for (name, axiom) in mexcheck::proof::induction::axioms().expect("the axioms parse") {
        let signature = Signature {
            variables: axiom.vars().len(),
            witnesses: Some(0),
        };
        signatures.insert(name, signature);
    }
    for item in read_proof(LIBRARY).expect("the library parses") {
        if let ProofItem::Lemma(lemma) = item {
            signatures.insert(lemma.name.text().into(), Signature::of(&lemma));
        }
    }
    signatures
});

impl Signature {
    fn of(lemma: &Lemma) -> Signature {
        let has_binder = lemma.conclusion.text().contains(':');
        Signature {
            variables: lemma.variables.len(),
            witnesses: (!has_binder).then_some(lemma.witnesses.len()),
        }
    }
}

impl Proof {
    /// A lemma may take the name of one in the library, which it then hides, so that the library can grow. The search
    /// cites those about xor by name, so they cannot be hidden.
    pub(crate) fn check_lemma_names(&self) -> Result<()> {
        let axioms = mexcheck::proof::induction::axioms().expect("the axioms parse");
        let mut taken: Vec<&str> = axioms.keys().map(String::as_str).collect();
        let built_in = BUILT_IN.keys().map(String::as_str);
        taken.extend(built_in.filter(|name| name.starts_with("xor_")));
        let mut signatures = BUILT_IN.clone();
        for item in &self.items {
            let ProofItem::Lemma(lemma) = item else {
                continue;
            };
            let own = lemma.name.text();
            if taken.contains(&own) {
                return Err(Fault::LemmaTwice(own.into()).at(&lemma.name.place()));
            }
            taken.push(own);
            signatures.remove(own);
            if let Some(Method::Induction(_)) = lemma.method {
                signatures.insert(own.into(), Signature::of(lemma));
            }
            check_using(&lemma.advice, &signatures)?;
            signatures.insert(own.into(), Signature::of(lemma));
        }
        for hint in &self.obligations {
            check_using(&hint.advice, &signatures)?;
        }
        Ok(())
    }
}

fn check_using(advice: &Advice, signatures: &Signatures) -> Result<()> {
    for instance in &advice.using {
        let name = instance.lemma.text().to_string();
        let place = instance.lemma.place();
        let Some(signature) = signatures.get(&name) else {
            return Err(Fault::NoLemma(name).at(&place));
        };
        let found = instance.arguments.len();
        if found != 0 && found != signature.variables {
            let wanted = signature.variables;
            return Err(Fault::LemmaArity {
                name,
                wanted,
                found,
            }
            .at(&place));
        }
        let found = instance.witnesses.len();
        if let Some(wanted) = signature.witnesses
            && found != 0
            && found != wanted
        {
            return Err(Fault::WitnessCount {
                name,
                wanted,
                found,
            }
            .at(&place));
        }
    }
    Ok(())
}
