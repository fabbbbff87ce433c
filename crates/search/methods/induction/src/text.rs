//! Polynomials and atoms in the checker's grammar, and names that are free in it.

use crate::facts::{AtomId, as_atom};
use crate::failure::Result;
use mexcheck::induction::polynomial::Polynomial;
use mexcheck::language::{Op, Scope};

/// Binds a name like the one wanted.
pub fn free_name(scope: &mut Scope, wanted: &str) -> String {
    let mut names = (0..).map(|number| {
        if number == 0 {
            wanted.into()
        } else {
            format!("{wanted}_{number}")
        }
    });
    names
        .find(|name| scope.bind(name).is_ok())
        .expect("only finitely many names are taken")
}

/// A polynomial as text, with its positive monomials first and its constant last.
pub fn polynomial_text(
    term: &Polynomial,
    atom: &mut dyn FnMut(AtomId) -> Result<String>,
) -> Result<String> {
    let mut monomials: Vec<_> = term.terms().iter().collect();
    monomials.sort_by_key(|&(monomial, &coefficient)| (monomial.is_empty(), coefficient < 0));
    let mut text = String::new();
    for (monomial, coefficient) in monomials {
        let number = (coefficient.abs() != 1 || monomial.is_empty())
            .then(|| Ok(coefficient.abs().to_string()));
        let factors = number
            .into_iter()
            .chain(monomial.iter().map(|&id| atom(id)))
            .collect::<Result<Vec<_>>>()?;
        text += match (text.is_empty(), *coefficient < 0) {
            (true, false) => "",
            (true, true) => "-",
            (false, false) => " + ",
            (false, true) => " - ",
        };
        text += &factors.join(" * ");
    }
    Ok(if text.is_empty() { "0".into() } else { text })
}

/// An atom as text, given the texts of its arguments.
pub fn application_text(op: Op, args: &[Polynomial], texts: &[String]) -> String {
    let operand =
        |index: usize| match as_atom(&args[index]).is_some() || args[index].constant().is_some() {
            true => texts[index].clone(),
            false => format!("({})", texts[index]),
        };
    let infix = |symbol| format!("{} {symbol} {}", operand(0), operand(1));
    let call = |name| format!("{name}({})", texts.join(", "));
    match op {
        Op::If => format!("if {} >= 0 then {} else {}", texts[0], texts[1], texts[2]),
        Op::Div => infix("div"),
        Op::Xor => infix("xor"),
        Op::BitAnd => infix("&"),
        Op::BitOr => infix("|"),
        Op::Gcd => call("gcd"),
        Op::Pow => call("pow"),
        Op::Isqrt => call("isqrt"),
        Op::Popcount => call("popcount"),
        Op::BitLength => call("bit_length"),
        Op::OddPart => call("odd_part"),
        _ => call("floor_phi"),
    }
}
