//! What a picture shows.

pub struct Plot {
    pub title: String,
    pub shown: Shown,
    /// The names of one or two coordinates.
    pub axes: Vec<String>,
    /// Each of them runs from 0 to one less than this.
    pub side: usize,
    /// At least one.
    pub panels: Vec<Panel>,
    /// What it means that a cell is marked.
    pub marks: Option<String>,
    pub caption: Option<String>,
    /// The period that was seen in [`Plot::sequence`].
    pub period: Option<SeenPeriod>,
}

/// The period that the plotted values seem to settle into. This is an observation, not a proof.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SeenPeriod {
    pub preperiod: usize,
    /// At least 1.
    pub length: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shown {
    Outcomes,
    Grundy,
}

pub struct Panel {
    pub title: String,
    /// The first axis runs fastest. `None` is no position.
    pub cells: Vec<Option<Cell>>,
}

#[derive(Clone, Copy)]
pub struct Cell {
    /// The Grundy value or, for outcomes, 0 for P and 1 for N.
    pub value: u32,
    pub marked: bool,
}

/// How many columns and rows of something there are.
#[derive(Clone, Copy)]
pub(super) struct Grid {
    pub columns: usize,
    pub rows: usize,
}

/// The values of one coordinate are folded into rows of one of these lengths, or of the longest.
const ROW_LENGTHS: [usize; 7] = [10, 20, 50, 100, 200, 500, 1000];
const LONGEST_ROW: usize = 2000;

impl Plot {
    /// The values in which a period could be shown: those of one row of dots with no gap.
    pub fn sequence(&self) -> Option<Vec<u32>> {
        if !self.is_sequence() || self.panels.len() != 1 {
            return None;
        }
        self.cells().map(|cell| Some(cell?.value)).collect()
    }

    pub(super) fn cells(&self) -> impl Iterator<Item = Option<Cell>> {
        self.panels
            .iter()
            .flat_map(|panel| panel.cells.iter().copied())
    }

    /// Grundy values of one coordinate are dots over an axis. All else is a grid of coloured cells.
    pub(super) fn is_sequence(&self) -> bool {
        self.axes.len() == 1 && self.shown == Shown::Grundy
    }

    pub(super) fn grid_of_cells(&self) -> Grid {
        if self.axes.len() > 1 {
            return Grid {
                columns: self.side,
                rows: self.side,
            };
        }
        let is_long_enough = |length: &usize| 2 * self.side <= length * length;
        let columns = ROW_LENGTHS.into_iter().find(is_long_enough);
        let columns = columns.unwrap_or(LONGEST_ROW);
        Grid {
            columns,
            rows: self.side.div_ceil(columns),
        }
    }

    /// Square panels make about a square, and wide ones stand below one another.
    pub(super) fn grid_of_panels(&self) -> Grid {
        let columns = match self.axes.len() {
            1 => 1,
            _ => (self.panels.len() - 1).isqrt() + 1,
        };
        Grid {
            columns,
            rows: self.panels.len().div_ceil(columns),
        }
    }
}

impl Panel {
    /// The cells that are positions, each with its index.
    pub(super) fn positions(&self) -> impl Iterator<Item = (usize, Cell)> {
        let cells = self.cells.iter().enumerate();
        cells.filter_map(|(index, cell)| Some((index, (*cell)?)))
    }
}
