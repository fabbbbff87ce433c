//! Random games on lists: wild ones, and ones with a claim that is true at every length.

use crate::dice::{Dice, Vocabulary};
use crate::generate::and;
use crate::judge::boxed;
use crate::naive::Naive;
use crate::puzzle::{Move, Puzzle};
use crate::term::Term::{Name, Number};
use crate::term::{Int, Term, spaced};
use crate::vary::size;

/// No moves yet. The length of the list X is a numeral, or a term in the parameter n that is no less than `least`.
fn with_a_list(dice: &mut Dice, least: Int, percent_fixed: usize) -> (Puzzle, Term) {
    let (length, condition) = match dice.below(4) {
        _ if dice.percent(percent_fixed) => (Number(dice.between(least, 3)), Term::default()),
        0 => (term!("(+ n 1)"), Term::default()),
        _ if least > 0 => (Name('n'), term!("(>= n {least})")),
        _ => (Name('n'), Term::default()),
    };
    let puzzle = Puzzle {
        params: Vec::from_iter(length.mentions('n').then_some(('n', condition))),
        coordinates: vec!['X'],
        lengths: vec![('X', length.clone())],
        ..Puzzle::default()
    };
    (puzzle, length)
}

fn total(position: &[Term]) -> Term {
    let sizes = position.iter().map(size);
    sizes.reduce(|sum, size| term!("(+ {sum} {size})")).unwrap()
}

pub fn wild(dice: &mut Dice) -> Puzzle {
    let least = Int::from(dice.percent(85));
    let (mut puzzle, length) = with_a_list(dice, least, 40);
    let mut words = Vocabulary {
        names: puzzle.params.iter().map(|(name, _)| *name).collect(),
        linear: dice.percent(60),
        risky: dice.percent(20),
        second: dice.percent(50),
        mirror: dice.percent(40),
        length: length.clone(),
        ..Vocabulary::default()
    };
    if words.mirror {
        let mirror = term!("(each (<=<= 1 J {length}) (at W (- (+ {length} 1) J)))");
        puzzle.lets.push((term!("(M W)"), mirror));
    }
    match dice.below(10) {
        0 | 1 => puzzle.coordinates.push('x'),
        2 => puzzle.coordinates.insert(0, 'x'),
        3 if length != Number(3) => {
            puzzle.coordinates.push('Z');
            puzzle.lengths.push(('Z', length));
        }
        _ => {}
    }
    if !puzzle.params.is_empty() && dice.percent(70) {
        puzzle.admits = term!("(<= n {})", dice.between(1, 2));
    }
    words = words.with(&puzzle.coordinates);
    match dice.below(10) {
        0 => puzzle.position = term!("(= X (sorted X))"),
        1 => puzzle.position = term!("(or {} (<= (sum_of X) 1))", dice.condition(&words, 0)),
        _ => {}
    }
    puzzle.moves = dice.several(1, 2, |dice| wild_move(dice, &puzzle, &words));
    puzzle.misere = !puzzle.has_sums() && dice.percent(25);
    wild_claim(dice, &mut puzzle, words);
    puzzle
}

/// Nearly all moves lower the sum of all entries.
fn wild_move(dice: &mut Dice, puzzle: &Puzzle, words: &Vocabulary) -> Move {
    let (length, taken) = (&words.length, dice.between(1, 2));
    let mut inner = words.clone();
    let mut ranges = vec![term!("(<=<= 1 j {length})")];
    let mut list = match dice.below(8) {
        0 | 1 => {
            ranges = vec![dice.between_lists('Y', words)];
            inner = words.with(&['Y']);
            Name('Y')
        }
        2 => {
            ranges = vec![term!("(of u X)")];
            inner = words.with(&['u']);
            term!("(each (of l X) (if (= l u) (- l {taken}) l))")
        }
        kind => {
            inner = inner.with(&['j']);
            inner.indices.push('j');
            match kind {
                3 => term!("(put X j (- (at X j) {taken}))"),
                4 => dice.list(&inner, 2),
                5 => {
                    ranges.push(term!("(<<= j v {length})"));
                    term!("(put X j (at X v) v (- (at X j) {taken}))")
                }
                _ => {
                    ranges.push(term!("(<=< 0 u (at X j))"));
                    inner.names.push('u');
                    term!("(put X j u)")
                }
            }
        }
    };
    if puzzle.position.head() == "=" || dice.percent(10) {
        list = term!("(sorted {list})");
    }
    let from = puzzle.current();
    let result = |old: &Term| match old.name() {
        'X' => list.clone(),
        'Z' if dice.percent(50) => Name('X'),
        'x' if dice.percent(50) => term!("(- x {})", dice.term(&inner, 0)),
        _ => old.clone(),
    };
    let mut parts = vec![from.iter().map(result).collect::<Vec<_>>()];
    if dice.percent(8) {
        let half = |old: &Term| match old.is_list() {
            true => term!("(each (of l {old}) (div l 2))"),
            false => term!("(div {old} 2)"),
        };
        parts.push(from.iter().map(half).collect());
    }
    let mut conditions = dice.several(0, 1, |dice| dice.condition(&inner, 1));
    if dice.percent(97) {
        let is_lower = |part: &Vec<Term>| term!("(< {} {})", total(part), total(&from));
        conditions.extend(parts.iter().map(is_lower));
    }
    Move {
        parts,
        ranges,
        condition: and(conditions, &Term::default()),
    }
}

fn wild_claim(dice: &mut Dice, puzzle: &mut Puzzle, words: Vocabulary) {
    let (side, kind) = (dice.between(1, 3), dice.below(10));
    let outcomes: &[&str] = match puzzle.misere {
        true => &["P", "N"],
        false => &["P", "N", "grundy"],
    };
    let coordinates = puzzle.coordinates.clone();
    let position = |entry: Term, number: Int| {
        let part = |name: &char| match Name(*name).is_list() {
            true => term!("(each (<=<= 1 j {}) {entry})", words.length),
            false => Number(number),
        };
        coordinates.iter().map(part).collect::<Vec<_>>()
    };
    puzzle.body = match kind {
        0 => {
            let at = spaced(position(term!("(mod j {side})"), side));
            puzzle.body = term!("({} {at})", dice.pick(&["P", "N"]));
            return;
        }
        1..5 => listed(puzzle, side),
        5 => term!("(iff P {})", dice.condition(&words, 1)),
        6 => {
            let ends = [0, 1].map(|taken| term!("(- {side} (if (= j 1) {taken} 0))"));
            puzzle.by_move = ends.map(|entry| position(entry, 1)).to_vec();
            (puzzle.fails, puzzle.body) = (true, term!("P"));
            return;
        }
        _ => {
            let words = Vocabulary {
                outcomes,
                coordinates: coordinates.clone(),
                ..words.clone()
            };
            dice.condition(&words, 2)
        }
    };
    if dice.percent(20) {
        puzzle.domain = dice.condition(&words, 1);
    }
    if kind < 5 || dice.percent(80) {
        let bounds = puzzle
            .current()
            .into_iter()
            .map(|x| term!("(<= {} {side})", size(&x)));
        puzzle.domain = and(bounds.collect(), &puzzle.domain);
    }
}

/// The P-positions with small sums, as they are where n is at most 2.
fn listed(puzzle: &Puzzle, side: Int) -> Term {
    let mut members = Vec::new();
    for params in boxed(&vec![2; puzzle.params.len()]) {
        let mut naive = Naive::new(puzzle, &params);
        let places = naive.places();
        for at in boxed(&vec![side; places.len()]) {
            let part = |name: &char| {
                let entries = places.iter().zip(&at).filter(|(place, _)| *place == name);
                entries.map(|(_, entry)| *entry).collect::<Vec<_>>()
            };
            let is_small = |name| part(name).iter().sum::<Int>() <= side;
            if !puzzle.coordinates.iter().all(is_small) || naive.is_p(&at) != Ok(true) {
                continue;
            }
            let is_here = |name: &char| match Name(*name).is_list() {
                true => term!("(= {name} (list {}))", spaced(part(name))),
                false => term!("(= {name} {})", part(name)[0]),
            };
            members.push(term!(
                "(and {})",
                spaced(puzzle.coordinates.iter().map(is_here))
            ));
        }
    }
    // A long list would cost more than it shows.
    members.truncate(40);
    term!("(iff P (or (false) {}))", spaced(members))
}

pub fn theorem(dice: &mut Dice) -> Puzzle {
    let kind = dice.below(20);
    let (mut puzzle, length) = with_a_list(dice, Int::from(kind < 4), 15);
    puzzle.more_rounds = 1;
    let value = match kind {
        0..4 => one_place(dice, &mut puzzle, &length),
        4..9 => each_place(dice, &mut puzzle, &length),
        9..14 => all_at_once(dice, &mut puzzle),
        _ => beside_a_heap(dice, &mut puzzle),
    };
    let is_exact = !(9..14).contains(&kind);
    puzzle.body = match dice.below(10) {
        0..3 if is_exact => term!("(= grundy {value})"),
        3 => term!("(iff N (> {value} 0))"),
        _ => term!("(iff P (= {value} 0))"),
    };
    if kind >= 17 {
        // Whatever the list holds, one token beside it is a win.
        let entry = dice.pick(&["0", "1", "i mod 2"]);
        let list = format!("[{entry} for 1 <= i <= {}]", length.text());
        puzzle.proof = vec![
            format!("invariant P iff {} = 0", value.text()),
            format!("counterexample ({list}, 1)"),
        ];
        (puzzle.fails, puzzle.body) = (true, term!("P"));
    }
    puzzle
}

/// Only the first or the last heap is played in. Returns the Grundy value.
fn one_place(dice: &mut Dice, puzzle: &mut Puzzle, length: &Term) -> Term {
    let place = dice.pick(&[Number(1), length.clone()]);
    let (heap, most) = (term!("(at X {place})"), dice.between(1, 3));
    let (most, value) = match dice.percent(40) {
        true => (heap.clone(), heap.clone()),
        false => (Number(most), term!("(mod {heap} {})", most + 1)),
    };
    let to = term!("(put X {place} (- {heap} u))");
    let range = term!("(<=<= 1 u {most})");
    puzzle.moves = vec![Move::new(vec![to], vec![range], Term::default())];
    value
}

/// A move is made in any one heap. Returns the Grundy value.
fn each_place(dice: &mut Dice, puzzle: &mut Puzzle, length: &Term) -> Term {
    let mut ranges = vec![term!("(<=<= 1 j {length})")];
    let (entry, value) = match dice.below(10) {
        0..5 => ("(- (at X j) 1)", "(mod (sum_of X) 2)"),
        5 | 6 => ("(- (at X j) 2)", "(mod (sum (of a X) (div a 2)) 2)"),
        7 | 8 => (
            "(if (> (at X j) 0) 0 -1)",
            "(mod (count (of a X) (> a 0)) 2)",
        ),
        _ => {
            ranges.push(term!("(<=< 0 u (at X j))"));
            ("u", "(xor_of X)")
        }
    };
    puzzle.moves = vec![Move::new(
        vec![term!("(put X j {entry})")],
        ranges,
        Term::default(),
    )];
    Term::read(value)
}

/// One move can empty all heaps. Returns a term that is 0 just at the P-positions.
fn all_at_once(dice: &mut Dice, puzzle: &mut Puzzle) -> Term {
    let lower = vec![term!("(<=<= 0 Y X)")];
    puzzle.moves = vec![match dice.below(5) {
        0 => Move::new(vec![Name('Y')], lower, term!("(!= Y X)")),
        1 => Move::new(vec![Name('Y')], lower, term!("(< (sum_of Y) (sum_of X))")),
        _ => Move::new(
            vec![term!("(each (of a X) 0)")],
            vec![],
            term!("(> (sum_of X) 0)"),
        ),
    }];
    term!("(sum_of X)")
}

/// The list may change, but only the heap x matters. Returns the Grundy value.
fn beside_a_heap(dice: &mut Dice, puzzle: &mut Puzzle) -> Term {
    puzzle.coordinates.push('x');
    let list = Term::read(dice.pick(&["X", "X", "(each (of a X) (div a 2))"]));
    let (left, ranges, value) = match dice.percent(50) {
        true => (Name('u'), vec![term!("(<=< 0 u x)")], Name('x')),
        false => (term!("(- x 1)"), vec![], term!("(mod x 2)")),
    };
    puzzle.moves = vec![Move::new(vec![list, left], ranges, Term::default())];
    value
}
