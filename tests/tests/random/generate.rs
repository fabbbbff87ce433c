//! Random puzzles: wild games with wild claims, and games with claims that are true by a theorem or by the data.

use crate::dice::{Dice, Vocabulary};
use crate::judge::boxed;
use crate::naive::Naive;
use crate::puzzle::{Move, Puzzle};
use crate::term::Term::{Name, Number};
use crate::term::{Int, Term, spaced};
use crate::{arguments, theorems, vary};

/// The largest bound of a finite claim, by the number of coordinates.
pub const BOUNDS: [Int; 6] = [0, 20, 6, 3, 2, 1];

pub fn puzzle(dice: &mut Dice) -> Puzzle {
    let mut puzzle = match dice.below(20) {
        0..8 => wild(dice),
        8..10 => periodic(dice),
        10..14 => arguments::any(dice),
        _ => theorems::any(dice),
    };
    if dice.percent(15) {
        puzzle = vary::slightly(dice, &puzzle);
    }
    narrow(dice, &mut puzzle);
    puzzle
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
    for (name, _) in puzzle.params.clone() {
        match dice.below(4) {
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
    if dice.percent(12) {
        puzzle.up_to = Some(dice.between(0, BOUNDS[puzzle.coordinates.len()]));
    }
    puzzle.fails |= dice.percent(12);
}

/// The conditions, and then another.
fn and(mut conditions: Vec<Term>, last: &Term) -> Term {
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
        second: dice.percent(40),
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
    if words.second && dice.percent(40) {
        puzzle.lets.push(dice.recursive(&words));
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
                coordinates,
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
