//! The commands that start from a certificate. All that they say of it is read from the checker's `Verified`.

use crate::call::Call;
use crate::error::{Error, Result};
use mexcert::json::Params;
use mexcert_report::{Checked, visible};
use mexcheck::Verified;
use mexcheck_language::arithmetic::Int;
use serde::Serialize;

#[derive(Serialize)]
struct Valid<'a> {
    claim: &'a str,
    verdict: String,
    params: Params,
    up_to: Option<Int>,
    narrowing: Option<String>,
    rules: Vec<&'a str>,
    /// What `mexcheck` prints.
    text: String,
    /// Only `explain` gives it.
    #[serde(skip_serializing_if = "Option::is_none")]
    explanation: Option<String>,
}

pub fn check(call: &Call) -> Result<()> {
    call.answer(Valid::new(&verified(call)?, None));
    Ok(())
}

pub fn explain(call: &Call) -> Result<()> {
    let format = call.request.format()?;
    let checked = Checked {
        verified: &verified(call)?,
        bytes: call.input,
    };
    let explanation = mexcert_report::explain(checked, format);
    call.answer(Valid::new(checked.verified, Some(explanation)));
    Ok(())
}

fn verified(call: &Call) -> Result<Verified> {
    mexcheck::check(call.input, call.limits()?).map_err(Error::Rejected)
}

impl Valid<'_> {
    fn new(verified: &Verified, explanation: Option<String>) -> Valid<'_> {
        let narrowing = verified.certificate().statement.narrowing();
        let lines: Vec<String> = verified.to_string().lines().map(visible).collect();
        Valid {
            claim: verified.claim(),
            verdict: verified.verdict().to_string(),
            params: Params(narrowing.set),
            up_to: narrowing.up_to,
            narrowing: verified.narrowing(),
            rules: verified.rules(),
            text: lines.join("\n"),
            explanation,
        }
    }
}
