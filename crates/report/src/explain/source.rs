//! The declarations of a certificate, each as exact text and as a paper would put it.
//!
//! Both come from the very text that the checker read, and the checker's parser says where a declaration ends.

use crate::document::{Block, Line, filled, formula, listed, prose, sentences};
use crate::math::Math;
use crate::remainder::Remainders;
use crate::typeset::{Definition, Position, Typesetter};
use mexcheck::Verified;
use mexcheck_language::syntax::{self, Declared, Expression, Tuple};

pub(crate) struct Source<'a> {
    pub verified: &'a Verified,
    pub(super) file: syntax::File,
    /// The first is the `game` line.
    pub declarations: Vec<Declaration>,
    pub(super) position: Position,
    /// It knows the `let`s of the statement, as the evidence does.
    pub(super) typesetter: Typesetter,
}

pub(crate) struct Declaration {
    /// As written, on one line, with its remainders set off.
    pub exact: String,
    pub(super) has_parentheses_added: bool,
    pub(super) wording: Wording,
}

pub(super) enum Wording {
    /// The name of the game and the kind of play, which have sentences at the start and the end of the rules.
    Elsewhere,
    /// A parameter or a `let`.
    Definition(Line),
    Recursion(Math),
    Position(Line),
    Octal(Line),
    Move(Line),
    Claim(Box<ClaimFormulas>),
}

pub(super) struct ClaimFormulas {
    /// The `for`.
    pub params: Option<Math>,
    pub body: Math,
    /// The `where`.
    pub domain: Option<Math>,
    pub by_move: Option<Math>,
}

impl Declaration {
    pub fn is_claim(&self) -> bool {
        matches!(self.wording, Wording::Claim(_))
    }
}

/// The declarations, to be read letter by letter.
pub(crate) fn exact(declarations: &[&Declaration]) -> Block {
    Block::Verbatim(declarations.iter().map(|each| each.exact.clone()).collect())
}

/// A `let` may stand for a condition, so it is not set as an equation.
pub(super) fn abbreviation(definition: Definition) -> Line {
    let Definition { defined, body } = definition;
    filled("Write @ for @.", [formula(defined), formula(body)])
}

impl<'a> Source<'a> {
    pub fn read(verified: &'a Verified) -> Source<'a> {
        let text = verified.certificate().statement.joined();
        let grammar = verified.stated().grammar();
        let file = syntax::file(&text, grammar).expect("the checker has parsed this text");
        let remainders = Remainders::in_file(&text, grammar);
        let mut writer = Writer {
            typesetter: Typesetter::for_statement(
                &text,
                verified.statement().scope.text_grammar(),
                remainders.clone(),
            ),
            position: Position::default(),
        };
        let wordings = writer.wordings(&file);

        let mut starts = vec![0];
        starts.extend(file.declarations.iter().map(|each| each.keyword.start));
        starts.push(text.len());
        let mut declarations = Vec::new();
        for (bounds, wording) in starts.windows(2).zip(wordings) {
            let written = &text[bounds[0]..bounds[1]];
            let shown = remainders.set_off(written, bounds[0]);
            declarations.push(Declaration {
                exact: shown.split_whitespace().collect::<Vec<_>>().join(" "),
                has_parentheses_added: shown != written,
                wording,
            });
        }
        Source {
            verified,
            file,
            declarations,
            position: writer.position,
            typesetter: writer.typesetter,
        }
    }

    pub(super) fn declared(&self) -> impl Iterator<Item = &Declared> {
        self.file.declarations.iter().map(|each| &each.declared)
    }

    pub(super) fn moves(&self) -> impl Iterator<Item = &syntax::Move> {
        self.declared().filter_map(|declared| match declared {
            Declared::Move(written) => Some(written),
            _ => None,
        })
    }

    pub(super) fn is_octal(&self) -> bool {
        self.declared()
            .any(|declared| matches!(declared, Declared::Octal { .. }))
    }

    pub(super) fn claim(&self) -> &ClaimFormulas {
        for declaration in &self.declarations {
            if let Wording::Claim(claim) = &declaration.wording {
                return claim;
            }
        }
        unreachable!("the checker has found one claim")
    }
}

/// Puts declarations into words, in their order.
struct Writer {
    typesetter: Typesetter,
    position: Position,
}

impl Writer {
    fn wordings(&mut self, file: &syntax::File) -> Vec<Wording> {
        let mut wordings = vec![Wording::Elsewhere];
        let see_each_other = |a: &syntax::Declaration, b: &syntax::Declaration| {
            a.as_recursive().is_some() && b.as_recursive().is_some()
        };
        for group in file.declarations.chunk_by(see_each_other) {
            for recursive in group.iter().filter_map(|each| each.as_recursive()) {
                self.typesetter.declare_function(recursive.name.as_str());
            }
            for declaration in group {
                wordings.push(self.wording(&declaration.declared));
                self.typesetter.leave_position();
            }
        }
        wordings
    }

    fn wording(&mut self, declared: &Declared) -> Wording {
        match declared {
            Declared::Param { name, condition } => {
                let name = formula(self.typesetter.name(name.as_str()));
                let with = self.clause("with", condition);
                Wording::Definition(filled("Let @ be a natural number@.", [name, with]))
            }
            Declared::Let(written) => {
                Wording::Definition(abbreviation(self.typesetter.definition(written)))
            }
            Declared::LetRec(written) => {
                let Definition { defined, body } = self.typesetter.definition(written);
                let is_defined_as = Math::new(" := ", r" \mathrel{:=} ");
                Wording::Recursion(defined.then(is_defined_as).then(body))
            }
            Declared::Position {
                components,
                condition,
            } => Wording::Position(self.positions(components, condition)),
            Declared::Octal { code, .. } => {
                self.position = self.typesetter.heap();
                Wording::Octal(prose(&format!(
                    "A position is a heap of $n$ tokens, with the moves of the octal game {}.",
                    code.as_str()
                )))
            }
            Declared::Move(written) => Wording::Move(self.game_move(written)),
            Declared::Claim(written) => Wording::Claim(Box::new(self.claim(written))),
            Declared::Play { .. } => Wording::Elsewhere,
        }
    }

    /// The word and the condition, if there is one.
    fn clause(&mut self, word: &str, condition: &Option<Expression>) -> Line {
        match self.condition(condition) {
            Some(condition) => filled(&format!(" {word} @"), [formula(condition)]),
            None => Line::new(),
        }
    }

    fn condition(&mut self, condition: &Option<Expression>) -> Option<Math> {
        Some(self.typesetter.expression(condition.as_ref()?))
    }

    fn positions(&mut self, written: &[syntax::Component], condition: &Option<Expression>) -> Line {
        self.position = self.typesetter.position(written);
        self.typesetter.enter_position(&self.position);
        let with = self.clause("with", condition);
        let tuple = formula(self.position.tuple());
        let mut said = vec![filled(
            "A position is a tuple @ of natural numbers@.",
            [tuple, with],
        )];
        let mut lists = Vec::new();
        for (name, entries) in self.position.lists() {
            let name = formula(self.typesetter.name(name));
            lists.push(filled("@ is the list @", [name, formula(entries)]));
        }
        if !lists.is_empty() {
            said.push(filled("Here @.", [listed(&lists)]));
            if !self.position.is_one_list() {
                said.push(prose("In a position, a list stands for its entries."));
            }
        }
        sentences(&said)
    }

    fn game_move(&mut self, written: &syntax::Move) -> Line {
        self.typesetter.enter_position(&self.position);
        let parts = written.parts.iter().map(|part| self.tuple(part)).collect();
        let mut line = formula(Math::sum_of_positions(parts));
        if !written.ranges.is_empty() {
            let ranges = self.typesetter.ranges_that_take_lists(&written.ranges);
            line.extend(filled(" for @", [formula(ranges)]));
        }
        line.extend(self.clause("if", &written.condition));
        line
    }

    /// A position that is one list needs no further parentheses.
    fn tuple(&mut self, tuple: &Tuple) -> Math {
        match &tuple.items[..] {
            [list] if self.position.is_one_list() => self.typesetter.as_list(list),
            items => self.typesetter.arguments(items),
        }
    }

    fn claim(&mut self, written: &syntax::Claim) -> ClaimFormulas {
        let params = self.condition(&written.params);
        let mut by_move = None;
        if let Some((from, to)) = &written.by_move {
            let arrow = Math::new(" → ", r" \to ");
            by_move = Some(self.tuple(from).then(arrow).then(self.tuple(to)));
        }
        self.typesetter.enter_position(&self.position);
        let body = self.typesetter.expression(&written.body);
        let domain = self.condition(&written.domain);
        ClaimFormulas {
            params,
            body,
            domain,
            by_move,
        }
    }
}
