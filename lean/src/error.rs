//! Why a valid certificate gets no theorem.

pub type Result<T> = std::result::Result<T, NotCovered>;

#[derive(Debug, thiserror::Error)]
pub enum NotCovered {
    #[error("the Lean library does not cover the lemma `{0}`")]
    Lemma(String),
    #[error("the Lean library does not cover the axiom `{0}`")]
    Axiom(String),
    #[error("the Lean library does not cover {0}")]
    Form(Form),
    #[error(
        "the Lean library's interval arithmetic cannot show that the claim covers finitely many cases"
    )]
    Listing,
    #[error("the Lean library cannot show that the claim repeats with the period")]
    Repetition,
    #[error("Lean would have to go through more than {0} positions")]
    Positions(usize),
    #[error("a period this long is beyond Lean's kernel; add --native")]
    LongPeriod,
    #[error("the Lean library's automata would be too large")]
    LargeAutomata,
    /// The checker has accepted the certificate, so this is a limit that only the translation meets.
    #[error("the certificate cannot be translated: {0}")]
    Replay(#[from] mexcheck::Error),
}

/// A form of the language.
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub enum Form {
    #[error("lists whose length is left open, {0}; fix it with --set")]
    OpenLength(&'static str),
    #[error("the evaluation of recursive functions")]
    Recursion,
    /// What a list of lemmas has.
    #[error("{0}")]
    InList(&'static str),
    #[error("the evaluation of `least`, or of `mex`, `min` or `max` over a range")]
    Pick,
    #[error("`xor` over a range with a condition")]
    Collection,
    #[error("predicates that the evidence supplies")]
    Given,
    #[error("the evaluation of a range with no bound")]
    NoBound,
    #[error("the step `{0}` on such a fact or term")]
    Step(&'static str),
    #[error("derivations with coefficients this large")]
    Coefficients,
    #[error("derivations with an `abbreviation`, or with `renamings` of a chain of `&` or `|`")]
    Symmetry,
    #[error("numerations that the evidence supplies")]
    Numeration,
    #[error("automata for {0}")]
    Irregular(&'static str),
    #[error("automata for this use of `{0}`")]
    Operation(&'static str),
}

impl From<Form> for NotCovered {
    fn from(form: Form) -> NotCovered {
        NotCovered::Form(form)
    }
}

impl From<mexcheck_language::error::Error> for NotCovered {
    fn from(error: mexcheck_language::error::Error) -> NotCovered {
        NotCovered::Replay(error.into())
    }
}

/// The key under which a certificate writes this kind of lemma.
pub fn kind_of(choice: &impl serde::Serialize) -> String {
    match serde_json::to_value(choice) {
        Ok(serde_json::Value::Object(fields)) => fields.keys().cloned().collect(),
        Ok(serde_json::Value::String(name)) => name,
        _ => String::new(),
    }
}
