//! The names that numerations have in the files of the theorem prover Walnut, after `msd_` or `lsd_`.

use super::{cubic, quadratic};
use mexcert_automata::{Numeration, Supplied};

/// The numerations that come with Walnut, other than the bases.
fn built_in() -> [(&'static str, Option<Numeration>); 4] {
    [
        ("fib", quadratic(1, 1)),
        ("pell", quadratic(2, 1)),
        ("trib", cubic(1, 1, 1)),
        ("nara", cubic(1, 0, 1)),
    ]
}

/// Walnut's own name if it has the numeration, and otherwise one that spells the numeration out.
pub fn walnut_name(numeration: Numeration) -> String {
    let mut known = built_in().into_iter();
    match (known.find(|(_, own)| *own == Some(numeration)), numeration) {
        (Some((name, _)), _) => name.into(),
        (None, Numeration::Supplied(supplied)) => spelt_out(supplied),
        (None, base) => base.radix().to_string(),
    }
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
