//! Formulas that compare linear forms, and tracks for the terms that are not linear.
//!
//! A walk assumes the definition of each such track. That loses no values of the variables, because whatever the
//! earlier tracks hold, exactly one integer meets the definition. The least power above a number is defined together
//! with the count of its digits, and exactly one pair meets those two definitions.

use super::form::Counted;
use super::linear::Linear;
use crate::error::Result;
use crate::proof::automata::error::AutomataError;
use crate::proof::automata::formula::{Formula, Node};
use crate::proof::automata::formulas::Formulas;
use crate::proof::automata::numeration::Numeration;
use crate::proof::automata::primitive::{BitOperator, Kept, Primitive};
use crate::proof::automata::seen::Map;
use crate::proof::automata::track::Track;
use mexcheck_language::arithmetic::Int;
use mexcheck_language::syntax::Grammar;

/// The sizes of the coefficients in a comparison add up to less than this.
const WEIGHT_LIMIT: u128 = 1 << 40;
/// A constant is large if it is more than so many times that sum.
const LARGE_CONSTANT: u128 = 8;

/// A function of earlier tracks, whose value gets a track of its own.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Function {
    /// The value itself, on a track that is read after the other one.
    Copy { value: Linear, after: Option<Track> },
    /// Rounded down. The divisor is positive.
    Quotient { dividend: Linear, divisor: Int },
    /// For n >= 0 its numeral with a zero appended, and otherwise -1.
    Shift(Track),
    /// The operator on the tracks, each taken as many times as its coefficient says.
    Bitwise {
        operator: BitOperator,
        operands: Linear,
    },
    /// A natural number.
    Constant(Int),
    /// What is kept of a count.
    Count(Counted, Kept),
    /// The greatest power of the base that divides the number, and 1 for 0.
    LowestPlace(Track),
    /// The least power of the base that is above the number.
    PowerAbove(Linear),
}

pub(super) struct Atoms<'f, 'a> {
    formulas: &'f mut Formulas<'a>,
    grammar: Grammar,
    tracks: Map<Function, Track>,
}

impl<'f, 'a> Atoms<'f, 'a> {
    pub fn new(formulas: &'f mut Formulas<'a>, grammar: Grammar) -> Atoms<'f, 'a> {
        Atoms {
            formulas,
            grammar,
            tracks: Map::default(),
        }
    }

    pub fn formulas(&mut self) -> &mut Formulas<'a> {
        self.formulas
    }

    /// Rule `fragment`: version 1 has no terms about digits.
    pub fn reads_digits(&self) -> bool {
        self.grammar != Grammar::First
    }

    /// Rule `fragment`: the digits on the tracks say nothing of those in another base.
    pub fn reads_digits_in(&self, base: Int) -> bool {
        let is_the_base = |base| self.formulas.numeration() == Numeration::Base(base);
        self.reads_digits() && u32::try_from(base).is_ok_and(is_the_base)
    }

    pub fn equal(&mut self, a: &Linear, b: &Linear) -> Result<Formula> {
        let at_most = self.at_most(a, b)?;
        let at_least = self.at_most(b, a)?;
        self.formulas.and(at_most, at_least)
    }

    pub fn at_most(&mut self, a: &Linear, b: &Linear) -> Result<Formula> {
        let difference = a.minus(b)?;
        if let Some(truth) = settled_by_signs(&difference) {
            return Ok(truth);
        }
        comparison_fits(&difference)?;
        let difference = self.without_large_constant(difference)?;
        let tracks = difference.tracks();
        let primitive = Primitive::AtMost {
            constant: difference.constant,
            coefficients: difference.coefficients.into_values().collect(),
        };
        self.formulas.make(Node::Atom(primitive, tracks))
    }

    /// Counting up to a large constant would take a state for each number. On a track, it takes one for each digit.
    fn without_large_constant(&mut self, form: Linear) -> Result<Linear> {
        let constant = form.constant;
        if constant.unsigned_abs() <= LARGE_CONSTANT * form.weight() {
            return Ok(form);
        }
        let size = Linear::track(self.track_for(Function::Constant(constant.abs()))?);
        form.with_constant(0)
            .plus_multiple(constant.signum(), &size)
    }

    /// A given predicate is false if an argument is negative. Its layers take the arguments in turn, so their tracks
    /// have to come in that order.
    pub fn given(&mut self, number: usize, arguments: Vec<Linear>) -> Result<Formula> {
        let mut naturals = Vec::new();
        let mut tracks = Vec::new();
        for argument in arguments {
            naturals.push(self.at_most(&Linear::ZERO, &argument)?);
            let previous = tracks.last().copied();
            tracks.push(self.on_track(argument, previous)?);
        }
        let all_natural = self.formulas.all(&naturals)?;
        let accepted = self.formulas.make(Node::Given(number, tracks))?;
        self.formulas.and(all_natural, accepted)
    }

    /// A track that holds the value, and is read after the other one if there is one.
    pub fn on_track(&mut self, value: Linear, after: Option<Track>) -> Result<Track> {
        if let Some(track) = value.as_track()
            && after.is_none_or(|other| other < track)
        {
            return Ok(track);
        }
        self.track_for(Function::Copy { value, after })
    }

    /// The track that holds the function's value. It comes after all the tracks that the function mentions.
    pub fn track_for(&mut self, function: Function) -> Result<Track> {
        if let Some(&track) = self.tracks.get(&function) {
            return Ok(track);
        }
        let first_part = self.formulas.next_formula();
        let term = self.formulas.new_term();
        let track = Track::Term(term);

        let holds_value = self.holds_value(track, &function)?;
        let is_numeral = self.formulas.numerals(&[track])?;
        let definition = self.formulas.and(is_numeral, holds_value)?;
        self.formulas.set_definition(term, definition);

        // Under its definition, each part of that definition is simply true or false. A step that says so for a
        // condition of the obligation must not take the part out of the definition as well.
        self.formulas.stop_sharing_from(first_part);
        self.tracks.insert(function, track);
        Ok(track)
    }

    /// The formula that says that the track holds the function's value.
    fn holds_value(&mut self, track: Track, function: &Function) -> Result<Formula> {
        match function {
            Function::Copy { value, .. } => self.equal(&Linear::track(track), value),
            Function::Quotient { dividend, divisor } => {
                self.holds_quotient(track, dividend, *divisor)
            }
            Function::Shift(source) => self.holds_shift(track, *source),
            Function::Bitwise { operator, operands } => {
                self.holds_bitwise(track, *operator, operands)
            }
            Function::Constant(value) => {
                let primitive = Primitive::Constant(*value);
                self.formulas.make(Node::Atom(primitive, vec![track]))
            }
            Function::Count(Counted { count, tracks }, kept) => {
                let tracks = [&tracks[..], &[track]].concat();
                let primitive = Primitive::Count(*count, *kept);
                self.formulas.make(Node::Atom(primitive, tracks))
            }
            Function::LowestPlace(number) => {
                let tracks = vec![*number, track];
                self.formulas
                    .make(Node::Atom(Primitive::LowestPlace, tracks))
            }
            Function::PowerAbove(number) => self.holds_power_above(track, number),
        }
    }

    /// The remainder is at least 0, and less than the divisor.
    fn holds_quotient(&mut self, track: Track, dividend: &Linear, divisor: Int) -> Result<Formula> {
        let remainder = dividend.plus_multiple(-divisor, &Linear::track(track))?;
        let is_natural = self.at_most(&Linear::ZERO, &remainder)?;
        let is_too_large = self.at_most(&Linear::number(divisor), &remainder)?;
        self.formulas.and(is_natural, !is_too_large)
    }

    /// A negative source has no shift. The track needs a value all the same, and -1 makes floor_phi(0) come to 0.
    fn holds_shift(&mut self, track: Track, source: Track) -> Result<Formula> {
        let source_is_natural = self.at_most(&Linear::ZERO, &Linear::track(source))?;
        let successor = Linear::track(track).with_constant(1);
        let is_minus_one = self.equal(&successor, &Linear::ZERO)?;
        let shift = Node::Atom(Primitive::Shift, vec![source, track]);
        let is_shifted = self.formulas.make(shift)?;
        self.formulas
            .if_else(source_is_natural, is_shifted, is_minus_one)
    }

    fn holds_bitwise(
        &mut self,
        track: Track,
        operator: BitOperator,
        operands: &Linear,
    ) -> Result<Formula> {
        let times = operands.coefficients.values().copied().collect();
        let primitive = Primitive::Bitwise { operator, times };
        let mut tracks = operands.tracks();
        tracks.push(track);
        self.formulas.make(Node::Atom(primitive, tracks))
    }
}

/// Whether the form is at most zero, if its signs alone tell. They can only if no track of it can be negative.
fn settled_by_signs(form: &Linear) -> Option<Formula> {
    if !form.coefficients.keys().all(|track| track.is_variable()) {
        return None;
    }
    let mut coefficients = form.coefficients.values();
    if form.constant > 0 {
        coefficients.all(|&c| c > 0).then_some(Formula::FALSE)
    } else {
        coefficients.all(|&c| c < 0).then_some(Formula::TRUE)
    }
}

/// Rule `overflow`: the automaton keeps its sums in 64 bits, and the size of the constant has to be an integer.
fn comparison_fits(form: &Linear) -> Result<()> {
    if form.weight() >= WEIGHT_LIMIT || form.constant == Int::MIN {
        return Err(AutomataError::ComparisonTooLarge.into());
    }
    Ok(())
}
