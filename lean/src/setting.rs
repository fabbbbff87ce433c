//! What each kind of evidence is given of its case, and what it hands back.

use crate::claim::Claim;
use crate::data::Layout;
use crate::script::{Script, integers};
use crate::syntax::Term;
use mexcheck::context::{Context, Params};
use mexcheck_language::tree::Var;

/// Where the body is false. The terms are in the parameters.
pub enum Failure {
    At(Vec<Term>),
    ByMove { start: Vec<Term>, finish: Vec<Term> },
}

/// One case, as each kind of evidence sees it.
pub struct Setting<'a> {
    pub script: &'a mut Script,
    pub claim: &'a Claim,
    /// The name of the claim's data in the script.
    pub name: &'a str,
    pub context: Context<'a>,
}

/// What the evidence of a case shows, as Lean text.
pub struct Conclusion {
    pub statement: String,
    pub proof: String,
    pub failure: Option<Failure>,
}

impl Setting<'_> {
    /// The case as a value of the library's type `Case`.
    pub fn case(&self) -> String {
        match &self.context.params {
            Params::Fixed(values) => format!("(Case.fixed {})", integers(values)),
            Params::AllBut(others) => format!("(Case.general {others:?})"),
        }
    }

    /// The parameter values, as a conclusion speaks of them.
    pub fn params(&self) -> String {
        match &self.context.params {
            Params::Fixed(values) => integers(values),
            Params::AllBut(_) => "params".into(),
        }
    }

    /// The proof, within that of a conclusion, that the case covers those values.
    pub fn covers(&self) -> &'static str {
        match &self.context.params {
            Params::Fixed(_) => "rfl",
            Params::AllBut(_) => "⟨admitted, new⟩",
        }
    }
}

/// These variables, and then the parameters unless the case fixes them.
pub fn layout(setting: &Setting, vars: &[Var]) -> Layout {
    let params = &setting.claim.params;
    match &setting.context.params {
        Params::Fixed(values) => Layout {
            vars: vars.to_vec(),
            fixed: params.iter().copied().zip(values.iter().copied()).collect(),
        },
        Params::AllBut(_) => Layout::of(&[vars, params]),
    }
}
