//! Guesses from small positions which moves reach P, or reach a smaller Grundy value.
//!
//! The heap to play in comes from a **source**: a lemma which says that some index has a property, such as a member that
//! can be lowered to give a nim-sum any smaller value. The choices of the move are short terms in what it gives.

use super::fold::{Fold, Operation, as_entry, folds_in};
use super::fold_lemmas::Maker;
use super::replacement::{Change, Replacement, code_over};
use crate::derivation::{Advice, Instance};
use mexcert_positions::{ListRow, ShortLists};
use mexcert_problem::formulas::terms;
use mexcert_problem::scatter::Scatter;
use mexcert_problem::{Fuel, Stop, evaluator};
use mexcheck::evidence::invariant::{InvariantTrees, ValueFormula};
use mexcheck_language::arithmetic::{Binary, Int};
use mexcheck_language::code::{code, entry};
use mexcheck_language::evaluate::Evaluator;
use mexcheck_language::game::{Game, Move};
use mexcheck_language::meaning::entry_of_code;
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

/// The advice for the obligations `reply` and `reaches`.
pub struct WinningMove {
    pub advice: Advice,
    /// It stands for the value that is to be reached.
    pub smaller: Var,
}

struct Source {
    fold: Fold,
    kind: SourceKind,
    /// The index, or the list, that it gives.
    found: Var,
}

enum SourceKind {
    /// The member can be lowered to `lowered`, and then the nim-sum is the target.
    Lowers { target: Term, lowered: Var },
    /// The member is not 0.
    Nonzero,
    /// The member is the least or the greatest.
    Attained,
    /// It gives a list with no greater entries, whose sum is the target.
    Part { target: Term },
}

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

fn xor(a: Term, b: Term) -> Term {
    Term::binary(Binary::Xor, a, b)
}

/// One or more for each fold of the current position, in the formula and then in the measure.
fn sources(maker: &mut Maker, invariant: &InvariantTrees, smaller: Var) -> Vec<Source> {
    let game = &maker.statement.game;
    let formula = match &invariant.formula {
        ValueFormula::P(is_p) => is_p.as_part(),
        ValueFormula::Grundy(value) => value.as_part(),
    };
    let measure = invariant.measure.iter().map(Walk::as_part);
    let mut sources = Vec::new();
    for fold in folds_in(measure.chain([formula]), maker.scope) {
        let mut free = super::fold::free_vars(fold.term().as_part());
        free.retain(|var| !game.params.contains(var) && !game.coordinates.contains(var));
        if !free.is_empty() {
            continue;
        }
        let mut kinds = Vec::new();
        for target in targets(&fold, &invariant.formula, smaller) {
            let is_plain_sum = fold.reads_one_heap() && as_entry(&fold.member).is_some();
            match fold.operation {
                Operation::Xor => {
                    let lowered = maker.scope.fresh("v");
                    kinds.push(SourceKind::Lowers { target, lowered });
                }
                Operation::Sum if is_plain_sum && fold.low.as_number() == Some(1) => {
                    kinds.push(SourceKind::Part { target });
                }
                _ => {}
            }
        }
        kinds.push(match fold.operation {
            Operation::Min | Operation::Max => SourceKind::Attained,
            _ => SourceKind::Nonzero,
        });
        for kind in kinds {
            let found = maker.scope.fresh("j");
            sources.push(Source {
                fold: fold.clone(),
                kind,
                found,
            });
        }
    }
    sources
}

/// The values that a move may have to give the fold.
fn targets(fold: &Fold, formula: &ValueFormula, smaller: Var) -> Vec<Term> {
    let smaller = Term::var(smaller);
    let is_fold = |term: &Term| *term == fold.term();
    match formula {
        ValueFormula::Grundy(value) if is_fold(value) => vec![smaller],
        ValueFormula::Grundy(value) if fold.operation == Operation::Xor => {
            vec![xor(xor(fold.term(), value.clone()), smaller)]
        }
        ValueFormula::Grundy(value) => vec![fold.term() - value.clone() + smaller],
        ValueFormula::P(is_p) => {
            let mut targets = vec![Term::number(0), Term::number(1)];
            if let Some([a, b]) =
                super::as_equation(is_p).filter(|_| fold.operation == Operation::Xor)
            {
                targets.push(if is_fold(a) {
                    b.clone()
                } else {
                    xor(xor(fold.term(), a.clone()), b.clone())
                });
            }
            targets.dedup();
            targets
        }
    }
}

/// The terms that a choice of a number may be, simplest first.
fn numbers(game: &Game, invariant: &InvariantTrees, sources: &[Source], smaller: Var) -> Vec<Term> {
    let one = || Term::number(1);
    let mut first = Vec::new();
    let mut later = Term::numbers(&[0, 1, 2]);
    for source in sources {
        let index = Term::var(source.found);
        let heap = entry_of_code(Term::var(source.fold.list), index.clone());
        let member = source.fold.member_of(&Term::var(source.fold.list), &index);
        match &source.kind {
            SourceKind::Part { .. } => continue,
            SourceKind::Lowers { lowered, .. } => {
                let lowered = Term::var(*lowered);
                let taken = member - lowered.clone();
                first.extend([lowered.clone(), taken.clone()]);
                later.extend([
                    heap.clone() - taken,
                    one() - lowered.clone(),
                    lowered.clone() + one(),
                ]);
                later.extend([
                    heap.clone() - lowered.clone(),
                    index.clone() - lowered.clone(),
                ]);
                later.push(source.fold.high.clone() + one() - lowered);
            }
            _ => later.extend([member.clone(), heap.clone() - member]),
        }
        first.push(index.clone());
        later.extend([
            heap.clone(),
            heap - one(),
            index.clone() - one(),
            index + one(),
        ]);
    }
    let wanted = match &invariant.formula {
        ValueFormula::Grundy(value) => {
            later.extend([Term::var(smaller), value.clone() - Term::var(smaller)]);
            Some([value.clone(), Term::var(smaller)])
        }
        ValueFormula::P(is_p) => super::as_equation(is_p).map(|sides| sides.map(Term::clone)),
    };
    if let Some([now, then]) = wanted {
        later.extend([now.clone(), now.clone() - then.clone()]);
        let lists = game.coded_lists();
        for coordinate in &game.coordinates {
            if lists.iter().all(|(list, _)| list != coordinate) {
                let lowered = xor(xor(Term::var(*coordinate), now.clone()), then.clone());
                later.extend([lowered.clone(), Term::var(*coordinate) - lowered]);
            }
        }
    }
    later.extend(Term::vars(&game.params));
    let mut numbers = Vec::new();
    for term in [first, later].concat() {
        if !numbers.contains(&term) {
            numbers.push(term);
        }
    }
    numbers
}

/// The terms that a choice of a list may be.
fn lists(maker: &mut Maker, sources: &[Source], numbers: &[Term]) -> Vec<Term> {
    let mut lists = Vec::new();
    for Source { fold, kind, found } in sources {
        if let SourceKind::Part { .. } = kind {
            lists.push(Term::var(*found));
            continue;
        }
        let game = &maker.statement.game;
        let Some((_, length)) = game
            .coded_lists()
            .into_iter()
            .find(|(list, _)| *list == fold.list)
        else {
            continue;
        };
        let index = maker.scope.fresh("i");
        // Each heap may also lose what the member makes of it.
        let heap = entry_of_code(Term::var(fold.list), Term::var(index));
        let member = fold.member_of(&Term::var(fold.list), &Term::var(index));
        for part in terms([member.as_part()])
            .filter(|part| part.mentions(&[fold.list]) && part.mentions(&[index]))
        {
            lists.push(code_over(index, length, heap.clone() - part.clone()));
        }
        for entry in numbers {
            let change = Change {
                place: Term::var(*found),
                entry: entry.clone(),
            };
            let replacement = Replacement {
                length: length.clone(),
                index,
                value: index,
                changes: vec![change],
            };
            lists.push(replacement.applied_to(&Term::var(fold.list)));
        }
    }
    lists
}

impl Way<'_> {
    fn mentions(&self, var: Var) -> bool {
        self.choices.iter().any(|term| term.mentions(&[var]))
    }
}

impl Source {
    fn vars(&self) -> Vec<Var> {
        match self.kind {
            SourceKind::Lowers { lowered, .. } => vec![self.found, lowered],
            _ => vec![self.found],
        }
    }

    fn instance(&self, maker: &mut Maker) -> Instance {
        let (template, target) = match &self.kind {
            SourceKind::Lowers { target, .. } => ("lowers", Some(target)),
            SourceKind::Part { target } => ("part", Some(target)),
            SourceKind::Attained => ("attained", None),
            SourceKind::Nonzero if self.fold.operation == Operation::Exists => ("picked", None),
            SourceKind::Nonzero => ("nonzero", None),
        };
        let filling = maker.filling(&self.fold);
        if template == "nonzero" && self.fold.operation == Operation::Sum {
            // That is how a proof comes to know that the sum is not 0.
            maker.offer(&["at_least_each"], &filling);
        }
        let made = maker.make(template, &filling);
        let mut arguments = Term::vars(&made.context);
        arguments.extend([Term::var(self.fold.list), self.fold.high.clone()]);
        arguments.extend(target.cloned());
        Instance::OfLemma {
            name: made.name,
            arguments,
            witnesses: self.vars(),
        }
    }

    /// All that the lemma might give at the evaluator's position.
    fn answers(&self, evaluator: &mut Evaluator) -> Option<Vec<Vec<Int>>> {
        let Fold {
            low, high, list, ..
        } = &self.fold;
        let whole = evaluator.value(&self.fold.term()).ok()?;
        let indices = evaluator.value(low).ok()?..=evaluator.value(high).ok()?;
        let mut answers = Vec::new();
        if let SourceKind::Part { target } = &self.kind {
            let target = evaluator
                .value(target)
                .ok()
                .filter(|target| (0..=whole).contains(target))?;
            let list = evaluator.value(&Term::var(*list)).ok()?;
            let entries: Vec<Int> = indices.map(|index| entry(list, index)).collect();
            for start in 0..entries.len().max(1) {
                answers.push(vec![code(&part_with_sum(&entries, target, start))?]);
            }
            return Some(answers);
        }
        for index in indices {
            let member = self.fold.member_of(&Term::var(*list), &Term::number(index));
            let member = evaluator.value(&member).ok()?;
            match &self.kind {
                SourceKind::Lowers { target, .. } => {
                    let target = evaluator
                        .value(target)
                        .ok()
                        .filter(|target| *target < whole)?;
                    let lowered = member ^ whole ^ target;
                    answers.extend((0..member).contains(&lowered).then(|| vec![index, lowered]));
                }
                SourceKind::Attained => answers.extend((member == whole).then(|| vec![index])),
                _ => answers.extend((member != 0 && whole != 0).then(|| vec![index])),
            }
        }
        Some(answers)
    }
}

/// Keeps as much as the sum allows of each entry in turn, from this one round.
fn part_with_sum(entries: &[Int], mut sum: Int, start: usize) -> Vec<Int> {
    let mut part = entries.to_vec();
    for place in (start..entries.len()).chain(0..start.min(entries.len())) {
        part[place] = part[place].min(sum);
        sum -= part[place];
    }
    part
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
