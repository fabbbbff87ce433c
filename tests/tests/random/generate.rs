//! Random puzzles: wild games with wild claims, and games with claims that are true by a theorem or by the data.

use crate::dice::{Dice, Vocabulary};
use crate::judge::boxed;
use crate::naive::Naive;
use crate::puzzle::{Move, Puzzle};
use crate::term::Term::{Name, Number};
use crate::term::{Int, Term, spaced};
use crate::{arguments, identities, list_games, theorems, vary};
use Maker::{FromHeap, Whole, WithSize};

/// The largest bound of a finite claim, by the number of coordinates.
pub const BOUNDS: [Int; 6] = [0, 20, 6, 3, 2, 1];

/// A kind of puzzle.
struct Family {
    name: &'static str,
    /// How often it is picked, against the others. The shares bring each kind of evidence to one game in a hundred or more.
    share: usize,
    /// Enough for most of its puzzles that are ever settled.
    patience: u64,
    make: Maker,
}

enum Maker {
    Whole(fn(&mut Dice) -> Puzzle),
    /// It adds moves and a claim to one heap.
    FromHeap(fn(&mut Dice, &mut Puzzle)),
    /// The same, with a size for the moves.
    WithSize(fn(&mut Dice, &mut Puzzle, &Term)),
}

const fn family(name: &'static str, share: usize, patience: u64, make: Maker) -> Family {
    Family {
        name,
        share,
        patience,
        make,
    }
}

const FAMILIES: [Family; 22] = [
    family("wild", 40, 25, Whole(wild)),
    family("wild, on lists", 32, 25, Whole(list_games::wild)),
    family("periodic", 8, 400, Whole(periodic)),
    family("long heap", 5, 1_000_000, Whole(long_heap)),
    family("theorems", 20, 150, Whole(theorems::any)),
    family("lists", 12, 500, Whole(list_games::theorem)),
    family("identities", 20, 100, Whole(identities::any)),
    family(
        "move",
        5,
        100,
        FromHeap(|dice, puzzle| theorems::too_many_p(dice, puzzle, &Name('k'))),
    ),
    family("exception", 16, 100, FromHeap(theorems::exception)),
    family("bound", 3, 500, WithSize(arguments::bound)),
    family("recurrence", 3, 1500, WithSize(arguments::recurrence)),
    family("named", 2, 250, WithSize(arguments::named_position)),
    family("recursion", 7, 500, WithSize(arguments::recursion)),
    family("digits", 11, 250, FromHeap(arguments::digits)),
    family("root", 6, 250, FromHeap(arguments::root)),
    family("wide", 5, 250, FromHeap(arguments::wide)),
    family("images", 4, 250, FromHeap(arguments::images)),
    family("small values", 5, 500, FromHeap(arguments::small_values)),
    family("first heaps", 5, 250, FromHeap(arguments::first_heaps)),
    family("golden", 5, 300, FromHeap(arguments::golden)),
    family("function", 8, 250, FromHeap(arguments::hinted_function)),
    family(
        "counterexample",
        6,
        250,
        FromHeap(arguments::hinted_counterexample),
    ),
];

/// A puzzle, and where it is from.
pub fn puzzle(dice: &mut Dice) -> (Puzzle, String) {
    let shares = FAMILIES
        .iter()
        .flat_map(|family| vec![family; family.share]);
    let family = dice.pick(&shares.collect::<Vec<_>>());
    let (mut puzzle, size) = theorems::with_a_size(dice);
    match family.make {
        Whole(make) => puzzle = make(dice),
        FromHeap(make) => make(dice, &mut puzzle),
        WithSize(make) => make(dice, &mut puzzle, &size),
    }
    puzzle.patience = Some(family.patience);
    narrow(dice, &mut puzzle);
    if dice.percent(80) {
        return (puzzle, family.name.into());
    }
    (
        vary::slightly(dice, &puzzle),
        format!("{}, changed", family.name),
    )
}

/// A subtraction game, up to a heap from which the search writes a large table or a Grundy table.
fn long_heap(dice: &mut Dice) -> Puzzle {
    loop {
        let mut puzzle = periodic(dice);
        let has_grundy = puzzle.body.has(&|term| term.head() == "grundy");
        if !puzzle.has_sums() && puzzle.domain.head() != "and" {
            puzzle.up_to = Some(if has_grundy { 50_100 } else { 5100 });
            (puzzle.method, puzzle.more_rounds) = (Some("table"), 3);
            return puzzle;
        }
    }
}

/// A claim about P and N at more positions than the search lists one by one.
pub fn large(dice: &mut Dice) -> Puzzle {
    loop {
        let is_wild = dice.percent(60);
        let mut puzzle = if is_wild {
            wild(dice)
        } else {
            theorems::any(dice)
        };
        let has_grundy = puzzle.body.has(&|term| term.head() == "grundy");
        let side = match puzzle.coordinates.len() {
            _ if puzzle.has_sums() || has_grundy || puzzle.fails => continue,
            1 => continue,
            2 => 72,
            _ => 17,
        };
        puzzle.set = puzzle
            .params
            .iter()
            .map(|(name, _)| (*name, dice.between(1, 3)))
            .collect();
        (puzzle.admits, puzzle.up_to) = (Term::default(), Some(side));
        if is_wild {
            // Every position needs its outcome, and some far ones are compared with the naive solver's, but for one.
            let mut naive = Naive::new(
                &puzzle,
                &puzzle
                    .set
                    .iter()
                    .map(|(_, value)| *value)
                    .collect::<Vec<_>>(),
            );
            let (far, wrong) = (side - 3, dice.below(30));
            let facts = boxed(&[3, 3])
                .into_iter()
                .enumerate()
                .filter_map(|(index, offsets)| {
                    let at: Vec<_> = (0..puzzle.coordinates.len())
                        .map(|i| far + offsets[i % 2])
                        .collect();
                    let here = puzzle
                        .coordinates
                        .iter()
                        .zip(&at)
                        .map(|(name, value)| term!("(= {name} {value})"));
                    let word = if naive.is_p(&at).ok()? != (index == wrong) {
                        "P"
                    } else {
                        "N"
                    };
                    Some(term!("(implies (and {}) {word})", spaced(here)))
                });
            let facts = and(facts.collect(), &Term::default());
            (puzzle.body, puzzle.domain) = (
                term!("(and (or P N) (or (< x {far}) {facts}))"),
                Term::default(),
            );
        }
        return puzzle;
    }
}

fn narrow(dice: &mut Dice, puzzle: &mut Puzzle) {
    let has_lists = !puzzle.lengths.is_empty();
    for (name, _) in puzzle.params.clone() {
        match dice.below(if has_lists { 6 } else { 4 }) {
            0 if has_lists => puzzle.set.push((name, dice.between(0, 3))),
            0 => puzzle.set.push((name, dice.between(1, 4))),
            1 => {
                puzzle.admits = and(
                    vec![term!("(<= {name} {})", dice.between(1, 3))],
                    &puzzle.admits,
                )
            }
            _ => {}
        }
    }
    // A puzzle that is made for one method is of little use once a table can settle it.
    let percent = if puzzle.method.is_some() { 3 } else { 10 };
    if puzzle.up_to.is_none() && dice.percent(percent) {
        let most = if has_lists {
            2
        } else {
            BOUNDS[puzzle.coordinates.len()]
        };
        puzzle.up_to = Some(dice.between(0, most));
    }
    puzzle.fails |= dice.percent(percent);
}

/// The conditions, and then another.
pub fn and(mut conditions: Vec<Term>, last: &Term) -> Term {
    conditions.extend(
        if last.head() == "and" {
            last.parts()
        } else {
            std::slice::from_ref(last)
        }
        .iter()
        .cloned(),
    );
    Term::Form("and".into(), conditions)
}

fn bounded(puzzle: &mut Puzzle, side: Int) {
    puzzle.domain = and(
        puzzle
            .coordinates
            .iter()
            .map(|name| term!("(<= {name} {side})"))
            .collect(),
        &puzzle.domain,
    );
}

fn wild(dice: &mut Dice) -> Puzzle {
    let mut puzzle = Puzzle::default();
    let mut words = Vocabulary {
        linear: dice.percent(50),
        risky: dice.percent(20),
        second: dice.percent(50),
        ..Vocabulary::default()
    };
    for name in ['k', 'm'].into_iter().take(dice.pick(&[0, 0, 0, 1, 1, 2])) {
        let lower = dice.pick(
            &[
                words.names.iter().copied().map(Name).collect(),
                vec![Number(1)],
            ]
            .concat(),
        );
        puzzle.params.push((
            name,
            if dice.percent(50) {
                term!("(>= {name} {lower})")
            } else {
                Term::default()
            },
        ));
        words.names.push(name);
    }
    if dice.percent(30) {
        (puzzle.lets, words.lets) = (dice.lets(&words), true);
    }
    if !puzzle.params.is_empty() && dice.percent(30) {
        puzzle.admits = dice.condition(&words, 0);
    }
    if words.second && dice.percent(55) {
        puzzle.lets.extend(dice.recursive(&words));
        words.recursion = true;
    }
    puzzle.coordinates = ['x', 'y', 'z'][..dice.pick(&[1, 1, 2, 2, 3])].to_vec();
    let (constants, words) = (words.clone(), words.with(&puzzle.coordinates));
    if dice.percent(25) {
        puzzle.position = term!(
            "(or {} (<= x {}))",
            dice.condition(&words, 0),
            dice.between(0, 2)
        );
    }
    puzzle.moves = dice.several(0, 3, |dice| wild_move(dice, &puzzle, &words));
    puzzle.moves.push(wild_move(dice, &puzzle, &words));
    puzzle.misere = !puzzle.has_sums() && dice.percent(25);
    wild_claim(dice, &mut puzzle, &constants);
    puzzle
}

/// Nearly all moves lower the sum of the coordinates. The others can make cycles, or play that never ends.
fn wild_move(dice: &mut Dice, puzzle: &Puzzle, words: &Vocabulary) -> Move {
    let (from, index) = (puzzle.current(), dice.below(puzzle.coordinates.len()));
    let (mut to, x, mut words) = (from.clone(), &from[index], words.clone());
    let mut ranges = Vec::new();
    for name in ['u', 'v'].into_iter().take(dice.pick(&[0, 1, 1, 1, 2])) {
        ranges.push(if dice.percent(40) {
            term!("(<=<= 1 {name} {x})")
        } else {
            dice.range(name, &words)
        });
        words.names.push(name);
    }
    to[index] = match (dice.below(10), ranges.last()) {
        (0..6, Some(range)) => term!("(- {x} {})", range.choice()),
        (0..7, _) => term!("(- {x} {})", dice.between(1, 3)),
        _ => dice.term(&words, 2),
    };
    if dice.percent(25) {
        let other = dice.below(to.len());
        to[other] = term!(
            "({} {} {})",
            dice.pick(&["+", "-", "min"]),
            to[other],
            dice.term(&words, 0)
        );
    }
    let mut parts = vec![to];
    if dice.percent(8) {
        parts.push(
            from.iter()
                .map(|x| term!("(div {x} {})", dice.between(2, 3)))
                .collect(),
        );
    }
    let total = |terms: &[Term]| {
        terms[1..]
            .iter()
            .fold(terms[0].clone(), |sum, term| term!("(+ {sum} {term})"))
    };
    let mut conditions = dice.several(0, 1, |dice| dice.condition(&words, 1));
    match dice.below(30) {
        0 => {}
        1 | 2 => conditions.extend(parts.iter().map(|part| term!("(<= {} 6)", total(part)))),
        _ => conditions.extend(
            parts
                .iter()
                .map(|part| term!("(< {} {})", total(part), total(&from))),
        ),
    }
    Move {
        parts,
        ranges,
        condition: and(conditions, &Term::default()),
    }
}

fn wild_claim(dice: &mut Dice, puzzle: &mut Puzzle, constants: &Vocabulary) {
    let (coordinates, words) = (
        puzzle.coordinates.len(),
        constants.with(&puzzle.coordinates),
    );
    let outcomes: &[&str] = if puzzle.misere {
        &["P", "N"]
    } else {
        &["P", "N", "grundy"]
    };
    let side = dice.between(0, BOUNDS[coordinates]);
    let near = |dice: &mut Dice| match dice.percent(80) {
        true => Number(dice.between(0, side)),
        false => term!("(abs {})", dice.term(constants, 0)),
    };
    let position = |dice: &mut Dice| (0..coordinates).map(|_| near(dice)).collect::<Vec<_>>();
    let kind = dice.below(10);
    puzzle.body = match kind {
        0 | 1 => {
            let named = dice.several(1, 3, |dice| {
                match (dice.pick(outcomes), spaced(position(dice))) {
                    ("grundy", at) => term!("(= (grundy {at}) {})", dice.between(0, 2)),
                    (word, at) => term!("({word} {at})"),
                }
            });
            puzzle.body = term!("({} {})", dice.pick(&["and", "or"]), spaced(named));
            return;
        }
        2..5 => listed(puzzle, side),
        5 | 6 => term!("(iff P {})", dice.condition(&words, 1)),
        _ => dice.condition(
            &Vocabulary {
                outcomes,
                coordinates: puzzle.coordinates.clone(),
                unbounded: words.second,
                ..words.clone()
            },
            2,
        ),
    };
    if dice.percent(30) {
        puzzle.domain = dice.condition(&words, 1);
    }
    if dice.percent(if kind < 5 { 95 } else { 50 }) {
        bounded(puzzle, side);
    }
    if kind == 5 {
        let from = position(dice);
        let mut to = from.clone();
        let index = dice.below(coordinates);
        to[index] = term!("(- {} {})", from[index], dice.between(0, 2));
        (puzzle.fails, puzzle.by_move) = (true, vec![from, to]);
    }
}

/// A list of the P-positions in a box, as they are when each parameter is 1.
fn listed(puzzle: &Puzzle, side: Int) -> Term {
    let mut naive = Naive::new(puzzle, &vec![1; puzzle.params.len()]);
    let positions = boxed(&vec![side; puzzle.coordinates.len()])
        .into_iter()
        .filter(|at| naive.is_p(at) == Ok(true));
    let codes = positions.map(|at| at.iter().fold(0, |code, value| 10 * code + value));
    let code = puzzle
        .current()
        .into_iter()
        .reduce(|code, x| term!("(+ (* 10 {code}) {x})"))
        .unwrap();
    term!("(iff P (in {code} -1 {}))", spaced(codes))
}

/// An octal game or a subtraction game, with a claim that the first values suggest.
fn periodic(dice: &mut Dice) -> Puzzle {
    let mut puzzle = Puzzle {
        coordinates: vec!['n'],
        ..Puzzle::default()
    };
    if dice.percent(70) {
        puzzle.octal = vec![dice.pick(&[0, 0, 0, 0, 4])];
        puzzle
            .octal
            .extend(dice.several(1, 3, |dice| dice.pick(&[0, 1, 2, 3, 3, 3, 4, 5, 6, 7])));
    }
    if puzzle.octal.is_empty() || dice.percent(10) {
        let amounts = spaced(dice.several(1, 3, |dice| dice.between(1, 6)));
        puzzle.moves.push(Move::new(
            vec![term!("(- n u)")],
            vec![term!("(in u {amounts})")],
            Term::default(),
        ));
    }
    puzzle.misere = !puzzle.has_sums() && dice.percent(20);
    let has_period = puzzle.moves.is_empty() && !puzzle.misere;
    puzzle.method = (has_period && dice.percent(60)).then_some("period");
    puzzle.more_rounds = 1;
    let by_outcome = puzzle.misere || dice.percent(30);
    let mut naive = Naive::new(&puzzle, &[]);
    let value = |n| {
        if by_outcome {
            naive.is_p(&[n]).map(Int::from)
        } else {
            naive.grundy(&[n])
        }
        .unwrap()
    };
    let values: Vec<Int> = (0..40).map(value).collect();
    let repeats = |(start, period): &(usize, usize)| {
        values[*start..]
            .windows(period + 1)
            .all(|w| w[0] == w[*period])
    };
    let (start, period) = (1..13)
        .flat_map(|period| (0..12).map(move |n| (n, period)))
        .find(repeats)
        .unwrap_or((0, 1));
    let residues = (start..start + period)
        .filter(|n| values[*n] == Int::from(by_outcome))
        .map(|n| n % period);
    puzzle.body = match (dice.below(3), by_outcome) {
        (0, _) => term!("(iff P (in (mod n {period}) -1 {}))", spaced(residues)),
        (1, false) => term!("(<= grundy {})", values.iter().max().unwrap()),
        (_, false) => term!("(= (grundy (+ n {period})) grundy)"),
        (_, true) => term!("(iff (P (+ n {period})) P)"),
    };
    puzzle.domain = term!("(>= n {start})");
    if dice.percent(15) {
        bounded(&mut puzzle, 30);
    }
    puzzle
}
