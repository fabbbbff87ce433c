//! What the colours and marks mean.

use super::style::{Area, Drawn, PERIOD_COLOUR, Style, dot_colour};
use super::values::{Plot, Shown};
use plotters::element::{Circle, Rectangle};
use plotters::style::text_anchor::HPos;
use plotters::style::{Color, RGBColor, WHITE};

/// Of a scale of Grundy values, so many steps are shown at most.
const STEPS: u32 = 9;
const LINE_HEIGHT: i32 = 20;
const LETTERS_IN_A_LINE: usize = 24;
const OUTLINE: RGBColor = RGBColor(120, 120, 120);

pub(super) struct Legend<'a> {
    style: &'a Style,
    entries: Vec<Entry>,
}

struct Entry {
    key: Key,
    meaning: String,
}

enum Key {
    Swatch(RGBColor),
    Dot(RGBColor),
    Mark,
    /// Goes on from the line above.
    Blank,
}

impl<'a> Legend<'a> {
    pub fn of(plot: &Plot, style: &'a Style) -> Legend<'a> {
        let mut legend = Legend {
            style,
            entries: Vec::new(),
        };
        if plot.is_sequence() {
            legend.add(Key::Dot(dot_colour(0)), "P-position");
            legend.add(Key::Dot(dot_colour(1)), "N-position");
        } else {
            legend.add_colours_of_cells(plot);
        }
        if let Some(period) = plot.period {
            let length = format!("period {}", period.length);
            legend.add(Key::Swatch(PERIOD_COLOUR), length);
            legend.add(Key::Blank, format!("preperiod {}", period.preperiod));
            legend.add(Key::Blank, format!("as seen up to {}", plot.side - 1));
        }
        if let Some(meaning) = &plot.marks {
            let marked = plot.cells().flatten().filter(|cell| cell.marked).count();
            let mut key = Key::Mark;
            for line in textwrap::wrap(&format!("{meaning}: {marked}"), LETTERS_IN_A_LINE) {
                legend.add(key, line);
                key = Key::Blank;
            }
        }
        legend
    }

    fn add(&mut self, key: Key, meaning: impl Into<String>) {
        let meaning = meaning.into();
        self.entries.push(Entry { key, meaning });
    }

    fn add_colours_of_cells(&mut self, plot: &Plot) {
        let style = self.style;
        let swatch = |value| Key::Swatch(style.cell_colour(value));
        match plot.shown {
            Shown::Outcomes => {
                self.add(swatch(0), "P-position");
                self.add(swatch(1), "N-position");
            }
            Shown::Grundy => {
                self.add(swatch(0), "value 0 (P)");
                let steps = u64::from(style.largest_value.min(STEPS - 1));
                for step in 1..=steps {
                    let value = (step * u64::from(style.largest_value) / steps) as u32;
                    self.add(swatch(value), format!("value {value}"));
                }
            }
        }
        if plot.cells().any(|cell| cell.is_none()) {
            self.add(Key::Swatch(WHITE), "not a position");
        }
    }

    /// No font is at hand to measure with, so each letter is given ample room.
    pub fn width(&self) -> i32 {
        let letters = self.entries.iter().map(|entry| entry.meaning.len());
        self.style.px(36 + 7 * letters.max().unwrap_or(0) as i32)
    }

    pub fn height(&self) -> i32 {
        self.style.px(LINE_HEIGHT * (self.entries.len() as i32 + 1))
    }

    pub fn draw(&self, area: &Area) -> Drawn {
        let style = self.style;
        let half = style.px(7);
        let x = style.px(10);
        for (line, entry) in (0..).zip(&self.entries) {
            let y = style.px(LINE_HEIGHT * line + LINE_HEIGHT / 2);
            match entry.key {
                Key::Swatch(colour) => {
                    let square = [(x - half, y - half), (x + half, y + half)];
                    area.draw(&Rectangle::new(square, colour.filled()))?;
                    area.draw(&Rectangle::new(square, OUTLINE))?;
                }
                Key::Dot(colour) => {
                    area.draw(&Circle::new((x, y), style.px(4), colour.filled()))?;
                }
                Key::Mark => style.mark(area, (x, y), 2 * half)?,
                Key::Blank => {}
            }
            let font = style.font(15, HPos::Left);
            area.draw_text(&entry.meaning, &font, (style.px(24), y))?;
        }
        Ok(())
    }
}
