//! What evaluating and reading are charged, and how the budget counts it.

use crate::outcome::{assert_each, described, scope_after, unwritten};
use mexcheck_language::budget::{Budget, Limits};
use mexcheck_language::evaluate::Evaluator;
use mexcheck_language::listing::Listing;
use mexcheck_language::meaning::Scope;
use std::cell::Cell;
use std::mem;
use std::rc::Rc;

/// The steps and the bytes that a term takes.
fn cost(mut scope: Scope, text: &str) -> (u64, u64) {
    let budget = Budget::new(Limits::default());
    Evaluator::new(&budget)
        .value(&scope.term(text).unwrap())
        .unwrap();
    (budget.spent(), budget.reserved())
}

#[test]
fn a_budget_counts_what_is_used_and_what_is_left() {
    let mut limits = Limits::default();
    (limits.work, limits.memory, limits.threads) = (100, 50, 3);
    let budget = Budget::new(limits);
    budget.spend(30).unwrap();
    budget.reserve(50).unwrap();
    budget.release(10);
    let left = budget.left();
    assert_eq!((budget.spent(), budget.reserved()), (30, 40));
    assert_eq!((left.work, left.memory, left.threads), (70, 10, 3));
    assert_eq!(
        described(budget.reserve(11).unwrap_err()),
        "memory-limit: this takes more than 50 bytes of memory"
    );
}

#[test]
fn an_interrupt_is_asked_once_in_so_many_steps_and_ends_the_work() {
    let asked = Rc::new(Cell::new(0));
    let counter = asked.clone();
    let budget = Budget::new(Limits::default()).interrupted_by(Box::new(move || {
        counter.set(counter.get() + 1);
        counter.get() == 3
    }));
    let error = (0..1000).find_map(|_| budget.spend(1 << 10).err()).unwrap();
    assert_eq!(described(error), "work-limit: the work was interrupted");
    assert_eq!((asked.get(), budget.spent()), (3, 3 << 18));
}

#[test]
fn a_term_takes_a_step_for_each_node_and_more_for_slow_operations() {
    let cases = [
        ("1 + 2 * 3", 5),
        ("isqrt(1000)", 2),
        ("isqrt(1180591620717411303424)", 2 + 8),
        ("floor_phi(4294967296)", 2 + 4),
        ("gcd(1024, 4096)", 3 + 21),
        ("pow(1, 7)", 3),
        ("pow(1, 1000)", 3 + 10),
        ("fib(3)", 2 + 64),
        // The condition is evaluated once, and each member takes four steps to keep.
        ("mex {1, 2}", 4 + 1 + 2 * (1 + 4)),
    ];
    assert_each(&cases, |text| cost(unwritten(), text).0);
}

#[test]
fn only_the_members_of_a_long_mex_take_memory() {
    let bytes = |count| cost(unwritten(), &format!("mex {{u for 1 <= u <= {count}}}")).1;
    assert_eq!([bytes(65_536), bytes(65_538)], [0, 2 * 32]);
}

/// It takes eight for each node and for each side, beside what the slow operations take.
#[test]
fn ruling_out_a_box_takes_steps() {
    let cases = [
        ("x + y < 0", 8 * (6 + 2)),
        ("fib(x) < 0", 8 * (5 + 2) + 2 * 64),
        ("gcd(x + 1024, 4096) < 0", 8 * (8 + 2) + 21),
    ];
    assert_each(&cases, |text| {
        let mut scope = unwritten();
        let vars = ["x", "y"].map(|name| scope.bind(name).unwrap());
        let condition = scope.condition(text).unwrap();
        let budget = Budget::new(Limits::default());
        let mut evaluator = Evaluator::new(&budget);
        let first = Listing::new(&evaluator, &vars, &condition).next(&mut evaluator);
        assert_eq!(first.unwrap(), None);
        budget.spent()
    });
}

#[test]
fn ruling_out_the_rest_of_an_endless_range_takes_steps() {
    let steps = |range| {
        cost(
            unwritten(),
            &format!("if (exists {range}: fib(m) < 0) then 1 else 0"),
        )
        .0
    };
    // The upper end is one node of the whole, and is evaluated once.
    let with_one_value = steps("0 <= m <= 0") - 2;
    let (nodes, variables) = (5, 1);
    assert_eq!(steps("m"), with_one_value + 8 * nodes + variables + 2 * 64);
}

const COUNTDOWN: &str = "let rec f(m) = if m = 0 then 0 else f(m - 1) + 1";

#[test]
fn a_recursive_call_pays_for_each_attempt_and_for_each_call_that_is_kept_or_waits() {
    // The bodies of f(2) and f(1) are begun twice. Each time they look up the next call.
    let (attempts, look_ups, nodes_of_body) = (5, 1 + 4, 11);
    let steps = 2 + 32 * look_ups + attempts * (nodes_of_body + 32 + 1);
    let (kept, waited_for) = (3, 2);
    let bytes = (kept + 2 * waited_for) * (192 + 32);
    assert_eq!(cost(scope_after(COUNTDOWN), "f(2)"), (steps, bytes));
    let (_, bytes) = cost(scope_after("let rec f(a, b, c) = a"), "f(1, 2, 3)");
    assert_eq!(bytes, 192 + 3 * 32);
}

#[test]
fn known_calls_may_be_handed_to_another_evaluator() {
    let call = scope_after(COUNTDOWN).term("f(20)").unwrap();
    let budgets = [(); 2].map(|()| Budget::new(Limits::default()));
    let [mut first, mut second] = budgets.each_ref().map(Evaluator::new);
    first.value(&call).unwrap();
    mem::swap(first.known_calls(), second.known_calls());
    assert_eq!(second.value(&call).unwrap(), 20);
    assert_eq!(budgets[1].spent(), 2 + 32);
}

#[test]
fn each_step_of_writing_out_counts_as_an_operation() {
    let scope = scope_after("param k let first(w) = w[1]");
    let cases = [
        // The nodes count once as they are read, and once as they are written out.
        ("k + 1", 6),
        ("if k = 1 then 2 else 3", 12),
        ("[1, 2][k]", 49),
        ("first([k, k, k, k, k, k, k, k])", 54),
        ("max([k, k, k, k, k, k, k, k])", 298),
    ];
    assert_each(&cases, |text| {
        let mut after = scope.clone();
        after.term(text).unwrap();
        after.expanded() - scope.expanded()
    });
}

#[test]
fn text_may_expand_to_exactly_two_million_operations() {
    const MOST: u64 = 2_000_000;
    let mut scope = Scope::default();
    scope.abbreviate("a0 = 1").unwrap();
    for level in 0..15 {
        scope
            .abbreviate(&format!("a{} = a{level} + a{level}", level + 1))
            .unwrap();
    }
    for level in (0..=15).rev() {
        // It has fewer than 2 << level nodes, which count twice.
        while scope.expanded() + (4 << level) < MOST {
            scope.term(&format!("a{level}")).unwrap();
        }
    }
    while scope.expanded() < MOST {
        scope.term("1").unwrap();
    }
    assert_eq!(
        described(scope.term("1").unwrap_err()),
        "size-limit: the text expands past 2000000 operations"
    );
}
