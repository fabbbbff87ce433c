//! A sequence of Grundy values as dots, with the period that was seen shaded behind them.

use super::style::{Drawn, PERIOD_COLOUR, Point, Style, dot_colour};
use super::values::{Panel, Plot, SeenPeriod};
use plotters::backend::SVGBackend;
use plotters::chart::ChartContext;
use plotters::coord::cartesian::Cartesian2d;
use plotters::coord::types::RangedCoordf64;
use plotters::element::{Circle, Rectangle};
use plotters::style::Color;
use std::collections::HashSet;

/// Narrower stripes, in pixels, could not be told apart.
const NARROWEST_STRIPE: usize = 6;

type Chart<'a, 'b> = ChartContext<'a, SVGBackend<'b>, Cartesian2d<RangedCoordf64, RangedCoordf64>>;

pub(super) fn draw(plot: &Plot, panel: &Panel, style: &Style, chart: &Chart) -> Drawn {
    if let Some(period) = plot.period {
        shade(period, plot.side, style, chart)?;
    }
    let area = chart.plotting_area().strip_coord_spec();
    let radius = (style.inside.width / plot.side as i32 / 2 + 1).clamp(1, 4);
    let mut drawn = HashSet::new();
    let mut marked = Vec::new();
    for (heap, cell) in panel.positions() {
        let centre = point(chart, heap as f64, cell.value);
        // A dot that would fall on an earlier one only makes the file longer.
        if !drawn.insert((centre, cell.marked)) {
            continue;
        }
        let fill = dot_colour(cell.value).filled();
        area.draw(&Circle::new(centre, radius, fill))?;
        if cell.marked {
            marked.push(centre);
        }
    }
    for centre in marked {
        style.mark(&area, centre, 3 * radius + 8)?;
    }
    Ok(())
}

/// Every other period is shaded. Where they are too narrow for that, the whole periodic part is.
fn shade(period: SeenPeriod, heaps: usize, style: &Style, chart: &Chart) -> Drawn {
    let area = chart.plotting_area().strip_coord_spec();
    let is_wide = period.length * style.inside.width as usize >= NARROWEST_STRIPE * heaps;
    let stripe = if is_wide { period.length } else { heaps };
    for start in (period.preperiod..heaps).step_by(2 * stripe) {
        let end = heaps.min(start + stripe);
        let (left, _) = point(chart, start as f64 - 0.5, 0);
        let (right, _) = point(chart, end as f64 - 0.5, 0);
        let corners = [(left, 0), (right, style.inside.height)];
        area.draw(&Rectangle::new(corners, PERIOD_COLOUR.filled()))?;
    }
    Ok(())
}

/// Measured from the top left of the area inside the axes.
fn point(chart: &Chart, heap: f64, value: u32) -> Point {
    let (left, top) = chart.plotting_area().get_base_pixel();
    let (x, y) = chart.backend_coord(&(heap, value.into()));
    (x - left, y - top)
}
