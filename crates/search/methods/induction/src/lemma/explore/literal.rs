//! What can be said of a quantity at two values of one argument, while the others stay as they are.

use mexcheck_language::arithmetic::Int;
use std::cmp::Ordering;

/// One of the two values of the argument.
#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    Here,
    There,
}

/// What the quantity is compared with: a small number, perhaps added to the argument's scale.
#[derive(Clone, Copy, PartialEq)]
pub struct Level {
    pub from_scale: bool,
    pub offset: Int,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Atom {
    AtLeast(Place, Level),
    Equals(Place, Level),
    IsEven(Place),
    /// The argument is less here than there.
    IsBefore,
    /// The quantity is the same at both places.
    IsSame,
    /// It is at most as much here as there.
    IsNotAbove,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Literal {
    pub atom: Atom,
    pub is_positive: bool,
}

/// All that a literal depends on.
#[derive(Clone, Copy)]
pub struct Point {
    pub here: Int,
    pub there: Int,
    /// How the argument here compares with that there.
    pub order: Ordering,
    pub scale: Int,
}

impl Level {
    /// Where the comparison that gave the quantity starts to hold.
    pub const ZERO: Level = Level {
        from_scale: false,
        offset: 0,
    };
    /// Where it would still hold after one more step of the argument.
    pub const SCALE: Level = Level {
        from_scale: true,
        offset: 0,
    };

    pub fn plus(self, offset: Int) -> Level {
        Level {
            offset: self.offset + offset,
            ..self
        }
    }

    fn value(self, scale: Int) -> Int {
        self.offset + if self.from_scale { scale } else { 0 }
    }
}

impl Point {
    fn at(&self, place: Place) -> Int {
        match place {
            Place::Here => self.here,
            Place::There => self.there,
        }
    }

    pub fn swapped(self) -> Point {
        Point {
            here: self.there,
            there: self.here,
            order: self.order.reverse(),
            scale: self.scale,
        }
    }
}

impl Atom {
    pub fn both_signs(self) -> [Literal; 2] {
        [false, true].map(|is_positive| Literal {
            atom: self,
            is_positive,
        })
    }

    pub fn mentions(self, place: Place) -> bool {
        match self {
            Atom::AtLeast(own, _) | Atom::Equals(own, _) | Atom::IsEven(own) => own == place,
            Atom::IsBefore | Atom::IsSame | Atom::IsNotAbove => true,
        }
    }
}

impl Literal {
    pub fn holds_at(&self, point: &Point) -> bool {
        let atom_holds = match self.atom {
            Atom::AtLeast(place, level) => point.at(place) >= level.value(point.scale),
            Atom::Equals(place, level) => point.at(place) == level.value(point.scale),
            Atom::IsEven(place) => point.at(place) & 1 == 0,
            Atom::IsBefore => point.order == Ordering::Less,
            Atom::IsSame => point.here == point.there,
            Atom::IsNotAbove => point.here <= point.there,
        };
        atom_holds == self.is_positive
    }

    /// The literal with its bound moved so that it says more. Only a comparison with a level has one.
    pub fn tightened(self, distance: Int) -> Option<Literal> {
        let Atom::AtLeast(place, level) = self.atom else {
            return None;
        };
        let offset = if self.is_positive {
            distance
        } else {
            -distance
        };
        Some(Literal {
            atom: Atom::AtLeast(place, level.plus(offset)),
            ..self
        })
    }
}
