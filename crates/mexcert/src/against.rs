//! Whether valid certificates prove a claim of a game file and, if not, how the nearest one differs.

mod by_values;

use crate::shape::Shape;
use by_values::ByValues;
use mexcert_report::set_off_remainders;
use mexcert_problem::Problem;
use mexcheck::certificate::Text;
use mexcheck::{Verdict, Verified};
use std::collections::{BTreeMap, HashMap};
use std::path::PathBuf;

/// The shape of each claim that needs a proof, by its name. The instances of a sweep share it.
pub struct Wanted<'a>(BTreeMap<&'a str, Shape>);

/// What is kept of a valid certificate. Its shape is compared at once, and dropped.
pub struct Stated {
    pub path: PathBuf,
    pub name: String,
    pub verdict: Verdict,
    /// It has its source only if a message may have to show how that differs.
    pub text: Text,
    pub narrowing: Option<String>,
    /// The wanted claims that it has to do with.
    bearings: Vec<(String, Bearing)>,
}

/// What a certificate is to a wanted claim, narrowing aside.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Bearing {
    Proves,
    Refutes,
    /// It has the claim's name and rules.
    OtherClaim,
    /// It has only the claim's name.
    OtherRules,
}

/// The valid certificates, arranged so that a question about one instance does not go through all of a sweep.
pub struct Evidence<'a> {
    certificates: &'a [Stated],
    by_claim: HashMap<(&'a str, Bearing), ByValues<'a>>,
}

impl<'a> Wanted<'a> {
    pub fn new(problems: impl Iterator<Item = &'a Problem>) -> Wanted<'a> {
        let mut shapes = BTreeMap::new();
        for Problem { statement, .. } in problems {
            let name = statement.claim.name.as_str();
            shapes.entry(name).or_insert_with(|| Shape::of(statement));
        }
        Wanted(shapes)
    }

    fn bearings(&self, verified: &Verified) -> Vec<(String, Bearing)> {
        let mut bearings = Vec::new();
        let Some(longest) = self.0.values().map(Shape::length).max() else {
            return bearings;
        };
        let own = Shape::cut_short(verified.statement(), longest);
        for (name, shape) in &self.0 {
            let bearing = match verified.verdict() {
                Verdict::Proved if own == *shape => Bearing::Proves,
                Verdict::Refuted if own == *shape => Bearing::Refutes,
                _ if verified.claim() != *name => continue,
                _ if own.has_rules_of(shape) => Bearing::OtherClaim,
                _ => Bearing::OtherRules,
            };
            bearings.push((name.to_string(), bearing));
        }
        bearings
    }
}

impl<'a> Evidence<'a> {
    pub fn new(certificates: &'a [Stated]) -> Evidence<'a> {
        let mut by_claim = HashMap::<_, ByValues>::new();
        for (index, stated) in certificates.iter().enumerate() {
            for (claim, bearing) in &stated.bearings {
                let known = by_claim.entry((claim.as_str(), *bearing)).or_default();
                known.insert(&stated.text, index);
            }
        }
        Evidence {
            certificates,
            by_claim,
        }
    }

    /// The first certificate that proves the claim, and is narrowed no further than the claim is.
    pub fn proof(&self, wanted: &Problem) -> Option<&'a Stated> {
        let indices = self.including(wanted, Bearing::Proves).into_iter();
        indices
            .map(|index| &self.certificates[index])
            .find(|stated| stated.reaches(&wanted.text))
    }

    /// Why none of the certificates proves the claim, going by the one that comes nearest.
    pub fn nearest(&self, wanted: &Problem) -> Option<String> {
        let describe =
            |index: usize, bearing| self.certificates[index].describe(bearing, &wanted.text);
        let closest = |bearing| {
            let known = self
                .by_claim
                .get(&(wanted.statement.claim.name.as_str(), bearing))?;
            Some(describe(known.closest(&wanted.text)?, bearing))
        };
        // A refutation at the wanted values settles the matter. One at other values says less than a narrower proof.
        if let Some(index) = self.including(wanted, Bearing::Refutes).first() {
            return Some(describe(*index, Bearing::Refutes));
        }
        if wanted.text.set.is_empty()
            && let Some(reason) = closest(Bearing::Refutes)
        {
            return Some(reason);
        }
        [
            Bearing::Proves,
            Bearing::Refutes,
            Bearing::OtherClaim,
            Bearing::OtherRules,
        ]
        .into_iter()
        .find_map(closest)
    }

    /// The certificates whose parameter values include the wanted ones, in order.
    fn including(&self, wanted: &Problem, bearing: Bearing) -> Vec<usize> {
        let known = self
            .by_claim
            .get(&(wanted.statement.claim.name.as_str(), bearing));
        known.map_or(Vec::new(), |known| known.including(&wanted.text))
    }
}

impl Stated {
    pub fn new(path: PathBuf, verified: &Verified, wanted: &Wanted) -> Stated {
        let bearings = wanted.bearings(verified);
        let mut text = verified.certificate().statement.clone();
        let differs = |bearing| matches!(bearing, Bearing::OtherClaim | Bearing::OtherRules);
        if !bearings.iter().any(|(_, bearing)| differs(*bearing)) {
            text.source = Vec::new();
        }
        Stated {
            path,
            name: verified.claim().into(),
            verdict: verified.verdict(),
            text,
            narrowing: verified.narrowing(),
            bearings,
        }
    }

    /// Whether its bound on the coordinates, if any, is at least the wanted one.
    fn reaches(&self, wanted: &Text) -> bool {
        self.text
            .up_to
            .is_none_or(|own| wanted.up_to.is_some_and(|bound| bound.0 <= own.0))
    }

    /// How it falls short of a claim that it does not prove.
    fn describe(&self, bearing: Bearing, wanted: &Text) -> String {
        let narrowing = self
            .narrowing
            .as_ref()
            .map_or(String::new(), |narrowing| format!(" for {narrowing}"));
        let in_rules = || differing_lines(&self.text, wanted, |line| !is_claim(line));
        let in_claim = || differing_lines(&self.text, wanted, is_claim);
        let what = match bearing {
            Bearing::OtherRules => format!(
                "is about other rules{}",
                in_rules().unwrap_or(": their order differs".into())
            ),
            Bearing::OtherClaim => format!(
                "is about another claim{}",
                in_claim().or_else(in_rules).unwrap_or_default()
            ),
            Bearing::Refutes => format!("refutes it{narrowing}"),
            Bearing::Proves => format!("proves a narrower claim, only{narrowing}"),
        };
        format!("{} {what}", self.path.display())
    }
}

fn is_claim(line: &str) -> bool {
    line.starts_with("claim ")
}

/// The first of the compared lines that each has and the other lacks.
fn differing_lines(
    certificate: &Text,
    file: &Text,
    is_compared: fn(&str) -> bool,
) -> Option<String> {
    let only_in = |one: &Text, other: &Text| {
        let line = one
            .source
            .iter()
            .find(|line| is_compared(line) && !other.source.contains(line));
        line.map_or("no such line".into(), |line| {
            format!("`{}`", set_off_remainders(line))
        })
    };
    let (theirs, ours) = (only_in(certificate, file), only_in(file, certificate));
    (theirs != ours).then(|| format!(": it has {theirs} where the file has {ours}"))
}
