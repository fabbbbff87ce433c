//! The file that a reader looks at: the game and the theorems, in the user's names.

mod functions;
mod groups;
mod lets;
pub mod names;
mod print;

use crate::cases::{Proofs, ProvedFailure};
use crate::claim::{Claim, Move};
use crate::setting::Failure;
use crate::syntax::{Connective, Part, Quantifier, Range, Relation, Term};
use lets::Abbreviation;
use mexcheck::context::Params;
use mexcheck::{Verdict, Verified};
use mexcheck_language::arithmetic::Int;
use mexcheck_language::statement::Statement;
use mexcheck_language::tree::Var;
use names::identifier;
use print::{Level, Printer, Text};

pub struct Statements {
    pub text: String,
    /// The names of the theorems, with that of the verdict first.
    pub theorems: Vec<String>,
}

pub fn write(
    verified: &Verified,
    statement: &Statement,
    claim: &Claim,
    proofs: &Proofs,
    module: &str,
) -> Statements {
    let source = verified.certificate().statement.joined();
    let mut scope = statement.scope.clone();
    let mut in_use = Vec::new();
    let mut declare = |name: &str| {
        let identifier = identifier(name, &in_use);
        in_use.push(identifier.clone());
        identifier
    };
    let groups = groups::groups(&scope, &mut declare);
    let mut lets = Vec::new();
    for abbreviation in lets::read(&source, &mut scope, &claim.params) {
        let name = declare(&abbreviation.name);
        lets.push((abbreviation, name));
    }
    let mut printer = Printer::new(&scope, &claim.params, &lets, &groups);
    if let Some(lists) = &claim.lists {
        let of_lets = lets.iter().flat_map(|(each, _)| each.lists());
        printer.lists = of_lets.chain(lists.vars.iter().copied()).collect();
    }
    let mut writer = Writer { printer, claim };

    let name = verified.claim();
    let mut theorems = vec![match verified.verdict() {
        Verdict::Proved => declare(name),
        Verdict::Refuted => declare(&format!("not_{name}")),
    }];
    let theorem = |name: &str, lines: Vec<String>, proof: &str| {
        format!(
            "theorem {name} :\n{} :=\n  unfolded% Evidence.{module}.{proof}",
            indented(&lines)
        )
    };
    let mut declarations = vec![
        writer.game(),
        theorem(&theorems[0], writer.verdict(verified), &proofs.verdict),
    ];
    for (number, proved) in (1..).zip(&proofs.failures) {
        let noun = match proved.failure {
            Failure::At(_) => "counterexample",
            Failure::ByMove { .. } => "move",
        };
        let suffix = if proofs.failures.len() > 1 {
            format!("_{number}")
        } else {
            String::new()
        };
        let name = declare(&format!("{name}_{noun}{suffix}"));
        declarations.push(theorem(&name, writer.failure(proved), &proved.theorem));
        theorems.push(name);
    }
    let lets = writer.definitions(&lets);
    let functions = functions::definitions(&mut writer.printer);
    let is_computable = functions.is_empty() && !writer.printer.has_pick;
    let declarations = [functions, lets, declarations].concat().join("\n\n");
    let opening = opening(verified, module, writer.printer.has_if, is_computable);
    let text = format!("{opening}\n\n{declarations}\n");
    Statements { text, theorems }
}

fn opening(verified: &Verified, module: &str, has_if: bool, is_computable: bool) -> String {
    let mut text = format!("import Evidence.{module}\n\n");
    for line in verified.certificate().statement.joined().lines() {
        text += &format!("-- {line}\n");
    }
    if let Some(narrowing) = verified.narrowing() {
        text += &format!("-- narrowed to {narrowing}\n");
    }
    text += &format!("\nnamespace Claims.{module}\nopen Mexcert");
    if has_if {
        text += "\n\n-- The proof knows no other way to decide the test of an `if`.\n";
        text += "attribute [local instance high] Classical.propDecidable\nnoncomputable section";
    } else if !is_computable {
        text += "\n\nnoncomputable section";
    }
    text
}

/// Each line goes on from the one before, and is indented more.
fn indented(lines: &[String]) -> String {
    let indent = |(depth, line)| format!("{}{line}", " ".repeat(4 + 2 * depth));
    lines
        .iter()
        .enumerate()
        .map(indent)
        .collect::<Vec<_>>()
        .join("\n")
}

/// Joins the parts and then `last`, grouped to the right.
fn chain(connective: Connective, parts: &[Text], last: Text) -> Text {
    parts
        .iter()
        .rev()
        .fold(last, |later, part| part.connect(connective, &later))
}

/// Such as `∀ x y : Int, x ≤ y →`. There is no line without variables or premises.
fn assumptions(names: &[Text], premises: &[Text]) -> Option<String> {
    let mut words: Vec<String> = binders(names).map(|each| format!("∀ {each},")).collect();
    words.extend(
        premises
            .iter()
            .map(|premise| format!("{} →", premise.at(Level::Or))),
    );
    (!words.is_empty()).then(|| words.join(" "))
}

/// Such as `x y : Int`, for each run of variables of one type.
fn binders(names: &[Text]) -> impl Iterator<Item = String> {
    let runs = names.chunk_by(|a, b| a.type_name() == b.type_name());
    runs.map(|run| {
        let names: Vec<String> = run.iter().map(|name| name.at(Level::Atom)).collect();
        format!("{} : {}", names.join(" "), run[0].type_name())
    })
}

/// The arguments of a definition.
fn signature(names: &[Text]) -> String {
    binders(names).map(|each| format!(" ({each})")).collect()
}

fn negated(mut lines: Vec<String>) -> Vec<String> {
    lines[0].insert_str(0, "¬ (");
    if let Some(last) = lines.last_mut() {
        last.push(')');
    }
    lines
}

struct Writer<'a> {
    printer: Printer<'a>,
    claim: &'a Claim,
}

impl<'a> Writer<'a> {
    /// The `let`s that the rest has called, and those that they call.
    fn definitions(&mut self, lets: &'a [(Abbreviation, String)]) -> Vec<String> {
        let mut definitions = Vec::new();
        while let Some(place) = self.printer.called.pop_last() {
            let (abbreviation, name) = &lets[place];
            self.printer.lets = &lets[..place];
            definitions.push(self.printer.scoped(|printer| {
                let names =
                    printer.bind_all(&[&abbreviation.params[..], &abbreviation.arguments].concat());
                let of_type = match abbreviation.body() {
                    Part::Term(_) => "Int",
                    Part::Formula(_) => "Prop",
                };
                let body = printer.part(abbreviation.body()).at(Level::Binder);
                format!("def {name}{} : {of_type} := {body}", signature(&names))
            }));
        }
        definitions.reverse();
        definitions
    }

    fn game(&mut self) -> String {
        let claim = self.claim;
        self.printer.scoped(|printer| {
            let params = signature(&printer.bind_all(&claim.params));
            let coordinates = printer.bind_all(&claim.coordinates);
            let position = Text::tuple(&coordinates).at(Level::Atom);
            let types: Vec<&str> = coordinates.iter().map(Text::type_name).collect();
            let of_type = match types[..] {
                [] => "Unit".into(),
                ["Int"] => "Int".into(),
                _ => format!("({})", types.join(" × ")),
            };
            let condition = is_position(printer, claim).at(Level::Binder);
            let mut moves: Vec<String> = claim.moves.iter().map(|rule| follower(printer, claim, rule, &rule.ranges).at(Level::Not)).collect();
            if moves.is_empty() {
                moves.push("False".into());
            }
            format!(
                "def game{params} : Game {of_type} where\n  position := fun {position} => {condition}\n  \
                 move := fun {position} next =>\n    {}\n  misere := {}",
                moves.join(" ∨\n    "),
                claim.misere
            )
        })
    }

    fn verdict(&mut self, verified: &Verified) -> Vec<String> {
        let claim = self.claim;
        let lines = self.printer.scoped(|printer| {
            let params = assumptions(
                &printer.bind_all(&claim.params),
                &printer.formulas(&claim.admits),
            );
            let positions = assumptions(&printer.bind_all(&claim.free), &covers(printer, claim));
            let body = chain(
                Connective::And,
                &printer.formulas(&claim.guards),
                printer.formula(&claim.body),
            );
            let mut holds: Vec<String> = positions
                .into_iter()
                .chain([body.at(Level::Implies)])
                .collect();
            if verified.statement().claim.fails {
                holds = negated(holds);
            }
            params.into_iter().chain(holds).collect()
        });
        match verified.verdict() {
            Verdict::Proved => lines,
            Verdict::Refuted => negated(lines),
        }
    }

    fn failure(&mut self, proved: &ProvedFailure) -> Vec<String> {
        let claim = self.claim;
        self.printer.scoped(|printer| {
            let mut lines = Vec::new();
            match &proved.params {
                Params::Fixed(values) => printer.put(&claim.params, &Term::numbers(values)),
                Params::AllBut(others) => {
                    let names = printer.bind_all(&claim.params);
                    let mut premises = printer.formulas(&claim.admits);
                    premises.extend(
                        others
                            .iter()
                            .map(|values| unlike(printer, &claim.params, values)),
                    );
                    lines.extend(assumptions(&names, &premises));
                }
            }
            match &proved.failure {
                Failure::At(at) => {
                    printer.put(&claim.free, at);
                    let known = [covers(printer, claim), printer.formulas(&claim.guards)].concat();
                    let fails = printer.formula(&claim.body).negated();
                    lines.push(chain(Connective::And, &known, fails).at(Level::Implies));
                }
                Failure::ByMove { start, finish } => {
                    let ends = [
                        printer.position(start),
                        Text::list(&[printer.position(finish)]),
                    ];
                    lines.push(format!(
                        "{} ∧",
                        printer.of_game("Follower", &ends).at(Level::Not)
                    ));
                    lines.push(format!(
                        "{} ∧",
                        needs_p(printer, claim, start).at(Level::Not)
                    ));
                    lines.push(needs_p(printer, claim, finish).at(Level::Not));
                }
            }
            lines
        })
    }
}

fn is_position(printer: &mut Printer, claim: &Claim) -> Text {
    let Some(lists) = &claim.lists else {
        return printer.formula(&claim.position);
    };
    let coordinates = claim.coordinates.iter();
    let mut parts: Vec<Text> = coordinates
        .map(|var| printer.natural(*var, &lists.length))
        .collect();
    parts.extend(printer.formulas(&lists.conditions));
    let last = parts.pop().unwrap_or(Text::call("True", &[]));
    chain(Connective::And, &parts, last)
}

/// The move leads to `next`, by some choice in the ranges that are left.
fn follower(printer: &mut Printer, claim: &Claim, rule: &Move, ranges: &[Range]) -> Text {
    if let Some((range, rest)) = ranges.split_first() {
        let later = |printer: &mut Printer| follower(printer, claim, rule, rest);
        return match &claim.lists {
            Some(lists) if lists.vars.contains(&range.var) => printer.scoped(|printer| {
                let name = printer.bind(range.var).at(Level::Atom);
                let is_list = printer.natural(range.var, &lists.length);
                let body = is_list.connect(Connective::And, &later(printer));
                let text = format!("∃ {name} : List Int, {}", body.at(Level::Binder));
                Text::new(text, Level::Binder)
            }),
            _ => printer.quantify(Quantifier::Some, range, later),
        };
    }
    let parts: Vec<Text> = rule
        .parts
        .iter()
        .map(|part| printer.position(part))
        .collect();
    let result = Text::call("next", &[]).compare(Relation::Equal, &Text::list(&parts));
    chain(Connective::And, &printer.formulas(&rule.conditions), result)
}

fn covers(printer: &mut Printer, claim: &Claim) -> Vec<Text> {
    let at = Text::tuple(&printer.vars(&claim.free));
    let position = claim
        .ranges_over_positions
        .then(|| printer.of_game("position", &[at]));
    position
        .into_iter()
        .chain(printer.formulas(&claim.domain))
        .collect()
}

fn needs_p(printer: &mut Printer, claim: &Claim, at: &[Term]) -> Text {
    printer.scoped(|printer| {
        printer.put(&claim.free, at);
        let is_p = printer.of_game("P", &[Text::tuple(&printer.vars(&claim.free))]);
        let needs = printer
            .formula(&claim.body)
            .connect(Connective::Implies, &is_p);
        chain(Connective::And, &covers(printer, claim), needs)
    })
}

fn unlike(printer: &mut Printer, params: &[Var], values: &[Int]) -> Text {
    let values = printer.terms(&Term::numbers(values));
    let pairs = printer.vars(params).into_iter().zip(values);
    let mut differences: Vec<Text> = pairs
        .map(|(param, value)| param.compare(Relation::Unequal, &value))
        .collect();
    let last = differences.pop().unwrap_or(Text::call("False", &[]));
    chain(Connective::Or, &differences, last)
}
