//! The formulas that lie a small change or two from a given one.

use mexcheck_language::arithmetic::Int;
use mexcheck::language::{Expr, Kind, Op};

/// More changes than this are not combined in pairs.
const MAX_PAIRED: usize = 80;

/// Parts of a formula, each with what takes its place wherever it occurs.
type Edit = Vec<(Expr, Expr)>;

#[derive(Clone)]
pub(crate) struct Edits {
    body: Expr,
    /// The bare `P` and `grundy`, whose arguments stay as they are.
    bare: [Expr; 2],
    /// Those that change a constant or a shift.
    exact: Vec<Edit>,
    /// Those that keep one half of an equation or of an `iff`.
    weakening: Vec<Edit>,
}

fn shifted(term: &Expr, offset: Int) -> Expr {
    if let Some(value) = numeral(term) {
        return Expr::num(value + offset);
    }
    match offset {
        0 => term.clone(),
        _ => Expr::op(
            if offset > 0 { Op::Add } else { Op::Sub },
            [term.clone(), Expr::num(offset.abs())],
        ),
    }
}

fn numeral(expr: &Expr) -> Option<Int> {
    if let Kind::Num(value) = expr.kind() {
        i64::try_from(*value).ok().map(Int::from)
    } else {
        None
    }
}

/// `abs(t)` is kept as `max(t, 0 - t)`.
fn abs(term: Expr) -> Expr {
    let negated = Expr::op(Op::Sub, [Expr::num(0), term.clone()]);
    Expr::op(Op::Max, [term, negated])
}

/// The `t` of `abs(t)`. The user wrote nothing else of that tree, so nothing else of it may change.
fn inside_abs(expr: &Expr) -> Option<&Expr> {
    match expr.kind() {
        Kind::Op(Op::Max, args) if abs(args[0].clone()) == *expr => Some(&args[0]),
        _ => None,
    }
}

/// A term and a constant that is added to it.
fn as_shift(expr: &Expr) -> Option<(&Expr, Int)> {
    match expr.kind() {
        Kind::Var(_) => Some((expr, 0)),
        Kind::Op(Op::Add, args) => Some((&args[0], numeral(&args[1])?)),
        Kind::Op(Op::Sub, args) => Some((&args[0], -numeral(&args[1])?)),
        _ => None,
    }
}

impl Edits {
    pub(crate) fn new(body: &Expr, coordinates: &[Expr]) -> Edits {
        let bare = [Op::P, Op::Grundy].map(|op| Expr::op(op, coordinates.to_vec()));
        let (mut parts, mut pending) = (Vec::new(), vec![body]);
        while let Some(part) = pending.pop() {
            if !bare.contains(part) && !parts.contains(part) && parts.len() < MAX_PAIRED {
                parts.push(part.clone());
                let is_shifted_variable =
                    as_shift(part).is_some_and(|(term, _)| matches!(term.kind(), Kind::Var(_)));
                if let Some(term) = inside_abs(part) {
                    pending.push(term);
                } else if !is_shifted_variable {
                    pending.extend(part.kind().children());
                }
            }
        }
        let (mut exact, mut weakening) = (Vec::new(), Vec::new());
        for part in &parts {
            let single = |other: Expr| vec![(part.clone(), other)];
            if let Some(term) = inside_abs(part) {
                let others = numeral(term)
                    .into_iter()
                    .flat_map(|value| [value + 1, value - 1]);
                exact.extend(others.map(|new| single(abs(Expr::num(new)))));
            } else if let Some((term, offset)) = as_shift(part) {
                let others = [-offset, 0, offset - 1, offset + 1, 2 * offset]
                    .into_iter()
                    .filter(|new| *new != offset);
                exact.extend(others.map(|new| single(shifted(term, new))));
            } else if let Kind::Op(op, args) = part.kind() {
                for (index, value) in args
                    .iter()
                    .enumerate()
                    .filter_map(|(index, arg)| Some((index, numeral(arg)?)))
                {
                    let with =
                        |new| [&args[..index], &[Expr::num(new)], &args[index + 1..]].concat();
                    exact
                        .extend([value + 1, value - 1].map(|new| single(Expr::op(*op, with(new)))));
                }
                weakening.extend(halves(*op, args).into_iter().map(single));
            }
        }
        // The same shift of every coordinate is one idea, however many coordinates there are.
        for step in [-1, 1] {
            let shifts = parts
                .iter()
                .filter_map(|part| Some((part, as_shift(part)?)));
            let shifts = shifts.filter(|(_, (term, _))| coordinates.contains(term));
            exact.push(
                shifts
                    .map(|(part, (term, offset))| (part.clone(), shifted(term, offset + step)))
                    .collect(),
            );
        }
        exact.truncate(MAX_PAIRED);
        Edits {
            body: body.clone(),
            bare,
            exact,
            weakening,
        }
    }

    /// With one constant or shift changed, and then with two.
    pub(crate) fn exact(&self) -> impl Iterator<Item = Expr> {
        let pairs = self
            .exact
            .iter()
            .enumerate()
            .flat_map(|(index, a)| self.exact[..index].iter().map(move |b| [a, b]));
        let pairs = pairs.map(|[a, b]| [&a[..], b].concat());
        self.exact
            .iter()
            .cloned()
            .chain(pairs)
            .map(|edit| self.apply(&self.body, &edit))
    }

    /// With one or two halves dropped, and then with a constant or a shift changed as well.
    pub(crate) fn weaker(&self) -> impl Iterator<Item = Expr> {
        let once = self
            .weakening
            .iter()
            .map(|edit| self.apply(&self.body, edit));
        let coordinates: Vec<Expr> = self.bare[0].kind().children().cloned().collect();
        let twice = once.clone().flat_map(move |body| {
            let again = Edits::new(&body, &coordinates);
            let bodies: Vec<Expr> = again
                .weakening
                .iter()
                .map(|edit| again.apply(&body, edit))
                .collect();
            bodies
                .into_iter()
                .map(|body| Edits::new(&body, &coordinates))
                .chain([again])
                .collect::<Vec<_>>()
        });
        let changed = |edits: Edits| {
            edits
                .exact
                .iter()
                .map(|edit| edits.apply(&edits.body, edit))
                .collect::<Vec<_>>()
        };
        once.chain(twice.clone().map(|edits| edits.body))
            .chain(twice.flat_map(changed))
    }

    fn apply(&self, expr: &Expr, edit: &[(Expr, Expr)]) -> Expr {
        let each = |args: &[Expr]| {
            args.iter()
                .map(|arg| self.apply(arg, edit))
                .collect::<Vec<_>>()
        };
        let rest: Edit = edit
            .iter()
            .filter(|(old, _)| old != expr)
            .cloned()
            .collect();
        match (edit.iter().find(|(old, _)| old == expr), expr.kind()) {
            (Some((_, new)), _) => self.apply(new, &rest),
            _ if self.bare.contains(expr) => expr.clone(),
            (_, Kind::Op(op, args)) => match inside_abs(expr) {
                Some(term) => abs(self.apply(term, edit)),
                None => Expr::op(*op, each(args)),
            },
            (_, Kind::Exists(range, body)) => {
                Expr::exists(std::slice::from_ref(range), self.apply(body, edit))
            }
            _ => expr.clone(),
        }
    }
}

fn halves(op: Op, args: &[Expr]) -> Vec<Expr> {
    match (op, args) {
        (Op::Iff, [a, b]) => vec![a.clone().implies(b.clone()), b.clone().implies(a.clone())],
        (Op::Eq, [a, b]) => vec![a.at_most(b), b.at_most(a)],
        _ => vec![],
    }
}
