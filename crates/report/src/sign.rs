//! The signs that papers use in more than one way, each with the sentence that says how it is used here.

/// In the order in which they are defined.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Sign {
    Entry,
    WideSubscript,
    Replacement,
    ListOverRange,
    Sorted,
    EntriesOfList,
    RangeOfLists,
    Count,
    SumOfList,
    Remainder,
    Xor,
    NimSum,
    BitAnd,
    BitOr,
    Popcount,
    BitLength,
    OddPart,
    Least,
    NoBound,
    Mex,
    Digit,
    Valuation,
    Fibonacci,
    /// The same numbers, where the letter F is taken.
    Fib,
    GoldenRatio,
}

impl Sign {
    /// For a function that is set as its own name.
    pub fn of_function(name: &str) -> Option<Sign> {
        match name {
            "popcount" => Some(Sign::Popcount),
            "bit_length" => Some(Sign::BitLength),
            "odd_part" => Some(Sign::OddPart),
            _ => None,
        }
    }

    /// As a template for [`crate::document::prose`].
    pub fn definition(self) -> &'static str {
        match self {
            Sign::Entry => "$L[i]$ is entry $i$ of the list $L$, counted from 1.",
            Sign::WideSubscript => "A long subscript stands in square brackets.",
            Sign::Replacement => {
                "$L[i := u]$ is the list $L$ with $u$ in place of entry $i$. Several replacements are made from \
                 the left, and all their terms speak of the list as it was."
            }
            Sign::ListOverRange => {
                "$[f(i) for a <= i <= b]$ is the list of the values $f(i)$, in the order of the range."
            }
            Sign::Sorted => "$sorted(L)$ has the entries of the list $L$ in rising order.",
            Sign::EntriesOfList => {
                "A variable that ranges over a list takes each entry in turn, repeats included."
            }
            Sign::RangeOfLists => {
                "A variable whose bounds include a list is itself a list of that length. It is compared entry by \
                 entry, and a bound that is a number applies to every entry."
            }
            Sign::Count => "$count a <= i <= b: C$ is the number of choices that satisfy $C$.",
            Sign::SumOfList => "$sum(L)$ is the sum of the entries of the list $L$.",
            Sign::Remainder => {
                "$a mod b$ is the remainder, from 0 to $b - 1$, also for a negative $a$."
            }
            Sign::Xor => {
                "$a xor b$ is the nim-sum, which is binary addition without carrying. A negative number is in two's \
                 complement, so $-1$ has a one in every place."
            }
            Sign::NimSum => {
                "$xor(L)$ is the nim-sum of all the entries of a list $L$, which is their sum in binary without \
                 carrying. The nim-sum of no numbers is 0."
            }
            Sign::BitAnd => "In binary, $a & b$ has a one in the places where both $a$ and $b$ do.",
            Sign::BitOr => "In binary, $a | b$ has a one in the places where $a$ or $b$ does.",
            Sign::Popcount => "$popcount(a)$ is the number of ones in the binary form of $a$.",
            Sign::BitLength => {
                "$bit_length(a)$ is the number of binary digits of $a$, and is 0 at 0."
            }
            Sign::OddPart => "$odd_part(a)$ is the greatest odd divisor of $a$.",
            Sign::Least => {
                "$least a <= i <= b: C$ is the least $i$ in its range that satisfies $C$."
            }
            Sign::NoBound => {
                "A variable with only a lower bound ranges over all the integers that satisfy it."
            }
            Sign::Mex => {
                "The mex of a set is the least natural number, counted from 0, that is not in it."
            }
            Sign::Digit => {
                "$digit(a, b, i)$ is the digit of $a$ in base $b$ whose place is worth $pow(b, i)$."
            }
            Sign::Valuation => {
                "$valuation(a, b)$ is the greatest $e$ such that $pow(b, e)$ divides $a$."
            }
            Sign::Fibonacci => {
                "$fib(i)$ is a Fibonacci number, with $fib(0) = 0$ and $fib(1) = 1$."
            }
            Sign::Fib => "The function fib gives the Fibonacci numbers, with 0 at 0 and 1 at 1.",
            Sign::GoldenRatio => "$floor_phi(n)$ is $n$ times the golden ratio, rounded down.",
        }
    }
}
