//! What the colours and marks mean.

use super::panel::{PERIODIC, dot_colour};
use super::{Area, Drawn, Plot, Shown, Style};
use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

/// Of a scale of Grundy values, so many steps are shown at most.
const STEPS: u32 = 9;
const LINE: i32 = 20;

pub(crate) enum Key {
    Swatch(RGBColor),
    Dot(RGBColor),
    Mark,
    /// Goes on from the line above.
    Blank,
}

pub(crate) fn entries(plot: &Plot, style: &Style) -> Vec<(Key, String)> {
    let outcomes = [(0, "P-position"), (1, "N-position")].into_iter();
    let mut entries: Vec<_> = match plot.shown {
        _ if plot.is_sequence() => outcomes
            .map(|(value, name)| (Key::Dot(dot_colour(value)), name.into()))
            .collect(),
        Shown::Outcomes => outcomes
            .map(|(value, name)| (Key::Swatch(style.colour(value)), name.into()))
            .collect(),
        Shown::Grundy => {
            let steps = u64::from(style.largest.min(STEPS - 1));
            let values =
                (0..=steps).map(|step| (step * u64::from(style.largest) / steps.max(1)) as u32);
            let name = |value| {
                if value == 0 {
                    "value 0 (P)".into()
                } else {
                    format!("value {value}")
                }
            };
            values
                .map(|value| (Key::Swatch(style.colour(value)), name(value)))
                .collect()
        }
    };
    if !plot.is_sequence() && plot.cells().any(|cell| cell.is_none()) {
        entries.push((Key::Swatch(WHITE), "not a position".into()));
    }
    if let Some(period) = plot.period {
        entries.push((Key::Swatch(PERIODIC), format!("period {}", period.length)));
        entries.push((Key::Blank, format!("preperiod {}", period.preperiod)));
        entries.push((Key::Blank, format!("as seen up to {}", plot.side - 1)));
    }
    if let Some(meaning) = &plot.marks {
        let meaning = format!(
            "{meaning}: {}",
            plot.cells().flatten().filter(|cell| cell.marked).count()
        );
        let lines = textwrap::wrap(&meaning, 24).into_iter().enumerate();
        entries.extend(
            lines.map(|(index, line)| {
                (if index == 0 { Key::Mark } else { Key::Blank }, line.into())
            }),
        );
    }
    entries
}

/// No font is at hand to measure with, so each letter is given ample room.
pub(crate) fn width(entries: &[(Key, String)], style: &Style) -> i32 {
    style.px(36
        + 7 * entries
            .iter()
            .map(|(_, name)| name.len())
            .max()
            .unwrap_or(0) as i32)
}

pub(crate) fn height(entries: &[(Key, String)], style: &Style) -> i32 {
    style.px(LINE * (entries.len() as i32 + 1))
}

pub(crate) fn draw(entries: &[(Key, String)], style: &Style, area: &Area) -> Drawn {
    let half = style.px(7);
    for (line, (key, name)) in (0..).zip(entries) {
        let (x, y) = (style.px(10), style.px(LINE * line + LINE / 2));
        let square = [(x - half, y - half), (x + half, y + half)];
        match key {
            Key::Swatch(colour) => {
                area.draw(&Rectangle::new(square, colour.filled()))?;
                area.draw(&Rectangle::new(square, RGBColor(120, 120, 120)))?;
            }
            Key::Dot(colour) => area.draw(&Circle::new((x, y), style.px(4), colour.filled()))?,
            Key::Mark => style.mark(area, (x, y), 2 * half)?,
            Key::Blank => {}
        }
        area.draw_text(name, &style.font(15, HPos::Left), (style.px(24), y))?;
    }
    Ok(())
}
