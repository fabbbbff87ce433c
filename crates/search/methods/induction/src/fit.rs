//! Terms in the parameters that pass through given values.

use mexcheck_language::arithmetic::Int;

const DENOMINATORS: [Int; 6] = [1, 2, 3, 4, 6, 8];
/// With several parameters, their coefficients are tried in this order.
const COEFFICIENTS: [Int; 5] = [0, 1, -1, 2, 3];
const MAX_COMBINATIONS: usize = 625;

/// `(coefficients . params + constant) div denominator`.
#[derive(Clone)]
pub struct Line {
    coefficients: Vec<Int>,
    constant: Int,
    denominator: Int,
}

impl Line {
    /// The simplest line through the points, each of which is parameter values and a value there.
    pub fn through(points: &[(&[Int], Int)]) -> Option<Line> {
        let (first, last) = (points.first()?, points.last()?);
        DENOMINATORS.into_iter().find_map(|denominator| {
            let slopes: Vec<Vec<Int>> = match (first.0, last.0) {
                ([a], [b]) => vec![vec![
                    ((last.1 - first.1) * denominator)
                        .checked_div(b - a)
                        .unwrap_or(0),
                ]],
                _ => (0..MAX_COMBINATIONS)
                    .map(|number| combination(&COEFFICIENTS, first.0.len(), number))
                    .collect(),
            };
            let mut lines = slopes.into_iter().map(|coefficients| {
                let constant = first.1 * denominator - dot(&coefficients, first.0);
                Line {
                    coefficients,
                    constant,
                    denominator,
                }
            });
            lines.find(|line| {
                points
                    .iter()
                    .all(|&(params, value)| line.numerator(params) == value * denominator)
            })
        })
    }

    /// A line for each entry of the tuples.
    pub fn tuple(points: &[(&[Int], &[Int])]) -> Option<Vec<Line>> {
        let entry = |index: usize| {
            Line::through(
                &points
                    .iter()
                    .map(|(params, tuple)| (*params, tuple[index]))
                    .collect::<Vec<_>>(),
            )
        };
        (0..points.first()?.1.len()).map(entry).collect()
    }

    fn numerator(&self, params: &[Int]) -> Int {
        dot(&self.coefficients, params) + self.constant
    }

    pub fn at(&self, params: &[Int]) -> Int {
        self.numerator(params).div_euclid(self.denominator)
    }

    pub fn text(&self, names: &[&str]) -> String {
        let multiple = |(&c, name): (&Int, &&str)| {
            if c == 1 {
                name.to_string()
            } else {
                format!("{c} * {name}")
            }
        };
        let mut parts: Vec<String> = self
            .coefficients
            .iter()
            .zip(names)
            .filter(|(c, _)| **c != 0)
            .map(multiple)
            .collect();
        parts.extend((self.constant != 0 || parts.is_empty()).then(|| self.constant.to_string()));
        let sum = parts.join(" + ").replace("+ -", "- ");
        if self.denominator == 1 {
            sum
        } else {
            format!("({sum}) div {}", self.denominator)
        }
    }
}

pub fn tuple_text(lines: &[Line], names: &[&str]) -> String {
    format!(
        "({})",
        lines
            .iter()
            .map(|line| line.text(names))
            .collect::<Vec<_>>()
            .join(", ")
    )
}

fn dot(a: &[Int], b: &[Int]) -> Int {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// The list of options with this number. The first entry changes fastest.
pub fn combination<T: Clone>(options: &[T], length: usize, number: usize) -> Vec<T> {
    let rests = std::iter::successors(Some(number), |rest| Some(rest / options.len()));
    rests
        .take(length)
        .map(|rest| options[rest % options.len()].clone())
        .collect()
}
