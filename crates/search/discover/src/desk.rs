//! Turns a conjecture into a claim that can be pasted into the game file, and asks the search for its proof.

use crate::clock::Clock;
use crate::conjecture::{Conjecture, ForClause};
use mexcert_guessing::Table;
use mexcert_schedule::{Failure, Method, Options, Outcome, Settled, settle};
use mexcert_problem::{Narrowing, Problem};
use mexcert_notation::{GameFile, VALUE_WORDS, print};
use mexcheck::Verdict;
use mexcheck_language::arithmetic::Int;
use mexcheck::language::Expr;
use std::fmt;
use std::time::Duration;

pub struct Claim {
    /// One line, from `claim` on.
    pub text: String,
    /// What it states once it is in the game file.
    pub problem: Problem,
    pub standing: Standing,
}

pub enum Standing {
    Proved(Box<Settled>),
    /// It holds where no coordinate is larger, at each of these parameter values.
    Seen {
        up_to: Int,
        params: Option<String>,
    },
}

/// How hard the search tries for a proof. Its first rounds can be long ones, so there is a limit on time as well.
#[derive(Clone, Copy)]
pub(crate) struct Effort {
    pub rounds: u32,
    pub patience: Duration,
}

/// What a conjecture needs to become a claim.
pub(crate) struct Desk<'a> {
    pub file: &'a GameFile,
    /// Its statement names the variables.
    pub problem: &'a Problem,
    pub options: &'a Options<'a>,
    pub clock: Clock,
}

impl fmt::Display for Standing {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Standing::Seen { up_to, params } = self else {
            return f.write_str("proved");
        };
        write!(f, "not proved, only seen for coordinates up to {up_to}")?;
        params
            .iter()
            .try_for_each(|params| write!(f, " at {params}"))
    }
}

impl Desk<'_> {
    /// The claim's line, under a name that the file does not use, and its statement. It is read back from the file
    /// with the line added, so there is none if it could not be pasted.
    pub(crate) fn state(
        &self,
        name: &str,
        for_clause: &ForClause,
        conjecture: &Conjecture,
    ) -> Option<(String, Problem)> {
        let name = self.unused_name(&format!("{name}{}", for_clause.suffix))?;
        let (values, domain) = (
            self.clause("for", &for_clause.condition),
            self.clause("where", &conjecture.domain),
        );
        let line = format!(
            "claim {name}{values}: {}{domain}",
            self.print(&conjecture.body)
        );
        let problem = self.read_back(&line, &name, &Narrowing::default())?;
        Some((line, problem))
    }

    /// What the claim of this name states, once its line is added to the file.
    pub(crate) fn read_back(
        &self,
        line: &str,
        name: &str,
        narrowing: &Narrowing,
    ) -> Option<Problem> {
        let pasted = GameFile::parse(&format!("{}\n{line}\n", self.file.text())).ok()?;
        Problem::new(&pasted, name, narrowing).ok()
    }

    fn unused_name(&self, stem: &str) -> Option<String> {
        let mut names =
            std::iter::once(stem.to_string()).chain((2..).map(|number| format!("{stem}_{number}")));
        names.find(|name| self.file.claims().all(|taken| taken != name))
    }

    /// With a bare `P`, `N` or `grundy` for the current position.
    fn print(&self, expr: &Expr) -> String {
        let current = self.problem.coordinate_names().join(", ");
        let bare = |text: String, word: &str| text.replace(&format!("{word}({current})"), word);
        VALUE_WORDS
            .into_iter()
            .fold(print(expr, &self.problem.statement.scope), bare)
    }

    /// A condition that always holds needs none.
    fn clause(&self, keyword: &str, condition: &Expr) -> String {
        if *condition == Expr::truth(true) {
            String::new()
        } else {
            format!(" {keyword} {}", self.print(condition))
        }
    }

    /// The parameter values of these tables, such as `k = 1, 5, 9`, if the game has parameters.
    pub(crate) fn params<'t>(&self, tables: impl Iterator<Item = &'t Table>) -> Option<String> {
        let names = self.problem.param_names();
        let tuple = |items: Vec<String>| {
            if items.len() == 1 {
                items.concat()
            } else {
                format!("({})", items.join(", "))
            }
        };
        let values: Vec<_> = tables
            .map(|table| tuple(table.instance.params.iter().map(Int::to_string).collect()))
            .collect();
        (!names.is_empty()).then(|| {
            format!(
                "{} = {}",
                tuple(names.into_iter().map(String::from).collect()),
                values.join(", ")
            )
        })
    }

    /// The standing of what fits these tables and has no proof.
    pub(crate) fn seen<'t>(&self, tables: impl Iterator<Item = &'t Table> + Clone) -> Standing {
        let params = self
            .params(tables.clone())
            .filter(|_| self.problem.text.set.len() < self.problem.param_names().len());
        Standing::Seen {
            up_to: tables.map(|table| table.limit() - 1).min().unwrap_or(0),
            params,
        }
    }

    /// Asks the search for a proof. There is no claim if the search refutes it.
    pub(crate) fn submit(
        &self,
        (text, problem): (String, Problem),
        seen: Standing,
        Effort { rounds, patience }: Effort,
    ) -> Result<Option<Claim>, Failure> {
        // The tables have been looked at already, and another would only use up the rounds.
        let methods: Vec<Method> = self
            .options
            .methods
            .iter()
            .copied()
            .filter(|kind| *kind != Method::Table)
            .collect();
        let timeout = self.clock.for_one_proof().min(patience);
        if timeout.is_zero() {
            return Ok(Some(Claim {
                text,
                problem,
                standing: seen,
            }));
        }
        let standing = match settle(
            &problem,
            &Options {
                methods: &methods,
                rounds,
                timeout,
                ..*self.options
            },
        ) {
            Ok(Outcome::Settled(settled)) if settled.verified.verdict() == Verdict::Proved => {
                Standing::Proved(settled)
            }
            Ok(Outcome::Unknown(_)) => seen,
            Ok(Outcome::Settled(_)) | Err(Failure::Game(_) | Failure::CoversNothing) => {
                return Ok(None);
            }
            Err(internal) => return Err(internal),
        };
        Ok(Some(Claim {
            text,
            problem,
            standing,
        }))
    }
}
