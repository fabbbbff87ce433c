//! Makes hints from the trees of a `proof`.

use super::given::{CounterexampleText, FormulaText};
use super::{
    Advice, FunctionText, GivenText, Instance, Lemma, Method, ObligationHint, ProofItem, Variable,
};
use crate::ascii::AsciiNames;
use crate::assemble::without_truths;
use crate::declaration::Declaration;
use crate::excerpt::Excerpt;
use crate::fault::{Fault, Result};
use crate::token::Token;
use crate::tree::{Kind, Node};
use crate::write::Writer;
use mexcheck::obligation::ObligationKind;
use std::collections::BTreeSet;
use std::sync::Arc;

/// The obligations that most often need a hint, which a message lists.
const USUAL_OBLIGATIONS: [ObligationKind; 5] = [
    ObligationKind::Stable,
    ObligationKind::Reply,
    ObligationKind::Changes,
    ObligationKind::Reaches,
    ObligationKind::Follows,
];

const OTHER_OBLIGATIONS: [ObligationKind; 15] = [
    ObligationKind::ParamsDefined,
    ObligationKind::MoveStated,
    ObligationKind::StartCovered,
    ObligationKind::EndCovered,
    ObligationKind::MoveLegal,
    ObligationKind::StartNeedsP,
    ObligationKind::EndNeedsP,
    ObligationKind::RegionDefined,
    ObligationKind::FormulaDefined,
    ObligationKind::MoveDefined,
    ObligationKind::Consults,
    ObligationKind::NotTerminal,
    ObligationKind::Natural,
    ObligationKind::CallsDescend,
    ObligationKind::Equation,
];

#[derive(Default)]
pub(crate) struct Proof {
    pub items: Vec<ProofItem>,
    /// Its own `let rec`s. Those that are adjacent share the number of their group.
    pub recursive: Vec<Declaration>,
    pub decreasing: Vec<Decreasing>,
    pub obligations: Vec<ObligationHint>,
    pub given: GivenText,
    /// The tokens of all its formulas, which tell what it needs of the file.
    pub tokens: Vec<Token>,
}

/// What follows `decreasing` in a `let rec`.
pub(crate) struct Decreasing {
    pub name: Token,
    arguments: Vec<Token>,
    pub terms: Vec<Vec<Token>>,
}

impl Decreasing {
    pub(crate) fn write<'t>(
        function: &'t Node,
        hint: &'t Node,
        writer: &mut Writer<'t>,
        names: &AsciiNames,
    ) -> Result<Decreasing> {
        let words = |node: &Node| {
            let words = node.leaves().into_iter().filter(|token| token.is_word());
            names.respell(words.cloned().collect())
        };
        let mut terms = Vec::new();
        for term in hint.children() {
            terms.push(names.respell(writer.expression(term)?));
        }
        Ok(Decreasing {
            name: words(function.children()[0]).remove(0),
            arguments: words(function.children()[1]),
            terms,
        })
    }

    pub(crate) fn as_text(&self, file: &Arc<str>) -> FunctionText {
        let word = |token: &Token| Excerpt::new(file, [std::slice::from_ref(token)]);
        let term = |tokens: &Vec<Token>| Excerpt::new(file, [&without_truths(tokens)[..]]);
        FunctionText {
            name: word(&self.name),
            arguments: self.arguments.iter().map(word).collect(),
            domain: None,
            measure: self.terms.iter().map(term).collect(),
            ensures: None,
        }
    }
}

impl Proof {
    /// The `inner_names` are those that an obligation may bind.
    pub(crate) fn write<'t>(
        trees: &'t [Node],
        inner_names: &BTreeSet<String>,
        writer: &mut Writer<'t>,
        names: &AsciiNames,
        file: &Arc<str>,
    ) -> Result<Proof> {
        let mut hints = HintWriter {
            writer,
            names,
            file,
            inner_names,
            proof: Proof::default(),
        };
        let groups = trees.chunk_by(|a, b| a.kind == Kind::Recursive && b.kind == Kind::Recursive);
        for (number, group) in groups.enumerate() {
            for tree in group {
                match tree.kind {
                    Kind::Recursive => hints.recursive(tree, number)?,
                    _ => hints.item(tree)?,
                }
            }
        }
        Ok(hints.proof)
    }
}

struct HintWriter<'w, 't> {
    writer: &'w mut Writer<'t>,
    names: &'w AsciiNames,
    file: &'w Arc<str>,
    inner_names: &'w BTreeSet<String>,
    proof: Proof,
}

/// Fills a place that a proof has only once.
fn only<T>(slot: &mut Option<T>, value: T, word: &str, node: &Node) -> Result<()> {
    match slot.replace(value) {
        Some(_) => Err(Fault::HintTwice(word.into()).at(&node.place)),
        None => Ok(()),
    }
}

fn children_of_kind(node: &Node, kind: Kind) -> Vec<&Node> {
    let mut children = node.children();
    children.retain(|child| child.kind == kind);
    children
}

impl<'t> HintWriter<'_, 't> {
    fn item(&mut self, node: &'t Node) -> Result<()> {
        match node.kind {
            Kind::Lemma => {
                let lemma = self.lemma(node)?;
                self.proof.items.push(ProofItem::Lemma(Box::new(lemma)));
            }
            Kind::Obligation => {
                let hint = self.obligation(node)?;
                self.proof.obligations.push(hint);
            }
            Kind::Invariant => self.invariant(node)?,
            Kind::Region => self.region(node)?,
            Kind::Measure => {
                let terms = self.terms(Some(node))?;
                only(&mut self.proof.given.measure, terms, "measure", node)?;
            }
            Kind::Counterexample => self.counterexample(node)?,
            Kind::Function => self.function(node)?,
            _ => {
                if let Some(tokens) = self.writer.declaration(node)? {
                    let tokens = self.names.respell(tokens);
                    let item = ProofItem::abbreviation(self.file, &tokens);
                    self.proof.items.push(item);
                    self.proof.tokens.extend(tokens);
                }
            }
        }
        Ok(())
    }

    fn recursive(&mut self, node: &'t Node, group: usize) -> Result<()> {
        let tokens = self.writer.declaration(node)?.unwrap_or_default();
        let declaration = Declaration {
            tokens: self.names.respell(tokens),
            group: Some(group),
        };
        self.proof.tokens.extend_from_slice(declaration.body());
        self.proof.recursive.push(declaration);
        if let Some(hint) = node.child(Kind::Decreasing) {
            let decreasing = Decreasing::write(node, hint, self.writer, self.names)?;
            self.proof.tokens.extend(decreasing.terms.concat());
            self.proof.decreasing.push(decreasing);
        }
        Ok(())
    }

    fn excerpt(&mut self, tokens: Vec<Token>) -> Excerpt {
        let tokens = self.names.respell(tokens);
        let excerpt = Excerpt::new(self.file, [&without_truths(&tokens)[..]]);
        self.proof.tokens.extend(tokens);
        excerpt
    }

    fn term(&mut self, node: &'t Node) -> Result<Excerpt> {
        let tokens = self.writer.expression(node)?;
        Ok(self.excerpt(tokens))
    }

    fn condition(&mut self, node: &'t Node) -> Result<Excerpt> {
        let tokens = self.writer.condition(node)?;
        Ok(self.excerpt(tokens))
    }

    /// A name that is no part of a formula, and so needs nothing of the file.
    fn name(&mut self, node: &'t Node) -> Result<Excerpt> {
        let tokens = self.names.respell(self.writer.expression(node)?);
        Ok(Excerpt::new(self.file, [&tokens[..]]))
    }

    fn position(&mut self, follower: &'t Node) -> Result<Excerpt> {
        let [position] = <[_; 1]>::try_from(self.positions(follower)?)
            .map_err(|_| Fault::SumAsCounterexample.at(&follower.place))?;
        Ok(position)
    }

    /// One position, or the parts of a sum.
    fn positions(&mut self, follower: &'t Node) -> Result<Vec<Excerpt>> {
        let parts = self.writer.positions(follower)?.into_iter();
        Ok(parts.map(|tokens| self.excerpt(tokens)).collect())
    }

    /// The children of a clause, or nothing if the hint lacks that clause.
    fn terms(&mut self, clause: Option<&'t Node>) -> Result<Vec<Excerpt>> {
        let mut terms = Vec::new();
        for child in clause.map(Node::children).unwrap_or_default() {
            if child.kind != Kind::FullStop {
                terms.push(self.term(child)?);
            }
        }
        Ok(terms)
    }

    /// The condition of a clause, if the hint has that clause.
    fn clause(&mut self, hint: &'t Node, kind: Kind) -> Result<Option<Excerpt>> {
        let clause = hint.child(kind);
        clause
            .map(|clause| self.condition(clause.children()[0]))
            .transpose()
    }

    fn lemma(&mut self, node: &'t Node) -> Result<Lemma> {
        let mut variables = Vec::new();
        for child in node
            .child(Kind::NewNames)
            .iter()
            .flat_map(|all| all.children())
        {
            variables.push(self.variable(child)?);
        }
        let method = match node.child(Kind::Method) {
            None => None,
            Some(by) => Some(match by.tokens()[1].text.as_str() {
                "automata" => Method::Automata,
                "table" => Method::Table,
                _ => Method::Induction(self.terms(Some(by))?),
            }),
        };
        let conclusion = self.clause(node, Kind::Body)?;
        Ok(Lemma {
            name: self.name(node.children()[0])?,
            variables,
            over_integers: node.child(Kind::OverIntegers).is_some(),
            premise: self.clause(node, Kind::For)?,
            witnesses: self.terms(node.child(Kind::Witnesses))?,
            conclusion: conclusion.expect("a lemma has a conclusion"),
            method,
            advice: self.advice(node)?,
        })
    }

    fn variable(&mut self, node: &'t Node) -> Result<Variable> {
        Ok(match node.children()[..] {
            [name, length] => Variable {
                name: self.term(name)?,
                length: Some(self.term(length)?),
            },
            _ => Variable {
                name: self.term(node)?,
                length: None,
            },
        })
    }

    fn advice(&mut self, hint: &'t Node) -> Result<Advice> {
        let mut advice = Advice::default();
        for clause in hint.children() {
            match clause.kind {
                Kind::Instance => advice.using.push(self.instance(clause)?),
                Kind::Try => advice.tries.extend(self.terms(Some(clause))?),
                Kind::Cases => {
                    for case in clause.children() {
                        advice.cases.push(self.condition(case)?);
                    }
                }
                _ => {}
            }
        }
        Ok(advice)
    }

    fn instance(&mut self, node: &'t Node) -> Result<Instance> {
        let children = node.children();
        let mut arguments = Vec::new();
        for child in &children[1..] {
            if child.kind != Kind::NewNames {
                arguments.push(self.term(child)?);
            }
        }
        Ok(Instance {
            lemma: self.name(children[0])?,
            arguments,
            witnesses: self.terms(node.child(Kind::NewNames))?,
        })
    }

    fn obligation(&mut self, node: &'t Node) -> Result<ObligationHint> {
        let kinds = match node.child(Kind::Title) {
            Some(title) => vec![obligation_kind(title)?],
            None if node.word() == "winning" => {
                vec![ObligationKind::Reply, ObligationKind::Reaches]
            }
            None => Vec::new(),
        };
        let mut move_number = None;
        if let Some(numeral) = node.child(Kind::MoveNumber) {
            let too_large = |_| Fault::NoMove(numeral.word().into()).at(&numeral.place);
            move_number = Some(numeral.word().parse().map_err(too_large)?);
        }
        let mut targets = Vec::new();
        for clause in children_of_kind(node, Kind::Targets) {
            for follower in clause.children() {
                targets.push(self.positions(follower)?);
            }
        }
        Ok(ObligationHint {
            kinds,
            move_number,
            inner_names: self.inner_names_in(node),
            advice: self.advice(node)?,
            targets,
            place: node.place.clone(),
        })
    }

    /// Those that the hint mentions, and does not declare itself.
    fn inner_names_in(&self, hint: &Node) -> Vec<String> {
        let mut mentioned = Vec::new();
        let mut declared = BTreeSet::new();
        let mut pending = vec![hint];
        while let Some(node) = pending.pop() {
            match node.kind {
                Kind::Name if self.inner_names.contains(node.word()) => {
                    mentioned.push(node.tokens()[0].clone());
                }
                Kind::NewName => _ = declared.insert(node.word()),
                _ => pending.extend(node.children()),
            }
        }
        mentioned.retain(|name| !declared.contains(name.text.as_str()));
        let spelt = self.names.respell(mentioned).into_iter();
        let distinct: BTreeSet<String> = spelt.map(|name| name.text).collect();
        distinct.into_iter().collect()
    }

    fn invariant(&mut self, node: &'t Node) -> Result<()> {
        let right_side = node.children()[0];
        let formula = match node.tokens()[1].text.as_str() {
            "P" => FormulaText::P(self.condition(right_side)?),
            "N" => FormulaText::N(self.condition(right_side)?),
            _ => FormulaText::Grundy(self.term(right_side)?),
        };
        only(&mut self.proof.given.formula, formula, "invariant", node)?;
        match node.child(Kind::Where) {
            Some(clause) => self.region(clause),
            None => Ok(()),
        }
    }

    fn region(&mut self, node: &'t Node) -> Result<()> {
        let region = self.condition(node.children()[0])?;
        only(&mut self.proof.given.region, region, "region", node)
    }

    fn counterexample(&mut self, node: &'t Node) -> Result<()> {
        let ends = children_of_kind(node, Kind::Follower);
        let text = CounterexampleText {
            position: self.position(ends[0])?,
            follower: ends.get(1).map(|end| self.position(end)).transpose()?,
        };
        let slot = &mut self.proof.given.counterexample;
        only(slot, text, "counterexample", node)
    }

    fn function(&mut self, node: &'t Node) -> Result<()> {
        let function = FunctionText {
            name: self.name(node.children()[0])?,
            arguments: self.terms(node.child(Kind::NewNames))?,
            domain: self.clause(node, Kind::For)?,
            measure: self.terms(node.child(Kind::Decreasing))?,
            ensures: self.clause(node, Kind::Ensures)?,
        };
        let name = function.name.text();
        let functions = &mut self.proof.given.functions;
        if functions.iter().any(|other| other.name.text() == name) {
            return Err(Fault::HintTwice(format!("function {name}")).at(&node.place));
        }
        functions.push(function);
        Ok(())
    }
}

fn obligation_kind(title: &Node) -> Result<ObligationKind> {
    let pieces = title.tokens().into_iter();
    let name: String = pieces.map(|token| token.text.to_lowercase()).collect();
    let mut kinds = USUAL_OBLIGATIONS.into_iter().chain(OTHER_OBLIGATIONS);
    kinds.find(|kind| kind.rule() == name).ok_or_else(|| {
        let usual = USUAL_OBLIGATIONS.map(|kind| format!("`{}`", kind.rule()));
        let usual = usual.join(", ");
        Fault::NoObligation { name, usual }.at(&title.place)
    })
}
