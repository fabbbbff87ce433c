//! Guesses from small positions which moves reach P, or reach a smaller Grundy value.

use super::choices::{lists, numbers};
use super::source::{Source, sources};
use crate::derivation::Advice;
use crate::lemma::{Maker, WinningMove};
use mexcert_positions::{ListRow, ShortLists};
use mexcert_problem::scatter::Scatter;
use mexcert_problem::{Fuel, Stop, evaluator};
use mexcheck::evidence::invariant::{InvariantTrees, ValueFormula};
use mexcheck_language::arithmetic::Int;
use mexcheck_language::evaluate::Evaluator;
use mexcheck_language::game::{Game, Move};
use mexcheck_language::tree::{Condition, Range, Term, Values, Var};
use mexcheck_language::walk::Walk;

/// A winning move has at most so many cases.
const MAX_CASES: usize = 5;
/// Of the ways to win at one position, so many are tried at the others.
const MAX_WAYS: usize = 60;
/// Each position is used with so many draws of what the sources give.
const DRAWS: usize = 2;
/// The steps of evaluation for the whole guess.
const WORK: u64 = 150_000_000;

/// A position that needs a winning move, with values for `smaller` and for the variables of the sources.
struct Sample<'t> {
    row: &'t ListRow,
    values: Vec<Int>,
}

/// A move, and a term for each of its choices.
#[derive(Clone)]
struct Way<'g> {
    played: &'g Move,
    choices: Vec<Term>,
}

struct Search<'s> {
    game: &'s Game,
    invariant: &'s InvariantTrees,
    /// `smaller`, and then the variables of the sources.
    vars: Vec<Var>,
    numbers: Vec<Term>,
    lists: Vec<Term>,
    evaluator: Evaluator<'s>,
}

/// There is none if no few cases serve all the small positions.
pub fn guess(
    maker: &mut Maker,
    invariant: &InvariantTrees,
    table: &ShortLists,
    fuel: &mut Fuel,
) -> Result<Option<WinningMove>, Stop> {
    let game = &maker.statement.game;
    let smaller = maker.scope.fresh("smaller");
    let sources = sources(maker, invariant, smaller);
    let budget = fuel.budget(WORK);
    let mut search = Search {
        game,
        invariant,
        vars: [smaller]
            .into_iter()
            .chain(sources.iter().flat_map(Source::vars))
            .collect(),
        numbers: numbers(game, invariant, &sources, smaller),
        lists: Vec::new(),
        evaluator: evaluator(game, &[], &budget),
    };
    search.lists = lists(maker, &sources, &search.numbers);
    let samples = search.samples(table, &sources);
    let ways = search.cover(&samples);
    fuel.burn(10 * budget.spent().min(WORK))?;
    let Some(ways) = ways else {
        return Ok(None);
    };

    let mut advice = Advice::default();
    for Way { played, choices } in ways {
        advice
            .ways
            .push(played.choices().into_iter().zip(choices).collect());
    }
    for source in &sources {
        if advice
            .ways
            .iter()
            .flatten()
            .any(|(_, term)| term.mentions(&source.vars()))
        {
            advice.instances.push(source.instance(maker));
        }
    }
    Ok(Some(WinningMove { advice, smaller }))
}

impl Way<'_> {
    fn mentions(&self, var: Var) -> bool {
        self.choices.iter().any(|term| term.mentions(&[var]))
    }
}

impl<'s> Search<'s> {
    fn go_to(&mut self, sample: &Sample) {
        self.evaluator
            .set_all(&self.game.params, &sample.row.params);
        self.evaluator
            .set_all(&self.game.coordinates, &sample.row.at);
        self.evaluator.set_all(&self.vars, &sample.values);
    }

    fn holds(&mut self, condition: &Condition) -> bool {
        self.evaluator.holds(condition).unwrap_or(false)
    }

    fn samples<'t>(&mut self, table: &'t ShortLists, sources: &[Source]) -> Vec<Sample<'t>> {
        let mut scatter = Scatter::new();
        let mut samples = Vec::new();
        for row in table.rows.iter().filter(|row| !row.followers.is_empty()) {
            for _ in 0..DRAWS {
                let mut sample = Sample {
                    row,
                    values: vec![0],
                };
                self.go_to(&sample);
                let Some(smaller) = self.value_to_reach(&mut scatter) else {
                    break;
                };
                sample.values[0] = smaller;
                self.go_to(&sample);
                for source in sources {
                    // Where its lemma says nothing, a source gives no index of the list.
                    let nothing = vec![-1; source.vars().len()];
                    let answers = source.answers(&mut self.evaluator).unwrap_or_default();
                    let drawn = answers.get(scatter.below(answers.len().max(1)));
                    sample.values.extend(drawn.unwrap_or(&nothing));
                }
                samples.push(sample);
            }
        }
        samples
    }

    /// There is none if the current position needs no winning move.
    fn value_to_reach(&mut self, scatter: &mut Scatter) -> Option<Int> {
        let invariant = self.invariant;
        if !self.holds(&invariant.region) {
            return None;
        }
        match &invariant.formula {
            ValueFormula::P(is_p) => (!self.holds(is_p)).then_some(0),
            ValueFormula::Grundy(value) => {
                let value = u16::try_from(self.evaluator.value(value).ok()?).ok()?;
                (value > 0).then(|| scatter.below(value.into()) as Int)
            }
        }
    }

    /// Each step takes, of the ways that win at the largest sample left, the one that wins at the most.
    fn cover(&mut self, samples: &[Sample]) -> Option<Vec<Way<'s>>> {
        let mut chosen = Vec::new();
        let mut left: Vec<&Sample> = samples.iter().collect();
        while let Some(last) = left.last() {
            if chosen.len() == MAX_CASES {
                return None;
            }
            let mut best: Option<(Way, Vec<&Sample>)> = None;
            for way in self.ways_at(last) {
                let lost = self.not_won(&way, &left);
                if best
                    .as_ref()
                    .is_none_or(|(_, fewest)| lost.len() < fewest.len())
                {
                    let is_enough = lost.is_empty();
                    best = Some((way, lost));
                    if is_enough {
                        break;
                    }
                }
            }
            let (way, lost) = best?;
            chosen.push(way);
            left = lost;
        }
        Some(self.simplified(chosen, samples))
    }

    /// A way that wins at the most samples often does so by chance. Each gives way to the simplest that does its share.
    fn simplified(&mut self, mut ways: Vec<Way<'s>>, samples: &[Sample]) -> Vec<Way<'s>> {
        for place in (0..ways.len()).rev() {
            let old = ways.remove(place);
            let mut share: Vec<&Sample> = samples.iter().collect();
            for other in &ways {
                share = self.not_won(other, &share);
            }
            let Some(last) = share.last() else {
                continue;
            };
            let mut unused = self.vars.clone();
            unused.retain(|var| !ways.iter().any(|other| other.mentions(*var)));
            let mut candidates = self.ways_at(last);
            candidates.push(old);
            candidates.sort_by_key(|way| {
                let new_vars = unused.iter().filter(|var| way.mentions(**var)).count();
                (new_vars, way.choices.iter().map(Term::size).sum::<u64>())
            });
            let simplest = candidates
                .into_iter()
                .find(|way| share.iter().all(|sample| self.wins(way, sample)));
            ways.splice(place..place, simplest);
        }
        ways
    }

    fn not_won<'a, 't>(&mut self, way: &Way, samples: &[&'a Sample<'t>]) -> Vec<&'a Sample<'t>> {
        samples
            .iter()
            .copied()
            .filter(|sample| !self.wins(way, sample))
            .collect()
    }

    fn ways_at(&mut self, sample: &Sample) -> Vec<Way<'s>> {
        let mut ways = Vec::new();
        for played in &self.game.moves {
            let way = Way {
                played,
                choices: Vec::new(),
            };
            self.add_ways(way, sample, &mut ways);
        }
        ways
    }

    /// Adds the ways to complete the choices that win at the sample.
    fn add_ways(&mut self, way: Way<'s>, sample: &Sample, ways: &mut Vec<Way<'s>>) {
        let Some(range) = way.played.ranges.get(way.choices.len()) else {
            if self.wins(&way, sample) {
                ways.push(way);
            }
            return;
        };
        let limit = ways.len() + MAX_WAYS / (1 + 3 * way.choices.len());
        for term in self.terms_for(range, &way) {
            let mut longer = way.clone();
            longer.choices.push(term);
            if ways.len() < limit && self.choose(&longer, sample) {
                self.add_ways(longer, sample, ways);
            }
        }
    }

    fn terms_for(&self, range: &Range, way: &Way) -> Vec<Term> {
        let earlier = &way.played.choices()[..way.choices.len()];
        let own = range
            .terms()
            .into_iter()
            .map(|term| term.substitute(earlier, &way.choices));
        match range.values {
            Values::From(_) => self.lists.clone(),
            Values::Among(_) => own.collect(),
            Values::Between(..) => self.numbers.iter().cloned().chain(own).collect(),
        }
    }

    /// Makes the choices so far, and says whether each is in its range.
    fn choose(&mut self, way: &Way, sample: &Sample) -> bool {
        self.go_to(sample);
        for (range, term) in way.played.ranges.iter().zip(&way.choices) {
            let Ok(value) = self.evaluator.value(term) else {
                return false;
            };
            if !self.holds(&range.contains(&Term::number(value))) {
                return false;
            }
            self.evaluator.set(range.var, value);
        }
        true
    }

    fn wins(&mut self, way: &Way, sample: &Sample) -> bool {
        self.choose(way, sample) && self.value_after(way.played) == Some(sample.values[0])
    }

    /// The value of the follower, if the move is legal. An outcome counts as 0 for P.
    fn value_after(&mut self, played: &Move) -> Option<Int> {
        let (game, invariant) = (self.game, self.invariant);
        self.holds(&played.condition).then_some(())?;
        let mut parts = Vec::new();
        for part in &played.parts {
            parts.push(self.evaluator.tuple(part).ok()?);
        }
        let mut sum = 0;
        for part in parts {
            self.evaluator
                .satisfies(&game.coordinates, &part, &game.position)
                .ok()?
                .then_some(())?;
            sum ^= match &invariant.formula {
                ValueFormula::P(is_p) => Int::from(!self.holds(is_p)),
                ValueFormula::Grundy(value) => self.evaluator.value(value).ok()?,
            };
        }
        Some(sum)
    }
}
