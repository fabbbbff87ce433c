//! Random formulas of each sort, whose ranges are short.

use super::formula::{Formula, Range, Values};

pub struct Generator {
    state: u64,
    numbers: Vec<String>,
    lists: Vec<String>,
    declared: usize,
    /// Only the body of a claim may have a quantifier with no bound.
    in_body: bool,
}

fn infix(a: Formula, operator: &'static str, b: Formula) -> Formula {
    Formula::Infix(a.into(), operator, b.into())
}

fn name(name: &str) -> Formula {
    Formula::Name(name.into())
}

impl Generator {
    pub fn new(seed: u64) -> Generator {
        let state = seed.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        Generator {
            state,
            numbers: vec!["p".into(), "n".into()],
            lists: vec!["x".into()],
            declared: 0,
            in_body: true,
        }
    }

    fn below(&mut self, bound: usize) -> usize {
        self.state = self
            .state
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1);
        (self.state >> 33) as usize % bound
    }

    pub fn pick<T: Clone>(&mut self, options: &[T]) -> T {
        options[self.below(options.len())].clone()
    }

    pub fn position(&mut self, length: usize) -> Vec<i128> {
        (0..length).map(|_| self.below(4) as i128).collect()
    }

    fn several<T>(
        &mut self,
        least: usize,
        most: usize,
        mut make: impl FnMut(&mut Self) -> T,
    ) -> Vec<T> {
        (0..least + self.below(most - least + 1))
            .map(|_| make(self))
            .collect()
    }

    /// What is declared within is out of scope afterwards.
    fn scoped<T>(&mut self, make: impl FnOnce(&mut Self) -> T) -> T {
        let (numbers, lists) = (self.numbers.clone(), self.lists.clone());
        let made = make(self);
        (self.numbers, self.lists) = (numbers, lists);
        made
    }

    /// A number from -1 to 9.
    fn small(&mut self, depth: usize) -> Formula {
        match self.below(4) {
            0 if depth > 0 => infix(self.number(depth - 1), "mod", Formula::Numeral(4)),
            0 | 1 => Formula::Name(self.pick(&self.numbers.clone())),
            _ => Formula::Numeral(self.pick(&[1, 1, 1, 2, 2, 0, 3, -1])),
        }
    }

    fn declare(&mut self, values: Values, is_list: bool) -> Range {
        self.declared += 1;
        let name = format!("v{}", self.declared);
        let names = if is_list {
            &mut self.lists
        } else {
            &mut self.numbers
        };
        names.extend([name.clone(), name.clone()]);
        Range { name, values }
    }

    fn range(&mut self, depth: usize) -> Range {
        let values = match self.below(6) {
            0 | 1 => Values::Between(Formula::Numeral(1), name("n")),
            2 => Values::Between(self.small(depth), self.small(depth)),
            3 => Values::Among(self.several(1, 3, |this| this.small(depth))),
            _ => Values::EntryOf(self.list(depth)),
        };
        self.declare(values, false)
    }

    /// The upper end has a fixed length, and few lists lie below it.
    fn range_of_lists(&mut self, depth: usize) -> Range {
        let high = Formula::List(self.several(0, 2, |this| {
            infix(this.small(depth), "mod", Formula::Numeral(3))
        }));
        let low = if self.below(3) == 0 {
            self.list(depth)
        } else {
            self.small(0)
        };
        self.declare(Values::Between(low, high), true)
    }

    fn ranges(&mut self, depth: usize, may_be_lists: bool) -> Vec<Range> {
        self.several(1, 2, |this| {
            if may_be_lists && this.below(4) == 0 {
                this.range_of_lists(depth)
            } else {
                this.range(depth)
            }
        })
    }

    /// A range with no bound, and a condition that holds before long.
    fn endless(&mut self, depth: usize) -> (Vec<Range>, Formula) {
        let low = self.small(depth);
        let range = self.declare(Values::From(low), false);
        let is_late = infix(Formula::Numeral(5), "<", name(&range.name));
        (vec![range], infix(self.condition(depth), "or", is_late))
    }

    pub fn number(&mut self, depth: usize) -> Formula {
        let Some(depth) = depth.checked_sub(1) else {
            return self.small(0);
        };
        match self.below(14) {
            0 => infix(
                self.number(depth),
                self.pick(&["+", "-", "mod"]),
                self.number(depth),
            ),
            1 => Formula::If(
                [
                    self.condition(depth),
                    self.number(depth),
                    self.number(depth),
                ]
                .into(),
            ),
            2 | 3 => Formula::Entry(self.list(depth).into(), self.small(depth).into()),
            4 => Formula::Call(
                self.pick(&["sum", "xor", "min", "max"]),
                vec![self.list(depth)],
            ),
            5 | 6 => self.scoped(|this| {
                Formula::Over(
                    this.pick(&["sum", "xor", "min", "max"]),
                    this.ranges(depth, false),
                    this.number(depth).into(),
                )
            }),
            7 => self.scoped(|this| {
                Formula::Over(
                    "count",
                    this.ranges(depth, true),
                    this.condition(depth).into(),
                )
            }),
            8 if self.below(2) == 0 => self.scoped(|this| {
                let (ranges, body) = this.endless(depth);
                Formula::Over("least", ranges, body.into())
            }),
            8 => self.scoped(|this| {
                Formula::Over(
                    "least",
                    vec![this.range(depth)],
                    this.condition(depth).into(),
                )
            }),
            9 => self.scoped(|this| {
                let ranges = this.several(0, 2, |this| this.range(depth));
                let condition = if ranges.is_empty() {
                    name("true")
                } else {
                    this.condition(depth)
                };
                Formula::Mex(
                    this.several(1, 2, |this| this.number(depth)),
                    ranges,
                    condition.into(),
                )
            }),
            10 => Formula::Call("pick", vec![self.list(depth), self.small(depth)]),
            11 => Formula::Call("second", vec![self.number(depth), self.number(depth)]),
            12 => Formula::Call(self.pick(&["steps", "gap", "fib"]), vec![self.small(depth)]),
            _ => {
                let mut arguments = vec![self.number(depth), self.small(0)];
                let function = self.pick(&["digit", "valuation", "floor_sqrt"]);
                arguments.extend((function == "digit").then(|| self.small(depth)));
                Formula::Call(function, arguments)
            }
        }
    }

    pub fn condition(&mut self, depth: usize) -> Formula {
        let Some(depth) = depth.checked_sub(1) else {
            return infix(self.small(0), self.pick(&["<", "=", "!="]), self.small(0));
        };
        match self.below(12) {
            0..=2 => infix(
                self.number(depth),
                self.pick(&["<", "=", "!="]),
                self.number(depth),
            ),
            3 => infix(self.list(depth), self.pick(&["=", "!="]), self.list(depth)),
            4 => {
                let list = self.list(depth);
                infix(list.clone(), "=", Formula::Call("sorted", vec![list]))
            }
            5 => infix(
                self.condition(depth),
                self.pick(&["and", "or", "iff"]),
                self.condition(depth),
            ),
            6 => Formula::If(
                [
                    self.condition(depth),
                    self.condition(depth),
                    name(self.pick(&["true", "false"])),
                ]
                .into(),
            ),
            7 => Formula::Call("is_even", vec![self.small(depth)]),
            8 if self.in_body => self.scoped(|this| match (this.endless(depth), this.below(2)) {
                ((ranges, body), 0) => Formula::Over("exists", ranges, body.into()),
                ((ranges, body), _) => {
                    Formula::Over("all", ranges, Formula::Not(body.into()).into())
                }
            }),
            _ => self.scoped(|this| {
                Formula::Over(
                    this.pick(&["exists", "all"]),
                    this.ranges(depth, true),
                    this.condition(depth).into(),
                )
            }),
        }
    }

    fn list(&mut self, depth: usize) -> Formula {
        let Some(depth) = depth.checked_sub(1) else {
            return Formula::Name(self.pick(&self.lists.clone()));
        };
        match self.below(9) {
            0 => Formula::List(self.several(0, 3, |this| this.small(depth))),
            1 | 2 => self.scoped(|this| {
                let range = this.range(depth);
                Formula::ListOver(this.small(depth + 1).into(), range.into())
            }),
            3 | 4 => Formula::Replace(
                self.list(depth).into(),
                self.several(1, 2, |this| (this.small(depth), this.small(depth))),
            ),
            5 => Formula::Call("sorted", vec![self.list(depth)]),
            6 => Formula::If([self.condition(depth), self.list(depth), self.list(depth)].into()),
            7 => Formula::Call(self.pick(&["pair", "upto"]), vec![self.small(depth)]),
            _ => self.list(0),
        }
    }

    /// The ranges, and then the `where` and the two components of the result.
    pub fn game_move(&mut self) -> (Vec<Range>, [Formula; 3]) {
        self.in_body = false;
        let mut ranges = self.ranges(1, true);
        if self.below(4) == 0 {
            let low = self.small(0);
            ranges.push(self.declare(Values::Between(low, name("x")), true));
        }
        (ranges, [self.condition(1), self.list(2), self.number(1)])
    }
}
