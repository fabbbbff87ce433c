//! A game with one claim and a narrowing, as the tests hold it, and its text.

use crate::term::Term::{Form, Name, Number};
use crate::term::{Int, RECURSIVE, Term, tuple};
use std::fmt;

/// With lists, these forms put a statement in the second grammar.
const SECOND_GRAMMAR: [&str; 13] = [
    "r",
    "mex",
    "mex_of",
    "mex_where",
    "least",
    "from",
    "Xor",
    "Min",
    "Max",
    "digit",
    "valuation",
    "fib",
    "floor_sqrt",
];

#[derive(Clone, Default)]
pub struct Puzzle {
    /// Each with its `where`.
    pub params: Vec<(char, Term)>,
    /// Each as a call with its arguments, and its body.
    pub lets: Vec<(Term, Term)>,
    pub coordinates: Vec<char>,
    /// The length of each coordinate that is a list.
    pub lengths: Vec<(char, Term)>,
    pub position: Term,
    /// The digits, from place 0. If there are any, the one coordinate is `n`.
    pub octal: Vec<Int>,
    pub moves: Vec<Move>,
    pub misere: bool,
    /// The claim's `for`.
    pub admits: Term,
    pub fails: bool,
    pub body: Term,
    /// The claim's `where`.
    pub domain: Term,
    /// The two ends, or none.
    pub by_move: Vec<Vec<Term>>,
    pub measure: Option<Term>,
    /// The lines of a `proof` for the claim.
    pub proof: Vec<String>,
    pub set: Vec<(char, Int)>,
    pub up_to: Option<Int>,
    /// The search has so many more rounds, for a method that starts late.
    pub more_rounds: u32,
    /// The one method that is likely to give the evidence that the puzzle is made for.
    pub method: Option<&'static str>,
    /// How often the search may read its clock, which it does at least once in a millisecond or so of work.
    pub patience: Option<u64>,
}

#[derive(Clone)]
pub struct Move {
    pub parts: Vec<Vec<Term>>,
    pub ranges: Vec<Term>,
    pub condition: Term,
}

impl Move {
    pub fn new(to: Vec<Term>, ranges: Vec<Term>, condition: Term) -> Move {
        Move {
            parts: vec![to],
            ranges,
            condition,
        }
    }
}

fn clause(keyword: &str, condition: &Term) -> String {
    if *condition == Term::default() {
        String::new()
    } else {
        format!(" {keyword} {}", condition.text())
    }
}

impl Puzzle {
    /// The terms of the rules and the claim, without those of the parameters and `let`s.
    pub fn terms(&mut self) -> Vec<&mut Term> {
        let mut terms = vec![
            &mut self.position,
            &mut self.admits,
            &mut self.body,
            &mut self.domain,
        ];
        terms.extend(self.by_move.iter_mut().flatten());
        for Move {
            parts,
            ranges,
            condition,
        } in &mut self.moves
        {
            terms.extend(parts.iter_mut().flatten().chain(ranges).chain([condition]));
        }
        terms
    }

    /// Without the hints, and the parameters and `let`s that nothing mentions: what a certificate states.
    pub fn stated(&self) -> Puzzle {
        let mut stated = Puzzle {
            measure: None,
            proof: vec![],
            ..self.clone()
        };
        let mut used: Vec<Term> = stated
            .terms()
            .into_iter()
            .map(|term| term.clone())
            .collect();
        used.extend(self.lengths.iter().map(|(_, length)| length.clone()));
        // The functions of a group call one another, so a use of the first is one of all.
        if used.iter().any(|term| term.mentions('r')) {
            used.push(term!("(s)"));
        }
        let mut keep = |name: char, body: &Term| {
            let is_used = used.iter().any(|term| term.mentions(name));
            used.extend(is_used.then(|| body.clone()));
            is_used
        };
        stated.lets = self
            .lets
            .iter()
            .rev()
            .filter(|(call, body)| keep(name(call), body))
            .cloned()
            .collect();
        stated.params = self
            .params
            .iter()
            .rev()
            .filter(|(name, condition)| keep(*name, condition))
            .cloned()
            .collect();
        stated.lets.reverse();
        stated.params.reverse();
        stated
            .set
            .retain(|(name, _)| stated.params.iter().any(|(other, _)| other == name));
        stated.up_to = self.up_to.filter(|_| !self.fails);
        stated
    }

    /// The term with each call replaced by the body of its `let`, unless that is recursive.
    pub fn written_out(&self, term: &Term) -> Term {
        term.map(&mut |term| {
            let Some((call, body)) = self
                .lets
                .iter()
                .find(|(call, _)| call.head() == term.head() && !RECURSIVE.contains(&call.head()))
            else {
                return term;
            };
            self.written_out(body).map(&mut |inner| match call
                .parts()
                .iter()
                .position(|name| *name == inner)
            {
                Some(index) => term.parts()[index].clone(),
                None => inner,
            })
        })
    }

    /// Whether the claim ranges over positions, and is not only about those that it names.
    pub fn has_free_coordinates(&self) -> bool {
        let [body, domain] = [&self.body, &self.domain].map(|term| self.written_out(term));
        // The second grammar goes by the text, even where a `let` drops its argument.
        let is_in_text = |name: &char| self.body.mentions(*name) || self.domain.mentions(*name);
        if self.coordinates.iter().any(is_in_text) && self.is_in_second_grammar() {
            return true;
        }
        let is_named = |name: &char| body.mentions(*name) || domain.mentions(*name);
        body.has(&Term::is_bare)
            || self.coordinates.iter().any(is_named)
            || !self.by_move.is_empty()
    }

    fn is_in_second_grammar(&self) -> bool {
        let is_new = |term: &Term| term.is_list() || SECOND_GRAMMAR.contains(&term.head());
        let mut stated = self.stated();
        let is_in_a_let = stated.lets.iter().any(|(_, body)| body.has(&is_new));
        is_in_a_let
            || !self.lengths.is_empty()
            || stated.terms().iter().any(|term| term.has(&is_new))
    }

    /// Whether the `where` of `position` calls a recursive function, of which interval arithmetic knows nothing.
    pub fn has_recursive_positions(&self) -> bool {
        self.position.has(&|term| RECURSIVE.contains(&term.head()))
    }

    pub fn length(&self, name: char) -> Option<&Term> {
        let found = self.lengths.iter().find(|(other, _)| *other == name);
        found.map(|(_, length)| length)
    }

    pub fn has_sums(&self) -> bool {
        self.moves.iter().any(|rule| rule.parts.len() > 1)
            || self.octal.iter().any(|digit| *digit >= 4)
    }

    pub fn lines(&self) -> Vec<String> {
        let mut lines = vec!["game random".to_string()];
        lines.extend(
            self.params
                .iter()
                .map(|(name, condition)| format!("param {name}{}", clause("where", condition))),
        );
        lines.extend(self.lets.iter().map(|(call, body)| {
            let word = if RECURSIVE.contains(&call.head()) {
                "let rec"
            } else {
                "let"
            };
            format!("{word} {} = {}", call.text(), body.text())
        }));
        let coordinate = |name: &char| match self.length(*name) {
            Some(length) => format!("{name}[1..{}]", length.text()),
            None => name.to_string(),
        };
        let coordinates: Vec<_> = self.coordinates.iter().map(coordinate).collect();
        lines.push(match &self.octal[..] {
            [first, rest @ ..] => format!(
                "octal {first}.{}",
                rest.iter().map(Int::to_string).collect::<String>()
            ),
            [] => format!(
                "position ({}){}",
                coordinates.join(", "),
                clause("where", &self.position)
            ),
        });
        for Move {
            parts,
            ranges,
            condition,
        } in &self.moves
        {
            let parts: Vec<_> = parts.iter().map(|part| tuple(part)).collect();
            let ranges: Vec<_> = ranges.iter().map(Term::text).collect();
            let word = if ranges.is_empty() { "" } else { " for " };
            lines.push(format!(
                "move {}{word}{}{}",
                parts.join(" + "),
                ranges.join(", "),
                clause("where", condition)
            ));
        }
        lines.extend(self.misere.then(|| "play misere".into()));
        let mut claim = format!(
            "claim c{}: {}",
            clause("for", &self.admits),
            if self.fails { "fails " } else { "" }
        );
        claim += &(self.body.text() + &clause("where", &self.domain));
        if let [from, to] = &self.by_move[..] {
            claim += &format!(" by move {} -> {}", tuple(from), tuple(to));
        }
        lines.push(claim);
        lines.extend(
            self.measure
                .iter()
                .map(|measure| format!("measure {}", measure.text())),
        );
        if !self.proof.is_empty() {
            lines.push("proof c".into());
            lines.extend(self.proof.iter().cloned());
        }
        lines
    }

    pub fn current(&self) -> Vec<Term> {
        self.coordinates.iter().copied().map(Name).collect()
    }
}

fn name(call: &Term) -> char {
    call.head().parse().unwrap()
}

/// The bound that a condition plainly sets on a name, or on each entry of a list, before it evaluates anything that could be undefined.
pub fn bound(condition: &Term, name: char) -> Option<Int> {
    let is_plain = |part: &Term| match (part.head(), part.parts()) {
        ("sum_of", [Name(_)]) => true,
        _ => !matches!(part, Form(..)),
    };
    let is_simple = |term: &&Term| term.parts().iter().all(is_plain);
    match (condition.head(), condition.parts()) {
        ("and", parts) => parts
            .iter()
            .take_while(is_simple)
            .find_map(|part| bound(part, name)),
        ("<=" | "=", [Name(other), Number(most)]) if *other == name => Some(*most),
        ("<=", [total, Number(most)]) if *total == term!("(sum_of {name})") => Some(*most),
        _ => None,
    }
}

/// The game file, and the flags that narrow it.
impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}\n#", self.lines().join("\n"))?;
        self.set
            .iter()
            .try_for_each(|(name, value)| write!(f, " --set {name}={value}"))?;
        self.up_to
            .iter()
            .try_for_each(|bound| write!(f, " --up-to {bound}"))
    }
}
