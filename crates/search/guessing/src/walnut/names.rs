//! The names that numerations have in Walnut, after `msd_` or `lsd_`.

use crate::numerations::{cubic, quadratic};
use mexcert_automata::{Numeration, Supplied};

const MAX_BASE: u32 = 16;

/// The numerations that come with Walnut, other than the bases.
fn built_in() -> [(&'static str, Option<Numeration>); 4] {
    [
        ("fib", quadratic(1, 1)),
        ("pell", quadratic(2, 1)),
        ("trib", cubic(1, 1, 1)),
        ("nara", cubic(1, 0, 1)),
    ]
}

/// Whether Walnut knows the numeration without further files.
pub fn is_built_in(numeration: Numeration) -> bool {
    let is_listed = built_in().iter().any(|(_, own)| *own == Some(numeration));
    is_listed || matches!(numeration, Numeration::Base(_))
}

/// Walnut's own name if it has the numeration, and otherwise one that spells the numeration out.
pub fn name(numeration: Numeration) -> String {
    let mut known = built_in().into_iter();
    match (known.find(|(_, own)| *own == Some(numeration)), numeration) {
        (Some((name, _)), _) => name.into(),
        (None, Numeration::Supplied(supplied)) => spelt_out(supplied),
        (None, base) => base.radix().to_string(),
    }
}

/// The numeration with this name, if a proof can use it.
pub fn named(name: &str) -> Option<Numeration> {
    if let Ok(base @ 2..=MAX_BASE) = name.parse() {
        return Some(Numeration::Base(base));
    }
    if let Some((_, numeration)) = built_in().into_iter().find(|(own, _)| *own == name) {
        return numeration;
    }
    let (states, back_to) = name.strip_prefix("parry_")?.split_once("_to_")?;
    let mut greatest = Vec::new();
    let mut accepts = Vec::new();
    for state in states.split('_') {
        greatest.push(state.strip_suffix('n').unwrap_or(state).parse().ok()?);
        accepts.push(!state.ends_with('n'));
    }
    let supplied = Supplied::new(&greatest, &accepts, back_to.parse().ok()?);
    supplied.ok().map(Numeration::Supplied)
}

/// As in `parry_3_0n_to_0`: each state's greatest digit, with `n` if it does not accept, and where the last leads.
fn spelt_out(supplied: Supplied) -> String {
    let mut name = String::from("parry");
    for state in 0..supplied.states() {
        let mark = if supplied.accepts(state) { "" } else { "n" };
        name += &format!("_{}{mark}", supplied.greatest(state));
    }
    let back_to = supplied.after_greatest(supplied.states() - 1);
    format!("{name}_to_{back_to}")
}
