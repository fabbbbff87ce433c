//! A grid of coloured cells, with the first row at the bottom.

use super::style::{Area, Drawn, Point, Size, Style};
use super::values::{Cell, Panel, Shown};
use plotters::element::{PathElement, Rectangle};
use plotters::style::text_anchor::HPos;
use plotters::style::{BLACK, Color, WHITE};

/// Between smaller cells, lines would hide the colours.
const SMALLEST_WITH_LINES: i32 = 7;

struct Cells<'a, 'b> {
    panel: &'a Panel,
    columns: usize,
    /// The side of a cell.
    size: i32,
    style: &'a Style,
    area: &'a Area<'b>,
}

pub(super) fn draw(panel: &Panel, columns: usize, style: &Style, area: &Area) -> Drawn {
    let cells = Cells {
        panel,
        columns,
        size: style.inside.width / columns as i32,
        style,
        area,
    };
    cells.draw_colours()?;
    if cells.size >= style.px(SMALLEST_WITH_LINES) {
        cells.draw_lines()?;
    }
    cells.draw_marks_and_values()
}

impl Cells<'_, '_> {
    fn top_left(&self, index: usize) -> Point {
        let column = (index % self.columns) as i32;
        let row = (index / self.columns) as i32;
        let top = self.style.inside.height - (row + 1) * self.size;
        (column * self.size, top)
    }

    /// Neighbours of one colour share a rectangle, which keeps the file short.
    fn draw_colours(&self) -> Drawn {
        let value = |cell: &Option<Cell>| cell.map(|cell| cell.value);
        let mut index = 0;
        for row in self.panel.cells.chunks(self.columns) {
            for run in row.chunk_by(|a, b| value(a) == value(b)) {
                if let Some(value) = value(&run[0]) {
                    let (left, top) = self.top_left(index);
                    let right = left + run.len() as i32 * self.size;
                    let corners = [(left, top), (right, top + self.size)];
                    let fill = self.style.cell_colour(value).filled();
                    self.area.draw(&Rectangle::new(corners, fill))?;
                }
                index += run.len();
            }
        }
        Ok(())
    }

    fn draw_lines(&self) -> Drawn {
        let Size { width, height } = self.style.inside;
        for column in 1..self.columns as i32 {
            let x = column * self.size;
            let ends = [(x, 0), (x, height - 1)];
            self.area.draw(&PathElement::new(ends, WHITE))?;
        }
        for row in 1..height / self.size {
            let y = row * self.size;
            let ends = [(0, y), (width, y)];
            self.area.draw(&PathElement::new(ends, WHITE))?;
        }
        Ok(())
    }

    fn draw_marks_and_values(&self) -> Drawn {
        let style = self.style;
        let digits = style.largest_value.to_string().len() as i32;
        let values_fit = style.shown == Shown::Grundy && self.size >= style.px(8 + 7 * digits);
        for (index, cell) in self.panel.positions() {
            let (left, top) = self.top_left(index);
            let centre = (left + self.size / 2, top + self.size / 2);
            if cell.marked {
                style.mark(self.area, centre, self.size)?;
            }
            if values_fit {
                let is_dark = 2 * cell.value <= style.largest_value;
                let ink = if is_dark { &WHITE } else { &BLACK };
                let font = style.font(13, HPos::Center).color(ink);
                self.area
                    .draw_text(&cell.value.to_string(), &font, centre)?;
            }
        }
        Ok(())
    }
}
