//! Shows how time or memory grows with the input size, as bars and in one sentence.

use std::time::Duration;

use super::page::{paint, Page, BAD, FAINT};
use super::{escape, words};
use crate::engine::stress::{Curve, Point};
use crate::model::limits::{Limit, Size};

const MOST_BARS: usize = 8;
/// The width of a bar at the limit.
const WIDTH: usize = 32;

pub fn show(page: &mut Page, curve: &Curve) {
    let name = escape::line(&curve.size_name);
    let shape = curve.shape.map(|shape| format!(" ({shape})")).unwrap_or_default();
    page.heading(&format!("{} by {name}{shape}", resource(curve)));
    let row = |point: &Point| {
        let (amount, bar) = match point.used {
            Some(used) => {
                let width = (used / curve.most() * WIDTH as f64).round() as usize;
                (
                    amount(curve, used),
                    if width == 0 { paint(FAINT, "▏") } else { "█".repeat(width) },
                )
            }
            None => {
                (format!("> {}", amount(curve, curve.most())), paint(BAD, "█".repeat(WIDTH) + "▶"))
            }
        };
        vec![format!("    {}", grouped(point.size)), amount, bar]
    };
    let shown = &curve.points[curve.points.len().saturating_sub(MOST_BARS)..];
    page.table(&shown.iter().map(row).collect::<Vec<_>>(), &[0, 1]);
    page.line(format!("  {}", escape::line(&sentence(curve))));
}

pub fn sentence(curve: &Curve) -> String {
    let (name, allowed) = (&curve.size_name, grouped(curve.allowed));
    let Some(growth) = curve.growth() else {
        let (within, beyond) = curve.bracket().unwrap_or_default();
        return format!(
            "The solution stays within the limit when {name} is {}, and exceeds it at {}; the constraints allow {allowed}.",
            grouped(within),
            grouped(beyond)
        );
    };
    let pace = match growth.power {
        None => format!("exponentially with {name}"),
        Some(power) => match (power * 2.0).round() as u32 {
            2 => format!("in proportion to {name}"),
            4 => format!("with the square of {name} (quadratic)"),
            6 => format!("with the cube of {name} (cubic)"),
            _ => format!("like {name} to the power {power:.1}"),
        },
    };
    // Two digits are all that the measurement supports.
    let unit = 10_u64.pow(growth.reach.max(1).ilog10().saturating_sub(1));
    format!(
        "Its {} grows {pace}, and reaches the limit of {} at about {}; the constraints allow {allowed}.",
        resource(curve),
        amount(curve, curve.most()),
        grouped(growth.reach.saturating_add(unit / 2) / unit * unit)
    )
}

pub fn resource(curve: &Curve) -> &'static str {
    match curve.limit {
        Limit::Memory => "memory",
        _ => "time",
    }
}

pub fn amount(curve: &Curve, used: f64) -> String {
    match curve.limit {
        Limit::Memory => words::size(Size((used * f64::from(1 << 20)) as u64)),
        _ => words::time(Duration::from_secs_f64(used)),
    }
}

/// With a comma between thousands.
pub fn grouped(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}
