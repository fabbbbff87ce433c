//! Everything that the front end refuses, with what to type instead.

use std::ops::Range;

pub(crate) type Result<T> = std::result::Result<T, Diagnostic>;

/// Something wrong in a game file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{fault}")]
pub struct Diagnostic {
    pub fault: Fault,
    /// Byte offsets into the decoded text.
    pub place: Option<Range<usize>>,
}

impl Diagnostic {
    /// For an error of another crate.
    pub fn new(message: impl ToString, place: Option<Range<usize>>) -> Diagnostic {
        Diagnostic {
            fault: Fault::Elsewhere(message.to_string()),
            place,
        }
    }

    pub fn message(&self) -> String {
        self.fault.to_string()
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    /// The checker refuses the text that was written for it.
    #[error(transparent)]
    Language(Box<mexcheck_language::error::Fault>),
    /// The words of an error that came up in the work on a claim.
    #[error("{0}")]
    Elsewhere(String),

    // Characters and commands.
    #[error("this is not UTF-8; save the file as UTF-8")]
    NotUtf8,
    #[error(
        "the file holds a zero byte; if it is UTF-16, save it with a byte-order mark or as UTF-8"
    )]
    ZeroByte,
    #[error("names are in Latin or Greek letters, and `{0}` (U+{code:04X}) is neither", code = u32::from(*.0))]
    Letter(char),
    #[error("unexpected character `{shown}` (U+{code:04X})", shown = .0.escape_debug(), code = u32::from(*.0))]
    Character(char),
    #[error("the LaTeX command `{0}` has no meaning here")]
    Command(String),
    #[error("`{typed}` has no meaning here; {advice}")]
    Unsupported { typed: String, advice: &'static str },
    #[error(
        "only a list takes a subscript that is more than letters and digits; for a sequence write `let a(n) = ...`"
    )]
    Subscript,
    #[error("`{0}` does not start a comment; comments start with `#`")]
    Comment(String),
    #[error("{fault} (if `{marker}` is meant to start a comment, write `#`)")]
    PerhapsComment { fault: Box<Fault>, marker: String },

    // The grammar.
    #[error("expected {wanted}, found `{found}`")]
    Expected { wanted: String, found: String },
    #[error("expected {0} after this")]
    ExpectedAfter(String),
    #[error("for \"a {0}-position\" write `{0}` alone, or `{0}(x, y)`")]
    OutcomeInWords(String),
    #[error("unexpected `{found}`; {advice}")]
    Prose { found: String, advice: String },
    #[error("this `{0}` is never closed")]
    Unclosed(String),
    #[error("this `{close}` closes no `{open}`")]
    Unopened { close: String, open: &'static str },
    #[error("more than 64 levels of nesting")]
    Nesting,
    #[error("written out, this is too large")]
    TooLarge,
    #[error("declare `position` before moves and claims")]
    NoPosition,
    #[error("`{0}` says again what is already declared")]
    Repeated(String),
    #[error("more than 64 items in a list")]
    TooManyCoordinates,
    #[error("put this `{0} ...` in parentheses, to show where it ends")]
    LooseForm(String),
    #[error("`if` needs an `else`; for an implication write `{test} implies {consequence}`")]
    NoElse { test: String, consequence: String },
    #[error("`iff` does not chain: write `(a iff b) iff c` or `(a iff b) and (b iff c)`")]
    IffChain,
    #[error(
        "this is a hexadecimal code, and `octal` takes the digits 0 to 7; write its moves with `move`"
    )]
    Hexadecimal,
    #[error("a numeral is a whole number below 2^127")]
    Decimal,
    #[error("a comma parts two terms; write `{0}000` for one number, or `{0}, 0` for two")]
    Thousands(String),

    // Names.
    #[error("`{0}` cannot be used as a name")]
    Reserved(String),
    #[error("unknown name `{0}`")]
    Unknown(String),
    #[error("unknown name `{name}`; {advice}")]
    UnknownWithAdvice { name: String, advice: String },
    #[error("`{0}` already has a meaning here; use another name, or drop this one")]
    Taken(String),
    #[error("`{0}` takes no arguments; for a product write `{0} * (...)`")]
    NoFunction(String),
    #[error("there is already a claim `{0}`")]
    ClaimTwice(String),
    #[error(
        "this may be the built-in `{0}` or the one being declared; write `let rec` for a function that calls itself, or give it another name"
    )]
    OwnOrBuiltin(String),

    // Terms and conditions.
    #[error("`^` is a power to some and xor to others: write `pow(x, y)` or `x xor y`")]
    Caret,
    #[error("`/` may be exact or rounded: write `a div b`, or multiply both sides")]
    Slash,
    #[error(
        "rounding takes one quotient, as in `floor((x + z) / k)`, or a term with a root, as in `floor(n * sqrt(2))`"
    )]
    Rounding,
    #[error(
        "a square root or the golden ratio can only be added, multiplied and divided inside what is rounded, as in `floor(n * sqrt(2))`; the square root, rounded down, is `isqrt(n)`"
    )]
    Irrational,
    #[error(
        "what is rounded may hold the square root of only one number, and the golden ratio holds that of 5"
    )]
    TwoRoots,
    #[error("bring the root out of the divisor, as in `floor(n * (a + b * sqrt(d)) / c)`")]
    IrrationalDivisor,
    #[error(
        "the exponent of a root or of the golden ratio is a numeral from 1 to 64, perhaps with a minus sign"
    )]
    IrrationalPower,
    #[error("show where this root ends: write `sqrt(2) * n` or `sqrt(2 * n)`")]
    EndOfRoot,
    #[error("show where the divisor ends: write `a * n / 2` or `a / (2 * n)`")]
    EndOfDivisor,
    #[error(
        "what follows `{0}` may be inside or outside; put the body in parentheses, or all that comes before `{0}`"
    )]
    EndOfBigOperator(String),
    #[error("`|` is the bitwise or; for \"{divisor} divides {multiple}\" write `{test}`")]
    BarAsDivides {
        divisor: String,
        multiple: String,
        test: String,
    },
    #[error("each side of `or` is a whole condition; write `{0}`")]
    Alternatives(String),
    #[error(
        "a congruence needs its modulus, as in `n ≡ 1 (mod 4)`; for several residues write `n mod 4 in {{1, 3}}`"
    )]
    NoModulus,
    #[error("a modulus goes with `≡` or `=` alone, or with one `≢` or `!=`")]
    ModulusOfOrder,
    #[error("put the whole modulus in parentheses, as in `(mod k + 1)`")]
    LooseModulus,
    #[error(
        "this has two readings: for a congruence write `a = b + c (mod m)` or `a = b (mod m + c)`, and put a remainder in parentheses"
    )]
    RemainderInSum,
    #[error(
        "in a chain this has two readings: write `a = b = 1 (mod m)` for congruences, or `(1 mod m)` for the remainder"
    )]
    ChainedCongruence,
    #[error(
        "beside `≡`, an `=` may be an equation or a congruence: write `a = b and b ≡ c (mod m)` or `a ≡ b ≡ c (mod m)`"
    )]
    EqualAndCongruent,
    #[error("this may be a product or a sum of positions: write `(a) * (b)` or `(a) + (b)`")]
    AdjacentGroups,

    // Tuples, sets and ranges.
    #[error("a tuple can only be compared with another by `=` or `!=`, or stand before `in`")]
    Tuple,
    #[error("expected {wanted} in parentheses, found {found}")]
    TupleLength { wanted: usize, found: usize },
    #[error("a set can only follow `in`, or be named as in `let S = {{1, 2}}`")]
    MisplacedSet,
    #[error("expected a set such as `{{1, 2}}` or `1..k`")]
    NoSet,
    #[error(
        "a set lists its members; for a set given by a rule, write the rule as a condition, such as `exists 1 <= j <= k: n = 2 * j`"
    )]
    SetBuilder,
    #[error(
        "expected a range such as `0 <= u < x`; commas part ranges, and a `:` comes before a quantifier's body"
    )]
    NoRange,
    #[error(
        "`N` may be the natural numbers or the N-positions: write `N({0})` for the outcome, and nothing for a natural number"
    )]
    NaturalsOrOutcome(String),
    #[error("`[a, b]` may be two numbers or all between them: write `{{a, b}}` or `a..b`")]
    Brackets,
    #[error("`[{0}]` may be one number or all from 1 up to it: write `{{{0}}}` or `1..{0}`")]
    OneInBrackets(String),
    #[error("`-` subtracts; for the numbers from {low} to {high} write `{{{low}, ..., {high}}}`")]
    DashInSet { low: u128, high: u128 },
    #[error(
        "dots stand for steps of 1 up to a last member, as in `{{1, ..., k}}`; for other steps list the members, or use a term such as `2 * j` with `1 <= j <= k`"
    )]
    Dots,
    #[error("dots count upwards, so write the lower end first, as in `{{n - k, ..., n - 1}}`")]
    FallingDots,
    #[error(
        "these dots may stand for all numbers between the ends, or only for terms of that form: write `a..b` for all, or use a term such as `j * j` with `1 <= j <= k`"
    )]
    PatternOfDots,
    #[error("`{0}` needs a bound at both ends, as in `1 <= {0} <= n`")]
    Unbounded(String),
    #[error("this has two readings; give each name a range of its own: `{0}`")]
    SharedRange(String),

    // Lists.
    #[error("square brackets make a list; write `floor(a / b)` to round, and parentheses to group")]
    BracketAsFloor,
    #[error("a list has no dots; write `[i for 1 <= i <= n]`")]
    DotsInList,
    #[error("a list is made by one range, with one name")]
    RangesInList,
    #[error("`in` tests a set; for a list write `exists h in L: h = ...`")]
    ListAsSet,
    #[error("`{0}` is an entry of a list here; use another name")]
    EntryAsName(String),
    #[error("{fault}, at {setting}; a `where` after `param` can rule that out")]
    NoLength {
        fault: Box<mexcheck_language::error::Fault>,
        setting: String,
    },

    // Hints.
    #[error(
        "a recursive function that only a proof needs can use just those `let`s that the claim or the rules use; write `{0}` out, or declare it with `let rec`"
    )]
    LetInRecursion(String),
    #[error("`measure` takes terms with commas between them")]
    EmptyMeasure,
    #[error("`proof` takes the name of a claim that has no other proof")]
    ProofOfNothing,
    #[error("`{0}` is no variable of this lemma")]
    NoVariable(String),
    #[error("a proof takes only one `{0}`")]
    HintTwice(String),
    #[error("there is no obligation `{name}`; the usual ones are {usual}")]
    NoObligation { name: String, usual: String },
    #[error("there is no move {0}; the moves are numbered from 1, in the order of the file")]
    NoMove(String),
    #[error("`counterexample` takes single positions, and this is a sum")]
    SumAsCounterexample,
    #[error("`{0}` is no recursive function that this claim, its proof or the rules use")]
    NoRecursiveFunction(String),
    #[error("`counterexample` is a hint for a claim with `fails`")]
    CounterexampleOfTruth,
    #[error("`{name}` says that {wanted} numbers exist, and `as` names {found}")]
    WitnessCount {
        name: String,
        wanted: usize,
        found: usize,
    },
    #[error("`as` needs the arguments of the lemma, as in `using {0}(x) as t`")]
    WitnessWithoutArguments(String),
    #[error("there is already a lemma or axiom `{0}`")]
    LemmaTwice(String),
    #[error("`{0}` is no earlier lemma")]
    NoLemma(String),
    #[error("`{name}` takes {wanted} in parentheses, not {found}")]
    LemmaArity {
        name: String,
        wanted: usize,
        found: usize,
    },
}

impl Fault {
    pub(crate) fn at(self, place: &Range<usize>) -> Diagnostic {
        Diagnostic {
            fault: self,
            place: Some(place.clone()),
        }
    }
}
