//! What the hints of a `proof` do, what is said where they fall short, and what is kept between runs.

use crate::common::{Folder, Run, project};

const TAKE: &str = "game g param k where k >= 1 position (n) move (n - s) for 1 <= s <= k\n";
const VALUES: &str = "claim c: grundy = n mod (k + 1)\n";
const KEPT: &str = ".mexcert-lemmas";

fn prove_in(folder: &Folder, text: &str) -> Run {
    folder.write("g.game", text);
    folder.run("prove g.game --claim c --method induction --timeout 200")
}

/// Returns the certificate.
fn proved(text: &str) -> String {
    let folder = Folder::with(&[]);
    let run = prove_in(&folder, text);
    assert_eq!(run.code, 0, "{run:?}");
    folder.read("g.c.cert.json")
}

fn reason(text: &str) -> String {
    let run = prove_in(&Folder::with(&[]), text);
    assert_eq!(run.code, 3, "{run:?}");
    run.out
}

#[test]
fn the_invariant_may_say_more_than_the_claim() {
    let certificate = proved(&format!(
        "{TAKE} claim c: P implies N(n + 1)
         proof c invariant P iff n mod (k + 1) = 0 measure 2 * n"
    ));
    assert!(certificate.contains("\"2 * n\""), "{certificate}");
}

#[test]
fn a_wrong_invariant_or_region_is_shown_where_it_fails() {
    let wrong = reason(&format!("{TAKE} {VALUES} proof c invariant grundy = n"));
    assert!(
        wrong.contains("does not meet the obligation `reaches`"),
        "{wrong}"
    );
    let left = reason(&format!("{TAKE} {VALUES} proof c region n >= 1"));
    assert!(left.contains("on the region `n >= 1`"), "{left}");
}

#[test]
fn a_winning_move_becomes_a_lemma() {
    let certificate = proved(&format!(
        "{TAKE} {VALUES} proof c winning move n - (n mod (k + 1)) + smaller"
    ));
    assert!(certificate.contains("\"winning_move\""), "{certificate}");
}

#[test]
fn a_winning_move_may_be_a_sum_with_its_parts_in_any_order() {
    let certificate = proved(
        "game g position (n) move (a) + (0) for 0 <= a < n
         claim c: grundy = n
         proof c winning move (0) + (smaller)",
    );
    assert!(certificate.contains("\"winning_move\""), "{certificate}");
    let text = format!("{TAKE} {VALUES} proof c winning move (0) + (n - 1)");
    let run = prove_in(&Folder::with(&[]), &text);
    assert_eq!(
        run.error(),
        "this begins a sum of 2 positions, and no move of the game leads to one"
    );
}

#[test]
fn a_gap_ends_the_search_if_no_other_method_can_prove_the_claim() {
    let out = reason(&format!("{TAKE} {VALUES} proof c lemma wrong(a): a = 0"));
    let why = "the claim's `proof` has a gap and no other method can prove the claim";
    assert!(out.contains(why), "{out}");
}

#[test]
fn a_parameter_that_only_the_hints_use_is_not_called_unknown() {
    let message = "the hints for `c` need the parameter `m`, which has no value there, \
                   since neither the claim nor the rules use it; a lemma can have a variable in its place";
    for (hint, place) in [
        ("lemma more(a): a + m >= a", "g.game:5:28"),
        ("lemma more(a): a + twice >= a", "g.game:3:17"),
        ("region n + m >= 0", "g.game:5:20"),
        ("winning move n - m", "g.game:5:26"),
    ] {
        let text = format!("{TAKE}param m\nlet twice = 2 * m\n{VALUES}proof c {hint}");
        let run = prove_in(&Folder::with(&[]), &text);
        assert_eq!((run.error(), run.place()), (message, place));
    }
}

#[test]
fn an_open_case_says_that_a_remainder_is_zero() {
    let open = reason(
        "game g position (n) move (n - 1) claim c: grundy = n mod 2
         proof c lemma a(m, d) for d >= 1 and m mod d = 0: fib(m) mod fib(d) = 0",
    );
    assert!(open.contains("  m mod d = 0\n"), "{open}");
}

#[test]
fn the_search_makes_up_for_a_winning_move_that_is_missing() {
    let certificate = proved(&format!("{TAKE} {VALUES} proof c winning move n - 1"));
    assert!(!certificate.contains("\"winning_move\""), "{certificate}");
}

#[test]
fn a_counterexample_or_a_move_may_be_given() {
    let claim = "claim c: fails P iff n mod (k + 2) = 0";
    let certificate = proved(&format!(
        "{TAKE} {claim} proof c counterexample (2 * k + 2) invariant P iff n mod (k + 1) = 0"
    ));
    assert!(certificate.contains("\"(2 * k + 2)\""), "{certificate}");
    let wrong = reason(&format!("{TAKE} {claim} proof c counterexample (1)"));
    let why = "at k = 1, the position (1) after `counterexample` is no counterexample";
    assert!(wrong.contains(why), "{wrong}");
    let certificate = proved(&format!(
        "{TAKE} claim c: fails P iff n <= 9 * k proof c counterexample move (8 * k) -> (7 * k)"
    ));
    assert!(certificate.contains("\"(8 * k)\""), "{certificate}");
}

#[test]
fn every_lemma_of_the_library_can_be_derived() {
    let library = std::fs::read_to_string(project("crates/notation/src/library.lemmas")).unwrap();
    let own = library.replace("lemma ", "lemma own_");
    let own = own.replace("using valuation_in_bits", "using own_valuation_in_bits");
    proved(&format!("{TAKE} {VALUES} proof c\n{own}"));
}

#[test]
fn a_lemma_may_take_the_name_of_one_in_the_library() {
    let certificate = proved(&format!(
        "{TAKE} {VALUES} proof c
         lemma even(a): (a * a + a) mod 2 = 0 using square_parity(a)
         lemma square_parity(a, b): a + b >= a"
    ));
    assert!(certificate.contains("\"square_parity_1\""), "{certificate}");
}

#[test]
fn a_measure_may_depend_on_the_outcome() {
    let certificate = proved(
        "game g position (a, b, m, o)
         move (u, b, o, m + a - u) for 0 <= u <= a + m where u != a
         move (a, u, o, m + b - u) for 0 <= u <= b + m where u != b
         claim c: P iff a = b",
    );
    assert!(certificate.contains("if a = b then"), "{certificate}");
}

#[test]
fn congruences_modulo_a_parameter_need_no_hint() {
    proved(
        "game g param p where p >= 2 position (x, y)
         move (u, y) for 0 <= u < x
         move (x, v) for 0 <= v < y
         move (x - s, y - t) for 1 <= s <= p, 1 <= t <= p where s + t < p
         claim c: P iff (x + y) mod p = 0 and x div p = y div p",
    );
}

#[test]
fn a_formula_for_sorted_heaps_serves_at_all_parameter_values() {
    let certificate = proved(
        "game g param k where k >= 1 position (a, b)
         move (u, b) for a - k <= u < a where a >= b
         move (a, u) for b - k <= u < b where b >= a
         claim c: P iff max(a - b, 0 - 1) mod (k + 1) = 0 where a >= b",
    );
    assert!(certificate.contains("\"renamings\""), "{certificate}");
}

#[test]
fn a_winning_move_is_found_in_terms_of_the_sorted_heaps() {
    proved(
        "game g param k where k >= 2 position (a, b, c)
         let r(x) = x mod (k + 1)
         move (u, b, c) for a - k <= u < a where a = max(a, b, c)
         move (a, u, c) for b - k <= u < b where b = max(a, b, c)
         move (a, b, u) for c - k <= u < c where c = max(a, b, c)
         claim c: P iff r(a - b) = (if c = 0 then 0 else if r(b - c) = 0 then k else if r(b - c) = k then 1 else 0)
           where a >= b >= c",
    );
}

#[test]
fn a_remainder_of_a_difference_is_lowered_to_any_value() {
    proved(
        "game g param k where k >= 1 position (a, b, c)
         move (u, b, c) for a - k <= u < a where u >= max(b, c)
         move (a, u, c) for b - k <= u < b where u >= max(a, c)
         move (a, b, u) for c - k <= u < c where u >= max(a, b)
         claim c: grundy = (a - b) mod (k + 1) where a >= b >= c",
    );
}

/// A game whose proof has a derivation that is slow enough to keep.
fn slow(hints: &str) -> String {
    format!(
        "game g param k where k >= 1 position (y, z) where y <= z div (2 * k)
         move (v, z) for 0 <= v < y
         move (min(y, w div (2 * k)), w) for 0 <= w < z
         claim c: grundy = y xor z
         proof c
           let s(y, g) = (y xor g) - 2 * k * y
           lemma below(v, y, g) for y < v and s(v, g) >= 0: s(y, g) >= 2 * k by induction on v, y, g
           lemma tight(g): exists v: 0 <= s(v, g) < 2 * k by induction on g try 2 * v, 2 * v + 1
           {hints}"
    )
}

#[test]
fn the_certificate_is_the_same_whatever_is_kept() {
    let folder = Folder::with(&[]);
    let certificate = || {
        let run = prove_in(&folder, &slow(""));
        assert_eq!(run.code, 0, "{run:?}");
        folder.read("g.c.cert.json")
    };
    let first = certificate();
    let name = format!("{KEPT}/{}", folder.names(KEPT)[0]);
    let written = || folder.path(&name).metadata().unwrap().modified().unwrap();
    let (kept, time) = (folder.read(&name), written());
    assert_eq!(certificate(), first);
    assert_eq!(written(), time, "it was derived again");

    for damaged in [
        &kept[..kept.len() / 2],
        &kept.replace("\"work\":", "\"work\":999"),
        "",
    ] {
        folder.write(&name, damaged);
        assert_eq!(certificate(), first);
        assert_eq!(folder.read(&name), kept);
    }
    std::fs::remove_dir_all(folder.path(KEPT)).unwrap();
    folder.write(KEPT, "a file is in the way");
    assert_eq!(certificate(), first);
}

#[test]
fn what_is_kept_does_not_stand_in_for_a_lemma_that_has_changed() {
    let folder = Folder::with(&[]);
    assert_eq!(prove_in(&folder, &slow("")).code, 0);
    let run = prove_in(
        &folder,
        &slow("").replace("s(y, g) >= 2 * k", "s(y, g) > 2 * k"),
    );
    assert_eq!(run.code, 3, "{run:?}");
    assert!(run.out.contains("lemma `below` is false at"), "{run:?}");
}
