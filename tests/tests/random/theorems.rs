//! Random games with claims that are true for all positions, so that the methods for infinite claims get work.

use crate::dice::Dice;
use crate::puzzle::{Move, Puzzle};
use crate::term::Term::{Name, Number};
use crate::term::{Term, spaced};

/// One heap with no moves yet, and a size for them: a number, or the parameter.
pub fn with_a_size(dice: &mut Dice) -> (Puzzle, Term) {
    let params = vec![('k', term!("(>= k 1)"))];
    let puzzle = Puzzle {
        params,
        coordinates: vec!['x'],
        ..Puzzle::default()
    };
    let size = if dice.percent(35) {
        Name('k')
    } else {
        Number(dice.between(1, 4))
    };
    (puzzle, size)
}

pub fn any(dice: &mut Dice) -> Puzzle {
    let (mut puzzle, size) = with_a_size(dice);
    match dice.below(20) {
        0..11 => heaps(dice, &mut puzzle, &size),
        11 | 12 => misere(dice, &mut puzzle, &size),
        13 | 14 => mirror(dice, &mut puzzle, &size),
        15 => two_rows(&mut puzzle),
        16 => splitting(dice, &mut puzzle),
        _ => too_many_p(dice, &mut puzzle, &size),
    }
    if dice.percent(40) {
        disguise(dice, &mut puzzle);
    }
    puzzle
}

/// A move on the heap `x`, which leaves the others alone.
pub fn on_heap(puzzle: &mut Puzzle, x: char, to: Term, range: Option<Term>, condition: Term) {
    let to = puzzle
        .coordinates
        .iter()
        .map(|name| if *name == x { to.clone() } else { Name(*name) })
        .collect();
    puzzle
        .moves
        .push(Move::new(to, Vec::from_iter(range), condition));
}

/// Adds a game on the heap `x`, and returns its Grundy value.
pub fn heap(puzzle: &mut Puzzle, kind: usize, x: char, size: &Term) -> Term {
    let (take, always, nonempty) = (term!("(- {x} u)"), Term::default(), term!("(> {x} 0)"));
    let (to, range, condition, value) = match kind {
        0 => (Name('u'), Some(term!("(<=< 0 u {x})")), always, Name(x)),
        1 => (
            term!("(+ {x} u)"),
            Some(term!("(<=< (neg {x}) u 0)")),
            always,
            Name(x),
        ),
        2 | 3 => (
            take,
            Some(term!("(<<= 0 u {size})")),
            always,
            term!("(mod {x} (+ {size} 1))"),
        ),
        4 => (
            take,
            Some(term!("(in u 1 (+ (* 2 {size}) 1))")),
            always,
            term!("(mod {x} 2)"),
        ),
        5 => (
            term!("(- {x} {size})"),
            None,
            always,
            term!("(mod (div {x} {size}) 2)"),
        ),
        6 => (
            Name('u'),
            Some(term!("(<=< {size} u {x})")),
            always,
            term!("(max (- {x} {size}) 0)"),
        ),
        7 => (
            take,
            Some(term!("(<=<= 1 u {x})")),
            term!("(= (mod u {size}) 0)"),
            term!("(div {x} {size})"),
        ),
        8 => (
            term!("(div {x} 2)"),
            None,
            nonempty,
            term!("(mod (bit_length {x}) 2)"),
        ),
        _ => {
            let others = puzzle.current().into_iter().filter(|name| *name != Name(x));
            let room = term!("(max (- {size} {x}) 0)");
            puzzle.measure = Some(others.fold(room.clone(), |sum, name| term!("(+ {sum} {name})")));
            (
                term!("(+ {x} 1)"),
                None,
                term!("(< {x} {size})"),
                term!("(& {room} 1)"),
            )
        }
    };
    on_heap(puzzle, x, to, range, condition);
    value
}

/// The value of a sum of games is the xor of their values.
fn heaps(dice: &mut Dice, puzzle: &mut Puzzle, size: &Term) {
    puzzle.coordinates = ['x', 'y', 'z'][..dice.pick(&[1, 1, 1, 1, 2, 2, 2, 3])].to_vec();
    // Proofs for three heaps of the other kinds take too long.
    let (names, kinds) = (
        puzzle.coordinates.clone(),
        if puzzle.coordinates.len() == 3 { 2 } else { 10 },
    );
    let values: Vec<_> = names
        .iter()
        .map(|x| heap(puzzle, dice.below(kinds), *x, size))
        .collect();
    let value = values
        .iter()
        .cloned()
        .reduce(|sum, value| term!("(xor {sum} {value})"))
        .unwrap();
    let zero = match &values[..] {
        [a, b] if dice.percent(70) => term!("(= {a} {b})"),
        _ => term!("(= {value} 0)"),
    };
    puzzle.body = match dice.below(10) {
        0..3 => term!("(= grundy {value})"),
        3 => term!("(iff N (not {zero}))"),
        4 => term!("(implies {zero} P)"),
        _ => term!("(iff P {zero})"),
    };
    if dice.percent(20) {
        puzzle.domain = dice.pick(&[
            term!("(>= x 2)"),
            term!("(<= x 3)"),
            term!("(= (mod x 3) 1)"),
        ]);
    }
}

fn misere(dice: &mut Dice, puzzle: &mut Puzzle, size: &Term) {
    puzzle.misere = true;
    puzzle.body = if dice.percent(60) {
        term!("(iff P (= {} 1))", heap(puzzle, dice.below(8), 'x', size))
    } else {
        puzzle.coordinates.push('y');
        let [x, y] = ['x', 'y'].map(|name| heap(puzzle, dice.below(2), name, size));
        term!("(iff P (if (<= (max {x} {y}) 1) (= (+ {x} {y}) 1) (= {x} {y})))")
    };
}

/// The second player copies the first.
fn mirror(dice: &mut Dice, puzzle: &mut Puzzle, size: &Term) {
    puzzle.coordinates.push('y');
    let kind = dice.below(9);
    heap(puzzle, kind, 'x', size);
    heap(puzzle, kind, 'y', size);
    match dice.percent(50) {
        true => (puzzle.body, puzzle.domain) = (term!("P"), term!("(= x y)")),
        false => puzzle.body = term!("(P x x)"),
    }
}

/// Chomp on two rows, without the poisoned square.
fn two_rows(puzzle: &mut Puzzle) {
    puzzle.coordinates.push('y');
    puzzle.position = term!("(<=<= (max y 1) x x)");
    puzzle.moves.push(Move::new(
        vec![Name('u'), term!("(min u y)")],
        vec![term!("(<< 0 u x)")],
        Term::default(),
    ));
    on_heap(
        puzzle,
        'y',
        Name('u'),
        Some(term!("(<=< 0 u y)")),
        Term::default(),
    );
    puzzle.body = term!("(iff P (= x (+ y 1)))");
}

/// A heap may be split in two. With the moves of Nim as well, this is Lasker's Nim.
fn splitting(dice: &mut Dice, puzzle: &mut Puzzle) {
    let parts = vec![vec![Name('u')], vec![term!("(- x u)")]];
    puzzle.moves.push(Move {
        parts,
        ranges: vec![term!("(<< 0 u x)")],
        condition: Term::default(),
    });
    puzzle.body = term!("(= grundy (if (= x 0) 0 (mod (+ x 1) 2)))");
    if dice.percent(50) {
        heap(puzzle, 0, 'x', &Number(0));
        puzzle.body =
            term!("(= grundy (if (= (mod x 4) 3) (+ x 1) (if (= (mod x 4) 0) (max (- x 1) 0) x)))");
    }
}

/// A formula that calls two positions P although a move joins them.
pub fn too_many_p(dice: &mut Dice, puzzle: &mut Puzzle, size: &Term) {
    heap(puzzle, dice.below(4), 'x', size);
    let start = term!(
        "(+ (* {} {size}) {})",
        dice.between(1, 3),
        dice.between(0, 2)
    );
    let ends = [start.clone(), term!("(- {start} {size})")];
    let formula = match dice.percent(50) {
        true => term!("(in x {})", spaced(&ends)),
        false => term!("(= (mod x {size}) (mod {start} {size}))"),
    };
    puzzle.body = match dice.below(3) {
        0 => term!("(= grundy (if {formula} 0 1))"),
        1 => term!("(implies {formula} P)"),
        _ => term!("(iff P {formula})"),
    };
    puzzle.fails = true;
    if dice.percent(75) {
        puzzle.by_move = ends.map(|end| vec![end]).to_vec();
    }
}

/// The claim fails for every k, but at one small k for another reason than at the rest.
pub fn exception(dice: &mut Dice, puzzle: &mut Puzzle) {
    let odd_one = dice.between(1, 2);
    let (usual, other) = (term!("(!= k {odd_one})"), term!("(= k {odd_one})"));
    on_heap(puzzle, 'x', term!("(- x k)"), None, usual);
    on_heap(
        puzzle,
        'x',
        term!("(- x {})", dice.between(3, 5)),
        None,
        other,
    );
    (puzzle.fails, puzzle.body) = (true, term!("P"));
}

/// Puts for some uses of `x` a term of the same value that passes through negative numbers, or through a `let`.
fn disguise(dice: &mut Dice, puzzle: &mut Puzzle) {
    let same = dice.pick(&[
        "(+ (- p 7) 7)",
        "(neg (div (- 1 (* 2 p)) 2))",
        "(- -1 (xor p -1))",
        "(& p -1)",
        "(neg (| (neg p) 0))",
        "(abs (neg p))",
        "(+ (* 3 (div (- p 6) 3)) (+ (mod (- p 6) 3) 6))",
        "(if (exists (<=<= -2 j p) (= (+ j 1) p)) p -1)",
    ]);
    puzzle.lets.push((term!("(f p)"), Term::read(same)));
    for term in puzzle.terms() {
        *term = term.map(&mut |term| {
            if term == Name('x') && dice.percent(30) {
                term!("(f x)")
            } else {
                term
            }
        });
    }
}
