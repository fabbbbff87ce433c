//! One claim of a game file, as the user has narrowed it. The lengths of its lists may still depend on parameters.

use crate::problem::Problem;
use mexcert_notation::{GameFile, Hints};
use mexcheck::certificate::StatementText;
use mexcheck::json::Number;
use mexcheck_language::arithmetic::Int;
use mexcheck_language::error::Result;
use mexcheck_language::meaning::Outline;
use mexcheck_language::statement::{Narrowing, Parameters, Statement};
use mexcheck_language::syntax::{self, Declared, Grammar};
use std::cell::Cell;
use std::sync::Arc;

/// A claim that is true of every game. It stands in where only the rules are wanted.
const ANY_CLAIM: &str = "claim rules: P or N";

/// It holds no expanded statement, so a sweep can keep one for each instance.
#[derive(Clone, Debug)]
pub struct Question {
    /// The name of the claim.
    pub claim: String,
    pub fails: bool,
    /// The statement as the certificate holds it.
    pub text: StatementText,
    /// The lowest grammar that the statement is in.
    pub grammar: Grammar,
    pub parameters: Parameters,
    pub hints: Hints,
    /// For a `fails` claim, the largest coordinate of a counterexample to look for.
    pub search_bound: Option<Int>,
    /// Shared by all the instances of a sweep.
    outline: Arc<Outline>,
}

/// A statement, with what it was read from. Two questions have one outline only if they have one text.
struct Read {
    outline: Arc<Outline>,
    narrowing: Narrowing,
    statement: Statement,
}

thread_local! {
    /// The warnings, the example, the search and the report each ask for the same statement in turn.
    static LAST_READ: Cell<Option<Read>> = const { Cell::new(None) };
}

impl Question {
    /// A claim of the file. Values for parameters that the claim does not range over are dropped.
    pub fn new(file: &GameFile, claim: &str, narrowing: &Narrowing) -> Result<Question> {
        let claim = Some(claim);
        Question::from_source(
            file.statement(claim).text(),
            file.grammar(claim),
            file.hints(claim),
            narrowing,
        )
    }

    /// The file's rules, for work that needs no claim.
    pub fn rules(file: &GameFile, narrowing: &Narrowing) -> Result<Question> {
        let source = format!("{}\n{ANY_CLAIM}", file.statement(None).text());
        Question::from_source(&source, file.grammar(None), file.hints(None), narrowing)
    }

    /// A statement in the checker's grammar.
    pub fn from_source(
        source: &str,
        grammar: Grammar,
        hints: Hints,
        asked: &Narrowing,
    ) -> Result<Question> {
        let mut claim = String::new();
        let mut fails = false;
        for declaration in syntax::file(source, grammar)?.declarations {
            if let Declared::Claim(written) = declaration.declared {
                claim = written.name.as_str().into();
                fails = written.fails;
            }
        }
        let outline = Outline::read(source, grammar)?;
        let whole = Narrowing::default();
        let question = Question {
            claim,
            fails,
            text: statement_text(source.lines().map(String::from).collect(), &whole),
            grammar,
            parameters: Parameters::of(&outline, &whole)?,
            hints,
            search_bound: None,
            outline: Arc::new(outline),
        };
        question.with_narrowing(asked)
    }

    /// The same claim with this narrowing in place of its own. The text is not read again.
    pub fn with_narrowing(&self, asked: &Narrowing) -> Result<Question> {
        let value_of = |name: &String| asked.set.iter().find(|(other, _)| other == name).cloned();
        let narrowing = Narrowing {
            set: self.parameters.names.iter().filter_map(value_of).collect(),
            // A `fails` claim takes no bound, so there it only bounds the search.
            up_to: asked.up_to.filter(|_| !self.fails),
        };
        Ok(Question {
            claim: self.claim.clone(),
            fails: self.fails,
            text: statement_text(self.text.source.clone(), &narrowing),
            grammar: self.grammar,
            parameters: Parameters::of(&self.outline, &narrowing)?,
            hints: self.hints.clone(),
            search_bound: asked.up_to.filter(|_| self.fails),
            outline: Arc::clone(&self.outline),
        })
    }

    /// The same claim, with values for further parameters. One that is set already keeps its value.
    pub fn with_set(&self, values: &[(String, Int)]) -> Result<Question> {
        let mut asked = self.text.narrowing();
        asked.set.extend_from_slice(values);
        asked.up_to = asked.up_to.or(self.search_bound);
        self.with_narrowing(&asked)
    }

    /// Whether the length of some list depends on a parameter that is not set.
    pub fn has_open_lengths(&self) -> bool {
        !self.parameters.open_lengths.is_empty()
    }

    /// It is an error if a length is open.
    pub fn problem(&self) -> Result<Problem> {
        self.narrowed_to(&self.text.narrowing())
    }

    /// The problem at the lengths that these values of all the parameters give. The other parameters stay free.
    pub fn problem_at(&self, values: &[Int]) -> Result<Problem> {
        self.narrowed_to(
            &self
                .parameters
                .with_lengths_set(&self.text.narrowing(), values),
        )
    }

    /// The problem for all the lengths that are open, with each such list as a code.
    pub fn problem_with_codes(&self) -> Result<Problem> {
        let narrowing = self.text.narrowing();
        let statement = Statement::with_codes(&self.text.joined(), self.grammar, &narrowing)?;
        Ok(self.problem_of(statement, &narrowing))
    }

    fn narrowed_to(&self, narrowing: &Narrowing) -> Result<Problem> {
        let is_this_one =
            |read: &Read| Arc::ptr_eq(&read.outline, &self.outline) && read.narrowing == *narrowing;
        let read = match LAST_READ.take().filter(is_this_one) {
            Some(read) => read,
            None => Read {
                outline: Arc::clone(&self.outline),
                narrowing: narrowing.clone(),
                statement: Statement::new(&self.text.joined(), self.grammar, narrowing)?,
            },
        };
        let problem = self.problem_of(read.statement.clone(), narrowing);
        LAST_READ.set(Some(read));
        Ok(problem)
    }

    fn problem_of(&self, mut statement: Statement, narrowing: &Narrowing) -> Problem {
        // The search may use any form in its evidence. The certificate then gets the version that this needs.
        statement.scope.allow_new_forms();
        Problem {
            text: statement_text(self.text.source.clone(), narrowing),
            statement,
            hints: self.hints.clone(),
            search_bound: self.search_bound,
            lemmas: None,
        }
    }
}

fn statement_text(source: Vec<String>, narrowing: &Narrowing) -> StatementText {
    let set = narrowing
        .set
        .iter()
        .map(|(name, value)| (name.clone(), Number(*value)))
        .collect();
    StatementText {
        source,
        set,
        up_to: narrowing.up_to.map(Number),
    }
}
