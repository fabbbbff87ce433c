//! Lists of any length, for `Mexcert/Lists.lean`.
//!
//! The evidence proves the coded claim. The theorem is the same trees, read as trees about lists. The library tests that
//! they may be read so, and a claim that would fail that test is refused here.

use crate::claim::Claim;
use crate::data::Layout;
use crate::error::{Form, Result};
use crate::script::Script;
use crate::syntax::{Fold, Formula, Operation, Part, Range, RangeKind, Style, Term};
use mexcheck::{Verdict, Verified};
use mexcheck_language::statement::Statement;
use mexcheck_language::tree::Var;
use std::borrow::Cow;

pub struct Lists {
    /// That of all the lists.
    pub length: Term,
    /// The coordinates that are lists, and then the choices of moves that are.
    pub vars: Vec<Var>,
    /// What a position has to satisfy, besides that its numbers are natural.
    pub conditions: Vec<Formula>,
    /// A move chooses among all codes, whatever they hold past the end of their lists.
    has_tails: bool,
}

/// The statement that all the cases are checked against. It is the coded one if a length is open.
pub fn statement(verified: &Verified) -> Result<Cow<'_, Statement>> {
    if verified.stated().parameters().open_lengths.is_empty() {
        return Ok(Cow::Borrowed(verified.statement()));
    }
    let holds = verified.verdict() == Verdict::Proved && !verified.statement().claim.fails;
    match &verified.certificate().cases[..] {
        [case] if holds && case.params.is_none() => Ok(verified.statement_of(case)?),
        _ => Err(Form::OpenLength("unless one case proves that the claim holds").into()),
    }
}

impl Lists {
    /// There are none unless the statement is coded.
    pub fn of(statement: &Statement, claim: &Claim) -> Result<Option<Lists>> {
        let coded = statement.game.coded_lists();
        let Some((_, length)) = coded.first() else {
            return Ok(None);
        };
        if coded.iter().any(|(_, other)| other != length) {
            return Err(Form::OpenLength("if their lengths differ").into());
        }
        if !claim.ranges_over_positions {
            return Err(Form::OpenLength("in a claim about named positions").into());
        }
        let length = Style::Statement.term(length)?;
        if !is_arithmetic(&length) {
            return Err(Form::OpenLength("if it has an `if`, a range or a recursion").into());
        }
        let ranges = claim.moves.iter().flat_map(|rule| &rule.ranges);
        let choices = ranges.filter(|range| range.kind == RangeKind::Upward);
        let coordinates = coded.iter().map(|(var, _)| *var);
        let vars: Vec<Var> = coordinates.chain(choices.map(|range| range.var)).collect();
        let lists = Lists {
            length,
            has_tails: vars.len() > coded.len(),
            vars,
            conditions: Style::Statement
                .formula(&statement.game.position)?
                .conjuncts(),
        };
        lists.are_readable(claim)?;
        Ok(Some(lists))
    }

    /// From the theorem about codes to the one about lists, whose name is returned.
    pub fn prove(&self, script: &mut Script, claim: &Claim, coded: &str, verdict: &str) -> String {
        let name = script.define("lists", "Claim → ListClaim", |data| {
            let mut are_lists = Vec::new();
            for var in &claim.coordinates {
                are_lists.push(data.boolean(self.vars.contains(var)));
            }
            let of = data.core("Bool", &[]);
            let coding = [
                data.list(of, &are_lists),
                data.term(&self.length, &Layout::of(&[&claim.params])),
                data.boolean(self.has_tails),
            ];
            let layout = Layout::of(&[&claim.coordinates, &claim.params]);
            let fields = [
                data.make("Coding.mk", &coding),
                data.formulas(&self.conditions, &layout),
            ];
            data.make("ListClaim.mk", &fields)
        });
        let readable = script.check(&format!("decide ({name} {coded}).IsReadable"), 0);
        script.prove(
            "verdict",
            &format!("{coded}.Always ({name} {coded}).Holds"),
            &format!("ListClaim.always {readable} {verdict}"),
        )
    }

    /// The library's `ListClaim.IsReadable`.
    fn are_readable(&self, claim: &Claim) -> Result<()> {
        let reader = |has_tails| Reader {
            lists: self,
            coordinates: &claim.coordinates,
            has_tails,
            indices: Vec::new(),
        };
        let mut of_claim = claim
            .domain
            .iter()
            .chain(&claim.guards)
            .chain([&claim.body]);
        of_claim.try_for_each(|formula| reader(false).part(Part::Formula(formula)))?;
        for condition in &self.conditions {
            reader(self.has_tails).part(Part::Formula(condition))?;
        }
        for rule in &claim.moves {
            let mut reader = reader(self.has_tails);
            for range in &rule.ranges {
                for end in &range.ends {
                    reader.part(Part::Term(end))?;
                }
                reader.enter(range);
            }
            let mut conditions = rule.conditions.iter().map(Part::Formula);
            conditions.try_for_each(|condition| reader.part(condition))?;
            rule.parts.iter().try_for_each(|at| reader.position(at))?;
            let choices = rule
                .ranges
                .iter()
                .filter(|range| self.vars.contains(&range.var));
            for choice in choices {
                if !rule
                    .conditions
                    .iter()
                    .any(|each| self.is_bound_on(choice.var, each))
                {
                    return Err(Form::OpenLength("if their lengths differ").into());
                }
            }
        }
        Ok(())
    }

    /// Whether the condition goes through all the indices of a list, and reads the one that is chosen.
    fn is_bound_on(&self, choice: Var, condition: &Formula) -> bool {
        let part = Part::Formula(condition);
        part.range().is_some_and(|range| self.is_of_indices(range)) && part.mentions(choice)
    }

    fn is_of_indices(&self, range: &Range) -> bool {
        range.kind == RangeKind::Closed && range.ends == [Term::Number(1), self.length.clone()]
    }
}

fn is_arithmetic(term: &Term) -> bool {
    match term {
        Term::Apply(_, operands) => operands.iter().all(is_arithmetic),
        _ => matches!(term, Term::Number(_) | Term::Var(_)),
    }
}

/// Sees that a code is used only for its entries, or as a coordinate.
struct Reader<'a> {
    lists: &'a Lists,
    coordinates: &'a [Var],
    has_tails: bool,
    /// The variables around the present part that go from 1 to the length.
    indices: Vec<Var>,
}

const OTHER_USE: Form = Form::OpenLength("with a quantifier over lists, or a range of such a form");

impl Reader<'_> {
    fn part(&mut self, part: Part) -> Result<()> {
        match part {
            Part::Term(Term::Apply(Operation::Entry, operands)) => {
                let [list, index] = [&operands[0], &operands[1]];
                if !self.is_list(list) {
                    return Err(OTHER_USE.into());
                }
                let is_inside = matches!(index, Term::Var(var) if self.indices.contains(var));
                if self.has_tails && !is_inside {
                    let reason = "if a move chooses a list, and an index is no variable from 1 to the length";
                    return Err(Form::OpenLength(reason).into());
                }
                self.part(Part::Term(index))
            }
            Part::Term(Term::Grundy(at)) | Part::Formula(Formula::Atom(_, at)) => self.position(at),
            Part::Term(Term::Fold(Fold::Code, ..)) => Err(OTHER_USE.into()),
            Part::Term(term) if self.is_list(term) => Err(OTHER_USE.into()),
            _ => self.below(part),
        }
    }

    fn below(&mut self, part: Part) -> Result<()> {
        let outer = self.indices.clone();
        if let Some(range) = part.range() {
            self.enter(range);
        }
        part.parts()
            .into_iter()
            .try_for_each(|each| self.part(each))?;
        self.indices = outer;
        Ok(())
    }

    fn enter(&mut self, range: &Range) {
        self.indices.retain(|var| *var != range.var);
        if self.lists.is_of_indices(range) {
            self.indices.push(range.var);
        }
    }

    fn position(&mut self, at: &[Term]) -> Result<()> {
        for (coordinate, term) in self.coordinates.iter().zip(at) {
            match term {
                _ if !self.lists.vars.contains(coordinate) => self.part(Part::Term(term))?,
                _ if self.is_list(term) => {}
                Term::Fold(Fold::Code, range, _) if self.lists.is_of_indices(range) => {
                    self.below(Part::Term(term))?;
                }
                _ => return Err(OTHER_USE.into()),
            }
        }
        Ok(())
    }

    fn is_list(&self, term: &Term) -> bool {
        matches!(term, Term::Var(var) if self.lists.vars.contains(var))
    }
}
