//! Gives the table extra fuel while the other methods have their first long turns, so that a small counterexample does
//! not wait for them.
//!
//! The two sides run at the same time if there is a thread to spare, and else one after the other. The result is the
//! same either way, because a side stops the other only when nothing that the other could find would count: a
//! counterexample from the table is preferred to any other, and there is none once the body is shown to hold.

use crate::methods::Search;
use crate::options::Options;
use mexcert_problem::{Deadline, Fuel, Stop};
use mexcheck::certificate::Case;

/// What came of the two sides.
pub(crate) enum Sides<T> {
    /// The table's case.
    Counterexample(Case),
    /// The others have shown that the body holds.
    Holds(T),
    Undecided {
        table: Result<Case, Stop>,
        others: T,
    },
}

/// `shows_body_holds` says whether a result of the others leaves no room for a counterexample.
pub(crate) fn run<T>(
    options: &Options,
    table: &mut (dyn Search + Send),
    units: u64,
    mut others: impl FnMut(&Deadline) -> T,
    shows_body_holds: impl Fn(&T) -> bool,
) -> Sides<T> {
    let (deadline, switch) = options.deadline.with_switch();
    let mut of_table = Err(Stop::Timeout);
    let mut of_others = None;
    let mut run_table = || {
        if deadline.has_passed() {
            return;
        }
        of_table = table.advance(&mut Fuel::new(units, &deadline));
        if of_table.as_ref().is_ok_and(has_counterexample) {
            switch.end_now();
        }
    };
    let mut run_others = || {
        if shows_body_holds(of_others.insert(others(&deadline))) {
            switch.end_now();
        }
    };
    if options.has_spare_thread {
        let threads = &options.deadline.host().threads;
        threads.beside(&mut run_others, &mut run_table);
    } else {
        run_others();
        run_table();
    }

    let others = of_others.expect("both sides have run");
    match of_table {
        _ if shows_body_holds(&others) => Sides::Holds(others),
        Ok(case) if has_counterexample(&case) => Sides::Counterexample(case),
        table => Sides::Undecided { table, others },
    }
}

fn has_counterexample(case: &Case) -> bool {
    case.counterexample.is_some()
}
