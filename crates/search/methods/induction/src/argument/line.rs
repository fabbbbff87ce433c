//! Terms in the parameters that pass through given values.

use super::tuples::combinations;
use crate::setting::Parameters;
use mexcert_problem::linear::Linear;
use mexcheck_language::arithmetic::{Binary, Int};
use mexcheck_language::tree::Term;

const DENOMINATORS: [Int; 6] = [1, 2, 3, 4, 6, 8];
/// With several parameters, their coefficients are tried in this order.
const COEFFICIENTS: [Int; 5] = [0, 1, -1, 2, 3];
const MAX_COMBINATIONS: usize = 625;

/// A tuple, and the values of all parameters at which it was found.
#[derive(Clone, Copy)]
pub struct Observation<'o> {
    pub params: &'o [Int],
    pub tuple: &'o [Int],
}

/// The values of the varying parameters, and one entry of the tuple there.
struct Point {
    params: Vec<Int>,
    value: Int,
}

/// `(coefficients . params + constant) div denominator`, in the varying parameters.
pub struct Line {
    coefficients: Vec<Int>,
    constant: Int,
    denominator: Int,
}

/// The simplest line for each entry of the tuples, if each has one.
pub fn fit(observations: &[Observation], parameters: &Parameters) -> Option<Vec<Line>> {
    let mut lines = Vec::new();
    for index in 0..observations.first()?.tuple.len() {
        let point = |observation: &Observation| Point {
            params: parameters.varying_values(observation.params),
            value: observation.tuple[index],
        };
        let points: Vec<Point> = observations.iter().map(point).collect();
        lines.push(Line::through(&points)?);
    }
    Some(lines)
}

pub fn terms(lines: &[Line], parameters: &Parameters) -> Vec<Term> {
    lines.iter().map(|line| line.term(parameters)).collect()
}

/// The values of the lines, at these values of all parameters.
pub fn values(lines: &[Line], parameters: &Parameters, params: &[Int]) -> Option<Vec<Int>> {
    let params = parameters.varying_values(params);
    let value = |line: &Line| Some(line.numerator(&params)?.div_euclid(line.denominator));
    lines.iter().map(value).collect()
}

impl Line {
    fn through(points: &[Point]) -> Option<Line> {
        let first = points.first()?;
        let last = points.last()?;
        for denominator in DENOMINATORS {
            for coefficients in likely_coefficients(first, last, denominator)? {
                let at_first = first.value.checked_mul(denominator)?;
                let line = Line {
                    constant: at_first.checked_sub(dot(&coefficients, &first.params)?)?,
                    coefficients,
                    denominator,
                };
                if points.iter().all(|point| line.passes_through(point)) {
                    return Some(line);
                }
            }
        }
        None
    }

    fn passes_through(&self, point: &Point) -> bool {
        let wanted = point.value.checked_mul(self.denominator);
        wanted.is_some() && self.numerator(&point.params) == wanted
    }

    fn numerator(&self, params: &[Int]) -> Option<Int> {
        dot(&self.coefficients, params)?.checked_add(self.constant)
    }

    fn term(&self, parameters: &Parameters) -> Term {
        let coefficients = self.coefficients.iter().copied();
        let multiples = coefficients.zip(Term::vars(&parameters.varying));
        let numerator = Linear::combination(multiples, self.constant).term();
        if self.denominator == 1 {
            return numerator;
        }
        Term::binary(Binary::Div, numerator, Term::number(self.denominator))
    }
}

/// With one parameter, two points give the slope. With more, small coefficients are tried.
fn likely_coefficients(first: &Point, last: &Point, denominator: Int) -> Option<Vec<Vec<Int>>> {
    if let ([from], [to]) = (&first.params[..], &last.params[..]) {
        let rise = last
            .value
            .checked_sub(first.value)?
            .checked_mul(denominator)?;
        return Some(vec![vec![rise.checked_div(to - from).unwrap_or(0)]]);
    }
    Some(combinations(&COEFFICIENTS, first.params.len(), MAX_COMBINATIONS).collect())
}

fn dot(a: &[Int], b: &[Int]) -> Option<Int> {
    let mut sum: Int = 0;
    for (a, b) in a.iter().zip(b) {
        sum = sum.checked_add(a.checked_mul(*b)?)?;
    }
    Some(sum)
}
